import { DrawingGate } from "../drawing-gate/gate.ts";
import type { ChangeTracker } from "../gates/change-tracker.ts";
import { rememberTool } from "../memory.ts";
import type { Run } from "../run.ts";
import { drawingTools, inspectingTools } from "./drawing.ts";
import { historyTools } from "./history.ts";
import { trialTools, verifyTool } from "./lisp.ts";
import { mcpTools } from "./mcp.ts";
import { questionsTool } from "./questions.ts";
import { readingTools } from "./reading.ts";
import { shellTools } from "./shell.ts";
import { readTableTool } from "./tables.ts";
import type { Tool } from "./tool.ts";
import { writingTools } from "./writing.ts";

type Group = (run: Run, tracker: ChangeTracker, drawings: DrawingGate) => Tool[] | Promise<Tool[]>;

/** The agent's tools, in named groups. Each specialist lists the groups that it may use. */
export const TOOL_GROUPS = {
  read: (run, tracker) => [...readingTools(run), readTableTool(run, tracker)],
  write: writingTools,
  shell: shellTools,
  inspect: inspectingTools,
  draw: drawingTools,
  trial: trialTools,
  verify: (run, tracker) => [verifyTool(run, tracker)],
  history: historyTools,
  mcp: mcpTools,
  user: (run) => [...(run.attended ? [questionsTool(run)] : []), rememberTool(() => run.userWords)],
} satisfies Record<string, Group>;

export type GroupName = keyof typeof TOOL_GROUPS;

/** Collects the tools of the given groups. If two share a name, the later group's tool is kept. */
export async function toolsOf(
  groups: readonly GroupName[],
  run: Run,
  tracker: ChangeTracker,
  drawings = new DrawingGate(run, tracker),
): Promise<Tool[]> {
  const tools = (await Promise.all(groups.map((name) => (TOOL_GROUPS[name] as Group)(run, tracker, drawings)))).flat();
  return [...new Map(tools.map((tool) => [tool.name, tool])).values()];
}
