// Maps the arguments of a command line to a verb's parameters.
import { fstatSync } from "node:fs";
import { Unsupported, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Verb } from "../../verbs/index.ts";

type Arguments = Record<string, unknown>;

export const isDrawingName = (word = ""): boolean => /^[^\n]+\.(dwg|dxf)$/i.test(word);

/** Assigns positional arguments to a verb's parameters. The drawing may come first, or after an action, as in `edit purge`. */
export function positionalArguments({ name, params, positional = [] }: Verb, given: readonly string[]): Arguments {
  const words = [...given];
  const args: Arguments = {};
  const at = params[positional[0] ?? ""]?.choices && !isDrawingName(words[0]) ? 1 : 0;
  if (params.dwg && name !== "diff" && isDrawingName(words[at])) [args.dwg] = words.splice(at, 1);
  for (const parameter of positional) {
    if (words.length > 0) args[parameter] = params[parameter]?.type === "strings" ? words.splice(0) : words.shift();
  }
  if (words.length > 0) throw new UsageError("usage", ...messages().sets.surplusWords(name, words.join(" ")));
  return args;
}

/** Whether standard input is a pipe or a file. Reading a terminal, or a stream merely left open, would wait for ever. */
function isInputPiped(): boolean {
  const input = fstatSync(0);
  return input.isFIFO() || input.isFile();
}

/** Adds what only the command line supplies: items from standard input, and a name for a picture or a plot. */
export async function completed({ name, params }: Verb, { pid, acad, ...args }: Arguments): Promise<Arguments> {
  if (pid) throw new Unsupported("--pid", messages().sets.pidNeedsCad);
  if (acad) throw new Unsupported("--acad", messages().sets.acadNeedsCad);
  const hasItems = [args.items, args.commands, args.input].some((source) => source !== undefined);
  if (params.items && (args.input === "-" || (!hasItems && isInputPiped())))
    return { ...args, input: undefined, items: await (await import("node:stream/consumers")).text(process.stdin) };
  const props = Object.keys(args.props ?? {});
  if (args.output || props.some((prop) => /^(output|file|path|format)$/i.test(prop))) return args;
  if (name === "view") return { ...args, output: `capture-${Date.now()}.png` };
  return name === "plot" ? { ...args, output: `plot-${Date.now()}.pdf` } : args;
}
