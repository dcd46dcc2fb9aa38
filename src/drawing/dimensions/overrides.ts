import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { type Tag, type Tags, type TagValue, tagIndex, withoutTags, withXdata, xdataOf } from "../../formats/tags.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import {
  DIMENSION_CODES,
  type DimensionVariable,
  type DimensionVariables,
  isReference,
  overrideRange,
  overrideTags,
  styleVariables,
} from "../variables/dimension.ts";
import { arrowKey, ensureArrowBlock } from "./arrows.ts";

export type Overrides = Partial<DimensionVariables>;

const VARIABLES = Object.keys(DIMENSION_CODES) as DimensionVariable[];

function referenceTo(drawing: Drawing, variable: string, name: string): string {
  if (variable.includes("BLK")) return ensureArrowBlock(drawing, name)?.handle ?? "0";
  const table = variable === "DIMTXSTY" ? "STYLE" : "LTYPE";
  const entry = drawing.tableEntry(table, name);
  if (!entry && name) throw new CadproofError("not-found", ...messages().drawing.noEntry(table, name));
  return entry?.handle ?? "0";
}

/** Converts dimension variables to DIMSTYLE tags. Standard arrowhead blocks are created as needed. */
function variableTags(drawing: Drawing, values: Overrides): Tag[] {
  return Object.entries(values).map(([name, value]) => [
    DIMENSION_CODES[name as DimensionVariable],
    isReference(name) ? referenceTo(drawing, name, String(value)) : value,
  ]);
}

function xdataCode(code: number): number {
  if (code < 10) return 1000;
  if (code >= 340 && code < 350) return 1005;
  return (code >= 40 && code < 60) || (code >= 140 && code < 150) ? 1040 : 1070;
}

/** Returns an entity's tags with these dimension style overrides added to its own. `null` clears them all. */
export function withOverrides(drawing: Drawing, entity: Tags, overrides: Overrides | null): Tags {
  const all = new Map(overrides ? [...overrideTags(entity), ...variableTags(drawing, overrides)] : []);
  const xdata = xdataOf(entity, "ACAD") ?? [];
  const range = overrideRange(xdata);
  const others = range ? xdata.toSpliced(range[0] - 2, range[1] - range[0] + 3) : xdata;
  const pairs = [...all].flatMap(([code, value]): Tag[] => [
    [1070, code],
    [xdataCode(code), value],
  ]);
  const list: Tags = all.size ? [[1000, "DSTYLE"], [1002, "{"], ...pairs, [1002, "}"]] : [];
  return withXdata(entity, "ACAD", [...others, ...list]);
}

function differs(variable: string, a: TagValue, b: TagValue): boolean {
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b) > 1e-9;
  const key = (name: TagValue) => arrowKey(String(name)).replace(/^BYBLOCK$/, "");
  return isReference(variable) ? key(a) !== key(b) : a !== b;
}

/** Returns the dimension variables that differ from the current style. New dimensions take them as overrides. */
export function currentOverrides(drawing: Drawing): Overrides {
  const style = styleVariables(drawing, drawing.variables.string("DIMSTYLE"));
  return Object.fromEntries(
    VARIABLES.flatMap((name) => {
      const value = drawing.variables.get(name);
      return typeof value === typeof style[name] && differs(name, value!, style[name]) ? [[name, value]] : [];
    }),
  );
}

/** Makes a dimension style current, and sets the dimension variables to its values. */
export function restoreDimensionStyle(drawing: Drawing, style: DrawingRecord): void {
  const values = styleVariables(drawing, style.name);
  drawing.variables.set("DIMSTYLE", style.name);
  for (const name of VARIABLES) {
    drawing.variables.set(name, name.includes("BLK") ? String(values[name]).replace(/^_/, "") : values[name]);
  }
}

/** Writes values into a DIMSTYLE record. The caller must then redraw the dimensions that use the style. */
export function setStyleVariables(drawing: Drawing, style: DrawingRecord, values: Overrides): void {
  // DIMTFILLCLR is skipped, because its group code, 70, also holds the entry's flags.
  const changed = variableTags(drawing, values).filter(([code]) => code !== 70);
  const kept = withoutTags(style.tags, ...changed.map(([code]) => code));
  const start = tagIndex(kept, 70) + 1;
  const isVariable = ([code]: Tag, index: number) => index >= start && code < 1000;
  const variables = [...kept.filter(isVariable), ...changed].sort((a, b) => a[0] - b[0]);
  drawing.update(style, [...kept.slice(0, start), ...variables, ...kept.filter(([code]) => code >= 1000)]);
}

/** Returns the current dimension style's values with the current overrides, as `-DIMSTYLE Save` would store them. */
export function currentVariables(drawing: Drawing): DimensionVariables {
  return { ...styleVariables(drawing, drawing.variables.string("DIMSTYLE")), ...currentOverrides(drawing) };
}
