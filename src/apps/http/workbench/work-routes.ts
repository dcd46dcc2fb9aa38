// The routes that run routines and jobs on the open drawing. They need no model.
import { basename, join } from "node:path";
import { zipSync } from "fflate";
import { z } from "zod";
import { ConversationLog } from "../../../agent/store/conversation-log.ts";
import { guessText } from "../../../base/decode.ts";
import { CadproofError } from "../../../base/errors.ts";
import { readBytes } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { DELIVERY_TARGET, parseTarget } from "../../../base/target.ts";
import { encodeForTarget } from "../../../verify/report/delivered-encoding.ts";
import { taskSpecSchema } from "../../../verify/task/spec.ts";
import { attachment, FILE_BODY, parameter, type Route, requireWritable, route } from "../route.ts";
import { fontFoldersOf, orderFor } from "./agent-work.ts";
import { jobOffers, runJob, savedFileFor } from "./job-work.ts";
import type { Project } from "./project.ts";
import { filesUnder } from "./project-files.ts";
import { answerRoutine, type RoutineOrder, routineAtRest, routineReportOf, runRoutine } from "./routine-work.ts";
import { JOB_SCOPES, type PendingChoice } from "./types.ts";
import { ATTACHED_FILES, attachedFiles, PENDING_CHOICE, type Workbench } from "./workbench.ts";

/** The most routines that may run at once. Each holds a drawing in memory while it waits at a prompt. */
export const MAX_ACTIVE_ROUTINES = 16;

const runRequest = z.strictObject({
  code: z.string().min(1),
  run: z.string().optional().describe("A command's name, or a form. By default the code's own command."),
  inputs: taskSpecSchema.shape.inputs,
  space: z.string().optional().describe("The layout to run in. By default, the one that was current when saved."),
  files: ATTACHED_FILES.describe("Files that the routine may read, such as its DCL file."),
  keepFiles: z.array(z.string()).default([]).describe("The names of the last run's files that it may read too."),
  ...PENDING_CHOICE,
});

const gesture = z.union([
  z.string(),
  z.strictObject({ cancel: z.literal(true) }),
  z.strictObject({ click: z.tuple([z.number(), z.number()]), handle: z.string().optional() }),
]);

const answerRequest = z.strictObject({
  run: z.string().describe("The run's id."),
  prompt: z.number().describe("The number of the waiting prompt. A stale one is refused with 409."),
  gesture,
  layers: z.record(z.string(), z.boolean()).optional().describe("The layers that the viewer shows or hides."),
});

/** Finds the routine that an agent request delivered. `event` is the number of that request's `done` event. */
export function deliveredOrder(
  { server }: Workbench,
  project: Project,
  event: number,
): RoutineOrder & { folder: string } {
  const { conversation } = project.stored;
  const events = conversation ? new ConversationLog(conversation).events.slice(0, event + 1) : [];
  const [start, done] = [events.findLast((other) => other.type === "start"), events[event]];
  const result = done?.type === "done" ? done.result : undefined;
  const order =
    result && orderFor(result, start?.request ?? "", { conversation: result.conversation, event }, server.settings());
  if (!order || !result.delivery) throw new CadproofError("not-found", messages().http.nothingDelivered);
  return { ...order, folder: result.delivery };
}

/** Reads the files that were attached to the project's last routine. */
export function routineFiles(project: Project): RoutineOrder["files"] {
  const folder = project.files.path("routine", "files");
  return filesUnder(folder).map((name) => ({ name, bytes: readBytes(join(folder, name)) }));
}

export function workRoutes(workbench: Workbench): Route[] {
  const { server, projects } = workbench;

  async function start(project: Project, order: RoutineOrder, choice: PendingChoice): Promise<object> {
    requireWritable(server);
    project.requireIdle();
    if (projects.count("routine") >= MAX_ACTIVE_ROUTINES)
      throw new CadproofError("busy", ...messages().http.tooManyRuns(MAX_ACTIVE_ROUTINES));
    const basis = project.changes.basisFor(choice);
    await Promise.race([
      project.perform("routine", (signal) => runRoutine(project, order, basis, signal)),
      routineAtRest(project),
    ]);
    return project.state;
  }

  return [
    route.post("/projects/:project/run", {
      summary:
        "Run AutoLISP on a copy. It replies when the run ends or pauses at a prompt. Hanging up does not stop it.",
      body: runRequest,
      handle(context, { code, run: call, inputs, space, files, keepFiles, ...choice }) {
        const [project, settings] = [workbench.project(context), server.settings()];
        const readable = [
          ...routineFiles(project).filter(({ name }) => keepFiles.includes(name)),
          ...attachedFiles(files),
        ];
        const fontFolders = fontFoldersOf(settings);
        const order = {
          code,
          call,
          inputs,
          space,
          files: readable,
          target: settings.target,
          fontFolders,
        };
        return start(project, order, choice);
      },
    }),
    route.post("/projects/:project/run/delivery", {
      summary: "Run a routine that the agent delivered.",
      body: z.strictObject({
        event: z.int().nonnegative().describe("The number of its `done` event."),
        ...PENDING_CHOICE,
      }),
      handle(context, { event, ...choice }) {
        const project = workbench.project(context);
        const { folder: _, ...order } = deliveredOrder(workbench, project, event);
        // The verdict was about an earlier state of the drawing, so it is dropped for this run.
        const delivery = order.delivery && { ...order.delivery, verdict: undefined };
        return start(project, { ...order, delivery }, choice);
      },
    }),
    route.post("/projects/:project/run/answer", {
      summary: "Answer the waiting prompt. It replies when the run ends or pauses again.",
      body: answerRequest,
      async handle(context, { run, prompt, ...answer }) {
        const project = workbench.project(context);
        answerRoutine(project, run, prompt, answer);
        await routineAtRest(project);
        return project.state;
      },
    }),
    route.post("/projects/:project/stop", {
      summary: "Stop what is under way, and drop what it has changed.",
      async handle(context) {
        const project = workbench.project(context);
        await project.stop();
        return project.state;
      },
    }),
    route.get("/projects/:project/report", {
      summary: "Download the report of the last routine that ran.",
      handle: async (context) => attachment(await routineReportOf(workbench.project(context)), "report.html"),
    }),
    route.get("/projects/:project/outputs/:work", {
      summary: "Download a file that the last `routine`, `job` or `folder` run wrote.",
      query: { name: "One of its `outputs`. Without it, all of them as a ZIP." },
      handle(context) {
        const { evidence, files } = workbench.project(context);
        const [work, name] = [parameter(context, "work"), context.req.query("name")];
        const names = { routine: evidence.routine, job: evidence.job, folder: evidence.folderRun }[work]?.outputs;
        if (!names?.length || (name !== undefined && !names.includes(name)))
          throw new CadproofError("not-found", messages().http.noSuchFile(name ?? work));
        const read = (file: string): Buffer => readBytes(files.path(work, "outputs", file));
        if (name !== undefined) return attachment(read(name), basename(name));
        return attachment(zipSync(Object.fromEntries(names.map((file) => [file, read(file)]))), "files.zip");
      },
    }),
    route.get("/jobs", {
      summary: "The drawing verbs, as forms.",
      handle: () => ({ jobs: jobOffers() }),
    }),
    route.post("/projects/:project/job", {
      summary: "Run a drawing verb. What it changes becomes the pending change, or in a folder a dry run.",
      body: z.strictObject({
        verb: z.string(),
        args: z.record(z.string(), z.unknown()),
        files: ATTACHED_FILES,
        scope: z.enum(JOB_SCOPES).default("drawing"),
        ...PENDING_CHOICE,
      }),
      async handle(context, { verb, args, files, scope, ...choice }) {
        const project = workbench.project(context);
        if (!jobOffers().some((offer) => offer.verb === verb && (offer.takesSets || scope === "drawing")))
          throw new CadproofError("not-found", messages().http.noJob(verb));
        project.requireIdle();
        const basis = project.changes.basisFor(choice);
        const order = { verb, args, files: attachedFiles(files), scope };
        const savedFile = savedFileFor(order, project, server);
        await project.perform("job", (signal) => runJob(project, { ...order, basis, savedFile }, server, signal));
        return project.state;
      },
    }),
    route.post("/routine/decode", {
      summary: "The text of a .lsp file. `sure` is false if its encoding is in doubt.",
      body: FILE_BODY,
      query: { encoding: "The file's encoding, if it is known." },
      handle: ({ req }, bytes) => guessText(bytes, req.query("encoding")),
    }),
    route.post("/routine/encode", {
      summary: "Download code as a .lsp file, in the encoding that the target release reads.",
      body: z.strictObject({ code: z.string() }),
      handle: (_, { code }) =>
        attachment(encodeForTarget(code, parseTarget(server.settings().target ?? DELIVERY_TARGET)).bytes, "main.lsp"),
    }),
  ];
}
