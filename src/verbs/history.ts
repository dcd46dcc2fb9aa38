// The four verbs that work on a drawing's history: mark, rollback, undo and log.
import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { usage } from "./core/arguments.ts";
import { pageOf } from "./core/nodes.ts";
import type { Reply } from "./core/reply.ts";
import { inEach, replyOfEach } from "./core/sets.ts";
import { type Call, DWG, defineVerb, FORCE, PAGING } from "./core/verb.ts";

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
  run: async ({ name, dwg, force = false }, { session, setId }) => ({
    mark: await (await session.place(dwg)).rollback(name, force, setId),
  }),
});

/** Undoes the newest call in the drawings of a set that it changed. The other drawings are left alone. */
async function undoInSet(call: Call, files: readonly string[]): Promise<Reply> {
  const { session } = call;
  session.requireMayChangeSet();
  const lastSteps = await inEach(session, files, { signal: call.signal }, async (file) => {
    const { steps } = await (await session.place(file)).history();
    return steps.slice(-1).map(({ setId = file, time = 0 }) => ({ file, setId, time }));
  });
  const [newest] = lastSteps.flat().sort((a, b) => b.time - a.time);
  if (!newest) throw new CadproofError("nothing-to-undo", messages().storage.nothingToUndo);
  const changed = lastSteps.flat().flatMap(({ file, setId }) => (setId === newest.setId ? file : []));
  return replyOfEach(call, changed, async (file) => ({ undone: await (await session.place(file)).undo(1) }));
}

export const undo = defineVerb({
  name: "undo",
  summary: "Take back the last changing calls. A batch is one step.",
  params: { steps: { type: "count", aliases: ["count"] }, ...DWG },
  positional: ["steps"],
  effect: "changes-drawing",
  examples: ["undo", "undo 3"],
  async run({ steps = 1, dwg }, call) {
    const set = call.session.setAt(dwg);
    if (set && steps !== 1) throw usage(...messages().sets.oneStepOfSet);
    if (set) return undoInSet(call, set);
    return { undone: steps ? await (await call.session.place(dwg)).undo(steps) : [] };
  },
});

export const log = defineVerb({
  name: "log",
  summary: "The changes made to a drawing, the newest first, and its marks.",
  params: { ...PAGING, ...DWG },
  positional: ["limit"],
  effect: "reads",
  examples: ["log --limit 5"],
  async run({ dwg, ...paging }, { session }) {
    const { log: entries, marks, steps } = await (await session.place(dwg)).history();
    const { page, ...more } = pageOf(entries.toReversed(), paging);
    return { marks, undoSteps: steps.length, ...more, entries: page };
  },
});
