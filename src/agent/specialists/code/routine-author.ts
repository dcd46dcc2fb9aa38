import { z } from "zod";
import { runStep } from "../../loop.ts";
import { type Run, scratchTranscript } from "../../run.ts";
import type { StepEnd } from "../../step.ts";
import { applyEdits, editsSchema } from "../../tools/text-edit.ts";
import { defineTool, refusal, type Tool } from "../../tools/tool.ts";

export interface Routine {
  code: string;
  summary?: string;
  limits?: string[];
}

/** What the routine's author did in its last turn. It is empty if the model only replied in text. */
export interface AuthorAction {
  /** The model's own description of the routine that it wrote or edited. */
  change?: string;
  dispute?: string;
}

const notes = {
  summary: z.string().describe("For the report, in the user's language: what it does and how to use it"),
  limits: z.array(z.string()).optional().describe("Known limits"),
};

/** The model context that writes the routine. It sees neither verify.lsp nor the held-out (hidden) test case. */
export class RoutineAuthor {
  routine?: Routine;
  private readonly run: Run;
  private readonly options: { system: string; tools: Tool[]; gaveUp(): boolean };
  private readonly transcript = scratchTranscript();

  constructor(run: Run, options: RoutineAuthor["options"], existing?: string) {
    this.run = run;
    this.options = options;
    if (existing !== undefined) this.routine = { code: existing };
  }

  /** Gives the routine's author a task. With `mayRest`, a routine already exists, so the model may change nothing. */
  async consult(task: string, mayRest: boolean): Promise<AuthorAction & StepEnd> {
    const { system, tools, gaveUp } = this.options;
    const action: AuthorAction = {};
    const end = await runStep(this.run, {
      system,
      task,
      images: this.transcript.messages.length ? [] : this.run.request.images,
      tools: [...this.actionTools(action), ...tools],
      transcript: this.transcript,
      gate: {
        closed: () => Boolean(action.change ?? action.dispute) || gaveUp(),
        objection: () =>
          mayRest ? undefined : "No routine has passed. Call submit_routine, edit_routine, dispute_check or give_up.",
      },
    });
    return { ...action, ...end };
  }

  private actionTools(action: AuthorAction): Tool[] {
    const received = (routine: Routine, change: string): string => {
      this.routine = routine;
      action.change = change;
      return "Received. It runs next.";
    };
    return [
      defineTool({
        name: "submit_routine",
        description: "Submits the whole of main.lsp.",
        input: z.object({ code: z.string().min(1), ...notes, summary: notes.summary.min(1) }),
        run: (routine) => received(routine, routine.summary),
      }),
      defineTool({
        name: "edit_routine",
        description: "Changes main.lsp by small edits, all or none.",
        input: z.object({ reason: z.string().min(1), edits: editsSchema, ...notes, summary: notes.summary.optional() }),
        run: ({ reason, edits, ...newNotes }) =>
          this.routine
            ? received({ ...this.routine, ...newNotes, code: applyEdits(this.routine.code, edits) }, reason)
            : refusal("There is no routine yet. Call submit_routine."),
      }),
      defineTool({
        name: "dispute_check",
        description:
          "Says that a check or the scope is wrong. Its author decides, and any change is shown to the user.",
        input: z.object({ check: z.string(), reason: z.string().min(1) }),
        run({ check, reason }) {
          action.dispute = `${check}: ${reason}`;
          return "Passed to the author of the checks.";
        },
      }),
    ];
  }
}
