// One try of one command. This runs users' code, so call it only inside a contained worker.
import { CommandLine } from "../../autocad/commands/command-line.ts";
import { openSession } from "../../autocad/open-session.ts";
import type { Session } from "../../autocad/session.ts";
import { CadproofError } from "../../base/errors.ts";
import type { Finding } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import { namedChanges } from "../../drawing/diff/changes.ts";
import { findingOf } from "../../lisp/errors.ts";
import type { Runtime } from "../../lisp/runtime.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { headOf, isDefinition, nameOf, originOf } from "../../lisp/syntax/tree.ts";
import { watchLeftovers } from "../../verify/run/leftovers.ts";
import { ownFault } from "./blame.ts";
import type { Reach } from "./library.ts";
import { LibraryFiles } from "./library-files.ts";
import { type Habits, MadeUpUser } from "./made-up-user.ts";
import type { Attempt, Loading, Mishap, Trial } from "./trial.ts";

const SECONDS = 5;

/** Gives the error that ends a job, with the form that raised it. */
function mishapOf(runtime: Runtime, job: () => unknown): Mishap | undefined {
  try {
    job();
    return undefined;
  } catch (error) {
    const site = runtime.failedAt;
    if (error instanceof CadproofError) return { finding: findingOf(error), site };
    const message = messages().editor.engineFault(String(error));
    return { finding: { kind: "unsupported", severity: "error", message, suggestion: "" }, site };
  }
}

function watchSilentFailures(session: Session, failures: Mishap[], inHandler: Finding[]): void {
  let started = 0;
  let unknownCommand: string | undefined;
  let isHarmless = false;
  session.events.listen((event, name) => {
    isHarmless = event === "unknownCommand" && name === "";
    if (event === "commandWillStart") started++;
    const { site } = session.runtime;
    const first = /^(command|command-s|vl-cmdf)$/.test(headOf(site)) ? site.items[1]?.value : undefined;
    if (event !== "unknownCommand" || typeof first !== "string") return;
    // After another command, a bare word may be an option that came too late.
    const isCommandName = started === 0 || first.includes(".");
    if (isCommandName && first.replace(/^[_.']+/, "").toUpperCase() === name) unknownCommand = name;
  });
  session.onReport = (finding) => {
    // Whatever set off *error* is the failure. Its own faults only follow from that.
    if (session.runtime.inErrorHandler) inHandler.push(finding);
    else if (finding.severity === "error")
      failures.push({ finding, site: session.runtime.site, unknownCommand, isHarmless });
    [unknownCommand, isHarmless] = [undefined, false];
  };
}

/** Defines what the command takes from other files. Nothing else of those files runs. */
function borrow(runtime: Runtime, { borrowed }: Reach): void {
  const forms = [...borrowed.keys()].filter(({ value }) => originOf(value));
  for (const form of [...forms.filter(isDefinition), ...forms.filter((each) => !isDefinition(each)).reverse()]) {
    runtime.site = form;
    mishapOf(runtime, () => runtime.catching(() => runtime.eval(form.value)));
  }
}

/**
 * Loads the command's file. AutoCAD stops at the first error, and so does this if the error is the file's own.
 * A form that fails for another reason, such as a file that only the office has, is passed over.
 */
function load(runtime: Runtime, trial: Trial, loading: Loading): void {
  const { text, file } = trial.command.source;
  const source = parseSource(text, file);
  for (const form of source.forms) {
    runtime.site = form;
    const mishap = mishapOf(runtime, () => runtime.eval(form.value));
    loading.loadFault = mishap && ownFault(mishap, loading, trial);
    if (loading.loadFault) return;
    if (mishap) loading.skipped.push(mishap);
  }
  if (!source.fault) return;
  const { message, suggestion, line } = source.fault;
  loading.loadFault = { kind: "syntax", severity: "error", message, suggestion, file, line };
}

export function attempt(trial: Trial, habits: Habits): Attempt {
  const { library, command, reach, drawing, target } = trial;
  const { source, definition } = command;
  const user = new MadeUpUser(habits);
  const files = new LibraryFiles(library, source.file);
  const session: Session = openSession({
    drawing,
    target,
    files,
    moreInput: (prompt, expected) => user.answer(session, prompt, expected),
  });
  const runtime = session.createRuntime();
  runtime.deadline = performance.now() + SECONDS * 1000;
  borrow(runtime, reach);
  files.runtime = runtime;
  const loading: Loading = { skipped: [], missingFiles: files.missing };
  load(runtime, trial, loading);
  const name = nameOf(definition.items[1]);
  const isDefined = runtime.get(name) !== null;
  const silentFailures: Mishap[] = [];
  const inHandler: Finding[] = [];
  watchSilentFailures(session, silentFailures, inHandler);
  const start = drawing.journal.mark();
  const leftovers = watchLeftovers(session, runtime);
  runtime.site = definition;
  const call = (): void => {
    runtime.call(runtime.get(name), []);
    // A routine may start a command and leave it to the user.
    if (silentFailures.length === 0) session.state(CommandLine).cancel();
  };
  const error = isDefined ? mishapOf(runtime, call) : undefined;
  const changes = namedChanges(drawing, start);
  const settings = changes.filter(({ type }) => type === "sysvar");
  const words = messages().editor;
  const leak = words.settingsLeft(settings.map(({ record }) => record.name).join(", "));
  return {
    ...loading,
    isDefined,
    error,
    silentFailures,
    answers: session.prompts.map(({ answer }) => {
      if (typeof answer === "string") return answer || "Enter";
      if (!("select" in answer)) return "Esc";
      return drawing.recordEvenIfErased(/=(\w+)/.exec(answer.select)?.[1] ?? "0")?.type ?? "ALL";
    }),
    pressedEscape: user.gaveUp,
    changedDrawing: changes.length > settings.length,
    warnings: [
      ...inHandler,
      ...[...files.assumedFolders].map(
        (folder) => ({ kind: "fragile", severity: "warning", ...words.needsFolder(folder) }) as const,
      ),
      ...(settings.length > 0 ? [{ kind: "state-leak", severity: "warning", ...leak } as const] : []),
      ...leftovers(),
    ],
  };
}
