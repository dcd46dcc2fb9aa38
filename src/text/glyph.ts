export type Extents = readonly [minX: number, minY: number, maxX: number, maxY: number];

/** The shape of one character, scaled so that capitals are 1 high and stand on y = 0. */
export interface Glyph {
  advance: number;
  /** The glyph's outline or strokes, as SVG path data. */
  path: string;
  /** Whether the path is filled, as for outline fonts. SHX fonts are drawn with the pen. */
  filled: boolean;
  /** The width of a stroke around a filled outline, which thickens a thin face. */
  embolden: number;
  /** The box that the glyph covers. It is absent for a space. */
  ink?: Extents;
}

export type Face = (character: string) => Glyph | undefined;

export function remembered<Result>(compute: (key: string) => Result): (key: string) => Result {
  const known = new Map<string, Result>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Result;
  };
}

export function pathNumber(value: number): number {
  return Math.round(value * 1000) / 1000;
}
