import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { startServer } from "../src/apps/http/serve.ts";
import { createEntity } from "../src/drawing/objects/index.ts";
import { blankDrawing } from "../src/storage/open.ts";
import { encodeDrawing } from "../src/storage/save.ts";
import { chromiumPath } from "../tests/support/chromium.ts";
import { printRatio } from "./measure.ts";

const FRAMES = 120;
/** The goal is a time and no ratio, so the middle one of these tries counts, and not the fastest. */
const TRIES = 5;

/** Lines, circles and polylines in seven colours, with one text in fifty. */
async function drawingOf(count: number): Promise<Uint8Array> {
  const drawing = blankDrawing();
  const side = Math.ceil(Math.sqrt(count));
  for (let i = 0; i < count; i++) {
    const [x, y, color] = [(i % side) * 10, Math.floor(i / side) * 10, (Math.floor(i / 20) % 7) + 1];
    if (i % 50 === 0) createEntity(drawing, "text", { color, position: [x, y], height: 2, text: `N${i}` });
    else if (i % 3 === 0) createEntity(drawing, "circle", { color, center: [x, y], radius: 4 });
    else if (i % 3 === 1) createEntity(drawing, "line", { color, start: [x, y], end: [x + 8, y + 5] });
    else createEntity(drawing, "polyline", { color, points: `${x},${y};${x + 6},${y};${x + 6},${y + 6}` });
  }
  return (await encodeDrawing(drawing, "dxf")).bytes;
}

/** In the page: the mean time from one frame to the next, while the whole drawing is dragged about. */
async function dragging(frames: number): Promise<number> {
  const canvas = document.querySelector("canvas")!;
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    canvas.dispatchEvent(new PointerEvent("pointermove", { buttons: 1, movementX: frame % 40 < 20 ? 3 : -3 }));
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - start) / frames;
}

if (!chromiumPath) console.log("  Skipped: Chromium is not installed.");
else {
  const home = mkdtempSync(join(tmpdir(), "cadproof-bench-"));
  process.env.CADPROOF_HOME = home;
  const browser = await chromium.launch({ executablePath: chromiumPath });
  /** From choosing a file that the server has not seen, in the instant that the page loads, until all of it is drawn. */
  const measure = async (count: number): Promise<{ appearing: number; frame: number }> => {
    const server = await startServer({ port: 0, folder: home });
    const file = join(home, `grid-${count}.dxf`);
    writeFileSync(file, await drawingOf(count));
    // The server shares this process, and must not pay for collecting the drawing that was just made.
    globalThis.gc?.();
    const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
    await page.goto(server.url);
    await page.waitForSelector(".welcome");
    const start = performance.now();
    await page.setInputFiles("header input[type=file]", file);
    await page.waitForFunction(() => document.querySelector('canvas[aria-busy="false"]'), null, { timeout: 300_000 });
    const appearing = performance.now() - start;
    const frame = Math.min(await page.evaluate(dragging, FRAMES), await page.evaluate(dragging, FRAMES));
    await page.close();
    server.close();
    return { appearing, frame };
  };
  try {
    const tries = [];
    for (let count = 0; count < TRIES; count++) tries.push(await measure(100_000));
    console.log(`  Each with a new server: ${tries.map(({ appearing }) => Math.round(appearing)).join(", ")} ms`);
    const large = tries.sort((a, b) => a.appearing - b.appearing)[TRIES >> 1]!;
    const small = await measure(10_000);
    printRatio("100,000 entities, from the file to the screen / 2 s", large.appearing, 2000, { atMost: 1 });
    printRatio("a frame of panning: 100,000 entities / 10,000", large.frame, small.frame, { atMost: 3 });
  } finally {
    await browser.close();
    rmSync(home, { recursive: true });
  }
}
