// Habits are what the routine does alike for every entity of the fixture, such as labelling it with its area.
// The checks show that a habit is right on the fixture. So breaking it on an entity of another shape is a likely fault.
import { messages } from "../../../base/messages/messages.ts";
import { curveOf } from "../../../drawing/objects/capabilities.ts";
import { schemaOf, setProps, textsOf } from "../../../drawing/objects/index.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import type { Curve, Line } from "../../../geometry/curve.ts";
import { multiply, rotation, scaling, translation } from "../../../geometry/matrix.ts";
import { isLoop } from "../../../geometry/region.ts";
import { isParallel, normalize, ORIGIN, subtract, type Vec3 } from "../../../geometry/vector.ts";
import { describeDatum, Place, sameDatum } from "../../meaning/datum.ts";
import type { Meaning } from "../../meaning/entity.ts";
import { isInside, offsetFrom } from "../../meaning/relations.ts";
import { type Fact, factAt, factOf, Item, isPoint } from "../../rules/facts.ts";
import { doubt, type Fault } from "../experiment.ts";
import type { Attempt, Lab } from "../lab.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, type Step, withoutRules } from "../scene.ts";
import { type Figure, type Fit, figuresIn, fitsOf, isExplainedBy, likeShown } from "./figures.ts";

const MEASURES = ["length", "planLength", "area", "radius", "height", "rotation", "angle", "totalAngle", "measurement"];
const POINTS = ["position", "midpoint", "start", "end", "middle"];
/** A routine that leaves these fields alone in the fixture is not meant to change them. */
const KEPT_FIELDS = ["shape", "position", "direction", "closed", "width", "space", "xdata"];
const TURNED_SIZE = 1.83;
const MOST_SAMPLED = 6;

/** One entity, and what the routine did for it alone. */
interface Sample {
  /** The entity's measures, its coordinates and the numbers in its texts, by name. */
  quantities: Map<string, number>;
  type: string;
  curve: Curve | undefined;
  /** The fields of the entity that the routine changed. */
  changed: string[];
  figures: Map<string, Figure>;
  /** For each new text or insert, whether it lies inside the entity. */
  inside: boolean[];
  /** For each new curve, how far beside the entity it runs. */
  offsets: (number | undefined)[];
  isUpright: boolean;
  /** For a line that the routine reshaped: whether it still runs the same way. */
  keepsDirection: boolean | undefined;
}

function quantitiesOf(item: Item): Map<string, number> {
  const numberIn = (fact: Fact): number => Number(/-?\d*\.?\d+/.exec(String(fact))?.[0]);
  const entries: [string, unknown][] = [
    ...MEASURES.map((name): [string, Fact] => [name, factOf(item, name)]),
    ...POINTS.flatMap((name) =>
      ["x", "y", "z"].map((axis): [string, Fact] => [`${name}.${axis}`, factAt(item, `${name}.${axis}`)]),
    ),
    ["text", numberIn(factOf(item, "text"))],
    ...Object.entries(factOf(item, "attributes") ?? {}).map(([tag, text]): [string, number] => [
      `attributes.${tag}`,
      numberIn(text),
    ]),
  ];
  return new Map(entries.filter((entry): entry is [string, number] => Number.isFinite(entry[1])));
}

/** Makes an entity, or the number that it says, a little larger and moves it aside. The largest size is also turned slightly, so that no two corners share a coordinate. */
const resized = (handle: string, factor: number): Step =>
  onEntity(handle, (record, scene) => {
    const { drawing } = scene;
    const item = new Item(drawing, record);
    const [middle, height] = [factOf(item, "middle"), factOf(item, "height")];
    const aside: Vec3 = [7.37 * factor, 4.81 * factor * factor, 0];
    const grows = curveOf(drawing, record) ? factor : 1;
    scene.reshaped(record);
    if (grows === TURNED_SIZE && isPoint(middle)) transformEntity(drawing, record, rotation(0.06, middle));
    transformEntity(drawing, record, multiply(translation(aside), scaling(grows, isPoint(middle) ? middle : ORIGIN)));
    for (const slot of textsOf(drawing, record))
      if (/^\d+\.\d+$/.test(slot.content)) slot.write(likeShown(Number(slot.content) * factor)(slot.content));
    if (typeof height === "number" && factOf(item, "type") === "text")
      setProps(drawing, record, { height: height * factor });
  });

export const isUpsideDown = ({ text, direction }: Meaning): boolean =>
  text !== undefined && Array.isArray(direction) && direction[0] instanceof Place && direction[0].xyz[0] < -0.02;

export class Habits {
  private readonly profile: Profile;
  private readonly samples: Sample[] = [];
  /** For each figure, the formulas that give it for every sample. */
  private readonly fits = new Map<string, Fit[]>();

  constructor(profile: Profile) {
    this.profile = profile;
    const { lab, sources, usual } = profile;
    const sampled = [...new Set([...profile.specimens(MOST_SAMPLED), ...sources])].slice(0, MOST_SAMPLED);
    const scenes = [
      ...sampled.map((source) => ({ source, factor: 1 })),
      ...profile.specimens(2).flatMap((source) => [1.37, 1.21, TURNED_SIZE].map((factor) => ({ source, factor }))),
    ];
    const turned: Sample[] = [];
    for (const { source, factor } of usual.gap === undefined ? scenes : []) {
      const attempt = lab.attempt(
        source.alone,
        ...(factor === 1 ? [] : [resized(source.handle, factor), withoutRules]),
      );
      const sample = !attempt.trouble && attempt.gap === undefined && this.sampleOf(lab, attempt, source);
      if (sample && (profile.takes(attempt) || profile.picked.includes(source.handle)))
        (factor === TURNED_SIZE ? turned : this.samples).push(sample);
    }
    // If the routine lists every corner of a polyline, one of those numbers may equal a coordinate of the entity by chance.
    const isListing = this.samples.some(
      ({ curve, figures }) => curve?.kind === "polyline" && figures.size > 2 * curve.vertices.length,
    );
    const isOnePolyline = sampled.length === 1 && sampled[0]?.type === "polyline";
    for (const path of new Set(this.samples.flatMap(({ figures }) => [...figures.keys()]))) {
      const seenIn = (samples: Sample[]) =>
        samples.flatMap(({ figures, quantities }) =>
          [figures.get(path) ?? []].flat().map((figure) => ({ figure, quantities })),
        );
      // Coordinates can agree by chance in an upright entity, so their formulas must fit the turned samples too.
      const isCoordinate = ({ quantity }: Fit): boolean => /\.[xyz]$/.test(quantity);
      // One side of a polyline is a fixed share of its length at every size, so one polyline shows only a change of unit.
      const isProven = ({ factor }: Fit): boolean => !isOnePolyline || factor[0] === factor[1];
      const measures = fitsOf(seenIn(this.samples)).filter((fit) => !isCoordinate(fit) && isProven(fit));
      const coordinates = isListing ? [] : fitsOf(seenIn([...this.samples, ...turned])).filter(isCoordinate);
      this.fits.set(path, [...measures, ...coordinates]);
    }
  }

  /** Whether a number of the result follows from this quantity of the entity. */
  follows(quantity: string): boolean {
    return [...this.fits.values()].some((fits) => fits.some((fit) => fit.quantity === quantity));
  }

  /** Whether the routine adds a constant to the number in a text, as it does when it shifts levels. */
  get shiftsNumbers(): boolean {
    return [...this.fits].some(
      ([path, fits]) => path.startsWith("own ") && fits.some(({ shift }) => shift[0] * shift[1] > 0),
    );
  }

  /** Finds the first habit that the routine broke for the source entity in this attempt. */
  fault(lab: Lab, attempt: Attempt, source: Member): Fault | undefined {
    const words = messages().trials.differences;
    const { samples, profile } = this;
    const sample = samples.length > 1 ? this.sampleOf(lab, attempt, source) : undefined;
    if (!sample) return undefined;
    const handle = attempt.outcome.added[0]?.handle ?? source.handle;
    const isOutline = sample.curve !== undefined && isLoop(sample.curve);
    for (const [path, figure] of sample.figures) {
      const fits = this.fits.get(path) ?? [];
      // A report may give the higher end of a line first, so which end a height comes from is no habit.
      const usable = fits.filter(
        ({ quantity }) => sample.quantities.has(quantity) && !(sample.type === "line" && quantity.endsWith(".z")),
      );
      // Any point inside an outline may serve for its label.
      if (
        !usable[0] ||
        (profile.isRuled && path.startsWith("all ")) ||
        (figure.isPlace && (isOutline || profile.isRuled)) ||
        usable.some((fit) => isExplainedBy(fit, figure, sample.quantities))
      )
        continue;
      const [{ quantity, factor, shift }] = usable as [Fit];
      const expected = (Number(sample.quantities.get(quantity)) * (factor[0] + factor[1]) + shift[0] + shift[1]) / 2;
      return doubt(attempt, words.breaksHabit(figure.shown, describeDatum(expected), quantity, source.type), handle);
    }
    const harmed = sample.changed.find(
      (name) => KEPT_FIELDS.includes(name) && !samples.some((each) => each.changed.includes(name)),
    );
    if (harmed && sample.type === source.type && !profile.isRuled)
      return doubt(attempt, words.alsoChanged(source.type, harmed), source.handle);
    // If the user gives a point beside the entity, reshaping the entity may have put the point on its other side.
    if (profile.isRuled || profile.fixture.given.some(({ point, handles }) => point && !handles)) return undefined;
    // A routine may also take entities of another family, such as old labels that it erases, and has other habits for those.
    const alike = samples.filter(({ curve }) => !curve === !sample.curve);
    const always = (holds: (each: Sample) => boolean): boolean => alike.length > 0 && alike.every(holds);
    if (
      isOutline &&
      always(({ inside }) => inside.length > 0 && inside.every(Boolean)) &&
      sample.inside.includes(false)
    )
      return doubt(attempt, words.landsOutside(source.type), handle);
    if (always(({ keepsDirection }) => keepsDirection === true) && sample.keepsDirection === false)
      return doubt(attempt, words.alsoChanged(source.type, "direction"), source.handle);
    if (always(({ isUpright }) => isUpright) && !sample.isUpright && attempt.outcome.edits.length === 0)
      return doubt(attempt, words.upsideDown, handle);
    const [usual] = samples.find(({ curve }) => curve && isLoop(curve) === isOutline)?.offsets ?? [];
    const isUsual = (offset: number | undefined): boolean =>
      offset !== undefined && usual !== undefined && Math.abs(offset - usual) <= 2e-3 * Math.abs(usual);
    const wrong = sample.offsets.findIndex((offset) => offset !== undefined && !isUsual(offset));
    if (!usual || wrong < 0 || !always(({ offsets }) => offsets.length > 0 && offsets.every(isUsual))) return undefined;
    return doubt(attempt, words.offsetOtherwise(describeDatum(sample.offsets[wrong]), describeDatum(usual)), handle);
  }

  private sampleOf(lab: Lab, attempt: Attempt, { handle }: Member): Sample | undefined {
    const seen = lab.inspect(
      (scene) => {
        const record = scene.entity(handle);
        return (
          record && {
            type: schemaOf(record).name,
            quantities: quantitiesOf(new Item(scene.drawing, record)),
            curve: curveOf(scene.drawing, record),
          }
        );
      },
      ...attempt.steps,
    );
    if (!seen) return undefined;
    const { curve } = seen;
    const edited = attempt.editedCurves.get(handle);
    const placesOf = ({ start, end }: Line): Place[] => [new Place(start), new Place(end)];
    const directionOf = ({ start, end }: Line): Vec3 => normalize(subtract(end, start));
    const meanings = attempt.outcome.added.map(({ meaning }) => meaning);
    const labels = meanings.flatMap(({ position, shape }) =>
      position instanceof Place && !shape ? [position.xyz] : [],
    );
    return {
      ...seen,
      changed: Object.keys(attempt.outcome.edits.find((edit) => edit.handle === handle)?.changed ?? {}),
      figures: figuresIn(attempt, handle),
      inside: curve && isLoop(curve) ? labels.map((point) => isInside(point, curve)) : [],
      offsets: curve ? attempt.newCurves.map((drawn) => offsetFrom(curve, drawn)) : [],
      keepsDirection:
        curve?.kind === "line" && edited?.kind === "line" && !sameDatum(placesOf(curve), placesOf(edited))
          ? isParallel(directionOf(curve), directionOf(edited))
          : undefined,
      isUpright: !meanings.some(isUpsideDown),
    };
  }
}
