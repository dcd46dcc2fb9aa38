import { Command, CommanderError } from "commander";
import { nameEncoding, setCodePage } from "../../base/code-page.ts";
import { Unsupported, UsageError } from "../../base/errors.ts";
import { messages, setLanguage } from "../../base/messages/messages.ts";
import { packageVersion } from "../../base/package.ts";
import { loadSettings } from "../../base/settings.ts";
import { COMMANDS } from "./command-list.ts";
import { printError } from "./output.ts";

/** What each file of commands/ exports: it adds its arguments, options and action to the command made for it. */
interface CommandModule {
  define(command: Command): void;
}

type CommandLoader = (name: string) => Promise<CommandModule>;

/** Translates an option's help text, including the choices and default that Commander appends in brackets. */
function translated(english: string): string {
  const [, own = "", added = ""] = /^(.*?)( ?\((?:choices: "|default: ["\d]).*\))?$/s.exec(english) ?? [];
  return (own && messages().help.text(own)) + messages().help.choicesAndDefault(added);
}

export async function buildProgram(requested: string | undefined, load: CommandLoader | undefined): Promise<Command> {
  const program = new Command("cadproof")
    .description("A CAD agent that proves its work.")
    .helpCommand(false)
    .configureHelp({
      subcommandTerm: (command) => command.name(),
      styleTitle: translated,
      styleDescriptionText: translated,
    })
    .hook("preAction", (_program, command) => {
      const { encoding = "" } = command.opts();
      nameEncoding(encoding);
    })
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  if (!requested || requested.startsWith("-")) program.version(packageVersion());
  const add = (name: string, summary: string, group: string): Command =>
    program.command(name).description(summary).helpGroup(group).option("--json", "print one JSON document");
  for (const [name, { summary, group }] of COMMANDS) {
    const command = add(name, summary, group);
    if (name === requested) (await load?.(name))?.define(command);
  }
  if (COMMANDS.has(requested ?? "")) return program;
  const { VERBS, defineVerbCommand } = await import("./verb-command.ts");
  for (const verb of VERBS.filter(({ name }) => !COMMANDS.has(name))) {
    const command = add(verb.name, verb.summary, "Drawing verbs:");
    if (verb.name === requested) defineVerbCommand(command, verb);
  }
  return program;
}

function applySettings(): void {
  try {
    const { language, encoding } = loadSettings();
    if (language) setLanguage(language);
    if (encoding) setCodePage(encoding);
  } catch {
    // Faulty settings are ignored here. A command that needs them reports the fault, and `doctor` must still start.
  }
}

export async function runProgram(load?: CommandLoader): Promise<void> {
  const args = process.argv.slice(2);
  const output = { json: args.includes("--json") };
  // A closed pipe, as when `head` stops reading, is ignored so that the command still finishes its work.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") throw error;
    });
  }
  try {
    applySettings();
    // We accept the command line of another tool, AutoCAD-CLR, except its `config` and `--acad`, which choose a real CAD program.
    if (args[0] === "mcp" && args.includes("--acad")) throw new Unsupported("--acad", messages().sets.acadNeedsCad);
    if (args[0] === "config") throw new Unsupported("config", messages().sets.acadNeedsCad);
    await (await buildProgram(args[0], load)).parseAsync(args.length ? args : ["--help"], { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) printError(output, error);
    else if (error.exitCode !== 0) {
      const message = messages().cli.parserError(error.message.replace(/^error: /, ""));
      printError(output, new UsageError("usage", message, messages().cli.addHelp));
    }
  }
}
