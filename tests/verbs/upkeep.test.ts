import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { withTag } from "../../src/formats/tags.ts";
import { openDrawing } from "../../src/storage/open.ts";
import { saveDrawing } from "../../src/storage/save.ts";
import { newPlan } from "../support/verbs.ts";

function copy({ folder }, to) {
  mkdirSync(dirname(join(folder, to)), { recursive: true });
  copyFileSync(join(folder, "plan.dxf"), join(folder, to));
}

async function tamper({ folder }, change) {
  const drawing = await openDrawing(join(folder, "plan.dxf"));
  change(drawing);
  await saveDrawing(drawing, join(folder, "plan.dxf"));
}

test("standardize maps layers and styles, inside blocks too, until the check passes", async () => {
  const office = await newPlan();
  await office.add("layer", { name: "A-WALL", color: 2, linetype: "DASHED" });
  await office.add("layer", { name: "A-DOOR", color: 3 });
  await office.add("textstyle", { name: "NOTES", font: "romans.shx" });
  const plan = await newPlan(
    {},
    { "office.dxf": office.bytes(), "map.csv": "墙,A-WALL\nwall*,A-WALL\nABSENT,A-DOOR\nOld,NOTES\n" },
  );
  await plan.add("block", { name: "B" });
  await plan.add("textstyle", { name: "Old", font: "txt" });
  const inner = await plan.add("line", { start: "0,0", end: "1,0", layer: "Wall2", color: 1 }, "/block[@name=B]");
  const byBlock = await plan.add("line", { start: "0,0", end: "1,0", color: "ByBlock" }, "/block[@name=B]");
  const text = await plan.add("text", { position: "0,0", height: 1, text: "a", layer: "墙", style: "Old" });
  await plan.add("layer", { name: "UNUSED" });
  const props = { against: "office.dxf" };
  expect(await plan.run("check", { action: "standards", props })).toMatchObject({
    result: "FAIL",
    details: [{ type: "layer", names: { length: 3 } }, { type: "textstyle" }, { rule: "not-bylayer", count: 1 }],
  });
  const dashesOnly = await plan.run("check", { action: "standards", props: { ...props, byLayer: "linetype" } });
  expect(dashesOnly.details.map(({ rule }) => rule)).not.toContain("not-bylayer");
  const call = { action: "standardize", path: "/", props: { ...props, map: "map.csv" } };
  const before = plan.bytes();
  expect(await plan.must("edit", { ...call, dryRun: true })).toMatchObject({
    result: "PASS",
    purged: ["layer UNUSED"],
  });
  expect(plan.bytes()).toEqual(before);
  await plan.must("edit", call);
  expect((await plan.must("check", { action: "standards", props })).result).toBe("PASS");
  expect([
    await plan.props(inner),
    await plan.props(byBlock),
    await plan.props(text),
    await plan.props("/layer[@name=A-WALL]"),
  ]).toMatchObject([
    { layer: "A-WALL", color: "ByLayer" },
    { color: "ByBlock" },
    { layer: "A-WALL", style: "NOTES" },
    { color: 2, linetype: "DASHED" },
  ]);
});

test.each([
  [{ font: "romans.shx", bigFont: "hztxt.shx" }, "hztxt.shx"],
  [{ font: "simsun.ttc" }, "gbcbig.shx"],
])("Chinese text in %o stays readable under a template's bare SHX style", async (fonts, bigFont) => {
  const plan = await newPlan();
  await plan.add("textstyle", { name: "NOTE", font: "txt.shx" });
  copy(plan, "office.dxf");
  await plan.must("set", { path: "/textstyle[@name=NOTE]", props: fonts });
  await plan.add("text", { position: "0,0", height: 3, style: "NOTE", text: "客厅" });
  const reply = await plan.must("edit", { action: "standardize", path: "/", props: { against: "office.dxf" } });
  expect(reply).toMatchObject({ result: "PASS", bigFontsKept: ["NOTE"] });
  expect(await plan.props("/textstyle[@name=NOTE]")).toMatchObject({ font: "txt.shx", bigFont });
});

test("a style that is only current does not stay, and a mended one says what changed", async () => {
  const plan = await newPlan();
  copy(plan, "office.dxf");
  await plan.must("set", { path: "/dimstyle[@name=ISO-25]", props: { dimscale: 100 } });
  await plan.add("dimstyle", { name: "THEIRS", current: true });
  expect(await plan.must("edit", { action: "standardize", path: "/", props: { against: "office.dxf" } })).toMatchObject(
    {
      result: "PASS",
      mended: ["dimstyle ISO-25: dimscale 100 → 1"],
      purged: ["dimstyle THEIRS"],
    },
  );
});

test("the Chinese tag of an attribute definition stays readable", async () => {
  const plan = await newPlan();
  copy(plan, "office.dxf");
  await plan.must("set", { path: "/textstyle[@name=Standard]", props: { font: "simsun.ttc" } });
  await plan.add("attdef", { position: "0,0", height: 3, tag: "编号" });
  const reply = await plan.must("edit", { action: "standardize", path: "/", props: { against: "office.dxf" } });
  expect(reply.bigFontsKept).toEqual(["Standard"]);
});

test.each(["#FFFFFF", "#C0C0C0", 254])("standardize leaves the colour %s of a fill", async (color) => {
  const plan = await newPlan();
  copy(plan, "office.dxf");
  for (const width of [0, 2]) await plan.add("polyline", { points: "0,0;9,0", width, color });
  await plan.must("edit", { action: "standardize", path: "/", props: { against: "office.dxf" } });
  expect([await plan.count(`polyline[color=${color}][width=2]`), await plan.count("polyline[color=ByLayer]")]).toEqual([
    1, 1,
  ]);
});

test("purge goes on until nothing is left, and keeps what an unknown object points at", async () => {
  const plan = await newPlan();
  await plan.add("block", { name: "B" });
  await plan.add("line", { start: "0,0", end: "1,0", layer: "INNER" }, "/block[@name=B]");
  await plan.add("layer", { name: "HELD" });
  await tamper(plan, (drawing) =>
    drawing.add("TCH_WALL", [
      [100, "AcDbEntity"],
      [8, "0"],
      [100, "TDbWall"],
      [330, drawing.tableEntry("LAYER", "HELD").handle],
    ]),
  );
  copy(plan, "set/a.dxf");
  const { files } = await plan.must("edit", { action: "purge", path: "/", dwg: "set" });
  expect(files[0].names).toMatchObject({ block: ["B"], layer: ["INNER"] });
  expect(await plan.count("block[name=B]")).toBe(1);
});

test("overkill joins lines and drops duplicates, but not across layers or under a hatch", async () => {
  const plan = await newPlan();
  for (const [start, end, layer] of [
    ["0,0", "10,10", "A"],
    ["15,15", "5,5", "A"],
    ["16,16", "20,20", "A"],
    ["0,0", "10,10", "B"],
  ])
    await plan.add("line", { start, end, layer });
  const circles = [
    await plan.add("circle", { center: "0,0", radius: 5 }),
    await plan.add("circle", { center: "0,0", radius: 5 }),
  ];
  await plan.add("arc", { center: "50,0", radius: 5, startAngle: 300, endAngle: 90 });
  await plan.add("arc", { center: "50,0", radius: 5, startAngle: 350, endAngle: 10 });
  await plan.add("arc", { center: "50,0", radius: 5, startAngle: 80, endAngle: 100 });
  await plan.add("hatch", { boundary: circles[0] });
  for (const text of ["a", "a", "b"]) await plan.add("text", { position: "0,0", height: 1, text });
  expect(await plan.must("edit", { action: "overkill", path: "/" })).toMatchObject({
    byType: { line: 1, circle: 1, arc: 1, text: 1 },
    removed: 4,
  });
  const { nodes } = await plan.must("query", { selector: "line[layer=A]", fields: "end" });
  expect([nodes.map(({ props }) => props.end[0]), (await plan.props(circles[0])).radius]).toEqual([[15, 20], 5]);
});

test("audit mends names that lead nowhere", async () => {
  const plan = await newPlan();
  const text = await plan.add("text", { position: "0,0", height: 1, text: "a" });
  await tamper(plan, (drawing) =>
    drawing.update(drawing.record(text), withTag(drawing.record(text).tags, 7, "GONE", "AcDbText")),
  );
  expect(await plan.must("edit", { action: "audit", path: "/" })).toMatchObject({
    fixed: 1,
    flaws: [{ missing: "GONE", mend: "reset" }],
  });
  expect((await plan.must("edit", { action: "audit", path: "/" })).found).toBe(0);
});

test("each group of changes gets one cloud, and two folders give one report", async () => {
  const plan = await newPlan();
  await plan.add("line", { start: "0,0", end: "1000,1000" });
  const gone = await plan.add("circle", { center: "900,100", radius: 10 });
  for (const to of ["old/a & b.dxf", "old/same.dxf", "new/same.dxf", "old/gone.dxf"]) copy(plan, to);
  await plan.must("remove", { path: gone });
  for (const center of ["100,800", "125,800"]) await plan.add("circle", { center, radius: 10 });
  copy(plan, "new/a & b.dxf");
  const { files } = await plan.must("diff", { before: "old", after: "new", output: "r.html", clouds: "out" });
  expect(files).toMatchObject([{ status: "changed", clouds: 2 }, { status: "removed" }, { status: "same" }]);
  expect(String(plan.bytes("r.html"))).toMatch(/a &#38; b.*2 added.*<img/s);
  const report = plan.bytes("r.html");
  const again = await plan.run("diff", { before: "old", after: "new", output: "r.html", clouds: "out" });
  expect([again.error.code, plan.bytes("r.html")]).toEqual(["file-exists", report]);
  const inside = "polyline[layer=REV-CLOUD][inside=60,760;165,840]";
  expect((await plan.must("query", { selector: inside, dwg: "out/a & b.dxf" })).matched).toBe(1);
  const replacing = await plan.run("diff", {
    before: "old/a & b.dxf",
    after: "plan.dxf",
    clouds: "plan.dxf",
    force: true,
  });
  expect(replacing.error.code).toBe("usage");
});

test("what looks as it did gets no cloud, and a changed block gets one at each insert", async () => {
  const plan = await newPlan();
  const line = await plan.add("line", { start: "0,0", end: "1000,1000" });
  await plan.add("block", { name: "B", entities: await plan.add("circle", { center: "0,0", radius: 9 }), base: "0,0" });
  for (const position of ["900,100", "100,900"]) await plan.add("insert", { name: "B", position });
  copy(plan, "old.dxf");
  const clouds = async () => (await plan.must("diff", { before: "old.dxf", clouds: "c.dxf", dryRun: true })).clouds;
  await plan.must("set", { path: line, props: { start: "1000,1000", end: "0,0" } });
  await plan.must("set", { path: "/block[@name=B]", props: { name: "C" } });
  expect(await clouds()).toBe(0);
  await plan.must("set", { path: "/block[@name=C]", props: { name: "B" } });
  await plan.must("set", { path: "circle[inBlock=B]", props: { radius: 10 } });
  expect(await clouds()).toBe(2);
  expect(() => plan.bytes("c.dxf")).toThrow();
  copy(plan, "old.dxf");
  await plan.must("set", { path: line, props: { color: 8 } });
  expect(await plan.must("diff", { before: "old.dxf" })).toMatchObject({ modifiedProps: { color: 1 } });
  expect(await plan.must("diff", { before: "old.dxf", props: { ignore: "color" } })).toMatchObject({ same: true });
});

test("a changed attribute is clouded, and not the frame that it belongs to", async () => {
  const plan = await newPlan();
  const edge = await plan.add("polyline", { points: "0,0;420,0;420,297;0,297", closed: true });
  const tag = await plan.add("attdef", { tag: "REV", position: "390,20", height: 3 });
  await plan.add("block", { name: "TK", entities: `${edge};${tag}`, base: "0,0" });
  const path = await plan.add("insert", { name: "TK", position: "0,0", attributes: { REV: "A" } });
  copy(plan, "old.dxf");
  await plan.must("set", { path, props: { "attributes.REV": "B" } });
  expect((await plan.must("diff", { before: "old.dxf", clouds: "c.dxf" })).clouds).toBe(1);
  const selector = "polyline[layer=REV-CLOUD][inside=380,10;405,35]";
  expect((await plan.must("query", { selector, dwg: "c.dxf" })).matched).toBe(1);
});

test("a transmittal holds xrefs on relative paths, and repath finds one that has moved", async () => {
  const plan = await newPlan({}, { "job/mine.shx": "font", "notes.txt": "private" });
  copy(plan, "library/site.dxf");
  await plan.add("xref", { path: join(plan.folder, "library/site.dxf"), position: "0,0" });
  await tamper(plan, (drawing) =>
    drawing.addObject(
      "IMAGEDEF",
      [
        [100, "AcDbRasterImageDef"],
        [1, join(plan.folder, "notes.txt")],
      ],
      drawing.rootDictionary,
    ),
  );
  await plan.add("textstyle", { name: "S", font: "mine" });
  copy(plan, "job/a.dxf");
  const { files, missing } = await plan.must("transmit", { drawings: ["job"], out: "a.zip" });
  expect(files).toEqual(["a.dxf", "mine.shx", "xrefs/site.dxf"]);
  expect(missing).toContainEqual({ kind: "image", path: join(plan.folder, "notes.txt"), neededBy: ["a.dxf"] });
  mkdirSync(join(plan.folder, "sent"));
  writeFileSync(join(plan.folder, "sent/a.dxf"), unzipSync(plan.bytes("a.zip"))["a.dxf"]);
  expect(readFileSync(join(plan.folder, "sent/a.dxf"), "utf8")).toContain(".\\xrefs\\site.dxf");
  const found = await plan.must("edit", {
    action: "repath",
    path: "/",
    props: { search: "library" },
    dwg: "sent/a.dxf",
  });
  expect(found.xrefs).toMatchObject([{ now: "..\\library\\site.dxf" }]);
});

test("repath finds images and underlays, and leaves the choice between two to the user", async () => {
  const plan = await newPlan({}, { "scans/Logo.PNG": "", "scans/site.pdf": "", "scans/a.jpg": "", "old/a.jpg": "" });
  const saved = { "D:\\gone\\logo.png": "IMAGEDEF", "gone/site.pdf": "PDFDEFINITION", "a.jpg": "IMAGEDEF" };
  await tamper(plan, (drawing) => {
    for (const [path, type] of Object.entries(saved)) drawing.addObject(type, [[1, path]], drawing.rootDictionary);
  });
  const repath = () => plan.must("edit", { action: "repath", path: "/" });
  expect((await repath()).images).toMatchObject([
    { now: ".\\scans\\Logo.PNG" },
    { now: ".\\scans\\site.pdf" },
    { candidates: [".\\old\\a.jpg", ".\\scans\\a.jpg"] },
  ]);
  expect(String(plan.bytes())).toContain(".\\scans\\site.pdf");
  expect(await repath()).toMatchObject({ repathed: 0, stillMissing: 1 });
});

test("repath refuses a search folder that is not there, even if nothing is missing", async () => {
  const plan = await newPlan({}, { "scans/a.jpg": "" });
  const repath = (search) => plan.must("edit", { action: "repath", path: "/", props: { search } });
  await expect(repath("scnas")).rejects.toThrow(/no folder scnas/);
  expect(await repath("scans")).toMatchObject({ repathed: 0, stillMissing: 0 });
});

test("each cloud lists its texts and layers, and the report has them", async () => {
  const plan = await newPlan();
  await plan.add("line", { start: "0,0", end: "1000,1000" });
  const text = (text, position) => plan.add("text", { text, position, height: 5, layer: "NOTES" });
  const [hall, moved, gone] = [await text("Hall", "0,900"), await text("Up", "0,890"), await text("Bin", "30,900")];
  const pipe = await plan.add("circle", { center: "900,100", radius: 10, layer: "PIPE" });
  copy(plan, "old.dxf");
  await plan.must("set", { path: hall, props: { text: "<Lobby>" } });
  await plan.must("set", { path: moved, props: { move: "9,0" } });
  await plan.must("remove", { path: gone });
  await plan.must("set", { path: pipe, props: { color: 3 } });
  await plan.must("set", { path: "/layer[@name=PIPE]", props: { plot: false } });
  const { inClouds } = await plan.must("diff", { before: "old.dxf", clouds: "c.dxf", output: "r.html" });
  expect(inClouds).toMatchObject([
    { number: 1, layers: ["NOTES"], texts: [{ was: "Hall", now: "<Lobby>" }, { was: "Bin" }, { moved: "Up" }] },
    { number: 2, layers: ["PIPE"] },
  ]);
  const report = String(plan.bytes("r.html"));
  expect(report).toContain("<td>Hall<td>&#60;Lobby&#62;");
  expect(report).toContain("<td>NOTES<td><td>1<td>2<td><td>text");
  expect(report).toContain("<td>PIPE<td><td><td><td>1<td>circle<td>color");
  expect(report).toContain("<td>layer<td>PIPE<td>plot: true → false");
  expect(report.match(/<img/g)).toHaveLength(5);
});

test("of a long note, only the paragraph that changed is listed", async () => {
  const plan = await newPlan();
  const path = await plan.add("mtext", { position: "0,0", height: 3, text: "Notes\nOak doors\nSteel stairs" });
  copy(plan, "old.dxf");
  await plan.must("set", { path, props: { find: "Oak", replace: "Ash" } });
  const { inClouds } = await plan.must("diff", { before: "old.dxf", clouds: "c.dxf", dryRun: true });
  expect(inClouds[0].texts).toEqual([{ was: "Oak doors", now: "Ash doors" }]);
});

test("changes all round a room get one cloud, with none inside it", async () => {
  const plan = await newPlan();
  copy(plan, "old.dxf");
  const sides = Array.from({ length: 50 }, (_, at) =>
    [0, 1000].flatMap((end) => [
      [20 * at, end],
      [end, 20 * at],
    ]),
  );
  const centers = [...sides.flat(), [500, 500]];
  await plan.must("batch", {
    items: centers.map((center) => ({ command: "add", type: "circle", props: { center, radius: 9 } })),
  });
  expect((await plan.must("diff", { before: "old.dxf", clouds: "c.dxf" })).clouds).toBe(1);
});

test("a wide tolerance does not make two directions one", async () => {
  const plan = await newPlan();
  for (const direction of ["1,0", "0,1", "0,1"]) await plan.add("xline", { position: "0,0", direction });
  for (const normal of ["0,0,1", "1,0,0"]) await plan.add("circle", { center: "0,0", radius: 500, normal });
  const { byType } = await plan.must("edit", { action: "overkill", path: "/", props: { tolerance: 5 } });
  expect(byType).toEqual({ xline: 1 });
});

test("purge keeps a child dimension style as long as its parent", async () => {
  const plan = await newPlan();
  for (const name of ["USED", "USED$4", "IDLE", "IDLE$4"]) await plan.add("dimstyle", { name });
  await plan.add("dimension", { start: "0,0", end: "9,0", position: "0,5", style: "USED" });
  expect((await plan.must("edit", { action: "purge", path: "/" })).names.dimstyle).toEqual(["IDLE", "IDLE$4"]);
});

test("a long line that was stretched does not swallow the clouds along it", async () => {
  const plan = await newPlan();
  const grid = await plan.add("line", { start: "0,0", end: "900,0" });
  copy(plan, "old.dxf");
  await plan.must("set", { path: grid, props: { end: "1000,0" } });
  for (const center of ["200,0", "500,0"]) await plan.add("circle", { center, radius: 5 });
  expect((await plan.must("diff", { before: "old.dxf", after: "plan.dxf", clouds: "c.dxf" })).clouds).toBe(4);
});

test("changes all along two walls get a cloud that leaves out the room between them", async () => {
  const plan = await newPlan();
  copy(plan, "old.dxf");
  const centers = Array.from({ length: 50 }, (_, at) => [`${20 * at},0`, `0,${20 * at + 20}`]).flat();
  await plan.must("batch", {
    items: centers.map((center) => ({ command: "add", type: "circle", props: { center, radius: 9 } })),
  });
  expect((await plan.must("diff", { before: "old.dxf", after: "plan.dxf", clouds: "c.dxf" })).clouds).toBe(1);
  const { area, handle } = (await plan.must("get", { path: "/model/polyline[1]", dwg: "c.dxf" })).props;
  expect(area).toBeLessThan(0.2 * 1000 ** 2);
  await plan.must("check", { action: "inside", selector: "circle", props: { boundary: handle } });
});
