import type { Vec3 } from "../../../../geometry/vector.ts";
import { tagValue } from "../../../tags.ts";
import { BD3 } from "../filer/bit-codes.ts";
import { fields, values } from "../filer/fields.ts";
import { entity } from "../layout.ts";

const leader = entity("LEADER", { number: 45 }, (filer) => {
  filer.order("AcDbLeader 3 71 72 73 74 75 40 41 76 10 77 340 210 211 212 213");
  const given = filer.peek(10);
  fields(filer, "unknown B, annotation type BS 73?=3, path type BS 72?");
  const points = filer.aside(() => values(filer, "points BL 76", "point 3BD 10"));
  filer.showAll(points);
  // The origin of its plane moves with its first point.
  const first = (given ?? tagValue(points, 10) ?? BD3.empty) as Vec3;
  filer.hidden(BD3, `plane origin for ${first}`, first);
  fields(
    filer,
    `extrusion 3BD 210?=0/0/1, x direction 3BD 211?=1/0/0, block offset 3BD 212?, 14+ annotation offset 3BD 213?,
     ..14 gap BD, ..2007 box height BD 40?~, ..2007 box width BD 41?~, hookline on x direction B 74?=1,
     has arrowhead B 71?=1, arrowhead type BS, ..14 arrow size BD, ..14 first unknown B, ..14 second unknown B,
     ..14 third unknown BS, ..14 color by block BS 77?~, fourth unknown B, fifth unknown B,
     annotation H 340?, style DIMSTYLE 3=Standard`,
  );
  // Whether there is a hookline follows from the last segment.
  filer.ignore(75);
});

const tolerance = entity("TOLERANCE", { number: 46 }, (filer) => {
  filer.order("AcDbFcf 3 10 1 210 11");
  fields(
    filer,
    `..14 unknown BS, ..14 height BD, ..14 gap BD, insertion point 3BD 10, x direction 3BD 11?=1/0/0,
     extrusion 3BD 210?=0/0/1, text TV 1, style DIMSTYLE 3=Standard`,
  );
});

export const LEADERS = [leader, tolerance];
