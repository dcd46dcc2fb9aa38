// The state of the viewer. It is derived from the project's state, and reloads when that calls for another drawing.

import { batch, computed, effect, signal } from "@preact/signals";
import { differenceList } from "../../render/difference.ts";
import type { DisplayList, Item } from "../../render/display-list.ts";
import { following, NOTHING } from "../../render/display-list.ts";
import { type Scene, unpackScene } from "../http/workbench/packed-scene.ts";
import type { SceneInfo } from "../http/workbench/types.ts";
import { request } from "./api.ts";
import { describeError, problem, project, projectId, projectPath, waiting } from "./project-state.ts";

export const STAGES = ["before", "after", "difference"] as const;

/** The drawings to show, by the names that the server's scene route takes: `accepted` or a change's id. */
export interface Subject {
  drawing: string;
  before?: string;
}

/** The drawing that the viewer shows in place of the project's own, such as a counterexample, if any. */
export const visit = signal<(Subject & { title: string }) | undefined>(undefined);
export const chosenSpace = signal("Model");
export const stage = signal<(typeof STAGES)[number]>("after");
/** The layers that the user has turned on or off in the viewer, overriding the drawing. */
export const switchedLayers = signal<Readonly<Record<string, boolean>>>({});
export const scene = signal<(Scene<SceneInfo> & Subject & { key: string; project: string }) | undefined>(undefined);
/** What the paused routine has changed: the handles, and those entities as they are now. */
const drawn = signal<(Scene<string[]> & { key: string }) | undefined>(undefined);

export const prompt = computed(() => project.value?.routine?.prompt);

const subject = computed((): Subject => {
  const { routine, pending } = project.value ?? {};
  if (routine?.prompt) return { drawing: routine.base };
  return visit.value ?? (pending ? { drawing: pending.id, before: "accepted" } : { drawing: "accepted" });
});

/** The URL of the scene to load, which also identifies it. `version` makes it change with each accepted change. */
const sceneKey = computed(() => {
  if (!project.value) return undefined;
  const { drawing, before = "" } = subject.value;
  const query = new URLSearchParams({ drawing, before, space: prompt.value?.space ?? chosenSpace.value });
  query.set("version", project.value.undo ?? "");
  for (const [name, shown] of Object.entries(switchedLayers.value)) if (shown) query.append("show", name);
  return `/projects/${project.value.id}/scene?${query}`;
});

const drawnKey = computed(() =>
  prompt.value?.drawn ? `${project.value?.routine?.id} ${prompt.value.drawn}` : undefined,
);

/** Whether the screen shows what the server has, so that a click or a decision can rely on it. */
export const isSceneCurrent = computed(
  () => scene.value?.key === sceneKey.value && drawn.value?.key === drawnKey.value,
);

/** Starts loading a scene, and returns a function that cancels the load. */
function load<Info>(path: string, take: (loaded: Scene<Info>) => void): () => void {
  const controller = new AbortController();
  waiting.value = waiting.peek() + 1;
  request("GET", path, undefined, controller.signal)
    .then((response) => response.arrayBuffer())
    .then((bytes) => bytes.byteLength > 0 && !controller.signal.aborted && take(unpackScene(bytes)))
    .catch((error) => {
      // An error about a stale scene is ignored, since a newer state of the project is on its way.
      if (!controller.signal.aborted && error.code !== "stale") problem.value = describeError(error);
    })
    .finally(() => waiting.value--);
  return () => controller.abort();
}

projectId.subscribe(() =>
  batch(() => {
    scene.value = undefined;
    visit.value = undefined;
    chosenSpace.value = "Model";
    switchedLayers.value = {};
  }),
);

effect(() => {
  const key = sceneKey.value;
  const [shown, id = ""] = [subject.peek(), projectId.peek()];
  if (!key) return;
  return load<SceneInfo>(key, (loaded) =>
    batch(() => {
      const isSameChange = scene.peek()?.drawing === shown.drawing && scene.peek()?.before === shown.before;
      if (!isSameChange) stage.value = shown.before ? "difference" : "after";
      scene.value = { ...loaded, drawing: shown.drawing, before: shown.before, key, project: id };
    }),
  );
});

effect(() => {
  const key = drawnKey.value;
  if (key) return load<string[]>(projectPath("/run/drawn"), (loaded) => (drawn.value = { ...loaded, key }));
  drawn.value = undefined;
});

// The viewer switches to the layout that the routine prompts in, and stays there when the routine ends.
effect(() => {
  if (!prompt.value) return;
  chosenSpace.value = prompt.value.space;
  visit.value = undefined;
});

/** Returns the display list `base` with the entities of `patch` in place of its own. */
function overlaid(base: DisplayList, { info: handles, lists: [patch = NOTHING] }: Scene<string[]>): DisplayList {
  const changed = new Set(handles);
  const moved = patch.items.map((item) => following(base, item));
  return {
    items: base.items.filter(({ handle }) => !changed.has(handle)).concat(moved),
    glyphs: [...base.glyphs, ...patch.glyphs],
    clips: [...base.clips, ...patch.clips],
  };
}

const stagedList = computed((): DisplayList => {
  const [after = NOTHING, before = NOTHING] = scene.value?.lists ?? [];
  const comparison = scene.value?.info.comparison;
  if (!comparison) return drawn.value ? overlaid(after, drawn.value) : after;
  if (stage.value === "difference") return differenceList(before, after, comparison.changes);
  return stage.value === "before" ? before : after;
});

const changedHandles = computed(() => new Set(Object.values(scene.value?.info.comparison?.changes ?? {}).flat()));

const isHidden = (item: Item): boolean => switchedLayers.value[item.layer] === false;

/** The hidden layers on which something has changed. */
export const hiddenChanges = computed(() => {
  if (!Object.values(switchedLayers.value).includes(false)) return [];
  const items = scene.value?.lists.flatMap((list) => list.items) ?? [];
  return [
    ...new Set(
      items.filter((item) => isHidden(item) && changedHandles.value.has(item.handle)).map(({ layer }) => layer),
    ),
  ];
});

/** The display list on screen. The difference view shows every change, even on a hidden layer. */
export const shownList = computed((): DisplayList => {
  const list = stagedList.value;
  if (!Object.values(switchedLayers.value).includes(false)) return list;
  const isDifference = stage.value === "difference";
  return {
    ...list,
    items: list.items.filter((item) => !isHidden(item) || (isDifference && changedHandles.value.has(item.handle))),
  };
});
