// Turns a case's inputs into lines of a CAD script, which can type but cannot click.

import { pointOnEntity } from "../../autocad/functions/picking.ts";
import { openSession } from "../../autocad/open-session.ts";
import { selectedBy } from "../../autocad/selection/find.ts";
import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { typedAnswer } from "../../hosts/real/code.ts";
import { step } from "../../hosts/real/exchange.ts";
import { textStep } from "../../hosts/real/source.ts";
import type { CaseSummary } from "../result.ts";
import type { TaskInput } from "../task/task.ts";

export interface TypedInputs {
  /** Script lines to run before the routine. */
  lines: string[];
  answers: string[];
}

const isSelection = (input: TaskInput | undefined): input is { select: string } =>
  typeof input === "object" && "select" in input;

/**
 * Converts a case's inputs to typed text. A `{select}` input becomes "Previous" if the embedded run met a "Select objects"
 * prompt, and otherwise a point on the entity. `fixture` returns the host's drawing after `v:setup`.
 */
export async function typedInputs(
  inputs: readonly TaskInput[],
  prompts: CaseSummary["prompts"],
  fixture: () => Promise<Drawing>,
): Promise<TypedInputs> {
  const session = inputs.some(isSelection) ? openSession({ drawing: await fixture() }) : undefined;
  const asked = prompts.filter(({ answer }) => answer.startsWith("{select"));
  const typed: TypedInputs = { lines: [], answers: [] };
  let clicks = false;
  for (const [index, input] of inputs.entries()) {
    if (!session || !isSelection(input)) {
      clicks ||= typeof input === "object";
      typed.answers.push(typedAnswer(input));
      continue;
    }
    const chosen = selectedBy(session, input.select);
    if (chosen[0] && !(asked.shift()?.prompt ?? "Select objects").startsWith("Select objects")) {
      clicks = true;
      typed.answers.push(pointOnEntity(session, chosen[0]).join(","));
      continue;
    }
    if (chosen.length > 0) {
      if (typed.lines.length > 0) throw new Unsupported(messages().verify.secondSelection);
      const newestFirst = session.drawing.entities(session.drawing.currentSpace).toReversed();
      const places = new Map(newestFirst.map((record, place) => [record, place]));
      typed.lines = textStep("cp:choose", "", `(${chosen.map((record) => places.get(record)).join(" ")})`);
      typed.answers.push("_P");
    }
    if (inputs[index + 1] !== "") typed.answers.push("");
  }
  // The view is zoomed out first, since a real CAD program can pick only what is on the screen.
  if (clicks) typed.lines.unshift(step('(command "_.ZOOM" "_E" "_.ZOOM" "0.9x")'));
  return typed;
}
