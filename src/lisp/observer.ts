import type { Node } from "./syntax/tree.ts";
import type { Sym } from "./values.ts";

/** Follows a run form by form. Code is compiled with these calls only for a runtime that has an observer. */
export interface Observer {
  /** A list that was written in a file is about to be evaluated. */
  step(form: Node): void;
  /** A function or a loop is about to bind these. `name` is the function's, and is missing for a loop. */
  bind(symbols: readonly Sym[], owner: Node, name?: string): void;
  /** The innermost binding has ended, in any way. */
  unbind(): void;
  /** An error is about to leave the form that raised it. Every variable is still bound, and `*error*` has not run. */
  fail(error: Error): void;
}
