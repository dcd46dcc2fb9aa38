import { existsSync, readFileSync, renameSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { allFunctions } from "../../src/agent/funlib/library.ts";
import { recommendFunctions, searchFunctions } from "../../src/agent/funlib/search.ts";
import { storedRoutines, storeRoutine } from "../../src/agent/store/routines.ts";
import { homePath } from "../../src/base/home.ts";
import { DEFAULT_SETTINGS } from "../../src/base/settings-fields.ts";
import { converse } from "../support/agent.ts";
import { cadproof } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { call, modelServer } from "../support/model-server.ts";
import { CHECKS, ROUTINE, submitChecks } from "./routines.ts";

beforeEach(() => void vi.stubEnv("CADPROOF_HOME", folderWith()));
afterEach(() => vi.unstubAllEnvs());

const TASK = {
  "task.yaml": "run: (ring 5.0)\nmayChange: [{action: add, select: circle}]",
  "verify.lsp": CHECKS,
  "main.lsp": ROUTINE,
};
const WRONG = ROUTINE.replace("20.0", "21.0");

function stored(main, verdict) {
  storeRoutine({ ...TASK, "main.lsp": main }, { conversation: "c", request: "Draw a ring", verdict, account: "" });
  return storedRoutines()[0].id;
}

test("changed AutoLISP is linted at once, and only verify proves it", async () => {
  const write = (content) => call("write", { path: "t/main.lsp", content });
  const verify = call("verify", { folder: "t" });
  const files = Object.fromEntries(Object.entries(TASK).map(([name, text]) => [`t/${name}`, text]));
  const run = await converse(
    [write("(defun ring (r) (setf a 1))"), write(WRONG), verify, "Done.", write(ROUTINE), verify, "Done."],
    { files: { ...files, "t/main.lsp": "" }, level: "quick" },
  );
  expect(run.outputs[0]).toMatch(/dialect/);
  expect(run.of("sent-back")[0].reason).toMatch(/FAIL .*centre/);
  expect(run.status).toBe("verified");
});

describe("what does not prove changed AutoLISP", () => {
  const files = Object.fromEntries(Object.entries(TASK).map(([name, text]) => [`t/${name}`, text]));
  const write = (path, content) => call("write", { path, content });
  const verify = (folder = "t", main) => call("verify", { folder, main });
  const fitted = CHECKS.replace("20.0", "21.0");

  test.each([
    [
      "unverified",
      "a task that never calls the changed function",
      [write("t/main.lsp", `${ROUTINE}\n(defun other () (princ))`), verify()],
    ],
    [
      "unverified",
      "checks edited to fit the routine",
      [write("t/main.lsp", WRONG), write("t/verify.lsp", fitted), verify()],
    ],
    [
      "failed",
      "a second task beside the one that failed",
      [
        write("t/main.lsp", WRONG),
        verify(),
        write("u/task.yaml", TASK["task.yaml"]),
        write("u/verify.lsp", fitted),
        verify("u", "t/main.lsp"),
      ],
    ],
    [
      "verified",
      "unlike checks that were only added to",
      [
        write(
          "t/verify.lsp",
          CHECKS.replace('(vcheck "centre"', '(vcheck "layer" "0" (cdr (assoc 8 data))) (vcheck "centre"'),
        ),
        verify(),
      ],
    ],
  ])("%s: %s", async (status, _, script) => {
    const run = await converse([...script, "Done."], { files, level: "quick" });
    expect([
      run.status,
      run
        .of("verdict")
        .at(-1)
        .result.checks.every(({ pass }) => pass),
    ]).toEqual([status, true]);
  });
});

test("review lints, loads and runs, with or without a model", async () => {
  const files = {
    "lib.lsp": "(defun half (n) (/ n 0))",
    "a.lsp": '(defun c:boom () (half 1))\n(defun c:ask () (getpoint "Where? "))\n(defun unused () (dolist 1))',
  };
  const { code, json } = await cadproof(["review", "lib.lsp", "a.lsp", "--json"], { cwd: folderWith(files) });
  expect([code, json.trials.map(({ ending }) => ending)]).toEqual([1, ["ended", "ended", "error", "prompt"]]);
  expect(json.findings.map(({ kind, file }) => `${kind} ${file}`)).toEqual(["dialect a.lsp", "error lib.lsp"]);
  const run = await converse(["It is perfect."], { agent: "review", message: "Review a.lsp", files });
  expect([run.status, run.answer]).toEqual(["failed", expect.stringMatching(/dialect[\s\S]*It is perfect.$/)]);
  expect(run.requests[0].last).toContain("3\\t(defun unused");
});

test("review says when a selection was empty for want of a drawing", async () => {
  const files = { "a.lsp": '(defun c:a () (sslength (ssget "_X")))' };
  expect((await converse(undefined, { agent: "review", files, on: ["a.lsp"] })).answer).toContain("blank drawing");
});

test("test-generate scores checks by mutation, and hands survivors back", async () => {
  const files = { "big.lsp": "(defun big (n) (> n 10))" };
  const checks = (cases) =>
    submitChecks({
      run: "(big 20)",
      mayChange: [],
      heldOut: undefined,
      cases,
      checks: '(defun v:after () (vcheck "big" (= (v:case) "") (v:result)))',
    });
  const run = await converse([checks(), checks([{ name: "edge", run: "(big 10)" }]), "Enough."], {
    agent: "test-generate",
    files,
    on: ["big.lsp"],
    level: "quick",
  });
  expect(run.requests[0].tools).toContain("lisp");
  expect(run.requests[1].last).toMatch(/This mutant passed too/);
  expect([run.status, run.data.mutation.killed > 0]).toEqual(["verified", true]);
  expect(readFileSync(join(run.data.folder, "task.yaml"), "utf8")).toContain("edge");
});

test("knowledge keeps the user's words, files only what verifies, and drafts a specialist", async () => {
  const earlier = await converse(["Noted."], { message: "我们的文字高度一律用 3.5" });
  const file = (routine, name) => call("file_skill", { routine, name, description: "画一个圆环" });
  const script = [
    call("read_conversation", { id: earlier.conversation }),
    call("remember", { quote: "文字高度一律用 3.5" }),
    file(stored(WRONG, "verified"), "bad-ring"),
    file(stored(ROUTINE, "verified"), "ring"),
    call("draft_specialist", { name: "critic", from: "review", description: "Harsh.", prompt: "Be harsh." }),
    "Kept.",
  ];
  const run = await converse(script, { agent: "knowledge", level: "quick" });
  expect(run.of("tool-end").map(({ ok }) => ok)).toEqual([true, true, false, true, true]);
  expect(readFileSync(homePath("memory.md"), "utf8")).toMatch(/文字高度一律用 3.5\n.*skill, ring/);
  expect(searchFunctions(allFunctions(DEFAULT_SETTINGS), "圆环", 1)).toMatchObject([
    { name: "ring", source: "verified" },
  ]);

  const folder = folderWith({ ".cadproof/agents/.keep": "", "a.lsp": "(defun a () 1)" });
  renameSync(join(run.folder, "critic.agent.md"), join(folder, ".cadproof/agents/critic.agent.md"));
  const critic = await converse(["Poor."], { agent: "critic", folder, on: ["a.lsp"] });
  expect(critic.requests[0].body.messages[0].content).toMatch(/You review AutoLISP[\s\S]*Be harsh/);
});

test("diagnose reads a failed run, and turns it into a regression task", async () => {
  const routine = stored(WRONG, "failed");
  const script = [
    call("list_history"),
    call("make_regression_task", { routine, folder: "ring" }),
    "The centre is off.",
  ];
  const run = await converse(script, { agent: "diagnose", level: "quick" });
  expect(run.outputs).toEqual([
    expect.stringContaining(`${routine} [failed]`),
    expect.stringContaining("It fails there too"),
  ]);
  expect(run.answer).toMatch(/ok +model +scripted answers[\s\S]*The centre is off/);
  expect(readFileSync(join(run.folder, "ring/main.lsp"), "utf8")).toBe(WRONG);
});

test("diagnose sees where each conversation ran, which is its own, and the calls that went through", async () => {
  const earlier = await converse([call("glob", { pattern: "*.dwg" }), "None."]);
  const script = [call("list_history"), call("read_conversation", { id: earlier.conversation }), "Nothing."];
  const run = await converse(script, { agent: "diagnose" });
  expect(run.outputs[0]).toContain(`${run.conversation} [this conversation]`);
  expect(run.outputs[0]).toContain(earlier.folder);
  expect(run.outputs[1]).toContain('call: glob {"pattern":"*.dwg"}');
});

test("doctor makes safe repairs at once, risky ones on request, and survives bad settings", async () => {
  const cwd = folderWith({
    "a.dxf.12-abc.tmp": "",
    "a.dxf.lock": "",
    "mine.tmp": "",
    "a.dwl": "",
    "cadproof.yaml": "temperature: warm",
  });
  for (const name of ["a.dxf.12-abc.tmp", "a.dxf.lock", "mine.tmp"]) utimesSync(join(cwd, name), 0, 0);
  const left = () =>
    ["a.dxf.12-abc.tmp", "a.dxf.lock", "mine.tmp", "a.dwl"].filter((name) => existsSync(join(cwd, name)));
  const { code, json } = await cadproof(["doctor", "--json"], { cwd });
  expect([code, left()]).toEqual([1, ["mine.tmp", "a.dwl"]]);
  expect(json.checks.filter(({ state }) => state === "problem")).toMatchObject([{ name: "settings" }]);
  await cadproof(["doctor", "--yes"], { cwd });
  expect(left()).toEqual(["mine.tmp"]);
});

test("setup saves its options privately, and never prints the key", async () => {
  const { json, stdout } = await cadproof([
    "setup",
    "--provider",
    "qwen",
    "--model",
    "m",
    "--base-url",
    (await modelServer([])).url,
    "--api-key",
    "SECRET",
    "--trust",
    "--json",
  ]);
  expect(json).toMatchObject({ trusted: true, settings: { provider: "qwen", apiKey: "set" } });
  expect(stdout).not.toContain("SECRET");
  if (process.platform !== "win32") expect(statSync(json.file).mode & 0o777).toBe(0o600);
});

test("funlib finds built-ins and the user's own, in Chinese and English", () => {
  const lispFolders = [
    folderWith({
      "layers/a.lsp": '(defun my:new (name / e) "创建图层" 1)\n;; Sorts the walls\n(defun my:wall-sort () 1)',
    }),
  ];
  const all = allFunctions({ ...DEFAULT_SETTINGS, lispFolders });
  const names = (found) => found.map(({ name }) => name);
  expect(names(searchFunctions(all, "创建图层", 3)).sort()).toEqual(["entmake", "my:new", "vla-add"]);
  expect(searchFunctions(all, "my:new", 1)).toMatchObject([{ signature: "(my:new name)", category: "layers" }]);
  expect(names(searchFunctions(all, "排序", 2)).sort()).toEqual(["my:wall-sort", "vl-sort"]);
  const recommended = (request, target) => names(recommendFunctions(all, request, target, 5));
  expect(recommended("total the area of closed polylines", "autocad-2018")).toContain("vlax-curve-getarea");
  expect(recommended("偏移曲线", "autocad-2018")).toContain("vla-offset");
  expect(recommended("偏移曲线", "autocad-mac-2024")).not.toContain("vla-offset");
});

test("usage counts a run that ends in an error under its specialist", async () => {
  const options = { cwd: folderWith({ "a.lsp": "(princ)" }), env: { CADPROOF_HOME: folderWith() } };
  await cadproof(["review", "a.lsp"], options);
  await cadproof(["compare", "absent.dxf", "missing.dxf"], options);
  const { json } = await cadproof(["usage", "--json"], options);
  expect(Object.entries(json.byAgent).map(([name, { statuses }]) => [name, statuses])).toEqual([
    ["code-reviewer", { answered: 1 }],
    ["drawing-comparator", { error: 1 }],
  ]);
});
