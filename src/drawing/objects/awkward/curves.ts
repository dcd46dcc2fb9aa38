// Other ways to store the same circle, arc, ellipse, spline or polyline. The verifier tries routines on each.
import { numberTag, pointTag, type Tag, withTag, xdataTags } from "../../../formats/tags.ts";
import type { Curve } from "../../../geometry/curve.ts";
import { isClosed } from "../../../geometry/evaluate.ts";
import { worldToOcs } from "../../../geometry/matrix.ts";
import { reverseCurve } from "../../../geometry/portion.ts";
import { turnedOver } from "../../../geometry/transform.ts";
import type { Drawing, DrawingRecord } from "../../drawing.ts";
import { reshapedHatch } from "../../hatches/boundaries.ts";
import { normalTag } from "../../shapes/curve.ts";
import { curveOf } from "../../shapes/shape.ts";
import { getProp, setProps } from "../access.ts";
import { appearanceOf, replaceCurve } from "../curve-records.ts";
import type { AwkwardForm, StoredWay } from "./form.ts";

function redrawn(change: (curve: Curve) => Curve | undefined): StoredWay {
  return {
    store(drawing, record) {
      const curve = curveOf(drawing, record);
      const changed = curve && change(curve);
      return changed && replaceCurve(drawing, record, changed);
    },
  };
}

function asOldPolyline(drawing: Drawing, record: DrawingRecord): DrawingRecord | undefined {
  const curve = curveOf(drawing, record);
  if (curve?.kind !== "polyline" || !curve.vertices[0]) return undefined;
  const elevation = worldToOcs(curve.vertices[0].point, curve.normal)[2];
  const body: Tag[] = [
    [100, "AcDb2dPolyline"],
    [66, 1],
    [10, [0, 0, elevation]],
    [39, numberTag(record.tags, 39)],
    [70, numberTag(record.tags, 70)],
  ];
  const tags = [...appearanceOf(record.tags), ...body, ...xdataTags(record.tags)];
  return replaceCurve(drawing, drawing.add("POLYLINE", tags, record.parent, record), curve);
}

/** Stores a polyline as POLYLINE with a record for each vertex, as old drawings and many other programs do. */
export const OLD_POLYLINE: AwkwardForm = {
  name: "old-polyline",
  props: ["dxfType"],
  typeNames: ["POLYLINE"],
  ways: [{ store: asOldPolyline }],
};

/** Stores a curve with its normal along -Z, as mirroring or importing can. Its stored X is then the true X negated. */
export const CURVE_FACING_DOWN: AwkwardForm = {
  name: "mirrored-plane",
  props: ["normal"],
  ways: [redrawn((curve) => ("normal" in curve ? turnedOver(curve) : undefined))],
};

export const REVERSED_OUTLINE: AwkwardForm = {
  name: "reversed-outline",
  props: [],
  changesDirection: true,
  ways: [redrawn((curve) => (isClosed(curve) ? reverseCurve(curve) : undefined))],
};

export const OTHER_START: AwkwardForm = {
  name: "other-start",
  props: [],
  changesDirection: true,
  ways: [
    redrawn((curve) =>
      curve.kind === "polyline" && curve.closed
        ? { ...curve, vertices: [...curve.vertices.slice(1), ...curve.vertices.slice(0, 1)] }
        : undefined,
    ),
  ],
};

/** Turns on linetype generation, bit 128 of group 70, so that a closed polyline has 129 there and not 1. */
export const GENERATED_LINETYPE: AwkwardForm = {
  name: "linetype-generation",
  props: ["linetypeGeneration"],
  ways: [
    {
      store: (drawing, record) =>
        void setProps(drawing, record, { linetypeGeneration: !getProp(drawing, record, "linetypeGeneration") }),
    },
  ],
};

export const HATCH_FACING_DOWN: AwkwardForm = {
  name: "mirrored-plane",
  props: ["normal"],
  ways: [
    {
      ignores: ["angle"],
      store(drawing, record) {
        const [, , elevation] = pointTag(record.tags, 10);
        const reshaped = reshapedHatch(drawing, record.tags, (curve) => [curve], [0, 0, -1]);
        const flipped = withTag(reshaped, 210, [0, 0, -1]);
        if (normalTag(record.tags)[2] === 1) drawing.update(record, withTag(flipped, 10, [0, 0, 0 - elevation]));
        return undefined;
      },
    },
  ],
};
