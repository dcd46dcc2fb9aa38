import type { Finding, FindingKind } from "../base/findings.ts";
import { messages } from "../base/messages/messages.ts";
import { inCase } from "../verify/evidence.ts";
import { describeEffort, describeFinding } from "../verify/report/report.ts";
import type { CheckResult, VerifyResult } from "../verify/result.ts";
import { NUMBER } from "../verify/spoil/answer.ts";
import type { Task } from "../verify/task/task.ts";
import { TRIAL_NAMES } from "../verify/trials/names.ts";
import { verifyTask } from "../verify/verify.ts";
import { asData } from "./prompts.ts";
import type { Run } from "./run.ts";

const MOST_LINES = 30;
const MOST_TRACED = 8;
/** The kinds of finding that only name something in the code. Any other kind may quote the values of its test case. */
const ABOUT_CODE: readonly FindingKind[] = ["syntax", "unknown-function", "dialect", "version", "unsupported"];

/** Verifies a task with the run's level, progress and cancellation. `rival` is a second routine that must agree. */
export function verifyFor(run: Run, task: Task, rival?: string): Promise<VerifyResult> {
  const onProgress = (text: string): void => run.emit({ type: "progress", text });
  return verifyTask(task, { level: run.request.level, signal: run.signal, onProgress, rival });
}

/** Strips the values from a finding about the held-out case, the test case that the routine's author must not see. */
function withheld(finding: Finding, heldOut: string | undefined, all: readonly Finding[]): Finding[] {
  if (!heldOut || !finding.message.startsWith(inCase(heldOut))) return [finding];
  const own = finding.message.slice(inCase(heldOut).length);
  const isSame = ({ kind, line, message }: Finding): boolean =>
    message.endsWith(own) || (kind === "error" && kind === finding.kind && line === finding.line);
  // If a case that the author may see has the same fault, it is reported only for that case.
  if (all.some((other) => !other.message.startsWith(inCase(heldOut)) && isSame(other))) return [];
  const words = messages().agent.repair;
  const bare = { ...finding, counterexample: undefined, variables: undefined };
  if (ABOUT_CODE.includes(finding.kind)) return [{ ...bare, message: words.inHeldOut(own) }];
  const trial = TRIAL_NAMES.find((name) => name === finding.counterexample?.trial);
  const { titles, advice } = messages().trials;
  const what = trial ? words.failsTrial(titles[trial]) : (words.withheld[finding.kind] ?? words.noDetails);
  return [{ ...bare, message: words.inHeldOut(what), suggestion: trial ? advice[trial] : "" }];
}

/** Replaces the advice to waive a trial in task.yaml, which only the user may do. */
function withoutWaiverAdvice(finding: Finding): Finding {
  const { counterexample, suggestion } = finding;
  if (!counterexample) return finding;
  const { trials, agent } = messages();
  const { trial } = counterexample;
  return { ...finding, suggestion: suggestion.replace(trials.ifMeant("", trial), agent.repair.ifMeant(trial)) };
}

/** Lists details that help to repair a finding: the small drawing on which the routine failed, and its variables. */
function detailsOf({ counterexample, variables = {} }: Finding): string[] {
  const { entities = [], settings = {}, inputs = [] } = counterexample ?? {};
  const pairs = (values: object): string =>
    Object.entries(values)
      .map((pair) => pair.join("="))
      .join(" ");
  const names = messages().agent.repair.details;
  const details = {
    [names.drawing]: entities.join("; "),
    [names.settings]: pairs(settings),
    [names.inputs]: inputs.length ? JSON.stringify(inputs) : "",
    [names.variables]: pairs(variables),
  };
  return Object.entries(details).flatMap(([name, text]) => (text ? `  ${name}: ${text}` : []));
}

/** Whether a finding only warns that a second run repeats the work. That is left to the user, and is never repaired. */
export const isAboutRepeating = ({ severity, counterexample }: Finding): boolean =>
  severity !== "error" && counterexample?.trial === "second-run";

type Problems = Pick<VerifyResult, "checks" | "findings"> & Partial<Pick<VerifyResult, "changeGroups">>;

/** Lists what went wrong in a verification, one line for each problem. */
export const problemsIn = (result: Problems): string[] => listProblems(result, undefined, () => []);

/** Lists the problems for the model that will repair them. For the `heldOut` case, it names only the failed check. */
export const problemsToRepair = (result: Problems, heldOut?: string): string[] => [
  ...listProblems(result, heldOut, (finding) => (finding.severity === "error" ? detailsOf(finding) : [])),
  ...tracedChanges(result, heldOut),
];

/** Lists which line of code made or changed which entities, in the test cases whose checks failed. */
function tracedChanges({ checks, changeGroups = [] }: Problems, heldOut: string | undefined): string[] {
  const failed = new Set(checks.flatMap(({ pass, case: name }) => (pass || name === heldOut ? [] : name)));
  const words = messages().agent.repair;
  return changeGroups
    .filter((group) => failed.has(group.case) && group.lines?.length)
    .slice(0, MOST_TRACED)
    .map(({ lines = [], action, count, type, examples: [example = ""] }) =>
      words.traced(lines.join(" "), `${words.actions[action]} ${count} ${type}`, example),
    );
}

/** Hides the test case's values in a check's label. A rule's label has only the rule's number, which is kept. */
function withheldLabel(label: string): string {
  const isRule = label === messages().rules.label(Number(label.match(NUMBER)?.[0]));
  return isRule ? messages().agent.repair.sameRule(label) : label.replace(NUMBER, "#");
}

function listProblems(
  result: Problems,
  heldOut: string | undefined,
  details: (finding: Finding) => string[],
): string[] {
  const words = messages().agent.repair;
  const describe = ({ case: name, layer, label, expected, actual }: CheckResult): string =>
    name === heldOut
      ? words.failedHeldOut(withheldLabel(label))
      : messages().report.failedCheck(`${name && `[${name}] `}v:${layer} "${label}"`, expected, actual);
  const lines = [
    ...new Set(result.checks.filter(({ pass }) => !pass).map(describe)),
    ...result.findings
      .flatMap((finding) => withheld(finding, heldOut, result.findings))
      .map(withoutWaiverAdvice)
      .map((finding) =>
        [`${messages().report.severities[finding.severity]} ${describeFinding(finding)}`, ...details(finding)].join(
          "\n",
        ),
      ),
  ];
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), `(+${lines.length - MOST_LINES})`] : lines;
}

/** Writes the message that tells a routine's author the verdict and what to repair. */
export function repairBriefing(result: VerifyResult, heldOut: string | undefined): string {
  const { repair, statuses } = messages().agent;
  const findings = result.findings.filter((finding) => !isAboutRepeating(finding));
  const problems = problemsToRepair({ ...result, findings }, heldOut);
  return `${repair.verdict(statuses[result.verdict])}\n${asData("the run", problems.join("\n"))}`;
}

export function describeResult(result: VerifyResult): string {
  const { repair, statuses } = messages().agent;
  return [
    `${statuses[result.verdict]}: ${describeEffort(result)}`,
    ...problemsToRepair(result),
    ...result.unnoticed.flatMap(({ description, essential }) => (essential ? repair.unnoticed(description) : [])),
  ].join("\n");
}
