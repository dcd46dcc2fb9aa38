// The registry of verbs. The command line, the MCP server, the HTTP routes and the agent's tools are all made from it.

import { CadproofError } from "../base/errors.ts";
import { namesOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import { add } from "./add.ts";
import { batch } from "./batch.ts";
import { check } from "./check.ts";
import { lint, lisp, script, verify } from "./code.ts";
import { choiceAdvice, usage } from "./core/arguments.ts";
import { failure, perform, type VerbOutcome } from "./core/run.ts";
import type { VerbSession } from "./core/session.ts";
import type { CallOptions, Verb } from "./core/verb.ts";
import { create } from "./create.ts";
import { diff } from "./diff.ts";
import { dump } from "./dump.ts";
import { edit } from "./edit.ts";
import { exportVerb } from "./export.ts";
import { get } from "./get.ts";
import { helpVerb } from "./help.ts";
import { log, mark, rollback, undo } from "./history.ts";
import { importVerb } from "./import.ts";
import { instances } from "./instances.ts";
import { measure } from "./measure.ts";
import { plot } from "./plot.ts";
import { publish } from "./publish.ts";
import { query } from "./query.ts";
import { remove } from "./remove.ts";
import { save } from "./save.ts";
import { set } from "./set.ts";
import { stats } from "./stats.ts";
import { status } from "./status.ts";
import { transmit } from "./transmit.ts";
import { view } from "./view.ts";

export { inputSchemaOf } from "./core/arguments.ts";
export type { Reply } from "./core/reply.ts";
export type { VerbOutcome } from "./core/run.ts";
export { type SessionOptions, VerbSession } from "./core/session.ts";
export type { CallOptions, Picture, Verb } from "./core/verb.ts";

export const VERBS: readonly Verb[] = [
  status,
  get,
  query,
  add,
  set,
  remove,
  edit,
  batch,
  measure,
  check,
  view,
  plot,
  publish,
  stats,
  dump,
  diff,
  exportVerb,
  importVerb,
  transmit,
  create,
  save,
  mark,
  rollback,
  undo,
  log,
  instances,
  lisp,
  script,
  lint,
  verify,
  helpVerb(availableVerbs),
];

export function availableVerbs(session: VerbSession): Verb[] {
  return VERBS.filter((verb) => !verb.needsLisp || session.options.allowLisp);
}

/** Runs a verb by name. It never throws: any error is in the reply. */
export async function runVerb(
  session: VerbSession,
  name: string,
  args: unknown = {},
  options: CallOptions = {},
): Promise<VerbOutcome> {
  const offered = availableVerbs(session);
  const verb = offered.find((other) => other.name === name);
  if (verb) return perform(session, verb, args, options);
  if (VERBS.some((other) => other.name === name)) {
    return failure(new CadproofError("lisp-disabled", ...messages().verbs.lispTurnedOff(name)));
  }
  return failure(usage(messages().verbs.noVerb(name), choiceAdvice(name, namesOf(offered))));
}
