import { numberTag, tagIndex, tagValues } from "../../../formats/tags.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { pointTags } from "../../shapes/curve.ts";
import { closedPath } from "../../shapes/figures.ts";
import { unsupportedExplode } from "../errors.ts";
import { subclass } from "../fields.ts";
import { entityType } from "../registry.ts";

entityType({
  dxf: "MESH",
  dxfClass: ["AcDbSubDMesh", "SCENEOE", 4095, 1],
  subclasses: [subclass("AcDbSubDMesh")],
  verbatim: true,
  madeFrom: "nothing",
  unlisted: true,
  inWorld: true,
  // Draws the mesh's control faces, without smoothing. Each is stored as a count and then its corners' indexes.
  figures({ tags }) {
    const points = pointTags(tags, 10);
    const start = tagIndex(tags, 93) + 1;
    const numbers = tagValues(tags.slice(start, start + numberTag(tags, 93)), 90) as number[];
    const paths: Vec3[][] = [];
    for (let i = 0, count = 0; i < numbers.length; i += count + 1) {
      count = Math.abs(numbers[i] ?? 0);
      paths.push(closedPath(numbers.slice(i + 1, i + 1 + count).flatMap((index) => points.slice(index, index + 1))));
    }
    return [{ kind: "wires", paths: paths.filter((path) => path.length) }];
  },
  transform: ({ tags }, mapper) => mapper.map(tags, { 10: "point" }),
  explode: unsupportedExplode,
});
