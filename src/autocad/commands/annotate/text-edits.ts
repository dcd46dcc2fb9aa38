// Commands that edit existing text. What a user would type into an editor comes from the run's inputs.

import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { updateFields } from "../../../drawing/fields/texts.ts";
import { can, getProp, isInsert, isText, setProps, textsOf } from "../../../drawing/objects/index.ts";
import { add, subtract, type Vec3 } from "../../../geometry/vector.ts";
import { canSet } from "../../entities/traits.ts";
import type { Session } from "../../session.ts";
import { Edits } from "../edit/reshape.ts";
import { askKeyword } from "../prompts/ask.ts";
import { askObject, askObjects, askOrImplied, isPick } from "../prompts/ask-objects.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { alignmentNamed, textStart } from "./text.ts";

function* editText(session: Session): Dialogue {
  const { drawing } = session;
  const objection = (record: DrawingRecord) => !can(record, "texts") && "Not an annotation object.";
  const edits = new Edits(session);
  for (let single = false; ; ) {
    const pick = yield* askObject(session, "Select an annotation object or [Undo/Mode] <end>", "edit", objection);
    if (pick === undefined) return;
    if (pick === "Undo") edits.undo();
    else if (!isPick(pick))
      single = (yield* askKeyword("Enter a text edit mode [Single/Multiple] <Multiple>")) === "Single";
    else {
      const { record } = pick;
      const [slot, ...others] = textsOf(drawing, record);
      if (slot?.record !== record || others.length > 0 || canSet(record, "tag"))
        throw missingOption(session, messages().commands.editorOf(record.type));
      const text = session.askDialog("Edit Text");
      edits.make(() => text && slot.write(text));
      if (single) return;
    }
  }
}

/** Edits an insert's attributes, taking one input for each. Enter keeps a value, and Esc discards all the edits. */
function* editAttributes(session: Session): Dialogue {
  const { drawing } = session;
  const objection = (record: DrawingRecord) =>
    (!isInsert(record) || drawing.subEntities(record).length === 0) && "That block has no editable attributes.";
  const { record } = yield* askObject(session, "Select block reference", "edit", objection);
  const values = new Map<DrawingRecord, string>();
  for (const attribute of drawing.subEntities(record)) {
    const text = session.askDialog(`Edit Attributes: ${attribute.name}`);
    if (text === undefined) return;
    if (text) values.set(attribute, text);
  }
  for (const [attribute, text] of values) setProps(drawing, attribute, { text });
}

function* justifyText(session: Session): Dialogue {
  const { drawing } = session;
  const records = (yield* askOrImplied(session)).filter(isText);
  if (records.length === 0) return fail(session, (say) => say.noText);
  const keyword = yield* askKeyword(
    "Enter a justification option [Left/Align/Fit/Center/Middle/Right/TL/TC/TR/ML/MC/MR/BL/BC/BR] <Left>",
  );
  if (keyword === "Align" || keyword === "Fit") throw missingOption(session, keyword);
  guess(session, messages().commands.substituteFont);
  const alignment = alignmentNamed(keyword ?? "Left");
  for (const record of records) {
    const before = textStart(drawing, record);
    if (!canSet(record, "attachment")) setProps(drawing, record, { alignment });
    else if (keyword?.length === 2) setProps(drawing, record, { attachment: alignment });
    else setProps(drawing, record, { attachment: alignment === "Middle" ? "MiddleCenter" : `Bottom${alignment}` });
    const position = getProp(drawing, record, "position") as Vec3;
    setProps(drawing, record, { position: add(position, subtract(before, textStart(drawing, record))) });
    if (!canSet(record, "attachment")) setProps(drawing, record, { insertionPoint: before });
  }
}

export const TEXT_EDIT_COMMANDS: CommandTable = {
  DDEDIT: editText,
  TEXTEDIT: editText,
  DDATTE: editAttributes,
  JUSTIFYTEXT: justifyText,
  *UPDATEFIELD(session: Session) {
    const [unknown] = updateFields(session.drawing, yield* askObjects(session, "edit")).unsupported;
    if (unknown) throw missingOption(session, unknown.reason);
  },
};
