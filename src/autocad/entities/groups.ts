import { isAngleCode, isReferenceCode, kindOfCode } from "../../formats/group-codes.ts";
import { type Tag, type Tags, XDATA_START } from "../../formats/tags.ts";
import { toDegrees, toRadians } from "../../geometry/vector.ts";
import { coordinatesOf, expectList } from "../../lisp/arguments.ts";
import { receivedText } from "../../lisp/code-page.ts";
import { LispError } from "../../lisp/errors.ts";
import { prin1 } from "../../lisp/printer.ts";
import { Cons, fromArray, isList, isNumber, numberOf, Real, realList, toArray, type Value } from "../../lisp/values.ts";
import { Ename } from "../objects.ts";

const isEnameCode = (code: number): boolean => code >= 330 && code < 1000 && isReferenceCode(code);

export function lispOfTag({ 0: code, 1: value }: Tag): Cons {
  if (typeof value === "object") return new Cons(code, realList(value));
  if (typeof value === "string") return new Cons(code, isEnameCode(code) ? new Ename(value) : value);
  const kind = kindOfCode(code);
  if (kind !== "real" && kind !== "point") return new Cons(code, value | 0);
  return new Cons(code, new Real(isAngleCode(code) ? toRadians(value) : value));
}

/** Returns the degrees that convert back to exactly these radians, so that an angle survives `entget` and `entmod`. */
function exactDegrees(radians: number, known: Tags): number {
  const degrees = toDegrees(radians);
  const earlier = known.filter((tag) => isAngleCode(tag[0])).map((tag) => Number(tag[1]));
  const near = [
    Number(degrees.toPrecision(13)),
    degrees,
    degrees * (1 + Number.EPSILON),
    degrees * (1 - Number.EPSILON),
  ];
  return [...earlier, ...near].find((each) => toRadians(each) === radians) ?? degrees;
}

/** Converts Lisp text for storing. Text that the record already holds is kept as it is, with its escapes. */
function storedText(text: string, known: Tags): string {
  const received = receivedText(text);
  return received !== text && known.some((tag) => tag[1] === text) ? text : received;
}

/** Converts a Lisp pair such as `(8 . "WALL")` to a tag. Returns undefined if the value's type is wrong for its code. */
export function tagOfLisp(code: number, value: Value, known: Tags = []): Tag | undefined {
  if (code === -1 || code === -2 || isEnameCode(code)) return value instanceof Ename ? [code, value.handle] : undefined;
  switch (kindOfCode(code)) {
    case "point": {
      const point = coordinatesOf(value);
      return point?.every(Number.isFinite) ? [code, point as [number, number]] : undefined;
    }
    case "real": {
      if (!isNumber(value) || !Number.isFinite(numberOf(value))) return undefined;
      return [code, isAngleCode(code) ? exactDegrees(numberOf(value), known) : numberOf(value)];
    }
    case "string":
    case "handle":
    case "binary":
      if (code === 320 && value instanceof Ename) return [code, value.handle];
      return typeof value === "string" ? [code, storedText(value, known)] : undefined;
    default:
      return typeof value === "number" ? [code, value] : undefined;
  }
}

export interface ApplicationData {
  application: string;
  data: Tags;
}

/** A parsed association list, as `entmake` and `entmod` take it. */
export interface Definition {
  type: string | undefined;
  /** Whether the list has a group other than the entity name (-1) before the type (0). */
  isTypeLate?: boolean;
  tags: Tags;
  xdata: ApplicationData[];
}

export const badGroup = (group: Value): LispError => new LispError(`bad DXF group: ${prin1(group)}`);

function checkedTag(group: Value, known?: Tags, blamed = group): Tag {
  const tag = group instanceof Cons && typeof group.car === "number" && tagOfLisp(group.car, group.cdr, known);
  if (!tag) throw badGroup(blamed);
  return tag;
}

/** Parses the extended data in a `(-3 …)` group, by application. */
export function readXdata(whole: Cons, known?: Tags): ApplicationData[] {
  return toArray(whole.cdr).map((entry) => {
    if (!(entry instanceof Cons) || typeof entry.car !== "string") throw badGroup(whole);
    // A code above 1071 is no xdata code. It is kept with a dummy value here, and refused when the data is written.
    const data = toArray(entry.cdr).map(
      (group): Tag =>
        group instanceof Cons && typeof group.car === "number" && group.car > 1071
          ? [group.car, 0]
          : checkedTag(group, known, whole),
    );
    if (data.some(([code]) => code < 1000 || code === XDATA_START)) throw badGroup(whole);
    return { application: entry.car, data };
  });
}

/** Parses an `entmake` or `entmod` list. `known` holds the record's present tags, so that unchanged angles stay exact. */
export function readDefinition(groups: Value, known?: Tags): Definition {
  if (!isList(groups)) throw new LispError(`bad list in entity tail: ${prin1(groups)}`);
  const tags: Tag[] = [];
  const definition: Definition = { type: undefined, tags, xdata: [] };
  for (const group of expectList(groups)) {
    if (group instanceof Cons && group.car === -3) {
      // Only the last -3 group is written. Applications that only an earlier one names lose their xdata.
      const emptied = definition.xdata.map(({ application }) => ({ application, data: [] }));
      definition.xdata = [...emptied, ...readXdata(group, known)];
      continue;
    }
    const tag = checkedTag(group, known);
    if (tag[0] === 0 && definition.type === undefined)
      Object.assign(definition, { type: String(tag[1]).toUpperCase(), isTypeLate: tags.length > 0 });
    else if (tag[0] > 0 || (tag[0] === 0 && definition.type === "XRECORD")) tags.push(tag);
  }
  return definition;
}

export function applicationsIn(tags: Tags): ApplicationData[] {
  const applications: { application: string; data: Tag[] }[] = [];
  for (const tag of tags) {
    if (tag[0] === XDATA_START) applications.push({ application: String(tag[1]), data: [] });
    else applications.at(-1)?.data.push(tag);
  }
  return applications;
}

/** Builds the `(-3 ("APP" …) …)` group in which Lisp sees extended data. */
export function xdataGroup(applications: readonly ApplicationData[]): Cons {
  return new Cons(
    -3,
    fromArray(applications.map(({ application, data }) => new Cons(application, fromArray(data.map(lispOfTag))))),
  );
}
