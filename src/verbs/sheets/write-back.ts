// Writes the changed cells of a table into one drawing.
import { CadproofError } from "../../base/errors.ts";
import { entryOf, handlesOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import type { TableCell } from "../../base/table.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { getProp, schemaOf, textsOf } from "../../drawing/objects/index.ts";
import { codeOf, replaceIn } from "../../editing/replace-text.ts";
import { reworded } from "../../editing/reword.ts";
import { escapeMText } from "../../text/plain.ts";
import { requireUnlocked } from "../core/guards.ts";
import { resolveTarget } from "../core/targets.ts";
import type { Scope } from "../core/verb.ts";
import { applyProps } from "../parts/setting.ts";
import { type Dialect, readCell, textOf } from "./cell-values.ts";
import { asCell, type Column, FILE, HANDLE, paragraphAt, shownProp } from "./columns.ts";
import { digestOf, type Stamp } from "./stamp.ts";

export interface Row {
  line: number;
  /** The row's cells, by their headers. */
  cells: Map<string, TableCell>;
  stamp?: Stamp;
  /** The drawing that the row's `file` cell names. */
  file?: string;
}

export interface Sheet {
  columns: Column[];
  rows: Row[];
  /** The column that rows are matched by. */
  key: Column;
  /** The selector of the records that the rows are about. The default is any entity. */
  select?: string;
  dialect: Dialect;
}

export interface CellNote {
  file?: string;
  line: number;
  key?: string;
  column?: string;
  problem?: string;
  from?: unknown;
  to?: unknown;
}

export interface WriteBack {
  /** The handles of the records that each row matched, for rows that matched any. */
  matches: Map<Row, string[]>;
  written: CellNote[];
  /** Cells that differ only because a spreadsheet program reformatted them. They are not written back. */
  rewritten: CellNote[];
  problems: CellNote[];
  /** The headers that are props of something that matched. */
  used: Set<string>;
}

/** Returns the prop that a header means. Unless it is a prop's exact name, it is tried as an attribute's tag first. */
function propFor(drawing: Drawing, record: DrawingRecord, prop: string): string | undefined {
  const isOwn = Object.hasOwn(schemaOf(record).props, prop) || prop === HANDLE;
  if (!isOwn && (shownProp(drawing, record, `attributes.${prop}`) ?? null) !== null) return `attributes.${prop}`;
  return shownProp(drawing, record, prop) === undefined ? undefined : prop;
}

/** Normalises a key, so that those which a spreadsheet would make the same, such as 007 and 7, are equal. */
const looseKey = (text: string): string => (/^\d+$/.test(text) ? text.replace(/^0+(?=\d)/, "") : text.toUpperCase());

function matcher(scope: Scope, { key, select }: Sheet): (row: Row) => DrawingRecord[] {
  const { drawing } = scope;
  const chosen = select === undefined ? undefined : resolveTarget(scope, select).records;
  const given = (row: Row): string => textOf(row.cells.get(key.header) ?? "");
  if (key.prop === FILE) return () => chosen ?? [];
  if (key.prop === HANDLE) {
    const allowed = chosen && new Set(chosen);
    return (row) =>
      [drawing.record(row.stamp?.handle ?? given(row)) ?? []].flat().filter((record) => allowed?.has(record) ?? true);
  }
  const byKey = new Map<string, DrawingRecord[]>();
  for (const record of chosen ?? drawing.entities()) {
    const prop = propFor(drawing, record, key.prop);
    const value = String((prop && asCell(shownProp(drawing, record, prop))) ?? "").trim();
    if (value) entryOf(byKey, looseKey(value), () => []).push(record);
  }
  return (row) => byKey.get(looseKey(given(row))) ?? [];
}

/** Matches the formatting codes with which an MTEXT starts, such as its width factor or font. */
const LEADING_CODES = /^(?:\\[ACcFfHpQTW][^;]*;)*/;

/** Writes a cell's value to a prop. A text keeps its formatting, and backslashes in the cell are not read as codes. */
function write({ drawing }: Scope, record: DrawingRecord, prop: string, old: string, value: string | number): void {
  const [, name = "", axis = ""] = /^(\w+)\.([xyz])$/i.exec(prop) ?? [];
  const point = name && getProp(drawing, record, name);
  if (Array.isArray(point)) {
    applyProps(drawing, [record], { [name]: (point as unknown[]).with("xyz".indexOf(axis.toLowerCase()), value) });
    return;
  }
  const [slot, other] = prop === "text" ? textsOf(drawing, record) : [paragraphAt(drawing, record, prop)];
  const text = String(value);
  if (slot && !other && old && !codeOf(drawing, slot)) {
    // Cells are trimmed, so the blanks that indent a text are put back.
    slot.write(reworded(slot, text && old.replace(old.trim(), () => text)));
    return;
  }
  if (slot && !other && old && replaceIn(drawing, slot.record, { find: old, replace: text, matchCase: true }, [slot]))
    return;
  const isParagraph = slot?.format === "mtext" && !other;
  const stored = isParagraph ? slot.content.match(LEADING_CODES) + escapeMText(text) : value;
  applyProps(drawing, [record], { [prop]: stored });
}

function writeRow(scope: Scope, sheet: Sheet, row: Row, record: DrawingRecord, result: WriteBack): void {
  const { drawing } = scope;
  const words = messages().sets;
  // Every cell is read before any is written, since one prop may follow from another.
  const cells = sheet.columns.flatMap(({ header, prop: named }) => {
    const exported = row.stamp?.cells.get(header);
    const prop = (exported?.prop ?? named) === FILE ? undefined : propFor(drawing, record, exported?.prop ?? named);
    if (prop || header === FILE) result.used.add(header);
    const isKey = header === sheet.key.header && prop !== HANDLE;
    return prop && !isKey ? { header, prop, exported, current: asCell(shownProp(drawing, record, prop)) } : [];
  });
  const key = sheet.key.prop !== HANDLE && { key: textOf(row.cells.get(sheet.key.header) ?? "") };
  for (const { header, prop, exported, current } of cells) {
    const cell = row.cells.get(header) ?? "";
    const at = { line: row.line, ...key, column: header };
    if (digestOf(textOf(cell)) === exported?.digest) continue;
    const reading = readCell(cell, current, sheet.dialect);
    if (reading === "same") continue;
    if (reading === "rewritten") result.rewritten.push({ ...at, from: current, to: cell });
    else if (exported && digestOf(current) !== exported.digest)
      result.problems.push({ ...at, problem: words.changedInBoth(String(current ?? ""), textOf(cell)) });
    else if ("problem" in reading) result.problems.push({ ...at, ...reading });
    else {
      const start = drawing.journal.mark();
      try {
        requireUnlocked(scope, [record]);
        write(scope, record, prop, String(current ?? ""), reading.value);
        result.written.push({ ...at, from: current, to: reading.value });
      } catch (error) {
        if (!(error instanceof CadproofError)) throw error;
        drawing.journal.rollback(start);
        result.problems.push({ ...at, problem: error.message });
      }
    }
  }
}

/** Writes a table's changed cells to the drawing. Rows with ambiguous matches are left for the caller to report. */
export function writeBack(scope: Scope, sheet: Sheet): WriteBack {
  const result: WriteBack = { matches: new Map(), written: [], rewritten: [], problems: [], used: new Set() };
  const find = matcher(scope, sheet);
  const claims = new Map<string, { record: DrawingRecord; rows: Row[] }>();
  for (const row of sheet.rows) {
    const [record, ...others] = find(row);
    if (record) result.matches.set(row, handlesOf([record, ...others]));
    if (!record || others.length > 0) continue;
    // Rows that match one table entity conflict only if they are about the same cells, so the first cell is part of the key.
    const [cell] = [...(row.stamp?.cells.values() ?? [])].filter(({ prop }) => prop.startsWith("cell."));
    entryOf(claims, `${record.handle} ${cell?.prop}`, () => ({ record, rows: [] })).rows.push(row);
  }
  for (const { record, rows } of claims.values()) {
    const [row, ...others] = rows;
    if (row && others.length === 0) writeRow(scope, sheet, row, record, result);
    for (const { line } of others)
      result.problems.push({ line, problem: messages().sets.sameAsLine(record.handle, row?.line ?? 0) });
  }
  return result;
}
