import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { LispError } from "./errors.ts";
import { prin1 } from "./printer.ts";
import type { Runtime } from "./runtime.ts";

export interface TranscriptEntry {
  form: string;
  /** The expected result: the value as `prin1` prints it, or `ERROR_PREFIX` and the message. */
  expected: string;
  line: number;
}

export const ERROR_PREFIX = "; error: ";

/**
 * A transcript is forms with their results, run in order in one namespace. A form is a line that starts with "> ", and
 * any indented lines after it; the next line is its result. Blank lines, and lines that start with ";;", are skipped.
 */
export function parseTranscript(text: string): TranscriptEntry[] {
  const entries: TranscriptEntry[] = [];
  let open: Omit<TranscriptEntry, "expected"> | undefined;
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    if (line.trim() === "" || line.startsWith(";;")) continue;
    if (line.startsWith("> ") === Boolean(open)) {
      throw new CadproofError("bad-transcript", messages().lisp[open ? "resultExpected" : "formExpected"](index + 1));
    }
    if (!open) open = { form: line.slice(2), line: index + 1 };
    else if (line.startsWith(" ")) open.form += `\n${line}`;
    else {
      entries.push({ ...open, expected: line });
      open = undefined;
    }
  }
  if (open) throw new CadproofError("bad-transcript", messages().lisp.noResult(open.line));
  return entries;
}

/** Evaluates a form, and returns its result as a transcript shows it. */
export function transcribe(runtime: Runtime, form: string): string {
  const result = runtime.catching(() => runtime.evalText(form));
  return result instanceof LispError ? ERROR_PREFIX + result.message : prin1(result);
}
