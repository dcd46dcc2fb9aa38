// Loads a specialist, and gives it a request.
import { UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Outcome, Run } from "../run.ts";
import type { GroupName } from "../tools/groups.ts";
import { type BuiltInName, builtInSpecialists, findSpecialist, readDefinition } from "./registry.ts";
import type { Specialist } from "./types.ts";

const MODULES: Readonly<Record<BuiltInName, () => Promise<{ specialist: Specialist }>>> = {
  assistant: () => import("./assistant.ts"),
  "lisp-engineer": () => import("./lisp-engineer.ts"),
  "cad-designer": () => import("./cad-designer.ts"),
  "drawing-analyst": () => import("./drawing-analyst.ts"),
  "code-reviewer": () => import("./code-reviewer.ts"),
  "drawing-comparator": () => import("./drawing-comparator.ts"),
  "test-generator": () => import("./test-generator.ts"),
  "knowledge-manager": () => import("./knowledge-manager.ts"),
  diagnostics: () => import("./diagnostics.ts"),
  coordinator: () => import("./coordinator.ts"),
};

async function specialistIn(file: string): Promise<Specialist> {
  const words = messages().agent.errors.specialistFile;
  const badFile = (fault: string): UsageError => new UsageError("bad-agent", `${file}: ${fault}`, words.seeDocs);
  const { head, prompt, fault } = readDefinition(file);
  if (fault) throw badFile(fault);
  if (!head.description || !prompt) throw badFile(words.incomplete);
  const parent = builtInSpecialists().find(({ name, command }) => name === head.extends || command === head.extends);
  if (head.extends && !parent) throw badFile(words.noParent(String(head.extends)));
  const base = parent && (await MODULES[parent.name]()).specialist;
  if (base && head.tools) throw badFile(words.keepsTools);
  if (base) return { ...base, prompt: `${base.prompt}\n\n${prompt}`, addition: prompt };
  const groups = Object.keys((await import("../tools/groups.ts")).TOOL_GROUPS);
  const tools = typeof head.tools === "string" ? head.tools.split(/[\s,，]+/) : (head.tools ?? ["read", "inspect"]);
  if (!Array.isArray(tools) || !tools.every((name) => groups.includes(name))) throw badFile(words.badTools(groups));
  return { prompt, tools: tools as GroupName[] };
}

export async function consult(wanted: string | undefined, run: Run): Promise<Outcome> {
  const { name, file } = findSpecialist(wanted ?? "assistant", run.folder);
  const specialist = file ? await specialistIn(file) : (await MODULES[name as BuiltInName]()).specialist;
  const work = specialist.work ?? (await import("./gated-step.ts")).gatedStep;
  run.emit({ type: "step", agent: name, step: "start" });
  return { agent: name, ...(await work(run, specialist)) };
}
