// The types that a selector can start with, and the records that each covers.

import { messages } from "../../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isMainEntity, isSpace, isSubEntity, isTableName } from "../drawing.ts";
import { SCHEMAS } from "../objects/all.ts";
import { curveOf } from "../objects/capabilities.ts";
import { entitySchema, objectSchema } from "../objects/common.ts";
import { sysvarRecord } from "../objects/nongraphical/system-variable.ts";
import { isKnownEntityType, registeredSchemas, schemaOf } from "../objects/registry.ts";
import type { TypeSchema } from "../objects/types.ts";
import { isDimensionBlock, isXref } from "../structure/blocks.ts";
import { layouts } from "../structure/layouts.ts";
import { HEADER_VARIABLES } from "../variables/header.ts";
import { SYSTEM_VARIABLES } from "../variables/system.ts";
import { SelectorError } from "./parse.ts";

export interface Kind {
  readonly name: string;
  /** The schemas in which a selector looks up the properties of this kind of record. */
  readonly schemas: readonly TypeSchema[];
  readonly isEntity: boolean;
  includes(record: DrawingRecord, drawing: Drawing): boolean;
  /** Lists the records that may be of this kind. `blocks` gives the spaces or definitions to search for entities. */
  candidates(drawing: Drawing, blocks: () => DrawingRecord[]): DrawingRecord[];
}

const ALL_SCHEMAS = registeredSchemas();
const SUB_ENTITIES = ["ATTRIB", "VERTEX"];
const SYNONYMS: Readonly<Record<string, string>> = {
  "*": "entity",
  entities: "entity",
  blockreference: "insert",
  blockref: "insert",
  attribute: "attrib",
  dim: "dimension",
};
const OTHER_OBJECT_TYPES = /^(dictionaryvar|field|imagedef|material|plotsettings|scale|visualstyle)$/;

function entityKind(name: string, schemas: readonly TypeSchema[], types?: readonly string[]): Kind {
  const isSub = types?.some((type) => SUB_ENTITIES.includes(type));
  return {
    name,
    schemas,
    isEntity: true,
    includes: (record) =>
      (!types || types.includes(record.type)) && (isSub ? isSubEntity(record) : isMainEntity(record)),
    candidates(drawing, blocks) {
      const entities = blocks().flatMap((block) => drawing.entities(block));
      return isSub ? entities.flatMap((owner) => drawing.subEntities(owner)) : entities;
    },
  };
}

function recordKind(name: string, schemas: readonly TypeSchema[], includes: Kind["includes"]): Kind {
  const { dxf } = schemas[0]!;
  const candidates = (drawing: Drawing): DrawingRecord[] => {
    if (isTableName(dxf)) return drawing.tableEntries(dxf);
    if (dxf === "LAYOUT" && name === "layout") return layouts(drawing).map(({ record }) => record);
    if (dxf !== "SYSVAR") return drawing.objects();
    return [...new Set([...drawing.variables.names(), ...HEADER_VARIABLES.keys(), ...SYSTEM_VARIABLES.keys()])]
      .sort()
      .map(sysvarRecord);
  };
  return { name, schemas, isEntity: false, includes, candidates };
}

function findKind(name: string): Kind | undefined {
  const dxf = name.toUpperCase();
  const ofEntities = ALL_SCHEMAS.filter(({ category }) => category === "entity");
  if (name === "entity") return entityKind(name, ofEntities);
  if (name === "curve") {
    // A leader has a curve too, but it is an annotation, so it is left out.
    const schemas = ALL_SCHEMAS.filter((schema) => schema.curve && !schema.isAnnotation && !schema.props.arrow);
    const types = schemas.map(({ dxf }) => dxf);
    const kind = entityKind(name, schemas, types);
    return {
      ...kind,
      includes: (record, drawing) =>
        kind.includes(record, drawing) && (curveOf(drawing, record)?.kind ?? "ray") !== "ray",
    };
  }
  if (name === "object") {
    const schemas = SCHEMAS.filter((schema) => schema.category === "object" && schema.dxf !== "SYSVAR");
    return recordKind(name, schemas, (record) => !record.parent && record.type !== "TABLE" && record.type !== "SYSVAR");
  }
  if (name === "block" || name === "xref") {
    return recordKind(
      name,
      SCHEMAS.filter((schema) => schema.dxf === "BLOCK_RECORD"),
      (record, drawing) =>
        record.type === "BLOCK_RECORD" &&
        !isSpace(record) &&
        !isDimensionBlock(record) &&
        isXref(drawing, record) === (name === "xref"),
    );
  }
  const variety = ALL_SCHEMAS.find((schema) => schema.alias === name && schema.matches);
  if (variety) {
    const kind = entityKind(name, [variety], [variety.dxf]);
    return { ...kind, includes: (record, drawing) => kind.includes(record, drawing) && schemaOf(record) === variety };
  }
  const named = ALL_SCHEMAS.filter((schema) => schema.name === name);
  const schemas = named.length ? named : ALL_SCHEMAS.filter((schema) => schema.dxf === dxf);
  const types = schemas.map((schema) => schema.dxf);
  if (schemas[0]?.category === "entity") return entityKind(name, schemas, types);
  if (schemas.length) return recordKind(name, schemas, (record) => types.includes(record.type));
  if (OTHER_OBJECT_TYPES.test(name)) return recordKind(name, [objectSchema({ dxf })], (record) => record.type === dxf);
  // A name with a prefix, such as TCH_WALL or AEC_DOOR, is accepted as another program's entity type.
  return isKnownEntityType(dxf) || /^[A-Z]+_\w+$/.test(dxf)
    ? entityKind(name, [entitySchema({ dxf })], [dxf])
    : undefined;
}

export const SELECTOR_TYPES: readonly string[] = [
  "entity",
  ...new Set(SCHEMAS.map(({ name }) => name)),
  "curve",
  "xref",
  "object",
];

export function kindNamed(typeName: string): Kind {
  const name = typeName.toLowerCase();
  const kind = findKind(Object.hasOwn(SYNONYMS, name) ? SYNONYMS[name]! : name);
  if (kind) return kind;
  const singular = SELECTOR_TYPES.find((type) => `${type}s` === name || `${type}es` === name);
  throw new SelectorError(...messages().drawing.noType(typeName.slice(0, 60), singular, SELECTOR_TYPES.join(", ")));
}
