/** @jsxImportSource preact */
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Finding } from "../../base/findings.ts";
import { codeLines } from "../../verify/report/html/code-lines.ts";
import type { ChangeGroup, CheckResult } from "../../verify/result.ts";
import { counterexampleName } from "../http/workbench/drawing-names.ts";
import { Button } from "./controls.tsx";
import { tab } from "./project-state.ts";
import { visit } from "./scene-state.ts";
import { propName, translated, typeName, words } from "./words.ts";

const kindOf = ({ kind }: Finding): string => translated(words().findingKinds, kind);

/** Shows one finding. With `inPlace` it appears under its line of code, so the line number is left out. */
export function FindingNote({ finding, inPlace }: { finding: Finding; inPlace?: boolean }): JSX.Element {
  const { severity, file, line, message, suggestion, counterexample } = finding;
  const example = counterexample && {
    drawing: counterexampleName(counterexample),
    title: words().counterexample(counterexample.summary),
  };
  const held = Object.entries(finding.variables ?? {}).map(([name, value]) => `${name} = ${value}`);
  return (
    <div class={`finding ${severity}`}>
      <b>
        {line !== undefined && !inPlace && `${words().atLine(line, file === "main.lsp" ? undefined : file)} · `}
        {kindOf(finding)}
      </b>{" "}
      {words().cadPattern(message)} <span class="muted">{suggestion}</span>
      {inPlace && held.length > 0 && <pre>{held.join("\n")}</pre>}
      {example && <Button onClick={() => (visit.value = example)}>{words().openCounterexample}</Button>}
    </div>
  );
}

/** Shows errors in full, and warnings folded under the names of their kinds. */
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

/** Shows the code, with each finding under its line. It scrolls to the first error. */
export function Listing({ source, findings = [] }: { source: string; findings?: readonly Finding[] }): JSX.Element {
  const listing = useRef<HTMLDivElement>(null);
  const firstError = findings.find(({ severity }) => severity === "error")?.line;
  useEffect(() => {
    const row = listing.current?.querySelector<HTMLElement>(":scope > .error");
    if (row) listing.current?.scrollTo({ top: row.offsetTop - listing.current.clientHeight / 3 });
  }, [firstError, tab.value]);
  return (
    <div class="listing" ref={listing}>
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
              <FindingNote key={finding.message} finding={finding} inPlace />
            ))}
          </div>
        );
      })}
    </div>
  );
}

export function Checks({ checks }: { checks: readonly CheckResult[] }): JSX.Element {
  return (
    <ul class="checks">
      {checks.map((check, index) => (
        <li key={index} class={check.pass ? "pass" : "fail"}>
          {[check.case, check.label].filter(Boolean).join(": ")}
          {!check.pass && <div class="muted">{words().expectedActual(check.expected, check.actual)}</div>}
        </li>
      ))}
    </ul>
  );
}

/** Translates the type and prop names in an example of a change, such as "text 2A (height 2 → 6)". */
function exampleText(example: string, { props }: ChangeGroup): string {
  const named = example.replace(/(?<=\(|, )\w+(?= )/g, (word) => (props.includes(word) ? propName(word) : word));
  return named.replace(/^\w+(?= )/, (word) => translated(words().types, word));
}

export function ChangeGroups({ groups }: { groups: readonly ChangeGroup[] }): JSX.Element {
  return (
    <>
      {groups.map((group, index) => (
        <details key={index}>
          <summary>
            {words().changeGroup(group.action, group.count, typeName(group.type))}{" "}
            <span class="muted">{group.props.map(propName).join(", ")}</span>
          </summary>
          <pre>
            {group.examples
              .map((example) => (group.type === "FILE" ? example : exampleText(example, group)))
              .join("\n")}
          </pre>
        </details>
      ))}
    </>
  );
}
