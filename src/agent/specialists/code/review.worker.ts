// Runs a task's first case again, and renders what it changed for the reviewer.
import { namedChanges } from "../../../drawing/diff/changes.ts";
import { serveContained } from "../../../hosts/contained.ts";
import { openJobDrawing } from "../../../hosts/job-drawing.ts";
import { CaseRunner } from "../../../verify/run/case-run.ts";
import type { Task } from "../../../verify/task/task.ts";
import { pictureOfErased, picturesAround } from "../../review-pictures.ts";

serveContained(async ({ task, fontFolders }: { task: Task; fontFolders: string[] }) => {
  const taskCase = task.cases[0]!;
  const drawing = await openJobDrawing(taskCase);
  const { start } = new CaseRunner(task, taskCase, drawing).run({ checks: "none" });
  const changes = namedChanges(drawing, start);
  const changed = changes.flatMap(({ action, record }) => (action === "remove" ? [] : record));
  const erased = changes.flatMap(({ action, record }) => (action === "remove" ? record : []));
  const pictures = await picturesAround(drawing, changed, fontFolders);
  drawing.journal.rollback(start);
  return [...pictures, ...(await pictureOfErased(drawing, erased, fontFolders))];
});
