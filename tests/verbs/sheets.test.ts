import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { readTable, tableBytes } from "../../src/base/table.ts";
import { reworded } from "../../src/editing/reword.ts";
import { plainText } from "../../src/text/plain.ts";
import { readCell } from "../../src/verbs/sheets/cell-values.ts";
import { newPlan } from "../support/verbs.ts";

async function doors() {
  const plan = await newPlan();
  await plan.add("block", { name: "DOOR" });
  for (const tag of ["NO", "NAME", "DATE"])
    await plan.add("attdef", { tag, position: "0,0", height: 1 }, "/block[@name=DOOR]");
  const door = (x, NO, NAME) =>
    plan.add("insert", { name: "DOOR", position: `${x},0`, attributes: { NO, NAME, DATE: "2019-10-01" } });
  const handles = [await door(1.5, "007", "客厅"), await door(20, "008", "=1+1")];
  const path = (name) => join(plan.folder, name);
  return {
    ...plan,
    handles,
    path,
    exported: async (props = {}, more = {}) => {
      const columns = "No=attributes.NO,attributes.NAME,attributes.DATE,position.x";
      await plan.must("export", { selector: "insert", props: { output: "a.csv", columns, ...props }, ...more });
      return readFileSync(path("a.csv"), "utf8");
    },
    imported(content, props = {}, more = {}) {
      writeFileSync(path("b.csv"), content);
      return plan.run("import", { input: "b.csv", props, ...more });
    },
    names: async (dwg) =>
      (await plan.must("query", { selector: "insert", dwg })).nodes.map(({ props }) => props.attributes.NAME),
  };
}

describe("export and import", () => {
  test("only the changed cell is written, from a file as a spreadsheet program saves it", async () => {
    const plan = await doors();
    const saved = (await plan.exported())
      .slice(1)
      .replaceAll(",", ";")
      .replace("1.5", "1,5")
      .replace(/"00(\d)"/g, "$1")
      .replaceAll('"2019-10-01"', "01.10.2019")
      .replace("客厅", "会议室和接待室");
    const reply = await plan.imported(
      iconv.encode(`门窗表;;;;\r\n;;;;\r\n${saved};;;;\r\n`, "utf16le", { addBOM: true }),
    );
    expect(reply).toMatchObject({ ok: true, cells: 1, changes: { modified: 1 }, written: [{ from: "客厅" }] });
    expect((await plan.props(plan.handles[0])).attributes).toEqual({
      NO: "007",
      NAME: "会议室和接待室",
      DATE: "2019-10-01",
    });
    expect((await plan.names())[1]).toBe("=1+1");
  });

  test("a change in the drawing stays, and a change on both sides stops the import", async () => {
    const plan = await doors();
    const table = await plan.exported();
    await plan.must("set", { path: plan.handles[0], props: { "attributes.NAME": "Hall" } });
    expect(await plan.imported(table.replace("'=1+1", "Study"))).toMatchObject({ ok: true, cells: 1 });
    const both = table.replace("客厅", "Lobby").replace(",20,", ",25,");
    expect(await plan.imported(both)).toMatchObject({
      ok: false,
      problems: [{ line: 2, problem: expect.stringMatching(/"Hall".*"Lobby"/) }],
    });
    expect((await plan.props(plan.handles[1])).position).toEqual([20, 0, 0]);
    expect(await plan.imported(both, { skip: true })).toMatchObject({ ok: true, cells: 1 });
    expect([await plan.names(), (await plan.props(plan.handles[1])).position]).toEqual([
      ["Hall", "Study"],
      [25, 0, 0],
    ]);
  });

  test("a register fills a set, and a row that matches nothing or two things is named", async () => {
    const plan = await doors();
    mkdirSync(plan.path("set"));
    for (const name of ["a.dxf", "b.dxf"]) copyFileSync(plan.path("plan.dxf"), plan.path(`set/${name}`));
    await plan.must("set", { path: plan.handles[0], props: { "attributes.NO": "009" }, dwg: "set/b.dxf" });
    const fill = (rows, more = {}) =>
      plan.imported(
        `Sheet,NAME,Remark\n${rows}`,
        { key: "Sheet", columns: "Sheet=attributes.NO" },
        { dwg: "set", ...more },
      );
    const { problems } = await fill("7,One,\n8,Two,\n10,Ten,\n");
    expect(problems.map(({ problem }) => problem)).toEqual([
      expect.stringMatching(/matches 2/),
      expect.stringMatching(/Nothing has/),
    ]);
    expect((await fill("7,One,\n9,Nine,\n", { dryRun: true })).files[0].wouldChange).toMatchObject([{ count: 1 }]);
    expect(await plan.names("set/a.dxf")).toEqual(["客厅", "=1+1"]);
    expect(await fill("7,One,\n9,Nine,\n")).toMatchObject({ ok: true, total: 2, ignoredColumns: ["Remark"] });
    expect([await plan.names("set/a.dxf"), await plan.names("set/b.dxf")]).toEqual([
      ["One", "=1+1"],
      ["Nine", "=1+1"],
    ]);

    const table = await plan.exported({}, { dwg: "set/*.dxf" });
    expect(await plan.imported(table.replace("Nine", "Neun"), {}, { dwg: "set" })).toMatchObject({
      files: [{ file: join("set", "b.dxf"), cells: 1 }],
    });
  });

  test("a workbook's text is exact, and formatted text keeps its formatting", async () => {
    const plan = await newPlan();
    const note = await plan.add("mtext", { position: "0,0", height: 1, text: "{\\C1;007}" });
    await plan.must("export", { selector: "mtext", props: { output: "a.xlsx", columns: "text" } });
    const { header, rows } = await readTable(join(plan.folder, "a.xlsx"));
    writeFileSync(join(plan.folder, "a.xlsx"), await tableBytes("a.xlsx", [header, ["C:\\Plans", rows[0].cells[1]]]));
    await plan.must("import", { input: "a.xlsx" });
    expect(await plan.props(note)).toMatchObject({ text: "C:\\Plans", contents: "{\\C1;C:\\\\Plans}" });
    expect((await plan.run("export", { selector: "mtext", props: { output: "a.xlsx" } })).error.code).toBe(
      "file-exists",
    );
  });

  test("a problem has the row number that a spreadsheet shows", async () => {
    const plan = await doors();
    const { problems } = await plan.imported('NO,NAME\n007,"two\nlines"\n\n999,x\n', { key: "NO" });
    expect(problems.at(-1)).toMatchObject({ line: 4, problem: expect.stringContaining("999") });
  });

  test("groups have counts and sums, at the size that blocks show", async () => {
    const plan = await newPlan();
    await plan.add("block", { name: "B" });
    await plan.add("line", { start: "0,0", end: "1,0", layer: "A" }, "/block[@name=B]");
    await plan.add("insert", { name: "B", position: "0,0", scale: 3 });
    await plan.add("line", { start: "0,0", end: "10,0", layer: "A" });
    await plan.must("export", {
      selector: "line",
      props: { output: "a.csv", groupBy: "layer", sum: "Metres=length", nested: true },
    });
    expect(String(plan.bytes("a.csv"))).toBe('\ufeff"layer","Metres","count"\r\n"A",13,2\r\n');
  });
});

test.each([
  ["?150 风管", "Ø150 风管", "rewritten"],
  ["??", "客厅", "rewritten"],
  ["?200 风管", "Ø150 风管", { problem: expect.any(String) }],
  ["\ufffd0\ufffd1150", "Ø150", { problem: expect.any(String) }],
  ["客厅?", "客厅", { value: "客厅?" }],
  ["客厅?", "客厅？", { value: "客厅?" }],
  ["7", "007", "rewritten"],
  ["009", "007", { value: "009" }],
  ["9", "007", { problem: expect.any(String) }],
  ["007", "7", { value: "007" }],
  ["1,5", "1.50", "rewritten"],
  ["1.23457E+11", "123456789012", "rewritten"],
  ["2019/10/1", "2019-10-01", "rewritten"],
  ["4-Mar", "3-4", "rewritten"],
  ["3月4日", "3-4", "rewritten"],
  ["2020-01-15", "2019-10-01", { value: "2020-01-15" }],
  ["1/15/2020", "2019-10-01", { problem: expect.any(String) }],
  ["10/01/2019", "01/10/2019", { value: "10/01/2019" }],
  [new Date("2020-01-15"), "", { problem: expect.any(String) }],
  ["2,5", 1, { value: 2.5 }],
  ["1,234", 1, { problem: expect.any(String) }],
  ["1,234", 1234, "same"],
  ["12,50", "12.50", "rewritten"],
  ["1.250,5", "1250.5", "rewritten"],
  ["1 250.5", "1250.5", "rewritten"],
  ["7.0", "7", "rewritten"],
  ["1.10", "1.1", { value: "1.10" }],
  ["3,75", "3.25", { value: "3.75" }],
  ["1,250", "3.25", { problem: expect.any(String) }],
  ["Cafe\u0301", "Café", "same"],
  ["#DIV/0!", "3.25", { problem: expect.any(String) }],
  ["Roof\0", "Site", { problem: expect.any(String) }],
  ["0.333333333", 1 / 3, "same"],
])("the cell %j beside %j reads as %j", (cell, current, reading) => {
  expect(readCell(cell, current, {})).toEqual(reading);
});

test("among decimal commas, 2.001 is not taken for a fraction", () => {
  expect(readCell("2.001", 2001, { decimalCommas: true })).toBe("same");
  expect(readCell("2.500", 2001, { decimalCommas: true })).toHaveProperty("problem");
  expect(readCell("2.500", 2001, {})).toEqual({ value: 2.5 });
});

test.each(["43739", "1 Oct 2019", "Oct 1, 2019", "2019/10/1 0:00"])(
  "the date %s never replaces the drawing's",
  (cell) => {
    expect(readCell(cell, "2019-10-01", {})).toBe("rewritten");
    expect(readCell(cell, "2019-11-05", {})).toHaveProperty("problem");
  },
);

test.each([
  [
    "卫生间 5m{\\H0.7x;2}\\P{\\C1;注意}卫生间%%c8",
    "洗手间 6m2\n注意洗手间Ø8",
    "洗手间 6m{\\H0.7x;2}\\P{\\C1;注意}洗手间%%c8",
  ],
  ["{\\C1;Red} and {\\C5;blue} doors", "Red and green doors!", "{\\C1;Red} and {\\C5;green} doors!"],
  ["{\\C1;oak}", "white oak", "{\\C1;white oak}"],
  ["A {\\LB}", "A {x}", "A {\\L\\{x\\}}"],
])("the words that stay in %s keep their format", (content, wording, expected) => {
  expect(reworded({ content, format: "mtext" }, wording)).toBe(expected);
});

test("a reworded text shows exactly the new wording", () => {
  const words = (...some) =>
    fc.array(fc.constantFrom("a", "bc", " ", "7", "厅", "𠀀", ...some)).map((all) => all.join(""));
  const contents = words("{\\C1;x}", "\\P", "%%d", "\\S1/2;", "\\H2;").map((content) => `${content}z`);
  const shows = (content, wording) => plainText(reworded({ content, format: "mtext" }, wording), "mtext") === wording;
  fc.assert(fc.property(contents, words("x", "\n", "°", "1/2", "{", "\\"), shows), { seed: 1, numRuns: 500 });
});
