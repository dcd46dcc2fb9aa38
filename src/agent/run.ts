import type { Settings } from "../base/settings.ts";
import type { Level } from "../verify/result.ts";
import type { AgentEvent, Answers, Image, Question, RunResult, Usage } from "./events.ts";
import type { Message, StreamFunction } from "./model/messages.ts";

/** A request from a front end. Its paths come from the user, so they may lie outside the workspace. */
export interface Request {
  message: string;
  /** A specialist's name or command, or "all". If it is omitted, a specialist is chosen automatically. */
  agent?: string;
  images?: Image[];
  drawing?: string;
  /** What the specialist works on: Lisp to fix, review or test, or the two drawings to compare. */
  files?: string[];
  /** The delivery folder, schedule or picture to write. */
  out?: string;
  level?: Level;
  /** For the analyst specialist: the entities and columns of a table to write to `out`. */
  schedule?: { selector: string; columns?: string[] };
}

export interface Transcript {
  messages: Message[];
  append(message: Message): void;
  replace(messages: Message[]): void;
}

export interface UnverifiedFile {
  created: boolean;
  /** The errors of each check that is still failing, by the check's name. */
  failures: Record<string, string>;
  /** The path of a copy of the file as it was before the change. */
  original?: string;
}

/** The state that is stored between requests, and survives if the process is killed. */
export interface ConversationState {
  shell?: { folder: string; variables: Record<string, string> };
  /** Changed files that no check has verified yet. */
  unproved: Record<string, UnverifiedFile>;
  /** For each drawing that the model changed, digests of the file before and after the change. */
  lastEdits?: Record<string, { before: string; after: string }>;
  /** Drawings that hold changes from a request that the user stopped. */
  halfDone?: string[];
  /** The start time of a shell command whose file changes have not been recorded yet. */
  commandStarted?: number;
  /** Digests of the project's test setup before the model worked here. They are kept while it differs, or the tests fail. */
  originalCheck?: Record<string, string>;
  /** Whether a shell command wrote into the folders of installed tools, and the user has not accepted that. */
  toolsAltered?: boolean;
  lastDelivery?: string;
}

/** One request being worked on: everything that the loop, a tool or a gate may use. */
export interface Run {
  request: Request;
  conversation: string;
  /** The workspace folder. */
  folder: string;
  settings: Settings;
  transcript: Transcript;
  /** All that the user has typed in this conversation. */
  userWords: string[];
  /** Each question that the user has answered in this run, with the answer. */
  answers: string[];
  /** The earlier requests of the conversation, with their answers. */
  earlier: string;
  /** Whether a person is present to give approvals and answer questions. */
  attended: boolean;
  /** Whether the drawing is a copy, whose changes the user will accept or drop. */
  worksOnCopy?: boolean;
  state: ConversationState;
  saveState(): void;
  /** Sends a request to the model. It is undefined if no model is set. */
  stream?: StreamFunction;
  usage: Usage;
  signal?: AbortSignal;
  /** Records that something failed during the run, so that the run's model replies are not cached. */
  noteFailure(): void;
  /** Reserves a drawing for this step of a workflow. Returns false if another step has reserved it. */
  claim?(drawing: string): boolean;
  /** Gives a request to another specialist. */
  consult(agent: string, run: Run): Promise<Outcome>;
  emit(event: AgentEvent): void;
  /** Asks the user to approve an action. Returns false if no user is present. */
  approve(action: string, reason: string): Promise<boolean>;
  /** Asks the user questions. Returns undefined if no user is present or the form is dismissed. */
  ask(questions: Question[]): Promise<Answers | undefined>;
}

export type Outcome = Pick<RunResult, "status" | "answer"> &
  Partial<Omit<RunResult, "ok" | "conversation" | "usage">> & {
    /** Whether the status describes the thing examined, such as faulty code under review, and not the agent's own work. */
    foundFault?: boolean;
  };

/** Starts a separate model context, which is not stored with the conversation. */
export function scratchTranscript(): Transcript {
  return {
    messages: [],
    append(message) {
      this.messages.push(message);
    },
    replace(messages) {
      this.messages = messages;
    },
  };
}
