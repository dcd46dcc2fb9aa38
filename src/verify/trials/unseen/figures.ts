// The numbers in a result, and the simple formulas that could have given them.
import { curveArea, curveLength } from "../../../geometry/measure.ts";
import { isLoop } from "../../../geometry/region.ts";
import { distance, ORIGIN } from "../../../geometry/vector.ts";
import { numbersIn, Place, unitOf } from "../../meaning/datum.ts";
import { linesOf, type Plain, type Reply, rowsOf } from "../../meaning/reply.ts";
import type { Attempt } from "../lab.ts";

/** One number of a result. */
export interface Figure {
  value: number;
  shown: string;
  /** The value of the last digit shown, such as 0.01 for "3.25". */
  unit: number;
  /** Whether the only formula allowed for it is a multiple of a quantity of the entity. */
  isScaled?: boolean;
  /** Whether the only formula allowed for it is the quantity itself, as for the length of a traced outline. */
  isCopied?: boolean;
  /** Whether the only formula allowed for it is a quantity times a power of ten. */
  isConverted?: boolean;
  /** Whether it is a coordinate of a new entity. */
  isPlace?: boolean;
}

type Range = readonly [low: number, high: number];
type Rounding = "nearest" | "down" | "up" | "toward zero";

/** A formula for a figure: `quantity` times a factor plus a shift, rounded. The samples narrow the factor and the shift to ranges. */
export interface Fit {
  quantity: string;
  factor: Range;
  shift: Range;
  rounding: Rounding;
}

const ROUNDINGS: readonly Rounding[] = ["nearest", "down", "up", "toward zero"];
const EXACT = 1e-6;

const exact = (value: number, isPlace?: boolean): Figure => ({
  value,
  shown: String(Number(value.toFixed(4))),
  unit: EXACT * Math.max(1, Math.abs(value) / 10),
  isPlace,
});

/** Writes a value with the decimals and leading zeros of a number that is shown. */
export const likeShown =
  (value: number) =>
  (shown: string): string =>
    value
      .toFixed(shown.split(".")[1]?.length ?? 0)
      .padStart(shown.startsWith("0") && !shown.includes(".") ? shown.length : 0, "0");

function inText(path: string, text: string): [string, Figure][] {
  const numbers = numbersIn(text);
  return numbers.map((shown, at) => [
    `${path} ${at}/${numbers.length}`,
    { value: Number(shown), shown, unit: unitOf(shown) },
  ]);
}

function inValue(path: string, value: Plain): [string, Figure][] {
  if (typeof value === "number")
    return [[path, Number.isInteger(value) ? { value, shown: String(value), unit: 1 } : exact(value)]];
  if (typeof value === "string") return value.startsWith("<") ? [] : inText(path, value);
  return Array.isArray(value) ? value.flatMap((item, at) => inValue(`${path} ${at}/${value.length}`, item)) : [];
}

/** Lists the numbers that the routine returned, printed or wrote. Each has a key for its place, such as the second number of line 1. */
export function figuresInReply({ value, output, files }: Reply): [string, Figure][] {
  return [
    ...inValue("value", value),
    ...linesOf(output).flatMap((line, at, all) => inText(`line ${at}/${all.length}`, line)),
    ...[...files].flatMap(([path, text]) => inValue(path, rowsOf(text))),
  ];
}

/** The numbers of the reply, of what was drawn, and of the changes to the entity with this handle. */
export function figuresIn({ outcome, newCurves, editedCurves }: Attempt, handle: string): Map<string, Figure> {
  const { added, edits, reply } = outcome;
  const fields = (path: string, values: object): [string, Figure][] =>
    Object.entries(values).flatMap(([name, value]): [string, Figure][] => {
      if (name.endsWith("text") && typeof value === "string") return inText(`${path} ${name}`, value);
      if (name === "attributes")
        return Object.entries(value).flatMap(([tag, attribute]) =>
          fields(`${path} ${tag}`, { text: (attribute as { text: string }).text }),
        );
      if (name === "direction" && "copies" in values && Array.isArray(value) && value[0] instanceof Place)
        return [[`${path} scale`, { ...exact(distance(ORIGIN, value[0].xyz)), isScaled: true }]];
      if (value instanceof Place && !value.isDirection && added.length <= 2)
        return [0, 1].map((axis) => [`${path} ${name} ${axis}`, exact(Number(value.xyz[axis]), true)]);
      return typeof value === "number" && ["height", "area", "measurement"].includes(name)
        ? [[`${path} ${name}`, { ...exact(value), isConverted: name === "measurement" }]]
        : [];
    });
  const drawn =
    added.length <= 4 ? added.flatMap(({ meaning }, at) => fields(`new ${at}/${added.length}`, meaning)) : [];
  const measured = added.flatMap(({ meaning: { text, measurement } }) =>
    typeof measurement === "number"
      ? [exact(measurement)]
      : inText("", String(text ?? ""))
          .slice(0, 1)
          .map(([, figure]) => figure),
  );
  const sum = (read: (figure: Figure) => number): number => measured.reduce((total, figure) => total + read(figure), 0);
  const totals: [string, Figure][] = [];
  if (measured.length > 1)
    totals.push([
      "all labels",
      { ...exact(sum(({ value }) => value)), unit: sum(({ unit }) => unit), isConverted: true },
    ]);
  const length = newCurves.reduce((total, curve) => total + (curve.kind === "ray" ? 0 : curveLength(curve)), 0);
  if (length > 0) totals.push(["all curves", { ...exact(length), unit: 1e-4 * length, isCopied: true }]);
  const own = editedCurves.get(handle);
  if (own && own.kind !== "ray") {
    for (const [name, value] of Object.entries({ length: curveLength(own), area: isLoop(own) ? curveArea(own) : 0 }))
      if (value > 0) totals.push([`own ${name}`, { ...exact(value), unit: 1e-4 * value, isScaled: true }]);
  }
  return new Map([
    ...figuresInReply(reply),
    ...drawn,
    ...totals,
    ...fields("own", edits.find((edit) => edit.handle === handle)?.changed ?? {}),
  ]);
}

/** The values that round to the figure. */
function unrounded({ value, unit }: Figure, rounding: Rounding): Range {
  const isDown = rounding === "down" || (rounding === "toward zero" && value > 0);
  const [below, above] =
    rounding === "nearest" ? [0.5, 0.5] : rounding === "toward zero" && value === 0 ? [1, 1] : isDown ? [0, 1] : [1, 0];
  return [value - below * unit - 1e-7, value + above * unit + 1e-7];
}

const sorted = (a: number, b: number): Range => (a <= b ? [a, b] : [b, a]);

function overlap(ranges: readonly Range[]): Range | undefined {
  const [low, high] = [Math.max(...ranges.map(([each]) => each)), Math.min(...ranges.map(([, each]) => each))];
  return low <= high ? [low, high] : undefined;
}

/** If the range holds a power of ten, the factor is taken to be exactly that, since it is probably a change of unit. */
function rounder(factor: Range): Range {
  const power = 10 ** Math.round(Math.log10(Math.abs(factor[0] + factor[1]) / 2));
  return factor[0] <= power && power <= factor[1] ? [power, power] : factor;
}

/** Every formula that gives the figure in all the samples. There are none for a figure that never varies. */
export function fitsOf(samples: readonly { figure: Figure; quantities: ReadonlyMap<string, number> }[]): Fit[] {
  const [first] = samples;
  const values = samples.map(({ figure }) => figure.value);
  // Rounding lets almost any quantity explain a figure that varies only in its last digit.
  if (!first || samples.length < 3 || Math.max(...values) - Math.min(...values) < 1.5 * first.figure.unit) return [];
  return [...first.quantities.keys()].flatMap((quantity) =>
    ROUNDINGS.flatMap((rounding): Fit[] => {
      const pairs = samples.map(({ figure, quantities }) => ({
        x: quantities.get(quantity) ?? Number.NaN,
        y: unrounded(figure, rounding),
      }));
      // A quantity that never varies explains nothing, and two values fit almost any formula.
      if (pairs.some(({ x }) => Number.isNaN(x)) || new Set(pairs.map(({ x }) => x)).size < 3) return [];
      const factor = overlap(
        pairs.map(({ x, y }) =>
          x === 0 ? (y[0] <= 0 && y[1] >= 0 ? [-Infinity, Infinity] : [1, 0]) : sorted(y[0] / x, y[1] / x),
        ),
      );
      const shift = overlap(pairs.map(({ x, y }) => [y[0] - x, y[1] - x]));
      const isOne = factor !== undefined && factor[0] <= 1 && factor[1] >= 1;
      if (first.figure.isPlace || first.figure.isCopied)
        return isOne ? [{ quantity, factor: [1, 1], shift: [0, 0], rounding }] : [];
      const isCoordinate = /\.[xyz]$/.test(quantity);
      const isConversion = factor !== undefined && rounder(factor) !== factor;
      if ((first.figure.isConverted || (isCoordinate && factor)) && !isConversion) return [];
      if (factor && Number.isFinite(factor[0])) return [{ quantity, factor: rounder(factor), shift: [0, 0], rounding }];
      return shift && !first.figure.isScaled ? [{ quantity, factor: [1, 1], shift, rounding }] : [];
    }),
  );
}

export function isExplainedBy(
  { quantity, factor, shift, rounding }: Fit,
  figure: Figure,
  quantities: ReadonlyMap<string, number>,
): boolean {
  const x = quantities.get(quantity) ?? Number.NaN;
  const [low, high] = sorted(x * factor[0], x * factor[1]);
  return overlap([[low + shift[0], high + shift[1]], unrounded(figure, rounding)]) !== undefined;
}
