import { messages } from "../../base/messages/messages.ts";
import { contextsOf } from "../../drawing/annotative/scales.ts";
import type { DrawingRecord } from "../../drawing/drawing.ts";
import type { Session } from "../session.ts";

/** Notes a guess if code reads an annotative entity whose form at the current scale differs from the stored one. */
export function noteOtherScale(session: Session, record: DrawingRecord): void {
  // Only an entity with an extension dictionary, whose group follows the handle, can have scale contexts.
  if (record.tags[1]?.[0] !== 102) return;
  const isCurrent = (scale: string): boolean =>
    scale.toUpperCase() === session.variables.text("CANNOSCALE").toUpperCase();
  if (contextsOf(session.drawing, record).some(({ isDefault, scale }) => !isDefault && isCurrent(scale)))
    session.runtime.guessed.add(messages().autocad.guesses.otherScale);
}
