import { add, cosSin, polar, type Vec3, vec3 } from "../../geometry/vector.ts";
import { parseAngleText, parseLengthText } from "../../lisp/units/parse.ts";
import { toUser, toWorld } from "../coordinates.ts";
import type { Session } from "../session.ts";

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const FRACTIONAL_UNITS = 5;

export function parseInteger(text: string): number | undefined {
  return /^[+-]?\d+$/.test(text.trim()) ? Number(text) : undefined;
}

/** Parses a typed decimal or fraction. */
export function parseNumber(text: string): number | undefined {
  return DECIMAL.test(text.trim()) ? Number(text) : parseLengthText(text, FRACTIONAL_UNITS);
}

/** Parses a typed distance. Feet and inches are understood only under engineering or architectural LUNITS. */
export function parseDistance(session: Session, text: string): number | undefined {
  return parseNumber(text) ?? parseLengthText(text, session.variables.number("LUNITS"));
}

/** Parses a typed angle to radians, without applying ANGBASE or ANGDIR. */
export function parseAngle(session: Session, text: string): number | undefined {
  return parseAngleText(text, session.variables.number("AUNITS"));
}

/** Parses an angle that ignores ANGBASE and ANGDIR: in degrees after `<<`, and in the current units after `<<<`. */
export function parseAbsoluteAngle(session: Session, text: string): number | undefined {
  if (!text.startsWith("<<")) return undefined;
  return text.startsWith("<<<") ? parseAngle(session, text.slice(3)) : parseAngleText(text.slice(2), 0);
}

/** Parses a typed angle as a direction in the UCS, counter-clockwise from its X axis. */
export function parseDirection(session: Session, text: string): number | undefined {
  const typed = parseAngle(session, text.replace(/^<(?!<)/, ""));
  if (typed === undefined || /^<?\s*[nsew]/i.test(text)) return typed ?? parseAbsoluteAngle(session, text);
  return session.variables.number("ANGBASE") + (session.variables.number("ANGDIR") === 1 ? -typed : typed);
}

/** Parses typed coordinates: `x,y[,z]`, `distance<angle[,z]` or `distance<angle<elevation`. */
function parseOffset(session: Session, text: string, z: number): Vec3 | undefined {
  const [first = "", ...others] = text.split(",");
  const rest = others.map((part) => parseDistance(session, part));
  if (rest.includes(undefined)) return undefined;
  const [, lengthText = first, angleText, tiltText] = /^([^<]*)<(<{0,2}[^<]+)(?:<(.+))?$/.exec(first) ?? [];
  const length = parseDistance(session, lengthText);
  if (length === undefined) return undefined;
  if (angleText === undefined)
    return rest.length === 1 || rest.length === 2 ? [length, rest[0] ?? 0, rest[1] ?? z] : undefined;

  const direction = parseDirection(session, angleText.replace(/^</, "<<"));
  if (direction === undefined || rest.length > (tiltText ? 0 : 1)) return undefined;
  if (!tiltText) return polar([0, 0, rest[0] ?? z], direction, length);
  const tilt = parseAngle(session, tiltText);
  if (tilt === undefined) return undefined;
  const [level, rise] = cosSin(tilt);
  return polar([0, 0, rise * length], direction, level * length);
}

/** Parses a typed point, in the UCS. `@` starts from `base`, or else from LASTPOINT; `*` marks world coordinates. */
export function parsePoint(session: Session, text: string, base?: Vec3): Vec3 | undefined {
  const [, relative, world, body = ""] = /^(?:(@)|#)?(\*)?(.*)$/s.exec(text.trim()) ?? [];
  const from = base ?? vec3(session.variables.point("LASTPOINT"));
  if (relative && body === "") return from;
  const offset = parseOffset(session, body, relative || world ? 0 : session.variables.number("ELEVATION"));
  if (!offset) return undefined;
  if (world) return toUser(session, relative ? add(toWorld(session, from), offset) : offset);
  return relative ? add(from, offset) : offset;
}
