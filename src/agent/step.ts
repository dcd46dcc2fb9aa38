// The types of the loop. A step is one job of one context: turns of the model, until its gate lets it stop.
import type { Image } from "./events.ts";
import type { Transcript } from "./run.ts";
import type { Tool } from "./tools/tool.ts";

/** Decides when a step is over. It looks at what was run, never at what the model said. */
export interface Gate {
  /** Asked whenever the model stops: why it may not stop yet, or undefined. */
  objection(): string | undefined | Promise<string | undefined>;
  /** Asked after each round of tool calls: true ends the step with no further turn. */
  closed?(): boolean;
}

export interface Step {
  system: string;
  /** All the tools that the model may call. */
  tools: readonly Tool[];
  /** Asked before each turn: whether the model is shown this tool yet. By default it is shown all. */
  offers?(tool: Tool): boolean;
  gate: Gate;
  transcript: Transcript;
  /** The message that opens the step. */
  task: string;
  images?: Image[];
}

export type Halt = "objection" | "turn-budget" | "token-budget" | "repeating" | "truncated";

export interface StepEnd {
  /** The model's last words. */
  text: string;
  /** Why the step was cut off, if it was. */
  halt?: Halt;
}
