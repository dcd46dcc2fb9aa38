import { type Catalogue, messages } from "../../base/messages/messages.ts";
import { Cons, isList, Sym, sym, tailOf, toArray, type Value } from "../values.ts";

export interface Parameters {
  parameters: Sym[];
  locals: Sym[];
}

/** Splits a list such as `(a b / c d)` into parameters and locals. Returns undefined if AutoCAD would refuse it. */
export function parametersOf(list: Value | undefined): Parameters | undefined {
  if (!isList(list) || tailOf(list) !== null) return undefined;
  const names = toArray(list);
  if (!names.every((name) => name instanceof Sym)) return undefined;
  const slash = names.findIndex((name) => name.name === "/");
  const parameters = slash < 0 ? names : names.slice(0, slash);
  if (new Set(parameters).size < parameters.length) return undefined;
  const locals = new Set(names.filter((name) => name.name !== "/" && !parameters.includes(name)));
  return { parameters, locals: [...locals] };
}

interface Shape {
  fits(args: Value[]): boolean;
  /** The key of the message that shows how to write the form. */
  usage?: keyof Catalogue["lisp"] & `${string}Usage`;
}

const isFunctionTail = (args: Value[]): boolean => args.length >= 2 && parametersOf(args[0]) !== undefined;
const ANY: Shape = { fits: () => true };
const DEFINITION: Shape = {
  fits: (args) => args[0] instanceof Sym && isFunctionTail(args.slice(1)),
  usage: "defunUsage",
};
const ITERATION: Shape = {
  fits: (args) => args.length >= 2 && args[0] instanceof Sym,
  usage: "foreachUsage",
};

/** The special forms, and what each accepts. Anything else is AutoCAD's "syntax error". */
const SHAPES = {
  quote: { fits: (args) => args.length === 1, usage: "quoteUsage" },
  function: { fits: (args) => args.length === 1, usage: "functionUsage" },
  setq: {
    fits: (args) => args.length > 0 && args.length % 2 === 0 && args.every((arg, at) => at % 2 || arg instanceof Sym),
    usage: "setqUsage",
  },
  if: {
    fits: (args) => args.length === 2 || args.length === 3,
    usage: "ifUsage",
  },
  cond: { fits: (args) => args.every(isList), usage: "condUsage" },
  while: { fits: (args) => args.length > 0, usage: "whileUsage" },
  repeat: { fits: (args) => args.length > 0, usage: "repeatUsage" },
  lambda: { fits: isFunctionTail, usage: "lambdaUsage" },
  foreach: ITERATION,
  "vlax-for": ITERATION,
  defun: DEFINITION,
  "defun-q": DEFINITION,
  progn: ANY,
  and: ANY,
  or: ANY,
} satisfies Record<string, Shape>;

export type SpecialName = keyof typeof SHAPES;

export const SPECIAL_NAMES = Object.keys(SHAPES) as SpecialName[];

export function isSpecial(name: string): name is SpecialName {
  return Object.hasOwn(SHAPES, name);
}

/** Returns advice on how a malformed special form should be written, or undefined if it is well formed. */
export function shapeFault(form: Value): string | undefined {
  if (!(form instanceof Cons)) return undefined;
  if (tailOf(form) !== null) return messages().lisp.dottedForm;
  const name = form.car instanceof Sym ? form.car.key : "";
  const { fits, usage }: Shape = isSpecial(name) ? SHAPES[name] : ANY;
  return usage && !fits(toArray(form.cdr)) ? messages().lisp[usage] : undefined;
}

const LAMBDA = sym("lambda");
export const LAMBDA_NAME = "-lambda-";

export function isLambdaList(value: Value): value is Cons {
  return value instanceof Cons && value.car === LAMBDA;
}
