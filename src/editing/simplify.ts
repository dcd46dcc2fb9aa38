// Simplifies a drawing for R12, which has few entity types and short names. Many cutters and plotters read nothing else.
import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isMainEntity, STYLE_TABLES } from "../drawing/drawing.ts";
import { curveOf, redraw, shownText, textsOf } from "../drawing/objects/capabilities.ts";
import { addCurve, appearanceOf } from "../drawing/objects/curve-records.ts";
import { buildTags, setProps } from "../drawing/objects/index.ts";
import { parseTags } from "../formats/tag-text.ts";
import { numberTag, pointTag, stringTag, type Tags } from "../formats/tags.ts";
import { curveBounds } from "../geometry/bounds.ts";
import { toPolyline } from "../geometry/flatten.ts";
import { worldToOcs } from "../geometry/matrix.ts";
import { distance, polar, toDegrees, toRadians, Z_AXIS } from "../geometry/vector.ts";
import { fitsR12 } from "../storage/dxf/old-formats.ts";
import type { Losses } from "../storage/losses.ts";
import { explodeEntity } from "./explode.ts";

/** How far a polyline may stray from the curve that it stands for, as a share of the curve's size. */
const TOLERANCE = 1e-4;
/** The distance from one baseline of an MTEXT to the next, in text heights. */
const LINE_SPACING = 5 / 3;
const NAMED_TABLES = [...STYLE_TABLES, "VIEW", "UCS", "BLOCK_RECORD"] as const;
const MAX_NAME_LENGTH = 31;

/** Converts an MTEXT to one TEXT for each paragraph. Formatting and the wrapping of long lines are lost. */
function asLinesOfText(drawing: Drawing, mtext: DrawingRecord): DrawingRecord[] {
  const { tags, parent } = mtext;
  const lines = textsOf(drawing, mtext).flatMap((slot) => shownText(slot).split("\n"));
  const [height, attachment, normal] = [numberTag(tags, 40), numberTag(tags, 71, 1) - 1, pointTag(tags, 210, Z_AXIS)];
  const [x, y] = worldToOcs(pointTag(tags, 11, [1, 0, 0]), normal);
  const angle = tags.some(([code]) => code === 11) ? Math.atan2(y, x) : toRadians(numberTag(tags, 50));
  const spacing = height * LINE_SPACING * numberTag(tags, 44, 1);
  const row = Math.floor(attachment / 3);
  const texts = lines.flatMap((line, index) => {
    const rise = spacing * (((lines.length - 1) * row) / 2 - index);
    const position = polar(worldToOcs(pointTag(tags, 10), normal), angle + Math.PI / 2, rise);
    const own = parseTags(`40=${height}|50=${toDegrees(angle)}|72=${attachment % 3}|73=${3 - row}`);
    const style = stringTag(tags, 7, "Standard");
    const all: Tags = [
      ...appearanceOf(tags),
      [1, line],
      [7, style],
      [10, position],
      [11, position],
      [210, normal],
      ...own,
    ];
    return line.trim() ? [drawing.add("TEXT", buildTags(drawing, "TEXT", all), parent)] : [];
  });
  for (const text of texts) redraw(drawing, text);
  drawing.remove(mtext);
  return texts;
}

/** Replaces an entity with simpler ones, and returns them. Returns undefined if it has no simpler form. */
function simplified(drawing: Drawing, entity: DrawingRecord): DrawingRecord[] | undefined {
  const curve = curveOf(drawing, entity);
  if (curve?.kind === "ellipse" || curve?.kind === "spline") {
    const { min, max } = curveBounds(curve);
    const polyline = toPolyline(curve, distance(min, max) * TOLERANCE || TOLERANCE);
    const added = addCurve(drawing, polyline, { like: entity, xdata: true });
    drawing.remove(entity);
    return [added];
  }
  if (entity.type === "MTEXT") return asLinesOfText(drawing, entity);
  try {
    return explodeEntity(drawing, entity);
  } catch (error) {
    if (!(error instanceof CadproofError) || error.code === "limit") throw error;
    return undefined;
  }
}

function shortenNames(drawing: Drawing, losses: Losses): void {
  for (const table of NAMED_TABLES) {
    for (const entry of drawing.tableEntries(table)) {
      const plain = entry.name.replace(/[^\w$\-\u0080-\uffff]/g, "_").slice(0, MAX_NAME_LENGTH);
      if (plain === entry.name || /^\*|\|/.test(entry.name)) continue;
      let name = plain;
      for (let number = 2; drawing.tableEntry(table, name); number++) {
        name = `${plain.slice(0, MAX_NAME_LENGTH - String(number).length - 1)}_${number}`;
      }
      setProps(drawing, entry, { name });
      losses.add(entry, messages().dwg.renamedForR12);
    }
  }
}

/** Simplifies a drawing in place, so pass a copy. What has no simpler form is left for the writer to refuse. */
export function simplifyForR12(drawing: Drawing, losses: Losses): void {
  // Renaming reads every record, so it is done before exploding multiplies them.
  shortenNames(drawing, losses);
  const originals = new Set(drawing.records().filter(isMainEntity));
  const queue = [...originals];
  for (const entity of queue) {
    const parts = fitsR12(entity) ? undefined : simplified(drawing, entity);
    if (parts && originals.has(entity)) losses.add(entity, messages().dwg.simplifiedForR12);
    for (const part of parts ?? []) queue.push(part);
  }
}
