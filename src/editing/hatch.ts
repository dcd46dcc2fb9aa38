import { firstOf, itemAt } from "../base/lists.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { boxAround, closedChains, currentLoops } from "../drawing/hatches/boundaries.ts";
import { LOOP_FLAGS, loopTolerance, type SourcedLoop, withLoops } from "../drawing/hatches/loops.ts";
import { patternTags } from "../drawing/hatches/patterns.ts";
import { curveOf } from "../drawing/objects/capabilities.ts";
import { currentAppearance, requireCurve } from "../drawing/objects/curve-records.ts";
import { cannotEdit } from "../drawing/objects/errors.ts";
import { isText, schemaOf, textCorners } from "../drawing/objects/index.ts";
import { setReactor } from "../drawing/objects/pointers.ts";
import { normalTag, storedAngle } from "../drawing/shapes/curve.ts";
import { numberTag, type Tag, type Tags, tagList, withoutTags, withTag, xdataIndex } from "../formats/tags.ts";
import { closestParam } from "../geometry/closest.ts";
import type { Curve } from "../geometry/curve.ts";
import { normalOf, pointAt, pointAtShare, startPoint } from "../geometry/evaluate.ts";
import { worldToOcs } from "../geometry/matrix.ts";
import { regionOf } from "../geometry/region.ts";
import { segmentsOf } from "../geometry/segments.ts";
import { distance, ORIGIN, samePoint, type Vec3, Z_AXIS } from "../geometry/vector.ts";

export interface HatchOptions {
  /** The pattern's name: SOLID, a standard pattern, or _USER. */
  pattern: string;
  scale?: number | undefined;
  /** The pattern's rotation, in radians. */
  angle?: number | undefined;
  double?: boolean | undefined;
  /** The island style (group 75): 0 alternates at each island, 1 fills the outermost area only, 2 ignores islands. */
  style?: number | undefined;
  associative?: boolean | undefined;
  space?: DrawingRecord | undefined;
}

/** Builds the tags of a hatch that name its pattern (before its loops), and those that describe it (after them). */
function patternGroups(drawing: Drawing, options: HatchOptions): [naming: Tags, describing: Tags] {
  const { scale = 1, angle = 0, double = false } = options;
  const isUser = /^_?U(SER)?$/i.test(options.pattern);
  const name = isUser ? "_USER" : options.pattern.toUpperCase();
  const metric = drawing.variables.number("MEASUREMENT", 1) === 1;
  const lines: Tags =
    name === "SOLID"
      ? []
      : [
          [52, storedAngle(angle)],
          [41, scale],
          [77, double ? 1 : 0],
          ...patternTags(name, { scale, angle, double, metric }),
        ];
  return [tagList([2, name], [70, name === "SOLID" ? 1 : 0]), [[76, isUser ? 0 : 1], ...lines]];
}

/** Returns a hatch's tags with another pattern, and no gradient. */
export function withPattern(drawing: Drawing, tags: Tags, options: HatchOptions): Tags {
  const [naming, describing] = patternGroups(drawing, options);
  const at = (...codes: number[]): number => tags.findIndex(([code]) => codes.includes(code));
  const after = at(47, 98) < 0 ? [] : tags.slice(at(47, 98), at(450) < 0 ? xdataIndex(tags) : at(450));
  const head = naming.reduce((all, [code, value]) => withTag(all, code, value), tags.slice(0, at(76)) as Tags);
  return [...head, ...describing, ...after, ...tags.slice(xdataIndex(tags))];
}

/** Adds a hatch that has no loops yet. */
export function addEmptyHatch(drawing: Drawing, options: HatchOptions): DrawingRecord {
  const [naming, describing] = patternGroups(drawing, options);
  const tags: Tags = [
    ...currentAppearance(drawing),
    [100, "AcDbHatch"],
    [10, ORIGIN],
    [210, Z_AXIS],
    ...naming,
    [71, options.associative ? 1 : 0],
    [91, 0],
    [75, options.style ?? 0],
    ...describing,
    [98, 0],
  ];
  return drawing.add("HATCH", tags, options.space);
}

function isBlank(drawing: Drawing, text: DrawingRecord): boolean {
  const [left, right] = textCorners(drawing, text);
  return samePoint(left!, right!);
}

/** Finds the closed loops that entities form, alone or end to end. */
export function loopsOfEntities(drawing: Drawing, entities: readonly DrawingRecord[]): SourcedLoop[] {
  const boundaries = entities.filter((record) => !isText(record) || !isBlank(drawing, record));
  const chains = closedChains(
    boundaries.map((record) => (isText(record) ? boxAround(drawing, record) : requireCurve(drawing, record, "hatch"))),
  );
  if (!chains) throw cannotEdit(({ editing }) => editing.openBoundary);
  return chains.map(({ curves, indices }) => ({
    flags: 0,
    curves,
    sources: indices.map((i) => itemAt(boundaries, i).handle),
  }));
}

/** Adds loops to a hatch. The first loop gives it its plane. */
export function appendLoops(drawing: Drawing, hatch: DrawingRecord, added: readonly SourcedLoop[]): void {
  const existing = currentLoops(hatch.tags);
  const associative = numberTag(hatch.tags, 71) === 1;
  let tags = hatch.tags;
  const first = added[0]?.curves[0];
  if (existing.length === 0 && first) {
    const found = normalOf(first) ?? Z_AXIS;
    const normal: Vec3 = found[2] < -1 + 1e-9 ? Z_AXIS : found;
    tags = withTag(withTag(tags, 210, normal), 10, [0, 0, worldToOcs(startPoint(first), normal)[2]]);
  }
  const loops = [...existing, ...added.map((loop) => (associative ? loop : { ...loop, sources: [] }))];
  drawing.update(hatch, withLoops(tags, loops, normalTag(tags), drawing.version));
  for (const handle of associative ? added.flatMap((loop) => loop.sources ?? []) : []) {
    const source = drawing.record(handle);
    if (source) setReactor(drawing, source, hatch);
  }
}

/** Flags each loop by how deeply it is nested in the others, which the island styles depend on. */
function nested(loops: readonly SourcedLoop[]): SourcedLoop[] {
  const marked = (loop: SourcedLoop, depth: number): SourcedLoop => ({
    ...loop,
    flags: (loop.flags & LOOP_FLAGS.derived) | ([LOOP_FLAGS.external, LOOP_FLAGS.outermost][depth] ?? 0),
  });
  if (loops.length === 1) return [marked(firstOf(loops), 0)];
  const regions = loops.map(({ curves }) => regionOf(curves));
  return loops.map((loop, i) => {
    const probe = pointAtShare(firstOf(loop.curves), 0.37);
    return marked(loop, regions.filter((region, j) => j !== i && region.contains(probe)).length);
  });
}

/** Adds loops to a finished hatch, and marks again which are islands. */
export function addBoundaries(drawing: Drawing, hatch: DrawingRecord, added: readonly SourcedLoop[]): void {
  appendLoops(drawing, hatch, added);
  const { tags } = hatch;
  drawing.update(hatch, withLoops(tags, nested(currentLoops(tags)), normalTag(tags), drawing.version));
}

function addHatch(drawing: Drawing, loops: readonly SourcedLoop[], options: HatchOptions): DrawingRecord {
  const hatch = addEmptyHatch(drawing, options);
  appendLoops(drawing, hatch, nested(loops));
  return hatch;
}

/** Hatches the area that the boundary entities enclose. */
export function hatchEntities(
  drawing: Drawing,
  boundaries: readonly DrawingRecord[],
  options: HatchOptions,
): DrawingRecord {
  return addHatch(drawing, loopsOfEntities(drawing, boundaries), {
    ...options,
    space: options.space ?? boundaries[0]?.parent,
  });
}

/** Hatches what closed curves enclose, such as those from `boundaryAt`. */
export function hatchCurves(drawing: Drawing, outlines: readonly Curve[], options: HatchOptions): DrawingRecord {
  const loops = outlines.map((curve) => ({ flags: 0, curves: [curve] }));
  return addHatch(drawing, loops, { ...options, associative: false });
}

/** Finds the handles of the entities that an outline runs along. Returns undefined if an edge has none, as in a block. */
function sourcesAlong(drawing: Drawing, outline: Curve, among: readonly DrawingRecord[]): string[] | undefined {
  const tolerance = 100 * loopTolerance([outline]);
  const candidates = among.flatMap((record) => {
    const curve = !schemaOf(record).isAnnotation && curveOf(drawing, record);
    return curve ? [{ handle: record.handle, curve }] : [];
  });
  const sources = (outline.kind === "polyline" ? segmentsOf(outline) : [outline]).map((edge) => {
    const middle = pointAtShare(edge, 0.5);
    return candidates.find(({ curve }) => distance(pointAt(curve, closestParam(curve, middle)), middle) <= tolerance)
      ?.handle;
  });
  return sources.every((handle) => handle !== undefined) ? [...new Set(sources)] : undefined;
}

export interface PickedArea {
  /** The point that was picked, in WCS. */
  seed: Vec3;
  outlines: readonly Curve[];
  /** The entities that were searched. */
  among: readonly DrawingRecord[];
}

/** Hatches the areas around picked points. The hatch is associative only if every edge comes from an entity. */
export function hatchPicked(drawing: Drawing, areas: readonly PickedArea[], options: HatchOptions): DrawingRecord {
  const loops = areas.flatMap(({ outlines, among }) =>
    outlines.map((outline) => ({
      flags: LOOP_FLAGS.derived,
      curves: [outline],
      sources: options.associative ? sourcesAlong(drawing, outline, among) : undefined,
    })),
  );
  const hatch = addHatch(drawing, loops, { ...options, associative: loops.every(({ sources }) => sources) });
  const seeds = areas.map(({ seed }): Tag => {
    const [x, y] = worldToOcs(seed, normalTag(hatch.tags));
    return [10, [x, y]];
  });
  // A hatch made from picked points stores a pixel size in group 47. There is no screen, so a small length stands in.
  const pixel = 1000 * loopTolerance(loops.flatMap(({ curves }) => curves));
  drawing.update(hatch, [...withoutTags(hatch.tags, 98), [47, pixel], [98, seeds.length], ...seeds]);
  return hatch;
}
