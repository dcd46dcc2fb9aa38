import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { expandedTags } from "../../drawing/objects/index.ts";
import { layerNameOf } from "../../drawing/structure/layers.ts";
import { layoutNameOf } from "../../drawing/structure/layouts.ts";
import { isAngleCode } from "../../formats/group-codes.ts";
import { type Tags, type TagValue, tagValues } from "../../formats/tags.ts";
import { LispError } from "../../lisp/errors.ts";
import { prin1 } from "../../lisp/printer.ts";
import { Cons, isList, toArray, type Value } from "../../lisp/values.ts";
import { wildcardMatcher } from "../../lisp/wildcard.ts";
import { applicationsIn, tagOfLisp } from "../entities/groups.ts";
import { paperFlagOf } from "../entities/view.ts";

/** One test of a selection filter. */
export interface Clause {
  /** The clause as the Lisp code wrote it. */
  text: string;
  /** The group code, if the clause tests one group. */
  code?: number;
  matches(record: DrawingRecord): boolean;
  /** Tests an entity of which only the type is known. Returns undefined if the type alone does not decide. */
  matchesType(type: string): boolean | undefined;
}

/** The value that a filter sees for a group which the entity leaves out. */
const IMPLIED: Readonly<Record<number, TagValue>> = { 6: "BYLAYER", 39: 0, 48: 1, 60: 0, 62: 256, 370: -1 };
/** The group codes whose text a filter matches case-sensitively. Names are matched in any case. */
const CASE_SENSITIVE_CODES = [1, 1000];
const ANGLE_NOISE = 1e-10;

const COMPARISONS: Readonly<Record<string, (actual: number, wanted: number) => boolean>> = {
  "*": () => true,
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "/=": (a, b) => a !== b,
  "<>": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "&": (a, b) => (a & b) !== 0,
  "&=": (a, b) => (a & b) === b,
};

type Truth = boolean | undefined;
const LOGIC: Readonly<Record<string, { operands?: number; combine(truths: Truth[]): Truth }>> = {
  AND: { combine: (all) => (all.includes(false) ? false : all.includes(undefined) ? undefined : true) },
  OR: { combine: (all) => (all.includes(true) ? true : all.includes(undefined) ? undefined : false) },
  XOR: { operands: 2, combine: ([a, b]) => (a === undefined || b === undefined ? undefined : a !== b) },
  NOT: { operands: 1, combine: ([a]) => (a === undefined ? undefined : !a) },
};

const badFilter = (): LispError => new LispError("bad SSGET list");

/** Returns the values of a record's group, as `entget` would show them but with angles in degrees. */
export function groupValues(drawing: Drawing, record: DrawingRecord, code: number): TagValue[] {
  if (code === 0) return [record.type];
  if (code === 8) return [layerNameOf(record)];
  if (code === 67) return [paperFlagOf(drawing, record)];
  if (code === 410) return [layoutNameOf(drawing, record) ?? ""];
  const implied = IMPLIED[code];
  const values = tagValues(implied === undefined ? expandedTags(record) : record.tags, code);
  return values.length === 0 && implied !== undefined ? [implied] : values;
}

function valueTest(code: number, value: Value, operator: string): (actual: TagValue) => boolean {
  const wanted = tagOfLisp(code, value)?.[1];
  if (wanted === undefined) throw new LispError("bad SSGET list value");
  const comparisons = operator.split(",").map((each) => COMPARISONS[each.trim()]);
  const [compare] = comparisons;
  if (!compare || comparisons.includes(undefined)) throw badFilter();
  if (typeof wanted === "string") {
    const fold = (text: string): string => (CASE_SENSITIVE_CODES.includes(code) ? text : text.toUpperCase());
    const matches = wildcardMatcher(fold(wanted));
    return (actual) => compare(Number(matches(fold(String(actual)))), 1);
  }
  if (typeof wanted === "number") {
    const noise = isAngleCode(code) ? ANGLE_NOISE : 0;
    return (actual) =>
      typeof actual === "number" && compare(Math.abs(actual - wanted) <= noise ? wanted : actual, wanted);
  }
  // A single operator applies to every coordinate. With a list of operators, coordinates beyond it are not tested.
  const testOf = (axis: number) => (comparisons.length === 1 ? compare : comparisons[axis]);
  return (actual) =>
    typeof actual === "object" && actual.every((each, axis) => testOf(axis)?.(each, wanted[axis] ?? 0) ?? true);
}

function xdataTest(entries: Value): (tags: Tags) => boolean {
  const tests = toArray(entries).map((entry) => {
    if (!(entry instanceof Cons) || typeof entry.car !== "string") throw badFilter();
    const isNamed = wildcardMatcher(entry.car.toUpperCase());
    const groups = toArray(entry.cdr).map((group) => {
      if (!(group instanceof Cons) || typeof group.car !== "number") throw badFilter();
      return [group.car, valueTest(group.car, group.cdr, "=")] as const;
    });
    return (tags: Tags) =>
      applicationsIn(tags).some(
        ({ application, data }) =>
          isNamed(application.toUpperCase()) && groups.every(([code, test]) => tagValues(data, code).some(test)),
      );
  });
  return (tags) => tests.every((test) => test(tags));
}

function groupClause(drawing: Drawing, group: Cons, operator: string, text: string): Clause {
  const code = group.car as number;
  if (code === -3) {
    const test = xdataTest(group.cdr);
    return { text, matches: (record) => test(record.tags), matchesType: () => undefined };
  }
  const test = valueTest(code, group.cdr, operator);
  return {
    text,
    code,
    matches: (record) => operator === "*" || groupValues(drawing, record, code).some(test),
    matchesType: (type) => (code === 0 ? test(type) : undefined),
  };
}

/** Reads clauses off the front of `groups`, up to the closing marker of `within`. */
function readClauses(drawing: Drawing, groups: Cons[], within?: string): Clause[] {
  const clauses: Clause[] = [];
  for (let group = groups.shift(); group; group = groups.shift()) {
    if (group.car !== -4) {
      clauses.push(groupClause(drawing, group, "=", prin1(group)));
      continue;
    }
    if (typeof group.cdr !== "string") throw badFilter();
    const operator = group.cdr.trim().toUpperCase();
    if (operator === `${within}>`) return clauses;
    const logic = operator.startsWith("<") ? LOGIC[operator.slice(1)] : undefined;
    if (!logic) {
      const operand = groups.shift();
      if (!operand || operand.car === -4) throw badFilter();
      clauses.push(groupClause(drawing, operand, operator, `${prin1(group)} ${prin1(operand)}`));
      continue;
    }
    const inner = readClauses(drawing, groups, operator.slice(1));
    if (inner.length === 0 || inner.length !== (logic.operands ?? inner.length)) throw badFilter();
    // An outermost AND is unwrapped, so that the report of an empty selection can name the clause that caused it.
    if (operator === "<AND" && !within) {
      clauses.push(...inner);
      continue;
    }
    clauses.push({
      text: `${prin1(group)} ${inner.map((clause) => clause.text).join(" ")} (-4 . "${operator.slice(1)}>")`,
      matches: (record) => logic.combine(inner.map((clause) => clause.matches(record))) === true,
      matchesType: (type) => logic.combine(inner.map((clause) => clause.matchesType(type))),
    });
  }
  if (within) throw badFilter();
  return clauses;
}

/** Compiles an `ssget` filter list to clauses. An entity must pass them all. */
export function compileFilter(drawing: Drawing, filter: Value): Clause[] {
  const groups = toArray(filter);
  if (!isList(filter) || !groups.every((group) => group instanceof Cons && typeof group.car === "number"))
    throw badFilter();
  return readClauses(drawing, groups as Cons[]);
}

export function applyFilter(records: DrawingRecord[], clauses: readonly Clause[]): DrawingRecord[] {
  return clauses.reduce((left, clause) => left.filter(clause.matches), records);
}
