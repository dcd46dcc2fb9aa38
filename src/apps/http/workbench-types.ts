// What the server and the page in the browser say to each other about a project.
import type { Finding } from "../../base/findings.ts";
import type { Language } from "../../base/language.ts";
import type { ChangedHandles } from "../../render/difference.ts";
import type { DisplayList, Extents } from "../../render/display-list.ts";
import type { RenderNotes } from "../../render/render.ts";
import type { ChangeCounts, ChangeGroup } from "../../verify/result.ts";
import type { TaskInput } from "../../verify/task/task.ts";

export interface ProjectInfo {
  id: string;
  /** The drawing's file name. */
  name: string;
  updated: string;
  /** How many changes have been accepted. Each can be rolled back. */
  accepted: number;
  /** The working copy differs from the last accepted drawing. */
  pending: boolean;
  conversation?: string;
  /** The first request of its conversation. */
  title?: string;
  /** What the working copy lacks, because its format could not be written in full. */
  losses: string[];
}

export interface SceneReply extends RenderNotes {
  spaces: string[];
  layers: { name: string; color: number }[];
  after: DisplayList;
  /** Present while a change is pending. */
  comparison?: { before: DisplayList; changes: ChangedHandles; changed?: Extents };
}

export interface RoutineRequest {
  code: string;
  /** A command's name, or a form. By default the code's only command. */
  run?: string;
  inputs?: TaskInput[];
  space?: string;
}

export interface RoutineResult {
  /** `prompt`: send the request again with one more input. `choose`: send it again with one of `commands`. */
  state: "prompt" | "choose" | "done" | "failed";
  commands: string[];
  prompt?: string;
  prompts: { prompt: string; answer: TaskInput; refusal?: string }[];
  output: string;
  findings: Finding[];
  changes: ChangeCounts;
  changeGroups: ChangeGroup[];
  losses: string[];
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
