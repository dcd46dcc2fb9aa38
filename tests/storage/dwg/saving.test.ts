import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { openSession } from "../../../src/autocad/open-session.ts";
import { parseTarget } from "../../../src/base/target.ts";
import { ensureArrowBlock } from "../../../src/drawing/dimensions/arrows.ts";
import { numberTag, pointTag, stringTag, withTag } from "../../../src/formats/tags.ts";
import { readDwg } from "../../../src/storage/dwg/read.ts";
import { writeDwg } from "../../../src/storage/dwg/write.ts";
import { blankDrawing, openDrawing } from "../../../src/storage/open.ts";
import { runVerb, VerbSession } from "../../../src/verbs/index.ts";
import { loadTask } from "../../../src/verify/task/task.ts";
import { verifyTask } from "../../../src/verify/verify.ts";
import { folderWith, hasShared, sharedPath } from "../../support/files.ts";
import { judged } from "../../support/libredwg.ts";

function blankDwg(version, codePage = "ANSI_1252") {
  const drawing = blankDrawing(version);
  drawing.variables.set("DWGCODEPAGE", codePage);
  const { bytes, losses } = writeDwg(drawing);
  expect(losses).toEqual([]);
  return bytes;
}

function fileWith(bytes) {
  const folder = folderWith({ "平面 图.DWG": bytes });
  const path = join(folder, "平面 图.DWG");
  const session = new VerbSession({ drawing: path });
  return { folder, path, call: async (verb, args) => (await runVerb(session, verb, args)).reply };
}

const add = (type, props, parent = "/model") => ({ command: "add", parent, type, props });
const set = (path, props) => ({ command: "set", path, props });
const EVERY_TYPE = [
  add("layer", { name: "墙体", color: 1, lineWeight: 0.5 }, "/layers"),
  add("linetype", { name: "DASHED" }, "/linetypes"),
  add("textstyle", { name: "宋体", font: "simsun.ttf" }, "/textstyles"),
  add("dimstyle", { name: "建筑" }, "/dimstyles"),
  add("block", { name: "门" }, "/blocks"),
  add("circle", { center: "0,0", radius: 1 }, "/block[@name=门]"),
  add("layout", { name: "图纸" }, "/layouts"),
  set("/sysvar[@name=CLAYER]", { value: "墙体" }),
  add("line", { start: "1,2", end: "5,0", linetype: "DASHED" }),
  add("polyline", { points: "0,0;6,0;6,4", closed: true }),
  add("circle", { center: "1,1", radius: 2, color: "#123456" }),
  add("arc", { center: "1,1", radius: 2, startAngle: 10, endAngle: 90 }),
  add("ellipse", { center: "0,0", majorAxis: "3,0", ratio: 0.5 }),
  add("spline", { fitPoints: "0,0;1,1;3,0;5,2" }),
  add("point", { position: "1,1" }),
  add("xline", { start: "0,0", direction: "1,0" }),
  add("text", { position: "0,0", text: "客厅 한", height: 2, style: "宋体" }),
  add("mtext", { position: "0,0", text: "客厅\n第二行", height: 2 }),
  add("hatch", { points: "0,0;6,0;6,4", pattern: "ANSI31" }),
  add("dimension", { kind: "linear", start: "0,0", end: "5,0", position: "2,2" }),
  add("insert", { name: "门", position: "7,8" }),
  add("xref", { name: "site", path: "总图.dwg" }, "/xrefs"),
];

test.each([
  ["AC1018", "ANSI_936"],
  ["AC1018", "ANSI_1252"],
  ["AC1024", "ANSI_936"],
  ["AC1032", "ANSI_1252"],
])("every type is added to a %s file in %s, and LibreDWG reads it", async (version, codePage) => {
  const { path, call } = fileWith(blankDwg(version, codePage));
  expect(await call("batch", { items: EVERY_TYPE })).toMatchObject({ ok: true });
  const later = [
    set("/layer[@name=墙体]", { name: "外墙" }),
    add("viewport", { center: "100,100", width: 50, height: 40 }, "/layout[@name=图纸]"),
  ];
  expect(await call("batch", { items: later })).toMatchObject({ ok: true });

  const saved = await openDrawing(path);
  expect([saved.version, saved.variables.get("CLAYER")]).toEqual([version, "外墙"]);
  const viewport = saved.entities().findLast(({ type }) => type === "VIEWPORT");
  const layout = saved.origin.stored.get(Number.parseInt(stringTag(viewport.parent.tags, 340), 16));
  expect(layout.references).toContain(Number.parseInt(viewport.handle, 16));

  const shown = ({ type, tags }) => [
    type,
    stringTag(tags, 8),
    type === "TEXT" && stringTag(tags, 1),
    type !== "MTEXT" && pointTag(tags, 10),
  ];
  const [ours, theirs] = [saved, await judged(readFileSync(path))].map((each) =>
    each.entities(each.modelSpace).map(shown),
  );
  expect(theirs).toEqual(ours);
  expect(ours).toContainEqual(["TEXT", "外墙", "客厅 한", [0, 0, 0]]);
});

test("settings that the DWG library forgets survive a save, and the next", () => {
  const drawing = readDwg(blankDwg("AC1018", "ANSI_936"), "");
  const style = drawing.tableEntries("DIMSTYLE")[0];
  drawing.update(style, withTag(style.tags, 289, 1));
  const arrow = ensureArrowBlock(drawing, "ArchTick").name.slice(1);
  drawing.variables.set("DIMBLK", arrow);
  drawing.variables.set("DIMPOST", "<>毫米");
  let written = writeDwg(drawing);
  for (const scale of [2, 3]) {
    expect(written.losses).toEqual([]);
    const saved = readDwg(written.bytes, "");
    expect([saved.variables.get("DIMPOST"), saved.variables.get("DIMBLK")]).toEqual(["<>毫米", arrow]);
    expect(numberTag(saved.record(style.handle).tags, 289)).toBe(1);
    saved.variables.set("LTSCALE", scale);
    written = writeDwg(saved);
  }
});

test.each([
  ["cut in half", (bytes) => bytes.subarray(0, bytes.length / 2), "damaged-drawing"],
  ["cut after its first bytes", (bytes) => bytes.subarray(0, 20), "damaged-drawing"],
  ["zeroed in the middle", (bytes) => bytes.fill(0, 700, 1500), "damaged-drawing"],
  ["with one byte changed", (bytes) => bytes.fill(bytes[3000] ^ 1, 3000, 3001), "damaged-drawing"],
  ["of release 12", (bytes) => bytes.fill("AC1009", 0, 6), "unsupported-version"],
  ["of a future release", (bytes) => bytes.fill("AC1040", 0, 6), "unsupported-version"],
  ["that is a ZIP archive", (bytes) => bytes.fill("PK", 0, 2), "not-a-drawing"],
])("a DWG %s is refused, and never overwritten", async (_name, spoil, code) => {
  const bytes = spoil(blankDwg("AC1032"));
  const { folder, path, call } = fileWith(bytes);
  const { error } = await call("add", { ...add("point", { position: "0,0" }), command: undefined, acceptLoss: true });
  expect([error.code, error.message]).toEqual([code, expect.stringContaining("平面 图.DWG")]);
  expect([readdirSync(folder).length, readFileSync(path).equals(bytes)]).toEqual([1, true]);
});

describe.skipIf(!hasShared)("a drawing with objects that cannot be read", () => {
  const sample = () => readFileSync(sharedPath("drawings/acadsharp/sample_AC1018.dwg"));

  test("a save that would lose an edit is refused, and its patch makes the edits, with Chinese text in 2004", async () => {
    const { folder, path, call } = fileWith(sample());
    const items = [
      add("layer", { name: "墙体" }, "/layers"),
      add("text", { position: "0,0", text: "客厅", height: 2, layer: "墙体" }),
      set("D65", { layer: "墙体" }),
    ];
    const { error } = await call("batch", { items });
    expect([error.code, error.message]).toEqual(["would-lose", expect.stringContaining("3DSOLID D65")]);
    expect(error.suggestion).toContain("平面 图.patch.lsp");
    expect(readFileSync(path).equals(sample())).toBe(true);

    // A Chinese AutoCAD before 2021 reads Lisp as GBK.
    const patch = iconv.decode(readFileSync(join(folder, "平面 图.patch.lsp")), "gbk");
    const drawing = await openDrawing(path);
    const session = openSession({ drawing, target: parseTarget("autocad-2014") });
    session.createRuntime().evalText(patch, "patch.lsp");
    expect(session.output).toContain("the patch is applied");
    const onLayer = drawing.entities().filter(({ tags }) => stringTag(tags, 8) === "墙体");
    expect(onLayer.map(({ type, tags }) => type + stringTag(tags, 1))).toEqual(["3DSOLID", "TEXT客厅"]);

    expect(await call("batch", { items, acceptLoss: true })).toMatchObject({ ok: true, lost: [expect.any(String)] });
    expect(readFileSync(`${path}.bak`).equals(sample())).toBe(true);
  });

  test.each([
    [`(ssget "_X" '((0 . "RAY")))`, "verified"],
    [`(ssget "_X" '((0 . "RAY,3DSOLID")))`, "unverified"],
    ["(entnext)", "unverified"],
    ["(vlax-for each (vla-get-ModelSpace (vla-get-ActiveDocument (vlax-get-acad-object))) each)", "unverified"],
  ])("a routine that searches with %s is %s", async (search, verdict) => {
    const folder = folderWith({
      "main.lsp": `(vl-load-com) (defun c:go () (if ${search} (setvar "LTSCALE" 7.0)) (princ))`,
      "verify.lsp": '(defun v:after () (vcheck "scale" 7.0 (getvar "LTSCALE")))',
      "task.yaml":
        'request: x\nrun: (c:go)\ndrawing: a.dwg\nmayChange: [{ action: modify, select: "sysvar[name=LTSCALE]" }]',
    });
    writeFileSync(join(folder, "a.dwg"), sample());
    expect((await verifyTask(loadTask(folder))).verdict).toBe(verdict);
  });
});
