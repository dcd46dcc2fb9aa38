import { basename } from "node:path";
import { parseDocument } from "yaml";
import { decodeText, readText } from "../../base/decode.ts";
import { realLocation } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { isDefinition, type Node, nameOf, textOf } from "../../lisp/syntax/tree.ts";
import type { VerifyResult } from "../../verify/result.ts";
import { parseTask, type Task } from "../../verify/task/task.ts";
import { verifyTask } from "../../verify/verify.ts";
import type { Run } from "../run.ts";
import type { ChangeTracker } from "./change-tracker.ts";

const definitionsIn = (text: string): Node[] => parseSource(text, "").forms.filter(isDefinition);

const nodesIn = (node: Node): Node[] => [node, ...node.items.flatMap(nodesIn)];

/** Finds the error handlers in Lisp code: `*error*`, functions assigned to it, and functions that only they call. */
function errorHandlers(text: string): Set<string> {
  const { forms } = parseSource(text, "");
  const inHandlers = new Set<Node>();
  const handlers = new Set(["*error*"]);
  for (const { items } of forms.flatMap(nodesIn).filter(({ items }) => nameOf(items[0]) === "setq"))
    for (const [index, item] of items.entries())
      if (index > 0 && index % 2 === 0 && nameOf(items[index - 1]) === "*error*")
        for (const node of nodesIn(item)) inHandlers.add(node);
  const nodes = forms.flatMap(nodesIn);
  const definitions = nodes.filter(isDefinition);
  const ownNames = new Set(definitions.map(({ items }) => items[1]));
  for (let known = 0; known < handlers.size; ) {
    known = handlers.size;
    for (const definition of definitions.filter(({ items }) => handlers.has(nameOf(items[1]))))
      for (const node of nodesIn(definition)) inHandlers.add(node);
    const uses = nodes.filter((node) => !ownNames.has(node));
    const usedElsewhere = new Set(uses.filter((node) => !inHandlers.has(node)).map(nameOf));
    for (const name of [...inHandlers].map(nameOf)) if (!usedElsewhere.has(name)) handlers.add(name);
  }
  return handlers;
}

/** Lists the functions that the model wrote or altered and that no test case called. */
function changedButNeverRun(tracker: ChangeTracker, task: Task, result: VerifyResult): string[] {
  const path = realLocation(task.main.path ?? "");
  if (!tracker.isUnverified(path)) return [];
  const original = tracker.originals.of(path);
  const old = new Set(typeof original === "string" ? [] : definitionsIn(decodeText(original).text).map(textOf));
  const handlers = errorHandlers(task.main.text);
  return definitionsIn(task.main.text)
    .filter((definition) => !old.has(textOf(definition)))
    .map(({ items }) => nameOf(items[1]))
    .filter((name) => result.uncalledFunctions.includes(name) && !handlers.has(name));
}

/** Whether the routine also passes the task's checks as they were before the model edited them. */
async function meetsOriginalChecks(run: Run, tracker: ChangeTracker, task: Task, edited: string[]): Promise<boolean> {
  if (edited.some((path) => tracker.originals.of(path) === "unknown")) return false;
  const textOfOriginal = (name: RegExp): string => {
    const path = realLocation(task.hiddenFiles.find((file) => name.test(file)) ?? "");
    return (edited.includes(path) ? decodeText(tracker.originals.of(path) as Buffer) : readText(path)).text;
  };
  try {
    const parts = { spec: textOfOriginal(/\.ya?ml$/i), checks: textOfOriginal(/\.lsp$/i) };
    const former = parseTask({ ...parts, main: task.main, folder: task.folder });
    return (await verifyTask(former, { level: "quick", signal: run.signal })).verdict !== "failed";
  } catch {
    // The original task cannot be run, so only the user can say whether the edited one is right.
    return false;
  }
}

/** Lists the trials that the task waives now but did not waive before the model edited it. */
function newWaivers(tracker: ChangeTracker, task: Task): string[] {
  const path = task.hiddenFiles.map((file) => realLocation(file)).find((file) => /\.ya?ml$/i.test(file));
  if (!path || !tracker.isUnverified(path)) return [];
  const original = tracker.originals.of(path);
  const old = typeof original === "string" ? undefined : parseDocument(decodeText(original).text);
  return Object.entries(task.conditions).flatMap(([trial, choice]) =>
    choice === "waive" && old?.getIn(["conditions", trial]) !== "waive" ? trial : [],
  );
}

/** Returns a reason why a `verified` task still does not prove the model's changes, if there is one. */
export async function doubtAbout(
  run: Run,
  tracker: ChangeTracker,
  task: Task,
  result: VerifyResult,
): Promise<string | undefined> {
  const idle = changedButNeverRun(tracker, task, result);
  if (idle.length) return messages().agent.gate.neverCalled(idle.join(", "));
  const words = messages().agent.approval;
  for (const trial of newWaivers(tracker, task))
    if (!(await run.approve(words.waive(trial), words.onlyUserWaives))) return `${trial}: ${words.onlyUserWaives}`;
  const edited = [...new Set(task.hiddenFiles.map((path) => realLocation(path)))].filter(
    (path) => tracker.isUnverified(path) && tracker.originals.of(path) !== "new",
  );
  if (edited.length === 0 || (await meetsOriginalChecks(run, tracker, task, edited))) return undefined;
  const reason = words.checksEdited(edited.map((path) => basename(path)).join(", "));
  return (await run.approve(words.acceptChecks(task.folder ?? ""), reason))
    ? undefined
    : `${reason} ${words.putChecksBack}`;
}
