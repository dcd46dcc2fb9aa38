import { existsSync } from "node:fs";
import { UsageError } from "../../base/errors.ts";
import { homePath } from "../../base/home.ts";
import { messages } from "../../base/messages/messages.ts";
import type { AgentEvent } from "../events.ts";
import type { Message } from "../model/messages.ts";
import type { ConversationState, Transcript } from "../run.ts";
import { appendEntry, namesIn, newId, readEntries, readStored, writeStored } from "./json-files.ts";

export interface ConversationInfo {
  id: string;
  /** The conversation's title, taken from its first request. */
  title: string;
  folder: string;
  drawing?: string;
  updated: string;
}

interface Entry {
  message?: Message;
  /** If present, these messages replace all the messages logged before. */
  messages?: Message[];
  event?: AgentEvent;
  state?: ConversationState;
}

/** The types of event that only show work in progress, and so are not stored. */
const NOT_STORED: readonly AgentEvent["type"][] = ["text", "progress", "usage"];

const infoPath = (id: string): string => homePath("conversations", id, "info.json");

/** Lists the stored conversations, newest first. */
export function listConversations(): ConversationInfo[] {
  const all = namesIn(homePath("conversations")).flatMap((id) => readStored<ConversationInfo>(infoPath(id)) ?? []);
  return all.sort((a, b) => b.updated.localeCompare(a.updated));
}

/** A conversation on disk. Each entry is appended as it happens, so a kill loses at most the one being written. */
export class ConversationLog implements Transcript {
  readonly id: string;
  readonly events: AgentEvent[] = [];
  messages: Message[] = [];
  state: ConversationState = { unproved: {} };
  info?: ConversationInfo;
  private readonly path: string;

  constructor(id?: string) {
    if (id !== undefined && !(/^[\w-]+$/.test(id) && existsSync(infoPath(id)))) {
      throw new UsageError("no-conversation", ...messages().agent.errors.noConversation(id));
    }
    this.id = id ?? newId();
    this.path = homePath("conversations", this.id, "log.jsonl");
    this.info = readStored(infoPath(this.id));
    for (const entry of readEntries<Entry>(this.path)) this.apply(entry);
  }

  private apply({ message, messages, event, state }: Entry): void {
    if (message) this.messages.push(message);
    if (event) this.events.push(event);
    this.messages = messages ?? this.messages;
    this.state = state ?? this.state;
  }

  private write(entry: Entry): void {
    appendEntry(this.path, entry);
    this.apply(entry);
  }

  begin(request: string, folder: string, drawing: string | undefined): void {
    this.info = { id: this.id, title: this.info?.title ?? request, folder, drawing, updated: new Date().toISOString() };
    writeStored(infoPath(this.id), this.info);
  }

  append(message: Message): void {
    this.write({ message });
  }

  replace(messages: Message[]): void {
    this.write({ messages });
  }

  record(event: AgentEvent): void {
    if (!NOT_STORED.includes(event.type)) this.write({ event });
  }

  saveState(): void {
    this.write({ state: this.state });
  }
}
