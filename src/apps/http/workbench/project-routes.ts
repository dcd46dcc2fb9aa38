// The routes that open a drawing, stream its state, and accept or undo its changes.
import { on } from "node:events";
import { basename } from "node:path";
import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { CadproofError, UsageError } from "../../../base/errors.ts";
import { readBytes } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { hashOf } from "../../../storage/file-history.ts";
import { blankDrawing } from "../../../storage/open.ts";
import { encodeDrawing } from "../../../storage/save.ts";
import { attachment, FILE_BODY, pathWithin, type Route, requireWritable, route, workbenchFolders } from "../route.ts";
import { uploadedFile } from "../uploads.ts";
import { tellAgent } from "./agent-work.ts";
import { saveOver } from "./folder-work.ts";
import type { Project } from "./project.ts";
import type { Workbench } from "./workbench.ts";

const DECISIONS = [
  ["accept", "accept", "Keep the pending change."],
  ["rollback", "rollBack", "Drop the pending change."],
  ["back", "stepBack", "Drop the pending change, and make the one before it pending again."],
  ["undo", "undo", "Take back the last accepted change."],
  ["redo", "redo", "Accept the last undone change again."],
] as const;

const namedChange = z.strictObject({
  change: z.string().describe("The change's id. A stale one is refused with 409."),
});

function requireDrawingName(name: string): void {
  if (!/\.(dwg|dxf)$/i.test(name)) throw new UsageError("not-a-drawing", messages().http.notADrawing(name));
}

async function createProject(
  { projects, viewing, server }: Workbench,
  context: Context,
  body: Buffer<ArrayBuffer>,
): Promise<Project> {
  const given = context.req.query("path");
  const folders = workbenchFolders(server);
  if (given) {
    const home = pathWithin(server, folders, given);
    requireDrawingName(home);
    return projects.openFile(home, (path) =>
      viewing.ask({ check: { path, home, name: basename(home) }, xrefFolders: folders }),
    );
  }
  if (!context.req.query("name") && body.length === 0) {
    return projects.create("drawing.dxf", (await encodeDrawing(blankDrawing(), "dxf")).bytes);
  }
  const { name, bytes } = await uploadedFile(context, body);
  requireDrawingName(name);
  return projects.create(name, bytes, (path) => viewing.ask({ check: { path, name }, xrefFolders: [] }));
}

/** Streams the project's state, now and after every change. Changes that come too fast are merged into one event. */
function stateStream(context: Context, project: Project): Response {
  return streamSSE(context, async (stream) => {
    const ended = new AbortController();
    stream.onAbort(() => ended.abort());
    const changes = on(project.events, "state", { signal: ended.signal, close: ["removed"] });
    let sent = 0;
    const send = async (): Promise<void> => {
      if (project.revision === sent) return;
      sent = project.revision;
      await stream.writeSSE({ event: "state", data: JSON.stringify(project.state) });
    };
    try {
      await send();
      for await (const _ of changes) await send();
    } catch (error) {
      if (!ended.signal.aborted) throw error;
    }
  });
}

async function saveInPlace({ server }: Workbench, project: Project, change: string | undefined): Promise<void> {
  const { source } = project.stored;
  const { changes } = project;
  requireWritable(server);
  if (!source) throw new CadproofError("no-source", ...messages().http.noSource);
  changes.basisFor({});
  if (change !== changes.undoable?.id) throw new CadproofError("stale", ...messages().http.staleChange);
  if (changes.acceptedLosses.length)
    throw new CadproofError("would-lose", ...messages().http.wouldLose(changes.acceptedLosses));
  const path = pathWithin(server, workbenchFolders(server), source.path);
  await project.perform("saving", async () => {
    const bytes = readBytes(changes.acceptedPath);
    // An unchanged drawing is not saved again, since that would overwrite the .bak with the same content.
    if (hashOf(bytes) !== source.digest) await saveOver(path, source.digest, bytes);
    Object.assign(source, { digest: hashOf(bytes), change });
  });
}

export function projectRoutes(workbench: Workbench): Route[] {
  const { projects } = workbench;
  const idleProject = (context: Context): Project => {
    const project = workbench.project(context);
    project.requireIdle();
    return project;
  };
  const decisions = DECISIONS.map(([name, decide, summary]) =>
    route.post(`/projects/:project/${name}`, {
      summary,
      body: namedChange,
      handle(context, { change }) {
        const project = idleProject(context);
        project.changes[decide](change);
        project.save();
        tellAgent(project, decide === "accept" || decide === "redo" ? "accept" : "rollback");
        return project.state;
      },
    }),
  );
  return [
    route.get("/projects", {
      summary: "The workbench's drawings, newest first.",
      handle: () => ({ projects: projects.list() }),
    }),
    route.post("/projects", {
      summary: "Start work on a copy of a drawing. With no file and no path, the drawing is blank.",
      body: FILE_BODY,
      query: {
        name: "The uploaded drawing's file name.",
        path: "A drawing on the server's machine, in place of an upload.",
      },
      handle: async (context, body) => (await createProject(workbench, context, body)).state,
    }),
    route.get("/projects/:project", {
      summary: "A project's state.",
      handle: (context) => workbench.project(context).state,
    }),
    route.get("/projects/:project/events", {
      summary: "Server-sent events: the project's state, now and whenever it changes.",
      handle: (context) => stateStream(context, workbench.project(context)),
    }),
    route.delete("/projects/:project", {
      summary: "Delete a project, with its conversations and every copy of its drawing.",
      async handle(context) {
        await projects.remove(workbench.project(context));
        return {};
      },
    }),
    ...decisions,
    route.post("/projects/:project/save", {
      summary: "Write the accepted drawing over the file that it was opened from, keeping a .bak.",
      body: z.strictObject({
        change: z.string().optional().describe("The last accepted change's id, if there is one."),
      }),
      async handle(context, { change }) {
        const project = idleProject(context);
        await saveInPlace(workbench, project, change);
        return project.state;
      },
    }),
    route.post("/projects/:project/new-conversation", {
      summary: "Make the next request start a new conversation.",
      handle(context) {
        const project = idleProject(context);
        const { conversation, earlierConversations = [] } = project.stored;
        if (conversation) earlierConversations.push(conversation);
        Object.assign(project.stored, { conversation: undefined, title: undefined, earlierConversations });
        project.save();
        return project.state;
      },
    }),
    route.get("/projects/:project/drawing", {
      summary: "Download the last accepted drawing.",
      handle(context) {
        const { changes, stored } = workbench.project(context);
        return attachment(readBytes(changes.acceptedPath), stored.name);
      },
    }),
  ];
}
