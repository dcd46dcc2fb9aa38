// Converts entities to areas in plan view.

import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { loopTolerance } from "../../drawing/hatches/loops.ts";
import { isDimension, isInsert, typeNameOf } from "../../drawing/objects/index.ts";
import { shapeOf } from "../../drawing/shapes/shape.ts";
import { chainCurves } from "../../geometry/chain.ts";
import { combineRegions, isLoop, type Region, regionOf } from "../../geometry/region.ts";
import { planEdges } from "../../geometry/relations.ts";
import { polylineAlong } from "../../geometry/segments.ts";

const HANDLES_SHOWN = 8;

/** Returns the area that a closed curve encloses, a hatch or text covers, or a block's closed outlines enclose together. */
export function areaOf(drawing: Drawing, record: DrawingRecord): Region | undefined {
  const { curves, fills } = shapeOf(drawing, record);
  if (!isInsert(record)) {
    const loops = fills[0] ?? (curves.length === 1 && isLoop(curves[0]!) ? curves : undefined);
    const region = loops && !isDimension(record) ? regionOf(loops) : undefined;
    return region?.edges.length ? region : undefined;
  }
  const open = curves.filter((curve) => curve.kind !== "ray" && !isLoop(curve));
  const chains = open.length ? chainCurves(open, loopTolerance(open)).filter((chain) => chain.closed) : [];
  const outlines = [...curves.filter(isLoop), ...chains.map((chain) => polylineAlong(planEdges(chain.curves), true))];
  const regions = outlines.map((outline) => regionOf([outline])).filter(({ edges }) => edges.length);
  return regions.length ? regions.reduce((all, region) => combineRegions(all, region, "union")) : undefined;
}

export function describeSome(records: readonly DrawingRecord[]): string {
  const shown = records.slice(0, HANDLES_SHOWN).map((record) => `${typeNameOf(record)} ${record.handle}`);
  return (
    shown.join(", ") + (records.length > HANDLES_SHOWN ? messages().verbs.andMore(records.length - HANDLES_SHOWN) : "")
  );
}

/** Returns each record's area, and throws if one has none, or a room with a gap in its outline would pass any check. */
export function requireAreas(drawing: Drawing, records: readonly DrawingRecord[]): Region[] {
  const regions = records.map((record) => areaOf(drawing, record));
  const open = records.filter((_, i) => !regions[i]);
  if (!open.length) return regions as Region[];
  throw new CadproofError("not-closed", ...messages().verbs.encloseNoArea(describeSome(open)));
}
