import { catalogue } from "../../../autocad/catalogue.ts";
import type { Session } from "../../../autocad/session.ts";
import type { Finding } from "../../../base/findings.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { Mark } from "../../../drawing/records/journal.ts";
import { lintFiles } from "../../../lisp/lint/lint.ts";
import { reportPictures } from "../../../verify/report/html/pictures.ts";
import { htmlReport } from "../../../verify/report/html/report.ts";
import { emptyResult, verdictOf } from "../../../verify/result.ts";
import { parseTask } from "../../../verify/task/task.ts";
import { ROUTINE_FILE } from "./project-files.ts";
import type { RoutineEnd } from "./types.ts";

/** Adds the linter's findings to a run's own. They become warnings, since they may lie in code that never ran. */
export function withLint(session: Session, code: string, found: Finding[]): Finding[] {
  const linted = lintFiles([{ file: ROUTINE_FILE, text: code }], { catalogue, target: session.target });
  const unseen = linted
    .flatMap(({ findings }) => findings)
    .filter(({ kind, line }) => !found.some((other) => other.kind === kind && other.line === line));
  return [...found, ...unseen.map((finding): Finding => ({ ...finding, severity: "warning" }))];
}

/** Builds report.html for a run with no checks. As a side effect, it rolls the drawing back to `start`. */
export function routineReport(
  session: Session,
  start: Mark,
  code: string,
  end: RoutineEnd,
  fontFolders: string[],
): string {
  const request = messages().http.trialRun;
  const task = parseTask({ spec: { request, run: "(princ)", target: session.target.name }, main: code, checks: "" });
  const { findings, changes, changeGroups } = end;
  const result = {
    ...emptyResult(task, "quick"),
    ...{ findings, changes, changeGroups },
    verdict: verdictOf([], findings),
    notVerified: [request],
  };
  const pictures = reportPictures(session.drawing, start, fontFolders);
  return htmlReport({ request, language: task.language, result, notes: {}, source: task.main, pictures });
}
