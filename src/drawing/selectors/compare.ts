import { messages } from "../../base/messages/messages.ts";
import { distance, type Vec3, vec3 } from "../../geometry/vector.ts";
import type { Prop, PropValue } from "../objects/types.ts";
import { coerce, formatValue } from "../objects/values.ts";
import { type Clause, SelectorError } from "./parse.ts";

export type ValueTest = (value: PropValue) => boolean;

/** Returns the tolerance for comparing a number, since a computed length of 3000 may come out as 2999.9999999999995. */
const slack = (value: number): number => Math.max(1e-9, 1e-11 * Math.abs(value));
const folded = (text: string): string => text.normalize("NFKC").toLowerCase();
const NUMBER = { type: "number" } as const;

/** Whether text fits a pattern of `*` and `?`. It never backtracks further than the last `*`. */
function fits(text: readonly string[], pattern: readonly string[]): boolean {
  let [at, next, star, resume] = [0, 0, -1, 0];
  while (at < text.length) {
    if (pattern[next] === "*") [star, resume] = [next++, at];
    else if (pattern[next] === "?" || pattern[next] === text[at]) [at, next] = [at + 1, next + 1];
    else if (star < 0) return false;
    else [at, next] = [++resume, star + 1];
  }
  return pattern.slice(next).every((character) => character === "*");
}

/** Lists what a selector's value may match. If it is unquoted, that is the whole value or any part between commas. */
const optionsOf = ({ value, quoted }: Clause): string[] =>
  quoted ? [value] : [value, ...value.split(",").flatMap((part) => part.trim() || [])];

function nameTest(clause: Clause): ValueTest {
  const { quoted } = clause;
  const options = optionsOf(clause).map((option) => (quoted ? option : option.trim()).toUpperCase());
  const patterns = quoted ? [] : options.filter((option) => /[*?]/.test(option)).map((option) => [...option]);
  return (found) => {
    const text = formatValue(found).toUpperCase();
    return options.includes(text) || patterns.some((pattern) => fits([...text], pattern));
  };
}

function sameNumbers(found: PropValue, wanted: readonly number[]): boolean {
  const values = [found].flat(2) as number[];
  return values.length === wanted.length && values.every((value, i) => Math.abs(value - wanted[i]!) <= slack(value));
}

function equalityTest(prop: Pick<Prop, "type" | "choices">, clause: Clause): ValueTest {
  if (prop.type === "string" || prop.type === "rows") {
    const options = optionsOf(clause);
    return (found) => options.includes(formatValue(found));
  }
  if (prop.type === "name" || prop.type === "names" || prop.type === "map") return nameTest(clause);
  const wanted = coerce(clause.name, prop, clause.value);
  if (prop.type === "point") return (found) => distance(vec3(found as Vec3), wanted as Vec3) <= 1e-6;
  if (Array.isArray(wanted)) return (found) => sameNumbers(found, wanted.flat());
  if (typeof wanted !== "number") return (found) => found === wanted;
  if (prop.type !== "angle") return (found) => typeof found === "number" && Math.abs(found - wanted) <= slack(wanted);
  return (found) => Math.abs(Math.sin((((found as number) - wanted) * Math.PI) / 360)) <= 1e-9;
}

function orderTest(prop: Pick<Prop, "type">, { name, operator, value }: Clause): ValueTest {
  if (["boolean", "point", "points", "choice"].includes(prop.type)) {
    throw new SelectorError(...messages().drawing.notOrdered(name, operator, prop.type === "point"));
  }
  const limit = coerce(name, NUMBER, value) as number;
  const sign = operator.startsWith(">") ? 1 : -1;
  const least = operator.endsWith("=") ? -slack(limit) : slack(limit);
  // Text that is a number, such as a room number, is compared as a number.
  return (found) =>
    (typeof found === "number" || (typeof found === "string" && found.trim() !== "")) &&
    sign * (Number(found) - limit) > least;
}

/** Makes the test of one value against a clause. For `!=` it makes the test for `=`, which the caller negates. */
export function valueTest(prop: Pick<Prop, "type" | "choices">, clause: Clause): ValueTest {
  if (clause.isBare && prop.type !== "boolean") return (found) => found !== "";
  if (clause.operator === "~=") return (found) => folded(formatValue(found)).includes(folded(clause.value));
  return clause.operator.endsWith("=") && !/[<>]/.test(clause.operator)
    ? equalityTest(prop, clause)
    : orderTest(prop, clause);
}
