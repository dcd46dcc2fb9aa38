import { existsSync } from "node:fs";
import { z } from "zod";
import { loadTask } from "../../verify/task/task.ts";
import { describeHealth, examine } from "../doctor/examine.ts";
import { describeResult, verifyFor } from "../evidence.ts";
import { exclusively } from "../gates/file-changes.ts";
import type { Run } from "../run.ts";
import { writeTaskFiles } from "../store/routines.ts";
import { findRoutine } from "../tools/history.ts";
import { defineTool, refusal, type Tool } from "../tools/tool.ts";
import { writablePath } from "../workspace.ts";
import { explain } from "./explain.ts";
import type { Specialist } from "./types.ts";

function regressionTool(run: Run, folders: string[]): Tool {
  return defineTool({
    name: "make_regression_task",
    description:
      "Copies a failed routine, with its checks, into a new task folder, and runs it there to see that it fails.",
    input: z.object({ routine: z.string().describe("Its id"), folder: z.string() }),
    async run({ routine, folder: given }) {
      const { files, verdict } = findRoutine(routine);
      if (verdict === "verified") return refusal("That routine did not fail.");
      const folder = writablePath(run, given);
      if (existsSync(folder)) return refusal(`${given} is already there. Name a new folder.`);
      await exclusively(run.folder, () => writeTaskFiles(folder, files));
      folders.push(folder);
      const result = await verifyFor(run, loadTask(folder));
      return `Wrote ${given}. ${result.ok ? "The failure did not come back." : "It fails there too."}\n${describeResult(result)}`;
    },
  });
}

export const specialist: Specialist = {
  prompt: `You find out why something went wrong. The fixed checks of the set-up have been run. For the rest, read the history:
logs and failed routines. Name the cause and the cure, and say what is only a guess. If asked, or if a failure is likely to come
back, turn the failed run into a regression task.`,
  tools: ["history", "read", "inspect"],
  async work(run, self) {
    const checks = await examine({ folder: run.folder, settings: run.settings, confirm: run.approve });
    const ok = checks.every(({ state }) => state !== "problem");
    const computed = { report: describeHealth(checks), data: { checks }, status: ok ? undefined : ("failed" as const) };
    const modelWorks = checks.some(({ name, state }) => name === "model" && state === "ok");
    const folders: string[] = [];
    const tools = (): Tool[] => [regressionTool(run, folders)];
    const outcome = await explain(modelWorks ? run : { ...run, stream: undefined }, self, computed, { tools });
    return { ...outcome, files: folders };
  },
};
