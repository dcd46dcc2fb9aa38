// Text templates with formulas in braces: "X={position.x:.3}" has three decimals, and "P{index:03}" three digits.
import { describeFact } from "./facts.ts";
import { evaluate, type Scope } from "./formula.ts";

const FIELD = /\{\{|\}\}|\{([^{}]+?)(?::(0\d+)?(?:\.(\d+))?)?\}/g;
const ANY_NUMBER = "([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)";

interface NumberField {
  value: number;
  digits?: number;
  decimals?: number;
}

export const formulasIn = (template: string): string[] =>
  [...template.matchAll(FIELD)].flatMap((match) => match[1] ?? []);

const escaped = (text: string): string => text.replace(/[^\w\s]/g, (sign) => (sign < "\x7f" ? `\\${sign}` : sign));

const decimalsOf = (shown: string): number => /\.(\d*)/.exec(shown)?.[1]?.length ?? 0;

/** Whether the text `shown` is `value`, rounded to as many decimals as the text has. */
export function showsNumber(shown: string, value: number): boolean {
  return Math.abs(Number(shown) - value) <= 0.5 * 10 ** -decimalsOf(shown) + 1e-7 + 1e-12 * Math.abs(value);
}

function formatted({ value, digits = 0, decimals }: NumberField): string {
  if (!digits && decimals === undefined) return describeFact(value);
  const [whole = "", fraction] = Math.abs(value)
    .toFixed(decimals ?? 0)
    .split(".");
  return `${value < 0 ? "-" : ""}${whole.padStart(digits, "0")}${fraction ? `.${fraction}` : ""}`;
}

/** Whether a printed number has the field's value and format. A value exactly half way may be rounded either way. */
function fits(shown: string, field: NumberField): boolean {
  const isFormatted = field.digits !== undefined || field.decimals !== undefined;
  const form = formatted({ ...field, value: Math.abs(Number(shown)) });
  return showsNumber(shown, field.value) && (!isFormatted || shown.replace(/^-/, "") === form);
}

/** The text that a template expects, once its formulas have been evaluated. */
export class ExpectedText {
  constructor(private readonly parts: (string | NumberField)[]) {}

  get numbers(): number[] {
    return this.parts.flatMap((part) => (typeof part === "string" ? [] : part.value));
  }

  toString(): string {
    return this.parts.map((part) => (typeof part === "string" ? part : formatted(part))).join("");
  }

  equals(text: string): boolean {
    return this.parts.every((part) => typeof part === "string") ? text === String(this) : this.search(text, "^", "$");
  }

  isIn(text: string): boolean {
    return this.search(text, "(?<![\\d.])", "(?!\\d)");
  }

  private search(text: string, start: string, end: string): boolean {
    const pattern = this.parts.map((part) => (typeof part === "string" ? escaped(part) : ANY_NUMBER));
    const fields = this.parts.filter((part) => typeof part !== "string");
    return [...text.matchAll(new RegExp(start + pattern.join("") + end, "g"))].some((match) =>
      fields.every((field, index) => fits(match[index + 1] ?? "", field)),
    );
  }
}

/** Whether the text has the template's own words, with anything in place of its formulas. */
export function hasForm(text: string, template: string): boolean {
  const pattern = template
    .split(FIELD)
    .filter((_, at) => at % 4 === 0)
    .map(escaped);
  return new RegExp(`^${pattern.join(".*")}$`).test(text);
}

/** Evaluates a template. Returns undefined if a formula has no value, as for a missing attribute. */
export function fill(template: string, scope: Scope): ExpectedText | undefined {
  const parts: (string | NumberField)[] = [];
  let position = 0;
  for (const { 0: whole, 1: formula, 2: digits, 3: decimals, index } of template.matchAll(FIELD)) {
    const value = formula === undefined ? whole.slice(1) : evaluate(formula, scope);
    if (value === null) return undefined;
    const form = { digits: digits ? Number(digits) : undefined, decimals: decimals ? Number(decimals) : undefined };
    const isNumber = typeof value === "number" || Boolean(digits || decimals);
    parts.push(template.slice(position, index), isNumber ? { value: Number(value), ...form } : String(value));
    position = index + whole.length;
  }
  return new ExpectedText([...parts, template.slice(position)]);
}
