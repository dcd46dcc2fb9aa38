// Texts and points as files really hold them, and the limits on what is written.
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { createEntity, getProp, setProps } from "../../../src/drawing/objects/index.ts";
import { addBlock } from "../../../src/drawing/structure/blocks.ts";
import { tagValue, tagValues } from "../../../src/formats/tags.ts";
import { writeDxf } from "../../../src/storage/dxf/write.ts";
import { blankDrawing } from "../../../src/storage/open.ts";
import { newSession } from "../../autocad/support.ts";
import { dxfText, read, reopened } from "../../drawing/support.ts";

const textOf = (drawing) => getProp(drawing, drawing.entities()[0], "text");
const longestLine = (bytes) =>
  Math.max(
    ...bytes
      .toString("latin1")
      .split(/\r?\n/)
      .map(({ length }) => length),
  );

function withText(drawing, type, text) {
  createEntity(drawing, type, { position: [0, 0], height: 1, text });
  return drawing;
}

test.each([
  ["AC1009", "ANSI_1252", 36],
  ["AC1009", "ANSI_936", 127],
  ["AC1018", "ANSI_1252", 292],
  ["AC1027", "ANSI_1252", 683],
])("the limit on a text in %s, %s counts the bytes that are written", (version, codePage, most) => {
  const lossesWith = (count) =>
    writeDxf(withText(read(dxfText("0|POINT", { version, codePage })), "text", "墙".repeat(count))).losses;
  expect([lossesWith(most), lossesWith(most + 1)]).toEqual([[], [expect.stringContaining("bytes")]]);
});

test.each(["AC1015", "AC1018", "AC1027"])(
  "an MTEXT in %s is cut after it is escaped, and reads back whole",
  (version) => {
    const text = "墙^ 😀é".repeat(200);
    const drawing = withText(blankDrawing(version), "mtext", text);
    const { bytes, losses } = writeDxf(drawing);
    expect([losses, longestLine(bytes) <= 250, textOf(read(bytes))]).toEqual([[], true, text]);
    const short = reopened(withText(blankDrawing(version), "mtext", "墙".repeat(200)));
    expect(tagValues(short.entities()[0].tags, 1)).toEqual(["墙".repeat(200)]);
  },
);

test.each([
  ["AC1018", undefined],
  ["AC1021", 0],
])("groups of the 2007 format are written only from then on (%s)", (version, value) => {
  const drawing = withText(blankDrawing(version), "mtext", "a");
  addBlock(drawing, "B");
  const saved = reopened(drawing);
  expect([tagValue(saved.entities()[0].tags, 46), tagValue(saved.block("B").tags, 281)]).toEqual([value, value]);
});

test("a ban on exploding a block is a loss where the format has none", () => {
  const drawing = blankDrawing("AC1018");
  setProps(drawing, addBlock(drawing, "B"), { explodable: false });
  expect(writeDxf(drawing).losses).toEqual([expect.stringContaining("280")]);
});

test.each([
  ["\\M+ code", "ANSI_932", "\\M+19195\\M+19|1|195", "装装"],
  ["\\U+ code", "ANSI_1252", "a\\U|3|+58|1|99", "a墙"],
  ["GBK character", "ANSI_936", `${iconv.encode("客", "gbk").toString("latin1").split("").join("|1|")}`, "客"],
])("a %s that is split between two pieces is read whole", (_name, codePage, pieces, text) => {
  const content = dxfText(`0|MTEXT|10|0|20|0|40|1|3|${pieces}`, { version: "AC1018", codePage });
  const drawing = read(Buffer.from(content, "latin1"));
  const byActivex = newSession({ drawing }).run("(vla-get-TextString (vlax-ename->vla-object (entlast)))");
  expect([textOf(drawing), byActivex]).toEqual([text, `"${text}"`]);
});

test("a zero after a value is no part of it", () => {
  const drawing = read(dxfText("0|TEXT\0|5|2A\0|8|0\0|1|hall\0|10|1\0|20|2|40|2.5"));
  expect([drawing.tableEntries("LAYER").map(({ name }) => name), textOf(drawing)]).toEqual([["0"], "hall"]);
});

test("a point with no z has three numbers, except in a light polyline", () => {
  const entities = "0|LINE|10|1|20|2|11|3|21|4|0|CIRCLE|38|7|10|1|20|2|40|1|0|LWPOLYLINE|90|1|10|1|20|2";
  expect(
    read(dxfText(entities))
      .entities()
      .map(({ tags }) => tagValue(tags, 10)),
  ).toEqual([
    [1, 2, 0],
    [1, 2, 7],
    [1, 2],
  ]);
});
