import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEntity, setProps } from "../src/drawing/objects/index.ts";
import { spatialIndex } from "../src/drawing/shapes/spatial-index.ts";
import { blankDrawing } from "../src/storage/open.ts";
import { saveDrawing } from "../src/storage/save.ts";
import { runVerb, VerbSession } from "../src/verbs/index.ts";
import { fastest, printRatio } from "./measure.ts";

/** L-shaped rooms that interlock, so that the boxes of neighbours overlap and the rooms do not. */
function rooms(count: number) {
  const drawing = blankDrawing();
  const perRow = Math.ceil(Math.sqrt(count));
  for (let i = 0; i < count; i++) {
    const [x, y] = [(i % perRow) * 4000, Math.floor(i / perRow) * 4000];
    const corners = [
      [5000, 0],
      [5000, 2000],
      [4000, 2000],
      [4000, 4000],
      [0, 4000],
      [0, 2000],
      [1000, 2000],
      [1000, 0],
    ];
    createEntity(drawing, "polyline", {
      points: corners.map(([dx, dy]) => [x + dx!, y + dy!]),
      closed: true,
      layer: "ROOM",
    });
  }
  return drawing;
}

async function overlapCheck(folder: string, count: number): Promise<number> {
  const dwg = join(folder, `rooms-${count}.dxf`);
  await saveDrawing(rooms(count), dwg);
  return fastest(3, async () => {
    const { reply } = await runVerb(new VerbSession(), "check", {
      action: "overlap",
      selector: "polyline[layer=ROOM]",
      dwg,
    });
    if (reply.result !== "PASS" || reply.checked !== count) throw new Error(JSON.stringify(reply));
  });
}

function windowsBetweenEdits(count: number): Promise<number> {
  const drawing = rooms(count);
  const entities = drawing.entities();
  const index = spatialIndex(drawing);
  return fastest(3, () => {
    for (let i = 0; i < 10_000; i++) {
      const at = (i % 30) * 4000;
      setProps(drawing, entities[i % 1000]!, { color: 1 + (i % 7) });
      if (!index.crossing([at + 900, 900], [at + 1100, 1100]).length) throw new Error("The window missed.");
    }
  });
}

const folder = mkdtempSync(join(tmpdir(), "cadproof-bench-"));
try {
  printRatio(
    "check overlap, 10,000 rooms / 1,000",
    await overlapCheck(folder, 10_000),
    await overlapCheck(folder, 1000),
    { atMost: 15 },
  );
} finally {
  rmSync(folder, { recursive: true });
}
printRatio(
  "10,000 windows between edits, 50,000 entities / 1,000",
  await windowsBetweenEdits(50_000),
  await windowsBetweenEdits(1000),
  { atMost: 3 },
);
