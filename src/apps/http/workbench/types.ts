// The types of the data that the server and the browser page exchange about a project.
import type { AnswerKind } from "../../../autocad/input/expected.ts";
import type { ErrorInfo } from "../../../base/errors.ts";
import type { Finding } from "../../../base/findings.ts";
import type { Language } from "../../../base/language.ts";
import type { ChangedHandles } from "../../../render/difference.ts";
import type { Extents } from "../../../render/display-list.ts";
import type { RenderNotes } from "../../../render/render.ts";
import type { ChangeCounts, ChangeGroup, Verdict, VerifyResult } from "../../../verify/result.ts";

export type Point = readonly [x: number, y: number];

/** One proposed version of the drawing. Its content never changes, so its id says exactly what would be accepted. */
export interface Change {
  id: string;
  /** What made the change: a pasted routine, a routine that the agent delivered, the agent's own edits, or a verb. */
  source: "routine" | "delivery" | "agent" | "job";
  title: string;
  time: string;
  /** The change's state. `replaced` means a later change was made instead of it, and `included` on top of it. */
  state: "pending" | "accepted" | "rolled-back" | "undone" | "replaced" | "included";
  /** The verdict on the change. It is absent unless checks were run on all of it. */
  verdict?: Verdict;
  /** What the drawing lost, because its format could not be written in full. */
  losses: string[];
  /** The agent request that made this change. `event` is the number of its `done` event. */
  request?: { conversation: string; event: number };
  /** The id of the change that this one replaced, for as long as the user can step back to that one. */
  replaced?: string;
  /** For an included change, the id of the later change that holds it. */
  includedIn?: string;
  /** The number of the accepted version that this change is, or would be again after a redo. */
  version?: number;
}

/** How new work treats the pending change, named by its id: it either replaces it or continues from it. */
export interface PendingChoice {
  replaces?: string;
  continues?: string;
}

export interface ProjectSummary {
  id: string;
  /** The drawing's file name. */
  name: string;
  updated: string;
  conversation?: string;
  /** The first request of the project's conversation. */
  title?: string;
}

export interface ProjectState extends ProjectSummary {
  /** A number that rises with every change of state, so that a late reply cannot replace a newer one. */
  revision: number;
  /** How many changes have been accepted. */
  accepted: number;
  changes: Change[];
  pending?: Change;
  /** The ids of the changes that Undo and Redo would act on. */
  undo?: string;
  redo?: string;
  /** What saving has lost from the drawing, in the accepted changes and the pending one. */
  losses: string[];
  /** The file that the drawing was opened from, if the server can reach it. */
  source?: { path: string; folder: string; unsaved: boolean; changedOnDisk: boolean };
  /** The kind of work that is under way. Nothing else may change the project meanwhile. */
  activity?: "agent" | "routine" | "job" | "folder" | "saving";
  /** The error that ended the last work, if the server itself could not go on with it. */
  fault?: ErrorInfo;
  routine?: RoutineRun;
  job?: JobRun;
  folderRun?: FolderRun;
}

/** A tile of a DCL dialog box. */
export interface DialogTile {
  kind: string;
  key: string;
  label: string;
  value: string;
  enabled: boolean;
  items: string[];
  attributes: Record<string, string>;
  children: DialogTile[];
}

export interface WaitingPrompt {
  /** The prompt's number, counted from 1 in each run. An answer must give it. */
  number: number;
  text: string;
  /** The kind of answer that is wanted. `command` asks which of the code's commands to run. */
  kind: AnswerKind | "command";
  keywords: { label: string; answer: string }[];
  /** The base point from which a rubber-band line is drawn, in WCS. */
  base?: Point;
  selected?: string[];
  dialog?: DialogTile;
  /** The layout that points are read in. */
  space: string;
  /** A number that changes whenever the run has drawn something more. It is 0 while nothing is drawn. */
  drawn: number;
}

/** The user's answer to a prompt: typed text, Esc, or a click in WCS with the entity that was under it. */
export type Gesture = string | { cancel: true } | { click: Point; handle?: string };

export interface AnsweredPrompt {
  prompt: string;
  answer: Gesture;
  refusal?: string;
}

export interface RoutineProgress {
  prompts: AnsweredPrompt[];
  output: string;
  prompt?: WaitingPrompt;
}

export interface RoutineEnd extends RoutineProgress {
  /** How the run ended. `cancelled` (Esc or `(exit)`) keeps what was drawn; `failed` and `stopped` change nothing. */
  state: "done" | "cancelled" | "failed" | "stopped";
  /** The command or form that was run. */
  ran?: string;
  /** Whether loading the code already called the command, so that it was not called again. */
  loadingRanIt?: boolean;
  findings: Finding[];
  changes: ChangeCounts;
  changeGroups: ChangeGroup[];
  /** The names of the files that the routine wrote, to download. */
  outputs: string[];
}

export interface RoutineRun extends Omit<RoutineEnd, "state"> {
  id: string;
  state: RoutineEnd["state"] | "running" | "prompt";
  code: string;
  call?: string;
  /** The names of the files that the routine may read, such as a DCL file. */
  files: string[];
  /** The drawing that the run started from: `accepted`, or the id of the pending change. */
  base: string;
  /** The agent request that delivered the routine. */
  request?: Change["request"];
  /** The id of the change that the run made. */
  change?: string;
}

export interface JobField {
  name: string;
  type: string;
  help?: string;
  required?: boolean;
  choices?: readonly string[];
}

/** A form that the page offers for a verb, or for one action of a verb. */
export interface JobOffer {
  verb: string;
  /** The argument that names the action, and its value. */
  action?: { parameter: string; name: string };
  summary: string;
  fields: JobField[];
  props: JobField[];
  /** Whether the verb also takes props that it does not declare. */
  openProps: boolean;
  /** Whether the job can work on the drawing's whole folder. */
  takesSets: boolean;
}

/** What a job works on: the open drawing, the drawings of its folder, or those of its subfolders too. */
export const JOB_SCOPES = ["drawing", "folder", "subfolders"] as const;
export type JobScope = (typeof JOB_SCOPES)[number];

export interface JobRun {
  id: string;
  title: string;
  state: "running" | "done" | "failed" | "stopped";
  progress?: string;
  reply?: Record<string, unknown>;
  error?: ErrorInfo;
  outputs: string[];
  change?: string;
  /** The id of the dry run that holds what the job would change in a folder. */
  folderRun?: string;
}

export interface FolderDrawing {
  /** The drawing's path, relative to the folder. */
  name: string;
  status: "waiting" | "passed" | "failed" | "unverified";
  message: string;
  changeGroups: ChangeGroup[];
  /** The digest of the file that the dry run started from. It is present if there is a result to save. */
  original?: string;
  hasPicture?: boolean;
  saved?: boolean;
}

export interface FolderRun {
  id: string;
  folder: string;
  title: string;
  state: "running" | "done" | "stopped";
  /** Whether the routine's checks are run on each drawing. */
  checked: boolean;
  /** The result of verifying the task, before any drawing is tried. */
  verification?: VerifyResult;
  error?: ErrorInfo;
  drawings: FolderDrawing[];
  /** The files that the routine wrote, each under the name of its drawing. */
  outputs: string[];
}

export interface FolderListing {
  path: string;
  /** The parent folder. It and `roots`, the drives or served folders, are where the user can browse to. */
  parent?: string;
  roots: string[];
  separator: string;
  folders: string[];
  drawings: string[];
  routines: string[];
  /** The subfolders that hold a task. */
  tasks: string[];
}

export interface SceneLayer {
  name: string;
  color: number;
  /** Whether the layer is off or frozen in the drawing. */
  off: boolean;
}

/** Facts about a scene. They are sent with one display list, or with two for a comparison: after, then before. */
export interface SceneInfo extends RenderNotes {
  space: string;
  spaces: string[];
  layers: SceneLayer[];
  comparison?: { changes: ChangedHandles; changed?: Extents };
}

export interface ModelSettings {
  provider?: string;
  model?: string;
  baseUrl?: string;
  target?: string;
  language?: Language;
  hasKey: boolean;
  hasModel: boolean;
  providers: readonly string[];
}
