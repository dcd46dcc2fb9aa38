// Tests each statement of a goal against a drawing.

import { stringify } from "yaml";
import { z } from "zod";
import { CadproofError, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { SelectorError } from "../../drawing/selectors/index.ts";
import { check } from "../../verbs/check.ts";
import { measure } from "../../verbs/measure.ts";
import { RuleSet } from "../../verify/rules/judge.ts";
import { ruleSchema } from "../../verify/rules/schema.ts";
import { checkRules } from "../../verify/rules/validate.ts";
import type { Change, DrawingPair } from "./changes.ts";
import type { GeometryCheck, Goal, Measurement } from "./goal.ts";
import { inspect, recordsAt } from "./inspect.ts";

const LONGEST_FAILURE = 600;

export interface Statement {
  holds: boolean;
  /** Whether the statement matched nothing, and so could not be tested. */
  isVoid?: boolean;
  isMiswritten?: boolean;
  /** A sentence that says what was expected and what was found. */
  text: string;
}

export const labelOf = (action: string, selector: string, props: object = {}): string =>
  [action, selector, ...Object.entries(props).map((pair) => pair.join("="))].join(" ");

/** Makes the failed result of a statement that threw an error. `isMiswritten` means the statement itself is invalid. */
function untried(label: string, error: unknown): Statement {
  if (!(error instanceof CadproofError)) throw error;
  const isMiswritten = error instanceof UsageError || error instanceof SelectorError;
  return {
    holds: false,
    isVoid: true,
    isMiswritten,
    text: `${label}: ${error.message} ${isMiswritten ? error.suggestion : ""}`.trim(),
  };
}

export async function tryMeasurement(drawing: Drawing, wanted: Measurement): Promise<Statement> {
  const { measure: action, selector, props, value, tolerance } = wanted;
  const label = labelOf(action, selector, props);
  try {
    const actual =
      action === "count"
        ? recordsAt(drawing, selector).length
        : Number((await inspect(drawing, measure, { action, selector, props })).value);
    const slack = action === "count" ? 0 : tolerance * (Math.abs(value) || 1);
    return { holds: Math.abs(actual - value) <= slack, text: messages().agent.goal.measured(label, value, actual) };
  } catch (error) {
    return untried(label, error);
  }
}

export async function tryCheck(drawing: Drawing, args: GeometryCheck): Promise<Statement> {
  const label = labelOf(`check ${args.action}`, args.selector, args.props);
  try {
    const reply = await inspect(drawing, check, args);
    const holds = reply.result === "PASS";
    return { holds, text: holds ? label : `${label}: ${JSON.stringify(reply).slice(0, LONGEST_FAILURE)}` };
  } catch (error) {
    return untried(label, error);
  }
}

/** Tests a goal's rules. The result's `covered` set holds the handles of the records that the rules change or add. */
export function tryRules(
  { before, after }: DrawingPair,
  changes: readonly Change[],
  given: Goal["rules"],
): { statements: Statement[]; covered: Set<string> } {
  const parsed = z.array(ruleSchema).safeParse(given);
  if (!parsed.success) throw new CadproofError("bad-arguments", `rules: ${z.prettifyError(parsed.error)}`);
  const rules = parsed.data;
  checkRules(rules);
  const { results, covered } = new RuleSet(rules, before).judge(
    after,
    changes.filter(({ action }) => action === "add"),
  );
  // Result 0 reports changes that no rule covers. It is dropped, since other statements may cover them.
  const statements = results
    .filter(({ number }) => number > 0)
    .map(({ number, subjects, failure }) => {
      const rule = stringify(given[number - 1], { collectionStyle: "flow", lineWidth: 0 }).trim();
      return {
        holds: !failure,
        isVoid: subjects === 0 || rules[number - 1]?.open === true,
        text: failure ?? messages().agent.goal.ruleHolds(rule, subjects),
      };
    });
  return { statements, covered };
}
