// The types RAY, a line that is endless in one direction, and XLINE, which is endless in both.

import { withTag } from "../../../formats/tags.ts";
import { add, magnitude, normalize, subtract, type Vec3 } from "../../../geometry/vector.ts";
import { DIRECTION, required, subclass } from "../fields.ts";
import { derived, point } from "../props.ts";
import { entityType } from "../registry.ts";

for (const bothWays of [false, true]) {
  const body = subclass(bothWays ? "AcDbXline" : "AcDbRay", {
    origin: required(10),
    direction: required(11, DIRECTION),
  });
  entityType({
    dxf: bothWays ? "XLINE" : "RAY",
    subclasses: [body],
    needsMarkers: true,
    inWorld: true,
    props: {
      start: point(10, { activex: "BasePoint", aliases: ["basePoint", "point", "position"] }),
      direction: point(11, { kind: "angle", activex: "DirectionVector" }),
      through: derived("point", ({ tags }) => add(body.read(tags).origin, body.read(tags).direction), {
        activex: "SecondPoint",
        aliases: ["secondPoint"],
        quiet: true,
        set: (draft, through: Vec3) => draft.put(11, subtract(through, body.read(draft.tags).origin)),
      }),
    },
    finish(tags) {
      const { direction } = body.read(tags);
      return Math.abs(magnitude(direction) - 1) < 1e-12 ? tags : withTag(tags, 11, normalize(direction));
    },
    curve({ tags }) {
      const { origin, direction } = body.read(tags);
      return { kind: "ray", origin, direction: normalize(direction), bothWays };
    },
    fromCurve: (curve) =>
      curve.kind === "ray" && curve.bothWays === bothWays ? { body: body.write(curve) } : undefined,
    transform: ({ tags }, mapper) => mapper.map(tags, { 10: "point", 11: "direction" }),
  });
}
