import { CadproofError } from "../../../base/errors.ts";
import { runContained } from "../../../hosts/contained.ts";
import { usualFontFolders } from "../../../text/fonts.ts";
import type { VerifyResult } from "../../result.ts";
import type { Task } from "../../task/task.ts";
import type { ReportPictures } from "./pictures.ts";

const DRAWING_SECONDS = 60;
/** Findings that mean that the routine did not finish. Running it again for a picture would only waste time. */
const UNENDING: readonly string[] = ["syntax", "endless-loop", "too-slow", "limit"];

/** Runs the task's first case again to render pictures for the report. A run that is stopped gives no pictures. */
export async function taskPictures(
  task: Task,
  result: VerifyResult,
  fontFolders: readonly string[] = [],
): Promise<ReportPictures | undefined> {
  if (result.findings.some(({ kind }) => UNENDING.includes(kind))) return undefined;
  const job = { task, fontFolders: [...fontFolders, ...usualFontFolders()] };
  try {
    return await runContained("pictures", job, { timeoutSeconds: 2 * task.timeout + DRAWING_SECONDS });
  } catch (error) {
    if (error instanceof CadproofError && UNENDING.includes(error.code)) return undefined;
    throw error;
  }
}
