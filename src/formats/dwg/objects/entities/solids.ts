// The DWG layouts of REGION, 3DSOLID and BODY (20.4.41). Their shapes are ACIS data, kept in a separate section from 2013.
import { messages } from "../../../../base/messages/messages.ts";
import { parseTags } from "../../../tag-text.ts";
import type { Tags } from "../../../tags.ts";
import { impossibleValue } from "../../bits/malformed.ts";
import { BitReader } from "../../bits/reader.ts";
import { B, BL, BS, bytes, COUNTED_BYTES } from "../filer/bit-codes.ts";
import { showBinary, takeBinary } from "../filer/chunks.ts";
import { fields, list } from "../filer/fields.ts";
import type { BitCode, Filer } from "../filer/filer.ts";
import { Refusal } from "../filer/refusal.ts";
import { entity, type Layout } from "../layout.ts";

const [AS_TEXT, AS_BINARY] = [1, 2];
const [BLOCK_SIZE, LONGEST_GROUP] = [4096, 255];
const END_OF_BINARY = /End.{1,2}of.{1,2}(ACIS|ASM).{1,2}data/s;

/** The wireframe tags that AutoCAD stores for a solid that it has not drawn yet. */
const EMPTY_WIREFRAME = parseTags("290=1|290=0|90=4|290=0|90=0");

/** A bit code for binary ACIS data, which has no size, only an end mark. */
const BINARY_DATA: BitCode<Buffer> = {
  empty: Buffer.alloc(0),
  read({ data }) {
    const ahead = new BitReader(data.data, data.position, data.end).bytes(data.remaining >>> 3);
    const mark = END_OF_BINARY.exec(ahead.toString("latin1"));
    if (!mark) throw impossibleValue("ACIS");
    return data.bytes(mark.index + mark[0].length);
  },
  write: ({ data }, value) => data.bytes(value),
};

/** Reads or writes ACIS text, which is scrambled alike in DWG and DXF. Each line is a group 1, after any overflow in 3s. */
function textData(filer: Filer): void {
  let text = "";
  for (let code = filer.nextCode(); code === 1 || code === 3; code = filer.nextCode()) {
    text += filer.takeText(code) + (code === 1 ? "\n" : "");
  }
  const cut = (all: string) => all.match(new RegExp(`.{1,${BLOCK_SIZE}}`, "gs")) ?? [];
  const blocks = filer.recall<string[]>(`blocks=${text}`) ?? cut(text);
  const stored: string[] = [];
  do stored.push(filer.store(COUNTED_BYTES, Buffer.from(blocks[stored.length] ?? "", "latin1")).toString("latin1"));
  while (stored.at(-1));
  const lines = stored
    .join("")
    .replace(/\r?\n$/, "")
    .split(/\r?\n/);
  filer.remember(`blocks=${lines.join("\n")}\n`, stored);
  for (const line of lines) {
    const pieces = line.match(new RegExp(`.{1,${LONGEST_GROUP}}`, "gs")) ?? [""];
    for (const [index, piece] of pieces.entries()) filer.show(index < pieces.length - 1 ? 3 : 1, piece);
  }
}

/** Reads or writes a solid's ACIS data. No DXF has the binary form, so our tags give it as format 2 with groups 310. */
function shapeData(filer: Filer): void {
  const given = filer.takeNumber(70, AS_TEXT);
  if (filer.store(B, Number(filer.nextCode() === undefined || filer.nextCode() === 350))) {
    filer.show(70, AS_TEXT);
    return;
  }
  if (given === AS_BINARY && filer.release < 2004) throw new Refusal(messages().dwgObjects.solidInOtherForm);
  filer.hidden(B, `unknown of form ${filer.release < 2004}`, Number(given === AS_TEXT));
  const form = filer.store(BS, given);
  filer.show(70, form);
  if (form === AS_TEXT) textData(filer);
  else if (form === AS_BINARY) showBinary(filer, filer.store(BINARY_DATA, takeBinary(filer)));
  else throw impossibleValue(form);
}

function wire(filer: Filer): void {
  fields(filer, "type RC 70, marker BL 91, color BS 71, index BL 92");
  list(filer, "points BL 93", "point 3BD 10");
  if (!fields(filer, "is transformed B 290")) return;
  fields(filer, "x 3BD 10, y 3BD 10, z 3BD 10, move 3BD 10, scale 3BD 10, turns B 290, mirrors B 290, shears B 290");
}

/** Reads or writes a solid's wireframe, the lines with which a CAD program last drew it. */
function wireframe(filer: Filer): void {
  if (fields(filer, "has wireframe B 290")) {
    if (fields(filer, "has point B 290")) fields(filer, "point 3BD 10");
    if (fields(filer, "isolines BL 90, has isolines B 290")) list(filer, "wires BL 90", () => wire(filer));
    list(filer, "silhouettes BL 90", () => {
      fields(filer, filer.release < 2010 ? "viewport BL 160" : "viewport BLL 160");
      fields(filer, "target 3BD 10, direction 3BD 10, up 3BD 10, is perspective B 290");
      if (fields(filer, "has wires B 290")) list(filer, "wires BL 90", () => wire(filer));
    });
  }
  if (!fields(filer, "has no second shape B 291=1")) throw impossibleValue("ACIS");
}

/** Reads or writes the GUID that identifies this revision of a solid's shape. */
function revision(filer: Filer): void {
  const given = Buffer.from(filer.takeText(2).replace(/[{}-]/g, "").padEnd(32, "0"), "hex");
  const shown = Buffer.alloc(16);
  fields(filer, "has revision B 290=1");
  shown.writeInt32BE(filer.store(BL, given.readInt32BE(0)), 0);
  for (const at of [4, 6]) shown.writeInt16BE(filer.store(BS, given.readInt16BE(at)), at);
  filer.store(bytes(8), given.subarray(8, 16)).copy(shown, 8);
  filer.show(2, `{${shown.toString("hex").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-")}}`);
  fields(filer, "end mark BL");
}

function solid(type: string, number: number): Layout {
  return entity(type, { number, mayVary: true }, (filer) => {
    const { release, structure } = filer;
    filer.subclass("AcDbModelerGeometry");
    const isApart = filer.peek(290) !== undefined;
    const isHere = filer.peek(1) !== undefined || filer.peek(310) !== undefined;
    const lacksShape = isApart && !structure.hasStoredData && !filer.recall("is empty");
    if (release < 2013 ? isApart : isHere || lacksShape) throw new Refusal(messages().dwgObjects.solidInOtherForm);
    if (release < 2013) {
      filer.ignore(2);
      shapeData(filer);
    } else filer.remember("is empty", !structure.hasStoredData);
    filer.remember(
      "wireframe",
      filer.aside(() => wireframe(filer), filer.recall<Tags>("wireframe") ?? EMPTY_WIREFRAME),
    );
    if (release >= 2007) list(filer, "materials BL", "index BL, reference BL, material H");
    if (release >= 2013) revision(filer);
    if (type === "3DSOLID") fields(filer, "2007+ AcDb3dSolid, 2007+ history H3 350~");
  });
}

export const SOLIDS = [solid("REGION", 37), solid("3DSOLID", 38), solid("BODY", 39)];
