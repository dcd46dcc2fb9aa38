import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEntity } from "../src/drawing/objects/index.ts";
import { blankDrawing } from "../src/storage/open.ts";
import { saveDrawing } from "../src/storage/save.ts";
import { fastest, printRatio } from "./measure.ts";

function node(...args: string[]): void {
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: "utf8" });
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${stdout}`);
}

const folder = mkdtempSync(join(tmpdir(), "cadproof-bench-"));
const drawing = blankDrawing();
for (let index = 0; index < 100_000; index++) {
  const [x, y] = [(index % 400) * 10, Math.floor(index / 400) * 10];
  if (index % 100) createEntity(drawing, "line", { start: [x, y, 0], end: [x + 8, y, 0], layer: "WALL" });
  else createEntity(drawing, "text", { position: [x, y, 0], height: 2, text: `Note ${index}`, layer: "NOTES" });
}
await saveDrawing(drawing, join(folder, "plan.dxf"));
cpSync("examples/note-height", folder, { recursive: true });
writeFileSync(
  join(folder, "verify.lsp"),
  `(defun v:after (/ ss)
     (setq ss (ssget "_X" '((0 . "TEXT") (8 . "NOTES") (40 . 3.5))))
     (vcheck "notes 3.5 high" 1000 (if ss (sslength ss) 0)))`,
);

const dwg = ["--dwg", join(folder, "plan.dxf")];
printRatio(
  "full verification / one run: 1,000 of 100,000 entities",
  await fastest(2, () => node("dist/cli.js", "verify", folder, ...dwg)),
  await fastest(3, () => node("dist/cli.js", "lisp", "--file", join(folder, "main.lsp"), "(c:noteheight)", ...dwg)),
  { atMost: 20 },
);
rmSync(folder, { recursive: true });

const small = ["../shared/tasks/red-to-blue", "examples/note-height"].find((path) => existsSync(path))!;
printRatio(
  `full verification of ${small.split("/").at(-1)} / node -e 0`,
  await fastest(7, () => node("dist/cli.js", "verify", small)),
  await fastest(7, () => node("-e", "0")),
  { atMost: 15 },
);
