// The gate for direct edits to drawings. One separate model context writes a goal before the first edit, cadproof checks every
// change against it, and another context reviews the result. The model that edits (the worker) judges nothing.

import { isDeepStrictEqual } from "node:util";
import { stringify } from "yaml";
import { writeAtomically } from "../../base/files.ts";
import { homePath } from "../../base/home.ts";
import { entryOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/drawing.ts";
import { formatOf } from "../../hosts/real/saving.ts";
import { type ChangeTracker, stillThere } from "../gates/change-tracker.ts";
import { kindOf } from "../gates/file-changes.ts";
import type { GateReport } from "../gates/outcome.ts";
import { headAndTail, MAX_OUTPUT_CHARACTERS } from "../long-text.ts";
import { userMessage } from "../model/messages.ts";
import { asData, fromCadproof } from "../prompts.ts";
import { pictureOfErased, picturesAround } from "../review-pictures.ts";
import type { Run } from "../run.ts";
import { reviewChange } from "../second-opinion.ts";
import { newId } from "../store/json-files.ts";
import { AgentVerbSession } from "../tools/verb-session.ts";
import { changesBetween } from "./changes.ts";
import { describeChanges, tally } from "./describe.ts";
import { type DrawingState, EditedDrawing } from "./edited-drawing.ts";
import type { GeometryCheck, Goal } from "./goal.ts";
import { GoalAuthor } from "./goal-author.ts";
import { judge } from "./judge.ts";
import { labelOf, tryCheck } from "./statements.ts";

const NO_CHANGE: Goal = { summary: "", rules: [], expect: [], checks: [], mayChange: [] };

/** The result of judging a drawing against its goal. */
interface Assessment extends Omit<GateReport, "notes"> {
  held: string[];
}

interface Job {
  drawing: EditedDrawing;
  author?: GoalAuthor;
  /** Geometry checks that the worker ran itself and that failed. Each is run again after every change. */
  failedChecks: GeometryCheck[];
  /** The last judgement and the last review, each with the drawing state that it applies to. */
  judged?: { state: DrawingState; goal?: Goal; failedChecks: number; assessment: Assessment };
  reviewed?: { state: DrawingState; problems?: string[] };
  /** The last judgement for which the worker was sent back to fix the drawing. */
  objectedTo?: Assessment;
  wasDisputed?: boolean;
}

export class DrawingGate {
  readonly session: AgentVerbSession;
  private readonly jobs = new Map<string, Job>();
  /** Paths of drawings that still hold unverified changes from earlier requests. */
  private readonly inherited: string[];
  private readonly corrections: string[] = [];
  private disputes = 0;

  constructor(
    private readonly run: Run,
    private readonly tracker: ChangeTracker,
  ) {
    this.session = new AgentVerbSession(run, true);
    this.inherited = tracker.unverifiedFiles().filter((path) => kindOf(path) === "drawing");
  }

  drawingAt(path: string): EditedDrawing {
    return this.jobAt(path).drawing;
  }

  /** Whether a goal has been asked for, for any drawing in this step. */
  get hasGoal(): boolean {
    return [...this.jobs.values()].some(({ author }) => author);
  }

  /** Notices if the user has undone earlier unverified changes in a real CAD program, where no file would show that. */
  async noticeUndoneOnHost(): Promise<void> {
    for (const path of this.run.settings.host === "embedded" ? [] : this.inherited)
      if ((await this.drawingAt(path).state())?.changes.length === 0) this.tracker.noteRestored(path);
  }

  /** Has a model write the drawing's goal, if it has none. Returns that model's reason if it refuses any change. */
  async requireGoal(path: string): Promise<string | undefined> {
    const job = this.jobAt(path);
    const before = job.author ? undefined : await job.drawing.before();
    if (before) {
      const author = new GoalAuthor(this.run, this.tracker, job.drawing, before);
      this.run.emit({ type: "step", agent: "goal-author", step: "goal" });
      await author.write(this.inherited.includes(path));
      job.author = author;
      if (author.goal) this.run.emit({ type: "notice", text: messages().agent.goal.is(author.goal.summary) });
    }
    return job.author?.refusal?.reason;
  }

  /** Whether the goal, which was written from the request alone, lets all these records be erased. */
  callsForRemoval(path: string, records: readonly DrawingRecord[]): boolean {
    return this.jobAt(path).author?.callsForRemoval(records) ?? false;
  }

  noteFailedCheck(path: string, check: GeometryCheck): void {
    this.jobAt(path).failedChecks.push(check);
  }

  /** Tells the worker, after a change, how far the drawing meets its goal. */
  async progress(path: string): Promise<string> {
    const job = this.jobAt(path);
    const goal = job.author?.goal;
    if (!goal || !stillThere(path)) return "";
    const { failures, doubts } = await this.assessmentOf(job);
    const open = [...failures, ...doubts];
    const words = messages().agent.goal;
    return open.length ? [words.notMetYet(goal.summary), ...open].join("\n") : words.met;
  }

  /** Passes the worker's objection to the goal's author, who decides. The user is shown any correction of the goal. */
  async dispute(path: string, objection: string): Promise<string> {
    const words = messages().agent.goal;
    const job = this.jobAt(path);
    const { author } = job;
    if (!author) return "There is no goal yet. It is written when you first change the drawing.";
    job.wasDisputed = true;
    if (this.disputes++ >= this.run.settings.maxRepairs) return words.meetOrUndo;
    const old = author.goal;
    const reply = await author.reconsider(objection);
    if (isDeepStrictEqual(old, author.goal)) return words.stands(reply);
    const flat = (goal: Goal = NO_CHANGE): string => stringify(goal, { collectionStyle: "flow", lineWidth: 0 }).trim();
    const correction = words.corrected(objection, flat(old), flat(author.goal));
    this.corrections.push(correction);
    this.run.emit({ type: "notice", text: correction });
    return `${words.wasCorrected} ${await this.progress(path)}`;
  }

  /** Returns why the worker may not stop yet, if it may not. A drawing that meets its goal is sent for review here. */
  async objection(): Promise<string | undefined> {
    for (const job of await this.jobsToJudge()) {
      const { path } = job.drawing;
      const state = await job.drawing.state();
      if (state?.changes.length) await this.requireGoal(path);
      if (!state || !job.author || !(job.author.goal ?? job.author.refusal)) continue;
      const assessment = await this.assessmentOf(job);
      const open = [...assessment.failures, ...assessment.doubts];
      // Each objection is made once. If the model then changes nothing, it may stop, and the verdict stays as it is.
      if (open.length && job.objectedTo === assessment) continue;
      if (open.length) {
        const words = messages().agent.goal;
        const goal = job.author.goal?.summary ?? job.author.refusal?.reason ?? "";
        job.objectedTo = assessment;
        return [
          words.notVerified(this.tracker.names([path]), goal),
          ...open,
          job.wasDisputed ? words.meetOrUndo : words.mendOrDispute,
        ].join("\n");
      }
      // Each state of the drawing is reviewed only once. If the model changes nothing after the review, it may stop.
      const problems =
        state.changes.length && job.reviewed?.state !== state ? await this.review(job, state) : undefined;
      if (problems?.length)
        return `A reviewer objects. Mend these, or say why not.\n${asData("the review", problems.join("\n"))}`;
    }
    return undefined;
  }

  /** Records each drawing's verdict with the change tracker. It is called once, when the step is over. */
  async conclude(): Promise<GateReport> {
    const words = messages().agent.goal;
    const report: GateReport = { failures: [], doubts: [], notes: [...this.corrections] };
    for (const job of await this.jobsToJudge()) {
      const { path } = job.drawing;
      const state = await job.drawing.state();
      if (!state) {
        report.doubts.push(words.noOriginal(this.tracker.names([path])));
        continue;
      }
      const { failures, doubts, held } = await this.assessmentOf(job);
      const { goal, refusal } = job.author ?? {};
      if (state.changes.length === 0) {
        this.tracker.noteRestored(path);
        report.failures.push(...failures);
        if (job.author && !goal && refusal?.wasAsked !== false) report.doubts.push(words.notDone(refusal?.reason));
        if (goal) report.notes.push(failures.length ? words.unchanged : words.alreadySo(held.join("; ")));
        continue;
      }
      const open = [...doubts, ...this.remainingDoubts(job, state, failures.length + doubts.length === 0)];
      const takenBack = failures.length ? await this.takeBack(job) : undefined;
      if (takenBack) report.failures.push(...failures);
      else this.tracker.markUnverified(path).failures = failures.length ? { goal: failures.join("\n") } : {};
      report.doubts.push(...open);
      if (goal) report.notes.push(words.is(goal.summary));
      report.notes.push(words.changed(tally(state.pair, state.changes)));
      if (failures.length + open.length) report.notes.push(takenBack ?? words.stillInDrawing);
      else {
        for (const statement of held) this.tracker.pass(path, statement);
        report.notes.push(this.run.settings.vision === false ? words.reviewedBlind : words.reviewed);
      }
    }
    return report;
  }

  /** Cleans up in place of `conclude` when the step is cancelled or ends in an error. */
  async abandon(): Promise<void> {
    for (const job of await this.jobsToJudge()) {
      if (!job.author || !(await job.drawing.state())?.changes.length) continue;
      const takenBack = (await this.assessmentOf(job)).failures.length ? await this.takeBack(job) : undefined;
      if (takenBack) this.run.emit({ type: "notice", text: takenBack });
    }
  }

  /** Undoes edits that fail their goal. Returns a message for the user if they were undone. */
  private async takeBack({ drawing }: Job): Promise<string | undefined> {
    const { run, tracker } = this;
    const { path } = drawing;
    if (run.worksOnCopy || !tracker.changed.has(path) || run.state.unproved[path]?.created) return undefined;
    const attempt = await drawing.takeBack();
    if (!attempt) return undefined;
    tracker.noteTakenBack(path);
    const extension = formatOf(attempt).format === "dwg" ? ".dwg" : ".dxf";
    const kept = homePath("conversations", run.conversation, "attempts", newId() + extension);
    writeAtomically(kept, attempt, 0o600);
    const news = messages().agent.goal.takenBack(tracker.names([path]), kept);
    run.transcript.append(userMessage(fromCadproof(news)));
    return news;
  }

  /** Lists the reasons to leave the result unverified that the worker cannot remove by more editing. */
  private remainingDoubts({ author, reviewed }: Job, state: DrawingState, meetsGoal: boolean): string[] {
    const words = messages().agent.goal;
    if (!author?.goal) return author?.refusal ? [] : [words.noGoal];
    const problems = reviewed?.state === state ? reviewed.problems : undefined;
    return [
      ...(author.goal.unmeasurable ? [words.needsEye(author.goal.unmeasurable)] : []),
      ...(meetsGoal && !problems ? [words.notReviewed] : []),
      ...(problems?.length ? [words.reviewerObjects, ...problems] : []),
    ];
  }

  private jobAt(path: string): Job {
    const newJob = (): Job => ({ drawing: new EditedDrawing(path, this.session, this.tracker), failedChecks: [] });
    return entryOf(this.jobs, path, newJob);
  }

  /** Lists the drawings that this step changed, by any means, or has a goal for. */
  private async jobsToJudge(): Promise<Job[]> {
    for (const path of this.tracker.changed) if (kindOf(path) === "drawing") this.jobAt(path);
    return [...this.jobs.values()].filter(
      ({ drawing: { path }, author }) => (author || this.tracker.changed.has(path)) && stillThere(path),
    );
  }

  private async assessmentOf(job: Job): Promise<Assessment> {
    const words = messages().agent.goal;
    const state = await job.drawing.state();
    const goal = job.author?.refusal ? NO_CHANGE : job.author?.goal;
    if (!state || !goal) return { failures: [], doubts: [], held: [] };
    const { judged, failedChecks } = job;
    if (judged?.state === state && judged.goal === goal && judged.failedChecks === failedChecks.length)
      return judged.assessment;
    const keptUp = job.author?.keptUp;
    const pair = { ...state.pair, before: keptUp ?? state.pair.before };
    const changes = keptUp ? changesBetween(pair, undefined) : state.changes;
    const upkeep = goal.upkeep?.map(({ action, path, props }) => labelOf(action, path, props)).join("; ");
    const { statements, forbidden, unexamined } = await judge(pair, changes, goal);
    const failures = statements.filter(({ holds }) => !holds).map(({ text }) => text);
    if (forbidden.length)
      failures.push(
        upkeep ? words.unlikeUpkeep(upkeep, tally(pair, forbidden)) : words.forbidden(tally(pair, forbidden)),
      );
    for (const check of failedChecks) {
      const [was, is] = [await tryCheck(state.pair.before, check), await tryCheck(pair.after, check)];
      // A geometry check that already failed on the original drawing is not held against the model.
      if ((was.holds || was.isVoid) && !is.holds && !is.isVoid) failures.push(is.text);
    }
    const doubts = unexamined.length ? [words.unexamined(tally(pair, unexamined))] : [];
    const held = [...(upkeep ? [words.likeUpkeep(upkeep)] : []), ...statements.map(({ text }) => text)];
    const assessment = { failures: [...new Set(failures)], doubts, held };
    job.judged = { state, goal, failedChecks: failedChecks.length, assessment };
    return assessment;
  }

  private async review(job: Job, state: DrawingState): Promise<string[] | undefined> {
    const { run } = this;
    run.emit({ type: "step", agent: "reviewer", step: "review" });
    const change = headAndTail(describeChanges(state.pair, state.changes), MAX_OUTPUT_CHARACTERS);
    const changed = state.changes.flatMap(({ after }) => after ?? []);
    const erased = state.changes.flatMap(({ action, record }) => (action === "remove" ? record : []));
    const { vision, fontFolders } = run.settings;
    const pictures =
      vision === false
        ? []
        : [
            ...(await picturesAround(state.pair.after, changed, fontFolders)),
            ...(await pictureOfErased(state.pair.before, erased, fontFolders)),
          ];
    job.reviewed = {
      state,
      problems: await reviewChange(run, `In ${this.tracker.names([job.drawing.path])}:\n${change}`, pictures),
    };
    return job.reviewed.problems;
  }
}
