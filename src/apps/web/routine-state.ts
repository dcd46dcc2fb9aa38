import { batch, computed, effect, signal } from "@preact/signals";
import type { Gesture, PendingChoice, WaitingPrompt } from "../http/workbench/types.ts";
import { api, encodeFile, type SentFile } from "./api.ts";
import { itemAt, snapAt } from "./hit-test.ts";
import { keptSignal } from "./kept-signal.ts";
import { attempt, describeError, ensureProject, problem, project, tab, tellProject } from "./project-state.ts";
import { chosenSpace, isSceneCurrent, scene, shownList, switchedLayers } from "./scene-state.ts";
import type { Click } from "./viewer.ts";

export interface Draft {
  code: string;
  call: string;
  files: SentFile[];
  /** The names of the last run's files that this run may read too. */
  keepFiles: string[];
}

const EMPTY: Draft = { code: "", call: "", files: [], keepFiles: [] };

export const draft = keptSignal("draft", EMPTY);
/** The id of the run whose result the user has closed to return to the editor. */
const leftRun = keptSignal<string | undefined>("left-run", undefined);
/** The routine's file, while the user has yet to confirm its guessed encoding. */
export const doubtfulFile = signal<{ file: File; encoding: string } | undefined>(undefined);
/** Whether the last click could not answer the waiting prompt. */
export const clickRefused = signal(false);

const lastRun = computed(() => project.value?.routine);
export const isRunning = computed(() => lastRun.value?.state === "running" || lastRun.value?.state === "prompt");
/** The run whose outcome is shown in place of the editor. */
export const shownRun = computed(() =>
  isRunning.value || lastRun.value?.id !== leftRun.value ? lastRun.value : undefined,
);

export function editDraft(changes: Partial<Draft>): void {
  batch(() => {
    draft.value = { ...draft.value, ...changes };
    leftRun.value = lastRun.value?.id;
    tab.value = "routine";
  });
}

export function editRoutine(code: string): void {
  doubtfulFile.value = undefined;
  editDraft({ code, call: "", keepFiles: [] });
}

/** Takes the editor's new code. The chosen command is cleared if the code no longer has its name. */
export function typeCode(code: string): void {
  const { code: old, call } = draft.value;
  const name = /[^\s()]+/.exec(call.replace(/c:/i, ""))?.[0].toLowerCase() ?? "";
  const defines = (text: string): boolean =>
    text
      .toLowerCase()
      .split(/[\s():]+/)
      .includes(name);
  editDraft({ code, call: defines(old) && !defines(code) ? "" : call });
}

/** Returns the shown run's code, to edit or to run again. */
export function shownDraft(): Draft {
  const run = shownRun.value;
  return run ? { code: run.code, call: run.call ?? "", files: [], keepFiles: run.files } : draft.value;
}

export function showLastRun(): void {
  leftRun.value = undefined;
  tab.value = "routine";
}

export async function openRoutineFile(file: File, encoding?: string): Promise<void> {
  const query = encoding ? `?encoding=${encodeURIComponent(encoding)}` : "";
  const decoded = await api<{ text: string; encoding: string; sure: boolean }>("POST", `/routine/decode${query}`, file);
  editRoutine(decoded.text);
  doubtfulFile.value = decoded.sure && !encoding ? undefined : { file, encoding: encoding ?? "" };
}

export async function attachToRoutine(file: File): Promise<void> {
  const added = await encodeFile(file);
  const { files, keepFiles, ...rest } = shownDraft();
  editDraft({
    ...rest,
    files: [...files.filter(({ name }) => name !== file.name), added],
    keepFiles: keepFiles.filter((name) => name !== file.name),
  });
}

export function runRoutine(choice: PendingChoice): Promise<boolean> {
  return attempt(async () => {
    const { code, call, files, keepFiles } = shownDraft();
    await ensureProject();
    const space = scene.value?.info.space ?? chosenSpace.value;
    await tellProject("run", { code, run: call.trim() || undefined, space, files, keepFiles, ...choice });
  });
}

export const takesEntities = ({ kind }: WaitingPrompt): boolean => kind === "entity" || kind === "selection";
export const takesPoints = ({ kind }: WaitingPrompt): boolean =>
  ["point", "corner", "distance", "angle"].includes(kind);

type Action = Exclude<Gesture, { click: unknown }> | Click;

/** Answers that the user gave before their prompts came, as one can type ahead in a CAD program. */
const ahead = signal<readonly Action[]>([]);
const isAnswering = signal(false);

export function answerPrompt(action: Action): void {
  if (isRunning.value) ahead.value = [...ahead.value, action];
}

/** Turns a user's action into the answer that the waiting prompt needs. Returns undefined for a click that it cannot take. */
function gestureFor(action: Action, waiting: WaitingPrompt): Gesture | undefined {
  if (typeof action === "string" || "cancel" in action) return action;
  const { point, pickReach, snapReach } = action;
  const { items } = shownList.peek();
  if (takesEntities(waiting)) return { click: point, handle: itemAt(items, point, pickReach)?.handle };
  if (!takesPoints(waiting)) return undefined;
  // A corner of a selection window is not snapped.
  const [x, y] = (!waiting.selected && snapReach > 0 && snapAt(items, point, snapReach)) || point;
  return { click: [Number(x.toFixed(8)), Number(y.toFixed(8))] };
}

effect(() => {
  const [run, [action, ...rest]] = [lastRun.value, ahead.value];
  if (action === undefined || isAnswering.value) return;
  if (!isRunning.value) ahead.value = [];
  const isClick = typeof action === "object" && "point" in action;
  if (run?.state !== "prompt" || !run.prompt || (isClick && !isSceneCurrent.value)) return;
  const gesture = gestureFor(action, run.prompt);
  ahead.value = rest;
  clickRefused.value = gesture === undefined;
  if (gesture === undefined) return;
  isAnswering.value = true;
  tellProject("run/answer", { run: run.id, prompt: run.prompt.number, gesture, layers: switchedLayers.peek() })
    .catch((error) => {
      problem.value = describeError(error);
      ahead.value = [];
    })
    .finally(() => (isAnswering.value = false));
});

// The routine panel comes forward at any prompt, since a routine that the agent delivered may ask something too.
computed(() => lastRun.value?.prompt && lastRun.value.id).subscribe((asking) => {
  if (asking) tab.value = "routine";
});
