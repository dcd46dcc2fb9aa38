// Makes one attempt to run a library's command. This runs users' code, so call it only inside an isolated worker.

import { join } from "node:path";
import { CommandLine } from "../../autocad/commands/command-line.ts";
import { openSession } from "../../autocad/open-session.ts";
import type { Session } from "../../autocad/session.ts";
import { CLOCKS, DAY_MS } from "../../autocad/variables/computed.ts";
import { CadproofError } from "../../base/errors.ts";
import type { Finding } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import { namedChanges } from "../../drawing/diff/changes.ts";
import { isTopLevel } from "../../lisp/analysis/occurrences.ts";
import { findingOf } from "../../lisp/errors.ts";
import type { Runtime } from "../../lisp/runtime.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { headOf, isDefinition, nameOf, originOf } from "../../lisp/syntax/tree.ts";
import { watchLeftovers } from "../../verify/run/leftovers.ts";
import { ownFault } from "./blame.ts";
import type { Attempt, Candidate, Failure, Loading } from "./candidate.ts";
import type { ReachableCode } from "./library.ts";
import { LibraryFiles } from "./library-files.ts";
import { type Habits, MadeUpUser } from "./made-up-user.ts";
import { prepareSession } from "./sample-drawing.ts";

/** The limit on one attempt, in steps and not in seconds, so that a busy machine gives the same report. */
export const STEPS_PER_ATTEMPT = 10_000_000;
/** How many steps a call into the CAD counts as, since it takes about as long as that many turns of a loop. */
const STEPS_PER_EFFECT = 300;
const STEPS_PER_BYTE_READ = 4;
const MILLISECONDS_PER_READING = 50;

const workOf = ({ steps, effects }: Runtime, { bytesRead }: LibraryFiles): number =>
  steps + effects * STEPS_PER_EFFECT + bytesRead * STEPS_PER_BYTE_READ;

/** Installs a repeatable clock that starts at noon and advances when read, since code waits on it and seeds from it. */
function steadyClock({ variables }: Session): void {
  const noon = (Math.floor(Date.now() / DAY_MS) + 0.5) * DAY_MS;
  let elapsed = 0;
  for (const [name, read] of Object.entries(CLOCKS)) {
    variables.provide(name, () => {
      elapsed += MILLISECONDS_PER_READING;
      return read(noon + elapsed, elapsed);
    });
  }
}

/** Runs `job`, and returns the error that ends it, if any, with the form that raised it. */
function failureOf(runtime: Runtime, job: () => unknown): Failure | undefined {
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

function watchSilentFailures(session: Session, failures: Failure[], inHandler: Finding[]): void {
  let started = 0;
  let unknownCommand: string | undefined;
  let surplus: string | undefined;
  session.events.listen((event, name) => {
    surplus = event === "unknownCommand" ? name : undefined;
    if (event === "commandWillStart") started++;
    const { site } = session.runtime;
    const first = /^(command|command-s|vl-cmdf)$/.test(headOf(site)) ? site.items[1]?.value : undefined;
    if (event !== "unknownCommand" || typeof first !== "string") return;
    // Once a command has run, an unknown word may be a leftover answer. It counts as a command's name only if it has a dot.
    const isCommandName = started === 0 || first.includes(".");
    if (isCommandName && first.replace(/^[_.']+/, "").toUpperCase() === name) unknownCommand = name;
  });
  session.onReport = (finding) => {
    // The error that called *error* is the real failure, so faults inside the handler are ignored.
    if (session.runtime.inErrorHandler) inHandler.push(finding);
    else if (finding.severity === "error")
      failures.push({
        finding,
        site: session.runtime.site,
        unknownCommand,
        isSurplus: Boolean(surplus),
        isHarmless: surplus === "",
      });
    [unknownCommand, surplus] = [undefined, undefined];
  };
}

/** Defines the functions and variables that the command needs from other files. Nothing else of those files runs. */
function borrow(runtime: Runtime, { borrowed }: ReachableCode): void {
  const forms = [...borrowed.keys()].filter(({ value }) => originOf(value));
  for (const form of [...forms.filter(isDefinition), ...forms.filter((each) => !isDefinition(each)).reverse()]) {
    runtime.site = form;
    failureOf(runtime, () => runtime.catching(() => runtime.eval(form.value)));
  }
}

/** Loads the whole of each other file that the command needs. The files that those need in turn come first. */
function loadBorrowedFiles(runtime: Runtime, { reach, library }: Candidate, loading: Loading): void {
  const files = new Set([...reach.borrowed.keys()].map(({ source }) => source.file).reverse());
  for (const form of [...files].flatMap((file) => library.sources.get(file)?.forms ?? [])) {
    runtime.site = form;
    const failure = originOf(form.value) && failureOf(runtime, () => runtime.eval(form.value));
    if (failure) loading.skipped.push(failure);
  }
}

/**
 * Loads the command's file. AutoCAD stops at the first error, and so does this if the error is the file's own.
 * A form that fails for another reason, such as a file that only the office has, is passed over.
 */
function load(runtime: Runtime, candidate: Candidate, loading: Loading): void {
  const { text, file } = candidate.command.source;
  const source = parseSource(text, file);
  for (const form of source.forms) {
    runtime.site = form;
    const failure = failureOf(runtime, () => runtime.eval(form.value));
    loading.loadFault = failure && ownFault(failure, loading, candidate);
    if (loading.loadFault) return;
    if (failure) loading.skipped.push(failure);
  }
  if (!source.fault) return;
  const { message, suggestion, line } = source.fault;
  loading.loadFault = { kind: "syntax", severity: "error", message, suggestion, file, line };
}

export function attempt(candidate: Candidate, habits: Habits): Attempt {
  const { library, command, reach, drawing, target } = candidate;
  const { source, definition } = command;
  const user = new MadeUpUser(habits);
  const files = new LibraryFiles(library, source.file);
  // The drawing gets a path, since routines that use its folder give up on one that has never been saved.
  drawing.path = join(files.temporaryFolder, "sample.dwg");
  const session: Session = openSession({
    drawing,
    target,
    files,
    moreInput: (prompt, expected) => user.answer(session, prompt, expected),
  });
  const runtime = session.createRuntime();
  runtime.mustStop = () => workOf(runtime, files) > STEPS_PER_ATTEMPT;
  steadyClock(session);
  borrow(runtime, reach);
  files.runtime = runtime;
  const loading: Loading = { skipped: [], missingFiles: files.missing };
  prepareSession(runtime, candidate.inViewport);
  if (candidate.loadsWholeFiles) loadBorrowedFiles(runtime, candidate, loading);
  load(runtime, candidate, loading);
  const missingAtLoad = files.missing.size;
  const name = nameOf(definition.items[1]);
  // A command that is defined inside another function exists only once the user calls that one.
  if (!loading.loadFault && !isTopLevel(definition) && originOf(definition.value))
    failureOf(runtime, () => runtime.eval(definition.value));
  const isDefined = runtime.get(name) !== null;
  const silentFailures: Failure[] = [];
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
  const error = isDefined ? failureOf(runtime, call) : undefined;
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
    missedFile: files.missing.size > missingAtLoad,
    steps: workOf(runtime, files),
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
