// The types of the agent loop. A step is a series of model turns on one job, which ends when its gate allows.
import type { Image } from "./events.ts";
import type { Transcript } from "./run.ts";
import type { Tool } from "./tools/tool.ts";

/** Decides when a step is over. It looks at what was run, never at what the model said. */
export interface Gate {
  /** Called whenever the model stops. Returns the reason why it must go on, or undefined to let it stop. */
  objection(): string | undefined | Promise<string | undefined>;
  /** Called after each round of tool calls. Returning true ends the step with no further turn. */
  closed?(): boolean;
}

export interface Step {
  system: string;
  tools: readonly Tool[];
  /** Called before each turn to decide whether the model is shown this tool. By default it is shown all tools. */
  offers?(tool: Tool): boolean;
  gate: Gate;
  transcript: Transcript;
  /** The message that opens the step. */
  task: string;
  images?: Image[];
}

export type Halt = "objection" | "turn-budget" | "token-budget" | "repeating" | "truncated";

export interface StepEnd {
  /** The text of the model's last message. */
  text: string;
  /** Why the step was cut off, if it was. */
  halt?: Halt;
}
