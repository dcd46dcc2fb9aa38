// Draws one curve in two ways that a routine should not tell apart, and compares the results.

import { messages } from "../../../base/messages/messages.ts";
import { curveOf } from "../../../drawing/objects/capabilities.ts";
import { addCurve } from "../../../drawing/objects/curve-records.ts";
import { getProp, setProps } from "../../../drawing/objects/index.ts";
import { arc, type Curve, line, polyline } from "../../../geometry/curve.ts";
import { startPoint } from "../../../geometry/evaluate.ts";
import { curveLength } from "../../../geometry/measure.ts";
import { polylineAlong } from "../../../geometry/segments.ts";
import { add, ORIGIN, polar, toRadians, type Vec3, vec3 } from "../../../geometry/vector.ts";
import { changesNothing } from "../../meaning/outcome.ts";
import {
  asDoubt,
  differenceOf,
  type Experiment,
  faultAgainst,
  plainFault,
  survives,
  wordingOf,
} from "../experiment.ts";
import type { Attempt, Lab } from "../lab.ts";
import type { TrialName } from "../names.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, type Step, withoutRules } from "../scene.ts";

/** The fields in which a polyline differs from a line or an arc of the same shape. */
const HOW = { ignores: ["type", "closed", "width"] };

type Pair = readonly [Curve, Curve];

const drawnAs = ({ handle }: Member, curve: Curve): Step =>
  onEntity(handle, (record, scene) => {
    const { drawing } = scene;
    const made = addCurve(drawing, curve, { space: record.parent });
    setProps(drawing, made, { layer: getProp(drawing, record, "layer"), color: getProp(drawing, record, "color") });
    scene.reshaped(record);
    scene.replace(record, made);
  });

export function* sameCurves(profile: Profile): Iterable<Experiment> {
  const { situations } = messages().trials;
  const [source] = profile.specimens(1, ({ family, closed }) => family === "curve" && closed !== "true");
  const own = source && profile.lab.inspectEntity(source.handle, (record, { drawing }) => curveOf(drawing, record));
  if (!source || !own || own.kind === "ray" || profile.isRelational) return;
  const [from, length] = [startPoint(own), curveLength(own)];
  const at = (x: number, y: number, z = 0): Vec3 => add(from, [x * length, y * length, z * length]);
  const attemptsOf = (pair: Pair): ((lab: Lab) => [Attempt, Attempt]) => {
    const [first, second] = [drawnAs(source, pair[0]), drawnAs(source, pair[1])];
    return (lab) => [lab.attempt(source.alone, first, withoutRules), lab.attempt(source.alone, second, withoutRules)];
  };
  // An entity that the user picks is in every scene, so only the kind of result tells whether the routine refused it.
  const isTaken = (attempt: Attempt): boolean =>
    !plainFault(attempt) &&
    !attempt.unanswered &&
    (profile.picked.includes(source.handle)
      ? wordingOf(attempt) === wordingOf(profile.usual) && changesNothing(attempt.outcome) === profile.onlyReports
      : profile.takes(attempt));
  const areAlike = (pair: Pair): boolean => {
    const [first, second] = attemptsOf(pair)(profile.lab);
    return isTaken(first) && !differenceOf(first, second, HOW);
  };
  const alike = (trial: TrialName, situation: string, pair: Pair): Experiment => {
    const attempts = attemptsOf(pair);
    return {
      trial,
      situation,
      judge(lab) {
        const [first, second] = attempts(lab);
        if (isTaken(first) && isTaken(second)) return asDoubt(faultAgainst(first, second, HOW));
        return plainFault(first) ?? plainFault(second);
      },
    };
  };
  // Code that works with slopes divides by zero along the axes.
  for (const degrees of own.kind === "line" ? [0, 90, 180, 270] : []) {
    const end = add(from, vec3(polar(ORIGIN, toRadians(degrees), 1).map((axis) => Math.round(axis) * length)));
    yield survives("turned", situations.turned(source.type, degrees), source.alone, drawnAs(source, line(from, end)));
  }
  // A routine that treats a line and a straight polyline alike must do so for an arc and a slope too.
  if (areAlike([line(from, at(0.8, 0.6)), polyline([from, at(0.8, 0.6)])])) {
    const bend = arc(from, length / 2.2, toRadians(310), toRadians(436));
    yield alike("bulges", situations.asPolyline("arc"), [bend, polylineAlong([bend], false)]);
    const top = at(0.64, 0.48, 0.6);
    if (profile.onlyReports)
      yield alike("sloping", situations.asPolyline("line"), [line(from, top), polyline([from, top])]);
  }
  // If it does not matter from which end a slanting line is drawn, it must not matter for an upright one.
  const bothWays = (end: Vec3): Pair => [line(from, end), line(end, from)];
  if (areAlike(bothWays(at(0.8, 0.6)))) yield alike("turned", situations.drawnDownward, bothWays(at(0, 1)));
}
