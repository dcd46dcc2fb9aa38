import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { findingOf, setTrace, traceOf } from "../../lisp/errors.ts";
import { tokensOf } from "../../lisp/syntax/tokens.ts";
import { LispFunction, Sym } from "../../lisp/values.ts";
import type { Session } from "../session.ts";
import { CommandLine } from "./command-line.ts";
import { bareName, CommandDefinitions } from "./definitions.ts";
import { replyOf } from "./lisp-replies.ts";
import { ScriptRequests } from "./manage/files.ts";

/** Returns the length of the Lisp form that `text` starts with. */
function formLength(text: string): number {
  let depth = 0;
  for (const { kind, end } of tokensOf(text)) {
    depth += kind === "open" ? 1 : kind === "close" ? -1 : 0;
    if (depth === 0) return end;
  }
  return text.length;
}

/** Reads a script's text as keystrokes, in which a space or the end of a line is Enter. */
class ScriptReader {
  /** The script line of the last answer. */
  line = 1;
  private readonly text: string;
  private position = 0;
  private nextLine = 1;

  constructor(text: string) {
    this.text = text.replace(/\r\n?/g, "\n");
  }

  /** Returns the script's next answer. With `wholeLine`, spaces are part of the answer. */
  next(wholeLine = false): string | undefined {
    while (this.text[this.position] === ";" && (this.position === 0 || this.text[this.position - 1] === "\n")) {
      this.take(this.lengthOf(/.*/y));
    }
    if (this.position >= this.text.length) return undefined;
    this.line = this.nextLine;
    if (wholeLine) return this.take(this.lengthOf(/.*/y));
    if (this.text[this.position] === "(") return this.take(formLength(this.text.slice(this.position)));
    return this.take(this.lengthOf(/"[^"\n]*"|[^ \n]*/y));
  }

  get hasOnlyBlanksLeft(): boolean {
    return this.position + this.lengthOf(/\s*/y) >= this.text.length;
  }

  private lengthOf(pattern: RegExp): number {
    pattern.lastIndex = this.position;
    return pattern.exec(this.text)?.[0].length ?? 0;
  }

  private take(length: number): string {
    const end = this.position + length;
    const taken = this.text.slice(this.position, end);
    const stop = /[ \n]/.test(this.text[end] ?? "") ? end + 1 : end;
    this.nextLine += this.text.slice(this.position, stop).split("\n").length - 1;
    this.position = stop;
    return taken;
  }
}

/** Types one answer or Lisp form at the command line. Returns false if it was refused. */
function type(session: Session, typed: string, file: string, lineNumber: number): boolean {
  const { runtime } = session;
  const line = session.state(CommandLine);
  const { prompt } = line;
  const routine =
    !prompt && typed
      ? (session.state(CommandDefinitions).added.get(bareName(typed)) ?? runtime.get(`C:${typed.replace(/^_/, "")}`))
      : null;
  if (
    (routine instanceof LispFunction || routine instanceof Sym) &&
    line.find(typed)?.name !== typed.replace(/^_/, "").toUpperCase()
  ) {
    runtime.call(routine, []);
    return true;
  }
  if (prompt?.wholeLine || !/^[(!]/.test(typed)) {
    const isKnown = prompt || typed === "" || line.find(typed);
    return (
      line.feed({ text: typed.replace(/^"(.*)"$/, prompt?.wholeLine ? "$&" : "$1"), source: "script" }) &&
      Boolean(isKnown)
    );
  }
  // Blank lines are put before the form, so that errors give its line number in the script.
  const value = runtime.evalText("\n".repeat(lineNumber - 1) + typed.replace(/^!/, ""), file);
  const answers = prompt && line.prompt === prompt && value !== null && !(value instanceof Sym);
  return !answers || line.feed({ ...replyOf(session, value), source: "script" });
}

/** Runs a .scr file. As in AutoCAD, refused input or an error ends the script. Call `session.finish` afterwards. */
export function runScript(session: Session, text: string, file: string): void {
  const line = session.state(CommandLine);
  const requests = session.state(ScriptRequests);
  const reader = new ScriptReader(text);
  const { inputs, scriptLine } = session;
  const { script } = inputs;
  const next = (wholeLine = false): string | undefined => reader.next(wholeLine || line.prompt?.wholeLine);
  inputs.script = next;
  try {
    for (let typed = next(); typed !== undefined; typed = next()) {
      // Blank lines at the end would only start the last command again, and leave it waiting.
      if (typed === "" && !line.prompt && reader.hasOnlyBlanksLeft) return;
      session.scriptLine = { file, line: reader.line };
      if (requests.closed && typed !== "") throw new Unsupported(messages().commands.afterClosing);
      if (session.runtime.mustStop()) session.runtime.poll();
      // SCRIPT hands over to another script, and does not come back.
      if (!requests.closed && (!type(session, typed, file, reader.line) || requests.queued.length > 0)) return;
    }
  } catch (error) {
    if (error instanceof Error && !traceOf(error))
      setTrace(error, { file, line: reader.line, stack: [], variables: {}, handled: false });
    throw error;
  } finally {
    inputs.script = script;
    session.scriptLine = scriptLine;
  }
}

/** Runs the scripts that the SCRIPT command named. An error in one becomes a finding. */
export function runQueuedScripts(session: Session): void {
  const { queued } = session.state(ScriptRequests);
  try {
    for (let next = queued.shift(); next; next = queued.shift()) runScript(session, next.text, next.file);
  } catch (error) {
    session.state(CommandLine).cancel();
    session.report(findingOf(error));
  }
}
