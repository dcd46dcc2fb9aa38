// The columns of a spreadsheet are props, such as layer, position.x or attributes.NO.

import type { Cell } from "../../base/csv.ts";
import { isMapping } from "../../base/lists.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { attributeTagOf } from "../../drawing/objects/access.ts";
import type { WritableText } from "../../drawing/objects/capabilities.ts";
import { formatValue, type PropValue, propsOf, schemaOf, shownText, textsOf } from "../../drawing/objects/index.ts";
import { nodeOf } from "../core/nodes.ts";
import { typeOf } from "../core/targets.ts";

export interface Column {
  header: string;
  prop: string;
}

export const HANDLE = "handle";
export const FILE = "file";
const CELLS = "cells";

/** Parses columns from a form such as `layer,Door=attributes.NO`, or from a list of such items. */
export function parseColumns(given: unknown): Column[] {
  const items = Array.isArray(given) ? given.map(String) : String(given ?? "").split(/[,，]/);
  return items.flatMap((item) => {
    const at = item.lastIndexOf("=");
    const prop = item.slice(at + 1).trim();
    return prop ? { header: at > 0 ? item.slice(0, at).trim() : prop, prop } : [];
  });
}

/** Finds the formatted text that a prop such as attributes.NO or cell.2.1 names. */
export function paragraphAt(drawing: Drawing, record: DrawingRecord, prop: string): WritableText | undefined {
  const tag = attributeTagOf(prop)?.toUpperCase();
  const isNamed = (slot: WritableText): boolean => (tag ? slot.record.name.toUpperCase() === tag : slot.name === prop);
  return prop.includes(".")
    ? textsOf(drawing, record).find((slot) => slot.format === "mtext" && isNamed(slot))
    : undefined;
}

/** Returns a prop as a drafter sees it: undefined if the record's type has no such prop, and null if this record lacks it. */
export function shownProp(drawing: Drawing, record: DrawingRecord, prop: string): unknown {
  if (prop === HANDLE) return record.handle;
  if (prop === "type") return typeOf(drawing, record);
  const slot = paragraphAt(drawing, record, prop);
  if (slot) return shownText(slot);
  const own = prop === "name" && schemaOf(record).props.effectiveName ? "effectiveName" : prop;
  return nodeOf(drawing, record, [own]).props[own];
}

export const asCell = (value: unknown): Cell =>
  typeof value === "object" && value !== null ? formatValue(value as PropValue) : (value as Cell);

/** Lists the columns that one prop stands for. A map such as `attributes` has one for each key. */
function columnsOf(drawing: Drawing, record: DrawingRecord, column: Column): Column[] {
  const value = shownProp(drawing, record, column.prop);
  if (!isMapping(value)) return [column];
  return Object.keys(value).map((key) => ({ header: `${column.prop}.${key}`, prop: `${column.prop}.${key}` }));
}

/** Lists the columns of each row that a record gets. It gets one row, except that `cells` gives one for each row of a table. */
export function rowsOf(drawing: Drawing, record: DrawingRecord, wanted: readonly Column[]): Column[][] {
  const grid = wanted.some(({ prop }) => prop === CELLS) && shownProp(drawing, record, CELLS);
  const expanded = (cells: Column[] | undefined): Column[] =>
    wanted.flatMap((column) => (column.prop === CELLS && cells) || columnsOf(drawing, record, column));
  if (!Array.isArray(grid)) return [expanded(undefined)];
  return grid.map((cells: unknown[], row) =>
    expanded(cells.map((_, at) => ({ header: `${CELLS}.${at}`, prop: `cell.${row}.${at}` }))),
  );
}

export const everyColumn = (drawing: Drawing, record: DrawingRecord): Column[] =>
  parseColumns([HANDLE, "type", ...Object.keys(propsOf(drawing, record))]);
