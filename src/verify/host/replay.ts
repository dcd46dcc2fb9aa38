// Replays a real CAD program's changes as a routine in the embedded engine, since only there can the checks be tested.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BEFORE } from "../../hosts/real/snapshots.ts";
import { allNodes } from "../../lisp/lint/program.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { headOf } from "../../lisp/syntax/tree.ts";
import { libraryLines, textForm } from "../../storage/patch/lisp-text.ts";
import { lispPatch } from "../../storage/patch/patch.ts";
import type { VerifyResult } from "../result.ts";
import type { Task } from "../task/task.ts";
import { type VerifyOptions, verifyTask } from "../verify.ts";
import type { HostRun } from "./case-run.ts";

export const REPLAY_FILE = "replay.lsp";

/** Makes a Lisp literal of a value that the CAD program returned, so that it cannot run as code. */
function literalOf(text: string): string {
  const { forms, fault } = parseSource(text, REPLAY_FILE);
  const isData = !fault && forms.length === 1 && ![...allNodes(forms)].some((node) => headOf(node) === "lambda");
  return isData ? `'${text}` : "nil";
}

function replayOf({ drawing, output, exactValue }: HostRun, index: number): string | undefined {
  const { lines, inexpressible } = lispPatch(drawing!, drawing!.journal.changesSince(drawing!.journal.opening));
  if (inexpressible.length) return undefined;
  const steps = lines.slice(lines.indexOf("(cp:begin)")).join("\n");
  const end = `(if (not (car (cp:apply))) (/ 1 0)) (princ ${textForm(output)}) ${literalOf(exactValue)}`;
  return `(defun cp:replay-${index} () ${steps} ${end})`;
}

/** Verifies the replayed changes. Returns undefined if the engine cannot make the same changes. */
export async function judgeReplay(
  task: Task,
  runs: readonly HostRun[],
  options: VerifyOptions,
): Promise<VerifyResult | undefined> {
  const replays = runs.map(replayOf);
  if (replays.includes(undefined)) return undefined;
  const folder = mkdtempSync(join(tmpdir(), "cadproof-replay-"));
  try {
    const cases = runs.map(({ taskCase, reply }, index) => {
      const drawing = join(folder, `${index}.dxf`);
      writeFileSync(drawing, reply.file(BEFORE));
      return { name: taskCase.name, run: `(cp:replay-${index})`, drawing, inputs: [] };
    });
    const text = [...libraryLines("text"), ...libraryLines("patch"), ...replays].join("\n");
    const main = { name: REPLAY_FILE, text, encoding: "UTF-8" };
    // `v:setup` is disabled, since the snapshots already hold the entities that it makes.
    const checks = { ...task.checks, text: `${task.checks.text}\n(setq v:setup nil)` };
    return await verifyTask({ ...task, cases, main, checks, conditions: {} }, { ...options, level: "quick" });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
