import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { z } from "zod";
import { readText } from "../base/decode.ts";
import { UsageError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { inUserLanguage } from "../base/schema-language.ts";
import { loadTask, type Task } from "../verify/task/task.ts";

const faultsSchema = z.array(
  z.object({ name: z.string(), replace: z.string().min(1), by: z.string(), kind: z.string().optional() }),
);

/** A known way to get a task's routine wrong. */
export interface Fault {
  name: string;
  /** The kind of finding that must report the fault, or `check` for a failed check. */
  kind?: string;
  task: Task;
}

/** A benchmark task whose main.lsp is right, with its deliberately faulty versions. */
export interface EvalTask {
  name: string;
  task: Task;
  faults: Fault[];
}

function readFaults(path: string): z.output<typeof faultsSchema> {
  try {
    return existsSync(path) ? faultsSchema.parse(JSON.parse(readText(path, "utf-8").text), inUserLanguage()) : [];
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : messages().libraries.reason(error);
    throw new UsageError("bad-task", `${path}: ${reason}`, messages().jobs.formOfFaults);
  }
}

export function loadEvalTask(folder: string): EvalTask {
  const task = loadTask(folder);
  const path = join(folder, "faults.json");
  const source = task.main.text.replaceAll("\r\n", "\n");
  const faults = readFaults(path).map(({ name, replace, by, kind }) => {
    if (!source.includes(replace)) throw new UsageError("bad-task", messages().jobs.nothingToReplace(path, name));
    return { name, kind, task: { ...task, main: { ...task.main, text: source.replace(replace, () => by) } } };
  });
  return { name: basename(resolve(folder)), task, faults };
}
