import { inLanguage } from "../../base/messages/current-language.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Delivery } from "../../verify/report/delivery.ts";
import { describeEffort, describeFinding } from "../../verify/report/report.ts";
import type { CheckResult, Verdict, VerifyResult } from "../../verify/result.ts";
import { EXIT } from "./output.ts";

export function exitCodeOf(verdict: Verdict): number {
  return { verified: EXIT.success, failed: EXIT.failure, unverified: EXIT.unverified }[verdict];
}

export function describeFailedCheck({ case: name, label, expected, actual }: CheckResult): string {
  return `  ${messages().report.failedCheck(name ? `[${name}] ${label}` : label, expected, actual)}`;
}

/** Formats a verification's result for a terminal. */
export const describeVerification = (result: VerifyResult, delivery?: Delivery): string =>
  inLanguage(result.language, () => verificationLines(result, delivery).join("\n"));

function verificationLines(result: VerifyResult, delivery?: Delivery): string[] {
  const words = messages().report;
  const caveats =
    result.verdict === "failed" ? [] : [words.notVerifiedHeading, ...result.notVerified.map((line) => `  - ${line}`)];
  const findings = result.findings.flatMap((finding) => [
    `  ${words.severities[finding.severity]} ${describeFinding(finding)}`,
    ...(finding.counterexample?.drawing ? [`    ${words.savedAs(finding.counterexample.drawing)}`] : []),
    ...(finding.counterexample && finding.severity === "error"
      ? [`    ${words.replayWith(finding.counterexample.trial)}`]
      : []),
  ]);
  return [
    `${result.verdict.toUpperCase()} (${result.host}, ${result.target}, ${result.level}): ${describeEffort(result)} ${words.changeTotals(result.changes)}`,
    ...result.checks.filter((check) => !check.pass).map(describeFailedCheck),
    ...findings,
    ...caveats,
    ...(delivery?.main ? [words.routineAt(delivery.main)] : []),
    ...(delivery ? [words.reportAt(delivery.report)] : []),
  ];
}
