import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import {
  numberTag,
  pointTag,
  stringTag,
  type Tag,
  type Tags,
  tagValues,
  withoutTags,
  withTag,
  xdataOf,
} from "../../../formats/tags.ts";
import { type Curve, polyline } from "../../../geometry/curve.ts";
import { invert, type Matrix, multiply, ocs, rotation, scaling, translation } from "../../../geometry/matrix.ts";
import {
  add,
  addScaled,
  distance,
  isParallel,
  midpoint,
  negate,
  normalize,
  samePoint,
  subtract,
  toRadians,
  type Vec3,
  X_AXIS,
  Z_AXIS,
} from "../../../geometry/vector.ts";
import { setViewportScale, viewportScale } from "../../annotative/scales.ts";
import { type Drawing, isSpace } from "../../drawing.ts";
import type { DrawingRecord } from "../../records/record.ts";
import { closedPath, corners } from "../../shapes/figures.ts";
import { boundsOf } from "../../shapes/shape.ts";
import { setProps } from "../access.ts";
import { curveOf } from "../capabilities.ts";
import { InvalidData, UnevenScaling } from "../errors.ts";
import { always, optional, POSITIVE, pointField, repeated, required, storedValues, subclass } from "../fields.ts";
import { angle, derived, flag, integer, numberOf, point, readOnly, size } from "../props.ts";
import { entityType } from "../registry.ts";
import { transformEntity } from "../transform.ts";
import type { Draft, Edits, Subject } from "../types.ts";

const FLAGS = { perspective: 1, clipped: 0x10000, off: 0x20000 };

const BODY = subclass("AcDbViewport", {
  center: required(10),
  width: required(40, POSITIVE),
  height: required(41, POSITIVE),
  status: always(68, 1),
  id: always(69, 2),
  viewCenter: always(12, [0, 0]),
  snapBase: always(13, [0, 0]),
  snapSpacing: always(14, [10, 10]),
  gridSpacing: always(15, [10, 10]),
  direction: always(16, [0, 0, 1]),
  target: pointField(17),
  lensLength: always(42, 50),
  frontClip: always(43, 0),
  backClip: always(44, 0),
  viewHeight: always(45, 1, POSITIVE),
  snapAngle: always(50, 0),
  twist: always(51, 0),
  circleZoom: always(72, 1000),
  frozenLayers: repeated(331),
  flags: always(90, 0x8060),
  boundary: optional(340),
  plotStyles: always(1, ""),
  renderMode: always(281, 0),
  hasOwnUcs: always(71, 1),
  showsUcsIcon: always(74, 0),
  ucsOrigin: pointField(110),
  ucsX: always(111, X_AXIS),
  ucsY: always(112, [0, 1, 0]),
  ucsKind: always(79, 0),
  elevation: always(146, 0),
});

export const viewportsOf = (drawing: Drawing, space: DrawingRecord | undefined): DrawingRecord[] =>
  drawing.entities(space).filter(({ type }) => type === "VIEWPORT");

export interface ViewportView {
  outline: Curve;
  /** Whether the outline is a separate entity, as that of a clipped viewport is. */
  borrowed: boolean;
  /** The matrix from model space to paper. It is absent when the viewport is off. */
  matrix?: Matrix;
  scale: number;
  /** A note of how our picture of the viewport differs from what a CAD program shows. */
  simplified?: string;
}

/** Adds the view's groups to a Release 12 viewport, which keeps its view in xdata as a list of numbers. */
function withOldView(tags: Tags): Tags {
  const numbers = tagValues(xdataOf(tags, "ACAD") ?? [], 1040) as number[];
  const [target, direction] = tagValues(xdataOf(tags, "ACAD") ?? [], 1010) as Vec3[];
  if (numberTag(tags, 45) || !target || !direction) return tags;
  const [twist = 0, height = 0, x = 0, y = 0] = numbers;
  return [[17, target], [16, direction], [51, twist], [45, height], [12, [x, y]], ...tags];
}

/** Whether a viewport is its layout's main one, which shows the paper itself. It is usually the first. */
export function isPaperViewport(drawing: Drawing, viewport: DrawingRecord): boolean {
  const { tags, parent } = viewport;
  const id = numberTag(tags, 69);
  const viewOffset = ({ tags: own }: DrawingRecord) => distance(pointTag(own, 10), pointTag(own, 12));
  // Revit's exports put a view of the model first, and the paper's own viewport after it.
  const [first] = viewportsOf(drawing, parent);
  const looksAway = first && viewOffset(first) > 10 * Math.hypot(numberTag(first.tags, 40), numberTag(first.tags, 41));
  const later = looksAway && viewportsOf(drawing, parent).find((other) => viewOffset(other) < 1e-6);
  if (later) return viewport === later;
  // If the first viewport has no lens length (group 42), the main one is the first that has one and is at 1:1.
  const hasLens = ({ tags: own }: DrawingRecord) => numberTag(own, 42, 50) > 0;
  const isFullSize = ({ tags: own }: DrawingRecord) => numberTag(own, 45) === numberTag(own, 41);
  const added =
    first && !hasLens(first) && viewportsOf(drawing, parent).find((each) => hasLens(each) && isFullSize(each));
  if (added) return viewport === added;
  if (id === 1) return true;
  // Some programs number the main viewport differently, so it is also known by showing the paper under it at 1:1.
  const seesItself = isFullSize(viewport) && viewOffset(viewport) < 1e-6;
  return (id <= 0 || seesItself) && first === viewport;
}

function frameOf(tags: Tags): Vec3[] {
  const { center, width, height } = BODY.read(tags);
  return corners([-width / 2, -height / 2, width / 2, height / 2]).map((corner) => add(center, corner));
}

export function viewportView(drawing: Drawing, viewport: DrawingRecord): ViewportView {
  const tags = withOldView(viewport.tags);
  const flags = numberTag(tags, 90);
  const { center, height, viewCenter, twist, direction, target } = BODY.read(tags);
  const boundary = flags & FLAGS.clipped ? drawing.record(stringTag(tags, 340, "0")) : undefined;
  const borrowed = boundary && curveOf(drawing, boundary);
  const scale = height / numberTag(tags, 45);
  const isTilted = !isParallel(normalize(direction), Z_AXIS);
  const onPaper = multiply(translation(center), scaling(scale), translation(negate(viewCenter)));
  const matrix = multiply(onPaper, rotation(toRadians(twist)), invert(ocs(direction)), translation(negate(target)));
  return {
    outline: borrowed ?? polyline(frameOf(tags), true),
    borrowed: borrowed !== undefined,
    matrix: flags & FLAGS.off || !(scale > 0 && scale < Infinity) ? undefined : matrix,
    scale,
    simplified:
      flags & FLAGS.perspective ? messages().drawing.perspective : isTilted ? messages().drawing.tilted : undefined,
  };
}

/** Keeps a clipped viewport and its boundary together. If the boundary is erased, the viewport is a rectangle again. */
function follow({ drawing, record, tags }: Subject, edits: Edits): void {
  const { boundary: handle = "0", flags, center, width, height, viewCenter, viewHeight } = BODY.read(tags);
  const boundary = drawing.recordEvenIfErased(handle);
  const before = edits.get(record);
  if (!boundary) return;
  if (boundary.erased) drawing.update(record, withTag(withoutTags(tags, 340), 90, flags & ~FLAGS.clipped));
  else if (before && !edits.has(boundary)) {
    const [from, factor] = [BODY.read(before).center, height / BODY.read(before).height];
    const matrix = multiply(translation(subtract(center, from)), scaling(factor, from));
    if (factor !== 1 || !samePoint(from, center)) transformEntity(drawing, boundary, matrix);
  } else if (edits.get(boundary) && !edits.has(record)) {
    const { min, max } = boundsOf(drawing, boundary);
    const [middle, size, perPaper] = [midpoint(min, max), subtract(max, min), viewHeight / height];
    // If the boundary only moved, the viewport keeps its view. If it was resized, the model stays in place on the paper.
    const seen = samePoint(size, [width, height, 0], 1e-6)
      ? viewCenter
      : addScaled(viewCenter, subtract(middle, center), perPaper);
    const frame = { center: middle, width: size[0], height: size[1] };
    setProps(drawing, record, { ...frame, viewCenter: seen, viewHeight: size[1] * perPaper });
  }
}

const frozenLayersOf = ({ drawing, tags }: Subject): string[] =>
  storedValues<string>(tags, 331).flatMap((handle) => drawing.record(handle)?.name ?? []);

function freezeLayers(draft: Draft, names: string[]): void {
  const handles = names.map((layer): Tag => {
    const entry = draft.drawing.tableEntry("LAYER", layer);
    if (!entry) throw new InvalidData(...messages().drawing.noEntry("LAYER", layer));
    return [331, entry.handle];
  });
  draft.putRun(331, handles);
}

entityType({
  dxf: "VIEWPORT",
  subclasses: [BODY],
  props: {
    center: point(10, { activex: "Center", help: "on the paper" }),
    width: size(40, { activex: "Width" }),
    height: size(41, { activex: "Height" }),
    viewCenter: point(12, { help: "the point of the model at its centre" }),
    viewHeight: size(45, { aliases: ["scale"] }),
    scale: derived("number", (subject) => numberOf(subject, 41) / numberOf(subject, 45), {
      activex: "CustomScale",
      help: "paper units per model unit, such as 0.01 or 1:100",
      set: (draft, scale: number) => draft.put(45, draft.number(41) / scale),
    }),
    annotationScale: derived("name", ({ drawing, record }) => viewportScale(drawing, record) ?? null, {
      help: "the scale at which annotative entities show in it, such as 1:50",
      set: ({ drawing, afterwards }, scale: string) =>
        void afterwards.push((record) => setViewportScale(drawing, record, scale)),
    }),
    twist: angle(51, { activex: "TwistAngle" }),
    target: point(17, { activex: "Target", quiet: true }),
    direction: point(16, { kind: "other", activex: "Direction", quiet: true }),
    on: flag(90, FLAGS.off, { activex: "ViewportOn" }, true),
    locked: flag(90, 0x4000, { activex: "DisplayLocked" }),
    id: readOnly(integer(69, { help: "1 is the layout's own view of the paper" })),
    frozenLayers: derived("names", frozenLayersOf, { codes: [331], repeated: true, derived: false, set: freezeLayers }),
  },
  pointerList: { code: 331 },
  follow,
  figures({ drawing, record, tags }) {
    const { outline, borrowed } = viewportView(drawing, record);
    if (!borrowed && !isPaperViewport(drawing, record)) return [{ kind: "curve", curve: outline }];
    return [{ kind: "wires", paths: [], hidden: [closedPath(frameOf(tags))] }];
  },
  transform({ tags }, mapper) {
    if (!mapper.plane.uniform) throw new UnevenScaling("VIEWPORT");
    if (mapper.plane.mirrored || !samePoint(normalize(mapper.matrix.x), X_AXIS))
      throw new Unsupported(messages().drawing.transforming("VIEWPORT"));
    return mapper.map(tags, { 10: "point", 40: "length", 41: "length", 45: "length" });
  },
  // Fixes up a copied viewport, which must be in a layout and have its own number there.
  afterCopy({ drawing, record, tags }, copies) {
    const boundary = drawing.record(BODY.read(tags).boundary ?? "0");
    if (boundary && !copies.has(boundary))
      throw new InvalidData(...messages().drawing.clippedViewport(boundary.handle));
    const space = record.parent;
    if (!space || !isSpace(space) || space === drawing.modelSpace)
      throw new InvalidData(...messages().drawing.viewportSpace);
    const ids = viewportsOf(drawing, space).flatMap((other) => (other === record ? [] : numberTag(other.tags, 69)));
    if (ids.includes(numberTag(tags, 69))) drawing.update(record, withTag(tags, 69, Math.max(ids.length, ...ids) + 1));
  },
});
