import type { Delivery } from "../../verify/report/delivery.ts";
import { describeFinding } from "../../verify/report/report.ts";
import type { CheckResult, Verdict, VerifyResult } from "../../verify/result.ts";
import { EXIT } from "./output.ts";

export function exitCodeOf(verdict: Verdict): number {
  return { verified: EXIT.success, failed: EXIT.failure, unverified: EXIT.unverified }[verdict];
}

export function describeFailedCheck(check: CheckResult): string {
  return `  FAIL ${check.case && `[${check.case}] `}${check.label}: expected ${check.expected}, got ${check.actual}`;
}

/** A verification's result, for a terminal. */
export function describeVerification(result: VerifyResult, delivery?: Delivery): string {
  const { checks, changes, spoiled } = result;
  const failed = checks.filter((check) => !check.pass);
  const evidence = [
    `${checks.length - failed.length} of ${checks.length} checks passed`,
    `${changes.added} added, ${changes.modified} modified, ${changes.removed} removed`,
    spoiled.tried ? `${spoiled.noticed} of ${spoiled.tried} spoiled results rejected` : "",
  ];
  const caveats =
    result.verdict === "failed" ? [] : ["Not verified:", ...result.notVerified.map((line) => `  - ${line}`)];
  return [
    `${result.verdict.toUpperCase()} (${result.host}, ${result.target}, ${result.level}): ${evidence.filter(Boolean).join("; ")}`,
    ...failed.map(describeFailedCheck),
    ...result.findings.map((finding) => `  ${finding.severity} ${describeFinding(finding)}`),
    ...caveats,
    ...(delivery?.main ? [`Routine: ${delivery.main}`] : []),
    ...(delivery ? [`Report: ${delivery.report}`] : []),
  ].join("\n");
}
