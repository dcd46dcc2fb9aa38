import { availableParallelism } from "node:os";
import type { Command } from "commander";
import { hasModel } from "../../../agent/model/endpoint.ts";
import { messages } from "../../../base/messages/messages.ts";
import { packagePath } from "../../../base/package.ts";
import { loadSettings } from "../../../base/settings.ts";
import type { ModelScore } from "../../../jobs/eval-model.ts";
import { type EvalTask, loadEvalTask } from "../../../jobs/eval-tasks.ts";
import { scoreTask, totalScore, type VerifierScore } from "../../../jobs/eval-verifier.ts";
import { taskFolders } from "../../../verify/task/folders.ts";
import { verifyTask } from "../../../verify/verify.ts";
import { type AgentOptions, addModelOptions } from "../agent-console.ts";
import { printProgress, printResult } from "../output.ts";

async function scoreEach<Score>(
  tasks: EvalTask[],
  lanes: number,
  score: (task: EvalTask) => Promise<Score>,
): Promise<Score[]> {
  const scores: Score[] = [];
  const waiting = tasks.entries();
  const lane = async (): Promise<void> => {
    for (const [index, task] of waiting) {
      printProgress(`[${index + 1}/${tasks.length}] ${task.name}`);
      scores[index] = await score(task);
    }
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  return scores;
}

function describeVerifier({ references, faults, tasks }: VerifierScore): string {
  const words = messages().cli;
  const misses = tasks.flatMap(({ name, reference, faults: scored }) => [
    ...(reference === "verified" ? [] : [words.referenceIs(name, reference)]),
    ...scored.filter(({ verdict }) => verdict === "verified").map((fault) => words.faultVerified(name, fault.name)),
  ]);
  return [...misses, words.verifierScore(references, faults)].join("\n");
}

function describeModel({ total, firstTry, afterRepair, falseDeliveries, tokens, tasks }: ModelScore): string {
  const rate = (count: number): string => messages().cli.share(count, total, Math.round((100 * count) / total));
  return [
    ...tasks.map(({ name, claimed, delivered }) => messages().cli.modelTask(name, claimed, delivered)),
    messages().cli.modelScore(rate(firstTry), rate(afterRepair), falseDeliveries, tokens),
  ].join("\n");
}

export function define(command: Command): void {
  addModelOptions(command)
    .argument("[folders...]", "task folders; by default the model-written set that ships with cadproof")
    .option("--verifier", "score the verifier even though a model is set")
    .action(async (given: string[], options: AgentOptions & { verifier?: boolean }) => {
      const tasks = (await taskFolders(given.length ? given : [packagePath("eval-tasks")])).map(loadEvalTask);
      const settings = loadSettings(options);
      if (options.verifier || !hasModel(settings)) {
        const score = totalScore(await scoreEach(tasks, availableParallelism(), (task) => scoreTask(task, verifyTask)));
        return printResult(options, score, describeVerifier);
      }
      const { attemptTask, totalModelScore } = await import("../../../jobs/eval-model.ts");
      const score = totalModelScore(await scoreEach(tasks, 1, (task) => attemptTask(task, settings)));
      printResult(options, score, describeModel);
    });
}
