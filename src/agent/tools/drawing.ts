// Offers cadproof's verbs to the model as tools.

import { existsSync } from "node:fs";
import { z } from "zod";
import { isMapping } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { batch, commandOf, itemsOf } from "../../verbs/batch.ts";
import { check } from "../../verbs/check.ts";
import { checkedArguments } from "../../verbs/core/arguments.ts";
import { mark, rollback, undo } from "../../verbs/history.ts";
import { VERBS, type Verb, type VerbOutcome } from "../../verbs/index.ts";
import { withDocumentNamed } from "../../verbs/parts/documents.ts";
import type { DrawingGate } from "../drawing-gate/gate.ts";
import { checkSchema } from "../drawing-gate/goal.ts";
import { type ChangeTracker, OPEN_DRAWING, stillThere } from "../gates/change-tracker.ts";
import { kindOf } from "../gates/file-changes.ts";
import { describeCall } from "../progress.ts";
import type { Run } from "../run.ts";
import { readBackExport } from "./tables.ts";
import { defineTool, refusal, type Tool, type ToolOutput } from "./tool.ts";
import { AgentVerbSession, type Arguments, outputOf, verbTool } from "./verb-session.ts";

/** Arguments that switch off a protection of the user's drawing. The model needs the user's approval to use them. */
const OVERRIDES = ["force", "acceptLoss"];
/** The errors of the guards that `force` lifts. */
const GUARD_ERRORS = ["needs-force", "layer-locked"];
/** The verbs that only move through a drawing's history. They need no goal. */
const HISTORY_VERBS: readonly Verb[] = [mark, rollback, undo];

const changesDrawing = ({ effect }: Verb): boolean => effect === "changes-drawing";

/** Lists a verb call and, for a batch, each call in it, with parsed arguments. */
function callsIn(session: AgentVerbSession, verb: Verb, raw: unknown): { verb: Verb; args: Arguments }[] {
  const args = checkedArguments(verb, raw);
  const inner = (verb === batch ? itemsOf(args, session) : []).flatMap((item) => {
    const { command: _command, verb: _verb, ...own } = isMapping(item) ? item : {};
    const command = commandOf(item);
    return command ? callsIn(session, command, own) : [];
  });
  return [{ verb, args }, ...inner];
}

/** Runs a verb while the tracker watches each file that it touches. */
async function callWatched(
  session: AgentVerbSession,
  tracker: ChangeTracker,
  verb: Verb,
  args: unknown,
): Promise<VerbOutcome> {
  if (verb.effect === "reads") return session.call(verb.name, args);
  const earlier = new Map([...tracker.changed].map((path) => [path, tracker.timesChanged(path)]));
  const outcome = await tracker.watching((watch) => {
    Object.assign(session, { watch, changing: changesDrawing(verb) });
    return session.call(verb.name, args).finally(() => Object.assign(session, { watch: undefined, changing: false }));
  }, []);
  // A new file that a verb wrote, such as a ZIP or a report, is cadproof's work and not the model's, so it needs no check.
  for (const path of verb.effect === "writes-files" ? tracker.changed : [])
    if (tracker.timesChanged(path) !== earlier.get(path) && !tracker.alteredFiles.has(path)) tracker.noteRestored(path);
  await readBackExport(tracker, outcome.reply);
  return outcome;
}

/** Asks the user to approve any `OVERRIDES` in the calls. Returns a refusal for the model if the user declines. */
async function refusedOverride(run: Run, calls: ReturnType<typeof callsIn>): Promise<ToolOutput | undefined> {
  const lifting = calls.filter(({ args }) => OVERRIDES.some((name) => args[name] === true));
  const names = OVERRIDES.filter((name) => lifting.some(({ args }) => args[name] === true)).join(", ");
  const asked = lifting.map(({ verb, args }) => `${describeCall(verb.name, args)}\n${JSON.stringify(args)}`).join("\n");
  if (!names || (await run.approve(asked, messages().agent.approval.liftsGuard(names)))) return undefined;
  return refusal(
    `${names} needs the user's approval, and does not have it. Call without it; if that is refused too, tell the user.`,
  );
}

/** Rewrites a guard's advice to add `force`, for a run in which nobody can approve that. */
function withoutForceAdvice(reply: VerbOutcome["reply"]): VerbOutcome["reply"] {
  const { error, items } = reply;
  if (!error) return reply;
  const { narrowOnly, noForce } = messages().agent.approval;
  const suggestion = `${error.suggestion.replace(messages().verbs.narrowOrForce, narrowOnly)} ${noForce}`;
  return {
    ...reply,
    ...(GUARD_ERRORS.includes(error.code) && { error: { ...error, suggestion } }),
    ...(Array.isArray(items) && { items: items.map(withoutForceAdvice) }),
  };
}

// The verbs offered to the model. Verbs that run code are left out, since the agent has its own tools for that.
const agentVerbs = (): Verb[] => VERBS.filter(({ takesCode }) => !takesCode);

export function inspectingTools(run: Run, tracker: ChangeTracker): Tool[] {
  const session = new AgentVerbSession(run, false);
  return agentVerbs()
    .filter(({ effect }) => effect === "reads" || effect === "writes-files")
    .map((verb) =>
      verbTool(
        verb,
        async (args) =>
          (await refusedOverride(run, callsIn(session, verb, args))) ??
          outputOf(await callWatched(session, tracker, verb, args)),
      ),
    );
}

export function drawingTools(run: Run, tracker: ChangeTracker, gate: DrawingGate): Tool[] {
  const { session } = gate;
  const subject = (dwg: unknown): string =>
    dwg ? session.allowedPath(String(dwg)) : (session.current ?? OPEN_DRAWING);

  /** Sets what each new drawing's changes are measured from: its first content, or for a copy, its source's original. */
  async function adoptNewDrawings(known: ReadonlySet<string>, source: string | undefined): Promise<void> {
    for (const path of tracker.changed) {
      if (known.has(path) || kindOf(path) !== "drawing" || tracker.originals.of(path) !== "new" || !existsSync(path))
        continue;
      const original = source && tracker.isUnverified(source) ? tracker.originals.of(source) : "unknown";
      if (typeof original === "string") await gate.drawingAt(path).startHere();
      else tracker.originals.replace(path, original);
    }
  }

  async function perform(verb: Verb, given: Arguments): Promise<ToolOutput> {
    // The drawing is named explicitly, so that the gate watches the same drawing that the verb will change.
    const raw = (await withDocumentNamed(session, given)) as Arguments;
    const calls = callsIn(session, verb, raw);
    const refused = await refusedOverride(run, calls);
    if (refused) return refused;
    if (changesDrawing(verb) && session.setAt(raw.dwg as string | undefined)) session.requireMayChangeSet();
    const path = subject(raw.dwg);
    const isThere = path === OPEN_DRAWING ? run.settings.host !== "embedded" : stillThere(path);
    const isOwn = isThere && "dwg" in verb.params && changesDrawing(verb) && !run.settings.readOnly;
    const edits = calls.some(
      (call) => changesDrawing(call.verb) && call.verb !== batch && !HISTORY_VERBS.includes(call.verb),
    );
    const objection = isOwn && edits ? await gate.requireGoal(path) : undefined;
    if (objection)
      return refusal(
        `Nothing was changed. The goal's author holds that the drawing should stay as it is: ${objection} If that is wrong, call dispute_goal.`,
      );
    session.isRemovalMeant = (records) => gate.callsForRemoval(path, records);
    const known = new Set(tracker.changed);
    const call = (): Promise<VerbOutcome> => callWatched(session, tracker, verb, raw);
    if (isOwn) await gate.drawingAt(path).before();
    const outcome = await (isOwn ? gate.drawingAt(path).recording(call) : call());
    // The change is recorded here, since editing a drawing in a running CAD program changes no file.
    const isKept = outcome.reply.ok || outcome.reply.rolledBack === false;
    if (isOwn && isKept && run.settings.host !== "embedded") tracker.noteChange(path, true);
    await adoptNewDrawings(known, verb.effect === "copies-drawing" ? path : undefined);
    const failed =
      verb === check && outcome.reply.result === "FAIL" ? checkSchema.safeParse(calls[0]?.args).data : undefined;
    if (failed) gate.noteFailedCheck(path, failed);
    const reply = run.attended ? outcome.reply : withoutForceAdvice(outcome.reply);
    return outputOf({ ...outcome, reply }, isOwn && isKept ? await gate.progress(path) : "");
  }

  const dispute = defineTool({
    name: "dispute_goal",
    description:
      "Says why the goal misreads the request or miscounts. Its author decides, and the user is shown any correction.",
    input: z.object({ reason: z.string().min(1), dwg: z.string().optional() }),
    run: ({ reason, dwg }) => gate.dispute(subject(dwg), reason),
  });
  return [...agentVerbs().map((verb) => verbTool(verb, (args) => perform(verb, args))), dispute];
}
