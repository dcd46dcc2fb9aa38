import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEntity } from "../src/drawing/objects/index.ts";
import { blankDrawing } from "../src/storage/open.ts";
import { saveDrawing } from "../src/storage/save.ts";
import { fastest, printRatio } from "./measure.ts";

const TASK = "examples/note-height";
const NOTES = 1000;

function node(...args: string[]): void {
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: "utf8" });
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${stdout}`);
}

const folder = mkdtempSync(join(tmpdir(), "cadproof-bench-"));
cpSync(TASK, folder, { recursive: true });
writeFileSync(
  join(folder, "verify.lsp"),
  `(defun v:after (/ ss)
     (setq ss (ssget "_X" '((0 . "TEXT") (8 . "NOTES") (40 . 3.5))))
     (vcheck "notes 3.5 high" ${NOTES} (if ss (sslength ss) 0)))`,
);

/** The times to verify the same notes among walls, without the trials and with them. */
async function timesAmong(entities: number): Promise<{ once: number; quick: number; full: number }> {
  const drawing = blankDrawing();
  for (let index = 0; index < entities; index++) {
    const [x, y] = [(index % 400) * 10, Math.floor(index / 400) * 10];
    if (index % (entities / NOTES))
      createEntity(drawing, "line", { start: [x, y, 0], end: [x + 8, y, 0], layer: "WALL" });
    else createEntity(drawing, "text", { position: [x, y, 0], height: 2, text: `Note ${index}`, layer: "NOTES" });
  }
  const path = join(folder, `${entities}.dxf`);
  await saveDrawing(drawing, path);
  const time = (...args: string[]) => fastest(3, () => node("dist/cli.js", ...args, "--dwg", path));
  return {
    once: await time("lisp", "--file", join(folder, "main.lsp"), "(c:noteheight)"),
    quick: await time("verify", folder, "--level", "quick"),
    full: await time("verify", folder),
  };
}

const [small, large] = [await timesAmong(2000), await timesAmong(100_000)];
rmSync(folder, { recursive: true });
printRatio("full verification / one run: 1,000 of 100,000 entities", large.full, large.once, { atMost: 20 });
printRatio("trials on those 1,000: among 100,000 / among 2,000", large.full - large.quick, small.full - small.quick, {
  atMost: 3,
});

printRatio(
  "full verification of note-height / node -e 0",
  await fastest(7, () => node("dist/cli.js", "verify", TASK)),
  await fastest(7, () => node("-e", "0")),
  { atMost: 40 },
);
