// Finds the records that a rule selects (its subjects), and defines the names that its formulas can use.

import { entryOf, firstOf, groupBy } from "../../base/lists.ts";
import { type Drawing, type DrawingRecord, isSpace } from "../../drawing/drawing.ts";
import { curveOf } from "../../drawing/objects/capabilities.ts";
import { blocksOf, getProp, isInsert, isXref } from "../../drawing/objects/index.ts";
import { parseSelector, type Selector, select, type Term } from "../../drawing/selectors/index.ts";
import { isDimensionBlock } from "../../drawing/structure/blocks.ts";
import { currentLayout } from "../../drawing/structure/layouts.ts";
import { angleOf, toDegrees, type Vec3, X_AXIS } from "../../geometry/vector.ts";
import { describeFact, type Fact, factAt, factOf, Item } from "./facts.ts";
import { evaluate, type Scope } from "./formula.ts";
import { type Rule, subjectSelector } from "./schema.ts";
import { fill } from "./template.ts";

export const VARIABLES =
  /^(it|outer|group|currentLayout|new|index|total|n|pi|ucsAngle|picked|selected|(input|arg)\d+)$/;
const DEEPEST_NESTING = 64;

/** Whether a POLYLINE record is really a mesh. A request about polylines never means a mesh. */
const isMesh = (drawing: Drawing, record: DrawingRecord): boolean =>
  record.type === "POLYLINE" && !curveOf(drawing, record);

const passes = (drawing: Drawing, record: DrawingRecord, { kind, tests }: Term): boolean =>
  (kind.name === "entity" || kind.includes(record, drawing)) && tests.every((test) => test(record, drawing));

/** Selects records in the spaces and in block definitions, treating attributes as entities of their own. */
function selectEverywhere(drawing: Drawing, selector: Selector): DrawingRecord[] {
  return drawing
    .tableEntries("BLOCK_RECORD")
    .filter(
      (block) => isSpace(block) || !(isDimensionBlock(block) || isXref(drawing, block) || block.name.includes("|")),
    )
    .flatMap((block) => drawing.entities(block))
    .flatMap((entity) => [entity, ...(isInsert(entity) ? drawing.subEntities(entity) : [])])
    .filter((record) => selector.terms.some((term) => passes(drawing, record, term)));
}

/** Selects records inside blocks too, once for each insert. A clause on the space applies to the outermost insert. */
function selectNested(drawing: Drawing, selector: Selector): DrawingRecord[] {
  const within = (block: DrawingRecord | undefined, term: Term, depth: number): DrawingRecord[] =>
    block && depth < DEEPEST_NESTING ? drawing.entities(block).flatMap((entity) => shown(entity, term, depth + 1)) : [];
  const shown = (entity: DrawingRecord, term: Term, depth: number): DrawingRecord[] => {
    if (getProp(drawing, entity, "visible") === false) return [];
    const own = passes(drawing, entity, term) ? [entity] : [];
    if (!isInsert(entity)) return own;
    const copies = ["rows", "columns"].reduce(
      (all, prop) => all * Math.max(1, Number(getProp(drawing, entity, prop))),
      1,
    );
    const once = blocksOf(drawing, entity).flatMap(({ name }) => [...own, ...within(drawing.block(name), term, depth)]);
    return Array.from({ length: copies }, () => once).flat();
  };
  const text = (term: Term, onSpace: boolean): string =>
    term.clauses
      .filter(({ name }) => (name.toLowerCase() === "space") === onSpace)
      .map(({ name, operator, value, quoted }) => `[${name}${operator}${quoted ? JSON.stringify(value) : value}]`)
      .join("");
  return selector.terms.flatMap((term) =>
    parseSelector(term.kind.name + text(term, false)).terms.flatMap((inner) =>
      select(drawing, `entity${text(term, true)}`).flatMap((entity) => shown(entity, inner, 0)),
    ),
  );
}

export class RuleScope implements Scope {
  constructor(
    readonly drawing: Drawing,
    private readonly variables: Readonly<Record<string, Fact>>,
    readonly subject?: Item,
    /** The drawing does not change during a scope's life, so scopes made from one another share what each selector matched. */
    private readonly matches = new Map<string, Item[]>(),
  ) {}

  lookUp(name: string): Fact {
    const { subject, variables } = this;
    if (name === "it") return subject ?? null;
    if (name === "pi") return Math.PI;
    if (name === "currentLayout") return currentLayout(this.drawing).name;
    if (name === "ucsAngle") return toDegrees(angleOf((this.drawing.variables.get("UCSXDIR") ?? X_AXIS) as Vec3));
    if (Object.hasOwn(variables, name)) return variables[name] ?? null;
    return subject ? factOf(subject, name) : null;
  }

  /** Fills in a selector's `{…}` formulas and parses it. Values are quoted, so a comma or a star in one is literal. */
  selector(template: string): Selector {
    return parseSelector(
      template.replace(
        /"?\{[^{}\\]+\}"?(?=\])/g,
        (field) => `"${String(fill(field.replaceAll(/^"|"$/g, ""), this) ?? "").replaceAll('"', '\\"')}"`,
      ),
    );
  }

  select(template: string, nested: boolean): Item[] {
    const { drawing } = this;
    if (template === "selected") return [this.lookUp("selected")].flat().filter((each) => each instanceof Item);
    const selector = this.selector(template);
    return entryOf(this.matches, `${nested} ${selector.text}`, () =>
      (nested ? selectNested : select)(drawing, selector)
        .filter((record) => !isMesh(drawing, record))
        .map((record) => new Item(drawing, record, new Map())),
    );
  }

  about(item: Item): RuleScope {
    return new RuleScope(this.drawing, { ...this.variables, outer: this.subject ?? null }, item, this.matches);
  }

  with(variables: Readonly<Record<string, Fact>>): RuleScope {
    return new RuleScope(this.drawing, { ...this.variables, ...variables }, this.subject, this.matches);
  }
}

const compare = (a: Fact, b: Fact): number =>
  typeof a === "number" && typeof b === "number" ? a - b : String(a) < String(b) ? -1 : Number(String(a) > String(b));

/** Sorts by the keys, treating values within `within` as equal. Returns undefined if that leaves a tie. */
function ordered(scopes: RuleScope[], keys: readonly string[], within: number): RuleScope[] | undefined {
  const [key, ...others] = keys;
  if (scopes.length < 2) return scopes;
  if (key === undefined) return undefined;
  const slack = others.length ? within + 1e-6 : 1e-6;
  const rows: { first: Fact; last: Fact; scopes: RuleScope[] }[] = [];
  const keyed = scopes
    .map((scope) => ({ scope, value: evaluate(key, scope) }))
    .sort((a, b) => compare(a.value, b.value));
  for (const { scope, value } of keyed) {
    if (value === null) return undefined;
    const row = rows.at(-1);
    if (!row || compare(value, row.last) > slack) rows.push({ first: value, last: value, scopes: [scope] });
    else if (compare(value, row.first) > slack) return undefined;
    else {
      row.last = value;
      row.scopes.push(scope);
    }
  }
  const sorted = rows.map((row) => ordered(row.scopes, others, within));
  return sorted.includes(undefined) ? undefined : sorted.flatMap((row) => row ?? []);
}

export interface Subjects {
  /** One formula scope for each record that the rule selects. A rule with no selector has a single scope. */
  scopes: RuleScope[];
  /** Whether the rule sorts its records, with no ties. */
  isOrdered: boolean;
}

/** Selects and sorts a rule's subjects. `open` holds the handles of the records that some rule marks `open: true`. */
export function subjectsOf(rule: Rule, scope: RuleScope, open: ReadonlySet<string> = new Set()): Subjects {
  const selector = subjectSelector(rule);
  if (!selector) return { scopes: [scope], isOrdered: false };
  const { drawing } = scope;
  const items = rule.everywhere
    ? selectEverywhere(drawing, scope.selector(selector)).map((record) => new Item(drawing, record))
    : scope.select(selector, false);
  const matched = items.map((item) => scope.about(item)).filter((each) => !rule.where || evaluate(rule.where, each));
  const keyOf = (each: RuleScope): string =>
    (rule.groupBy ?? []).map((key) => describeFact(evaluate(key, each))).join();
  const chosen = rule.groupBy
    ? groupBy(matched, keyOf).map((group) =>
        firstOf(group).with({ group: group.flatMap(({ subject }) => subject ?? []) }),
      )
    : matched;
  const sorted = rule.order && ordered(chosen, rule.order, rule.within ?? 0);
  // A numbering routine may skip a subject that is `open` or lacks the attribute to set, so `index` is unknown from there.
  const mayBeSkipped = ({ subject }: RuleScope): boolean =>
    subject !== undefined &&
    (open.has(subject.record.handle) ||
      Object.keys(rule.becomes ?? {}).some((path) => path !== "text" && factAt(subject, path) === null));
  const skipped = sorted?.findIndex(mayBeSkipped) ?? 0;
  const scopes = (sorted ?? chosen).map((each, at) =>
    each.with({ index: skipped < 0 || at < skipped ? at + 1 : null, total: chosen.length }),
  );
  return { scopes, isOrdered: sorted !== undefined };
}
