// mark, rollback, undo and log: the four verbs over a drawing's history.
import { pageOf } from "./core/nodes.ts";
import { DWG, defineVerb, FORCE, PAGING } from "./core/verb.ts";

const NAME = { name: { type: "string", aliases: ["mark", "label"] } } as const;

export const mark = defineVerb({
  name: "mark",
  summary: "Remember the drawing as it is now, for rollback.",
  params: { ...NAME, ...DWG },
  positional: ["name"],
  effect: "changes-drawing",
  repeatsOverSet: true,
  examples: ["mark before-cleanup"],
  run: async ({ name, dwg }, { session }) => ({ mark: await (await session.place(dwg)).mark(name) }),
});

export const rollback = defineVerb({
  name: "rollback",
  summary: "Return to a mark; by default the newest.",
  params: { ...NAME, ...DWG, ...FORCE },
  positional: ["name"],
  effect: "changes-drawing",
  repeatsOverSet: true,
  examples: ["rollback before-cleanup"],
  run: async ({ name, dwg, force = false }, { session }) => ({
    mark: await (await session.place(dwg)).rollback(name, force),
  }),
});

export const undo = defineVerb({
  name: "undo",
  summary: "Take back the last changing calls. A batch is one step.",
  params: { steps: { type: "count", aliases: ["count"] }, ...DWG },
  positional: ["steps"],
  effect: "changes-drawing",
  examples: ["undo", "undo 3"],
  run: async ({ steps = 1, dwg }, { session }) => ({
    undone: steps ? await (await session.place(dwg)).undo(steps) : [],
  }),
});

export const log = defineVerb({
  name: "log",
  summary: "The changes made to a drawing, the newest first, and its marks.",
  params: { ...PAGING, ...DWG },
  effect: "reads",
  examples: ["log --limit 5"],
  async run({ dwg, ...paging }, { session }) {
    const { log: entries, ...rest } = await (await session.place(dwg)).history();
    const { page, ...more } = pageOf(entries.toReversed(), paging);
    return { ...rest, ...more, entries: page };
  },
});
