import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { languageOf } from "../../src/base/language.ts";
import { packagePath } from "../../src/base/package.ts";
import { loadEvalTask } from "../../src/jobs/eval-tasks.ts";
import { scoreTask } from "../../src/jobs/eval-verifier.ts";
import { verifyTask } from "../../src/verify/verify.ts";
import { hasShared, sharedPath } from "../support/files.ts";

const tasksIn = (folder) => readdirSync(folder).map((name) => loadEvalTask(join(folder, name)));
const ours = tasksIn(packagePath("eval-tasks"));

async function expectPerfectScore(evalTask, faultVerdict, conditions = {}) {
  const score = await scoreTask(evalTask, (task) => verifyTask({ ...task, conditions }, { level: "full" }));
  expect(score.reference).toBe("verified");
  expect(score.faults.filter(({ verdict, asExpected }) => !faultVerdict.test(verdict) || !asExpected)).toEqual([]);
}

test("there are 40 tasks or more, a third in Chinese, with four faults or more each", () => {
  expect(ours.length).toBeGreaterThanOrEqual(40);
  expect(ours.filter(({ task }) => languageOf(task.request) === "zh").length).toBeGreaterThanOrEqual(ours.length / 3);
  expect(ours.filter(({ faults }) => faults.length < 4)).toEqual([]);
});

test.each(ours)("$name: the reference is verified, and no fault is", (task) =>
  expectPerfectScore(task, /failed|unverified/),
);

describe.skipIf(!hasShared)("the shared tasks", () => {
  const shared = (folder) => (hasShared ? tasksIn(sharedPath(folder)) : []);
  const WRONG = {
    "column-grid": ["frozen-layer", "enter"],
    "offset-outlines": ["old-polyline"],
    "red-to-blue": ["locked-layer"],
  };

  test.each(shared("tasks"))(
    "$name: each fault fails, and so does the reference, in the trials that it is wrong in",
    async (evalTask) => {
      const { findings } = await verifyTask(evalTask.task, { level: "full" });
      const errors = findings.filter(({ severity }) => severity === "error");
      expect(errors.map(({ counterexample }) => counterexample?.trial)).toEqual(WRONG[evalTask.name]);
      const conditions = Object.fromEntries(WRONG[evalTask.name].map((name) => [name, "waive"]));
      await expectPerfectScore(evalTask, /failed/, conditions);
    },
  );

  // The trial that catches each fault, in the order of faults.json. Running only that one takes a third of the time.
  // A dash stands for a fault that fails before the trials.
  const CAUGHT_BY = {
    "archive-layer": "name-characters name-case sibling-types dynamic-block -",
    "cable-length": "old-polyline sibling-types sibling-types sibling-types layouts",
    "coordinate-labels": "- angle-settings angle-settings angle-settings other-origin",
    "count-sprinklers": "nested-blocks dynamic-block name-case block-array -",
    "door-schedule": "text-characters other-values attribute-order moved-ucs file-exists",
    "enlarge-notes": "- justified-text mirrored-plane text-height-code name-case",
    "find-and-replace": "long-text sibling-types layouts - locked-layer",
    "formwork-offset": "- mirrored-plane linetype-generation moved-ucs old-polyline",
    "number-piles": "dynamic-block attribute-order mirrored-plane many -",
    "room-area-labels": "linetype-generation bulges old-polyline - number-format",
  };

  async function catcherOf({ task }, trial) {
    const { verdict, findings } = await verifyTask(task, { only: trial === "-" ? [] : [trial] });
    const caught = findings.find(({ severity, counterexample }) => severity === "error" && counterexample);
    return caught?.counterexample.trial ?? (verdict === "failed" ? "-" : "nothing");
  }

  test.each(shared("hard-tasks"))(
    "$name: the reference is verified, and each latent fault is caught",
    async ({ name, task, faults }) => {
      expect((await verifyTask(task)).verdict).toBe("verified");
      const [expected, found] = [CAUGHT_BY[name].split(" "), []];
      for (const [index, fault] of faults.entries()) found.push(await catcherOf(fault, expected[index]));
      expect(found).toEqual(expected);
    },
  );
});
