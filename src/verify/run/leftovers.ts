// State that a routine can leave behind outside the drawing, where the journal does not see it.
import { UndoHistory } from "../../autocad/commands/manage/history.ts";
import { Reactors } from "../../autocad/reactors/reactors.ts";
import type { Session } from "../../autocad/session.ts";
import type { Finding } from "../../base/findings.ts";
import { LispFile } from "../../lisp/library/streams.ts";
import type { Runtime } from "../../lisp/runtime.ts";

const CLOSE_IT = "Call close, in *error* too.";

const leak = (severity: Finding["severity"], message: string, suggestion: string): Finding => ({
  kind: "state-leak",
  severity,
  message,
  suggestion,
});

/** Call before the routine. The function that it returns lists what the routine has left since. */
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
    return [
      globals !== "" &&
        leak("warning", `Left as global variables: ${globals}.`, "List each after the / in its function's arguments."),
      history.inGroup &&
        !wasInGroup &&
        leak(
          "error",
          "An undo group is left open, so the user's later work would be undone with it.",
          'End it with (command "_.UNDO" "_End") or vla-EndUndoMark, in *error* too.',
        ),
      runtime.get("*error*") !== handler &&
        leak("warning", "*error* is left replaced, for every later routine.", "List *error* after the / as a local."),
      ...[...runtime.openFiles].map((file) =>
        file instanceof LispFile && file.output
          ? leak("error", `${file.path} is left open, so it stays locked and may be incomplete.`, CLOSE_IT)
          : leak("warning", `${file.path} is left open.`, CLOSE_IT),
      ),
      reactors > 0 &&
        leak(
          "warning",
          `${reactors} reactor(s) stay active. What they do after the routine has ended was not checked.`,
          "Call vlr-remove, unless the request asks for them.",
        ),
    ].filter((finding) => finding !== false);
  };
}
