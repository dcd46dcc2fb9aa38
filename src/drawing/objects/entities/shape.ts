// The type SHAPE, a symbol drawn from an SHX file.

import { pointTag } from "../../../formats/tags.ts";
import { worldPoint } from "../../shapes/curve.ts";
import { entityType } from "../registry.ts";

entityType({
  dxf: "SHAPE",
  objectName: "AcDbShape",
  verbatim: true,
  madeFrom: "nothing",
  unlisted: true,
  figures: ({ tags }) => [{ kind: "symbol", at: pointTag(tags, 10) }],
  transform: ({ tags }, mapper) => mapper.mapPlanar(tags, { 10: "ocsPoint", 40: "length", 50: "angle" }),
  anchor: ({ tags }) => worldPoint(tags, 10),
});
