// Trials with the fixture's entities at other sizes: near a limit, across a power of ten, and at sizes that are not round.
import { messages } from "../../../base/messages/messages.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { curveOf } from "../../../drawing/shapes/shape.ts";
import { scaling, translation } from "../../../geometry/matrix.ts";
import { numbersIn } from "../../meaning/datum.ts";
import { linesOf } from "../../meaning/reply.ts";
import { factOf, Item } from "../../rules/facts.ts";
import { doubt, type Experiment, faultOrDoubt, plainFault } from "../experiment.ts";
import type { Attempt, Lab } from "../lab.ts";
import { type Member, type Profile, traitsOf } from "../profile.ts";
import { onEntity, type Step, withoutRules } from "../scene.ts";
import { resize } from "../variants/geometry.ts";
import { figuresInReply } from "./figures.ts";
import { RESHAPINGS, reshapeEntity } from "./shapes.ts";
import { namesIn, OPEN_CURVES, replacedBy, type StandIn } from "./stand-ins.ts";

/** At one of these scales, two numbers that differ by half or more get different numbers of digits. */
const GROWTHS = [1.5, 2, 3, 4, 6, 8];
const COPIES = 14;

const measureOf = (lab: Lab, { handle }: Member, prop: string, ...steps: Step[]): number =>
  Number(
    lab.inspectEntity(handle, (record, { drawing }) => factOf(new Item(drawing, record), prop), ...steps) ?? Number.NaN,
  );

const scaledBy = (handle: string, factor: number): Step =>
  onEntity(handle, (record, scene) => resize(record, scene, factor));

/**
 * Where length alone tells the taken curves from those that are left, a long curve must count as long whatever its shape.
 * A routine that measures from end to end takes a curled one for short.
 */
function* thresholds(profile: Profile): Iterable<Experiment> {
  const { lab, members, sources } = profile;
  const words = messages().trials;
  const left = members.filter(
    (member) =>
      !member.isTaken && member.family === "curve" && sources.some((source) => traitsOf(source) === traitsOf(member)),
  );
  if (profile.isRuled || left.length === 0) return;
  const lengths = new Map([...sources, ...left].map((member) => [member, measureOf(lab, member, "length")]));
  const lengthOf = (member: Member): number => Number(lengths.get(member));
  const byLength = [...lengths.keys()].sort((a, b) => lengthOf(a) - lengthOf(b));
  const [short] = byLength;
  const long = byLength.filter(({ isTaken }) => isTaken !== short?.isTaken);
  const [model] = long;
  if (!short || !model || byLength.at(-long.length) !== model) return;
  const length = lengthOf(model);
  const countsAsLong = (attempt: Attempt): boolean => profile.takes(attempt) === model.isTaken;
  // The lengths may differ by chance. Length does decide if the long curve is treated otherwise once it is made short.
  if (countsAsLong(lab.attempt(model.alone, scaledBy(model.handle, lengthOf(short) / length)))) return;
  const curled = onEntity(model.handle, (record, scene) => {
    if (curveOf(scene.drawing, record))
      for (const { reshape } of RESHAPINGS.filter(({ name }) => name === "majorArc" || name === "bulged"))
        reshapeEntity(scene, scene.entity(model.handle) ?? record, reshape);
  });
  for (const kind of [...namesIn(OPEN_CURVES), "closed polyline"] as StandIn[]) {
    const shaped = [replacedBy(model.handle, kind), curled];
    const step = scaledBy(model.handle, length / measureOf(lab, model, "length", ...shaped));
    // A type that the routine leaves at any length says nothing about the limit.
    if (model.isTaken && !profile.takes(lab.attempt(model.alone, ...shaped, step, scaledBy(model.handle, 50))))
      continue;
    yield {
      trial: "limits",
      situation: words.situations.having(words.kinds[kind], "length", String(Number(length.toPrecision(6)))),
      judge(each) {
        const attempt = each.attempt(model.alone, ...shaped, step);
        const sentence = model.isTaken
          ? words.differences.skips(words.kinds[kind])
          : words.differences.takesAtThatLength(model.type);
        const isMistaken = each.has(model.handle) && !countsAsLong(attempt);
        return faultOrDoubt(attempt, isMistaken, sentence, model.handle);
      },
    };
  }
}

/** The numbers of each row that the routine printed, returned or wrote. */
function rowsOfNumbers({ outcome: { reply } }: Attempt): number[][] {
  const lines = [reply.output, ...reply.files.values()].flatMap(linesOf);
  const items = Array.isArray(reply.value) ? reply.value.map((item) => JSON.stringify(item).replaceAll(",", " ")) : [];
  const rows = [...lines, ...items].map((line) => numbersIn(line).map(Number)).filter((row) => row.length > 0);
  // A last line with fewer numbers is a total.
  return rows.filter((row, at) => at < rows.length - 1 || row.length === rows[0]?.length);
}

/** Rows that are sorted by a measure must stay sorted when everything is larger. Sorted as text, 12 comes before 8. */
function* orderOfSizes({ usual, sources, pointsAtEntities }: Profile): Iterable<Experiment> {
  const words = messages().trials;
  const sortedColumns = (rows: number[][]): string[] =>
    [...(rows[0]?.keys() ?? [])].flatMap((at) =>
      [1, -1].flatMap((sign) => {
        const column = rows.map((row) => sign * Number(row[at]));
        return new Set(column).size > 1 &&
          column.every((value, index) => index === 0 || value >= Number(column[index - 1]))
          ? `${at} ${sign}`
          : [];
      }),
    );
  const columns = sortedColumns(rowsOfNumbers(usual));
  const isTable = new Set(rowsOfNumbers(usual).map(({ length }) => length)).size === 1;
  if (sources.length < 2 || pointsAtEntities || !isTable) return;
  for (const factor of columns.length > 0 ? GROWTHS : []) {
    const step: Step = (scene) => scene.transform(scaling(factor));
    yield {
      trial: "number-order",
      situation: words.situations.scaled(factor),
      judge(lab) {
        const [before, attempt] = [lab.attempt(), lab.attempt(step)];
        const [was, now] = [rowsOfNumbers(before), rowsOfNumbers(attempt)];
        const isUnsorted =
          was.length === now.length &&
          sortedColumns(was).some(
            (column) =>
              columns.includes(column) &&
              !sortedColumns(now).includes(column) &&
              new Set(now.map((row) => row[Number.parseInt(column, 10)])).size > 1,
          );
        return faultOrDoubt(attempt, isUnsorted, words.differences.ranksAsText);
      },
    };
  }
}

/** Finds a total that adds up rounded values. Running on the same entity ten times as large reveals the unrounded value. */
function* roundedParts(source: Member): Iterable<Experiment> {
  const words = messages().trials;
  const { handle, alone } = source;
  const copied = onEntity(handle, (record, scene) => {
    const { reach } = scene;
    for (let count = 1; count < COPIES; count++)
      transformEntity(scene.drawing, scene.copy(record), translation([count * reach, 0, 0]));
  });
  for (const factor of [1.0731, 1.2917, 0.8353]) {
    const [odd, enlarged] = [scaledBy(handle, factor), scaledBy(handle, 10)];
    yield {
      trial: "many",
      situation: words.situations.many(COPIES),
      judge(lab) {
        const figures = (...steps: Step[]) => new Map(figuresInReply(lab.attempt(alone, odd, ...steps).outcome.reply));
        const [one, large, all] = [figures(), figures(enlarged, withoutRules), figures(copied)];
        const attempt = lab.attempt(alone, odd, copied);
        for (const [path, { value, unit, shown }] of all) {
          const single = Number(one.get(path)?.value);
          const exact = [10, 100]
            .map((growth) => Number(large.get(path)?.value) / growth)
            .find((each) => Math.abs(each - single) <= 0.6 * unit);
          const isSumOfRounded = single > 20 * unit && Math.abs(value - COPIES * single) < unit / 2;
          if (exact !== undefined && isSumOfRounded && Math.abs(value - COPIES * exact) > 2 * unit)
            return doubt(
              attempt,
              words.differences.addsRounded(shown, String(Number((COPIES * exact).toPrecision(8)))),
            );
        }
        return plainFault(attempt);
      },
    };
  }
}

export function* otherSizes(profile: Profile): Iterable<Experiment> {
  yield* thresholds(profile);
  yield* orderOfSizes(profile);
  if (figuresInReply(profile.usual.outcome.reply).length === 0 || profile.picked.length > 0) return;
  for (const source of profile.specimens(1, ({ family }) => family === "curve" || family === "other"))
    yield* roundedParts(source);
}
