// A verb's command, made from its definition.

import { type Command, Option } from "commander";
import { UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { loadSettings } from "../../base/settings.ts";
import { runVerb, type Verb, VerbSession } from "../../verbs/index.ts";
import { collect } from "./options.ts";
import { printProgress, printResult } from "./output.ts";
import { describeReply } from "./verb-reply.ts";

export { VERBS } from "../../verbs/index.ts";

const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;

function propsOf(pairs: string[] | undefined): Record<string, string> | undefined {
  const entries = pairs?.map((pair) => {
    const at = pair.indexOf("=");
    if (at < 1) throw new UsageError("usage", ...messages().cli.badProp(pair));
    return [pair.slice(0, at).trim(), pair.slice(at + 1)];
  });
  return entries && Object.fromEntries(entries);
}

async function readStandardInput(): Promise<string> {
  return (await import("node:stream/consumers")).text(process.stdin);
}

export function defineVerbCommand(command: Command, verb: Verb): void {
  const { params, positional = [] } = verb;
  for (const name of positional)
    command.argument(
      `[${name}${params[name]!.type === "strings" ? "..." : ""}]`,
      params[name]!.choices?.join(" | ") ?? params[name]!.help,
    );
  for (const [name, { type, help = "" }] of Object.entries(params)) {
    if (type === "props") command.option("--prop <name=value>", "a prop; repeatable", collect);
    else
      command.addOption(
        new Option(type === "boolean" ? flagOf(name) : `${flagOf(name)} <value>`, help).hideHelp(
          positional.includes(name),
        ),
      );
  }
  if (!params.dwg) command.addOption(new Option("--dwg <file>").hideHelp());
  command
    .option("--read-only", "refuse every change")
    .option("--host <name>", "embedded, console, live or mcp")
    .addHelpText("after", `\nExamples:\n${verb.examples.map((example) => `  cadproof ${example}`).join("\n")}`)
    .action(async () => {
      const { json, readOnly, host, prop, ...flags } = command.opts();
      const settings = loadSettings({ readOnly, host });
      settings.warnings.forEach(printProgress);
      const args: Record<string, unknown> = {
        ...flags,
        ...Object.fromEntries(
          positional.slice(0, command.args.length).map((name, i) => [name, command.processedArgs[i]]),
        ),
        props: propsOf(prop),
      };
      if (!params.dwg && verb.name !== "create") delete args.dwg;
      if (args.input === "-" && params.items)
        Object.assign(args, { input: undefined, items: await readStandardInput() });
      const { reply, exitCode } = await runVerb(new VerbSession({ ...settings, allowLisp: true }), verb.name, args, {
        onProgress: process.stderr.isTTY ? (text) => printProgress(text) : undefined,
      });
      printResult({ json }, reply, describeReply);
      if (reply.error && !json)
        printProgress([messages().cli.error(reply.error.message), reply.error.suggestion].filter(Boolean).join("\n"));
      process.exitCode = exitCode;
    });
}
