import { signal } from "@preact/signals";
import type { TaskInput } from "../../verify/task/task.ts";
import type { RoutineResult } from "../http/workbench-types.ts";
import { api } from "./api.ts";
import { attempt, ensureProject, projectPath, showProject, space, tab } from "./project-state.ts";
import { language } from "./words.ts";

export const code = signal("");
export const call = signal("");
export const outcome = signal<RoutineResult | undefined>(undefined);
/** Present while the routine runs. */
export const running = signal<AbortController | undefined>(undefined);

let given: TaskInput[] = [];

export const ranCleanly = (result: RoutineResult | undefined): boolean =>
  result?.state === "done" && result.findings.every(({ severity }) => severity !== "error");

export function editRoutine(source: string): void {
  code.value = source;
  call.value = "";
  outcome.value = undefined;
  tab.value = "routine";
}

/** Each answer runs the routine again from the start, so the server keeps nothing between prompts. */
export function runRoutine(inputs: TaskInput[] = []): Promise<void> {
  return attempt(async () => {
    const controller = new AbortController();
    running.value = controller;
    try {
      const { id } = await ensureProject();
      const request = {
        code: code.value,
        run: call.value.trim() || undefined,
        inputs,
        space: space.value,
        language: language.value,
      };
      const result = await api<RoutineResult>("POST", projectPath("/run"), request, controller.signal);
      given = inputs;
      if (result.state === "done" || inputs.length === 0) await showProject(id);
      outcome.value = result;
    } finally {
      running.value = undefined;
    }
  });
}

export function answerPrompt(input: TaskInput): void {
  if (!running.value) void runRoutine([...given, input]);
}
