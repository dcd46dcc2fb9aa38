import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { setProps } from "../../src/drawing/objects/index.ts";
import { addBlock } from "../../src/drawing/structure/blocks.ts";
import { layoutNamed } from "../../src/drawing/structure/layouts.ts";
import { ensureLayer } from "../../src/drawing/structure/table-entries.ts";
import { parseTags } from "../../src/formats/tag-text.ts";
import { captureView, pictureOf } from "../../src/render/capture.ts";
import { compareLists, visibleChanges } from "../../src/render/comparison.ts";
import { extentsOf } from "../../src/render/display-list.ts";
import { plotDrawing } from "../../src/render/plot.ts";
import { renderDrawing } from "../../src/render/render.ts";
import { openDrawing } from "../../src/storage/open.ts";
import { hasShared, sharedPath } from "../support/files.ts";
import { colorsOf, drawingOf, put, setLayer, square } from "./drawings.ts";

describe("display list", () => {
  test("blocks are placed, and pass on their colour and layer", () => {
    const drawing = drawingOf();
    setLayer(drawing, "A", 62, 3);
    const block = addBlock(drawing, "B", { base: [1, 0, 0] });
    put(drawing, "LINE 8=0|62=0|10=1,0,0|11=2,0,0", block);
    put(drawing, "LINE 8=0|10=1,0,0|11=1,1,0", block);
    const insert = put(drawing, "INSERT 8=A|62=1|2=B|10=10,10,0|41=2|42=3|50=90");
    expect(renderDrawing(drawing).list.items).toMatchObject([
      { handle: insert.handle, layer: "A", ink: { color: 0xff0000 }, box: [10, 10, 10, 12] },
      { layer: "A", ink: { color: 0x00ff00 }, box: [7, 10, 10, 10] },
    ]);
  });

  test("layers that are off or frozen do not show", () => {
    const drawing = drawingOf(square(0, 0, 1, "|8=OFF"), square(0, 0, 1, "|8=ICE"), square(0, 0, 1));
    setLayer(drawing, "OFF", 62, -7);
    setLayer(drawing, "ICE", 70, 1);
    expect(renderDrawing(drawing).list.items).toHaveLength(1);
  });

  test("dashes follow both linetype scales", () => {
    const drawing = drawingOf("LTYPE 2=DASHED|49=2|49=-1", "LINE 6=dashed|48=2|370=50|10=0,0,0|11=99,0,0");
    drawing.variables.set("LTSCALE", 5);
    const dashes = [14.5, 10, 20, 10, 20, 10, 14.5, 0];
    expect(renderDrawing(drawing).list.items[0].ink).toMatchObject({ dashes, weight: 0.5 });
  });

  test("blocks that hold themselves or multiply without end are cut short, and that is said", () => {
    const drawing = drawingOf("INSERT 2=LOOP", "INSERT 2=EMPTY|70=32000|71=32000", "LINE 10=0,0,0|11=1,1,0");
    put(drawing, "INSERT 2=LOOP", addBlock(drawing, "LOOP"));
    const unseen = addBlock(drawing, "EMPTY");
    for (let count = 0; count < 200; count++) put(drawing, "POINT 8=OFF", unseen);
    setLayer(drawing, "OFF", 62, -7);
    const { list, notDrawn } = renderDrawing(drawing);
    expect(notDrawn.map(({ what }) => what)).toEqual(["block LOOP inside itself", expect.stringContaining("limit")]);
    expect(list.items).toHaveLength(1);
  });

  test("a viewport scales and clips model space, without its frozen layers", () => {
    const drawing = drawingOf("LINE 10=0,0,0|11=90000,0,0", "CIRCLE 8=HIDE|10=0,0,0|40=900");
    const { block } = layoutNamed(drawing, "Layout1");
    const { handle } = ensureLayer(drawing, "HIDE");
    put(drawing, `VIEWPORT 10=200,100,0|40=100|41=50|69=2|12=1000,500|45=5000|331=${handle}`, block);
    const boxes = renderDrawing(drawing, { space: "layout1" }).list.items.map(({ box }) => box);
    expect(boxes).toEqual([
      [190, 95, 250, 95],
      [150, 75, 250, 125],
    ]);
  });
});

describe("pictures", () => {
  test("PNG keeps survey coordinates exact", async () => {
    const drawing = drawingOf(square(38500000, 3400000, 0.5, "|62=1"), square(38500001, 3400000, 0.5));
    const colorAt = await colorsOf(captureView(drawing, { width: 150, background: "white" }));
    expect([0.25, 0.75, 1.25].map((x) => colorAt(38500000 + x, 3400000.25))).toEqual(["ff0000", "ffffff", "000000"]);
  });

  test("Chinese text is drawn from the bundled font, and the substitution is reported", async () => {
    const drawing = drawingOf("TEXT 10=0,0,0|40=10|1=十");
    setProps(drawing, drawing.tableEntry("STYLE", "Standard"), { font: "simsun.ttc" });
    const picture = captureView(drawing, { width: 300, monochrome: true });
    const [left, bottom, right, top] = picture.window;
    expect((await colorsOf(picture))((left + right) / 2, (bottom + top) / 2 - 2)).toBe("000000");
    expect(picture.substitutions).toMatchObject([{ font: "simsun.ttc", usedInstead: "Noto Sans SC" }]);
  });

  test("markup in text stays text in SVG", () => {
    const svg = captureView(drawingOf("TEXT 40=1|1=<script>&"), { format: "svg" }).bytes.toString();
    expect(svg).toContain("<title>&#60;script&#62;&#38;</title>");
    expect(svg).not.toContain("<script");
  });

  test("the difference colours what was added, removed and moved", async () => {
    const drawing = drawingOf(square(0, 0, 1), square(2, 0, 1), square(4, 0, 1));
    const before = renderDrawing(drawing).list;
    const [, gone, moved] = drawing.entities();
    drawing.remove(gone);
    drawing.update(moved, parseTags(square(6, 0, 1).slice(6)));
    const added = put(drawing, square(8, 0, 1));
    const after = renderDrawing(drawing).list;
    expect(visibleChanges(before, after)).toEqual({
      added: [added.handle],
      removed: [gone.handle],
      modified: [moved.handle],
    });
    const colorAt = await colorsOf(
      pictureOf(compareLists(before, after).difference, { width: 200, background: "black" }),
    );
    const brightest = (x) =>
      [...Buffer.from(colorAt(x, 0.5), "hex")].reduce((best, value, i, all) => (value > all[best] ? i : best), 0);
    expect([2.5, 8.5].map(brightest)).toEqual([0, 1]);
    expect(new Set([0.5, 2.5, 4.5, 6.5, 8.5].map((x) => colorAt(x, 0.5))).size).toBe(5);
  });

  test.each([
    [{ width: 1e6 }, "pixels"],
    [{ window: [0, 0, 0, 5] }, "no area"],
    [{ background: "constructor" }, "not a background"],
    [{ space: "A9" }, "no layout"],
  ])("%j is refused", (options, message) => expect(() => captureView(drawingOf(), options)).toThrow(message));
});

describe("plots", () => {
  const plan = () => drawingOf("LINE 10=0,0,0|11=30000,18000,0");

  test("model space gets the largest standard scale that fits", () => {
    const plot = plotDrawing(plan());
    expect(plot).toMatchObject({ paper: [420, 297], scale: "1:100", cropped: false });
    expect(plot.bytes.toString("latin1")).toMatch(/^%PDF.*MediaBox \[0 0 119[01]/s);
    expect(plot.bytes.includes("/Subtype /Image")).toBe(false);
  });

  test("a given scale picks the sheet, or says that it crops", () => {
    expect(plotDrawing(plan(), { scale: "1:50" })).toMatchObject({ paper: [841, 594], cropped: false });
    expect(plotDrawing(plan(), { scale: 50, paper: "a4" })).toMatchObject({ paper: [297, 210], cropped: true });
    expect(() => plotDrawing(plan(), { scale: "1:0" })).toThrow("not a scale");
  });
});

test.skipIf(!hasShared)("no entity of the real drawings is too damaged to draw", async () => {
  const files = readdirSync(sharedPath("drawings"), { recursive: true }).filter((file) => file.endsWith(".dxf"));
  for (const file of files) {
    const { list, notDrawn } = renderDrawing(await openDrawing(sharedPath("drawings", file)));
    expect(
      notDrawn.filter(({ what }) => what.includes("(")),
      file,
    ).toEqual([]);
    expect(extentsOf(list.items)?.every(Number.isFinite) ?? true, file).toBe(true);
  }
});
