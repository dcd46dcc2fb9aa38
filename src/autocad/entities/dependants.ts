import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { unevaluatedFields } from "../../drawing/fields/texts.ts";
import { updateDependants } from "../../drawing/objects/index.ts";
import type { Mark } from "../../drawing/records/journal.ts";
import type { Session } from "../session.ts";
/** Updates hatches, dimensions and other dependants after each command and when the code ends, as AutoCAD does. */
export function followEdits(session: Session): void {
  let since: { drawing: Drawing; mark: Mark } | undefined;
  const restart = (): void => {
    since = { drawing: session.drawing, mark: session.drawing.journal.mark() };
  };
  const catchUp = (): void => {
    if (since?.drawing.journal.isValid(since.mark) && !since.drawing.journal.readOnly) {
      updateDependants(since.drawing, since.mark);
      for (const { reason } of unevaluatedFields(since.drawing, since.mark))
        session.warn("unsupported", reason, messages().drawing.fieldsUnevaluated);
    }
    restart();
  };
  restart();
  session.events.listen((event, name) => {
    // Nothing needs updating after UNDO, which returns to a state that was already consistent.
    if (event === "commandEnded") (/^(U|UNDO|REDO|MREDO)$/.test(name ?? "") ? restart : catchUp)();
  });
  session.onFinish(catchUp);
}
