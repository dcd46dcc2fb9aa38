import { numberTag, withTag } from "../../../formats/tags.ts";
import { arc } from "../../../geometry/curve.ts";
import { isClosed } from "../../../geometry/evaluate.ts";
import { toRadians } from "../../../geometry/vector.ts";
import { storedAngle } from "../../shapes/curve.ts";
import type { Roles } from "../../shapes/tag-mapper.ts";
import { CURVE_FACING_DOWN } from "../awkward/curves.ts";
import { area, ENDS, length } from "../common.ts";
import { required, subclass } from "../fields.ts";
import { angle, derived, normalDegrees } from "../props.ts";
import { entityType } from "../registry.ts";
import { unevenCurve } from "../transform.ts";
import { circleOf, ROUND, ROUND_PROPS, roundTags } from "./circle.ts";

const BODY = subclass("AcDbArc", { start: required(50), end: required(51) });

entityType({
  dxf: "ARC",
  awkward: [CURVE_FACING_DOWN],
  subclasses: [ROUND, BODY],
  props: {
    ...ROUND_PROPS,
    startAngle: angle(50, { activex: "StartAngle" }),
    endAngle: angle(51, { activex: "EndAngle" }),
    totalAngle: derived("angle", ({ tags }) => normalDegrees(BODY.read(tags).end - BODY.read(tags).start), {
      activex: "TotalAngle",
      quiet: true,
    }),
    ...ENDS,
    length: length("ArcLength"),
    area: area({ quiet: true }),
  },
  finish: (tags, before = []) =>
    tags.map((tag) => {
      const isNewAngle = (tag[0] === 50 || tag[0] === 51) && tag[1] !== numberTag(before, tag[0]);
      return isNewAngle ? [tag[0], normalDegrees(tag[1] as number)] : tag;
    }),
  curve(subject) {
    const [{ center, radius, normal }, { start, end }] = [circleOf(subject), BODY.read(subject.tags)];
    return arc(center, radius, toRadians(start), toRadians(end), normal);
  },
  fromCurve(curve, like) {
    if (curve.kind !== "arc" || isClosed(curve)) return undefined;
    const angles = BODY.write({ start: storedAngle(curve.startAngle), end: storedAngle(curve.endAngle) });
    return { body: [...roundTags(curve, like), ...angles] };
  },
  transform(subject, mapper) {
    const { start, end } = BODY.read(subject.tags);
    const tags = mapper.plane.mirrored ? withTag(withTag(subject.tags, 50, end), 51, start) : subject.tags;
    const roles: Roles = { 10: "ocsPoint", 40: "length", 50: "angle", 51: "angle" };
    return unevenCurve(subject, mapper) ?? mapper.mapPlanar(tags, roles, ROUND.marker);
  },
});
