import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startLanguageServer } from "../tests/support/language-client.ts";
import { fastest, printRatio } from "./measure.ts";

/** Ten lines, which call the routine before them and leak one variable. */
const routine = (number: number): string => `(defun resize-${number} (height / ss index data)
  ;; Sets the height of the notes.
  (if (setq ss (ssget "_X" '((0 . "TEXT") (8 . "NOTES-${number}"))))
    (repeat (setq index (sslength ss))
      (setq data (entget (ssname ss (setq index (1- index)))))
      (entmod (subst (cons 40 height) (assoc 40 data) data))))
  (setq last-${number} (resize-${Math.max(0, number - 1)} (* height 1.5)))
  (princ (strcat "\\nResized to " (rtos height 2 2)))
  (princ))

`;

const folder = mkdtempSync(join(tmpdir(), "cadproof-bench-"));
const text = Array.from({ length: 500 }, (_, number) => routine(number)).join("");
writeFileSync(join(folder, "large.lsp"), text);
const cold = await fastest(5, () => spawnSync(process.execPath, ["dist/cli.js", "lint", join(folder, "large.lsp")]));

const server = await startLanguageServer("dist/cli.js", folder);
await server.type("large.lsp", text);
const place = { line: 2508, character: 2 };
let edits = 0;
const insert = (typed: string) => server.type("large.lsp", typed, { start: place, end: place });
const balanced = await fastest(10, () => insert(`(princ ${edits++})`));
printRatio("diagnostics after an edit to 5,000 lines / a cold lint", balanced, cold, { atMost: 0.2 });
printRatio("the same, with brackets left open", await fastest(10, () => insert("(princ ")), cold, { atMost: 0.2 });
await server.stop();
rmSync(folder, { recursive: true });
