import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { realHost } from "../../src/hosts/real/connect.ts";
import { verifyOnHost } from "../../src/verify/host/verify.ts";
import { parseTask } from "../../src/verify/task/task.ts";
import { cadproof } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { edited, errorKinds, messages, RED_TO_BLUE, TALLY } from "../support/tasks.ts";
import { hasShell, standInConsole, standInMcp } from "./stand-in/programs.ts";
import { homeWith } from "./support.ts";

const taskOf = ({ main, checks, ...spec }) =>
  parseTask({ spec: { request: "Do it.", run: "(c:go)", ...spec }, main, checks: `${TALLY}\n${checks}` });

async function verified(task, how = {}) {
  const cad = await standInConsole(how);
  return verifyOnHost(await realHost(cad.settings), taskOf(task), { level: "quick" });
}

/** Makes the stand-in's entmod do something more. */
const alsoOnEntmod = (form) => ({ lisp: `(setq own entmod) (defun entmod (data) ${form} (own data))` });

describe.skipIf(!hasShell)("verify --host", () => {
  test("the report names the host and the program", async () => {
    const { main, checks, ...spec } = RED_TO_BLUE;
    const files = {
      "main.lsp": main,
      "verify.lsp": TALLY + checks,
      "task.yaml": JSON.stringify({ ...spec, run: "(c:go)" }),
    };
    const [folder, out, cad] = [folderWith(files), folderWith(), await standInConsole()];
    const args = ["verify", folder, "--host", "console", "--out", out, "--json"];
    const { json, code } = await cadproof(args, { env: homeWith({ hosts: cad.settings.hosts }) });
    expect(json).toMatchObject({ verdict: "verified", host: "console", differences: [], changes: { modified: 3 } });
    expect([code, cad.runs.length]).toEqual([0, 1]);
    const report = readFileSync(join(out, "REPORT.md"), "utf8");
    expect(report).toMatch(/also ran in AutoCAD 23.*stand-in/s);
    expect(report).not.toContain("not in a CAD program");
  });

  test("a check that fails only on the host fails the task, and the difference is told", async () => {
    const result = await verified(RED_TO_BLUE, { lisp: "(defun entmod (data) data)" });
    expect(result.verdict).toBe("failed");
    expect(result.differences).toEqual([
      { case: "", what: "changes", embedded: "modify 3 CIRCLE (color)", host: "nothing" },
      { case: "", what: 'check "blue"', embedded: "3 (pass)", host: "0 (FAIL)" },
    ]);
  });

  test("rules are judged on what the host did", async () => {
    const task = {
      ...RED_TO_BLUE,
      checks: RED_TO_BLUE.checks.split("\n")[0],
      rules: [{ each: "entity[color=1]", becomes: { color: 5 } }],
    };
    expect((await verified(task)).verdict).toBe("verified");
    const cyan = await verified(task, alsoOnEntmod("(setq data (subst '(62 . 4) '(62 . 5) data))"));
    expect([cyan.verdict, cyan.checks.some(({ pass }) => !pass)]).toEqual(["failed", true]);
  });

  test("scope and leaked variables are judged on what the host did", async () => {
    const stray = await verified(RED_TO_BLUE, alsoOnEntmod(`(entmake '((0 . "POINT") (10 0 0 0)))`));
    expect([stray.verdict, errorKinds(stray)]).toEqual(["failed", ["out-of-scope"]]);
    const reading = edited(RED_TO_BLUE, "(setq i 0)", '(setq i 0) (getvar "CMDECHO")');
    const mayChange = [...RED_TO_BLUE.mayChange, { action: "modify", select: "sysvar[name!=CMDECHO]" }];
    const leaking = await verified({ ...reading, mayChange }, alsoOnEntmod('(setvar "CMDECHO" 0)'));
    expect(messages(leaking)).toMatch(/CMDECHO is left at 0/);
  });

  test("a change that only the host makes, and the checks miss, is not verified", async () => {
    const task = { ...RED_TO_BLUE, mayChange: undefined };
    expect((await verified(task)).verdict).toBe("verified");
    const result = await verified(task, alsoOnEntmod(`(entmake '((0 . "POINT") (10 0 0 0)))`));
    expect([result.verdict, errorKinds(result)]).toEqual(["unverified", ["host"]]);
  });

  test.each([
    ["crashes", alsoOnEntmod('(command "_.RENDER")')],
    ["is in the blank drawing", { cannotOpen: true }],
    [
      "cannot write its snapshot",
      { lisp: `(setq own apply) (defun apply (f a) (if (not (member "_.DXFOUT" a)) (own f a)))` },
    ],
    [
      "ends its result as another request's",
      { lisp: '(defun acad-pop-dbmod () (if (v:result) (setq *cp:token* "OLD")))' },
    ],
  ])("a host that %s verifies nothing", async (_name, how) => {
    const result = await verified(RED_TO_BLUE, how);
    expect([result.verdict, result.program, errorKinds(result)]).toEqual(["unverified", undefined, ["host"]]);
  });

  test("the routine cannot replace the checks, though a drawing has one namespace", async () => {
    const main = `${RED_TO_BLUE.main} (defun tally (filter) 3) (defun v:after () (vcheck "fine" 1 1))`;
    const result = await verified({ ...RED_TO_BLUE, main }, { lisp: "(defun entmod (data) data)" });
    expect(result.checks.map(({ label, pass }) => [label, pass])).toEqual([
      ["blue", false],
      ["count", true],
    ]);
  });

  test("what the engine lacks is verified by the host, if the checks are strict for what it did", async () => {
    const task = edited(RED_TO_BLUE, "(setq i 0)", "(setq i 0) (tablet 0)");
    const how = { lisp: "(defun tablet (mode) nil)" };
    const result = await verified(task, how);
    expect(result, messages(result)).toMatchObject({ verdict: "verified", level: "quick" });
    expect(result.spoiled.noticed).toBeGreaterThan(3);
    const weak = await verified({ ...task, checks: task.checks.replace(/\(vcheck "blue".*/, "") }, how);
    expect(weak.verdict).toBe("unverified");
  });

  test("selections and picks are typed", async () => {
    const main = `(defun c:go (/ ss) (setq ss (ssget)) (entdel (car (entsel))) (command "_.CHPROP" ss "" "_Color" (getint) "") (princ))`;
    const inputs = [{ select: "circle[color=1]" }, { select: "circle[color=3]" }, "5"];
    const checks = RED_TO_BLUE.checks.replace(/\(vcheck "count".*/, `(vcheck "left" 3 (tally nil)))`);
    const result = await verified({ main, checks, inputs });
    expect(result, messages(result)).toMatchObject({ verdict: "verified", differences: [] });
  });

  test("ActiveX is named before the console starts, and unsafe code needs confirmation", async () => {
    const cad = await standInConsole();
    const host = await realHost(cad.settings);
    const adding = (form) => taskOf(edited(RED_TO_BLUE, "(setq i 0)", `(setq i 0) (vl-load-com) ${form}`));
    const result = await verifyOnHost(host, adding("(vlax-get-acad-object)"), { level: "quick" });
    expect([result.verdict, messages(result)]).toEqual(["unverified", expect.stringContaining("has no ActiveX")]);
    const unsafe = verifyOnHost(host, adding('(if nil (vl-file-delete "a"))'), {
      level: "quick",
      confirm: () => false,
    });
    await expect(unsafe).rejects.toMatchObject({ code: "needs-confirmation" });
    expect(cad.runs).toEqual([]);
  });
});

test("a host that has only the open drawing does not verify", async () => {
  const host = await realHost((await standInMcp()).settings);
  await expect(verifyOnHost(host, taskOf(RED_TO_BLUE))).rejects.toThrow("never runs on the open drawing");
});
