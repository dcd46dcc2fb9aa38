import { parentPort, workerData } from "node:worker_threads";
import type { Session } from "../autocad/session.ts";
import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { prin1 } from "../lisp/printer.ts";
import { parseSource } from "../lisp/syntax/reader.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "./embedded.ts";
import { openJobDrawing, saveJobDrawing } from "./job-drawing.ts";
import { waitForResume } from "./pausing.ts";
import type { ReplLink, ReplMessage } from "./repl.ts";
import { describeError, sessionFor } from "./run-code.ts";

const { job, pause } = workerData as ReplLink;
const post = (message: ReplMessage): void => parentPort?.postMessage(message);

let hasFailed = false;

function readLine(prompt: string): string | undefined {
  post({ type: "read", prompt });
  return waitForResume(pause);
}

/** Reads lines until the last open bracket is closed. */
function readForms(): string | undefined {
  let text = readLine("_$ ");
  while (text !== undefined && parseSource(text, "<input>").fault?.unfinished) {
    const line = readLine("(_> ");
    if (line === undefined) return text;
    text += `\n${line}`;
  }
  return text;
}

function restartClock({ runtime }: Session): void {
  runtime.deadline = performance.now() + (job.timeout ?? DEFAULT_TIMEOUT_SECONDS) * 1000;
}

function evaluate(session: Session, text: string): void {
  const earlier = session.findings.length;
  const { guessed } = session.runtime;
  guessed.clear();
  restartClock(session);
  try {
    const { forms, fault } = parseSource(text, "<input>");
    if (forms.length > 0 || fault) post({ type: "value", text: prin1(session.runtime.evalText(text)) });
  } catch (error) {
    if (!(error instanceof CadproofError)) throw error;
    hasFailed = true;
    post({ type: "error", error: describeError(error) });
  }
  for (const finding of session.findings.slice(earlier)) post({ type: "finding", finding });
  if (guessed.size) post({ type: "guessed", text: `; ${messages().verify.guessed([...guessed].sort())}` });
}

try {
  const drawing = await openJobDrawing(job);
  const session: Session = sessionFor(drawing, job, {
    onOutput: (text) => post({ type: "output", text }),
    moreInput(prompt) {
      const line = readLine(`${prompt} `);
      restartClock(session);
      return line;
    },
  });
  for (let text = readForms(); text !== undefined; text = readForms()) evaluate(session, text);
  session.finish();
  if (job.unattended && job.save && (hasFailed || session.findings.some(({ severity }) => severity === "error"))) {
    throw new CadproofError("not-saved", messages().hosts.notSavedAfterErrors);
  }
  const saved = await saveJobDrawing(drawing, job);
  if (saved) post({ type: "saved", text: saved });
} catch (error) {
  post({ type: "fatal", error: describeError(error) });
}
pause.port.close();
