// A routine that has the fixture's own values written into it passes the checks, and is right nowhere else.

import { describeInput } from "../../autocad/input/queue.ts";
import { messages } from "../../base/messages/messages.ts";
import { curveOf } from "../../drawing/objects/capabilities.ts";
import { transformEntity } from "../../drawing/objects/transform.ts";
import { scaling } from "../../geometry/matrix.ts";
import { add } from "../../geometry/vector.ts";
import { quoteString } from "../../lisp/printer.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { atomsIn, type Node, textOf } from "../../lisp/syntax/tree.ts";
import { isNumber, numberOf, Real } from "../../lisp/values.ts";
import { numbersIn } from "../meaning/datum.ts";
import { replyDifference } from "../meaning/difference.ts";
import { NO_REPLY } from "../meaning/reply.ts";
import { factOf, Item, isPoint } from "../rules/facts.ts";
import { argumentsOf, type Given, isNumeral } from "../run/given.ts";
import { otherText } from "../spoil/answer.ts";
import { RUN_FILE } from "../task/run-call.ts";
import { differenceOf, doubt, type Experiment, faultAgainst } from "./experiment.ts";
import type { Attempt } from "./lab.ts";
import type { Profile } from "./profile.ts";
import { type Step, withoutRules } from "./scene.ts";
import { giving } from "./steps.ts";
import { namedEntries, remade, withoutTables } from "./stored/whole-drawing.ts";
import { figuresInReply } from "./unseen/figures.ts";

/** These digits belong to a unit or a sheet size, as in m2 and A3. */
const NOTATION = /(?<![A-Za-z\\])([cdkm]?m|M|ft|in|yd|A)\d/g;

function* otherHandles({ task, fixture }: Profile): Iterable<Experiment> {
  const atoms = parseSource(task.main.text, task.main.name).forms.flatMap(atomsIn);
  const named = atoms.find(({ value }) => typeof value === "string" && fixture.handles.includes(value.toUpperCase()));
  const step = remade((records) => records);
  if (!named) return;
  yield {
    trial: "other-handles",
    situation: messages().trials.situations.otherHandles(textOf(named)),
    judge(lab) {
      const fault = faultAgainst(lab.attempt(), lab.attempt(step));
      return fault && { ...fault, line: named.line };
    },
  };
}

const doubled: Step = (scene) => {
  for (const record of scene.entities()) scene.copy(record);
};

/** Scales every curve about its own middle. */
const grownBy =
  (factor: number): Step =>
  (scene) => {
    for (const record of scene.entities()) {
      const middle = factOf(new Item(scene.drawing, record), "middle");
      if (isPoint(middle) && curveOf(scene.drawing, record))
        transformEntity(scene.drawing, record, scaling(factor, middle));
      scene.reshaped(record);
    }
  };

/** The numbers that stand alone in the reply, and in the texts that the routine wrote and that were not there before. */
function statedNumbers({ outcome: { reply, edits, added } }: Attempt): number[] {
  const inText = (text: unknown): number[] => (String(text).match(/(?<![\w.])\d+(?![\w.])/g) ?? []).map(Number);
  const written = edits.flatMap(({ before, changed }) =>
    Object.entries(changed)
      .flatMap(([name, text]) => (name.endsWith("text") ? inText(text) : []))
      .filter((number) => !inText(before.text).includes(number)),
  );
  return [
    ...numbersIn(JSON.stringify([reply.value, reply.output, [...reply.files.values()]]).replace(NOTATION, "")).map(
      Number,
    ),
    ...written,
    ...added.flatMap(({ meaning }) => inText(meaning.text)),
  ];
}

/** Finds a report that stays the same whatever the drawing holds, or a count that stays the same when there is more or less to do. */
function fixedAnswer(profile: Profile): { sentence: string; number: number | undefined } | undefined {
  const { lab, usual, fixture, sources } = profile;
  const words = messages().trials.differences;
  const others = [
    lab.attempt(doubled, withoutRules),
    lab.attempt(grownBy(1.37), withoutRules),
    ...sources.map(({ alone }) => lab.attempt(alone)),
  ];
  const { reply, edits, added, selected } = usual.outcome;
  const takesNothing = fixture.given.length === 0 && argumentsOf(fixture.run).length === 0;
  const isUnread =
    takesNothing &&
    fixture.chosenSettings.size === 0 &&
    !differenceOf(usual, lab.attempt(profile.bare, withoutTables, withoutRules));
  const isAlike = (attempt: Attempt): boolean =>
    attempt.trouble !== undefined || !replyDifference(reply, attempt.outcome.reply);
  const said = JSON.stringify([reply.value, reply.output, [...reply.files.values()]]);
  const namesSeveral =
    new Set(
      sources.flatMap(({ layer, name }) => [layer, name]).filter((name) => name.length > 1 && said.includes(name)),
    ).size > 1;
  const [number] = statedNumbers(usual);
  // A routine that prints and returns nothing, such as a zoom, has no answer to write into its code.
  const isSilent = !replyDifference(reply, NO_REPLY);
  if (
    profile.onlyReports &&
    !isSilent &&
    selected.length === 0 &&
    (isUnread || (sources.length > 0 && (number !== undefined || namesSeveral) && others.every(isAlike)))
  )
    return { sentence: words.fixedReport, number: Array.isArray(reply.value) ? undefined : number };
  const values = edits.flatMap(({ changed }) => Object.values(changed).filter((value) => typeof value === "number"));
  const given = numbersIn(JSON.stringify([fixture.given.map(({ input }) => input), fixture.run, values])).map(Number);
  const varied = others.filter(
    ({ outcome }) => outcome.edits.length !== edits.length || outcome.added.length !== added.length,
  );
  const count = [edits.length, added.length].find(
    (each) =>
      each > 0 &&
      varied.length > 0 &&
      !given.includes(each) &&
      [usual, ...varied].every((attempt) => statedNumbers(attempt).includes(each)),
  );
  // Numbering starts at 1 however many there are.
  return count === undefined || (count === 1 && figuresInReply(reply).length === 0)
    ? undefined
    : { sentence: words.fixedCount(count), number: count };
}

function* fixedAnswers(profile: Profile): Iterable<Experiment> {
  const { lab, task, fixture } = profile;
  if (profile.findsNothing) return;
  if (fixture.handles.length === 0 && lab.inspect(({ drawing }) => namedEntries(drawing).length === 0)) return;
  const found = fixedAnswer(profile);
  const atoms = parseSource(task.main.text, task.main.name).forms.flatMap(atomsIn);
  const isWritten = (atom: Node): boolean => numbersIn(textOf(atom)).some((shown) => Number(shown) === found?.number);
  const { line } =
    atoms
      .filter(isWritten)
      .sort((a, b) => Number(typeof b.value === "string") - Number(typeof a.value === "string"))[0] ?? {};
  yield {
    trial: "fixed-answer",
    situation: messages().trials.situations.doubled,
    judge: (each) =>
      found && each === lab
        ? {
            attempt: lab.attempt(doubled, withoutRules),
            sentence: found.sentence,
            line,
            degree: line ? "wrong" : "doubt",
          }
        : undefined,
  };
}

/** Grows every curve slightly. A routine that lists the fixture's sizes then misses several sizes, while a limit excludes only one. */
function* fixedSizes(profile: Profile): Iterable<Experiment> {
  const { lab } = profile;
  const curves = profile.sources.filter(({ family }) => family === "curve").slice(0, 6);
  if (curves.length < 2 || profile.pointsAtEntities) return;
  const step = grownBy(1.003);
  const lengths = curves.map(({ handle }) =>
    lab.inspectEntity(handle, (record, { drawing }) => factOf(new Item(drawing, record), "length")),
  );
  const lost = new Set(
    lengths.filter((_, at) => !profile.takes(lab.attempt(curves[at]?.alone ?? step, step, withoutRules))),
  );
  const words = messages().trials;
  yield {
    trial: "fixed-sizes",
    situation: words.situations.grown,
    judge: (each) =>
      lost.size > 1 && each === lab ? doubt(lab.attempt(step, withoutRules), words.differences.fixedSizes) : undefined,
  };
}

/** Other values for a number, from near to far. A number that is a limit may have to change a lot before the result does. */
const otherNumbers = (number: number, isWhole: boolean): string[] =>
  [isWhole ? number + 1 : number * 1.1 + 1, number * 1000 + 7, isWhole ? Math.min(1, number - 1) : number / 1000].map(
    (other) => (isWhole ? String(other) : other.toFixed(6)),
  );

function othersOf(given: Given): Given[] {
  const { input, point, handles, kind } = given;
  if (handles || kind === "keyword" || kind === "dialog" || (typeof input !== "string" && !point) || input === "")
    return [];
  if (point) return [1, 1000, -1000].map((by) => ({ ...given, point: add(point, [7 * by, 3 * by, 0]) }));
  const text = String(input);
  const texts = isNumeral(text)
    ? otherNumbers(Number(text), !text.includes("."))
    : kind === "text"
      ? [otherText(text)]
      : [];
  return texts.map((other) => ({ ...given, input: other }));
}

/** Lists each answer and argument of the routine, with steps that put other values in its place. */
function variedInputs({ fixture: { given, run } }: Profile): Map<string, { shown: string; steps: Step[] }> {
  const varied = new Map<string, { shown: string; steps: Step[] }>();
  for (const [at, each] of given.slice(0, 20).entries()) {
    const steps = othersOf(each).map((other) => giving(at, other));
    varied.set(`input ${at}`, { shown: describeInput(each.input), steps });
  }
  for (const [at, argument] of (parseSource(run, RUN_FILE).forms[0]?.items.slice(1) ?? []).entries()) {
    const steps = atomsIn(argument)
      .slice(0, 6)
      .flatMap(({ value, start, end }) => {
        const others = isNumber(value)
          ? otherNumbers(numberOf(value), !(value instanceof Real))
          : typeof value === "string"
            ? [quoteString(otherText(value))]
            : [];
        return others.map(
          (other): Step =>
            (scene) => {
              scene.run = run.slice(0, start) + other + run.slice(end);
            },
        );
      });
    varied.set(`argument ${at}`, { shown: textOf(argument), steps });
  }
  return varied;
}

/** Finds an input that makes no difference in any case of the task. The finding is reported for the first case. */
export function* ignoredInputs(profiles: readonly Profile[]): Iterable<Experiment> {
  const words = messages().trials;
  const cases = profiles.map((profile) => ({ profile, varied: variedInputs(profile) }));
  const [first] = cases;
  for (const [
    key,
    {
      shown,
      steps: [step],
    },
  ] of first?.varied ?? []) {
    if (!step || !first) continue;
    const matters = cases.some(({ profile: { lab, usual }, varied }) =>
      varied.get(key)?.steps.some((each) => {
        const attempt = lab.attempt(each, withoutRules);
        return attempt.trouble || (!attempt.unanswered && differenceOf(usual, attempt));
      }),
    );
    yield {
      trial: "unused-input",
      situation: words.situations.otherThan(shown),
      judge: (lab) =>
        matters || lab !== first.profile.lab
          ? undefined
          : doubt(lab.attempt(step, withoutRules), words.differences.unusedInput),
    };
    if (cases.length < 2 || !first.profile.onlyReports || !isNumeral(shown.replaceAll('"', ""))) continue;
    // A routine that looks its result up in a table of the cases gives the same fallback, or an error, for every other input.
    const fallbacks = cases.flatMap(
      ({ profile, varied }) =>
        varied
          .get(key)
          ?.steps.slice(0, 2)
          .map((each) => profile.lab.attempt(each, withoutRules)) ?? [],
    );
    const isTable =
      fallbacks.every((each) => each.trouble || (fallbacks[0] && !differenceOf(fallbacks[0], each))) &&
      cases.some(({ profile }) => differenceOf(first.profile.usual, profile.usual));
    yield {
      trial: "answer-table",
      situation: words.situations.otherThan(shown),
      judge: (lab) =>
        isTable && matters && lab === first.profile.lab
          ? doubt(lab.attempt(step, withoutRules), words.differences.answerTable)
          : undefined,
    };
  }
}

export function* hardCoded(profile: Profile): Iterable<Experiment> {
  yield* otherHandles(profile);
  yield* fixedAnswers(profile);
  yield* fixedSizes(profile);
}
