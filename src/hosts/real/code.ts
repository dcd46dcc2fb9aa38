// Runs the `lisp` and `script` commands in a real CAD program.

import { Unsupported, UsageError } from "../../base/errors.ts";
import { readBytes } from "../../base/files.ts";
import type { Finding } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import { countChanges, type NamedChange, namedChanges } from "../../drawing/diff/changes.ts";
import { ReadOnlyError } from "../../drawing/records/journal.ts";
import type { SourceText } from "../../lisp/syntax/tree.ts";
import { DrawingFile } from "../../storage/drawing-file.ts";
import type { CodeJob, CodeResult, DrawingJob } from "../embedded.ts";
import { historyOf, inDocument, isUntitled, readDocument, recordChange } from "./documents.ts";
import { type Copy, DRAIN, exchange, PAUSE, type Reply, type Request, step } from "./exchange.ts";
import type { Host } from "./host.ts";
import { formatOf, savedBytes, savedName, saveStep } from "./saving.ts";
import { type Confirm, screen, scriptAsLisp, variablesNamed } from "./screening.ts";
import {
  AFTER,
  BEFORE,
  blankCopy,
  changedDrawing,
  contentDigest,
  copyOf,
  readSnapshot,
  snapshotStep,
} from "./snapshots.ts";
import { loadSteps, locationIn } from "./source.ts";

export interface HostRunOptions {
  confirm?: Confirm;
  signal?: AbortSignal;
  readOnly?: boolean;
  /** Throws if the caller may not work on the open document at this path. */
  allow?(path: string): void;
}

/** Matches a script's last lines if they save or quit. They are dropped, since the host saves and quits by itself. */
const CLOSING_LINES = /(^[_.]*(qsave|close|quit)(\s+_?(y|yes|n|no))?\s*)+(?![\s\S])/im;

export function noteVariablesStep(sources: readonly SourceText[]): string {
  const names = variablesNamed(sources).map((name) => `"${name}"`);
  return step(`(cp:note-variables '(${names.join(" ")}))`);
}

/** Returns a job's code as AutoLISP sources, so that it can be screened for unsafe calls. */
export function sourcesOf({ code, file, language, preload = [], run }: CodeJob): SourceText[] {
  const main = { file: file ?? "<input>", text: code };
  const asLisp = language === "script" ? scriptAsLisp({ ...main, text: code.replace(CLOSING_LINES, "") }) : main;
  return [...preload, asLisp, ...(run ? [{ file: "<input>", text: run }] : [])];
}

export function typedAnswer(input: NonNullable<CodeJob["inputs"]>[number]): string {
  const text = typeof input === "string" ? input : "pick" in input ? input.pick : undefined;
  if (text !== undefined && !/[\r\n]/.test(text)) return text;
  throw new Unsupported(messages().hosts.answerInCad(JSON.stringify(input)), messages().hosts.scriptsTypeText);
}

/** Builds the steps that run a job's code in the CAD program, and the answers to type for them. */
function workOf(job: CodeJob, attended: boolean): Pick<Request, "lines" | "answers" | "script"> {
  const preload = (job.preload ?? []).flatMap(loadSteps);
  if (job.language === "script") {
    const script = job.code.replace(CLOSING_LINES, "").split(/\r\n?|\n/);
    return { lines: [...preload, PAUSE, step("(cp:cancel)")], script: script.at(-1) ? script : script.slice(0, -1) };
  }
  // If no answers were given, the person at the CAD program answers the prompts.
  const answers = job.inputs?.length || !attended ? (job.inputs ?? []).map(typedAnswer) : undefined;
  const lines = [...sourcesOf(job).flatMap(loadSteps), step("(cp:tell-value)"), ...(answers ? [DRAIN] : [])];
  return { lines, answers };
}

function resultOf(reply: Reply, changes: readonly NamedChange[]): CodeResult {
  const { error, output } = reply;
  const result = { output, changes: countChanges(changes), files: [] };
  if (!error) return { ...result, ok: true, value: reply.all("value")[0]?.[0] ?? "nil", findings: [] };
  const fault = { message: error.message, suggestion: "", ...locationIn(error.where) };
  const findings: Finding[] = [{ kind: "error", severity: "error", ...fault }];
  return { ...result, ok: false, value: null, findings, error: { code: "lisp-error", ...fault } };
}

export interface CopyOutcome {
  result: CodeResult;
  changes: NamedChange[];
  /** The drawing as the program saved it, if that was asked for and something changed. */
  bytes?: Buffer;
}

/** Runs code on a copy of a drawing. The code must already have been screened for unsafe calls. */
export async function runOnCopy(
  host: Host,
  job: CodeJob,
  copy: Copy,
  save: boolean,
  signal?: AbortSignal,
): Promise<CopyOutcome> {
  const format = formatOf(copy.bytes);
  const work = workOf(job, false);
  const opening = [snapshotStep(BEFORE), noteVariablesStep(sourcesOf(job)), step("(cp:protect-variables)")];
  const closing = [snapshotStep(AFTER), ...(save ? [saveStep(format)] : [])];
  const reply = await exchange(host, {
    ...work,
    needs: "lisp",
    copy,
    lines: [...opening, ...work.lines, ...closing],
    files: [BEFORE, AFTER, savedName(format)],
    seconds: job.timeout,
    workingFolder: job.readFolders?.[0],
    signal,
  });
  const drawing = reply.error ? undefined : await changedDrawing(reply, copy.name);
  const changes = drawing ? namedChanges(drawing, drawing.journal.opening) : [];
  const bytes = save && changes.length > 0 ? savedBytes(reply, format) : undefined;
  return { result: resultOf(reply, changes), changes, bytes };
}

async function runOnFile(host: Host, job: CodeJob & DrawingJob, { signal }: HostRunOptions): Promise<CodeResult> {
  if (!job.drawing) return (await runOnCopy(host, job, await blankCopy(), false, signal)).result;
  const file = new DrawingFile(job.drawing);
  const run = async (): Promise<CodeResult> => {
    const original = readBytes(file.path);
    const { result, bytes } = await runOnCopy(host, job, copyOf(file.path, original), Boolean(job.save), signal);
    if (!bytes) return result;
    file.replace(original, bytes, { entry: { verb: "lisp", changes: result.changes } });
    return { ...result, saved: job.drawing };
  };
  return job.save ? file.locked(run, signal) : run();
}

/** Runs code in an open document. Its changes stay, as one undo step, only with `save` and no error. */
async function runInDocument(host: Host, job: CodeJob & DrawingJob, options: HostRunOptions): Promise<CodeResult> {
  const { signal } = options;
  const work = workOf(job, true);
  const { cad } = await readDocument(host, job.drawing, { needs: "lisp", lines: [], signal });
  if (!isUntitled(cad)) options.allow?.(cad.document);
  const lines = [snapshotStep(BEFORE), step("(cp:begin-trial)"), ...work.lines, snapshotStep(AFTER)];
  if (job.save) lines.push(step("(cp:keep)"));
  const request: Request = { ...work, needs: "lisp", lines, files: [BEFORE, AFTER], seconds: job.timeout, signal };
  const reply = await exchange(host, inDocument(cad, request));
  if (reply.error) return resultOf(reply, []);
  const drawing = await changedDrawing(reply, cad.document);
  const changes = namedChanges(drawing, drawing.journal.opening);
  const result = resultOf(reply, changes);
  if (!job.save || changes.length === 0) return result;
  drawing.journal.rollback(drawing.journal.opening);
  const before = { bytes: reply.file(BEFORE), digest: contentDigest(drawing) };
  const after = await readSnapshot(reply.file(AFTER), cad.document);
  recordChange(historyOf(cad), before, after, { verb: job.language ?? "lisp", changes: result.changes });
  return { ...result, saved: cad.document };
}

export async function runOnHost(
  host: Host,
  job: CodeJob & DrawingJob,
  options: HostRunOptions = {},
): Promise<CodeResult> {
  if (job.scratchFolder) throw new UsageError("usage", messages().hosts.outIsForEmbedded);
  if (job.save && !job.drawing && !host.isAttended) throw new UsageError("usage", messages().hosts.saveNeedsDrawing);
  // In read-only mode no code runs in an open drawing, since nothing could stop it from saving.
  if (options.readOnly && (job.save || host.isAttended)) throw new ReadOnlyError();
  await screen(host, sourcesOf(job), options.confirm);
  return (host.isAttended ? runInDocument : runOnFile)(host, job, options);
}
