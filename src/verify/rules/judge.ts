// Judges what happened to a drawing by a task's rules.
import { messages } from "../../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isMainEntity, isSpace, isSubEntity } from "../../drawing/drawing.ts";
import { isInsert, shownText, textsOf } from "../../drawing/objects/index.ts";
import { copyDrawing } from "../../drawing/records/copy.ts";
import type { Mark, RecordChange } from "../../drawing/records/journal.ts";
import { isDimensionBlock } from "../../drawing/structure/blocks.ts";
import { wcmatch } from "../../lisp/wildcard.ts";
import { describeDatum, differingFields, type Fields } from "../meaning/datum.ts";
import { meaningOf } from "../meaning/entity.ts";
import { linesOf, NO_REPLY, type Reply, rowsOf } from "../meaning/reply.ts";
import { type Addition, additionsOf, describeMissing, pairUp } from "./additions.ts";
import { describeFact, type Fact, factAt, factOf, Item, isPoint } from "./facts.ts";
import { evaluate } from "./formula.ts";
import { type Rule, resultFormula } from "./schema.ts";
import { RuleScope, type Subjects, subjectsOf } from "./subjects.ts";
import { type ExpectedText, fill, hasForm } from "./template.ts";
import { sameFact, wantedValue } from "./values.ts";

export interface RuleResult {
  /** The rule's position in the list, from 1. Number 0 is the implicit rule that nothing else is changed or added. */
  number: number;
  /** How many records the rule selects in this drawing. A rule with no selector counts as one. */
  subjects: number;
  /** The first violation of the rule, in one sentence. */
  failure?: string;
  /** The handle of the record that the failure is about. */
  handle?: string;
}

export interface RulesJudgement {
  results: RuleResult[];
  /** The handles of the entities whose change the rules fix, and of the new entities that they ask for. */
  covered: Set<string>;
}

type Failure = Pick<RuleResult, "failure" | "handle"> | undefined;

/** Runs `job` on the drawing as it was at `start`, and then puts it back as it is now. */
export function asItWas<Result>(drawing: Drawing, start: Mark, job: () => Result): Result {
  const { journal } = drawing;
  const [now, readOnly] = [journal.mark(), journal.readOnly];
  journal.readOnly = false;
  try {
    for (const change of journal.changesSince(start).reverse()) journal.revert(change);
    return job();
  } finally {
    journal.rollback(now);
    journal.readOnly = readOnly;
  }
}

/** Returns a copy of `drawing` as it was at the journal mark `start`. Its records keep their handles. */
export const drawingAt = (drawing: Drawing, start: Mark): Drawing =>
  asItWas(drawing, start, () => copyDrawing(drawing));

/** Checks a text rule on each piece of text separately, so that it serves texts, attributes and table cells alike. */
function textFailure(template: string, scope: RuleScope, was: Item, now: Item): string | undefined {
  const after = textsOf(now.drawing, now.record).map(shownText);
  for (const [at, slot] of textsOf(was.drawing, was.record).entries()) {
    const wanted = fill(template, scope.with({ text: shownText(slot) }));
    if (wanted && !wanted.equals(after[at] ?? ""))
      return messages().rules.wrongValue(
        describeFact(was),
        "text",
        describeFact(after[at] ?? null),
        describeFact(String(wanted)),
      );
  }
  return undefined;
}

function changeFailure(rule: Rule, scope: RuleScope, after: Drawing): string | undefined {
  const words = messages().rules;
  const was = scope.subject;
  if (!was || !(rule.removed || rule.becomes || rule.keeps)) return undefined;
  const record = was.record.type === "SYSVAR" ? was.record : after.record(was.record.handle);
  if (rule.removed) return record && words.notRemoved(describeFact(was));
  if (!record) return words.gone(describeFact(was));
  const now = new Item(after, record);
  const wrong = (path: string, wanted: string): string =>
    words.wrongValue(describeFact(was), path, describeFact(factAt(now, path)), wanted);
  const unkept = rule.keeps?.find((path) => !sameFact(factAt(was, path), factAt(now, path)));
  if (unkept) return wrong(unkept, describeFact(factAt(was, unkept)));
  for (const [path, given] of Object.entries(rule.becomes ?? {})) {
    const wanted = path === "text" || factAt(was, path) === null ? undefined : wantedValue(path, given, scope);
    const failure =
      path === "text"
        ? textFailure(given, scope, was, now)
        : wanted && !wanted.accepts(factAt(now, path)) && wrong(path, wanted.description);
    if (failure) return failure;
  }
  return undefined;
}

/** Whether a rule says what becomes of a subject. It does not if a value needs an `index` that is unknown. */
function fixesChange({ removed, becomes }: Rule, scope: RuleScope): boolean {
  if (!becomes || scope.lookUp("index") !== null) return Boolean(becomes ?? removed);
  const numbered = scope.with({ index: 1 });
  return Object.entries(becomes).every(
    ([path, given]) => wantedValue(path, given, scope) || !wantedValue(path, given, numbered),
  );
}

function resultFailure(formula: string, scope: RuleScope, { value }: Reply): string | undefined {
  const wanted = evaluate(formula, scope);
  // A returned nil is accepted for 0, false or an empty list, since Lisp routines use nil for all three.
  const isNothing = value === null && (wanted === 0 || wanted === false || sameFact(wanted, []));
  if (wanted === null || isNothing || sameFact(wanted, value)) return undefined;
  return messages().rules.wrongResult(describeFact(value), describeFact(wanted));
}

function fileFailure(
  rule: Rule,
  name: string,
  { scopes, isOrdered }: Subjects,
  scope: RuleScope,
  reply: Reply,
): string | undefined {
  const words = messages().rules;
  const cellsOf = (templates: readonly string[], of: RuleScope) => templates.map((template) => fill(template, of));
  const wanted = rule.row ? scopes.map((each) => cellsOf(rule.row ?? [], each)) : [];
  const [, text] =
    [...reply.files].find(([path]) => wcmatch(path.replace(/.*\//, "").toUpperCase(), name.toUpperCase())) ?? [];
  if (text === undefined) return wanted.length || !rule.row ? words.noFile(name) : undefined;
  // A rule that gives one cell is matched against whole lines, except in a CSV file, where commas always separate cells.
  const isLines = (rule.row ?? rule.heading)?.length === 1 && !/\.csv$/i.test(name);
  const rows = isLines ? linesOf(text).map((line) => [line]) : rowsOf(text);
  const isRow = (cells: (ExpectedText | undefined)[], row: string[] | undefined): boolean =>
    row?.length === cells.length && cells.every((cell, at) => cell?.equals(row[at] ?? "") ?? true);
  if (rule.heading && !isRow(cellsOf(rule.heading, scope), rows.shift()))
    return words.noRow(name, rule.heading.join(" | "), "");
  const isPartial = (cells: readonly unknown[]): number => Number(!isOrdered && cells.includes(undefined));
  // A missing value matches any cell, so complete rows choose first.
  for (const cells of wanted.toSorted((a, b) => isPartial(a) - isPartial(b))) {
    const at = isOrdered ? (isRow(cells, rows[0]) ? 0 : -1) : rows.findIndex((row) => isRow(cells, row));
    // A subject that lacks a value for a cell may have a row or none.
    if (at < 0 && !cells.includes(undefined)) return words.noRow(name, cells.join(" | "), rows[0]?.join(" | ") ?? "");
    if (at >= 0) rows.splice(at, 1);
  }
  return rule.row && rows[0] ? words.spareRow(name, rows[0].join(" | ")) : undefined;
}

/** Returns the distance in plan from the subject's bounding box to the middle of the added entity. */
function gapBetween(subject: Item, added: Item): number {
  const [low, high, middle] = [factOf(subject, "low"), factOf(subject, "high"), factOf(added, "middle")];
  if (!isPoint(low) || !isPoint(high) || !isPoint(middle)) return Infinity;
  return Math.hypot(
    ...([0, 1] as const).map((axis) => Math.max(0, low[axis] - middle[axis], middle[axis] - high[axis])),
  );
}

/** Checks that the output has one line that fits the template for each selected entity. Returns the failure, if any. */
function linesFailure(template: string, { scopes, isOrdered }: Subjects, { output }: Reply): string | undefined {
  const words = messages().rules;
  const lines = linesOf(output).filter((line) => hasForm(line, template));
  const all = scopes.map((scope) => fill(template, scope));
  for (const wanted of all.filter((each) => each !== undefined)) {
    const at = lines.findIndex((line) => wanted.equals(line));
    if (at < 0 || (isOrdered && at > 0 && !all.includes(undefined)))
      return words.noLine(String(wanted), lines[0] ?? "");
    lines.splice(at, 1);
  }
  // An entity with no value for the template may have a line or none, so one extra line is allowed for each such entity.
  const spare = lines[all.filter((each) => each === undefined).length];
  return spare && words.spareLine(spare);
}

/** A task's rules, with their entities selected in the original drawing. One set can judge any number of results. */
export class RuleSet {
  private readonly before: Drawing;
  private readonly scope: RuleScope;
  private readonly rules: { rule: Rule; subjects: Subjects; additions: Addition[] }[];
  /** The handles of the records that a rule marks `open: true`, meaning that the routine may treat them as it likes. */
  private readonly open: ReadonlySet<string>;

  /** `variables` holds the routine's inputs for formulas to use: `input1`, `arg1` and so on, `picked` and `selected`. */
  constructor(rules: readonly Rule[], before: Drawing, variables: Readonly<Record<string, Fact>> = {}) {
    this.before = before;
    this.scope = new RuleScope(before, variables);
    const openScopes = rules.flatMap((rule) => (rule.open ? subjectsOf(rule, this.scope).scopes : []));
    this.open = new Set(openScopes.flatMap(({ subject }) => subject?.record.handle ?? []));
    this.rules = rules.map((rule) => {
      const subjects = subjectsOf(rule, this.scope, this.open);
      const additions = subjects.scopes.flatMap((scope) =>
        this.isLeftOpen(rule, scope) ? [] : (rule.adds ?? []).flatMap((spec) => additionsOf(spec, scope)),
      );
      return { rule, subjects, additions };
    });
  }

  /** Judges a result. `changes` are the records in which `after` differs from the original drawing. */
  judge(after: Drawing, changes: readonly Pick<RecordChange, "action" | "record">[], reply = NO_REPLY): RulesJudgement {
    const added = changes
      .filter(
        ({ action, record }) => action === "add" && isMainEntity(record) && record.parent && isSpace(record.parent),
      )
      .map(({ record }) => new Item(after, record));
    const pairs = pairUp(
      this.rules.flatMap(({ additions }) => additions),
      added,
    );
    const spare = added.filter((item) => !pairs.has(item));
    const met = new Set(pairs.values());
    const missing = this.rules.flatMap(({ additions }) => additions).find((addition) => !met.has(addition));
    const results = this.rules.map(({ rule, subjects, additions }, at): RuleResult => {
      const unmet =
        missing && additions.includes(missing)
          ? { failure: describeMissing(missing, spare), handle: missing.subject?.record.handle }
          : undefined;
      return {
        number: at + 1,
        subjects: subjects.scopes.length,
        ...(unmet ?? this.failureOf(rule, subjects, after, reply)),
      };
    });
    const handlesWhere = (isChosen: (rule: Rule, scope: RuleScope) => unknown): string[] =>
      this.rules.flatMap(({ rule, subjects }) =>
        subjects.scopes.flatMap((scope) => (scope.subject && isChosen(rule, scope) ? scope.subject.record.handle : [])),
      );
    const changing = handlesWhere((rule) => rule.becomes ?? rule.removed);
    const stray = missing
      ? undefined
      : this.strayFailure(
          after,
          changes.map(({ record }) => record),
          new Set([...changing, ...this.open]),
          this.open.size > 0 ? spare.filter((item) => !this.isNearestToOpen(item)) : spare,
        );
    return {
      results: stray ? [...results, { number: 0, subjects: 1, ...stray }] : results,
      covered: new Set([...handlesWhere(fixesChange), ...[...pairs.keys()].map(({ record }) => record.handle)]),
    };
  }

  private isLeftOpen(rule: Rule, { subject }: RuleScope): boolean {
    return !rule.open && !rule.groupBy && subject !== undefined && this.open.has(subject.record.handle);
  }

  /** Whether a new entity lies at least as near to a subject of an `open` rule as to any subject of an `adds` rule. */
  private isNearestToOpen(added: Item): boolean {
    const nearest = (chosen: (rule: Rule) => unknown): number =>
      this.rules
        .flatMap(({ rule, subjects }) => (chosen(rule) ? subjects.scopes : []))
        .reduce((least, { subject }) => Math.min(least, subject ? gapBetween(subject, added) : Infinity), Infinity);
    return nearest((rule) => rule.open) <= nearest((rule) => rule.adds);
  }

  private failureOf(rule: Rule, subjects: Subjects, after: Drawing, reply: Reply): Failure {
    const words = messages().rules;
    const [first, ...others] = subjects.scopes.flatMap((scope) => {
      const line = rule.prints === undefined ? undefined : fill(rule.prints, scope);
      const isUnsaid = line && !line.isIn(reply.output) && !this.hasNothingToReport(line, reply.output);
      const failure =
        (this.isLeftOpen(rule, scope) ? undefined : changeFailure(rule, scope, after)) ??
        (isUnsaid ? words.notPrinted(String(line), reply.output.trim()) : undefined);
      return failure ? { failure, handle: scope.subject?.record.handle } : [];
    });
    if (first) return others.length ? { ...first, failure: words.andOthers(first.failure, others.length) } : first;
    const formula = resultFormula(rule);
    const failure =
      (formula && resultFailure(formula, this.scope, reply)) ||
      (rule.lines && linesFailure(rule.lines, subjects, reply)) ||
      (rule.file && fileFailure(rule, rule.file, subjects, this.scope, reply));
    return failure ? { failure } : undefined;
  }

  /** Whether an expected line of zeros may be missing, since a routine may print "nothing found" instead. */
  private hasNothingToReport(line: ExpectedText, output: string): boolean {
    const withoutNumbers = (text: string): string => text.replace(/-?[\d.]+/g, "#");
    const isZero = line.numbers.length > 0 && line.numbers.every((number) => number === 0);
    return isZero && !withoutNumbers(output).includes(withoutNumbers(String(line)));
  }

  /** Reports a change or addition that no rule asks for. Rules that list changes or additions must list them all. */
  private strayFailure(
    after: Drawing,
    changed: DrawingRecord[],
    changing: ReadonlySet<string>,
    spare: readonly Item[],
  ): Failure {
    const words = messages().rules;
    const has = (chosen: (rule: Rule) => unknown): boolean => this.rules.some(({ rule }) => chosen(rule));
    if (spare[0] && has((rule) => rule.adds))
      return { failure: words.strayAddition(describeFact(spare[0])), handle: spare[0].record.handle };
    if (!has((rule) => rule.becomes ?? rule.removed)) return undefined;
    for (const record of changed) {
      const owner = isSubEntity(record) ? record.parent : record;
      const unit = owner && isInsert(owner) && record.type === "ATTRIB" ? record : owner;
      const was = unit && this.before.record(unit.handle);
      const block = was && this.before.blockOf(was);
      if (!owner || !was || !block || !isMainEntity(owner) || isDimensionBlock(block)) continue;
      if (changing.has(was.handle) || changing.has(owner.handle)) continue;
      const ownMeaning = (drawing: Drawing, of: DrawingRecord) => ({ ...meaningOf(drawing, of), attributes: null });
      const entity = describeFact(new Item(this.before, was));
      if (unit.erased) return { failure: words.strayRemoval(entity), handle: was.handle };
      const [old, now]: [Fields, Fields] = [ownMeaning(this.before, was), ownMeaning(after, unit)];
      const [name] = differingFields(old, now);
      if (name)
        return {
          failure: words.strayChange(entity, name, describeDatum(old[name]), describeDatum(now[name])),
          handle: was.handle,
        };
    }
    return undefined;
  }
}
