import { Conversation } from "../../agent/conversation.ts";
import type { AgentEvent, Answers, Question } from "../../agent/events.ts";
import type { Request } from "../../agent/run.ts";
import { appendEntry, readEntries } from "../../agent/store/json-files.ts";
import { statistics } from "../../agent/store/statistics.ts";
import { explained } from "../../base/errors.ts";
import { homePath } from "../../base/home.ts";
import { type Catalogue, messages } from "../../base/messages/messages.ts";
import { interfaceLanguage, type Settings } from "../../base/settings.ts";
import { answerTo, isYes, questionText } from "../cli/questions.ts";
import { Editor } from "./editor.ts";
import { EventView } from "./event-view.ts";
import type { Keystroke } from "./keys.ts";
import { completionsOf, runLine } from "./slash-commands.ts";
import { Transcript } from "./transcript.ts";

export interface ChatOptions {
  settings: Settings;
  id?: string;
  drawing?: string;
}

const HISTORY_KEPT = 500;
const WHEEL_ROWS = 3;
const historyPath = (): string => homePath("chat-history.jsonl");

function commonStart(texts: readonly string[]): string {
  const sharedStart = (start: string, text: string): string => {
    const end = start.split("").findIndex((unit, index) => unit !== text[index]);
    return end < 0 ? start : start.slice(0, end);
  };
  return texts.reduce(sharedStart);
}

/** The state of the terminal chat, and what each key does to it. */
export class Chat {
  readonly settings: Settings;
  readonly words: Catalogue["tui"];
  readonly transcript = new Transcript();
  readonly editor: Editor;
  conversation!: Conversation;
  drawing: string | undefined;
  tokens = 0;
  /** Whether the real CAD host is reachable. It is undefined until the host has been asked. */
  hostConnected: boolean | undefined;
  /** The hint that shows what Tab could complete to. */
  hint = "";
  /** How many rows one page of scrolling is. The screen sets it. */
  pageRows = 1;
  onChange = (): void => {};
  onExit = (): void => {};
  private readonly events: EventView;
  private interrupt: AbortController | undefined;
  /** A callback that takes the next typed line, while an approval or a question is waiting. */
  private waiting: ((line: string) => void) | undefined;
  /** Questions are queued, since parallel steps may both ask and there is one keyboard. */
  private asking = Promise.resolve();

  constructor({ settings, id, drawing }: ChatOptions) {
    this.settings = settings;
    this.words = messages(interfaceLanguage(settings)).tui;
    this.events = new EventView(this.transcript, this.words);
    const typed = readEntries<{ line: string }>(historyPath()).slice(-HISTORY_KEPT);
    this.editor = new Editor(typed.map(({ line }) => line));
    this.drawing = drawing;
    this.open(id);
    this.drawing = drawing ?? this.drawing;
  }

  get busy(): boolean {
    return this.interrupt !== undefined;
  }

  /** Tests whether the real CAD host is reachable. */
  async checkHost(): Promise<void> {
    if (this.settings.host === "embedded") return;
    const { runVerb, VerbSession } = await import("../../verbs/index.ts");
    this.hostConnected = (await runVerb(new VerbSession(this.settings), "status", { dwg: this.drawing })).reply.ok;
    this.onChange();
  }

  /** Opens a stored conversation, or with no id a new one on the same drawing. */
  open(id?: string): void {
    this.conversation = new Conversation({ id, settings: this.settings, attended: true });
    this.drawing = this.conversation.drawing ?? this.drawing;
    this.tokens = this.storedTokens();
    this.transcript.clear();
    this.transcript.add("activity", this.words.welcome);
    for (const event of this.conversation.events) {
      if (event.type === "start") this.transcript.add("user", `> ${event.request}`);
      else this.events.show(event);
    }
  }

  press(key: Keystroke): void {
    const scrolls: Record<string, number> = {
      pageup: -this.pageRows,
      pagedown: this.pageRows,
      "wheel-up": -WHEEL_ROWS,
      "wheel-down": WHEEL_ROWS,
    };
    this.hint = "";
    const rows = scrolls[key.name];
    if (rows) this.transcript.scroll(rows);
    else if (key.name === "return") void this.submit();
    else if (key.name === "tab") this.complete();
    else if (key.name === "escape" || key.name === "ctrl-c") this.cancel(key.name === "ctrl-c");
    else if (key.name === "ctrl-d" && !this.editor.text) this.exit();
    else this.editor.press(key);
    this.onChange();
  }

  async send(request: Request): Promise<undefined> {
    const earlier = this.storedTokens();
    const onEvent = (event: AgentEvent): void => {
      if (event.type === "usage") this.tokens = earlier + event.usage.inputTokens + event.usage.outputTokens;
      if (event.type === "approval" || event.type === "questions")
        this.asking = this.asking.then(() => this.respond(event));
      this.events.show(event);
      this.onChange();
    };
    this.interrupt = new AbortController();
    const { signal } = this.interrupt;
    try {
      await this.conversation.send({ drawing: this.drawing, ...request }, { onEvent, signal });
    } catch (error) {
      if (!signal.aborted) throw error;
      this.transcript.add("doubt", this.words.interrupted);
    } finally {
      this.interrupt = undefined;
      this.waiting?.("");
      void this.checkHost();
    }
  }

  private storedTokens(): number {
    const { inputTokens, outputTokens } = statistics(this.conversation.id);
    return inputTokens + outputTokens;
  }

  private async submit(): Promise<void> {
    if (!this.waiting && /^\/?(exit|quit)$/i.test(this.editor.text.trim())) return this.exit();
    // While the agent works, what is typed stays in the editor.
    if (!this.waiting && (this.busy || !this.editor.text.trim())) return;
    const line = this.editor.take().trim();
    this.transcript.add("user", `> ${line}`);
    this.transcript.follow();
    if (this.waiting) return this.waiting(line);
    try {
      appendEntry(historyPath(), { line });
      const shown = await runLine(this, line);
      if (shown) this.transcript.add("reply", shown);
    } catch (error) {
      this.transcript.add("bad", explained(error));
    }
    this.onChange();
  }

  private complete(): void {
    const completions = completionsOf(this.editor.text, this.conversation.folder);
    if (completions.length === 0) return;
    if (commonStart(completions).length >= this.editor.text.length) this.editor.text = commonStart(completions);
    if (completions.length > 1) this.hint = completions.map((line) => line.trim().split(/\s/).at(-1)).join("  ");
  }

  private cancel(mayExit: boolean): void {
    if (this.interrupt) this.interrupt.abort();
    else if (this.editor.text) this.editor.text = "";
    else if (mayExit) this.exit();
  }

  private exit(): void {
    this.interrupt?.abort();
    this.onExit();
  }

  /** Asks the user a question. Text typed ahead is put aside, and an interrupted run gets an empty answer. */
  private async ask(text: string): Promise<string> {
    if (!this.busy) return "";
    const typedAhead = this.editor.text;
    this.editor.text = "";
    this.transcript.add("question", text);
    this.transcript.follow();
    this.onChange();
    const line = await new Promise<string>((done) => (this.waiting = done));
    this.waiting = undefined;
    this.editor.text = typedAhead;
    this.onChange();
    return line;
  }

  private async answer(question: Question): Promise<Answers[string]> {
    let answer = answerTo(question, await this.ask(questionText(question)));
    while (answer === undefined && this.busy) answer = answerTo(question, await this.ask(this.words.needsNumber));
    return answer ?? "";
  }

  private async respond(event: Extract<AgentEvent, { type: "approval" | "questions" }>): Promise<void> {
    const { conversation } = this;
    if (event.type === "approval") {
      conversation.approve(event.id, isYes(await this.ask(`${event.action}\n${event.reason}\n${this.words.allow}`)));
      return;
    }
    const answers: Answers = {};
    for (const question of event.questions) answers[question.id] = await this.answer(question);
    conversation.answer(event.id, answers);
  }
}
