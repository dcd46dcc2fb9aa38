// Ordinary uses of the command line that must not end in a crash or a riddle.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, test } from "vitest";
import { clientConfig } from "../../../src/apps/mcp/client-config.ts";
import { CLI, cadproof } from "../../support/cli.ts";
import { folderWith } from "../../support/files.ts";
import { newPlan } from "../../support/verbs.ts";

test("a reader that stops early gets no stack trace", async () => {
  const child = spawn(process.execPath, [CLI, "help"]);
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect([stderr, code]).toEqual(["", 0]);
});

test("lint and format take folders and patterns", async () => {
  const cwd = folderWith({ "lib/a.LSP": "(defun a () (b))", "lib/sub/b.lsp": "(defun b () 1)", "lib/notes.txt": "(" });
  for (const args of [
    ["lint", "lib"],
    ["format", "lib/**/*.lsp"],
  ]) {
    const { json } = await cadproof([...args, "--json"], { cwd });
    expect([json.ok, json.files.map(({ file }) => file)]).toEqual([
      true,
      [join("lib", "a.LSP"), join("lib", "sub", "b.lsp")],
    ]);
  }
});

test("funlib names a folder that is not there", async () => {
  const { code, stderr } = await cadproof(["funlib", "search", "layer", "--folder", "office-lsip"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("office-lsip")]);
});

test("JSON that is nested too deep is refused, with the limit", async () => {
  const deep = "[".repeat(100_000) + "]".repeat(100_000);
  const { run } = await newPlan({}, { "deep.json": deep });
  for (const [verb, args] of [
    ["batch", { input: "deep.json" }],
    ["batch", { items: deep }],
    ["add", { type: "point", props: { position: JSON.parse(deep) } }],
    ["query", { selector: JSON.parse(deep) }],
  ]) {
    expect((await run(verb, args)).error).toMatchObject({ code: "limit", message: expect.stringContaining("100") });
  }
});

test("a field may be one attribute or one coordinate", async () => {
  const { add, must, run } = await newPlan();
  await add("block", { name: "TITLE" });
  await add("attdef", { tag: "REV", position: "0,0", height: 1 }, "/block[@name=TITLE]");
  await add("insert", { name: "TITLE", position: "3,4", "attributes.REV": "B" });
  const { nodes } = await must("query", { selector: "insert", fields: "attributes.rev,attributes.NO,position.y" });
  expect(nodes[0].props).toMatchObject({ "attributes.rev": "B", "attributes.NO": null, "position.y": 4 });
  expect((await run("query", { selector: "insert", fields: "layer.x" })).error.code).toBe("unknown-property");
});

test("scale is a dimension's own, and a viewport's must be clear", async () => {
  const { add, run, must, props, count } = await newPlan();
  const dimension = await add("dimension", { start: "0,0", end: "6000,0", position: "0,-800" });
  await must("set", { path: dimension, props: { scale: 100 } });
  expect([(await props(dimension)).measurement, await count("mtext[inBlock=*][height=250]")]).toEqual([6000, 1]);
  const [parent, frame] = ["/layout[@name=Layout1]", { center: "0,0", width: 10, height: 10 }];
  const viewport = await add("viewport", { ...frame, scale: "1:100" }, parent);
  for (const [verb, args] of [
    ["add", { parent, type: "viewport", props: { ...frame, scale: 100 } }],
    ["set", { path: viewport, props: { Scale: "50" } }],
  ]) {
    expect((await run(verb, args)).error.message).toContain("ambiguous");
  }
  expect((await props(viewport)).viewHeight).toBe(1000);
  expect((await must("set", { path: viewport, props: { scale: "2:1" } })).props.viewHeight).toBe(5);
});

test("the entry that mcp --config prints starts this server from any folder", async () => {
  const { folder } = await newPlan();
  const { servers } = (await cadproof(["mcp", "--config", "vscode", "--read-only"], { cwd: folder })).json;
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ ...servers.cadproof, cwd: folderWith() }));
  const { content } = await client.callTool({ name: "status", arguments: { dwg: "plan.dxf" } });
  await client.close();
  expect(JSON.parse(content[0].text)).toMatchObject({ ok: true, readOnly: true, allowedFolders: [folder] });
  for (const name of ["claude", "cursor"])
    expect(JSON.parse(clientConfig(name, [])).mcpServers.cadproof.args).toEqual([CLI, "mcp"]);
  expect(clientConfig("codex", ["--allow", "D:\\图纸"])).toMatch(
    /^\[mcp_servers\.cadproof\]\ncommand = ".*"\nargs = \[.*"D:\\\\图纸"\]/,
  );
});

test.skipIf(process.platform !== "linux")(
  "a folder that cannot be made is an error, and no endless retry",
  async () => {
    const cwd = folderWith({});
    await cadproof(["create", "a.dxf"], { cwd, env: { CADPROOF_HOME: cwd } });
    for (const output of [
      ["save", "--as", "/proc/x/y.dxf"],
      ["export", "layer", "--prop", "output=/proc/x/y.csv", "--prop", "columns=name"],
    ]) {
      const { json } = await cadproof([...output, "--dwg", "a.dxf", "--json"], { cwd });
      expect(json.error).toMatchObject({ code: "write-failed", message: expect.stringContaining("/proc/x") });
    }
    const { code } = await cadproof(["stats", "--dwg", "a.dxf"], { cwd, env: { CADPROOF_HOME: "/proc/x" } });
    expect(code).toBe(0);
  },
);
