import { CadproofError } from "../base/errors.ts";
import type { Finding } from "../base/findings.ts";
import { startContained } from "./contained.ts";
import type { CodeJob, CodeResult, DrawingJob } from "./embedded.ts";
import { openPauseChannel, type PauseLink } from "./pausing.ts";

export type ReplJob = Omit<CodeJob, "code"> &
  DrawingJob & {
    /** Whether nobody is there to see an error and correct it. One error then fails the whole session. */
    unattended?: boolean;
  };

export type ReplEvent =
  | { type: "output" | "value" | "saved" | "guessed"; text: string }
  | { type: "finding"; finding: Finding }
  | { type: "error"; error: NonNullable<CodeResult["error"]> };

export type ReplMessage =
  ReplEvent | { type: "read"; prompt: string } | { type: "fatal"; error: NonNullable<CodeResult["error"]> };

export interface ReplLink {
  job: ReplJob;
  pause: PauseLink;
}

/** Runs an interactive Lisp session until `read` returns no line. */
export function runRepl(
  job: ReplJob,
  read: (prompt: string) => Promise<string | undefined>,
  show: (event: ReplEvent) => void,
): Promise<void> {
  const { link, resume, close } = openPauseChannel<string | undefined>();
  const input: ReplLink = { job, pause: link };
  const worker = startContained("repl", input, [link.port]);
  return new Promise<void>((resolve, reject) => {
    worker.on("message", async (message: ReplMessage) => {
      if (message.type === "fatal")
        return reject(new CadproofError(message.error.code, message.error.message, message.error.suggestion));
      if (message.type !== "read") return show(message);
      resume(await read(message.prompt));
    });
    worker.on("error", reject).on("exit", () => resolve());
  }).finally(close);
}
