import { CadproofError } from "../../base/errors.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { SavedView } from "../../drawing/records/saved-view.ts";
import { dictionaryEntry } from "../../drawing/structure/dictionaries.ts";
import { HEADER_VARIABLES } from "../../drawing/variables/header.ts";
import { isSummaryVariable } from "../../drawing/variables/summary.ts";
import { sameValue } from "../../formats/tags.ts";
import { R2004, R2007, releaseOf } from "../../formats/versions.ts";
import { droppedLosses, type Written } from "../dxf/write.ts";
import { Applier } from "./apply.ts";
import { checkHiddenData, checkRecords, differingVariables, Losses } from "./check.ts";
import { assemble, storedObjectBytes } from "./container.ts";
import { DwgDocument, rawFormat } from "./document.ts";
import { isWritableVariable, mergeWrite, traceWrite, writeVariable } from "./header.ts";
import { acad, handleNumber, type Loose, withCodec } from "./library.ts";
import { ObjectWriter } from "./object-writer.ts";
import { drawingOf } from "./read.ts";
import { writeSummary } from "./summary.ts";

const FIRST_CLASS_NUMBER = 500;

/** The library's 2007 files do not reopen, and AutoCAD is reported to reject its 2000 files. */
function writableVersion(version: string): string {
  return version < R2004 ? R2004 : version === R2007 ? "AC1024" : version;
}

const formatLoss = (from: string, to: string): string =>
  `its ${releaseOf(from)} format, which cannot be written here (it becomes ${releaseOf(to)})`;

/**
 * A file that can keep its version keeps the bytes of every untouched object, understood or not; only the changed
 * ones are encoded. Any other drawing is encoded whole. Either way the result is read again and compared.
 */
export function writeDwg(drawing: Drawing): Written {
  try {
    return writeWithout(drawing, new Map());
  } catch (error) {
    if (error instanceof CadproofError && error.code === "limit") throw error;
    const message = `The drawing cannot be written as a sound DWG: ${(error as Error).message}`;
    throw new CadproofError("unsound-dwg", message, "Nothing was saved. Save it as DXF.");
  }
}

function writeWithout(drawing: Drawing, unwritable: ReadonlyMap<DrawingRecord, string>): Written {
  const view = new SavedView(drawing);
  if (unwritable.size) view.omitWithObjects([...unwritable.keys()]);
  const origin = drawing.origin instanceof DwgDocument ? drawing.origin : undefined;
  if (origin && view.isUnchanged) return { bytes: origin.bytes, version: origin.version, losses: [] };

  const version = writableVersion(drawing.version);
  const original = origin?.version === version ? new DwgDocument(origin.bytes, "The drawing") : undefined;
  const document = original?.document ?? newDocument(drawing, version);
  const unchangedHeader =
    original &&
    traceWrite(() => new acad.DwgHeaderWriter(new Uint8Array(0), document, document.header.codePage).write());
  const applier = new Applier(drawing, view, document, original?.objects ?? new Map());
  applier.apply(recordsToApply(drawing, view, original && origin));
  if (!original) linkDictionaries(drawing, document, applier);
  const variables = original
    ? view.changedVariables
    : [
        ...storedVariables(drawing),
        ...drawing.variables.names().filter((name) => isSummaryVariable(name) && name !== "LASTSAVEDBY"),
      ];
  for (const name of variables) {
    if (isSummaryVariable(name)) writeSummary(document, name, drawing.variables.get(name)!);
    else writeVariable(document.header, name, drawing.variables.get(name)!, applier);
  }
  document.header.handleSeed = Number(drawing.store.handleSeed);

  const losses = new Losses();
  const classesChanged = declareClasses(document, applier);
  const objects = original ? keptObjects(original, applier) : new Map<number, Uint8Array>();
  const format = rawFormat(version, document.header.codePage);
  encodeDirty(applier, new ObjectWriter(document, format, applier), objects);
  const failures = new Map([...unwritable, ...applier.failures]);
  // Others already point at a new object that could not be encoded, so the work is done again without it.
  const absent = [...applier.failures].filter(
    ([record]) => view.has(record) && !objects.has(handleNumber(record.handle)),
  );
  if (absent.length) return writeWithout(drawing, new Map([...unwritable, ...absent]));
  for (const [record, reason] of failures) losses.add(record, reason);
  let headerKept = true;
  const writeHeader = (write: () => void) => {
    if (original) headerKept = mergeWrite(original.headerValues, unchangedHeader!, write);
    else write();
  };
  const bytes = withCodec(format.codec, () =>
    assemble({
      document,
      objects,
      original,
      classesChanged,
      summaryChanged: variables.some(isSummaryVariable),
      writeHeader,
    }),
  );

  const savedFile = new DwgDocument(bytes, "the result");
  const saved = drawingOf(savedFile);
  checkRecords(drawing, view, applier.dirty, saved, losses);
  if (original) checkHiddenData(drawing, applier.dirty, original, savedFile, losses);
  const lostVariables = differingVariables(drawing, saved, variables);
  return {
    bytes,
    version,
    losses: [
      ...(origin && !original ? [formatLoss(origin.version, version)] : []),
      ...(original ? [] : droppedLosses(drawing)),
      ...losses.list(),
      ...(lostVariables.length ? [`the values of ${lostVariables.join(", ")}`] : []),
      ...(headerKept ? [] : ["some header variables"]),
    ],
  };
}

function recordsToApply(drawing: Drawing, view: SavedView, origin: DwgDocument | undefined): DrawingRecord[] {
  if (!origin) return drawing.records().filter((record) => view.has(record));
  const pruned = drawing.objects().filter((object) => view.tagsOf(object) !== object.tags);
  const owners = view.removed
    .flatMap((record) => drawing.ownerOf(record) ?? [])
    .filter((owner) => view.tagsOf(owner) !== owner.tags);
  return [...new Set([...origin.implied, ...view.touched, ...pruned, ...owners])].filter((record) => view.has(record));
}

/** Those that a blank drawing has anyway are left out where the library has no place for them. */
function storedVariables(drawing: Drawing): string[] {
  return [...HEADER_VARIABLES].flatMap(([name, { initial }]) => {
    const value = drawing.variables.get(name);
    return value === undefined || (sameValue(value, initial) && !isWritableVariable(name)) ? [] : name;
  });
}

function newDocument(drawing: Drawing, version: string): Loose {
  const document = new acad.CadDocument(undefined, false);
  document.header = new acad.CadHeader(document);
  document.header.version = acad.ACadVersion[version];
  document.header.codePage = drawing.variables.string("DWGCODEPAGE", "ANSI_1252").toUpperCase();
  return Object.assign(document, { summaryInfo: new acad.CadSummaryInfo(), classes: new acad.DxfClassCollection() });
}

/** The header points at these. */
function linkDictionaries(drawing: Drawing, document: Loose, applier: Applier): void {
  const root = drawing.rootDictionary;
  const collection = (key: string) => {
    const dictionary = dictionaryEntry(drawing, root, key);
    const get = (name: string) => {
      const entry = dictionaryEntry(drawing, dictionary!, name);
      return entry && applier.objectOf(entry);
    };
    return dictionary && { handle: applier.objectOf(dictionary).handle, get };
  };
  Object.assign(document, {
    _rootDictionary: applier.objectOf(root),
    groups: collection("ACAD_GROUP"),
    layouts: collection("ACAD_LAYOUT"),
    mLineStyles: collection("ACAD_MLINESTYLE"),
    materials: collection("ACAD_MATERIAL"),
    colors: collection("ACAD_COLOR"),
  });
}

function declareClasses({ classes }: Loose, applier: Applier): boolean {
  let nextNumber = [...classes].reduce((next, { classNumber }) => Math.max(next, classNumber + 1), FIRST_CLASS_NUMBER);
  const first = nextNumber;
  for (const record of applier.dirty) {
    const object = applier.objectOf(record);
    if (object.objectType !== acad.ObjectType.UNLISTED || classes.tryGetByName(object.objectName).found) continue;
    const declaration = object.getDxfClass();
    if (declaration) classes.add(Object.assign(declaration, { classNumber: nextNumber++, instanceCount: 1 }));
  }
  return nextNumber > first;
}

function keptObjects(original: DwgDocument, applier: Applier): Map<number, Uint8Array> {
  const objects = storedObjectBytes(original);
  for (const handle of objects.keys()) {
    const chain = new Set<Loose>();
    for (let object = original.objects.get(handle); object && !chain.has(object); object = object.owner)
      chain.add(object);
    if ([...chain].some((object) => applier.isGone(object.handle))) objects.delete(handle);
  }
  return objects;
}

function encodeDirty(applier: Applier, writer: ObjectWriter, objects: Map<number, Uint8Array>): void {
  for (const record of applier.dirty) {
    if (applier.failures.has(record)) continue;
    const object = applier.objectOf(record);
    try {
      objects.set(object.handle, writer.encode(object));
    } catch (error) {
      applier.failures.set(record, (error as Error).message);
    }
  }
}
