import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../../drawing/drawing.ts";
import { pointTags } from "../../../drawing/shapes/curve.ts";
import { dictionaryEntry, extensionDictionary } from "../../../drawing/structure/dictionaries.ts";
import {
  numberTag,
  pointTag,
  stringTag,
  subclassTags,
  type Tags,
  tagValue,
  tagValues,
  xdataOf,
} from "../../../formats/tags.ts";
import { angleOf, distance, normalizeAngle, subtract, type Vec3 } from "../../../geometry/vector.ts";
import { real, type Value } from "../../../lisp/values.ts";
import { ComClass, type Context, getter, guess } from "../com/com.ts";
import { arrayVariant, comBool, doubles, requireVariant, Variant, VB } from "../com/variant.ts";
import { type RecordSelf, readProp } from "../record.ts";

// A dynamic block's definition owns a graph of parameters. An insert that was changed keeps the state of each in an
// XRECORD, under the parameter's number.

function nestedEntry(
  drawing: Drawing,
  record: DrawingRecord | undefined,
  ...keys: string[]
): DrawingRecord | undefined {
  return keys.reduce(
    (parent, key) => parent && dictionaryEntry(drawing, parent, key),
    record && extensionDictionary(drawing, record),
  );
}

const graphOf = (drawing: Drawing, block: DrawingRecord | undefined) =>
  nestedEntry(drawing, block, "ACAD_ENHANCEDBLOCK");

export function isDynamicBlock(self: Context, block: DrawingRecord | undefined): boolean {
  const { drawing } = self;
  if (graphOf(drawing, block)) return true;
  // The DWG reader drops the graph. It leaves the dictionary that held it, and the block editor's marks.
  if (!block || drawing.dropped.length === 0 || !extensionDictionary(drawing, block)) return false;
  if (!block.tags.some(([code, value]) => code === 1001 && String(value).startsWith("AcDbDynamicBlock"))) return false;
  guess(self, messages().activex.dynamicInDwg);
  return xdataOf(block.tags, "AcDbBlockRepETag") !== undefined;
}

interface BlockProperty {
  name: string;
  description: string;
  value: Value;
  allowed?: Value[];
  /** 0 none, 1 angle, 2 distance. */
  units: number;
  shown: boolean;
}

const PROPERTY = new ComClass<BlockProperty>(
  "DynamicBlockReferenceProperty",
  {
    PropertyName: getter(({ name }) => name),
    Description: getter(({ description }) => description),
    Value: getter(({ value }) => requireVariant(value)),
    AllowedValues: getter(({ allowed = [] }) =>
      arrayVariant(
        VB.variant,
        allowed.map((value) => requireVariant(value)),
      ),
    ),
    UnitsType: getter(({ units }) => units),
    ReadOnly: getter(() => comBool(false)),
    Show: getter(({ shown }) => comBool(shown)),
  },
  { identity: (property) => property },
);

export const dynamicPropertyClass = (): ComClass<BlockProperty> => PROPERTY;

/** The properties of one parameter. `state` is empty while the insert has the definition's values. */
function propertiesOf({ type, tags }: DrawingRecord, state: Tags): BlockProperty[] {
  const own = tags.slice(tags.findLastIndex(([code]) => code === 100));
  const shown = numberTag(subclassTags(tags, "AcDbBlockParameter"), 280, 1) === 1;
  const [base, end] = [1010, 1011].map((code, i) => pointTags(state, 10)[i] ?? pointTag(tags, code)) as [Vec3, Vec3];
  const named = (code: number, descriptionCode: number, value: Value, units = 0, allowed?: Value[]): BlockProperty => ({
    name: stringTag(own, code),
    description: stringTag(own, descriptionCode),
    value,
    units,
    shown,
    ...(allowed && { allowed }),
  });
  const listed = (tagValues(own, 144) as number[]).map(real);
  const origin: BlockProperty = {
    name: "Origin",
    description: "",
    value: doubles(base.slice(0, 2)),
    units: 0,
    shown: false,
  };
  const span = subtract(end, base);
  switch (type) {
    case "BLOCKVISIBILITYPARAMETER":
      return [named(301, 302, stringTag(state, 1, stringTag(own, 303)), 0, tagValues(own, 303) as string[])];
    case "BLOCKLINEARPARAMETER":
      return [named(305, 306, real(distance(base, end)), 2, listed), origin];
    case "BLOCKPOLARPARAMETER":
      return [named(305, 306, real(distance(base, end)), 2), named(307, 308, real(angleOf(span)), 1), origin];
    case "BLOCKXYPARAMETER":
      return [named(306, 309, real(Math.abs(span[0])), 2), named(305, 308, real(Math.abs(span[1])), 2), origin];
    case "BLOCKROTATIONPARAMETER": {
      const zero = angleOf(subtract(pointTag(own, 1011), pointTag(tags, 1010)));
      return [named(305, 306, real(normalizeAngle(angleOf(span) - zero)), 1, listed), origin];
    }
    case "BLOCKPOINTPARAMETER":
      return ["X", "Y"].map((axis, i) => ({
        ...named(303, 304, real(base[i]!), 2),
        name: `${stringTag(own, 303)} ${axis}`,
      }));
    case "BLOCKFLIPPARAMETER": {
      const flag = (value: number) => new Variant(VB.integer, value);
      return [named(305, 306, flag(Number(tagValues(state, 70)[2] ?? 0)), 0, [flag(0), flag(1)])];
    }
    case "BLOCKBASEPOINTPARAMETER":
    case "BLOCKALIGNMENTPARAMETER":
      return [];
    default:
      if (type.endsWith("PARAMETER") || type === "BLOCKPROPERTIESTABLE")
        throw new Unsupported(messages().activex.dynamicParameter(type));
      return [];
  }
}

export function dynamicProperties(self: RecordSelf): Value[] {
  const { drawing, record } = self;
  const definition = drawing.block(readProp(self, "effectiveName"));
  if (!isDynamicBlock(self, definition)) return [];
  const states = nestedEntry(drawing, record, "AcDbBlockRepresentation", "AppDataCache", "ACAD_ENHANCEDBLOCKDATA");
  const nodes = tagValues(graphOf(drawing, definition)?.tags ?? [], 360).map((handle) =>
    drawing.record(String(handle)),
  );
  if (
    drawing.origin?.format === "dwg" ||
    nodes.length === 0 ||
    nodes.includes(undefined) ||
    (!states && definition!.name !== record.name)
  ) {
    throw new Unsupported(...messages().activex.incompleteDynamic);
  }
  guess(self, "GetDynamicBlockProperties");
  return nodes.flatMap((node) => {
    const state = states && dictionaryEntry(drawing, states, String(tagValue(node!.tags, 90)));
    return propertiesOf(node!, state?.tags ?? []).map((found) => PROPERTY.wrap(found));
  });
}
