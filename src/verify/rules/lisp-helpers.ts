// The functions that give verify.lsp the engine's own selectors and properties, before and after the run.
import { Ename, expectEname } from "../../autocad/objects.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { curveOf } from "../../drawing/shapes/shape.ts";
import { vec3 } from "../../geometry/vector.ts";
import { expectCoordinates, expectString } from "../../lisp/arguments.ts";
import { bool, cons, fromArray, real, type Value } from "../../lisp/values.ts";
import { isInside, offsetFrom } from "../meaning/relations.ts";
import { type Reply, rowsOf } from "../meaning/reply.ts";
import { type Fact, factAt, Item } from "./facts.ts";
import { evaluate } from "./formula.ts";
import { RuleScope } from "./subjects.ts";
import { checkFormula, checkName } from "./validate.ts";

/** What the helper functions can see of a run. Before the routine has run, both drawings are the same. */
export interface RunView {
  readonly after: Drawing;
  before(): Drawing;
  variables(): Readonly<Record<string, Fact>>;
  reply(): Reply;
}

function lispOf(fact: Fact): Value {
  if (fact instanceof Item) return new Ename(fact.record.handle);
  if (typeof fact === "number") return real(fact);
  if (typeof fact === "boolean") return bool(fact);
  if (fact === null || typeof fact === "string") return fact;
  if (Array.isArray(fact)) return fromArray(fact.map(lispOf));
  return fromArray(Object.entries(fact).map(([name, value]) => cons(name, lispOf(value))));
}

const scopeBefore = (view: RunView): RuleScope => new RuleScope(view.before(), view.variables());
const scopeAfter = (view: RunView): RuleScope => new RuleScope(view.after, view.variables());

function propIn(drawing: Drawing, ename: Value, name: Value): Value {
  const record = drawing.record(expectEname(ename).handle);
  checkName(expectString(name));
  return record ? lispOf(factAt(new Item(drawing, record), expectString(name))) : null;
}

/** Returns an entity's curve. An entity that the routine erased is read from the drawing as it was before. */
function curveIn(view: RunView, ename: Value) {
  const { handle } = expectEname(ename);
  const drawing = view.after.record(handle) ? view.after : view.before();
  const record = drawing.record(handle);
  return record && curveOf(drawing, record);
}

/** The helper functions by Lisp name. Each takes the run first, and then its Lisp arguments. */
export const HELPERS: Readonly<Record<string, (view: RunView, ...args: Value[]) => Value>> = {
  "v:select": (view, selector) => lispOf(scopeAfter(view).select(expectString(selector), false)),
  "v:old-select": (view, selector) => lispOf(scopeBefore(view).select(expectString(selector), false)),
  "v:added": (view, selector) =>
    lispOf(
      scopeAfter(view)
        .select(expectString(selector), false)
        .filter(({ record }) => !view.before().record(record.handle)),
    ),
  "v:prop": (view, ename, name) => propIn(view.after, ename, name),
  "v:old-prop": (view, ename, name) => propIn(view.before(), ename, name),
  "v:formula"(view, formula) {
    checkFormula(expectString(formula));
    return lispOf(evaluate(expectString(formula), scopeBefore(view)));
  },
  "v:inside"(view, point, ename) {
    const outline = curveIn(view, ename);
    return bool(outline && isInside(vec3(expectCoordinates(point)), outline));
  },
  "v:offset"(view, source, ename) {
    const [from, curve] = [curveIn(view, source), curveIn(view, ename)];
    return lispOf((from && curve && offsetFrom(from, curve)) ?? null);
  },
  "v:rows"(view, name) {
    const wanted = expectString(name).toLowerCase();
    const file = [...view.reply().files].find(([path]) => path.toLowerCase().endsWith(wanted));
    return lispOf(file ? rowsOf(file[1]) : null);
  },
};
