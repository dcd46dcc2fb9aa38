import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createEntity } from "../../src/drawing/objects/index.ts";
import { matches, parseSelector, SelectorError, select, unknownProps } from "../../src/drawing/selectors/index.ts";
import { addBlock } from "../../src/drawing/structure/blocks.ts";
import { addLayout } from "../../src/drawing/structure/layouts.ts";
import { blankDrawing } from "../../src/storage/open.ts";

const drawing = blankDrawing();
const tree = addBlock(drawing, "TREE");
const made = {
  crown: createEntity(drawing, "circle", { center: "0,0", radius: 10, color: 1 }, tree),
  definition: createEntity(drawing, "attdef", { tag: "KIND", position: "0,0", text: "oak" }, tree),
  wall: createEntity(drawing, "line", { start: "0,0", end: "3000,0", layer: "WALL", color: 1 }),
  stub: createEntity(drawing, "line", { start: "0,100", end: "0,200", layer: "Wall-2", color: "#FF0000" }),
  room: createEntity(drawing, "polyline", { points: "0,0;6000,0;6000,4000;0,4000", closed: true }),
  pipe: createEntity(drawing, "polyline3d", { points: "9000,0,0;9000,5,5" }),
  label: createEntity(drawing, "text", { position: "500,500", text: "客厅 [A]" }),
  note: createEntity(drawing, "mtext", { position: "7000,500", text: "{\\C1;客}厅" }),
  oak: createEntity(drawing, "insert", { name: "TREE", position: "8000,8000", attributes: { KIND: "客厅树" } }),
  sheet: createEntity(drawing, "point", { position: "-5,-5" }, addLayout(drawing, "A3").block),
};
addBlock(drawing, "SITE", { flags: 4, path: "..\\gone\\site.dwg" });
const nameOf = (record) => Object.keys(made).find((key) => made[key] === record) ?? (record.name || record.type);

describe("selectors", () => {
  it.each([
    ["line[layer=wall][length>=3000]", "wall"],
    ["line[length>3000]", ""],
    ["LINE[layer=WALL*]", "wall stub"],
    ["line[layer!=WALL]", "stub"],
    ["line[layer=0,Wall-2]", "stub"],
    ["entity[color=1]", "wall stub"],
    ["entity[color=#ff0000]", "stub"],
    ["entity[color!=ByLayer]", "wall stub"],
    ["polyline", "room pipe"],
    ["polyline[closed][area=24000000]", "room"],
    ["text[text~=客厅]", "label"],
    ['text[text="客厅 [A]"]', "label"],
    ["entity[text~=客厅]", "label note oak"],
    ["mtext[text=卧室,客厅]", "note"],
    ['mtext[text="卧室,客厅"]', ""],
    ["insert[attributes.KIND=oak, 客厅树]", "oak"],
    ["insert[name=tree][attributes.kind~=树]", "oak"],
    ["entity[inside=0,0;6000,4000]", "wall stub room label"],
    ["entity[crossing=1000,1000;2000,2000]", ""],
    ["entity[crossing=7995,7980;8005,7995]", "oak"],
    ["entity[inside=-1,-1;3100,-1;-1,300]", "wall stub"],
    ["entity[fence=100,-10;100,10]", "wall room"],
    ["entity[space=a3]", "sheet"],
    ["line[end.y>0], point", "stub sheet"],
    ["line[angle=-270]", "stub"],
    ["circle", ""],
    ["circle[inBlock=TREE]", "crown"],
    ["entity[dxf:70=1]", "room"],
    ["layer[name~=wall]", "WALL Wall-2"],
    ["block", "TREE"],
    ["xref[status=filenotfound]", "SITE"],
    ["sysvar[name=ltscale][value=1]", "LTSCALE"],
    ["sysvar[name=OSMODE]", "OSMODE"],
    ["dimstyle[textHeight=2.5][name=ISO*]", "ISO-25"],
  ])("%s", (selector, expected) => {
    const found = select(drawing, selector);
    expect(found.map(nameOf).join(" ")).toBe(expected);
    for (const record of Object.values(made)) expect(matches(drawing, record, selector)).toBe(found.includes(record));
  });

  it.each([
    ["", /expected a type/],
    ["lines", /no type "lines"/],
    ["line[layer=A", /expected \]/],
    ["line[radius=1]", /no property "radius"/],
    ["line[length>long]", /length cannot be/],
    ["entity[color=purpleish]", /color cannot be/],
    ["entity[inside=0,0]", /two corners/],
    ["line[start>1]", /cannot be compared/],
    ["line circle", /expected \[ or a comma/],
  ])("refuses %j", (selector, message) => expect(() => parseSelector(selector)).toThrow(message));

  it("finds misspelt names in a scope's props", () => {
    expect(unknownProps("text", ["height", "hieght", "dxf:62", "position", "xdata"])).toEqual(["hieght"]);
  });

  it("either selects or says what is wrong", () => {
    const word = fc.constantFrom(
      ..."entity line layer sysvar insert constructor [ ] [ ] = != >= ~= , ; \" ' * . 0 1,2 1e999 name text color inside crossing scale attributes dxf:8 客".split(
        " ",
      ),
    );
    const clause = fc
      .tuple(word, fc.constantFrom("=", "!=", "<", "~="), fc.array(word, { maxLength: 3 }))
      .map(([a, b, c]) => `[${a}${b}${c.join("")}]`);
    const selector = fc.oneof(
      fc.string(),
      fc.array(word).map((words) => words.join("")),
      fc.tuple(word, clause).map((parts) => parts.join("")),
    );
    fc.assert(
      fc.property(selector, (text) => {
        try {
          expect(select(drawing, text)).toBeInstanceOf(Array);
        } catch (error) {
          expect(error).toBeInstanceOf(SelectorError);
        }
      }),
      { seed: 1, numRuns: Number(process.env.CADPROOF_TEST_RUNS ?? 3000) },
    );
  });
});

it.each([
  ["line【layer=墙】", "【 (U+3010)"],
  ["line[layer=墙】", "】 (U+3011)"],
  ["line[layer＝墙]", "＝ (U+FF1D)"],
  ["line[layer=“墙”]", "“ (U+201C)"],
  ["line，circle", "， (U+FF0C)"],
])("full-width punctuation in %s is named", (selector, named) => {
  expect(() => select(blankDrawing(), selector)).toThrow(named);
});
