import { join } from "node:path";
import type { Command } from "commander";
import { messages } from "../../../base/messages/messages.ts";
import { packagePath } from "../../../base/package.ts";
import { writeDelivery } from "../../../verify/report/delivery.ts";
import { taskPictures } from "../../../verify/report/html/task-pictures.ts";
import { loadTask } from "../../../verify/task/task.ts";
import { verifyTask } from "../../../verify/verify.ts";
import { type OutputOptions, printResult } from "../output.ts";
import { describeVerification } from "../verdict.ts";

export function define(command: Command): void {
  command
    .option("--out <folder>", "where to write the delivery", join("cadproof-out", "demo"))
    .action(async (options: OutputOptions & { out: string }) => {
      const folder = packagePath("examples", "note-height");
      const firstTry = await verifyTask(loadTask(folder, { main: join(folder, "first-try.lsp") }));
      const task = loadTask(folder);
      const repaired = await verifyTask(task);
      const delivery = writeDelivery(options.out, task, repaired, {}, await taskPictures(task, repaired));
      const ok = firstTry.verdict === "failed" && repaired.ok;
      printResult(options, { ok, firstTry, repaired, delivery }, () =>
        [
          messages().cli.demoFirstTry(task.request, JSON.stringify(firstTry.cases[0]?.output.trim())),
          describeVerification(firstTry),
          messages().cli.demoRepaired,
          describeVerification(repaired, delivery),
        ].join("\n\n"),
      );
    });
}
