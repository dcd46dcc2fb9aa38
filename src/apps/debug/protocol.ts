// The messages between the debug adapter, which talks to the editor, and the worker, which runs the code.
import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Input } from "../../autocad/input/queue.ts";
import type { Counterexample, SourceLocation } from "../../base/findings.ts";
import type { Task, TaskCase } from "../../verify/task/task.ts";

/** What the debugger runs: a launch with every default filled in. For a task, it is the run that shows its fault. */
export interface Plan {
  program: { path: string; text: string };
  run?: string;
  drawing?: string;
  inputs: Input[];
  target: string;
  readFolders: string[];
  codePage?: string;
  replay?: Partial<Pick<Counterexample, "settings" | "selected" | "isSecondRun" | "seesOnlyScreen">>;
  /** The task's case whose `v:setup` prepares the drawing. */
  fixture?: { task: Task; taskCase: TaskCase };
  /** Where `verify` found a fault. If the run raises it, the debugger stops then, not when it first reaches the line. */
  fault?: SourceLocation & { message: string; isRaised: boolean };
  stopOnEntry?: boolean;
  noDebug?: boolean;
  /** Whether to send a `drawing` event at each stop, at each prompt and at the end. */
  showDrawing?: boolean;
}

/** The body of the `drawing` event. The handles are of the entities that changed since the event before. */
export interface DrawingEvent {
  svg: string;
  added: string[];
  modified: string[];
  removed: string[];
}

/** A request from the editor, with lines and columns counted from 1. The arguments of `launch` are a `Plan`. */
export type Request = Pick<DebugProtocol.Request, "seq" | "command" | "arguments">;

export type WorkerMessage = { seq: number; body?: object; error?: string } | { event: string; body?: object };

/** The debug adapter, as the worker sees it. */
export interface Client {
  /** Blocks until the editor asks something. */
  nextRequest(): Request;
  hasRequest(): boolean;
  send(message: WorkerMessage): void;
}

export const THREAD = 1;

/** The kinds of failure that can stop a run. */
export type FailureKind = "error" | "silent" | "caught";
