import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { curveOf } from "../../drawing/shapes/curve.ts";
import {
  numberTag,
  pointTag,
  splitAt,
  stringTag,
  type Tags,
  tagValue,
  tagValues,
  xdataOf,
} from "../../formats/tags.ts";
import { type Curve, polyline } from "../../geometry/curve.ts";
import { invert, type Matrix, multiply, ocs, rotation, scaling, translation } from "../../geometry/matrix.ts";
import { distance, isParallel, negate, normalize, toRadians, type Vec3, Z_AXIS } from "../../geometry/vector.ts";
import { rawColorTags } from "./colors.ts";
import { type LayerOverride, layerColor, ownedObject } from "./scene.ts";
import { corners } from "./text.ts";

const FLAGS = { perspective: 1, clipped: 0x10000, off: 0x20000 };

export interface ViewportView {
  outline: Curve;
  /** The outline is an entity of its own. */
  borrowed: boolean;
  /** From model space to paper. Absent when the viewport is off. */
  matrix?: Matrix;
  scale: number;
  /** How the picture differs from what a CAD shows in it. */
  simplified?: string;
}

/** Release 12 keeps the view in xdata, as a row of numbers. */
function withOldView(tags: Tags): Tags {
  const numbers = tagValues(xdataOf(tags, "ACAD") ?? [], 1040) as number[];
  const [target, direction] = tagValues(xdataOf(tags, "ACAD") ?? [], 1010) as Vec3[];
  if (numberTag(tags, 45) || !target || !direction) return tags;
  const [twist = 0, height = 0, x = 0, y = 0] = numbers;
  return [[17, target], [16, direction], [51, twist], [45, height], [12, [x, y]], ...tags];
}

/** The first viewport of a layout is the view of the paper itself. */
export function isPaperViewport(drawing: Drawing, viewport: DrawingRecord): boolean {
  const { tags, parent } = viewport;
  const id = numberTag(tags, 69);
  if (id === 1) return true;
  // Some programs renumber it, but it still looks at its own place.
  const seesItself =
    numberTag(tags, 45) === numberTag(tags, 41) && distance(pointTag(tags, 10), pointTag(tags, 12)) < 1e-6;
  return (id <= 0 || seesItself) && drawing.entities(parent).find(({ type }) => type === "VIEWPORT") === viewport;
}

export function viewportView(drawing: Drawing, viewport: DrawingRecord): ViewportView {
  const tags = withOldView(viewport.tags);
  const flags = numberTag(tags, 90);
  const [center, width, height] = [pointTag(tags, 10), numberTag(tags, 40), numberTag(tags, 41)];
  const boundary = flags & FLAGS.clipped ? drawing.record(stringTag(tags, 340, "0")) : undefined;
  const borrowed = boundary && curveOf(drawing, boundary);
  const box = corners([center[0] - width / 2, center[1] - height / 2, center[0] + width / 2, center[1] + height / 2]);
  const scale = height / numberTag(tags, 45);
  const isTilted = !isParallel(normalize(pointTag(tags, 16, Z_AXIS)), Z_AXIS);
  const matrix = multiply(
    translation(center),
    scaling(scale),
    translation(negate(pointTag(tags, 12))),
    rotation(toRadians(numberTag(tags, 51))),
    invert(ocs(pointTag(tags, 16, Z_AXIS))),
    translation(negate(pointTag(tags, 17))),
  );
  return {
    outline: borrowed ?? polyline(box, true),
    borrowed: borrowed !== undefined,
    matrix: flags & FLAGS.off || !(scale > 0 && scale < Infinity) ? undefined : matrix,
    scale,
    simplified:
      flags & FLAGS.perspective
        ? "perspective view, drawn parallel"
        : isTilted
          ? "3D view, drawn as a wireframe with no thickness"
          : undefined,
  };
}

/** The layers that a viewport freezes, or gives a colour, lineweight or linetype of their own. */
export function layerOverrides(drawing: Drawing, { tags, handle }: DrawingRecord): Map<string, LayerOverride> {
  const frozen = new Set(
    [...tagValues(tags, 331), ...tagValues(tags, 341)].map((layer) => String(layer).toUpperCase()),
  );
  const overrides = new Map<string, LayerOverride>();
  for (const layer of drawing.tableEntries("LAYER")) {
    const given = (property: string, code: number) => {
      const stored = ownedObject(drawing, layer, `ADSK_XREC_LAYER_${property}_OVR`)?.tags ?? [];
      return tagValue(splitAt(stored, 335).find((run) => stringTag(run, 335).toUpperCase() === handle) ?? [], code);
    };
    const [color, weight, linetype] = [given("COLOR", 420), given("LINEWT", 91), given("LINETYPE", 343)];
    const override: LayerOverride = frozen.has(layer.handle) ? { frozen: true } : {};
    if (typeof color === "number") {
      const colorTags = rawColorTags(color);
      Object.assign(override, { color: layerColor(colorTags), colorIndex: tagValue(colorTags, 62) });
    }
    if (typeof weight === "number" && weight >= 0) override.weight = weight / 100;
    if (linetype) override.linetype = drawing.record(String(linetype))?.name ?? "";
    if (Object.keys(override).length) overrides.set(layer.handle, override);
  }
  return overrides;
}
