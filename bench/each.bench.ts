import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findDrawings } from "../src/base/find-files.ts";
import { createEntity } from "../src/drawing/objects/index.ts";
import { runEach } from "../src/jobs/each.ts";
import type { Work } from "../src/jobs/job.ts";
import { threadPool } from "../src/jobs/pool.ts";
import { blankDrawing } from "../src/storage/open.ts";
import { encodeDrawing } from "../src/storage/save.ts";
import { printRatio } from "./measure.ts";

const DRAWINGS = 1000;
const LINES = 600;

const folder = mkdtempSync(join(tmpdir(), "cadproof-bench-"));
process.env.CADPROOF_HOME = join(folder, "home");
const drawing = blankDrawing();
for (let x = 0; x < LINES; x++) createEntity(drawing, "line", { start: [x, 0], end: [x, 10] });
const { bytes } = await encodeDrawing(drawing, "dxf");
mkdirSync(join(folder, "plans"));
for (let index = 0; index < DRAWINGS; index++) writeFileSync(join(folder, "plans", `${index}.dxf`), bytes);
const work: Work = { kind: "routine", path: join(folder, "blue.lsp"), host: "embedded", save: false };
writeFileSync(work.path, '(command "_.CHPROP" (ssget "_X") "" "_C" 5 "")');

/** The time, with the pool's start, and the process's size in megabytes after each drawing. */
async function run(threads: number): Promise<{ milliseconds: number; sizes: number[] }> {
  const started = performance.now();
  const executor = threadPool(threads);
  const sizes: number[] = [];
  const onOutcome = () => sizes.push(process.memoryUsage.rss() / 2 ** 20);
  const { ok } = await runEach({ drawings: findDrawings([join(folder, "plans")]), work, executor, onOutcome });
  await executor.close();
  if (!ok) throw new Error("A drawing failed.");
  return { milliseconds: performance.now() - started, sizes };
}

try {
  const [one, two] = [await run(1), await run(2)];
  const peak = (from: number, to: number): number => Math.max(...one.sizes.slice(from * DRAWINGS, to * DRAWINGS));
  printRatio("1,000 drawings: one worker / two", one.milliseconds, two.milliseconds, { atLeast: 1.6 });
  printRatio("peak memory: last quarter / second quarter", peak(0.75, 1), peak(0.25, 0.5), { atMost: 1.2 }, "MB");
} finally {
  rmSync(folder, { recursive: true });
}
