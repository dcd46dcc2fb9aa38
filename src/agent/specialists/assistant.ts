import { z } from "zod";
import { DRAWING_GUIDE } from "../tools/guides.ts";
import { defineTool, refusal } from "../tools/tool.ts";
import { readablePath } from "../workspace.ts";
import { gatedStep } from "./gated-step.ts";
import { listSpecialists } from "./registry.ts";
import type { Specialist } from "./types.ts";

export const specialist: Specialist = {
  prompt: `You are the general assistant. If a specialist's job fits the request, call hand_over first; any AutoLISP
routine to be written or fixed goes to lisp-engineer. Do other work yourself, including changes to a drawing. Check other
files that you change: run_check for code, read_table for a table, verify for AutoLISP. Never weaken a check or a test to get a pass.

${DRAWING_GUIDE}`,
  tools: ["read", "write", "shell", "draw", "trial", "verify", "user", "mcp"],
  async work(run, self) {
    const others = listSpecialists(run.folder).filter(({ name }) => name !== "assistant");
    let chosen: { agent: string; files?: string[]; drawing?: string } | undefined;
    const outcome = await gatedStep(run, self, {
      gate: { closed: () => chosen !== undefined },
      tools: (tracker) => [
        defineTool({
          name: "hand_over",
          description: `Gives the request to a specialist:\n${others.map((s) => `${s.name}: ${s.description}`).join("\n")}`,
          input: z.object({
            agent: z.enum(others.map(({ name }) => name)),
            drawing: z.string().optional().describe("If the request names one"),
            files: z.array(z.string()).optional().describe("Lisp to fix, review or test, or two drawings to compare"),
          }),
          run({ agent, drawing, files }) {
            if (tracker.changed.size > 0) return refusal("You have changed files, so finish this request yourself.");
            const reach = (path: string): string => readablePath(run, path);
            chosen = { agent, drawing: drawing && reach(drawing), files: files?.map(reach) };
            return `${agent} takes it from here.`;
          },
        }),
      ],
    });
    if (!chosen) return outcome;
    const { agent, drawing = run.request.drawing, files = run.request.files } = chosen;
    return run.consult(agent, { ...run, request: { ...run.request, drawing, files } });
  },
};
