import { EventEmitter, on } from "node:events";
import type { Conversation } from "../../agent/conversation.ts";
import type { AgentEvent, RunResult } from "../../agent/events.ts";
import type { Request } from "../../agent/run.ts";
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";

/** One request that an agent is working on. Any number of clients may watch it. */
export class ActiveRun {
  readonly conversation: Conversation;
  readonly result: Promise<RunResult>;
  readonly #controller = new AbortController();
  readonly #events = new EventEmitter().setMaxListeners(0);
  #ended = false;

  constructor(conversation: Conversation, request: Request) {
    this.conversation = conversation;
    const onEvent = (event: AgentEvent) => this.#events.emit("event", event);
    this.result = conversation.send(request, { onEvent, signal: this.#controller.signal }).finally(() => {
      this.#ended = true;
      this.#events.emit("end");
    });
  }

  cancel(): void {
    this.#controller.abort();
  }

  /** Yields the conversation's stored events from number `from`, then each new one until the run ends. */
  events(from: number): AsyncIterable<AgentEvent> {
    const stored = this.conversation.events.slice(from);
    const coming = this.#ended ? [] : on(this.#events, "event", { close: ["end"] });
    return (async function* () {
      yield* stored;
      for await (const [event] of coming) yield event;
    })();
  }
}

export const MAX_ACTIVE_RUNS = 64;

/** The agent runs that are under way, by conversation. */
export class Runs {
  readonly #active = new Map<string, ActiveRun>();

  get size(): number {
    return this.#active.size;
  }

  get(conversation: string): ActiveRun | undefined {
    return this.#active.get(conversation);
  }

  start(conversation: Conversation, request: Request): ActiveRun {
    if (this.#active.has(conversation.id)) throw new CadproofError("busy", messages().http.conversationBusy);
    if (this.size >= MAX_ACTIVE_RUNS) throw new CadproofError("busy", ...messages().http.tooManyRuns(MAX_ACTIVE_RUNS));
    const run = new ActiveRun(conversation, request);
    this.#active.set(conversation.id, run);
    const forget = () => this.#active.delete(conversation.id);
    run.result.then(forget, forget);
    return run;
  }

  cancelAll(): void {
    for (const run of this.#active.values()) run.cancel();
  }
}
