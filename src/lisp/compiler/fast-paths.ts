import { Cons, Sym, toArray, type Value } from "../values.ts";
import { shapeFault } from "./shapes.ts";

/**
 * A generator of inline JavaScript for a common built-in, used unless the name was redefined. The expression gives `undefined`
 * for arguments that it does not handle, and the ordinary call then does the work or raises the error.
 */
type FastPath = (args: string[]) => string | undefined;

const integers = (...args: string[]): string => args.map((arg) => `typeof ${arg}==="number"`).join("&&");

function withArity(count: number, write: (...args: string[]) => string): FastPath {
  return (args) => (args.length === count ? write(...args) : undefined);
}

/** Makes an arithmetic fast path. It uses `onIntegers` if all arguments are integers and, with `divides`, every divisor is positive. */
function arithmetic(helper: string, onIntegers: (a: string, b: string) => string, divides = false): FastPath {
  return (args) => {
    if (args.length < 2) return undefined;
    const general = args.reduce((total, arg) => `${helper}(${total},${arg})`);
    const tests = [integers(...args), ...(divides ? args.slice(1).map((arg) => `${arg}>0`) : [])];
    return `${tests.join("&&")}?${args.reduce(onIntegers)}:${general}`;
  };
}

function ordering(operator: string): FastPath {
  const test = (a: string, b: string): string => `(${a}${operator}${b}?T:null)`;
  return withArity(2, (a, b) => {
    const onReals = `${a} instanceof Real&&${b} instanceof Real?${test(`${a}.value`, `${b}.value`)}:undefined`;
    return `${integers(a, b)}?${test(a, b)}:${onReals}`;
  });
}

function sameness(ifSame: string, ifNot: string): FastPath {
  return withArity(
    2,
    (a, b) => `(typeof ${a}==="object"||typeof ${b}==="object"?eq(${a},${b}):${a}===${b})?${ifSame}:${ifNot}`,
  );
}

function accessor(...fields: string[]): FastPath {
  return withArity(1, (list) => {
    const steps = fields.map((_, count) => [list, ...fields.slice(0, count)].join("."));
    return `${steps.map((step) => `${step} instanceof Cons`).join("&&")}?${[list, ...fields].join(".")}:undefined`;
  });
}

const isNil = withArity(1, (a) => `${a}===null?T:null`);

const FAST_PATHS = new Map<string, FastPath>([
  ["+", arithmetic("add", (a, b) => `(${a}+${b}|0)`)],
  ["-", arithmetic("subtract", (a, b) => `(${a}-${b}|0)`)],
  ["*", arithmetic("multiply", (a, b) => `Math.imul(${a},${b})`)],
  ["/", arithmetic("divide", (a, b) => `(${a}/${b}|0)`, true)],
  ["rem", arithmetic("remainder", (a, b) => `(${a}%${b}|0)`, true)],
  ["1+", withArity(1, (a) => `${integers(a)}?${a}+1|0:undefined`)],
  ["1-", withArity(1, (a) => `${integers(a)}?${a}-1|0:undefined`)],
  ...["<", ">", "<=", ">="].map((operator): [string, FastPath] => [operator, ordering(operator)]),
  ["=", sameness("T", "null")],
  ["eq", sameness("T", "null")],
  ["/=", sameness("null", "T")],
  ["strlen", withArity(1, (a) => `typeof ${a}==="string"&&rt.target.unicode?${a}.length:undefined`)],
  ["not", isNil],
  ["null", isNil],
  ["car", accessor("car")],
  ["cdr", accessor("cdr")],
  ["caar", accessor("car", "car")],
  ["cadr", accessor("cdr", "car")],
  ["cdar", accessor("car", "cdr")],
  ["cddr", accessor("cdr", "cdr")],
  ["caddr", accessor("cdr", "cdr", "car")],
  ["cons", withArity(2, (a, b) => `new Cons(${a},${b})`)],
  ["list", (args) => args.reduceRight((rest, arg) => `new Cons(${arg},${rest})`, "null")],
  [
    "strcat",
    (args) =>
      args.length > 1
        ? `${args.map((arg) => `typeof ${arg}==="string"`).join("&&")}&&!rt.splitCharacters?${args.join("+")}:undefined`
        : undefined,
  ],
]);

const MOST_ARGUMENTS = 8;

export function fastPath(name: string, args: string[]): string | undefined {
  return args.length <= MOST_ARGUMENTS ? FAST_PATHS.get(name)?.(args) : undefined;
}

const PURE_FORMS = new Set(["quote", "if", "cond", "and", "or"]);

/** Whether a form has no side effect, not counting the forms inside it. A parameter may hide a built-in of its name. */
export function isPure(form: Cons, parameters: ReadonlyMap<Sym, unknown>): boolean {
  const { car: head } = form;
  if (!(head instanceof Sym) || parameters.has(head) || shapeFault(form)) return false;
  const args = toArray(form.cdr).map(() => "");
  return PURE_FORMS.has(head.key) || fastPath(head.key, args) !== undefined;
}

/** Whether at least one path through a form runs only forms with no side effect. */
export function mayEndPure(form: Value, parameters: ReadonlyMap<Sym, unknown>): boolean {
  if (!(form instanceof Cons)) return true;
  if (!isPure(form, parameters)) return false;
  const pure = (part: Value = null): boolean => mayEndPure(part, parameters);
  const args = toArray(form.cdr);
  const head = (form.car as Sym).key;
  if (head === "if") return pure(args[0]) && (pure(args[1]) || pure(args[2]));
  return head === "quote" || (head === "cond" ? toArray(args[0] ?? null) : args).every(pure);
}
