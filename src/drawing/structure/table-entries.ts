import { parseTags } from "../../formats/tag-text.ts";
import { stringTag, type Tags, tagList } from "../../formats/tags.ts";
import type { Drawing, TableName } from "../drawing.ts";
import type { DrawingRecord } from "../records/record.ts";
import { dictionaryEntry } from "./dictionaries.ts";

export const TABLE_SUBCLASSES: Readonly<Record<TableName, string>> = {
  VPORT: "AcDbViewportTableRecord",
  LTYPE: "AcDbLinetypeTableRecord",
  LAYER: "AcDbLayerTableRecord",
  STYLE: "AcDbTextStyleTableRecord",
  VIEW: "AcDbViewTableRecord",
  UCS: "AcDbUCSTableRecord",
  APPID: "AcDbRegAppTableRecord",
  DIMSTYLE: "AcDbDimStyleTableRecord",
  BLOCK_RECORD: "AcDbBlockTableRecord",
};

const LAYER = parseTags("62=7|6=Continuous|370=-3");

export function ensureEntry(drawing: Drawing, table: TableName, name: string, tags: Tags): DrawingRecord {
  const head: Tags = tagList([100, "AcDbSymbolTableRecord"], [100, TABLE_SUBCLASSES[table]], [2, name], [70, 0]);
  return drawing.tableEntry(table, name) ?? drawing.add(table, [...head, ...tags]);
}

/** Returns the handle of the plot style Normal. From 2000 on, AutoCAD rejects a layer whose group 390 names none. */
export function defaultPlotStyle(drawing: Drawing): string {
  const styles = dictionaryEntry(drawing, drawing.rootDictionary, "ACAD_PLOTSTYLENAME");
  return styles ? stringTag(styles.tags, 340, "0") : "0";
}

/** Finds the layer of this name, or creates it with default settings. */
export function ensureLayer(drawing: Drawing, name: string): DrawingRecord {
  return (
    drawing.tableEntry("LAYER", name) ??
    ensureEntry(drawing, "LAYER", name, [...LAYER, [390, defaultPlotStyle(drawing)]])
  );
}
