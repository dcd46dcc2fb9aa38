// The DWG layout of ACAD_TABLE (20.4.96). A DXF has the form of 2007 in every version, and so has a DWG before 2010.
import { overridingRows } from "../../../row-overrides.ts";
import { numberTag, splitAt, stringTag, type Tags, tagIndex, xdataIndex, xdataTags } from "../../../tags.ts";
import { NO_HANDLE } from "../../bits/handles.ts";
import { value } from "../common/value.ts";
import { insertData } from "../entities/insert.ts";
import { B, BL, BS, RC } from "../filer/bit-codes.ts";
import { longText } from "../filer/chunks.ts";
import { takeWithColor } from "../filer/colors.ts";
import { counted, fields, list, times } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { unfitValue } from "../filer/refusal.ts";
import { entity } from "../layout.ts";
import { BLOCK_CELL, CELL_EDGES, cellText, partCell, valueTags } from "./cells.ts";
import { type Content, tableContent } from "./content.ts";
import { shownTable, storedContent } from "./conversion.ts";

const FLOWS_DOWN = 0x10;

/** Optional fields, each stored only if its flag bit is set. */
type Overrides = readonly (readonly [bit: number, field: string])[];

const CELL_OVERRIDES: Overrides = [
  [1, "alignment BS 170"],
  [2, "has no fill B 283"],
  [4, "background TC 63"],
  [8, "content color TC 64"],
  [0x10, "text style STYLE 7"],
  [0x20, "text height BD 140"],
  ...CELL_EDGES.flatMap(
    ({ edge, color, lineweight, invisible }): Overrides => [
      [edge << 6, `border color TC ${color}`],
      [edge << 10, `lineweight BS ${lineweight}`],
      [edge << 14, `is invisible BS ${invisible}?`],
    ],
  ),
];

const TABLE_OVERRIDES: Overrides = [
  [1, "hides title B 280"],
  [2, "hides header B 281"],
  [4, "flow direction BS 70"],
  [8, "horizontal margin BD 40"],
  [0x10, "vertical margin BD 41"],
];
const ROW_OVERRIDES = [
  "row color TC 64",
  "row has no fill B 283",
  "row fill TC 63",
  "row alignment BS 170",
  "row text style STYLE 7",
  "row text height BD 140",
];
/** Lists the 18 border overrides: six borders for each of the title, the header and the data. */
const forBorders = (field: (border: number) => string): Overrides =>
  Array.from({ length: 18 }, (_, index) => [1 << index, field(index % 6)]);
const BORDER_OVERRIDES: readonly Overrides[] = [
  forBorders((border) => `border color TC ${[64, 65, 66, 63, 68, 69][border]}`),
  forBorders((border) => `lineweight BS ${274 + border}`),
  forBorders((border) => `is invisible BS ${284 + border}`),
];

function overrides(filer: Filer, flags: number, all: Overrides): void {
  for (const [bit, field] of all) if (flags & bit) fields(filer, field);
}

const groupOf = (field: string): number => Number(/ (\d+)/.exec(field)?.[1]);

/** Reads or writes a table's row overrides. A DWG has them in the order of their bits, which may differ from a DXF's. */
function rowOverrides(filer: Filer, flags: number, field: string): void {
  const group = groupOf(field);
  const rows = overridingRows(flags, group);
  const given = rows.map(() => takeWithColor(filer, group));
  const shown = new Map(
    rows.toSorted().map((row) => [row, filer.aside(() => fields(filer, field), given[rows.indexOf(row)])]),
  );
  for (const row of rows) filer.showAll(shown.get(row) ?? []);
}

function cellFormat(filer: Filer, text: string): void {
  const type = fields(filer, "cell type BS 171=1");
  fields(filer, "edges RC 172, is merged B 173, fits itself B 174, columns BL 175=1, rows BL 176=1, rotation BD 145");
  // A cell's override flags are group 91. A DXF from before 2007 has only their low half, in group 177.
  const stated = filer.takeNumber(91, filer.takeNumber(177) & 0xffff);
  const given = CELL_OVERRIDES.reduce(
    (sum, [bit, field]) => (filer.peek(groupOf(field)) === undefined ? sum : sum | bit),
    stated,
  );
  if (type === BLOCK_CELL) {
    fields(filer, "block H 340, block scale BD 144=1");
    const count = filer.count(331);
    filer.ignore(179);
    const stored = filer.store(B, count) ? filer.store(BS, count) : 0;
    filer.show(179, stored);
    filer.repeat(stored, (index) => {
      fields(filer, "definition H 331");
      filer.hidden(BS, "attribute index", index + 1);
      fields(filer, "attribute text TV 300");
    });
  } else if (fields<string>(filer, "field H 344?") === NO_HANDLE && filer.release < 2007) {
    filer.showAll(filer.aside(() => longText(filer, 1, 2), [[1, text]]));
  }
  const virtualEdges = filer.takeNumber(178);
  const hasOverrides = filer.choice(B, "has overrides", (original = 0) => (given || virtualEdges ? 1 : original));
  const shownOf = (flags: number) => (filer.release < 2007 ? (flags << 16) >> 16 : flags);
  const flags = !hasOverrides
    ? 0
    : filer.choice(BL, "cell flags", (original = 0) =>
        shownOf(original) === shownOf(given) ? original | given : given,
      );
  filer.show(filer.release < 2007 ? 177 : 91, shownOf(flags));
  filer.show(178, hasOverrides ? filer.store(RC, virtualEdges) : 0);
  overrides(filer, flags, CELL_OVERRIDES);
}

function cell(filer: Filer, given: Tags): void {
  const parts = partCell(given);
  const format = () => {
    filer.order(
      "171 172 173 174 175 176 91 177 178 145 344 340 144 179 2 1 170 63 64 283 7 140 275 65 285 276 66 286 278 68 288 279 69 289",
    );
    cellFormat(filer, cellText(given));
  };
  filer.showAll(filer.aside(format, parts.format));
  if (filer.release < 2007) return;
  const content = () => {
    fields(filer, "extended flags BL 92, 301=CELL_VALUE");
    value(filer);
  };
  filer.showAll(filer.aside(content, [[92, numberTag(parts.format, 92)], ...valueTags(given)]));
}

function before2010(filer: Filer, cells: readonly Tags[]): void {
  filer.order("342 343 11 90 91 92");
  fields(filer, "table style H 342, flags BS 90=22, direction 3BD 11=1/0/0");
  const columns = counted(filer, "columns BL 92", filer.count(142));
  const rows = counted(filer, "rows BL 91", filer.count(141));
  filer.order();
  const widths = filer.aside(() => times(filer, columns, "width BD 142"));
  const heights = filer.aside(() => times(filer, rows, "height BD 141"));
  const shownCells = filer.aside(() => filer.repeat(rows * columns, (index) => cell(filer, cells[index] ?? [])));
  const shownOverrides = [TABLE_OVERRIDES, ...BORDER_OVERRIDES].flatMap((all, index) => {
    const given = filer.takeNumber(93 + index);
    const flags = filer.choice(B, "has table overrides", (original = 0) => (given ? 1 : original))
      ? filer.store(BL, given)
      : 0;
    filer.show(93 + index, flags);
    return filer.aside(() => {
      overrides(filer, flags, all);
      if (all === TABLE_OVERRIDES) for (const field of ROW_OVERRIDES) rowOverrides(filer, flags, field);
    });
  });
  for (const tags of [shownOverrides, heights, widths, shownCells]) filer.showAll(tags);
}

/** Reads or writes the data on where a long table is broken into parts. It has no tags, so the original's is kept. */
function breaks(filer: Filer, rows: number): void {
  const kept = filer.recall<[rows: number, tags: Tags]>("breaks");
  const whole: Tags = [
    [95, 1],
    [10, [0, 0, 0]],
    [96, 0],
    [97, rows - 1],
  ];
  const tags = filer.aside(
    () => {
      if (fields(filer, "has breaks BL 90")) {
        fields(filer, "options BL 91, flow direction BL 92, spacing BD 40, first flags BL 93, second flags BL 93");
        list(filer, "heights BL 94", "position 3BD 11, height BD 41, flags BL 93");
      }
      list(filer, "row ranges BL 95", "position 3BD 10, first row BL 96, last row BL 97");
    },
    kept?.[0] === rows
      ? kept[1]
      : [...(kept?.[1] ?? []).filter(([code]) => ![95, 10, 96, 97].includes(code)), ...whole],
  );
  filer.remember("breaks", [rows, tags]);
}

function from2010(filer: Filer, cells: readonly Tags[]): void {
  const head = filer.takeRest();
  fields(filer, "version RC, unknown H4, first unknown BL, 2010..2010 second unknown B=1, 2013+ third unknown BL");
  let content: Content | undefined = filer.reading ? undefined : storedContent(filer, head, cells);
  const given = content;
  filer.aside(() => {
    content = tableContent(filer, given);
  }, []);
  const own = filer.aside(() => {
    const shown = (flags: number) => flags | FLOWS_DOWN;
    filer.show(
      90,
      filer.converted(BS, "flags", filer.takeNumber(90, 22), (flags) => flags, shown),
    );
    fields(filer, "direction 3BD 11=1/0/0");
  }, head);
  breaks(filer, (given ?? content)?.rows.length ?? 0);
  if (!filer.reading || !content) return;
  filer.remember("content", content);
  filer.show(280, 0);
  filer.showAll(shownTable(filer, content, own));
}

/** Returns a table's tags for comparison: its position, sizes and cell contents, without flags that vary by version. */
function essentials(tags: Tags): Tags {
  const own = tags.slice(0, xdataIndex(tags));
  const start = own.findIndex(([, value]) => value === "AcDbTable");
  const cells = splitAt(own, 171).flatMap(
    (cell): Tags => [
      ...cell.filter(([code]) => [171, 175, 176, 340, 344].includes(code)),
      // The text of a cell with a field is left out, since the field keeps its own value.
      [302, stringTag(cell, 344, "0") === "0" ? cellText(cell) : ""],
    ],
  );
  const sizes = own.slice(start, tagIndex(own, 171)).filter(([code]) => [342, 141, 142].includes(code));
  return [...own.slice(0, Math.max(start, 0)), ...sizes, ...cells, ...xdataTags(tags)];
}

export const TABLE = entity("ACAD_TABLE", { essentials }, (filer) => {
  let block = "";
  filer.within("AcDbBlockReference", () => {
    block = insertData(filer);
  });
  filer.subclass("AcDbTable");
  const cells = splitAt(filer.takeSection(171), 171);
  if (!filer.reading && cells.length !== filer.count(141) * filer.count(142)) throw unfitValue(`171 × ${cells.length}`);
  // A leading group 280 is only the table's version, so it is dropped. The 280 that hides the title comes later.
  if (filer.nextCode() === 280) filer.take(280);
  filer.ignore(343);
  const shown = filer.aside(() => (filer.release < 2010 ? before2010 : from2010)(filer, cells));
  const afterStyle = tagIndex(shown, 342) + 1;
  filer.showAll(shown.toSpliced(afterStyle, 0, [343, filer.context.handleOf("BLOCK_RECORD", block) ?? NO_HANDLE]));
});
