// Converts variables between their DXF form and a DWG's header, which has handles for names, radians, and packed flags.
import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { HEADER_VARIABLES } from "../../drawing/variables/header.ts";
import { CUSTOM_PROPERTIES, isSummaryVariable, packProperties } from "../../drawing/variables/summary.ts";
import { NO_HANDLE } from "../../formats/dwg/bits/handles.ts";
import { SECTIONS } from "../../formats/dwg/container/types.ts";
import { lineweightOf } from "../../formats/dwg/objects/common/entity.ts";
import type { ObjectContext } from "../../formats/dwg/objects/types.ts";
import {
  colorIndex,
  type HeaderField,
  type HeaderValue,
  type HeaderValues,
  headerFields,
  indexedColor,
  type StoredColor,
} from "../../formats/dwg/sections/header.ts";
import { measurementOf } from "../../formats/dwg/sections/minor.ts";
import { readSummary, SUMMARY_TEXTS, type Summary } from "../../formats/dwg/sections/summary.ts";
import { stringTag, type Tags, type TagValue } from "../../formats/tags.ts";
import type { DwgSource } from "./source.ts";
import { type StoredObjects, unlessMalformed } from "./stored-objects.ts";

const byName = <Key>(rows: [Key, string][]): ReadonlyMap<string, Key> =>
  new Map(rows.flatMap(([key, names]) => names.split(/\s+/).map((name): [string, Key] => [name, key])));

/** The variables that a DXF header has beyond those of a new drawing, with their group codes. */
const FURTHER_CODES = byName([
  [2, "FINGERPRINTGUID VERSIONGUID UCSBASE UCSORTHOREF PUCSBASE PUCSORTHOREF"],
  [10, "UCSORGTOP UCSORGBOTTOM UCSORGLEFT UCSORGRIGHT UCSORGFRONT UCSORGBACK"],
  [10, "PUCSORGTOP PUCSORGBOTTOM PUCSORGLEFT PUCSORGRIGHT PUCSORGFRONT PUCSORGBACK"],
  [40, "TDUCREATE TDUUPDATE TDINDWG TDUSRTIMER LENSLENGTH CAMERAHEIGHT STEPSPERSEC STEPSIZE 3DDWFPREC PSOLWIDTH"],
  [40, "PSOLHEIGHT LOFTANG1 LOFTANG2 LOFTMAG1 LOFTMAG2 LATITUDE LONGITUDE SHADOWPLANELOCATION"],
  [62, "INTERFERECOLOR"],
  [70, "UCSORTHOVIEW PUCSORTHOVIEW OBSCOLOR INTERSECTIONCOLOR LOFTPARAM TIMEZONE"],
  [280, "OBSLTYPE INTERSECTIONDISPLAY LOFTNORMALS LIGHTGLYPHDISPLAY TILEMODELIGHTSYNCH SOLIDHIST SHOWHIST"],
  [280, "DWFFRAME DGNFRAME CSHADOW"],
  [290, "CAMERADISPLAY REALWORLDSCALE"],
  [345, "INTERFEREOBJVS"],
  [346, "INTERFEREVPVS"],
  [347, "CMATERIAL"],
  [390, "CEPSNID"],
]);

/** For each variable that names a table entry, that table. */
const TABLES = byName([
  ["LAYER", "CLAYER"],
  ["STYLE", "TEXTSTYLE DIMTXSTY"],
  ["LTYPE", "CELTYPE DIMLTYPE DIMLTEX1 DIMLTEX2"],
  ["DIMSTYLE", "DIMSTYLE"],
  ["UCS", "UCSNAME UCSBASE UCSORTHOREF PUCSNAME PUCSBASE PUCSORTHOREF"],
  ["BLOCK_RECORD", "DIMLDRBLK DIMBLK DIMBLK1 DIMBLK2"],
]);

/** The variables packed in the header's flags: the lowest bit of each, its mask, and whether it is stored inverted. */
const FLAGS: Readonly<Record<string, readonly [shift: number, mask: number, inverted?: 1]>> = {
  CELWEIGHT: [0, 31],
  ENDCAPS: [5, 3],
  JOINSTYLE: [7, 3],
  LWDISPLAY: [9, 1, 1],
  XEDIT: [10, 1, 1],
  EXTNAMES: [11, 1],
  PSTYLEMODE: [13, 1],
  OLESTARTUP: [14, 1],
};
const LINEWEIGHTS = Array.from({ length: 32 }, (_, stored) => lineweightOf(stored));
const DAY = 86_400_000;
const DEGREE = Math.PI / 180;
const MLINE_STYLES = "dictionaryACAD_MLINESTYLE";

const codeOf = (name: string): number | undefined => HEADER_VARIABLES.get(name)?.code ?? FURTHER_CODES.get(name);

/** Lists the key and handle of each entry in a dictionary. */
function entriesIn(tags: Tags = []): [key: string, handle: string][] {
  return tags.flatMap(([code, key], at): [string, string][] =>
    code === 3 ? [[String(key), String(tags[at + 1]?.[1])]] : [],
  );
}

function shownValue({ name, code }: HeaderField, stored: HeaderValue, objects: StoredObjects): TagValue {
  if (code === "CMC") return colorIndex(stored as StoredColor, objects.nearestIndex);
  if (code === "DATE") return (stored as number[]).reduce((days, milliseconds) => days + milliseconds / DAY);
  if (name === "ANGBASE") return Number(stored) / DEGREE;
  if (name === "CMLSTYLE") {
    const styles = entriesIn(objects.objectOf(String(objects.header.get(MLINE_STYLES)))?.tags);
    const key = styles.find(([, handle]) => handle === stored)?.[0];
    return key ?? stringTag(objects.objectOf(String(stored))?.tags ?? [], 2, "Standard");
  }
  if (code !== "H5" || !TABLES.has(name)) return stored as TagValue;
  const entry = objects.nameOf(String(stored)) ?? "";
  // The block of a built-in arrowhead has an underscore before the name that the variable has.
  return TABLES.get(name) === "BLOCK_RECORD" ? entry.replace(/^_/, "") : entry;
}

export function summaryOf({ file }: StoredObjects): Summary | undefined {
  const section = file.container.sections.get(SECTIONS.summary);
  return section && !section.damage ? unlessMalformed(() => readSummary(section.data, file)) : undefined;
}

/** Reads the system variables that a DWG stores. */
export function variablesOf(objects: StoredObjects): Map<string, TagValue> {
  const { header, version, codePage, file } = objects;
  const variables = new Map<string, TagValue>().set("ACADVER", version).set("DWGCODEPAGE", codePage.name);
  for (const field of headerFields(version)) {
    const stored = header.get(field.name);
    if (stored !== undefined && codeOf(field.name)) variables.set(field.name, shownValue(field, stored, objects));
  }
  // A DWG stores only universal times, so the local ones are derived from those.
  for (const name of ["CREATE", "UPDATE"]) variables.set(`TD${name}`, variables.get(`TDU${name}`) ?? 0);
  for (const [name, [shift, mask, inverted = 0]] of header.has("flags") ? Object.entries(FLAGS) : []) {
    const value = ((Number(header.get("flags")) >> shift) & mask) ^ inverted;
    variables.set(name, name === "CELWEIGHT" ? lineweightOf(value) : value);
  }
  variables.set("MEASUREMENT", measurementOf(file.container.sections.get(SECTIONS.template)?.data));
  const summary = summaryOf(objects);
  for (const [index, name] of SUMMARY_TEXTS.entries()) {
    const text = summary?.texts[index];
    if (text && isSummaryVariable(name)) variables.set(name, text);
  }
  if (summary?.properties.length) {
    variables.set(CUSTOM_PROPERTIES, packProperties(summary.properties.map(([key, value]) => [key, value])));
  }
  return variables;
}

export function readVariables(drawing: Drawing, source: DwgSource): void {
  for (const [name, value] of variablesOf(source.objects)) {
    drawing.store.variables.set(name, value);
    const code = /^TD(CREATE|UPDATE)$/.test(name) ? 40 : FURTHER_CODES.get(name);
    if (code) drawing.variables.fileCodes.set(name, code);
  }
  const summary = source.objects.file.container.sections.get(SECTIONS.summary);
  if (summary?.data.length && !summary.damage && !summaryOf(source.objects)) {
    drawing.warnings.push(messages().dwg.unreadProperties);
  }
}

/** Converts a variable's value to its form in the header. Returns undefined if it names something that the file lacks. */
function storedValue(field: HeaderField, value: TagValue, header: HeaderValues, context: ObjectContext) {
  const { name, code } = field;
  if (code === "CMC") return indexedColor(Number(value));
  if (code === "DATE") return [Math.floor(Number(value)), Math.round((Number(value) % 1) * DAY)];
  if (name === "ANGBASE") return Number(value) * DEGREE;
  if (name === "CMLSTYLE") {
    const styles = entriesIn(context.objectOf(String(header.get(MLINE_STYLES)))?.tags);
    return styles.find(([key]) => key.toUpperCase() === String(value).toUpperCase())?.[1];
  }
  if (code !== "H5") return typeof value === typeof field.usual ? value : undefined;
  const table = TABLES.get(name);
  if (!table) return context.objectOf(String(value)) ? String(value) : NO_HANDLE;
  if (value === "") return NO_HANDLE;
  const arrow = table === "BLOCK_RECORD" ? context.handleOf(table, `_${value}`) : undefined;
  return context.handleOf(table, String(value)) ?? arrow;
}

/** Puts variables into a header, leaving out those that its version cannot store. `checkVariables` decides what is a loss. */
export function storeVariables(
  header: Map<string, HeaderValue>,
  variables: ReadonlyMap<string, TagValue>,
  context: ObjectContext,
): void {
  for (const field of headerFields(context.version)) {
    const value = variables.get(field.name);
    const stored = value === undefined ? undefined : storedValue(field, value, header, context);
    if (stored !== undefined) header.set(field.name, stored);
    if (field.name !== "flags") continue;
    let flags = Number(header.get(field.name) ?? field.usual);
    for (const [name, [shift, mask, inverted = 0]] of Object.entries(FLAGS)) {
      if (!variables.has(name)) continue;
      const given = Number(variables.get(name));
      const bits = name === "CELWEIGHT" ? LINEWEIGHTS.lastIndexOf(given) : given ^ inverted;
      if (bits >= 0) flags = (flags & ~(mask << shift)) | ((bits & mask) << shift);
    }
    header.set(field.name, flags);
  }
}

/** Whether a variable names an entry, and a file either points at that entry or has none of that name. */
export function losesNoEntry(name: string, value: TagValue, file: StoredObjects): boolean {
  const field = headerFields(file.version).find((each) => each.name === name);
  if (!field || !(TABLES.has(name) || name === "CMLSTYLE")) return false;
  const wanted = storedValue(field, value, file.header, file);
  return wanted === undefined || wanted === NO_HANDLE || wanted === file.header.get(name);
}
