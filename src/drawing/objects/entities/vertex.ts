// The type VERTEX, a sub-entity of a POLYLINE, and the SEQEND that ends a list of sub-entities.

import { numberTag } from "../../../formats/tags.ts";
import { always, optional, required, subclass } from "../fields.ts";
import { number, point, size } from "../props.ts";
import { entityType } from "../registry.ts";

export const VERTEX_FLAGS = { tangent: 2, splineFrame: 16, is3d: 32, mesh: 64, polyface: 128 } as const;

const FIELDS = {
  point: required(10),
  startWidth: always(40, 0),
  endWidth: always(41, 0),
  bulge: always(42, 0),
  id: optional(91, 0),
  flags: always(70, 0),
  tangent: always(50, 0),
  // A face of a polyface mesh lists its corners by number.
  corner1: always(71, 0),
  corner2: always(72, 0),
  corner3: always(73, 0),
  corner4: always(74, 0),
};

function vertexType(marker: string, kind: number, isFace = false) {
  const body = subclass(marker, FIELDS);
  const schema = entityType({
    dxf: "VERTEX",
    subclasses: isFace ? [body] : [subclass("AcDbVertex"), body],
    madeFrom: "groups",
    matches(tags) {
      const flags = numberTag(tags, 70);
      return (flags & (VERTEX_FLAGS.mesh | VERTEX_FLAGS.polyface) || flags & VERTEX_FLAGS.is3d) === kind;
    },
    props: { position: point(10), startWidth: size(40), endWidth: size(41), bulge: number(42) },
    figures: ({ tags }) => [{ kind: "point", at: body.read(tags).point }],
  });
  return { schema, body };
}

export const FLAT_VERTEX = vertexType("AcDb2dVertex", 0);
export const SPATIAL_VERTEX = vertexType("AcDb3dPolylineVertex", VERTEX_FLAGS.is3d);
vertexType("AcDbPolygonMeshVertex", VERTEX_FLAGS.mesh);
vertexType("AcDbPolyFaceMeshVertex", VERTEX_FLAGS.mesh | VERTEX_FLAGS.polyface);
export const FACE_RECORD = vertexType("AcDbFaceRecord", VERTEX_FLAGS.polyface, true);

entityType({ dxf: "SEQEND", objectName: "AcDbSequenceEnd", madeFrom: "groups", unlisted: true });
