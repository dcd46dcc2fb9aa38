// Copies entities from one drawing into a block of another, with the layers, styles and blocks that they use.

import { type Drawing, type DrawingRecord, isTableName, type TableName } from "../drawing/drawing.ts";
import { withoutAssociation } from "../drawing/hatches/loops.ts";
import { CannotEdit } from "../drawing/objects/curve-records.ts";
import { expandedTags, schemaFor } from "../drawing/objects/index.ts";
import { slotOf } from "../drawing/objects/layout.ts";
import { addBlock, anonymousBlockName } from "../drawing/structure/blocks.ts";
import { dictionaryEntry, ensureDictionary } from "../drawing/structure/dictionaries.ts";
import { defaultPlotStyle } from "../drawing/structure/skeleton.ts";
import { handleCodeOf, isReferenceCode } from "../formats/group-codes.ts";
import {
  numberTag,
  ownerIndex,
  pointTag,
  stringTag,
  type Tag,
  type Tags,
  withGroup,
  XDATA_START,
} from "../formats/tags.ts";

/** Every drawing has these, and they are never renamed. */
const SHARED_NAMES: Partial<Record<string, RegExp>> = {
  LAYER: /^(0|defpoints)$/i,
  LTYPE: /^(bylayer|byblock|continuous)$/i,
  APPID: /^/,
};
/** Types that hold all their data in their own groups. */
const SELF_CONTAINED = ["MLINE", "TOLERANCE", "MESH", "HELIX", "ARC_DIMENSION", "LARGE_RADIAL_DIMENSION"];
const NOT_COPIED = ["MULTILEADER", "ACAD_TABLE"];
/** Materials, plot styles and visual styles fall back to their defaults. */
const DROPPED_CODES = [67, 410, 347, 348, 390];

class Importer {
  private readonly target: Drawing;
  private readonly source: Drawing;
  private readonly prefix: string;
  private readonly copies = new Map<DrawingRecord, DrawingRecord>();

  constructor(target: Drawing, source: Drawing, prefix: string) {
    this.target = target;
    this.source = source;
    this.prefix = prefix;
  }

  copy(entities: readonly DrawingRecord[], to: DrawingRecord): DrawingRecord[] {
    return entities.map((entity) => {
      if (NOT_COPIED.includes(entity.type) || !(schemaFor(entity.type) || SELF_CONTAINED.includes(entity.type))) {
        throw new CannotEdit(
          `${this.source.path} has a ${entity.type}, which cannot be copied between drawings here.`,
          "Do this in a CAD program.",
        );
      }
      const copy = this.target.add(entity.type, this.translated(entity), to);
      this.copies.set(entity, copy);
      this.copy(this.source.children(entity), copy);
      return copy;
    });
  }

  private entry(original: DrawingRecord): DrawingRecord {
    const { target, source } = this;
    const table = original.type as TableName;
    const isAnonymous = original.name.startsWith("*");
    const name = isAnonymous
      ? anonymousBlockName(target, original.name.slice(0, 2))
      : SHARED_NAMES[table]?.test(original.name) || !original.name
        ? original.name
        : this.prefix + original.name.replaceAll("|", "$");
    const known = this.copies.get(original) ?? (name ? target.tableEntry(table, name) : undefined);
    if (known) return known;
    if (table !== "BLOCK_RECORD") {
      const tags = this.translated(original).map((tag): Tag => (tag[0] === 2 ? [2, name] : tag));
      const at = tags.findIndex(([code]) => code === XDATA_START);
      const copy = target.add(
        table,
        table === "LAYER" ? tags.toSpliced(at < 0 ? tags.length : at, 0, [390, defaultPlotStyle(target)]) : tags,
      );
      this.copies.set(original, copy);
      return copy;
    }
    const { tags } = source.blockBegin(original);
    const block = addBlock(target, name, {
      base: pointTag(tags, 10),
      flags: numberTag(tags, 70) & 15,
      path: stringTag(tags, 1),
    });
    this.copies.set(original, block);
    this.copy(source.entities(original), block);
    return block;
  }

  private handleFor(handle: string): string {
    const original = this.source.record(handle);
    if (original && isTableName(original.type)) return this.entry(original).handle;
    if (original?.type === "MLINESTYLE")
      return dictionaryEntry(this.target, ensureDictionary(this.target, "ACAD_MLINESTYLE"), "Standard")?.handle ?? "0";
    return (original && this.copies.get(original)?.handle) ?? "0";
  }

  private translated(record: DrawingRecord): Tags {
    const schema = schemaFor(record.type, record.tags) ?? schemaFor("SEQEND")!;
    let tags = withGroup(withGroup(expandedTags(record), "ACAD_REACTORS", []), "ACAD_XDICTIONARY", []);
    if (record.type === "HATCH") tags = withoutAssociation(tags);
    const owner = ownerIndex(tags);
    const isDropped = ([code]: Tag, index: number): boolean =>
      index === owner ||
      code === handleCodeOf(record.type) ||
      (record.type !== "DIMSTYLE" && DROPPED_CODES.includes(code));
    return tags
      .filter((tag, index) => !isDropped(tag, index))
      .map(([code, value]): Tag => {
        if (isReferenceCode(code)) return [code, this.handleFor(String(value))];
        const named =
          code === XDATA_START
            ? "APPID"
            : code === 2 && record.type.endsWith("DIMENSION")
              ? "BLOCK_RECORD"
              : slotOf(schema, code)?.field.refers;
        const original = named && this.source.tableEntry(named as TableName, String(value));
        return [code, original ? this.entry(original).name : value];
      });
  }
}

/**
 * The names of what comes along get `prefix`; where the target has such a name, its own definition is used.
 * Throws `CannotEdit` rather than leave an entity out.
 */
export function importEntities(
  target: Drawing,
  source: Drawing,
  entities: readonly DrawingRecord[],
  block: DrawingRecord,
  prefix = "",
): DrawingRecord[] {
  const lost = source.dropped.find(({ isEntity }) => isEntity);
  if (lost)
    throw new CannotEdit(
      `${source.path} has ${lost.type} entities that could not be read.`,
      "Do this in a CAD program.",
    );
  return new Importer(target, source, prefix).copy(entities, block);
}

export function importModel(target: Drawing, source: Drawing, block: DrawingRecord, prefix: string): void {
  importEntities(target, source, source.entities(source.modelSpace), block, prefix);
}
