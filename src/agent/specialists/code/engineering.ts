import { stringify } from "yaml";
import { z } from "zod";
import type { Finding } from "../../../base/findings.ts";
import { messages } from "../../../base/messages/messages.ts";
import { withDoubt } from "../../../verify/doubt.ts";
import type { ReportNotes } from "../../../verify/report/report.ts";
import type { VerifyResult } from "../../../verify/result.ts";
import { parseTask, type Task } from "../../../verify/task/task.ts";
import {
  describeResult,
  isAboutRepeating,
  problemsIn,
  problemsToRepair,
  repairBriefing,
  verifyFor,
} from "../../evidence.ts";
import { withLibraryFunctions } from "../../funlib/bundle.ts";
import { userFunctions } from "../../funlib/library.ts";
import { ChangeTracker } from "../../gates/change-tracker.ts";
import { ModelFailure } from "../../model/failures.ts";
import { asData, systemPrompt } from "../../prompts.ts";
import type { Run } from "../../run.ts";
import { withTextHidden } from "../../second-opinion.ts";
import type { StepEnd } from "../../step.ts";
import { toolsOf } from "../../tools/groups.ts";
import { defineTool } from "../../tools/tool.ts";
import type { Specialist } from "../types.ts";
import { commonBriefing, existingRoutine, planBriefing, planRevision, releaseOf } from "./briefing.ts";
import { ChecksAuthor, type FrozenChecks } from "./checks-author.ts";
import { CrossCheck } from "./cross-check.ts";
import { CHECKS_PROMPT, SECOND_ROUTINE_PROMPT } from "./prompts.ts";
import { type Routine, RoutineAuthor } from "./routine-author.ts";

const MAX_TIGHTENINGS = 2;
/** The tools that the authors of checks and routines get. More tools would only lengthen every request. */
const AUTHOR_TOOLS = ["query", "get", "measure", "stats", "view", "help", "lisp", "funlib"];

/** One attempt: a routine, the checks that it ran against, and the result. */
export interface Candidate {
  routine: Routine;
  checks: FrozenChecks;
  task: Task;
  result: VerifyResult;
  /** The conclusions of the comparison with a second routine, and of the reviewer. */
  opinions: string[];
}

const fragilities = ({ findings }: VerifyResult): number => findings.filter(({ kind }) => kind === "fragile").length;

/** Scores a verification result, so that attempts can be compared. A lower score is better. */
const rank = (result: VerifyResult): number =>
  ["verified", "unverified", "failed"].indexOf(result.verdict) * 1000 +
  (result.verdict === "failed" ? 0 : fragilities(result));

/** Whether a finding is sent back for repair. */
const isRepairable = (finding: Finding): boolean =>
  ["fragile", "unsupported", "state-leak"].includes(finding.kind) && !isAboutRepeating(finding);

const hasFaults = ({ verdict, findings }: VerifyResult): boolean => verdict === "failed" || findings.some(isRepairable);

/** Whether a result is sent for repair. An unverified one is too, unless only a person can judge the task. */
const needsRepair = (result: VerifyResult, { spec }: FrozenChecks): boolean =>
  hasFaults(result) || (!result.ok && !spec.unmeasurable);

/** Runs the `code` workflow: checks are written, then the routine, then repairs, each guided by a verification run. */
export class Engineering {
  /** The best attempt under the current checks. A repair that makes things worse does not replace it. */
  best?: Candidate;
  readonly attempts: { change: string; problems: string[] }[] = [];
  readonly changedChecks: NonNullable<ReportNotes["changedChecks"]>[number][] = [];
  /** The reasons why the work stopped early, if it did. */
  readonly stops: string[] = [];
  private readonly run: Run;
  private readonly folder?: string;
  private checker!: ChecksAuthor;
  private writer!: RoutineAuthor;
  private crossCheck!: CrossCheck;
  private briefing = "";
  private gaveUp = false;
  private tightenings = 0;
  private askedAboutLooseValues = false;

  /** `folder` holds the data files that the routine may read. */
  constructor(run: Run, folder: string | undefined) {
    this.run = run;
    this.folder = folder;
  }

  async work(self: Specialist): Promise<void> {
    const { run } = this;
    const target = await releaseOf(run);
    const briefing = await commonBriefing(run, target);
    await this.createAuthors(self, target);
    this.announce("checks");
    const end = await this.checker.consult(briefing);
    if (!this.checker.frozen) {
      this.noteHalt(end);
      this.stops.push(messages().agent.code.noChecks, ...(this.checker.rejection ? [this.checker.rejection] : []));
      return;
    }
    const answers = run.answers.length ? `The user's answers:\n${run.answers.join("\n")}\n\n` : "";
    this.briefing = `${briefing}\n\n${answers}`.trim();
    try {
      await this.writeAndRepair(`${this.briefing}\n\n${planBriefing(this.checker.frozen)}`);
    } catch (error) {
      // If the model's service fails, a routine that has already been verified is still delivered.
      if (!(error instanceof ModelFailure && this.deliverable)) throw error;
      run.emit({ type: "notice", text: error.message });
    }
  }

  get deliverable(): boolean {
    return this.best !== undefined && this.best.result.verdict !== "failed";
  }

  /** The accepted checks. It throws if none have been accepted yet. */
  private get checks(): FrozenChecks {
    if (!this.checker.frozen) throw new Error("There are no checks yet.");
    return this.checker.frozen;
  }

  private async createAuthors(self: Specialist, target: string): Promise<void> {
    const { run, folder } = this;
    const giveUp = defineTool({
      name: "give_up",
      description: "Says that the task cannot be done, and why.",
      input: z.object({ reason: z.string().min(1) }),
      run: ({ reason }) => {
        this.gaveUp = true;
        this.stops.push(messages().agent.code.gaveUp(reason));
        return "Noted.";
      },
    });
    const gaveUp = (): boolean => this.gaveUp;
    const tracker = new ChangeTracker(run);
    const lookups = (await toolsOf(self.tools, run, tracker)).filter(({ name }) => AUTHOR_TOOLS.includes(name));
    const tools = [giveUp, ...lookups];
    this.checker = new ChecksAuthor(run, {
      system: systemPrompt(run, [CHECKS_PROMPT, self.addition].filter(Boolean).join("\n\n")),
      tools: [...tools, ...(await toolsOf(["user"], run, tracker))],
      fixed: { request: run.request.message, target, drawing: run.request.drawing },
      folder,
      gaveUp,
    });
    this.writer = new RoutineAuthor(
      run,
      { system: systemPrompt(run, self.prompt), tools, gaveUp },
      existingRoutine(run)?.code,
    );
    const second = {
      system: systemPrompt(run, `${self.prompt}\n\n${SECOND_ROUTINE_PROMPT}`),
      tools: lookups,
      gaveUp: () => false,
    };
    this.crossCheck = new CrossCheck(run, new RoutineAuthor(withTextHidden(run), second, existingRoutine(run)?.code));
    tracker.close();
  }

  private async writeAndRepair(opening: string): Promise<void> {
    const { maxRepairs } = this.run.settings;
    const words = messages().agent.code;
    let message = opening;
    for (let disputes = 0; this.attempts.length <= maxRepairs && disputes <= maxRepairs; ) {
      this.announce(this.attempts.length ? "repair" : "routine");
      const action = await this.writer.consult(message, this.deliverable);
      if (!action.change && !action.dispute) return this.noteHalt(action);
      const frozen = this.checks;
      const ruling = action.dispute && (await this.settleDispute(action.dispute));
      if (action.dispute) disputes++;
      if (action.change) this.attempts.push({ change: action.change, problems: [] });
      const rerun = this.attempts.length > 0 && (action.change || this.checker.frozen !== frozen);
      const result = rerun ? await this.tryAndTighten() : undefined;
      if (this.gaveUp || (result && !needsRepair(result, this.checks))) return;
      const newPlan = planRevision(planBriefing(frozen), planBriefing(this.checks));
      message = [ruling, newPlan, result && this.feedback(result)].filter(Boolean).join("\n\n");
    }
    this.stops.push(words.outOfRepairs);
  }

  private feedback(result: VerifyResult): string {
    const words = messages().agent.repair;
    const ask = result.verdict === "failed" ? words.mend : words.mendOrLeave;
    const left = words.left(this.run.settings.maxRepairs + 1 - this.attempts.length);
    return `${repairBriefing(result, this.checks.heldOut)}\n${ask} ${left}`;
  }

  private async settleDispute(dispute: string): Promise<string> {
    const words = messages().agent.repair;
    const seen = this.best ? `\n${asData("the run", describeResult(this.best.result))}` : "";
    const { changed, text } = await this.reviseChecks(dispute, `${words.disputed(dispute)}${seen}\n${words.settle}`);
    return changed ? words.corrected : words.stands(text);
  }

  private async reviseChecks(reason: string, request: string): Promise<{ changed: boolean; text: string }> {
    const whole = ({ spec: { drawing: _drawing, ...spec }, script }: FrozenChecks): string =>
      `${stringify(spec)}\n${script}`;
    const before = whole(this.checks);
    this.announce("checks");
    const { text } = await this.checker.consult(request);
    const after = whole(this.checks);
    if (after === before) return { changed: false, text };
    this.changedChecks.push({ reason, before, after });
    this.best = undefined;
    return { changed: true, text };
  }

  private async tryAndTighten(): Promise<VerifyResult> {
    for (;;) {
      const result = await this.tryRoutine();
      const doubts = result.findings.filter(({ kind, severity }) => kind === "weak-checks" && severity === "error");
      const weak = doubts.length > (this.checker.frozen?.spec.unmeasurable ? 1 : 0);
      // Weak checks are tightened only if the routine has no faults, since faults are repaired first.
      if (!weak || hasFaults(result) || this.tightenings >= MAX_TIGHTENINGS) return result;
      this.tightenings++;
      const { code, repair } = messages().agent;
      const seen = asData("the run", problemsToRepair({ checks: [], findings: doubts }).join("\n"));
      const waivers = this.run.attended ? repair.proposeWaiver : repair.noWaiver;
      const request = [repair.inDoubt, seen, repair.tighten, waivers].join("\n");
      const { changed } = await this.reviseChecks(code.tightened, request);
      if (!changed) return result;
    }
  }

  private async tryRoutine(): Promise<VerifyResult> {
    const { run, folder } = this;
    const [routine, checks] = [this.writer.routine ?? { code: "" }, this.checks];
    const main = withLibraryFunctions(routine.code, userFunctions(run.settings));
    const task = parseTask({ spec: checks.spec, main, checks: checks.script, folder });
    run.emit({ type: "draft", name: "main.lsp", text: main });
    const own = await verifyFor(run, task);
    const keepIfBest = (result: VerifyResult, opinions: string[] = []): void => {
      if (!this.best || rank(result) <= rank(this.best.result)) this.best = { routine, checks, task, result, opinions };
    };
    // The routine is kept now, as not cross-checked, so that it is still delivered if the model's service fails later.
    keepIfBest(own.ok ? withDoubt(own, messages().agent.code.notCrossChecked) : own);
    if (own.ok && (await this.pinnedLooseValues(own))) return this.tryRoutine();
    const result = own.ok
      ? await this.crossCheck.examine(task, own, this.briefing, planBriefing(checks), checks.heldOut)
      : own;
    if (own.ok) keepIfBest(result, this.crossCheck.notes);
    run.emit({ type: "verdict", attempt: this.attempts.length, result });
    if (!result.ok) run.noteFailure();
    Object.assign(this.attempts.at(-1) ?? {}, { problems: problemsIn(result) });
    return result;
  }

  /** Once per request, shows the checks' author the values that its checks ignore. Returns true if it adds checks. */
  private async pinnedLooseValues({ unnoticed }: VerifyResult): Promise<boolean> {
    const loose = unnoticed.filter(({ essential }) => essential).map(({ description }) => description);
    if (loose.length === 0 || this.askedAboutLooseValues) return false;
    this.askedAboutLooseValues = true;
    const { code, repair } = messages().agent;
    const seen = asData("the run", loose.join("\n"));
    const { changed } = await this.reviseChecks(code.tightened, `${repair.loose}\n${seen}\n${repair.pin}`);
    return changed;
  }

  private announce(step: string): void {
    this.run.emit({ type: "step", agent: "lisp-engineer", step });
  }

  private noteHalt({ halt }: StepEnd): void {
    if (halt) this.stops.push(messages().agent.gate.halts[halt]);
  }
}
