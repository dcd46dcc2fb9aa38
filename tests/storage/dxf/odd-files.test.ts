import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { CadproofError } from "../../../src/base/errors.ts";
import {
  addToDictionary,
  ensureDictionary,
  ensureExtensionDictionary,
} from "../../../src/drawing/structure/dictionaries.ts";
import { parseTags } from "../../../src/formats/tag-text.ts";
import { pointTag, stringTag, tagValues, withoutTags, withTag } from "../../../src/formats/tags.ts";
import { writeDxf } from "../../../src/storage/dxf/write.ts";
import { unreadableEntities } from "../../../src/storage/health.ts";
import { blankDrawing, openDrawing, readDrawing } from "../../../src/storage/open.ts";
import { saveDrawing } from "../../../src/storage/save.ts";
import { dxfText, LINE, read, reopened, textTags } from "../../drawing/support.ts";
import { folderWith } from "../../support/files.ts";

const text = (value) => `0|TEXT|8|0|1|${value}|10|1|20|2|40|2.5`;
const firstText = (drawing) => stringTag(drawing.entities()[0].tags, 1);
const open = (content) => readDrawing(Buffer.from(content), "plan.dxf");

test.each([
  ["GBK", "ANSI_936", "gbk", "客厅"],
  ["GBK that is also valid UTF-8", "ANSI_936", "gbk", "墙"],
  ["UTF-8 declared as GBK", "ANSI_936", "utf8", "客厅"],
  ["UTF-8 declared as CP1251", "ANSI_1251", "utf8", "Кухня"],
  ["CP1251", "ansi_1251", "cp1251", "Кухня"],
  ["Shift-JIS with a backslash byte", "dos932", "cp932", "表U+0041"],
])("%s is read, and new text is written alike", (_name, codePage, encoding, value) => {
  const drawing = read(iconv.encode(dxfText(text(value), { codePage }), encoding));
  expect(firstText(drawing)).toBe(value);
  drawing.add("TEXT", textTags(`${value}한😀`));
  expect(
    reopened(drawing)
      .entities()
      .map(({ tags }) => stringTag(tags, 1)),
  ).toEqual([value, `${value}한😀`]);
});

test("escapes are decoded", () => {
  expect(firstText(read(dxfText(text("\\M+5BFCD\\M+5CCFC \\U+5899 a^Jb^ c"))))).toBe("客厅 墙 a\nb^c");
});

test("text in the wrong code page keeps its bytes when its entity is edited", () => {
  const drawing = read(Buffer.from(dxfText(text("\x81\x8d\x90")), "latin1"));
  const [entity] = drawing.entities();
  drawing.update(entity, withTag(entity.tags, 40, 5));
  expect(writeDxf(drawing).bytes.includes("\x81\x8d\x90", "latin1")).toBe(true);
});

test.each([
  ["CRLF", (content) => content.replaceAll("\n", "\r\n")],
  ["CR", (content) => content.replaceAll("\n", "\r")],
  ["a BOM", (content) => `\ufeff${content}`],
  ["no last line break", (content) => content.trimEnd()],
  ["a final Ctrl-Z", (content) => `${content.trimEnd()}\x1a`],
  ["comments", (content) => `999\nmade here\n${content.replace("\n40\n", "\n999\nheight\n40\n")}`],
  ["a stray line break after a text", (content) => content.replace("hall\n", "hall\n\n")],
])("a file with %s reads like the clean one, before and after an edit", async (_name, spoil) => {
  const clean = dxfText(text("hall"));
  const drawing = await open(spoil(clean));
  drawing.add("LINE", LINE);
  const values = (each) => withoutTags(each.entities()[0].tags, 330);
  for (const each of [drawing, reopened(drawing)]) expect(values(each)).toEqual(values(read(clean)));
});

test("a text broken over two lines is joined, with a warning", () => {
  const drawing = read(dxfText(text("first|second")));
  expect([firstText(drawing), drawing.warnings]).toEqual(["first\nsecond", [expect.stringContaining("line 25")]]);
});

test("a POLYLINE with no VERTEX, or no SEQEND, does not swallow what follows", () => {
  const drawing = read(dxfText("0|POLYLINE|66|1|0|SEQEND|0|POLYLINE|66|1|0|LINE|10|1|11|3|20|2|21|4"));
  expect(drawing.entities().map(({ type }) => type)).toEqual(["POLYLINE", "POLYLINE", "LINE"]);
  expect(pointTag(drawing.entities()[2].tags, 10)).toEqual([1, 2, 0]);
});

test("duplicate and missing handles are replaced, and stay the same across saves", () => {
  let drawing = read(dxfText("0|LINE|5|2A|0|CIRCLE|5|2a|0|ARC|0|POINT|0|TEXT|1|x"));
  const handles = drawing.entities().map(({ handle }) => handle);
  expect(new Set(handles).size).toBe(5);
  for (const index of [2, 0]) {
    drawing.remove(drawing.record(handles.splice(index, 1)[0]));
    handles.push(drawing.add("LINE", LINE).handle);
    drawing = reopened(drawing);
    expect(drawing.entities().map(({ handle }) => handle)).toEqual(handles);
  }
});

test("an add-on's types share one warning, so its advice is given once", async () => {
  const drawing = await open(dxfText("0|TCH_WALL|5|2A|0|OTHER|5|2B|0|TCH_PIPE|5|2C", { version: "AC1018" }));
  expect(drawing.warnings).toEqual([
    expect.stringMatching(/^1 TCH_WALL, 1 TCH_PIPE \(Tianzheng\).*TSAVEAS/),
    expect.stringMatching(/^1 OTHER entities.*as they are.$/),
  ]);
});

test("add-on entities are kept, counted and named", async () => {
  const drawing = await open(dxfText("0|TCH_WALL|5|2A|8|WALL|310|00FF|0|TCH_WALL|5|2B", { version: "AC1018" }));
  expect(drawing.warnings).toEqual([expect.stringMatching(/2 TCH_WALL \(Tianzheng\).*unreadable/)]);
  drawing.add("LINE", LINE);
  expect(unreadableEntities(reopened(drawing))).toEqual([{ type: "TCH_WALL", count: 2, application: "Tianzheng" }]);
  expect(drawing.tableEntry("LAYER", "wall").name).toBe("WALL");
});

test("blocks that contain themselves are named", async () => {
  const block = (name, inner) => `0|BLOCK|2|${name}|0|INSERT|2|${inner}|0|ENDBLK|`;
  const sections = `0|SECTION|2|BLOCKS|${block("A", "B")}${block("B", "A")}${block("C", "D")}0|ENDSEC|`;
  expect((await open(dxfText("0|INSERT|2|A", { sections }))).warnings).toEqual([expect.stringContaining(": A, B.")]);
});

test.each([
  ["", /it is empty/],
  ["%PDF-1.7", /it is a PDF/],
  ["<!DOCTYPE html>", /web page/],
  [dxfText(text("hall")).slice(0, -20), /truncated/],
  [dxfText(text("hall")).slice(0, -6), /truncated/],
  [dxfText("0|LINE|ten|1"), /line 21.*expected a group code/],
  [writeDxf(blankDrawing(), true).bytes.subarray(0, 3000), /truncated/],
])("a truncated or foreign file is refused (%#)", async (content, message) => {
  await expect(open(content)).rejects.toThrow(message);
});

test("R12 refuses what it cannot hold, and the file is untouched", async () => {
  const folder = folderWith({ "平面 图.DXF": dxfText(text("hall")) });
  const path = join(folder, "平面 图.DXF");
  const drawing = await openDrawing(path);
  drawing.add("ELLIPSE", parseTags("100=AcDbEntity|8=0|100=AcDbEllipse"));
  drawing.add("LINE", withTag(LINE, 420, 255, "AcDbEntity"));
  await expect(saveDrawing(drawing, path, { backup: true })).rejects.toThrow(/no ELLIPSE.*no true colour/s);
  expect(readdirSync(folder)).toHaveLength(1);
  const { losses, backup } = await saveDrawing(drawing, path, { backup: true, acceptLoss: true });
  expect([losses.length, readFileSync(backup, "utf8")]).toEqual([2, dxfText(text("hall"))]);
});

test("an erased entity takes its objects and its group membership out of the file", () => {
  const drawing = blankDrawing();
  const [erased, kept] = [drawing.add("LINE", LINE), drawing.add("LINE", LINE)];
  const note = addToDictionary(drawing, ensureExtensionDictionary(drawing, erased), "NOTE", "XRECORD", [
    [100, "AcDbXrecord"],
  ]);
  const members = parseTags(`100=AcDbGroup|340=${erased.handle}|340=${kept.handle}`);
  const group = addToDictionary(drawing, ensureDictionary(drawing, "ACAD_GROUP"), "G", "GROUP", members);
  const first = reopened(drawing);
  expect(first.record(note.handle).type).toBe("XRECORD");
  first.remove(first.record(erased.handle));
  const second = reopened(first);
  expect([second.record(note.handle), tagValues(second.record(group.handle).tags, 340)]).toEqual([
    undefined,
    [kept.handle],
  ]);
});

test.each([false, true])("a damaged file gives a drawing or a clear error (binary: %s)", async (binary) => {
  const sample = blankDrawing();
  sample.add("SEQEND", [], sample.add("POLYLINE", LINE));
  const { bytes } = writeDxf(sample, binary);
  const damage = fc.tuple(
    fc.nat(bytes.length),
    fc.nat(40),
    fc.constantFrom("", "0", "\n", "\0", "-", "x", "\xff", "0\r\nBLOCK\r\n"),
  );
  const property = fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 3 }), async (damages) => {
    let content = bytes.toString("latin1");
    for (const [at, length, inserted] of damages)
      content = content.slice(0, at) + inserted + content.slice(at + length);
    try {
      const drawing = await open(Buffer.from(content, "latin1"));
      for (const record of drawing.records()) expect(record.tags).toBeInstanceOf(Array);
      const count = drawing.entities().length;
      drawing.add("LINE", LINE, drawing.modelSpace);
      expect(reopened(drawing, binary).entities()).toHaveLength(count + 1);
    } catch (error) {
      if (!(error instanceof CadproofError)) throw error;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.CADPROOF_TEST_RUNS ?? 200) });
});

test("a space whose table entry has lost its name is not saved twice", async () => {
  const text = writeDxf(blankDrawing(), false).bytes.toString("latin1");
  const drawing = await open(Buffer.from(text.replace("Record\r\n  2\r\n*Paper_Space\r\n", "Record\r\n"), "latin1"));
  drawing.add("LINE", LINE, drawing.modelSpace);
  const names = reopened(drawing)
    .tableEntries("BLOCK_RECORD")
    .map(({ name }) => name);
  expect(names).toEqual(["*Model_Space", "*Paper_Space", "*Paper_Space0"]);
});
