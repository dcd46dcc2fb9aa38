// The types that have three or four corners: the filled SOLID and TRACE, and the 3DFACE.

import { messages } from "../../../base/messages/messages.ts";
import { type Tags, tagIndex } from "../../../formats/tags.ts";
import { ocsToWorld } from "../../../geometry/matrix.ts";
import { neighbours } from "../../../geometry/numeric.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { EXTRUDED } from "../common.ts";
import { InvalidData } from "../errors.ts";
import { always, EXTRUSION, optional, required, subclass, THICKNESS } from "../fields.ts";
import { derived, ocsPoint, point } from "../props.ts";
import { entityType } from "../registry.ts";
import type { Prop } from "../types.ts";

const CODES = [10, 11, 12, 13];
const CORNERS = { first: required(10), second: required(11), third: required(12), fourth: optional(13) };
const FLAT = subclass("AcDbTrace", { ...CORNERS, thickness: THICKNESS, normal: EXTRUSION });
const FACE = subclass("AcDbFace", { ...CORNERS, hiddenEdges: always(70, 0) });

function cornersProp(corner: typeof point): Prop {
  const props = CODES.map((code) => corner(code));
  return derived("points", (subject) => props.map((prop) => prop.get(subject) as Vec3), {
    kind: "position",
    codes: CODES,
    derived: false,
    activex: "Coordinates",
    set(draft, values: Vec3[]) {
      if (values.length < 3 || values.length > 4) throw new InvalidData(...messages().drawing.cornerCount);
      for (const [i, prop] of props.entries()) prop.set?.(draft, (values[i] ?? values[2]) as never);
    },
  });
}

function withFourthCorner(tags: Tags): Tags {
  const { third, fourth } = FACE.read(tags);
  return fourth ? tags : tags.toSpliced(tagIndex(tags, 12) + 1, 0, [13, third]);
}

for (const dxf of ["SOLID", "TRACE"]) {
  entityType({
    dxf,
    objectName: dxf === "SOLID" ? "AcDbSolid" : FLAT.marker,
    subclasses: [FLAT],
    props: { ...EXTRUDED, points: cornersProp(ocsPoint) },
    finish: withFourthCorner,
    figures({ tags }) {
      const { first, second, third, fourth = third, normal } = FLAT.read(tags);
      return [{ kind: "solid", ring: [first, second, fourth, third].map((corner) => ocsToWorld(corner, normal)) }];
    },
    transform: ({ tags }, mapper) =>
      mapper.mapPlanar(tags, { 10: "ocsPoint", 11: "ocsPoint", 12: "ocsPoint", 13: "ocsPoint" }),
    stretch: ({ tags }, stretcher) => stretcher.points(tags, [], CODES),
  });
}

entityType({
  dxf: "3DFACE",
  subclasses: [FACE],
  inWorld: true,
  props: { points: cornersProp(point) },
  finish: withFourthCorner,
  figures({ tags }) {
    const { first, second, third, fourth = third, hiddenEdges } = FACE.read(tags);
    const edges = neighbours([first, second, third, fourth, first]).map((ends) => [...ends]);
    const isHidden = (_: unknown, i: number): boolean => (hiddenEdges & (1 << i)) !== 0;
    return [{ kind: "wires", paths: edges.filter((edge, i) => !isHidden(edge, i)), hidden: edges.filter(isHidden) }];
  },
  transform: ({ tags }, mapper) => mapper.map(tags, { 10: "point", 11: "point", 12: "point", 13: "point" }),
  stretch: ({ tags }, stretcher) => stretcher.points(tags, CODES),
});
