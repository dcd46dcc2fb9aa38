// Runs users' code in this thread. Call it only inside an isolated worker.

import { runScript } from "../autocad/commands/script.ts";
import { openSession } from "../autocad/open-session.ts";
import type { Session, SessionOptions } from "../autocad/session.ts";
import { WriteTrace } from "../autocad/write-trace.ts";
import { nameEncoding } from "../base/code-page.ts";
import { errorInfo } from "../base/errors.ts";
import { NEWEST_TARGET, parseTarget } from "../base/target.ts";
import { countChanges, namedChanges } from "../drawing/diff/changes.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { findingOf, traceOf } from "../lisp/errors.ts";
import { prin1 } from "../lisp/printer.ts";
import type { Value } from "../lisp/values.ts";
import { type CodeJob, type CodeResult, DEFAULT_TIMEOUT_SECONDS } from "./embedded.ts";

export function sessionFor(
  drawing: Drawing,
  job: Omit<CodeJob, "code">,
  extras: Partial<SessionOptions> = {},
): Session {
  const { inputs, readFolders, scratchFolder } = job;
  if (job.encoding) nameEncoding(job.encoding);
  const target = parseTarget(job.target ?? NEWEST_TARGET);
  return openSession({ drawing, target, inputs, readFolders, scratchFolder, sourceEncoding: job.encoding, ...extras });
}

export function describeError(error: unknown): NonNullable<CodeResult["error"]> {
  const { file, line, stack, variables } = traceOf(error) ?? {};
  return { ...errorInfo(error), file, line, stack, variables };
}

function evaluate(session: Session, job: CodeJob): Value {
  const runtime = session.createRuntime();
  runtime.deadline = performance.now() + (job.timeout ?? DEFAULT_TIMEOUT_SECONDS) * 1000;
  for (const { text, file } of job.preload ?? []) runtime.evalText(text, file);
  if (job.language === "script") {
    runScript(session, job.code, job.file ?? "<script>");
    return null;
  }
  const loaded = runtime.evalText(job.code, job.file);
  return job.run ? runtime.evalText(job.run) : loaded;
}

/** Runs code on a drawing. Its changes stay in the drawing, even after an error. */
export function runCode(drawing: Drawing, job: CodeJob): CodeResult {
  const start = drawing.journal.mark();
  const session = sessionFor(drawing, job);
  const writes = new WriteTrace(session);
  const result = runIn(session, job);
  writes.stop();
  const changes = namedChanges(drawing, start);
  const trace = job.trace || !result.ok ? { trace: writes.summarize(changes) } : {};
  return { ...result, changes: countChanges(changes), ...trace };
}

/** Runs code without counting its changes, for a caller that does that itself, since it can cost as much as the run. */
export function runWithoutCounting(drawing: Drawing, job: CodeJob): Omit<CodeResult, "changes"> {
  return runIn(sessionFor(drawing, job), job);
}

function runIn(session: Session, job: CodeJob): Omit<CodeResult, "changes"> {
  let ending: Pick<CodeResult, "ok" | "value" | "error">;
  try {
    ending = { ok: true, value: prin1(evaluate(session, job)) };
    session.finish();
  } catch (error) {
    session.findings.push(findingOf(error));
    ending = { ok: false, value: null, error: describeError(error) };
  }
  // A refused command or a failed `entmod` does not stop the code, but leaves its work half done.
  const fault = session.findings.find(({ severity }) => severity === "error");
  if (fault && ending.ok) {
    const { kind: code, message, suggestion, file, line, variables } = fault;
    ending = { ...ending, ok: false, error: { code, message, suggestion, file, line, variables } };
  }
  return {
    ...ending,
    output: session.output,
    findings: session.findings,
    files: session.fileChanges().map(({ path }) => path),
    ...(session.runtime.guessed.size > 0 && { guessed: [...session.runtime.guessed].sort() }),
  };
}
