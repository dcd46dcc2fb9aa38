import { decodeText } from "../../../base/decode.ts";
import { messages } from "../../../base/messages/messages.ts";
import { callBuiltin } from "../../builtin.ts";
import type { Session } from "../../session.ts";
import { askName } from "../prompts/ask.ts";
import { type Call, type CommandTable, type Dialogue, fail, missingOption } from "../prompts/dialogue.ts";

/** Requests that commands leave for the script runner to act on. */
export class ScriptRequests {
  /** The scripts that the SCRIPT command named. They run when the code that named them has ended. */
  readonly queued: { text: string; file: string }[] = [];
  /** The drawing's revision at the last QSAVE. */
  savedRevision: number | undefined;
  closed = false;
}

function* queueScript(session: Session): Dialogue {
  const name = yield* askName("Enter script file name");
  const file = session.files.find(/\.scr$/i.test(name) ? name : `${name}.scr`);
  const bytes = file && session.files.read(file);
  if (!bytes) return fail(session, (say) => say.noFile(name));
  session.state(ScriptRequests).queued.push({ text: decodeText(bytes, session.sourceEncoding, name).text, file: name });
}

/** Runs CLOSE, which is supported only at the end of a script, after saving. */
function* close(session: Session, { fromScript }: Call): Dialogue {
  const requests = session.state(ScriptRequests);
  if (!fromScript || requests.savedRevision !== session.drawing.revision)
    throw missingOption(session, messages().commands.unsavedDrawing);
  requests.closed = true;
}

/** Loads a menu. There are no menus to show, so only the Lisp file that goes with it is loaded. */
function* loadMenu(session: Session, isMain: boolean): Dialogue {
  const { files, variables } = session;
  const typed = (yield* askName("Enter name of customization file to load")) || variables.text("MENUNAME");
  const name = typed.replace(/\.(cuix?|mn[usc])$/i, "");
  const isFound = ["cuix", "cui", "mnu", "mns"].some((extension) => files.find(`${name}.${extension}`));
  if (!isFound && !/^(acad|\.)$/i.test(name)) return fail(session, (say) => say.noFile(typed));
  if (isMain) variables.note("MENUNAME", name);
  const code = files.find(`${name}.mnl`);
  if (code && !files.isInstalled(code)) callBuiltin(session, "load", code);
}

export const FILE_COMMANDS: CommandTable = {
  MENU: (session: Session) => loadMenu(session, true),
  MENULOAD: (session: Session) => loadMenu(session, false),
  CUILOAD: (session: Session) => loadMenu(session, false),
  *NOTEPAD(session: Session) {
    callBuiltin(session, "startapp", "notepad", yield* askName("File to edit"));
  },
  SCRIPT: queueScript,
  QSAVE(session: Session) {
    const file = session.variables.text("DWGPREFIX") + session.variables.text("DWGNAME");
    session.events.emit("beginSave", file);
    session.state(ScriptRequests).savedRevision = session.drawing.revision;
    session.events.emit("saveComplete", file);
    session.warn("unsafe", messages().commands.quickSave);
  },
  CLOSE: close,
  QUIT: close,
};
