// R12 has no subclass markers. Records get them in memory, so that they look the same whatever the file's version.
import { isTableName } from "../../drawing/drawing.ts";
import { TABLE_SUBCLASSES } from "../../drawing/structure/table-entries.ts";
import { numberTag, type Tag, type Tags, xdataIndex } from "../../formats/tags.ts";

/** A marker and the codes that go under it. Codes in no list go under the first marker that has no list. */
type Subclass = string | readonly [marker: string, ...codes: number[]];

const COMMON: Subclass = ["AcDbEntity", 67, 8, 6, 62, 48, 60, 370, 420];
const IDENTITY_CODES = new Set([5, 102, 330, 360]);

const ENTITIES: Readonly<Record<string, readonly Subclass[]>> = {
  LINE: ["AcDbLine"],
  POINT: ["AcDbPoint"],
  CIRCLE: ["AcDbCircle"],
  ARC: ["AcDbCircle", ["AcDbArc", 50, 51]],
  TRACE: ["AcDbTrace"],
  SOLID: ["AcDbTrace"],
  "3DFACE": ["AcDbFace"],
  SHAPE: ["AcDbShape"],
  TEXT: ["AcDbText", ["AcDbText", 73]],
  ATTDEF: ["AcDbText", ["AcDbAttributeDefinition", 3, 2, 70, 73, 74]],
  ATTRIB: ["AcDbText", ["AcDbAttribute", 2, 70, 73, 74]],
  INSERT: ["AcDbBlockReference"],
  VIEWPORT: ["AcDbViewport"],
  BLOCK: ["AcDbBlockBegin"],
  ENDBLK: ["AcDbBlockEnd"],
  SEQEND: [],
  POLYLINE: ["AcDb2dPolyline"],
  VERTEX: [["AcDbVertex"], "AcDb2dVertex"],
  DIMENSION: ["AcDbDimension"],
};

/** The subclasses of each kind of dimension, indexed by the low bits of group 70. */
const DIMENSIONS: readonly (readonly Subclass[])[] = [
  [["AcDbAlignedDimension", 13, 14, 50, 52], ["AcDbRotatedDimension"]],
  [["AcDbAlignedDimension", 13, 14, 50, 52]],
  [["AcDb2LineAngularDimension", 13, 14, 15, 16]],
  [["AcDbDiametricDimension", 15, 40]],
  [["AcDbRadialDimension", 15, 40]],
  [["AcDb3PointAngularDimension", 13, 14, 15]],
  [["AcDbOrdinateDimension", 13, 14]],
];

export function isR12Entity(type: string): boolean {
  return Object.hasOwn(ENTITIES, type);
}

function subclassesOf(type: string, flags: number): readonly Subclass[] {
  if (type === "DIMENSION") return ["AcDbDimension", ...(DIMENSIONS[flags & 7] ?? [])];
  if (type === "POLYLINE" && flags & 8) return ["AcDb3dPolyline"];
  if (type === "POLYLINE" && flags & 16) return ["AcDbPolygonMesh"];
  if (type === "POLYLINE" && flags & 64) return ["AcDbPolyFaceMesh"];
  if (type === "VERTEX" && flags & 32) return [["AcDbVertex"], "AcDb3dPolylineVertex"];
  if (type === "VERTEX" && flags & 64) {
    return [["AcDbVertex"], flags & 128 ? "AcDbPolyFaceMeshVertex" : "AcDbPolygonMeshVertex"];
  }
  return type === "VERTEX" && flags & 128 ? ["AcDbFaceRecord"] : ENTITIES[type]!;
}

export function withSubclasses(type: string, tags: Tags): Tags {
  if (tags.some((tag) => tag[0] === 100)) return tags;
  const end = xdataIndex(tags);
  const isIdentity = ([code]: Tag) =>
    type === "DIMSTYLE" && code === 5 ? false : IDENTITY_CODES.has(code) || code === 105;
  const identity = tags.slice(0, end).filter(isIdentity);
  const body = tags.slice(0, end).filter((tag) => !isIdentity(tag));
  if (isTableName(type)) {
    return [...identity, [100, "AcDbSymbolTableRecord"], [100, TABLE_SUBCLASSES[type]], ...body, ...tags.slice(end)];
  }
  if (!isR12Entity(type)) return tags;

  const subclasses = [COMMON, ...subclassesOf(type, numberTag(tags, 70))];
  const groups = subclasses.map((subclass): Tag[] => [[100, typeof subclass === "string" ? subclass : subclass[0]]]);
  const main = groups[subclasses.findIndex((subclass) => typeof subclass === "string")] ?? groups[0]!;
  if (!body.some((tag) => tag[0] === 8)) body.unshift([8, "0"]);
  for (const tag of body) {
    const listed = subclasses.findIndex((subclass) => typeof subclass !== "string" && subclass.includes(tag[0]));
    (groups[listed] ?? main).push(tag);
  }
  return [...identity, ...groups.flat(), ...tags.slice(end)];
}
