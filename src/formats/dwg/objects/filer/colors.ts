// Reads and writes a DWG's colours (bit codes CMC and TC), and converts them to DXF groups.
import type { Tags } from "../../../tags.ts";
import { BL, BS, RC, TV } from "./bit-codes.ts";
import type { BitCode, Filer } from "./filer.ts";

export const [BY_BLOCK, BY_LAYER, NO_COLOR] = [0, 256, 257];
/** The values of a stored colour's highest byte, which says how to read the other bytes. */
export const METHOD = { byLayer: 0xc0, byBlock: 0xc1, rgb: 0xc2, index: 0xc3, foreground: 0xc5, none: 0xc8 };
const FOREGROUND_INDEX = 7;

interface StoredColor {
  readonly index: number;
  readonly value: number;
  /** Flags for the colour's names: 1 if its own name follows, and 2 if its colour book's does. */
  readonly flags: number;
  readonly name: string;
  readonly book: string;
}

/** A colour as a DXF has it: the colour number, the true colour, and "BOOK$NAME". */
export type ShownColor = readonly [index: number, rgb: number | undefined, name: string];

function storeColor(filer: Filer, color: StoredColor): StoredColor {
  const index = filer.store(BS, color.index);
  const value = filer.store(BL, color.value);
  const flags = filer.store(RC, color.flags);
  const name = flags & 1 ? filer.store(TV, color.name) : "";
  return { index, value, flags, name, book: flags & 2 ? filer.store(TV, color.book) : "" };
}

const TRUE_COLOR: BitCode<StoredColor> = {
  empty: { index: 0, value: 0, flags: 0, name: "", book: "" },
  read: (filer) => storeColor(filer, TRUE_COLOR.empty),
  write: storeColor,
};

export function valueOfIndex(index: number): number {
  if (index === BY_LAYER || index === BY_BLOCK) return (index === BY_LAYER ? METHOD.byLayer : METHOD.byBlock) << 24;
  return index === NO_COLOR ? METHOD.none << 24 : (METHOD.index << 24) | (index & 0xffff);
}

function indexOfValue(filer: Filer, value: number): number {
  const method = value >>> 24;
  if (method === METHOD.rgb) return filer.context.nearestIndex(value & 0xffffff);
  if (method === METHOD.byLayer || method === METHOD.byBlock) return method === METHOD.byLayer ? BY_LAYER : BY_BLOCK;
  if (method === METHOD.foreground) return FOREGROUND_INDEX;
  return method === METHOD.none ? NO_COLOR : (value << 16) >> 16;
}

function toStored([index, rgb, fullName]: ShownColor): StoredColor {
  const cut = fullName.indexOf("$");
  const [book, name] = [fullName.slice(0, Math.max(cut, 0)), fullName.slice(cut + 1)];
  const value = rgb === undefined ? valueOfIndex(index) : (METHOD.rgb << 24) | (rgb & 0xffffff);
  return { index: 0, value, flags: (name ? 1 : 0) | (book ? 2 : 0), name, book };
}

function toShown(filer: Filer, { index, value, name, book }: StoredColor): ShownColor {
  const method = value >>> 24;
  const shownIndex = method < METHOD.byLayer ? index : indexOfValue(filer, value);
  return [shownIndex, method === METHOD.rgb ? value & 0xffffff : undefined, book ? `${book}$${name}` : name];
}

/** Groups 62 to 69 have their true colour in 420 to 427, and its name in 430 to 437. */
const [RGB_OFFSET, NAME_OFFSET] = [358, 368];
export const hasTrueColor = (code: number): boolean => code >= 62 && code <= 69;

export function takeColor(filer: Filer, code: number, usual: number): ShownColor {
  if (!hasTrueColor(code)) return [filer.takeNumber(code, usual), undefined, ""];
  // An object may have several colours, so each takes the true colour and name that follow its own colour number.
  const [index, rgb, name] = filer.takeRun([code, code + RGB_OFFSET, code + NAME_OFFSET]);
  return [(index as number | undefined) ?? usual, rgb as number | undefined, (name as string | undefined) ?? ""];
}

/** Takes the next tag of a group, and if it is a colour, the true colour and name that belong to it. */
export function takeWithColor(filer: Filer, code: number): Tags {
  const codes = hasTrueColor(code) ? [code, code + RGB_OFFSET, code + NAME_OFFSET] : [code];
  return filer
    .takeRun(codes)
    .flatMap((value, index): Tags => (value === undefined ? [] : [[codes[index] ?? 0, value]]));
}

export function showColor(filer: Filer, code: number, [index, rgb, name]: ShownColor): void {
  filer.show(code, index);

  if (rgb !== undefined) filer.show(code + RGB_OFFSET, rgb);
  if (name) filer.show(code + NAME_OFFSET, name);
}

/** Reads or writes a colour. Unless it is `full`, as it is from 2004 on, only the colour number is stored. */
export function color(filer: Filer, name: string, shown: ShownColor, full = filer.release >= 2004): ShownColor {
  if (full) return filer.converted(TRUE_COLOR, name, shown, toStored, (stored) => toShown(filer, stored));
  if (shown[1] !== undefined) filer.lose([420, shown[1]]);
  return [filer.store(BS, shown[0]), undefined, ""];
}

/** Reads or writes a colour whose tag has only its number. A stored true colour is kept while that number is unchanged. */
export function colorNumber(filer: Filer, name: string, index: number, full: boolean): number {
  if (!full) return filer.store(BS, index);
  const toFull = (shown: number) => toStored([shown, undefined, ""]);
  return filer.converted(TRUE_COLOR, name, index, toFull, (stored) => toShown(filer, stored)[0]);
}

/** Reads or writes a colour whose tag is its whole packed value, in a group from 90 to 99. */
export function colorValue(filer: Filer, name: string, value: number, full = filer.release >= 2004): number {
  if (!full) return filer.converted(BS, `${name} index`, value, (shown) => indexOfValue(filer, shown), valueOfIndex);
  const toFull = (shown: number): StoredColor => ({ ...TRUE_COLOR.empty, value: shown });
  return filer.converted(TRUE_COLOR, name, value, toFull, (stored) => stored.value);
}
