// Edits that would leave a file which a CAD program rejects or has to repair.
import { chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { namedChanges } from "../../src/drawing/diff/changes.ts";
import { numberTag, tagValues, withTag } from "../../src/formats/tags.ts";
import { readDrawing } from "../../src/storage/open.ts";
import { hasShared, sharedPath } from "../support/files.ts";
import { judged } from "../support/libredwg.ts";
import { newPlan, room } from "../support/verbs.ts";

const VIEWPORT = { center: "50,50", width: 20, height: 20 };
const RED = { path: "A1", props: { color: 1 } };
const lines = (text) => `${text.split(/\s*[|\n]\s*/).join("\n")}\n`.replaceAll("¦", "|");
const section = (name, body) => (body ? `0|SECTION|2|${name}|${body}|0|ENDSEC|` : "");
const table = (name, body) => `0|TABLE|2|${name}|${body}|0|ENDTAB`;

/** A session on a small file with the line A1. */
async function planOf({ version = "AC1015", header = "", tables, blocks, more = "", objects }) {
  const plan = await newPlan();
  const text = [
    section("HEADER", `9|$ACADVER|1|${version}${header}`),
    section("TABLES", tables),
    section("BLOCKS", blocks),
    section("ENTITIES", `0|LINE|5|A1|8|0|10|0|20|0|11|1|21|1${more}`),
    section("OBJECTS", objects),
  ];
  writeFileSync(join(plan.folder, "plan.dxf"), lines(`${text.join("")}0|EOF`));
  return {
    ...plan,
    groups: () =>
      plan
        .bytes()
        .toString()
        .trim()
        .split(/\s*\n\s*/)
        .join("|"),
  };
}

describe("values that no drawing may hold", () => {
  it.each([
    ["set", { path: "/block[@name=B]", props: { name: "*Paper_Space9" } }],
    ["set", { path: "/block[@name=B]", props: { name: "*D7" } }],
    ["set", { path: "/block[@name=B]", props: { path: "site.dwg" } }],
    ["set", { path: "/layer[@name=0]", props: { lineWeight: "ByLayer" } }],
    ["set", { path: "/layer[@name=0]", props: { description: "x".repeat(256) } }],
    ["set", { path: "/layout[@name=Layout1]", props: { tabOrder: 0 } }],
    ["set", { path: "/dimstyle[@name=Standard]", props: { dimdec: 99 } }],
    ["set", { path: "/sysvar[@name=DIMBLK]", props: { value: "NOWHERE" } }],
    ["set", { path: "/sysvar[@name=CMLSTYLE]", props: { value: "NOWHERE" } }],
    ["add", { type: "dimension", props: { start: "0,0", end: "5,0", position: "0,1", dimlunit: 0 } }],
    ["add", { type: "insert", props: { name: "B", position: "0,0", columns: -2 } }],
    ["add", { type: "text", props: { position: "0,0", height: 1, text: "x".repeat(2050) } }],
    ["add", { from: "viewport[id=2]", parent: "/model" }],
    ["add", { type: "block", props: { name: "V", entities: "viewport[id=2]" } }],
  ])("refuses %s, case %#", async (verb, args) => {
    const { run, add, bytes } = await newPlan();
    await add("block", { name: "B" });
    await add("viewport", VIEWPORT, "/layout[@name=Layout1]");
    const before = bytes();
    expect((await run(verb, args)).error.code).toMatch(/^(invalid-value|would-lose|unsupported)$/);
    expect(bytes().equals(before)).toBe(true);
  });
});

describe("what follows an edit", () => {
  it("numbers a copied viewport", async () => {
    const { must, add } = await newPlan();
    const from = await add("viewport", VIEWPORT, "/layout[@name=Layout1]");
    expect((await must("add", { from })).props.id).toBe(3);
  });

  it("frees a hatch from an exploded boundary", async () => {
    const { must, add, props } = await newPlan();
    const boundary = await add("polyline", room("0,0;4,0;4,4"));
    const hatch = await add("hatch", { boundary });
    await must("edit", { action: "explode", path: boundary });
    expect(await props(hatch)).toMatchObject({ associative: false, area: 8 });
  });

  it("renames an xref's layers with it, and a layer in extended data", async () => {
    const { must, run, groups } = await planOf({
      tables: table("LAYER", "0|LAYER|2|SITE¦TREE|70|16|0|LAYER|2|OLD|70|0"),
      blocks: "0|BLOCK|8|0|2|SITE|70|4|10|0|20|0|1|site.dwg|0|ENDBLK",
      more: "|0|POINT|8|SITE¦TREE|10|0|20|0|1001|ACAD|1003|OLD",
    });
    expect((await run("remove", { path: "/layer[@name=OLD]" })).error.code).toBe("in-use");
    await must("set", { path: "/xref[@name=SITE]", props: { name: "PLOT" } });
    await must("set", { path: "/layer[@name=OLD]", props: { name: "NEW" } });
    expect(groups()).not.toMatch(/SITE|\bOLD/);
    expect(groups()).toMatch(/2\|PLOT\|TREE.*8\|PLOT\|TREE.*1003\|NEW/);
  });

  it("keeps the current arrowhead's block, under any name", async () => {
    const { must, run, props } = await newPlan();
    await must("set", { path: "/sysvar[@name=DIMBLK]", props: { value: "DOT" } });
    expect((await run("remove", { path: "/block[@name=_DOT]" })).error.code).toBe("in-use");
    await must("set", { path: "/block[@name=_DOT]", props: { name: "SPOT" } });
    expect((await props("/sysvar[@name=DIMBLK]")).value).toBe("SPOT");
  });

  it("flags a block as anonymous only while its name is", async () => {
    const { must, add, bytes } = await newPlan();
    const path = await add("block", { name: "B" });
    const flagsAs = async (name) => {
      await must("set", { path, props: { name } });
      const drawing = await readDrawing(bytes(), "plan");
      return [drawing.record(path).name, numberTag(drawing.blockBegin(drawing.record(path)).tags, 70)];
    };
    expect([await flagsAs("*U"), await flagsAs("C")]).toEqual([
      ["*U1", 1],
      ["C", 0],
    ]);
  });

  it("takes a removed dimension style off its table's list", async () => {
    const styles = "0|DIMSTYLE|105|B1|2|Standard|70|0|0|DIMSTYLE|105|B2|2|OLD|70|0";
    const { must, groups } = await planOf({
      tables: table("DIMSTYLE", `5|A|100|AcDbSymbolTable|70|2|100|AcDbDimStyleTable|71|2|340|B1|340|B2|${styles}`),
    });
    await must("remove", { path: "/dimstyle[@name=OLD]" });
    expect(groups()).toContain("|71|1|340|B1|0|DIMSTYLE");
  });

  it.skipIf(!hasShared)("gives a copied table a block that is saved", async () => {
    const { must, folder, bytes } = await newPlan();
    writeFileSync(join(folder, "plan.dxf"), readFileSync(sharedPath("drawings/ezdxf/acad_table_with_blk_ref.dxf")));
    const { handle } = await must("add", { from: "CF" });
    const drawing = await readDrawing(bytes(), "plan");
    const block = drawing.record(tagValues(drawing.record(handle).tags, 343)[0]);
    expect(drawing.entities(block).length).toBe(drawing.entities(drawing.block("*T2")).length);
  });

  it("changes and removes the current layout of a DWG", async () => {
    const { must, add, bytes, props } = await newPlan();
    await must("create", { file: "plan.dwg" });
    const point = await add("point", { position: "1,2" }, "/layout[@name=Layout2]");
    await must("set", { path: "/layout[@name=Layout2]", props: { current: true } });
    const theirs = await judged(bytes("plan.dwg"));
    expect(theirs.entities(theirs.paperSpace).map(({ handle }) => handle)).toEqual([point]);
    expect((await props(point)).space).toBe("Layout2");
    await must("remove", { path: "/layout[@name=Layout2]" });
    expect((await props("/")).layouts).toEqual(["Model", "Layout1"]);
  });
});

describe("old and careless files", () => {
  it("points no R14 block record at a layout that is not written", async () => {
    const { must, groups } = await planOf({ version: "AC1014" });
    await must("set", RED);
    expect(groups()).not.toContain("|340|");
  });

  it.each(["AC1009", "AC1015"])("keeps the page setup of a %s layout that names no space", async (version) => {
    const { must, props, groups } = await planOf({
      version,
      objects: `0|DICTIONARY|5|C|3|ACAD_LAYOUT|350|1A|0|DICTIONARY|5|1A|3|Layout1|350|1E
        0|LAYOUT|5|1E|100|AcDbPlotSettings|44|841|100|AcDbLayout|1|Layout1|71|1|330|1B`,
    });
    await must("set", RED);
    expect(await props("/layout[@name=Layout1]")).toMatchObject({ paperWidth: 841 });
    const { changes } = await must("set", { path: "/layout[@name=Layout1]", props: { paperWidth: 594 } });
    expect(changes.modified).toBe(1);
    expect(groups()).toContain("LAYOUT|5|1E|330|1A|");
  });

  it("counts a change to an object that has no owner", async () => {
    const { bytes } = await planOf({ objects: "0|DICTIONARY|5|C|0|XRECORD|5|1A|100|AcDbXrecord|1|old" });
    const drawing = await readDrawing(bytes(), "plan");
    const [record, start] = [drawing.record("1A"), drawing.journal.mark()];
    drawing.update(record, withTag(record.tags, 1, "new"));
    expect(namedChanges(drawing, start)).toMatchObject([{ action: "modify", type: "xrecord" }]);
  });

  it.skipIf(process.platform === "win32")("keeps a private drawing's backup private", async () => {
    const { add, folder } = await newPlan();
    chmodSync(join(folder, "plan.dxf"), 0o600);
    await add("point", { position: "0,0" });
    expect(statSync(join(folder, "plan.dxf.bak")).mode & 0o777).toBe(0o600);
  });
});
