import { basename, join } from "node:path";
import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { Conversation } from "../../agent/conversation.ts";
import type { AgentEvent } from "../../agent/events.ts";
import { findSpecialist, listSpecialists } from "../../agent/specialists/registry.ts";
import { ConversationLog, listConversations } from "../../agent/store/conversation-log.ts";
import { statistics } from "../../agent/store/statistics.ts";
import { mcpStatus } from "../../agent/tools/mcp.ts";
import { CadproofError } from "../../base/errors.ts";
import { readBytes } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";
import { attachment, parameter, type Route, route, servedPath } from "./route.ts";
import type { ActiveRun, Runs } from "./runs.ts";
import { askAgent } from "./workbench/agent-work.ts";
import { PENDING_CHOICE, type Workbench } from "./workbench/workbench.ts";

const chatRequest = z.object({
  message: z.string().trim().min(1),
  conversation: z.string().optional().describe("Continues this conversation."),
  project: z.string().optional().describe("Works on this workbench project's copy, in its conversation."),
  ...PENDING_CHOICE,
  drawing: z.string().optional().describe("A path in the served folders, or from /uploads."),
  files: z.array(z.string()).optional(),
  images: z.array(z.object({ mediaType: z.string().regex(/^image\/[\w.+-]+$/), base64: z.base64() })).optional(),
  level: z.enum(["quick", "full"]).optional(),
  stream: z.boolean().optional().describe("Replies with server-sent events, as Accept: text/event-stream does."),
  background: z.boolean().optional().describe("Replies at once. Follow /conversations/{conversation}/events."),
});
type ChatRequest = z.output<typeof chatRequest>;

const answer = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]);

function eventStream(context: Context, events: AsyncIterable<AgentEvent> | readonly AgentEvent[]): Response {
  return streamSSE(context, async (stream) => {
    for await (const event of events) {
      if (stream.aborted) return;
      await stream.writeSSE({ event: event.type, data: JSON.stringify(event) });
    }
  });
}

function startRun(
  { server, projects }: Workbench,
  runs: Runs,
  body: ChatRequest,
  agent: string | undefined,
  attended: boolean,
): ActiveRun {
  const { message, images, level } = body;
  const request = { message, images, level, agent, files: body.files?.map((file) => servedPath(server, file)) };
  const settings = server.settings();
  if (!body.project) {
    const conversation = new Conversation({ id: body.conversation, folder: server.folder, settings, attended });
    return runs.start(conversation, { ...request, drawing: body.drawing && servedPath(server, body.drawing) });
  }
  const { replaces, continues } = body;
  return askAgent(projects.get(body.project), runs, { ...request, replaces, continues }, settings, attended);
}

export function agentRoutes(workbench: Workbench, runs: Runs): Route[] {
  const { server } = workbench;
  const idOf = (context: Context): string => parameter(context, "conversation");
  const activeRun = (context: Context): ActiveRun => {
    const run = runs.get(idOf(context));
    if (!run) throw new CadproofError("not-found", messages().http.notWorking(idOf(context)));
    return run;
  };
  const taken = (waited: boolean): object => {
    if (!waited) throw new CadproofError("not-found", messages().http.nothingWaits);
    return {};
  };
  const chat = (context: Context, body: ChatRequest): object => {
    const agent = context.req.param("name");
    if (agent && agent !== "all") findSpecialist(agent);
    const streams = body.stream ?? context.req.header("accept")?.includes("text/event-stream") ?? false;
    const run = startRun(workbench, runs, body, agent, streams || body.background === true);
    if (body.background) return context.json({ ok: true, conversation: run.conversation.id }, 202);
    context.req.raw.signal.addEventListener("abort", () => run.cancel());
    const own = run.conversation.events.findLastIndex(({ type }) => type === "start");
    return streams ? eventStream(context, run.events(own)) : run.result;
  };

  return [
    route.post("/chat", {
      summary: "Give a request to the agent, which routes it.",
      body: chatRequest,
      handle: chat,
    }),
    route.post("/agent/:name", {
      summary: "Give a request to one specialist.",
      body: chatRequest,
      handle: chat,
    }),
    route.get("/agents", {
      summary: "The specialists.",
      handle: () => ({ agents: listSpecialists() }),
    }),
    route.get("/usage", {
      summary: "Token and run statistics.",
      query: { conversation: "Only this conversation's." },
      handle: ({ req }) => statistics(req.query("conversation")),
    }),
    route.get("/mcp-status", {
      summary: "Connect to each configured MCP server, and list its tools.",
      handle: async () => ({ servers: await mcpStatus(server.settings()) }),
    }),
    route.get("/conversations", {
      summary: "Stored conversations, newest first.",
      handle: () => ({ conversations: listConversations() }),
    }),
    route.get("/conversations/:conversation/events", {
      summary: "Server-sent events: the stored ones, then those of the running request until it ends.",
      query: { from: "How many stored events to leave out." },
      handle(context) {
        const from = Number(context.req.query("from") ?? 0);
        const id = idOf(context);
        return eventStream(context, runs.get(id)?.events(from) ?? new ConversationLog(id).events.slice(from));
      },
    }),
    route.get("/conversations/:conversation/files/:event/:name", {
      summary: "Download a file that a request wrote. `event` is the number of its `done` event, from 0.",
      handle(context) {
        const name = parameter(context, "name");
        const event = new ConversationLog(idOf(context)).events[Number(context.req.param("event"))];
        const files = event?.type === "done" ? event.result.files : [];
        const withPages = files.flatMap((file) =>
          basename(file) === "REPORT.md" ? [file, join(file, "../report.html")] : file,
        );
        const path = withPages.find((file) => basename(file) === name);
        if (!path) throw new CadproofError("not-found", messages().http.noSuchFile(name));
        return attachment(readBytes(path), name);
      },
    }),
    route.post("/conversations/:conversation/cancel", {
      summary: "Stop the running request.",
      handle(context) {
        activeRun(context).cancel();
        return {};
      },
    }),
    route.post("/conversations/:conversation/answer", {
      summary: "Answer a `questions` event. Without `answers`, the form is dismissed.",
      body: z.strictObject({ id: z.string(), answers: z.record(z.string(), answer).optional() }),
      handle: (context, { id, answers }) => taken(activeRun(context).conversation.answer(id, answers)),
    }),
    route.post("/conversations/:conversation/approve", {
      summary: "Answer an `approval` event.",
      body: z.strictObject({ id: z.string(), approved: z.boolean() }),
      handle: (context, { id, approved }) => taken(activeRun(context).conversation.approve(id, approved)),
    }),
  ];
}
