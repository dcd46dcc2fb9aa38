import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ensureArrowBlock } from "../../../src/drawing/dimensions/arrows.ts";
import { createEntity, getProp, setProps } from "../../../src/drawing/objects/index.ts";
import { renameBlockDefinition } from "../../../src/drawing/structure/blocks.ts";
import { addToDictionary } from "../../../src/drawing/structure/dictionaries.ts";
import { SECTIONS } from "../../../src/formats/dwg/container/types.ts";
import { parseTags } from "../../../src/formats/tag-text.ts";
import { pointTag, stringTag, withTag } from "../../../src/formats/tags.ts";
import { readDwg } from "../../../src/storage/dwg/read.ts";
import { writeDwg } from "../../../src/storage/dwg/write.ts";
import { openDrawing } from "../../../src/storage/open.ts";
import { newSession } from "../../autocad/support.ts";
import { editDrawing, misjudged, NEW_LAYER_NAME, rewrittenHandles } from "../../support/dwg-edit.ts";
import { DWG_VERSIONS, planDrawing, planDwg } from "../../support/dwg-fixtures.ts";
import { JUDGES } from "../../support/dwg-judges.ts";
import { judged } from "../../support/libredwg.ts";
import { add, EVERY_TYPE, fileWith, outline, set } from "./support.ts";

function savedAgain(drawing) {
  const { bytes, losses, version } = writeDwg(drawing);
  expect([losses, version]).toEqual([[], drawing.version]);
  return readDwg(bytes, "");
}

describe.each(DWG_VERSIONS)("a %s file", (version) => {
  test("takes an edit, keeps the other objects' bits, and both judges see only the edit", async () => {
    const original = planDwg(version);
    const drawing = readDwg(original, "");
    expect([drawing.warnings, drawing.dropped]).toEqual([[], []]);
    expect(writeDwg(drawing).bytes).toBe(original);
    const edit = editDrawing(drawing);
    const saved = savedAgain(drawing);
    expect(outline(saved)).toEqual(outline(drawing));
    const shown = saved.entities().map((entity) => [entity.type, getProp(saved, entity, "layer")]);
    expect(shown).toContainEqual(["LINE", NEW_LAYER_NAME]);
    expect(saved.entities().map(({ tags }) => stringTag(tags, 1))).toContain("客厅 한");

    const [before, after] = [drawing, saved].map(({ origin }) => origin.objects);
    const rewritten = rewrittenHandles(before, after).map((handle) => saved.record(handle).type);
    // Before 2004, an entity links to its neighbours.
    const expected = version < "AC1018" ? ["ARC", "INSERT", "TEXT"] : ["ARC"];
    expect(rewritten.toSorted()).toEqual(["BLOCK_RECORD", "LAYER", ...expected].toSorted());

    // LibreDWG is slow to start, so it judges two versions here, and two more where every type is added.
    const isSampled = ["AC1014", "AC1021"].includes(version) || process.env.CADPROOF_TEST_ALL;
    for (const sees of isSampled ? Object.values(JUDGES) : [JUDGES["acad-ts"]]) {
      const seen = await sees(saved.origin.bytes, after.file.handles);
      expect(misjudged(await sees(original, before.file.handles), seen, drawing, edit)).toEqual([]);
    }
  });

  test("keeps its order through any run of erasures and insertions", () => {
    for (let pattern = 1; pattern < 16; pattern += version < "AC1018" ? 1 : 6) {
      const drawing = readDwg(planDwg(version), "");
      for (const [index, entity] of drawing.entities().entries()) {
        if (pattern & (1 << index)) drawing.remove(entity);
        if (pattern % 3 === index)
          drawing.add("POINT", parseTags("100=AcDbEntity|8=0|100=AcDbPoint|10=1,1,0"), entity.parent, entity);
      }
      expect(outline(savedAgain(drawing))).toEqual(outline(drawing));
    }
  });
});

test.each(["AC1015", "AC1027"])("every type is added to a %s file, and LibreDWG reads it", async (version) => {
  const { path, call } = fileWith(planDwg(version));
  const items = EVERY_TYPE.filter(({ props }) => !["墙体", "门"].includes(props.name) || props.position);
  const fitting = version < "AC1018" ? items.filter(({ props }) => !props.color) : items;
  expect((await call("batch", { items: fitting })).error).toBeUndefined();
  const later = [
    set("/layer[@name=墙体]", { name: "外墙" }),
    set("/block[@name=门]", { name: "大门" }),
    add("viewport", { center: "100,100", width: 50, height: 40 }, "/layout[@name=图纸]"),
  ];
  expect((await call("batch", { items: later })).error).toBeUndefined();

  const saved = await openDrawing(path);
  expect([saved.version, saved.variables.get("CLAYER")]).toEqual([version, "外墙"]);
  const structureOf = (handle) => saved.origin.objects.objectOf(handle).structure;
  const viewport = saved.entities().findLast(({ type }) => type === "VIEWPORT");
  if (version >= "AC1018")
    expect(structureOf(stringTag(viewport.parent.tags, 340)).viewports).toContain(viewport.handle);
  const doors = saved.entities().filter(({ type, name }) => type === "INSERT" && name === "大门");
  expect(structureOf(saved.block("大门").handle).inserts).toEqual(doors.map(({ handle }) => handle));
  expect(doors).toHaveLength(2);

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

test.each(["AC1015", "AC1018", "AC1021", "AC1032"])("the variables of a %s file survive two saves", (version) => {
  const drawing = readDwg(planDwg(version), "");
  const values = {
    ...{ DIMBLK: ensureArrowBlock(drawing, "ArchTick").name.slice(1), DIMPOST: "<>毫米", CLAYER: "墙体", CECOLOR: 3 },
    ...{ ANGBASE: 90, LWDISPLAY: 1, CELWEIGHT: 35, MEASUREMENT: 0, LIMMAX: [841, 594] },
    ...(version >= "AC1018" && { TITLE: "一层平面", CUSTOMPROPERTIES: '[["图号","建施-01"]]' }),
  };
  for (const [name, value] of Object.entries(values)) drawing.variables.set(name, value);
  const once = savedAgain(drawing);
  once.variables.set("LTSCALE", 2);
  const { variables } = savedAgain(once);
  expect(Object.fromEntries(Object.keys(values).map((name) => [name, variables.get(name)]))).toEqual(values);
});

test("what a version cannot hold is named in a line, however many records have it", () => {
  const drawing = readDwg(planDwg("AC1015", 50), "");
  for (const entity of drawing.entities()) setProps(drawing, entity, { transparency: 50 });
  drawing.variables.set("TITLE", "Plan");
  expect(writeDwg(drawing).losses).toEqual([
    "the values of TITLE",
    expect.stringMatching(
      /^LINE \w+ and 50 more, INSERT \w+, .*: a 2000 file has no place for transparency \(group 440\)$/,
    ),
  ]);
});

test("a record that cannot be written is left out with what it owns, and nothing lists it", () => {
  const drawing = readDwg(planDwg("AC1032"), "");
  const stranger = addToDictionary(drawing, drawing.rootDictionary, "X", "STRANGER", parseTags("100=Stranger|70=1"));
  const [line] = drawing.entities();
  drawing.update(line, withTag(line.tags, 8, "MISSING"));
  const { bytes, losses } = writeDwg(drawing);
  expect(losses).toEqual([
    expect.stringMatching(/^LINE \w+: the change .*MISSING/),
    expect.stringMatching(/^STRANGER /),
  ]);
  const saved = readDwg(bytes, "");
  expect([saved.record(stranger.handle), stringTag(saved.record(line.handle).tags, 8)]).toEqual([undefined, "墙体"]);
  expect(saved.rootDictionary.tags).not.toContainEqual([3, "X"]);
});

test.each(["AC1018", "AC1021"])(
  "a save of %s compresses only the pages that changed, and leaves no erased text",
  (version) => {
    const drawing = readDwg(planDwg(version, 3000), "");
    const text = drawing.entities().find(({ type }) => type === "TEXT");
    const stored = (each) => each.origin.objects.file.container.sections.get(SECTIONS.objects);
    const bits = stored(drawing).data.subarray(text.start, text.start + 40);
    drawing.remove(text);
    const [before, after] = [drawing, savedAgain(drawing)].map(stored);
    const changed = [...before.pages].filter(([start, { packed }]) => !after.pages.get(start)?.packed.equals(packed));
    expect([before.pages.size > 2, changed.length <= 2, after.data.includes(bits)]).toEqual([true, true, false]);
  },
);

test("many saves do not make a file grow", () => {
  let drawing = readDwg(planDwg("AC1032", 300), "");
  const size = drawing.origin.objects.file.data.length;
  for (let round = 0; round < 20; round++) {
    drawing.remove(drawing.lastEntity(drawing.modelSpace));
    createEntity(drawing, "line", { start: [round, 0.1], end: [0.3, 1] });
    drawing = savedAgain(drawing);
  }
  expect(drawing.origin.objects.file.data.length).toBeLessThan(size * 1.4);
});

test.each(["AC1015", "AC1032"])("handles of 64 bits survive in %s, and acad-ts sees only an edit", async (version) => {
  const source = planDrawing(version);
  source.store.handleSeed = 0xfedc_ba98_7654_3210n;
  createEntity(source, "point", { position: [1, 2] });
  const drawing = savedAgain(source);
  createEntity(drawing, "point", { position: [3, 4] });
  const handles = savedAgain(drawing)
    .entities()
    .slice(-2)
    .map(({ handle }) => handle);
  expect(handles).toEqual(["FEDCBA9876543210", expect.stringMatching(/^FEDCBA987654321[1-9]$/)]);

  const original = savedAgain(drawing);
  const edit = editDrawing(original);
  const sees = ({ origin }) => JUDGES["acad-ts"](origin.bytes, origin.objects.file.handles);
  expect(misjudged(await sees(original), await sees(savedAgain(original)), original, edit)).toEqual([]);
});

test.each(["AC1015", "AC1032"])("in %s, entities stay in their layouts when another becomes current", (version) => {
  const source = planDrawing(version);
  for (const space of source.spaces().slice(1))
    createEntity(source, "viewport", { center: [9, 9], width: 5, height: 4 }, space);
  const drawing = savedAgain(source);
  const [, current, other] = drawing.spaces();
  const [currentName, otherName] = [current.name, other.name];
  renameBlockDefinition(drawing, current, otherName);
  renameBlockDefinition(drawing, other, currentName);
  const saved = savedAgain(drawing);
  expect([saved.paperSpace.handle, outline(saved).sort()]).toEqual([other.handle, outline(drawing).sort()]);
  const ownerOf = ({ handle }) => stringTag(saved.origin.objects.objectOf(handle).tags, 330);
  for (const entity of saved.entities()) expect(ownerOf(entity)).toBe(entity.parent.handle);
});

test("a spline that is stored by its fit points shows its control points, and they follow a moved fit point", () => {
  const drawing = planDrawing("AC1032");
  // Its knots are uniform, so the inner control points lie a third of each tangent from the ends.
  const own = "70=1160|71=3|12=3,9,0|13=0,6,0|11=0,0,0|11=8,8,0";
  drawing.add("SPLINE", parseTags(`100=AcDbEntity|8=0|100=AcDbSpline|${own}`), drawing.modelSpace);
  const session = newSession({ drawing: readDwg(writeDwg(drawing).bytes, "") });
  const controls = "(mapcar 'cdr (vl-remove-if-not '(lambda (group) (= (car group) 10)) (entget (entlast))))";
  expect(session.run(controls)).toBe("((0.0 0.0 0.0) (1.0 3.0 0.0) (8.0 6.0 0.0) (8.0 8.0 0.0))");
  session.run("(entmod (subst '(11 20.0 8.0 0.0) '(11 8.0 8.0 0.0) (entget (entlast))))");
  expect(session.run(controls)).toBe("((0.0 0.0 0.0) (1.0 3.0 0.0) (20.0 6.0 0.0) (20.0 8.0 0.0))");
});

test("an edit leaves a layer index out of date, and a file without one keeps its date", () => {
  const datesAround = (drawing) => {
    const opened = savedAgain(drawing);
    editDrawing(opened);
    return [opened, savedAgain(opened)].map(({ variables }) => variables.get("TDUUPDATE"));
  };
  const indexed = planDrawing("AC1018");
  indexed.classes = [parseTags("1=LAYER_INDEX|2=AcDbLayerIndex|3=ObjectDBX Classes|90=0|280=0|281=0")];
  addToDictionary(
    indexed,
    indexed.rootDictionary,
    "INDEX",
    "LAYER_INDEX",
    parseTags("100=AcDbIndex|40=1|100=AcDbLayerIndex"),
  );
  expect(new Set(datesAround(planDrawing("AC1018"))).size).toBe(1);
  const [before, after] = datesAround(indexed);
  expect(after).toBeGreaterThan(before);
});
