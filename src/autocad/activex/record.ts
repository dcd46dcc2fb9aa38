import { messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/drawing.ts";
import { redraw } from "../../drawing/objects/capabilities.ts";
import { createTableRecord, getProp, type PropInputs, schemaOf, setProps } from "../../drawing/objects/index.ts";
import { ensureExtensionDictionary, extensionDictionary } from "../../drawing/structure/dictionaries.ts";
import { isLocked, layerNameOf } from "../../drawing/structure/layers.ts";
import { type Tag, type Tags, XDATA_START } from "../../formats/tags.ts";
import type { Value } from "../../lisp/values.ts";
import { isViewport } from "../coordinates.ts";
import { applicationsIn, lispOfTag, tagOfLisp } from "../entities/groups.ts";
import { shownTags } from "../entities/shown.ts";
import { withApplications } from "../entities/xdata.ts";
import { Ename } from "../objects.ts";
import {
  applicationOf,
  automationError,
  type Context,
  documentOf,
  edit,
  getter,
  invalidInput,
  type Members,
  method,
  objectOf,
  type Reader,
} from "./com/com.ts";
import { arrayOf, integer, items, object, output, text, typeMismatch } from "./com/readers.ts";
import {
  arrayVariant,
  comBool,
  doubles,
  plainValue,
  requireVariant,
  SafeArray,
  unwrap,
  type Variant,
  VB,
} from "./com/variant.ts";

/** The state of an ActiveX object that stands for a record of the drawing. */
export interface RecordSelf extends Context {
  readonly record: DrawingRecord;
}

export const isEntity = (record: DrawingRecord): boolean => schemaOf(record).category === "entity";

export function requireUnlocked({ drawing }: Context, record: DrawingRecord): void {
  if (isEntity(record) && isLocked(drawing, record))
    throw automationError("On locked layer", messages().activex.unlockLayer(layerNameOf(record)));
}

export const RECORD_TRAITS = {
  identity: ({ record }: RecordSelf): DrawingRecord => record,
  requireLive({ drawing, record }: RecordSelf): void {
    if (drawing.record(record.handle) !== record) throw automationError("Object was erased");
  },
  requireWritable: (self: RecordSelf): void => requireUnlocked(self, self.record),
};

/** Reads an argument that is an object of any drawing. */
export const anyRecord: Reader<RecordSelf> = (value, call) => {
  const self = object(value, call).self as RecordSelf;
  if (!self.record) throw typeMismatch(messages().activex.needsObject);
  RECORD_TRAITS.requireLive(self);
  return self;
};

/** Reads an argument that is an object of the same drawing as the object being called. */
export const recordArgument: Reader<DrawingRecord> = (value, call) => {
  const { session, record } = anyRecord(value, call);
  if (session !== (call.owner ?? call.session)) throw automationError("Wrong database", messages().activex.copyItFirst);
  return record;
};

export const recordOfType =
  (type: string): Reader<DrawingRecord> =>
  (value, call) => {
    const record = recordArgument(value, call);
    if (record.type !== type) throw typeMismatch(messages().activex.needsType(type, record.type));
    return record;
  };

export const entityArgument: Reader<DrawingRecord> = (value, call) => {
  const record = recordArgument(value, call);
  if (!isEntity(record)) throw typeMismatch(messages().activex.needsEntity);
  return record;
};

/** Reads an array of entities. An array of variants is refused, even if each holds an object. */
export const entityArray: Reader<DrawingRecord[]> = (value, call) => {
  const held = unwrap(value ?? null);
  if (held instanceof SafeArray && held.type === VB.variant) throw automationError("Invalid object array");
  return arrayOf(entityArgument)(value, call);
};

export function objectArray(context: Context, records: readonly DrawingRecord[]): Variant {
  const objects = records.map((record) => objectOf(context, record));
  return arrayVariant(VB.object, objects);
}

export const storeTags = ({ drawing, record }: RecordSelf, tags: Tags): void => drawing.update(record, tags);

export const readProp = <Type>({ drawing, record }: RecordSelf, name: string): Type =>
  getProp(drawing, record, name) as Type;

export function writeProps({ drawing, record }: RecordSelf, props: PropInputs): void {
  const before = record.tags;
  setProps(drawing, record, props);
  redraw(drawing, record, before);
}

export const objectIdOf = (record: { handle: string } | undefined): number =>
  Number.parseInt(record?.handle ?? "0", 16) | 0;

/** Returns tags through two output arrays, of group codes and of values, as ActiveX passes xdata and XRECORDs. */
export function giveTags(tags: Tags, setTypes: (types: Value) => void, setValues: (values: Value) => void): void {
  const variant = (tag: Tag): Value => {
    const value = lispOfTag(tag).cdr;
    return typeof tag[1] === "object"
      ? doubles(tag[1])
      : requireVariant(value instanceof Ename ? objectIdOf(value) : value);
  };
  const codes = tags.map(([code]) => code);
  setTypes(tags.length ? new SafeArray(VB.integer, codes) : null);
  setValues(tags.length ? new SafeArray(VB.variant, tags.map(variant)) : null);
}

export function takeTags(codes: number[], values: Value[]): Tags {
  if (codes.length !== values.length) throw invalidInput(messages().activex.valueCount);
  return codes.map((code, i) => {
    const tag = tagOfLisp(code, plainValue(values[i] ?? null));
    if (!tag) throw invalidInput(messages().activex.valueType(i, code));
    return tag;
  });
}

const objectId = getter(({ record }: RecordSelf) => objectIdOf(record));
const ownerId = getter(({ drawing, record }: RecordSelf) => objectIdOf(drawing.ownerOf(record)));

/** The ActiveX members that every record has. */
export const objectMembers = (): Members<RecordSelf> => ({
  Application: getter(applicationOf),
  Document: getter(documentOf),
  Database: getter(documentOf),
  Handle: getter(({ record }) => record.handle),
  ObjectID: objectId,
  ObjectID32: objectId,
  OwnerID: ownerId,
  OwnerID32: ownerId,
  HasExtensionDictionary: getter(({ drawing, record }) => comBool(extensionDictionary(drawing, record) !== undefined)),
  GetExtensionDictionary: method([], (self) => {
    if (!extensionDictionary(self.drawing, self.record)) requireUnlocked(self, self.record);
    return objectOf(self, ensureExtensionDictionary(self.drawing, self.record));
  }),
  GetXData: method([text, output, output], ({ drawing, record }, name, setTypes, setValues) => {
    const wanted = applicationsIn(isViewport(record) ? shownTags(drawing, record) : record.tags).filter(
      ({ application }) => name === "" || application.toUpperCase() === name.toUpperCase(),
    );
    const tags = wanted.flatMap(({ application, data }): Tags => [[XDATA_START, application], ...data]);
    giveTags(tags, setTypes, setValues);
  }),
  SetXData: edit([arrayOf(integer), items], ({ drawing, record }, codes, values) => {
    const tags = takeTags(codes, values);
    if (codes[0] !== XDATA_START) throw invalidInput(messages().activex.xdataStart);
    const applications = applicationsIn(tags);
    // Unlike `entmod`, ActiveX registers the application itself.
    for (const { application } of applications) {
      if (!drawing.tableEntry("APPID", application)) createTableRecord(drawing, "appid", { name: application });
    }
    drawing.update(record, withApplications(drawing, record.tags, applications));
  }),
});
