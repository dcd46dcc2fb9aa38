import { ENTITY, EXTRUDED } from "../common.ts";
import { always, EXTRUSION, required, subclass, THICKNESS } from "../fields.ts";
import { point } from "../props.ts";
import { entityType } from "../registry.ts";

const BODY = subclass("AcDbPoint", { at: required(10), thickness: THICKNESS, normal: EXTRUSION, angle: always(50, 0) });

entityType({
  dxf: "POINT",
  subclasses: [BODY],
  inWorld: true,
  isAnnotation: true,
  props: { ...EXTRUDED, position: point(10, { activex: "Coordinates", aliases: ["point", "location"] }) },
  figures: ({ tags }) => [{ kind: "point", at: BODY.read(tags).at }],
  // Points on the layer Defpoints are hidden in a block, since those in a dimension's block would widen its bounds.
  isHiddenInBlock: (tags) => /^defpoints$/i.test(ENTITY.read(tags).layer),
  transform: ({ tags }, mapper) => mapper.mapPlanar(tags, { 10: "point" }),
  anchor: ({ tags }) => BODY.read(tags).at,
});
