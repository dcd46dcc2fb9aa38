// Tests the checks against results that the journal has spoiled.
import { CadproofError } from "../../base/errors.ts";
import { isListed, type NamedChange } from "../../drawing/diff/changes.ts";
import { copyEntity } from "../../drawing/objects/copy.ts";
import { setProps } from "../../drawing/objects/index.ts";
import { initialValue } from "../../drawing/objects/nongraphical/system-variable.ts";
import { boundsOf } from "../../drawing/shapes/shape.ts";
import { CUSTOM_PROPERTIES } from "../../drawing/variables/summary.ts";
import { transformEntity } from "../../editing/transform.ts";
import { type Tags, tagValue } from "../../formats/tags.ts";
import { translation } from "../../geometry/matrix.ts";
import { distance } from "../../geometry/vector.ts";
import type { Caveats } from "../caveats.ts";
import { type Evidence, inCase } from "../evidence.ts";
import type { CaseRun, CaseRunner } from "../run/case-run.ts";
import { describeChange, kindOf, supportingChanges } from "../run/change-groups.ts";
import { NO_ANSWER } from "../run/check-script.ts";
import { isEntityChange } from "../run/outcome.ts";
import { rulesFor, undo } from "../run/scope.ts";
import { groupBy, sampleOf } from "../sample.ts";
import type { ScopeRule } from "../task/task.ts";
import { printedData, withOtherDigits } from "./answer.ts";
import { newValues, type SpoilTarget, spoilTargets } from "./targets.ts";
import { type Degree, withOneWrongTag, wrongSettings, wrongValues } from "./wrong-values.ts";

const ESSENTIAL_KINDS = new Set(["position", "size", "text"]);
/** Of an insert. */
const ESSENTIAL_NAMES = new Set(["name", "attributes"]);
const SHIFT_SHARE = 0.1;
const MOST_ALTERED_TOGETHER = 5000;

const ASKS_FOR_BLOCK =
  /\b(define|create|make|build)s? (an? |the )?(\S+ )?block|(定义|创建|新建|制作|做成)[^，。]{0,12}块/i;

/** Anonymous blocks are the program's own. */
const isNewBlock = ({ action, type, record }: NamedChange): boolean =>
  action === "add" && type === "block" && !record.name.startsWith("*");

/** A layout's view of its own paper, which the program makes when it is first needed. */
const isPaperView = ({ action, record }: NamedChange): boolean =>
  action === "add" && record.type === "VIEWPORT" && tagValue(record.tags, 69) === 1;

const ends = <Item>(items: readonly Item[]): Item[] => [...new Set([items[0]!, items.at(-1)!])];

const subjectOf = (group: readonly NamedChange[]) => ({
  action: group[0]!.action,
  type: group[0]!.type.toUpperCase(),
  count: group.length,
});

export class DrawingSpoiler {
  private readonly stage: CaseRunner;
  private readonly play: CaseRun;
  private readonly evidence: Evidence;
  private readonly supporting: Set<NamedChange>;
  private readonly work: NamedChange[];

  constructor(stage: CaseRunner, play: CaseRun, evidence: Evidence) {
    this.stage = stage;
    this.play = play;
    this.evidence = evidence;
    this.supporting = supportingChanges(play.changes);
    this.work = play.changes.filter((change) => !isPaperView(change));
  }

  /** Whether the checks reject a run that changed nothing, returned nil and printed nothing. */
  rejectsNothingDone(): boolean {
    const { play, stage } = this;
    const spoil = (): void => {
      for (const part of stage.drawing.journal.changesSince(play.start).reverse()) stage.drawing.journal.revert(part);
    };
    return (
      this.withFiles(
        play.files,
        () => undefined,
        () => this.notices(spoil, NO_ANSWER),
      ) === true
    );
  }

  spoilChanges(): void {
    this.leaveUndone();
    const rules = rulesFor(this.stage.task, this.stage.drawing, this.play.changes);
    for (const group of groupBy(this.work, kindOf)) {
      if (group[0]!.action === "add" && isEntityChange(group[0]!)) this.double(group);
      if (group[0]!.type === "sysvar") this.alterVariables(group);
      else this.alterValues(group, rules);
    }
    this.leaveMembersUndone();
    for (const change of sampleOf(this.play.changes.filter(isNewBlock))) this.spoilBlock(change);
    this.spoilFiles();
  }

  private leaveUndone(): void {
    const { evidence, stage } = this;
    const required = this.work.filter((change) => !this.supporting.has(change));
    const tried = sampleOf(required, kindOf);
    if (tried.length < required.length) evidence.caveats.add(evidence.words.sampled(tried.length, required.length));
    const missed = tried.filter((change) => this.notices(() => undo(stage.drawing, change)) === false);
    for (const [change] of groupBy(missed, kindOf)) {
      const subject = subjectOf(required.filter((other) => kindOf(other) === kindOf(change!)));
      evidence.miss(evidence.words.leftUndone(subject), true);
      this.doubt(
        (words) => `${words.leftUndone(subject)}: ${describeChange(change!)}`,
        "Check every change, or an exact count.",
      );
    }
  }

  /** The diff counts a block's entities, or an insert's attributes, as one change. Each is work of its own. */
  private leaveMembersUndone(): void {
    const { evidence, stage } = this;
    const members = this.play.changes.flatMap((change) =>
      change.action === "modify" && change.parts.length > 1
        ? change.props
            .filter(({ name, detail }) => name === "entities" || (name === "attributes" && detail?.endsWith(".text")))
            .map((prop) => ({ change, prop }))
        : [],
    );
    const missed = sampleOf(members).find(({ change, prop: { record } }) => {
      const parts = change.parts.filter((part) => part.kind === "record" && part.record === record);
      const isMain = record.type === "ATTRIB" || record.parent === change.record;
      return isMain && this.notices(() => undo(stage.drawing, { ...change, parts })) === false;
    });
    if (!missed) return;
    const subject = { action: "modify", type: missed.prop.record.type, count: members.length } as const;
    evidence.miss(evidence.words.leftUndone(subject), true);
    this.doubt(
      (words) => `${words.leftUndone(subject)}: ${missed.prop.detail} of ${missed.change.label}`,
      "Check every change, or an exact count.",
    );
  }

  /** What a new block holds. Checks may leave it out where the block is only a means to the request. */
  private spoilBlock(change: NamedChange): void {
    const { evidence, stage } = this;
    const { drawing, task } = stage;
    const isAsked = !this.supporting.has(change) || ASKS_FOR_BLOCK.test(task.request);
    for (const members of groupBy(drawing.entities(change.record), ({ type }) => type)) {
      const subject = { action: "add", type: `${members[0]!.type} (${change.label})`, count: members.length } as const;
      if (sampleOf(members).some((member) => this.notices(() => drawing.remove(member)) === false)) {
        evidence.miss(evidence.words.leftUndone(subject), true);
        if (isAsked) this.doubt((words) => words.leftUndone(subject), "Check the entities of the block's definition.");
        continue;
      }
      for (const target of newValues(drawing, members[0]!, []).filter(({ kind }) => ESSENTIAL_KINDS.has(kind))) {
        if (this.alter({ ...change, record: members[0]! }, target) === "plain")
          evidence.miss(evidence.words.valueOf(target.name, subject), true);
      }
    }
  }

  /** Only a variable that `mayChange` names can get this far, so its value is the work. */
  private alterVariables(group: readonly NamedChange[]): void {
    const { variables } = this.stage.drawing;
    for (const { parts, record } of sampleOf(group)) {
      const [part] = parts;
      if (part?.kind !== "variable" || part.after === undefined || part.name === CUSTOM_PROPERTIES) continue;
      const wrong = wrongSettings(part.after, part.before ?? initialValue(part.name));
      if (!wrong.some((value) => this.notices(() => variables.set(part.name, value)) === false)) continue;
      const describe = (words: Caveats): string => words.valueOf(record.name, subjectOf(group));
      this.evidence.miss(describe(this.evidence.words), true);
      this.doubt((words) => `a wrong ${describe(words)}`, `Check the new value of ${record.name}.`);
    }
  }

  private double(group: readonly NamedChange[]): void {
    if (this.notices(() => copyEntity(this.stage.drawing, group.at(-1)!.record)) !== false) return;
    this.evidence.miss(this.evidence.words.doubled(subjectOf(group)), false);
  }

  private alterValues(group: readonly NamedChange[], rules: ReadonlyMap<NamedChange, ScopeRule[]>): void {
    const { evidence, stage } = this;
    const isNewEntity = group[0]!.action === "add" && isEntityChange(group[0]!);
    const listedFor = (change: NamedChange): string[] => rules.get(change)!.flatMap((rule) => rule.props ?? []);
    const trials = ends(group).flatMap((change) =>
      spoilTargets(stage.drawing, change, listedFor(change)).map((target) => ({
        target,
        // An attribute that only goes along with its insert is allowed by "position", but is not what that promises.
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
      if (!wording) continue;
      const isPromised = plainly.some((trial) => trial.isListed);
      const describe = (words: Caveats): string => words[wording](target.name, subjectOf(group));
      evidence.miss(describe(evidence.words), isPromised || (isEssential && wording !== "partOf"));
      if (isPromised)
        this.doubt((words) => `a wrong ${describe(words)}`, `mayChange lists ${target.name}, so check its new value.`);
    }
    if (isNewEntity && !trials.some(({ target }) => target.kind === "position")) this.move(group);
  }

  /** Checks that only compare the results with each other notice one wrong value, but not the same fault in all. */
  private missesAllAltered(group: readonly NamedChange[], { name, settable }: SpoilTarget): boolean {
    if (!settable || group.length < 2 || group.length > MOST_ALTERED_TOGETHER) return false;
    const { drawing } = this.stage;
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

  /** For a type such as HATCH, whose position is no property of its own. */
  private move(group: readonly NamedChange[]): void {
    const change = group[0]!;
    const by = translation([this.shiftFor(change), 0, 0]);
    if (this.notices(() => transformEntity(this.stage.drawing, change.record, by)) !== false) return;
    this.evidence.miss(this.evidence.words.valueOf("position", subjectOf(group)), true);
  }

  /** The grossest kind of wrong value that the checks miss. */
  private alter(
    change: NamedChange,
    { name: label, record, settable, before, after }: SpoilTarget,
  ): Degree | undefined {
    const { drawing } = this.stage;
    if (!settable) {
      const part = change.parts.find((each) => each.kind === "record" && each.record === record);
      if (!part || record.erased) return undefined;
      const wrong = withOneWrongTag(record.tags, (part.before ?? []) as Tags);
      const missed = wrong.filter((tags) => this.notices(() => drawing.update(record, tags)) === false);
      // Each item of xdata was written on purpose. Other groups may only follow from one that is checked.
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
    const box = isEntityChange(change) ? boundsOf(this.stage.drawing, change.record) : undefined;
    const size = box ? distance(box.min, box.max) : 0;
    return Math.max(1, Number.isFinite(size) ? size * SHIFT_SHARE : 0);
  }

  private spoilFiles(): void {
    const { evidence } = this;
    for (const file of sampleOf(this.play.files.filter(({ bytes }) => bytes))) {
      const text = Buffer.from(file.bytes!).toString("latin1");
      const noticed = (spoiled: string | undefined): boolean | undefined =>
        spoiled === text ||
        this.withFiles(
          [file],
          () => spoiled,
          () => evidence.tally(!this.play.accepts(this.play.answer)),
        );
      const subject = { action: file.action, type: `FILE ${file.path}`, count: 1 };
      if (!noticed(undefined)) this.doubt((words) => words.leftUndone(subject), "Read the file in v:after.");
      else if (!noticed(text.replace(/[^\n]*\n?$/, "")))
        this.doubt(() => `the last line of ${file.path} left out`, "Check every line.");
      const data = sampleOf(printedData(text, this.stage.task.main.text));
      const missed = data.filter(({ altered }) => !noticed(altered())).map(({ token }) => token);
      if (missed.length === 0 && noticed(withOtherDigits(text))) continue;
      evidence.miss(evidence.words.valueOf("text", subject), true);
      if (missed.length === data.length && this.play.changes.length === 0)
        this.doubt(() => `any values in ${file.path}`, "Compare each line with the text that is expected.");
    }
  }

  /** Runs `job` with other content in files that the routine wrote. Without content, a file is removed. */
  private withFiles<Result>(files: CaseRun["files"], content: () => string | undefined, job: () => Result): Result {
    const sandbox = this.play.session.files;
    const written = files.filter(({ bytes }) => bytes);
    for (const { path } of written) {
      const text = content();
      if (text === undefined) sandbox.remove(path);
      else sandbox.write(path, Buffer.from(text, "latin1"), false);
    }
    const result = job();
    for (const { path, bytes } of written) sandbox.write(path, bytes!, false);
    return result;
  }

  /** Undefined if the result cannot be spoiled in that way. */
  private notices(spoil: () => void, answer = this.play.answer): boolean | undefined {
    const { journal } = this.stage.drawing;
    const mark = journal.mark();
    this.stage.beat();
    try {
      spoil();
      if (answer === this.play.answer && journal.changesSince(mark).length === 0) return undefined;
      return this.evidence.tally(!this.play.accepts(answer));
    } catch (error) {
      if (error instanceof CadproofError) return undefined;
      throw error;
    } finally {
      journal.rollback(mark);
    }
  }

  private doubt(describe: (words: Caveats) => string, suggestion: string): void {
    this.evidence.doubt(
      `${inCase(this.stage.taskCase.name)}The checks pass with ${describe(this.evidence.english)}.`,
      suggestion,
    );
  }
}
