import { expect, test } from "vitest";
import { inLanguage } from "../../src/base/messages/messages.ts";
import { copyEntity, importEntities } from "../../src/drawing/objects/copy.ts";
import { createTableRecord, ownedBy, pointersOf, propsOf, setProps, usersOf } from "../../src/drawing/objects/index.ts";
import { select } from "../../src/drawing/selectors/index.ts";
import {
  addToDictionary,
  ensureExtensionDictionary,
  extensionDictionary,
  ownedObject,
} from "../../src/drawing/structure/dictionaries.ts";
import { ensureLayer } from "../../src/drawing/structure/table-entries.ts";
import { copyTransformed } from "../../src/editing/transform.ts";
import { reverseEntity } from "../../src/editing/trim.ts";
import { parseTags } from "../../src/formats/tag-text.ts";
import { stringTag } from "../../src/formats/tags.ts";
import { translation } from "../../src/geometry/matrix.ts";
import { drawingOf, put } from "../render/drawings.ts";

test("a type's module is all that selecting, setting, copying and moving need", () => {
  const drawing = drawingOf("LIGHT 100=AcDbEntity|8=0|100=AcDbLight|90=1|1=Spot1|70=3|290=1|40=1|10=1,2,3|11=1,2,0");
  const [light] = select(drawing, "light[on][kind=Spot][inside=0,0;5,5]");
  setProps(drawing, light, { intensity: 2 });
  const [copy] = copyTransformed(drawing, [light], translation([10, 0, 0]));
  expect(propsOf(drawing, copy)).toMatchObject({
    name: "Spot1",
    intensity: 2,
    position: [11, 2, 3],
    target: [11, 2, 0],
  });
});

function withUnknownObject() {
  const drawing = drawingOf("LINE 100=AcDbEntity|8=0|100=AcDbLine|10=0,0,0|11=1,0,0");
  const [line] = drawing.entities();
  const layer = ensureLayer(drawing, "PIPE");
  const tags = parseTags(`100=AcmeData|331=${line.handle}|340=${layer.handle}`);
  const data = addToDictionary(drawing, ensureExtensionDictionary(drawing, line), "ACME", "ACME_DATA", tags);
  return { drawing, line, layer, data };
}

test("the pointers of a record of unknown type are known from its group codes", () => {
  const { drawing, line, layer, data } = withUnknownObject();
  const holder = extensionDictionary(drawing, line);
  expect(pointersOf(drawing, data).map(({ kind, target }) => [kind, target.handle])).toEqual([
    ["reactor", holder.handle],
    ["owner", holder.handle],
    ["soft", line.handle],
    ["hard", layer.handle],
  ]);
  expect([ownedBy(drawing, holder), usersOf(drawing, layer)]).toEqual([[data], [data]]);
});

test("a copy takes what the record owns, and in another drawing also what that points at", () => {
  const { drawing, line } = withUnknownObject();
  const other = drawingOf();
  const copies = [
    [drawing, copyEntity(drawing, line), "PIPE"],
    [other, importEntities(other, drawing, [line], other.modelSpace, "X$0$")[0], "X$0$PIPE"],
  ];
  for (const [into, copy, layer] of copies) {
    const { tags } = ownedObject(into, copy, "ACME");
    expect([stringTag(tags, 331), into.record(stringTag(tags, 340)).name]).toEqual([copy.handle, layer]);
  }
});

test("a rename reaches a type without a module", () => {
  const drawing = drawingOf();
  const style = createTableRecord(drawing, "textstyle", { name: "OLD" });
  const text = put(drawing, "RTEXT 100=AcDbEntity|8=0|100=RText|7=old");
  setProps(drawing, style, { name: "NEW" });
  expect(stringTag(text.tags, 7)).toBe("NEW");
});

test("errors are in the user's language, and a command's own text is not", () => {
  const drawing = drawingOf("CIRCLE 10=0,0,0|40=1");
  const [circle] = drawing.entities();
  inLanguage("zh", () => {
    expect(() => setProps(drawing, circle, { radius: -1 })).toThrow("radius 必须是大于 0 的数");
    expect(() => reverseEntity(drawing, circle)).toThrow(
      expect.objectContaining({ message: "无法反转此对象。", cadText: "Cannot reverse this object." }),
    );
  });
});
