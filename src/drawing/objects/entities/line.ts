import { pointTag } from "../../../formats/tags.ts";
import { line } from "../../../geometry/curve.ts";
import { angleOf, subtract, toDegrees, type Vec3, Z_AXIS } from "../../../geometry/vector.ts";
import { storedNormal, storedThickness } from "../../shapes/curve.ts";
import { EXTRUDED, length } from "../common.ts";
import { EXTRUSION, required, subclass, THICKNESS } from "../fields.ts";
import { derived, point, pointOf } from "../props.ts";
import { entityType } from "../registry.ts";
import type { Subject } from "../types.ts";

const BODY = subclass("AcDbLine", { thickness: THICKNESS, start: required(10), end: required(11), normal: EXTRUSION });

const deltaOf = (subject: Subject): Vec3 => subtract(pointOf(subject, 11), pointOf(subject, 10));

entityType({
  dxf: "LINE",
  subclasses: [BODY],
  inWorld: true,
  props: {
    ...EXTRUDED,
    start: point(10, { activex: "StartPoint", aliases: ["startPoint", "from"] }),
    end: point(11, { activex: "EndPoint", aliases: ["endPoint", "to"] }),
    length: length("Length"),
    angle: derived("angle", (subject) => toDegrees(angleOf(deltaOf(subject))), { activex: "Angle" }),
    delta: derived("point", deltaOf, { activex: "Delta", quiet: true }),
  },
  curve({ tags }) {
    const { start, end } = BODY.read(tags);
    return line(start, end);
  },
  fromCurve(curve, like) {
    if (curve.kind !== "line") return undefined;
    const normal = like && storedNormal(pointTag(like.tags, 210, Z_AXIS));
    return { body: BODY.write({ thickness: storedThickness(like), start: curve.start, end: curve.end, normal }) };
  },
  transform: ({ tags }, mapper) => mapper.mapPlanar(tags, { 10: "point", 11: "point" }),
  stretch: ({ tags }, stretcher) => stretcher.points(tags, [10, 11]),
});
