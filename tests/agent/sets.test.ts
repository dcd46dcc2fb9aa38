import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runVerb, VerbSession } from "../../src/verbs/index.ts";
import { converse } from "../support/agent.ts";
import { call } from "../support/model-server.ts";
import { folderOf, goal, text } from "./drawings.ts";

const note = (content, color) => text(content, { layer: "NOTE", position: `${content.length},0`, color });
const upkeep = (action, more) => goal([], [], { upkeep: [{ action, ...more }] });

/** a.dxf departs from office.dxf, and notes.csv would change its text A. */
async function office() {
  const folder = await folderOf({ "a.dxf": [note("A", 1), note("BB", 1)], "office.dxf": [note("A", "ByLayer")] });
  await runVerb(new VerbSession({ folder }), "set", {
    dwg: "office.dxf",
    path: "layer[name=NOTE]",
    props: { color: 3 },
  });
  const { reply } = await runVerb(new VerbSession({ folder }), "query", { dwg: "a.dxf", selector: "text[text=A]" });
  writeFileSync(join(folder, "notes.csv"), `handle,text\n${reply.nodes[0].props.handle},C\n`);
  return folder;
}

test.each([
  ["transmit", { dwg: "*.dxf", output: "out.zip" }],
  ["publish", { dwg: "*.dxf", output: "out.pdf" }],
  ["diff", { before: ".", after: ".", output: "out.html" }],
  ["diff", { before: "office.dxf", after: "a.dxf", clouds: "out.dxf" }],
])("what %s writes needs no check: %j", async (name, args) => {
  const run = await converse([call("load_tools", { names: [name] }), call(name, args), "Done."], {
    folder: await office(),
    side: { submit_kind: call("submit_kind", { changes: "files" }) },
  });
  expect([run.status, run.files]).toEqual(["answered", [join(run.folder, args.output ?? args.clouds)]]);
});

const against = { props: { against: "office.dxf" } };
const standardize = call("edit", { action: "standardize", path: "/", ...against });
const importNotes = call("import", { input: "notes.csv" });
const rewrite = (from, to) => call("set", { path: `text[text=${from}]`, props: { text: to } });

test.each([
  ["verified", [standardize], upkeep("standardize", against)],
  ["failed", [call("set", { path: "layer[name=NOTE]", props: { color: 3 } })], upkeep("standardize", against)],
  ["verified", [importNotes], upkeep("import", { path: "notes.csv" })],
  ["verified", [rewrite("A", "C")], upkeep("import", { path: "notes.csv" })],
  ["failed", [importNotes, rewrite("BB", "D")], upkeep("import", { path: "notes.csv" })],
])("work is held to the goal's upkeep: %s, %#", async (status, script, submit_goal) => {
  const run = await converse([...script, "Done."], { folder: await office(), drawing: "a.dxf", side: { submit_goal } });
  const words = status === "verified" ? "the same result as a separate run" : "Differences from the result of";
  expect([run.status, run.answer]).toEqual([status, expect.stringContaining(words)]);
});

test("the goal's author reads other files, writes none, and cannot rest on a table that the worker wrote", async () => {
  const author = [
    call("get", { dwg: "office.dxf", path: "/layer[@name=NOTE]" }),
    call("read_table", { path: "notes.csv" }),
    call("view", { output: "seen.png" }),
    upkeep("import", { path: "own.csv" }),
    "No goal.",
  ];
  const own = call("export", { selector: "text", props: { output: "own.csv", columns: "text" } });
  const run = await converse([own, rewrite("A", "C"), "Done."], {
    folder: await office(),
    drawing: "a.dxf",
    side: { submit_goal: author },
  });
  const [, layer, table, , refused] = run.sideRequests.submit_goal.map(({ last }) => JSON.parse(last).content);
  expect([JSON.parse(layer).props.color, table, refused]).toEqual([
    3,
    expect.stringContaining('"C"'),
    expect.stringContaining("The worker wrote"),
  ]);
  expect([run.status, existsSync(join(run.folder, "seen.png"))]).toEqual(["unverified", false]);
});

test("a change to a folder is refused with the way to make it", async () => {
  const run = await converse([call("edit", { action: "purge", path: "/", dwg: "." }), "Done."], {
    folder: await office(),
  });
  expect(run.outputs[0]).toContain("one drawing at a time");
});
