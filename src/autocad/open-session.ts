import { catalogue } from "./catalogue.ts";
import { UndoHistory } from "./commands/manage/history.ts";
import { runQueuedScripts } from "./commands/script.ts";
import { followEdits } from "./entities/dependants.ts";
import { Session, type SessionOptions } from "./session.ts";

/** Opens a session with all of AutoCAD's functions. They import the session, so it cannot import them itself. */
export function openSession(options: SessionOptions): Session {
  const session = new Session(catalogue, options);
  session.onFinish(() => runQueuedScripts(session));
  followEdits(session);
  session.state(UndoHistory);
  return session;
}
