import { messages } from "../../base/messages/messages.ts";
import { mutantsOf } from "../../lisp/analysis/mutants.ts";
import type { Evidence } from "../evidence.ts";
import { sampleOf } from "../sample.ts";
import type { PassedCase } from "../trials/trials.ts";

const SHORTEST_SECONDS = 1;

/** Mutation-tests a routine that computes a value: each small change to its code should make some check fail. */
export function tryMutants(cases: readonly PassedCase[], evidence: Evidence): void {
  // Mutants are skipped for large drawings, since each mutant runs on the case's whole drawing.
  const [first] = cases;
  if (!first || !cases.every(({ fixture }) => fixture.isWhole)) return;
  const mutants = sampleOf(mutantsOf(first.runner.task.main.text));
  const survivors = mutants.filter(({ text }) =>
    cases.every(
      ({ runner, milliseconds }) =>
        runner.run({ source: text, seconds: Math.max(SHORTEST_SECONDS, milliseconds / 100) }).passed,
    ),
  );
  const described = survivors.map(({ line, description }) => `${line}: ${description}`);
  if (survivors.length > 0) evidence.caveats.add(messages().verify.survivingMutants(described, mutants.length));
}
