import { batch, signal } from "@preact/signals";
import { CadproofError, type ErrorInfo } from "../../base/errors.ts";
import type { STAGES } from "../../verify/report/html/words.ts";
import type { ModelSettings, ProjectInfo, SceneReply } from "../http/workbench-types.ts";
import { api } from "./api.ts";
import { language, words } from "./words.ts";

export const settings = signal<ModelSettings | undefined>(undefined);
export const project = signal<ProjectInfo | undefined>(undefined);
export const scene = signal<SceneReply | undefined>(undefined);
export const space = signal("Model");
export const stage = signal<(typeof STAGES)[number]>("after");
export const tab = signal<"ask" | "routine">("ask");
export const dialog = signal<"settings" | "history" | undefined>(undefined);
export const problem = signal<Omit<ErrorInfo, "code"> | undefined>(undefined);
/** How many requests are under way. */
export const waiting = signal(0);

export const projectPath = (rest = ""): string => `/projects/${project.value!.id}${rest}`;

/** Advice that names a command or a variable is of no use without a terminal. */
export const adviceFor = ({ suggestion }: Pick<ErrorInfo, "suggestion">): string =>
  /cadproof (setup|doctor)|CADPROOF_(API_KEY|MODEL|BASE_URL)/.test(suggestion) ? words().checkModel : suggestion;

export function describeError(error: unknown): Omit<ErrorInfo, "code"> {
  if (error instanceof CadproofError) return { message: error.message, suggestion: adviceFor(error) };
  return { message: words().offline, suggestion: String(error) };
}

/** Runs what the user asked for, and shows why if it fails. */
export async function attempt(job: () => Promise<unknown>): Promise<void> {
  problem.value = undefined;
  waiting.value++;
  try {
    await job();
  } catch (error) {
    if ((error as Error).name !== "AbortError") problem.value = describeError(error);
  } finally {
    waiting.value--;
  }
}

export function useSettings(loaded: ModelSettings): void {
  settings.value = loaded;
  language.value = loaded.language ?? language.value;
}

let latestLoad = 0;

/** Shows a project as the server now has it. */
export async function showProject(id: string, wanted = space.value): Promise<void> {
  const load = ++latestLoad;
  const [info, shown] = await Promise.all([
    api<ProjectInfo>("GET", `/projects/${id}`),
    api<SceneReply>("GET", `/projects/${id}/scene?space=${encodeURIComponent(wanted)}`),
  ]);
  if (load !== latestLoad) return;
  history.replaceState(null, "", `#project=${id}`);
  batch(() => {
    project.value = info;
    scene.value = shown;
    space.value = shown.spaces.includes(wanted) ? wanted : "Model";
    stage.value = shown.comparison ? "difference" : "after";
  });
}

export async function ensureProject(): Promise<ProjectInfo> {
  if (!project.value) await showProject((await api<ProjectInfo>("POST", "/projects")).id);
  return project.value!;
}

export function decide(action: "accept" | "rollback" | "undo"): Promise<void> {
  return attempt(async () => showProject((await api<ProjectInfo>("POST", projectPath(`/${action}`))).id));
}
