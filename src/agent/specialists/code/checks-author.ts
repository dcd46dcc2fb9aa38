import { isDeepStrictEqual } from "node:util";
import { stringify } from "yaml";
import { z } from "zod";
import { messages } from "../../../base/messages/messages.ts";
import { parseSource } from "../../../lisp/syntax/reader.ts";
import { isDefinition, nameOf } from "../../../lisp/syntax/tree.ts";
import { parseTask, type TaskSpec, taskSpecSchema } from "../../../verify/task/task.ts";
import { TRIAL_NAMES } from "../../../verify/trials/names.ts";
import { probeChecks } from "../../../verify/verify.ts";
import { looseRulesSchema } from "../../drawing-gate/goal.ts";
import { scopeFault } from "../../drawing-gate/goal-author.ts";
import { problemsIn } from "../../evidence.ts";
import { runStep } from "../../loop.ts";
import { type Run, scratchTranscript } from "../../run.ts";
import type { StepEnd } from "../../step.ts";
import { defineTool, refusal, type Tool } from "../../tools/tool.ts";

const { inputs, mayChange, unmeasurable } = taskSpecSchema.shape;
const testCase = z.object({ name: z.string().min(1), run: z.string().optional(), inputs });

const submission = z.object({
  plan: z
    .string()
    .min(1)
    .describe("For the routine's author: names, arguments, prompts in order, exact output, defaults"),
  run: z.string().describe("One call with literal arguments, such as (c:mycommand)"),
  inputs: inputs.describe('Answers to its prompts, as typed: "10,20", "" for Enter, {select: SELECTOR}, {pick: "x,y"}'),
  mayChange: mayChange.unwrap(),
  rules: looseRulesSchema,
  whyNoRules: z.string().optional().describe("Only if neither rules nor v:rules can say anything of this job"),
  cases: z.array(testCase).optional(),
  heldOut: testCase.optional(),
  requires: z
    .array(z.enum(["locked-layer", "frozen-layer", "rotated-ucs", "missing-blocks"]))
    .optional()
    .describe(
      "Only where the request says what happens then. The rules, which may use onLayer.locked and ucsAngle, then decide",
    ),
  proposeWaivers: z
    .array(z.object({ trial: z.string(), reason: z.string().min(1) }))
    .optional()
    .describe("Trials that a finding named and that the request rules out. Only the user can grant one"),
  unmeasurable,
  checks: z.string().default("").describe("The whole of verify.lsp"),
});

const hasRules = (rules: readonly unknown[] | undefined, script: string): boolean =>
  Boolean(rules?.length) ||
  parseSource(script, "verify.lsp").forms.some((form) => isDefinition(form) && nameOf(form.items[1]) === "v:rules");

/** A task's specification and checks, accepted because they were seen to fail when run with no routine. */
export interface FrozenChecks {
  plan: string;
  spec: TaskSpec;
  script: string;
  heldOut?: string;
}

export interface AuthorOptions {
  system: string;
  tools: Tool[];
  /** The parts of the task that the model cannot change. */
  fixed: Pick<TaskSpec, "request" | "target" | "drawing">;
  folder?: string;
  gaveUp(): boolean;
}

/** The model context that writes a task's checks. It is kept, so that it can later be asked to fix or tighten them. */
export class ChecksAuthor {
  frozen?: FrozenChecks;
  /** Why the checks that the model last submitted were rejected. */
  rejection?: string;
  private readonly waivers = new Map<string, boolean>();
  private readonly transcript = scratchTranscript();

  constructor(
    private readonly run: Run,
    private readonly options: AuthorOptions,
  ) {}

  /** Gives the checks' author a task. The first call must produce checks; later calls may leave them unchanged. */
  consult(task: string): Promise<StepEnd> {
    const { system, tools, gaveUp } = this.options;
    const before = this.frozen;
    let rejections = 0;
    const submit = defineTool({
      name: "submit_checks",
      description:
        "Submits the plan, scope, rules and checks, whole. They are run with no routine, and frozen if they then fail.",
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

  /** Asks the user, once each, whether the proposed trials may be skipped. With no user present, none is skipped. */
  private async grantedWaivers(proposed: { trial: string; reason: string }[]): Promise<TaskSpec["conditions"]> {
    for (const { trial, reason } of proposed) {
      const isOpen = TRIAL_NAMES.some((name) => name === trial) && !this.waivers.has(trial);
      if (isOpen) this.waivers.set(trial, await this.run.approve(messages().agent.approval.waive(trial), reason));
    }
    const granted = [...this.waivers].filter(([, isGranted]) => isGranted);
    return granted.length ? Object.fromEntries(granted.map(([trial]) => [trial, "waive"])) : undefined;
  }

  private async freeze(input: z.output<typeof submission>): Promise<string | undefined> {
    const {
      plan,
      checks: script,
      heldOut,
      cases = [],
      rules,
      whyNoRules,
      requires = [],
      proposeWaivers = [],
      ...rest
    } = input;
    const fault = scopeFault(rest.mayChange);
    if (fault) return fault;
    if (
      !hasRules(rules, script) &&
      (!whyNoRules || (this.frozen && hasRules(this.frozen.spec.rules, this.frozen.script)))
    )
      return "Write rules that are true of any drawing. Checks of one fixture leave most faults unseen.";
    if (this.frozen?.heldOut && !heldOut) return "Revised checks must keep a heldOut case.";
    const differs = (key: "run" | "inputs"): boolean => !isDeepStrictEqual(heldOut?.[key] ?? rest[key], rest[key]);
    if (heldOut && !differs("run") && !differs("inputs") && !/v:case/i.test(script)) {
      return "The heldOut case is the same as the main one. Give it another run or inputs, or other objects by (v:case).";
    }
    // `unmeasurable`, which says what only a person can judge, is kept even if revised checks leave it out.
    rest.unmeasurable ??= this.frozen?.spec.unmeasurable;
    const all = heldOut ? [...cases, heldOut] : cases;
    const waived = await this.grantedWaivers(proposeWaivers);
    // A trial that was required stays required, even if revised checks leave it out.
    const required = [
      ...Object.entries(this.frozen?.spec.conditions ?? {}).filter(([, demand]) => demand === "require"),
      ...requires.map((trial) => [trial, "require"]),
    ];
    const conditions = required.length ? { ...Object.fromEntries(required), ...waived } : waived;
    const spec = {
      ...this.options.fixed,
      ...rest,
      rules: rules.length ? rules : undefined,
      conditions,
      cases: all.length ? all : undefined,
    } as TaskSpec;
    const task = parseTask({ spec, main: "", checks: script, folder: this.options.folder });
    const probe = await probeChecks(task, { signal: this.run.signal });
    if (!probe.ok) return problemsIn(probe).join("\n");
    this.frozen = { plan, spec, script, heldOut: heldOut?.name };
    this.run.emit({ type: "draft", name: "task.yaml", text: stringify(spec) });
    this.run.emit({ type: "draft", name: "verify.lsp", text: script });
    return undefined;
  }
}
