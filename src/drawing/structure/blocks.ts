import { parseTags } from "../../formats/tag-text.ts";
import { numberTag, type Tags, withTag } from "../../formats/tags.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import { type Drawing, type DrawingRecord, STYLE_TABLES } from "../drawing.ts";

/** The flag bits in group 70 of a BLOCK. */
export const BLOCK_FLAGS = {
  anonymous: 1,
  hasAttributes: 2,
  xref: 4,
  overlay: 8,
  dependent: 16,
  resolved: 32,
} as const;

export interface BlockOptions {
  base?: Vec3;
  flags?: number;
  /** The path of the referenced file, if the block is an xref. */
  path?: string;
  description?: string;
}

const BLOCK_RECORD = parseTags("100=AcDbSymbolTableRecord|100=AcDbBlockTableRecord");
const BLOCK_RECORD_SETTINGS = parseTags("340=0|70=0|280=1|281=0");
export const BLOCK_END = parseTags("100=AcDbEntity|8=0|100=AcDbBlockEnd");

export function blockRecordTags(name: string): Tags {
  return [...BLOCK_RECORD, [2, name], ...BLOCK_RECORD_SETTINGS];
}

export function blockBeginTags(name: string, options: BlockOptions = {}): Tags {
  const { base = [0, 0, 0], flags = 0, path = "", description } = options;
  const tags: Tags = [
    [100, "AcDbEntity"],
    [8, "0"],
    [100, "AcDbBlockBegin"],
    [2, name],
    [70, flags],
    [10, base],
    [3, name],
    [1, path],
  ];
  return description ? [...tags, [4, description]] : tags;
}

/** Makes an empty block (its BLOCK_RECORD, BLOCK and ENDBLK), and returns the BLOCK_RECORD. The name must be free. */
export function addBlock(drawing: Drawing, name: string, options: BlockOptions = {}): DrawingRecord {
  const block = drawing.add("BLOCK_RECORD", blockRecordTags(name));
  drawing.add("BLOCK", blockBeginTags(name, options), block);
  drawing.add("ENDBLK", BLOCK_END, block);
  return block;
}

/** Returns an unused name for an anonymous block, such as `*U7` for the prefix `*U`. */
export function anonymousBlockName(drawing: Drawing, prefix: string): string {
  const last = drawing.table("BLOCK_RECORD").members?.last?.name ?? "";
  let number = Number(/^\*[A-Z](\d+)$/i.exec(last)?.[1] ?? 0) + 1;
  while (drawing.block(`${prefix}${number}`)) number++;
  return `${prefix}${number}`;
}

/** Renames only a block's definition. The caller must update its inserts, which name it in group 2. */
export function renameBlockDefinition(drawing: Drawing, block: DrawingRecord, name: string): void {
  const begin = drawing.blockBegin(block);
  drawing.update(block, withTag(block.tags, 2, name));
  drawing.update(begin, withTag(withTag(begin.tags, 2, name), 3, name));
}

export const DEPENDENT_TABLES = [...STYLE_TABLES, "BLOCK_RECORD"] as const;

/** Lists the layers, styles and blocks that come with an xref, which are named XREF|NAME. */
export function dependentsOf(drawing: Drawing, xref: DrawingRecord): DrawingRecord[] {
  const prefix = `${xref.name}|`.toUpperCase();
  return DEPENDENT_TABLES.flatMap((table) => drawing.tableEntries(table)).filter(({ name }) =>
    name.toUpperCase().startsWith(prefix),
  );
}

/** Whether a block is the anonymous one that draws a dimension (*D) or a table (*T). */
export const isDimensionBlock = (block: DrawingRecord): boolean =>
  block.type === "BLOCK_RECORD" && /^\*[DT]\d*$/i.test(block.name);

export const flagsOf = (drawing: Drawing, block: DrawingRecord): number =>
  numberTag(drawing.blockBegin(block).tags, 70);

export const isXref = (drawing: Drawing, block: DrawingRecord): boolean =>
  block.type === "BLOCK_RECORD" && (flagsOf(drawing, block) & (BLOCK_FLAGS.xref | BLOCK_FLAGS.overlay)) !== 0;
