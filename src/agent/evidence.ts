import type { Finding } from "../base/findings.ts";
import { messages } from "../base/messages/messages.ts";
import { inCase } from "../verify/evidence.ts";
import { describeFinding } from "../verify/report/report.ts";
import type { CheckResult, VerifyResult } from "../verify/result.ts";
import { NUMBER } from "../verify/spoil/answer.ts";
import type { Task } from "../verify/task/task.ts";
import { verifyTask } from "../verify/verify.ts";
import type { Run } from "./run.ts";

const MOST_LINES = 30;
const MOST_TRACED = 8;
/** What is said in place of the findings that quote a case's values. */
const WITHHELD: Partial<Record<Finding["kind"], string>> = {
  "special-casing": "the result does not follow from its input.",
  "weak-checks": "the checks leave the result in doubt. The details would give the case away.",
};

/** Verifies a task with the run's level, progress and cancellation. `rival` is a second routine that must agree. */
export function verifyFor(run: Run, task: Task, rival?: string): Promise<VerifyResult> {
  const onProgress = (text: string): void => run.emit({ type: "progress", text });
  return verifyTask(task, { level: run.request.level, signal: run.signal, onProgress, rival });
}

/** A finding about the held-out case, without what would give that case away. Some kinds quote its values. */
function withheld(finding: Finding, heldOut: string | undefined, all: readonly Finding[]): Finding {
  if (!heldOut || !finding.message.startsWith(inCase(heldOut))) return finding;
  const own = finding.message.slice(inCase(heldOut).length);
  const isKnown = all.some(({ message }) => !message.startsWith(inCase(heldOut)) && message.endsWith(own));
  const rest = isKnown ? own : (WITHHELD[finding.kind] ?? own);
  return { ...finding, message: `In the case kept from you: ${rest}`, counterexample: undefined, variables: undefined };
}

/** What a repair needs beyond the finding's sentence: the small drawing on which it went wrong, and the variables. */
function detailsOf({ counterexample, variables = {} }: Finding): string[] {
  const { entities = [], settings = {}, inputs = [] } = counterexample ?? {};
  const pairs = (values: object): string =>
    Object.entries(values)
      .map((pair) => pair.join("="))
      .join(" ");
  const details = {
    drawing: entities.join("; "),
    settings: pairs(settings),
    inputs: inputs.length ? JSON.stringify(inputs) : "",
    variables: pairs(variables),
  };
  return Object.entries(details).flatMap(([name, text]) => (text ? `  ${name}: ${text}` : []));
}

type Problems = Pick<VerifyResult, "checks" | "findings"> & Partial<Pick<VerifyResult, "changeGroups">>;

/** What went wrong in a verification, a line each. */
export const problemsIn = (result: Problems): string[] => listProblems(result, undefined, () => []);

/** The same for a model that is to repair it. Of the `heldOut` case, it learns only which check failed. */
export const problemsToRepair = (result: Problems, heldOut?: string): string[] => [
  ...listProblems(result, heldOut, (finding) => (finding.severity === "error" ? detailsOf(finding) : [])),
  ...tracedChanges(result, heldOut),
];

/** Which line made or changed what, in the cases whose checks failed. */
function tracedChanges({ checks, changeGroups = [] }: Problems, heldOut: string | undefined): string[] {
  const failed = new Set(checks.flatMap(({ pass, case: name }) => (pass || name === heldOut ? [] : name)));
  return changeGroups
    .filter((group) => failed.has(group.case) && group.lines?.length)
    .slice(0, MOST_TRACED)
    .map(
      ({ lines, action, count, type, examples }) =>
        `trace ${lines?.join(" ")}: ${action} ${count} ${type}, such as ${examples[0]}`,
    );
}

/** A check's label may quote the case's values. A rule's holds only the rule's number, which is the same in every case. */
function withheldLabel(label: string): string {
  const isRule = label === messages().rules.label(Number(label.match(NUMBER)?.[0]));
  return isRule ? `${label}, the same rule as in the other cases, on other data` : label.replace(NUMBER, "#");
}

function listProblems(
  result: Problems,
  heldOut: string | undefined,
  details: (finding: Finding) => string[],
): string[] {
  const describe = ({ case: name, layer, label, expected, actual }: CheckResult): string =>
    name === heldOut
      ? `FAIL in the case kept from you: ${withheldLabel(label)}`
      : `FAIL ${name && `[${name}] `}v:${layer} "${label}": expected ${expected}, got ${actual}`;
  const lines = [
    ...new Set(result.checks.filter(({ pass }) => !pass).map(describe)),
    ...result.findings
      .map((finding) => withheld(finding, heldOut, result.findings))
      .map((finding) => [`${finding.severity} ${describeFinding(finding)}`, ...details(finding)].join("\n")),
  ];
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), `(+${lines.length - MOST_LINES})`] : lines;
}

export function describeResult(result: VerifyResult): string {
  const { verdict, checks, spoiled, unnoticed } = result;
  return [
    `${verdict}: ${checks.filter(({ pass }) => pass).length} of ${checks.length} checks passed, and they rejected ` +
      `${spoiled.noticed} of ${spoiled.tried} spoiled results.`,
    ...problemsToRepair(result),
    ...unnoticed.flatMap(({ description, essential }) =>
      essential ? `The checks did not notice: ${description}` : [],
    ),
  ].join("\n");
}
