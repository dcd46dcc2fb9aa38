// Commands that edit annotation scales: those of an entity, and the drawing's list.
import { messages } from "../../../base/messages/messages.ts";
import { annotateNew } from "../../../drawing/annotative/contexts.ts";
import { currentScale, isAnnotative } from "../../../drawing/annotative/making.ts";
import {
  addScale,
  addStandardScales,
  contextsOf,
  defaultContext,
  listedScales,
  scaleEntry,
} from "../../../drawing/annotative/scales.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { setProps } from "../../../drawing/objects/index.ts";
import { eraseObject } from "../../../drawing/structure/dictionaries.ts";
import { tagValues, withTag } from "../../../formats/tags.ts";
import { provideStandardDictionary, scaleNamed } from "../../entities/standard-dictionaries.ts";
import type { Session } from "../../session.ts";
import { askKeyword, askParsed, askText, confirm } from "../prompts/ask.ts";
import { askObjects } from "../prompts/ask-objects.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";

/** Returns the factor by which a command scales the sizes of a style or block, which are paper sizes if it is annotative. */
export function paperFactor({ drawing }: Session, model: DrawingRecord | undefined): number {
  return model && isAnnotative(model) ? currentScale(drawing).factor : 1;
}

/** Makes a new entity annotative if the style or block that it was drawn from (`model`) is. */
export function annotateLike(session: Session, record: DrawingRecord, model: DrawingRecord | undefined): void {
  if (model && isAnnotative(model) && !annotateNew(session.drawing, record))
    guess(session, messages().commands.notMadeAnnotative);
}

function* objectScale(session: Session): Dialogue {
  const { drawing } = session;
  const records = (yield* askObjects(session, "edit")).filter((record) => contextsOf(drawing, record).length);
  if (records.length === 0) return fail(session, (say) => say.noneAnnotative);
  const option = (yield* askKeyword("Enter an option [Add/Delete/?] <Add>")) ?? "Add";
  if (option === "?") throw missingOption(session, option);
  provideStandardDictionary(drawing, "ACAD_SCALELIST");
  for (;;) {
    const typed = yield* askText(`Enter named scale to ${option.toLowerCase()}`);
    if (!typed) return;
    const name = scaleNamed(drawing, typed)?.name;
    if (!name) fail(session, (say) => say.noScale(typed));
    for (const record of name ? records : []) {
      const contexts = contextsOf(drawing, record);
      const others = contexts.map(({ scale }) => scale).filter((scale) => scale !== name);
      if (option === "Add") setProps(drawing, record, { annotationScales: [...others, name] });
      // Deleting the default scale, the one that the entity's own tags describe, is unsupported.
      else if (others.length && defaultContext(contexts)?.scale === name)
        throw missingOption(session, messages().commands.ownScale);
      else if (others.length) setProps(drawing, record, { annotationScales: others });
    }
  }
}

function ratioIn(typed: string): [paper: number, drawn: number] | undefined {
  const [paper = 0, drawn = 0, ...more] = typed.split(":").map(Number);
  return paper > 0 && drawn > 0 && more.length === 0 ? [paper, drawn] : undefined;
}

function* addToList(session: Session): Dialogue {
  const { drawing } = session;
  const name = yield* askText("Enter name for new scale");
  const known = scaleEntry(drawing, name);
  if (!name || (known && !(yield* confirm("Scale already exists. Redefine it?", false)))) return;
  const [paper, drawn] = yield* askParsed("Enter scale ratio (paper units:drawing units)", "Invalid ratio.", ratioIn);
  if (known) drawing.update(known, withTag(withTag(known.tags, 140, paper), 141, drawn));
  else addScale(drawing, name, paper, drawn);
}

/** Lists the annotation scales that are not 1:1, current, or used by an entity or a viewport. */
function unusedScales({ drawing, variables }: Session): DrawingRecord[] {
  const kept = ["1:1", variables.text("CANNOSCALE")].map((name) => scaleEntry(drawing, name)?.handle);
  const used = new Set([...kept, ...drawing.objects().flatMap(({ tags }) => tagValues(tags, 340))]);
  return listedScales(drawing).filter(({ handle }) => !used.has(handle));
}

function deleteFromList(session: Session, name: string): void {
  const { drawing } = session;
  const named = scaleEntry(drawing, name);
  const scales = unusedScales(session).filter((scale) => name === "*" || scale === named);
  if (name !== "*" && scales.length === 0) fail(session, (say) => (named ? say.scaleInUse : say.noScale)(name));
  for (const scale of scales) eraseObject(drawing, scale);
}

function* editScaleList(session: Session): Dialogue {
  guess(session);
  provideStandardDictionary(session.drawing, "ACAD_SCALELIST");
  for (;;) {
    const option = (yield* askKeyword("Enter option [?/Add/Delete/Reset/Exit] <Add>")) ?? "Add";
    if (option === "Exit") return;
    if (option === "?") throw missingOption(session, option);
    if (option === "Add") yield* addToList(session);
    else if (option === "Delete") deleteFromList(session, yield* askText("Enter scale name to delete, or *"));
    else if (yield* confirm("Reset scale list to defaults?", false)) {
      deleteFromList(session, "*");
      addStandardScales(session.drawing);
    }
  }
}

export const SCALE_COMMANDS: CommandTable = { OBJECTSCALE: objectScale, SCALELISTEDIT: editScaleList };
