// The typed value of a text field or a table cell (specification 20.4.99).
import type { Vec3 } from "../../../../geometry/vector.ts";
import { withoutClosingZero } from "../../bits/code-page.ts";
import { impossibleValue } from "../../bits/malformed.ts";
import { BL, COUNTED_BYTES, RD2, RD3, TV } from "../filer/bit-codes.ts";
import { binary, textChunks } from "../filer/chunks.ts";
import { fields } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";

export const VALUE_TYPES = {
  unknown: 0,
  long: 1,
  double: 2,
  string: 4,
  date: 8,
  point: 16,
  point3: 32,
  object: 64,
  general: 512,
};
/** The flag which says that a value has only a type and no content, and the flags that an ordinary value has. */
export const [IS_EMPTY, USUAL_VALUE_FLAGS] = [1, 6];

/** Maps the group code of a long text's earlier pieces to that of its last piece. */
export const VALUE_PIECES = { 2: 1, 303: 302 };

/** Takes a long text from consecutive tags: pieces with the code `earlier`, and then one with the code `last`. */
function takePieces(filer: Filer, earlier: number, last: number): string {
  let text = "";
  while (filer.nextCode() === earlier) text += filer.takeText(earlier);
  return filer.nextCode() === last ? text + filer.takeText(last) : text;
}

function showPieces(filer: Filer, text: string, earlier: number, last: number): void {
  const chunks = textChunks(text);
  for (const [index, chunk] of chunks.entries()) filer.show(index < chunks.length - 1 ? earlier : last, chunk);
}

/** Reads or writes a text value. Unlike other texts it is in the data stream in every version, after its size in bytes. */
function string(filer: Filer): void {
  const unicode = filer.release >= 2007;
  const { codePage } = filer.context;
  const toStored = (text: string) =>
    Buffer.from(`${unicode ? text : codePage.encode(text)}\0`, unicode ? "utf16le" : "latin1");
  const toShown = (stored: Buffer) =>
    unicode ? withoutClosingZero(stored.toString("utf16le")) : codePage.decode(stored.toString("latin1"));
  const name = `string ${unicode ? "" : codePage.number}`;
  showPieces(filer, filer.converted(COUNTED_BYTES, name, takePieces(filer, 2, 1), toStored, toShown), 2, 1);
}

function contents(filer: Filer, type: number): void {
  if (type === VALUE_TYPES.unknown || type === VALUE_TYPES.long) {
    filer.show(91, filer.store(BL, filer.nextCode() === 91 ? filer.takeNumber(91) : 0));
  } else if (type === VALUE_TYPES.double) fields(filer, "number BD 140");
  else if (type === VALUE_TYPES.string || type === VALUE_TYPES.general) string(filer);
  else if (type === VALUE_TYPES.object) fields(filer, "object H 330");
  else if (type === VALUE_TYPES.date) {
    const tags = [];
    for (let code = filer.nextCode(); code === 310 || (code === 92 && !tags.length); code = filer.nextCode()) {
      tags.push([code, filer.take(code) ?? ""] as const);
    }
    filer.showAll(filer.aside(() => binary(filer, 92), tags));
  } else if (type === VALUE_TYPES.point || type === VALUE_TYPES.point3) {
    const [size, code] = type === VALUE_TYPES.point ? [16, RD2] : [24, RD3];
    const given = filer.nextCode() === 11 ? filer.takePoint(11) : undefined;
    if (filer.store(BL, given ? size : 0)) filer.show(11, filer.store(code, given as Vec3));
  } else throw impossibleValue(type);
}

/** Reads or writes a typed value. When writing, its tags must come next, and may be in the form of any version. */
export function value(filer: Filer): void {
  const hasFlags = filer.nextCode() === 93;
  const given = hasFlags ? filer.takeNumber(93) : filer.peek(90) ? 0 : IS_EMPTY;
  const flags = filer.release >= 2007 ? filer.store(BL, given) : 0;
  if (filer.release >= 2007) filer.show(93, flags);
  const givenType = filer.takeNumber(90);
  const type = filer.store(BL, filer.release < 2007 && given & IS_EMPTY ? VALUE_TYPES.unknown : givenType);
  filer.show(90, type);
  if (!(flags & IS_EMPTY)) contents(filer, type);
  else if (!hasFlags && filer.nextCode() === 91) filer.take(91);
  const [units, format] = hasFlags ? [filer.takeNumber(94), filer.takeText(300)] : [0, ""];
  const text = hasFlags ? takePieces(filer, 303, 302) : "";
  if (hasFlags) filer.take(304);
  if (filer.release < 2007) return;
  filer.show(94, filer.store(BL, units));
  filer.show(300, filer.store(TV, format));
  showPieces(filer, filer.store(TV, text), 303, 302);
  filer.show(304, "ACVALUE_END");
}
