import { Unsupported } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { appearanceOf } from "../drawing/objects/curve-records.ts";
import { paragraphTags } from "../drawing/objects/entities/multiline-attribute.ts";
import { createEntity, getProp, type PropInputs, setProps } from "../drawing/objects/index.ts";
import { addParts } from "./explode.ts";

const APPEARANCE = ["layer", "color", "linetype", "lineWeight"];
const TEXT_PROPS = [
  "normal",
  "text",
  "style",
  "height",
  "widthFactor",
  "rotation",
  "oblique",
  "backward",
  "upsideDown",
  "alignment",
];

function addTextOf(drawing: Drawing, attribute: DrawingRecord, space: DrawingRecord): DrawingRecord {
  // An invisible attribute is refused, since AutoCAD releases differ on whether BURST turns it into visible text.
  if (getProp(drawing, attribute, "invisible")) throw new Unsupported(messages().editing.burstingInvisible);
  const paragraph = paragraphTags(attribute.tags);
  if (paragraph.length)
    return drawing.add("MTEXT", [...appearanceOf(attribute.tags), [100, "AcDbMText"], ...paragraph], space);
  const points =
    getProp(drawing, attribute, "alignment") === "Left" ? ["insertionPoint"] : ["insertionPoint", "alignmentPoint"];
  const props = [...APPEARANCE, ...TEXT_PROPS, ...points].map((name) => [name, getProp(drawing, attribute, name)]);
  return createEntity(drawing, "text", Object.fromEntries(props), space);
}

/** Inside a block, these values mean "take it from the insert": layer 0, and ByBlock (which is colour 0). */
const INHERITING = { layer: "0", color: "0", linetype: "byblock" };

/** Returns the props that an entity inherited from its insert while it was in the block, with the insert's values. */
function inherited(drawing: Drawing, part: DrawingRecord, insert: DrawingRecord): PropInputs {
  const names = Object.entries(INHERITING)
    .filter(([name, value]) => String(getProp(drawing, part, name)).toLowerCase() === value)
    .map(([name]) => name);
  return Object.fromEntries(names.map((name) => [name, getProp(drawing, insert, name)]));
}

/** Explodes an insert so that it looks the same: its attributes become text, and its parts keep what they inherited. */
export function burstInsert(drawing: Drawing, insert: DrawingRecord): void {
  drawing.journal.atomically(() => {
    const parts = addParts(drawing, insert);
    const definitions = parts.filter(({ type }) => type === "ATTDEF");
    const constants = definitions.filter((definition) => getProp(drawing, definition, "constant"));
    const texts = [...constants, ...drawing.subEntities(insert)]
      .filter((attribute) => getProp(drawing, attribute, "text") !== "")
      .map((attribute) => addTextOf(drawing, attribute, insert.parent!));
    for (const part of [...parts, ...texts]) {
      if (part.type === "ATTDEF") drawing.remove(part);
      else setProps(drawing, part, inherited(drawing, part, insert));
    }
    drawing.remove(insert);
  });
}
