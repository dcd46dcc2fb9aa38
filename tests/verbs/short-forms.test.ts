// The spellings that users of AutoCAD-CLR type.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { positionalArguments } from "../../src/apps/cli/verb-arguments.ts";
import { VERBS } from "../../src/verbs/index.ts";
import { cadproof } from "../support/cli.ts";
import { newPlan, room } from "../support/verbs.ts";

const circle = (radius) => ({ command: "add", type: "circle", props: { center: "0,0", radius } });

test.each([
  ["stats", ["a.DWG"], { dwg: "a.DWG" }],
  ["add", ["a.dxf", "/model"], { dwg: "a.dxf", parent: "/model" }],
  ["edit", ["purge", "a.dwg", "/"], { dwg: "a.dwg", action: "purge", path: "/" }],
  ["diff", ["a.dwg", "b.dwg"], { before: "a.dwg", after: "b.dwg" }],
  ["create", ["a.dwg"], { file: "a.dwg" }],
  ["transmit", ["a.dwg", "b.dwg"], { drawings: ["a.dwg", "b.dwg"] }],
])("%s %s", (name, words, expected) => {
  const verb = VERBS.find((each) => each.name === name);
  expect(positionalArguments(verb, words)).toEqual(expected);
});

test("a best-effort batch saves what worked, and fails", async () => {
  const plan = await newPlan();
  const half = { command: "add", type: "block", props: { name: "HALF", nonsense: 1 } };
  const items = [circle(1), half, { command: "set", path: "$1", props: { name: "X" } }, circle(2)];
  const words = ["batch", "plan.dxf", "--best-effort", "--commands", JSON.stringify(items), "--json"];
  expect(await cadproof(words, { cwd: plan.folder })).toMatchObject({ code: 1, json: { failed: [1, 2] } });
  expect([await plan.count("circle"), await plan.count("block[name=HALF]")]).toEqual([2, 0]);
  await plan.run("batch", { items, bestEffort: true, stopOnError: true });
  expect(await plan.count("circle")).toBe(3);
});

test("doc names an open drawing without its folder", async () => {
  const plan = await newPlan();
  await plan.add("point", { position: "0,0" });
  await plan.must("create", { file: "sub/other.dxf" });
  expect((await plan.must("stats", { doc: "plan.dxf" })).entities).toBe(1);
  expect((await plan.must("stats", { doc: "other.dxf" })).entities).toBe(0);
});

test("a layout's first viewport is the first that shows the model", async () => {
  const plan = await newPlan();
  await plan.add("viewport", { center: "200,150", width: 300, height: 200, scale: "1:100" }, "/layout[@name=Layout1]");
  expect(await plan.props("/layout[@name=Layout1]/viewport[1]")).toMatchObject({ width: 300, scale: 0.01 });
});

test("numbered paths, depth and boxes", async () => {
  const plan = await newPlan();
  await plan.must("batch", { items: [circle(1), circle(2), circle(3)] });
  expect((await plan.props("/model/circle[2]")).radius).toBe(2);
  expect((await plan.props("/model/circle[radius<3][last()]")).radius).toBe(2);
  for (const place of [0, 4])
    expect((await plan.run("get", { path: `/model/circle[${place}]` })).error.code).toBe("not-found");
  expect((await plan.must("get", { path: "/model", depth: 0 })).nodes).toBeUndefined();
  expect((await plan.must("get", { path: "/", depth: 2 })).collections[0]).toMatchObject({
    path: "/model",
    matched: 3,
  });
  const { bbox } = (await plan.must("get", { path: "/model/circle[1]", fields: "bbox" })).props;
  expect(String(bbox)).toBe("-1,-1,0,1,1,0");

  await plan.add("block", { name: "B", entities: "circle[radius>1]", base: "0,-3", replace: true });
  expect(String((await plan.props("/block[@name=B]")).bboxFromBase)).toBe("-3,0,0,3,6,0");
  expect(String((await plan.props("/model/insert[1]")).bounds)).toBe("-3,-3,0,3,3,0");
  expect(await plan.count("circle")).toBe(1);
  expect((await plan.must("get", { path: "/blocks", depth: 2 })).nodes).toMatchObject([{ matched: 2 }]);
});

test("props of annotations, checks and the drawing", async () => {
  const plan = await newPlan();
  const dimension = await plan.add("dimension", { p1: "0,0", p2: "6000,0", dimLine: "3000,-800", scale: 100 });
  expect((await plan.props(dimension)).measurement).toBe(6000);
  const text = await plan.add("text", { text: "a", position: "3,2", height: 1, justify: "mc" });
  expect(await plan.props(text)).toMatchObject({ alignment: "MiddleCenter", position: [3, 2, 0] });
  await plan.add("leader", { points: "0,0;500,500;1200,500", text: "C20", height: 300, scale: 100 });
  expect((await plan.props("/model/mtext[1]")).height).toBe(300);
  for (const points of ["0,0;4,0;4,4;0,4", "3,0;6,0;6,4;3,4"]) await plan.add("polyline", room(points));
  const overlap = async (minArea) =>
    (await plan.run("check", { action: "overlap", selector: "polyline", props: { minArea } })).result;
  expect([await overlap(3), await overlap(5)]).toEqual(["FAIL", "PASS"]);
  await plan.must("set", { path: "/", props: { ltscale: 100, currentLayer: "ROOM" } });
  expect(await plan.props("/")).toMatchObject({ ltscale: 100, currentLayer: "ROOM" });
  const shot = { selector: "polyline", output: "a.svg", props: { zoom: "extents", maxWidth: 300 } };
  const { width, window } = await plan.must("view", shot);
  expect([width, window[2] < 10]).toEqual([300, true]);
  expect((await plan.run("view", { action: "zoom" })).error.code).toBe("unsupported");
});

test("lisp and script take their drawings as words", async () => {
  const plan = await newPlan();
  writeFileSync(join(plan.folder, "fix.scr"), "_.CIRCLE 0,0 5\n");
  const run = async (...words) => (await cadproof([...words, "--json"], { cwd: plan.folder })).json;
  expect(await run("script", "fix.scr", "p*.dxf", "--save")).toMatchObject({ ok: true, total: 1 });
  expect((await run("lisp", "plan.dxf", "--cmd", "(assoc 40 (entget (entlast)))")).value).toBe("(40 . 5.0)");
});

test("arrays turn or stay upright, break takes two points, and convert starts from the drawing's unit", async () => {
  const plan = await newPlan();
  const path = await plan.add("line", { start: "9,0", end: "11,0" });
  const lastAfter = async (action, props) => {
    await plan.must("batch", { items: [{ op: "edit", action, path, props }] });
    return String((await plan.props("/model/line[last()]")).bbox);
  };
  expect(await lastAfter("array", { cols: 2, colSpacing: 5, angle: 90 })).toBe("9,5,0,11,5,0");
  expect(await lastAfter("array", { center: "0,0", count: 2, fillAngle: 90, rotateItems: false })).toBe(
    "-1,10,0,1,10,0",
  );
  expect(await lastAfter("break", { at: "9.5,0;10,0" })).toBe("10,0,0,11,0,0");
  expect((await plan.must("measure", { action: "convert", props: { value: 3600, to: "m" } })).value).toBe(3.6);
});

test("a handle may carry its pick point", async () => {
  const plan = await newPlan();
  const [a, b] = [
    await plan.add("line", { start: "0,0", end: "10,0" }),
    await plan.add("line", { start: "0,1", end: "10,1" }),
  ];
  const edges = await plan.add("line", { start: "4,-5", end: "4,5" });
  await plan.must("edit", { action: "trim", path: `${a}@9,0;${b}@1,1`, props: { edges } });
  expect([(await plan.props(a)).length, (await plan.props(b)).length]).toEqual([4, 6]);
  await plan.must("edit", { action: "fillet", path: `${b}@9,1;${edges}@4,4`, props: { radius: 1 } });
  expect((await plan.props("/model/arc[1]")).center).toEqual([5, 2, 0]);
});

test("a layout's paper is the one that is plotted", async () => {
  const plan = await newPlan();
  const path = "/layout[@name=S]";
  const plotted = async () => (await plan.must("plot", { layout: "S", output: "s.pdf" })).paper;
  await plan.add("layout", { name: "S", device: "DWG To PDF.pc3", paper: "full_bleed_A0", landscape: true });
  await plan.add("line", { start: "10,10", end: "99,99" }, path);
  expect(await plotted()).toEqual([1189, 841]);
  const props = { area: "extents", paper: "A4", landscape: true, mono: true };
  const fitted = await plan.must("plot", { layout: path, output: "s.pdf", props });
  expect(fitted).toMatchObject({ paper: [297, 210], scale: expect.stringMatching(/^2\.2\d*:1$/) });
  await plan.must("set", { path, props: { paper: "A4", landscape: false } });
  expect(await plotted()).toEqual([210, 297]);
  expect((await plan.run("set", { path, props: { paper: "A9" } })).ok).toBe(false);
  expect((await plan.must("get", { path: "/devices" })).papers).toContain((await plan.props(path)).media);
});

test("an xref is unloaded, loaded and bound through set", async () => {
  const base = await newPlan();
  await base.add("line", { start: "0,0", end: "1,0", layer: "GRID" });
  const plan = await newPlan({}, { "base.dxf": base.bytes() });
  await plan.add("xref", { path: "base.dxf" }, "/xrefs");
  const set = (props) => plan.must("set", { path: "/xref[@name=base]", props });
  expect((await set({ loaded: "false" })).props.status).toBe("unloaded");
  expect((await set({ loaded: "true" })).props.status).toBe("loaded");
  await set({ bind: "insert" });
  expect(await plan.count("line[inBlock=base][layer=GRID]")).toBe(1);
});

test("the built command writes a workbook and reads it back", async () => {
  const plan = await newPlan();
  await plan.must("batch", { items: [circle(1)] });
  const run = async (...words) => (await cadproof([...words, "--json"], { cwd: plan.folder })).json;
  expect(await run("export", "plan.dxf", "circle", "--prop", "output=a.xlsx")).toMatchObject({ ok: true, rows: 1 });
  expect(await run("import", "plan.dxf", "a.xlsx")).toMatchObject({ ok: true, rows: 1, cells: 0 });
});
