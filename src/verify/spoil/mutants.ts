import { mutantsOf } from "../../lisp/analysis/mutants.ts";
import type { Evidence } from "../evidence.ts";
import { sampleOf } from "../sample.ts";
import type { PassedCase } from "../trials/passed-case.ts";

/** For a routine that computes: small changes to its code should make some check fail. */
export function tryMutants(cases: readonly PassedCase[], evidence: Evidence): void {
  const mutants = sampleOf(mutantsOf(cases[0]!.stage.task.main.text));
  const survivors = mutants.filter(({ text }) =>
    cases.every(({ stage, seconds }) => stage.run({ source: text, seconds }).passed),
  );
  if (survivors.length === 0) return;
  const described = survivors.map(({ line, description }) => `${line}: ${description}`);
  evidence.caveats.add(evidence.words.survivingMutants(described, mutants.length));
}
