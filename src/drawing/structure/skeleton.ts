// The records that every drawing has. A new drawing gets them all; an old or minimal file gets those that it lacks.

import { parseTags } from "../../formats/tag-text.ts";
import { stringTag, type Tags, withTag } from "../../formats/tags.ts";
import { DEFAULT_VERSION } from "../../formats/versions.ts";
import { Drawing, type DrawingRecord, MODEL_SPACE, PAPER_SPACE, TABLE_NAMES } from "../drawing.ts";
import { HEADER_VARIABLES } from "../variables/header.ts";
import { addBlock } from "./blocks.ts";
import { addToDictionary, dictionaryEntry, ensureDictionary } from "./dictionaries.ts";
import { addLayout, addLayoutObject, layoutNamed, layouts, MODEL_LAYOUT, relinkLayouts } from "./layouts.ts";
import { ensureEntry, ensureLayer } from "./table-entries.ts";

// Every drawing passes through this file, so importing the types here registers them before any drawing exists.
import "../objects/all.ts";

const SOLID_LINE = parseTags("3=|72=65|73=0|40=0");
const TEXT_STYLE = parseTags("40=0|41=1|50=0|71=0|42=2.5|3=txt|4=");
const ACTIVE_VIEWPORT = parseTags(`10=0,0|11=1,1|12=210,148.5|13=0,0|14=10,10|15=10,10|16=0,0,1|17=0,0,0|40=297
  41=1.5|42=50|43=0|44=0|50=0|51=0|71=0|72=1000|73=1|74=3|75=0|76=0|77=0|78=0`);
const ISO_DIMENSIONS = parseTags(`41=2.5|42=0.625|43=3.75|44=1.25|73=0|74=0|77=1|78=8|140=2.5|141=2.5
  143=0.03937007874016|147=0.625|171=3|172=1|271=2|272=2|274=3|278=44|283=0|284=8`);
export const MLINE_STYLE = parseTags(`100=AcDbMlineStyle|2=Standard|70=0|3=|62=256|51=90|52=90|71=2
  49=0.5|62=256|6=BYLAYER|49=-0.5|62=256|6=BYLAYER`);
const ROOT_DICTIONARY = parseTags("100=AcDbDictionary|281=1");
const PLOT_STYLES = parseTags("100=AcDbDictionary|281=1|100=AcDbDictionaryWithDefault|340=0");

function tableTags(name: string): Tags {
  return parseTags(`2=${name}|100=AcDbSymbolTable|70=0${name === "DIMSTYLE" ? "|100=AcDbDimStyleTable" : ""}`);
}

function ensureObjects(drawing: Drawing): void {
  const root = drawing.store.objects.first ?? drawing.addObject("DICTIONARY", ROOT_DICTIONARY);
  ensureDictionary(drawing, "ACAD_GROUP");
  const mlineStyles = ensureDictionary(drawing, "ACAD_MLINESTYLE");
  if (!stringTag(mlineStyles.tags, 3)) addToDictionary(drawing, mlineStyles, "Standard", "MLINESTYLE", MLINE_STYLE);
  if (!dictionaryEntry(drawing, root, "ACAD_PLOTSTYLENAME")) {
    const styles = addToDictionary(drawing, root, "ACAD_PLOTSTYLENAME", "ACDBDICTIONARYWDFLT", PLOT_STYLES);
    const normal = addToDictionary(drawing, styles, "Normal", "ACDBPLACEHOLDER", []);
    drawing.update(styles, withTag(styles.tags, 340, normal.handle));
  }
}

function ensureSpaces(drawing: Drawing): void {
  for (const name of [MODEL_SPACE, PAPER_SPACE]) if (!drawing.block(name)) addBlock(drawing, name);
  relinkLayouts(drawing);
  const known = layouts(drawing);
  for (const space of drawing.spaces()) {
    const layout = known.find(({ block }) => block === space);
    if (layout) {
      const { handle } = layout.record;
      if (stringTag(space.tags, 340) !== handle) drawing.update(space, withTag(space.tags, 340, handle));
    } else if (space === drawing.modelSpace) addLayoutObject(drawing, MODEL_LAYOUT, space);
    else if (space === drawing.paperSpace) addLayoutObject(drawing, freeLayoutName(drawing), space);
  }
}

function freeLayoutName(drawing: Drawing): string {
  let number = 1;
  while (layoutNamed(drawing, `Layout${number}`)) number++;
  return `Layout${number}`;
}

/** Adds any missing symbol tables, each in its usual place, since AutoCAD needs linetypes before layers. */
export function completeTables(drawing: Drawing): void {
  let following: DrawingRecord | undefined;
  for (const name of TABLE_NAMES.toReversed()) {
    if (!drawing.table(name)) {
      const table = drawing.addObject("TABLE", tableTags(name));
      drawing.store.tables.unlink(table);
      drawing.store.tables.link(table, following);
    }
    following = drawing.table(name);
  }
}

/** Adds what the drawing lacks, as AutoCAD does when it opens a file. `layerNames` are the layers that entities use. */
export function completeSkeleton(drawing: Drawing, layerNames: Iterable<string> = []): void {
  completeTables(drawing);
  ensureObjects(drawing);
  ensureEntry(drawing, "VPORT", "*Active", ACTIVE_VIEWPORT);
  for (const name of ["ByBlock", "ByLayer"]) ensureEntry(drawing, "LTYPE", name, SOLID_LINE);
  ensureEntry(drawing, "LTYPE", "Continuous", withTag(SOLID_LINE, 3, "Solid line"));
  for (const name of ["0", ...layerNames]) ensureLayer(drawing, name);
  ensureEntry(drawing, "APPID", "ACAD", []);
  if (!drawing.tableEntries("STYLE").some((style) => style.name)) ensureEntry(drawing, "STYLE", "Standard", TEXT_STYLE);
  if (!drawing.tableEntries("DIMSTYLE").length) addDimensionStyle(drawing, "Standard");
  ensureSpaces(drawing);
}

function addDimensionStyle(drawing: Drawing, name: string): void {
  const textStyle = drawing.tableEntry("STYLE", "Standard");
  ensureEntry(drawing, "DIMSTYLE", name, textStyle ? [...ISO_DIMENSIONS, [340, textStyle.handle]] : ISO_DIMENSIONS);
}

/** Creates an empty metric drawing, in millimetres, with the layouts Layout1 and Layout2. */
export function blankDrawing(version = DEFAULT_VERSION): Drawing {
  const drawing = new Drawing();
  const { variables } = drawing.store;
  variables.set("ACADVER", version).set("DWGCODEPAGE", "ANSI_1252");
  for (const [name, { initial }] of HEADER_VARIABLES) variables.set(name, initial);
  completeSkeleton(drawing);
  addDimensionStyle(drawing, "ISO-25");
  addLayout(drawing, "Layout2");
  drawing.journal.open();
  return drawing;
}
