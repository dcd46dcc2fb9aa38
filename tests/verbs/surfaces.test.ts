import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, it, onTestFinished } from "vitest";
import { CLI, cadproof } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { newPlan } from "../support/verbs.ts";

async function connect(transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

const overStdio = (cwd, ...flags) =>
  connect(new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp", ...flags], cwd, env: process.env }));
const call = async (client, name, args, options) =>
  JSON.parse((await client.callTool({ name, arguments: args }, options)).content[0].text);
const ROOMS = "polyline[layer=ROOM]";
const roomAt = (points) => [
  "add",
  { parent: "/model", type: "polyline", props: { points, closed: "true", layer: "ROOM" } },
];

/** Each call, its exit code, and part of its reply. */
const TWO_ROOMS = [
  [...roomAt("0,0;6000,0;6000,4000;0,4000"), 0, { props: { area: 24e6 } }],
  [...roomAt("5500,0;8500,0;8500,4000;5500,4000"), 0, { type: "polyline" }],
  ["check", { action: "overlap", selector: ROOMS }, 1, { result: "FAIL", details: [{ area: 2e6 }] }],
  ["set", { path: "polyline[area=12000000]", props: { move: "500,0" } }, 0, { changes: { modified: 1 } }],
  [
    "check",
    { action: "adjacent", selector: "polyline[area=24000000]", props: { with: "polyline[area=12000000]" } },
    0,
    { result: "PASS" },
  ],
  ["view", { action: "capture", props: { output: "plan.png", width: "200" } }, 0, { width: 200 }],
  ["measure", { action: "area", selector: ROOMS }, 0, { value: 36e6, squareMetres: 36 }],
  ["query", { selector: "polyline[radius=1]" }, 1, { error: { code: "invalid-selector" } }],
  [
    "edit",
    { action: "ofset", path: ROOMS },
    2,
    { error: { suggestion: expect.stringContaining("Did you mean offset?") } },
  ],
];

function commandLine(verb, { props = {}, ...args }) {
  const flags = Object.entries(args).flatMap(([name, value]) => (name === "type" ? ["--type", value] : value));
  return [
    verb,
    ...flags,
    ...Object.entries(props).flatMap(([name, value]) => ["--prop", `${name}=${value}`]),
    "--dwg",
    "plan.dxf",
    "--json",
  ];
}

describe("the command line and MCP", () => {
  it("give the same results and errors for the two-room job", async () => {
    const [left, right] = [folderWith(), folderWith()];
    const [client] = await Promise.all([overStdio(right), cadproof(["create", "plan.dxf"], { cwd: left })]);
    await call(client, "create", { file: "plan.dxf" });
    for (const [verb, args, code, expected] of TWO_ROOMS) {
      const [typed, called] = await Promise.all([
        cadproof(commandLine(verb, args), { cwd: left }),
        call(client, verb, args),
      ]);
      expect([typed.code, typed.json], verb).toMatchObject([code, expected]);
      expect({ ...called, output: undefined }).toEqual({ ...typed.json, output: undefined });
    }
    const { content } = await client.callTool({ name: "view", arguments: { props: { width: 200 } } });
    expect(Buffer.from(content[1].data, "base64").equals(readFileSync(join(left, "plan.png")))).toBe(true);
  }, 120_000);

  it("offer Lisp only on request, in a short tool list", async () => {
    const { folder } = await newPlan();
    const [plain, lispy] = await Promise.all([
      overStdio(folderWith(), "--allow", folder),
      overStdio(folder, "--allow-lisp", "--dwg", "plan.dxf"),
    ]);
    const [few, all] = await Promise.all([plain.listTools(), lispy.listTools()]);
    const names = ({ tools }) => tools.map(({ name }) => name);
    expect(names(all).filter((name) => !names(few).includes(name))).toEqual(["lisp", "script"]);
    expect(Buffer.byteLength(JSON.stringify(all))).toBeLessThan(14_000);
    expect((await call(plain, "stats", { dwg: "plan.dxf" })).entities).toBe(0);
    expect((await call(plain, "lisp", { code: "1" })).error.code).toBe("lisp-disabled");
    await expect(call(plain, "qeury", {})).rejects.toMatchObject({ code: -32602 });
    expect(await call(lispy, "lisp", { code: '(command "_circle" "0,0" 5) (+ 1 2)', save: true })).toMatchObject({
      value: "3",
      changes: { added: 1 },
    });
    expect((await call(lispy, "query", { selector: "circle" })).matched).toBe(1);

    const stop = new AbortController();
    const spinning = call(
      lispy,
      "lisp",
      { code: "(setq i 0) (while t (setq i (1+ i)))", save: true },
      { signal: stop.signal, onprogress: () => stop.abort() },
    );
    await expect(spinning).rejects.toThrow();
    expect((await call(lispy, "undo", {})).undone).toEqual(["lisp"]);
  }, 120_000);

  it("serve over HTTP, with a token, an Origin check and a drawing for each session", async () => {
    const { folder } = await newPlan();
    const server = spawn(process.execPath, [CLI, "mcp", "--http", "--port", "0", "--token", "secret"], { cwd: folder });
    onTestFinished(() => void server.kill());
    const url = new URL(/http\S+/.exec(String((await once(server.stderr, "data"))[0]))[0]);
    const headers = { authorization: "Bearer secret" };
    const statusWith = async (given) =>
      (await once(request(url, { method: "POST", headers: given }).end("{}"), "response"))[0].resume().statusCode;
    expect([await statusWith({}), await statusWith({ ...headers, origin: "http://other.example" })]).toEqual([
      401, 403,
    ]);
    expect(await statusWith({ ...headers, host: "other.example" })).toBe(403);
    const [first, second] = await Promise.all(
      [0, 1].map(() => connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }))),
    );
    await call(first, "add", { type: "point", props: { position: [1, 2] }, dwg: "plan.dxf" });
    expect((await call(first, "stats", {})).entities).toBe(1);
    expect((await call(second, "stats", {})).error.code).toBe("no-drawing");
  }, 120_000);
});

describe("help", () => {
  it("covers every verb, action and type", async () => {
    const { must, run } = await newPlan();
    const { text } = await must("help", {});
    const topics = [
      ...text.match(/^[a-z]+(?=:)/gm),
      .../^Types: (.*)/m.exec(text)[1].split(" "),
      "selectors",
      "entity",
      "tasks",
    ];
    for (const topic of topics) expect((await must("help", { topic })).text.length, topic).toBeGreaterThan(40);
    expect((await must("help", { topic: "edit trim" })).text).toContain("edges");
    expect((await run("help", { topic: "polylin" })).error.suggestion).toContain("polyline?");
  });

  it("has a skill whose task verifies", async () => {
    const skill = readFileSync(new URL("../../SKILL.md", import.meta.url), "utf8");
    const block = (language) => new RegExp(`\`\`\`${language}\\n([^\`]*)`).exec(skill)[1];
    const main = `(defun c:red2blue (/ ss i) (if (setq ss (ssget "_X" '((62 . 1)))) (repeat (setq i (sslength ss))
      (entmod (list (cons -1 (ssname ss (setq i (1- i)))) '(62 . 5))))) (princ))`;
    const { run } = await newPlan({}, { "task.yaml": block("yaml"), "verify.lsp": block("lisp"), "main.lsp": main });
    expect(await run("verify", { dir: ".", level: "quick" })).toMatchObject({ verdict: "verified" });
  }, 120_000);
});
