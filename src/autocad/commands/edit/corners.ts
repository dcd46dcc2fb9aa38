import { messages } from "../../../base/messages/messages.ts";
import { requireCurve } from "../../../drawing/objects/curve-records.ts";
import { type CornerStyle, cornerEntities, cornerPolyline, type Picked } from "../../../editing/fillet.ts";
import { pointAtShare } from "../../../geometry/evaluate.ts";
import type { Session } from "../../session.ts";
import { askDistance, askKeyword, askTurn } from "../prompts/ask.ts";
import { askObject, isPick, type Pick } from "../prompts/ask-objects.ts";
import { askMode, remembered } from "../prompts/ask-settings.ts";
import { type Call, type CommandTable, type Dialogue, fail, guess } from "../prompts/dialogue.ts";
import { Edits } from "./reshape.ts";

const FILLET_PROMPT = "Select first object or [Undo/Polyline/Radius/Trim/Multiple] <end>";
const CHAMFER_PROMPT = "Select first line or [Undo/Polyline/Distance/Angle/Trim/mEthod/Multiple] <end>";

function styleOf({ variables }: Session, isFillet: boolean): CornerStyle {
  if (isFillet) return { radius: variables.number("FILLETRAD") };
  if (variables.number("CHAMMODE")) return { first: variables.number("CHAMFERC"), angle: variables.number("CHAMFERD") };
  return { first: variables.number("CHAMFERA"), second: variables.number("CHAMFERB") };
}

function* askSetting(session: Session, option: "Radius" | "Distance" | "Angle" | "Trim" | "mEthod"): Dialogue {
  const { variables } = session;
  function* askSize(text: string, name: string, otherwise = name): Dialogue {
    const size = yield* askDistance(session, `${text} <current>`, "notNegative");
    variables.store(name, size ?? variables.number(otherwise));
  }
  if (option === "Radius") yield* askSize("Specify fillet radius", "FILLETRAD");
  else if (option === "Distance") {
    yield* askSize("Specify first chamfer distance", "CHAMFERA");
    yield* askSize("Specify second chamfer distance", "CHAMFERB", "CHAMFERA");
    variables.store("CHAMMODE", 0);
  } else if (option === "Angle") {
    yield* askSize("Specify chamfer length on the first line", "CHAMFERC");
    remembered(session, "CHAMFERD", yield* askTurn(session, "Specify chamfer angle from the first line <current>"));
    variables.store("CHAMMODE", 1);
  } else if (option === "Trim")
    yield* askMode(session, "TRIMMODE", "Enter Trim mode option [Trim/No] <current>", ["No", "Trim"]);
  else {
    const method = yield* askKeyword("Enter trim method [Distance/Angle] <current>");
    if (method) variables.store("CHAMMODE", Number(method === "Angle"));
  }
}

function picked(session: Session, { record, point }: Pick): Picked {
  if (!point) guess(session, messages().commands.pickedAtMiddle);
  return { record, pick: point ?? pointAtShare(requireCurve(session.drawing, record, "edit"), 0.5) };
}

function* corner(session: Session, { modern }: Call, isFillet: boolean): Dialogue {
  const { drawing } = session;
  const edits = new Edits(session);
  for (let multiple = false; ; ) {
    const first = yield* askObject(session, isFillet ? FILLET_PROMPT : CHAMFER_PROMPT, "edit");
    const style = styleOf(session, isFillet);
    if (first === undefined) return;
    if (first === "Multiple") multiple = true;
    else if (first === "Undo") edits.undo();
    else if (first === "Polyline") {
      const { record } = yield* askObject(session, "Select 2D polyline", "edit");
      const tooShort = edits.make(() => cornerPolyline(drawing, record, style))?.tooShort;
      if (tooShort) fail(session, (say) => say.cornersTooShort(tooShort));
      if (!multiple) return;
    } else if (isPick(first)) {
      const second = yield* askObject(session, "Select second object", "edit");
      const trims = session.variables.number("TRIMMODE") === 1;
      edits.make(() => cornerEntities(drawing, picked(session, first), picked(session, second), style, trims));
      if (!multiple) return;
    } else {
      yield* askSetting(session, first);
      if (modern || multiple || first === "Trim" || first === "mEthod") continue;
      return guess(session, messages().commands.endsAfterSize);
    }
  }
}

export const CORNER_COMMANDS: CommandTable = {
  FILLET: (session: Session, call: Call) => corner(session, call, true),
  CHAMFER: (session: Session, call: Call) => corner(session, call, false),
};
