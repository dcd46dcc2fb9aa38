import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { FORMATS } from "./model-formats.ts";

/** A reply that calls one tool. */
export const call = (name, input = {}) => ({ calls: [{ name, input }] });

/** Listens on a free loopback port until the current test ends, and gives its address. */
export async function listen(server) {
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  onTestFinished(() => {
    server.closeAllConnections?.();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** What the short side conversations are told, unless a test scripts them. Each is known by its tool. */
const SIDE_REPLIES = {
  ping: ({ body }) => (JSON.stringify(body).includes("pong") ? "OK" : call("ping", { word: "ready" })),
  submit_kind: call("submit_kind", { changes: "nothing" }),
  submit_goal: "No goal.",
  submit_review: call("submit_review", { problems: [] }),
};

/** The reply to the `count`th request. */
async function replyOf(script, request, count) {
  let reply = Array.isArray(script) ? script[Math.min(count, script.length) - 1] : script;
  if (typeof reply === "function") reply = await reply(request, count);
  return typeof reply === "string" ? { text: reply } : reply;
}

/**
 * A scripted model that speaks a provider's streaming format, and answers 400 to a request that breaks that format.
 * Call it inside a test. `script` is a list of replies, the last of which repeats, or a function of the request.
 * A reply is a string, a function of the request, or an object with any of:
 *   text, reasoning, calls: [{name, input}], truncated, finish: what the model says
 *   status, headers, message: an HTTP error instead
 *   body: with status, the whole JSON body
 *   streamError: an error body that comes in mid-stream
 *   hang, drop: go silent, or cut the connection, before the end
 * Each of `requests` has url, headers, body, `tools` (their names), `text` (the whole body) and `last` (its last message).
 * `side` has a script for any tool of SIDE_REPLIES; those requests are kept in `sideRequests`, by tool.
 * `models` are the names that it lists, and `context` is what it reports as Ollama.
 */
export async function modelServer(script, provider = "openai-compatible", options = {}) {
  const { side, models = ["scripted"], context = 32768, format = FORMATS[provider] ?? FORMATS.chat } = options;
  const requests = [];
  const sideRequests = Object.fromEntries(Object.keys(SIDE_REPLIES).map((name) => [name, []]));
  let loaded = [];
  const server = createServer(async (incoming, response) => {
    const text = Buffer.concat(await incoming.toArray()).toString();
    const { url, headers } = incoming;
    const send = (value) => response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(value));
    if (url === "/api/ps") return send({ models: loaded });
    if (incoming.method === "GET") return send({ object: "list", data: models.map((id) => ({ id })) });
    const body = JSON.parse(text);
    if (url === "/api/generate") {
      loaded = [{ name: `${body.model}:latest`, context_length: context }];
      return send({ done: true, done_reason: "load" });
    }
    if (url.endsWith("/responses") && format !== FORMATS.openai) return response.writeHead(404).end("Not Found");
    const last = JSON.stringify((body.messages ?? body.contents ?? body.input).at(-1));
    const request = { url, headers, body, text, last, tools: format.toolNames(body), time: Date.now() };
    const aside = request.tools.find((name) => name in SIDE_REPLIES);
    const count = (aside ? sideRequests[aside] : requests).push(request);
    const fault = format.faultIn(request);
    let reply = fault ? {} : await replyOf(aside ? (side?.[aside] ?? SIDE_REPLIES[aside]) : script, request, count);
    if (fault) reply = { status: 400, message: `Not the published format: ${fault}` };
    if (reply.status) {
      response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
      return response.end(JSON.stringify(reply.body ?? format.error(reply.status, reply.message ?? "scripted error")));
    }
    const calls = (reply.calls ?? []).map(({ name, input }, index) => {
      const json = typeof input === "string" ? input : JSON.stringify(input);
      return { id: `call_${count}_${index}`, name, json };
    });
    const events = format.events({ ...reply, calls }, body);
    if (reply.streamError) events.splice(2, events.length, `data: ${JSON.stringify(reply.streamError)}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (!reply.hang && !reply.drop) return response.end(events.join(""));
    response.write(events.slice(0, 2).join(""), () => reply.drop && response.destroy());
  });
  const url = (await listen(server)) + format.basePath;
  const settings = { provider, baseUrl: url, model: "scripted", apiKey: "scripted-key" };
  const env = {
    CADPROOF_PROVIDER: provider,
    CADPROOF_BASE_URL: url,
    CADPROOF_MODEL: settings.model,
    CADPROOF_API_KEY: settings.apiKey,
  };
  return { url, requests, sideRequests, settings, env };
}
