// Other ways to store the same block reference. The verifier tries routines on each.
import { tagList, withTag, withXdata } from "../../../formats/tags.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import type { Drawing, DrawingRecord } from "../../drawing.ts";
import { addBlock, anonymousBlockName, BLOCK_FLAGS } from "../../structure/blocks.ts";
import {
  addToDictionary,
  dictionaryEntry,
  ensureDictionary,
  ensureExtensionDictionary,
} from "../../structure/dictionaries.ts";
import { createTableRecord, getProp, setProps } from "../access.ts";
import { copyEntities } from "../copy.ts";
import type { AwkwardForm, StoredWay } from "./form.ts";
import { turnFaceDown } from "./texts.ts";

const LINK_TO_DEFINITION = "AcDbBlockRepBTag";
const SPARE_TAG = "REMARK_1";

/** Makes a function that gives an insert a normal of -Z, mirroring it unless `keepsLook`. Its attributes stay as they are. */
function flipped(keepsLook: boolean): StoredWay["store"] {
  return (drawing, insert) => {
    const attributes = drawing.subEntities(insert).map((attribute) => [attribute, attribute.tags] as const);
    const opposite = (name: string): number => 0 - Number(getProp(drawing, insert, name));
    if (turnFaceDown(drawing, insert) && keepsLook)
      setProps(drawing, insert, {
        xScale: opposite("xScale"),
        zScale: opposite("zScale"),
        columnSpacing: opposite("columnSpacing"),
        rotation: (360 + opposite("rotation")) % 360,
      });
    for (const [attribute, tags] of attributes) drawing.update(attribute, tags);
    return undefined;
  };
}

export const INSERT_FACING_DOWN: AwkwardForm = {
  name: "mirrored-plane",
  props: ["normal"],
  ways: [{ store: flipped(true) }, { store: flipped(false), ignores: ["direction"] }],
};

function asDynamic(drawing: Drawing, insert: DrawingRecord): undefined {
  const definition = drawing.block(insert.name);
  if (!definition || insert.name.startsWith("*") || getProp(drawing, definition, "isXref")) return;
  const base = getProp(drawing, definition, "base") as Vec3;
  const flags = BLOCK_FLAGS.anonymous | (drawing.subEntities(insert).length ? BLOCK_FLAGS.hasAttributes : 0);
  const shown = addBlock(drawing, anonymousBlockName(drawing, "*U"), { flags, base });
  copyEntities(drawing, drawing.entities(definition), shown);
  if (!drawing.tableEntry("APPID", LINK_TO_DEFINITION))
    createTableRecord(drawing, "appid", { name: LINK_TO_DEFINITION });
  drawing.update(shown, withXdata(shown.tags, LINK_TO_DEFINITION, tagList([1070, 1], [1005, definition.handle])));
  const ofDefinition = ensureExtensionDictionary(drawing, definition);
  const graph = tagList([100, "AcDbEvalGraph"], [96, 0], [97, 0]);
  if (!dictionaryEntry(drawing, ofDefinition, "ACAD_ENHANCEDBLOCK"))
    addToDictionary(drawing, ofDefinition, "ACAD_ENHANCEDBLOCK", "ACAD_EVALUATION_GRAPH", graph);
  const ofInsert = ensureExtensionDictionary(drawing, insert);
  const representation = ensureDictionary(drawing, "AcDbBlockRepresentation", ofInsert);
  const data = tagList([100, "AcDbBlockRepresentationData"], [70, 1], [340, definition.handle]);
  addToDictionary(drawing, representation, "AcDbRepData", "ACDB_BLOCKREPRESENTATION_DATA", data);
  drawing.update(insert, withTag(insert.tags, 2, shown.name));
}

/** Makes an insert refer to an anonymous copy of its block, such as `*U12`, as an edited dynamic block does. */
export const DYNAMIC_BLOCK: AwkwardForm = {
  name: "dynamic-block",
  props: [],
  reachesIntoBlocks: true,
  ways: [{ store: asDynamic }],
};

/** Adds an empty, invisible attribute to an insert that has only one, so that their order can be varied. */
function withSecondAttribute(drawing: Drawing, insert: DrawingRecord): undefined {
  const [only, second] = drawing.subEntities(insert);
  if (only && !second)
    setProps(drawing, drawing.add(only.type, only.tags, insert), { tag: SPARE_TAG, text: "", invisible: true });
}

/** Shifts each of an insert's attributes one place along its list, so that none keeps its position. */
function withAttributesRotated(drawing: Drawing, insert: DrawingRecord): undefined {
  const attributes = drawing.subEntities(insert);
  const contents = [...attributes.slice(1), ...attributes.slice(0, 1)].map(({ tags }) => tags);
  for (const [at, attribute] of attributes.entries()) drawing.update(attribute, contents[at] ?? attribute.tags);
}

export const ATTRIBUTE_ORDER: AwkwardForm = {
  name: "attribute-order",
  props: [],
  basis: { store: withSecondAttribute },
  ways: [{ store: withAttributesRotated }],
};
