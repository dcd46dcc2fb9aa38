import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { createEntity, setProps } from "../../src/drawing/objects/index.ts";
import { layoutNamed } from "../../src/drawing/structure/layouts.ts";
import { captureView } from "../../src/render/capture.ts";
import { plotDrawing } from "../../src/render/plot.ts";
import { readPlotStyle } from "../../src/render/plot-style.ts";
import { folderWith } from "../support/files.ts";
import { drawingOf } from "./drawings.ts";

const PLAN = ["LINE 10=0,0,0|11=30000,0,0", "LINE 10=0,0,0|11=0,20000,0"];

test.each(["POINT 10=1e100,0,0", "POINT 10=-4e9,4e9,0", "TEXT 10=0,1e8,0|40=250|1=lost", "LINE 10=0,0,0|11=1e12,0,0"])(
  "a stray %s does not shrink the plot or the picture to nothing, and is named",
  (stray) => {
    const drawing = drawingOf(...PLAN, stray);
    const notDrawn = [{ what: expect.stringContaining(drawing.entities().at(-1).handle), count: 1 }];
    expect(plotDrawing(drawing)).toMatchObject({ scale: "1:100", cropped: true, notDrawn });
    expect(captureView(drawing, { format: "svg" })).toMatchObject({
      window: captureView(drawingOf(...PLAN), { format: "svg" }).window,
      notDrawn,
    });
  },
);

test("a wide boundary around a small building is no stray", () => {
  expect(plotDrawing(drawingOf(...PLAN, "CIRCLE 10=0,0,0|40=1e8"))).toMatchObject({ cropped: false, notDrawn: [] });
});

test("a plot style takes its true colour from mode_color, and may turn colours grey", () => {
  const pens = [`color=${0xc3000001 | 0}\n mode_color=${0xc2123456 | 0}\n color_policy=1`, "color=-1\n color_policy=3"];
  const text = `aci_table_available=TRUE\nplot_style{\n${pens.map((pen, i) => ` ${i}{\n ${pen}\n screen=100\n }\n`).join("")}}\n`;
  const folder = folderWith({ "office.ctb": Buffer.concat([Buffer.alloc(60), deflateSync(text)]) });
  expect([1, 2].map(readPlotStyle(join(folder, "office.ctb")))).toEqual([{ color: 0x123456 }, { color: 0xe2e2e2 }]);
});

test("a layout's own plot style table is looked for, and a change of its scale is named", () => {
  const drawing = drawingOf();
  const { record, block } = layoutNamed(drawing, "Layout1");
  setProps(drawing, record, { plotStyles: "office.ctb" });
  createEntity(drawing, "line", { start: "0,0", end: "30000,0" }, block);
  const findPlotStyle = vi.fn();
  const notes = plotDrawing(drawing, { layout: "Layout1", findPlotStyle }).notDrawn.map(({ what }) => what);
  expect(findPlotStyle).toHaveBeenCalledWith("office.ctb");
  expect(notes).toEqual([expect.stringContaining("not applied"), expect.stringContaining("own scale of 1:1")]);
});
