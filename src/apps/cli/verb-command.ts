// Builds a verb's CLI command from its definition.

import { type Command, Option } from "commander";
import { UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { loadSettings } from "../../base/settings.ts";
import { runVerb, type Verb, VerbSession } from "../../verbs/index.ts";
import { collect, parseSeconds } from "./options.ts";
import { type OutputOptions, printProgress, printResult } from "./output.ts";
import { completed, positionalArguments } from "./verb-arguments.ts";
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

interface Manner extends OutputOptions {
  readOnly?: boolean;
  host?: string;
  /** The time limit in seconds. */
  timeout?: number;
}

export async function runAndReport(
  name: string,
  args: unknown,
  { json, readOnly, host, timeout }: Manner,
): Promise<void> {
  const settings = loadSettings({ readOnly, host });
  settings.warnings.forEach(printProgress);
  const { reply, exitCode } = await runVerb(new VerbSession({ ...settings, allowLisp: true }), name, args, {
    signal: timeout ? AbortSignal.timeout(Math.ceil(timeout * 1000)) : undefined,
    onProgress: process.stderr.isTTY ? (text) => printProgress(text) : undefined,
  });
  printResult({ json }, reply, describeReply);
  if (reply.error && !json)
    printProgress([messages().cli.error(reply.error.message), reply.error.suggestion].filter(Boolean).join("\n"));
  process.exitCode = exitCode;
}

export function defineVerbCommand(command: Command, verb: Verb): void {
  const { params, positional = [] } = verb;
  for (const name of positional) {
    const { type, choices, help } = params[name]!;
    command.argument(`[${name}${type === "strings" ? "..." : ""}]`, choices?.join(" | ") ?? help);
  }
  for (const [name, { type, help = "" }] of Object.entries(params)) {
    const flag = type === "boolean" ? flagOf(name) : `${flagOf(name)} <value>`;
    if (type === "props") command.option("--prop <name=value>", "a prop; repeatable", collect);
    else command.addOption(new Option(flag, help).hideHelp(positional.includes(name)));
  }
  const aliases = Object.values(params).flatMap(({ type, aliases = [] }) => (type === "boolean" ? [] : aliases));
  for (const name of new Set([...aliases, "pid", "acad", params.dwg ? "doc" : "dwg"]))
    if (!params[name]) command.addOption(new Option(`${flagOf(name)} <value>`).hideHelp());
  command
    .allowExcessArguments()
    .option("--read-only", "refuse every change")
    .option("--host <name>", "embedded, console, live or mcp")
    .option("--timeout <seconds>", "stop after this long; no drawing is left half changed", parseSeconds)
    .addHelpText(
      "after",
      () =>
        `\n${messages().help.text("Examples:")}\n${verb.examples.map((example) => `  cadproof ${example}`).join("\n")}`,
    )
    .action(async () => {
      const { json, readOnly, host, timeout, prop, ...flags } = command.opts();
      const words = positionalArguments(verb, command.args);
      if (words.dwg && flags.dwg) throw new UsageError("usage", messages().verbs.givenTwice(verb.name, "dwg"));
      const args = await completed(verb, { ...flags, ...words, props: propsOf(prop) });
      if (!params.dwg && !aliases.includes("dwg")) delete args.dwg;
      await runAndReport(verb.name, args, { json, readOnly, host, timeout });
    });
}
