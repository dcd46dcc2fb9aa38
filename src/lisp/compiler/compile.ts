import { entryOf } from "../../base/lists.ts";
import { FIRST_CHECK } from "../analysis/loop-watch.ts";
import { badType } from "../arguments.ts";
import { add, divide, multiply, remainder, subtract } from "../arithmetic.ts";
import { DEPTH_LIMIT } from "../limits.ts";
import { type Node, originOf } from "../syntax/tree.ts";
import { Cons, eq, LispFunction, Real, type Sym, T, type Value } from "../values.ts";
import { LAMBDA_NAME } from "./shapes.ts";
import { SPECIAL_FORMS } from "./special-forms.ts";
import { Writer } from "./writer.ts";

/** The helpers that generated JavaScript may refer to, besides its runtime, constants and cells. */
const SUPPORT = {
  ...{ Cons, Real, LispFunction, T, eq, badType, DEPTH_LIMIT, FIRST_CHECK },
  ...{ add, subtract, multiply, divide, remainder },
};

const CACHED_SHAPES = 4000;

type Linker = (support: typeof SUPPORT, runtime: object, constants: unknown[], symbols: Sym[]) => () => Value;

/** Compiled Lisp code, which can run in any runtime. */
export type Compiled = (runtime: object) => Value;

/** A cache by generated JavaScript. Forms that differ only in names and data share it, so `eval` in a loop is cheap. */
const linkers = new Map<string, Linker>();

function build(writer: Writer, write: (result: string) => void): Compiled {
  const main = writer.javascriptFunction([], write);
  const { constants, symbols } = writer;
  const declarations = [`{${Object.keys(SUPPORT)}}=support`, "hits=rt.coverage?.hits", ...writer.declarations];
  // The code uses `var`, which unlike `const` is read without a check that it has been initialized.
  const code = `"use strict";var ${declarations};return(${main})`;
  if (linkers.size >= CACHED_SHAPES) linkers.clear();
  const link = entryOf(linkers, code, () => new Function("support", "rt", "constants", "symbols", code) as Linker);
  return (runtime) => link(SUPPORT, runtime, constants, symbols)();
}

/** Compiles a form. `site` locates a form that has no source of its own; `isObserved` adds calls to the debugger. */
type Compiler = (form: Cons, site: Node, isObserved: boolean) => Compiled;

function compiler(write: (writer: Writer, form: Cons, result: string) => void): Compiler {
  const [plain, observed] = [new WeakMap<Cons, Compiled>(), new WeakMap<Cons, Compiled>()];
  return (form, site, isObserved) =>
    entryOf(isObserved ? observed : plain, form, () => {
      const writer = new Writer(SPECIAL_FORMS, site, originOf(form) !== undefined, isObserved);
      return build(writer, (result) => write(writer, form, result));
    });
}

export const compileForm = compiler((writer, form, result) => writer.form(form, result));

/** Compiles a list `(parameters . body)`, as `defun-q` stores it, to code that makes the function. */
export const compileDefinition = compiler((writer, definition, result) => {
  const first = definition.cdr instanceof Cons ? definition.cdr.car : null;
  writer.emit(`${result}=${writer.lambda(LAMBDA_NAME, definition, originOf(first)?.parent?.value ?? null)};`);
});
