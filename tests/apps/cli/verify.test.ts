import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { expect, test, vi } from "vitest";
import { stringify } from "yaml";
import { UsageError } from "../../../src/base/errors.ts";
import { loadTask } from "../../../src/verify/task/task.ts";
import { verifyTask } from "../../../src/verify/verify.ts";
import { CLI, cadproof } from "../../support/cli.ts";
import { folderWith, hasShared, sharedPath } from "../../support/files.ts";
import { RED_TO_BLUE, TALLY } from "../../support/tasks.ts";

const { main, checks, ...spec } = RED_TO_BLUE;
const FILES = {
  "task.yaml": stringify({ ...spec, run: "(c:go)" }),
  "main.lsp": main,
  "verify.lsp": `${TALLY}\n${checks}`,
};
const WRONG = main.replace("(62 . 5)", "(62 . 4)");
/** For tests that are not about the trials. */
const QUICK = ["--level", "quick"];
const read = (...parts) => readFileSync(join(...parts), "utf8");

test("the demo catches the silent failure, then delivers the repair", async () => {
  const cwd = folderWith();
  const { code, stdout } = await cadproof(["demo"], { cwd });
  expect(code).toBe(0);
  expect(stdout).toMatch(/FAILED[\s\S]*\(8 \. "NOTE"\)[\s\S]*VERIFIED[\s\S]*REPORT\.md/);
  expect(read(cwd, "cadproof-out/demo/REPORT.md")).toMatch(/Tried on \d+ drawings[\s\S]*NOTEHEIGHT[\s\S]*Not verified/);
});

test.skipIf(!hasShared)("weak.lsp is unverified, and its delivery says so in the file", async () => {
  const [task, out] = [sharedPath("tasks/red-to-blue"), folderWith()];
  const { code, json } = await cadproof([
    "verify",
    task,
    "--checks",
    join(task, "weak.lsp"),
    ...QUICK,
    "--out",
    out,
    "--json",
  ]);
  expect([code, json.verdict]).toEqual([3, "unverified"]);
  expect(read(out, "main.lsp")).toMatch(/^;;; UNVERIFIED/);
});

test("a failed routine is not delivered, and an earlier delivery is moved aside", async () => {
  const out = folderWith({ "main.lsp": "; earlier" });
  const { code } = await cadproof(["verify", folderWith({ ...FILES, "main.lsp": WRONG }), "--out", out]);
  expect(code).toBe(1);
  expect(existsSync(join(out, "main.lsp"))).toBe(false);
  expect(read(out, "main.lsp.bak")).toBe("; earlier");
});

test("a Chinese task saved on Windows is reported in Chinese, and delivered as GBK for an old release", async () => {
  const source = `;; 把红色的对象全部改成蓝色，并输出修改的数量\n${main}`.replaceAll("\n", "\r\n");
  const folder = folderWith({
    "任务 一/TASK.YAML": `\ufeff${stringify({ ...spec, request: "把红色对象改成蓝色", run: "(c:go)" })}`.replaceAll(
      "\n",
      "\r\n",
    ),
    "任务 一/MAIN.LSP": `\ufeff${source}`,
    "任务 一/Verify.lsp": FILES["verify.lsp"],
  });
  const { code, stdout } = await cadproof(["verify", "任务 一", ...QUICK, "--out", "out"], { cwd: folder });
  expect([code, stdout]).toEqual([0, expect.not.stringMatching(/checks|Report/)]);
  expect(iconv.decode(readFileSync(join(folder, "out/main.lsp")), "gbk")).toBe(source);
  expect(read(folder, "out/REPORT.md")).toMatch(/内置引擎/);
  expect(readdirSync(join(folder, "任务 一"))).toHaveLength(3);
});

test.each([
  ["run: (c:go)\nmaychange: []", /maychange/],
  ["request: a", /no "run"/],
  ["run: (c:go)\nmayChange: [{action: add, select: 'line[colr=1]'}]", /mayChange: .*colr/],
  ["run: (c:go)\nmayChange: [{action: modify, select: line, props: [colr]}]", /no property "colr"/],
  ["run: (c:go)\ntarget: r14", /Unknown target/],
])("a wrongly written task is a usage error: %j", async (yaml, message) => {
  const verify = async () => verifyTask(loadTask(folderWith({ ...FILES, "task.yaml": yaml })));
  const error = await verify().catch((thrown) => thrown);
  expect([error instanceof UsageError, error.message]).toEqual([true, expect.stringMatching(message)]);
});

test("a usage error found by the worker exits with 2", async () => {
  const yaml = "run: (c:go)\nmayChange: [{action: add, select: 'line[colr=1]'}]";
  expect((await cadproof(["verify", folderWith({ ...FILES, "task.yaml": yaml })])).code).toBe(2);
});

test("many folders give one result each, the worst exit code, and JUnit", async () => {
  const under = (name, files) => Object.entries(files).map(([file, text]) => [`tasks/${name}/${file}`, text]);
  const cwd = folderWith(
    Object.fromEntries([
      ...under("a", FILES),
      ...under("b", { ...FILES, "main.lsp": WRONG }),
      ...under("c", { "task.yaml": "" }),
    ]),
  );
  const { code, json } = await cadproof(["verify", "tasks/*", ...QUICK, "--junit", "junit.xml", "--json"], { cwd });
  expect(code).toBe(1);
  expect(json.results.map((result) => result.verdict ?? result.error.code)).toEqual(["verified", "failed", "bad-task"]);
  expect(read(cwd, "junit.xml").match(/failures="\d"/g)).toEqual(['failures="0"', 'failures="2"', 'failures="1"']);
});

test("--watch verifies again after a save", async () => {
  const folder = folderWith({ ...FILES, "main.lsp": WRONG });
  const child = spawn(process.execPath, [CLI, "verify", folder, ...QUICK, "--watch"]);
  let shown = "";
  child.stdout.on("data", (text) => (shown += text));
  try {
    await vi.waitFor(() => expect(shown).toMatch(/^FAILED/), 60_000);
    writeFileSync(join(folder, "main.lsp"), main);
    await vi.waitFor(() => expect(shown).toMatch(/^VERIFIED/m), 60_000);
  } finally {
    child.kill();
  }
});

test("eval scores the verifier on a folder of faults", async () => {
  const faults = [
    { name: "cyan", replace: "(62 . 5)", by: "(62 . 4)", kind: "check" },
    { name: "leak", replace: "(setq i 0)", by: '(setq i 0) (setvar "OSMODE" 7)', kind: "state-leak" },
  ];
  const { code, json } = await cadproof([
    "eval",
    folderWith({ ...FILES, "faults.json": JSON.stringify(faults) }),
    "--json",
  ]);
  expect([code, json.faults]).toEqual([0, { total: 2, verified: 0, asExpected: 2, passPlainChecks: 1 }]);
});

test("a counterexample is delivered as a drawing and a picture, and --trial replays it", async () => {
  const files = { ...FILES, "main.lsp": main.replace(/\(if (\(entmod .*?data\) data\))/, "(progn $1") };
  const [folder, out] = [folderWith(files), folderWith()];
  const { code, json } = await cadproof(["verify", folder, "--trial", "locked-layer", "--out", out, "--json"]);
  const { counterexample } = json.findings.find((finding) => finding.counterexample);
  expect([code, counterexample.trial]).toEqual([1, "locked-layer"]);
  expect(read(counterexample.picture)).toContain("<svg");
  const { json: locked } = await cadproof(["query", "layer[locked]", "--dwg", counterexample.drawing, "--json"]);
  expect(locked.matched).toBe(1);
  expect(read(out, "REPORT.md")).toContain("--trial locked-layer");

  writeFileSync(join(folder, "task.yaml"), `${FILES["task.yaml"]}conditions: { locked-layer: waive }\n`);
  expect((await cadproof(["verify", folder, "--out", out])).code).toBe(0);
  expect(read(out, "main.lsp")).toMatch(/^;;; NOT TRIED.*locked-layer/);
  expect(existsSync(counterexample.drawing)).toBe(false);
});
