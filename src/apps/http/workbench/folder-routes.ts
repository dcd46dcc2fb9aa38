// The routes for browsing the user's own folders, and for running a routine over one.
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import { glob } from "tinyglobby";
import { z } from "zod";
import { CadproofError, UsageError } from "../../../base/errors.ts";
import { isInside, readBytes, writeAtomically } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { Work } from "../../../jobs/job.ts";
import { loadTask } from "../../../verify/task/task.ts";
import { attachment, pathWithin, type Route, requireWritable, route, type Server, workbenchFolders } from "../route.ts";
import { fontFoldersOf } from "./agent-work.ts";
import { type FolderOrder, runOverFolder, saveFolderRun } from "./folder-work.ts";
import type { Project } from "./project.ts";
import { ROUTINE_FILE } from "./project-files.ts";
import type { FolderListing } from "./types.ts";
import { deliveredOrder, routineFiles } from "./work-routes.ts";
import type { Workbench } from "./workbench.ts";

export const MAX_FOLDER_DRAWINGS = 2000;

const isDrawing = (name: string): boolean => /\.(dwg|dxf)$/i.test(name);
const isRoutineFile = (name: string): boolean => /\.(lsp|dcl)$/i.test(name);
const inNameOrder = (names: string[]): string[] =>
  names.sort((a, b) => a.localeCompare(b, undefined, { numeric: true }));

function drives(): string[] {
  if (process.platform !== "win32") return ["/"];
  return [..."CDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `${letter}:\\`).filter((root) => existsSync(root));
}

async function listFolder(server: Server, given: string | undefined): Promise<FolderListing> {
  const allowed = workbenchFolders(server);
  const roots = allowed ?? [homedir(), ...drives()];
  // Windows puts quotes round a path that is copied from Explorer.
  const path = pathWithin(server, allowed, given?.trim().replace(/^"(.*)"$/, "$1") || (roots[0] ?? "."));
  const entries = await readdir(path, { withFileTypes: true }).catch(() => {
    throw new CadproofError("not-found", ...messages().http.noFolder(path));
  });
  const shown = entries.filter(({ name }) => !/^[.$]/.test(name));
  const isFolder = (entry: (typeof shown)[number]): boolean =>
    entry.isDirectory() || (entry.isSymbolicLink() && existsSync(join(path, entry.name, ".", sep)));
  const folders = inNameOrder(shown.filter(isFolder).map(({ name }) => name));
  const files = inNameOrder(shown.filter((entry) => !isFolder(entry)).map(({ name }) => name));
  const parent = dirname(path);
  const mayGoUp = parent !== path && (allowed?.some((folder) => isInside(folder, parent)) ?? true);
  return {
    ...{ path, parent: mayGoUp ? parent : undefined, roots, separator: sep, folders },
    drawings: files.filter(isDrawing),
    routines: files.filter(isRoutineFile),
    tasks: folders.filter((name) => existsSync(join(path, name, "task.yaml"))),
  };
}

async function drawingsIn(folder: string, subfolders: boolean): Promise<string[]> {
  const options = { cwd: folder, caseSensitiveMatch: false, followSymbolicLinks: false };
  const names = await glob(subfolders ? "**/*.{dwg,dxf}" : "*.{dwg,dxf}", options);
  if (names.length > MAX_FOLDER_DRAWINGS)
    throw new UsageError("limit", ...messages().http.tooManyDrawings(MAX_FOLDER_DRAWINGS));
  return inNameOrder(names);
}

const folderRunRequest = z.strictObject({
  routine: z.union([
    z.strictObject({
      event: z.int().nonnegative().describe("The `done` event of a request that delivered a routine."),
    }),
    z.strictObject({ task: z.string().describe("A task's folder.") }),
    z.strictObject({ run: z.string().describe("The id of the last run, whose code and typed answers are used.") }),
  ]),
  subfolders: z.boolean().default(false),
});

type Chosen = Pick<FolderOrder, "title" | "verifyFirst"> & { work: Omit<Work, "host" | "save"> };

/** Repeats the last routine on a folder. A run that took a click is refused, since a click fits only its own drawing. */
function repeatOf(project: Project, id: string, target: string | undefined): Chosen {
  const run = project.evidence.routine;
  if (run?.id !== id || run.state !== "done") throw new CadproofError("stale", ...messages().http.runItFirst);
  const inputs = run.prompts.filter(({ refusal }) => !refusal).map(({ answer }) => answer);
  if (!inputs.every((answer) => typeof answer === "string"))
    throw new UsageError("usage", ...messages().http.clickedAnswers);
  const path = join(project.files.freshFolder("folder-routine", routineFiles(project)), ROUTINE_FILE);
  // The byte order mark marks this file as UTF-8, without forcing that encoding on the files that it reads.
  writeAtomically(path, `\ufeff${run.code}`);
  const call = run.loadingRanIt || !run.ran ? undefined : run.ran.startsWith("(") ? run.ran : `(c:${run.ran})`;
  return {
    title: run.ran ?? messages().http.pastedCode,
    verifyFirst: false,
    work: { kind: "routine", path, run: call, inputs, target },
  };
}

function chosenWork(
  workbench: Workbench,
  project: Project,
  routine: z.output<typeof folderRunRequest>["routine"],
): Chosen {
  const { server } = workbench;
  if ("run" in routine) return repeatOf(project, routine.run, server.settings().target);
  if ("task" in routine) {
    const path = pathWithin(server, workbenchFolders(server), routine.task);
    for (const { drawing } of loadTask(path).cases) if (drawing) pathWithin(server, workbenchFolders(server), drawing);
    return { title: basename(path), verifyFirst: true, work: { kind: "task", path } };
  }
  const { folder, delivery } = deliveredOrder(workbench, project, routine.event);
  if (delivery?.verdict !== "verified") throw new UsageError("usage", ...messages().http.notVerified);
  return { title: delivery.title, verifyFirst: false, work: { kind: "task", path: folder } };
}

export function folderRoutes(workbench: Workbench): Route[] {
  const { server } = workbench;
  return [
    route.get("/folders", {
      summary: "The drawings, routines and subfolders of a folder on the server's machine.",
      query: { path: "By default, the first folder that is served." },
      handle: ({ req }) => listFolder(server, req.query("path")),
    }),
    route.get("/folders/routine", {
      summary: "Download a .lsp or .dcl file of such a folder.",
      query: { path: "The file." },
      handle({ req }) {
        const path = pathWithin(server, workbenchFolders(server), req.query("path") ?? "");
        if (!isRoutineFile(path)) throw new CadproofError("not-found", messages().http.noSuchFile(path));
        return attachment(readBytes(path), basename(path));
      },
    }),
    route.post("/projects/:project/folder-run", {
      summary: "Start a dry run of a routine on every drawing of the folder that the project's drawing is in.",
      body: folderRunRequest,
      async handle(context, { routine, subfolders }) {
        const project = workbench.project(context);
        const { source } = project.stored;
        if (!source) throw new CadproofError("no-source", ...messages().http.noSource);
        const folder = pathWithin(server, workbenchFolders(server), dirname(source.path));
        const drawings = await drawingsIn(folder, subfolders);
        project.requireIdle();
        const { work, ...about } = chosenWork(workbench, project, routine);
        const folders = { fontFolders: fontFoldersOf(server.settings()), xrefFolders: workbenchFolders(server) };
        const order = { ...about, ...folders, folder, drawings, work: { ...work, host: "embedded", save: false } };
        project.performUnattended("folder", (signal) => runOverFolder(project, order, signal));
        return project.state;
      },
    }),
    route.post("/projects/:project/folder-run/save", {
      summary: "Write results of the dry run over their drawings, keeping a .bak of each.",
      body: z.strictObject({ run: z.string().describe("The dry run's id."), drawings: z.array(z.string()) }),
      async handle(context, { run: id, drawings }) {
        const project = workbench.project(context);
        const run = project.evidence.folderRun;
        requireWritable(server);
        if (run?.id !== id) throw new CadproofError("stale", ...messages().http.staleChange);
        pathWithin(server, workbenchFolders(server), run.folder);
        await project.perform("saving", (signal) => saveFolderRun(project, run, drawings, signal));
        return project.state;
      },
    }),
  ];
}
