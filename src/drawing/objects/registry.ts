// Finds the schema of a record. Each type's module registers its schema here when all.ts loads it.

import type { Tags } from "../../formats/tags.ts";
import type { Drawing } from "../drawing.ts";
import type { DrawingRecord } from "../records/record.ts";
import { entitySchema, objectSchema } from "./common.ts";
import { storedValues } from "./fields.ts";
import type { Definition, Subject, TypeSchema } from "./types.ts";

const BY_DXF = new Map<string, [TypeSchema, ...TypeSchema[]]>();
const BY_NAME = new Map<string, TypeSchema>();
const unknownTypes = new Map<string, TypeSchema>();

export function register(schema: TypeSchema): TypeSchema {
  const known = BY_DXF.get(schema.dxf);
  BY_DXF.set(schema.dxf, known ? [...known, schema] : [schema]);
  const name = schema.alias ?? schema.name;
  if (!BY_NAME.has(name)) BY_NAME.set(name, schema);
  return schema;
}

export const entityType = (definition: Definition): TypeSchema => register(entitySchema(definition));
export const objectType = (definition: Definition): TypeSchema => register(objectSchema(definition));
export const registeredSchemas = (): TypeSchema[] => [...BY_DXF.values()].flat();

/** The class names of the types whose last subclass marker is not their class. */
const UNMARKED_CLASSES: Readonly<Record<string, string>> = {
  REGION: "AcDbRegion",
  BODY: "AcDbBody",
  "3DSOLID": "AcDb3dSolid",
};

/** AutoCAD entity types that have no module here. They are listed and kept, and only common properties can be set. */
const OTHER_ENTITY_TYPES = new Set(
  `3DSOLID ACAD_PROXY_ENTITY ARCALIGNEDTEXT BODY CAMERA EXTRUDEDSURFACE LOFTEDSURFACE MPOLYGON NURBSURFACE OLE2FRAME
  OLEFRAME PLANESURFACE POSITIONMARKER REGION REVOLVEDSURFACE RTEXT SECTIONOBJECT SURFACE SWEPTSURFACE`.split(/\s+/),
);

/** Whether AutoCAD has an entity of this DXF type, with or without a module here. */
export const isKnownEntityType = (type: string): boolean =>
  OTHER_ENTITY_TYPES.has(type) || schemaFor(type)?.category === "entity";

/** Returns the schema of a DXF type. If the type has several kinds, as DIMENSION does, the tags choose one. */
export function schemaFor(type: string, tags: Tags = []): TypeSchema | undefined {
  const kinds = BY_DXF.get(type);
  return kinds?.find((kind) => kind.matches?.(tags)) ?? kinds?.[0];
}

/** Returns a record's schema. A type with no module gets one with only the common properties. */
export function schemaOf(record: DrawingRecord, tags?: Tags): TypeSchema {
  const { type: dxf } = record;
  const kinds = BY_DXF.get(dxf);
  if (kinds?.length === 1) return kinds[0];
  const known = (kinds && schemaFor(dxf, tags ?? record.tags)) ?? unknownTypes.get(dxf);
  if (known) return known;
  const objectName = UNMARKED_CLASSES[dxf] ?? storedValues<string>(record.tags, 100).at(-1) ?? "AcDbObject";
  const schema = record.parent
    ? entitySchema({ dxf, objectName, verbatim: true, names: { 7: "STYLE" } })
    : objectSchema({ dxf, objectName });
  unknownTypes.set(dxf, schema);
  return schema;
}

export function subjectOf(drawing: Drawing, record: DrawingRecord, tags = record.tags): Subject {
  return { drawing, record, schema: schemaOf(record, tags), tags };
}

/** Returns a record's type name in selectors and verbs: `polyline` for both DXF kinds, `textstyle` for STYLE. */
export const typeNameOf = (record: DrawingRecord): string => (BY_DXF.get(record.type)?.[0] ?? schemaOf(record)).name;

/** Finds a schema by its name in verbs or by its DXF type, ignoring case. */
export const schemaNamed = (typeName: string): TypeSchema | undefined =>
  BY_NAME.get(typeName.toLowerCase()) ?? schemaFor(typeName.toUpperCase());
