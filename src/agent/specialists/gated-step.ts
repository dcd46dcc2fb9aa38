// The usual way for a specialist to work: one step in the main conversation, which gates must approve before it ends.
import { existsSync } from "node:fs";
import { realLocation } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";
import { summaryOf } from "../analysis/survey.ts";
import { DrawingGate } from "../drawing-gate/gate.ts";
import { ChangeTracker, OPEN_DRAWING, stillThere } from "../gates/change-tracker.ts";
import { DRAWING_FILE, kindOf } from "../gates/file-changes.ts";
import { outcomeOf } from "../gates/outcome.ts";
import { runStep } from "../loop.ts";
import { asData, systemPrompt } from "../prompts.ts";
import type { Outcome, Run } from "../run.ts";
import { requestedChange } from "../second-opinion.ts";
import { toolsOf } from "../tools/groups.ts";
import { withToolsOnDemand } from "../tools/on-demand.ts";
import type { Tool } from "../tools/tool.ts";
import { shownPath, subjectFiles } from "../workspace.ts";
import type { Specialist } from "./types.ts";

export interface StepExtras {
  /** Text that is added to the user's request. */
  facts?: string;
  tools?(tracker: ChangeTracker): Tool[];
  /** An extra gate. It is consulted only when the standard gates have no objection. */
  gate?: { objection?(tracker: ChangeTracker): string | undefined; closed?(): boolean };
  /** Whether every request to this specialist is meant to change a drawing. */
  mustDraw?: boolean;
}

function currentStatus(run: Run, tracker: ChangeTracker): string {
  const { drawing, files = [], out } = run.request;
  const show = (path: string): string => shownPath(run, path);
  return [
    drawing && `Drawing: ${show(drawing)}`,
    files.length > 0 && `Files: ${files.map(show).join(", ")}`,
    out && `Write the result to: ${show(out)}`,
    run.settings.target && `CAD release: ${run.settings.target}`,
    run.settings.readOnly && "Read-only mode is on.",
    tracker.status(),
    ...tracker.failures().map((errors) => `This check failed earlier, and has not passed since:\n${errors}`),
  ]
    .filter(Boolean)
    .join("\n");
}

/** Returns the path of the drawing that the request is about, if there is one. */
function subjectDrawing(run: Run): string | undefined {
  const path = run.request.drawing ?? subjectFiles(run, DRAWING_FILE)[0];
  return path ? realLocation(path) : run.settings.host === "embedded" ? undefined : OPEN_DRAWING;
}

/** Summarises a drawing for the model. An unreadable drawing gets no summary; the first tool call reports the error. */
async function summaryFor(gate: DrawingGate, path: string): Promise<string | undefined> {
  if (path !== OPEN_DRAWING && !existsSync(path)) return "The drawing does not exist yet: create it.";
  const read = async () =>
    (await gate.session.place(path === OPEN_DRAWING ? undefined : path)).read((drawing) => ({
      summary: summaryOf(drawing),
    }));
  const reply = await read().catch(() => undefined);
  return reply && asData("the drawing", String(reply.summary));
}

export async function gatedStep(run: Run, specialist: Specialist, extras: StepExtras = {}): Promise<Outcome> {
  const words = messages().agent.gate;
  const tracker = new ChangeTracker(run);
  const drawings = new DrawingGate(run, tracker);
  const own = await toolsOf(specialist.tools, run, tracker, drawings);
  const subject = subjectDrawing(run);
  const drawing = specialist.tools.includes("draw") ? subject : undefined;
  let writeFailed = false;
  const emit: Run["emit"] = (event) => {
    writeFailed ||=
      event.type === "tool-end" && !event.ok && own.some(({ name, readOnly }) => name === event.name && !readOnly);
    run.emit(event);
  };

  /** What the request wants changed. A fresh model context is asked, once, and only if the worker stops with no goal written. */
  let wanted: ReturnType<typeof requestedChange> | undefined;
  async function undoneWork(): Promise<string | undefined> {
    if (drawings.hasGoal) return undefined;
    const writes = specialist.tools.includes("write");
    if (!drawing && (tracker.changed.size > 0 || !(writeFailed || specialist.tools.includes("draw") || writes)))
      return undefined;
    // With no drawing or file in question, getting no reply counts as "nothing", so a model with no tool calls can still answer.
    const hasSubject = Boolean(drawing) || writeFailed || (writes && subjectFiles(run, /./).length > 0);
    wanted ??= extras.mustDraw ? Promise.resolve("drawing") : requestedChange(run, hasSubject);
    const kind = (await wanted) ?? (hasSubject ? undefined : "nothing");
    if (kind === "nothing" || (kind === "files" && tracker.changed.size > 0)) return undefined;
    const created = [...tracker.changed].find((path) => kindOf(path) === "drawing");
    const target = kind === "drawing" && !run.settings.readOnly ? (created ?? drawing) : undefined;
    if (!target || !stillThere(target)) return kind ? words.notDone : words.unclearIfDone;
    await drawings.requireGoal(target);
    return undefined;
  }

  let undone: string | undefined;
  async function objection(): Promise<string | undefined> {
    const standing = (await drawings.objection()) ?? tracker.objection() ?? extras.gate?.objection?.(tracker);
    if (standing) return standing;
    const [wasTold, hadGoal] = [undone !== undefined, drawings.hasGoal];
    undone = await undoneWork();
    if (drawings.hasGoal && !hadGoal) return drawings.objection();
    // The model is told only once that it changed nothing. After that it may have a reason, which the user reads.
    const isWorthSaying = undone === words.notDone && !wasTold && !run.settings.readOnly;
    return isWorthSaying
      ? "The request asks for a change, and nothing was changed. Make it, or say why you cannot."
      : undefined;
  }

  try {
    await drawings.noticeUndoneOnHost();
    const status = currentStatus(run, tracker);
    const summary = drawing && (await summaryFor(drawings, drawing));
    const end = await runStep(
      { ...run, emit },
      {
        system: systemPrompt(run, specialist.prompt),
        ...withToolsOnDemand(extras.tools?.(tracker) ?? [], own, subject !== undefined),
        gate: { objection, closed: extras.gate?.closed },
        transcript: run.transcript,
        task: [run.request.message || words.usualJob, summary, extras.facts, status && `[Status]\n${status}`]
          .filter(Boolean)
          .join("\n\n"),
        images: run.request.images,
      },
    ).catch(async (error) => {
      await drawings.abandon().catch(() => {});
      throw error;
    });
    const report = await drawings.conclude();
    if (undone) report.doubts.push(undone);
    if (writeFailed && tracker.changed.size === 0) report.notes.push(words.untouched);
    return outcomeOf(run, tracker, end, report);
  } finally {
    tracker.close();
    await Promise.all(own.map((tool) => tool.close?.()));
  }
}
