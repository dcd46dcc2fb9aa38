// Converts a table between the content that a DWG has from 2010 on and the older form that a DXF has.
import { FIRST_ROW_BITS, rowOverride } from "../../../row-overrides.ts";
import { numberTag, splitAt, stringTag, type Tag, type Tags, tagValue, tagValues, withTag } from "../../../tags.ts";
import type { Filer } from "../filer/filer.ts";
import { shownCell, storedCell } from "./cell-conversion.ts";
import {
  type CellStyle,
  OVERRIDES,
  PLAIN_STYLE,
  part,
  partsOf,
  STYLE_KINDS,
  styleIn,
  styleTags,
} from "./cell-style.ts";
import { cellText, partCell } from "./cells.ts";
import { CONTENT_TYPES, type Content, type Row } from "./content.ts";
import { NAMED_STYLES } from "./table-style.ts";

const [HIDES_TITLE, HIDES_HEADER, FLOWS, MARGINS] = [1, 2, 4, 0x18];
const ALL_MARGINS = OVERRIDES.leftMargin | OVERRIDES.topMargin | OVERRIDES.rightMargin | OVERRIDES.bottomMargin;
const NO_CUSTOM_DATA: Tags = [[91, 0], [301, "CUSTOMDATA"], ...part("DATAMAP", [[90, 0]])];

/** Returns the number of a row's or column's named style. Its tags end with that number, its size and an end mark. */
const namedStyleOf = (line: Tags): number => line.at(-3)?.[1] as number;
const sizeOf = (line: Tags): number => line.at(-2)?.[1] as number;
const withNamedStyle = (line: Tags, style: number): Tags => line.with(-3, [90, style]);
const withSize = (line: Tags, size: Tag[1]): Tags => line.with(-2, [40, size]);
const HEADINGS = [NAMED_STYLES.title, NAMED_STYLES.header];

function headings(rows: readonly Row[]): [hasTitle: boolean, hasHeader: boolean] {
  const [first, second] = rows.slice(0, 2).map(({ rest }) => namedStyleOf(rest));
  const hasTitle = first === NAMED_STYLES.title;
  return [hasTitle, (hasTitle ? second : first) === NAMED_STYLES.header];
}

function shownCells(filer: Filer, { columns, rows, tail }: Content): Tags[][] {
  const spans = new Map<string, Tags>();
  for (const range of splitAt(tail, 91)) {
    const [top, left, bottom, right] = [91, 92, 93, 94].map((code) => numberTag(range, code)) as [
      number,
      number,
      number,
      number,
    ];
    for (let row = Math.max(top, 0); row <= Math.min(bottom, rows.length); row++) {
      for (let column = Math.max(left, 0); column <= Math.min(right, columns.length); column++) {
        spans.set(`${row} ${column}`, [
          [173, 1],
          [175, 1],
          [176, 1],
        ]);
      }
    }
    spans.set(`${top} ${left}`, [
      [173, 0],
      [175, right - left + 1],
      [176, bottom - top + 1],
    ]);
  }
  const columnStyles = columns.map(styleIn);
  return rows.map(({ cells, rest }, row) => {
    const rowStyle = styleIn(rest);
    return cells.map((cell, column) =>
      shownCell(filer, cell, [rowStyle, columnStyles[column] ?? PLAIN_STYLE], spans.get(`${row} ${column}`) ?? []),
    );
  });
}

function shownOverrides({ rows, format }: Content): Tags {
  const { head, margins } = styleIn(format);
  const [hasTitle, hasHeader] = headings(rows);
  const overridden = numberTag(head, 91);
  const all: [bit: number, applies: unknown, tags: Tags][] = [
    [HIDES_TITLE, !hasTitle, [[280, 1]]],
    [HIDES_HEADER, !hasHeader, [[281, 1]]],
    [FLOWS, overridden & OVERRIDES.flowsUp, [[70, Number((numberTag(head, 92) & OVERRIDES.flowsUp) > 0)]]],
    [
      MARGINS,
      overridden & ALL_MARGINS && margins.length,
      [
        [40, margins[1] ?? 0],
        [41, margins[0] ?? 0],
      ],
    ],
  ];
  const applying = all.filter(([, applies]) => applies);
  const flags = applying.reduce((sum, [bit]) => sum | bit, 0);
  return [[93, flags], [94, 0], [95, 0], [96, 0], ...applying.flatMap(([, , tags]) => tags)];
}

/** Converts a table's content to its DXF tags. `own` holds the table's flags (90) and direction (11). */
export function shownTable(filer: Filer, content: Content, own: Tags): Tags {
  const { rows, columns, tail } = content;
  return [
    [342, stringTag(tail, 340)],
    ...own.toReversed(),
    [91, rows.length],
    [92, columns.length],
    ...shownOverrides(content),
    ...rows.map(({ rest }): Tag => [141, sizeOf(rest)]),
    ...columns.map((column): Tag => [142, sizeOf(column)]),
    ...shownCells(filer, content).flat(2),
  ];
}

const PLAIN_COLUMN: Tags = [
  [300, "COLUMN"],
  ...part("LINKEDTABLEDATACOLUMN", [[300, ""], ...NO_CUSTOM_DATA]),
  ...part("FORMATTEDTABLEDATACOLUMN", [[300, "COLUMNTABLEFORMAT"], ...styleTags(STYLE_KINDS.column, PLAIN_STYLE)]),
  ...part("TABLECOLUMN", [
    [90, 0],
    [40, 0],
  ]),
];

const PLAIN_ROW: Tags = [
  ...NO_CUSTOM_DATA,
  [309, "LINKEDTABLEDATAROW_END"],
  ...part("FORMATTEDTABLEDATAROW", [[300, "ROWTABLEFORMAT"], ...styleTags(STYLE_KINDS.row, PLAIN_STYLE)]),
  ...part("TABLEROW", [
    [90, NAMED_STYLES.data],
    [40, 0],
  ]),
];

function storedFormat(head: Tags, original: Content | undefined): Tags {
  const before = original ? shownOverrides(original) : [];
  const changed = (code: number) => tagValue(head, code) !== tagValue(before, code);
  if (original && ![40, 41, 70].some(changed)) return original.format;
  let style: CellStyle = styleIn(original?.format ?? []);
  const flag = (code: number, bits: number, isSet: boolean) => {
    const flags = numberTag(style.head, code);
    style = { ...style, head: withTag(style.head, code, isSet ? flags | bits : flags & ~bits) };
  };
  const [across, down] = [tagValue(head, 40), tagValue(head, 41)] as (number | undefined)[];
  flag(91, OVERRIDES.leftMargin | OVERRIDES.rightMargin, across !== undefined);
  flag(91, OVERRIDES.topMargin | OVERRIDES.bottomMargin, down !== undefined);
  flag(91, OVERRIDES.flowsUp, tagValue(head, 70) !== undefined);
  flag(92, OVERRIDES.flowsUp, numberTag(head, 70) === 1);
  const [x, y] = [across ?? 0.06, down ?? 0.06];
  const margins =
    (across ?? down) === undefined ? [] : [y, x, y, x, style.margins[4] ?? 0.18, style.margins[5] ?? 0.18];
  return styleTags(STYLE_KINDS.table, { ...style, margins });
}

/** Matches each row or column to the original one that it continues, assuming additions or removals at one place. */
function matchLines(before: readonly string[], after: readonly string[]): (number | undefined)[] {
  if (before.length === after.length) return after.map((_, index) => index);
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const shift = before.length - after.length;
  return after.map((_, index) => (index < same ? index : index + shift >= same ? index + shift : undefined));
}

type Grid = readonly (readonly Tags[])[];

const textsOf = (cells: readonly (Tags | undefined)[]): string => cells.map((cell = []) => cellText(cell)).join("\n");
const columnTexts = (grid: Grid): string[] =>
  (grid[0] ?? []).map((_, column) => textsOf(grid.map((row) => row[column])));

/** Returns the named styles of a table's first rows: title and header, unless the table or its style hides them. */
function headingStyles(filer: Filer, head: Tags): number[] {
  const style = filer.context.objectOf(stringTag(head, 342))?.tags ?? [];
  // The style's tags are read from its description (group 3) on, since a 280 before that is its version and not a flag.
  const inherited = style.slice(style.findIndex(([code]) => code === 3));
  const shows = (code: number) => !numberTag(head, code, numberTag(inherited, code));
  return [...(shows(280) ? [NAMED_STYLES.title] : []), ...(shows(281) ? [NAMED_STYLES.header] : [])];
}

/** Returns the items in their former order if they are the same items as before. */
function inFormerOrder(items: readonly Tags[], former: readonly Tags[]): readonly Tags[] {
  const sorted = (list: readonly Tags[]) => list.map(String).sort().join();
  return sorted(items) === sorted(former) ? former : items;
}

function mergedRanges(grid: Grid, original: Content | undefined): readonly Tags[] {
  const ranges = grid.flatMap((cells, top) =>
    cells.flatMap((cell, left) => {
      const [down, across] = [numberTag(cell, 176, 1), numberTag(cell, 175, 1)];
      const limits = [top, left, top + down - 1, left + across - 1];
      return down * across > 1 && !numberTag(cell, 173) ? [limits.map((limit, index): Tag => [91 + index, limit])] : [];
    }),
  );
  return inFormerOrder(ranges, splitAt(original?.tail.filter(([code]) => code >= 91 && code <= 94) ?? [], 91));
}

/** Returns the pointers to the FIELD objects of a table's cells, which the table owns. */
function ownedFields(rows: readonly Row[], original: Content | undefined): Tags {
  const owned = rows
    .flatMap((row) => row.cells.flatMap((cell) => partsOf(cell, "CELLCONTENT")))
    .filter((content) => numberTag(content, 90) === CONTENT_TYPES.field)
    .map((content): Tags => [[360, stringTag(content, 340)]]);
  return [[92, owned.length], ...inFormerOrder(owned, splitAt(original?.fields ?? [], 360)).flat()];
}

/** Converts a table's DXF tags to its stored content. Unchanged parts are kept whole, with what the tags cannot hold. */
export function storedContent(filer: Filer, head: Tags, cells: readonly Tags[]): Content {
  const original = filer.recall<Content>("content");
  const before = original ? shownCells(filer, original) : [];
  const [heights, widths] = [tagValues(head, 141), tagValues(head, 142)];
  const grid = heights.map((_, row) => cells.slice(row * widths.length, (row + 1) * widths.length));
  const rowsBefore = matchLines(before.map(textsOf), grid.map(textsOf));
  const columnsBefore = matchLines(columnTexts(before), columnTexts(grid));
  const named = headingStyles(filer, head);
  const keepsHeadings =
    String(headings(original?.rows ?? [])) === String(HEADINGS.map((style) => named.includes(style))) &&
    rowsBefore.slice(0, HEADINGS.length).every((row, index) => row === index);

  const columns = widths.map((width, column) =>
    withSize(original?.columns[columnsBefore[column] ?? -1] ?? PLAIN_COLUMN, width),
  );
  const columnStyles = columns.map(styleIn);
  const rows = heights.map((height, row): Row => {
    const rowBefore = rowsBefore[row] ?? -1;
    const former = original?.rows[rowBefore];
    let rest = withSize(former?.rest ?? PLAIN_ROW, height);
    const wasHeading = rowBefore < HEADINGS.length && HEADINGS.includes(namedStyleOf(rest));
    if (!keepsHeadings && (row < named.length || wasHeading))
      rest = withNamedStyle(rest, named[row] ?? NAMED_STYLES.data);
    const rowStyle = styleIn(rest);
    const stored = (grid[row] ?? []).map((cell, column) => {
      const inherited = [rowStyle, columnStyles[column] ?? PLAIN_STYLE];
      const cellBefore = former?.cells[columnsBefore[column] ?? -1];
      return storedCell(filer, withRowOverrides(head, cell, named[row]), cellBefore, inherited);
    });
    return { cells: stored, rest };
  });

  // The older form can override all the borders of a kind of row. The newer form cannot, so those overrides are lost.
  for (const code of [94, 95, 96]) if (numberTag(head, code)) filer.lose([code, numberTag(head, code)]);
  const merged = mergedRanges(grid, original);
  return {
    head: original?.head ?? [],
    columns,
    rows,
    fields: ownedFields(rows, original),
    format: storedFormat(head, original),
    tail: [[90, merged.length], ...merged.flat(), [340, stringTag(head, 342, "0")]],
  };
}

/** Copies a row type's overrides into a cell that does not set them itself, since the newer form has them only on cells. */
function withRowOverrides(head: Tags, cell: Tags, named = NAMED_STYLES.data): Tags {
  const { format } = partCell(cell);
  const inherited = [...FIRST_ROW_BITS.keys()].flatMap((code): Tags => {
    const value = rowOverride(head, code, named - 1);
    return value === undefined || tagValue(format, code) !== undefined ? [] : [[code, value]];
  });
  return cell.toSpliced(format.length, 0, ...inherited);
}
