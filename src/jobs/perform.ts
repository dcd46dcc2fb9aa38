// Performs one kind of work on one drawing, in memory. It runs users' code, so it belongs in an isolated worker.

import { basename, dirname } from "node:path";
import type { ErrorInfo } from "../base/errors.ts";
import type { Finding } from "../base/findings.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { runWithoutCounting } from "../hosts/run-code.ts";
import type { Call } from "../verbs/core/verb.ts";
import { judge } from "../verify/judge.ts";
import { type CheckResult, type VerifyResult, verdictOf } from "../verify/result.ts";
import { CaseRunner } from "../verify/run/case-run.ts";
import { definesFunction } from "../verify/run/check-script.ts";
import { scopeFindings, stateLeaks } from "../verify/run/scope.ts";
import { loadTask } from "../verify/task/task.ts";
import { codeJobOf, type Job, type Outcome } from "./job.ts";

export type WorkResult = Pick<Outcome, "status" | "message" | "findings" | "output"> & {
  /** The files that the code wrote. */
  files?: string[];
};

export function workResultOf(findings: Finding[], output: string, checks: readonly CheckResult[] = []): WorkResult {
  const errors = findings.filter(({ severity }) => severity === "error");
  const failed = checks.filter(({ pass }) => !pass);
  const problems = [
    ...failed.map(({ label, expected, actual }) => messages().jobs.checkFailed(label, expected, actual)),
    ...errors.map(({ file, line, message }) => (file ? `${file}:${line}: ${message}` : message)),
  ];
  const status = problems.length === 0 ? "passed" : verdictOf(checks, findings) === "failed" ? "failed" : "unverified";
  return { status, message: problems[0] ?? "", findings, output };
}

export function refusalOf(result: VerifyResult, status: WorkResult["status"]): WorkResult {
  const refused = workResultOf(result.findings, result.cases[0]?.output ?? "", result.checks);
  return { ...refused, status, message: refused.message || result.notVerified.join(" ") };
}

function performCode({ work, filesFolder }: Job, drawing: Drawing): WorkResult {
  const { findings, output, files } = runWithoutCounting(drawing, { ...codeJobOf(work), scratchFolder: filesFolder });
  return { ...workResultOf(findings, output), files };
}

/** Verifies a task on the drawing, then runs it again without `v:setup`, so that no test entities are saved. */
async function performTask({ work, drawing: path, filesFolder }: Job, drawing: Drawing): Promise<WorkResult> {
  const task = loadTask(work.path, work);
  const here = { ...task.cases[0]!, name: basename(path), drawing: path };
  let result = await judge({ ...task, cases: [here] }, { level: "quick" });
  // A drawing that needs no change cannot show that the checks catch mistakes, so the task's own cases are run as well.
  if (result.verdict === "unverified" && result.changeGroups.length === 0) {
    result = await judge({ ...task, cases: [here, ...task.cases] }, { level: "quick" });
  }
  if (result.verdict !== "verified") return refusalOf(result, result.verdict);

  const checks = definesFunction(task.checks, "v:setup") ? "rules" : "all";
  const run = new CaseRunner(task, here, drawing).run({ withoutSetup: true, checks });
  if (filesFolder) run.session.files.saveTo(filesFolder);
  const findings = [...run.findings, ...scopeFindings(task, run), ...stateLeaks(task, run)];
  const files = run.session.fileChanges().map(({ path }) => path);
  return { ...workResultOf(findings, run.answer.output, run.checks), files };
}

function verbResult(error: ErrorInfo | undefined): WorkResult {
  const kind = error?.code === "unsupported" ? "unsupported" : "error";
  return workResultOf(error ? [{ ...error, kind, severity: "error" }] : [], "");
}

async function performBatch(job: Job, drawing: Drawing): Promise<WorkResult> {
  const { work, drawing: path, filesFolder, fontFolders } = job;
  const { batch, readItems } = await import("../verbs/batch.ts");
  const { VerbSession } = await import("../verbs/core/session.ts");
  const { writeFiles, writesFiles } = await import("./write-files.ts");
  const items = readItems(work.path);
  const options = { folder: dirname(work.path), fontFolders };
  if (filesFolder && items.every(writesFiles)) {
    const { error, files } = await writeFiles(options, items, path, filesFolder);
    return { ...verbResult(error), files };
  }
  const session = new VerbSession(options);
  const scope = { drawing, session, force: false, results: [], result: [] };
  const call: Call = { session, dwg: drawing.path, withDrawing: async (run) => run(scope) };
  const { error } = await batch.run({ items } as never, call);
  if (error) drawing.journal.rollback(drawing.journal.opening);
  return verbResult(error);
}

/** Performs a job's work, and leaves the result in `drawing`. */
export async function perform(job: Job, drawing: Drawing): Promise<WorkResult> {
  const performers = { routine: performCode, script: performCode, task: performTask, batch: performBatch };
  return performers[job.work.kind](job, drawing);
}
