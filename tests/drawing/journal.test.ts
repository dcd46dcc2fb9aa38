import fc from "fast-check";
import { expect, test } from "vitest";
import { addBlock } from "../../src/drawing/structure/blocks.ts";
import {
  activateLayout,
  addLayout,
  currentLayout,
  layoutNameOf,
  layouts,
  removeLayout,
} from "../../src/drawing/structure/layouts.ts";
import { numberTag, withTag } from "../../src/formats/tags.ts";
import { blankDrawing } from "../../src/storage/open.ts";
import { LINE } from "./support.ts";

function contents(drawing) {
  const tree = (record) => [record.handle, record.tags, drawing.children(record).map(tree)];
  return [drawing.store.tables.live().map(tree), drawing.objects().map(tree), drawing.variables.get("USERI1")];
}

test("a removed entity comes back in place, with its sub-entities", () => {
  const drawing = blankDrawing();
  const [first, polyline, last] = ["LINE", "POLYLINE", "LINE"].map((type) => drawing.add(type, LINE));
  drawing.add("SEQEND", [], polyline);
  const vertex = drawing.add("VERTEX", [], polyline);
  drawing.remove(polyline);
  expect(drawing.nextSibling(first)).toBe(last);
  expect(drawing.record(vertex.handle)).toBeUndefined();
  drawing.restore(polyline);
  expect(drawing.entities()).toEqual([first, polyline, last]);
  expect(drawing.children(polyline).map((child) => child.type)).toEqual(["VERTEX", "SEQEND"]);
});

test("changes are net, and one can be reverted alone", () => {
  const drawing = blankDrawing();
  const [kept, edited] = [drawing.add("LINE", LINE), drawing.add("LINE", LINE)];
  const mark = drawing.journal.mark();
  drawing.remove(drawing.add("LINE", LINE));
  drawing.update(kept, [...kept.tags]);
  drawing.update(edited, withTag(edited.tags, 62, 1, "AcDbEntity"));
  drawing.variables.set("ltscale", 5);
  const changes = drawing.journal.changesSince(mark);
  expect(changes).toMatchObject([{ action: "modify" }, { name: "LTSCALE", before: 1, after: 5 }]);
  const trial = drawing.journal.mark();
  drawing.journal.revert(changes[0]);
  expect(drawing.journal.changesSince(mark)).toHaveLength(1);
  drawing.journal.rollback(trial);
  expect(numberTag(edited.tags, 62)).toBe(1);
  drawing.journal.rollback(mark);
  expect(() => drawing.journal.rollback(trial)).toThrow(/rolled back/);
});

test("read-only mode refuses every write and uses no handle", () => {
  const drawing = blankDrawing();
  const line = drawing.add("LINE", LINE);
  const seed = drawing.store.handleSeed;
  drawing.journal.readOnly = true;
  expect(() => drawing.add("LINE", LINE)).toThrow(/read-only/);
  expect(() => drawing.update(line, LINE)).toThrow(/read-only/);
  expect(() => drawing.remove(line)).toThrow(/read-only/);
  expect(() => drawing.variables.set("LTSCALE", 2)).toThrow(/read-only/);
  expect(drawing.store.handleSeed).toBe(seed);
});

test("names follow renames and rollbacks", () => {
  const drawing = blankDrawing();
  const layer = drawing.add("LAYER", [[2, "Wall"]]);
  const mark = drawing.journal.mark();
  drawing.update(layer, withTag(layer.tags, 2, "墙"));
  expect([drawing.tableEntry("LAYER", "WALL"), drawing.tableEntry("LAYER", "墙")]).toEqual([undefined, layer]);
  drawing.journal.rollback(mark);
  expect([drawing.tableEntry("LAYER", "WALL"), drawing.tableEntry("LAYER", "墙")]).toEqual([layer, undefined]);
});

test("new entities go to the current layout, and removing it leaves another current", () => {
  const drawing = blankDrawing();
  const layout = addLayout(drawing, "A3");
  activateLayout(drawing, layout);
  const line = drawing.add("LINE", LINE);
  expect([layoutNameOf(drawing, line), numberTag(line.tags, 67)]).toEqual(["A3", 1]);
  removeLayout(drawing, layout);
  expect(line.erased).toBe(true);
  expect(layouts(drawing).map(({ name }) => name)).toEqual(["Model", "Layout1", "Layout2"]);
  expect(currentLayout(drawing).name).toBe("Layout1");
});

test("any writes roll back exactly, and their changes reapply exactly", () => {
  const pick = (items, n) => items[n % items.length];
  const writes = [
    (drawing) => drawing.add("POLYLINE", LINE),
    (drawing, n) => drawing.add("LINE", LINE, addBlock(drawing, `B${n}`)),
    (drawing, n) => drawing.variables.set("USERI1", n),
    (drawing, n, entity) => drawing.update(entity, withTag(entity.tags, 62, n)),
    (drawing, _n, entity) => drawing.remove(entity),
    (drawing, _n, entity) => drawing.restore(entity),
    (drawing, n, entity) => entity.erased || drawing.add("VERTEX", [], entity, pick(drawing.children(entity), n)),
    (drawing) => drawing.journal.mark(),
  ];
  const steps = fc.array(fc.tuple(fc.constantFrom(...writes), fc.nat(50)), { maxLength: 40, size: "max" });
  const property = fc.property(steps, steps, (early, late) => {
    const drawing = blankDrawing();
    drawing.add("POLYLINE", LINE);
    const polylines = () => [...drawing.store.byHandle.values()].filter(({ type }) => type === "POLYLINE");
    for (const [write, n] of early) write(drawing, n, pick(polylines(), n));
    const [before, mark] = [contents(drawing), drawing.journal.mark()];
    for (const [write, n] of late) write(drawing, n, pick(polylines(), n));
    const [after, changes] = [contents(drawing), drawing.journal.changesSince(mark)];
    drawing.journal.rollback(mark);
    expect(contents(drawing)).toEqual(before);
    expect(drawing.store.handleSeed).toBe(mark.handleSeed);
    drawing.journal.reapply(changes);
    expect(contents(drawing)).toEqual(after);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
