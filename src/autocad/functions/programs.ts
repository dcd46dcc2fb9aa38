import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { expectString } from "../../lisp/arguments.ts";
import type { BuiltinTable } from "../../lisp/builtins.ts";
import type { Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import type { Session } from "../session.ts";

const STARTED = 33;
const VIEWER = /^\s*"?(notepad|explorer)(\.exe)?"?(\s|$)/i;
/** Matches the folders, files and addresses that Explorer only displays. It would run anything else as a program. */
const SHOWN = /^[^.]*$|[\\/][^.\\/]*$|\.(txt|csv|log|html?|pdf|xlsx?|docx?|png|jpe?g)$|^https?:/i;

function onlyShows(program: string, file: string): boolean {
  const [start, viewer] = VIEWER.exec(program) ?? [];
  if (!start) return false;
  return (
    /notepad/i.test(viewer ?? "") || SHOWN.test(`${program.slice(start.length)}${file}`.replaceAll('"', "").trim())
  );
}

/** Implements `startapp` without starting anything. A program that only shows a file cannot affect the result. */
function startapp(session: Session, program: Value, file: Value = null): Value {
  const words = [expectString(program), expectString(file ?? "")] as const;
  const line = words.join(" ").trim();
  if (!onlyShows(...words)) throw new Unsupported(messages().autocad.startingProgram(line));
  session.warn("unsafe", messages().autocad.nothingStarted(line));
  return STARTED;
}

export const programFunctions: BuiltinTable = {
  startapp: cad(1, 2, startapp, {
    unsafe: "startsProgram",
    unsupportedUse: ([program]) =>
      typeof program === "string" && !VIEWER.test(program) ? messages().autocad.startingProgram(program) : undefined,
  }),
};
