import { resolve } from "node:path";
import { parseDocument } from "yaml";
import { z } from "zod";
import { readLines } from "../../base/decode.ts";
import { explained, UsageError } from "../../base/errors.ts";
import { realLocation } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";
import { inUserLanguage } from "../../base/schema-language.ts";
import { DRAWING_FILE } from "../gates/file-changes.ts";
import type { Run } from "../run.ts";
import { findSpecialist } from "../specialists/registry.ts";
import { filesNamedIn } from "../workspace.ts";

const MAX_STEPS = 100;
/** Matches a reference such as `{name}` or `{name.field}`. Other braces, as in JSON or DCL, are plain text. */
export const REFERENCE = /\{([\p{L}_][\p{L}\p{N}_-]*)((?:\.[\w]+)*)\}/gu;

export const stepSchema = z.strictObject({
  name: z.string().optional(),
  description: z.string().optional(),
  agent: z.string().trim(),
  input: z.string({ error: () => messages().agent.workflow.inputIsText }),
  output_var: z
    .string()
    .trim()
    .regex(/^[\p{L}_][\p{L}\p{N}_-]*$/u, { error: () => messages().agent.workflow.oneWord })
    .optional(),
  drawing: z.string().optional(),
  files: z.array(z.string()).optional(),
  out: z.string().optional(),
  after: z.array(z.string()).optional().describe("The output_var of each step that must finish first"),
});

const workflowSchema = z.object({
  workflow: z.object({ name: z.string().default("workflow"), steps: z.array(stepSchema).min(1).max(MAX_STEPS) }),
});

export interface PlannedStep extends z.output<typeof stepSchema> {
  label: string;
  /** The indexes of the earlier steps that this step waits for. */
  needs: number[];
}

export interface Plan {
  name: string;
  steps: PlannedStep[];
  variables: Record<string, string>;
}

const invalid = (problem: string): UsageError =>
  new UsageError("bad-workflow", ...messages().agent.workflow.invalid(problem));

export function readWorkflow(path: string): unknown {
  const document = parseDocument(readLines(path).join("\n"));
  if (document.errors[0]) throw invalid(`${path}: ${messages().libraries.reason(document.errors[0])}`);
  return document.toJS();
}

/** Validates a workflow before any step runs, and works out which steps depend on which. */
export function planWorkflow(
  source: unknown,
  variables: Plan["variables"],
  run: Pick<Run, "folder" | "request">,
): Plan {
  const words = messages().agent.workflow;
  const parsed = workflowSchema.safeParse(source, inUserLanguage());
  if (!parsed.success) throw invalid(z.prettifyError(parsed.error));
  const { name, steps } = parsed.data.workflow;
  const planned = steps.map((step, index): PlannedStep & { writes: boolean; drawings: string[] } => {
    const fault = (problem: string): UsageError => invalid(words.inStep(index + 1, problem));
    const madeBy = (wanted: string): number => steps.findIndex(({ output_var }) => output_var === wanted);
    const { output_var: own, input, drawing, files = [], out, after = [] } = step;
    if (own && (madeBy(own) < index || Object.hasOwn(variables, own))) throw fault(words.setTwice(own));
    const references = [...[input, drawing, ...files, out].join(" ").matchAll(REFERENCE)].map((match) => match[1]!);
    const needs = [...references.filter((used) => !Object.hasOwn(variables, used)), ...after].map((used) => {
      if (madeBy(used) >= 0 && madeBy(used) < index) return madeBy(used);
      throw fault(words.neverSet(used));
    });
    let agent: ReturnType<typeof findSpecialist>;
    try {
      agent = findSpecialist(step.agent, run.folder);
    } catch (error) {
      throw fault(words.wrong(explained(error)));
    }
    if (agent.name === "coordinator") throw fault(words.noNesting);
    const known = (text: string): string => text.replace(REFERENCE, (whole, used) => variables[used] ?? whole);
    const given = [drawing ?? run.request.drawing, ...files].filter((path) => path !== undefined).map(known);
    const named = [...given, ...filesNamedIn(known(input), run.folder)];
    const drawings = named
      .filter((path) => DRAWING_FILE.test(path))
      .map((path) => realLocation(resolve(run.folder, path)));
    return {
      ...step,
      agent: agent.name,
      label: step.name ?? own ?? agent.name,
      needs,
      drawings,
      writes: agent.writesDrawing,
    };
  });
  for (const [index, step] of planned.entries()) {
    for (const [earlier, other] of planned.slice(0, index).entries()) {
      const shared = step.drawings.some((path) => other.drawings.includes(path));
      if (shared && (step.writes || other.writes)) step.needs.push(earlier);
    }
  }
  return { name, steps: planned, variables };
}
