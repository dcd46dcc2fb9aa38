import { existsSync, realpathSync, renameSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { UsageError } from "../../base/errors.ts";
import { readBytes, writeAtomically } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";
import { parseTarget } from "../../base/target.ts";
import type { VerifyResult } from "../result.ts";
import type { Task } from "../task/task.ts";
import { TRIAL_NAMES } from "../trials/names.ts";
import { exhibitOf } from "../verify.ts";
import { type EncodedSource, encodeForTarget } from "./delivered-encoding.ts";
import type { ReportPictures } from "./html/pictures.ts";
import { htmlReport } from "./html/report.ts";
import { markdownReport, type ReportNotes } from "./report.ts";

export interface Delivery {
  /** The path of the delivered main.lsp. It is absent when the verdict is `failed`. */
  main?: string;
  report: string;
  /** The path of report.html. */
  page: string;
}

/** Refuses a folder where the delivery would replace the routine that is being verified. */
export function checkDeliveryFolder(folder: string, task: Task): void {
  const main = join(folder, "main.lsp");
  if (task.main.path && existsSync(main) && realpathSync.native(main) === realpathSync.native(task.main.path)) {
    throw new UsageError("bad-out", ...messages().verify.deliveryReplaces(main));
  }
}

/** Renames a file to a backup. An old main.lsp could be mistaken for this delivery, and may hold the user's edits. */
export function moveAside(path: string): void {
  let backup = `${path}.bak`;
  for (let number = 2; existsSync(backup); number++) backup = `${path}.${number}.bak`;
  renameSync(path, backup);
}

function deliveredSource(task: Task, result: VerifyResult): EncodedSource | undefined {
  if (result.verdict === "failed") return undefined;
  const newline = task.main.text.includes("\r\n") ? "\r\n" : "\n";
  const { report, trials } = messages(task.language);
  const labels = [
    ...(result.verdict === "verified" ? [] : [report.unverifiedLabel]),
    ...result.waived.map((name) => report.waiverLabel(trials.titles[name], name)),
  ];
  return encodeForTarget(
    labels.map((label) => `;;; ${label}${newline}`).join("") + task.main.text,
    parseTarget(result.target),
  );
}

/** Writes the drawing and the picture of each counterexample, and stores their paths in the counterexample. */
function writeCounterexamples(folder: string, { findings }: VerifyResult): void {
  const pathOf = (name: string): string => resolve(folder, "counterexamples", name);
  // Counterexample files from an earlier verification are removed, since those faults may have been fixed.
  for (const name of TRIAL_NAMES.flatMap((trial) => [`${trial}.dxf`, `${trial}.svg`]))
    rmSync(pathOf(name), { force: true });
  for (const counterexample of findings.flatMap((finding) => finding.counterexample ?? [])) {
    const { dxf, svg } = exhibitOf(counterexample) ?? {};
    counterexample.drawing = dxf && pathOf(`${counterexample.trial}.dxf`);
    counterexample.picture = svg && pathOf(`${counterexample.trial}.svg`);
    if (dxf && counterexample.drawing) writeAtomically(counterexample.drawing, dxf);
    if (svg && counterexample.picture) writeAtomically(counterexample.picture, svg);
  }
}

/** Writes REPORT.md, report.html, the counterexamples and, unless the routine failed, main.lsp. */
export function writeDelivery(
  folder: string,
  task: Task,
  result: VerifyResult,
  notes: ReportNotes = {},
  pictures?: ReportPictures,
): Delivery {
  checkDeliveryFolder(folder, task);
  const main = resolve(folder, "main.lsp");
  const report = resolve(folder, "REPORT.md");
  const delivered = deliveredSource(task, result);
  if (existsSync(main) && !(delivered && readBytes(main).equals(delivered.bytes))) moveAside(main);
  const page = resolve(folder, "report.html");
  writeCounterexamples(folder, result);
  const subject = { request: task.request, language: task.language, result, notes, delivered, command: task.command };
  writeAtomically(report, markdownReport(subject));
  writeAtomically(page, htmlReport({ ...subject, source: task.main, pictures }));
  if (!delivered) return { report, page };
  writeAtomically(main, delivered.bytes);
  return { main, report, page };
}
