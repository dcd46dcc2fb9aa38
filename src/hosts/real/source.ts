// Converts users' AutoLISP to the lines of a request to a real CAD program.
import { CadproofError } from "../../base/errors.ts";
import { allNodes } from "../../lisp/lint/program.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { tokensOf } from "../../lisp/syntax/tokens.ts";
import { headOf, type Node, nameOf, type SourceText, textOf } from "../../lisp/syntax/tree.ts";
import { textForm } from "../../storage/patch/lisp-text.ts";

/** Matches a piece of text that fits on a line even if every character is escaped. It ends between words if it can. */
const PART = /.{1,200}(?= |$)|.{1,200}/gs;
const PRINTS = /^(princ|prin1|print|prompt|write-line|alert)$/;

const readsCommandState = (node: Node): boolean =>
  headOf(node) === "getvar" && node.items.length === 2 && /^["']cmdactive"?$/i.test(textOf(node.items[1]!));

/** Whether a node is the name LAYER in a `command` call. It becomes -LAYER, since Core Console has no dialog version. */
const startsLayerCommand = ({ parent, value }: Node): boolean =>
  /^(command|command-s|vl-cmdf)$/.test(headOf(parent)) && typeof value === "string" && /^(_\.|\._)layer$/i.test(value);

/** Returns the source positions of the calls that print to the command line, so that they can also write to the result file. */
function printingCalls(node: Node): number[] {
  const { items } = node;
  const [first, second] = items;
  const inner = items.flatMap(printingCalls);
  if ((items.length === 2 && PRINTS.test(nameOf(first))) || (items.length === 1 && nameOf(first) === "terpri"))
    return [first!.start, ...inner];
  const mapped = headOf(node) === "mapcar" && items.length === 3 ? second?.items : undefined;
  const isNamed = mapped?.length === 2 && PRINTS.test(nameOf(mapped[1]));
  return isNamed ? [mapped[1]!.start, ...inner] : inner;
}

/** Prints a form on one line, without comments. Calls that behave differently in a script go to stand-ins in request.lsp. */
export function flattened(form: Node, printing: readonly number[] = []): string {
  const text = textOf(form);
  const asking = [...allNodes([form])].filter(readsCommandState).map(({ items }) => items[0]!.start);
  const redirected = new Set([...printing, ...asking]);
  const dashed = new Set([...allNodes([form])].filter(startsLayerCommand).map(({ start }) => start));
  let [line, last] = ["", 0];
  for (const { kind, start, end } of tokensOf(text)) {
    if (kind === "comment") continue;
    const written = text.slice(start, end).replaceAll("\r\n", "\n");
    const word = dashed.has(form.start + start) ? written.replace(/layer/i, "-$&") : written;
    line += `${start > last ? " " : ""}${redirected.has(form.start + start) ? "cp:" : ""}${word}`;
    last = end;
  }
  return line;
}

/** Builds the lines that queue the step `(name label text)`. */
export function textStep(name: string, label: string, text: string): string[] {
  const parts = (text.match(PART) ?? []).map((part) => `(cp:part ${textForm(part)})`);
  return [...parts, `(cp:then-text '${name} ${textForm(label)})`];
}

/** Parses source, and throws on a syntax error, since the CAD program's reader would wait for the rest for ever. */
export function formsOf({ text, file }: SourceText): readonly Node[] {
  const { forms, fault } = parseSource(text, file);
  if (fault) throw new CadproofError("syntax", `${file}:${fault.line}: ${fault.message}`, fault.suggestion);
  return forms;
}

/** Builds steps that evaluate each form of a file. Unlike `load`, they are not subject to the SECURELOAD setting. */
export function loadSteps(source: SourceText): string[] {
  return formsOf(source).flatMap((form) =>
    textStep("cp:load", `${source.file}:${form.line}`, flattened(form, printingCalls(form))),
  );
}

/** Parses the file and line from a step's label. */
export function locationIn(label: string): { file?: string; line?: number } {
  const [, file, line] = /^(.*):(\d+)$/s.exec(label) ?? [];
  return file ? { file, line: Number(line) } : {};
}
