// Prepares a task for running: rejects it if it is invalid, lints its files, and opens its drawings.
import { catalogue } from "../../autocad/catalogue.ts";
import type { Finding } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import { parseTarget } from "../../base/target.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { lintFiles } from "../../lisp/lint/lint.ts";
import { blankDrawing, openDrawing } from "../../storage/open.ts";
import { checkRules } from "../rules/validate.ts";
import { faultOfRun } from "../task/run-call.ts";
import { badTask, type Task, type TaskSource } from "../task/task.ts";
import { type CaseRun, CaseRunner } from "./case-run.ts";
import { CHECK_FUNCTIONS } from "./check-script.ts";
import { checkScopeRules } from "./scope.ts";

export function lintSource(task: Task, { name, text }: TaskSource, known: readonly string[] = []): Finding[] {
  return lintFiles([{ file: name, text }], { catalogue, target: parseTarget(task.target), known }).flatMap(
    ({ findings }) => findings,
  );
}

export const lintChecks = (task: Task): Finding[] =>
  lintSource(task, task.checks, Object.keys(CHECK_FUNCTIONS)).filter(({ severity }) => severity === "error");

/** Makes a runner for each case, opening each of the task's drawings only once. */
export async function runnersOf(task: Task, beat: () => void = () => {}): Promise<CaseRunner[]> {
  checkScopeRules(task);
  checkRules(task.rules, Math.max(...task.cases.map(({ inputs = [] }) => inputs.length)));
  const drawings = new Map<string | undefined, Drawing>();
  const runners: CaseRunner[] = [];
  for (const taskCase of task.cases) {
    const fault = faultOfRun(taskCase.run);
    if (fault) throw badTask(fault);
    const path = taskCase.drawing;
    const drawing = drawings.get(path) ?? (path ? await openDrawing(path) : blankDrawing());
    drawings.set(path, drawing);
    runners.push(new CaseRunner(task, taskCase, drawing, beat));
    beat();
  }
  return runners;
}

/** Whether the task's top-level `run` is no real case, and only supplies defaults to the named cases. */
export function onlyGivesDefaults({ task, taskCase }: CaseRunner, run: CaseRun): boolean {
  if (taskCase.name !== "" || task.cases.length === 1) return false;
  return run.ranOutOfInputs ? !taskCase.inputs : run.passed && !run.checks.some(({ layer }) => layer === "after");
}

/** Reports rules that select nothing in any case. Such a rule is untested, and its selector may be misspelt. */
export function unusedRules({ rules }: Task, runs: readonly CaseRun[]): Finding[] {
  return rules.flatMap((_, at): Finding[] => {
    const isUsed = runs.some(({ ruleResults }) => ruleResults[at]?.subjects !== 0);
    const [message, suggestion] = messages().rules.noSubject(at + 1);
    return isUsed ? [] : [{ kind: "weak-checks", severity: "warning", message, suggestion }];
  });
}
