import { spawn } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { expect, onTestFinished, test } from "vitest";
import { CLI } from "../../support/cli.ts";
import { folderWith } from "../../support/files.ts";

const MAIN = `(defun mark (x / size)
  (setq size (* x 2.0))
  (entmakex (list '(0 . "CIRCLE") (list 10 x 0 0) (cons 40 size))))

(defun c:row (/ size last seed)
  (setq size "outer" seed (getvar "CPUTICKS"))
  (foreach x '(1 2 3)
    (setq last (mark x)))
  (setq all (ssget "_X"))
  (princ "done"))

(defun c:ask (/ radius)
  (setq radius (getdist "Radius: "))
  (mark radius)
  (princ radius))

(defun c:bad (/ data *error*)
  (defun *error* (message) (setq data nil))
  (setq data '((0 . "CIRCLE") (10 0 0 0) (40 . -1.0)))
  (entmake data)
  (vl-catch-all-apply '/ '(1 0))
  (strcat "a" data))

(defun c:spin (/ n)
  (setq n 0)
  (while (getvar "CPUTICKS")
    (setq n (1+ n))))
`;
const COUNT = '(if (setq found (ssget "_X")) (sslength found) 0)';
const threadId = 1;

/** Drives `cadproof debug` through the protocol's own test client. */
async function debugging(files = { "main.lsp": MAIN }) {
  const folder = folderWith(files);
  const program = join(folder, "main.lsp");
  const child = spawn(process.execPath, [CLI, "debug"], { stdio: ["pipe", "pipe", "inherit"] });
  const client = new DebugClient("node", CLI, "cadproof");
  client.connect(child.stdout, child.stdin);
  onTestFinished(() => client.disconnectRequest());
  const seen = { output: "", pictures: [] };
  client.on("output", ({ body }) => {
    seen.output += body.output;
  });
  client.on("drawing", ({ body }) => seen.pictures.push(body));
  const event = (name) => new Promise((resolve) => client.once(name, resolve));
  const frames = async () => (await client.stackTraceRequest({ threadId })).body.stackFrames;
  /** Does something, and gives the reason and the line of the stop that follows. */
  const stopAfter = async (action) => {
    const [{ body }] = await Promise.all([event("stopped"), action()]);
    return `${body.reason} ${(await frames())[0].line}`;
  };
  const unfold = async ({ variablesReference }) => {
    const { variables } = (await client.variablesRequest({ variablesReference })).body;
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  };
  const setBreakpoints = async (breakpoints, path = program) =>
    (await client.setBreakpointsRequest({ source: { path }, breakpoints })).body.breakpoints;
  await client.initializeRequest();
  return {
    ...{ client, folder, seen, event, frames, stopAfter, unfold, setBreakpoints },
    launch: (args) => client.launchRequest({ program, ...args }).then(() => client.configurationDoneRequest()),
    step: (command) => stopAfter(() => client.send(command, { threadId })),
    value: async (expression, more) => (await client.evaluateRequest({ expression, context: "watch", ...more })).body,
    scopes: async (frame) => (await client.scopesRequest({ frameId: frame.id })).body.scopes,
  };
}

test("steps over, into and out, and shows each frame's own bindings", async () => {
  const run = await debugging();
  expect(await run.setBreakpoints([{ line: 5 }, { line: 99 }])).toMatchObject([{ line: 6 }, { verified: false }]);
  expect(await run.stopAfter(() => run.launch({ run: "(c:row)" }))).toBe("breakpoint 6");
  expect([await run.step("next"), await run.step("next"), await run.step("stepIn")]).toEqual([
    "step 7",
    "step 8",
    "step 2",
  ]);
  await run.step("next");
  const [inner, outer] = await run.frames();
  expect([inner.name, outer.name, outer.line]).toEqual(["mark", "c:row", 8]);
  const [locals, inherited] = await run.scopes(inner);
  expect((await run.unfold(locals)).size.value).toBe("2.0");
  expect(Object.keys(await run.unfold(inherited))).toEqual(["last", "seed"]);
  expect((await run.unfold((await run.scopes(outer))[0])).size.value).toBe('"outer"');
  expect((await run.value("size", { frameId: outer.id })).result).toBe('"outer"');
  await run.client.setVariableRequest({ variablesReference: locals.variablesReference, name: "size", value: "7.0" });
  expect(await run.step("stepOut")).toBe("step 8");
  const groups = await run.unfold(await run.value("last"));
  expect([groups[0].value, groups[40].value]).toEqual(['"CIRCLE"', "7.0"]);
  expect((await run.unfold(await run.value("(vlax-ename->vla-object last)"))).Radius.value).toBe("7.0");
  await expect(run.value("(car 1)")).rejects.toThrow("bad argument type");
  const [exited] = await Promise.all([
    run.event("exited"),
    run.event("terminated"),
    run.client.continueRequest({ threadId }),
  ]);
  expect([exited.body.exitCode, run.seen.output]).toEqual([0, 'done\n"done"\n']);
});

test("going back takes the drawing, the variables and the picture with it", async () => {
  const run = await debugging();
  await run.setBreakpoints([{ line: 8, condition: "(= x 2)" }, { line: 2, logMessage: "x is {x}" }, { line: 10 }]);
  expect(await run.stopAfter(() => run.launch({ run: "row", showDrawing: true }))).toBe("breakpoint 8");
  const ticks = (await run.value("(rtos seed 2 0)")).result;
  await run.value("(setq note 'typed)", { context: "repl" });
  await run.value("(entdel last)");
  expect(await run.step("continue")).toBe("breakpoint 10");
  const members = Object.values(await run.unfold(await run.value("all")));
  expect((await run.unfold(members[0]))[40].value).toBe("6.0");
  expect([members.length, run.seen.pictures.at(-1).added.length]).toEqual([3, 2]);

  expect([await run.step("stepBack"), await run.step("stepBack")]).toEqual(["step 9", "step 8"]);
  expect((await run.value(`(list x all note ${COUNT})`)).result).toBe("(3 nil TYPED 2)");
  expect(run.seen.pictures.at(-1).added).toHaveLength(1);
  expect(await run.step("reverseContinue")).toBe("breakpoint 8");
  expect((await run.value(`(list x ${COUNT})`)).result).toBe("(2 1)");
  expect((await run.value("(rtos seed 2 0)")).result).toBe(ticks);
  expect(await run.step("reverseContinue")).toBe("entry 6");
  expect((await run.value(`(list note ${COUNT})`)).result).toBe("(nil 0)");
  expect(run.seen.output).toBe("x is 1\nx is 2\nx is 3\n");
});

test("prompts are answered in the console, and asked again only if the run goes back past them", async () => {
  const run = await debugging();
  const type = (text) => run.value(text, { context: "repl" });
  await run.setBreakpoints([{ line: 15 }]);
  await Promise.all([run.event("output"), run.launch({ run: "(c:ask)" })]);
  expect((await type("(+ 1 2)")).result).toBe("3");
  await type("wide");
  expect(await run.stopAfter(() => type("5"))).toBe("breakpoint 15");
  expect(run.seen.output).toMatch(/Radius:\s+Requires numeric.*\nRadius:/s);
  expect([await run.step("stepBack"), (await run.value("radius")).result]).toEqual(["step 14", "5.0"]);
  await run.step("stepBack");
  await Promise.all([run.event("output"), run.client.nextRequest({ threadId })]);
  expect([await run.stopAfter(() => type("8")), (await run.value("radius")).result]).toEqual(["step 14", "8.0"]);
});

test("stops on a silent failure, and on an error before *error* runs", async () => {
  const run = await debugging();
  expect(await run.stopAfter(() => run.launch({ run: "(c:bad)" }))).toBe("exception 20");
  expect((await run.client.exceptionInfoRequest({ threadId })).body.exceptionId).toBe("silent-failure");
  await run.client.setExceptionBreakpointsRequest({ filters: ["error", "caught"] });
  expect([await run.step("continue"), await run.step("continue")]).toEqual(["exception 21", "exception 22"]);
  expect((await run.value("(length data)")).result).toBe("3");
  expect(await run.step("stepBack")).toBe("step 22");
  await run.client.setExceptionBreakpointsRequest({ filters: [] });
  const [exited] = await Promise.all([run.event("exited"), run.client.continueRequest({ threadId })]);
  expect(exited.body.exitCode).toBe(1);
});

test("breakpoints hold in a loaded file, and a loop that never ends can be paused", async () => {
  const run = await debugging({ "main.lsp": '(load "Lib")\n(c:spin)', "lib.lsp": MAIN });
  await run.setBreakpoints([{ line: 27, hitCondition: "4" }], join(run.folder, "lib.lsp"));
  await expect(run.launch({ drawing: "absent.dxf" })).rejects.toThrow(/absent\.dxf/);
  await expect(run.launch({ inputs: 3 })).rejects.toThrow(/inputs/);
  expect(await run.stopAfter(() => run.launch({ stopOnEntry: true }))).toBe("entry 1");
  expect([await run.step("next"), await run.step("continue")]).toEqual(["step 2", "breakpoint 27"]);
  expect((await run.value("n")).result).toBe("3");
  await run.client.continueRequest({ threadId });
  expect(await run.step("pause")).toMatch(/^pause 2[67]$/);
});

test("a task opens on its fixture, at the line that went wrong", async () => {
  const run = await debugging({});
  cpSync("examples/note-height", run.folder, { recursive: true });
  const launch = () => run.launch({ task: run.folder, program: join(run.folder, "first-try.lsp") });
  expect(await run.stopAfter(launch)).toBe("exception 3");
  expect((await run.value(COUNT)).result).toBe("4");
});

test("a counterexample opens on its own drawing and settings", async () => {
  const run = await debugging({
    "task.yaml": "request: Draw a line.\nrun: (c:a)\nmayChange: [{ action: add, select: line }]",
    "main.lsp": `(defun c:a ()\n  (princ)\n  (entmake (list '(0 . "LINE") '(10 0 0 0) (list 11 (/ 8 (- 1 (getvar "ANGDIR"))) 0 0))))`,
    "verify.lsp": `(defun v:after () (vcheck "line" 1 (if (ssget "_X" '((0 . "LINE") (10 0 0 0) (11 8 0 0) (8 . "0"))) 1 0)))`,
  });
  expect(await run.stopAfter(() => run.launch({ task: run.folder, trial: "angle-settings" }))).toBe("exception 3");
  expect((await run.value('(getvar "ANGDIR")')).result).toBe("1");
});
