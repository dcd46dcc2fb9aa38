// What the models are shown: summaries, pictures, plans and findings.
import { expect, test } from "vitest";
import { summaryOf } from "../../src/agent/analysis/survey.ts";
import { problemsToRepair, repairBriefing } from "../../src/agent/evidence.ts";
import { windowsOf } from "../../src/agent/review-pictures.ts";
import { planBriefing, planRevision } from "../../src/agent/specialists/code/briefing.ts";
import { namedChanges } from "../../src/drawing/diff/changes.ts";
import { createEntity } from "../../src/drawing/objects/index.ts";
import { blankDrawing, openDrawing } from "../../src/storage/open.ts";
import { runVerb, VerbSession } from "../../src/verbs/index.ts";
import { inCase } from "../../src/verify/evidence.ts";
import { changeGroups } from "../../src/verify/run/change-groups.ts";
import { folderOf } from "./drawings.ts";

test("a layer's count includes what lies inside blocks", async () => {
  const folder = await folderOf({ "a.dxf": [["line", { start: "0,0", end: "1,1", layer: "LEAF" }]] });
  const items = [
    { command: "add", parent: "/blocks", type: "block", props: { name: "TREE" } },
    {
      command: "add",
      parent: "/block[@name=TREE]",
      type: "circle",
      props: { center: "0,0", radius: 1, layer: "LEAF" },
    },
  ];
  await runVerb(new VerbSession({ folder }), "batch", { dwg: "a.dxf", items });
  expect(summaryOf(await openDrawing(`${folder}/a.dxf`))).toContain("line 1 (inside block definitions: circle 1)");
});

test("the reviewer sees a small change in its surroundings, and scattered ones close up", () => {
  const drawing = blankDrawing();
  const circles = ["0,0", "1000,0"].map((center) => createEntity(drawing, "circle", { center, radius: 1 }));
  expect(windowsOf(drawing, drawing.modelSpace, [circles[0]])).toEqual([undefined, [-2, -2, 2, 2]]);
  expect(windowsOf(drawing, drawing.modelSpace, circles).slice(1)).toEqual([
    [-3, -3, 3, 3],
    [997, -3, 1003, 3],
  ]);
});

test("an addition comes with its values", () => {
  const drawing = blankDrawing();
  const start = drawing.journal.mark();
  createEntity(drawing, "text", { text: "X=1", position: "4,5", height: 2.5 });
  expect(changeGroups("", namedChanges(drawing, start), [])[0].values[0]).toMatch(/text=.?X=1/);
});

test("a repair is not asked to mend the warning of a second run", () => {
  const again = (severity) => ({
    kind: "fragile",
    severity,
    message: "Twice.",
    suggestion: "",
    counterexample: { trial: "second-run" },
  });
  const briefing = (severity) => repairBriefing({ verdict: "failed", checks: [], findings: [again(severity)] });
  expect([briefing("warning").includes("Twice."), briefing("error").includes("Twice.")]).toEqual([false, true]);
});

test("a plan is called revised only if its words changed", () => {
  const briefing = (plan, select) =>
    planBriefing({ plan, spec: { run: "(c:go)", mayChange: [{ action: "add", select }] } });
  const first = briefing("Draw.", "line");
  expect(planRevision(first, first)).toBeUndefined();
  expect(planRevision(first, briefing("Draw.", "arc"))).toMatch(/^The plan's words are the same.*add arc/s);
  expect(planRevision(first, briefing("Draw twice.", "line"))).toMatch(/^The plan has been revised/);
});

test("a held-out finding keeps what gives nothing away, and claims nothing else", () => {
  const weak = (message) => ({ kind: "weak-checks", severity: "error", message });
  const findings = [weak("Nothing is done."), weak(`${inCase("x")}Nothing is done.`), weak(`${inCase("x")}It is 42.`)];
  const lines = problemsToRepair({ checks: [{ case: "x", label: "rule 2", pass: false }], findings }, "x").join("\n");
  expect(lines).toMatch(/kept from you: rule 2\b.*\n.*Nothing is done.*\n.*kept from you: .*leave the result in doubt/);
  expect(lines).not.toMatch(/42|does not follow/);
});
