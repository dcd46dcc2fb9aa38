import { messages } from "../base/messages/messages.ts";
export interface ShxFile {
  kind: "shapes" | "unifont" | "bigfont";
  /** Each shape's instructions, by its number. Shape 0 describes the font, starting with its height. */
  shapes: Map<number, Buffer>;
  /** Shape numbers, by upper-case name. */
  names: Map<string, number>;
}

/** Reads a compiled shape file (SHX) in any of its three layouts. */
export function readShx(bytes: Buffer): ShxFile {
  const kind = /^AutoCAD-86 (shapes|unifont|bigfont)/.exec(bytes.toString("latin1", 0, 20))?.[1] as ShxFile["kind"];
  if (!kind) throw new Error(messages().text.notShx);
  const start = bytes.indexOf(0x1a) + 1;
  const word = (at: number): number => bytes.readUInt16LE(at);
  const shapes = new Map<number, Buffer>();
  const names = new Map<string, number>();
  const keep = (code: number, at: number, length: number): number => {
    const named = bytes.subarray(at, at + length);
    if (length) shapes.set(code, named.subarray(named.indexOf(0) + 1));
    if (named[0]) names.set(named.toString("latin1", 0, named.indexOf(0)).toUpperCase(), code);
    return at + length;
  };

  if (kind === "unifont") {
    let at = keep(0, start + 6, word(start + 4));
    while (at + 4 <= bytes.length) at = keep(word(at), at + 4, word(at + 2));
  } else if (kind === "shapes") {
    const [index, count] = [start + 6, word(start + 4)];
    let at = index + count * 4;
    for (let i = 0; i < count; i++) at = keep(word(index + i * 4), at, word(index + i * 4 + 2));
  } else {
    const index = start + 6 + word(start + 4) * 4;
    for (let at = index; at < index + word(start + 2) * 8; at += 8)
      keep(word(at), bytes.readUInt32LE(at + 4), word(at + 2));
  }
  return { kind, shapes, names };
}
