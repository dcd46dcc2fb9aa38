import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { userFunctions } from "../../src/agent/funlib/library.ts";
import { DEFAULT_SETTINGS } from "../../src/base/settings-fields.ts";
import { converse } from "../support/agent.ts";
import { call } from "../support/model-server.ts";
import { folderOf, rectangle, review } from "./drawings.ts";
import { authors, CHECKS, ROUTINE, submitChecks, submitRoutine } from "./routines.ts";

const NO_MESHES = '(-4 . "<NOT") (-4 . "&") (70 . 80) (-4 . "NOT>")';
const total = (types) => `(vl-load-com)
(defun total (/ ss i sum e)
  (setq sum 0.0)
  (if (setq ss (ssget "_X" '((0 . "${types}") (8 . "SLAB") (410 . "Model") ${NO_MESHES})))
    (repeat (setq i (sslength ss))
      (setq e (ssname ss (setq i (1- i))) sum (+ sum (vlax-curve-getDistAtParam e (vlax-curve-getEndParam e))))))
  sum)`;
const [RIGHT, LATENT] = [total("LWPOLYLINE,POLYLINE"), total("LWPOLYLINE")];
const rules = (more) =>
  call("submit_checks", {
    plan: "(total) gives the length of the polylines on SLAB in model space.",
    run: "(total)",
    mayChange: [],
    rules: [{ result: "sum(length, 'polyline[layer=SLAB][space=Model]')" }],
    ...more,
  });
const code = async (script, more) => {
  const folder = await folderOf({ "a.dxf": [["polyline", { ...rectangle(0, 0, 6, 4), layer: "SLAB" }]] });
  return converse(script, { agent: "code", folder, drawing: "a.dxf", out: "out", ...more });
};
const said = (run, words) => run.requests.filter(({ last }) => last.includes(words));

test("rules are demanded, a counterexample comes back as a repair, and a second routine written apart agrees", async () => {
  const checks = [
    rules({ rules: [] }),
    rules({ proposeWaivers: [{ trial: "old-polyline", reason: "They are rare." }] }),
  ];
  const run = await code(
    authors(checks, [submitRoutine(LATENT), submitRoutine(RIGHT)], [submitRoutine(total("*POLYLINE"))]),
  );
  expect(run.outputs[0]).toContain("Write rules");
  expect(said(run, "The verdict is failed")[0].last).toMatch(/drawing: .*polyline/i);
  expect([run.status, run.attempts, run.answer]).toEqual(["verified", 2, expect.stringContaining("A second routine")]);
  expect(run.requests.at(-1).text).not.toContain("LWPOLYLINE,POLYLINE");
  expect(run.answer).toMatch(/^VERIFIED. In your CAD, load .*total.lsp with APPLOAD, and then type \(total\)/);
  const [named, main] = ["total.lsp", "main.lsp"].map((name) => readFileSync(join(run.folder, "out", name)));
  expect(named).toEqual(main);
  expect(readFileSync(join(run.folder, "out", "REPORT.md"), "utf8").split("## ")[1]).toMatch(
    /^How to load[\s\S]*total.lsp/,
  );
});

test("two routines that pass the same checks and disagree leave the result unverified", async () => {
  // The rule leaves open polylines out of account, so the two may treat them as they like.
  const tag = (test) => `(vl-load-com)
(defun total (/ ss i e)
  (if (setq ss (ssget "_X" '((0 . "*POLYLINE") (8 . "SLAB") (410 . "Model") ${NO_MESHES})))
    (repeat (setq i (sslength ss))
      (setq e (ssname ss (setq i (1- i))))
      (if ${test} (princ "\\nslab"))))
  (princ "\\ndone") (princ))`;
  const checks = (plan, subject) =>
    rules({ plan, rules: [{ for: `polyline[closed][space=Model]${subject}`, prints: "slab" }] });
  const both = [checks("Print.", "[layer=SLAB]"), checks("Print, for each slab.", "[layer=slab]")];
  const run = await code(authors(both, [submitRoutine(tag("T"))], [submitRoutine(tag("(vlax-curve-isClosed e)"))]));
  expect([run.status, run.answer]).toEqual(["unverified", expect.stringMatching(/second routine/i)]);
  expect(said(run, "still in doubt").map(({ tools }) => tools[0])).toEqual(["submit_checks", "submit_checks"]);
  expect(said(run, "plan has been revised")[0].last).toContain("reply in words to keep it");
  const [{ last }] = said(run, "still in doubt");
  expect([last.includes("conditions:"), last.includes("No trial can be waived")]).toEqual([false, true]);
});

const ring = (checks, routines, more) =>
  converse(authors(checks, routines), { agent: "code", level: "quick", ...more });

test("what a routine draws is reviewed from its picture, which can only lower the verdict", async () => {
  const run = await ring([submitChecks()], [submitRoutine()], {
    side: { submit_review: review("It is off the sheet.") },
  });
  expect(run.sideRequests.submit_review[0].last).toMatch(/add 1 circle.*image\/png/i);
  expect([run.status, run.answer]).toEqual(["unverified", expect.stringContaining("It is off the sheet.")]);
});

test("an outage during the review loses no routine, and verifies none", async () => {
  const run = await ring([submitChecks()], [submitRoutine()], {
    side: { submit_review: { status: 503 } },
    settings: { maxRetries: 0 },
  });
  expect([run.status, run.delivery]).toEqual(["unverified", expect.stringContaining("ring")]);
});

test("an unasked colour is not sent back, and the scope does not give the held-out case away", async () => {
  const run = await ring(
    [submitChecks({ mayChange: [{ action: "add", select: "circle[layer=0,HIDDEN-LAYER]" }] })],
    [submitRoutine()],
  );
  expect([run.status, run.requests.length, run.requests[1].text.includes("HIDDEN-LAYER")]).toEqual([
    "verified",
    2,
    false,
  ]);
});

test("a size that the checks leave open is put to their author", async () => {
  const loose = submitChecks({ checks: CHECKS.replace(/\(vcheck "radius".*/, ")") });
  const run = await ring([loose, submitChecks()], [submitRoutine()]);
  expect([run.status, said(run, "do not notice")[0].last]).toEqual(["verified", expect.stringContaining("radius")]);
});

test("a state leak goes to the routine's author, even while the checks are loose", async () => {
  const leaky = ROUTINE.replace("(princ))", '(setvar "OSMODE" 1) (princ))');
  const run = await ring(
    [submitChecks({ checks: CHECKS.replace(/\(vcheck "centre".*/, "") })],
    [submitRoutine(leaky)],
    { settings: { maxRepairs: 1 } },
  );
  expect(new Set(said(run, "OSMODE").map(({ tools }) => tools[0]))).toEqual(new Set(["submit_routine"]));
});

test("a library routine is replaced only by one that passes its task too", async () => {
  const named = (text) => text.replaceAll("ring", "hoop");
  const write = (checks, routine) =>
    ring(
      [submitChecks({ checks, run: "(hoop 5.0)", heldOut: { name: "unseen", run: "(hoop 77.0)" } })],
      [submitRoutine(named(routine))],
    );
  const inLibrary = () => userFunctions(DEFAULT_SETTINGS).find(({ name }) => name === "hoop").code;
  await write(CHECKS, ROUTINE);
  const other = await write(CHECKS.replace("20.0", "30.0"), ROUTINE.replace("20.0", "30.0"));
  expect([other.status, other.answer, inLibrary()]).toEqual([
    "verified",
    expect.stringContaining("library keeps"),
    named(ROUTINE),
  ]);
  await write(CHECKS, ROUTINE.replace('"failed"', '"not drawn"'));
  expect(inLibrary()).toContain("not drawn");
});

test("a quick request cannot put a more fragile routine in the library, and says what it left out", async () => {
  const named = (text) => text.replace("defun total", "defun edges");
  const write = (routine) =>
    code(authors([rules({ run: "(edges)" })], [submitRoutine(named(routine))]), { level: "quick" });
  await write(RIGHT);
  const { status, answer } = await write(LATENT);
  expect([status, answer]).toEqual(["verified", expect.stringMatching(/level was quick.*library keeps/s)]);
});

test.each([
  ["unverified", "(defun terrain () 1)"],
  ["verified", "(defun tidy () 1)\n(defun on-failure (text) (tidy))\n(setq *error* on-failure)"],
])("%s with %s, which no case calls", async (status, extra) => {
  const files = {
    "t/task.yaml": "run: (ring 5.0)\nmayChange: [{ action: add, select: circle }]",
    "t/verify.lsp": CHECKS,
    "t/main.lsp": "",
  };
  const script = [
    call("write", { path: "t/main.lsp", content: `${ROUTINE}\n${extra}` }),
    call("verify", { folder: "t" }),
    "Done.",
  ];
  expect((await converse(script, { files, level: "quick", settings: { maxRepairs: 0 } })).status).toBe(status);
});

test("a waiver that the model wrote into a task needs the user", async () => {
  const files = { "t/verify.lsp": CHECKS, "t/main.lsp": ROUTINE };
  const spec = "run: (ring 5.0)\nmayChange: [{ action: add, select: circle }]\nconditions: { escape: waive }";
  const script = [call("write", { path: "t/task.yaml", content: spec }), call("verify", { folder: "t" }), "Done."];
  const ask = (respond) => converse(script, { files, level: "quick", settings: { maxRepairs: 0 }, respond });
  expect([(await ask()).status, (await ask(() => true)).status]).toEqual(["unverified", "verified"]);
});
