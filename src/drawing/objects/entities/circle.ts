import type { Tags } from "../../../formats/tags.ts";
import { type Arc, circle } from "../../../geometry/curve.ts";
import { isClosed } from "../../../geometry/evaluate.ts";
import { ocsToWorld, worldToOcs } from "../../../geometry/matrix.ts";
import { TAU } from "../../../geometry/vector.ts";
import { storedNormal, storedThickness } from "../../shapes/curve.ts";
import { CURVE_FACING_DOWN } from "../awkward/curves.ts";
import { area, EXTRUDED, length } from "../common.ts";
import { EXTRUSION, POSITIVE, required, subclass, THICKNESS } from "../fields.ts";
import { derived, numberOf, ocsPoint, size } from "../props.ts";
import { entityType } from "../registry.ts";
import { unevenCurve } from "../transform.ts";
import type { Props, Subject } from "../types.ts";

export const ROUND = subclass("AcDbCircle", {
  thickness: THICKNESS,
  center: required(10),
  radius: required(40, POSITIVE),
  normal: EXTRUSION,
});

export const ROUND_PROPS: Props = {
  ...EXTRUDED,
  center: ocsPoint(10, { activex: "Center" }),
  radius: size(40, { activex: "Radius" }),
  diameter: derived("number", (subject) => 2 * numberOf(subject, 40), {
    activex: "Diameter",
    quiet: true,
    set: (draft, diameter: number) => draft.put(40, diameter / 2),
  }),
};

export function circleOf({ tags }: Subject): Arc {
  const { center, radius, normal } = ROUND.read(tags);
  return circle(ocsToWorld(center, normal), Math.abs(radius), normal);
}

export const roundTags = ({ center, radius, normal }: Arc, like?: Subject): Tags =>
  ROUND.write({
    thickness: storedThickness(like),
    center: worldToOcs(center, normal),
    radius,
    normal: storedNormal(normal),
  });

entityType({
  dxf: "CIRCLE",
  awkward: [CURVE_FACING_DOWN],
  subclasses: [ROUND],
  props: {
    ...ROUND_PROPS,
    length: length("Circumference", {
      aliases: ["circumference"],
      set: (draft, value: number) => draft.put(40, value / TAU),
    }),
    area: area({ set: (draft, value: number) => draft.put(40, Math.sqrt(Math.max(value, 0) / Math.PI)) }),
  },
  curve: circleOf,
  fromCurve: (curve, like) => (curve.kind === "arc" && isClosed(curve) ? { body: roundTags(curve, like) } : undefined),
  transform: (subject, mapper) =>
    unevenCurve(subject, mapper) ?? mapper.mapPlanar(subject.tags, { 10: "ocsPoint", 40: "length" }, ROUND.marker),
});
