export {
  activeXProp,
  createEntity,
  createTableRecord,
  findProp,
  getProp,
  type PropInputs,
  propsOf,
  setProps,
} from "./access.ts";
export { insertCount, isXref, xrefFile } from "./blocks.ts";
export { buildTags, completeTags, expandedTags, withField } from "./complete.ts";
export { InvalidData, isValidName } from "./fields.ts";
export { addAttributes, attributeDefinitions, carryAttributes, effectiveName } from "./insert.ts";
export { isReserved, referencesTo, writeTags } from "./names.ts";
export { sysvarRecord } from "./objects.ts";
export { ensureSequenceEnd } from "./polylines.ts";
export { SCHEMAS, schemaFor, schemaNamed, schemaOf, subjectOf, typeNameOf } from "./registry.ts";
export type { Prop, PropKind, PropValue, TypeSchema, ValueType } from "./types.ts";
export { coerce, formatValue } from "./values.ts";
