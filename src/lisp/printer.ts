import { Cons, LispFunction, Real, Sym, type Value } from "./values.ts";

const SIGNIFICANT_DIGITS = 6;

/** Formats a real as C's `%g` does, but always with a decimal point. */
function formatReal(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "-nan(ind).0" : value > 0 ? "inf.0" : "-inf.0";
  const [mantissa, exponentText] = value.toExponential(SIGNIFICANT_DIGITS - 1).split("e") as [string, string];
  const exponent = Number(exponentText);
  const pointed = (digits: string): string => String(Number(digits)).replace(/^-?\d+$/, "$&.0");
  if (exponent >= -4 && exponent < SIGNIFICANT_DIGITS) return pointed(`${mantissa}e${exponent}`);
  return `${pointed(mantissa)}e${exponentText[0]}${exponentText.slice(1).padStart(2, "0")}`;
}

const ESCAPES: Readonly<Record<string, string>> = {
  '"': '\\"',
  "\\": "\\\\",
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  "\u001b": "\\e",
};

/** Returns a Lisp string literal that reads back as `text`. */
export function quoteString(text: string): string {
  const escaped = (character: string): string =>
    ESCAPES[character] ?? `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${text.replace(/\\(?!U\+[\da-f]{4})|"|[^ -~\u0080-\uffff]/gi, escaped)}"`;
}

/** Makes up the memory address that a printed function shows. It is the same for a name on every run. */
function addressOf(name: string): string {
  let hash = 0;
  for (const character of name) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0;
  return hash.toString(16).padStart(16, "0");
}

function print(value: Value, quoted: boolean): string {
  if (value === null) return "nil";
  if (typeof value === "number") return String(value);
  if (typeof value === "string") return quoted ? quoteString(value) : value;
  if (value instanceof Real) return formatReal(value.value);
  if (value instanceof Sym) return value.name;
  if (value instanceof LispFunction) return `#<SUBR @${addressOf(value.name)} ${value.name}>`;
  if (!(value instanceof Cons)) return value.print();
  const parts: string[] = [];
  let rest: Value = value;
  for (; rest instanceof Cons; rest = rest.cdr) parts.push(print(rest.car, quoted));
  if (rest !== null) parts.push(".", print(rest, quoted));
  return `(${parts.join(" ")})`;
}

export function prin1(value: Value): string {
  return print(value, true);
}

export function princ(value: Value): string {
  return print(value, false);
}
