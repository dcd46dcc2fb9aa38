import { catalogue } from "./catalogue.ts";
import { UndoHistory } from "./commands/manage/history.ts";
import { runQueuedScripts } from "./commands/script.ts";
import { followEdits } from "./entities/dependants.ts";
import { Session, type SessionOptions } from "./session.ts";

/** Opens a session with all of AutoCAD's functions. `Session` cannot import those itself, since they import it. */
export function openSession(options: SessionOptions): Session {
  const session = new Session(catalogue, options);
  session.onFinish(() => runQueuedScripts(session));
  followEdits(session);
  session.state(UndoHistory);
  return session;
}
