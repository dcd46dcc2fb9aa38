import { readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runVerb, VerbSession } from "../../src/verbs/index.ts";
import { cadproof } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { newPlan } from "../support/verbs.ts";

const POINT = { type: "point", props: { position: "0,0" } };
const codeOf = async (reply) => (await reply).error?.code;

describe("guards", () => {
  it("rolls a batch back whole, layouts and xrefs included", async () => {
    const { run, bytes, count } = await newPlan();
    const before = bytes();
    const items = [
      { command: "add", type: "layout", props: { name: "A3" } },
      { command: "remove", path: "/layout[@name=Layout1]" },
      { command: "add", type: "xref", props: { path: "site.dxf" } },
      { command: "set", path: "$9", props: { color: 1 } },
    ];
    expect(await run("batch", { items })).toMatchObject({ ok: false, rolledBack: true, failedAt: 3 });
    expect([bytes().equals(before), await count("layout"), await count("xref")]).toEqual([true, 3, 0]);
  });

  it("lists a long batch in short, but keeps its answers", async () => {
    const { must } = await newPlan();
    const items = [...Array(4).fill({ command: "Add", ...POINT }), { command: "query", selector: "point" }];
    expect(await must("batch", { items, limit: 1 })).toMatchObject({
      count: 5,
      truncated: true,
      items: [{ type: "point" }, { index: 4, matched: 4 }],
    });
  });

  it("needs force for broad changes and locked layers", async () => {
    const { run, must, add, count } = await newPlan();
    const point = await add("point", { position: "0,0", layer: "A" });
    await must("edit", { action: "array", path: point, props: { count: 101, step: "1,0" } });
    for (const path of ["point", "/model", "entity[space=Model]", "point[layer=A]"])
      expect(await codeOf(run("remove", { path }))).toBe("needs-force");
    for (const path of ["/layers", "point", "entity[space=Model]"])
      expect(await codeOf(run("set", { path, props: { color: 1 } }))).toBe("needs-force");
    for (const path of ["point[space=Model]", "/model/point"]) await must("set", { path, props: { color: 2 } });
    expect(await codeOf(run("remove", { path: "/layer[@name=A]", force: true }))).toBe("in-use");
    await must("set", { path: "/layers/A", props: { locked: true } });
    expect(await codeOf(run("set", { path: point, props: { color: 1 } }))).toBe("layer-locked");
    await must("remove", { path: "point", force: true });
    await must("remove", { path: "/layer[@name=A]" });
    expect(await count("entity, layer[name=A]")).toBe(0);
  });

  it("lets no call lift read-only mode", async () => {
    const { run, bytes, folder } = await newPlan({ readOnly: true, allowLisp: true });
    const [before, files] = [bytes(), readdirSync(folder)];
    const calls = [
      ["add", { ...POINT, force: true }],
      ["batch", { items: [{ command: "add", ...POINT }] }],
      ["create", { file: "b.dxf" }],
      ["save", { as: "c.dxf" }],
      ["undo", {}],
      ["lisp", { code: "1", save: true }],
    ];
    for (const [verb, args] of calls) expect(await codeOf(run(verb, args)), verb).toBe("read-only");
    expect([bytes(), readdirSync(folder)]).toEqual([before, files]);
  });

  it("keeps every path within the allowed folders", async () => {
    const outside = (await newPlan()).folder;
    const { folder } = await newPlan();
    symlinkSync(outside, join(folder, "link"), "junction");
    const session = new VerbSession({ folder, allowedFolders: [folder], drawing: "plan.dxf" });
    const other = join(outside, "plan.dxf");
    const calls = [
      ["stats", { dwg: other }],
      ["stats", { dwg: "link/plan.dxf" }],
      ["create", { file: "../x.dxf" }],
      ["save", { as: "link/x.dxf" }],
      ["diff", { before: other }],
      ["batch", { input: other }],
      ["dump", { output: "../x.json" }],
      ["lint", { files: [other] }],
      ["verify", { dir: outside }],
      ["add", { type: "xref", props: { path: other } }],
      ["set", { path: "xref[name=SITE]", props: { path: other } }],
      ["view", { output: "link/x.png" }],
    ];
    await runVerb(session, "add", { type: "xref", props: { path: "site.dxf" } });
    for (const [verb, args] of calls)
      expect((await runVerb(session, verb, args)).reply.error?.code, verb).toBe("outside-allowed-folders");
  });

  it.skipIf(process.platform === "win32")("does not write a backup through a link", async () => {
    const { folder, must, bytes } = await newPlan({}, { "notes.txt": "mine" });
    symlinkSync(join(folder, "notes.txt"), join(folder, "plan.dxf.bak"));
    const before = bytes();
    await must("add", POINT);
    expect([String(bytes("notes.txt")), bytes("plan.dxf.bak")]).toEqual(["mine", before]);
  });

  it("never overwrites a truncated or foreign file, or a drawing with an output", async () => {
    const { run, bytes, folder } = await newPlan({}, { "notes.dxf": "%PDF-1.7" });
    writeFileSync(join(folder, "cut.dxf"), bytes().subarray(0, 3000));
    for (const dwg of ["notes.dxf", "cut.dxf"]) {
      const before = bytes(dwg);
      expect((await run("add", { ...POINT, dwg })).error.message).toContain(dwg);
      expect(await codeOf(run("create", { file: dwg }))).toBe("file-exists");
      expect(bytes(dwg)).toEqual(before);
    }
    expect(await codeOf(run("dump", { dwg: "plan.dxf", output: "plan.dxf", force: true }))).toBe("usage");
  });
});

describe("history and other writers", () => {
  it("undoes and rolls back byte for byte, across sessions", async () => {
    const { folder, bytes } = await newPlan();
    const fresh = async (verb, args) =>
      (await runVerb(new VerbSession({ folder, drawing: "plan.dxf" }), verb, args)).reply;
    const blank = bytes();
    await fresh("mark", { name: "start" });
    await fresh("add", POINT);
    const one = bytes();
    await fresh("add", POINT);
    expect(bytes("plan.dxf.bak")).toEqual(one);
    await fresh("undo");
    expect(bytes()).toEqual(one);
    await fresh("rollback", { name: "start" });
    expect(bytes()).toEqual(blank);
    expect((await fresh("log")).entries.map(({ verb }) => verb)).toEqual([
      "rollback",
      "undo",
      "add",
      "add",
      "mark",
      "create",
    ]);
  });

  it("sees another program's change, and does not undo over it", async () => {
    const { folder, must, run, bytes, count } = await newPlan();
    await must("add", { type: "point", props: { position: "0,0", layer: "BEFORE" } });
    writeFileSync(join(folder, "plan.dxf"), String(bytes()).replaceAll("BEFORE", "BEYOND"));
    expect(await count("point[layer=BEYOND]")).toBe(1);
    expect(await codeOf(run("undo"))).toBe("changed-on-disk");
    writeFileSync(join(folder, "plan.dwl"), "someone");
    expect(await codeOf(run("add", POINT))).toBe("file-in-use");
    expect(await count("point")).toBe(1);
  });

  it("loses no update when processes write at once, even past a dead one's lock", async () => {
    const { folder, count, must } = await newPlan();
    writeFileSync(join(folder, "plan.dxf.lock"), `${2 ** 22 + 1} ${hostname()}`);
    const adding = ["add", "--type", "point", "--prop", "position=0,0"];
    const commands = [adding, adding, adding, ["lisp", `(entmake '((0 . "POINT") (10 0 0 0)))`, "--save"]];
    await Promise.all(commands.map((args) => cadproof([...args, "--dwg", "plan.dxf"], { cwd: folder })));
    expect(await count("point")).toBe(4);
    await must("undo", { steps: 4 });
    expect(await count("point")).toBe(0);
  });

  it("changes nothing when a batch is cancelled", async () => {
    const { session, count } = await newPlan();
    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: () => stop.abort() };
    expect((await runVerb(session, "batch", { items: [{ command: "add", ...POINT }] }, options)).reply.error.code).toBe(
      "cancelled",
    );
    expect(await count("point")).toBe(0);
  });

  it("needs a drawing", async () => {
    expect(await runVerb(new VerbSession({ folder: folderWith() }), "stats")).toMatchObject({
      exitCode: 2,
      reply: { error: { code: "no-drawing" } },
    });
  });
});
