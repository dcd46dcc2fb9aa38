import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { blankDrawing, openDrawing } from "../../src/storage/open.ts";
import { saveDrawing } from "../../src/storage/save.ts";
import { runVerb, VerbSession } from "../../src/verbs/index.ts";
import { newSession } from "../autocad/support.ts";
import { folderWith } from "../support/files.ts";

export const COUNT = `(sslength (ssget "_X"))`;

/** A 2004 drawing with a line, a red circle and a Chinese text. */
export async function planFile(name = "平面 图.dxf", folder = folderWith()) {
  const drawing = blankDrawing("AC1018");
  drawing.variables.set("DWGCODEPAGE", "ANSI_936");
  newSession({ drawing }).run(`(command "_.LINE" "0,0" "10,0" "")
    (entmake '((0 . "CIRCLE") (62 . 1) (10 50 50 0) (40 . 2.0)))
    (entmake '((0 . "TEXT") (8 . "墙") (10 1 1 0) (40 . 2.5) (1 . "客厅")))`);
  return (await saveDrawing(drawing, join(folder, name))).path;
}

export const evaluateIn = async (path, code) => newSession({ drawing: await openDrawing(path) }).run(code);

/** Calls verbs in one session, and gives their replies. */
export function verbsOn(settings) {
  const session = new VerbSession({ allowLisp: true, ...settings });
  return async (verb, args = {}) => (await runVerb(session, verb, args)).reply;
}

/** The environment in which the command line has these as the user's own settings. */
export function homeWith(settings) {
  const home = join(folderWith(), "home");
  mkdirSync(home);
  writeFileSync(join(home, "cadproof.yaml"), JSON.stringify(settings), { mode: 0o600 });
  return { CADPROOF_HOME: home };
}

export const addCircle = (radius = 5) => ({ parent: "/model", type: "circle", props: { center: "1,2", radius } });
