// Offers the drawing verbs as workbench jobs, which need no model. A new verb appears here with no change to this file.
import { basename, dirname, join } from "node:path";
import { newId } from "../../../agent/store/json-files.ts";
import { CadproofError, errorInfo } from "../../../base/errors.ts";
import { readBytes, writeAtomically } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { runContained } from "../../../hosts/contained.ts";
import { VERBS, type Verb } from "../../../verbs/index.ts";
import { pathWithin, type Server, workbenchFolders } from "../route.ts";
import { fontFoldersOf } from "./agent-work.ts";
import type { Basis } from "./change-log.ts";
import { keepFolderRun } from "./folder-work.ts";
import type { VerbJob, VerbJobResult } from "./job.worker.ts";
import type { Project } from "./project.ts";
import { type AttachedFile, copyXrefsBeside, filesUnder } from "./project-files.ts";
import type { JobField, JobOffer, JobRun, JobScope } from "./types.ts";

export interface JobOrder {
  verb: string;
  args: Record<string, unknown>;
  files: readonly AttachedFile[];
  scope: JobScope;
}

const JOB_SECONDS = 600;
/** The verbs that are not offered as jobs, since the workbench itself opens drawings, keeps history and verifies tasks. */
const BUILT_IN = ["create", "status", "mark", "rollback", "undo", "log", "verify"];
/** The verbs that handle a set of drawings themselves. Other verbs are repeated for each drawing. */
const WITH_OWN_SETS = ["export", "import", "diff"];
/** The arguments that a job's form leaves out: the drawings follow from its scope, and every change is a dry run. */
const NOT_ASKED = ["dwg", "drawings", "dryRun"];

const verbNamed = (name: string): Verb | undefined => VERBS.find((verb) => verb.name === name);
/** Whether a verb takes a list of drawing files. It then needs the user's own files, with their xrefs, and not a copy. */
const namesDrawings = (verb: Verb | undefined): boolean => verb !== undefined && "drawings" in verb.params;

type Fields = Readonly<Record<string, Omit<JobField, "name">>>;

const fieldsOf = (declared: Fields): JobField[] =>
  Object.entries(declared).map(([name, { type, help, required, choices }]) => ({
    name,
    type,
    help: help && messages().help.text(help),
    required,
    choices,
  }));

/** Removes a job's duplicate fields, since a verb may take one value both as an argument and as a prop. */
const withoutRepeats = (offer: JobOffer): JobOffer => ({
  ...offer,
  fields: offer.fields.filter(({ name }) => !offer.props.some((prop) => prop.name === name)),
});

function offersOf(declared: Verb): JobOffer[] {
  const { name: verb, summary, params, actions, effect, repeatsOverSet = false } = declared;
  const takesSets = repeatsOverSet || namesDrawings(declared) || WITH_OWN_SETS.includes(verb);
  // `force` is hidden for verbs that change no drawing. There it means replacing a file, and a job's files are new.
  const notAsked = effect === "changes-drawing" ? NOT_ASKED : [...NOT_ASKED, "force"];
  const fields = fieldsOf(params).filter(({ name, type }) => !notAsked.includes(name) && type !== "props");
  const openProps = Object.values(params).some(({ type }) => type === "props");
  const names = Object.keys(actions ?? {});
  const parameter = fields.find(({ choices }) => names.some((name) => choices?.includes(name)))?.name;
  if (!actions || !parameter) {
    // The verb has no argument that selects an action, so the props of all its actions go in one form.
    const props = Object.values(actions ?? {}).flatMap((action) => fieldsOf(action.props));
    const offer = {
      verb,
      summary: messages().help.text(summary),
      fields,
      props,
      takesSets,
      openProps: openProps && props.length === 0,
    };
    return [offer];
  }
  // An argument that is also a prop of one action is left out of the forms of the others.
  const isShared = ({ name }: JobField): boolean =>
    name !== parameter && Object.values(actions).every(({ props }) => !(name in props));
  return Object.entries(actions).map(([name, action]) => ({
    verb,
    action: { parameter, name },
    summary: messages().help.text(action.summary),
    fields: fields.filter(isShared),
    props: fieldsOf(action.props),
    takesSets,
    openProps: false,
  }));
}

export const jobOffers = (): JobOffer[] =>
  VERBS.filter(
    (verb) => ("dwg" in verb.params || namesDrawings(verb)) && !verb.needsLisp && !BUILT_IN.includes(verb.name),
  )
    .flatMap(offersOf)
    .map(withoutRepeats);

function titleOf({ verb, args }: JobOrder): string {
  const positional = verbNamed(verb)?.positional ?? [];
  return [verb, ...positional.flatMap((name) => (name === "dwg" ? [] : (args[name] ?? [])))].join(" ");
}

/** Returns the path of the user's own file, if the job works on the files of its folder and not on a copy. */
export function savedFileFor({ verb, scope }: JobOrder, project: Project, server: Server): string | undefined {
  const { source, pending } = project.state;
  if (scope === "drawing" && !(source && namesDrawings(verbNamed(verb)))) return undefined;
  if (!source) throw new CadproofError("no-source", ...messages().http.noSource);
  if (pending || source.unsaved) throw new CadproofError("unsaved", ...messages().http.saveFirst);
  return pathWithin(server, workbenchFolders(server), source.path);
}

function drawingArguments({ verb, scope }: JobOrder, drawing: string): Record<string, unknown> {
  const set = { drawing, folder: "*", subfolders: "." }[scope];
  if (namesDrawings(verbNamed(verb))) return { drawings: [set] };
  return verb === "diff" && scope !== "drawing" ? { after: "." } : { dwg: set };
}

/**
 * Runs a verb as a job. Its changes to a copy become the pending change, and those that it would make in a folder become a dry
 * run. The files that it writes are kept to download.
 */
export async function runJob(
  project: Project,
  order: JobOrder & { basis: Basis; savedFile: string | undefined },
  server: Server,
  signal: AbortSignal,
): Promise<void> {
  const { verb, basis, savedFile } = order;
  const run: JobRun = { id: newId(), title: titleOf(order), state: "running", outputs: [] };
  project.evidence.job = run;
  const home = project.files.freshFolder("job");
  const outputs = project.files.freshFolder("job/outputs", order.files);
  const drawing = savedFile ?? join(outputs, project.stored.name);
  const [folder, results, settings] = [dirname(drawing), project.files.freshFolder("job/results"), server.settings()];
  try {
    if (!savedFile) {
      writeAtomically(drawing, readBytes(basis.path));
      copyXrefsBeside(drawing, project.stored.source?.xrefs ?? []);
    }
    const given = filesUnder(outputs);
    const job: VerbJob = {
      verb,
      args: { ...drawingArguments(order, drawing), ...order.args },
      options: {
        folder,
        allowedFolders: savedFile ? workbenchFolders(server)?.concat(outputs) : [outputs],
        readOnly: settings.readOnly,
        fontFolders: fontFoldersOf(settings),
      },
      home,
      onFolder: savedFile ? { outputs, attached: given, results } : undefined,
    };
    const onProgress = (text: string): void => {
      run.progress = text;
      project.announce();
    };
    const options = { timeoutSeconds: JOB_SECONDS, signal, onProgress };
    const { reply: whole, tried } = await runContained<VerbJobResult>("job", job, options);
    const { error, ...reply } = whole;
    // The page must not see the server's folder, so it is cut from the paths in the reply.
    const shown = JSON.stringify({ reply, error }).replaceAll(JSON.stringify(join(outputs, "/")).slice(1, -1), "");
    Object.assign(run, JSON.parse(shown), { state: error ? "failed" : "done" });
    run.outputs = filesUnder(outputs).filter((name) => !given.includes(name) && name !== `${basename(drawing)}.bak`);
    if (tried.length > 0)
      run.folderRun = keepFolderRun(project, results, { folder, title: run.title, drawings: tried });
    if (savedFile || readBytes(drawing).equals(readBytes(basis.path))) return;
    const losses = Array.isArray(reply.lost) ? reply.lost.map(String) : [];
    run.change = project.changes.propose(drawing, { source: "job", title: run.title, losses }, basis).id;
  } catch (error) {
    Object.assign(run, signal.aborted ? { state: "stopped" } : { state: "failed", error: errorInfo(error) });
  }
}
