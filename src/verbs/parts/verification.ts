import type { Host } from "../../hosts/real/host.ts";
import type { HostVerifyOptions } from "../../verify/host/verify.ts";
import { checkDeliveryFolder, type Delivery, writeDelivery } from "../../verify/report/delivery.ts";
import { taskPictures } from "../../verify/report/html/task-pictures.ts";
import type { VerifyResult } from "../../verify/result.ts";
import type { Task } from "../../verify/task/task.ts";
import { verifyTask } from "../../verify/verify.ts";

/** Verifies a task, and with `out`, writes the routine and its reports there. */
export async function verifyAndDeliver(
  task: Task,
  out: string | undefined,
  { host, ...options }: HostVerifyOptions & { host?: Host },
): Promise<VerifyResult & { delivery?: Delivery }> {
  if (out) checkDeliveryFolder(out, task);
  if (out) options.fontFolders = (await import("../../text/fonts.ts")).usualFontFolders();
  const result = host
    ? await (await import("../../verify/host/verify.ts")).verifyOnHost(host, task, options)
    : await verifyTask(task, options);
  return out ? { ...result, delivery: writeDelivery(out, task, result, {}, await taskPictures(task, result)) } : result;
}
