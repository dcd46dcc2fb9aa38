// The format of a cell, a row, a column or a whole table, from AutoCAD 2008 on (20.4.101.3 and 20.4.101.4).
import { parseTags } from "../../../tag-text.ts";
import { numberTag, type Tag, type Tags, tagIndex, tagValues } from "../../../tags.ts";
import { fields, list, times } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";

export const STYLE_KINDS = { cell: 1, row: 2, column: 3, table: 4, named: 5 };
/** The bits that say which properties a cell style or a content format overrides. */
export const OVERRIDES = {
  rotation: 4,
  scale: 8,
  alignment: 0x10,
  color: 0x20,
  textStyle: 0x40,
  textHeight: 0x80,
  autoScale: 0x100,
  background: 0x200,
  leftMargin: 0x400,
  topMargin: 0x800,
  rightMargin: 0x1000,
  bottomMargin: 0x2000,
  flowsUp: 0x10000,
};
export const EDGES = { top: 1, right: 2, bottom: 4, left: 8, insideVertical: 0x10, insideHorizontal: 0x20 };
export const BORDER_OVERRIDES = { lineweight: 2, color: 8, invisible: 0x10 };

export function contentFormat(filer: Filer): void {
  fields(
    filer,
    `300=CONTENTFORMAT, 1=CONTENTFORMAT_BEGIN, overrides BL 90, flags BL 91, data type BL 92=512, unit type BL 93,
     format TV 300, rotation BD 40, block scale BD 140=1, alignment BL 94=1, color TC 62=0, text style H 340,
     text height BD 144, 309=CONTENTFORMAT_END`,
  );
}

function border(filer: Filer): void {
  if (!fields(filer, "edge BL 95")) return;
  fields(
    filer,
    `302=GRIDFORMAT, 1=GRIDFORMAT_BEGIN, overrides BL 90, border type BL 91=1, color TC 62=0, lineweight BL 92=-2,
     linetype H 340, is invisible BL 93, double line spacing BD 40, 309=GRIDFORMAT_END`,
  );
}

export function cellStyle(filer: Filer): void {
  if (fields(filer, "1=TABLEFORMAT_BEGIN, kind BL 90, has data BS 170")) {
    fields(filer, "overrides BL 91, merge flags BL 92, background TC 62=257, content layout BL 93=1");
    contentFormat(filer);
    if (fields(filer, "has margins BS 171")) {
      fields(filer, "301=MARGIN, 1=CELLMARGIN_BEGIN");
      times(filer, 6, "margin BD 40");
      fields(filer, "309=CELLMARGIN_END");
    }
    list(filer, "borders BL 94", () => border(filer));
  }
  fields(filer, "309=TABLEFORMAT_END");
}

/** A cell style's tags, split into parts. Within each part, a code occurs once. */
export interface CellStyle {
  /** The style's overrides (91), merge flags (92), background (62) and layout (93). */
  readonly head: Tags;
  readonly content: Tags;
  /** The margins: top, left, bottom, right, and the two spacings. The list is empty if the style has none. */
  readonly margins: readonly number[];
  readonly borders: ReadonlyMap<number, Tags>;
}

/** Returns the tags of each part that lies between NAME_BEGIN and NAME_END. */
export function partsOf(tags: Tags, name: string): Tags[] {
  const parts: Tags[] = [];
  let start = -1;
  for (const [index, [code, value]] of tags.entries()) {
    if (code === 1 && value === `${name}_BEGIN` && start < 0) start = index + 1;
    if (code !== 309 || value !== `${name}_END` || start < 0) continue;
    parts.push(tags.slice(start, index));
    start = -1;
  }
  return parts;
}

export const part = (name: string, tags: Tags): Tags => [[1, `${name}_BEGIN`], ...tags, [309, `${name}_END`]];

export const PLAIN_CONTENT = parseTags("90=0|91=0|92=512|93=0|300=|40=0|140=1|94=1|62=0|340=0|144=0.18");
export const PLAIN_BORDER = parseTags("90=0|91=1|62=0|92=-2|340=0|93=0|40=0.045");
export const PLAIN_STYLE: CellStyle = {
  head: parseTags("91=0|92=0|62=257|93=1"),
  content: PLAIN_CONTENT,
  margins: [],
  borders: new Map(),
};

/** Reads the first cell style among these tags. If there is none, or it holds no data, this returns `PLAIN_STYLE`. */
export function styleIn(tags: Tags): CellStyle {
  const [own = []] = partsOf(tags, "TABLEFORMAT");
  if (!numberTag(own, 170)) return PLAIN_STYLE;
  const edges = tagValues(own, 95).filter(Boolean) as number[];
  return {
    head: own.slice(2, tagIndex(own, 300)),
    content: partsOf(own, "CONTENTFORMAT")[0] ?? PLAIN_CONTENT,
    margins: tagValues(partsOf(own, "CELLMARGIN")[0] ?? [], 40) as number[],
    borders: new Map(partsOf(own, "GRIDFORMAT").map((border, index) => [edges[index] ?? 0, border])),
  };
}

export const contentFormatTags = (content: Tags): Tags => [[300, "CONTENTFORMAT"], ...part("CONTENTFORMAT", content)];

export function styleTags(kind: number, style: CellStyle): Tags {
  if (style === PLAIN_STYLE)
    return part("TABLEFORMAT", [
      [90, kind],
      [170, 0],
    ]);
  const margins = part(
    "CELLMARGIN",
    style.margins.map((margin): Tag => [40, margin]),
  );
  return part("TABLEFORMAT", [
    [90, kind],
    [170, 1],
    ...style.head,
    ...contentFormatTags(style.content),
    [171, Number(style.margins.length > 0)],
    ...(style.margins.length > 0 ? [[301, "MARGIN"] as const, ...margins] : []),
    [94, style.borders.size],
    ...[...style.borders].flatMap(
      ([edge, tags]): Tags => [[95, edge], [302, "GRIDFORMAT"], ...part("GRIDFORMAT", tags)],
    ),
  ]);
}

/** Returns a colour's number and true colour tags, moved from one group code to another. */
export function colorAs(tags: Tags, from: number, to: number): Tags {
  const start = tags.findIndex(([code]) => code === from);
  const isPart = ([code]: Tag) => code === from || code === from + 358 || code === from + 368;
  return start < 0
    ? []
    : tags
        .slice(start, start + 3)
        .filter((tag, index) => isPart(tag) && (index === 0 || tag[0] !== from))
        .map(([code, value]) => [code - from + to, value]);
}

/** Returns tags with their colour replaced. */
export function withColor(tags: Tags, color: Tags): Tags {
  return tags.flatMap((tag) => (tag[0] === 62 ? color : tag[0] === 420 || tag[0] === 430 ? [] : [tag]));
}
