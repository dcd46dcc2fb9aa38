// Checks labels that count, such as P001, P002. Their form and their order must hold for any number of entities.
import { groupBy } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { type Fields, isFields, Place } from "../../meaning/datum.ts";
import type { Outcome } from "../../meaning/outcome.ts";
import { doubt, type Fault } from "../experiment.ts";
import type { Attempt } from "../lab.ts";
import type { Profile } from "../profile.ts";

interface Label {
  /** Says which text of the result the label is, such as `attributes.NO.text`. */
  slot: string;
  text: string;
  position: Vec3;
  handle: string;
}

/** The form that all labels of one slot have. */
interface Series {
  prefix: string;
  first: number;
  step: number;
  /** The least number of digits. */
  width: number;
}

function labelsIn({ edits, added }: Outcome): Label[] {
  const attributesOf = (meaning: Fields | undefined): [string, unknown][] =>
    isFields(meaning?.attributes)
      ? Object.entries(meaning.attributes).map(([tag, attribute]) => [tag, isFields(attribute) && attribute.text])
      : [];
  const textsOf = (handle: string, meaning: Fields | undefined, kind: string): Label[] => {
    const position = meaning?.position;
    const slots: [string, unknown][] = [["text", meaning?.text], ...attributesOf(meaning)];
    return slots.flatMap(([slot, text]) =>
      typeof text === "string" && position instanceof Place
        ? [{ slot: `${kind} ${slot}`, text, position: position.xyz, handle }]
        : [],
    );
  };
  return [
    ...edits.flatMap(({ handle, after }) => textsOf(handle, after, "own")),
    ...added.flatMap(({ handle, meaning }) => textsOf(handle, meaning, `new ${meaning.layer}`)),
  ];
}

const digitsAfter = (prefix: string, { text }: Label): string =>
  text.startsWith(prefix) ? (/^\d+/.exec(text.slice(prefix.length))?.[0] ?? "") : "";

function seriesOf(labels: readonly Label[]): Series | undefined {
  const text = labels[0]?.text ?? "";
  for (const { index } of text.matchAll(/\d+/g)) {
    const prefix = text.slice(0, index);
    const digits = labels.map((label) => digitsAfter(prefix, label)).sort((a, b) => Number(a) - Number(b));
    const [first = "", second = ""] = digits;
    const step = Number(second) - Number(first);
    if (first && step > 0 && digits.every((each, at) => Number(each) === Number(first) + at * step))
      return { prefix, first: Number(first), step, width: first.startsWith("0") ? first.length : 0 };
  }
  return undefined;
}

/** An order of numbering: along one axis, and within a row or column along the other. A `secondWay` of 0 allows any order there. */
type Order = readonly [axis: 0 | 1, way: number, secondWay: number];
const ORDERS: Order[] = ([0, 1] as const).flatMap((axis) =>
  [1, -1].flatMap((way) => [1, -1, 0].map((second): Order => [axis, way, second])),
);

/** Whether the points come in that order. `slack` is how far apart two labels may be and still count as one row. */
function follows(points: readonly Vec3[], [axis, way, second]: Order, slack: number): boolean {
  return points.slice(1).every((point, at) => {
    const [along = 0, across = 0] = [axis, 1 - axis].map((each) => Number(point[each]) - Number(points[at]?.[each]));
    return Math.abs(along) > slack ? along * way > 0 : second === 0 || across * second > 0;
  });
}

function orderFault(usual: readonly Vec3[], labels: readonly Label[], attempt: Attempt): Fault | undefined {
  const size = (points: readonly Vec3[]): number =>
    Math.max(
      ...[0, 1].map(
        (axis) =>
          Math.max(...points.map((point) => Number(point[axis]))) -
          Math.min(...points.map((point) => Number(point[axis]))),
      ),
    );
  const likely = ORDERS.filter((order) =>
    [0, order[2] ? 0.1 : 0].some((share) => follows(usual, order, 1e-6 + share * size(usual))),
  );
  const points = labels.map(({ position }) => position);
  // The trial's rows lie far apart, so labels within a hundredth of the grid's size are in the same row.
  const isKept =
    likely.length === 0 ||
    likely.some((order) => follows(points, order, Math.min(size(points) / 100, size(usual) || 1)));
  return isKept ? undefined : doubt(attempt, messages().trials.differences.numbersOutOfOrder, labels[1]?.handle);
}

/** Finds a label that repeats or is no letter, as happens when a routine counts in letters past Z. */
function letterFault(labels: readonly Label[], attempt: Attempt): Fault | undefined {
  const odd = labels.find(
    ({ text }, at) =>
      !/\p{L}\P{L}*$/u.test(text) ||
      /[[\\\]^_`{|}~]$/.test(text) ||
      labels.findIndex((other) => other.text === text) < at,
  );
  return odd && doubt(attempt, messages().trials.differences.lettersRunOut(odd.text), odd.handle);
}

/** Checks the labels of an attempt against the fixture's. Gives null if the routine numbers nothing in the fixture. */
export function numberingFault(profile: Profile, attempt: Attempt): Fault | undefined | null {
  const isCounter = (slot: string): boolean =>
    new Set(
      profile.sources
        .flatMap(({ alone }) => labelsIn(profile.lab.attempt(alone).outcome).filter((label) => label.slot === slot))
        .map(({ text }) => text),
    ).size === 1;
  let found: undefined | null = null;
  for (const usual of groupBy(labelsIn(profile.usual.outcome), ({ slot }) => slot)) {
    const slot = usual[0]?.slot ?? "";
    if (usual.length < 2 || new Set(usual.map(({ text }) => text)).size < usual.length || !isCounter(slot)) continue;
    found = undefined;
    const labels = labelsIn(attempt.outcome).filter((label) => label.slot === slot);
    const series = seriesOf(usual);
    if (!series) {
      const fault = usual.every(({ text }) => /[A-Za-z]$/.test(text)) ? letterFault(labels, attempt) : undefined;
      if (fault) return fault;
      continue;
    }
    const inTurn = (all: readonly Label[]): Label[] =>
      all.toSorted((a, b) => Number(digitsAfter(series.prefix, a)) - Number(digitsAfter(series.prefix, b)));
    for (const [at, label] of inTurn(labels).entries()) {
      const expected = String(series.first + at * series.step).padStart(series.width, "0");
      const digits = digitsAfter(series.prefix, label);
      // Numbers may be padded to the width of the largest.
      const isPadded =
        digits === expected.padStart(String(series.first + (labels.length - 1) * series.step).length, "0");
      if (digits !== expected && !isPadded)
        return doubt(
          attempt,
          messages().trials.differences.numbersOtherwise(label.text, series.prefix + expected),
          label.handle,
        );
    }
    const fault = orderFault(
      inTurn(usual).map(({ position }) => position),
      inTurn(labels),
      attempt,
    );
    if (fault) return fault;
  }
  return found;
}
