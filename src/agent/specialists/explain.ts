import { messages } from "../../base/messages/messages.ts";
import { headAndTail, MAX_OUTPUT_CHARACTERS } from "../long-text.ts";
import { asData } from "../prompts.ts";
import type { Outcome, Run } from "../run.ts";
import { gatedStep, type StepExtras } from "./gated-step.ts";
import type { Specialist } from "./types.ts";

/** The facts that a specialist computes without a model. */
export interface Computed {
  report: string;
  data: Record<string, unknown>;
  files?: string[];
  /** The status that the computed facts dictate, whatever the model then says. */
  status?: "failed" | "unverified";
  /** Whether the report is only background for the model, and is left out of the answer. */
  background?: boolean;
}

/** Returns the computed report, followed by the model's explanation of it if a model is set. */
export async function explain(
  run: Run,
  specialist: Specialist,
  computed: Computed,
  extras: StepExtras = {},
): Promise<Outcome> {
  const { report, data, files = [] } = computed;
  const foundFault = computed.status ? true : undefined;
  if (!run.stream) {
    run.emit({ type: "notice", text: messages().agent.noModelToAsk });
    return { status: computed.status ?? "answered", answer: report, data, files, foundFault };
  }
  const title = `what cadproof computed; the user ${computed.background ? "does not see it" : "sees it too"}`;
  const facts = asData(title, headAndTail(report, MAX_OUTPUT_CHARACTERS));
  const shown = computed.background ? [] : [report];
  const outcome = await gatedStep(run, specialist, {
    ...extras,
    facts: [facts, extras.facts].filter(Boolean).join("\n\n"),
  });
  const sound = outcome.status === "verified" || outcome.status === "answered";
  return {
    status: sound ? (computed.status ?? outcome.status) : outcome.status,
    answer: (sound ? [...shown, outcome.answer] : [outcome.answer, ...shown]).join("\n\n"),
    data,
    foundFault: sound ? foundFault : undefined,
    files: [...files, ...(outcome.files ?? [])],
  };
}
