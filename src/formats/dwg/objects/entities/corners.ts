// Reads the points of straight-edged entities without making tags, to find a large drawing's extents quickly.
import { type Vec3, Z_AXIS } from "../../../../geometry/vector.ts";
import type { BitReader } from "../../bits/reader.ts";
import { identical } from "../filer/filer.ts";
import { LINE, POLYLINE_PATH } from "./hatch.ts";
import { HAS } from "./polylines.ts";

/** Reads an entity's own data and returns its corners in WCS, or undefined if it has arcs or lies in a plane of its own. */
type CornerReader = (data: BitReader, release: number) => Vec3[] | undefined;

const line: CornerReader = (data, release) => {
  if (release < 2000) return [data.bitPoint3(), data.bitPoint3()];
  const isFlat = data.bit();
  const startX = data.rawDouble();
  const endX = data.defaultDouble(startX);
  const startY = data.rawDouble();
  const endY = data.defaultDouble(startY);
  const startZ = isFlat ? 0 : data.rawDouble();
  const endZ = isFlat ? 0 : data.defaultDouble(startZ);
  return [
    [startX, startY, startZ],
    [endX, endY, endZ],
  ];
};

const lwpolyline: CornerReader = (data, release) => {
  const flags = data.bitShort();
  if (flags & (HAS.normal | HAS.bulges) || release < 2000) return undefined;
  if (flags & HAS.width) data.bitDouble();
  const z = flags & HAS.elevation ? data.bitDouble() : 0;
  if (flags & HAS.thickness) data.bitDouble();
  const count = data.bitLong();
  if (flags & HAS.ids && release >= 2010) data.bitLong();
  if (flags & HAS.widths) data.bitLong();
  if (count < 2) return undefined;
  let last: Vec3 = [data.rawDouble(), data.rawDouble(), z];
  const corners = [last];
  while (corners.length < count) {
    last = [data.defaultDouble(last[0]), data.defaultDouble(last[1]), z];
    corners.push(last);
  }
  return corners;
};

/** Reads a hatch's corners. It gives up before 2007, where texts are mixed into the hatch's data. */
const hatch: CornerReader = (data, release) => {
  if (release < 2007) return undefined;
  const gradient = [
    data.bitLong(),
    data.bitLong(),
    data.bitDouble(),
    data.bitDouble(),
    data.bitLong(),
    data.bitDouble(),
  ];
  const colors = data.bitLong();
  if (gradient[0] || colors) return undefined;
  const z = data.bitDouble();
  if (!identical(data.bitPoint3(), Z_AXIS)) return undefined;
  data.skip(2);
  const corners: Vec3[] = [];
  const readCorner = () => corners.push([data.rawDouble(), data.rawDouble(), z]);
  for (let paths = data.bitLong(); paths > 0; paths--) {
    if (data.bitLong() & POLYLINE_PATH) {
      const hasBulges = data.bit();
      if (hasBulges) return undefined;
      data.skip(1);
      for (let vertices = data.bitLong(); vertices > 0; vertices--) readCorner();
    } else {
      for (let edges = data.bitLong(); edges > 0; edges--) {
        if (data.rawChar() !== LINE) return undefined;
        readCorner();
        readCorner();
      }
    }
    // This skips the count of the entities that the boundary path was made from.
    data.bitLong();
  }
  return corners.length > 0 ? corners : undefined;
};

export const CORNER_READERS: ReadonlyMap<string, CornerReader> = new Map([
  ["LINE", line],
  ["LWPOLYLINE", lwpolyline],
  ["HATCH", hatch],
]);
