// Reads a table as people save one: CSV in any usual dialect, TSV or XLSX, perhaps with a title above its header.

import { type Cell, toCsv } from "./csv.ts";
import { readText } from "./decode.ts";
import { CadproofError, orUndefined } from "./errors.ts";
import { readBytes } from "./files.ts";
import { countsOf } from "./lists.ts";
import { messages } from "./messages/messages.ts";
import type { Problem } from "./messages/problem.ts";

/** A table's cell. In a text file it is always text; a workbook's cells keep their types, and an empty one is "". */
export type TableCell = string | number | boolean | Date;

export interface TableRow {
  /** The row's number in a spreadsheet program, from 1. A cell of several lines is still one row. */
  line: number;
  cells: TableCell[];
}

export interface Table {
  header: string[];
  /** The rows below the header, each as wide as the header. Empty rows are left out. */
  rows: TableRow[];
  /** The text of the rows above the header. */
  titles: string[];
  /** The lines that had fewer cells than the header, and were filled up with empty ones. */
  shortLines: number[];
}

export interface TableOptions {
  encoding?: string | undefined;
  /** The sheet to read, if the file is a workbook. The default is the first. */
  sheet?: string | undefined;
}

export const TABLE_FILE = /\.(csv|tsv|xlsx)$/i;
/** Cell separators in order of preference. The comma is late, since files with the others often have commas in numbers. */
const SEPARATORS = ["\t", ";", ",", "|"];
const SAMPLE_ROWS = 200;

const badTable = (problem: Problem): CadproofError => new CadproofError("bad-table", ...problem);
const isFilled = (cell: TableCell | undefined): boolean => String(cell ?? "").trim() !== "";
const filledIn = ({ cells }: TableRow): number => cells.filter(isFilled).length;

/** Returns the number that occurs most often, with its count. In a tie the larger wins. */
function commonest(numbers: readonly number[]): [value: number, count: number] {
  const counts = countsOf(numbers);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];
}

/** Scores a separator by the fraction of rows that have the commonest number of cells, if that is above one. */
function regularity(rows: readonly TableRow[]): number {
  return commonest(rows.map(({ cells }) => cells.length).filter((width) => width > 1))[1] / (rows.length || 1);
}

async function rowsOfText(path: string, encoding?: string): Promise<TableRow[]> {
  const { parse } = await import("csv-parse/sync");
  // Excel reads the separator from a first line such as "sep=;".
  const [, named, body = ""] = /^(?:"?sep=(.)"?(?=[\r\n]))?(.*)$/is.exec(readText(path, encoding).text) ?? [];
  // Code fences are removed, since a table that was pasted from a chat keeps them.
  const text = body.replace(/^```\w*$/gm, "");
  const split = (delimiter: string, to?: number): TableRow[] => {
    const rows: TableRow[] = [];
    parse(text, {
      delimiter,
      to,
      record_delimiter: ["\r\n", "\n", "\r"],
      skip_empty_lines: true,
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      on_record(cells: string[], { empty_lines: emptyLines }) {
        rows.push({ line: rows.length + emptyLines + 1, cells });
        return cells;
      },
    });
    return rows;
  };
  // With a wrong separator the text may not parse at all, because its quotes do not pair up.
  const scores = SEPARATORS.map((separator) => orUndefined(() => regularity(split(separator, SAMPLE_ROWS))) ?? 0);
  const best = Math.max(...scores);
  const usual = /\.tsv$/i.test(path) ? "\t" : ",";
  return split(named ?? (best >= 0.5 ? SEPARATORS[scores.indexOf(best)] : undefined) ?? usual);
}

/** Marks a workbook's formula errors as text, such as #N/A. The library would read them as empty, erasing a value. */
async function withErrorsAsText(workbook: Buffer): Promise<Buffer> {
  const { unzipSync, zipSync } = await import("fflate");
  const parts = unzipSync(workbook, { filter: ({ name }) => /\.(xml|rels)$/i.test(name) });
  for (const [name, bytes] of Object.entries(parts)) {
    const xml = Buffer.from(bytes).toString("latin1");
    parts[name] = Buffer.from(xml.replace(/(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(?=["'])/g, "$1str"), "latin1");
  }
  return Buffer.from(zipSync(parts, { level: 0 }));
}

async function rowsOfWorkbook(path: string, name?: string): Promise<TableRow[]> {
  const { readSheet } = await import("read-excel-file/node");
  const sheet = await readSheet(await withErrorsAsText(readBytes(path)), name ?? 1, { trim: false });
  return sheet.map((row, index) => ({ line: index + 1, cells: row.map((cell) => (cell ?? "") as TableCell) }));
}

/** Splits rows into titles, header and data. The header is the first row as wide as most rows, with over half as many cells filled. */
function tableOf(path: string, all: readonly TableRow[]): Table {
  const words = messages().agent.table;
  const filled = all.filter((row) => filledIn(row) > 0);
  const reachOf = ({ cells }: TableRow): number => cells.findLastIndex(isFilled);
  const [[usualReach], [usualCount]] = [commonest(filled.map(reachOf)), commonest(filled.map(filledIn))];
  const isHeader = (row: TableRow): boolean => reachOf(row) >= usualReach && filledIn(row) > usualCount / 2;
  // If only the last row looks like a header and rows of several cells precede it, the first row is the header instead.
  const found = filled.findIndex(isHeader);
  const start =
    found === filled.length - 1 && filled.slice(0, found).some((row) => filledIn(row) > 1) ? 0 : Math.max(found, 0);
  const [head, ...body] = filled.slice(start);
  if (!head) throw badTable(words.empty(path));
  const stray = body.find(({ cells }) => cells.slice(head.cells.length).some(isFilled));
  if (stray) throw badTable(words.tooWide(path, stray.line, stray.cells.length, head.cells.length));
  const columns = [...head.cells.keys()].filter(
    (at) => isFilled(head.cells[at]) || body.some(({ cells }) => isFilled(cells[at])),
  );
  return {
    header: columns.map((at) => String(head.cells[at]).trim()),
    rows: body.map(({ line, cells }) => ({ line, cells: columns.map((at) => cells[at] ?? "") })),
    shortLines: body.filter(({ cells }) => cells.length <= reachOf(head)).map(({ line }) => line),
    titles: filled.slice(0, start).map(({ cells }) => cells.filter(isFilled).join(" ")),
  };
}

export async function readTable(path: string, { encoding, sheet }: TableOptions = {}): Promise<Table> {
  const words = messages().agent.table;
  if (!TABLE_FILE.test(path)) throw badTable(words.notATable(path));
  const rows = await (isWorkbook(path) ? rowsOfWorkbook(path, sheet) : rowsOfText(path, encoding)).catch((error) => {
    throw error instanceof CadproofError ? error : badTable(words.unreadable(path, messages().libraries.reason(error)));
  });
  return tableOf(path, rows);
}

export const isWorkbook = (path: string): boolean => /\.xlsx$/i.test(path);

/** Encodes rows as a CSV or XLSX file, by the path's extension. In a workbook, text is stored as text. */
export async function tableBytes(path: string, rows: Cell[][]): Promise<string | Buffer> {
  if (!isWorkbook(path)) return toCsv(rows);
  const { default: writeWorkbook } = await import("write-excel-file/node");
  const asText = (value: string) => ({ type: String, value, format: "@" });
  const typed = rows.map((row) => row.map((cell) => (typeof cell === "string" ? asText(cell) : cell)));
  return writeWorkbook(typed).toBuffer();
}
