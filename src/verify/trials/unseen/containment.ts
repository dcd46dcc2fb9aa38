// Trials for a routine that takes what lies inside an outline. The outline gets notches and bays, and an entity is put in and beside them.
import { messages } from "../../../base/messages/messages.ts";
import { curveOf } from "../../../drawing/objects/capabilities.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { curveBounds } from "../../../geometry/bounds.ts";
import { polyline } from "../../../geometry/curve.ts";
import { translation } from "../../../geometry/matrix.ts";
import { subtract, type Vec3 } from "../../../geometry/vector.ts";
import { factOf, Item, isPoint } from "../../rules/facts.ts";
import { differenceOf, type Experiment, faultOrDoubt } from "../experiment.ts";
import type { Attempt, Lab } from "../lab.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, type Step, withoutRules } from "../scene.ts";
import { reshapeEntity } from "./shapes.ts";

type Corner = readonly [x: number, y: number, bulge?: number];
type Probe = readonly [x: number, y: number, isInside: boolean];

// Corners and probes run from 0 to 1 across a square.
// biome-ignore format: a table
const OUTLINES = {
  square: { corners: [[0, 0], [1, 0], [1, 1], [0, 1]], probes: [[0.5, 0.5, true], [0.9, 0.1, true], [0.5, 1.1, false], [-0.1, 0.5, false]] },
  lShaped: { corners: [[0, 0], [1, 0], [1, 0.25], [0.25, 0.25], [0.25, 1], [0, 1]], probes: [[0.75, 0.75, false], [0.125, 0.25, true]] },
  slanted: { corners: [[0.5, 0], [1, 0.5], [0.5, 1], [0, 0.5]], probes: [[0.375, 0.5, true], [0.125, 0.125, false], [0.125, 1, false]] },
  bulged: { corners: [[0, 0, 1], [1, 0], [1, 1, -0.5], [0, 1]], probes: [[0.18, -0.31, true], [0.5, 0.9, false]] },
} as const satisfies Record<string, { corners: readonly Corner[]; probes: readonly Probe[] }>;

function* probed(profile: Profile, outline: Member, member: Member): Iterable<Experiment> {
  const { situations, differences, shapes } = messages().trials;
  const own = profile.lab.inspectEntity(outline.handle, (record, { drawing }) => curveOf(drawing, record));
  if (!own) return;
  const { min, max } = curveBounds(own);
  const size = Math.max(max[0] - min[0], max[1] - min[1]);
  const at = (x: number, y: number, z = min[2]): Vec3 => [min[0] + x * size, min[1] + y * size, z];
  const shaped = (corners: readonly Corner[]): Step => {
    const curve = polyline(
      corners.map(([x, y]) => at(x, y)),
      true,
    );
    const vertices = curve.vertices.map((vertex, index) => ({ ...vertex, bulge: corners[index]?.[2] ?? 0 }));
    return onEntity(outline.handle, (record, scene) => reshapeEntity(scene, record, () => ({ ...curve, vertices })));
  };
  const placed = (x: number, y: number): Step =>
    onEntity(member.handle, (record, { drawing }) => {
      const position = factOf(new Item(drawing, record), "position");
      if (isPoint(position)) transformEntity(drawing, record, translation(subtract(at(x, y, position[2]), position)));
    });
  const [both, farAway] = [profile.only(outline.handle, member.handle), placed(40, 70)];
  const counts = (lab: Lab, shape: Step, attempt: Attempt): boolean =>
    differenceOf(lab.attempt(both, shape, farAway, withoutRules), attempt, { ignores: ["position", "shape"] }) !==
    undefined;
  const square = shaped(OUTLINES.square.corners);
  const follows = ([x, y, isInside]: Probe): boolean =>
    counts(profile.lab, square, profile.lab.attempt(both, square, placed(x, y), withoutRules)) === isInside;
  if (!OUTLINES.square.probes.every(follows)) return;
  for (const name of ["lShaped", "slanted", "bulged"] as const) {
    const shape = shaped(OUTLINES[name].corners);
    for (const [x, y, isInside] of OUTLINES[name].probes) {
      const step = placed(x, y);
      yield {
        trial: name === "bulged" ? "bulges" : "concave",
        situation: situations.placed(shapes[name], member.type, isInside),
        judge(lab) {
          const attempt = lab.attempt(both, shape, step);
          const isPresent = lab.has(member.handle) && lab.has(outline.handle);
          const isMistaken = isPresent && !profile.isRuled && counts(lab, shape, attempt) !== isInside;
          return faultOrDoubt(attempt, isMistaken, differences.wrongSide(isInside), member.handle);
        },
      };
    }
  }
}

export function* insideOutlines(profile: Profile): Iterable<Experiment> {
  const concerned = [...profile.sources, ...profile.partners];
  const outline = concerned.find(({ type, closed }) => type === "polyline" && closed === "true");
  const member = concerned.find(({ family, type }) => family === "insert" || family === "text" || type === "point");
  if (outline && member && profile.isRelational) yield* probed(profile, outline, member);
}
