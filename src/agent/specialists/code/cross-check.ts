// Two more opinions on a routine that has passed its checks: a second routine, and a reviewer of its picture.
// Either can only lower the verdict.

import { messages } from "../../../base/messages/messages.ts";
import { schemaNamed } from "../../../drawing/objects/index.ts";
import { runContained } from "../../../hosts/contained.ts";
import { usualFontFolders } from "../../../text/fonts.ts";
import { withDoubt } from "../../../verify/doubt.ts";
import type { VerifyResult } from "../../../verify/result.ts";
import type { Task } from "../../../verify/task/task.ts";
import type { Image } from "../../events.ts";
import { repairBriefing, verifyFor } from "../../evidence.ts";
import { withLibraryFunctions } from "../../funlib/bundle.ts";
import { userFunctions } from "../../funlib/library.ts";
import type { Run } from "../../run.ts";
import { reviewChange } from "../../second-opinion.ts";
import { planRevision } from "./briefing.ts";
import type { RoutineAuthor } from "./routine-author.ts";

const SECOND_ROUTINE_REPAIRS = 1;
const DRAWING_SECONDS = 60;

export class CrossCheck {
  /** Notes that tell the user what the last cross-check did. */
  notes: string[] = [];
  private lastPlan?: string;

  constructor(
    private readonly run: Run,
    private readonly secondAuthor: RoutineAuthor,
  ) {}

  /** Cross-checks a routine whose `result` is verified. `briefing` and `plan` are what its author was told. */
  async examine(
    task: Task,
    result: VerifyResult,
    briefing: string,
    plan: string,
    heldOut?: string,
  ): Promise<VerifyResult> {
    const words = messages().agent.code;
    this.notes = [];
    let compared = result;
    if (this.run.request.level !== "quick") {
      const rival = await this.secondRoutine(task, briefing, plan, heldOut);
      if (rival) compared = await verifyFor(this.run, task, rival);
      if (compared.ok) this.notes.push(rival ? words.secondAgrees : words.noSecond);
    }
    return compared.ok ? this.reviewed(task, compared) : compared;
  }

  /** Has a second routine written. Returns undefined if it fails the checks, since comparing with it would show nothing. */
  private async secondRoutine(
    task: Task,
    briefing: string,
    plan: string,
    heldOut?: string,
  ): Promise<string | undefined> {
    const { run, secondAuthor: author } = this;
    const news =
      this.lastPlan === undefined
        ? `${briefing}\n\n${plan}`
        : `${planRevision(this.lastPlan, plan)}\n${messages().agent.repair.followOrKeep}`;
    let message = plan === this.lastPlan ? undefined : news;
    this.lastPlan = plan;
    for (let repairs = 0; repairs <= SECOND_ROUTINE_REPAIRS; repairs++) {
      if (message) {
        run.emit({ type: "step", agent: "lisp-engineer", step: "second" });
        const { change } = await author.consult(message, author.routine !== undefined);
        if (!change && repairs > 0) break;
      }
      if (!author.routine) break;
      const text = withLibraryFunctions(author.routine.code, userFunctions(run.settings));
      const result = await verifyFor(run, { ...task, main: { ...task.main, text } });
      if (result.ok) return text;
      message = `${repairBriefing(result, heldOut)}\n${messages().agent.repair.mend}`;
    }
    return undefined;
  }

  private async reviewed(task: Task, result: VerifyResult): Promise<VerifyResult> {
    const { run } = this;
    const words = messages().agent.goal;
    const groups = result.changeGroups.filter((group) => group.case === result.cases[0]?.name);
    const draws = groups.some(
      ({ action, type }) => action === "add" && schemaNamed(type.toLowerCase())?.category === "entity",
    );
    // This is a function since `vision` can change: it is turned off during the review if the model refuses pictures.
    const isBlind = (): boolean => run.settings.vision === false;
    if (!draws || isBlind()) return result;
    const job = { task, fontFolders: [...run.settings.fontFolders, ...usualFontFolders()] };
    const limits = { timeoutSeconds: 2 * task.timeout + DRAWING_SECONDS, signal: run.signal };
    const pictures = await runContained<Image[]>("review", job, limits);
    run.emit({ type: "step", agent: "reviewer", step: "review" });
    const change = [
      `A routine was run as ${result.cases[0]?.run} on a test drawing, which may hold odd test objects. Judge only what it did, of which some examples follow:`,
      ...(result.cases[0]?.prompts ?? []).map(({ prompt, answer }) => `${prompt.trim()} ${answer}`),
      ...groups.flatMap(({ action, count, type, examples, values }) => [
        `${action} ${count} ${type}`,
        ...examples.map((each, index) => `  ${each} ${values?.[index] ?? ""}`.trimEnd()),
      ]),
    ];
    const problems = await reviewChange(run, change.join("\n"), pictures);
    if (!problems) return withDoubt(result, words.notReviewed);
    if (problems.length) return withDoubt(result, `${words.reviewerObjects} ${problems.join(" ")}`);
    this.notes.push(isBlind() ? words.reviewedBlind : words.reviewed);
    return result;
  }
}
