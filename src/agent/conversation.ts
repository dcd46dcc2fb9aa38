import { resolve } from "node:path";
import { CadproofError, errorInfo } from "../base/errors.ts";
import { languageOf } from "../base/language.ts";
import { currentLanguage, inLanguage, messages } from "../base/messages/messages.ts";
import { loadSettings, type Settings } from "../base/settings.ts";
import { type AgentEvent, type Answers, noUsage, type Question, type RunResult } from "./events.ts";
import { cacheReplies } from "./model/cache.ts";
import { hasModel } from "./model/endpoint.ts";
import type { StreamFunction } from "./model/messages.ts";
import { connectModel } from "./model/recovery.ts";
import type { Outcome, Request, Run } from "./run.ts";
import { consult } from "./specialists/consult.ts";
import { ConversationLog } from "./store/conversation-log.ts";
import { newId } from "./store/json-files.ts";
import { recordRun } from "./store/statistics.ts";
import { type Decision, noteDecision, noteStop, noticeOutsideChanges } from "./user-actions.ts";

export interface ConversationOptions {
  /** The id of a stored conversation to resume. */
  id?: string;
  /** The workspace folder. It defaults to the resumed conversation's folder, or else the working folder. */
  folder?: string;
  /** Fixed settings. If they are omitted, settings are loaded afresh for each request. */
  settings?: Settings;
  /** Whether a person will answer `approval` and `questions` events. If not, none is emitted and approvals are refused. */
  attended?: boolean;
  /** Whether the drawing is a copy that the user will accept or drop. If so, edits that fail their goal are not undone. */
  worksOnCopy?: boolean;
  /** A function to call in place of the configured model. */
  stream?: StreamFunction;
}

export interface SendOptions {
  onEvent?(event: AgentEvent): void;
  signal?: AbortSignal;
}

function spokenIn(event: AgentEvent): string[] {
  if (event.type === "start") return [`user: ${event.request}`];
  if (event.type === "error") return [`(It did not finish: ${event.error.message})`];
  return event.type === "done" ? [`cadproof (${event.result.status}): ${event.result.answer}`] : [];
}

/** The agent as front ends use it: they send a request, receive its events, and answer its approvals and questions. */
export class Conversation {
  readonly id: string;
  readonly folder: string;
  private readonly log: ConversationLog;
  private readonly waiting = new Map<string, (response: unknown) => void>();
  private running = false;

  constructor(private readonly options: ConversationOptions = {}) {
    this.log = new ConversationLog(options.id);
    this.id = this.log.id;
    this.folder = resolve(options.folder ?? this.log.info?.folder ?? ".");
  }

  /** The events needed to redraw the conversation: all so far except `text`, `progress` and `usage`. */
  get events(): readonly AgentEvent[] {
    return this.log.events;
  }

  /** The path of the last request's drawing. Later requests use it too. */
  get drawing(): string | undefined {
    return this.log.info?.drawing;
  }

  get busy(): boolean {
    return this.running;
  }

  /** Answers an `approval` event. Returns false if no event with that id is waiting. */
  approve(id: string, approved: boolean): boolean {
    return this.respond(id, approved);
  }

  /** Answers a `questions` event; undefined dismisses it. Returns false if no event with that id is waiting. */
  answer(id: string, answers: Answers | undefined): boolean {
    return this.respond(id, answers);
  }

  /** Runs a request. It resolves whatever the verdict, and rejects if no model is set, the model fails or the user cancels. */
  send(request: Request, options: SendOptions = {}): Promise<RunResult> {
    return this.perform(request, options, (run) => consult(request.agent, run));
  }

  /** Runs the function `work` as one request of this conversation. */
  async perform(request: Request, options: SendOptions, work: (run: Run) => Promise<Outcome>): Promise<RunResult> {
    const language = request.message
      ? languageOf(request.message)
      : (this.options.settings?.language ?? currentLanguage());
    return inLanguage(language, () => this.runRequest(request, options, work));
  }

  /** Records the user's decision about the changes so far, so that the model and the gates know of it. */
  noteDecision(decision: Decision): void {
    this.requireIdle();
    if (this.log.info) noteDecision(this.stored, decision);
  }

  private get stored(): Pick<Run, "state" | "transcript" | "saveState"> {
    return { state: this.log.state, transcript: this.log, saveState: () => this.log.saveState() };
  }

  private requireIdle(): void {
    if (this.running) throw new CadproofError("busy", messages().agent.errors.busy);
  }

  private async runRequest(
    request: Request,
    options: SendOptions,
    work: (run: Run) => Promise<Outcome>,
  ): Promise<RunResult> {
    const { onEvent, signal } = options;
    this.requireIdle();
    const started = performance.now();
    const record = { conversation: this.id, agent: request.agent ?? "assistant", model: "none", usage: noUsage() };
    const finish = (end: Pick<Parameters<typeof recordRun>[0], "status" | "error">): void =>
      recordRun({ time: new Date().toISOString(), seconds: (performance.now() - started) / 1000, ...record, ...end });
    let starter: string | undefined;
    const emit = (event: AgentEvent): void => {
      if (event.type === "step") starter ??= event.agent;
      this.log.record(event);
      onEvent?.(event);
    };
    const located = this.locate(request);
    this.log.begin(request.message || record.agent, this.folder, located.drawing);
    this.running = true;
    let settleCache: ((succeeded: boolean) => void) | undefined;
    let clean = true;
    try {
      emit({ type: "start", conversation: this.id, request: request.message });
      noticeOutsideChanges(this.stored);
      const run = this.createRun(located, { emit, signal, usage: record.usage, noteFailure: () => (clean = false) });
      const stream = this.options.stream ?? (hasModel(run.settings) ? connectModel(run.settings) : undefined);
      if (stream) ({ stream: run.stream, settle: settleCache } = cacheReplies(stream, run.settings));
      record.model = run.settings.model ?? record.model;
      const outcome = await work(run);
      record.agent = outcome.agent ?? record.agent;
      const { agent, usage } = record;
      const ok = outcome.status === "verified" || outcome.status === "answered";
      const result: RunResult = { ok, ...outcome, agent, conversation: this.id, usage, files: outcome.files ?? [] };
      settleCache?.(ok && clean);
      finish({ status: result.status });
      emit({ type: "done", result });
      return result;
    } catch (error) {
      settleCache?.(false);
      if (signal?.aborted) noteStop(this.stored);
      // The specialist's proper name is recorded, since the request may have used its command name.
      record.agent = starter ?? record.agent;
      finish({ status: "error", error: errorInfo(error).message });
      emit({ type: "error", error: errorInfo(error) });
      throw error;
    } finally {
      this.running = false;
    }
  }

  private locate(request: Request): Request {
    const full = (path: string): string => resolve(this.folder, path);
    const { drawing = this.drawing, files, out } = request;
    return { ...request, drawing: drawing && full(drawing), files: files?.map(full), out: out && full(out) };
  }

  private createRun(request: Request, parts: Pick<Run, "emit" | "signal" | "usage" | "noteFailure">): Run {
    const { log, folder } = this;
    const settings = { ...(this.options.settings ?? loadSettings({}, folder)) };
    const userWords = log.events.flatMap((event) => (event.type === "start" ? event.request : []));
    return {
      ...parts,
      request,
      conversation: this.id,
      folder,
      settings,
      ...this.stored,
      userWords,
      answers: [],
      earlier: log.events.slice(0, -1).flatMap(spokenIn).join("\n"),
      attended: this.options.attended ?? false,
      worksOnCopy: this.options.worksOnCopy,
      consult,
      approve: async (action, reason) => (await this.wait({ type: "approval", action, reason }, parts)) === true,
      ask: async (questions) => (await this.wait({ type: "questions", questions }, parts)) as Answers | undefined,
    };
  }

  private async wait(
    event: { type: "approval"; action: string; reason: string } | { type: "questions"; questions: Question[] },
    { emit, signal }: Pick<Run, "emit" | "signal">,
  ): Promise<unknown> {
    if (!this.options.attended || signal?.aborted) return undefined;
    const id = newId();
    const dismiss = (): boolean => this.respond(id, undefined);
    const response = new Promise((done) => this.waiting.set(id, done));
    signal?.addEventListener("abort", dismiss);
    emit({ ...event, id });
    const given = await response;
    signal?.removeEventListener("abort", dismiss);
    if (typeof given === "boolean") emit({ type: "decided", id, approved: given });
    return given;
  }

  private respond(id: string, response: unknown): boolean {
    this.waiting.get(id)?.(response);
    return this.waiting.delete(id);
  }
}
