import { Cons, isList, Sym, sym, tailOf, toArray, type Value } from "../values.ts";

export interface Parameters {
  parameters: Sym[];
  locals: Sym[];
}

/** Splits `(a b / c d)`. Undefined if AutoCAD would refuse the list. */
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
  usage: string;
}

const isFunctionTail = (args: Value[]): boolean => args.length >= 2 && parametersOf(args[0]) !== undefined;
const ANY: Shape = { fits: () => true, usage: "" };
const DEFINITION: Shape = {
  fits: (args) => args[0] instanceof Sym && isFunctionTail(args.slice(1)),
  usage: "Write (defun name (arguments / locals) body...), with distinct names and at least one form in the body.",
};
const ITERATION: Shape = {
  fits: (args) => args.length >= 2 && args[0] instanceof Sym,
  usage: "Write (foreach name list body...).",
};

/** The special forms, and what each accepts. Anything else is AutoCAD's "syntax error". */
const SHAPES = {
  quote: { fits: (args) => args.length === 1, usage: "quote takes one argument." },
  function: { fits: (args) => args.length === 1, usage: "function takes one argument." },
  setq: {
    fits: (args) => args.length > 0 && args.length % 2 === 0 && args.every((arg, at) => at % 2 || arg instanceof Sym),
    usage: "setq takes pairs of a name and a value.",
  },
  if: {
    fits: (args) => args.length === 2 || args.length === 3,
    usage: "if takes a test and one or two forms. Wrap several forms in (progn ...).",
  },
  cond: { fits: (args) => args.every(isList), usage: "Each clause of cond is a list: (test result...)." },
  while: { fits: (args) => args.length > 0, usage: "Write (while test body...)." },
  repeat: { fits: (args) => args.length > 0, usage: "Write (repeat count body...)." },
  lambda: { fits: isFunctionTail, usage: "Write (lambda (arguments / locals) body...)." },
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

/** How a malformed form should be written; undefined if it is well formed. */
export function shapeFault(form: Value): string | undefined {
  if (!(form instanceof Cons)) return undefined;
  if (tailOf(form) !== null) return "A dotted pair cannot be evaluated. Quote it, or build it with cons.";
  const name = form.car instanceof Sym ? form.car.key : "";
  return isSpecial(name) && !SHAPES[name].fits(toArray(form.cdr)) ? SHAPES[name].usage : undefined;
}

const LAMBDA = sym("lambda");
export const LAMBDA_NAME = "-lambda-";

export function isLambdaList(value: Value): value is Cons {
  return value instanceof Cons && value.car === LAMBDA;
}
