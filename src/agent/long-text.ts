import { writeAtomically } from "../base/files.ts";
import { homePath } from "../base/home.ts";
import type { Run } from "./run.ts";
import { digest } from "./store/json-files.ts";

export const MAX_OUTPUT_CHARACTERS = 16_000;

/** The folder where a conversation keeps the full text of each tool output that was shortened. */
export const outputFolder = (run: Run): string => homePath("conversations", run.conversation, "output");

export function headAndTail(text: string, limit: number, whereRestIs = ""): string {
  if (text.length <= limit) return text;
  const gap = `[${text.length - limit} characters left out.${whereRestIs}]`;
  return `${text.slice(0, limit / 2)}\n${gap}\n${text.slice(-limit / 2)}`.replace(/\p{Surrogate}/gu, "");
}

export function shortenOutput(run: Run, text: string): string {
  if (text.length <= MAX_OUTPUT_CHARACTERS) return text;
  const path = homePath(outputFolder(run), `${digest(text).slice(0, 12)}.txt`);
  writeAtomically(path, text, 0o600);
  return headAndTail(text, MAX_OUTPUT_CHARACTERS, ` The whole is in ${path}`);
}
