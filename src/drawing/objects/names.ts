// Renames layers, linetypes, styles and blocks. Entities refer to these by name, so every reference is updated too.
import { CadproofError } from "../../base/errors.ts";
import { itemAt } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { numberTag, stringTag, type Tags, withTag } from "../../formats/tags.ts";
import { type Drawing, type DrawingRecord, isSpace, isTableName, type TableName } from "../drawing.ts";
import { anonymousBlockName, BLOCK_FLAGS, dependentsOf, renameBlockDefinition } from "../structure/blocks.ts";
import { InvalidData } from "./errors.ts";
import { referencesTo } from "./pointers.ts";

/** The system variables that hold a name from each table. */
export const NAMING_VARIABLES: Partial<Record<string, readonly string[]>> = {
  LAYER: ["CLAYER"],
  LTYPE: ["CELTYPE", "DIMLTYPE", "DIMLTEX1", "DIMLTEX2"],
  STYLE: ["TEXTSTYLE", "DIMTXSTY"],
  DIMSTYLE: ["DIMSTYLE"],
  UCS: ["UCSNAME", "PUCSNAME"],
};

/** The variables that name an arrowhead block. For a standard arrowhead they omit the block's leading underscore. */
export const ARROW_VARIABLES = ["DIMBLK", "DIMBLK1", "DIMBLK2", "DIMLDRBLK"];

export function variablesNaming(drawing: Drawing, table: string, name: string): string[] {
  const isBlock = table === "BLOCK_RECORD";
  return (isBlock ? ARROW_VARIABLES : (NAMING_VARIABLES[table] ?? [])).filter((variable) => {
    const value = drawing.variables.string(variable).toUpperCase();
    return value === name.toUpperCase() || (isBlock && `_${value}` === name.toUpperCase());
  });
}

const RESERVED: Partial<Record<string, RegExp>> = {
  LAYER: /^0$/,
  LTYPE: /^(bylayer|byblock|continuous)$/i,
  STYLE: /^standard$/i,
  APPID: /^acad$/i,
};

/** Whether a record is one that every drawing must have under its name, such as layer 0. */
export const isReserved = (record: DrawingRecord): boolean =>
  isSpace(record) || (RESERVED[record.type]?.test(record.name) ?? false);

export function requireFreeName(drawing: Drawing, table: TableName, name: string, owner?: DrawingRecord): void {
  const holder = drawing.tableEntry(table, name);
  if (!holder || holder === owner) return;
  throw new CadproofError("duplicate-name", ...messages().drawing.entryExists(table, holder.name));
}

/** Updates a record. If that renames a table entry, every reference to the old name is updated too. */
export function writeTags(drawing: Drawing, record: DrawingRecord, tags: Tags): void {
  const { type, name: former } = record;
  const name = stringTag(tags, 2);
  if (!isTableName(type) || name === former) {
    drawing.update(record, tags);
    return;
  }
  if (isReserved(record) || former.includes("|")) throw new InvalidData(...messages().drawing.notRenamed(former));
  const isAnonymous = type === "BLOCK_RECORD" && name.startsWith("*");
  // A new name with a star must start with *U. Other such names would mark the block as a layout's or a dimension's.
  if (isAnonymous && !/^\*U\d*$/i.test(name)) throw new InvalidData(...messages().drawing.blockName(name));
  requireFreeName(drawing, type, name, record);
  const dependents = type === "BLOCK_RECORD" ? dependentsOf(drawing, record) : [];
  const numbered = isAnonymous && name.length === 2 ? anonymousBlockName(drawing, "*U") : name;
  rename(drawing, record, withTag(tags, 2, numbered));
  for (const dependent of dependents)
    rename(drawing, dependent, withTag(dependent.tags, 2, name + dependent.name.slice(former.length)));
  if (type === "BLOCK_RECORD" && isAnonymous !== former.startsWith("*")) {
    const begin = drawing.blockBegin(record);
    const flags = numberTag(begin.tags, 70) & ~BLOCK_FLAGS.anonymous;
    drawing.update(begin, withTag(begin.tags, 70, isAnonymous ? flags | BLOCK_FLAGS.anonymous : flags));
  }
}

function rename(drawing: Drawing, record: DrawingRecord, tags: Tags): void {
  const { type, name: former } = record;
  const name = stringTag(tags, 2);
  drawing.update(record, tags);
  if (type === "BLOCK_RECORD") renameBlockDefinition(drawing, record, name);
  for (const [user, index] of referencesTo(drawing, type, former))
    drawing.update(user, user.tags.with(index, [itemAt(user.tags, index)[0], name]));
  for (const variable of variablesNaming(drawing, type, former)) drawing.variables.set(variable, name);
}
