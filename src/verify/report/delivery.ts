import { existsSync, realpathSync, renameSync } from "node:fs";
import { join, resolve } from "node:path";
import { UsageError } from "../../base/errors.ts";
import { readBytes, writeAtomically } from "../../base/files.ts";
import { languageOf } from "../../base/language.ts";
import { parseTarget } from "../../base/target.ts";
import type { VerifyResult } from "../result.ts";
import type { Task } from "../task/task.ts";
import { type EncodedSource, encodeForTarget } from "./delivered-encoding.ts";
import type { ReportPictures } from "./html/pictures.ts";
import { htmlReport } from "./html/report.ts";
import { markdownReport, type ReportNotes } from "./report.ts";
import { REPORT_WORDS } from "./words.ts";

export interface Delivery {
  /** Absent when the verdict is `failed`. */
  main?: string;
  report: string;
  /** report.html. */
  page: string;
}

/** Refuses a folder where the delivery would replace the routine that is being verified. */
export function checkDeliveryFolder(folder: string, task: Task): void {
  const main = join(folder, "main.lsp");
  if (task.main.path && existsSync(main) && realpathSync.native(main) === realpathSync.native(task.main.path)) {
    throw new UsageError(
      "bad-out",
      `The delivery would replace ${main}.`,
      "Give --out a folder other than the task's own.",
    );
  }
}

/** An earlier main.lsp must not pass for this delivery, and may hold the user's own edits. */
export function moveAside(path: string): void {
  let backup = `${path}.bak`;
  for (let number = 2; existsSync(backup); number++) backup = `${path}.${number}.bak`;
  renameSync(path, backup);
}

function deliveredSource(task: Task, result: VerifyResult): EncodedSource | undefined {
  if (result.verdict === "failed") return undefined;
  const newline = task.main.text.includes("\r\n") ? "\r\n" : "\n";
  const label = `;;; ${REPORT_WORDS[languageOf(task.request)].unverifiedLabel}${newline}`;
  return encodeForTarget((result.verdict === "verified" ? "" : label) + task.main.text, parseTarget(result.target));
}

/** Writes REPORT.md, report.html and, unless the routine failed, main.lsp. */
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
  const subject = { request: task.request, result, notes, delivered };
  writeAtomically(report, markdownReport(subject));
  writeAtomically(page, htmlReport({ ...subject, source: task.main, pictures }));
  if (!delivered) return { report, page };
  writeAtomically(main, delivered.bytes);
  return { main, report, page };
}
