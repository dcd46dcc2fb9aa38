import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { createEntity, setProps } from "../../src/drawing/objects/index.ts";
import { addBlock } from "../../src/drawing/structure/blocks.ts";
import { layoutNamed } from "../../src/drawing/structure/layouts.ts";
import { withTag } from "../../src/formats/tags.ts";
import { utf16Hex } from "../../src/render/output/pdf-file.ts";
import { plotDrawing } from "../../src/render/plot.ts";
import { sheetsOf } from "../../src/render/sheets.ts";
import { encodeDrawing } from "../../src/storage/save.ts";
import { runVerb, VerbSession } from "../../src/verbs/index.ts";
import { drawingOf, put } from "../render/drawings.ts";
import { folderWith } from "../support/files.ts";

const rectangle = (drawing, [x, y], [width, height], props = {}, owner = undefined) => {
  const points = `${x},${y};${x + width},${y};${x + width},${y + height};${x},${y + height}`;
  return createEntity(drawing, "polyline", { points, closed: true, ...props }, owner);
};

/** Three A3 title blocks, made out of reading order. */
function framedDrawing() {
  const drawing = drawingOf();
  const block = addBlock(drawing, "TK");
  rectangle(drawing, [0, 0], [420, 297], {}, block);
  rectangle(drawing, [25, 5], [390, 287], {}, block);
  for (const [i, tag] of ["JOB", "NO", "TITLE"].entries())
    createEntity(drawing, "attdef", { tag, position: [300, 10 + 10 * i], height: 4 }, block);
  for (const [position, scale, NO, TITLE] of [
    ["0,-50000", 137, "J-03", "Stair details"],
    ["50000,200", 1, "J-02", "二层平面图"],
    ["0,0", 100, "J-01", "一层平面图"],
  ])
    createEntity(drawing, "insert", { name: "TK", position, scale, attributes: { JOB: "School", NO, TITLE } });
  return drawing;
}

const pagesOf = (drawing, options = {}) =>
  [...sheetsOf(drawing, options)].map(({ name, paper, scale }) => `${name} ${paper.join("x")} ${scale}`);

async function setOfThree() {
  const laidOut = drawingOf();
  const { block } = layoutNamed(laidOut, "Layout1");
  createEntity(laidOut, "mtext", { position: "50,50", height: 5, text: "General notes\\Pand keys" }, block);
  const bytes = async (drawing) => (await encodeDrawing(drawing, "dxf")).bytes;
  const folder = folderWith({
    "A2.dxf": await bytes(framedDrawing()),
    "A10.dxf": await bytes(laidOut),
    "empty.dxf": await bytes(drawingOf()),
    "broken.txt": "no drawing",
  });
  const publish = async (args, options) =>
    (await runVerb(new VerbSession({ folder }), "publish", { drawings: ["*.dxf"], out: "set.pdf", ...args }, options))
      .reply;
  return { folder, publish };
}

test("frames come in reading order, each at its own scale and named from its title block", () => {
  const drawing = framedDrawing();
  expect(pagesOf(drawing)).toEqual([
    "J-01 一层平面图 420x297 1:100",
    "J-02 二层平面图 420x297 1:1",
    "J-03 Stair details 420x297 1:137",
  ]);
  expect(pagesOf(drawing, { nameTags: ["no", "job"] })[0]).toBe("J-01 School 420x297 1:100");
});

test("frames follow their sheet numbers, wherever they lie", () => {
  const drawing = framedDrawing();
  setProps(drawing, drawing.entities()[0], { attributes: { NO: "J-00" } });
  expect(pagesOf(drawing).map((page) => page.slice(0, 4))).toEqual(["J-00", "J-01", "J-02"]);
  expect(pagesOf(drawing, { order: "down" }).map((page) => page.slice(0, 4))).toEqual(["J-01", "J-02", "J-00"]);
});

test("a frame whose title block is blank is named by its heading, and never by a note", () => {
  const notes = [1, 2, 3].flatMap((i) =>
    [0, 50000].map((x) => `TEXT 10=${x + 3000},${i * 5000},0|40=${299 + i}|1=n${i}`),
  );
  const drawing = drawingOf("TEXT 10=9000,26000,0|40=700|1=屋顶平面图", ...notes);
  for (const x of [0, 50000]) rectangle(drawing, [x, 0], [42000, 29700]);
  expect(pagesOf(drawing)).toEqual(["屋顶平面图 420x297 1:100", "Model 2 420x297 1:100"]);
});

test("bordered frames of no standard size are found, and named from loose text in the same cells", () => {
  const drawing = drawingOf("TEXT 10=11000,2000,0|40=400|1=-0.50");
  for (const [x, title, number] of [
    [0, "Roof", "A29"],
    [20000, "Plan", "A28"],
  ]) {
    rectangle(drawing, [x, 0], [15300, 11100]);
    rectangle(drawing, [x + 600, 600], [14100, 9900]);
    put(drawing, `TEXT 10=${x + 10000},900,0|40=300|1=${title}`);
    put(drawing, `TEXT 10=${x + 13500},900,0|40=200|1=${number}`);
  }
  expect([...sheetsOf(drawing, {})].map(({ name }) => name)).toEqual(["Plan A28", "Roof A29"]);
});

test.each([
  [[420, 297], 3, "420x297 1:1"],
  [[42050, 29700], 150, "841x594 1:50"],
  [[21000, 29700], 350, "210x297 1:100"],
  [[59400, 42000], 500, "594x420 1:100"],
  [[105100, 59400], 300, "1051x594 1:100"],
])("an outline of %s with text %d high is %s, in plot too", (size, height, expected) => {
  const drawing = drawingOf(`TEXT 10=100,200,0|40=${height}|1=Plan`);
  rectangle(drawing, [0, 0], size);
  expect(pagesOf(drawing)).toEqual([`Model 1 ${expected}`]);
  const { paper, scale, cropped } = plotDrawing(drawing);
  expect([`${paper.join("x")} ${scale}`, cropped]).toEqual([expected, false]);
});

test("a room with a paper's proportions is no frame, unless it is chosen", () => {
  const lines = [1, 2, 3, 4].map((i) => `LINE 10=9000,0,0|11=30000,${i * 5000},0`);
  const drawing = drawingOf("TEXT 10=100,100,0|40=250|1=Store", ...lines);
  const room = rectangle(drawing, [0, 0], [4200, 2970]);
  expect(pagesOf(drawing)).toEqual(["Model 420x297 1:100"]);
  expect([...sheetsOf(drawing, { frames: [room] })]).toMatchObject([{ scale: "1:10", notDrawn: [{ count: 4 }] }]);
});

test.each([
  ["5000,5000", "45=1920", "10=6,4.5,0|40=12|41=9|12=6,4.5|45=12"],
  ["17,11", "45=20|42=0", "10=0,0,0|40=72|41=35|12=15,7|45=35|42=50"],
])(
  "a layout as Revit exports it goes on its frame's paper, with its first viewport's view of %s",
  (at, view, paper) => {
    const drawing = drawingOf(`TEXT 10=${at},0|40=1|1=Lobby`);
    const { record, block } = layoutNamed(drawing, "Layout1");
    drawing.update(
      record,
      [44, 45, 72].reduce((tags, code) => withTag(tags, code, 0, "AcDbPlotSettings"), record.tags),
    );
    put(drawing, `VIEWPORT 10=17,11,0|40=30|41=20|68=1|69=1|12=${at}|${view}`, block);
    put(drawing, `VIEWPORT 68=2|69=2|${paper}`, block);
    rectangle(drawing, [0, 0], [34, 22], {}, block);
    const [sheet, ...others] = sheetsOf(drawing, {});
    expect([sheet, ...others]).toMatchObject([{ paper: [863.6, 558.8], scale: "1:1", notDrawn: [] }]);
    expect(sheet.page.list.items.map(({ text }) => text)).toContain("Lobby");
  },
);

test("an A1 sheet on a layout that was left at A3 goes on A1", () => {
  const drawing = drawingOf();
  rectangle(drawing, [0, 0], [841, 594], {}, layoutNamed(drawing, "Layout1").block);
  expect(pagesOf(drawing)).toEqual(["Layout1 841x594 1:1"]);
});

test("a drawing that cannot be read is named, and the others are published", async () => {
  const { folder, publish } = await setOfThree();
  const reply = await publish({ drawings: ["broken.txt", "A2.dxf"] });
  expect(reply).toMatchObject({ ok: false, failures: [{ file: "broken.txt" }], pages: { length: 3 } });
  expect(readdirSync(folder)).toContain("set.pdf");
});

test("a dry run lists the pages, and a failure leaves no file", async () => {
  const { folder, publish } = await setOfThree();
  const [before, onProgress] = [readdirSync(folder), vi.fn()];
  const reply = await publish({ dryRun: true, props: { frames: "insert[name=TK]" } }, { onProgress });
  expect(reply).toMatchObject({ ok: true, skipped: ["empty.dxf"] });
  expect(reply.pages.map(({ file }) => file)).toEqual(["A2.dxf", "A2.dxf", "A2.dxf", "A10.dxf"]);
  expect(onProgress).toHaveBeenCalledTimes(3);
  expect((await publish({ drawings: ["broken.txt"] })).error.message).toContain("broken.txt");
  expect((await publish({ drawings: ["empty.dxf"] })).error.code).toBe("empty");
  expect(readdirSync(folder)).toEqual(before);
});

test.skipIf(spawnSync("pdftotext", ["-v"]).error)("the PDF has bookmarks, and each page its own text", async () => {
  const { publish } = await setOfThree();
  const { output } = await publish();
  const pages = execFileSync("pdftotext", [output, "-"], { encoding: "utf8" }).split("\f");
  expect(pages.map((page) => page.trim().split(/\n+/).sort())).toEqual([
    ["J-01", "School", "一层平面图"],
    ["J-02", "School", "二层平面图"],
    ["J-03", "School", "Stair details"],
    ["General notes", "and keys"],
    [""],
  ]);
  expect(readFileSync(output, "latin1")).toContain(`/Title<feff${utf16Hex("J-02 二层平面图")}>/Dest`);
  expect((await publish()).error.code).toBe("file-exists");
});
