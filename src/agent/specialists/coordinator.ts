import { z } from "zod";
import { defineTool, refusal } from "../tools/tool.ts";
import { type Plan, planWorkflow, stepSchema } from "../workflow/plan.ts";
import { runWorkflow } from "../workflow/runner.ts";
import { readablePath, writablePath } from "../workspace.ts";
import { gatedStep } from "./gated-step.ts";
import { listSpecialists } from "./registry.ts";
import type { Specialist } from "./types.ts";

export const specialist: Specialist = {
  prompt: `You split a task among specialists. Call submit_plan with as few steps as will do. A step sees only its own input, so
make that complete, in the user's language. In an input, {name} is the answer of the step whose output_var is name, and
{name.code} is its code. Steps that do not refer to each other run together; steps that change one drawing run in order.`,
  tools: ["read", "inspect", "user"],
  async work(run, self) {
    const team = listSpecialists(run.folder).filter(({ name }) => name !== "coordinator");
    let plan: Plan | undefined;
    const submit = defineTool({
      name: "submit_plan",
      description: `The steps. The agents are:\n${team.map(({ name, description }) => `${name}: ${description}`).join("\n")}`,
      input: z.object({ steps: z.array(stepSchema).min(1) }),
      run({ steps }) {
        // The steps' paths are checked here, since they come from the model and a step trusts its paths like the user's.
        for (const { drawing, files = [], out } of steps) {
          const paths = [drawing, ...files, out].filter((path) => path !== undefined);
          if (paths.some((path) => path.includes("{"))) return refusal("Give paths as they are, with no {name}.");
          for (const path of paths) readablePath(run, path);
          if (out) writablePath(run, out);
        }
        plan = planWorkflow({ workflow: { name: "all", steps } }, {}, run);
        return "The steps run next.";
      },
    });
    const gate = { closed: () => plan !== undefined, objection: () => "No step has run. Call submit_plan." };
    const outcome = await gatedStep(run, self, { tools: () => [submit], gate });
    return plan ? runWorkflow(run, plan) : outcome;
  },
};
