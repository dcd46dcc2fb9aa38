import { existsSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { stringify } from "yaml";
import { readBytes, writeAtomically } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { DELIVERY_TARGET } from "../../../base/target.ts";
import { moveAside, writeDelivery } from "../../../verify/report/delivery.ts";
import { taskPictures } from "../../../verify/report/html/task-pictures.ts";
import { describeEffort } from "../../../verify/report/report.ts";
import { problemsIn } from "../../evidence.ts";
import { routineBrokenBy } from "../../funlib/replacement.ts";
import { exclusively } from "../../gates/file-changes.ts";
import { notVerified } from "../../gates/outcome.ts";
import type { Outcome, Run } from "../../run.ts";
import { storeRoutine } from "../../store/routines.ts";
import { freshPath, isPlainWindowsName } from "../../workspace.ts";
import type { Candidate, Engineering } from "./engineering.ts";

/** Finds the function name in a Lisp call, for use as a file name, and whether it is a command (`c:`). */
function routineIn(call: string): { name: string; isCommand: boolean } {
  const [, prefix, name = "routine"] = /\(\s*(c:)?([\p{L}\p{N}_:-]+)/iu.exec(call) ?? [];
  return { name, isCommand: prefix !== undefined };
}

function fileStemOf(call: string): string {
  const stem = routineIn(call).name.replaceAll(":", "-");
  return isPlainWindowsName(stem) && !/^(verify|acad|acaddoc)$/i.test(stem) ? stem : `${stem}-routine`;
}

/** Returns the path of a new delivery folder in the workspace, named after the routine. */
export const freshFolder = (run: Run, call: string): string =>
  freshPath(join(run.folder, "deliveries", fileStemOf(call)));

function howToRun(file: string, call: string): string {
  const { name, isCommand } = routineIn(call);
  return messages().agent.code.howToRun(file, isCommand ? name.toUpperCase() : call);
}

/** Writes files into the delivery folder. An existing file with different content is first renamed to a backup. */
export function addToFolder(folder: string, files: Record<string, string | Buffer>): string[] {
  return Object.entries(files).map(([name, content]) => {
    const path = join(folder, name);
    if (existsSync(path) && !readBytes(path).equals(Buffer.from(content))) moveAside(path);
    writeAtomically(path, content);
    return path;
  });
}

/** Builds the text of task.yaml for a folder. It refers to the drawing at its present location. */
export function specFor(folder: string, spec: Candidate["checks"]["spec"]): string {
  return stringify({ ...spec, drawing: spec.drawing && relative(folder, spec.drawing).replaceAll(sep, "/") });
}

function failureAnalysis({ stops, attempts, best }: Engineering): string {
  const words = messages().agent.code;
  const tried = attempts.flatMap(({ change, problems }, index) => [
    words.attempt(index + 1, change),
    ...problems.slice(0, 2).map((problem) => `  ${problem}`),
  ]);
  const stuck = best ? [words.stuckAt, ...problemsIn(best.result).map((problem) => `  ${problem}`)] : [];
  return [...stops, ...tried, ...stuck].join("\n") || words.noRoutine;
}

function answerFor(
  { routine, result, opinions }: Candidate,
  { changedChecks, stops }: Engineering,
  usage: string,
  ending: string[],
): string {
  const changes = changedChecks.length;
  const words = messages().agent.code;
  const facts = [...problemsIn(result), ...(changes ? [words.checksChanged(changes)] : []), ...ending];
  if (!result.ok) return notVerified([words.handedOver, usage, ...stops, ...facts], routine.summary);
  const proof = `${describeEffort(result)} ${words.ranIn(result.target)}`;
  const untried = result.level === "quick" && messages().verify.quickLevel;
  return [`${words.verified} ${usage}`, routine.summary, proof, untried, ...opinions, ...facts]
    .filter(Boolean)
    .join("\n");
}

/** Writes the delivery folder, or only an analysis of the failure, and composes the answer to the user. */
export async function handOver(run: Run, work: Engineering, dataFiles: string[]): Promise<Outcome> {
  const { best, changedChecks, deliverable } = work;
  const words = messages().agent.code;
  const attempts = work.attempts.length;
  const analysis = deliverable ? undefined : failureAnalysis(work);
  if (!best) {
    const target = run.settings.target ?? DELIVERY_TARGET;
    const nothing = {
      checks: [],
      findings: [],
      changes: { added: 0, modified: 0, removed: 0 },
      notVerified: [analysis],
    };
    const data = { verdict: "failed", host: "embedded", target, ...nothing, failureAnalysis: analysis };
    return { status: "failed", answer: notVerified([words.nothingDelivered, analysis!]), attempts, data };
  }
  const { routine, checks, task, result } = best;
  const breaks = result.ok ? await routineBrokenBy(run, task.main.text) : undefined;
  storeRoutine(
    { "task.yaml": stringify(checks.spec), "verify.lsp": checks.script, "main.lsp": task.main.text },
    {
      conversation: run.conversation,
      request: task.request,
      verdict: result.verdict,
      account: analysis ?? routine.summary ?? "",
      breaks,
    },
  );
  const pictures = await taskPictures(task, result, run.settings.fontFolders);
  return exclusively(run.folder, () => {
    const call = task.cases[0]?.run ?? "";
    const folder = run.request.out ?? freshFolder(run, call);
    const named = `${fileStemOf(call)}.lsp`;
    const { summary, limits } = routine;
    const notes = deliverable
      ? { file: named, summary, limits, changedChecks }
      : { changedChecks, failureAnalysis: analysis };
    const written = writeDelivery(folder, task, result, notes, pictures);
    const common = { status: result.verdict, verification: result, attempts };
    const report = `${words.report} ${written.report}`;
    if (analysis) {
      const answer = notVerified([words.nothingDelivered, analysis, report]);
      return { ...common, answer, files: Object.values(written), data: { failureAnalysis: analysis } };
    }
    const data = Object.fromEntries(dataFiles.map((file) => [basename(file), readBytes(file)]));
    const beside = addToFolder(folder, {
      ...data,
      ...(named.toLowerCase() !== "main.lsp" && { [named]: readBytes(join(folder, "main.lsp")) }),
      "task.yaml": specFor(folder, checks.spec),
      "verify.lsp": checks.script,
    });
    run.state.lastDelivery = folder;
    run.saveState();
    const answer = answerFor(best, work, howToRun(join(folder, named), call), [
      ...(breaks ? [words.notInLibrary] : []),
      report,
    ]);
    return {
      ...common,
      answer,
      delivery: folder,
      files: [...Object.values(written), ...beside],
      data: { code: task.main.text },
    };
  });
}
