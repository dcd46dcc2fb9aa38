// Annotation scales. An annotative entity has a context object for each of its scales; its own tags match the default one.

import { messages } from "../../base/messages/messages.ts";
import { parseTags } from "../../formats/tag-text.ts";
import { numberTag, stringTag, type Tags, withTag, xdataOf } from "../../formats/tags.ts";
import { parseLengthText } from "../../lisp/units/parse.ts";
import type { Drawing } from "../drawing.ts";
import { InvalidData } from "../objects/errors.ts";
import type { DrawingRecord } from "../records/record.ts";
import {
  addToDictionary,
  dictionaryEntries,
  dictionaryEntry,
  ensureDictionary,
  ensureExtensionDictionary,
  ownedObject,
} from "../structure/dictionaries.ts";

const VIEWPORT_KEY = "ASDK_XREC_ANNOTATION_SCALE_INFO";

export interface ScaleContext {
  readonly record: DrawingRecord;
  /** The name of the context's annotation scale, such as 1:50. */
  readonly scale: string;
  /** The number of drawing units that one paper unit stands for. */
  readonly factor: number;
  readonly isDefault: boolean;
}

export const scaleFactor = (scale: Tags): number => numberTag(scale, 141, 1) / numberTag(scale, 140, 1) || 1;

export const contextDictionary = (drawing: Drawing, entity: { readonly tags: Tags }): DrawingRecord | undefined =>
  ownedObject(drawing, entity, "AcDbContextDataManager", "ACDB_ANNOTATIONSCALES");

export function contextsOf(drawing: Drawing, entity: { readonly tags: Tags }): ScaleContext[] {
  const dictionary = contextDictionary(drawing, entity);
  return (dictionary ? dictionaryEntries(drawing, dictionary) : []).flatMap(([, record]) => {
    const scale = drawing.record(stringTag(record.tags, 340, "0"))?.tags;
    const isDefault = numberTag(record.tags, 290) === 1;
    return scale ? { record, scale: stringTag(scale, 300), factor: scaleFactor(scale), isDefault } : [];
  });
}

export const defaultContext = (contexts: readonly ScaleContext[]): ScaleContext | undefined =>
  contexts.find(({ isDefault }) => isDefault) ?? contexts[0];

export function listedScales(drawing: Drawing): DrawingRecord[] {
  const list = dictionaryEntry(drawing, drawing.rootDictionary, "ACAD_SCALELIST");
  return (list ? dictionaryEntries(drawing, list) : []).map(([, scale]) => scale);
}

export const scaleEntry = (drawing: Drawing, name: string): DrawingRecord | undefined =>
  listedScales(drawing).find(({ tags }) => stringTag(tags, 300).toUpperCase() === name.toUpperCase());

export function addScale(drawing: Drawing, name: string, paper: number, drawn: number): DrawingRecord {
  const list = ensureDictionary(drawing, "ACAD_SCALELIST");
  const tags = parseTags(`100=AcDbScale|70=0|300=|140=${paper}|141=${drawn}|290=${Number(paper === drawn)}`);
  // Returns the dictionary key of the scale at an index: A0 to A9, then B0 and so on.
  const keyAt = (index: number): string => `${String.fromCharCode(65 + Math.floor(index / 10))}${index % 10}`;
  const free = Array.from({ length: 260 }, (_, index) => keyAt(index)).find(
    (key) => !dictionaryEntry(drawing, list, key),
  );
  return addToDictionary(drawing, list, free ?? freeKey(drawing, list, "Z"), "SCALE", withTag(tags, 300, name));
}

const ratio = (paper: number, drawn: number): Scale => ({ name: `${paper}:${drawn}`, paper, drawn });
const INCHES = "1/128 1/64 1/32 1/16 3/32 1/8 3/16 1/4 3/8 1/2 3/4 1 1-1/2 3 6".split(" ");

export interface Scale {
  name: string;
  paper: number;
  drawn: number;
}

/** Lists the annotation scales of AutoCAD's default templates, acadiso.dwt and acad.dwt. */
export function standardScales(drawing: Drawing): Scale[] {
  const metric = [
    ...[1, 2, 4, 5, 8, 10, 16, 20, 30, 40, 50, 100].map((drawn) => ratio(1, drawn)),
    ...[2, 4, 8, 10, 100].map((paper) => ratio(paper, 1)),
  ];
  if (drawing.variables.number("MEASUREMENT", 1) === 1) return metric;
  const imperial = INCHES.map((size) => ({
    name: `${size}" = 1'-0"`,
    paper: parseLengthText(size, 5) ?? 1,
    drawn: 12,
  }));
  return [...metric, ...imperial, { name: `1'-0" = 1'-0"`, paper: 12, drawn: 12 }];
}

export function addStandardScales(drawing: Drawing): void {
  for (const { name, paper, drawn } of standardScales(drawing))
    if (!scaleEntry(drawing, name)) addScale(drawing, name, paper, drawn);
}

/** Finds or creates the SCALE object of a name such as 1:75. A drawing with no scale list first gets AutoCAD's default list. */
export function ensureScale(drawing: Drawing, name: string): DrawingRecord {
  if (!dictionaryEntry(drawing, drawing.rootDictionary, "ACAD_SCALELIST")) addStandardScales(drawing);
  const known = scaleEntry(drawing, name);
  if (known) return known;
  const [paper = 0, drawn = 0] = /^[\d.]+:[\d.]+$/.test(name) ? name.split(":").map(Number) : [];
  if (paper > 0 && drawn > 0) return addScale(drawing, name, paper, drawn);
  const names = listedScales(drawing).map(({ tags }) => stringTag(tags, 300));
  throw new InvalidData(...messages().drawing.noEntry("SCALE", name, names.join(", ")));
}

export function freeKey(drawing: Drawing, dictionary: DrawingRecord, prefix: string): string {
  let number = 1;
  while (dictionaryEntry(drawing, dictionary, prefix + number)) number++;
  return prefix + number;
}

export function viewportScale(drawing: Drawing, viewport: DrawingRecord): string | undefined {
  const scale = drawing.record(stringTag(ownedObject(drawing, viewport, VIEWPORT_KEY)?.tags ?? [], 340, "0"));
  return scale && stringTag(scale.tags, 300);
}

export function setViewportScale(drawing: Drawing, viewport: DrawingRecord, name: string): void {
  const tags = parseTags(`100=AcDbXrecord|280=1|90=1|340=${ensureScale(drawing, name).handle}`);
  addToDictionary(drawing, ensureExtensionDictionary(drawing, viewport), VIEWPORT_KEY, "XRECORD", tags);
}

/** Whether a space shows annotative entities that lack the current scale. This is ANNOALLVISIBLE, stored per layout. */
export function showsAllScales(drawing: Drawing, space: DrawingRecord): boolean {
  const layout = drawing.record(stringTag(space.tags, 340, "0"))?.tags ?? [];
  return numberTag(xdataOf(layout, "AcadAnnoAV") ?? [], 1070, Number(space === drawing.modelSpace)) !== 0;
}
