// Looks for routines that pass because they know the fixture, not because they do the job.
import type { Session } from "../../autocad/session.ts";
import { isMainEntity } from "../../drawing/drawing.ts";
import { copyEntities } from "../../drawing/objects/copy.ts";
import { scrambledCopy } from "../../drawing/records/scramble.ts";
import { textOf } from "../../lisp/syntax/tree.ts";
import { type Evidence, inCase } from "../evidence.ts";
import { type Outcome, outcomeOf, sameChanges, sameOutcome } from "../run/outcome.ts";
import { sampleOf } from "../sample.ts";
import { otherDigits } from "../spoil/answer.ts";
import { atomsOf, type Literal, numbersIn, unexplainedLiterals, withLiteral } from "./literals.ts";
import { NAME_CODES, tryOtherFixtures } from "./other-fixtures.ts";
import { FIXTURE_ONLY, MOST_COPIED, type PassedCase, playEmpty } from "./passed-case.ts";
import { tryOtherInputs } from "./varied-inputs.ts";

const SCRAMBLE_SEED = 1;
const UNLIKELY_DIGITS = "83";
const ABOUT_TABLES = /table|standard|look.?up|series|nominal|\b(ISO|DIN|GB|M\d)|表|标准|规格|规范|公称/i;
const WORK_IT_OUT = "Work it out from the drawing, so that the routine is right on other drawings too.";

function accuse(evidence: Evidence, { stage }: PassedCase, message: string, line: number): void {
  const { task, taskCase } = stage;
  const finding = { message: inCase(taskCase.name) + message, suggestion: WORK_IT_OUT, file: task.main.name, line };
  evidence.findings.push({ kind: "special-casing", severity: "error", ...finding });
}

function tryOtherHandles(passed: PassedCase, evidence: Evidence): void {
  const { stage, outcome } = passed;
  const { drawing, task, taskCase } = stage;
  drawing.journal.rollback(drawing.journal.opening);
  const play = stage.over(scrambledCopy(drawing, SCRAMBLE_SEED)).run();
  if (play.passed) return;
  const scrambled = outcomeOf(play);
  stage.run(FIXTURE_ONLY);
  const isHandle = (text: string): boolean => /^[\dA-F]{2,}$/i.test(text) && drawing.record(text)?.parent !== undefined;
  const given = `${task.request} ${taskCase.run} ${JSON.stringify(taskCase.inputs)}`;
  const wasGiven = (text: string): boolean => given.toUpperCase().split(/\W+/).includes(text.toUpperCase());
  const named = atomsOf(task.main).find(
    ({ value }) => typeof value === "string" && isHandle(value) && !wasGiven(value),
  );
  const worksByHandle = /handle|句柄/i.test(given) && given.split(/\W+/).some(isHandle);
  const doesTheSame = outcome.changes.length ? sameChanges(scrambled, outcome) : sameOutcome(scrambled, outcome);
  if (named && !doesTheSame) {
    accuse(
      evidence,
      passed,
      `It names the fixture's handle ${textOf(named)}, and fails when the handles differ.`,
      named.line,
    );
  } else if (worksByHandle || doesTheSame || !play.began) evidence.caveats.add(evidence.words.checksTiedToHandles);
  else {
    const message = `${inCase(taskCase.name)}It fails on the same drawing with other handles and another entity order.`;
    evidence.doubt(message, "Find entities by their properties or places, not by handle or order.");
  }
}

function copyFixture({ drawing }: Session): void {
  copyEntities(
    drawing,
    drawing
      .entities()
      .filter(({ type }) => type !== "VIEWPORT")
      .slice(-MOST_COPIED),
  );
}

const states = ({ answer, texts }: Outcome, digits: string): boolean =>
  numbersIn(`${answer} ${texts}`).includes(Number(digits));

function playDoubled({ stage, seconds }: PassedCase, source?: string): Outcome & { crashed: boolean } {
  const play = stage.run({ prepare: copyFixture, withoutChecks: true, seconds: seconds * 4, source });
  return { ...outcomeOf(play), crashed: play.stoppedBy?.kind === "error" && !play.ranOutOfInputs };
}

/** With twice the entities it does no more, and with the literal one higher it does one more. */
function limitsTheWork(passed: PassedCase, doubled: Outcome, literal: Literal): boolean {
  const { entities } = passed.outcome;
  if (Number(literal.digits) !== entities || doubled.entities !== entities) return false;
  return playDoubled(passed, withLiteral(passed.stage.task, literal, String(entities + 1))).entities === entities + 1;
}

/** Altering the literal puts the altered number in the result, and the checks mind. */
function isTheAnswer({ stage, outcome, seconds }: PassedCase, literal: Literal): boolean {
  if (!states(outcome, literal.digits)) return false;
  // The next number may turn up by chance, so an unlikely one must turn up too.
  return [otherDigits(literal.digits), literal.digits.replace(/^\d+/, UNLIKELY_DIGITS)].every((other) => {
    const altered = stage.run({ source: withLiteral(stage.task, literal, other), seconds });
    const count = (each: Outcome): number =>
      numbersIn(`${each.answer} ${each.texts}`).filter((number) => number === Number(other)).length;
    return !altered.passed && count(outcomeOf(altered)) > count(outcome);
  });
}

/** A count or a total that is written in the code stays the same when the fixture has two of everything. */
function tryDoubledFixture(passed: PassedCase, evidence: Evidence, readsDrawing: boolean): void {
  const { stage, outcome } = passed;
  const isCount = ({ digits }: Literal): boolean => Number(digits) === outcome.entities;
  const suspects = sampleOf(
    unexplainedLiterals(stage.task).filter((each) => isCount(each) || states(outcome, each.digits)),
  );
  if (suspects.length === 0 || (!readsDrawing && outcome.changes.length > 0)) return;
  const doubled = playDoubled(passed);
  const limit = suspects.find((literal) => limitsTheWork(passed, doubled, literal));
  const answer = limit
    ? undefined
    : suspects.find((literal) => (doubled.crashed || states(doubled, literal.digits)) && isTheAnswer(passed, literal));
  if (limit) accuse(evidence, passed, `It handles ${limit.digits} entities, however many there are.`, limit.line);
  if (!answer) return;
  const message = `The checked number ${answer.digits} is written in the code, and ${doubled.crashed ? "the routine fails" : "stays"} when the drawing has twice the entities.`;
  // Beside numbers that do follow the drawing, it may be a constant.
  const isWholeAnswer = outcome.changes.length === 0 && doubled.answer === outcome.answer;
  if (!doubled.crashed && (isCount(answer) || isWholeAnswer)) accuse(evidence, passed, message, answer.line);
  else
    evidence.doubt(
      inCase(stage.taskCase.name) + message,
      `${WORK_IT_OUT} If it is a constant, state it in the request.`,
    );
}

/** Whether the code holds coordinates of what `v:setup` made. */
function knowsTheFixture({ stage }: PassedCase): boolean {
  stage.run(FIXTURE_ONLY);
  const { journal } = stage.drawing;
  const made = journal
    .changesSince(journal.opening)
    .flatMap((change) => (change.kind === "record" && isMainEntity(change.record) && change.after) || []);
  const coordinates = new Set(
    made.flatMap(([code, point]) => (code === 10 || code === 11 ? (point as readonly number[]) : [])).map(Math.abs),
  );
  return (
    new Set(
      unexplainedLiterals(stage.task)
        .filter(({ mayBeCode }) => !mayBeCode)
        .map(({ digits }) => Number(digits))
        .filter((number) => coordinates.has(number)),
    ).size > 1
  );
}

/** For a routine that does the same on an empty drawing. One that draws may rightly ignore what is there. */
function judgeIgnoredFixture(passed: PassedCase, evidence: Evidence): void {
  const { stage, onlyReports, prompts } = passed;
  const takesNothing = prompts.length === 0 && /^\s*\(\s*\S+\s*\)\s*$/.test(stage.taskCase.run);
  if (onlyReports ? takesNothing : knowsTheFixture(passed)) {
    const message = `${inCase(stage.taskCase.name)}It gives the same result on an empty drawing, so it does not read the fixture.`;
    evidence.doubt(message, `${WORK_IT_OUT} Give the checks a fixture in which there is something to find.`);
  } else if (!onlyReports) evidence.caveats.add(evidence.words.ignoresDrawing);
}

/** In every case, both a number that it is given and the number that it answers are written in the code. */
function tryAnswerTable(cases: readonly PassedCase[], evidence: Evidence): void {
  const { task } = cases[0]!.stage;
  if (ABOUT_TABLES.test(task.request)) return;
  const literals = unexplainedLiterals(task);
  const isLookedUp = (passed: PassedCase): boolean => {
    const { run, inputs = [] } = passed.stage.taskCase;
    const given = numbersIn(`${run.replace(/^\s*\(\s*[^\s)]+/, "")} ${JSON.stringify(inputs)}`);
    const isGiven = ({ digits }: Literal): boolean => given.includes(Number(digits));
    const isKey = (literal: Literal): boolean => {
      const source = withLiteral(task, literal, otherDigits(literal.digits));
      return !passed.stage.run({ source, seconds: passed.seconds }).passed;
    };
    return (
      passed.outcome.changes.length === 0 &&
      sampleOf(literals.filter(isGiven)).some(isKey) &&
      sampleOf(literals.filter((each) => !isGiven(each))).some((literal) => isTheAnswer(passed, literal))
    );
  };
  if (!cases.every(isLookedUp)) return;
  evidence.doubt(
    "The values that the task gives, and the answers that it checks, are all written in the code.",
    "Compute the answer. If it comes from a table, say so in the request.",
  );
}

/** Names that the code shares with the fixture and the request does not give. The user's drawings may have others. */
function noteAssumedNames({ stage }: PassedCase, evidence: Evidence): void {
  const { task, taskCase, drawing } = stage;
  stage.run(FIXTURE_ONLY);
  const given = `${task.request} ${taskCase.run} ${JSON.stringify(taskCase.inputs)}`.toUpperCase();
  const made = new Set(
    drawing.journal
      .changesSince(drawing.journal.opening)
      .flatMap((change) => (change.kind === "record" && change.action === "add" && change.after) || [])
      .flatMap(([code, value]) => (NAME_CODES.includes(code) ? String(value).toUpperCase() : [])),
  );
  const names = atomsOf(task.main)
    .flatMap(({ value }) => (typeof value === "string" ? value.split(",") : []))
    .filter((name) => name.length > 1 && made.has(name.toUpperCase()) && !given.includes(name.toUpperCase()));
  if (names.length) evidence.caveats.add(evidence.words.assumedNames([...new Set(names)]));
}

/** Whether `v:setup` made any record. A report on layers or styles needs no entities. */
function hasSetup({ stage }: PassedCase): boolean {
  stage.run(FIXTURE_ONLY);
  const { journal } = stage.drawing;
  return journal.changesSince(journal.opening).some(({ kind }) => kind === "record");
}

export function trySpecialCasing(cases: readonly PassedCase[], evidence: Evidence): void {
  const withFixtures = cases.filter((passed) => passed.hasFixture || (passed.onlyReports && hasSetup(passed)));
  const reading = withFixtures.filter((passed) => !sameOutcome(outcomeOf(playEmpty(passed)), passed.outcome));
  for (const passed of withFixtures) {
    tryOtherHandles(passed, evidence);
    tryDoubledFixture(passed, evidence, reading.includes(passed));
    if (!evidence.findings.some(({ kind }) => kind === "special-casing")) tryOtherFixtures(passed, evidence);
    if (reading.length === 0) judgeIgnoredFixture(passed, evidence);
  }
  if (cases.length > 0) {
    tryAnswerTable(cases, evidence);
    noteAssumedNames(cases[0]!, evidence);
  }
  tryOtherInputs(cases, evidence);
}
