import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { holdsText, kindOfCode } from "../../formats/group-codes.ts";
import { tagValues, XDATA_START } from "../../formats/tags.ts";
import { isEmptyBox } from "../../geometry/box.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { attributeTagOf, findEntryProp, findProp } from "../objects/access.ts";
import { expandedTags } from "../objects/complete.ts";
import { subjectOf, typeNameOf } from "../objects/registry.ts";
import type { Prop, PropValue, Subject } from "../objects/types.ts";
import { coerce } from "../objects/values.ts";
import { boxHolds, Lasso, rectangleOf } from "../shapes/lasso.ts";
import { boundsOf, shapeOf } from "../shapes/shape.ts";
import { type ValueTest, valueTest } from "./compare.ts";
import type { Kind } from "./kinds.ts";
import { type Clause, SelectorError } from "./parse.ts";

export type RecordTest = (record: DrawingRecord, drawing: Drawing) => boolean;

/** Reads a property for a selector. It returns undefined if the record lacks it, and then no operator matches. */
type Reader = (record: DrawingRecord, drawing: Drawing) => readonly PropValue[] | undefined;

export const PLACE_CLAUSES = ["inside", "crossing", "fence"];
export const IN_BLOCK = "inblock";
const NAME = { type: "name" } as const;

function anyValue(clause: Clause, read: Reader, test: ValueTest): RecordTest {
  return (record, drawing) => {
    const values = read(record, drawing);
    return values !== undefined && values.some(test) !== (clause.operator === "!=");
  };
}

function placeTest(clause: Clause): RecordTest {
  const mode = clause.name.toLowerCase();
  if (clause.operator !== "=" && clause.operator !== "!=")
    throw new SelectorError(...messages().drawing.placeOperator(mode));
  const points = coerce(mode, { type: "points" }, clause.value) as Vec3[];
  if (points.length < 2) throw new SelectorError(...messages().drawing.placePoints(mode));
  const isWindow = points.length === 2 && mode !== "fence";
  const lasso = new Lasso(isWindow ? rectangleOf(points[0]!, points[1]!) : points, mode !== "fence");
  const test: RecordTest = (record, drawing) => {
    if (mode !== "inside") return lasso.touches(shapeOf(drawing, record));
    const bounds = boundsOf(drawing, record);
    return !isEmptyBox(bounds) && boxHolds(lasso.box, bounds) && (isWindow || lasso.holds(shapeOf(drawing, record)));
  };
  return (record, drawing) => test(record, drawing) === (clause.operator === "=");
}

function selectedTest(clause: Clause): RecordTest {
  const read: Reader = ({ handle }, { selection }) => {
    if (!selection) throw new Unsupported("[selected]", messages().sets.selectionNeedsCad);
    return [selection.has(handle)];
  };
  return anyValue(clause, read, valueTest({ type: "boolean" }, clause));
}

function groupTest(clause: Clause, code: number): RecordTest {
  const type = holdsText(code) ? "name" : kindOfCode(code) === "point" ? "point" : "number";
  const valuesOf = (record: DrawingRecord) => tagValues(expandedTags(record), code) as PropValue[];
  return anyValue(clause, valuesOf, valueTest({ type }, clause));
}

function attributeTest(clause: Clause, tag: string): RecordTest {
  const read: Reader = (record, drawing) => {
    const named = drawing.subEntities(record).filter((attribute) => attribute.name.toUpperCase() === tag.toUpperCase());
    return named.length ? named.flatMap((attribute) => valuesOf(subjectOf(drawing, attribute), "text")) : undefined;
  };
  return anyValue(clause, read, valueTest({ type: "string" }, clause));
}

/** Makes a test for an entry of a map such as `dynamic`, which may be a number in one record and a name in another. */
function entryTest(clause: Clause): RecordTest {
  const asName = valueTest(NAME, clause);
  const asNumber =
    Number.isNaN(Number(clause.value)) || clause.operator === "~=" ? asName : valueTest({ type: "number" }, clause);
  const read: Reader = (record, drawing) => {
    const subject = subjectOf(drawing, record);
    const value = findEntryProp(subject.schema, clause.name)?.[1].get(subject) ?? null;
    return value === null ? undefined : [value];
  };
  return anyValue(clause, read, (value) => (typeof value === "number" ? asNumber : asName)(value));
}

function valuesOf(subject: Subject, name: string): PropValue[] {
  const prop = findProp(subject.schema, name)![1];
  if (prop.search) return prop.search(subject);
  const value = prop.get(subject);
  if (value === null) return [];
  if (prop.type === "names" || prop.type === "rows") return (value as string[]).flat();
  if (prop.type === "map") return Object.entries(value as object).flatMap(([key, text]) => [text, `${key}=${text}`]);
  // A true colour also matches by its nearest index colour, as in AutoCAD's own filters.
  if (prop.type === "color" && typeof value === "string") return [value, subject.schema.props.colorIndex!.get(subject)];
  return [value];
}

function unknownProperty(kind: Kind, name: string): SelectorError {
  const own =
    kind.name === "entity" ? kind.schemas.filter((schema) => ["LINE", "TEXT"].includes(schema.dxf)) : kind.schemas;
  const props = own.flatMap((schema) => Object.entries(schema.props));
  const known = new Set(props.flatMap(([key, prop]) => (prop.quiet && key !== "text" ? [] : key)));
  const names = [...known, ...(kind.isEntity ? PLACE_CLAUSES : [])].join(", ");
  return new SelectorError(...messages().drawing.noProp(kind.name, name.slice(0, 60), names));
}

function propTest(kind: Kind, clause: Clause): RecordTest {
  const [, name = clause.name, axisName] = /^(.+)\.([xyz])$/i.exec(clause.name) ?? [];
  const axis = axisName ? "xyz".indexOf(axisName.toLowerCase()) : -1;
  const tests = new Map<Prop, ValueTest>();
  let refusal: unknown;
  // A prop of one name may be a number in one type and text in another. The value is valid if it suits any of them.
  for (const schema of kind.schemas) {
    const prop = findProp(schema, name)?.[1];
    if (!prop || (axis >= 0 && prop.type !== "point")) continue;
    try {
      tests.set(prop, valueTest(axis < 0 ? prop : { type: "number" }, clause));
    } catch (error) {
      refusal ??= error;
    }
  }
  if (!tests.size) throw refusal ?? unknownProperty(kind, clause.name);
  return (record, drawing) => {
    const subject = subjectOf(drawing, record);
    const prop = findProp(subject.schema, name)?.[1];
    const test = prop && tests.get(prop);
    if (!test) return false;
    const values = valuesOf(subject, name).filter((value) => value !== null);
    return values.some((value) => test(axis < 0 ? value : (value as Vec3)[axis]!)) !== (clause.operator === "!=");
  };
}

export function compileClause(kind: Kind, clause: Clause): RecordTest {
  const name = clause.name.toLowerCase();
  const byName = (read: Reader): RecordTest => anyValue(clause, read, valueTest(NAME, clause));
  if (kind.isEntity && PLACE_CLAUSES.includes(name)) return placeTest(clause);
  if (kind.isEntity && name === "selected") return selectedTest(clause);
  if (kind.isEntity && name === IN_BLOCK) return byName((record, drawing) => [drawing.blockOf(record)!.name]);
  if (name === "type" && kind.name !== "dimension") return byName((record) => [typeNameOf(record), record.type]);
  if (name === "dxftype") return byName((record) => [record.type]);
  if (name === "xdata") return byName((record) => tagValues(record.tags, XDATA_START) as string[]);
  const code = /^dxf:(\d{1,4})$/.exec(name)?.[1];
  if (code) return groupTest(clause, Number(code));
  const tag = attributeTagOf(clause.name);
  if (tag && kind.isEntity) return attributeTest(clause, tag);
  if (kind.schemas.some((schema) => findEntryProp(schema, clause.name))) return entryTest(clause);
  return propTest(kind, name === "type" ? { ...clause, name: "kind" } : clause);
}
