import { messages } from "../../base/messages/messages.ts";
import { headAndTail, MAX_OUTPUT_CHARACTERS } from "../long-text.ts";
import { asData } from "../prompts.ts";
import type { Outcome, Run } from "../run.ts";
import { gatedStep, type StepExtras } from "./gated-step.ts";
import type { Specialist } from "./types.ts";

/** What a specialist works out with no model. */
export interface Computed {
  report: string;
  data: Record<string, unknown>;
  files?: string[];
  /** It decides the status, whatever the model then says. */
  status?: "failed" | "unverified";
  /** The report only helps the model to answer a question, and is left out of the answer. */
  background?: boolean;
}

/** The computed report, followed by the model's account of it if a model is set. */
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
