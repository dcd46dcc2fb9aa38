// Commands that change dimensions already drawn.

import { messages } from "../../../base/messages/messages.ts";
import { overrideDimension, regenerateDimension } from "../../../drawing/dimensions/dimension.ts";
import { currentVariables, type Overrides } from "../../../drawing/dimensions/overrides.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { isDimension, type PropInputs, setProps } from "../../../drawing/objects/index.ts";
import { SYSTEM_VARIABLES } from "../../../drawing/variables/system.ts";
import { toWorld } from "../../coordinates.ts";
import { hasDimensionStyle } from "../../entities/traits.ts";
import type { Session } from "../../session.ts";
import { revertSince } from "../manage/history.ts";
import { askVariable } from "../manage/settings.ts";
import { askDirection, askKeyword, askParsed, askPoint, askText, isPoint } from "../prompts/ask.ts";
import { askObject, askObjects } from "../prompts/ask-objects.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { degrees, planeAngle } from "../prompts/place.ts";

function* askDimensions(
  session: Session,
  accepts: (record: DrawingRecord) => boolean = isDimension,
): Dialogue<DrawingRecord[]> {
  const records = yield* askObjects(session, "edit");
  const dimensions = records.filter(accepts);
  if (records.length && dimensions.length === 0) fail(session, (say) => say.noDimension);
  return dimensions;
}

function reword({ drawing }: Session, records: DrawingRecord[], props: PropInputs): void {
  for (const record of records) {
    setProps(drawing, record, props);
    regenerateDimension(drawing, record);
  }
}

function* askTextRotation(session: Session): Dialogue<PropInputs> {
  const direction = yield* askDirection(session, "Specify angle for dimension text");
  return { textRotation: direction && degrees(planeAngle(session, direction)) };
}

const HOME = { textMoved: false, textRotation: 0 };

export const dimensionVariableNamed = (typed: string): string | undefined => {
  const name = typed.toUpperCase().replace(/^_?(DIM)?/, "DIM");
  return SYSTEM_VARIABLES.has(name) ? name : undefined;
};

/** Runs DIMOVERRIDE. Each value is parsed by setting its system variable, which is then restored. */
function* override(session: Session): Dialogue {
  const { drawing } = session;
  const known = (typed: string) => {
    const name = dimensionVariableNamed(typed);
    return name && name in currentVariables(drawing) ? (name as keyof Overrides) : undefined;
  };
  let overrides: Overrides | null = {};
  while (overrides) {
    const name: keyof Overrides | "Clear" | undefined = yield* askParsed(
      "Enter dimension variable name to override or [Clear] <end>",
      "Unknown dimension variable.",
      known,
    );
    if (name === undefined) break;
    if (name === "Clear") overrides = null;
    else {
      const mark = drawing.journal.mark();
      yield* askVariable(session, name);
      Object.assign(overrides, { [name]: currentVariables(drawing)[name] });
      revertSince(drawing.journal, mark);
    }
  }
  if (overrides && Object.keys(overrides).length === 0) return fail(session, (say) => say.noChanges);
  for (const record of yield* askDimensions(session, hasDimensionStyle)) overrideDimension(drawing, record, overrides);
}

/** The commands that edit dimensions, by their names in the old DIM command. */
export const DIMENSION_EDITS = {
  OVerride: override,
  *HOMetext(session: Session) {
    reword(session, yield* askDimensions(session), HOME);
  },
  *Newtext(session: Session) {
    const text = yield* askText("Enter new dimension text");
    reword(session, yield* askDimensions(session), { text });
  },
  *TRotate(session: Session) {
    const props = yield* askTextRotation(session);
    reword(session, yield* askDimensions(session), props);
  },
  *TEdit(session: Session) {
    const objection = (record: DrawingRecord) => !isDimension(record) && "Object selected is not a dimension.";
    const { record } = yield* askObject(session, "Select dimension", "edit", objection);
    const answer = yield* askPoint(
      session,
      "Specify new location for dimension text or [Left/Right/Center/Home/Angle]",
    );
    if (isPoint(answer)) {
      guess(session, messages().commands.dimensionLineStays);
      reword(session, [record], { textPosition: toWorld(session, answer) });
    } else if (answer === "Home") reword(session, [record], HOME);
    else if (answer === "Angle") reword(session, [record], yield* askTextRotation(session));
    else throw missingOption(session, answer);
  },
} satisfies Record<string, (session: Session) => Dialogue>;

export const DIMENSION_EDIT_COMMANDS: CommandTable = {
  DIMOVERRIDE: override,
  DIMTEDIT: DIMENSION_EDITS.TEdit,
  *DIMEDIT(session: Session) {
    const option = yield* askKeyword("Enter type of dimension editing [Home/New/Rotate/Oblique] <Home>");
    if (option === "Oblique") throw missingOption(session, option);
    yield* DIMENSION_EDITS[option === "New" ? "Newtext" : option === "Rotate" ? "TRotate" : "HOMetext"](session);
  },
};
