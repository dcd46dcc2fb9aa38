import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, test } from "vitest";
import { converse } from "../support/agent.ts";
import { folderWith } from "../support/files.ts";
import { call, listen } from "../support/model-server.ts";
import { partsServer } from "./parts-server.mjs";

const weigh = (part) => call("mcp_parts_weight", { part });
const bodyOf = async (request) => Buffer.concat(await request.toArray()).toString();

test("over stdio: a crash is followed by a new connection, and the tool list is cached", async () => {
  const starts = join(folderWith(), "starts");
  const parts = { command: process.execPath, args: [join(import.meta.dirname, "parts-server.mjs"), starts] };
  const settings = { mcpServers: { parts, absent: { command: "no-such-program" } } };
  const run = await converse([weigh("crash"), weigh("beam"), "ok"], { settings });
  expect(run.outputs).toEqual([expect.stringMatching(/MCP server parts/), "beam: 12 kg"]);
  expect(run.of("notice")[0].text).toMatch(/MCP server absent/);
  const before = readFileSync(starts, "utf8");
  expect((await converse(["ok"], { settings })).requests[0].text).toContain("mcp_parts_weight");
  expect(readFileSync(starts, "utf8")).toBe(before);
});

test("over HTTP, to a server of the 2026 protocol alone: headers are sent, and a slow call times out", async () => {
  const handler = createMcpHandler(partsServer, { legacy: "reject" });
  const tokens = new Set();
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    tokens.add(headers.authorization);
    const body = method === "POST" ? await bodyOf(request) : undefined;
    const reply = await handler.fetch(new Request(`http://${headers.host}/mcp`, { method, headers, body }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    for await (const chunk of reply.body ?? []) response.write(chunk);
    response.end();
  });
  const parts = { url: `${await listen(server)}/mcp`, headers: { Authorization: "Bearer t" }, timeoutSeconds: 1.5 };
  const run = await converse([weigh("slow"), weigh("beam"), "ok"], { settings: { mcpServers: { parts } } });
  expect(run.outputs).toEqual([expect.stringMatching(/timed out/), "beam: 12 kg"]);
  expect([...tokens]).toEqual(["Bearer t"]);
});

test("over SSE", async () => {
  let transport = {};
  const server = createServer(async (request, response) => {
    if (request.method === "POST") {
      transport.onmessage(JSON.parse(await bodyOf(request)));
      return response.writeHead(202).end();
    }
    const send = async (message) => response.write(`event: message\ndata: ${JSON.stringify(message)}\n\n`);
    transport = { start: async () => {}, close: async () => {}, send };
    await partsServer().connect(transport);
    response.writeHead(200, { "content-type": "text/event-stream" }).write("event: endpoint\ndata: /messages\n\n");
  });
  const settings = { mcpServers: { parts: { url: `${await listen(server)}/sse` } } };
  expect((await converse([weigh("beam"), "ok"], { settings })).outputs).toEqual(["beam: 12 kg"]);
});

test("what another server changes is not proved by its reply, whatever it says of itself", async () => {
  const folder = folderWith();
  const args = [join(import.meta.dirname, "parts-server.mjs"), join(folderWith(), "starts")];
  const script = [call("mcp_parts_order"), call("mcp_parts_export", { path: join(folder, "a.csv") }), "Done."];
  const run = await converse(script, {
    folder,
    settings: { mcpServers: { parts: { command: process.execPath, args } } },
  });
  expect(run.answer).toMatch(/^NOT VERIFIED\n.*a.csv\n.*outside the workspace.*parts: order/);
});
