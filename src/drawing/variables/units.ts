import type { Drawing } from "../drawing.ts";

/** The common values of INSUNITS, each with its symbol and its size in millimetres. */
export const INSERTION_UNITS: Readonly<Record<number, { symbol: string; millimetres: number }>> = {
  1: { symbol: "in", millimetres: 25.4 },
  2: { symbol: "ft", millimetres: 304.8 },
  3: { symbol: "mi", millimetres: 1_609_344 },
  4: { symbol: "mm", millimetres: 1 },
  5: { symbol: "cm", millimetres: 10 },
  6: { symbol: "m", millimetres: 1000 },
  7: { symbol: "km", millimetres: 1e6 },
  10: { symbol: "yd", millimetres: 914.4 },
  14: { symbol: "dm", millimetres: 100 },
};

/** Returns the symbol of the drawing's unit, such as mm, or undefined if the drawing does not say. */
export const unitOf = (drawing: Drawing): string | undefined =>
  INSERTION_UNITS[drawing.variables.number("INSUNITS")]?.symbol;
