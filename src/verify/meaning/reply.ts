// Captures a routine's output other than drawing changes (its value, printed text and files) as plain data.
import { isUtf8 } from "node:buffer";
import { Ename, Pickset } from "../../autocad/objects.ts";
import type { FileChange } from "../../autocad/sandbox.ts";
import { decodeText } from "../../base/decode.ts";
import { prin1 } from "../../lisp/printer.ts";
import { BLANK, Cons, isNumber, numberOf, tailOf, toArray, type Value } from "../../lisp/values.ts";

/** A Lisp value as JSON. An entity becomes its handle in angle brackets, and a selection set a list of those. */
export type Plain = null | boolean | number | string | Plain[];

export interface Reply {
  value: Plain;
  output: string;
  /** The text of each file that was written, by its path. */
  files: ReadonlyMap<string, string>;
}

export const NO_REPLY: Reply = { value: null, output: "", files: new Map() };

export function plainOf(value: Value): Plain {
  if (value === null || value === BLANK) return null;
  if (typeof value === "string") return value;
  if (isNumber(value)) return numberOf(value);
  if (value instanceof Ename) return `<${value.handle}>`;
  if (value instanceof Pickset) return value.handles.map((handle) => `<${handle}>`).sort();
  if (!(value instanceof Cons)) return prin1(value) === "T" || prin1(value);
  const tail = tailOf(value);
  return [...toArray(value), ...(tail === null ? [] : [tail])].map(plainOf);
}

/** Decodes the files that a routine wrote, which are either Unicode or in `codePage`. */
export function writtenTexts(files: readonly FileChange[], codePage: string): Map<string, string> {
  return new Map(
    files.flatMap(({ path, bytes }) =>
      bytes ? [[path, decodeText(bytes, isUtf8(bytes) ? "utf8" : codePage).text]] : [],
    ),
  );
}

export const linesOf = (text: string): string[] => text.split(/\r?\n/).filter((line) => line.trim() !== "");

const DELIMITERS = [",", ";", "\t"];

/**
 * Splits text into rows of cells as a spreadsheet would, taking the separator from the first line. It accepts what a faulty
 * routine may write, such as a stray quote, where a CSV library would stop.
 */
export function rowsOf(text: string): string[][] {
  const lines = linesOf(text);
  const count = (delimiter: string): number => lines[0]?.split(delimiter).length ?? 0;
  const delimiter = DELIMITERS.reduce((best, next) => (count(next) > count(best) ? next : best));
  const cell = new RegExp(`${delimiter}(?:"((?:[^"]|"")*)"?)?([^${delimiter}]*)`, "g");
  return lines.map((line) =>
    [...`${delimiter}${line}`.matchAll(cell)].map(([, quoted = "", rest]) => quoted.replaceAll('""', '"') + rest),
  );
}
