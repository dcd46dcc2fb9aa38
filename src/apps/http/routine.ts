// A pasted routine, tried on a copy. Call it only inside a contained worker.
import { catalogue } from "../../autocad/catalogue.ts";
import type { Session } from "../../autocad/session.ts";
import { errorInfo } from "../../base/errors.ts";
import { writeAtomically } from "../../base/files.ts";
import type { Finding } from "../../base/findings.ts";
import type { Language } from "../../base/language.ts";
import { namedChanges } from "../../drawing/diff/changes.ts";
import { activateLayout } from "../../drawing/structure/layouts.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../../hosts/embedded.ts";
import { sessionFor } from "../../hosts/run-code.ts";
import { findingOf } from "../../lisp/errors.ts";
import { lintFiles } from "../../lisp/lint/lint.ts";
import { requireLayout } from "../../render/render.ts";
import { openDrawing } from "../../storage/open.ts";
import { saveDrawing } from "../../storage/save.ts";
import { codeLines } from "../../verify/report/html/code-lines.ts";
import { reportPictures } from "../../verify/report/html/pictures.ts";
import { htmlReport } from "../../verify/report/html/report.ts";
import { emptyResult, verdictOf } from "../../verify/result.ts";
import { changeCounts, changeGroups } from "../../verify/run/change-groups.ts";
import { parseTask, type TaskInput } from "../../verify/task/task.ts";
import type { RoutineRequest, RoutineResult } from "./workbench-types.ts";

export interface RoutineJob extends RoutineRequest {
  drawing: string;
  saveAs: string;
  reportAs: string;
  target?: string;
  language: Language;
  fontFolders: string[];
}

const FILE = "main.lsp";
const OUTPUT_SHOWN = 20_000;
const REQUESTS = {
  en: "A trial run of a pasted routine, on a copy of the drawing. No checks were run.",
  zh: "在图纸副本上试运行粘贴的程序，没有运行任何检查。",
};

function commandsIn(code: string): string[] {
  const spans = codeLines(code).map((line) =>
    line.map(([kind, text]) => (kind === "comment" || kind === "string" ? " " : text)).join(""),
  );
  const names = [...spans.join("\n").matchAll(/\(\s*defun(?:-q)?\s+c:([^\s()]+)/gi)].map(([, name]) =>
    name!.toUpperCase(),
  );
  return [...new Set(names)];
}

function formOf(run: string | undefined): string | undefined {
  return !run || run.startsWith("(") ? run : `(c:${run.replace(/^c:/i, "")})`;
}

/** Gives the error that stopped the code, if one did. */
function evaluate(session: Session, code: string, form: string | undefined): unknown {
  const runtime = session.createRuntime();
  runtime.deadline = performance.now() + DEFAULT_TIMEOUT_SECONDS * 1000;
  try {
    runtime.evalText(code, FILE);
    if (form) runtime.evalText(form);
    session.finish();
    return undefined;
  } catch (error) {
    return error;
  }
}

/** What the linter adds to the run's own findings. Its errors may lie in code that never ran, so they only warn. */
function withLint(session: Session, code: string, found: Finding[]): Finding[] {
  const [linted] = lintFiles([{ file: FILE, text: code }], { catalogue, target: session.target });
  const unseen = linted!.findings.filter(
    ({ kind, line }) => !found.some((other) => other.kind === kind && other.line === line),
  );
  return [...found, ...unseen.map((finding): Finding => ({ ...finding, severity: "warning" }))];
}

export async function tryRoutine(job: RoutineJob): Promise<RoutineResult> {
  const commands = commandsIn(job.code);
  const untouched = {
    commands,
    prompts: [],
    output: "",
    findings: [],
    changes: changeCounts([]),
    changeGroups: [],
    losses: [],
  };
  if (!job.run && commands.length > 1) return { ...untouched, state: "choose" };

  const drawing = await openDrawing(job.drawing);
  const layout = job.space === undefined ? undefined : requireLayout(drawing, job.space);
  if (layout && layout.block !== drawing.currentSpace) activateLayout(drawing, layout);
  let prompt: string | undefined;
  const answers = [...(job.inputs ?? [])];
  const moreInput = (asked: string): TaskInput | undefined => {
    if (answers.length === 0) prompt ??= asked;
    return answers.shift();
  };
  const session = sessionFor(drawing, { target: job.target }, { moreInput });
  const start = drawing.journal.mark();
  const form = formOf(job.run ?? commands[0]);
  const error = evaluate(session, job.code, form);
  const ran = { ...untouched, prompts: [...session.prompts], output: session.output.slice(-OUTPUT_SHOWN) };
  if (error && errorInfo(error).code === "out-of-inputs") return { ...ran, state: "prompt", prompt };

  const findings = withLint(session, job.code, [...session.findings, ...(error ? [findingOf(error)] : [])]);
  const changed = namedChanges(drawing, start);
  const groups = changeGroups("", changed, session.fileChanges());
  const evidence = { findings, changes: changeCounts(groups), changeGroups: groups };
  const saved = !error && changed.length ? await saveDrawing(drawing, job.saveAs, { acceptLoss: true }) : undefined;

  const request = REQUESTS[job.language];
  const task = parseTask({
    spec: { request, run: "(princ)", target: session.target.name },
    main: job.code,
    checks: "",
  });
  const result = {
    ...emptyResult(task, "quick"),
    ...evidence,
    verdict: verdictOf([], findings),
    notVerified: [request],
  };
  const pictures = reportPictures(drawing, start, job.fontFolders);
  writeAtomically(job.reportAs, htmlReport({ request, result, notes: {}, source: task.main, pictures }));
  return { ...ran, ...evidence, state: error ? "failed" : "done", losses: saved?.losses ?? [] };
}
