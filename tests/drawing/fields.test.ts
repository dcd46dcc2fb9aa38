import { expect, test } from "vitest";
import { formatField } from "../../src/drawing/fields/format.ts";
import { evaluateFormula } from "../../src/drawing/fields/formula.ts";
import { updateFields } from "../../src/drawing/fields/texts.ts";
import { createEntity, getProp } from "../../src/drawing/objects/index.ts";
import { addBlock } from "../../src/drawing/structure/blocks.ts";
import { drawingOf } from "../render/drawings.ts";
import { newPlan } from "../support/verbs.ts";
import { reopened } from "./support.ts";

test.each([
  [1234.5678, "%lu2%pr2%th44", "1,234.57"],
  [1234.5, "%lu2%pr3%ds44%zs8", "1234,5"],
  [24e6, "%lu2%pr1%ps[A=, m2]%ct8[1e-6]", "A=24.0 m2"],
  [30.5, "%lu4%pr2", `2'-6 1/2"`],
  [288, "%lu4%qf1%pr0", "2 SQ. FT."],
  [[1, 2, 3], "%lu2%pt3%pr1", "1.0, 2.0"],
  [{ angle: Math.PI / 2 }, "%au0%pr0", "90"],
  ["DWF6 ePlot.pc3", "%tc4", "DWF6 EPlot.pc3"],
  [new Date(Date.UTC(2020, 3, 5, 15, 4)), "dddd d MMM yy h:mm tt", "Sunday 5 Apr 20 3:04 PM"],
  [new Date(Date.UTC(2020, 3, 5)), "yyyy'年'M'月'", "2020年4月"],
])("%o in the format %s is %s", (value, format, text) => {
  expect(formatField(drawingOf(), value, format)).toBe(text);
});

test("formulas have precedence, ranges and functions, and refuse what they do not know", () => {
  const cell = (row, column) => (column === 1 && row < 3 ? row + 1 : undefined);
  expect(
    ["1+2*3^2", "-(Sum(A1:B9)-B1)/2", "Average($B$1:B3)", "A1+1", "1/0"].map((formula) =>
      evaluateFormula(formula, cell),
    ),
  ).toEqual([19, -2.5, 2, Number.NaN, Number.NaN]);
  expect(() => evaluateFormula("tang(1)")).toThrow("unsupported");
});

test("a field shows an entity's property, follows it, and goes with a note when text is written over it", async () => {
  const plan = await newPlan();
  const circle = await plan.add("circle", { center: "0,0", radius: 2 });
  const field = `D=%<\\AcExpr (2*%<\\AcObjProp Object(%<\\_ObjId ${Number.parseInt(circle, 16)}>%).Radius>%) \\f "%lu2%pr1">% in %<\\AcVar Filename \\f "%fn2">%`;
  const path = await plan.add("mtext", { position: "0,0", text: field });
  expect(await plan.props(path)).toMatchObject({ text: "D=4.0 in plan", field });
  await plan.must("set", { path: circle, props: { radius: 5 } });
  expect((await plan.props(path)).text).toBe("D=10.0 in plan");
  expect(await plan.must("set", { path, props: { text: "plain" } })).toMatchObject({ fieldsRemoved: [path] });
  expect((await plan.props(path)).field).toBeUndefined();
});

test("a field that cannot be evaluated keeps its value and is reported; the others are updated", () => {
  const made = drawingOf();
  createEntity(made, "text", { position: "0,0", text: "%<\\AcVar Title>% %<\\AcSm Sheet.Number>%" });
  const drawing = reopened(made);
  drawing.variables.set("TITLE", "Plan");
  expect(updateFields(drawing)).toMatchObject({
    evaluated: 1,
    unsupported: [{ reason: expect.stringContaining("AcSm") }],
  });
  expect(getProp(drawing, drawing.entities()[0], "text")).toBe("Plan ####");
});

test("a new insert's attribute gets the field of its definition", () => {
  const drawing = drawingOf();
  const text = '%<\\AcObjProp.16.2 Object(?BlockRefId,1).InsertionPoint \\f "%lu2%pt2%pr0">%';
  createEntity(drawing, "attdef", { tag: "LEVEL", position: "0,0", text }, addBlock(drawing, "MARK"));
  expect(getProp(drawing, createEntity(drawing, "insert", { name: "MARK", position: "5,300" }), "attributes")).toEqual({
    LEVEL: "300",
  });
});
