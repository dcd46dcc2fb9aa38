// Judges a rule's `adds`, which asks for a new entity, with given properties, for each entity that the rule selects.
import { messages } from "../../base/messages/messages.ts";
import { kindNamed } from "../../drawing/selectors/index.ts";
import { isLoop } from "../../geometry/region.ts";
import { isInside, offsetFrom, planDistance } from "../meaning/relations.ts";
import { curveIn, describeFact, type Fact, factAt, factOf, Item, isPoint } from "./facts.ts";
import { evaluate } from "./formula.ts";
import type { RuleScope } from "./subjects.ts";
import { showsNumber } from "./template.ts";
import { sameFact, wantedValue } from "./values.ts";

/** The keys of `adds` that are not property names. Each takes a formula. */
export const RELATIONS = ["inside", "on", "covers", "offset", "shows", "check", "times"];
const MOST_TIMES = 100_000;

interface Requirement {
  description: string;
  /** The path of the property that this requirement tests, if it tests only one. */
  path?: string;
  isMetBy(added: Item): boolean;
}

/** One entity that a rule expects the routine to add. */
export interface Addition {
  subject: Item | undefined;
  requirements: Requirement[];
}

function relation(key: string, given: string, scope: RuleScope): ((added: Item) => boolean) | undefined {
  if (key === "check") return (added) => Boolean(evaluate(given, scope.with({ new: added })));
  const value = evaluate(given, scope);
  if (key === "shows") {
    if (typeof value !== "number") return undefined;
    return (added) =>
      (String(factOf(added, "text")).match(/-?\d*\.?\d+/g) ?? []).some((shown) => showsNumber(shown, value));
  }
  if (key === "covers") {
    if (!(value instanceof Item)) return undefined;
    const isAlike = (a: Fact, b: Fact): boolean =>
      typeof a === "number" && typeof b === "number" ? Math.abs(a - b) <= 1e-4 * Math.abs(a) : sameFact(a, b);
    return (added) => ["area", "middle"].every((name) => isAlike(factOf(value, name), factOf(added, name)));
  }
  const source = curveIn(key === "offset" ? scope.subject : value);
  if (!source) return undefined;
  return (added) => {
    const [position, curve] = [factOf(added, "position"), curveIn(added)];
    if (key === "inside") return isInside(isPoint(position) ? position : (factOf(added, "middle") as never), source);
    if (key === "on") return isPoint(position) && planDistance(position, source) < 1e-5;
    const offset = curve && offsetFrom(source, curve);
    const wanted = isLoop(source) ? Number(value) : Math.abs(Number(value));
    return offset !== undefined && Math.abs(offset - wanted) <= 1e-3 * Math.abs(wanted);
  };
}

function requirement(key: string, given: string, scope: RuleScope): Requirement | undefined {
  if (key === "type") {
    const kind = kindNamed(given);
    return { description: given, isMetBy: ({ drawing, record }) => kind.includes(record, drawing) };
  }
  if (RELATIONS.includes(key)) {
    const isMetBy = relation(key, given, scope);
    return (
      isMetBy && { description: `${key} ${key === "check" ? given : describeFact(evaluate(given, scope))}`, isMetBy }
    );
  }
  const wanted = wantedValue(key, given, scope, key === "position");
  return (
    wanted && {
      path: key,
      description: `${key} ${wanted.description}`,
      isMetBy: (added) => wanted.accepts(factAt(added, key)),
    }
  );
}

/** Makes a requirement on a line's two ends that accepts them in either order. */
function eitherWay(start: string, end: string, scope: RuleScope): Requirement | undefined {
  const [from, to] = [wantedValue("start", start, scope), wantedValue("end", end, scope)];
  if (!from || !to) return undefined;
  const runs = (a: Fact, b: Fact): boolean => from.accepts(a) && to.accepts(b);
  return {
    description: `${from.description}–${to.description}`,
    isMetBy: (added) =>
      runs(factOf(added, "start"), factOf(added, "end")) || runs(factOf(added, "end"), factOf(added, "start")),
  };
}

/** Lists the entities that one `adds` entry expects for one selected entity, or none if a value that it needs is missing. */
export function additionsOf(spec: Readonly<Record<string, string>>, scope: RuleScope): Addition[] {
  const { times = "1", ...values } = spec;
  const { start, end, ...others } = values;
  const hasEnds = start !== undefined && end !== undefined;
  const count = Math.min(Number(evaluate(times, scope)), MOST_TIMES);
  return Array.from({ length: Math.max(0, count) }, (_, at) => {
    const numbered = scope.with({ n: at + 1 });
    const requirements = Object.entries(hasEnds ? others : values).map(([key, given]) =>
      requirement(key, given, numbered),
    );
    if (hasEnds) requirements.push(eitherWay(start, end, numbered));
    return { subject: scope.subject, requirements: requirements.filter((each) => each !== undefined) };
  });
}

/** Matches each expected addition to a different new entity, where possible. Returns a map from entity to addition. */
export function pairUp(additions: readonly Addition[], added: readonly Item[]): Map<Item, Addition> {
  const pairs = new Map<Item, Addition>();
  const fits = (addition: Addition, item: Item): boolean => addition.requirements.every((each) => each.isMetBy(item));
  let last = 0;
  // Routines draw in order, so the search spreads out from the last match.
  const freeFit = (addition: Addition): Item | undefined => {
    for (let step = 0; step <= 2 * added.length; step++) {
      const at = last + (step % 2 ? (step + 1) / 2 : -step / 2);
      const item = added[at];
      if (!item || pairs.has(item) || !fits(addition, item)) continue;
      last = at;
      return item;
    }
    return undefined;
  };
  const place = (addition: Addition, moved: Set<Item>): boolean => {
    const makesRoom = (item: Item): boolean => {
      const holder = pairs.get(item);
      return holder !== undefined && !moved.has(item) && fits(addition, item) && place(holder, moved.add(item));
    };
    const item = freeFit(addition) ?? added.find(makesRoom);
    if (item) pairs.set(item, addition);
    return item !== undefined;
  };
  // After one failure the rule is broken, and looking further would only take time.
  additions.every((addition) => place(addition, new Set()));
  return pairs;
}

const withActual = ({ description, path }: Requirement, item: Item): string =>
  path && path !== "text" ? messages().rules.hasInstead(description, describeFact(factAt(item, path))) : description;

/** Describes a missing addition, and how the closest of the unmatched new entities differs from it. */
export function describeMissing({ subject, requirements }: Addition, spare: readonly Item[]): string {
  const unmet = (item: Item): Requirement[] => requirements.filter((each) => !each.isMetBy(item));
  const [nearest] = spare.slice(0, 50).sort((a, b) => unmet(a).length - unmet(b).length);
  const list = (all: readonly Requirement[]): string => all.map(({ description }) => description).join(", ");
  const text = nearest && factOf(nearest, "text");
  const shown = nearest && `${describeFact(nearest)}${text ? ` ${describeFact(text)}` : ""}`;
  return messages().rules.notAdded(
    subject && describeFact(subject),
    list(requirements),
    shown,
    nearest &&
      unmet(nearest)
        .map((each) => withActual(each, nearest))
        .join(", "),
  );
}
