import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import {
  LOOP_FLAGS,
  loopSources,
  loopTolerance,
  type SourcedLoop,
  withLoops,
  withoutAssociation,
} from "../drawing/hatches/loops.ts";
import { hatchLoops } from "../drawing/hatches/outlines.ts";
import { patternLineTags, patternTags, readPatternLines } from "../drawing/hatches/patterns.ts";
import {
  CannotEdit,
  currentAppearance,
  editableCurve,
  requireCurve,
  storedAngle,
} from "../drawing/objects/curve-records.ts";
import { normalTag } from "../drawing/shapes/curve.ts";
import { textCorners } from "../drawing/shapes/text-placement.ts";
import {
  groupTags,
  numberTag,
  pointTag,
  type Tag,
  type Tags,
  withGroup,
  withTag,
  xdataIndex,
} from "../formats/tags.ts";
import { chainCurves } from "../geometry/chain.ts";
import { type Curve, polyline } from "../geometry/curve.ts";
import { normalOf, pointAtShare, startPoint } from "../geometry/evaluate.ts";
import { type Matrix, ocsToWorld, transformPoint, transformVector, worldToOcs } from "../geometry/matrix.ts";
import { isLoop, regionOf } from "../geometry/region.ts";
import { transformExactly, transformPlane } from "../geometry/transform.ts";
import {
  addScaled,
  angleOf,
  magnitude,
  normalize,
  ORIGIN,
  polar,
  samePoint,
  subtract,
  toRadians,
  type Vec2,
  type Vec3,
  vec3,
  Z_AXIS,
} from "../geometry/vector.ts";

export interface HatchOptions {
  /** SOLID, a standard pattern, or _USER. */
  pattern: string;
  scale?: number | undefined;
  /** Radians. */
  angle?: number | undefined;
  double?: boolean | undefined;
  /** Group 75: 0 alternates at each island, 1 fills the outermost area only, 2 ignores islands. */
  style?: number | undefined;
  associative?: boolean | undefined;
  space?: DrawingRecord | undefined;
}

/** The groups of a hatch that name its pattern (before its loops), and those that describe it (after them). */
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
  return [
    [
      [2, name],
      [70, name === "SOLID" ? 1 : 0],
    ],
    [[76, isUser ? 0 : 1], ...lines],
  ];
}

/** A hatch's tags with another pattern, and no gradient. */
export function withPattern(drawing: Drawing, tags: Tags, options: HatchOptions): Tags {
  const [naming, describing] = patternGroups(drawing, options);
  const at = (...codes: number[]): number => tags.findIndex(([code]) => codes.includes(code));
  const after = at(47, 98) < 0 ? [] : tags.slice(at(47, 98), at(450) < 0 ? xdataIndex(tags) : at(450));
  const head = naming.reduce((all, [code, value]) => withTag(all, code, value), tags.slice(0, at(76)) as Tags);
  return [...head, ...describing, ...after, ...tags.slice(xdataIndex(tags))];
}

/** A hatch with no loops yet. */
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

function closedChains(curves: readonly Curve[]): { curves: Curve[]; indices: number[] }[] | undefined {
  if (curves.length === 0 || curves.some(({ kind }) => kind === "ray")) return undefined;
  const chains = chainCurves(curves, loopTolerance(curves));
  return chains.every((chain) => chain.closed || isLoop(chain.curves[0]!)) ? chains : undefined;
}

export const isText = ({ type }: DrawingRecord): boolean => ["TEXT", "MTEXT", "ATTDEF"].includes(type);

/** The room that a hatch leaves around text, as a share of its height. */
const TEXT_MARGIN = 1 / 3;

function isBlank(drawing: Drawing, text: DrawingRecord): boolean {
  const [left, right] = textCorners(drawing, text);
  return samePoint(left!, right!);
}

/** Text bounds a hatch by a box around it. */
function boxAround(drawing: Drawing, text: DrawingRecord): Curve {
  const corners = textCorners(drawing, text);
  const margin = TEXT_MARGIN * numberTag(text.tags, 40);
  const grown = corners.map((corner, i) =>
    [corners.at(i - 1)!, corners[(i + 1) % 4]!].reduce(
      (point, neighbour) => addScaled(point, normalize(subtract(corner, neighbour)), margin),
      corner,
    ),
  );
  return polyline(grown, true, [], normalTag(text.tags));
}

/** The closed loops that entities form, alone or end to end. */
export function loopsOfEntities(drawing: Drawing, entities: readonly DrawingRecord[]): SourcedLoop[] {
  const boundaries = entities.filter((record) => !isText(record) || !isBlank(drawing, record));
  const chains = closedChains(
    boundaries.map((record) => (isText(record) ? boxAround(drawing, record) : requireCurve(drawing, record, "hatch"))),
  );
  if (!chains)
    throw new CannotEdit(
      "A closed boundary could not be determined.",
      "Choose closed curves, or curves that meet end to end.",
    );
  return chains.map(({ curves, indices }) => ({
    flags: 0,
    curves,
    sources: indices.map((i) => boundaries[i]!.handle),
  }));
}

function currentLoops(tags: Tags): SourcedLoop[] {
  const sources = loopSources(tags);
  return hatchLoops(tags).map((loop, i) => ({ ...loop, sources: sources[i] }));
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
    const source = drawing.record(handle)!;
    const reactors: Tags = [...groupTags(source.tags, "ACAD_REACTORS"), [330, hatch.handle]];
    drawing.update(source, withGroup(source.tags, "ACAD_REACTORS", reactors));
  }
}

/** Marks each loop by how deep it lies in the others, which the hatch styles go by. */
function nested(loops: readonly SourcedLoop[]): SourcedLoop[] {
  if (loops.length === 1) return [{ ...loops[0]!, flags: LOOP_FLAGS.external }];
  const regions = loops.map(({ curves }) => regionOf(curves));
  return loops.map((loop, i) => {
    const probe = pointAtShare(loop.curves[0]!, 0.37);
    const depth = regions.filter((region, j) => j !== i && region.contains(probe)).length;
    return { ...loop, flags: [LOOP_FLAGS.external, LOOP_FLAGS.outermost][depth] ?? 0 };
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

/** Hatches what entities enclose. */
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
  return addHatch(
    drawing,
    outlines.map((curve) => ({ flags: 0, curves: [curve] })),
    { ...options, associative: false },
  );
}

/** Gives a hatch other curves for its loops. */
export function reshapedHatch(
  drawing: Drawing,
  tags: Tags,
  reshape: (curve: Curve) => Curve[],
  normal = normalTag(tags),
): Tags {
  const loops = currentLoops(tags).map((loop) => ({ ...loop, curves: loop.curves.flatMap(reshape) }));
  return withLoops(tags, loops, normal, drawing.version);
}

export function transformedHatch(drawing: Drawing, tags: Tags, matrix: Matrix): Tags {
  const before = normalTag(tags);
  const { normal, factor } = transformPlane(matrix, before);
  const elevation = pointTag(tags, 10)[2];
  const point = ([x, y]: Vec2 | Vec3) =>
    worldToOcs(transformPoint(matrix, ocsToWorld([x, y, elevation], before)), normal);
  const vector = (v: Vec2 | Vec3) => worldToOcs(transformVector(matrix, ocsToWorld(vec3(v), before)), normal);
  const flat = ([x, y]: Vec3): Vec2 => [x, y];

  let result = reshapedHatch(drawing, tags, (curve) => transformExactly(curve, matrix), normal);
  const lines = readPatternLines(result);
  if (lines.length > 0) {
    const moved = lines.map(({ angle, base, offset, dashes }) => {
      const along = vector(polar(ORIGIN, angle, 1));
      return {
        angle: angleOf(along),
        base: flat(point(base)),
        offset: flat(vector(offset)),
        dashes: dashes.map((dash) => dash * magnitude(along)),
      };
    });
    result = result.toSpliced(
      result.findIndex(([code]) => code === 78),
      patternLineTags(lines).length,
      ...patternLineTags(moved),
    );
  }
  const [style, seeds] = [75, 98].map((wanted) => result.findIndex(([code]) => code === wanted)) as [number, number];
  result = result.map(([code, value], i): Tag => {
    if (code === 10 && seeds >= 0 && i > seeds) return [code, flat(point(value as Vec2))];
    if (code === 41 && i > style) return [code, (value as number) * factor];
    if (code === 52 && i > style)
      return [code, storedAngle(angleOf(vector(polar(ORIGIN, toRadians(value as number), 1))))];
    return [code, value];
  });
  return withTag(withTag(result, 10, [0, 0, point(ORIGIN)[2]]), 210, normal);
}

/** Redraws an associative hatch's loops from its boundary entities. If they no longer close, it lets go of them. */
export function followBoundaries(drawing: Drawing, hatch: DrawingRecord): void {
  if (numberTag(hatch.tags, 71) !== 1) return;
  const loops = currentLoops(hatch.tags).map((loop) => {
    const curves = (loop.sources ?? []).map((handle) => {
      const source = drawing.record(handle);
      return source && (isText(source) ? boxAround(drawing, source) : editableCurve(drawing, source));
    });
    const chains = curves.every((curve) => curve !== undefined) ? closedChains(curves) : undefined;
    return chains?.length === 1 ? { ...loop, curves: chains[0]!.curves } : undefined;
  });
  const closed = loops.every((loop) => loop !== undefined);
  drawing.update(
    hatch,
    closed ? withLoops(hatch.tags, loops, normalTag(hatch.tags), drawing.version) : withoutAssociation(hatch.tags),
  );
}

/** After an edit: hatches follow their edited boundaries, and a hatch edited without its boundaries lets go of them. */
export function settleHatches(drawing: Drawing, edited: readonly DrawingRecord[]): void {
  const handles = new Set(edited.map(({ handle }) => handle));
  const watchers = new Set(edited.flatMap(({ tags }) => groupTags(tags, "ACAD_REACTORS").map((tag) => String(tag[1]))));
  for (const handle of watchers) {
    const hatch = drawing.record(handle);
    if (hatch?.type === "HATCH" && !handles.has(handle)) followBoundaries(drawing, hatch);
  }
  for (const hatch of edited) {
    if (
      hatch.type !== "HATCH" ||
      hatch.erased ||
      loopSources(hatch.tags)
        .flat()
        .every((source) => handles.has(source))
    )
      continue;
    drawing.update(hatch, withoutAssociation(hatch.tags));
  }
}
