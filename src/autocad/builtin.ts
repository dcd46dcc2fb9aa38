import { Unsupported } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import type { Builtin } from "../lisp/builtins.ts";
import type { Runtime } from "../lisp/runtime.ts";
import type { Value } from "../lisp/values.ts";
import type { Session } from "./session.ts";

/** Returns the session of a runtime that `Session.createRuntime` made, and makes that runtime the running one. */
export function sessionOf(runtime: Runtime): Session {
  const session = runtime.host as Session;
  if (!session.drawing) throw new Unsupported(messages().autocad.noDrawing);
  session.runtime = runtime;
  return session;
}

/** Defines a Lisp built-in function that receives the CAD session. */
export function cad(
  min: number,
  max: number,
  run: (session: Session, ...args: Value[]) => Value,
  traits: Partial<Builtin> = {},
): Builtin {
  const call = (runtime: Runtime, ...args: Value[]): Value => {
    const session = sessionOf(runtime);
    const value = run(session, ...args);
    session.afterCall?.();
    return value;
  };
  return { min, max, run: call, ...traits };
}

/** Calls a built-in function by name, even if the user's code has redefined that name. */
export function callBuiltin({ runtime }: Session, name: string, ...args: Value[]): Value {
  const run = runtime.catalogue.builtin(name)?.run;
  if (!run) throw new Unsupported(name);
  return run(runtime, ...args);
}

export function runCommand(session: Session, name: string, ...answers: Value[]): void {
  callBuiltin(session, "command-s", `_.${name}`, ...answers);
}
