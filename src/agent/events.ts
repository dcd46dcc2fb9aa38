import type { ErrorInfo } from "../base/errors.ts";
import type { VerifyResult } from "../verify/result.ts";

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** Requests sent to the model, and replies taken from the cache instead. */
  requests: number;
  cacheHits: number;
}

export interface Image {
  mediaType: string;
  base64: string;
}

/** A form is built from these fixed components only. Every string in it is plain text. */
export interface Question {
  id: string;
  label: string;
  type: "text" | "number" | "choice" | "choices" | "confirm";
  options?: string[];
  default?: string;
}
export type Answers = Record<string, string | number | boolean | string[]>;

/** `answered`: nothing was changed that needs proof. cadproof sets this, never the model. */
export type Status = "verified" | "answered" | "unverified" | "failed";

export interface RunResult {
  ok: boolean;
  status: Status;
  agent: string;
  conversation: string;
  /** For the user. Unproved work is headed "NOT VERIFIED". */
  answer: string;
  /** Absolute paths of the files that the run wrote. */
  files: string[];
  usage: Usage;
  /** From `code`: the last verification, how many routines were run, and the delivery folder if there is one. */
  verification?: VerifyResult;
  attempts?: number;
  delivery?: string;
  /** What the specialist computed without the model. */
  data?: Record<string, unknown>;
}

/** Every event is plain JSON. A run emits `start` first and ends with one `done` or `error`. */
export type AgentEvent =
  | { type: "start"; conversation: string; request: string }
  /** A specialist takes over, or starts a stage of its work such as "checks" or "routine". */
  | { type: "step"; agent: string; step: string }
  /** Part of the model's words. They are no verdict: show `done.result.answer` as the answer. */
  | { type: "text"; delta: string }
  /** The whole of what the `text` events since the last `message` or `retry` added up to. */
  | { type: "message"; text: string }
  /** The request is sent again. Drop the text streamed since the last `message`. */
  | { type: "retry"; reason: string; waitSeconds: number }
  /** `summary` says what the call does, as a short sentence. Events stored by release 0.1.0 have none. */
  | { type: "tool-start"; id: string; name: string; input: unknown; summary?: string }
  /** `problem` is the cause of a failure, in a line. */
  | { type: "tool-end"; id: string; name: string; ok: boolean; output: string; problem?: string; image?: Image }
  | { type: "progress"; text: string }
  | { type: "notice"; text: string }
  /** The current text of task.yaml, verify.lsp or main.lsp. Not a delivery. */
  | { type: "draft"; name: string; text: string }
  | { type: "verdict"; attempt: number; result: VerifyResult }
  /** A gate refused the model's answer. */
  | { type: "sent-back"; reason: string }
  /** Waits for `conversation.approve(id, …)`. */
  | { type: "approval"; id: string; action: string; reason: string }
  /** Waits for `conversation.answer(id, …)`. */
  | { type: "questions"; id: string; questions: Question[] }
  /** The totals of this run so far. */
  | { type: "usage"; usage: Usage }
  | { type: "done"; result: RunResult }
  | { type: "error"; error: ErrorInfo };

export const noUsage = (): Usage => ({ inputTokens: 0, outputTokens: 0, requests: 0, cacheHits: 0 });

export function addUsage(total: Usage, more: Usage): Usage {
  for (const name of Object.keys(total) as (keyof Usage)[]) total[name] += more[name];
  return total;
}
