// Judges a task's rules on the snapshots that a real CAD program made before and after the routine.
import type { AnswerKind } from "../../autocad/input/expected.ts";
import { openSession } from "../../autocad/open-session.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { plainOf } from "../meaning/reply.ts";
import type { CheckResult } from "../result.ts";
import { drawingAt, RuleSet } from "../rules/judge.ts";
import { ruleChecks } from "../run/check-script.ts";
import { givenIn, ruleVariables } from "../run/given.ts";
import { RUN_FILE } from "../task/run-call.ts";
import type { Task, TaskCase } from "../task/task.ts";

/**
 * Judges the rules on `after`, whose journal holds the CAD program's changes. `answer.value` is the routine's result as a Lisp
 * literal. Rules about files are left to the engine's run, since a snapshot has no files.
 */
export function judgeSnapshots(
  task: Task,
  taskCase: TaskCase,
  after: Drawing,
  answer: { value: string; output: string },
  kinds: readonly (AnswerKind | undefined)[],
): CheckResult[] {
  if (task.rules.length === 0) return [];
  const { journal } = after;
  const before = drawingAt(after, journal.opening);
  const given = givenIn(openSession({ drawing: before }), taskCase.inputs ?? [], kinds);
  const value = plainOf(parseSource(answer.value, RUN_FILE).forms[0]?.value ?? null);
  const rules = task.rules.map((rule) => ({ ...rule, file: undefined }));
  const changes = journal.changesSince(journal.opening).filter((change) => change.kind === "record");
  const ruleSet = new RuleSet(rules, before, ruleVariables(given, taskCase.run, before));
  return ruleChecks(
    ruleSet.judge(after, changes, { value, output: answer.output, files: new Map() }).results,
    taskCase.name,
  );
}
