import { CadproofError, Unsupported } from "../../base/errors.ts";
import type { SourceLocation } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import { InvalidData } from "../../drawing/objects/index.ts";
import { findingOf } from "../../lisp/errors.ts";
import { clickedPoint } from "../input/points.ts";
import type { Answer } from "../input/queue.ts";
import { selectedBy } from "../selection/find.ts";
import type { Session } from "../session.ts";
import { bareName, CommandDefinitions } from "./definitions.ts";
import { UndoHistory } from "./manage/history.ts";
import { type Dialogue, fail, type Prompt, type Reply } from "./prompts/dialogue.ts";
import { type FoundCommand, findCommand } from "./support.ts";

interface Running {
  name: string;
  dialogue: Dialogue;
  prompt: Prompt;
  /** The line of Lisp that last sent the command an answer. */
  where: SourceLocation | undefined;
  /** Whether the command has refused an answer, and that has been reported. */
  faulted: boolean;
}

const NOT_UNDO_STEPS = new Set(["U", "UNDO", "REDO"]);
/** The codes of geometry errors that only end a command with a message, as in AutoCAD. */
const REFUSALS = new Set(["cannot-edit", "degenerate"]);

/** For each command whose number of prompts varies, the hint to show if it ends with answers left over. */
const FEWER_PROMPTS: Readonly<Record<string, `${"text" | "insert" | "explode"}Prompts`>> = {
  TEXT: "textPrompts",
  INSERT: "insertPrompts",
  EXPLODE: "explodePrompts",
};

function describe({ text, point, records }: Reply): string {
  if (text !== undefined) return text === "" ? messages().commands.enter : JSON.stringify(text);
  if (!records) return messages().commands.thePoint(String(point));
  return records.length === 1 ? messages().commands.anEntity : messages().commands.aSelection;
}

/** Simulates AutoCAD's command line: a stack of running commands, which are given one answer at a time. */
export class CommandLine {
  /** Whether the next command uses its newest prompts. `initcommandversion` sets this. */
  modern = false;
  private readonly stack: Running[] = [];
  private lastScripted = "";
  private ended: Pick<Running, "name" | "where"> | undefined;
  private working = false;

  constructor(private readonly session: Session) {
    const { variables } = session;
    variables.provide("CMDNAMES", () => this.stack.map(({ name }) => name).join("'"));
    variables.provide("CMDACTIVE", () => (this.depth > 1 ? 3 : this.depth) | (session.scriptLine ? 4 : 0));
    session.onFinish(() => this.finish());
    session.onEscape = () => {
      if (!this.working) this.cancel();
    };
  }

  /** How many commands are waiting for an answer. */
  get depth(): number {
    return this.stack.length;
  }

  get prompt(): Prompt | undefined {
    return this.stack.at(-1)?.prompt;
  }

  /** Throws if a command is in the middle of its work. A reactor can fire there, but AutoCAD forbids commands then. */
  requireIdle(): void {
    if (this.working) throw new Unsupported(messages().commands.fromReactor);
  }

  /** Answers the waiting command, or starts one. Returns false if the reply was refused. */
  feed(reply: Reply): boolean {
    const running = this.stack.at(-1);
    const transparent = running && !running.prompt.wholeLine && /^_?'[_.+-]*[a-z]/i.test(reply.text ?? "");
    if (!running || transparent) {
      this.start(reply);
      return true;
    }
    const asked = running.prompt.text.replace(/:$/, "");
    running.where = this.session.location();
    const refusal = this.resume(running, reply);
    if (refusal === undefined) return true;
    if (reply.source === "keyboard" || reply.source === "mouse") this.session.inputs.refuseLast(refusal);
    else {
      running.faulted = true;
      const suggestion = messages().commands.answerMissing;
      fail(this.session, (say) => say.refused(asked, describe(reply), refusal), suggestion);
    }
    return false;
  }

  /** Finds the command that a typed name starts in this session. */
  find(typed: string): FoundCommand | undefined {
    const found = findCommand(typed);
    const isUndefined = found && this.session.state(CommandDefinitions).undefinedNames.has(bareName(found.name));
    return isUndefined && !/^[_']*\./.test(typed) ? undefined : found;
  }

  /** Starts a command even if another is waiting. An unknown name is reported and skipped, as in AutoCAD. */
  start(reply: Reply): void {
    const { session } = this;
    const fromScript = reply.source === "script";
    const typed = reply.text === "" && fromScript ? this.lastScripted : reply.text;
    if (typed === "" && fromScript) return;
    const found = typed ? this.find(typed) : undefined;
    if (!found) {
      this.reportUnknown(reply);
      return;
    }
    if (!found.run) throw new Unsupported(messages().commands.command(found.name));
    if (fromScript) this.lastScripted = typed ?? "";
    const { name, run } = found;
    if (reply.source === "lisp" && !/^[.'-]*_/.test(typed ?? "") && session.variables.number("GLOBCHECK"))
      session.warn("fragile", ...messages().commands.localName(name));
    const call = { modern: this.modern, fromScript };
    this.modern = false;
    if (this.depth === 0 && !NOT_UNDO_STEPS.has(name)) session.state(UndoHistory).startCommand();
    session.events.emit("commandWillStart", name);
    const dialogue = (function* (): Dialogue {
      yield* (run(session, call) as Dialogue | undefined) ?? [];
    })();
    const running = { name, dialogue, prompt: { text: "" }, where: session.location(), faulted: false };
    this.stack.push(running);
    this.resume(running, reply);
  }

  /** Lets the user answer the waiting prompt. Esc cancels the command and raises AutoCAD's error. */
  pause(): void {
    try {
      const running = this.stack.at(-1);
      // A pause normally takes one answer. In SELECT it lasts until the user ends the selection, which routines rely on.
      const keepsUser = (): boolean => running?.name === "SELECT" && this.stack.at(-1) === running;
      for (let taken = false; (!taken || keepsUser()) && this.prompt; ) {
        const answer = this.session.ask(this.prompt.text, this.prompt.expected ?? { kind: "point" });
        taken = this.feed(this.replyOf(answer));
        if (keepsUser() && !this.session.inputs.isLive && typeof answer === "object" && "select" in answer) {
          this.session.inputs.skipEnter();
          this.feed(this.replyOf(""));
        }
      }
    } catch (error) {
      this.cancel();
      throw error;
    }
  }

  /** Ends commands until only `depth` are left. What they have drawn so far stays. */
  cancel(depth = 0): void {
    for (const running of this.stack.slice(depth).reverse()) {
      try {
        running.dialogue.return();
      } finally {
        this.stack.pop();
      }
      this.session.events.emit("commandCancelled", running.name);
    }
  }

  /** Lets the user's remaining inputs answer the commands above `depth`. One that still waits is reported and cancelled. */
  handOver(depth = 0): void {
    while (this.depth > depth && !this.stack.at(-1)?.faulted && this.session.inputs.remaining > 0) this.pause();
    const running = this.stack.at(-1);
    if (running && this.depth > depth && !running.faulted) {
      this.session.report({
        kind: "silent-failure",
        severity: "error",
        message: messages().commands.leftWaiting(running.name, running.prompt.text.replace(/:$/, "")),
        suggestion: messages().commands.giveAnswers,
        ...running.where,
      });
    }
    this.cancel(depth);
  }

  private finish(): void {
    try {
      this.handOver();
    } catch (error) {
      this.cancel();
      this.session.report(findingOf(error));
    }
  }

  /** Gives a running command its next answer. Returns the command's complaint if it refuses the answer. */
  private resume(running: Running, reply: Reply): string | undefined {
    let step: IteratorResult<Prompt, void>;
    this.working = true;
    try {
      step = running.dialogue.next(reply);
    } catch (error) {
      const isRefusal = error instanceof InvalidData || (error instanceof CadproofError && REFUSALS.has(error.code));
      if (isRefusal) fail(this.session, error.message);
      this.stack.pop();
      if (!isRefusal) throw error;
      this.session.events.emit("commandFailed", running.name);
      return undefined;
    } finally {
      this.working = false;
    }
    if (!step.done) {
      running.prompt = step.value;
      return step.value.refusal;
    }
    this.stack.pop();
    this.ended = { name: running.name, where: running.where };
    this.session.events.emit("commandEnded", running.name);
    return undefined;
  }

  private reportUnknown(reply: Reply): void {
    const { session } = this;
    const name = reply.text?.replace(/^[_.']+/, "").toUpperCase();
    const text = `Unknown command "${name}".  Press F1 for help.`;
    if (name) session.write(`\n${text}\n`);
    session.events.emit("unknownCommand", name);
    const early = reply.source === "lisp" && this.ended?.where?.line === session.location()?.line && this.ended?.name;
    const cause = early && FEWER_PROMPTS[early.replace("-", "")];
    const advice = name ? messages().commands.checkSpelling(name.toLowerCase()) : messages().commands.extraAnswer;
    const message = name ? messages().commands.unknownCommand(name) : messages().commands.noneWaiting(describe(reply));
    const suggestion = cause ? messages().commands.alreadyEnded(early, messages().commands[cause]) : advice;
    session.reportError("silent-failure", message, suggestion);
  }

  private replyOf(answer: Answer): Reply {
    if (typeof answer === "string") return { text: answer, source: "keyboard" };
    if ("pick" in answer) return { point: clickedPoint(this.session, answer), source: "mouse" };
    return { records: selectedBy(this.session, answer.select), source: "mouse" };
  }
}
