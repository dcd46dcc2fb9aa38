import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { layouts } from "../../src/drawing/structure/layouts.ts";
import { numberTag, subclassTags, withTag } from "../../src/formats/tags.ts";
import { blankDrawing } from "../../src/storage/open.ts";
import { encodeDrawing } from "../../src/storage/save.ts";
import { hasShared, sharedPath } from "../support/files.ts";
import { newPlan, room } from "../support/verbs.ts";

const python = process.env.CADPROOF_TEST_PYTHON;
const AUDIT = "import ezdxf,sys; a=ezdxf.readfile(sys.argv[1]).audit(); print([e.message for e in a.errors+a.fixes])";
const audit = (path) => execFileSync(python, ["-c", AUDIT, path], { encoding: "utf8" }).trim();
const item = (type, props, parent) => ({ command: "add", parent, type, props });

const EVERY_TYPE = [
  item("layer", { name: "墙", color: "red", lineWeight: 0.5, transparency: 30, linetype: "DASHED" }, "/layers"),
  item("linetype", { name: "MINE", pattern: "5,-2" }),
  item("textstyle", { name: "HZ", font: "gbenor.shx", bigFont: "gbcbig.shx", widthFactor: 0.7 }),
  item("dimstyle", { name: "PLAN", scale: 100, textStyle: "HZ", dimblk: "_ARCHTICK" }),
  item("block", { name: "DOOR" }),
  item("line", { start: "0,0", end: "900,0" }, "$4"),
  item("attdef", { tag: "NO", position: "0,0", text: "-" }, "/block[@name=DOOR]"),
  item("insert", { name: "DOOR", position: "100,100", rotation: 30, attributes: { NO: "M1" } }),
  item("polyline", room("0,0;6000,0;6000,4000;0,4000", { bulges: "0,0.5" })),
  item("hatch", { boundary: "$8", pattern: "ANSI31", scale: 50 }),
  item("circle", { center: "0,0", radius: 500, layer: "墙" }),
  item("arc", { points: "0,0;1,1;2,0" }),
  item("ellipse", { center: "0,0", majorAxis: "20,0", ratio: 0.5 }),
  item("spline", { points: "0,0;10,10;20,0" }),
  item("point", { position: "1,2" }),
  item("ray", { start: "0,0", through: "1,1" }),
  item("xline", { start: "0,0", direction: "0,1" }),
  item("text", { position: "5,5", text: "$1", style: "HZ", alignment: "center" }),
  item("mtext", { position: "5,50", text: "客厅\n24 m²" }),
  item("dimension", { start: "0,0", end: "6000,0", position: "0,-800", style: "PLAN" }),
  item("dimension", { kind: "aligned", start: "0,0", end: "300,400", position: "0,400", textHeight: 50 }),
  item("dimension", { kind: "angular", center: "0,0", start: "10,0", end: "0,10", position: "5,5" }),
  item("dimension", { kind: "radius", of: "$10" }),
  item("dimension", { kind: "diameter", center: "0,0", radius: 500 }),
  item("leader", { points: "0,0;50,50", text: "note" }),
  item("layout", { name: "A3" }),
  item("viewport", { center: "210,148", width: 400, height: 280, viewCenter: "3000,2000", scale: "1:50" }, "$25"),
  item("sysvar", { name: "LTSCALE", value: 20 }),
];

describe("every type", () => {
  it("is added, read back, dumped and rebuilt", async () => {
    const { must, props, count } = await newPlan();
    const { items } = await must("batch", { items: EVERY_TYPE });
    expect(await props(items[7].handle)).toMatchObject({ name: "DOOR", attributes: { NO: "M1" }, rotation: 30 });
    expect((await props(items[17].handle)).text).toBe("$1");
    const { nodes } = await must("query", { selector: "dimension" });
    expect(nodes.map((node) => node.props.measurement)).toEqual([6000, 500, 90, 500, 1000]);
    expect(await count("layer[transparency=30]")).toBe(1);
    expect(await count("viewport[scale=0.02][space=A3]")).toBe(1);

    expect(await must("dump", { output: "plan.json" })).toMatchObject({ skipped: [] });
    await must("create", { file: "copy.dxf" });
    await must("batch", { input: "plan.json" });
    const { changes } = await must("diff", { before: "plan.dxf" });
    expect(changes.filter(({ type }) => type !== "hatch" && type !== "leader")).toEqual([]);
  });

  it.skipIf(!python)("gives a file that ezdxf finds nothing wrong with", async () => {
    const { must, folder } = await newPlan();
    await must("batch", { items: EVERY_TYPE });
    await must("set", { path: "hatch", props: { pattern: "SOLID" }, force: true });
    await must("create", { file: "host.dxf" });
    await must("add", { type: "xref", props: { path: "plan.dxf" } });
    await must("edit", { action: "bind", path: "/xref[@name=plan]" });
    expect(["plan.dxf", "host.dxf"].map((file) => audit(join(folder, file)))).toEqual(["[]", "[]"]);
  });
});

describe("a DWG", () => {
  it("has its xref repointed", async () => {
    const { must, add, count } = await newPlan();
    await must("create", { file: "host.dwg" });
    await add("xref", { path: "gone.dxf" });
    await must("set", { path: "xref[status=filenotfound]", props: { path: "plan.dxf" } });
    expect(await count("xref[status=loaded]")).toBe(1);
  });

  it("takes a new insert", async () => {
    const { must, count } = await newPlan();
    await must("create", { file: "plan.dwg" });
    await must("batch", { items: EVERY_TYPE.slice(0, 8) });
    expect(await count("insert[attributes.NO=M1]")).toBe(1);
  });
});

describe("set and remove", () => {
  it.each([
    ["mtext", "{\\fSimSun|b0;卧}室\\P卧室", "卧室", "书房", "{\\fSimSun|b0;书房}\\P书房"],
    ["mtext", "{\\fArial;a}\\Pp", "p", "{x}", "{\\fArial;a}\\P\\{x\\}"],
    ["mtext", "1 \\S1/2;", "1", "3", "3 \\S1/2;"],
    ["text", "%%c20 C20", "c20", "C30", "%%c20 C30"],
    ["text", "a.b axb", "a.b", "", " axb"],
  ])("replaces in %s %s", async (type, text, find, replace, contents) => {
    const { add, must } = await newPlan();
    const path = await add(type, { position: "0,0", text });
    await must("set", { path, props: { find, replace } });
    expect((await must("get", { path, fields: "contents" })).props.contents).toBe(contents);
  });

  it("replaces in attributes, and says when nothing changes", async () => {
    const { must, run, count } = await newPlan();
    await must("batch", { items: EVERY_TYPE });
    const replacing = { path: "insert[name=DOOR]", props: { find: "m", replace: "FM" } };
    await must("set", { ...replacing, props: { "attributes.no": "M=1;2" } });
    await must("set", replacing);
    expect(await count("insert[attributes.NO=FM=1;2]")).toBe(1);
    expect((await run("set", { ...replacing, props: { ...replacing.props, matchCase: true } })).error.code).toBe(
      "no-match",
    );
  });

  it("removes a style once its dimensions are gone", async () => {
    const { add, must, run, count } = await newPlan();
    await add("textstyle", { name: "HZ" });
    const dimension = await add("dimension", { start: "0,0", end: "5,0", position: "0,2", textStyle: "HZ" });
    await must("set", { path: dimension, props: { end: "6,0" } });
    expect((await run("remove", { path: "/textstyle[@name=HZ]" })).error.code).toBe("in-use");
    await must("remove", { path: dimension });
    await must("remove", { path: "/textstyle[@name=HZ]" });
    expect(await count("entity[inBlock=*]")).toBe(0);
  });

  it("takes a path at its word, and a bare * as no condition", async () => {
    const { add, run } = await newPlan();
    const point = await add("point", { position: "0,0" });
    const codeOf = async (path) => (await run("remove", { path })).error?.code;
    expect(await codeOf(`/model/circle[@handle=${point}]`)).toBe("not-found");
    expect(await codeOf(`/layout[@name=Layout1]/entity[@handle=${point}]`)).toBe("not-found");
    expect(await codeOf("entity[layer=*]")).toBe("needs-force");
    expect(await codeOf(`/model/point[@handle=${point}]`)).toBeUndefined();
  });
});

describe("edit", () => {
  const cross = [
    item("line", { start: "0,0", end: "10,0" }),
    item("line", { start: "6,-5", end: "6,3" }),
    item("polyline", room("0,0;0,10;10,10;10,0")),
  ];
  it.each([
    ["offset", "$2", { distance: 1, side: "inside" }, "polyline[area=64]", 1],
    ["offset", "$2", { distance: 1 }, "polyline[area=144]", 1],
    ["offset", "$0", { distance: 2, toward: "0,-9" }, "line[start.y=-2]", 1],
    ["mirror", "$0", { axis: "0,1;1,1" }, "line[start=0,2]", 1],
    ["array", "$0", { rows: 2, columns: 3, rowSpacing: 5, columnSpacing: 20 }, "line[length=10]", 6],
    ["array", "$0", { count: 4, center: "0,0" }, "line[end=0,-10]", 1],
    ["explode", "$2", {}, "line[layer=ROOM]", 4],
    ["break", "$0", { at: "2,0", to: "8,0" }, "line[length=2]", 2],
    ["trim", "$0", { edges: "$1", at: "9,0" }, "line[end=6,0]", 1],
    ["extend", "$1", { edges: "$2", at: "6,3" }, "line[end=6,10]", 1],
    ["fillet", "$0", { with: "$1", radius: 1, at: "1,0;6,-4" }, "arc[center=5,-1]", 1],
    ["chamfer", "$2", { distance: 1 }, "polyline[area=98]", 1],
  ])("%s %s %j", async (action, path, props, selector, matched) => {
    const { must } = await newPlan();
    const { items } = await must("batch", {
      items: [...cross, { command: "edit", action, path, props }, { command: "query", selector }],
    });
    expect(items.at(-1).matched).toBe(matched);
  });

  it("joins what meets, and says when nothing does", async () => {
    const { add, run, count } = await newPlan();
    const [a, b, far] = [
      await add("line", { start: "0,0", end: "1,0" }),
      await add("line", { start: "1,0", end: "1,1" }),
      await add("line", { start: "5,5", end: "6,7" }),
    ];
    expect((await run("edit", { action: "join", path: [a, far] })).error.code).toBe("cannot-edit");
    await run("edit", { action: "join", path: `${a},${b}` });
    expect(await count("polyline[length=2]")).toBe(1);
  });

  it("redraws a dimension and moves a hatch with its boundary", async () => {
    const { add, must, props } = await newPlan();
    const outline = await add("circle", { center: "0,0", radius: 1 });
    const hatch = await add("hatch", { boundary: outline });
    const dimension = await add("dimension", { start: "0,0", end: "5,0", position: "0,2" });
    await must("set", { path: outline, props: { radius: 2 } });
    await must("set", { path: dimension, props: { end: "8,0" } });
    expect([(await props(hatch)).area, (await props(dimension)).measurement]).toEqual([expect.closeTo(4 * Math.PI), 8]);
  });
});

describe("check and measure", () => {
  const L_SHAPE = "0,0;10,0;10,4;4,4;4,10;0,10";
  const verdict = async (action, first, second, props = {}) => {
    const { run } = await newPlan();
    const check = {
      command: "check",
      action,
      selector: "$0",
      props: { [action === "inside" ? "boundary" : "with"]: "$1", ...props },
    };
    const { items } = await run("batch", { items: [item("polyline", first), item("polyline", second), check] });
    return items[2];
  };

  it.each([
    ["overlap", room("4,4;10,4;10,10;4,10"), room(L_SHAPE), {}, "PASS", undefined],
    ["overlap", room("3,4;10,4;10,10;3,10"), room(L_SHAPE), {}, "FAIL", { area: 6 }],
    [
      "overlap",
      room("0,0;2,0;2,2;0,2", { bulges: "0,1" }),
      room("2,0;4,0;4,2;2,2"),
      {},
      "FAIL",
      { area: expect.closeTo(Math.PI / 2) },
    ],
    [
      "adjacent",
      room("0,0;1,0;1,1;0,1", { rotate: 30, base: "0,0" }),
      room("1.2,0;2,0;2,1;1.2,1", { rotate: 30, base: "0,0" }),
      { gap: 0.2 },
      "PASS",
      { sharedLength: expect.closeTo(1) },
    ],
    ["adjacent", room("0,0;1,0;1,1;0,1"), room("1.3,0;2,0;2,1;1.3,1"), { gap: 0.2 }, "FAIL", { distance: 0.3 }],
    [
      "adjacent",
      room("0,0;1,0;1,1;0,1"),
      room("1,1;2,1;2,2;1,2"),
      {},
      "FAIL",
      { reason: "they only meet at a corner" },
    ],
    ["adjacent", room("0,0;2,0;2,1;0,1"), room("1,0;3,0;3,1;1,1"), {}, "FAIL", { reason: "they overlap" }],
    ["inside", room("0,0;4,0;4,10;0,10"), room(L_SHAPE), {}, "PASS", undefined],
    ["inside", room("1,1;6,1;6,6;1,6"), room(L_SHAPE), {}, "FAIL", { distance: 2, outsideArea: 4 }],
  ])("%s %j", async (action, first, second, props, result, detail) => {
    expect(await verdict(action, first, second, props)).toMatchObject({ result, details: detail ? [detail] : [] });
  });

  it("never passes a check of nothing, or of an open outline", async () => {
    const { add, run } = await newPlan();
    await add("polyline", room("0,0;1,0;1,1", { closed: false }));
    const codes = ["polyline[layer=ROOMS]", "polyline"].map(
      async (selector) => (await run("check", { action: "overlap", selector })).error,
    );
    expect(await Promise.all(codes)).toMatchObject([
      { code: "no-match", suggestion: expect.stringContaining("ROOM?") },
      { code: "not-closed" },
    ]);
  });

  it("never passes an overlap check whose partner is out of reach", async () => {
    const { add, run } = await newPlan();
    const [here, onPaper] = [
      await add("polyline", room(L_SHAPE)),
      await add("polyline", room(L_SHAPE), "/layout[@name=Layout1]"),
    ];
    const check = (props) => run("check", { action: "overlap", selector: here, props });
    expect([(await check({ with: onPaper })).error.code, (await check({ with: here })).error.code]).toEqual([
      "no-match",
      "no-match",
    ]);
    expect((await check({})).warning).toContain("nothing was compared");
  });

  it("fails a room that lies over a courtyard, whatever the tolerance at its edge", async () => {
    const { add, run } = await newPlan();
    const boundary = await add("hatch", { loops: ["0,0;20,0;20,20;0,20", "8,8;12,8;12,12;8,12"] });
    const result = async (points) =>
      (
        await run("check", {
          action: "inside",
          selector: await add("polyline", room(points)),
          props: { boundary, tolerance: 0.5 },
        })
      ).result;
    expect([await result("-0.1,5;15,5;15,15;-0.1,15"), await result("-0.1,5;8.2,5;8.2,15;-0.1,15")]).toEqual([
      "FAIL",
      "PASS",
    ]);
  });

  it("follows a mirrored coordinate system, and an outline that crosses itself", async () => {
    const { add, must, run } = await newPlan();
    const square = await add("polyline", room("0,0;2,0;2,2;0,2"));
    const mirrored = await add("polyline", room("3,0;5,0;5,2;3,2", { normal: "0,0,-1", bulges: "0,0,0,-1" }));
    expect((await run("check", { action: "overlap", selector: [square, mirrored] })).result).toBe("PASS");
    await must("set", { path: mirrored, props: { move: "-1,0" } });
    expect((await run("check", { action: "overlap", selector: [square, mirrored] })).details[0].area).toBeCloseTo(
      Math.PI / 2,
    );
    expect(
      (await must("measure", { action: "area", selector: await add("polyline", room("0,0;10,10;10,0;0,10")) })).value,
    ).toBe(50);
  });

  it("measures", async () => {
    const { add, must } = await newPlan();
    const [a, b] = [
      await add("polyline", room("0,0;6000,0;6000,4000;0,4000")),
      await add("circle", { center: "9000,0", radius: 1000 }),
    ];
    const value = async (action, selector, props) => (await must("measure", { action, selector, props })).value;
    expect(await value("area", a, { unit: "m2" })).toBe(24);
    expect(await value("length", a)).toBe(20000);
    expect(await value("distance", a, { to: [b] })).toBe(2000);
    expect(await value("distance", [a, b])).toBe(2000);
    expect(await value("distance", undefined, { from: "0,0", to: [3, 4] })).toBe(5);
    expect(await value("convert", undefined, { value: 3.6, from: "m", to: "mm" })).toBe(3600);
    expect(await value("convert", undefined, { value: 1, from: "ha", to: "亩" })).toBe(15);
    expect(await value("convert", undefined, { value: 36e6, from: "mm²", to: "m2" })).toBe(36);
  });
});

describe("xrefs", () => {
  it("are repointed, bound and detached", async () => {
    const { add, must, run, count } = await newPlan();
    await add("circle", { center: "0,0", radius: 5, layer: "TREES" });
    await must("create", { file: "host.dxf" });
    for (const name of ["SITE", "OTHER"]) await add("xref", { name, path: "C:\\old\\gone.dxf", position: "10,0" });
    expect((await run("edit", { action: "reload", path: "/xref[@name=SITE]" })).error.code).toBe("file-not-found");
    await must("set", { path: "xref[status=filenotfound]", props: { path: "plan.dxf" } });
    await must("edit", { action: "bind", path: "/xref[@name=SITE]" });
    await must("edit", { action: "detach", path: "xref[status=loaded]" });
    expect([await count("xref"), await count("circle[inBlock=SITE][layer=SITE$0$TREES]")]).toEqual([0, 1]);
    expect((await must("query", { selector: "insert", fields: "type,bounds" })).nodes[0].props).toMatchObject({
      bounds: [
        [5, -5, 0],
        [15, 5, 0],
      ],
    });
  });
});

describe("diff", () => {
  it("pairs by geometry where the handles differ", async () => {
    const { must, bytes } = await newPlan();
    const shapes = [1, 2, 3].map((radius) => item("circle", { center: [radius * 10, 0], radius }));
    await must("batch", { items: shapes });
    await must("create", { file: "new.dxf" });
    await must("batch", {
      items: [item("point", { position: "0,0" }), item("circle", { ...shapes[1].props, color: 1 }), shapes[0]],
    });
    const reply = await must("diff", { before: "plan.dxf", after: "new.dxf", output: "changes.svg" });
    expect(reply).toMatchObject({ same: false, added: 1, modified: 1, removed: 1 });
    expect(reply.changes[1].props).toEqual([{ name: "color", before: 256, after: 1 }]);
    expect(String(bytes("changes.svg"))).toContain("<svg");
  });

  it("shows a renamed layout as one change", async () => {
    const { must } = await newPlan();
    await must("add", { parent: "/layout[@name=Layout1]", type: "circle", props: { center: "0,0", radius: 5 } });
    await must("save", { as: "old.dxf" });
    await must("set", { path: "/layout[@name=Layout1]", props: { name: "A3" }, dwg: "plan.dxf" });
    expect((await must("diff", { before: "old.dxf", after: "plan.dxf" })).changes).toMatchObject([
      { action: "modify", type: "layout", props: [{ name: "name", before: "Layout1", after: "A3" }] },
    ]);
  });
});

describe.skipIf(!hasShared)("real drawings", () => {
  const copyOf = async (name) => {
    const plan = await newPlan();
    writeFileSync(join(plan.folder, "plan.dxf"), readFileSync(sharedPath(`drawings/ezdxf/${name}.dxf`)));
    return plan;
  };

  it("name a clip that dump loses", async () => {
    const { must } = await copyOf("xclip");
    expect((await must("dump", {})).approximated).toContainEqual(
      expect.objectContaining({ type: "insert", reason: "clip" }),
    );
  });

  it("give a patch between two R12 files", async () => {
    const { must, add } = await copyOf("ASCII_R12");
    await add("circle", { center: "0,0", radius: 5, layer: "NEW" });
    const patch = await must("diff", { before: "plan.dxf.bak", as: "lisp" });
    expect([patch.inexpressible, patch.text.includes("LAYOUT")]).toEqual([undefined, false]);
  });

  it("refuse a layout that an R12 file with objects cannot keep", async () => {
    const { run } = await copyOf("cc_dxflib");
    expect((await run("add", { type: "layout", props: { name: "A3" } })).error.code).toBe("would-lose");
  });

  it("show a group's changed members in diff", async () => {
    const { must, bytes, folder } = await copyOf("groups");
    const [member] = /(?<=AcDbGroup.*?)\r?\n340\r?\n\w+/s.exec(String(bytes()));
    writeFileSync(join(folder, "new.dxf"), String(bytes()).replace(member, ""));
    expect((await must("diff", { before: "plan.dxf", after: "new.dxf" })).changes).toMatchObject([
      { type: "group", props: [{ name: "members" }] },
    ]);
  });
});

describe.skipIf(!hasShared)("floorplan.dxf", () => {
  it("is brought to its edited copy by the patch of diff", async () => {
    const floorplan = readFileSync(sharedPath("drawings/skymakerolof/floorplan.dxf"));
    const { must, add } = await newPlan({ allowLisp: true }, { "old.dxf": floorplan, "new.dxf": floorplan });
    await must("add", { type: "textstyle", props: { name: "GONE" }, dwg: "old.dxf" });
    await must("set", { path: "text[text~=bedroom]", props: { find: "bedroom", replace: "卧室" }, dwg: "new.dxf" });
    await add("circle", { center: "0,0", radius: 5, layer: "新" });
    await must("diff", { before: "old.dxf", as: "lisp", output: "patch.lsp" });
    await must("lisp", { file: "patch.lsp", save: true, dwg: "old.dxf" });
    expect((await must("diff", { before: "new.dxf" })).changes).toEqual([]);
  }, 120_000);

  it("has its dimension layers made red, and nothing else", async () => {
    const { folder, must, count } = await newPlan();
    writeFileSync(join(folder, "floor.dxf"), readFileSync(sharedPath("drawings/skymakerolof/floorplan.dxf")));
    const { matched } = await must("set", { path: "layer[name~=dim]", props: { color: "red" }, dwg: "floor.dxf" });
    expect(await count("layer[name~=dim][color=1]")).toBe(matched);
    const { changes } = await must("diff", { before: "floor.dxf.bak" });
    expect(new Set(changes.map(({ type, props }) => `${type} ${props[0].name}`))).toEqual(new Set(["layer color"]));
  });
});

it.each([70, 76])("dump notes a layout whose plot settings differ in group %i", async (code) => {
  const drawing = blankDrawing();
  const { record } = layouts(drawing)[1];
  const changed = numberTag(subclassTags(record.tags, "AcDbPlotSettings"), code) ^ 1;
  drawing.update(record, withTag(record.tags, code, changed, "AcDbPlotSettings"));
  const { must } = await newPlan({}, { "set.dxf": (await encodeDrawing(drawing, "dxf")).bytes });
  expect((await must("dump", { dwg: "set.dxf" })).approximated).toMatchObject([{ type: "layout", count: 1 }]);
});
