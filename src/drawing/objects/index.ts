// The record functions that higher layers use. Importing this file also loads every type.

export { STYLE_TABLES } from "../drawing.ts";
export { isXref } from "../structure/blocks.ts";
export { createEntity, createTableRecord, findProp, getProp, propsOf, setProps } from "./access.ts";
export { SCHEMAS } from "./all.ts";
export {
  blocksOf,
  can,
  figuresOf,
  isText,
  placeText,
  redraw,
  shownText,
  textCorners,
  textsOf,
} from "./capabilities.ts";
export { buildTags, completeTags, expandedTags, withField } from "./complete.ts";
export { ensureSequenceEnd } from "./curve-records.ts";
export { updateDependants } from "./dependants.ts";
export { isDimension } from "./entities/dimension.ts";
export {
  addAttributes,
  attributeDefinitions,
  carryAttributes,
  effectiveName,
  insertMatrix,
  isInsert,
} from "./entities/insert-placement.ts";
export { CannotEdit, InvalidData } from "./errors.ts";
export { isValidName } from "./fields.ts";
export { isReserved, writeTags } from "./names.ts";
export { sysvarRecord } from "./nongraphical/system-variable.ts";
export { ownedBy, pointersOf, referencesTo, usersOf } from "./pointers.ts";
export { isKnownEntityType, schemaFor, schemaNamed, schemaOf, subjectOf, typeNameOf } from "./registry.ts";
export { insertCount, xrefFile } from "./tables/block.ts";
export type { Prop, PropInputs, PropKind, PropValue, TypeSchema, ValueType } from "./types.ts";
export { coerce, formatValue } from "./values.ts";
