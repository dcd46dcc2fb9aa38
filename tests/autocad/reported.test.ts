import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hasShared, sharedPath } from "../support/files.ts";
import { newSession } from "./support.ts";

function outcome(expr) {
  const session = newSession();
  session.run('(setvar "DIMZIN" 0) (setvar "LUPREC" 4)');
  try {
    return { prin1: session.run(expr) };
  } catch (error) {
    return { error: error.message };
  }
}

test.skipIf(!hasShared)("the engine agrees with 95% of what users report of AutoCAD", () => {
  const rows = readFileSync(sharedPath("autolisp", "reported.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const wrong = rows.filter((row) => {
    const { prin1, error } = outcome(row.expr);
    return prin1 !== row.prin1 || error !== row.error;
  });
  expect(wrong.length, wrong.map(({ topic }) => topic).join(" ")).toBeLessThanOrEqual(0.05 * rows.length);
});
