import { messages } from "../../../base/messages/messages.ts";
import { addMultileader } from "../../../drawing/multileaders/write.ts";
import { setProps } from "../../../drawing/objects/index.ts";
import { annotationStyle } from "../../../drawing/structure/annotation-styles.ts";
import { numberTag } from "../../../formats/tags.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { allToWorld } from "../../coordinates.ts";
import type { Session } from "../../session.ts";
import { askPoint, askText, isPoint } from "../prompts/ask.ts";
import { type Dialogue, guess, missingOption } from "../prompts/dialogue.ts";

/** Runs MLEADER, arrowhead first. From Lisp the text is one answer, where a person would get the editor. */
export function* multileader(session: Session): Dialogue {
  const { drawing } = session;
  guess(session, messages().commands.multileaderPrompts);
  if (!session.variables.number("WORLDUCS")) throw missingOption(session, "UCS");
  const tip = yield* askPoint(session, "Specify leader arrowhead location or [Landing/Content/Options] <Options>");
  if (!isPoint(tip)) throw missingOption(session, tip ?? "Options");
  // Group 90 of the style is the most points that a leader may have, or 0 for no limit.
  const most = numberTag(annotationStyle(drawing, "MLEADERSTYLE").tags, 90, 2) || Number.POSITIVE_INFINITY;
  const points: Vec3[] = [tip, yield* askPoint(session, "Specify leader landing location", tip)];
  while (points.length < most) {
    const next = yield* askPoint(session, "Specify next point <end>", points.at(-1));
    if (!next) break;
    points.push(next);
  }
  const text = yield* askText("Enter text");
  const inWorld = allToWorld(session, points);
  setProps(drawing, addMultileader(drawing, inWorld), { points: inWorld, text });
}
