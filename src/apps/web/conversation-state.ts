import { computed, effect, signal } from "@preact/signals";
import type { AgentEvent, Image } from "../../agent/events.ts";
import { CadproofError } from "../../base/errors.ts";
import type { PendingChoice } from "../http/workbench/types.ts";
import { api, eventsFrom } from "./api.ts";
import { attempt, describeError, ensureProject, problem, project, projectId } from "./project-state.ts";

export const conversation = computed(() => project.value?.conversation);
export const isAgentWorking = computed(() => project.value?.activity === "agent");
export const events = signal<readonly AgentEvent[]>([]);
/** The model's text as it streams in. */
export const streamed = signal("");
/** Images by conversation and event number. Stored events hold no images, so these last only until the page is closed. */
export const sentImages = new Map<string, Image[]>();

/** Fetches the conversation's events that the page lacks, and then those of the running request until it ends. */
async function follow(id: string, stopped: AbortSignal): Promise<void> {
  try {
    for await (const event of eventsFrom<AgentEvent>(
      `/conversations/${id}/events?from=${events.peek().length}`,
      stopped,
    )) {
      if (event.type === "text") streamed.value += event.delta;
      else if (event.type !== "progress" && event.type !== "usage") {
        streamed.value = "";
        events.value = [...events.value, event];
      }
    }
  } catch (error) {
    // A lost connection is reported by the project's own stream.
    if (!stopped.aborted && error instanceof CadproofError) problem.value = describeError(error);
  }
}

let shown: string | undefined;
/** The time when the project was last stored, which changes when a request starts or ends in any tab. */
const stored = computed(() => project.value?.updated);

effect(() => {
  const id = stored.value && conversation.value;
  if (id !== shown) events.value = [];
  shown = id;
  if (!id) return;
  const controller = new AbortController();
  void follow(id, controller.signal);
  return () => controller.abort();
});

export function ask(message: string, images: Image[], choice: PendingChoice): Promise<boolean> {
  return attempt(async () => {
    await ensureProject();
    const number = events.value.length;
    const body = { message, images, project: projectId.value, background: true, ...choice };
    const started = await api<{ conversation: string }>("POST", "/chat", body);
    sentImages.set(`${started.conversation} ${number}`, images);
  });
}

export const respond = (action: "answer" | "approve", body: unknown): Promise<boolean> =>
  attempt(() => api("POST", `/conversations/${conversation.value}/${action}`, body));
