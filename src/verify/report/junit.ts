import type { ErrorInfo } from "../../base/errors.ts";
import { escapeMarkup as xml } from "../../base/markup.ts";
import type { VerifyResult } from "../result.ts";
import { describeFinding } from "./report.ts";

/** A task's result, or the error that kept it from being verified at all. */
export type FolderOutcome = { folder: string } & ({ result: VerifyResult } | { error: ErrorInfo });

/** Lists a task's JUnit tests by name, each with its failure message if it failed. */
function testsOf(outcome: FolderOutcome): [name: string, failure?: string][] {
  if ("error" in outcome) return [["verdict", outcome.error.message]];
  const { checks, findings, verdict } = outcome.result;
  const reasons = findings.filter(({ severity }) => severity === "error").map((finding) => describeFinding(finding));
  return [
    ...checks.map((check): [string, string?] => [
      [check.case, check.layer, check.label].filter(Boolean).join(": "),
      check.pass ? undefined : `expected ${check.expected}, got ${check.actual}`,
    ]),
    // `unverified` fails too: a skipped test would let unproved work through a CI gate.
    ["verdict", verdict === "verified" ? undefined : [verdict, ...reasons].join("\n")],
  ];
}

export function junitReport(outcomes: readonly FolderOutcome[]): string {
  const suites = outcomes.map((outcome) => {
    const tests = testsOf(outcome);
    const suite = xml(outcome.folder);
    const failures = tests.filter(([, failure]) => failure !== undefined).length;
    const cases = tests.map(([name, failure]) => {
      const body = failure === undefined ? "" : `<failure message="${xml(failure)}"/>`;
      return `    <testcase classname="${suite}" name="${xml(name)}">${body}</testcase>\n`;
    });
    return `  <testsuite name="${suite}" tests="${tests.length}" failures="${failures}">\n${cases.join("")}  </testsuite>\n`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n${suites.join("")}</testsuites>\n`;
}
