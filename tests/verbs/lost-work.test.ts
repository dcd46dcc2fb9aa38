// Ways in which work could be lost, a file replaced, or a secret read.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { SharedSession } from "../../src/apps/mcp/http.ts";
import { replaceWithBackup } from "../../src/base/files.ts";
import { runVerb, VerbSession } from "../../src/verbs/index.ts";
import { cadproof } from "../support/cli.ts";
import { folderWith, hasShared, sharedPath } from "../support/files.ts";
import { newPlan } from "../support/verbs.ts";

const POINT = { position: "0,0" };
const codeOf = async (reply) => (await reply).error?.code;

async function overtakenMark() {
  const plan = await newPlan();
  await plan.must("mark", { name: "start" });
  writeFileSync(join(plan.folder, "plan.dxf"), `999\r\nanother program\r\n${plan.bytes()}`);
  return plan;
}

test.each([
  ["an edit", ({ add }) => add("point", POINT)],
  ["a later mark", ({ must }) => must("mark", { name: "later" })],
  ["an edit that is undone", ({ add, must }) => add("point", POINT).then(() => must("undo"))],
  ["a forced rollback that is undone", ({ must }) => must("rollback", { force: true }).then(() => must("undo"))],
])("rollback over another program's work needs force, also after %s", async (_name, act) => {
  const plan = await overtakenMark();
  await act(plan);
  expect(await codeOf(plan.run("rollback", { name: "start" }))).toBe("changed-on-disk");
  expect(plan.bytes().includes("another program")).toBe(true);
});

test("once that work is discarded, rollback needs no force", async () => {
  const { must, add, count } = await overtakenMark();
  await must("rollback", { force: true });
  await add("point", POINT);
  await must("rollback");
  expect(await count("point")).toBe(0);
});

test.skipIf(process.getuid?.() === 0)("a read-only drawing keeps its backup", async () => {
  const { folder, bytes } = await newPlan({}, { "plan.dxf.bak": "earlier" });
  chmodSync(join(folder, "plan.dxf"), 0o444);
  const { reply } = await runVerb(new VerbSession({ folder }), "add", { dwg: "plan.dxf", type: "point", props: POINT });
  expect([reply.error.code, String(bytes("plan.dxf.bak"))]).toEqual(["write-failed", "earlier"]);
});

test("neither a file nor its backup is replaced unless both can be", () => {
  const folder = folderWith({ "a.bak": "earlier", b: "old" });
  for (const name of ["a", "b.bak"]) mkdirSync(join(folder, name));
  for (const name of ["a", "b"])
    expect(() => replaceWithBackup(join(folder, name), "new", Buffer.from("old"))).toThrow();
  expect(["a.bak", "b"].map((name) => readFileSync(join(folder, name), "utf8"))).toEqual(["earlier", "old"]);
  expect(readdirSync(folder)).toHaveLength(4);
});

test("a save clears what a killed writer left, but not a live writer's file", async () => {
  const { folder, add } = await newPlan();
  const dead = spawnSync(process.execPath, ["-v"]).pid;
  const kept = [`plan.dxf.${process.pid}-abcdef.tmp`, "notes.tmp"];
  for (const name of [`plan.dxf.${dead}-abcdef.tmp`, `plan.dxf.bak.${dead}-abcdef.tmp`, ...kept])
    writeFileSync(join(folder, name), "");
  await add("point", POINT);
  expect(readdirSync(folder).filter((name) => name.endsWith(".tmp"))).toEqual(kept.sort());
});

test.each([
  ["diff", { before: "plan.dxf", as: "lisp", output: "main.lsp", force: true }],
  ["dump", { output: "a.json", force: true }],
  ["view", { output: "a.svg" }],
  ["plot", { output: "a.pdf", props: { window: "0,0;9,9" } }],
  ["verify", { dir: "task", out: "." }],
])("read-only %s replaces no file", async (verb, args) => {
  const files = { "main.lsp": "mine", "a.json": "mine", "a.svg": "mine", "a.pdf": "mine" };
  const { run, bytes } = await newPlan({ readOnly: true }, files);
  expect(await codeOf(run(verb, args))).toBe("read-only");
  expect(Object.keys(files).map((name) => String(bytes(name)))).toEqual(Object.values(files));
});

test("a read-only session may write a new picture, and write it again", async () => {
  const { run } = await newPlan({ readOnly: true });
  for (const _ of [1, 2]) expect((await run("view", { output: "a.svg" })).ok).toBe(true);
});

test("neither Lisp nor a verb of a server reads a file that holds keys", async () => {
  const secrets = { ".env": "sk-1", "sub/.ENV.local": "sk-1", "cadproof.yaml": "sk-1", "state/memory.md": "sk-1" };
  const folder = folderWith({ ...secrets, "a.txt": "open" });
  symlinkSync(join(folder, ".env"), join(folder, "link.txt"));
  vi.stubEnv("CADPROOF_HOME", join(folder, "state"));
  const session = new VerbSession({ folder, allowedFolders: [folder], allowLisp: true });
  const names = [...Object.keys(secrets), "link.txt"];
  const code = `(mapcar '(lambda (n / f) (if (setq f (open n "r")) (read-line f))) '("${names.join('" "')}" "a.txt"))`;
  expect((await runVerb(session, "lisp", { code })).reply.value).toBe('(nil nil nil nil nil "open")');
  for (const [verb, args] of [
    ["lisp", { file: ".env" }],
    ["lint", { files: ".env" }],
    ["batch", { input: "link.txt" }],
  ]) {
    expect((await runVerb(session, verb, args)).reply.error.code).toBe("outside-allowed-folders");
  }
  vi.unstubAllEnvs();
});

test.concurrent.each([
  ["a refused command", ["script", "_.CIRCLE 0,0 5\n_.CIRCLE 0,0 abc\n_.LINE 0,0 1,1\n\n"], ""],
  ["a failed entmod", ["lisp", `(command "_.CIRCLE" "0,0" 5) (entmod (append (entget (entlast)) '((40 . -1))))`], ""],
  ["an error in piped input", ["lisp"], `(command "_.CIRCLE" "0,0" 5)\n(car 1)\n`],
])("after %s, nothing is saved and the exit code is 1", async (_name, args, stdin) => {
  const { folder, bytes } = await newPlan();
  const before = bytes();
  const { code } = await cadproof([...args, "--dwg", "plan.dxf", "--save"], { cwd: folder, stdin });
  expect([code, bytes().equals(before)]).toEqual([1, true]);
});

test("blank lines at the end of a script are no error", async () => {
  const { must, count } = await newPlan({ allowLisp: true });
  await must("script", { code: "_.CIRCLE 0,0 5\r\n\r\n \r\n", save: true });
  expect(await count("circle")).toBe(1);
});

test("clients that share a session cannot change each other's drawing by naming none", async () => {
  const session = new SharedSession({ folder: folderWith() });
  const run = async (verb, args) => (await runVerb(session, verb, args)).reply;
  await run("create", { file: "mine.dxf" });
  expect((await run("add", { type: "point", props: POINT })).ok).toBe(true);
  await run("create", { file: "yours.dxf" });
  expect(await codeOf(run("add", { type: "point", props: POINT }))).toBe("no-drawing");
});

test("a conversion that loses an entity needs acceptLoss, even to a new file", async () => {
  const { folder, run, bytes } = await newPlan();
  const wall = "ENTITIES\r\n  0\r\nTCH_WALL\r\n  5\r\nFFF\r\n100\r\nAcDbEntity\r\n  8\r\n0\r\n";
  writeFileSync(join(folder, "plan.dxf"), String(bytes()).replace("ENTITIES\r\n", wall));
  expect([await codeOf(run("save", { as: "a.dwg" })), existsSync(join(folder, "a.dwg"))]).toEqual([
    "would-lose",
    false,
  ]);
  expect((await run("save", { as: "a.dwg", acceptLoss: true })).lost.join()).toContain("TCH_WALL");
});

test.skipIf(!hasShared)("a DWG's walls are converted, or else refused", async () => {
  const session = new VerbSession({ folder: folderWith(), drawing: sharedPath("drawings/acadsharp/AecObjects.dwg") });
  const run = async (verb, args) => (await runVerb(session, verb, args)).reply;
  expect(await codeOf(run("save", { as: "old.dxf", props: { version: "R12" } }))).toBe("would-lose");
  await run("save", { as: "new.dxf" });
  const { entities } = await run("stats");
  expect((await run("stats", { dwg: "new.dxf" })).entities).toBe(entities);
});
