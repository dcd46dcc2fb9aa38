import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { addBlock, BLOCK_FLAGS } from "../../src/drawing/structure/blocks.ts";
import { addToDictionary, ensureExtensionDictionary } from "../../src/drawing/structure/dictionaries.ts";
import { layoutNamed } from "../../src/drawing/structure/layouts.ts";
import { BitWriter } from "../../src/formats/dwg/bits/writer.ts";
import { longs } from "../../src/formats/dwg/container/numbers.ts";
import { parseTags } from "../../src/formats/tag-text.ts";
import { captureView } from "../../src/render/capture.ts";
import { extentsOf } from "../../src/render/display-list.ts";
import { plotDrawing } from "../../src/render/plot.ts";
import { readPlotStyle } from "../../src/render/plot-style.ts";
import { renderDrawing } from "../../src/render/render.ts";
import { readXrefs } from "../../src/render/xrefs.ts";
import { blankDrawing, openDrawing } from "../../src/storage/open.ts";
import { encodeDrawing } from "../../src/storage/save.ts";
import { folderWith, hasShared, sharedPath } from "../support/files.ts";
import { shxFile } from "../support/shx.ts";
import { colorsOf, drawingOf, put, setLayer, square } from "./drawings.ts";

const itemsOf = (drawing, options) => renderDrawing(drawing, options).list.items;
const notesOf = (drawing, options) => renderDrawing(drawing, options).notDrawn.map(({ what }) => what);
const rounded = (numbers) => numbers.map((value) => Math.round(value * 100) / 100 + 0);
const DASHED = "LTYPE 2=DASHED|49=2|49=-1";

describe("linetypes", () => {
  test("a line shorter than the pattern is continuous, and a circle's pattern meets itself", () => {
    const [short, circle] = itemsOf(drawingOf(DASHED, "LINE 6=DASHED|10=0,0,0|11=2.5,0,0", "CIRCLE 6=DASHED|40=5"));
    expect(short.ink.dashes).toBeUndefined();
    expect((circle.ink.dashes[0] + circle.ink.dashes[1]) * 10).toBeCloseTo(10 * Math.PI);
  });

  test("a wide polyline is dashed too", () => {
    const fills = itemsOf(drawingOf(DASHED, "LWPOLYLINE 6=DASHED|90=2|43=1|10=0,0|10=8,0")).filter(
      ({ kind }) => kind === "fill",
    );
    expect(fills.map(({ box }) => rounded(box))).toEqual([
      [0, -0.5, 2, 0.5],
      [3, -0.5, 5, 0.5],
      [6, -0.5, 8, 0.5],
    ]);
  });

  test("text stands in each gap", () => {
    const drawing = drawingOf("LTYPE 2=GAS|49=4|49=-2|74=2|46=1|44=-1|9=G|49=-2", "LINE 6=GAS|10=0,0,0|11=20,0,0");
    const texts = itemsOf(drawing).filter(({ kind }) => kind === "text");
    expect(texts.map(({ text, glyphs }) => [text, Math.round(glyphs[0][5])])).toEqual([
      ["G", 5],
      ["G", 13],
    ]);
  });

  test("shapes come from a font folder, and without it the line still shows and the reply says so", () => {
    const drawing = drawingOf("SHAPE 2=tick|10=50,0,0|40=2");
    const { handle } = put(drawing, "STYLE 2=|70=1|3=marks.shx");
    put(drawing, `LTYPE 2=TICKS|49=0|49=-5|74=4|75=130|340=${handle}|46=1`);
    put(drawing, "LINE 6=TICKS|10=0,0,0|11=10,0,0");
    const fontFolders = [folderWith({ "MARKS.SHX": shxFile("shapes", [[130, [8, 0, 3, 0], "TICK"]]) })];
    const marks = itemsOf(drawing, { fontFolders }).filter(({ kind }) => kind === "text");
    expect(marks.map(({ box }) => rounded(box))).toEqual([
      [50, 0, 50, 6],
      [5, 0, 5, 3],
      [10, 0, 10, 3],
    ]);
    expect(itemsOf(drawing).map(({ ink }) => ink.dashes)).toEqual([undefined]);
    expect(notesOf(drawing)).toEqual([expect.stringContaining("SHAPE tick"), expect.stringContaining("marks.shx")]);
  });

  test("a DWG's shape is found by its number, in a file beside the drawing", () => {
    const drawing = drawingOf();
    const { handle } = put(drawing, "STYLE 2=|70=1|3=D:\\shapes\\Marks.shx");
    put(drawing, `SHAPE 10=50,0,0|40=2|75=130|340=${handle}`);
    expect(notesOf(drawing)).toEqual([expect.stringContaining("130 (Marks.shx)")]);
    drawing.path = `${folderWith({ "Marks.shx": shxFile("shapes", [[130, [8, 0, 3, 0], "TICK"]]) })}/plan.dwg`;
    expect(itemsOf(drawing).map(({ box }) => rounded(box))).toEqual([[50, 0, 50, 6]]);
  });
});

describe("entities", () => {
  test("text with no style is not drawn in a shape file", () => {
    const { substitutions } = renderDrawing(drawingOf("STYLE 2=|70=1|3=ltypeshp.shx", "TEXT 40=1|1=a"));
    expect(substitutions.map(({ font }) => font)).toEqual(["txt"]);
  });

  test("MTEXT that faces down still runs along x", () => {
    const [left, bottom] = itemsOf(drawingOf("MTEXT 10=0,0,0|40=1|1=HHH|210=0,0,-1"))[0].box;
    expect([left >= 0, bottom >= -1e-9]).toEqual([true, true]);
  });

  test("vertical text is reported", () => {
    expect(notesOf(drawingOf("STYLE 2=V|70=4|3=txt", "TEXT 7=V|40=1|1=a"))).toEqual(["vertical text, drawn level"]);
  });

  test("with FILLMODE off a solid is an outline", () => {
    const drawing = drawingOf(square(0, 0, 1));
    drawing.variables.set("FILLMODE", 0);
    expect(itemsOf(drawing).map(({ kind }) => kind)).toEqual(["stroke"]);
  });

  test("a white fill stays white on paper, even in monochrome", async () => {
    const picture = captureView(drawingOf(square(0, 0, 3, "|62=1"), square(1, 1, 1, "|420=16777215")), {
      width: 60,
      monochrome: true,
    });
    const colorAt = await colorsOf(picture);
    expect([colorAt(0.5, 0.5), colorAt(1.5, 1.5)]).toEqual(["000000", "ffffff"]);
  });

  test("a multiline has its style's colours, breaks and round caps", () => {
    const drawing = drawingOf();
    const { handle } = put(drawing, "MLINESTYLE 2=W|70=1024|62=256|49=1|62=1|49=-1|62=3", drawing.rootDictionary);
    const vertex = (x, cuts) => `11=${x},0,0|12=1,0,0|13=0,1,0|74=2|41=1|41=0${cuts}|75=0|74=2|41=-1|41=0|75=0`;
    put(drawing, `MLINE 340=${handle}|71=1|${vertex(0, "|41=3|41=5")}|${vertex(9, "")}`);
    expect(itemsOf(drawing).map(({ ink, box }) => [ink.color, ...rounded(box)])).toEqual([
      [0xff0000, 0, 1, 3, 1],
      [0xff0000, 5, 1, 9, 1],
      [0x00ff00, 0, -1, 9, -1],
      [-1, 9, -1, 10, 1],
    ]);
  });

  test("a viewport gives a layer its own colour", () => {
    const drawing = drawingOf("CIRCLE 8=A|10=0,0,0|40=9");
    const { handle } = put(
      drawing,
      "VIEWPORT 10=200,100,0|40=100|41=50|69=2|45=50",
      layoutNamed(drawing, "Layout1").block,
    );
    const stored = ensureExtensionDictionary(drawing, setLayer(drawing, "A", 62, 3));
    addToDictionary(
      drawing,
      stored,
      "ADSK_XREC_LAYER_COLOR_OVR",
      "XRECORD",
      parseTags(`335=${handle}|420=${0xc3000001 | 0}`),
    );
    expect(["Model", "Layout1"].map((space) => itemsOf(drawing, { space })[0].ink.color)).toEqual([0x00ff00, 0xff0000]);
  });

  test("an xref is drawn in the host's layer colours, and reported when it may not be read", async () => {
    const base = drawingOf("LINE 8=WALL|10=1,0,0|11=5,0,0");
    setLayer(base, "WALL", 62, 1);
    base.variables.set("INSBASE", [1, 0, 0]);
    const path = join(folderWith({ "base.dxf": Buffer.from((await encodeDrawing(base, "dxf")).bytes) }), "base.dxf");
    const drawing = drawingOf("LAYER 2=BASE|70=0|62=7");
    addBlock(drawing, "BASE", { path, flags: BLOCK_FLAGS.xref | BLOCK_FLAGS.resolved });
    put(drawing, "INSERT 2=BASE|10=0,10,0");
    drawing.add("LAYER", [
      [2, "BASE|WALL"],
      [62, 5],
    ]);
    const xrefs = await readXrefs(drawing, (file) => file);
    expect(itemsOf(drawing, { xrefs })).toMatchObject([
      { layer: "BASE|WALL", ink: { color: 0xff }, box: [0, 10, 4, 10] },
    ]);
    expect(notesOf(drawing)).toEqual(["xref BASE, which is not loaded"]);
  });
});

test("a custom object's picture may hold a lightweight polyline", () => {
  const bits = new BitWriter();
  const [hasBulges, count] = [16, 2];
  bits.bitShort(hasBulges);
  for (const length of [count, count]) bits.bitLong(length);
  bits.rawPoint2([0, 0]);
  for (const coordinate of [4, 0]) bits.defaultDouble(coordinate, 0);
  for (const bulge of [1, 0]) bits.bitDouble(bulge);
  const data = bits.toBytes();
  const picture = Buffer.concat([longs(data.length + 20, 1, data.length + 12, 33, data.length), data]);
  const drawing = blankDrawing();
  drawing.add("CUSTOM", parseTags(`100=AcDbEntity|8=0|160=${picture.length}|310=${picture.toString("hex")}`));
  expect(extentsOf(itemsOf(drawing))).toEqual([0, -2, 4, 0].map((side) => expect.closeTo(side)));
});

describe.skipIf(!hasShared)("real drawings", () => {
  const sample = () => openDrawing(sharedPath("drawings", "acadsharp", "sample_AC1032_ascii.dxf"));

  test("each multileader is within a text height of the picture that the file stores for it", async () => {
    const drawing = await sample();
    const leaders = drawing.entities(drawing.modelSpace).filter(({ type }) => type === "MULTILEADER");
    const twins = leaders.map(({ tags }) => drawing.add("CUSTOM", tags));
    const items = itemsOf(drawing);
    const boxOf = (record) => extentsOf(items.filter(({ handle }) => handle === record.handle));
    const gaps = leaders.map((leader, i) =>
      Math.max(...boxOf(leader).map((side, at) => Math.abs(side - boxOf(twins[i])[at]))),
    );
    expect([gaps.length, gaps.filter((gap) => gap > 4)]).toEqual([15, []]);
  });

  test("a gradient runs from blue to yellow", async () => {
    const colorAt = await colorsOf(captureView(await sample(), { window: [100, 30, 126, 50], width: 200 }));
    expect([colorAt(103.1, 40), colorAt(122.8, 40)]).toEqual([
      expect.stringMatching(/^0.0.f./),
      expect.stringMatching(/^f.f.0./),
    ]);
  });

  test("an inverted clip hides what is inside it", async () => {
    const drawing = await openDrawing(sharedPath("drawings", "ezdxf", "xclip.dxf"));
    const colorAt = await colorsOf(captureView(drawing, { window: [34, -5, 44, 5], width: 100, background: "white" }));
    // The block's upright green axis passes through both points.
    const isInked = (y) => [38.9, 39, 39.1].some((x) => colorAt(x, y) !== "ffffff");
    expect([isInked(1.3), isInked(3.1)]).toEqual([true, false]);
  });
});

describe("plots", () => {
  test("a plot style table sets colours, screening and lineweights", () => {
    const pen = (at, color, screen, weight) =>
      ` ${at}{\n  color=${color}\n  screen=${screen}\n  lineweight=${weight}\n }\n`;
    const pens = pen(0, 0xc3000000 | 0, 100, 2) + pen(1, -1, 40, 0);
    const text = `aci_table_available=TRUE\nplot_style{\n${pens}}\ncustom_lineweight_table{\n 0=0.0\n 1=0.7\n}\n`;
    const file = join(folderWith({ "office.ctb": Buffer.concat([Buffer.alloc(60), deflateSync(text)]) }), "office.ctb");
    const drawing = drawingOf(...["62=1", "62=2", "420=255"].map((color) => `CIRCLE ${color}|40=1`));
    expect(itemsOf(drawing, { plotStyle: readPlotStyle(file) }).map(({ ink }) => ink)).toEqual([
      { color: 0, weight: 0.7 },
      { color: 0xffff00, weight: 0.25, opacity: 0.4 },
      { color: 0xff, weight: 0.25 },
    ]);
    expect(() => readPlotStyle(import.meta.filename)).toThrow("not a colour-dependent");
  });

  test.skipIf(spawnSync("pdftoppm", ["-v"]).error)("10 m at 1:100 measures 100 mm on the page, in a 1 mm pen", () => {
    const file = join(folderWith({}), "plan.pdf");
    writeFileSync(
      file,
      plotDrawing(drawingOf("LINE 62=1|370=100|10=0,0,0|11=10000,0,0"), {
        scale: "1:100",
        paper: "A4",
        monochrome: true,
      }).bytes,
    );
    const page = execFileSync("pdftoppm", ["-gray", "-r", "254", file], { maxBuffer: 2 ** 24 });
    const [width, height] = page.toString("latin1", 3, 20).split(/\s/).map(Number);
    const pixels = page.subarray(-width * height);
    const inked = (count, at) =>
      Array.from({ length: count }, (_, i) => pixels[at(i)]).filter((gray) => gray < 40).length / 10;
    expect(inked(width, (x) => (height >> 1) * width + x)).toBeCloseTo(101, 0);
    expect(inked(height, (y) => y * width + (width >> 1))).toBeCloseTo(1, 0);
  });
});
