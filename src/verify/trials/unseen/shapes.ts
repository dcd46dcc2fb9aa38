// Trials with shapes that the fixture lacks: arcs in polylines, inner corners, slopes and other numbers.
import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { curveOf } from "../../../drawing/objects/capabilities.ts";
import { replaceCurve } from "../../../drawing/objects/curve-records.ts";
import { shownText, textsOf } from "../../../drawing/objects/index.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { curveBounds } from "../../../geometry/bounds.ts";
import { type Curve, line, type Polyline, polyline } from "../../../geometry/curve.ts";
import { translation } from "../../../geometry/matrix.ts";
import { add, distance, toRadians, type Vec3 } from "../../../geometry/vector.ts";
import { numbersIn } from "../../meaning/datum.ts";
import { doubt, type Experiment, faultOrDoubt, plainFault } from "../experiment.ts";
import type { Lab } from "../lab.ts";
import type { TrialName } from "../names.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, rewritten, type Scene, type Step } from "../scene.ts";
import { likeShown } from "./figures.ts";
import type { Habits } from "./habits.ts";

/** Changes the shape of a curve. Gives undefined if the change does not apply to that kind of curve. */
type Reshape = (curve: Curve) => Curve | undefined;

const ofPolyline =
  (change: (curve: Polyline) => Curve | undefined): Reshape =>
  (curve) =>
    curve.kind === "polyline" && curve.vertices.length > 1 ? change(curve) : undefined;

const bulged = (at: number, bulge: number): Reshape =>
  ofPolyline((curve) => {
    const index = at < 0 ? curve.vertices.length - (curve.closed ? 1 : 2) : at;
    return {
      ...curve,
      vertices: curve.vertices.map((vertex, each) => (each === index ? { ...vertex, bulge } : vertex)),
    };
  });

export const majorArc: Reshape = (curve) =>
  curve.kind === "arc" && curve.endAngle - curve.startAngle < 6
    ? { ...curve, startAngle: toRadians(200), endAngle: toRadians(470.7) }
    : undefined;

/** Gives a closed polyline another outline in the same bounding box. Corners run from 0 to 1 across the box, from corner `start`. */
const outlined = (shares: readonly (readonly [number, number])[], start = 0): Reshape =>
  ofPolyline((curve) => {
    const { min, max } = curveBounds(curve);
    const points = shares.map(
      ([x, y]): Vec3 => [min[0] + x * (max[0] - min[0]), min[1] + y * (max[1] - min[1]), min[2]],
    );
    return curve.closed ? polyline([...points.slice(start), ...points.slice(0, start)], true) : undefined;
  });

// biome-ignore format: a table
const OUTLINES = {
  L: [[0, 0], [1, 0], [1, 0.35], [0.35, 0.35], [0.35, 1], [0, 1]],
  U: [[0, 0], [1, 0], [1, 1], [0.72, 1], [0.72, 0.28], [0.28, 0.28], [0.28, 1], [0, 1]],
  slanted: [[0, 0.1], [0.9, 0], [1, 0.7], [0.45, 1], [0.1, 0.8]],
} as const;

export const RESHAPINGS: readonly {
  trial: TrialName;
  name: keyof ReturnType<typeof messages>["trials"]["shapes"];
  reshape: Reshape;
}[] = [
  { trial: "bulges", name: "bulged", reshape: bulged(0, 0.3) },
  { trial: "bulges", name: "bulged", reshape: bulged(-1, -0.25) },
  { trial: "bulges", name: "majorArc", reshape: majorArc },
  {
    trial: "closed-flag",
    name: "closed",
    reshape: ofPolyline((curve) =>
      curve.closed || curve.vertices.length < 3 ? undefined : { ...curve, closed: true },
    ),
  },
  {
    trial: "closed-flag",
    name: "opened",
    reshape: ofPolyline((curve) => (curve.closed ? { ...curve, closed: false } : undefined)),
  },
  ...[0, 2, 3].map((start) => ({ trial: "concave", name: "lShaped", reshape: outlined(OUTLINES.L, start) }) as const),
  { trial: "concave", name: "uShaped", reshape: outlined(OUTLINES.U) },
  { trial: "concave", name: "slanted", reshape: outlined(OUTLINES.slanted) },
  {
    trial: "sloping",
    name: "sloping",
    reshape: (curve) =>
      curve.kind === "line"
        ? line(curve.start, add(curve.end, [0, 0, 0.3 * distance(curve.start, curve.end)]))
        : undefined,
  },
  {
    trial: "other-values",
    name: "doubledVertex",
    reshape: ofPolyline((curve) => ({
      ...curve,
      vertices: curve.vertices.flatMap((vertex, at) => (at === 1 ? [{ ...vertex, bulge: 0 }, vertex] : [vertex])),
    })),
  },
];

export function reshapeEntity(scene: Scene, record: DrawingRecord, reshape: Reshape): void {
  const curve = curveOf(scene.drawing, record);
  const changed = curve && reshape(curve);
  if (!changed) return;
  scene.reshaped(record);
  scene.replace(record, replaceCurve(scene.drawing, record, changed));
}

/** Changes one entity, and checks that the routine still treats it as it treats the fixture's. With `mustTake`, it may not skip it. */
function judgedByHabits(
  profile: Profile,
  habits: Habits,
  source: Member,
  trial: TrialName,
  situation: string,
  step: Step,
  mustTake: boolean,
): Experiment {
  return {
    trial,
    situation,
    judge(lab) {
      const attempt = lab.attempt(source.alone, step);
      const isTaken = profile.picked.includes(source.handle) || profile.takes(attempt);
      const isLeft = !isTaken && mustTake && !profile.isRuled && lab.has(source.handle);
      return (
        plainFault(attempt) ??
        (isLeft
          ? doubt(attempt, messages().trials.differences.skips(source.type), source.handle)
          : isTaken
            ? habits.fault(lab, attempt, source)
            : undefined)
      );
    },
  };
}

function* reshaped(profile: Profile, habits: Habits, source: Member): Iterable<Experiment> {
  const curve = profile.lab.inspectEntity(source.handle, (record, { drawing }) => curveOf(drawing, record));
  for (const { trial, name, reshape } of RESHAPINGS.filter((each) => curve && each.reshape(curve))) {
    const step = onEntity(source.handle, (record, scene) => reshapeEntity(scene, record, reshape));
    // A routine that edits an entity may find nothing to change in another shape.
    const mustTake =
      (trial === "bulges" || trial === "concave") &&
      !profile.edits(source) &&
      !profile.isRelational &&
      profile.takesAllLike(source);
    yield judgedByHabits(profile, habits, source, trial, messages().trials.shapes[name], step, mustTake);
  }
}

/** Rewrites the first number of each text that the entity holds. */
export function renumber(scene: Scene, record: DrawingRecord, other: (shown: string) => string): void {
  for (const slot of textsOf(scene.drawing, record)) {
    const [first] = numbersIn(shownText(slot));
    if (first && shownText(slot) === slot.content)
      slot.write(slot.content.replace(first, other(first)).replace("+-", "-"));
  }
}

function* otherNumbers(profile: Profile, habits: Habits, source: Member): Iterable<Experiment> {
  const { situations } = messages().trials;
  const texts =
    profile.lab.inspectEntity(source.handle, (record, { drawing }) => textsOf(drawing, record).map(shownText)) ?? [];
  const [first] = texts.flatMap(numbersIn);
  for (const value of first ? [9, 99, 12_345, ...(first.includes(".") ? [0.4, 0, -0.4, -0.9, -1.6] : [])] : []) {
    const step = onEntity(source.handle, (record, scene) => renumber(scene, record, likeShown(value)));
    const mustTake = value <= 0 && habits.shiftsNumbers;
    yield judgedByHabits(
      profile,
      habits,
      source,
      "other-values",
      situations.numbered(source.type, value),
      step,
      mustTake,
    );
  }
  for (const [x, y] of [
    [-0.38, -0.71],
    [-0.64, -0.17],
  ] as const) {
    const step = onEntity(source.handle, (record, scene) => {
      const { max } = scene.box;
      scene.reshaped(record);
      transformEntity(
        scene.drawing,
        record,
        translation([x - Math.ceil(max[0]) - 1200, y - Math.ceil(max[1]) - 300, 0]),
      );
    });
    if (!profile.fixture.given.some(({ point, handles }) => point && !handles))
      yield judgedByHabits(profile, habits, source, "other-values", situations.belowZero, step, false);
  }
}

/** A routine that replaces a phrase must replace it everywhere in a text, and not only the first time. */
function* repeatedText(profile: Profile, source: Member): Iterable<Experiment> {
  const textsIn = (lab: Lab, ...steps: Step[]): [string, string] | undefined => {
    const edit = lab.attempt(source.alone, ...steps).outcome.edits.find(({ handle }) => handle === source.handle);
    return typeof edit?.changed.text === "string" ? [String(edit.before.text), edit.changed.text] : undefined;
  };
  const [before = "", after = ""] = textsIn(profile.lab) ?? [];
  const within = (pattern: (text: string) => string): Step => rewritten(source.handle, pattern);
  const framed = (text: string): string => `~ ${text} ~`;
  // It is a replacement if words change, and text added on both sides stays as it is.
  // So is a change to a number that the routine finds by the word before it, as in "IL 12.345".
  const isFoundByWord = (): boolean =>
    before !== after &&
    !textsIn(
      profile.lab,
      within((text) => text.replace(/\p{L}+/gu, "ZQV")),
    );
  const isReplacement =
    (before.replace(/[\d.]/g, "") !== after.replace(/[\d.]/g, "") || isFoundByWord()) &&
    textsIn(profile.lab, within(framed))?.[1] === framed(after);
  if (!isReplacement || profile.isRuled) return;
  const twice = (text: string): string => `${text} / ${text}`;
  const step = within(twice);
  yield {
    trial: "repeated-text",
    situation: messages().trials.situations.saying(source.type, twice(before)),
    judge(lab) {
      const [attempt, now] = [lab.attempt(source.alone, step), textsIn(lab, step)?.[1]];
      const sentence = messages().trials.differences.changedOtherwise(
        source.type,
        "text",
        JSON.stringify(now),
        JSON.stringify(twice(after)),
      );
      return faultOrDoubt(attempt, now !== undefined && now !== twice(after), sentence, source.handle);
    },
  };
}

export function* otherShapes(profile: Profile, habits: Habits): Iterable<Experiment> {
  const curves = profile.specimens(4, ({ family }) => family === "curve");
  for (const source of curves) yield* reshaped(profile, habits, source);
  // A text with codes, such as %%p0.000, cannot be renumbered, so a plain one is preferred.
  const isPlain = ({ handle }: Member): boolean | undefined =>
    profile.lab.inspectEntity(handle, (record, { drawing }) =>
      textsOf(drawing, record).every((slot) => shownText(slot) === slot.content),
    );
  for (const source of new Set([...profile.specimens(2), ...profile.specimens(1, (each) => isPlain(each) === true)])) {
    yield* otherNumbers(profile, habits, source);
    if (source.family === "text") yield* repeatedText(profile, source);
  }
}
