// Evaluates the arithmetic of formula fields and table cells, such as (Sum(B2:B9)*1.1).

import { Unsupported } from "../../base/errors.ts";
import { firstOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { sum } from "../../geometry/numeric.ts";

/** A function that returns the number in a table cell, or undefined if the cell is empty or holds other text. */
export type CellReader = (row: number, column: number) => number | undefined;

const TOKEN = /\s*(?:(\d+\.?\d*(?:e[+-]?\d+)?|\.\d+)|(\$?[a-z]+\$?\d*)|([-+*/^(),:]))/iy;
const MAX_RANGE = 100_000;
const FUNCTIONS: Readonly<Record<string, (values: number[]) => number>> = {
  sum,
  average: (values) => sum(values) / values.length,
  count: (values) => values.length,
  abs: ([value = Number.NaN]) => Math.abs(value),
  round: ([value = Number.NaN]) => Math.sign(value) * Math.round(Math.abs(value)),
  trunc: ([value = Number.NaN]) => Math.trunc(value),
};

export function cellPlace(name: string): [row: number, column: number] | undefined {
  const [, letters, digits] = /^\$?([a-z]+)\$?(\d+)$/i.exec(name) ?? [];
  const column = [...(letters?.toUpperCase() ?? "")].reduce(
    (total, letter) => total * 26 + letter.charCodeAt(0) - 64,
    0,
  );
  return letters ? [Number(digits) - 1, column - 1] : undefined;
}

export function cellName(row: number, column: number): string {
  const letters = (n: number): string =>
    n < 0 ? "" : letters(Math.floor(n / 26) - 1) + String.fromCharCode(65 + (n % 26));
  return `${letters(column)}${row + 1}`;
}

/** Evaluates a formula. Returns NaN where a CAD program shows ####: on division by zero, or a cell without a number. */
export function evaluateFormula(formula: string, cell: CellReader = () => undefined): number {
  const tokens: string[] = [];
  const refuse = (): never => {
    throw new Unsupported(messages().drawing.formula(formula.slice(0, 200)));
  };
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < formula.trimEnd().length; )
    tokens.push((TOKEN.exec(formula) ?? refuse())[0].trim());
  if (tokens.length > 2000) refuse();
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;

  function values(): number[] {
    const [from, to] = [cellPlace(tokens[0] ?? ""), tokens[1] === ":" ? cellPlace(tokens[2] ?? "") : undefined];
    if (!from || !to) return [terms()];
    tokens.splice(0, 3);
    const [top, left] = [Math.min(from[0], to[0]), Math.min(from[1], to[1])];
    const [rows, columns] = [Math.abs(from[0] - to[0]) + 1, Math.abs(from[1] - to[1]) + 1];
    if (rows * columns > MAX_RANGE) refuse();
    return Array.from(
      { length: rows * columns },
      (_, i) => cell(top + Math.floor(i / columns), left + (i % columns)) ?? [],
    ).flat();
  }

  function factor(): number {
    if (take("-")) return -factor();
    take("+");
    const token = tokens.shift() ?? refuse();
    const place = cellPlace(token);
    let value = place ? (cell(...place) ?? Number.NaN) : token.toLowerCase() === "pi" ? Math.PI : Number(token);
    if (!place && Number.isNaN(value)) {
      const name = token.toLowerCase();
      const apply = token === "(" ? firstOf : Object.hasOwn(FUNCTIONS, name) && take("(") && FUNCTIONS[name];
      const given = apply ? values() : refuse();
      while (take(",")) given.push(...values());
      value = apply && take(")") ? apply(given) : refuse();
    }
    return take("^") ? value ** factor() : value;
  }

  function product(): number {
    let value = factor();
    while (tokens[0] === "*" || tokens[0] === "/") value = tokens.shift() === "*" ? value * factor() : value / factor();
    return value;
  }

  function terms(): number {
    let value = product();
    while (tokens[0] === "+" || tokens[0] === "-")
      value = tokens.shift() === "+" ? value + product() : value - product();
    return value;
  }

  const result = terms();
  return tokens.length ? refuse() : Number.isFinite(result) ? result : Number.NaN;
}
