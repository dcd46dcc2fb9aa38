import type { Node } from "./syntax/tree.ts";
import type { Sym } from "./values.ts";

/** Hooks with which a debugger follows a run form by form. They are compiled in only if the runtime has an observer. */
export interface Observer {
  /** Called before a list that was written in a file is evaluated. */
  step(form: Node): void;
  /** Called before a function or a loop binds these symbols. `name` is the function's, and is missing for a loop. */
  bind(symbols: readonly Sym[], owner: Node, name?: string): void;
  /** Called when the innermost binding has ended, normally or not. */
  unbind(): void;
  /** Called before an error leaves the form that raised it. Every variable is still bound, and `*error*` has not run. */
  fail(error: Error): void;
}
