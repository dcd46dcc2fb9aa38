import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { describeReply } from "../../src/apps/cli/verb-reply.ts";
import { perform } from "../../src/jobs/perform.ts";
import { openDrawing } from "../../src/storage/open.ts";
import { runVerb, VerbSession } from "../../src/verbs/index.ts";
import { folderWith } from "../support/files.ts";

/** a.dxf and b.dxf have a circle, and c.dxf a line. */
async function newSet() {
  const folder = folderWith({});
  const session = new VerbSession({ folder });
  const run = async (verb, args) => (await runVerb(session, verb, args)).reply;
  for (const file of ["a.dxf", "b.dxf", "c.dxf"]) {
    await run("create", { file });
    const [type, props] =
      file === "c.dxf" ? ["line", { start: "0,0", end: "9,0" }] : ["circle", { center: "0,0", radius: 1 }];
    await run("add", { dwg: file, type, props });
  }
  const counts = async (selector) =>
    (await run("query", { dwg: "?.dxf", selector })).files.map(({ matched }) => matched);
  const write = (name, text) => writeFileSync(join(folder, name), text);
  return { folder, run, counts, write, read: (name) => readFileSync(join(folder, name)) };
}

const RECOLOUR = { dwg: ".", path: "circle[radius=1]", props: { color: 1 } };

test("a drawing with no match is no failure, unless none has one", async () => {
  const { run, counts } = await newSet();
  expect(await run("set", RECOLOUR)).toMatchObject({
    ok: true,
    files: [{ matched: 1 }, { matched: 1 }, { matched: 0 }],
  });
  expect(await counts("entity[color=1]")).toEqual([1, 1, 0]);
  expect((await run("set", { ...RECOLOUR, path: "circle[radius=2]" })).error.code).toBe("no-match");
});

test("undo takes back one call, in just the drawings that it changed", async () => {
  const { run, counts } = await newSet();
  await run("set", RECOLOUR);
  await run("set", { dwg: "a.dxf", path: "circle[radius=1]", props: { color: 2 } });
  expect((await run("undo", { dwg: "." })).files.map(({ file }) => file)).toEqual(["a.dxf"]);
  expect((await run("undo", { dwg: "." })).files.map(({ file }) => file)).toEqual(["a.dxf", "b.dxf"]);
  expect(await counts("entity[color=ByLayer]")).toEqual([1, 1, 1]);
});

test("a set that is stopped says how far it came", async () => {
  const { folder, counts } = await newSet();
  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: (_text, done) => done === 1 && stop.abort() };
  const { reply } = await runVerb(new VerbSession({ folder }), "set", RECOLOUR, options);
  expect(reply.error).toMatchObject({ code: "cancelled", suggestion: expect.stringContaining("undo") });
  expect(await counts("entity[color=1]")).toEqual([1, 0, 0]);
});

test("an unreadable drawing is named, and export, import and transmit do the others", async () => {
  const { run, counts, write, read } = await newSet();
  write("broken.dwg", "\0GITCRYPT\0");
  const failed = { ok: false, failures: [{ file: "broken.dwg" }] };
  const props = { output: "radii.csv", columns: "radius" };
  expect(await run("export", { dwg: ".", selector: "circle", props })).toMatchObject({ ...failed, rows: 2 });
  write("radii.csv", String(read("radii.csv")).replaceAll(",1,", ",5,"));
  expect(await run("import", { dwg: ".", input: "radii.csv" })).toMatchObject({ ...failed, cells: 2 });
  expect(await counts("circle[radius=5]")).toEqual([1, 1, 0]);
  await run("undo", { dwg: "." });
  expect(await counts("circle[radius=5]")).toEqual([0, 0, 0]);
  const packed = await run("transmit", { drawings: ["."], out: "set.zip" });
  expect(describeReply(packed)).toMatch(/failures:\n {2}broken.dwg\n {4}\S/);
  const zip = unzipSync(read("set.zip"));
  expect(Object.keys(zip)).toEqual(["a.dxf", "b.dxf", "c.dxf", "transmittal.txt"]);
  expect(String(Buffer.from(zip["transmittal.txt"]))).toContain("broken.dwg");
});

test("each gives every drawing its own PDF, table, ZIP and clouds", async () => {
  const { folder, run, write, read } = await newSet();
  await run("save", { dwg: "c.dxf", as: "old/a.dxf" });
  const items = [
    { command: "publish", out: "a.pdf" },
    { command: "export", selector: "circle", props: { output: "a.csv" } },
    { command: "transmit", out: "a.zip" },
    { command: "diff", before: "old", clouds: "clouded.dxf" },
  ];
  write("out.json", JSON.stringify(items));
  const [drawing, filesFolder] = [join(folder, "a.dxf"), join(folder, "results")];
  const fontFolders = [folderWith({ "txt.shx": "" })];
  const job = { work: { kind: "batch", path: join(folder, "out.json") }, drawing, filesFolder, fontFolders };
  expect(await perform(job, await openDrawing(drawing))).toMatchObject({ status: "passed", message: "" });
  expect(readdirSync(filesFolder)).toEqual(["a.csv", "a.pdf", "a.zip", "clouded.dxf"]);
  expect(Object.keys(unzipSync(read("results/a.zip")))).toContain("txt.shx");
});

test("a table is exported row by row as it is shown, and one of two equal cells is written back", async () => {
  const { run, write, read } = await newSet();
  const cells = [
    ["Doors", ""],
    ["{\\C1;oak}", "oak"],
    ["two\\Plines", "D2"],
  ];
  const { path } = await run("add", { dwg: "c.dxf", type: "table", props: { position: "0,0", cells } });
  await run("export", { selector: "table,line", props: { output: "t.csv", columns: "cells" } });
  expect(String(read("t.csv"))).toMatch(/^."cells.0","cells.1","cadproof".*"oak","oak".*"two\nlines"/s);
  write("t.csv", String(read("t.csv")).replace('"oak"', '"ash"'));
  expect(await run("import", { input: "t.csv" })).toMatchObject({ ok: true, cells: 1 });
  const { props } = await run("get", { path, fields: "cell.1.0,cell.1.1" });
  expect([props["cell.1.0"], props["cell.1.1"]]).toEqual(["{\\C1;ash}", "oak"]);
});

test("a formula's error in a workbook is named, and erases nothing", async () => {
  const { run, write, read } = await newSet();
  await run("add", { dwg: "c.dxf", type: "text", props: { position: "0,0", text: "Roof" } });
  await run("export", { selector: "text", props: { output: "t.xlsx", columns: "text" } });
  const [parts, name] = [unzipSync(read("t.xlsx")), "xl/worksheets/sheet1.xml"];
  const xml = strFromU8(parts[name]).replace(/<c r="A2".*?<\/c>/, '<c r="A2" t="e"><f>NA()</f><v>#N/A</v></c>');
  write("t.xlsx", zipSync({ ...parts, [name]: strToU8(xml) }));
  expect((await run("import", { input: "t.xlsx" })).error.message).toContain("#N/A");
});

test("a table that names its drawings reaches them all, whichever is current", async () => {
  const { run, counts, write, read } = await newSet();
  const call = { dwg: ".", selector: "circle", props: { output: "radii.csv", columns: "radius" } };
  expect(await run("export", { ...call, dryRun: true })).toMatchObject({
    firstRows: [{ file: "a.dxf", radius: 1 }, {}],
  });
  await run("export", call);
  write("radii.csv", String(read("radii.csv")).replaceAll(",1,", ",5,"));
  expect((await run("import", { input: "radii.csv" })).written).toMatchObject([{ file: "a.dxf" }, { file: "b.dxf" }]);
  expect(await counts("circle[radius=5]")).toEqual([1, 1, 0]);
});
