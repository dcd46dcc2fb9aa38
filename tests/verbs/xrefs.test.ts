import { cpSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runVerb, VerbSession } from "../../src/verbs/index.ts";
import { folderWith, hasShared, sharedPath } from "../support/files.ts";
import { newPlan } from "../support/verbs.ts";

/** plan.dxf in millimetres, with an xref of a site in metres that has a dimension, a table and a block. */
async function withSite() {
  const plan = await newPlan();
  const dwg = "site.dxf";
  await plan.must("create", { file: dwg });
  await plan.must("set", { dwg, path: "/", props: { units: "m" } });
  for (const [type, props, parent] of [
    ["block", { name: "TREE" }],
    ["circle", { center: "0,0", radius: 1 }, "/block[@name=TREE]"],
    ["insert", { name: "TREE", position: "5,0", layer: "TREES" }],
    ["line", { start: "0,0", end: "4,0", layer: "ROAD" }],
    ["dimension", { start: "0,0", end: "4,0", position: "0,1" }],
    ["table", { position: "0,9", cells: [["Plots"], ["7"]] }],
  ])
    await plan.must("add", { dwg, type, props, parent });
  await plan.must("add", { dwg: "plan.dxf", type: "xref", props: { path: dwg, position: "0,0" } });
  return plan;
}

describe("an xref", () => {
  test("is scaled to the host's units, and queries and totals look through it", async () => {
    const { must, count } = await withSite();
    expect(await count("insert[name=site][scale=1000]")).toBe(1);
    expect((await must("query", { selector: "circle", nested: true })).matched).toBe(1);
    const { byType, total } = await must("stats", { selector: "line", nested: true });
    expect([byType, total.length]).toEqual([{ line: 1 }, 4000]);
  });

  test("is unloaded and reloaded", async () => {
    const { must, count } = await withSite();
    await must("edit", { action: "unload", path: "/xref[@name=site]" });
    expect(await count("xref[status=unloaded]")).toBe(1);
    expect((await must("query", { selector: "circle", nested: true })).matched).toBe(0);
    await must("edit", { action: "reload", path: "/xref[@name=site]" });
    expect(await count("xref[status=loaded]")).toBe(1);
  });

  test.each([
    ["bind", "site$0$"],
    ["insert", ""],
  ])("is bound whole, as %s", async (type, prefix) => {
    const { must, count } = await withSite();
    await must("edit", { action: "bind", path: "/xref[@name=site]", props: { type } });
    const selectors = [
      "xref",
      "entity[inBlock=site]",
      `insert[inBlock=site][name=${prefix}TREE][layer=${prefix}TREES]`,
    ];
    expect(await Promise.all(selectors.map(count))).toEqual([0, 4, 1]);
  });
});

test.skipIf(!hasShared)(
  "Autodesk's sample sheet takes a cell, a stretched title and its fields, and keeps its lines when its xrefs are bound",
  async () => {
    const folder = folderWith();
    cpSync(sharedPath("office", "autodesk"), folder, { recursive: true });
    const session = new VerbSession({ folder, drawing: "A-01.dwg" });
    const run = async (verb, args) => (await runVerb(session, verb, args)).reply;
    const lines = async () => (await run("stats", { selector: "line", nested: true })).total;
    expect([
      await run("save", { as: "sheet.dwg", props: { version: "2007" } }),
      await run("set", { dwg: "sheet.dwg", path: "25EB9", props: { "cell.2.1": "BRICK" } }),
      await run("set", { path: "2783C", props: { "dynamic.Distance": 6 } }),
      await run("edit", { action: "update-fields", path: "/" }),
    ]).toMatchObject(Array(4).fill({ ok: true }));
    const before = await lines();
    expect(await run("edit", { action: "bind", path: "xref[status=loaded]" })).toMatchObject({ count: 2 });
    expect((await lines()).length).toBeCloseTo(before.length, 3);
  },
  60_000,
);
