import { mkdtempSync, rmSync } from "node:fs";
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
  const server = await startServer({ port: 0, folder: home });
  const browser = await chromium.launch({ executablePath: chromiumPath });
  const perFrame = async (count: number): Promise<number> => {
    const body = (await drawingOf(count)) as Uint8Array<ArrayBuffer>;
    const { id } = await (await fetch(`${server.url}/projects?name=grid.dxf`, { method: "POST", body })).json();
    const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
    const start = performance.now();
    await page.goto(`${server.url}/#project=${id}`);
    await page.waitForSelector('canvas[aria-busy="false"]', { timeout: 300_000 });
    console.log(`  ${count} entities are on the screen after ${((performance.now() - start) / 1000).toFixed(1)} s`);
    const times = [await page.evaluate(dragging, FRAMES), await page.evaluate(dragging, FRAMES)];
    await page.close();
    return Math.min(...times);
  };
  try {
    printRatio("a frame of panning: 100,000 entities / 10,000", await perFrame(100_000), await perFrame(10_000), {
      atMost: 3,
    });
  } finally {
    await browser.close();
    server.close();
    rmSync(home, { recursive: true });
  }
}
