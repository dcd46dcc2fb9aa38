import { openSession } from "../../src/autocad/open-session.ts";
import { parseTarget } from "../../src/base/target.ts";
import { prin1 } from "../../src/lisp/printer.ts";
import { blankDrawing } from "../../src/storage/open.ts";

/** A session on a blank drawing. `run` gives the printed value. */
export function newSession({ target = "autocad-2021", drawing = blankDrawing(), ...options } = {}) {
  const session = openSession({ drawing, target: parseTarget(target), ...options });
  const runtime = session.createRuntime();
  return Object.assign(session, { run: (text) => prin1(runtime.evalText(text, "main.lsp")) });
}

export const kindsOf = (session) => session.findings.map((finding) => finding.kind);
