import type { Finding } from "../base/findings.ts";
import { messages } from "../base/messages/messages.ts";
import { withDoubt } from "../verify/doubt.ts";
import { inCase } from "../verify/evidence.ts";
import { describeFinding } from "../verify/report/report.ts";
import type { CheckResult, VerifyResult } from "../verify/result.ts";
import { NUMBER } from "../verify/spoil/answer.ts";
import type { Task } from "../verify/task/task.ts";
import { verifyTask } from "../verify/verify.ts";
import type { Run } from "./run.ts";

const MOST_LINES = 30;

/** A model's own checks must also notice the position and size of what is drawn, and the content of new text. */
export async function verifyStrictly(run: Run, task: Task): Promise<VerifyResult> {
  const onProgress = (text: string): void => run.emit({ type: "progress", text });
  const result = await verifyTask(task, { level: run.request.level, signal: run.signal, onProgress });
  const missed = result.unnoticed.filter(({ essential }) => essential).map(({ description }) => description);
  return missed.length ? withDoubt(result, messages().agent.code.notNoticed(missed.join("; "))) : result;
}

/** These kinds quote a case's values. */
function withheld(finding: Finding, heldOut: string | undefined): Finding {
  if (!heldOut || !finding.message.startsWith(inCase(heldOut))) return finding;
  const quotes = finding.kind === "special-casing" || finding.kind === "weak-checks";
  const rest = quotes ? "the result does not follow from its input." : finding.message.slice(inCase(heldOut).length);
  return { ...finding, message: `In the case kept from you: ${rest}` };
}

/** What went wrong in a verification, a line each. Of the `heldOut` case, only which check failed: a label may hold its numbers. */
export function problemsIn(result: Pick<VerifyResult, "checks" | "findings">, heldOut?: string): string[] {
  const describe = ({ case: name, layer, label, expected, actual }: CheckResult): string =>
    name === heldOut
      ? `FAIL in the case kept from you: ${label.replace(NUMBER, "#")}`
      : `FAIL ${name && `[${name}] `}v:${layer} "${label}": expected ${expected}, got ${actual}`;
  const lines = [
    ...new Set(result.checks.filter(({ pass }) => !pass).map(describe)),
    ...result.findings.map((finding) => `${finding.severity} ${describeFinding(withheld(finding, heldOut))}`),
  ];
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), `(+${lines.length - MOST_LINES})`] : lines;
}

export function describeResult(result: VerifyResult): string {
  const { verdict, checks, spoiled, unnoticed } = result;
  return [
    `${verdict}: ${checks.filter(({ pass }) => pass).length} of ${checks.length} checks passed, and they rejected ` +
      `${spoiled.noticed} of ${spoiled.tried} spoiled results.`,
    ...problemsIn(result),
    ...unnoticed.map(
      ({ description, essential }) => `The checks did not notice: ${description}${essential ? " (they must)" : ""}`,
    ),
  ].join("\n");
}
