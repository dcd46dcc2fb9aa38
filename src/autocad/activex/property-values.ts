import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/drawing.ts";
import { curveOf } from "../../drawing/objects/capabilities.ts";
import { replaceCurve } from "../../drawing/objects/curve-records.ts";
import { isInsert, schemaOf } from "../../drawing/objects/index.ts";
import { vec3 } from "../../geometry/vector.ts";
import { coordinatesOf, expectInteger, expectNumber, expectPoint, expectString } from "../../lisp/arguments.ts";
import type { BuiltinTable } from "../../lisp/builtins.ts";
import { LispError } from "../../lisp/errors.ts";
import { princ } from "../../lisp/printer.ts";
import { fromArray, real, realList, toArray, type Value } from "../../lisp/values.ts";
import { cad, callBuiltin } from "../builtin.ts";
import { Ename, enameOf, expectEname } from "../objects.ts";
import type { Session } from "../session.ts";
import { contextOf } from "./classes.ts";
import { objectOf, type VlaObject } from "./com/com.ts";
import { dispatch } from "./com/dispatch.ts";
import { FALSE, plainValue, TRUE } from "./com/variant.ts";
import { dynamicProperties } from "./entities/dynamic-blocks.ts";
import { requireUnlocked } from "./record.ts";

// Implements `getpropertyvalue` and its kin, which use .NET property names, by mapping them to ActiveX properties.

const SAME_NAMES = `Angle Area Center Circumference Closed ConstantWidth Delta Diameter Elevation EndAngle EndPoint Handle Height Length
  LineWeight LinetypeScale MajorAxis MajorRadius Measurement MinorRadius Normal PatternAngle PatternName PatternScale Radius
  RadiusRatio Rotation StartAngle StartPoint TextString Thickness TotalAngle Name Description Width Degree`;

/** For each .NET property name, the ActiveX names that may stand for it. The first that the object has is used. */
const NAMES: ReadonlyMap<string, readonly string[]> = new Map<string, string[]>([
  ...SAME_NAMES.split(/\s+/).map((name): [string, string[]] => [name.toLowerCase(), [name]]),
  ["length", ["Length", "ArcLength"]],
  ["position", ["InsertionPoint", "Coordinates"]],
  ["location", ["InsertionPoint"]],
  ["alignmentpoint", ["TextAlignmentPoint"]],
  ["widthfactor", ["ScaleFactor"]],
  ["oblique", ["ObliqueAngle"]],
  ["contents", ["TextString"]],
  ["textheight", ["Height"]],
  ["tag", ["TagString"]],
  ["dimensiontext", ["TextOverride"]],
  ["islocked", ["Lock"]],
  ["isfrozen", ["Freeze"]],
  ["isplottable", ["Plottable"]],
  ["isdynamicblock", ["IsDynamicBlock"]],
  ["color", ["Color"]],
  ["visible", ["Visible"]],
  ["isplanar", ["IsPlanar"]],
  ["numberofloops", ["NumberOfLoops"]],
  ["attachment", ["AttachmentPoint"]],
  ["prompt", ["PromptString"]],
  ["textposition", ["TextPosition"]],
  ["customscale", ["CustomScale"]],
  ["basepoint", ["BasePoint"]],
  ["layerid", ["Layer"]],
  ["linetypeid", ["Linetype"]],
  ["textstyleid", ["StyleName"]],
  ["blocktablerecord", ["EffectiveName"]],
  ["scalefactors/x", ["XScaleFactor"]],
  ["scalefactors/y", ["YScaleFactor"]],
  ["scalefactors/z", ["ZScaleFactor"]],
]);

const ID_TABLES = {
  layerid: "LAYER",
  linetypeid: "LTYPE",
  textstyleid: "STYLE",
  blocktablerecord: "BLOCK_RECORD",
} as const;
const DYNAMIC_PREFIX = "acdbdynblockproperty";

/** An ActiveX property of an object. For a path such as `Center/X`, `axis` is the coordinate. */
interface Place {
  object: VlaObject;
  member: string;
  axis?: number | undefined;
  table?: (typeof ID_TABLES)[keyof typeof ID_TABLES] | undefined;
}

function placeOf(session: Session, record: DrawingRecord, path: string): Place {
  const context = contextOf(session);
  const key = path.toLowerCase();
  if (key.startsWith(DYNAMIC_PREFIX) && isInsert(record)) {
    const properties = dynamicProperties({ ...context, record }) as VlaObject[];
    const named = properties.find(
      (found) => DYNAMIC_PREFIX + String(dispatch(session, found, "PropertyName", "get", [])).toLowerCase() === key,
    );
    if (!named)
      throw new LispError("ADS request error", messages().activex.noBlockProperty(path.slice(DYNAMIC_PREFIX.length)));
    return { object: named, member: "Value" };
  }
  const attribute =
    isInsert(record) && session.drawing.subEntities(record).find(({ name }) => name.toLowerCase() === key);
  if (attribute) return { object: objectOf(context, attribute), member: "TextString" };
  const [head = "", part] = NAMES.has(key) ? [key] : key.split("/");
  const object = objectOf(context, record);
  const member = NAMES.get(head)?.find((name) => object.com.member(name)?.get);
  const table = ID_TABLES[head as keyof typeof ID_TABLES];
  if (member && table && part === "name") return { object, member };
  if (!member || (part !== undefined && !/^[xyz]$/.test(part)))
    throw new Unsupported(...messages().activex.propertyOf(path, record.type));
  return { object, member, table, axis: part === undefined ? undefined : "xyz".indexOf(part) };
}

function located(session: Session, entity: Value, path: Value[]): Place {
  const record = session.drawing.record(expectEname(entity).handle);
  if (!record) throw new LispError("ADS request error", messages().activex.erased);
  if (path.length > 1) throw new Unsupported(messages().activex.collectionProperty);
  return placeOf(session, record, expectString(path[0]));
}

function read(session: Session, { object, member, axis, table }: Place): Value {
  const value = dispatch(session, object, member, "get", []);
  if (table) return enameOf(session.drawing.tableEntry(table, value as string));
  if (member === "Color") return String(value);
  if (value === TRUE || value === FALSE) return Number(value === TRUE);
  return axis === undefined ? plainValue(value) : (toArray(plainValue(value))[axis] ?? null);
}

function write(session: Session, place: Place, given: Value): null {
  const { object, member, axis, table } = place;
  let value = axis === undefined ? given : fromArray(toArray(read(session, { object, member })).with(axis, given));
  if (table && value instanceof Ename) value = session.drawing.record(value.handle)?.name ?? "";
  const coordinates = coordinatesOf(value);
  dispatch(session, object, member, "put", [coordinates ? realList(vec3(coordinates)) : value], true);
  return null;
}

/** Reads a .NET property that every curve has, even if its ActiveX class does not. */
function curveValue(session: Session, entity: Value, [path]: Value[]): Value | undefined {
  const [, name, axis] =
    /^((?:start|end)(?:param|point)|area)(?:(?<=point)\/([xyz]))?$/.exec(String(path).toLowerCase()) ?? [];
  const record = name && session.drawing.record(expectEname(entity).handle);
  if (!record || !curveOf(session.drawing, record)) return undefined;
  const value = callBuiltin(session, `vlax-curve-get${name}`, entity);
  return axis ? toArray(value)["xyz".indexOf(axis)] : value;
}

const VERTEX_PROPERTIES = { bulge: "bulge", startwidth: "startWidth", endwidth: "endWidth" } as const;

/** Reads, or with `given` writes, a property of one of a polyline's `Vertices`. */
function vertexValue(session: Session, entity: Value, [collection, index, path]: Value[], given?: Value): Value {
  const { drawing } = session;
  const record = drawing.record(expectEname(entity).handle);
  const curve = record && curveOf(drawing, record);
  const [name = "", axis] = expectString(path).toLowerCase().split("/");
  const field = VERTEX_PROPERTIES[name as keyof typeof VERTEX_PROPERTIES];
  const isKnown = /^vertices$/i.test(expectString(collection)) && (field || /^(point|position)$/.test(name));
  if (!record || curve?.kind !== "polyline" || !isKnown) throw new Unsupported(messages().activex.collectionProperty);
  const position = expectInteger(index);
  const vertex = curve.vertices[position];
  if (!vertex) throw new LispError("ADS request error", messages().activex.indexRange(curve.vertices.length - 1));
  const coordinate = axis ? "xyz".indexOf(axis) : undefined;
  if (given === undefined) {
    if (field) return real(vertex[field] ?? 0);
    return coordinate === undefined ? realList(vertex.point) : real(vertex.point[coordinate] ?? 0);
  }
  requireUnlocked(contextOf(session), record);
  const point = () =>
    coordinate === undefined ? expectPoint(given) : vec3(vertex.point.with(coordinate, expectNumber(given)));
  const changed = { ...vertex, ...(field ? { [field]: expectNumber(given) } : { point: point() }) };
  replaceCurve(drawing, record, { ...curve, vertices: curve.vertices.with(position, changed) });
  return null;
}

/** Prints the properties of an entity that `getpropertyvalue` can read in this engine. */
function dumpProperties(session: Session, entity: Value): Value {
  const record = session.drawing.record(expectEname(entity).handle);
  if (!record) throw new LispError("ADS request error", messages().activex.erased);
  const { com } = objectOf(contextOf(session), record);
  session.write(`Begin dumping object (class: ${schemaOf(record).objectName})\n`);
  for (const [name, members] of NAMES) {
    if (!members.some((member) => com.member(member)?.get)) continue;
    const shown = session.runtime.catching(() => princ(read(session, placeOf(session, record, name))));
    session.write(`${name} = ${typeof shown === "string" ? shown : "Failed to get value"}\n`);
  }
  session.write("End object dump\n");
  return null;
}

function getValue(session: Session, entity: Value, ...path: Value[]): Value {
  if (path.length === 3) return vertexValue(session, entity, path);
  return curveValue(session, entity, path) ?? read(session, located(session, entity, path));
}

function setValue(session: Session, entity: Value, ...rest: Value[]): Value {
  if (rest.length === 4) return vertexValue(session, entity, rest, rest[3]);
  return write(session, located(session, entity, rest.slice(0, -1)), rest.at(-1) ?? null);
}

function isReadOnly(session: Session, entity: Value, ...path: Value[]): Value {
  const { object, member } = located(session, entity, path);
  return object.com.member(member)?.put ? 0 : 1;
}

const TRAITS = { since: 2012, guessed: true };

export const propertyValueFunctions: BuiltinTable = {
  getpropertyvalue: cad(2, 4, getValue, TRAITS),
  setpropertyvalue: cad(3, 5, setValue, TRAITS),
  dumpallproperties: cad(1, 2, dumpProperties, TRAITS),
  ispropertyreadonly: cad(2, 4, isReadOnly, TRAITS),
};
