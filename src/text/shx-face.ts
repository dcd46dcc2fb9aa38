import { iconv } from "../base/decode.ts";
import { readBytes } from "../base/files.ts";
import { type Face, type Glyph, pathNumber, remembered } from "./glyph.ts";
import { readShx } from "./shx-file.ts";
import { ShxPen } from "./shx-pen.ts";

/** The character codes at which non-Unicode SHX fonts keep the signs of `%%d`, `%%p` and `%%c`. */
const OLD_SIGN_CODES: Record<string, number[]> = { "°": [256, 127], "±": [257, 128], Ø: [258, 129] };
const DIAMETER_SIGN = 0x2205;

/** Opens an SHX font. A big font numbers its characters in the drawing's `encoding`. */
export function shxFace(file: string, encoding: string): Face {
  const font = readShx(readBytes(file));
  const codesOf = (character: string): number[] => {
    const code = character.codePointAt(0)!;
    if (font.kind === "shapes") return [...(OLD_SIGN_CODES[character] ?? []), code];
    if (font.kind === "unifont") return character === "Ø" ? [DIAMETER_SIGN, code] : [code];
    const bytes = iconv().encode(character, encoding);
    return bytes.length === 2 ? [bytes.readUInt16BE()] : [];
  };
  const drawn = (character: string, height: number): Glyph | undefined => {
    const code = codesOf(character).find((candidate) => font.shapes.has(candidate));
    if (code === undefined) return undefined;
    const pen = new ShxPen(font, 1 / height);
    pen.draw(code);
    return glyphOf(pen);
  };
  // If a font gives its height as 0, as gbcbig does, the height of 中 is used, since that character fills its cell.
  const height = font.shapes.get(0)?.[0] || drawn("中", 1)?.ink?.[3] || 1;
  return remembered((character) => drawn(character, height));
}

/** Makes a function that finds a shape of a file such as ltypeshp.shx, by name or number, at its own size. */
export function shxShapes(file: string): (key: string | number) => Glyph | undefined {
  const font = readShx(readBytes(file));
  const drawn = remembered((code) => {
    const pen = new ShxPen(font, 1);
    pen.draw(Number(code));
    return glyphOf(pen);
  });
  return (key) => {
    const code = typeof key === "number" ? key : font.names.get(key.toUpperCase());
    return code !== undefined && font.shapes.has(code) ? drawn(String(code)) : undefined;
  };
}

function glyphOf({ strokes, at }: ShxPen): Glyph {
  const [xs, ys] = [strokes.flat().map(([x]) => x), strokes.flat().map(([, y]) => y)];
  return {
    advance: at[0],
    path: strokes.map((points) => `M${points.map((point) => point.map(pathNumber).join(" ")).join("L")}`).join(""),
    filled: false,
    embolden: 0,
    ink: strokes.length ? [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)] : undefined,
  };
}
