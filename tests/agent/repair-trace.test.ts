import { expect, test } from "vitest";
import { problemsToRepair, repairBriefing } from "../../src/agent/evidence.ts";
import { inLanguage } from "../../src/base/messages/messages.ts";
import { parseTask } from "../../src/verify/task/task.ts";
import { verifyTask } from "../../src/verify/verify.ts";

test("a repair is told which line made an entity and what the variables held, but not of the held-out case", async () => {
  const task = parseTask({
    spec: {
      cases: [
        { name: "shown", run: "(draw 2.0)" },
        { name: "kept", run: "(draw 77.0)" },
      ],
    },
    main: `(defun draw (radius)\n  (entmake (list '(0 . "CIRCLE") '(10 0 0 0) (cons 40 radius)))\n  (strlen radius))`,
    checks: '(defun v:after () (vcheck "a line is drawn" "LINE" (if (entlast) (cdr (assoc 0 (entget (entlast)))))))',
  });
  const problems = problemsToRepair(await verifyTask(task, { level: "quick" }), "kept");
  expect(problems.filter((line) => line.startsWith("trace"))).toEqual([
    expect.stringContaining("main.lsp:2: add 1 CIRCLE"),
  ]);
  expect(problems.join("\n")).toContain("radius=2.0");
  expect(problems.join("\n")).not.toContain("77");
  const inChinese = await inLanguage("zh", async () =>
    repairBriefing(await verifyTask(task, { level: "quick" }), "kept"),
  );
  expect(inChinese).toMatch(/^结论：失败。[\s\S]*未向你公开的用例[\s\S]*变量[\s\S]*追踪/);
});

test("an error in the held-out case alone gives its line, and none of its values", async () => {
  const task = parseTask({
    spec: {
      cases: [
        { name: "shown", run: "(twice 2)" },
        { name: "kept", run: '(twice "SECRET")' },
      ],
    },
    main: "(defun twice (n)\n  (* 2 n))",
    checks: '(defun v:after () (vcheck "value" 4 (v:result)))',
  });
  const result = await verifyTask(task, { level: "quick" });
  expect(problemsToRepair(result).join()).toContain("SECRET");
  expect(repairBriefing(result, "kept")).toMatch(/main.lsp:2.*kept from you: it stops with an error/);
  expect(repairBriefing(result, "kept")).not.toContain("SECRET");
});
