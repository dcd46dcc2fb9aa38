// Gives the words of a command line to a verb's parameters.
import { fstatSync } from "node:fs";
import { Unsupported, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Verb } from "../../verbs/index.ts";

type Arguments = Record<string, unknown>;

/** A verb that works on one drawing takes it as its first word, and `script` takes it after its file. */
export function positionalArguments({ name, params, positional = [] }: Verb, given: readonly string[]): Arguments {
  const words = [...given];
  const args: Arguments = {};
  if (name === "script" && /^[^\n]+\.scr$/i.test(words[0] ?? "")) args.file = words.shift();
  if (params.dwg && name !== "diff" && /^[^\n]+\.(dwg|dxf)$/i.test(words[0] ?? "")) args.dwg = words.shift();
  for (const parameter of positional) {
    if (words.length > 0) args[parameter] = params[parameter]?.type === "strings" ? words.splice(0) : words.shift();
  }
  if (words.length > 0) throw new UsageError("usage", ...messages().sets.surplusWords(name, words.join(" ")));
  return args;
}

/** A terminal, or a stream that a parent program merely left open, is not read: that would wait for ever. */
function isInputPiped(): boolean {
  const input = fstatSync(0);
  return input.isFIFO() || input.isFile();
}

/** Adds what only the command line supplies: items from standard input, and a name for a picture. */
export async function completed({ name, params }: Verb, { pid, ...args }: Arguments): Promise<Arguments> {
  if (pid) throw new Unsupported("--pid", messages().sets.pidNeedsCad);
  const hasItems = [args.items, args.commands, args.input].some((source) => source !== undefined);
  if (params.items && (args.input === "-" || (!hasItems && isInputPiped())))
    return { ...args, input: undefined, items: await (await import("node:stream/consumers")).text(process.stdin) };
  const props = Object.keys(args.props ?? {});
  if (name === "view" && !args.output && !props.some((prop) => /^(output|file|path|format)$/i.test(prop)))
    return { ...args, output: `capture-${Date.now()}.png` };
  return args;
}
