// How a DWG is compared with the DXF that AutoCAD saved of the same drawing.
import type { Tags } from "../../src/formats/tags.ts";

/** The groups in which a DWG and its DXF twin may differ, since a CAD program works them out when it writes a DXF. */
const WORKED_OUT = {
  SPLINE: [70, 72, 73, 74, 42, 43, 44, 12, 13, 40, 10, 11],
  LEADER: [75, 76, 10, 40, 41],
  SHAPE: [2, 75, 340],
  VIEWPORT: [68, 69],
  TABLE: [70],
  "3DSOLID": [70, 1, 3],
  REGION: [70, 1, 3],
  ACAD_TABLE: [90, 91, 93, 140, 172, 280, 281, 65, 275],
};
/** These differ because the twins were saved one after the other: the helper objects of each save have new handles. */
const SAVED_APART = {
  DICTIONARY: [3, 350, 360],
  XRECORD: [300, 302, 303, 330],
  BLOCK_RECORD: [331],
  ACAD_TABLE: [340],
  MTEXT: [46],
  LTYPE: [74],
  BLOCKGRIPLOCATIONCOMPONENT: [140],
  TABLECONTENT: [330],
  TABLEGEOMETRY: [330],
};

export function comparable(type: string, tags: Tags) {
  const left = new Set([102, 360, 92, 160, 310, ...(WORKED_OUT[type] ?? []), ...(SAVED_APART[type] ?? [])]);
  const end = tags.findIndex(
    ([code, value], index) => code === 1001 && /^(RT[A-Z]|DbSaveVer)/.test(String(tags[index + 1]?.[1] ?? value)),
  );
  const rounded = (value) => (typeof value === "number" ? Number(value.toFixed(5)) + 0 : value);
  return tags
    .slice(0, end < 0 ? undefined : end)
    .filter(([code]) => !left.has(code))
    .map(([code, value]) =>
      [code, typeof value === "object" ? [0, 1, 2].map((axis) => rounded(value[axis] ?? 0)) : rounded(value)].join("="),
    );
}
