import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { noModelError } from "../model/endpoint.ts";
import { assistantMessage, userMessage } from "../model/messages.ts";
import { dataFilesOf } from "./code/briefing.ts";
import { Engineering } from "./code/engineering.ts";
import { handOver } from "./code/handover.ts";
import { ROUTINE_PROMPT } from "./code/prompts.ts";
import type { Specialist } from "./types.ts";

export const specialist: Specialist = {
  prompt: ROUTINE_PROMPT,
  tools: ["inspect", "trial"],
  async work(run, self) {
    if (!run.stream) throw noModelError();
    const dataFiles = dataFilesOf(run);
    // The routine may read its data files, and nothing else in the workspace.
    const folder = mkdtempSync(join(tmpdir(), "cadproof-task-"));
    try {
      for (const file of dataFiles) copyFileSync(file, join(folder, basename(file)));
      const work = new Engineering(run, folder);
      await work.work(self);
      const outcome = await handOver(run, work, dataFiles);
      run.transcript.append(userMessage(run.request.message));
      run.transcript.append(assistantMessage(outcome.answer));
      return outcome;
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  },
};
