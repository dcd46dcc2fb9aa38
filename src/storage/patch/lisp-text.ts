// Writes AutoLISP source for a real CAD program, in pure ASCII with one form to a line.
import { readFileSync } from "node:fs";
import { packagePath } from "../../base/package.ts";
import { escapeUnit } from "../../formats/text-codec.ts";

/** The longest line to write, since CAD scripts and command lines read longer ones unreliably. */
export const LINE_LENGTH = 1500;
const CONTROL_ESCAPES: Readonly<Record<string, string>> = {
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  '"': '\\"',
  "\\": "\\\\",
};

/** Reads one of the Lisp files in hosts/, one form to a line. Their comments take whole lines, and each form starts one. */
export function libraryLines(name: string): string[] {
  const source = readFileSync(packagePath("hosts", `${name}.lsp`), "latin1").replace(/^\s*;.*$/gm, "");
  return source
    .trim()
    .split(/\s*\n(?=\()/)
    .map((form) => form.replace(/\s*\n\s*/g, " "));
}

function asciiLiteral(text: string): string {
  const escaped = text.replace(
    /[^ -~]|["\\]/g,
    (unit) => CONTROL_ESCAPES[unit] ?? `\\${unit.charCodeAt(0).toString(8).padStart(3, "0")}`,
  );
  return `"${escaped}"`;
}

/** Returns Lisp source for a string: a literal if it is ASCII, or else a call to `cp:text` from hosts/text.lsp. */
export function textForm(text: string): string {
  if (!/[\x80-\uffff]/.test(text)) return asciiLiteral(text);
  return `(cp:text ${asciiLiteral(text.replace(/\\(?=U\+)|[\x80-\uffff]/g, escapeUnit))})`;
}

/** Returns a Lisp literal for a real with every digit, whereas `prin1` gives only six. */
export function realLiteral(value: number): string {
  const [digits = "", exponent] = String(value).split("e");
  return `${digits.includes(".") ? digits : `${digits}.0`}${exponent ? `e${exponent}` : ""}`;
}
