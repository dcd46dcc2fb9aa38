// Between a library object and the tags of its record.
import { numberTag, ownerIndex, stringTag, type Tag, type Tags, withGroup, xdataIndex } from "../../formats/tags.ts";
import { ENTITY_COMMON, ENTITY_MAPPINGS, PARTIAL_ENTITY_MAPPINGS } from "./entities.ts";
import { acad, handleText, type Loose } from "./library.ts";
import { emitTags, type Mapping, toTagValue } from "./mapping.ts";
import { OBJECT_MAPPINGS } from "./objects.ts";
import { TABLE_ENTRY_MAPPINGS } from "./tables.ts";

const MAPPINGS: Readonly<Record<string, Mapping>> = { ...ENTITY_MAPPINGS, ...TABLE_ENTRY_MAPPINGS, ...OBJECT_MAPPINGS };

/** Undefined if its record could not hold all of it. */
export function completeMapping(className: string): Mapping | undefined {
  return MAPPINGS[className];
}

const DIMENSIONS = ["Linear", "Aligned", "Angular2Line", "Diameter", "Radius", "Angular3Pt", "Ordinate"];
const CLASS_OF_TYPE = new Map(Object.keys(MAPPINGS).map((name) => [new acad[name]().objectName as string, name]));

/** The library's class for a record. */
export function classOf(type: string, tags: Tags): string | undefined {
  const flags = numberTag(tags, 70);
  if (type === "DIMENSION") return `Dimension${DIMENSIONS[flags & 7]}`;
  if (type === "POLYLINE")
    return flags & 8 ? "Polyline3D" : flags & 16 ? "PolygonMesh" : flags & 64 ? "PolyfaceMesh" : "Polyline2D";
  if (type !== "VERTEX") return CLASS_OF_TYPE.get(type);
  if (flags & 128) return flags & 64 ? "VertexFaceMesh" : "VertexFaceRecord";
  return flags & 64 ? "PolygonMeshVertex" : flags & 32 ? "Vertex3D" : "Vertex2D";
}

export function xdataTags(object: Loose): Tags {
  if (object.assignedXdata) return object.assignedXdata;
  return [...object.extendedData].flatMap(([application, { records }]): Tag[] => [
    [1001, String(toTagValue(1001, application.name))],
    ...records.map(({ code, value }: Loose): Tag => {
      if (code === 1003) return [code, object.document?.getCadObject(value)?.name ?? "0"];
      return [code, toTagValue(code, typeof value === "string" ? value.replaceAll("\0", "") : value) ?? ""];
    }),
  ]);
}

/** `exists` says whether a handle has a record. */
export function recordTags(object: Loose, exists: (handle: number) => boolean): Tags {
  const { name } = object.constructor;
  const handles = (code: number, numbers: number[]) =>
    numbers.filter(exists).map((handle): Tag => [code, handleText(handle)]);
  let head: Tags = [
    [object instanceof acad.DimensionStyle ? 105 : 5, handleText(object.handle)],
    [330, handleText(object.owner?.handle ?? 0)],
  ];
  head = withGroup(head, "ACAD_REACTORS", handles(330, object.reactorHandles ?? []));
  head = withGroup(head, "ACAD_XDICTIONARY", handles(360, [object.xDictionary?.handle]));
  const common = object instanceof acad.Entity ? emitTags(ENTITY_COMMON, object) : [];
  let own = emitTags(MAPPINGS[name] ?? PARTIAL_ENTITY_MAPPINGS[name] ?? [], object);
  if (object instanceof acad.CadDictionary) own = withoutEntries(own, (handle) => !exists(Number.parseInt(handle, 16)));
  return [...head, ...common, ...own, ...xdataTags(object)];
}

function withoutEntries(tags: Tag[], isLeftOut: (handle: string) => boolean): Tag[] {
  const startsOne = (index: number) => tags[index]?.[0] === 3 && isLeftOut(String(tags[index + 1]![1]));
  return tags.filter((_, index) => !startsOne(index) && !startsOne(index - 1));
}

const COMMON_CODES = new Set(ENTITY_COMMON.flatMap((part) => part.codes));

/** A record's groups without its identity and xdata: those of AcDbEntity, and the rest. */
export function splitTags(tags: Tags, isEntity: boolean): { common: Tags; own: Tags } {
  const start = tags.findIndex(([code]) => code === 100);
  const body = tags.slice(start < 0 ? ownerIndex(tags) + 1 : start, xdataIndex(tags));
  if (!isEntity) return { common: [], own: body };
  const second = body.findIndex(([code], index) => code === 100 && index > 0);
  // Some writers leave out the second marker, or put the layer and colour after it.
  if (second >= 0 && stringTag(body.slice(0, second), 8))
    return { common: body.slice(0, second), own: body.slice(second) };
  const isCommon = ([code]: Tag, index: number) => (code === 100 ? index === 0 : COMMON_CODES.has(code));
  return { common: body.filter(isCommon), own: body.filter((tag, index) => !isCommon(tag, index)) };
}

export const subEntitiesOf = (entity: Loose): Loose[] => {
  const sequence =
    entity instanceof acad.Insert ? entity.attributes : entity instanceof acad.Polyline ? entity.vertices : [];
  const members = [...sequence, ...(entity instanceof acad.PolyfaceMesh ? entity.faces : [])];
  return members.length && sequence.seqend ? [...members, sequence.seqend] : members;
};
