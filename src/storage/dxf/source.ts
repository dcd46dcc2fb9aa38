import { type Drawing, type DrawingOrigin, MODEL_SPACE, PAPER_SPACE, withIdentity } from "../../drawing/drawing.ts";
import { schemaFor } from "../../drawing/objects/index.ts";
import type { DrawingRecord, RecordSource } from "../../drawing/records/record.ts";
import { DxfFile, type Span } from "../../formats/dxf/file.ts";
import { groupTags, numberTag, ownerHandle, stringTag, type Tags } from "../../formats/tags.ts";
import { type ViewContext, withViewGroups } from "../../formats/viewport-xdata.ts";
import { isR12Entity, withSubclasses } from "./subclasses.ts";

const OLD_SPACE_NAMES: Readonly<Record<string, string>> = { $MODEL_SPACE: MODEL_SPACE, $PAPER_SPACE: PAPER_SPACE };

export const viewContextOf = (drawing: Drawing): ViewContext => ({
  version: drawing.version,
  handleOf: (table, name) => drawing.tableEntry(table, name)?.handle,
  nameOf: (handle) => drawing.record(handle)?.name,
});

/** The DXF file that a drawing was read from, and the repairs that the reader made to its records. */
export class DxfSource extends DxfFile implements DrawingOrigin, RecordSource {
  /** The span of each table's ENDTAB in the file. */
  readonly tableEnds = new Map<DrawingRecord, Span>();
  /** Records whose handle the reader chose: the file gives none, or gives one that another record has too. */
  readonly renumbered = new Map<DrawingRecord, "missing" | "duplicate">();
  /** Records that the reader added or completed, because every drawing has them. */
  readonly implied = new Set<DrawingRecord>();
  private readonly drawing: Drawing;

  constructor(bytes: Buffer, name: string, drawing: Drawing) {
    super(bytes, name);
    this.drawing = drawing;
  }

  decode(record: DrawingRecord): Tags {
    const tags = withHeights(record.type, this.storedTags(record));
    // Before 2000 an object names its owner only among its reactors.
    const owner = record.parent?.handle ?? ownerHandle(tags) ?? stringTag(groupTags(tags, "ACAD_REACTORS"), 330, "0");
    const whole = withIdentity(record, withSubclasses(record.type, tags), owner);
    return record.type === "VIEWPORT" ? withViewGroups(whole, viewContextOf(this.drawing)) : whole;
  }

  /** Reads only an insert's block name, since opening a drawing needs them all to find blocks that contain themselves. */
  nameOf({ type, start, end }: DrawingRecord): string | undefined {
    if (type !== "INSERT") return undefined;
    const { cursor } = this;
    for (cursor.position = start; cursor.position < end; ) {
      cursor.next();
      if (cursor.code === 2) return this.text();
    }
    return undefined;
  }

  /** Returns a record's tags after its type, as the file has them, except that the old names of the spaces are modernised. */
  storedTags(record: DrawingRecord): Tags {
    const tags = this.tagsIn(record).slice(1);
    if (record.type !== "BLOCK" && record.type !== "BLOCK_RECORD") return tags;
    return tags.map((tag) => {
      const name = tag[0] <= 3 && OLD_SPACE_NAMES[String(tag[1]).toUpperCase()];
      return name ? [tag[0], name] : tag;
    });
  }
}

/** Adds the z that a file may leave out of a point. It is 0, or in the oldest files the entity's elevation (group 38). */
function withHeights(type: string, tags: Tags): Tags {
  const isFlat = (value: unknown): value is [number, number] => Array.isArray(value) && value.length === 2;
  const isOld3d = (): boolean => isR12Entity(type) && type !== "VIEWPORT";
  // A type newer than R12 gets a z only in xdata and in WCS groups up to 12, since later ones may be an image's 2D size.
  const is3d = (code: number): boolean => code > 1000 || isOld3d() || (code <= 12 && schemaFor(type)?.inWorld === true);
  if (!tags.some((tag) => isFlat(tag[1]) && is3d(tag[0]))) return tags;
  return tags.map(([code, value]) => {
    if (!isFlat(value) || !is3d(code)) return [code, value];
    return [code, [...value, code < 20 ? numberTag(tags, 38) : 0]];
  });
}
