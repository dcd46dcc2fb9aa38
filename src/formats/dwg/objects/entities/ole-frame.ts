import type { Vec3 } from "../../../../geometry/vector.ts";
import { binary } from "../filer/chunks.ts";
import { fields } from "../filer/fields.ts";
import { entity } from "../layout.ts";

/** The group code and byte offset of two corners of an OLE frame. Its data starts with all four; a DXF repeats these two. */
const CORNERS = [
  [10, 2],
  [11, 50],
] as const;
const CORNERS_END = 98;

export const OLE_FRAME = entity("OLE2FRAME", { number: 74, numberedSince: 2000 }, (filer) => {
  filer.order("AcDbOle2Frame 70 3 10 11 71 72 73 90 310 1");
  filer.ignore(3);
  fields(filer, "70=2, 3=OLE, kind BS 71=2, 2000+ space BS 72~");
  const data = binary(filer, 90);
  fields(filer, "2000+ quality RC 73~, 1=OLE");
  for (const [code, start] of data.length < CORNERS_END ? [] : CORNERS) {
    const corner: Vec3 = [data.readDoubleLE(start), data.readDoubleLE(start + 8), data.readDoubleLE(start + 16)];
    const given = filer.takePoint(code, corner);
    if (given.some((value, axis) => Math.abs(value - (corner[axis] ?? 0)) > 1e-9 * Math.max(1, Math.abs(value))))
      filer.lose([code, given]);
    filer.show(code, corner);
  }
});
