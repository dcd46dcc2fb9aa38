import { isRealVariable } from "../../autocad/variables/variables.ts";
import { messages } from "../../base/messages/messages.ts";
import { isValidName } from "../../drawing/objects/index.ts";
import { isTopLevel } from "../../lisp/analysis/occurrences.ts";
import { parametersOf } from "../../lisp/compiler/shapes.ts";
import { allNodes } from "../../lisp/lint/program.ts";
import { locationOf, nameOf, parameterListOf } from "../../lisp/syntax/tree.ts";
import { attempt, STEPS_PER_ATTEMPT } from "./attempt.ts";
import { asWarning, isAlwaysWrongType, isEngineLimit, missingFile, notTried, ownFault } from "./blame.ts";
import type { Attempt, Candidate, Failure } from "./candidate.ts";
import { stemOf } from "./library.ts";
import type { Habits } from "./made-up-user.ts";
import { defineNames } from "./sample-drawing.ts";
import type { HealthFinding, Verdict } from "./types.ts";

const MOST_NAMES_ADDED = 12;
const MOST_ATTRIBUTES = 8;
const MOST_ANSWERS_SHOWN = 8;

const USUAL: Habits = {
  type: "LINE",
  selectsAll: true,
  takesDefaults: false,
  choice: 0,
  rounds: 2,
  endsWithEscape: false,
  pointsAtEntities: false,
  fillsDialogs: false,
};
const VARIATIONS: Partial<Habits>[] = [
  {},
  { selectsAll: false, fillsDialogs: true },
  { takesDefaults: true },
  { pointsAtEntities: true, fillsDialogs: true },
  { endsWithEscape: true, choice: 1 },
  { rounds: 6, choice: 2, selectsAll: false },
];

const stringsIn = ({ reach }: Candidate): string[] =>
  [...allNodes([...reach.forms])]
    .map(({ value, tail }) => tail?.value ?? value)
    .filter((value) => typeof value === "string");

/** Lists the ways of answering to try, starting with the entity types that the code names. */
function habitsFor(candidate: Candidate): Habits[] {
  const named = new Set(stringsIn(candidate).flatMap((text) => text.toUpperCase().replaceAll("*", "").split(",")));
  const present = [...new Set(candidate.drawing.entities().map(({ type }) => type))];
  const [first = USUAL.type, ...others] = present.toSorted((a, b) => Number(named.has(b)) - Number(named.has(a)));
  return [
    ...VARIATIONS.map((variation) => ({ ...USUAL, type: first, ...variation })),
    ...others.map((type) => ({ ...USUAL, type, selectsAll: false, fillsDialogs: true, pointsAtEntities: true })),
  ];
}

/** Returns the first thing that kept an attempt from ending cleanly. Esc is a clean end to a loop that did some work. */
function obstacleOf(tried: Attempt): Failure | undefined {
  if (!tried.isDefined) return tried.skipped[0];
  const isEndedLoop =
    tried.pressedEscape && tried.changedDrawing && tried.error?.finding.message === "Function cancelled";
  return tried.silentFailures.find(({ isHarmless }) => !isHarmless) ?? (isEndedLoop ? undefined : tried.error);
}

/** Yields each way of answering in turn, and if none has ended cleanly, a few of them again in other conditions. */
function* waysToTry(candidate: Candidate, attempts: readonly Attempt[]): Generator<[Candidate, Habits]> {
  const all = habitsFor(candidate);
  const surroundings = [
    ...(candidate.reach.borrowed.size > 0 ? [{ loadsWholeFiles: true }] : []),
    { inViewport: true },
  ];
  for (const [index, around] of [{}, ...surroundings].entries()) {
    if (attempts.some((tried) => !obstacleOf(tried))) return;
    for (const habits of index === 0 ? all : all.slice(0, VARIATIONS.length)) {
      yield [{ ...candidate, ...around }, habits];
      if (attempts.at(-1)?.answers.length === 0) break;
    }
  }
}

/** Finds the names that a failed attempt lacked: strings in the code that its error quotes, or that name a missing drawing. */
function namesLacked(candidate: Candidate, tried: Attempt): string[] {
  const { message = "", suggestion = "" } = obstacleOf(tried)?.finding ?? {};
  const quoted = [...`${message} ${suggestion}`.matchAll(/["“]([^"“”]+)["”]/g)].map(([, name = ""]) => name);
  const drawings = [...tried.missingFiles.keys()].filter((path) => /\.dwg$/i.test(path)).map(stemOf);
  const wanted = new Set([...quoted, ...drawings].flatMap((names) => names.toLowerCase().split(",")));
  return stringsIn(candidate)
    .flatMap((text) => text.split(","))
    .filter((name) => wanted.has(name.toLowerCase()) && isValidName(name) && !isRealVariable(name));
}

/** Tries a command, and retries with each missing name added to the drawing, for as long as that gets it further. */
function attemptWithNames(candidate: Candidate, habits: Habits, names: Set<string>): Attempt {
  const { journal } = candidate.drawing;
  const start = journal.mark();
  const attemptWith = (defined: readonly string[], attributes = 0): Attempt => {
    defineNames(candidate.drawing, defined, attributes);
    const tried = attempt(candidate, habits);
    journal.rollback(start);
    return tried;
  };
  const endOf = (tried: Attempt): string => `${obstacleOf(tried)?.finding.message} ${tried.changedDrawing}`;
  let best = attemptWith([...names]);
  while (names.size < MOST_NAMES_ADDED) {
    const lacked = namesLacked(candidate, best).filter((name) => !names.has(name));
    const next = lacked.length > 0 ? attemptWith([...names, ...lacked]) : best;
    if (endOf(next) === endOf(best)) break;
    best = next;
    for (const name of lacked) names.add(name);
  }
  // Answers that are left over after a stand-in block was inserted may be the values of its attributes.
  const hasSurplus = (tried: Attempt): boolean => obstacleOf(tried)?.isSurplus === true;
  for (let count = 1; names.size > 0 && hasSurplus(best) && count <= MOST_ATTRIBUTES; count++) {
    const next = attemptWith([...names], count);
    if (endOf(next) === endOf(best) && count === 1) break;
    if (!hasSurplus(next)) best = next;
  }
  return best;
}

function whyUnknown(tried: Attempt, candidate: Candidate): HealthFinding {
  const words = messages().editor;
  const obstacle = obstacleOf(tried);
  const here = locationOf(candidate.command.definition);
  if (!obstacle) return notTried(tried.isDefined ? words.endedEarly : words.definedLater, here);
  const { finding } = obstacle;
  if (isEngineLimit(obstacle)) return notTried(words.beyondEngine(finding.message), finding);
  const answers = tried.answers.slice(0, MOST_ANSWERS_SHOWN).join(", ");
  return notTried(answers ? words.stoppedAfter(finding.message, answers) : words.stopped(finding.message), finding);
}

/** Judges a command that has parameters, and so cannot be typed. That is a fault unless it is meant as a function. */
function withParameters({ command, library }: Candidate): Verdict | undefined {
  const { definition } = command;
  if (!parametersOf(parameterListOf(definition)?.value)?.parameters.length) return undefined;
  const words = messages().editor;
  const name = nameOf(definition.items[1]);
  const uses = [...library.sources.values()].flatMap((source) => library.symbolsOf(source).get(name) ?? []);
  // A `c:` function with parameters may be an event handler, which an installed application such as OpenDCL calls.
  const hasApplication = library.usesApplication(command.source);
  const hasSlash = parameterListOf(definition)?.items.some((item) => nameOf(item) === "/");
  if (hasSlash || hasApplication || uses.length > (library.program.definitions.get(name)?.size ?? 0))
    return { status: "unknown", findings: [notTried(words.calledAsFunction, locationOf(definition))] };
  const finding = { kind: "error", severity: "error", ...words.hasParameters, ...locationOf(definition) } as const;
  return { status: "fails", findings: [finding] };
}

/** Tries a command in several ways, until one does some work or meets a fault that is the routine's own. */
export function tryCommand(candidate: Candidate, hasLintErrors: boolean): Verdict {
  const untypeable = isTopLevel(candidate.command.definition) ? withParameters(candidate) : undefined;
  if (untypeable) return untypeable;
  const names = new Set<string>();
  const attempts: Attempt[] = [];
  const verdict = (status: Verdict["status"], tried: Attempt, findings: HealthFinding[]): Verdict => {
    const missing = [...tried.missingFiles].map(([path, site]) => missingFile(path, site, "warning"));
    const lacked = messages().editor.needsNames([...names].join(", "));
    const needs = { kind: "needs", severity: "warning", ...lacked } as const;
    const atLoad = [...tried.skipped.map(({ finding }) => finding), ...(tried.loadFault ? [tried.loadFault] : [])];
    const others = [...missing, ...(names.size > 0 ? [needs] : []), ...atLoad];
    return { status, findings: [...findings, ...others.map(asWarning)] };
  };
  for (const [setting, habits] of waysToTry(candidate, attempts)) {
    const tried = attemptWithNames(setting, habits, names);
    const obstacle = obstacleOf(tried);
    const faults = [obstacle, tried.error].map((failure) => failure && ownFault(failure, tried, candidate));
    const fault = tried.isDefined ? faults.find(Boolean) : tried.loadFault;
    if (fault) return verdict("fails", tried, [fault]);
    attempts.push(tried);
    const isSpent = attempts.reduce((sum, { steps }) => sum + steps, 0) > STEPS_PER_ATTEMPT;
    if ((!obstacle && tried.changedDrawing) || isSpent) break;
  }
  const clean = attempts.filter((tried) => tried.isDefined && !obstacleOf(tried));
  // An attempt that changed nothing counts as a run only if it was not cancelled, missed no file and has no lint errors.
  const ran =
    clean.find(({ changedDrawing }) => changedDrawing) ??
    clean.find((tried) => !tried.pressedEscape && !tried.missedFile && !hasLintErrors);
  const warnings = [...(ran?.warnings ?? []), ...(ran?.silentFailures.map(({ finding }) => finding) ?? [])];
  if (ran) return verdict("runs", ran, warnings.map(asWarning));
  const shown = (attempts.find((tried) => [obstacleOf(tried)].some((each) => each && isEngineLimit(each))) ??
    attempts[0]) as Attempt;
  if (shown.error && shown.answers.length > 0 && isAlwaysWrongType(attempts))
    return verdict("fails", shown, [shown.error.finding]);
  return verdict("unknown", shown, [whyUnknown(shown, candidate)]);
}
