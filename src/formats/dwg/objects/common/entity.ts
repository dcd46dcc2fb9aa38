// The data that every entity in a DWG has (specification 20.4.1 and 20.4.2).
import { LINEWEIGHTS } from "../../../group-codes.ts";
import { numberTag, stringTag, tagValue } from "../../../tags.ts";
import { NO_HANDLE, offsetHandle } from "../../bits/handles.ts";
import type { BitReader } from "../../bits/reader.ts";
import { B, BB, BL, BS, HARD, NEARBY, RC } from "../filer/bit-codes.ts";
import { BY_LAYER, METHOD } from "../filer/colors.ts";
import { entryName, fields } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { unfitValue } from "../filer/refusal.ts";
import { reactorsAndDictionary } from "./ownership.ts";

export const COMMON_ENTITY_CODES: ReadonlySet<number> = new Set([
  8, 6, 347, 62, 420, 430, 440, 370, 48, 60, 380, 390, 284, 348,
]);

/** The values of an entity's mode, which says whether it names its owner, or lies in paper space or model space. */
export const [OWNED, IN_PAPER_SPACE, IN_MODEL_SPACE] = [0, 1, 2];
/** The value of a two-bit field which says that a handle follows. Its other values mean ByLayer, ByBlock or a default. */
const HAS_HANDLE = 3;
const LINETYPES = ["ByLayer", "ByBlock", "Continuous"];
const MATERIALS = ["ByLayer", "ByBlock", "Global"];
const [HAS_RGB, HAS_BOOK_COLOR, HAS_TRANSPARENCY] = [0x8000, 0x4000, 0x2000];

/** The stored value for ByBlock transparency. Dropping it in a version without transparency is not reported as a loss. */
const TRANSPARENCY_BY_BLOCK = 0x1000000;

/** Subtracting a special lineweight from this gives its stored number: 29 for ByLayer (-1), 30 for ByBlock, 31 for Default. */
const SPECIAL_LINEWEIGHTS = 28;

export function lineweightOf(stored: number): number {
  return LINEWEIGHTS[stored] ?? (stored > SPECIAL_LINEWEIGHTS && stored < 32 ? SPECIAL_LINEWEIGHTS - stored : -1);
}

export function storedLineweight(lineweight: number): number {
  const stored =
    lineweight < 0 && lineweight >= -3 ? SPECIAL_LINEWEIGHTS - lineweight : LINEWEIGHTS.indexOf(lineweight);
  if (stored < 0) throw unfitValue(lineweight);
  return stored;
}

function owner(filer: Filer): number {
  const { modelSpace, paperSpace } = filer.context;
  const mode = filer.choice(BB, "mode", (original) => {
    const space = filer.owner === modelSpace ? IN_MODEL_SPACE : filer.owner === paperSpace ? IN_PAPER_SPACE : OWNED;
    return original === OWNED && filer.recall("owner") === filer.owner ? OWNED : space;
  });
  filer.owner = mode === OWNED ? filer.store(NEARBY, filer.owner) : mode === IN_MODEL_SPACE ? modelSpace : paperSpace;
  filer.remember("owner", filer.owner);
  return mode;
}

function isInPaperSpace({ context, owner }: Filer, isMember: boolean): boolean {
  if (isMember) return numberTag(context.objectOf(owner)?.tags ?? [], 67) === 1;
  const name = context.nameOf(owner);
  return name !== undefined && name[0] === "*" && name.slice(0, 12).toUpperCase() === "*PAPER_SPACE";
}

/** Reads or writes an entity's links to its neighbours, which files before 2004 store unless the handles are consecutive. */
function links(filer: Filer): void {
  const { structure, handle } = filer;
  const before = offsetHandle(handle, "1", -1);
  const after = offsetHandle(handle, "1", 1);
  const adjacent = structure.previous === before && structure.next === after;
  const implied = filer.choice(B, "no links", (original) => (adjacent ? (original ?? 1) : 0));
  structure.previous = implied ? before : filer.store(NEARBY, structure.previous ?? NO_HANDLE);
  structure.next = implied ? after : filer.store(NEARBY, structure.next ?? NO_HANDLE);
}

/** Finds the handle of a named entry, such as a material, in one of the dictionaries under the root. */
function dictionaryEntry(filer: Filer, dictionary: string, name: string): string | undefined {
  const lookUp = (handle: string | undefined, key: string) => {
    const tags = (handle && filer.context.objectOf(handle)?.tags) || [];
    const index = tags.findIndex(([code, value]) => code === 3 && String(value).toUpperCase() === key.toUpperCase());
    return index < 0 ? undefined : (tags[index + 1]?.[1] as string);
  };
  return lookUp(lookUp(filer.context.rootDictionary, dictionary), name);
}

/** Reads or writes an entity's colour (bit code ENC). A colour from a book is a separate DBCOLOR object. */
function entityColor(filer: Filer): void {
  let index = filer.takeNumber(62, BY_LAYER);
  let rgb = filer.take(420) as number | undefined;
  let name = filer.takeText(430);
  let transparency = filer.take(440) as number | undefined;
  let book = name ? (filer.recall<string>(`color=${name}`) ?? dictionaryEntry(filer, "ACAD_COLOR", name)) : undefined;
  if (name && (!book || filer.release < 2004)) filer.lose([430, name]);
  if (filer.release < 2004) {
    if (rgb !== undefined) filer.lose([420, rgb]);
    if (transparency && transparency !== TRANSPARENCY_BY_BLOCK) filer.lose([440, transparency]);
    filer.showUnless(62, filer.store(BS, index), BY_LAYER);
    return;
  }
  const wanted = (book ? HAS_BOOK_COLOR : 0) | (book || rgb !== undefined ? HAS_RGB : 0);
  const stored = filer.choice(BS, "color", (original = -1) => {
    const flags = wanted | (transparency === undefined ? 0 : HAS_TRANSPARENCY);
    return book && (original & 0xe000) === flags && filer.recall("book") === book ? original : flags | (index & 0x1ff);
  });
  index = stored & 0x1ff;
  if (stored & HAS_BOOK_COLOR) {
    book = filer.store(HARD, book ?? NO_HANDLE);
    const tags = filer.context.objectOf(book)?.tags ?? [];
    [index, rgb, name] = [numberTag(tags, 62, index), tagValue(tags, 420) as number | undefined, stringTag(tags, 430)];
    filer.remember("book", book);
    filer.remember(`color=${name}`, book);
  } else if (stored & HAS_RGB) {
    const withMethod = (shown: number) => (METHOD.rgb << 24) | (shown & 0xffffff);
    rgb = filer.converted(BL, "true color", rgb ?? 0, withMethod, (value) => value & 0xffffff);
  }
  if (stored & HAS_TRANSPARENCY) transparency = filer.store(BL, transparency ?? 0);
  filer.showUnless(62, index, BY_LAYER);
  if (rgb !== undefined) filer.show(420, rgb);
  if (name) filer.show(430, name);
  if (transparency !== undefined) filer.show(440, transparency);
}

function linetypeForm(filer: Filer, name: string): number {
  const implied = filer.reading ? 0 : LINETYPES.findIndex((known) => known.toUpperCase() === name.toUpperCase());
  if (filer.release < 2000) return filer.choice(B, "by layer", (was) => (implied ? 0 : (was ?? 1))) ? 0 : HAS_HANDLE;
  return filer.choice(BB, "linetype form", (original) =>
    implied < 0 || (original === HAS_HANDLE && filer.recall("linetype") === name.toUpperCase()) ? HAS_HANDLE : implied,
  );
}

function linetype(filer: Filer): void {
  const given = filer.takeText(6, "ByLayer");
  const form = linetypeForm(filer, given);
  if (form === 0) return;
  const { context } = filer;
  const implied = LINETYPES[form];
  const name = implied
    ? (context.nameOf(context.handleOf("LTYPE", implied) ?? NO_HANDLE) ?? implied)
    : entryName(filer, "LTYPE", given);
  filer.remember("linetype", (name || "ByLayer").toUpperCase());
  if (name && name.toUpperCase() !== "BYLAYER") filer.show(6, name);
}

function material(filer: Filer): void {
  const implied = (form: number) => dictionaryEntry(filer, "ACAD_MATERIAL", MATERIALS[form] ?? "");
  const given = filer.take(347) as string | undefined;
  const form = filer.choice(BB, "material form", (original) => {
    if (given === undefined) return 0;
    if (original === HAS_HANDLE) return original;
    return [0, 1, 2].find((candidate) => implied(candidate) === given) ?? HAS_HANDLE;
  });
  const handle = form === HAS_HANDLE ? filer.store(HARD, given ?? NO_HANDLE) : form > 0 && implied(form);
  if (handle) filer.show(347, handle);
}

function plotStyle(filer: Filer): void {
  const given = filer.take(390) as string | undefined;
  const usual = given !== undefined || filer.recall("plot style is null") ? HAS_HANDLE : 0;
  const form = filer.store(BB, filer.takeNumber(380, usual));
  const handle = form === HAS_HANDLE ? filer.store(HARD, given ?? NO_HANDLE) : undefined;
  if (handle === NO_HANDLE) filer.remember("plot style is null", true);
  else filer.showUnless(380, form, 0);
  if (handle && handle !== NO_HANDLE) filer.show(390, handle);
}

function visualStyles(filer: Filer): void {
  const given = filer.take(348) as string | undefined;
  const full = filer.store(B, Number(given !== undefined));
  const parts = filer.hidden(BB, "face and edge styles");
  if (full) filer.show(348, filer.store(HARD, given ?? NO_HANDLE));
  if (parts & 2) fields(filer, "face style H");
  if (parts & 1) fields(filer, "edge style H");
}

/** Reads or writes the data common to all entities, from the mode on. `isMember` marks a vertex, attribute or SEQEND. */
export function commonEntityData(filer: Filer, isMember = false): void {
  const { release } = filer;
  const mode = owner(filer);
  reactorsAndDictionary(filer);
  filer.order("AcDbEntity 67 8 6 347 62 420 430 440 48 60 370 380 390 284 348");
  if (mode === IN_PAPER_SPACE || (mode === OWNED && filer.reading && isInPaperSpace(filer, isMember)))
    filer.show(67, 1);
  if (release < 2000) {
    fields(filer, "layer LAYER 8=0");
    linetype(filer);
  }
  if (release < 2004) links(filer);
  entityColor(filer);
  fields(filer, "linetype scale BD 48?=1");
  if (release >= 2000) {
    fields(filer, "layer LAYER 8=0");
    linetype(filer);
  }
  if (release >= 2007) material(filer);
  fields(filer, "2007+ shadows RC 284?");
  if (release >= 2000) plotStyle(filer);
  if (release >= 2010) visualStyles(filer);
  const lowestBit = (flags: number) => flags & 1;
  filer.showUnless(60, filer.converted(BS, "invisible", filer.takeNumber(60), Number, lowestBit), 0);
  if (release < 2000) {
    // In a version without lineweights, ByLayer, ByBlock and Default all count as no lineweight.
    const lineweight = filer.takeNumber(370, -1);
    if (lineweight >= 0) filer.lose([370, lineweight]);
  } else
    filer.showUnless(
      370,
      filer.converted(RC, "lineweight", filer.takeNumber(370, -1), storedLineweight, lineweightOf),
      -1,
    );
  filer.order();
}

/** Skips the data common to all entities, leaving its handles unread. Returns whether the entity is invisible. */
export function skipCommonEntityData(data: BitReader, release: number): boolean {
  data.bitPair();
  data.bitLong();
  data.skip(release < 2000 || release >= 2013 ? 2 : 1);
  const color = data.bitShort();
  if (release >= 2004 && (color & (HAS_RGB | HAS_BOOK_COLOR)) === HAS_RGB) data.bitLong();
  if (release >= 2004 && color & HAS_TRANSPARENCY) data.bitLong();
  data.bitDouble();
  data.skip((release >= 2000 ? 4 : 0) + (release >= 2007 ? 10 : 0) + (release >= 2010 ? 3 : 0));
  const isInvisible = (data.bitShort() & 1) === 1;
  if (release >= 2000) data.rawChar();
  return isInvisible;
}
