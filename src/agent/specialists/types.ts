import type { Outcome, Run } from "../run.ts";
import type { GroupName } from "../tools/groups.ts";

/** A prompt, a set of tools, and optionally a way of working other than one gated step. */
export interface Specialist {
  prompt: string;
  /** The part of the prompt that a user's file added. */
  addition?: string;
  tools: readonly GroupName[];
  work?(run: Run, self: Specialist): Promise<Outcome>;
}
