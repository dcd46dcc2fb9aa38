import { basename } from "node:path";
import { decodeText, readText } from "../../base/decode.ts";
import { realLocation } from "../../base/files.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { isDefinition, type Node, nameOf, textOf } from "../../lisp/syntax/tree.ts";
import type { VerifyResult } from "../../verify/result.ts";
import { parseTask, type Task } from "../../verify/task/task.ts";
import { verifyTask } from "../../verify/verify.ts";
import type { Run } from "../run.ts";
import type { Ledger } from "./ledger.ts";

const definitionsIn = (text: string): Node[] => parseSource(text, "").forms.filter(isDefinition);

/** Functions that the model wrote or altered and that no case called. An error handler runs only when things go wrong. */
function changedButNeverRun(ledger: Ledger, task: Task, result: VerifyResult): string[] {
  const path = realLocation(task.main.path!);
  if (!ledger.owes(path)) return [];
  const original = ledger.originals.of(path);
  const old = new Set(typeof original === "string" ? [] : definitionsIn(decodeText(original).text).map(textOf));
  return definitionsIn(task.main.text)
    .filter((definition) => !old.has(textOf(definition)))
    .map(({ items }) => nameOf(items[1]))
    .filter((name) => result.uncalledFunctions.includes(name) && !/err/.test(name));
}

/** Whether the routine also passes the task's checks as they were before the model edited them. */
async function meetsOriginalChecks(run: Run, ledger: Ledger, task: Task, edited: string[]): Promise<boolean> {
  if (edited.some((path) => ledger.originals.of(path) === "unknown")) return false;
  const textOfOriginal = (name: RegExp): string => {
    const path = realLocation(task.hiddenFiles.find((file) => name.test(file))!);
    return (edited.includes(path) ? decodeText(ledger.originals.of(path) as Buffer) : readText(path)).text;
  };
  try {
    const parts = { spec: textOfOriginal(/\.ya?ml$/i), checks: textOfOriginal(/\.lsp$/i) };
    const former = parseTask({ ...parts, main: task.main, folder: task.folder });
    return (await verifyTask(former, { level: "quick", signal: run.signal })).verdict !== "failed";
  } catch {
    // The task could not be run as it was, so only the user can say that the new one is right.
    return false;
  }
}

/** Why a `verified` task does not prove what the model changed, if it does not. */
export async function doubtAbout(
  run: Run,
  ledger: Ledger,
  task: Task,
  result: VerifyResult,
): Promise<string | undefined> {
  const idle = changedButNeverRun(ledger, task, result);
  if (idle.length) return `No case calls what you changed: ${idle.join(", ")}. Add a case that does.`;
  const edited = [...new Set(task.hiddenFiles.map((path) => realLocation(path)))].filter(
    (path) => ledger.owes(path) && ledger.originals.of(path) !== "new",
  );
  if (edited.length === 0 || (await meetsOriginalChecks(run, ledger, task, edited))) return undefined;
  const reason = `${edited.map((path) => basename(path)).join(" and ")} changed, and the routine is not known to pass the earlier checks.`;
  const accepted = await run.approve(`Accept the changed checks in ${task.folder}`, reason);
  return accepted ? undefined : `${reason} Put them back, and mend the routine.`;
}
