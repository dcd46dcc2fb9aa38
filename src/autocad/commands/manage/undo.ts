import { parseInteger } from "../../input/typed.ts";
import type { Session } from "../../session.ts";
import { askKeyword, askParsed, confirm } from "../prompts/ask.ts";
import { type CommandTable, type Dialogue, fail, missingOption, say } from "../prompts/dialogue.ts";
import { UndoHistory } from "./history.ts";

function undo(session: Session, count: number): void {
  if (!session.state(UndoHistory).undo(count)) say(session, "Everything has been undone");
}

function* undoCommand(session: Session): Dialogue {
  const history = session.state(UndoHistory);
  const answer = yield* askParsed(
    "Enter the number of operations to undo or [Auto/Control/BEgin/End/Mark/Back/Group] <1>",
    "Requires a positive integer or an option keyword.",
    (typed) => ((parseInteger(typed) ?? 0) > 0 ? parseInteger(typed) : undefined),
  );
  if (answer === "BEgin" || answer === "Group") history.begin();
  else if (answer === "End") history.end();
  else if (answer === "Mark") history.mark();
  else if (answer === "Auto") yield* askKeyword("Enter UNDO Auto mode [ON/OFF] <On>");
  else if (answer === "Control") {
    const control = yield* askKeyword("Enter an UNDO control option [All/None/One/Combine/Layer] <All>");
    if (control && control !== "All") throw missingOption(session, `Control ${control}`);
  } else if (answer !== "Back") undo(session, answer ?? 1);
  else if (history.hasMark || (yield* confirm("This will undo everything. OK?", true))) history.back();
}

export const UNDO_COMMANDS: CommandTable = {
  UNDO: undoCommand,
  U: (session: Session) => undo(session, 1),
  REDO(session: Session) {
    if (!session.state(UndoHistory).redo()) fail(session, (say) => say.nothingToRedo);
  },
};
