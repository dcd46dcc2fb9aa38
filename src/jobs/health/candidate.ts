import type { Finding } from "../../base/findings.ts";
import type { Target } from "../../base/target.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import type { Node } from "../../lisp/syntax/tree.ts";
import type { Command, Library, ReachableCode } from "./library.ts";
import type { HealthFinding } from "./types.ts";

/** Something that went wrong, with the form that was running. */
export interface Failure {
  finding: Finding;
  site: Node;
  /** The command name that the form gave, if AutoCAD has no such command. */
  unknownCommand?: string;
  /** Whether the failure is an answer that came after a command had ended. */
  isSurplus?: boolean;
  /** Whether the failure is only an extra Enter after a command has ended, which just prints a line. */
  isHarmless?: boolean;
}

export interface Loading {
  /** The fault that ended the load of the file. AutoCAD keeps the functions defined before it. */
  loadFault?: HealthFinding;
  /** The top-level forms that failed here, and might not in the office. */
  skipped: Failure[];
  /** The files that the code looked for and did not find, each with the call that looked. */
  missingFiles: Map<string, Node>;
}

export interface Attempt extends Loading {
  isDefined: boolean;
  /** The error that ended the command. */
  error?: Failure;
  /** Calls that failed and let the command go on. */
  silentFailures: Failure[];
  /** The simulated user's answers, as they were typed. */
  answers: string[];
  /** Whether the command, once loaded, looked for a file and did not find it. */
  missedFile: boolean;
  steps: number;
  pressedEscape: boolean;
  changedDrawing: boolean;
  /** State that the command left changed, and faults in its `*error*` handler. */
  warnings: Finding[];
}

/** A command to try, with all that trying it needs. */
export interface Candidate {
  library: Library;
  command: Command;
  reach: ReachableCode;
  drawing: Drawing;
  target: Target;
  /** Whether the other files that the command needs are loaded whole, with whatever they set up. */
  loadsWholeFiles?: boolean;
  /** Whether the command starts inside a viewport of a layout. */
  inViewport?: boolean;
}
