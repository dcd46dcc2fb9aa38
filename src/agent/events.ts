import type { ErrorInfo } from "../base/errors.ts";
import type { VerifyResult } from "../verify/result.ts";

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** The number of requests sent to the model. `cacheHits` counts replies taken from the cache instead. */
  requests: number;
  cacheHits: number;
}

export interface Image {
  mediaType: string;
  base64: string;
}

/** One question in a form for the user. Its strings are shown as plain text, never as markup. */
export interface Question {
  id: string;
  label: string;
  type: "text" | "number" | "choice" | "choices" | "confirm";
  options?: string[];
  default?: string;
}
export type Answers = Record<string, string | number | boolean | string[]>;

/** How a request ended; `answered` means nothing changed that needs proof. cadproof sets it, never the model. */
export type Status = "verified" | "answered" | "unverified" | "failed";

export interface RunResult {
  ok: boolean;
  status: Status;
  agent: string;
  conversation: string;
  /** The answer to show the user. It starts with "NOT VERIFIED" if the work was not proved. */
  answer: string;
  /** Absolute paths of the files that the run wrote. */
  files: string[];
  usage: Usage;
  /** Set by the `code` specialist: the last verification, the number of routines tried, and the delivery folder. */
  verification?: VerifyResult;
  attempts?: number;
  delivery?: string;
  /** What the specialist computed without the model. */
  data?: Record<string, unknown>;
}

/** An event that the agent sends to a front end, as plain JSON. A run begins with `start` and ends with `done` or `error`. */
export type AgentEvent =
  | { type: "start"; conversation: string; request: string }
  /** A specialist takes over, or starts a stage of its work such as "checks" or "routine". */
  | { type: "step"; agent: string; step: string }
  /** A piece of the model's streamed text. It is not the final answer, which is `done.result.answer`. */
  | { type: "text"; delta: string }
  /** A complete message from the model: the `text` events since the last `message` or `retry`, joined. */
  | { type: "message"; text: string }
  /** The model request is being sent again. A front end should drop the text streamed since the last `message`. */
  | { type: "retry"; reason: string; waitSeconds: number }
  /** A tool call begins. `summary` describes it in a short sentence; events stored by release 0.1.0 lack it. */
  | { type: "tool-start"; id: string; name: string; input: unknown; summary?: string }
  /** A tool call has ended. If it failed, `problem` gives the cause in one line. */
  | { type: "tool-end"; id: string; name: string; ok: boolean; output: string; problem?: string; image?: Image }
  | { type: "progress"; text: string }
  | { type: "notice"; text: string }
  /** The current, unfinished text of task.yaml, verify.lsp or main.lsp. */
  | { type: "draft"; name: string; text: string }
  | { type: "verdict"; attempt: number; result: VerifyResult }
  /** A gate refused to let the model stop, and sent it back to work. */
  | { type: "sent-back"; reason: string }
  /** The agent asks for consent, and waits until `conversation.approve(id, …)` is called. */
  | { type: "approval"; id: string; action: string; reason: string }
  /** The user's answer to the `approval` with this id. There is none if the run was stopped first. */
  | { type: "decided"; id: string; approved: boolean }
  /** The agent asks questions, and waits until `conversation.answer(id, …)` is called. */
  | { type: "questions"; id: string; questions: Question[] }
  /** The model usage of this run so far, in total. */
  | { type: "usage"; usage: Usage }
  | { type: "done"; result: RunResult }
  | { type: "error"; error: ErrorInfo };

export const noUsage = (): Usage => ({ inputTokens: 0, outputTokens: 0, requests: 0, cacheHits: 0 });

export function addUsage(total: Usage, more: Usage): Usage {
  for (const name of Object.keys(total) as (keyof Usage)[]) total[name] += more[name];
  return total;
}
