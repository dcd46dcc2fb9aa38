// Runs jobs in a real CAD program, which works on a copy of each drawing and saves it itself.

import { basename } from "node:path";
import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { namedChanges } from "../drawing/diff/changes.ts";
import { runOnCopy, sourcesOf } from "../hosts/real/code.ts";
import { type Copy, exchange } from "../hosts/real/exchange.ts";
import { type Host, noProgram } from "../hosts/real/host.ts";
import { formatOf, savedBytes, savedName, saveStep } from "../hosts/real/saving.ts";
import { type Confirm, screen } from "../hosts/real/screening.ts";
import { BEFORE, copyOf, patchSteps, readSnapshot, requireSuccess, snapshotStep } from "../hosts/real/snapshots.ts";
import { runCaseOnHost } from "../verify/host/case-run.ts";
import { requireCopies, verifyOnHost } from "../verify/host/verify.ts";
import { definesFunction } from "../verify/run/check-script.ts";
import { loadTask } from "../verify/task/task.ts";
import { codeJobOf, type Executor, type Job } from "./job.ts";
import { perform, refusalOf, workResultOf } from "./perform.ts";
import { type FinishedWork, runJob } from "./run-job.ts";

type HostPerformer = (host: Host, job: Job, copy: Copy, confirm: Confirm) => Promise<FinishedWork>;

const performCode: HostPerformer = async (host, { work }, copy, confirm) => {
  const code = codeJobOf(work);
  await screen(host, sourcesOf(code), confirm);
  const { result, changes, bytes } = await runOnCopy(host, code, copy, true);
  return { result: workResultOf(result.findings, result.output), changes, encode: () => bytes! };
};

/** Verifies a task on the drawing, then runs it once more without `v:setup`, so that no test entities are saved. */
const performTask: HostPerformer = async (host, { work, drawing }, copy, confirm) => {
  const task = loadTask(work.path, work);
  const here = { ...task.cases[0]!, name: basename(drawing), drawing };
  const options = { level: "quick", confirm } as const;
  let result = await verifyOnHost(host, { ...task, cases: [here] }, options);
  if (result.verdict === "unverified" && result.program && result.changeGroups.length === 0)
    result = await verifyOnHost(host, { ...task, cases: [here, ...task.cases] }, options);
  if (result.verdict !== "verified")
    return { result: refusalOf(result, result.verdict), changes: [], encode: () => copy.bytes };
  const withoutChecks = definesFunction(task.checks, "v:setup");
  const prompts = result.cases[0]?.prompts;
  const caseRun = await runCaseOnHost(host, task, here, { withoutSetup: true, withoutChecks, saving: copy, prompts });
  const { findings, output, checks, changes, saved } = caseRun;
  return { result: workResultOf(findings, output, checks), changes, encode: () => saved! };
};

const performBatch: HostPerformer = async (host, job, copy) => {
  const snapshot = await exchange(host, { needs: "read", copy, lines: [snapshotStep(BEFORE)], files: [BEFORE] });
  const drawing = await readSnapshot(snapshot.file(BEFORE), job.drawing);
  const result = await perform(job, drawing);
  const { opening } = drawing.journal;
  const encode = async (): Promise<Buffer> => {
    const format = formatOf(copy.bytes);
    const lines = [...patchSteps(drawing, drawing.journal.changesSince(opening)), saveStep(format)];
    const patched = await exchange(host, { needs: "change", copy, lines, files: [savedName(format)] });
    return savedBytes(requireSuccess(patched), format);
  };
  return { result, changes: namedChanges(drawing, opening), encode };
};

const PERFORMERS = { routine: performCode, script: performCode, task: performTask, batch: performBatch };

/** Makes an executor for a real CAD host. It throws at once if the host is missing, before any job is taken. */
export async function hostExecutor(host: Host, confirm: Confirm): Promise<Executor> {
  requireCopies(host, messages().jobs.workOnFolders);
  if ((await host.instances()).length === 0)
    throw host.isAttended ? new CadproofError("host-not-running", messages().jobs.noRunningProgram) : noProgram();
  const answers = new Map<string, ReturnType<Confirm>>();
  const confirmOnce: Confirm = (risks) => {
    if (!answers.has(risks.join())) answers.set(risks.join(), confirm(risks));
    return answers.get(risks.join())!;
  };
  const performer = (job: Job, original: Buffer): Promise<FinishedWork> =>
    PERFORMERS[job.work.kind](host, job, copyOf(job.drawing, original), confirmOnce);
  return { capacity: host.capacity, run: (job) => runJob(job, performer), close: async () => {} };
}
