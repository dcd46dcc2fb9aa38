import { isDeepStrictEqual } from "node:util";
import { stringify } from "yaml";
import { z } from "zod";
import { parseTask, type TaskSpec, taskSpecSchema } from "../../../verify/task/task.ts";
import { probeChecks } from "../../../verify/verify.ts";
import { scopeFault } from "../../drawing-gate/goal-author.ts";
import { problemsIn } from "../../evidence.ts";
import { runStep } from "../../loop.ts";
import { type Run, scratchTranscript } from "../../run.ts";
import type { StepEnd } from "../../step.ts";
import { defineTool, refusal, type Tool } from "../../tools/tool.ts";

const { inputs, mayChange, conditions, unmeasurable } = taskSpecSchema.shape;
const testCase = z.object({ name: z.string().min(1), run: z.string().optional(), inputs });

const submission = z.object({
  plan: z
    .string()
    .min(1)
    .describe("For the routine's author: names, arguments, prompts in order, exact output, defaults"),
  run: z.string().describe("One call with literal arguments, such as (c:mycommand)"),
  inputs: inputs.describe('Answers to its prompts, as typed: "10,20", "" for Enter, {select: SELECTOR}, {pick: "x,y"}'),
  mayChange: mayChange.unwrap(),
  cases: z.array(testCase).optional(),
  heldOut: testCase.optional(),
  conditions: conditions.describe("Require or waive a hostile condition, only if the request calls for it"),
  unmeasurable,
  checks: z.string().min(1).describe("The whole of verify.lsp"),
});

/** The scope and checks, once they have been seen to fail with no routine. */
export interface FrozenChecks {
  plan: string;
  spec: TaskSpec;
  script: string;
  heldOut?: string;
}

export interface AuthorOptions {
  system: string;
  tools: Tool[];
  /** What the model has no say in. */
  fixed: Pick<TaskSpec, "request" | "target" | "drawing">;
  folder?: string;
  gaveUp(): boolean;
}

/** The step that writes the checks. It keeps its context, so it can later be asked to mend or tighten them. */
export class ChecksAuthor {
  frozen?: FrozenChecks;
  /** Why the last submission was turned down. */
  rejection?: string;
  private readonly run: Run;
  private readonly options: AuthorOptions;
  private readonly transcript = scratchTranscript();

  constructor(run: Run, options: AuthorOptions) {
    this.run = run;
    this.options = options;
  }

  /** The first call must end in checks. Later ones may leave them as they are. */
  consult(task: string): Promise<StepEnd> {
    const { system, tools, gaveUp } = this.options;
    const before = this.frozen;
    let rejections = 0;
    const submit = defineTool({
      name: "submit_checks",
      description:
        "Submits the plan, scope and checks, whole. They are run with no routine, and frozen if they then fail.",
      input: submission,
      run: async (input) => {
        this.rejection = await this.freeze(input);
        if (!this.rejection) return "The checks fail with no routine, as they should. They are frozen.";
        rejections++;
        return refusal(this.rejection);
      },
    });
    return runStep(this.run, {
      system,
      task,
      images: before ? [] : this.run.request.images,
      tools: [submit, ...tools],
      transcript: this.transcript,
      gate: {
        closed: () => this.frozen !== before || gaveUp() || rejections > this.run.settings.maxRepairs,
        objection: () =>
          before ? undefined : "No checks have been accepted, and nothing has run. Call submit_checks.",
      },
    });
  }

  private async freeze(input: z.output<typeof submission>): Promise<string | undefined> {
    const { plan, checks: script, heldOut, cases = [], ...rest } = input;
    const fault = scopeFault(rest.mayChange);
    if (fault) return fault;
    if (this.frozen?.heldOut && !heldOut) return "Revised checks must keep a heldOut case.";
    const differs = (key: "run" | "inputs"): boolean => !isDeepStrictEqual(heldOut?.[key] ?? rest[key], rest[key]);
    if (heldOut && !differs("run") && !differs("inputs") && !/v:case/i.test(script)) {
      return "The heldOut case is the same as the main one. Give it another run or inputs, or other objects by (v:case).";
    }
    // What needed a person's eye still does after a revision.
    rest.unmeasurable ??= this.frozen?.spec.unmeasurable;
    const all = heldOut ? [...cases, heldOut] : cases;
    const spec = { ...this.options.fixed, ...rest, cases: all.length ? all : undefined };
    const task = parseTask({ spec, main: "", checks: script, folder: this.options.folder });
    const probe = await probeChecks(task, { signal: this.run.signal });
    if (!probe.ok) return problemsIn(probe).join("\n");
    this.frozen = { plan, spec, script, heldOut: heldOut?.name };
    this.run.emit({ type: "draft", name: "task.yaml", text: stringify(spec) });
    this.run.emit({ type: "draft", name: "verify.lsp", text: script });
    return undefined;
  }
}
