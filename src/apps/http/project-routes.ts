import type { Context } from "hono";
import { z } from "zod";
import { decodeText } from "../../base/decode.ts";
import { CadproofError, UsageError } from "../../base/errors.ts";
import { readBytes } from "../../base/files.ts";
import { interfaceLanguage } from "../../base/settings.ts";
import { DELIVERY_TARGET, parseTarget } from "../../base/target.ts";
import { runContained } from "../../hosts/contained.ts";
import { blankDrawing } from "../../storage/open.ts";
import { encodeDrawing } from "../../storage/save.ts";
import { usualFontFolders } from "../../text/fonts.ts";
import { encodeForTarget } from "../../verify/report/delivered-encoding.ts";
import { taskSpecSchema } from "../../verify/task/task.ts";
import { Project } from "./project.ts";
import { attachment, type Route, route, type Server } from "./route.ts";
import { uploadedFile } from "./uploads.ts";
import type { WorkbenchJob } from "./workbench.worker.ts";
import type { RoutineResult } from "./workbench-types.ts";

const JOB_SECONDS = 180;

function inWorker<Output>(job: WorkbenchJob, { req }: Context): Promise<Output> {
  return runContained("workbench", job, { timeoutSeconds: JOB_SECONDS, signal: req.raw.signal });
}

export const projectOf = ({ req }: Context): Project => new Project(req.param("project")!);

async function createProject(context: Context): Promise<Project> {
  if (!context.req.query("name") && !context.req.header("content-type")?.startsWith("multipart")) {
    return Project.create("drawing.dxf", (await encodeDrawing(blankDrawing(), "dxf")).bytes);
  }
  const { name, bytes } = await uploadedFile(context);
  if (!/\.(dwg|dxf)$/i.test(name)) throw new UsageError("not-a-drawing", `${name} is not a DWG or DXF file.`);
  return Project.create(name, bytes, (check) => inWorker({ check }, context));
}

function changing(method: Route["method"], path: string, summary: string, change: (project: Project) => object): Route {
  const handle = (context: Context): object => {
    const project = projectOf(context);
    project.requireIdle();
    return change(project);
  };
  return route({ method, path, summary, handle });
}

export function projectRoutes(server: Server): Route[] {
  const fontFolders = (): string[] => [...server.settings().fontFolders, ...usualFontFolders()];
  return [
    route({
      method: "get",
      path: "/projects",
      summary: "The workbench's drawings, newest first.",
      handle: () => ({ projects: Project.all().map(({ info }) => info) }),
    }),
    route({
      method: "post",
      path: "/projects",
      summary: "Start work on a copy of a drawing. With no file, the drawing is blank.",
      body: "file",
      query: { name: "The drawing's file name." },
      handle: async (context) => (await createProject(context)).info,
    }),
    route({
      method: "get",
      path: "/projects/:project",
      summary: "A project's state.",
      handle: (context) => projectOf(context).info,
    }),
    changing("delete", "/projects/:project", "Delete a project, with every version of its drawing.", (project) => {
      project.remove();
      return {};
    }),
    changing("post", "/projects/:project/accept", "Keep the pending change.", (project) => {
      project.accept();
      return project.info;
    }),
    changing("post", "/projects/:project/rollback", "Drop the pending change.", (project) => {
      project.restore();
      return project.info;
    }),
    changing("post", "/projects/:project/undo", "Drop the last accepted change.", (project) => {
      project.undo();
      return project.info;
    }),
    route({
      method: "get",
      path: "/projects/:project/drawing",
      summary: "Download the last accepted drawing.",
      handle: (context) => attachment(readBytes(projectOf(context).acceptedPath), projectOf(context).info.name),
    }),
    route({
      method: "get",
      path: "/projects/:project/report",
      summary: "Download the report of the last routine that ran.",
      handle: (context) => attachment(readBytes(projectOf(context).reportPath), "report.html"),
    }),
    route({
      method: "get",
      path: "/projects/:project/scene",
      summary: "The display lists that the page draws.",
      query: { space: "A layout's name." },
      async handle(context) {
        const { workingPath, acceptedPath, pending } = projectOf(context);
        const scene = {
          drawing: workingPath,
          before: pending ? acceptedPath : undefined,
          space: context.req.query("space"),
          fontFolders: fontFolders(),
        };
        return context.body(await inWorker<string>({ scene }, context), 200, { "content-type": "application/json" });
      },
    }),
    route({
      method: "post",
      path: "/projects/:project/run",
      summary: "Run AutoLISP on a copy of the accepted drawing. What it changes becomes the pending change.",
      body: z.strictObject({
        code: z.string().min(1),
        run: z.string().optional(),
        inputs: taskSpecSchema.shape.inputs,
        space: z.string().optional().describe("The layout to run in. By default, the one that was current when saved."),
        language: z.enum(["en", "zh"]).optional().describe("Of the report."),
      }),
      handle(context, request) {
        const [project, settings] = [projectOf(context), server.settings()];
        if (settings.readOnly) throw new CadproofError("read-only", "The server is in read-only mode.");
        return project.exclusively(async () => {
          project.clearForRoutine();
          const paths = { drawing: project.acceptedPath, saveAs: project.workingPath, reportAs: project.reportPath };
          const routine = {
            ...request,
            ...paths,
            target: settings.target,
            language: request.language ?? interfaceLanguage(settings),
            fontFolders: fontFolders(),
          };
          try {
            const result = await inWorker<RoutineResult>({ routine }, context);
            project.update({ pendingLosses: result.losses });
            return { ...result, ok: result.state !== "failed" };
          } catch (error) {
            project.restore();
            throw error;
          }
        });
      },
    }),
    route({
      method: "post",
      path: "/routine/decode",
      summary: "The text of a .lsp file, in whatever encoding it was saved.",
      body: "file",
      handle: async ({ req }) => decodeText(new Uint8Array(await req.arrayBuffer())),
    }),
    route({
      method: "post",
      path: "/routine/encode",
      summary: "Download code as a .lsp file, in the encoding that the target release reads.",
      body: z.strictObject({ code: z.string() }),
      handle: (_, { code }) =>
        attachment(encodeForTarget(code, parseTarget(server.settings().target ?? DELIVERY_TARGET)).bytes, "main.lsp"),
    }),
  ];
}
