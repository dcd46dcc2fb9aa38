// Detects state that a routine leaves behind outside the drawing, where the journal does not record it.

import { UndoHistory } from "../../autocad/commands/manage/history.ts";
import { Reactors } from "../../autocad/reactors/reactors.ts";
import type { Session } from "../../autocad/session.ts";
import type { Finding } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Problem } from "../../base/messages/problem.ts";
import { LispFile } from "../../lisp/library/streams.ts";
import type { Runtime } from "../../lisp/runtime.ts";

const leak = (severity: Finding["severity"], [message, suggestion]: Problem): Finding => ({
  kind: "state-leak",
  severity,
  message,
  suggestion,
});

/** Starts watching before the routine runs. The returned function reports what the routine has left behind. */
export function watchLeftovers(session: Session, runtime: Runtime): () => Finding[] {
  const variables = runtime.snapshot();
  const history = session.state(UndoHistory);
  const wasInGroup = history.inGroup;
  const { active } = session.state(Reactors);
  const earlier = new Set(active);
  const handler = runtime.get("*error*");
  return () => {
    const globals = runtime.leakedSince(variables).join(", ").toLowerCase();
    const reactors = [...active].filter((reactor) => !earlier.has(reactor)).length;
    const words = messages().verify;
    return [
      globals !== "" && leak("warning", words.globalsLeft(globals)),
      history.inGroup && !wasInGroup && leak("error", words.undoGroupLeft),
      runtime.get("*error*") !== handler && leak("warning", words.handlerLeft),
      ...[...runtime.openFiles].map((file) =>
        leak(file instanceof LispFile && file.output ? "error" : "warning", words.fileLeft(file.path)),
      ),
      reactors > 0 && leak("warning", words.reactorsLeft(reactors)),
    ].filter((finding) => finding !== false);
  };
}
