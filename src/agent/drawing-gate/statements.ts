// Tries each statement of a goal on a drawing.
import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { check } from "../../verbs/check.ts";
import { measure } from "../../verbs/measure.ts";
import type { GeometryCheck, Measurement } from "./goal.ts";
import { inspect, isAbsence, recordsAt } from "./inspect.ts";

const LONGEST_FAILURE = 600;

export interface Statement {
  holds: boolean;
  /** There was nothing to try it on. */
  isVoid?: boolean;
  /** What was wanted and what was found. */
  text: string;
}

const labelOf = (action: string, selector: string, props: object = {}): string =>
  [action, selector, ...Object.entries(props).map((pair) => pair.join("="))].join(" ");

function orAbsent(error: unknown): undefined {
  if (!isAbsence(error)) throw error;
}

export async function tryMeasurement(drawing: Drawing, wanted: Measurement): Promise<Statement> {
  const { measure: action, selector, props, value, tolerance } = wanted;
  const measured = async (): Promise<number | undefined> =>
    (await inspect(drawing, measure, { action, selector, props }).catch(orAbsent))?.reply.value as number | undefined;
  const actual = action === "count" ? recordsAt(drawing, selector).length : await measured();
  const slack = action === "count" ? 0 : tolerance * (Math.abs(value) || 1);
  const text = messages().agent.goal.measured(labelOf(action, selector, props), value, actual);
  return { holds: actual !== undefined && Math.abs(actual - value) <= slack, text };
}

export async function tryCheck(drawing: Drawing, args: GeometryCheck): Promise<Statement> {
  const label = labelOf(`check ${args.action}`, args.selector, args.props);
  const reply = (await inspect(drawing, check, args).catch(orAbsent))?.reply;
  if (!reply) return { holds: false, isVoid: true, text: messages().agent.goal.nothingToCheck(label) };
  const holds = reply.result === "PASS";
  return { holds, text: holds ? label : `${label}: ${JSON.stringify(reply).slice(0, LONGEST_FAILURE)}` };
}
