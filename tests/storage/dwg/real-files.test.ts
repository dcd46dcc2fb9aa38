import { readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { openSession } from "../../../src/autocad/open-session.ts";
import { parseTarget } from "../../../src/base/target.ts";
import { setProps } from "../../../src/drawing/objects/index.ts";
import { dictionaryEntries, dictionaryEntry } from "../../../src/drawing/structure/dictionaries.ts";
import { stringTag } from "../../../src/formats/tags.ts";
import { sameVariable } from "../../../src/storage/dwg/compare.ts";
import { readDwg } from "../../../src/storage/dwg/read.ts";
import { writeDwg } from "../../../src/storage/dwg/write.ts";
import { openDrawing } from "../../../src/storage/open.ts";
import { saveDrawing } from "../../../src/storage/save.ts";
import { editDrawing, rewrittenHandles, strayRewrites } from "../../support/dwg-edit.ts";
import { audit, hasEzdxf, sharedDrawings } from "../../support/ezdxf.ts";
import { folderWith, hasShared, sharedPath } from "../../support/files.ts";
import { add, fileWith, outline, set } from "./support.ts";

const open = (name) => openDrawing(sharedPath("drawings", name));

describe.skipIf(!hasShared)("the shared DWG files", () => {
  test.each([
    ["BLOCKLINEARPARAMETER", "BLOCKLINEARPARAMETER"],
    ["BLOCKVISIBILITYPARAMETER", "BLOCKVISIBILITYPARAMETER"],
    ["sample_AC1018", "sample_AC1018_ascii"],
    ["sample_AC1032", "sample_AC1032_ascii"],
  ])("%s has the blocks, entities, materials and variables of its DXF twin", async (name, twinName) => {
    const [drawing, twin] = await Promise.all([open(`acadsharp/${name}.dwg`), open(`acadsharp/${twinName}.dxf`)]);
    // The DXF of this one was saved after a purge, which renumbered its anonymous block.
    const unstable = name === "BLOCKLINEARPARAMETER" ? /^\*U/ : /^$/;
    const summary = (each) => ({
      entities: each
        .entities()
        .map(({ handle, type }) => handle + type)
        .sort(),
      blocks: each
        .tableEntries("BLOCK_RECORD")
        .map(({ name }) => name)
        .filter((name) => !unstable.test(name))
        .sort(),
      materials: dictionaryEntries(each, dictionaryEntry(each, each.rootDictionary, "ACAD_MATERIAL")).length,
    });
    expect(summary(drawing)).toEqual(summary(twin));
    const differing = twin.variables
      .names()
      .filter((variable) => !sameVariable(twin.variables.get(variable), drawing.variables.get(variable)));
    // Each of the two was saved at its own time. A DXF also has defaults where the DWG has none or has other ones.
    expect(
      differing.filter(
        (variable) =>
          !/^TD|^(VERSIONGUID|ACADMAINTVER|REQUIREDVERSIONS|EXTM..|XCLIPFRAME|INTERFERE.+VS)$/.test(variable),
      ),
    ).toEqual([]);
  });

  test.each(sharedDrawings(".dwg"))("%s takes an edit in its version, and all else keeps its bytes", async (name) => {
    const drawing = await open(name);
    const edit = editDrawing(drawing);
    const { bytes, losses, version } = writeDwg(drawing);
    expect([losses, version]).toEqual([[], drawing.version]);
    const saved = readDwg(bytes, name);
    expect([outline(saved), saved.warnings]).toEqual([outline(drawing), []]);
    expect(strayRewrites(drawing, saved.origin.objects, edit)).toEqual([]);
    expect(rewrittenHandles(drawing.origin.objects, saved.origin.objects).length).toBeLessThan(12);
  });

  test("an entity of an unknown class takes another colour and layer, and keeps its data", async () => {
    const drawing = await open("acadsharp/AecObjects.dwg");
    const wall = drawing.entities().find(({ type }) => type === "AEC_WALL");
    setProps(drawing, wall, { color: 3, layer: "0" });
    const { bytes, losses } = writeDwg(drawing);
    expect([losses, readDwg(bytes, "").record(wall.handle).tags.toSorted()]).toEqual([[], wall.tags.toSorted()]);
  });

  test("a save that would lose an edit is refused, and its patch makes the edits, with Chinese text", async () => {
    const sample = readFileSync(sharedPath("drawings/acadsharp/sample_AC1015.dwg"));
    const { folder, path, call } = fileWith(sample);
    const items = [
      add("layer", { name: "墙体" }, "/layers"),
      add("text", { position: "0,0", text: "客厅", height: 2, layer: "墙体", transparency: 50 }),
      set("D65", { layer: "墙体" }),
    ];
    const { error } = await call("batch", { items });
    expect([error.code, error.message]).toEqual(["would-lose", expect.stringContaining("group 440")]);
    expect(error.suggestion).toContain("平面 图.patch.lsp");
    expect(readFileSync(path).equals(sample)).toBe(true);

    // A Chinese AutoCAD before 2021 reads Lisp as GBK.
    const patch = iconv.decode(readFileSync(join(folder, "平面 图.patch.lsp")), "gbk");
    const drawing = await openDrawing(path);
    const session = openSession({ drawing, target: parseTarget("autocad-2014") });
    session.createRuntime().evalText(patch, "patch.lsp");
    expect(session.output).toContain("the patch is applied");
    const onLayer = drawing.entities().filter(({ tags }) => stringTag(tags, 8) === "墙体");
    expect(onLayer.map(({ type, tags }) => (type === "TEXT" ? stringTag(tags, 1) : type))).toEqual(["3DSOLID", "客厅"]);

    expect(await call("batch", { items, acceptLoss: true })).toMatchObject({ ok: true, lost: [expect.any(String)] });
    expect(readFileSync(`${path}.bak`).equals(sample)).toBe(true);
  });

  test.skipIf(!hasEzdxf)("saved as DXF, each passes ezdxf's audit", async () => {
    const folder = folderWith();
    const paths = [];
    // ezdxf takes a dictionary's extension dictionary for an orphan, and the older samples have such.
    for (const name of sharedDrawings(".dwg").filter((each) => !/AC101|AC1021|Aec/.test(each))) {
      paths.push((await saveDrawing(await open(name), join(folder, `${paths.length}.dxf`), { acceptLoss: true })).path);
    }
    // dimstyle-vars.dwg itself has two leaders with one vertex.
    const problems = audit(...paths).flatMap((result) => result.problems);
    expect(problems.filter((problem) => !/LEADER\(#1E[14]\)/.test(problem))).toEqual([]);
  });
});
