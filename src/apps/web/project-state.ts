// The page's copy of the open project's state, kept in step with the server, which owns it.
import { computed, signal } from "@preact/signals";
import { CadproofError, type ErrorInfo } from "../../base/errors.ts";
import type { Change, ModelSettings, ProjectState } from "../http/workbench/types.ts";
import { api, eventsFrom } from "./api.ts";
import { keptSignal } from "./kept-signal.ts";
import { language, words } from "./words.ts";

export const TABS = ["ask", "routine", "jobs", "folder"] as const;
const RECONNECT_MILLISECONDS = 2000;

export const settings = signal<ModelSettings | undefined>(undefined);
export const project = signal<ProjectState | undefined>(undefined);
export const tab = keptSignal<(typeof TABS)[number] | undefined>("tab", undefined);
export const dialog = signal<"settings" | "history" | "folder" | undefined>(undefined);
export const problem = signal<ErrorInfo | undefined>(undefined);
/** How many requests are under way. */
export const waiting = signal(0);
export const projectId = computed(() => project.value?.id);
export const isBusy = computed(() => project.value?.activity !== undefined);

export const projectPath = (rest = ""): string => `/projects/${projectId.peek()}${rest}`;

/** Describes an error for the page, replacing server advice that names commands or variables for a terminal. */
export function describeError(error: unknown): ErrorInfo {
  const { code, message, suggestion } = error as Partial<ErrorInfo>;
  if (typeof code !== "string" || !message) {
    console.error(error);
    return { code: "page", message: words().pageFault, suggestion: "" };
  }
  if (code === "unauthorized") return { code, message, suggestion: words().startAgain };
  const namesCommand = /`cadproof |CADPROOF_/.test(suggestion ?? "");
  return {
    code,
    message,
    suggestion: /^(no-model|model)/.test(code) && namesCommand ? words().checkModel : (suggestion ?? ""),
  };
}

/** Runs a user's action, and shows the error if it fails. Returns whether it succeeded. */
export async function attempt(job: () => Promise<unknown>): Promise<boolean> {
  problem.value = undefined;
  waiting.value++;
  try {
    await job();
    return true;
  } catch (error) {
    if ((error as Error).name !== "AbortError") problem.value = describeError(error);
    return false;
  } finally {
    waiting.value--;
  }
}

export function useSettings(loaded: ModelSettings): void {
  settings.value = loaded;
  language.value = loaded.language ?? language.value;
}

/** Takes a project state from the server, unless it is for another project or older than the one shown. */
function takeState(state: ProjectState): void {
  const shown = project.peek();
  if (shown?.id !== state.id || state.revision < shown.revision) return;
  if (state.fault && !shown.fault) problem.value = state.fault;
  project.value = state;
}

/** Sends a request about the open project, whose reply is its new state. */
export async function tellProject(action: string, body?: unknown): Promise<void> {
  takeState(await api<ProjectState>("POST", projectPath(`/${action}`), body));
}

export const decide = (action: "accept" | "rollback" | "back" | "undo" | "redo", change: string): Promise<boolean> =>
  attempt(() => tellProject(action, { change }));

export const stopWork = (): Promise<boolean> => attempt(() => tellProject("stop"));

/** Returns the change that decides this one's state: the later change that includes it, or else itself. */
export function fateOf(change: Change): Change {
  const later = change.includedIn && project.value?.changes.find(({ id }) => id === change.includedIn);
  return later ? fateOf(later) : change;
}

let following: AbortController | undefined;

/** Subscribes to the project's state. A hidden tab disconnects, since a browser allows few connections to one server. */
async function follow(): Promise<void> {
  following?.abort();
  following = new AbortController();
  const { signal: stopped } = following;
  while (project.peek() && !document.hidden && !stopped.aborted) {
    try {
      for await (const state of eventsFrom<ProjectState>(projectPath("/events"), stopped)) {
        if (problem.peek()?.code === "offline") problem.value = undefined;
        takeState(state);
      }
    } catch (error) {
      if (stopped.aborted) return;
      const failure = error instanceof CadproofError ? error : new CadproofError("offline", words().offline);
      if (failure.code === "not-found") showProject(undefined);
      problem.value = describeError(failure);
    }
    await new Promise((done) => setTimeout(done, RECONNECT_MILLISECONDS));
  }
}

document.addEventListener("visibilitychange", follow);

export function showProject(state: ProjectState | undefined): void {
  history.replaceState(null, "", state ? `#project=${state.id}` : location.pathname);
  project.value = state;
  void follow();
}

let latestOpening = 0;

/** Shows the project that a request returns, unless the user has opened another meanwhile. */
export async function openProject(method: "GET" | "POST", path: string, file?: File): Promise<void> {
  const opening = ++latestOpening;
  const state = await api<ProjectState>(method, path, file);
  if (opening !== latestOpening) return;
  dialog.value = undefined;
  showProject(state);
}

export async function ensureProject(): Promise<void> {
  if (!project.value) await openProject("POST", "/projects");
}
