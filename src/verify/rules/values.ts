// Compares a record's property with the value that a rule expects.
import { CadproofError, orUndefined } from "../../base/errors.ts";
import { coerce, findProp, SCHEMAS } from "../../drawing/objects/index.ts";
import { distance, type Vec3 } from "../../geometry/vector.ts";
import { describeFact, type Fact, isPoint } from "./facts.ts";
import { evaluate, isNear, type Scope } from "./formula.ts";
import { fill } from "./template.ts";

export interface Wanted {
  description: string;
  accepts(actual: Fact): boolean;
}

const TEXT_TYPES = ["string", "name", "names", "choice", "color", "map"];
const TYPED_POINTS = /^[-+\d.,; ]*,[-+\d.,; ]*$/;

const propNamed = (path: string) => SCHEMAS.map((schema) => findProp(schema, path)?.[1]).find(Boolean);

/** Whether a rule writes this property's value as a text template. All other values are formulas. */
export const takesText = (path: string): boolean =>
  path === "type" || path.startsWith("attributes.") || TEXT_TYPES.includes(propNamed(path)?.type ?? "");

/** Whether a value is a point written as on the CAD command line, and not a formula. */
export const isTypedPoint = (given: string): boolean => TYPED_POINTS.test(given);

export function sameFact(a: Fact, b: Fact): boolean {
  if (typeof a === "number" && typeof b === "number") return isNear(a, b);
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => sameFact(item, b[at]));
  if (a && b && typeof a === "object" && typeof b === "object")
    return sameFact(Object.entries(a).sort(), Object.entries(b).sort());
  return a === b;
}

/** Whether two outlines have the same corners, whichever end or corner they start from. */
function samePath(wanted: readonly Vec3[], actual: readonly Vec3[]): boolean {
  const follows = (points: readonly Vec3[]): boolean =>
    points.some((_, shift) =>
      wanted.every((point, at) => sameFact(point, points[(at + shift) % points.length] ?? null)),
    );
  return wanted.length === actual.length && (follows(actual) || follows(actual.toReversed()));
}

function wantedText(path: string, template: string, scope: Scope): Wanted | undefined {
  const text = fill(template, scope);
  if (!text) return undefined;
  const prop = propNamed(path);
  const description = JSON.stringify(String(text));
  if (!prop || prop.type === "string") return { description, accepts: (actual) => text.equals(String(actual)) };
  const color = prop.type === "color" ? orUndefined(() => coerce(path, prop, String(text)), CadproofError) : undefined;
  const value = color ?? text;
  return { description, accepts: (actual) => String(actual).toUpperCase() === String(value).toUpperCase() };
}

/** Evaluates the value that a rule expects, or returns undefined if it has none. `inPlan` lets a point have any Z. */
export function wantedValue(path: string, given: string, scope: Scope, inPlan = false): Wanted | undefined {
  if (takesText(path)) return wantedText(path, given, scope);
  const value = isTypedPoint(given)
    ? coerce(path, { type: given.includes(";") ? "points" : "point" }, given)
    : evaluate(given, scope);
  if (value === null) return undefined;
  const accepts = (actual: Fact): boolean => {
    if (typeof value === "number" && typeof actual === "number" && propNamed(path)?.type === "angle")
      return Math.abs(Math.sin(((actual - value) * Math.PI) / 360)) < 1e-7;
    if (inPlan && isPoint(value) && isPoint(actual)) return distance(value, [actual[0], actual[1], value[2]]) < 1e-5;
    if (path === "points" && Array.isArray(value) && Array.isArray(actual)) return samePath(value, actual);
    return sameFact(value, actual);
  };
  return { description: describeFact(value), accepts };
}
