// Records what the user did between two requests: stopping, rolling back, accepting or editing the agent's work. The model is
// told of each, and a failed check that the user has overruled no longer counts.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { kindOf } from "./gates/file-changes.ts";
import { userMessage } from "./model/messages.ts";
import { fromCadproof } from "./prompts.ts";
import type { Run } from "./run.ts";

export type Decision = "accept" | "rollback";

type Stored = Pick<Run, "state" | "transcript" | "saveState">;

const NEWS = {
  stop: "The user stopped the last request before it was done. Do not take it up again unless they ask.",
  accept: "The user has accepted the changes so far as they are. Nothing about them is left to check or mend.",
  rollback: "The user has rolled back the last change. Do not make it again unless they ask.",
  edit: "The drawing has been changed outside this conversation. Look at it afresh; earlier checks of it no longer apply.",
};

export const digestOfBytes = (bytes: Buffer): string => createHash("sha256").update(bytes).digest("hex");

export const digestOfFile = (path: string): string => (existsSync(path) ? digestOfBytes(readFileSync(path)) : "");

/** Forgets the agent's changes to a file, so that its present content counts as the user's own. */
function release({ state }: Stored, path: string): void {
  const copy = state.unproved[path]?.original;
  if (copy) rmSync(copy, { force: true });
  delete state.unproved[path];
}

function tell(stored: Stored, news: string): void {
  stored.transcript.append(userMessage(fromCadproof(news)));
  stored.saveState();
}

const unverifiedDrawings = ({ state }: Stored): string[] =>
  Object.keys(state.unproved).filter((path) => kindOf(path) === "drawing");

export function noteDecision(stored: Stored, decision: Decision): void {
  const { state } = stored;
  for (const path of decision === "accept" ? Object.keys(state.unproved) : unverifiedDrawings(stored))
    release(stored, path);
  Object.assign(state, { lastEdits: undefined, halfDone: undefined });
  tell(stored, NEWS[decision]);
}

/** Records that the user stopped the work. Its goal is dropped, and later answers say that it was never verified. */
export function noteStop(stored: Stored): void {
  const { state } = stored;
  const drawings = unverifiedDrawings(stored);
  for (const path of drawings) release(stored, path);
  for (const file of Object.values(state.unproved)) file.failures = {};
  state.halfDone = [...new Set([...(state.halfDone ?? []), ...drawings])];
  tell(stored, NEWS.stop);
}

/** Checks the files, as a request starts, for whether the user has rolled back or edited the agent's changes. */
export function noticeOutsideChanges(stored: Stored): void {
  const { state } = stored;
  // After a crash the agent's last edit is unrecorded, but a file that equals its saved original was rolled back.
  for (const [path, { original }] of Object.entries(state.unproved)) {
    if (!original || state.lastEdits?.[path] || !existsSync(original) || digestOfFile(original) !== digestOfFile(path))
      continue;
    release(stored, path);
    tell(stored, `${path}: ${NEWS.rollback}`);
  }
  for (const [path, { before, after }] of Object.entries(state.lastEdits ?? {})) {
    const now = digestOfFile(path);
    if (now === after) continue;
    release(stored, path);
    delete state.lastEdits?.[path];
    state.halfDone = state.halfDone?.filter((other) => other !== path);
    tell(stored, `${path}: ${now === before ? NEWS.rollback : NEWS.edit}`);
  }
}
