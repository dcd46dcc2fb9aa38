// Runs a task's first case again, and renders what it changed for the reviewer.
import { namedChanges } from "../../../drawing/diff/changes.ts";
import { serveContained } from "../../../hosts/contained.ts";
import { openJobDrawing } from "../../../hosts/job-drawing.ts";
import { CaseRunner } from "../../../verify/run/case-run.ts";
import type { Task } from "../../../verify/task/task.ts";
import { picturesAround } from "../../review-pictures.ts";

serveContained(async ({ task, fontFolders }: { task: Task; fontFolders: string[] }) => {
  const taskCase = task.cases[0]!;
  const drawing = await openJobDrawing(taskCase);
  const { start } = new CaseRunner(task, taskCase, drawing).run({ checks: "none" });
  const changed = namedChanges(drawing, start).flatMap(({ action, record }) => (action === "remove" ? [] : record));
  return picturesAround(drawing, changed, fontFolders);
});
