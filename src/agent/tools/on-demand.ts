// A model pays for every tool's schema in every turn. So a step starts with the likely tools, and loads others by name.
import { z } from "zod";
import type { Step } from "../step.ts";
import { defineTool, type Tool } from "./tool.ts";

/** The most characters of tool schemas that the first model request includes. */
const FIRST_TOOLS_CHARACTERS = 9000;
/** An estimate of the characters that a provider's format adds to each tool's schema. */
const OVERHEAD_CHARACTERS = 60;

const FOR_DRAWINGS = "query get set add remove edit batch measure undo dispute_goal help view".split(" ");
const FOR_FILES = "read glob grep write edit_file shell run_check read_table create".split(" ");

const sizeOf = ({ name, description, inputSchema }: Tool): number =>
  JSON.stringify({ name, description, inputSchema }).length + OVERHEAD_CHARACTERS;

/** Shows the `always` tools, and `others` as size allows. A hidden tool still runs if called, and is then shown. */
export function withToolsOnDemand(
  always: readonly Tool[],
  others: readonly Tool[],
  hasDrawing: boolean,
): Pick<Step, "tools" | "offers"> {
  const total = (tools: readonly Tool[]): number => tools.reduce((sum, tool) => sum + sizeOf(tool), 0);
  if (total([...always, ...others]) <= FIRST_TOOLS_CHARACTERS) return { tools: [...others, ...always] };
  const shown = new Set(always.map(({ name }) => name));
  const loaderOf = (hidden: readonly Tool[]): Tool =>
    defineTool({
      name: "load_tools",
      description: `Gives you more tools, by name: ${hidden.map(({ name }) => name).join(", ")}.`,
      input: z.object({ names: z.array(z.string()).min(1) }),
      run({ names }) {
        for (const name of names) shown.add(name);
        const unknown = names.filter((name) => !others.some((tool) => tool.name === name));
        return unknown.length ? `There is no tool ${unknown.join(", ")}. Any others are loaded.` : "Loaded.";
      },
    });
  let room = FIRST_TOOLS_CHARACTERS - total([...always, loaderOf(others)]);
  for (const name of ["ask_user", ...(hasDrawing ? FOR_DRAWINGS : FOR_FILES)]) {
    const tool = others.find((other) => other.name === name);
    if (!tool || sizeOf(tool) > room) continue;
    room -= sizeOf(tool);
    shown.add(name);
  }
  const loader = loaderOf(others.filter(({ name }) => !shown.has(name)));
  const loadingItself = (tool: Tool): Tool => ({
    ...tool,
    run(input) {
      shown.add(tool.name);
      return tool.run(input);
    },
  });
  return {
    tools: [...others.map(loadingItself), ...always, loader],
    offers: (tool) => tool === loader || shown.has(tool.name),
  };
}
