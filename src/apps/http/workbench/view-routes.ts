// The routes that serve the viewer's scenes, properties and pictures.
import { join } from "node:path";
import type { Context } from "hono";
import { CadproofError } from "../../../base/errors.ts";
import { readBytes } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { binaryReply, parameter, pathWithin, type Route, route, workbenchFolders } from "../route.ts";
import { fontFoldersOf } from "./agent-work.ts";
import { counterexamplePath } from "./counterexamples.ts";
import { folderFile } from "./folder-work.ts";
import type { Project } from "./project.ts";
import { drawnSoFar } from "./routine-work.ts";
import type { DrawingCopy } from "./viewing.worker.ts";
import type { Workbench } from "./workbench.ts";

const DRAWING_NAMES =
  "`accepted` (the default); the pending change's id; `original:N` or `result:N` of the folder's dry run; " +
  "or `example:…`, a counterexample.";

function drawingNamed({ server }: Workbench, project: Project, given = "accepted"): DrawingCopy {
  const [, kind, rest = ""] = /^(original|result|example):(.*)$/s.exec(given) ?? [];
  if (!kind)
    return { path: project.changes.pathOf(given), name: project.stored.name, home: project.stored.source?.path };
  if (kind === "example") return { path: counterexamplePath(project.files, given), name: "counterexample.dxf" };
  const run = project.evidence.folderRun;
  const name = run?.drawings[Number(rest)]?.name;
  if (!run || !name) throw new CadproofError("not-found", messages().http.noSuchFile(given));
  const home = pathWithin(server, workbenchFolders(server), join(run.folder, name));
  return { path: kind === "result" ? folderFile(project, Number(rest), "result") : home, name, home };
}

export function viewRoutes(workbench: Workbench): Route[] {
  const { server, viewing } = workbench;
  const drawingIn = (context: Context, name: string): DrawingCopy =>
    drawingNamed(workbench, workbench.project(context), context.req.query(name));
  return [
    route.get("/projects/:project/scene", {
      summary: "The display lists that the page draws, packed as bytes.",
      query: {
        drawing: DRAWING_NAMES,
        before: "A drawing to compare it with, named in the same way.",
        space: "A layout's name.",
        show: "A layer to draw although it is off or frozen. Repeatable.",
      },
      async handle(context) {
        const { req } = context;
        const scene = drawingIn(context, "drawing");
        const before = req.query("before") ? drawingIn(context, "before") : undefined;
        const view = {
          space: req.query("space"),
          show: req.queries("show"),
          fontFolders: fontFoldersOf(server.settings()),
          xrefFolders: scene.home ? workbenchFolders(server) : [],
        };
        return binaryReply(await viewing.ask({ scene, before, view }, req.raw.signal));
      },
    }),
    route.get("/projects/:project/entities/:handle", {
      summary: "An entity's properties.",
      query: { drawing: DRAWING_NAMES },
      handle: (context) =>
        viewing.ask<object>({ entity: drawingIn(context, "drawing"), handle: parameter(context, "handle") }),
    }),
    route.get("/projects/:project/run/drawn", {
      summary: "What the paused routine has changed so far, packed as bytes. Empty if nothing.",
      handle: (context) => binaryReply(drawnSoFar(workbench.project(context)) ?? []),
    }),
    route.get("/projects/:project/folder-run/pictures/:number", {
      summary: "A picture of what the dry run changed in one drawing.",
      handle(context) {
        const path = folderFile(workbench.project(context), Number(parameter(context, "number")), "png");
        return binaryReply([readBytes(path)], { "content-type": "image/png" });
      },
    }),
  ];
}
