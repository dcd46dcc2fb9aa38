import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createEntity, setProps } from "../../src/drawing/objects/index.ts";
import { select } from "../../src/drawing/selectors/index.ts";
import { spatialIndex } from "../../src/drawing/shapes/spatial-index.ts";
import { addBlock } from "../../src/drawing/structure/blocks.ts";
import { blankDrawing } from "../../src/storage/open.ts";

const types = (records) => records.map(({ type }) => type).join(" ");

describe("the spatial index", () => {
  it("goes by true geometry", () => {
    const drawing = blankDrawing();
    createEntity(drawing, "solid", { points: "20,0;30,0;20,10;30,10" });
    createEntity(drawing, "circle", { center: "0,0", radius: 10 });
    createEntity(drawing, "xline", { start: "0,50", direction: "1,0" });
    createEntity(drawing, "line", { start: "20,5", end: "30,5" });
    const index = spatialIndex(drawing);
    expect(types(index.crossing([8, 8], [9, 9]))).toBe("");
    expect(types(index.crossing([21, 1], [22, 2]))).toBe("SOLID");
    expect(types(index.crossing([1e6, 49], [1e6 + 1, 51]))).toBe("XLINE");
    expect(types(index.window([-10, -10], [10, 60]))).toBe("CIRCLE");
    expect(
      types(
        index.polygon(
          [
            [-15, 0],
            [0, -15],
            [15, 0],
            [0, 15],
          ],
          "window",
        ),
      ),
    ).toBe("CIRCLE");
    expect(
      types(
        index.polygon(
          [
            [-11, 0],
            [0, -11],
            [11, 0],
            [0, 11],
          ],
          "window",
        ),
      ),
    ).toBe("");
    expect(
      types(
        index.fence([
          [0, 0],
          [0, 99],
        ]),
      ),
    ).toBe("CIRCLE XLINE");
    expect(types(index.nearest([25, 5.1], 1))).toBe("LINE SOLID");
  });

  it("follows a change inside a nested block, and its rollback", () => {
    const drawing = blankDrawing();
    const circle = createEntity(drawing, "circle", { center: "0,0", radius: 1 }, addBlock(drawing, "INNER"));
    createEntity(drawing, "insert", { name: "INNER", position: "0,0" }, addBlock(drawing, "OUTER"));
    createEntity(drawing, "insert", { name: "OUTER", position: "100,0", scale: 2 });
    const found = () => spatialIndex(drawing).nearest([110, 0], 0.1).length;
    const [mark, before] = [drawing.journal.mark(), found()];
    setProps(drawing, circle, { radius: 5 });
    const after = found();
    drawing.journal.rollback(mark);
    expect([before, after, found()]).toEqual([0, 1, 0]);
  });

  it("agrees with a full search between edits", () => {
    const point = fc.tuple(fc.integer({ min: -50, max: 50 }), fc.integer({ min: -50, max: 50 }));
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(3), point, point), { minLength: 20, maxLength: 40 }), (steps) => {
        const drawing = blankDrawing();
        for (const [action, start, end] of steps) {
          const [first] = drawing.entities();
          if (action === 0 && first) drawing.remove(first);
          else if (action === 1 && first) setProps(drawing, first, { end });
          else createEntity(drawing, "line", { start, end });
          const handles = (records) => records.map(({ handle }) => handle);
          expect(handles(spatialIndex(drawing).crossing(start, end))).toEqual(
            handles(select(drawing, `line[crossing=${start};${end}]`)),
          );
        }
      }),
      { numRuns: 15 },
    );
  });
});
