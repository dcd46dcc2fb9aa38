import { describe, expect, test } from "vitest";
import { paragraphTags } from "../../src/drawing/objects/entities/multiline-attribute.ts";
import { createEntity, formatValue, getProp, propsOf, setProps, textsOf } from "../../src/drawing/objects/index.ts";
import { transformEntity } from "../../src/drawing/objects/transform.ts";
import { select } from "../../src/drawing/selectors/index.ts";
import { addBlock } from "../../src/drawing/structure/blocks.ts";
import { burstInsert } from "../../src/editing/burst.ts";
import { stringTag, tagValue, tagValues } from "../../src/formats/tags.ts";
import { translation } from "../../src/geometry/matrix.ts";
import { renderDrawing } from "../../src/render/render.ts";
import { openDrawing } from "../../src/storage/open.ts";
import { encodeDrawing } from "../../src/storage/save.ts";
import { drawingOf, put } from "../render/drawings.ts";
import { hasShared, sharedPath } from "../support/files.ts";
import { newPlan } from "../support/verbs.ts";
import { reopened } from "./support.ts";

const MULTI_LINE = `ATTDEF 100=AcDbEntity|8=0|100=AcDbText|10=0,-2,0|40=2|1=|11=0,0,0|100=AcDbAttributeDefinition|280=0|3=|2=NOTE|70=0|74=3
280=1|71=4|72=0|11=0,0,0|101=Embedded Object|10=0,0,0|40=2|41=0|71=1|72=5|1=first\\Psecond`;

function withMultiLineAttribute() {
  const drawing = drawingOf();
  put(drawing, MULTI_LINE, addBlock(drawing, "NOTE"));
  const insert = createEntity(drawing, "insert", { name: "NOTE", position: "100,0", rotation: 90, scale: 2 });
  return { drawing, insert, attribute: drawing.subEntities(insert)[0] };
}

describe("a multi-line attribute", () => {
  test("is read, found and written through its MTEXT", () => {
    const { drawing, insert, attribute } = withMultiLineAttribute();
    expect(getProp(drawing, insert, "attributes")).toEqual({ NOTE: "first\\Psecond" });
    expect(select(drawing, "insert[attributes.NOTE~=second]")).toEqual([insert]);
    textsOf(drawing, insert)[0].write("third\nfourth");
    expect(stringTag(paragraphTags(attribute.tags), 1)).toBe("third\\Pfourth");
  });

  test("takes its MTEXT along when it is placed, moved, sized or turned", () => {
    const { drawing, attribute } = withMultiLineAttribute();
    const shown = () => [10, 40, 11].map((code) => formatValue(tagValue(paragraphTags(attribute.tags), code)));
    expect(shown()).toEqual(["100,0,0", "4", "0,1,0"]);
    setProps(drawing, attribute, { position: "5,6", height: 7, rotation: 180 });
    expect(shown()).toEqual(["5,6,0", "7", "-1,0,0"]);
  });

  test("becomes an MTEXT when its insert is burst", () => {
    const { drawing, insert } = withMultiLineAttribute();
    burstInsert(drawing, insert);
    const [mtext, ...others] = drawing.entities(drawing.modelSpace);
    expect([propsOf(drawing, mtext), others]).toMatchObject([
      { dxfType: "MTEXT", plainText: "first\nsecond", height: 4, rotation: 90 },
      [],
    ]);
  });

  test.skipIf(!hasShared)(
    "from AutoCAD has its text, and the copy that an older format keeps aside follows",
    async () => {
      const open = (version) => openDrawing(sharedPath(`drawings/acadsharp/sample_${version}_ascii.dxf`));
      const [recent, old] = [await open("AC1032"), await open("AC1018")];
      expect(getProp(recent, recent.record("79C"), "attributes").MULTI_LINE_ATT).toBe(
        "my multi line text for the attrrib",
      );
      setProps(old, old.record("79D"), { text: "new" });
      transformEntity(old, old.record("79C"), translation([1000, 0, 0]));
      expect(tagValues(old.record("13E8").tags, 1)).toEqual(["Embedded Object", "new"]);
      expect(tagValue(old.record("13E8").tags, 10)[0]).toBeCloseTo(1977.281, 2);
    },
  );
});

describe("Chinese text", () => {
  const bigFont = async (plan) => (await plan.props("/textstyle[@name=Standard]")).bigFont;

  test.each([
    ["added as text", (plan) => plan.add("text", { text: "门窗", position: "0,0" })],
    ["added as an escape in mtext", (plan) => plan.add("mtext", { text: "\\U+95E8", position: "0,0" })],
    [
      "given to a dimension",
      (plan) => plan.add("dimension", { start: "0,0", end: "9,0", position: "0,5", text: "宽<>" }),
    ],
    [
      "put in by find and replace",
      async (plan) => {
        const path = await plan.add("text", { text: "door", position: "0,0" });
        expect(await bigFont(plan)).toBe("");
        const { changes } = await plan.must("set", { path, props: { find: "door", replace: "门" } });
        expect(changes).toEqual({ added: 0, modified: 1, removed: 0 });
      },
    ],
  ])("%s gives its SHX style a big font", async (_, write) => {
    const plan = await newPlan();
    await write(plan);
    expect(await bigFont(plan)).toBe("gbcbig.shx");
  });

  test("gets a big font when it is saved, unless its font is TrueType or the text was there before", async () => {
    const fontAfter = async (drawing) => {
      await encodeDrawing(drawing, "dxf");
      return getProp(drawing, drawing.tableEntry("STYLE", "Standard"), "bigFont");
    };
    const text = "TEXT 100=AcDbEntity|8=0|100=AcDbText|10=0,0,0|40=1|1=";
    expect(await fontAfter(drawingOf(`${text}门窗`))).toBe("gbcbig.shx");
    expect(await fontAfter(drawingOf(`${text}창문`))).toBe("whgtxt.shx");
    expect(await fontAfter(drawingOf("MTEXT 10=0,0,0|40=1|1={\\fSimSun;门窗}"))).toBe("");
    const trueType = drawingOf(`${text}门窗`);
    setProps(trueType, trueType.tableEntry("STYLE", "Standard"), { font: "simsun.ttc" });
    expect(await fontAfter(trueType)).toBe("");
    const moved = reopened(drawingOf(`${text}门窗`));
    setProps(moved, moved.entities()[0], { position: "5,5" });
    expect(await fontAfter(moved)).toBe("");
  });

  test("is drawn as question marks, with a note, while its style cannot show it", () => {
    const drawing = drawingOf("TEXT 10=0,0,0|40=1|1=门窗", "TEXT 10=0,5,0|40=1|1=?");
    const shapes = () => new Set(renderDrawing(drawing).list.glyphs.map(({ path }) => path)).size;
    expect(shapes()).toBe(1);
    expect(renderDrawing(drawing).substitutions[0].reason).toContain("no big font");
    setProps(drawing, drawing.tableEntry("STYLE", "Standard"), { bigFont: "gbcbig.shx" });
    expect(shapes()).toBe(3);
  });
});
