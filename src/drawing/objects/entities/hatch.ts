import { itemAt } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { numberTag, pointTag, type Tag, type Tags, tagIndex } from "../../../formats/tags.ts";
import { chainCurves } from "../../../geometry/chain.ts";
import { line } from "../../../geometry/curve.ts";
import { flatten } from "../../../geometry/flatten.ts";
import { ocsToWorld, worldToOcs } from "../../../geometry/matrix.ts";
import { cosSin, toRadians } from "../../../geometry/vector.ts";
import type { Drawing } from "../../drawing.ts";
import {
  followBoundaries,
  releaseBoundaries,
  reshapedHatch,
  sameLoops,
  tracedLoops,
  transformedHatch,
} from "../../hatches/boundaries.ts";
import { loopSources, loopTolerance } from "../../hatches/loops.ts";
import { hatchArea, hatchLoops } from "../../hatches/outlines.ts";
import { patternSegments } from "../../hatches/pattern-fill.ts";
import { readPatternLines } from "../../hatches/patterns.ts";
import type { DrawingRecord } from "../../records/record.ts";
import { normalTag } from "../../shapes/curve.ts";
import type { Figure } from "../../shapes/figures.ts";
import { HATCH_FACING_DOWN } from "../awkward/curves.ts";
import { NORMAL } from "../common.ts";
import { cannotExplode, InvalidData } from "../errors.ts";
import { bodyEnd, optional, POSITIVE, required, storedValues, subclass } from "../fields.ts";
import { angle, choice, derived, flag, integer, name, normalDegrees, readOnly, size } from "../props.ts";
import { entityType } from "../registry.ts";
import type { Draft, Edits, Prop, Subject } from "../types.ts";

/** The most lines that one exploded hatch may give. */
const MAX_HATCH_LINES = 100_000;
const LOOP_CODES = [10, 11, 12, 13, 40, 42, 50, 51, 72, 73, 74, 92, 93, 94, 95, 96, 97, 98];
const PATTERN_CODES = [78, 53, 43, 44, 45, 46, 79, 49];
const PATTERN_ALIASES = "pattern scale angle patternName patternScale patternAngle boundary position".split(" ");

const BODY = subclass("AcDbHatch", {
  elevation: required(10),
  normal: required(210),
  pattern: required(2),
  isSolid: required(70),
  isAssociative: required(71),
  loopCount: required(91),
  islands: required(75),
  patternKind: required(76),
  angle: optional(52, 0),
  scale: optional(41, 1, POSITIVE),
  isDouble: optional(77, 0),
});

/** Scales and rotates a hatch's pattern lines, which are stored with the scale and rotation already applied. */
function repattern(draft: Draft, factor: number, degrees: number): void {
  if (draft.number(70) & 1) throw new InvalidData(...messages().drawing.solidHatch(draft.label));
  const [cos, sin] = cosSin(toRadians(degrees));
  const { tags } = draft;
  const start = tagIndex(tags, 78);
  const at = (index: number): number => factor * (itemAt(tags, index)[1] as number);
  draft.tags = tags.map((tag, i): Tag => {
    if (start < 0 || i < start || i >= bodyEnd(tags)) return tag;
    const [code] = tag;
    if (code === 53) return [code, normalDegrees((tag[1] as number) + degrees)];
    if (code === 43 || code === 45) return [code, at(i) * cos - at(i + 1) * sin];
    if (code === 44 || code === 46) return [code, at(i - 1) * sin + at(i) * cos];
    return code === 49 ? [code, at(i)] : tag;
  });
}

/** Makes a prop that stands for a run of a hatch's tags, so that a diff can name a change to them. */
const part = (kind: Prop["kind"], codes: number[], aliases: string[]): Prop => {
  const get = ({ tags }: Subject) =>
    tags.flatMap(([code, value]) => (codes.includes(code) ? String(value) : [])).join(" ");
  return derived("string", get, { kind, codes, aliases, repeated: true, derived: false, quiet: true });
};

function patternStrokes(hatch: DrawingRecord): Figure[] {
  if (BODY.read(hatch.tags).isSolid) throw cannotExplode(hatch, "solid");
  const [normal, elevation] = [normalTag(hatch.tags), pointTag(hatch.tags, 10)[2]];
  const rings = hatchLoops(hatch.tags).map(({ curves }) => {
    const tolerance = loopTolerance(curves);
    const ordered = chainCurves(curves, tolerance).flatMap((chain) => chain.curves);
    return ordered.flatMap((curve) => flatten(curve, tolerance)).map((point) => worldToOcs(point, normal));
  });
  const strokes = patternSegments(rings, readPatternLines(hatch.tags), MAX_HATCH_LINES);
  if (!strokes) throw cannotExplode(hatch, "dense");
  const place = ([x, y]: readonly [number, number]) => ocsToWorld([x, y, elevation], normal);
  return strokes.map(([start, end]) => ({ kind: "curve", curve: line(place(start), place(end)) }));
}

/** Lists a hatch's boundary entities, including erased ones. */
const sourcesOf = (drawing: Drawing, tags: Tags): (DrawingRecord | undefined)[] =>
  loopSources(tags).flatMap((handles) => handles.map((handle) => drawing.recordEvenIfErased(handle)));

/** Updates a hatch after its boundaries are edited. If it was itself reshaped without them, it stops being associative. */
function follow({ drawing, record, tags }: Subject, edits: Edits): void {
  const sources = sourcesOf(drawing, tags);
  const edited = sources.filter((source) => source && edits.has(source));
  const before = edits.get(record);
  if (!sources.length) return;
  if (sources.some((source) => source?.erased)) releaseBoundaries(drawing, record);
  else if (before && !sameLoops(hatchLoops(before), hatchLoops(tags))) {
    const traced = edited.length < sources.length && edited.length > 0 && tracedLoops(drawing, tags);
    if (edited.length < sources.length && !(traced && sameLoops(traced, hatchLoops(tags))))
      releaseBoundaries(drawing, record);
    else if (tracedLoops(drawing, tags)) followBoundaries(drawing, record);
  } else if (edited.length && (before || !edits.has(record))) followBoundaries(drawing, record);
}

entityType({
  dxf: "HATCH",
  awkward: [HATCH_FACING_DOWN],
  subclasses: [BODY],
  needsMarkers: true,
  verbatim: true,
  madeFrom: "groups",
  isAnnotation: true,
  props: {
    normal: readOnly(NORMAL.normal),
    pattern: readOnly(name(2, { activex: "PatternName", aliases: ["patternName"] })),
    solid: readOnly(flag(70, 1, { aliases: ["pattern"] })),
    scale: size(41, {
      activex: "PatternScale",
      aliases: ["patternScale"],
      set(draft, scale: number) {
        repattern(draft, scale / draft.number(41), 0);
        draft.put(41, scale);
      },
    }),
    angle: angle(52, {
      activex: "PatternAngle",
      aliases: ["patternAngle"],
      set(draft, degrees: number) {
        repattern(draft, 1, degrees - draft.number(52));
        draft.put(52, normalDegrees(degrees));
      },
    }),
    associative: readOnly(flag(71, 1, { activex: "AssociativeHatch" })),
    islands: choice(75, { 0: "Normal", 1: "Outer", 2: "Ignore" }, { activex: "HatchStyle" }),
    loops: readOnly(integer(91, { activex: "NumberOfLoops", aliases: ["boundary"] })),
    boundary: part("position", LOOP_CODES, ["points", "position"]),
    patternLines: part("other", PATTERN_CODES, PATTERN_ALIASES),
    area: derived("number", ({ tags }) => hatchArea(tags), { activex: "Area" }),
  },
  finish(tags, before = []) {
    const loops = storedValues(tags, 92).length;
    // A hatch may have no loops yet, since ActiveX creates it first and adds loops afterwards.
    if ((loops || numberTag(before, 91, 1) === 0) && loops === numberTag(tags, 91)) return tags;
    throw new InvalidData(...messages().drawing.loopCount(loops));
  },
  figures: () => [{ kind: "hatch" }],
  transform: ({ drawing, tags }, { matrix }) => transformedHatch(drawing, tags, matrix),
  stretch: ({ drawing, tags }, stretcher) => reshapedHatch(drawing, tags, (curve) => [stretcher.curve(curve)]),
  explode: ({ record }) => patternStrokes(record),
  follow,
  afterCopy({ drawing, record, tags }, copies) {
    if (!sourcesOf(drawing, tags).every((source) => source && copies.has(source))) releaseBoundaries(drawing, record);
  },
});
