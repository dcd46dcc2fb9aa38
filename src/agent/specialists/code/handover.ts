import { existsSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { stringify } from "yaml";
import { readBytes, writeAtomically } from "../../../base/files.ts";
import { DELIVERY_TARGET } from "../../../base/target.ts";
import { moveAside, writeDelivery } from "../../../verify/report/delivery.ts";
import { taskPictures } from "../../../verify/report/html/task-pictures.ts";
import { problemsIn } from "../../evidence.ts";
import { exclusively } from "../../gates/file-changes.ts";
import { notVerified } from "../../gates/heading.ts";
import type { Outcome, Run } from "../../run.ts";
import { storeRoutine } from "../../store/routines.ts";
import { freshPath } from "../../workspace.ts";
import type { Engineering, Trial } from "./engineering.ts";
import { CODE_WORDS } from "./words.ts";

/** A new folder in the workspace, named after the routine. */
export function freshFolder(run: Run, call: string): string {
  const name = /\(\s*(?:c:)?([\p{L}\p{N}_-]+)/iu.exec(call)?.[1] ?? "routine";
  return freshPath(join(run.folder, "deliveries", name));
}

/** Writes files beside the report, keeping any different ones that were there. */
export function addToFolder(folder: string, files: Record<string, string | Buffer>): string[] {
  return Object.entries(files).map(([name, content]) => {
    const path = join(folder, name);
    if (existsSync(path) && !readBytes(path).equals(Buffer.from(content))) moveAside(path);
    writeAtomically(path, content);
    return path;
  });
}

/** task.yaml for a folder: the drawing stays where it is. */
export function specFor(folder: string, spec: Trial["checks"]["spec"]): string {
  return stringify({ ...spec, drawing: spec.drawing && relative(folder, spec.drawing).replaceAll(sep, "/") });
}

function failureAnalysis(run: Run, { stops, attempts, best }: Engineering): string {
  const words = CODE_WORDS[run.language];
  const tried = attempts.flatMap(({ change, problems }, index) => [
    words.attempt(index + 1, change),
    ...problems.slice(0, 2).map((problem) => `  ${problem}`),
  ]);
  const stuck = best ? [words.stuckAt, ...problemsIn(best.result).map((problem) => `  ${problem}`)] : [];
  return [...stops, ...tried, ...stuck].join("\n") || words.noRoutine;
}

function answerFor(
  run: Run,
  { routine, result }: Trial,
  { changedChecks, stops }: Engineering,
  paths: string[],
): string {
  const changes = changedChecks.length;
  const words = CODE_WORDS[run.language];
  const facts = [...problemsIn(result), ...(changes ? [words.checksChanged(changes)] : []), ...paths];
  if (!result.ok) return notVerified(run, [words.handedOver, ...stops, ...facts], routine.summary);
  return [words.verified(result.checks.length, result.target), routine.summary, ...facts].filter(Boolean).join("\n");
}

/** Writes the delivery, or only the failure analysis, and words the answer. */
export async function handOver(run: Run, work: Engineering, dataFiles: string[]): Promise<Outcome> {
  const { best, changedChecks, deliverable } = work;
  const words = CODE_WORDS[run.language];
  const attempts = work.attempts.length;
  const analysis = deliverable ? undefined : failureAnalysis(run, work);
  if (!best) {
    const target = run.settings.target ?? DELIVERY_TARGET;
    const nothing = {
      checks: [],
      findings: [],
      changes: { added: 0, modified: 0, removed: 0 },
      notVerified: [analysis],
    };
    const data = { verdict: "failed", host: "embedded", target, ...nothing, failureAnalysis: analysis };
    return { status: "failed", answer: notVerified(run, [words.nothingDelivered, analysis!]), attempts, data };
  }
  const { routine, checks, task, result } = best;
  storeRoutine(
    { "task.yaml": stringify(checks.spec), "verify.lsp": checks.script, "main.lsp": task.main.text },
    {
      conversation: run.conversation,
      request: task.request,
      verdict: result.verdict,
      account: analysis ?? routine.summary ?? "",
    },
  );
  const pictures = await taskPictures(task, result, run.settings.fontFolders);
  return exclusively(run.folder, () => {
    const folder = run.request.out ?? freshFolder(run, task.cases[0]!.run);
    const { summary, limits } = routine;
    const notes = deliverable ? { summary, limits, changedChecks } : { changedChecks, failureAnalysis: analysis };
    const written = writeDelivery(folder, task, result, notes, pictures);
    const common = { status: result.verdict, verification: result, attempts };
    const report = `${words.report} ${written.report}`;
    if (analysis) {
      const answer = notVerified(run, [words.nothingDelivered, analysis, report]);
      return { ...common, answer, files: Object.values(written), data: { failureAnalysis: analysis } };
    }
    const data = Object.fromEntries(dataFiles.map((file) => [basename(file), readBytes(file)]));
    const beside = addToFolder(folder, {
      ...data,
      "task.yaml": specFor(folder, checks.spec),
      "verify.lsp": checks.script,
    });
    run.state.lastDelivery = folder;
    run.saveState();
    const answer = answerFor(run, best, work, [`${words.routine} ${written.main}`, report]);
    return {
      ...common,
      answer,
      delivery: folder,
      files: [...Object.values(written), ...beside],
      data: { code: task.main.text },
    };
  });
}
