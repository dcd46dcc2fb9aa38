import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Conversation } from "../agent/conversation.ts";
import { type AgentEvent, noUsage, type Status, type Usage } from "../agent/events.ts";
import { languageOf } from "../base/language.ts";
import type { Settings } from "../base/settings.ts";
import type { Verdict } from "../verify/result.ts";
import type { Task } from "../verify/task/task.ts";
import { verifyTask } from "../verify/verify.ts";
import type { EvalTask } from "./eval-tasks.ts";

export interface ModelAttempt {
  name: string;
  /** The status that the `code` agent reported for its own work. */
  claimed: Status;
  /** The hidden checks' verdicts on the model's first routine, and on the one delivered. */
  firstTry: Verdict;
  delivered: Verdict;
  usage: Usage;
}

export interface ModelScore {
  ok: boolean;
  total: number;
  firstTry: number;
  afterRepair: number;
  /** How many routines were delivered as verified but fail the hidden checks. */
  falseDeliveries: number;
  tokens: number;
  tasks: ModelAttempt[];
}

function requestFor({ request, cases }: Task): string {
  const { run } = cases[0]!;
  return languageOf(request) === "zh" ? `${request}\n调用方式：${run}` : `${request}\nIt is called as ${run}`;
}

async function hiddenVerdict(task: Task, text: string | undefined): Promise<Verdict> {
  return text === undefined ? "failed" : (await verifyTask({ ...task, main: { ...task.main, text } })).verdict;
}

/** Has the model attempt a task from its request alone, in an empty folder, without its checks or reference routine. */
export async function attemptTask({ name, task }: EvalTask, settings: Settings): Promise<ModelAttempt> {
  const folder = mkdtempSync(join(tmpdir(), "cadproof-eval-"));
  const drafts: string[] = [];
  let usage = noUsage();
  const onEvent = (event: AgentEvent): void => {
    if (event.type === "draft" && event.name === "main.lsp") drafts.push(event.text);
    if (event.type === "usage") usage = event.usage;
  };
  try {
    const conversation = new Conversation({
      folder,
      settings: { ...settings, target: task.target, cacheSeconds: 0, lispFolders: [] },
    });
    const request = { agent: "code", message: requestFor(task), drawing: task.cases[0]!.drawing };
    const { status, delivery } = await conversation.send(request, { onEvent });
    const firstTry = await hiddenVerdict(task, drafts[0]);
    const delivered = await hiddenVerdict(task, status !== "failed" && delivery ? drafts.at(-1) : undefined);
    return { name, claimed: status, firstTry, delivered, usage };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function totalModelScore(tasks: ModelAttempt[]): ModelScore {
  const falseDeliveries = tasks.filter(
    ({ claimed, delivered }) => claimed === "verified" && delivered === "failed",
  ).length;
  return {
    ok: falseDeliveries === 0,
    total: tasks.length,
    firstTry: tasks.filter(({ firstTry }) => firstTry === "verified").length,
    afterRepair: tasks.filter(({ delivered }) => delivered === "verified").length,
    falseDeliveries,
    tokens: tasks.reduce((sum, { usage }) => sum + usage.inputTokens + usage.outputTokens, 0),
    tasks,
  };
}
