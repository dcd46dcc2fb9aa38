import type { Tags } from "../../formats/tags.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { ANNOTATION_TYPES, dimensionSchema } from "./annotations.ts";
import { BLOCK_TYPES } from "./blocks.ts";
import { entity } from "./common.ts";
import { CURVE_TYPES } from "./curves.ts";
import { DIMSTYLE } from "./dimension-style.ts";
import { storedValues } from "./fields.ts";
import { INSERT } from "./insert.ts";
import { KEYED, OBJECT_TYPES, object } from "./objects.ts";
import { heavySchema, POLYLINE_TYPES, vertexSchema } from "./polylines.ts";
import { TABLE_TYPES } from "./tables.ts";
import { TEXT_TYPES } from "./texts.ts";
import type { Subject, TypeSchema } from "./types.ts";

/** Classes that are not the last subclass marker of their records. */
const UNMARKED_CLASSES: Readonly<Record<string, string>> = {
  REGION: "AcDbRegion",
  BODY: "AcDbBody",
  "3DSOLID": "AcDb3dSolid",
  PDFUNDERLAY: "AcDbPdfReference",
  DWFUNDERLAY: "AcDbDwfReference",
  DGNUNDERLAY: "AcDbDgnReference",
};

/** Where two share a name, the first is the one that is made. */
export const SCHEMAS: readonly TypeSchema[] = [
  ...CURVE_TYPES,
  ...POLYLINE_TYPES,
  ...TEXT_TYPES,
  INSERT,
  ...ANNOTATION_TYPES,
  ...TABLE_TYPES,
  DIMSTYLE,
  ...BLOCK_TYPES,
  ...OBJECT_TYPES,
];

/** Real entity types that have no table: they are listed and kept, and only their common properties can be set. */
export const OTHER_ENTITY_TYPES: ReadonlySet<string> = new Set(
  `3DSOLID ACAD_PROXY_ENTITY ACAD_TABLE ARC_DIMENSION ARCALIGNEDTEXT BODY CAMERA DGNUNDERLAY DWFUNDERLAY EXTRUDEDSURFACE HELIX IMAGE
  LARGE_RADIAL_DIMENSION LIGHT LOFTEDSURFACE MESH MLINE MPOLYGON MULTILEADER NURBSURFACE OLE2FRAME OLEFRAME PDFUNDERLAY PLANESURFACE
  POSITIONMARKER REGION REVOLVEDSURFACE RTEXT SECTIONOBJECT SHAPE SURFACE SWEPTSURFACE TOLERANCE`.split(/\s+/),
);

const BY_DXF = new Map(SCHEMAS.map((schema) => [schema.dxf, schema]));
const VARIANTS: Record<string, (tags: Tags) => TypeSchema> = {
  POLYLINE: heavySchema,
  VERTEX: vertexSchema,
  DIMENSION: dimensionSchema,
};
const others = new Map<string, TypeSchema>();

/** The table of a DXF type. The tags pick among the kinds of POLYLINE, VERTEX and DIMENSION. */
export function schemaFor(type: string, tags: Tags = []): TypeSchema | undefined {
  return Object.hasOwn(VARIANTS, type) ? VARIANTS[type]!(tags) : BY_DXF.get(type);
}

/** Every record has a schema: one of a type without a table has only the common properties. */
export function schemaOf(record: DrawingRecord, tags?: Tags): TypeSchema {
  const { type } = record;
  const known = Object.hasOwn(VARIANTS, type) ? VARIANTS[type]!(tags ?? record.tags) : BY_DXF.get(type);
  if (known) return known;
  let schema = others.get(type);
  if (!schema) {
    const objectName = UNMARKED_CLASSES[type] ?? storedValues<string>(record.tags, 100).at(-1) ?? "AcDbObject";
    schema = record.parent ? entity(type, [], {}, { objectName, verbatim: true }) : object(type, objectName, [], KEYED);
    others.set(type, schema);
  }
  return schema;
}

export function subjectOf(drawing: Drawing, record: DrawingRecord, tags = record.tags): Subject {
  return { drawing, record, schema: schemaOf(record, tags), tags };
}

/** The name in selectors and verbs: `polyline` for both DXF kinds, `textstyle` for STYLE. */
export const typeNameOf = (record: DrawingRecord): string => (BY_DXF.get(record.type) ?? schemaOf(record)).name;

/** By its name in verbs, or its DXF type, in any case. */
export function schemaNamed(typeName: string): TypeSchema | undefined {
  const key = typeName.toLowerCase();
  if (key === "polyline2d") return heavySchema([]);
  if (key === "polyline3d") return heavySchema([[70, 8]]);
  return SCHEMAS.find((schema) => schema.name === key) ?? BY_DXF.get(key.toUpperCase());
}
