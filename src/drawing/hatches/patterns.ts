import { CadproofError, Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { type Tag, type Tags, tagIndex } from "../../formats/tags.ts";
import { cosSin, normalizeAngle, toDegrees, toRadians, type Vec2 } from "../../geometry/vector.ts";
import { STANDARD_PATTERNS } from "./pattern-table.ts";

/** One family of parallel lines in a hatch pattern, already rotated and scaled, as a HATCH stores it. */
export interface PatternLine {
  /** The direction of the lines, in radians. */
  angle: number;
  base: Vec2;
  offset: Vec2;
  dashes: number[];
}

export interface PatternOptions {
  /** The pattern's scale. For the `_USER` pattern, it is the spacing of the lines. */
  scale?: number;
  /** The pattern's rotation, in radians. */
  angle?: number;
  /** Whether the drawing is metric (MEASUREMENT is 1), so that patterns are in millimetres. */
  metric?: boolean;
  /** Whether the `_USER` pattern has a second family of lines at right angles. */
  double?: boolean;
}

/** Matches the standard AutoCAD hatch patterns that our own table lacks. */
const OTHER_REAL_PATTERNS =
  /^(ACAD_ISO\d\dW100|AR-(B816C|BRELM|PARQ1|RSHKE)|BOX|BRSTONE|ESCHER|GOST_\w+|GRAVEL|JIS_\w+|SWAMP)$/;

export const PATTERN_NAMES: readonly string[] = ["SOLID", ...Object.keys(STANDARD_PATTERNS)];

/** Returns the line families of a named hatch pattern. SOLID has none. */
export function patternLines(name: string, options: PatternOptions = {}): PatternLine[] {
  const { scale = 1, angle = 0, metric = true } = options;
  const key = name.toUpperCase();
  if (key === "SOLID") return [];
  if (!(scale > 0)) throw new CadproofError("bad-value", ...messages().drawing.patternScale);
  const isUser = /^_?U(SER)?$/.test(key);
  const definition = isUser ? `0,0,0,0,1${options.double ? " 90,0,0,0,1" : ""}` : STANDARD_PATTERNS[key];
  if (!definition) {
    const known = PATTERN_NAMES.join(", ");
    if (OTHER_REAL_PATTERNS.test(key)) throw new Unsupported(...messages().drawing.pattern(key, known));
    throw new CadproofError("unknown-pattern", ...messages().drawing.noPattern(name, known));
  }
  const size = scale * (metric && !isUser ? 25.4 : 1);
  const turned = (x: number, y: number, by: number): Vec2 => {
    const [cos, sin] = cosSin(by);
    return [(x * cos - y * sin) * size, (x * sin + y * cos) * size];
  };
  return definition.split(/\s+/).map((family) => {
    const [degrees = 0, x = 0, y = 0, along = 0, across = 0, ...dashes] = family.split(",").map(Number);
    const direction = normalizeAngle(toRadians(degrees) + angle);
    return {
      angle: direction,
      base: turned(x, y, angle),
      offset: turned(along, across, direction),
      dashes: dashes.map((dash) => dash * size),
    };
  });
}

/** Encodes pattern lines as a HATCH's tags, from group 78 to the last dash. Group 53 is in degrees, as in a file. */
export function patternLineTags(lines: readonly PatternLine[]): Tag[] {
  return [
    [78, lines.length],
    ...lines.flatMap(({ angle, base, offset, dashes }): Tag[] => [
      [53, toDegrees(angle)],
      [43, base[0]],
      [44, base[1]],
      [45, offset[0]],
      [46, offset[1]],
      [79, dashes.length],
      ...dashes.map((dash): Tag => [49, dash]),
    ]),
  ];
}

export const patternTags = (name: string, options?: PatternOptions): Tag[] =>
  patternLineTags(patternLines(name, options));

export function readPatternLines(hatch: Tags): PatternLine[] {
  const lines: PatternLine[] = [];
  const start = tagIndex(hatch, 78);
  for (const [code, value] of start < 0 ? [] : hatch.slice(start + 1)) {
    const [number, line] = [value as number, lines.at(-1)];
    if (code === 53) lines.push({ angle: toRadians(number), base: [0, 0], offset: [0, 0], dashes: [] });
    else if (!line) break;
    else if (code === 43) line.base = [number, line.base[1]];
    else if (code === 44) line.base = [line.base[0], number];
    else if (code === 45) line.offset = [number, line.offset[1]];
    else if (code === 46) line.offset = [line.offset[0], number];
    else if (code === 49) line.dashes.push(number);
    else if (code !== 79) break;
  }
  return lines;
}
