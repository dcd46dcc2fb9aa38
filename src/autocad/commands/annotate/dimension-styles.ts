// The DIMSTYLE command, and the old DIM mode with its own prompt.

import { overrideDimension, regenerateDimension, regenerateStyle } from "../../../drawing/dimensions/dimension.ts";
import {
  currentOverrides,
  currentVariables,
  restoreDimensionStyle,
  setStyleVariables,
} from "../../../drawing/dimensions/overrides.ts";
import { createTableRecord, getProp, isDimension, setProps } from "../../../drawing/objects/index.ts";
import type { DrawingRecord } from "../../../drawing/records/record.ts";
import { toWorld } from "../../coordinates.ts";
import { hasDimensionStyle } from "../../entities/traits.ts";
import { matchKeyword } from "../../input/keywords.ts";
import type { Session } from "../../session.ts";
import { askVariable } from "../manage/settings.ts";
import { askKeyword, askName, askParsed, askPoint, askPoints, askText, confirm } from "../prompts/ask.ts";
import { askObject, askObjects } from "../prompts/ask-objects.ts";
import { askEntry, findEntry } from "../prompts/ask-settings.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { DIMENSION_EDITS, dimensionVariableNamed } from "./dimension-edits.ts";
import { centerMark, drawDimension, drawLeader, SKETCHERS } from "./dimensions.ts";

function* restore(session: Session): Dialogue {
  const { drawing } = session;
  let style = yield* askEntry(session, "DIMSTYLE");
  const objection = (record: DrawingRecord) => !isDimension(record) && "Not a dimension.";
  const pick = style ? undefined : yield* askObject(session, "Select dimension <none>", "read", objection);
  if (pick) style = findEntry(session, "DIMSTYLE", String(getProp(drawing, pick.record, "style")));
  if (style) restoreDimensionStyle(drawing, style);
}

function* save(session: Session): Dialogue {
  const { drawing } = session;
  const name = yield* askName("Enter name for new dimension style");
  const existing = findEntry(session, "DIMSTYLE", name);
  const asks = existing && session.variables.number("EXPERT") < 5;
  if (asks && !(yield* confirm("That name is already in use, redefine it?", false))) return;
  const values = currentVariables(drawing);
  const style = existing ?? createTableRecord(drawing, "dimstyle", { name });
  setStyleVariables(drawing, style, values);
  restoreDimensionStyle(drawing, style);
  regenerateStyle(drawing, style.name);
}

function* apply(session: Session): Dialogue {
  const { drawing } = session;
  for (const record of yield* askObjects(session, "edit")) {
    if (!hasDimensionStyle(record)) continue;
    setProps(drawing, record, { style: session.variables.text("DIMSTYLE") });
    overrideDimension(drawing, record, null);
    overrideDimension(drawing, record, currentOverrides(drawing));
  }
}

const ACTIONS = {
  ...DIMENSION_EDITS,
  REStore: restore,
  SAve: save,
  UPdate: apply,
  CEnter: centerMark,
  STYle: (session: Session) => askVariable(session, "TEXTSTYLE"),
};
const MISSING_IN_DIM = "Baseline COntinue Diameter RAdius OBlique REDraw STAtus Undo VAriables";

function* placeAngleText(session: Session): Dialogue {
  const { drawing } = session;
  const point = yield* askPoint(session, "Enter text location <default>");
  if (!point) return;
  const dimension = drawing.lastEntity(drawing.currentSpace)!;
  setProps(drawing, dimension, { textPosition: toWorld(session, point) });
  regenerateDimension(drawing, dimension);
}

/** Runs one subcommand at the DIM prompt. Returns false for Exit. */
function* dimSubcommand(session: Session): Dialogue<boolean> {
  const words = `${Object.keys({ ...SKETCHERS, ...ACTIONS }).join(" ")} Leader Exit ${MISSING_IN_DIM}`;
  const parse = (typed: string) => matchKeyword(typed, words) ?? dimensionVariableNamed(typed);
  const word = yield* askParsed("Dim", "Unknown DIM subcommand.", parse);
  if (word in SKETCHERS) {
    const sketch = yield* SKETCHERS[word as keyof typeof SKETCHERS](session);
    if (sketch) drawDimension(session, { ...sketch, text: (yield* askText("Enter dimension text")) || sketch.text });
    if (sketch && word === "ANgular") yield* placeAngleText(session);
  } else if (word in ACTIONS) yield* ACTIONS[word as keyof typeof ACTIONS](session);
  else if (word === "Leader") {
    const points = yield* askPoints(session, "To point");
    if (points.length < 2) fail(session, (say) => say.leaderPoints);
    else drawLeader(session, points, { text: (yield* askText("Dimension text")).trim() || undefined });
  } else if (word.startsWith("DIM")) yield* askVariable(session, word);
  else if (word !== "Exit") throw missingOption(session, word);
  return word !== "Exit";
}

export const DIMENSION_STYLE_COMMANDS: CommandTable = {
  *DIMSTYLE(session: Session) {
    const option = yield* askKeyword(
      "Enter a dimension style option [ANnotative/Save/Restore/STatus/Variables/Apply/?] <Restore>",
    );
    if (option !== undefined && option !== "Restore" && option !== "Save" && option !== "Apply")
      throw missingOption(session, option);
    yield* { Restore: restore, Save: save, Apply: apply }[option ?? "Restore"](session);
  },
  *DIM(session: Session) {
    guess(session);
    while (yield* dimSubcommand(session));
  },
  *DIM1(session: Session) {
    guess(session);
    yield* dimSubcommand(session);
  },
};
