// The DWG layout of TABLESTYLE (20.4.101). From 2010 on a DWG stores cell styles, but a DXF keeps the form of 2007.
import { numberTag, splitAt, stringTag, type Tag, type Tags, withoutTags, withTag } from "../../../tags.ts";
import { NO_HANDLE } from "../../bits/handles.ts";
import { BL } from "../filer/bit-codes.ts";
import { NO_COLOR } from "../filer/colors.ts";
import { fields, list } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { missingEntry } from "../filer/refusal.ts";
import { object } from "../layout.ts";
import {
  type CellStyle,
  cellStyle,
  colorAs,
  EDGES,
  OVERRIDES,
  PLAIN_BORDER,
  PLAIN_STYLE,
  STYLE_KINDS,
  styleIn,
  styleTags,
  withColor,
} from "./cell-style.ts";

/** A table style's borders, in the order of its groups 274 to 279. */
const BORDERS = [EDGES.top, EDGES.insideHorizontal, EDGES.bottom, EDGES.left, EDGES.insideVertical, EDGES.right];
export const NAMED_STYLES = { title: 1, header: 2, data: 3, table: 4 };
const [DATA_CLASS, LABEL_CLASS] = [1, 2];
const MERGES_ALL = 0x8000;
const NO_FILL_SHOWN_AS = 7;

function rowStyle(filer: Filer): void {
  fields(
    filer,
    `text style STYLE 7=Standard, text height BD 140=0.18, alignment BS 170=1, text color TC 62=0, fill color TC 63=7,
     is filled B 283`,
  );
  const borders = filer.aside(() => {
    for (let index = 0; index < BORDERS.length; index++) {
      fields(filer, `lineweight BS ${274 + index}=-2, is visible B ${284 + index}=1, color TC ${64 + index}=0`);
    }
  });
  fields(filer, "2007+ data type BL 90~=512, 2007+ unit type BL 91~, 2007+ format TV 1~");
  filer.showAll(borders);
}

function rowTags(filer: Filer, { head, content, borders }: CellStyle): Tags {
  const isFilled = numberTag(head, 62) !== NO_COLOR;
  return [
    [7, filer.context.nameOf(stringTag(content, 340)) ?? ""],
    [140, numberTag(content, 144)],
    [170, numberTag(content, 94)],
    ...colorAs(content, 62, 62),
    ...(isFilled ? colorAs(head, 62, 63) : [[63, NO_FILL_SHOWN_AS] as const]),
    [283, Number(isFilled)],
    [90, numberTag(content, 92)],
    [91, numberTag(content, 93)],
    [1, stringTag(content, 300)],
    ...BORDERS.flatMap((edge, index): Tags => {
      const border = borders.get(edge) ?? PLAIN_BORDER;
      return [
        [274 + index, numberTag(border, 92)],
        [284 + index, Number(!numberTag(border, 93))],
        ...colorAs(border, 62, 64 + index),
      ];
    }),
  ];
}

export function textStyleHandle(filer: Filer, name: string): string {
  const handle = name ? filer.context.handleOf("STYLE", name) : NO_HANDLE;
  if (handle === undefined) throw missingEntry("STYLE", name);
  return handle;
}

export const withAll = (tags: Tags, changes: Tags): Tags =>
  changes.reduce((all, [code, value]) => withTag(all, code, value), tags);

function withRow(filer: Filer, style: CellStyle, row: Tags): CellStyle {
  const color = (code: number) => colorAs([...row, [code, 0]], code, 62);
  const content = withAll(style.content, [
    [340, textStyleHandle(filer, stringTag(row, 7, "Standard"))],
    [144, numberTag(row, 140, 0.18)],
    [94, numberTag(row, 170, 1)],
    [92, numberTag(row, 90, 512)],
    [93, numberTag(row, 91)],
    [300, stringTag(row, 1)],
  ]);
  const borders = new Map(style.borders);
  for (const edge of BORDERS.toSorted((a, b) => a - b)) {
    const index = BORDERS.indexOf(edge);
    const changes: Tags = [
      [92, numberTag(row, 274 + index, -2)],
      [93, Number(!numberTag(row, 284 + index, 1))],
    ];
    borders.set(edge, withColor(withAll(borders.get(edge) ?? PLAIN_BORDER, changes), color(64 + index)));
  }
  const head = withColor(style.head, numberTag(row, 283) ? color(63) : [[62, NO_COLOR]]);
  return { head, content: withColor(content, color(62)), margins: style.margins, borders };
}

function namedStyle(filer: Filer): void {
  cellStyle(filer);
  fields(filer, "1=CELLSTYLE_BEGIN, id BL 90, class BL 91, name TV 300, 309=CELLSTYLE_END");
}

const idOf = (named: Tags): number => named.findLast(([code]) => code === 90)?.[1] as number;
const withStyle = (named: Tags, style: CellStyle): Tags => [...styleTags(STYLE_KINDS.named, style), ...named.slice(-5)];

function plainNamedStyle(id: number, kind: number, name: string): Tags {
  const head = withTag(PLAIN_STYLE.head, 92, id === NAMED_STYLES.title ? MERGES_ALL : 0);
  const naming: Tags = [
    [1, "CELLSTYLE_BEGIN"],
    [90, id],
    [91, kind],
    [300, name],
    [309, "CELLSTYLE_END"],
  ];
  return withStyle(naming, { ...PLAIN_STYLE, head, margins: [0.06, 0.06, 0.06, 0.06, 0.18, 0.18] });
}

/** The row types of a table style, in the order in which a DXF lists them. */
const ROW_STYLES = [NAMED_STYLES.data, NAMED_STYLES.title, NAMED_STYLES.header];

function shownStyle(filer: Filer, [table = [], ...others]: readonly Tags[]): { head: Tags; rows: Tags[] } {
  const styleOf = (id: number) => styleIn(others.find((named) => idOf(named) === id) ?? []);
  // A cell style with no margins of its own has those of the table.
  const { margins } = styleOf(NAMED_STYLES.data);
  const [vertical = 0, horizontal = 0] = margins.length > 0 ? margins : styleIn(table).margins;
  const flowsUp = numberTag(styleIn(table).head, 92) & OVERRIDES.flowsUp;
  const head: Tags = [
    [70, Number(flowsUp > 0)],
    [40, horizontal],
    [41, vertical],
  ];
  return { head, rows: ROW_STYLES.map((id) => rowTags(filer, styleOf(id))) };
}

/** Converts a table style's DXF tags to stored cell styles. An unchanged style is kept whole. */
function storedStyles(filer: Filer, head: Tags, rows: readonly Tags[]): Tags[] {
  const styles = filer.recall<Tags[]>("cell styles") ?? [
    plainNamedStyle(NAMED_STYLES.table, LABEL_CLASS, "Table"),
    plainNamedStyle(NAMED_STYLES.title, DATA_CLASS, "_TITLE"),
    plainNamedStyle(NAMED_STYLES.header, DATA_CLASS, "_HEADER"),
    plainNamedStyle(NAMED_STYLES.data, LABEL_CLASS, "_DATA"),
  ];
  const before = shownStyle(filer, styles);
  const differs = (code: number) => numberTag(head, code) !== numberTag(before.head, code);
  return styles.map((named) => {
    const original = styleIn(named);
    let style = original;
    const index = ROW_STYLES.indexOf(idOf(named));
    const row = rows[index];
    if (row && String(row) !== String(before.rows[index])) style = withRow(filer, style, row);
    const [across, down] = [numberTag(head, 40), numberTag(head, 41)];
    if (differs(40) || differs(41))
      style = { ...style, margins: [down, across, down, across, style.margins[4] ?? 0.18, style.margins[5] ?? 0.18] };
    if (differs(70) && index < 0)
      style = { ...style, head: withTag(style.head, 92, numberTag(style.head, 92) ^ OVERRIDES.flowsUp) };
    return style === original ? named : withStyle(named, style);
  });
}

function from2010(filer: Filer, rows: readonly Tags[]): void {
  fields(filer, "version RC 280, description TV 3");
  fields(filer, "flags BL, next style id BL=101, template H3");
  // The remaining tags are taken but not stored as they are: from 2010 on they are turned into cell styles.
  const head = filer.takeRest();
  const given = filer.reading ? [] : storedStyles(filer, head, rows);
  const styles = [filer.aside(() => namedStyle(filer), given[0])];
  filer.repeat(filer.store(BL, given.length - 1), (index) => {
    filer.hidden(BL, "style key", filer.reading ? 0 : idOf(given[index + 1] ?? []));
    styles.push(filer.aside(() => namedStyle(filer), given[index + 1]));
  });
  if (!filer.reading) return;
  filer.remember("cell styles", styles);
  const shown = shownStyle(filer, styles);
  const [flow, ...margins] = shown.head;
  filer.showAll([flow as Tag, [71, 0], ...margins, [280, 0], [281, 0], ...shown.rows.flat()]);
}

/** Returns a table style's tags for comparison, without unused fill colours, or the flags that 2010 no longer stores. */
function essentials(tags: Tags): Tags {
  const isUnusedFill = (index: number) => tags.find(([code], later) => later > index && code === 283)?.[1] === 0;
  const used = tags.filter(([code], index) => (code !== 63 && code !== 421) || !isUnusedFill(index));
  return withoutTags(used, 71, 280, 281);
}

const tableStyle = object("TABLESTYLE", { essentials }, (filer) => {
  filer.subclass("AcDbTableStyle");
  const rows = splitAt(filer.takeSection(7), 7);
  // The last group 280 is the title flag. If there are two, the first is the version.
  const hidesTitle = filer.takeLast(280) ?? 0;
  if (filer.release >= 2010) return from2010(filer, rows);
  filer.ignore(280);
  fields(
    filer,
    "description TV 3, flow direction BS 70, flags BS 71, horizontal margin BD 40=0.06, vertical margin BD 41=0.06",
  );
  filer.showAll(filer.aside(() => fields(filer, "hides title B 280"), [[280, hidesTitle]]));
  fields(filer, "hides header B 281");
  for (let index = 0; index < 3; index++) filer.showAll(filer.aside(() => rowStyle(filer), rows[index] ?? []));
});

const cellStyleMap = object("CELLSTYLEMAP", {}, (filer) => {
  filer.subclass("AcDbCellStyleMap");
  list(filer, "styles BL 90", () => {
    fields(filer, "300=CELLSTYLE");
    namedStyle(filer);
  });
});

export const TABLE_STYLES = [tableStyle, cellStyleMap];
