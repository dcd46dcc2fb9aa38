import { setImmediate as breathe } from "node:timers/promises";
import { readText } from "../base/decode.ts";
import { errorInfo } from "../base/errors.ts";
import { requireShallow } from "../base/json-depth.ts";
import { isMapping, namesOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import { add } from "./add.ts";
import { check } from "./check.ts";
import { checkedArguments, choiceAdvice, usage } from "./core/arguments.ts";
import { stopIfCancelled } from "./core/file-place.ts";
import type { Reply } from "./core/reply.ts";
import { type Call, CHANGING, DRY_RUN, defineVerb, PAGING, type Scope, type Verb } from "./core/verb.ts";
import { edit } from "./edit.ts";
import { get } from "./get.ts";
import { importVerb } from "./import.ts";
import { measure } from "./measure.ts";
import { isDocumentPath } from "./parts/documents.ts";
import { query } from "./query.ts";
import { remove } from "./remove.ts";
import { set } from "./set.ts";
import { stats } from "./stats.ts";

const COMMANDS = [add, set, remove, edit, check, measure, query, get, stats, importVerb];
/** How long a batch works before it looks for a cancellation and reports progress. */
const SLICE_MS = 100;
const LISTED_ITEMS = 1000;

export const nameOf = (item: unknown): string =>
  String((isMapping(item) && (item.command ?? item.verb ?? item.op)) || "")
    .trim()
    .toLowerCase();
export const commandOf = (item: unknown): Verb | undefined => COMMANDS.find(({ name }) => name === nameOf(item));

export function argumentsOf(item: unknown): Record<string, unknown> {
  const { command: _command, verb: _verb, op: _op, ...args } = isMapping(item) ? item : {};
  return args;
}

/** Runs one item of a batch, and keeps its result so that later items can refer to it as `$N`. */
export async function runItem(scope: Scope, item: unknown): Promise<Reply> {
  const name = nameOf(item);
  const verb = commandOf(item);
  const fault = name ? messages().verbs.batchCannotRun(name) : messages().verbs.itemNeedsCommand;
  if (!verb) throw usage(fault, choiceAdvice(name, namesOf(COMMANDS)));
  const args = checkedArguments(verb, argumentsOf(item));
  if (args.dwg || args.type === "document" || [args.path, args.parent].some((path) => isDocumentPath(path as string))) {
    throw usage(...messages().verbs.batchHasOneDrawing);
  }
  if (args.dryRun) throw usage(...messages().sets.dryRunInBatch);
  const own: Scope = { ...scope, force: scope.force || args.force === true, result: [], isBrief: true };
  const call: Call = { session: scope.session, dwg: scope.drawing.path, withDrawing: async (work) => work(own) };
  const reply = await verb.run(args as never, call);
  scope.results.push(own.result);
  return { ok: true, ...reply };
}

/** Lists a batch's results. Past the limit, successful changes are left out, but query results and failures are not. */
function listed(items: readonly Reply[], given: readonly unknown[], limit: number): Reply {
  const answers = items.flatMap((reply, index) =>
    index >= limit && !(reply.ok && commandOf(given[index])?.effect === "changes-drawing") ? { index, ...reply } : [],
  );
  const shown = [...items.slice(0, limit), ...answers];
  return { items: shown, ...(shown.length < items.length && { truncated: true, count: items.length }) };
}

interface Manner {
  limit: number;
  bestEffort?: boolean;
  stopOnError?: boolean;
}

async function runItems(scope: Scope, given: readonly unknown[], manner: Manner, call: Call): Promise<Reply> {
  const { limit, bestEffort, stopOnError } = manner;
  const { journal } = scope.drawing;
  const items: Reply[] = [];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const [index, item] of given.entries()) {
    if (performance.now() > sliceEnd) {
      call.onProgress?.(messages().verbs.itemProgress(index, given.length), index, given.length);
      await breathe();
      stopIfCancelled(call.signal);
      sliceEnd = performance.now() + SLICE_MS;
    }
    const start = journal.mark();
    const reply = await runItem(scope, item).catch((error): Reply => ({ ok: false, error: errorInfo(error) }));
    items.push(reply);
    if (reply.ok) continue;
    if (bestEffort) {
      journal.rollback(start);
      // A failed item has an empty result, so a later item that refers to it by `$N` fails too.
      scope.results[index] = [];
      if (stopOnError) break;
      continue;
    }
    const { checkFailed, seeDetails } = messages().verbs;
    const cause = reply.error ?? { code: "check-failed", message: checkFailed, suggestion: seeDetails };
    const error = { ...cause, message: messages().verbs.itemFailed(index, cause.message) };
    return {
      ok: false,
      rolledBack: true,
      failedAt: index,
      error,
      ...listed(items, given, limit),
    };
  }
  call.onProgress?.("Saving", given.length, given.length);
  const failed = items.flatMap(({ ok }, index) => (ok ? [] : index));
  return { ...listed(items, given, limit), rolledBack: false, ...(failed.length > 0 && { failed }) };
}

export function readItems(path: string): unknown[] {
  const { text } = readText(path);
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw usage(...messages().verbs.fileIsNotJson(path, messages().libraries.reason(error)));
  }
  const items = requireShallow(isMapping(parsed) ? parsed.items : parsed);
  if (Array.isArray(items)) return items;
  throw usage(...messages().verbs.fileNeedsItems(path));
}

/** Returns a batch's items, which are given directly or in a file. */
export function itemsOf({ items, input }: { items?: unknown[]; input?: string }, session: Call["session"]): unknown[] {
  if ((items === undefined) === (input === undefined)) throw usage(...messages().verbs.itemsOrInput);
  // Some callers pass the items' JSON as `input`, which is meant for a file name, so that is accepted too.
  if (items) return items;
  const isJson = /^\s*\[\s*[{\]]/.test(input!);
  if (isJson) return checkedArguments(batch, { items: input }).items as unknown[];
  return readItems(session.allowedPath(input!));
}

export const batch: Verb = defineVerb({
  name: "batch",
  summary:
    'Several calls, all or nothing. An item is {"command":"add"|"set"|"remove"|"edit"|"check"|"measure"|"query", …its arguments}; "$N" stands for the result of item N, from 0.',
  params: {
    items: { type: "objects", aliases: ["commands"] },
    input: { type: "string", help: "A JSON file of items" },
    limit: PAGING.limit,
    bestEffort: { type: "boolean", unlisted: true, help: "Keep the items that work" },
    stopOnError: { type: "boolean", unlisted: true, help: "With bestEffort, stop at the first that fails" },
    ...CHANGING,
    ...DRY_RUN,
  },
  positional: ["items"],
  effect: "changes-drawing",
  repeatsOverSet: true,
  examples: [
    "batch --input rooms.json",
    `batch '[{"command":"add","type":"circle","props":{"center":"0,0","radius":5}},{"command":"add","from":"$0","props":{"move":"20,0"}}]'`,
  ],
  async run({ limit = LISTED_ITEMS, ...args }, call) {
    const given = itemsOf(args, call.session);
    const reply = await call.withDrawing((scope) => runItems(scope, given, { ...args, limit }, call));
    if (!Array.isArray(reply.failed)) return reply;
    // The reply is marked as failed only now, since `ok: false` inside `withDrawing` would undo the items that worked.
    const [message, suggestion] = messages().sets.someItemsFailed(reply.failed.length, given.length);
    return { ...reply, ok: false, error: { code: "items-failed", message, suggestion } };
  },
});
