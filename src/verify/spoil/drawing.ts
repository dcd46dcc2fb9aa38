// Tests a task's checks by making the routine's result wrong on purpose (spoiling it) and seeing whether they fail.

import { CadproofError } from "../../base/errors.ts";
import { groupBy } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Problem } from "../../base/messages/problem.ts";
import { isListed, type NamedChange } from "../../drawing/diff/changes.ts";
import { isMainEntity } from "../../drawing/drawing.ts";
import { copyEntity } from "../../drawing/objects/copy.ts";
import { setProps, shownText, textsOf } from "../../drawing/objects/index.ts";
import { initialValue } from "../../drawing/objects/nongraphical/system-variable.ts";
import { boundsOf } from "../../drawing/shapes/shape.ts";
import { CUSTOM_PROPERTIES } from "../../drawing/variables/summary.ts";
import { transformEntity } from "../../editing/transform.ts";
import { type Tags, tagValue } from "../../formats/tags.ts";
import { translation } from "../../geometry/matrix.ts";
import { distance } from "../../geometry/vector.ts";
import type { Evidence } from "../evidence.ts";
import type { CaseRun, CaseRunner } from "../run/case-run.ts";
import { describeChange, kindOf, supportingChanges } from "../run/change-groups.ts";
import { NO_ANSWER } from "../run/check-script.ts";
import { rulesFor, undo } from "../run/scope.ts";
import { sampleOf } from "../sample.ts";
import type { ScopeRule } from "../task/task.ts";
import { otherText, printedData, withOtherDigits } from "./answer.ts";
import { newValues, type SpoilTarget, spoilTargets } from "./targets.ts";
import { type Degree, withOneWrongTag, wrongSettings, wrongValues } from "./wrong-values.ts";

const ESSENTIAL_KINDS = new Set(["position", "size", "text"]);
/** The properties of a new insert that the checks must cover. */
const ESSENTIAL_NAMES = new Set(["name", "attributes"]);
const SHIFT_SHARE = 0.1;
const MOST_ALTERED_TOGETHER = 5000;

const FAR_SHARE = 10_000;

const isEntityChange = ({ record }: NamedChange): boolean => isMainEntity(record);

/** Whether a change adds a named block. Anonymous blocks do not count, since the CAD program makes them itself. */
const isNewBlock = ({ action, type, record }: NamedChange): boolean =>
  action === "add" && type === "block" && !record.name.startsWith("*");

/** Whether a change adds a layout's main viewport, which the CAD program makes by itself when it is first needed. */
const isPaperView = ({ action, record }: NamedChange): boolean =>
  action === "add" && record.type === "VIEWPORT" && tagValue(record.tags, 69) === 1;

const ends = <Item>(items: readonly Item[]): Item[] => [...new Set([items[0]!, items.at(-1)!])];

const subjectOf = (group: readonly NamedChange[]) => ({
  action: group[0]!.action,
  type: group[0]!.type.toUpperCase(),
  count: group.length,
});

export class DrawingSpoiler {
  private readonly words = messages().verify;
  private readonly supporting: Set<NamedChange>;
  private readonly work: NamedChange[];

  constructor(
    private readonly runner: CaseRunner,
    private readonly run: CaseRun,
    private readonly evidence: Evidence,
  ) {
    this.supporting = supportingChanges(run.changes);
    this.work = run.changes.filter((change) => !isPaperView(change));
  }

  /** Whether the checks reject a run that changed nothing, returned nil and printed nothing. */
  rejectsNothingDone(): boolean {
    const { run, runner } = this;
    const spoil = (): void => {
      for (const part of runner.drawing.journal.changesSince(run.start).reverse()) runner.drawing.journal.revert(part);
    };
    return (
      this.withFiles(
        run.files,
        () => undefined,
        () => this.notices(spoil, NO_ANSWER),
      ) === true
    );
  }

  spoilChanges(): void {
    this.leaveUndone();
    const rules = rulesFor(this.runner.task, this.runner.drawing, this.run.changes);
    for (const group of groupBy(this.work, kindOf)) {
      if (group[0]!.action === "add" && isEntityChange(group[0]!)) this.spoilAdditions(group);
      if (group[0]!.type === "sysvar") this.alterVariables(group);
      else this.alterValues(group, rules);
    }
    this.leaveMembersUndone();
    for (const change of sampleOf(this.run.changes.filter(isNewBlock))) this.spoilBlock(change);
    this.spoilFiles();
  }

  private leaveUndone(): void {
    const { evidence, runner } = this;
    const required = this.work.filter((change) => !this.supporting.has(change));
    const tried = sampleOf(required, kindOf);
    if (tried.length < required.length) evidence.caveats.add(this.words.sampled(tried.length, required.length));
    const missed = tried.filter((change) => this.notices(() => undo(runner.drawing, change)) === false);
    for (const [change] of groupBy(missed, kindOf)) {
      const subject = subjectOf(required.filter((other) => kindOf(other) === kindOf(change!)));
      evidence.miss(this.words.leftUndone(subject), true);
      this.doubt(this.words.passUndone(`${this.words.leftUndone(subject)}: ${describeChange(change!)}`));
    }
  }

  /** Undoes the changes to a block's entities or an insert's attributes one at a time, to see if the checks notice. */
  private leaveMembersUndone(): void {
    const { evidence, runner } = this;
    const members = this.run.changes.flatMap((change) =>
      change.action === "modify" && change.parts.length > 1
        ? change.props
            .filter(({ name, detail }) => name === "entities" || (name === "attributes" && detail?.endsWith(".text")))
            .map((prop) => ({ change, prop }))
        : [],
    );
    const missed = sampleOf(members).find(({ change, prop: { record } }) => {
      const parts = change.parts.filter((part) => part.kind === "record" && part.record === record);
      const isMain = record.type === "ATTRIB" || record.parent === change.record;
      return isMain && this.notices(() => undo(runner.drawing, { ...change, parts })) === false;
    });
    if (!missed) return;
    const subject = { action: "modify", type: missed.prop.record.type, count: members.length } as const;
    evidence.miss(this.words.leftUndone(subject), true);
    this.doubt(
      this.words.passUndone(`${this.words.leftUndone(subject)}: ${missed.prop.detail} (${missed.change.label})`),
    );
  }

  /** Makes the contents of a new block wrong, since the checks must cover those too. */
  private spoilBlock(change: NamedChange): void {
    const { evidence, runner } = this;
    const { drawing } = runner;
    for (const members of groupBy(drawing.entities(change.record), ({ type }) => type)) {
      const subject = { action: "add", type: `${members[0]!.type} (${change.label})`, count: members.length } as const;
      if (sampleOf(members).some((member) => this.notices(() => drawing.remove(member)) === false)) {
        evidence.miss(this.words.leftUndone(subject), true);
        evidence.tryChecks("new-positions", runner.taskCase.name, () =>
          this.words.passWithoutBlockMember(this.words.leftUndone(subject)),
        );
        continue;
      }
      for (const target of newValues(drawing, members[0]!, []).filter(({ kind }) => ESSENTIAL_KINDS.has(kind))) {
        if (this.alter({ ...change, record: members[0]! }, target) === "plain")
          evidence.miss(this.words.valueOf(target.name, subject), true);
      }
    }
  }

  /** Sets changed system variables to wrong values. `mayChange` lists them, so the checks must cover them. */
  private alterVariables(group: readonly NamedChange[]): void {
    const { variables } = this.runner.drawing;
    for (const { parts, record } of sampleOf(group)) {
      const [part] = parts;
      if (part?.kind !== "variable" || part.after === undefined || part.name === CUSTOM_PROPERTIES) continue;
      const wrong = wrongSettings(part.after, part.before ?? initialValue(part.name));
      if (!wrong.some((value) => this.notices(() => variables.set(part.name, value)) === false)) continue;
      const description = this.words.valueOf(record.name, subjectOf(group));
      this.evidence.miss(description, true);
      this.doubt(this.words.passWithWrong(description, record.name));
    }
  }

  /** Makes new entities wrong, since checks that accept any position or any text have not really tested them. */
  private spoilAdditions(group: readonly NamedChange[]): void {
    const { evidence, words } = this;
    const { drawing, taskCase } = this.runner;
    const subject = subjectOf(group);
    const isMissed = (spoil: (change: NamedChange) => void): boolean =>
      ends(group).some((change) => this.notices(() => spoil(change)) === false);
    const garble = ({ record }: NamedChange): void => {
      for (const slot of textsOf(drawing, record))
        if (shownText(slot).trim() !== "") slot.write(otherText(shownText(slot)));
    };
    evidence.tryChecks("new-positions", taskCase.name, () =>
      this.missesMovedAway(group) ? words.passAnywhere(subject) : undefined,
    );
    evidence.tryChecks("new-text", taskCase.name, () =>
      isMissed(garble) ? words.passWithAnyText(subject) : undefined,
    );
    if (isMissed(({ record }) => copyEntity(drawing, record))) evidence.miss(words.doubled(subject), false);
  }

  private missesMovedAway(group: readonly NamedChange[]): boolean {
    return ends(group).some((change) => {
      const far = this.shiftFor(change) * FAR_SHARE;
      const away = translation([far, far / 2, 0]);
      return this.notices(() => transformEntity(this.runner.drawing, change.record, away)) === false;
    });
  }

  private alterValues(group: readonly NamedChange[], rules: ReadonlyMap<NamedChange, ScopeRule[]>): void {
    const { evidence, runner } = this;
    const isNewEntity = group[0]!.action === "add" && isEntityChange(group[0]!);
    const listedFor = (change: NamedChange): string[] => {
      const own = rules.get(change) ?? [];
      // If no `mayChange` rule matches a block itself, its edit was allowed by rules for its entities, so those are listed.
      const isByMembers = runner.task.mayChange && change.type === "block" && own.length === 0;
      return isByMembers ? ["entities"] : own.flatMap((rule) => rule.props ?? []);
    };
    const trials = ends(group).flatMap((change) =>
      spoilTargets(runner.drawing, change, listedFor(change)).map((target) => ({
        target,
        // `position` in `mayChange` lets attributes move with their insert, but does not oblige the checks to cover them.
        isListed: isListed(target.name === "attributes" ? { ...target, aliases: [] } : target, listedFor(change)),
        missed: this.alter(change, target),
      })),
    );
    for (const ofProp of groupBy(trials, ({ target }) => target.name)) {
      const { target } = ofProp[0]!;
      const isEssential = isNewEntity && (ESSENTIAL_KINDS.has(target.kind) || ESSENTIAL_NAMES.has(target.name));
      const missedAt = (degree: Degree) => ofProp.filter(({ missed }) => missed === degree);
      let plainly = missedAt("plain");
      const matters = isEssential || ofProp.some((trial) => trial.isListed);
      if (plainly.length === 0 && matters && this.missesAllAltered(group, target)) plainly = ofProp;
      const partly = missedAt("partial").length > 0;
      const wording = plainly.length ? "valueOf" : partly ? "coordinateOf" : missedAt("slight").length && "partOf";
      if (!wording && isNewEntity && target.settable) evidence.checkedProps.add(target.name);
      if (!wording) continue;
      const isPromised = plainly.some((trial) => trial.isListed);
      // A loose check of position, such as "inside the room", is enough if it notices the entity being moved far away.
      const isRough = isNewEntity && !isPromised && target.name === "position" && !this.missesMovedAway(group);
      const description = this.words[isRough ? "partOf" : wording](target.name, subjectOf(group));
      evidence.miss(description, isPromised || (isEssential && !isRough && wording !== "partOf"));
      if (isPromised) this.doubt(this.words.passWithWrong(description, target.name));
    }
    if (isNewEntity && !trials.some(({ target }) => target.kind === "position")) this.move(group);
  }

  /** Whether the checks miss the same wrong value in every entity, as do checks that only compare results to each other. */
  private missesAllAltered(group: readonly NamedChange[], { name, settable }: SpoilTarget): boolean {
    if (!settable || group.length < 2 || group.length > MOST_ALTERED_TOGETHER) return false;
    const { drawing } = this.runner;
    const shift = this.shiftFor(group[0]!);
    const alterAll = (): void => {
      const targets = group.flatMap((change) => spoilTargets(drawing, change, [name]));
      for (const { record, settable, before, after = null } of targets.filter((each) => each.name === name)) {
        const [wrong] =
          (settable && wrongValues({ drawing, record, prop: settable[1], value: after, before, shift }).plain) ?? [];
        if (wrong !== undefined) setProps(drawing, record, { [settable![0]]: wrong });
      }
    };
    return this.notices(alterAll) === false;
  }

  /** Moves an entity to test the checks, for a type such as HATCH that has no position property. */
  private move(group: readonly NamedChange[]): void {
    const change = group[0]!;
    const by = translation([this.shiftFor(change), 0, 0]);
    if (this.notices(() => transformEntity(this.runner.drawing, change.record, by)) !== false) return;
    this.evidence.miss(this.words.valueOf("position", subjectOf(group)), true);
  }

  /** Tries wrong values for one property, and returns the most serious degree of error that the checks miss. */
  private alter(
    change: NamedChange,
    { name: label, record, settable, before, after }: SpoilTarget,
  ): Degree | undefined {
    const { drawing } = this.runner;
    if (!settable) {
      const part = change.parts.find((each) => each.kind === "record" && each.record === record);
      if (!part || record.erased) return undefined;
      const wrong = withOneWrongTag(record.tags, (part.before ?? []) as Tags);
      const missed = wrong.filter((tags) => this.notices(() => drawing.update(record, tags)) === false);
      // A miss is serious if no wrong tag was noticed, or in xdata. Any other missed tag may just follow from a checked one.
      return missed.length === 0 ? undefined : missed.length === wrong.length || label === "xdata" ? "plain" : "slight";
    }
    const [name, prop] = settable;
    const mark = drawing.journal.mark();
    const wrong = wrongValues({ drawing, record, prop, value: after ?? null, before, shift: this.shiftFor(change) });
    const isMissed = (value: unknown): boolean =>
      this.notices(() => setProps(drawing, record, { [name]: value })) === false;
    const missed = (["plain", "partial", "slight"] as const).find((degree) => wrong[degree]?.some(isMissed));
    drawing.journal.rollback(mark);
    return missed;
  }

  private shiftFor(change: NamedChange): number {
    const box = isEntityChange(change) ? boundsOf(this.runner.drawing, change.record) : undefined;
    const size = box ? distance(box.min, box.max) : 0;
    return Math.max(1, Number.isFinite(size) ? size * SHIFT_SHARE : 0);
  }

  private spoilFiles(): void {
    const { evidence } = this;
    for (const file of sampleOf(this.run.files.filter(({ bytes }) => bytes))) {
      const text = Buffer.from(file.bytes!).toString("latin1");
      const noticed = (spoiled: string | undefined): boolean | undefined =>
        spoiled === text ||
        this.withFiles(
          [file],
          () => spoiled,
          () => evidence.tally(!this.run.accepts(this.run.answer)),
        );
      const subject = { action: file.action, type: `FILE ${file.path}`, count: 1 };
      if (!noticed(undefined)) this.doubt(this.words.passWithoutFile(file.path));
      else if (!noticed(text.replace(/[^\n]*\n?$/, ""))) this.doubt(this.words.passWithoutLastLine(file.path));
      const data = sampleOf(printedData(text, this.runner.task.main.text));
      const missed = data.filter(({ altered }) => !noticed(altered())).map(({ token }) => token);
      if (missed.length === 0 && noticed(withOtherDigits(text))) continue;
      evidence.miss(this.words.valueOf("text", subject), true);
      if (missed.length === data.length && this.run.changes.length === 0)
        this.doubt(this.words.passWithAnyValues(file.path));
    }
  }

  /** Runs `job` with the routine's output files replaced by `content`, or removed if that is undefined. */
  private withFiles<Result>(files: CaseRun["files"], content: () => string | undefined, job: () => Result): Result {
    const sandbox = this.run.session.files;
    const written = sandbox.snapshot();
    for (const path of files.flatMap((file) => sandbox.locationsOf(file.path))) {
      const text = content();
      if (text === undefined) sandbox.remove(path);
      else sandbox.write(path, Buffer.from(text, "latin1"), false);
    }
    const result = job();
    sandbox.restore(written);
    return result;
  }

  /** Applies `spoil` and returns whether the checks then fail, or undefined if the result cannot be spoiled that way. */
  private notices(spoil: () => void, answer = this.run.answer): boolean | undefined {
    const { journal } = this.runner.drawing;
    const mark = journal.mark();
    this.runner.beat();
    try {
      spoil();
      if (answer === this.run.answer && journal.changesSince(mark).length === 0) return undefined;
      return this.evidence.tally(!this.run.accepts(answer));
    } catch (error) {
      if (error instanceof CadproofError) return undefined;
      throw error;
    } finally {
      journal.rollback(mark);
    }
  }

  private doubt(problem: Problem): void {
    this.evidence.doubt(problem, this.runner.taskCase.name);
  }
}
