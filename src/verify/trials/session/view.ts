// Trials under another UCS, with running snaps, zoomed in, and with a layout current.
import { pixelSize, toUser, ucsOf } from "../../../autocad/coordinates.ts";
import { messages } from "../../../base/messages/messages.ts";
import { createEntity } from "../../../drawing/objects/index.ts";
import { extentsOf } from "../../../drawing/shapes/shape.ts";
import { USUAL_SNAPS } from "../../../drawing/variables/system.ts";
import { boxOf, isEmptyBox } from "../../../geometry/box.ts";
import { invert, type Matrix, multiply, rotation, translation } from "../../../geometry/matrix.ts";
import { add, distance, midpoint, negate, scale, subtract, toRadians, type Vec3 } from "../../../geometry/vector.ts";
import { transformedOutcome } from "../../meaning/outcome.ts";
import { argumentsOf } from "../../run/given.ts";
import { drawingRules, selectorOf } from "../../run/scope.ts";
import { sampleOf } from "../../sample.ts";
import type { Task } from "../../task/task.ts";
import {
  asDoubt,
  doubt,
  type Experiment,
  type Fault,
  faultAgainst,
  makesNoDifference,
  refusesCleanly,
  survives,
} from "../experiment.ts";
import type { Attempt, Lab } from "../lab.ts";
import type { Profile } from "../profile.ts";
import { type Step, withoutRules, withRules } from "../scene.ts";
import { SPARE_NAME } from "../steps.ts";

const UCS_TURNS = [30, 120];
const [ENDPOINT, MIDPOINT_AND_NODE] = [1, 10];

/** The new UCS is `matrix` applied to the present one. */
const withUcs =
  (matrix: Matrix): Step =>
  (scene) => {
    const { origin, x, y } = multiply(matrix, ucsOf(scene.session));
    const view = scene.session.variables.point("VIEWCTR");
    scene.set("UCSORG", origin);
    scene.set("UCSXDIR", x);
    scene.set("UCSYDIR", y);
    scene.session.variables.store("VIEWCTR", toUser(scene.session, view));
    scene.followsRules = false;
  };

const seenThrough = (attempt: Attempt, matrix: Matrix): Attempt => ({
  ...attempt,
  outcome: transformedOutcome(attempt.outcome, matrix),
});

/** A routine with no entity, point or file to take a place from may draw from the origin of either the world or the UCS. */
const hasNoPlace = ({ fixture, sources, usual }: Profile): boolean =>
  (sources.length === 0 && usual.observations.files.size === 0 && !fixture.given.some(({ point }) => point)) ||
  argumentsOf(fixture.run).some(Array.isArray);

function* movedUcs(profile: Profile): Iterable<Experiment> {
  // The UCS moves by half an entity's size, so that a point that is not converted lands inside the entity or on its other side.
  const half = profile.lab.inspect((scene) => {
    const record = scene.entity(profile.sources[0]?.handle ?? "0");
    const box = record ? extentsOf(scene.drawing, [record]) : scene.box;
    const size = isEmptyBox(box) ? 0 : distance(box.min, box.max);
    return size > 0 ? add(scale(subtract(box.max, box.min), 0.5), [size / 50, size / 40, 0]) : ([37, 21, 0] as Vec3);
  });
  const shift: Vec3 = [Number(half[0].toPrecision(3)), Number(half[1].toPrecision(3)), 0];
  // A user gives points in the plane of the UCS, so it is raised only where there are none.
  const rise = profile.fixture.given.some(({ point }) => point) ? 0 : shift[0];
  for (const by of [shift, negate(shift), add(scale(shift, 9), [0, 0, rise])]) {
    const [matrix, how] = [translation(by), { ignores: ["contents"] }];
    const step = withUcs(matrix);
    yield {
      trial: "moved-ucs",
      situation: messages().trials.situations.movedUcs(
        by
          .slice(0, by[2] ? 3 : 2)
          .map((axis) => Number(axis.toPrecision(6)))
          .join(","),
      ),
      judge(lab) {
        const fault = faultAgainst(lab.attempt(), lab.attempt(step), how);
        return fault &&
          hasNoPlace(profile) &&
          !faultAgainst(lab.attempt(), seenThrough(lab.attempt(step), invert(matrix)), how)
          ? undefined
          : fault;
      },
    };
  }
}

/** Under a turned UCS, new entities may line up with the world's axes or with the UCS, but must lie where the user pointed. */
function rotatedUcs(profile: Profile, degrees: number): Experiment {
  const turn = rotation(toRadians(degrees));
  const step = withUcs(turn);
  const situation = messages().trials.situations.rotatedUcs(degrees);
  if (profile.rulesDecide("rotated-ucs")) return survives("rotated-ucs", situation, step, withRules);
  const turnedBack: Step = (scene) => scene.transform(invert(turn));
  const how = { ignores: ["contents", "direction", "angle"] };
  const isInserting = profile.usual.outcome.added.every(({ meaning }) => meaning.type === "insert");
  return {
    trial: "rotated-ucs",
    situation,
    judge(lab) {
      const attempt = lab.attempt(step);
      const fault = faultAgainst(lab.attempt(), attempt, how);
      const unlikeTurned = (ignores: string[]): Fault | undefined =>
        faultAgainst(seenThrough(lab.attempt(turnedBack, withoutRules), turn), attempt, {
          ignores,
          allowsNumber: () => true,
        });
      if (!fault || unlikeTurned(how.ignores)) return fault;
      // The routine follows the UCS. That is natural for points that the user gives, and blocks must then turn with it too.
      if (!profile.fixture.given.some(({ point }) => point) && !hasNoPlace(profile)) return asDoubt(fault);
      return isInserting ? asDoubt(unlikeTurned(["contents"])) : undefined;
    },
  };
}

/** Puts the end of a short line within the aperture of each point that the routine gave to a command. */
function objectSnaps({ usual, fixture }: Profile): Experiment[] {
  if (!usual.observations.variables.has("OSMODE")) return [];
  const planted: Step = (scene) => {
    const { session, drawing } = scene;
    const reach = session.variables.number("APERTURE") * pixelSize(session);
    const isNearPick = (point: Vec3): boolean =>
      fixture.given.some((given) => given.handles && given.point && distance(given.point, point) < 2 * reach);
    for (const point of sampleOf(usual.observations.points).filter((each) => !isNearPick(each))) {
      const start = add(point, [0.55 * reach, 0.35 * reach, 0]);
      createEntity(drawing, "line", { start, end: add(start, [0.1 * reach, 0.2 * reach, 0]), layer: SPARE_NAME });
    }
    // The user types exact coordinates, which no snap moves.
    scene.given = scene.given.map((each) => (each.point && !each.handles ? { ...each, input: "" } : each));
    scene.followsRules = false;
  };
  const snaps =
    (mode: number): Step =>
    (scene) =>
      scene.set("OSMODE", mode);
  const off = snaps(0);
  // Endpoint alone is tried too, since with more snaps on, the point may snap back to an entity that it already lies on.
  return [ENDPOINT, USUAL_SNAPS | MIDPOINT_AND_NODE].map(snaps).map((on) => ({
    trial: "object-snaps",
    situation: messages().trials.titles["object-snaps"],
    variable: "OSMODE",
    judge: (lab) => faultAgainst(lab.attempt(planted, off), lab.attempt(planted, on)),
  }));
}

/** Zooms in until the screen shows what the user points at, and as little else as possible. */
const zoomedIn: Step = (scene) => {
  const { session } = scene;
  const pointedAt = scene.given
    .flatMap(({ handles = [], point }) => (point ? [] : handles))
    .flatMap((handle) => scene.entity(handle) ?? []);
  const chosen = extentsOf(scene.drawing, pointedAt);
  const points = [
    ...scene.given.flatMap(({ point }) => (point ? [point] : [])),
    ...(isEmptyBox(chosen) ? [] : [chosen.min, chosen.max]),
  ];
  const { min, max } = boxOf(points.length ? points : [add(scene.box.max, [2 * scene.reach, 2 * scene.reach, 0])]);
  scene.set("VIEWCTR", toUser(session, midpoint(min, max)));
  scene.set(
    "VIEWSIZE",
    Math.max(1.1 * distance(min, max), points.length ? session.variables.number("VIEWSIZE") : scene.reach / 100),
  );
  session.seesOnlyScreen = true;
  scene.followsRules = false;
};

const inLayout: Step = (scene) => {
  scene.set("TILEMODE", 0);
  scene.drawing.variables.set("CVPORT", undefined);
  scene.followsRules = false;
};

/** Whether `mayChange` or a rule says in which space new entities go. */
const namesSpace = (task: Task): boolean =>
  task.rules.some(({ adds }) => adds?.some((spec) => "space" in spec)) ||
  drawingRules(task).some(
    (rule) =>
      rule.action === "add" &&
      selectorOf(rule).terms.some(({ clauses }) => clauses.some(({ name }) => name === "space")),
  );

function judgeInLayout(profile: Profile, lab: Lab): Fault | undefined {
  const [usual, attempt] = [lab.attempt(), lab.attempt(inLayout)];
  // A routine that works from no entity of the model may draw in whichever space is current.
  const how = profile.sources.length === 0 ? { ignores: ["space"] } : {};
  const fault = faultAgainst(usual, attempt, how);
  const inModel =
    profile.isGivenPlace &&
    !namesSpace(profile.task) &&
    attempt.outcome.added.find(({ meaning }) => meaning.space === usual.outcome.added[0]?.meaning.space);
  if (!fault && inModel) return doubt(attempt, messages().trials.differences.drawsElsewhere, inModel.handle);
  const isEmptyHanded = !faultAgainst(lab.attempt(profile.bare), attempt);
  return fault && !isEmptyHanded && refusesCleanly(usual, attempt) ? undefined : fault;
}

export function* otherViews(profile: Profile): Iterable<Experiment> {
  const { usual, fixture, lab } = profile;
  const { titles } = messages().trials;
  const hasRead = (pattern: RegExp): boolean =>
    [...usual.observations.variables.keys()].some((name) => pattern.test(name));
  const [isInModel, isWorld] = lab.inspect(({ session }) => [
    session.variables.number("TILEMODE") === 1,
    session.variables.number("WORLDUCS") === 1,
  ]);
  const followsUcs =
    !isWorld &&
    faultAgainst(
      usual,
      lab.attempt((scene) => withUcs(invert(ucsOf(scene.session)))(scene)),
    );
  if (!followsUcs && (hasRead(/^P?UCS/) || fixture.given.some(({ point }) => point))) {
    yield* movedUcs(profile);
    for (const degrees of UCS_TURNS) yield rotatedUcs(profile, degrees);
  }
  yield* objectSnaps(profile);
  yield makesNoDifference("zoomed-in", titles["zoomed-in"], [zoomedIn]);
  const givesPlaces = profile.sources.length > 0 && fixture.given.some(({ point }) => point);
  if (isInModel && !profile.pointsAtEntities && !givesPlaces)
    yield { trial: "paper-space", situation: titles["paper-space"], judge: (each) => judgeInLayout(profile, each) };
}
