import { basename, dirname } from "node:path";
import { Conversation } from "../../../agent/conversation.ts";
import type { RunResult } from "../../../agent/events.ts";
import type { Request } from "../../../agent/run.ts";
import { listConversations } from "../../../agent/store/conversation-log.ts";
import type { Decision } from "../../../agent/user-actions.ts";
import { orUndefined } from "../../../base/errors.ts";
import { readBytes, writeAtomically } from "../../../base/files.ts";
import type { Settings } from "../../../base/settings.ts";
import { usualFontFolders } from "../../../text/fonts.ts";
import type { ActiveRun, Runs } from "../runs.ts";
import type { Basis } from "./change-log.ts";
import { keepCounterexamples } from "./counterexamples.ts";
import type { Project } from "./project.ts";
import { copyXrefsBeside } from "./project-files.ts";
import { type RoutineOrder, runRoutine } from "./routine-work.ts";
import type { Change, PendingChoice } from "./types.ts";

export const fontFoldersOf = (settings: Settings): string[] => [...settings.fontFolders, ...usualFontFolders()];

/** The standard files of a delivery folder. Any others are data that its routine reads. */
const TASK_FILES = ["main.lsp", "verify.lsp", "task.yaml", "REPORT.md", "report.html"];

/** Builds the `RoutineOrder` that runs the routine which an agent request delivered, or returns undefined if there is none. */
export function orderFor(
  result: RunResult,
  title: string,
  request: Change["request"],
  settings: Settings,
): RoutineOrder | undefined {
  const { delivery, data, verification, files } = result;
  if (!delivery || !verification || typeof data?.code !== "string") return undefined;
  return {
    code: data.code,
    call: verification.cases[0]?.run,
    target: verification.target,
    fontFolders: fontFoldersOf(settings),
    files: files
      .filter((path) => dirname(path) === delivery && !TASK_FILES.includes(basename(path)))
      .map((path) => ({ name: basename(path), bytes: readBytes(path) })),
    delivery: { source: "delivery", title, verdict: verification.verdict, request },
  };
}

/** Reads what a save lost from an agent tool's output, whose first line is the verb's reply as JSON. */
function lossesIn(output: string): string[] {
  const lost = orUndefined(() => JSON.parse(output.split("\n", 1).join("")).lost);
  return Array.isArray(lost) ? lost.map(String) : [];
}

/** Makes the agent's own edits the pending change, and then runs any routine that it delivered on the same drawing. */
async function takeResult(
  project: Project,
  run: ActiveRun,
  title: string,
  basis: Basis,
  settings: Settings,
  signal: AbortSignal,
): Promise<void> {
  const losses: string[] = [];
  for await (const event of run.events(run.conversation.events.length)) {
    const verified = event.type === "verdict" ? event.result : event.type === "done" && event.result.verification;
    if (event.type === "tool-end") losses.push(...lossesIn(event.output));
    if (verified) keepCounterexamples(project.files, verified);
  }
  const result = await run.result.catch((error) => (error.code === "cancelled" ? "stopped" : undefined));
  if (result === "stopped") return;
  const { id, events } = run.conversation;
  const request = { conversation: id, event: events.length - 1 };
  const { agentCopy } = project.files;
  let drawing = basis;
  if (!readBytes(agentCopy).equals(readBytes(basis.path))) {
    const verdict = result?.status === "verified" || result?.status === "failed" ? result.status : "unverified";
    const change = project.changes.propose(agentCopy, { source: "agent", title, verdict, losses, request }, basis);
    drawing = project.changes.basisFor({ continues: change.id });
  }
  const order = result && orderFor(result, title, request, settings);
  if (order && !settings.readOnly) await runRoutine(project, order, drawing, signal);
}

/** Tells the model and its gates which changes the user has kept or dropped. */
export function tellAgent({ stored }: Project, decision: Decision): void {
  const isStored = listConversations().some(({ id }) => id === stored.conversation);
  if (isStored) new Conversation({ id: stored.conversation }).noteDecision(decision);
}

/** Sends a request to the agent. It edits its own copy, so the pending change stays unless the request makes another. */
export function askAgent(
  project: Project,
  runs: Runs,
  request: Request & PendingChoice,
  settings: Settings,
  attended: boolean,
): ActiveRun {
  project.requireIdle();
  const basis = project.changes.basisFor(request);
  const { stored, files } = project;
  writeAtomically(files.agentCopy, readBytes(basis.path));
  copyXrefsBeside(files.agentCopy, stored.source?.xrefs ?? []);
  const folder = dirname(files.agentCopy);
  const confined = { ...settings, allowedFolders: [folder] };
  const options = { folder, settings: confined, attended, worksOnCopy: true };
  const conversation = new Conversation({ id: stored.conversation, ...options });
  const run = runs.start(conversation, { ...request, drawing: files.agentCopy });
  stored.conversation = conversation.id;
  stored.title ??= request.message;
  project.performUnattended("agent", (signal) => {
    signal.addEventListener("abort", () => run.cancel());
    return takeResult(project, run, request.message, basis, settings, signal);
  });
  return run;
}
