import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Conversation } from "../../src/agent/conversation.ts";
import { DEFAULT_SETTINGS } from "../../src/base/settings-fields.ts";
import { Comparison } from "../../src/drawing/diff/drawings.ts";
import { runVerb, VerbSession } from "../../src/verbs/index.ts";
import { converse } from "../support/agent.ts";
import { folderWith, hasShared, sharedPath } from "../support/files.ts";
import { call, modelServer } from "../support/model-server.ts";
import { add, count, folderOf, goal, rectangle, review, text } from "./drawings.ts";

const set = (path, props, more) => call("set", { path, props, ...more });
const undo = call("undo");
const byUser = (folder, verb, args) => runVerb(new VerbSession({ folder }), verb, { dwg: "a.dxf", ...args });

async function plan() {
  const folder = await folderOf({
    "a.dxf": [
      ["polyline", { ...rectangle(0, 0, 6, 4), layer: "WALL" }],
      text("A", { layer: "NOTE", position: "20,0" }),
      text("B", { layer: "NOTE", position: "50,0" }),
    ],
  });
  const items = [
    { command: "add", parent: "/blocks", type: "block", props: { name: "TREE" } },
    { command: "add", parent: "/block[@name=TREE]", type: "circle", props: { center: "0,0", radius: 1 } },
  ];
  await byUser(folder, "batch", { items });
  return folder;
}

const WALL_RED = goal(
  [count("layer[name=WALL][color=1]", 1)],
  [{ action: "modify", select: "layer[name=WALL]", props: ["color"] }],
);
const [wallRed, noteRed] = ["WALL", "NOTE"].map((name) => set(`layer[name=${name}]`, { color: 1 }));
const askedForChange = { submit_kind: call("submit_kind", { changes: "drawing" }) };

async function edit(script, submit_goal = WALL_RED, { side, ...more } = {}) {
  const request = { drawing: "a.dxf", message: "Make layer WALL red.", side: { submit_goal, ...side } };
  return converse([...script, "Done."], { folder: more.folder ?? (await plan()), ...request, ...more });
}

test("the goal is written before the change by a context that sees nothing of the worker, and so is the review", async () => {
  const folder = await plan();
  const original = readFileSync(join(folder, "a.dxf"));
  let untouched = false;
  const author = () => {
    untouched = readFileSync(join(folder, "a.dxf")).equals(original);
    return WALL_RED;
  };
  const run = await edit([{ ...wallRed, text: "MY OWN IDEA" }], author, { folder });
  expect([run.status, untouched, run.usage.requests]).toEqual(["verified", true, 4]);
  expect(run.outputs.find((output) => output.includes("goal"))).toContain("The goal is met.");
  expect(run.answer).toMatch(/expected 1, measured 1[\s\S]*Changed: ~1 layer WALL \(color\)/);
  const [[written], [reviewed]] = [run.sideRequests.submit_goal, run.sideRequests.submit_review];
  expect([written.text, reviewed.text].filter((text) => text.includes("MY OWN IDEA"))).toEqual([]);
  expect(reviewed.last).toMatch(/Make layer WALL red.*color: 7 → 1.*image\/png/);
});

test("the first request has a summary of the drawing and few tools, and others load on demand", async () => {
  const run = await edit([call("load_tools", { names: ["plot"] }), call("stats")]);
  const [first, second, third] = run.requests;
  expect(JSON.stringify(first.body.tools).length).toBeLessThanOrEqual(9000);
  expect(first.last).toMatch(/NOTE \[color 7] text 2/);
  expect(first.tools).toEqual(expect.arrayContaining(["query", "set", "batch", "undo", "dispute_goal", "hand_over"]));
  expect(JSON.stringify(first.body.tools)).not.toContain("ask_user");
  expect([first, second, third].map(({ tools }) => tools.filter((name) => /plot|stats/.test(name)))).toEqual([
    [],
    ["plot"],
    ["plot", "stats"],
  ]);
  expect(run.of("tool-start").map(({ summary }) => summary)).toContain("Loading more tools");
});

const byScript = (from, to) =>
  call("run_code", {
    language: "node",
    code: `const fs = require('fs'); fs.writeFileSync('a.dxf', fs.readFileSync('a.dxf', 'utf8').replace(${from}, ${to}))`,
  });

test.each([
  ["failed", "the wrong layer", [noteRed], /does not call for: ~1 layer NOTE/],
  ["failed", "both layers", [wallRed, noteRed], /does not call for: ~1 layer NOTE/],
  ["failed", "another property too", [set("layer[name=WALL]", { color: 1, frozen: true })], /layer WALL \(frozen\)/],
  ["failed", "an addition", [wallRed, add("circle", { center: "0,0", radius: 1 })], /\+1 circle/],
  [
    "failed",
    "a spare layer",
    [wallRed, call("add", { parent: "/layers", type: "layer", props: { name: "X" } })],
    /\+1 layer X/,
  ],
  [
    "failed",
    "an edit of a block",
    [wallRed, set("circle[inBlock=TREE]", { radius: 2 })],
    /circle\[inBlock=TREE] \(radius\)/,
  ],
  ["failed", "a variable", [wallRed, set("sysvar[name=LTSCALE]", { value: 5 })], /sysvar LTSCALE/],
  [
    "failed",
    "a change by a script",
    [wallRed, byScript("/\\nB(\\r?\\n)/", "'\\nC$1'")],
    /~1 text\[layer=NOTE] \(text\)/,
  ],
  ["failed", "a change that was taken back", [wallRed, undo], /was not changed/],
  ["verified", "a mistake that was taken back", [noteRed, undo, wallRed], /Changed: ~1 layer WALL \(color\)\n/],
  [
    "verified",
    "a mistake that was set back",
    [noteRed, wallRed, set("layer[name=NOTE]", { color: 7 })],
    /Changed: ~1 layer WALL \(color\)\n/,
  ],
])("%s after %s", async (status, _, script, words) => {
  const run = await edit(script, WALL_RED, { settings: { sandbox: false, maxRepairs: 0 }, respond: () => true });
  expect([run.status, run.answer]).toEqual([status, expect.stringMatching(words)]);
});

test("an allowed change that no statement looks at is not verified", async () => {
  const one = goal([count("circle[radius=5]", 1)], [{ action: "add", select: "circle" }]);
  const circle = (radius) => add("circle", { center: "0,0", radius });
  const run = await edit([circle(5), circle(7)], one);
  expect([run.status, run.answer]).toEqual(["unverified", expect.stringContaining("no check looked at: +1 circle")]);
});

test.each([
  [
    "a renamed layer's entities",
    set("layer[name=NOTE]", { name: "NEW" }),
    count("layer[name=NEW]", 1),
    { action: "modify", select: "layer[name=NOTE]" },
  ],
  [
    "a dimension's block and layer",
    add("dimension", { start: "0,0", end: "6,0", position: "3,-2" }),
    count("dimension", 1),
    { action: "add", select: "dimension" },
  ],
  ["the style of Chinese text", add(...text("客厅")), count("text[text=客厅]", 1), { action: "add", select: "text" }],
  [
    "a move",
    set("polyline[layer=WALL]", { move: "0,10" }),
    count("polyline[inside=-1,9;7,15]", 1),
    { action: "modify", select: "polyline", props: ["position"] },
  ],
  [
    "an edit of a block that was asked for",
    set("circle[inBlock=TREE]", { radius: 2 }),
    count("circle[inBlock=TREE][radius=2]", 1),
    { action: "modify", select: "block[name=TREE]" },
  ],
])("right work is not sent back for %s, in the journal or in a comparison", async (_, change, statement, rule) => {
  const compared = vi.spyOn(Comparison.prototype, "differences");
  onTestFinished(() => compared.mockRestore());
  const run = await edit([change], goal([statement], [rule]));
  expect([run.status, run.of("sent-back"), compared.mock.calls.length]).toEqual(["verified", [], 0]);
  const touched = await edit([change, byScript("/$/", "'\\n'")], goal([statement], [rule]), {
    settings: { sandbox: false },
    respond: () => true,
  });
  expect([touched.status, compared.mock.calls.length]).toEqual(["verified", 1]);
});

test.each([
  ["verified", [set("text[layer=NOTE]", { move: "10,0" })]],
  ["failed", [set("text[layer=NOTE]", { move: "-10,0" })]],
  ["failed", [set("text[text=A]", { move: "10,0" })]],
])("a rule judges each entity by its old values: %s", async (status, script) => {
  const rules = [{ each: "text[layer=NOTE]", becomes: { position: "position + point(10, 0, 0)" } }];
  const moved = goal([], [{ action: "modify", select: "text", props: ["position"] }], { rules });
  expect((await edit(script, moved)).status).toBe(status);
});

test("a statement that the changed drawing does not suit is unmet, and the run goes on", async () => {
  const larger = goal(
    [{ measure: "area", selector: "entity[layer=WALL]", value: 30 }],
    [{ action: "add", select: "entity" }],
  );
  expect((await edit([add(...text("X", { layer: "WALL" }))], larger)).status).toBe("failed");
});

test("a goal must be false at first, and name its props", async () => {
  const vacuous = goal([count("text", 2)], [{ action: "remove", select: "text" }]);
  const vague = goal([count("text[height=5]", 2)], [{ action: "modify", select: "text" }]);
  const run = await edit([wallRed], [vacuous, vague, WALL_RED]);
  expect([run.status, run.outputs.join()]).toEqual([
    "verified",
    expect.stringMatching(/prove nothing[\s\S]*needs props/),
  ]);
});

test("a miscount is corrected by the goal's author, in plain sight, and only by it", async () => {
  const taller = (value) =>
    goal([count("text[height=5]", value)], [{ action: "modify", select: "text", props: ["height"] }]);
  const script = [set("text[layer=NOTE]", { height: 5 }), call("dispute_goal", { reason: "There are two texts." })];
  const run = await edit(script, [taller(3), taller(2)]);
  expect([run.status, run.answer]).toEqual([
    "verified",
    expect.stringMatching(/corrected.*two texts.\n.*value: 3.*\n.*value: 2/),
  ]);
  expect((await edit(script, [taller(3), "There are three."])).status).toBe("failed");
});

test.each([
  ["an objection", review("The wrong wall."), /still finds:\nThe wrong wall/],
  ["no verdict", "Looks fine.", /gave no verdict/],
])("a reviewer's %s lowers the status", async (_, submit_review, words) => {
  const run = await edit([wallRed], WALL_RED, { side: { submit_review } });
  expect([run.status, run.answer]).toEqual(["unverified", expect.stringMatching(words)]);
});

test("with no goal nothing is verified, and a question lets nothing be changed", async () => {
  expect((await edit([wallRed], "I would rather not.")).status).toBe("unverified");
  const run = await edit([wallRed], call("no_goal", { why: "not-asked", reason: "It is a question." }));
  expect([run.status, run.files]).toEqual(["answered", []]);
});

test.each([
  ["failed", "a change is asked for", WALL_RED, askedForChange],
  [
    "unverified",
    "it cannot be done",
    call("no_goal", { why: "cannot-be-done", reason: "No such layer." }),
    askedForChange,
  ],
  ["unverified", "nobody says what was asked", WALL_RED, { submit_kind: "Done." }],
  ["answered", "it is so already", goal([count("layer[name=WALL]", 1)], []), askedForChange],
  ["answered", "it is a question", WALL_RED, {}],
])("no change is %s when %s", async (status, _, author, side) => {
  expect((await edit([], author, { side })).status).toBe(status);
});

test("the worker's own failed check stands until it passes", async () => {
  const room = goal([count("polyline", 2)], [{ action: "add", select: "polyline" }]);
  const work = [add("polyline", rectangle(5, 0, 8, 4)), call("check", { action: "overlap", selector: "polyline" })];
  expect((await edit(work, room)).status).toBe("failed");
  expect((await edit([...work, undo, add("polyline", rectangle(6, 0, 9, 4))], room)).status).toBe("verified");
});

test("a copy is judged with the changes that it took from its source", async () => {
  const run = await edit([wallRed, noteRed, call("save", { as: "b.dxf" }), call("undo", { dwg: "a.dxf" })]);
  expect([run.status, run.answer]).toEqual(["failed", expect.stringMatching(/b.dxf\n.*layer NOTE/)]);
});

test("only the user can lift a guard, however the call is spelt, and text that looks like one is no call", async () => {
  const folder = await plan();
  const items = [{ command: "remove", path: "entity", force: "true" }];
  writeFileSync(join(folder, "wipe.json"), JSON.stringify(items));
  const wipes = [
    call("remove", { path: "entity", force: true }),
    call("batch", { input: "wipe.json" }),
    call("batch", { items: JSON.stringify(items).replace("force", "\\u0066orce") }),
  ];
  const run = await edit(wipes, WALL_RED, { folder, side: askedForChange });
  expect([run.files, run.ok, run.outputs.filter((output) => output.includes("approval")).length]).toEqual([
    [],
    false,
    3,
  ]);
  expect((await edit([wipes[0]], WALL_RED, { respond: () => true, settings: { readOnly: true } })).files).toEqual([]);
  expect((await edit([wipes[0]], WALL_RED, { respond: () => true })).answer).toContain("-2 text");
  expect((await edit([add(...text('"force": true'))], WALL_RED, { respond: () => true })).of("approval")).toEqual([]);
});

test.each([
  ["line[layer=TOPO]", "verified", '"removed":101'],
  ["line[layer=TOPO,WALL]", "failed", "Nobody is here to approve force"],
])("a large removal needs no force only if the goal calls for all of it: %s", async (path, status, output) => {
  const lines = Array.from({ length: 102 }, (_, y) => [
    "line",
    { start: [0, y], end: [9, y], layer: y ? "TOPO" : "WALL" },
  ]);
  const gone = goal([count("line[layer=TOPO]", 0)], [{ action: "remove", select: "line[layer=TOPO]" }]);
  const run = await edit([call("batch", { items: [{ command: "remove", path }] })], gone, {
    folder: await folderOf({ "a.dxf": lines }),
  });
  expect([run.status, run.outputs.at(-1)]).toEqual([status, expect.stringContaining(output)]);
  expect(run.outputs.at(-1)).not.toContain("add force");
});

describe("work that fails its goal", () => {
  const contentIn = (folder) => readFileSync(join(folder, "a.dxf"));

  test.each([
    ["verbs", [wallRed, noteRed]],
    ["a script", [byScript("/\\nB(\\r?\\n)/", "'\\nC$1'"), wallRed]],
    ["a run that breaks off", [noteRed, { status: 401 }]],
  ])("is taken back after %s, and the model is told", async (_, script) => {
    const folder = await plan();
    const original = contentIn(folder);
    const run = await edit(script, WALL_RED, { folder, settings: { sandbox: false }, respond: () => true });
    expect([run.ok ?? false, run.files ?? [], contentIn(folder).equals(original)]).toEqual([false, [], true]);
    const next = await edit([], WALL_RED, { folder, id: run.events[0].conversation, message: "How many texts?" });
    expect([next.status, next.requests[0].text]).toEqual(["answered", expect.stringContaining("taken back")]);
  });

  test("is kept as a copy, and leaves the user's own step as the next to undo", async () => {
    const { folder, answer } = await edit([noteRed]);
    const dwg = /A copy with them is (.*)/.exec(answer)[1];
    expect((await byUser(folder, "query", { selector: "layer[color=1]", dwg })).reply.matched).toBe(1);
    expect((await byUser(folder, "undo")).reply.undone).toEqual(["batch"]);
  });

  test("stays if someone else has saved the drawing meanwhile", async () => {
    const folder = await plan();
    const meanwhile = async () =>
      (await byUser(folder, "set", { path: "text[text=A]", props: { text: "MINE" } })) && wallRed;
    const run = await edit([noteRed, meanwhile], WALL_RED, { folder });
    expect([run.status, run.answer]).toEqual(["failed", expect.stringContaining("are in the drawing")]);
    expect(contentIn(folder).includes("MINE")).toBe(true);
  });
});

test.each([
  ["unverified", call("submit_kind", { changes: "drawing" })],
  ["unverified", call("submit_kind", { changes: "files" })],
  ["answered", call("submit_kind", { changes: "nothing" })],
])("with no drawing, a bare reply is %s", async (status, submit_kind) => {
  expect((await converse(["Done."], { side: { submit_kind } })).status).toBe(status);
});

describe("what the user does next", () => {
  const failed = async () => {
    const { conversation: id, folder } = await edit([noteRed], "No goal.");
    return { id, folder, message: "How many texts are there?" };
  };

  test("left alone, a change stays unverified, and a later goal is held against the drawing from before it", async () => {
    const resumed = await failed();
    expect((await edit([], WALL_RED, resumed)).status).toBe("unverified");
    expect((await edit([wallRed], WALL_RED, resumed)).status).toBe("failed");
    expect((await edit([wallRed, set("layer[name=NOTE]", { color: 7 })], WALL_RED, resumed)).status).toBe("verified");
  });

  test.each([
    ["rolled back", ({ folder }) => byUser(folder, "undo")],
    ["changed outside", ({ folder }) => byUser(folder, "remove", { path: "text[text=A]" })],
    ["accepted", ({ id }) => new Conversation({ id }).noteDecision("accept")],
  ])("once it is %s, the model is told and the check no longer stands", async (words, act) => {
    const resumed = await failed();
    await act(resumed);
    const run = await edit([], WALL_RED, resumed);
    expect([run.status, run.requests[0].text]).toEqual(["answered", expect.stringContaining(words)]);
    expect(run.requests[0].last).not.toContain("failed earlier");
  });

  test("a stopped request is not taken up again, and its changes are not passed off as verified", async () => {
    const [folder, stop] = [await plan(), new AbortController()];
    const server = await modelServer([wallRed, () => stop.abort() ?? "Too late."], undefined, {
      side: { submit_goal: WALL_RED },
    });
    const conversation = new Conversation({ folder, settings: { ...DEFAULT_SETTINGS, ...server.settings } });
    await expect(
      conversation.send({ message: "Make WALL red.", drawing: "a.dxf" }, { signal: stop.signal }),
    ).rejects.toThrow("cancelled");
    const run = await edit([], WALL_RED, { id: conversation.id, folder, message: "How many texts are there?" });
    expect(run.requests[0].text).toContain("The user stopped the last request");
    expect([run.status, run.answer]).toEqual(["answered", expect.stringContaining("never verified")]);
  });
});

test("a Chinese request gets its progress, errors and verdict in Chinese", async () => {
  const run = await edit([call("read", { path: "../x" }), noteRed], WALL_RED, { message: "把墙的图层改成红色" });
  expect([run.of("tool-start")[0].summary, run.outputs[0]]).toEqual([
    "正在读取: ../x",
    expect.stringContaining("在工作区之外"),
  ]);
  expect(run.answer).toContain("请求并未要求的更改");
});

test("a worker that was refused is sent back once, and not to another dispute", async () => {
  const run = await edit(
    [noteRed, call("dispute_goal", { reason: "NOTE is meant." }), "Done."],
    [WALL_RED, "It is WALL."],
  );
  expect([run.status, run.of("sent-back").length]).toEqual(["failed", 1]);
  expect(run.of("sent-back")[0].reason).not.toContain("dispute_goal");
  const reply = run.of("tool-end").find(({ name }) => name === "dispute_goal").output;
  expect(reply).toBe("Its author did not change the goal, and replied: It is WALL.");
});

test.skipIf(!hasShared).each([
  ["verified", []],
  ["failed", [set("522", { text: "45" })]],
])(
  "dimensions may follow their circle, and do no more: %s",
  async (status, more) => {
    const folder = folderWith({ "a.dxf": readFileSync(sharedPath("drawings", "acadsharp/sample_AC1032_ascii.dxf")) });
    const wider = goal([count("circle[radius=45]", 2)], [{ action: "modify", select: "circle", props: ["radius"] }]);
    const script = [set("circle[layer=Layer2]", { radius: 45 }), ...more, "Done."];
    expect((await edit(script, wider, { folder })).status).toBe(status);
  },
  120_000,
);

test("the reviewer gets one more picture, of what was erased", async () => {
  const gone = goal([count("text", 1)], [{ action: "remove", select: "text[text=A]" }]);
  const pictures = ({ sideRequests }) => sideRequests.submit_review[0].last.match(/image\/png/g).length;
  expect([
    pictures(await edit([wallRed])),
    pictures(await edit([call("remove", { path: "text[text=A]" })], gone)),
  ]).toEqual([1, 2]);
});

test("numbers that follow a skipped subject are not called verified, since no rule judged them", async () => {
  const circle = (x) => ["circle", { center: `${x},0`, radius: 5 }];
  const folder = await folderOf({ "a.dxf": [circle(0), text("A", { position: "10,0" }), circle(20)] });
  const rules = [{ each: "circle,text", order: "position.x", becomes: { radius: "index" } }];
  const numbering = goal([], [{ action: "modify", select: "circle", props: ["radius"] }], { rules });
  const script = [set("circle[center.x=0]", { radius: 1 }), set("circle[center.x=20]", { radius: 99 }), "Done."];
  const run = await edit(script, numbering, { folder });
  expect([run.status, run.answer]).toEqual(["unverified", expect.stringContaining("no check looked at: ~1 circle")]);
});
