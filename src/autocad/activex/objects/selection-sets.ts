import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { Cons, fromArray, realList, type Value } from "../../../lisp/values.ts";
import { callBuiltin } from "../../builtin.ts";
import { toUser } from "../../coordinates.ts";
import { recordsOf } from "../../functions/selection.ts";
import { IndexedSet } from "../../indexed-set.ts";
import { Pickset } from "../../objects.ts";
import { Selections } from "../../selection/state.ts";
import { collection } from "../com/collection.ts";
import {
  applicationOf,
  automationError,
  ComClass,
  type Context,
  edit,
  getter,
  invalidInput,
  method,
  objectOf,
  onScreen,
} from "../com/com.ts";
import { arrayOf, boolean, integer, items, optional, point, pointsOf, text } from "../com/readers.ts";
import { plainValue } from "../com/variant.ts";
import { entityArray, requireUnlocked } from "../record.ts";

/** A named ActiveX selection set. These are separate from the sets that `ssget` makes. */
interface NamedSet extends Context {
  readonly name: string;
  records: IndexedSet<DrawingRecord>;
}

class NamedSets {
  readonly byName = new Map<string, NamedSet>();
}

const setsOf = ({ session }: Context): Map<string, NamedSet> => session.state(NamedSets).byName;
const wrapSet = (set: NamedSet): Value => set.model.classNamed("SelectionSet").wrap(set);

function addSet(context: Context, name: string, records: readonly DrawingRecord[]): Value {
  const set = { ...context, name, records: new IndexedSet([...records]) };
  setsOf(set).set(name, set);
  return wrapSet(set);
}

function clear(set: NamedSet): void {
  set.records = new IndexedSet([]);
}

/** Returns a built-in selection set: the last selection made (CURRENT), or the one made before the command (PICKFIRST). */
export function builtInSet(context: Context, name: "CURRENT" | "PICKFIRST"): Value {
  const records = context.session
    .state(Selections)
    [name === "CURRENT" ? "previous" : "implied"].filter(({ erased }) => !erased);
  const existing = setsOf(context).get(name);
  if (!existing) return addSet(context, name, records);
  existing.records = new IndexedSet(records);
  return wrapSet(existing);
}

/** Adds to a set the entities that `ssget` finds with these arguments and this filter. */
function select(set: NamedSet, args: Value[], codes: number[] = [], values: Value[] = []): void {
  if (codes.length !== values.length) throw invalidInput(messages().activex.filterValues);
  const groups = codes.map((code, i) => new Cons(code, plainValue(values[i] ?? null)));
  const found = callBuiltin(set.session, "ssget", ...args, ...(groups.length ? [fromArray(groups)] : []));
  for (const record of found instanceof Pickset ? recordsOf(set.session, found) : []) set.records.add(record);
}

const MODES: Readonly<Record<number, string>> = { 0: "_W", 1: "_C", 3: "_P", 4: "_L", 5: "_X" };
const POLYGON_MODES: Readonly<Record<number, string>> = { 2: "_F", 6: "_WP", 7: "_CP" };

export function selectionSetClasses(): [ComClass, ComClass<NamedSet>] {
  const filter = [optional(arrayOf(integer)), optional(items)] as const;
  const user = ({ session }: Context, at: Vec3): Value => realList(toUser(session, at));
  const sets = collection<Context, NamedSet>({
    all: (self) => [...setsOf(self).values()],
    named: (self, name) => setsOf(self).get(name),
    wrap: (_, set) => wrapSet(set),
  });
  const entities = collection<NamedSet, DrawingRecord>({ all: ({ records }) => records, wrap: objectOf });
  return [
    new ComClass(
      "SelectionSets",
      {
        ...sets.members,
        Application: getter(applicationOf),
        Add: method([text], (self, name) => {
          if (setsOf(self).has(name)) throw automationError("The named selection set exists");
          return addSet(self, name, []);
        }),
      },
      { items: sets.items },
    ),
    new ComClass<NamedSet>(
      "SelectionSet",
      {
        ...entities.members,
        Application: getter(applicationOf),
        Name: getter(({ name }) => name),
        Clear: method([], clear),
        Delete: method([], (self) => void setsOf(self).delete(self.name)),
        Erase: edit([], (self) => {
          for (const record of self.records.all()) requireUnlocked(self, record);
          for (const record of self.records.all()) self.drawing.remove(record);
          clear(self);
        }),
        AddItems: method([entityArray], ({ records }, added) => {
          for (const record of added) records.add(record);
        }),
        RemoveItems: method([entityArray], ({ records }, removed) => {
          for (const record of removed) records.delete(record);
        }),
        Highlight: onScreen(boolean),
        Update: onScreen(),
        Select: method([integer, optional(point), optional(point), ...filter], (self, mode, a, b, codes, values) => {
          if (!MODES[mode] || (mode < 2 && !(a && b))) throw invalidInput(messages().activex.selectMode);
          select(self, [MODES[mode], ...(mode < 2 && a && b ? [user(self, a), user(self, b)] : [])], codes, values);
        }),
        SelectByPolygon: method([integer, pointsOf(3, 2), ...filter], (self, mode, points, codes, values) => {
          if (!POLYGON_MODES[mode]) throw invalidInput(messages().activex.polygonMode);
          select(self, [POLYGON_MODES[mode], fromArray(points.map((at) => user(self, at)))], codes, values);
        }),
        SelectAtPoint: method([point, ...filter], (self, at, codes, values) =>
          select(self, [user(self, at)], codes, values),
        ),
        SelectOnScreen: method(filter, (self, codes, values) => select(self, [], codes, values)),
      },
      {
        items: entities.items,
        identity: (set) => set,
        requireLive(set) {
          if (setsOf(set).get(set.name) !== set) throw automationError("Selection Set was deleted");
        },
      },
    ),
  ];
}
