import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { effectiveName, getProp, isInsert, type PropInputs, setProps } from "../../../drawing/objects/index.ts";
import { isLocked } from "../../../drawing/structure/layers.ts";
import { wcmatch } from "../../../lisp/wildcard.ts";
import { toWorld } from "../../coordinates.ts";
import type { Session } from "../../session.ts";
import { askDirection, askDistance, askKeyword, askName, askPoint, askText, confirm } from "../prompts/ask.ts";
import { askColor, askEntry, isListed } from "../prompts/ask-settings.ts";
import { type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { rotationProp } from "../prompts/place.ts";

const textOf = ({ drawing }: Session, attribute: DrawingRecord): string => String(getProp(drawing, attribute, "text"));

/** Asks which attributes to edit, and returns a test for them. Names match in any case, and values exactly. */
function* askSpecification(session: Session): Dialogue<(attribute: DrawingRecord) => boolean> {
  const block = (yield* askName("Enter block name specification")) || "*";
  const tag = (yield* askName("Enter attribute tag specification")) || "*";
  const value = (yield* askText("Enter attribute value specification")) || "*";
  return (attribute) =>
    isListed(effectiveName(session.drawing, attribute.parent?.name ?? ""), block) &&
    isListed(attribute.name, tag) &&
    wcmatch(textOf(session, attribute), value);
}

function* askAttributes(session: Session): Dialogue<DrawingRecord[]> {
  for (const attributes: DrawingRecord[] = []; ; ) {
    const reply = yield { text: "Select Attributes", optional: true, expected: { kind: "entity" } };
    if (reply.text === "") return attributes;
    if (!reply.records?.every(({ type }) => type === "ATTRIB"))
      throw missingOption(session, messages().commands.attributeSelection);
    attributes.push(...reply.records);
  }
}

/** Asks for an old and a new string, and returns a function that replaces the first occurrence. */
function* askReplacement(): Dialogue<(text: string) => string> {
  const old = yield* askText("Enter string to change");
  const replacement = yield* askText("Enter new string");
  return (text) => text.replace(old, () => replacement);
}

function* askEdit(session: Session, attribute: DrawingRecord): Dialogue<PropInputs | undefined> {
  switch (yield* askKeyword("Enter an option [Value/Position/Height/Angle/Style/Layer/Color/Next] <N>")) {
    case "Value":
      if ((yield* askKeyword("Enter type of value modification [Change/Replace] <R>")) !== "Change")
        return { text: yield* askText("Enter new attribute value") };
      return { text: (yield* askReplacement())(textOf(session, attribute)) };
    case "Position": {
      const point = yield* askPoint(session, "Specify new text insertion point <no change>");
      return { position: point && toWorld(session, point) };
    }
    case "Angle":
      return { rotation: rotationProp(session, yield* askDirection(session, "Specify new rotation angle <current>")) };
    case "Height":
      return { height: yield* askDistance(session, "Specify new height <current>") };
    case "Style":
      return { style: (yield* askEntry(session, "STYLE"))?.name };
    case "Layer":
      return { layer: (yield* askEntry(session, "LAYER"))?.name };
    case "Color":
      return { color: yield* askColor(session) };
    default:
      return undefined;
  }
}

export function* attedit(session: Session): Dialogue {
  const { drawing } = session;
  const oneByOne = yield* confirm("Edit attributes one at a time?", true);
  const selects = oneByOne || (yield* confirm("Edit only attributes visible on screen?", true));
  const isSpecified = yield* askSpecification(session);
  if (selects) guess(session, messages().commands.enterEnds);
  const inserts = drawing.entities(drawing.currentSpace).filter(isInsert);
  const specified = (
    selects ? yield* askAttributes(session) : inserts.flatMap((insert) => drawing.subEntities(insert))
  ).filter(isSpecified);
  const attributes = specified.filter(
    (attribute) => !isLocked(drawing, attribute.parent ?? attribute) && !isLocked(drawing, attribute),
  );
  if (attributes.length < specified.length)
    fail(session, (say) => say.attributesLocked(specified.length - attributes.length));
  if (attributes.length === 0) return fail(session, (say) => say.noAttributes);
  const replace = oneByOne ? undefined : yield* askReplacement();
  for (const attribute of attributes) {
    if (replace) setProps(drawing, attribute, { text: replace(textOf(session, attribute)) });
    else
      for (let edit = yield* askEdit(session, attribute); edit; edit = yield* askEdit(session, attribute))
        setProps(drawing, attribute, edit);
  }
}
