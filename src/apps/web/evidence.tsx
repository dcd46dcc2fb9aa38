/** @jsxImportSource preact */
import type { JSX } from "preact";
import type { Finding } from "../../base/findings.ts";
import { codeLines } from "../../verify/report/html/code-lines.ts";
import type { CheckResult, VerifyResult } from "../../verify/result.ts";
import { reportWords, words } from "./words.ts";

const kindOf = ({ kind }: Finding): string => reportWords().kinds[kind] ?? kind;

export function FindingNote({ finding }: { finding: Finding }): JSX.Element {
  return (
    <div class={`finding ${finding.severity}`}>
      <b>{kindOf(finding)}</b> {finding.message} <span class="muted">{finding.suggestion}</span>
    </div>
  );
}

/** Errors in full, and warnings folded under the names of their kinds. */
export function Findings({ findings }: { findings: readonly Finding[] }): JSX.Element {
  const notes = (some: readonly Finding[]) =>
    some.map((finding, index) => <FindingNote key={index} finding={finding} />);
  const warnings = findings.filter(({ severity }) => severity === "warning");
  return (
    <>
      {notes(findings.filter(({ severity }) => severity === "error"))}
      {warnings.length > 0 && (
        <details class="warnings" open={warnings.some(({ kind }) => kind === "unsafe")}>
          <summary>
            {words().warnings} ({warnings.length}){" "}
            <span class="muted">{[...new Set(warnings.map(kindOf))].join(", ")}</span>
          </summary>
          {notes(warnings)}
        </details>
      )}
    </>
  );
}

/** The code, with each finding under its line. */
export function Listing({ source, findings = [] }: { source: string; findings?: readonly Finding[] }): JSX.Element {
  return (
    <div class="listing">
      {codeLines(source).map((spans, index) => {
        const own = findings.filter(({ line }) => line === index + 1);
        return (
          <div key={index} class={own.map(({ severity }) => severity).join(" ")}>
            <div class="line">
              {spans.map(([kind, text], at) => (
                <span key={at} class={kind}>
                  {text}
                </span>
              ))}
            </div>
            {own.map((finding) => (
              <FindingNote key={finding.message} finding={finding} />
            ))}
          </div>
        );
      })}
    </div>
  );
}

export function Checks({ checks }: { checks: readonly CheckResult[] }): JSX.Element {
  const [, , , expected, actual] = reportWords().checkColumns;
  return (
    <ul class="checks">
      {checks.map((check, index) => (
        <li key={index} class={check.pass ? "pass" : "fail"}>
          {[check.case, check.label].filter(Boolean).join(": ")}
          {!check.pass && (
            <div class="muted">
              {expected} {check.expected} · {actual} {check.actual}
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Changes({ changes, changeGroups }: Pick<VerifyResult, "changes" | "changeGroups">): JSX.Element {
  const { changeTotals, actions } = reportWords();
  return (
    <div>
      <p>{changeTotals(changes)}</p>
      {changeGroups.map((group, index) => (
        <details key={index}>
          <summary>
            {group.count} × {group.type} {actions[group.action]} <span class="muted">{group.props.join(", ")}</span>
          </summary>
          <pre>{group.examples.join("\n")}</pre>
        </details>
      ))}
    </div>
  );
}
