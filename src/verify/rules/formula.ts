// Evaluates the formulas in rules, such as `area / 1e6`. The jsep library parses them, and none is run as code.

import jsep from "jsep";
import { UsageError } from "../../base/errors.ts";
import { entryOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { pointAt } from "../../geometry/evaluate.ts";
import { paramAtDistance } from "../../geometry/measure.ts";
import { add, angleOf, distance, polar, scale, subtract, toDegrees, toRadians, vec3 } from "../../geometry/vector.ts";
import { wcmatch } from "../../lisp/wildcard.ts";
import { isInside } from "../meaning/relations.ts";
import { curveIn, type Fact, Item, isPoint, memberOf } from "./facts.ts";

/** The environment in which a formula looks up names and selectors. */
export interface Scope {
  /** Returns the value of a variable, or else of a property of the subject (the entity that the rule is judging). */
  lookUp(name: string): Fact;
  /** Returns the records that a selector matches. `nested` adds those inside blocks, once for each insert. */
  select(selector: string, nested: boolean): Item[];
  /** Returns this scope with `item` as its subject. The previous subject is then available as `outer`. */
  about(item: Item): Scope;
}

type Node = jsep.CoreExpression;

const NUMBER = /[-+]?(\d+\.?\d*|\.\d+)/;
const asNumber = (fact: Fact | undefined): number =>
  typeof fact === "number" ? fact : typeof fact === "string" && fact.trim() !== "" ? Number(fact) : Number.NaN;
const finite = (number: number): Fact => (Number.isFinite(number) ? number : null);
const numeric =
  (compute: (...numbers: number[]) => number) =>
  (...args: Fact[]): Fact =>
    finite(compute(...args.map(asNumber)));
const textual =
  (compute: (...texts: string[]) => Fact) =>
  (...args: Fact[]): Fact =>
    args.includes(null) ? null : compute(...args.map(String));

const FUNCTIONS: Readonly<Record<string, (...args: Fact[]) => Fact>> = {
  abs: numeric(Math.abs),
  sqrt: numeric(Math.sqrt),
  floor: numeric((x) => Math.floor(x + 1e-9)),
  ceil: numeric((x) => Math.ceil(x - 1e-9)),
  round: numeric((x) => Math.sign(x) * Math.round(Math.abs(x))),
  min: numeric(Math.min),
  max: numeric(Math.max),
  sin: numeric((degrees) => Math.sin(toRadians(degrees))),
  cos: numeric((degrees) => Math.cos(toRadians(degrees))),
  number: textual((text) => finite(asNumber(NUMBER.exec(text)?.[0]))),
  isNumber: (text = null) => Number.isFinite(asNumber(text)),
  upper: textual((text) => text.toUpperCase()),
  lower: textual((text) => text.toLowerCase()),
  trim: textual((text) => text.trim()),
  contains: textual((text, part = "") => text.includes(part)),
  startsWith: textual((text, part = "") => text.startsWith(part)),
  endsWith: textual((text, part = "") => text.endsWith(part)),
  matches: textual((text, pattern = "") => wcmatch(text, pattern)),
  slice: textual((text, from, to) => [...text].slice(Number(from), to === undefined ? to : Number(to)).join("")),
  replace: textual((text, old = "", replacement = "") => (old ? text.split(old).join(replacement) : text)),
  point: (...axes) => (axes.every((axis) => typeof axis === "number") ? vec3(axes) : null),
  distance: (a, b) => (isPoint(a) && isPoint(b) ? distance(a, b) : null),
  angle: (a, b) => (isPoint(a) && isPoint(b) ? toDegrees(angleOf(subtract(b, a))) : null),
  along(entity = null, length = null) {
    const curve = curveIn(entity);
    return curve && typeof length === "number" ? pointAt(curve, paramAtDistance(curve, length)) : null;
  },
  inside(point, entity = null) {
    const outline = curveIn(entity);
    return outline && isPoint(point) ? isInside(point, outline) : null;
  },
  polar: (from, degrees, length) =>
    isPoint(from) ? polar(from, toRadians(asNumber(degrees)), asNumber(length)) : null,
};

const TOTALS: Readonly<Record<string, (numbers: number[]) => Fact>> = {
  sum: (numbers) => numbers.reduce((sum, number) => sum + number, 0),
  min: (numbers) => finite(numbers.reduce((a, b) => Math.min(a, b), Infinity)),
  max: (numbers) => finite(numbers.reduce((a, b) => Math.max(a, b), -Infinity)),
};
const OVER_SELECTORS = ["sum", "count", "nested"];

export const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-6 + 1e-9 * Math.abs(a);

function equal(a: Fact, b: Fact): boolean {
  if (a instanceof Item && b instanceof Item) return a.record.handle === b.record.handle;
  if (isPoint(a) && isPoint(b)) return isNear(distance(a, b), 0);
  return typeof a === "number" || typeof b === "number" ? isNear(asNumber(a), asNumber(b)) : a === b;
}

const ARITHMETIC: Readonly<Record<string, (a: number, b: number) => Fact>> = {
  "+": (a, b) => finite(a + b),
  "-": (a, b) => finite(a - b),
  "*": (a, b) => finite(a * b),
  "/": (a, b) => finite(a / b),
  "%": (a, b) => finite(a % b),
  "<": (a, b) => a < b && !isNear(a, b),
  ">": (a, b) => a > b && !isNear(a, b),
  "<=": (a, b) => a < b || isNear(a, b),
  ">=": (a, b) => a > b || isNear(a, b),
};
const LOGIC = ["==", "!=", "&&", "||"];

function operate(operator: string, a: Fact, b: Fact): Fact {
  if (operator === "==" || operator === "!=") return equal(a, b) === (operator === "==");
  if (isPoint(a) && isPoint(b)) return operator === "+" ? add(a, b) : operator === "-" ? subtract(a, b) : null;
  if (isPoint(a) && typeof b === "number")
    return operator === "*" ? scale(a, b) : operator === "/" ? scale(a, 1 / b) : null;
  if (operator === "+" && typeof a === "string" && typeof b === "string") return a + b;
  return ARITHMETIC[operator]?.(asNumber(a), asNumber(b)) ?? null;
}

function call(name: string, args: Node[], scope: Scope): Fact {
  const [first, second] = args;
  const value = (node: Node | undefined): Fact => (node ? evaluateNode(node, scope) : null);
  const itemsOf = (source: Fact): Item[] =>
    typeof source === "string" ? scope.select(source, false) : [source].flat().filter((each) => each instanceof Item);
  if (name === "nested") return scope.select(String(value(first)), true);
  if (name === "count") return itemsOf(value(first)).length;
  const total = TOTALS[name];
  const source = total && args.length === 2 ? value(second) : null;
  // With no selector or list to total over, as in `min(a, b)`, this is an ordinary function of its arguments.
  if (!total || !first || (typeof source !== "string" && !Array.isArray(source)))
    return FUNCTIONS[name]?.(...args.map(value)) ?? null;
  return total(
    itemsOf(source)
      .map((item) => evaluateNode(first, scope.about(item)))
      .map((term) => (typeof term === "boolean" ? Number(term) : asNumber(term)))
      .filter(Number.isFinite),
  );
}

function evaluateNode(node: Node, scope: Scope): Fact {
  const value = (child: jsep.Expression | null): Fact => (child ? evaluateNode(child as Node, scope) : null);
  switch (node.type) {
    case "Literal":
      return node.value as Fact;
    case "Identifier":
      return scope.lookUp(node.name);
    case "ArrayExpression":
      return node.elements.map(value);
    case "MemberExpression":
      return memberOf(value(node.object), String(node.computed ? value(node.property) : node.property.name));
    case "UnaryExpression":
      return node.operator === "!" ? !value(node.argument) : operate(node.operator, 0, value(node.argument));
    case "BinaryExpression":
      if (node.operator === "&&") return Boolean(value(node.left) && value(node.right));
      if (node.operator === "||") return Boolean(value(node.left) || value(node.right));
      return operate(node.operator, value(node.left), value(node.right));
    case "ConditionalExpression":
      return value(value(node.test) ? node.consequent : node.alternate);
    case "CallExpression":
      return call(String(node.callee.name), node.arguments as Node[], scope);
    default:
      return null;
  }
}

const parsed = new Map<string, Node>();

const parse = (formula: string): Node => entryOf(parsed, formula, () => jsep(formula) as Node);

export const evaluate = (formula: string, scope: Scope): Fact => evaluateNode(parse(formula), scope);

/** What a formula refers to, so that it can be checked before any drawing is opened. */
export interface References {
  names: string[];
  selectors: string[];
}

/** Lists a formula's names and selectors. Throws `bad-task` for bad syntax or an unknown function or operator. */
export function referencesIn(formula: string): References {
  const words = messages().rules;
  const refuse = (cause: string): never => {
    throw new UsageError("bad-task", ...words.badFormula(formula, cause));
  };
  const found: References = { names: [], selectors: [] };
  const visit = (child: jsep.Expression | null): void => {
    const node = child as Node | null;
    if (node?.type === "Identifier") found.names.push(node.name);
    else if (node?.type === "ArrayExpression") node.elements.forEach(visit);
    else if (node?.type === "MemberExpression") [node.object, node.computed ? node.property : null].forEach(visit);
    else if (node?.type === "UnaryExpression") visit(node.argument);
    else if (node?.type === "ConditionalExpression") [node.test, node.consequent, node.alternate].forEach(visit);
    else if (node?.type === "BinaryExpression") {
      if (!ARITHMETIC[node.operator] && !LOGIC.includes(node.operator)) refuse(words.noOperator(node.operator));
      [node.left, node.right].forEach(visit);
    } else if (node?.type === "CallExpression") {
      const name = String(node.callee.name);
      const known = [...Object.keys(FUNCTIONS), ...OVER_SELECTORS];
      if (!known.includes(name)) refuse(words.noFunction(name, known));
      const source = node.arguments.at(-1)?.value;
      if ((TOTALS[name] || OVER_SELECTORS.includes(name)) && typeof source === "string") found.selectors.push(source);
      node.arguments.forEach(visit);
    } else if (node && node.type !== "Literal") refuse(words.notOneValue);
  };
  try {
    visit(parse(formula));
  } catch (error) {
    if (error instanceof UsageError) throw error;
    refuse((error as Error).message);
  }
  return found;
}
