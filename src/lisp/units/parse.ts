import { normalizeAngle } from "../../geometry/vector.ts";

const DECIMAL = String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?`;
const MIXED_NUMBER = new RegExp(String.raw`^(?:(${DECIMAL})|(?:(\d+)[ -])?(\d+)/(\d+))$`, "i");
const FEET_AND_INCHES = new RegExp(`^(?:(${DECIMAL})'[ -]?)?([^'"]*)"?$`, "i");
const WITH_UNIT = new RegExp(`^(${DECIMAL})([gr]?)$`, "i");
const SEXAGESIMAL = new RegExp(`^(${DECIMAL})d(?:(${DECIMAL})')?(?:(${DECIMAL})")?$`, "i");
const BEARING = /^([ns])([^ew]+)([ew])$/i;

const DEGREE = Math.PI / 180;
const GRAD = Math.PI / 200;

/** Parses a decimal or a mixed fraction. Bad text gives NaN, which carries through later arithmetic. */
function mixedNumber(text: string): number {
  const [, plain, whole = 0, numerator, denominator] = MIXED_NUMBER.exec(text) ?? [];
  return plain ? Number(plain) : Number(whole) + Number(numerator) / Number(denominator);
}

function signed(text: string, parse: (size: string) => number): number | undefined {
  const trimmed = text.trim();
  const size = parse(trimmed.replace(/^[+-]/, ""));
  if (!Number.isFinite(size)) return undefined;
  return trimmed.startsWith("-") ? -size : size;
}

/** Parses a length as `distof` does. Feet and inches need `mode` (LUNITS) 3 or 4. */
export function parseLengthText(text: string, mode: number): number | undefined {
  return signed(text, (size) => {
    if (mode !== 3 && mode !== 4) return mixedNumber(size);
    const [, feet, inches = ""] = FEET_AND_INCHES.exec(size) ?? [];
    return Number(feet ?? 0) * 12 + (feet && !inches ? 0 : mixedNumber(inches));
  });
}

function angleSize(text: string, mode: number): number {
  const [, number, unit] = WITH_UNIT.exec(text) ?? [];
  if (number) return Number(number) * ({ g: GRAD, r: 1 }[unit?.toLowerCase() || " .gr".charAt(mode)] ?? DEGREE);
  const [, degrees, minutes = 0, seconds = 0] = SEXAGESIMAL.exec(text) ?? [];
  return (Number(degrees) + Number(minutes) / 60 + Number(seconds) / 3600) * DEGREE;
}

function bearingAngle(text: string): number | undefined {
  const cardinal = ["e", "n", "w", "s"].indexOf(text);
  if (cardinal >= 0) return cardinal * 90 * DEGREE;
  const [, meridian, size = "", side] = BEARING.exec(text) ?? [];
  const offset = angleSize(size, 0);
  if (!(offset <= 90 * DEGREE)) return undefined;
  return (meridian === "n" ? 90 : 270) * DEGREE + ((meridian === "n") === (side === "w") ? offset : -offset);
}

/** Parses an angle as `angtof` does, to radians within one turn. A bare number is in the unit of `mode` (AUNITS). */
export function parseAngleText(text: string, mode: number): number | undefined {
  const angle = bearingAngle(text.replaceAll(" ", "").toLowerCase()) ?? signed(text, (size) => angleSize(size, mode));
  return angle === undefined ? undefined : normalizeAngle(angle);
}
