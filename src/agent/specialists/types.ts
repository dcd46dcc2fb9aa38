import type { Outcome, Run } from "../run.ts";
import type { GroupName } from "../tools/groups.ts";

/** An agent for one kind of job: a prompt, a set of tools, and optionally its own workflow. */
export interface Specialist {
  prompt: string;
  /** The part of the prompt that a user's file added. */
  addition?: string;
  tools: readonly GroupName[];
  work?(run: Run, self: Specialist): Promise<Outcome>;
}
