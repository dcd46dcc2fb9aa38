import { readText } from "../base/decode.ts";
import { UsageError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { parseSource } from "../lisp/syntax/reader.ts";
import { Sym, toArray, type Value } from "../lisp/values.ts";
import { loadTask } from "../verify/task/task.ts";
import { digest, type Work } from "./job.ts";

/** The forms that a file may have at its top level and still count as only defining things. */
const DECLARATIONS = new Set(["defun", "defun-q", "setq", "vl-load-com", "princ", "prin1", "prompt", "terpri"]);

/** Returns the call that starts a file which only defines a command, since just loading it would do nothing. */
export function defaultCall(path: string, encoding?: string): string | undefined {
  const { forms, fault } = parseSource(readText(path, encoding).text, path);
  if (fault) throw new UsageError("syntax", `${path}:${fault.line}: ${fault.message}`, fault.suggestion);
  const lists = forms.map(({ value }) => toArray(value).map((item) => (item instanceof Sym ? item.key : "")));
  const defined = lists.filter(([head]) => head?.startsWith("defun")).map(([, name = ""]) => name);
  const commands = defined.filter((name) => name.startsWith("c:"));
  const acts = lists.some(([head = "setq"]) => !DECLARATIONS.has(head));
  const callsItself = forms.some(
    ({ value }, index) => !lists[index]![0]?.startsWith("defun") && defined.some((name) => mentions(value, name)),
  );
  if (acts || callsItself || commands.length === 0) return undefined;
  if (commands.length === 1) return `(${commands[0]})`;
  throw new UsageError("usage", ...messages().jobs.severalCommands(path, commands.length, commands[0]));
}

function mentions(form: Value, name: string): boolean {
  return form instanceof Sym ? form.key === name : toArray(form).some((item) => mentions(item, name));
}

/** Returns a digest of the code and inputs that decide what the work does. It is the same on every machine. */
export function fingerprintOf({ kind, path, run, inputs, encoding }: Work): string {
  if (kind !== "task")
    return digest(JSON.stringify([kind, readText(path, kind === "batch" ? undefined : encoding).text, run, inputs]));
  const { main, cases } = loadTask(path, { encoding });
  return digest(JSON.stringify([kind, main.text, cases[0]!.run, cases[0]!.inputs]));
}

/** Throws if the work cannot be read, before any drawing is started. Returns the encoding that it is read in. */
export async function checkWork({ kind, path, encoding }: Work): Promise<string> {
  if (kind === "task") return loadTask(path, { encoding }).main.encoding;
  if (kind === "batch") (await import("../verbs/batch.ts")).readItems(path);
  const source = readText(path, kind === "batch" ? undefined : encoding);
  if (source.text.trim() === "") throw new UsageError("usage", ...messages().jobs.emptyFile(path));
  return source.encoding;
}
