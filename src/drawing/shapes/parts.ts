import type { Tag, Tags } from "../../formats/tags.ts";
import { normalizeAngle, toDegrees, type Vec3 } from "../../geometry/vector.ts";

/** An entity that is not in a drawing yet. */
export interface Part {
  readonly type: string;
  readonly tags: Tags;
}

/** What is left out is ByBlock. */
export interface PartPen {
  color?: number;
  lineWeight?: number;
  linetype?: string;
  layer?: string;
}

export const degrees = (radians: number): number => toDegrees(normalizeAngle(radians));

export function part(type: string, subclass: string, pen: PartPen, ...tags: Tag[]): Part {
  const { color = 0, lineWeight = -2, linetype, layer = "0" } = pen;
  const common: Tags = [
    [100, "AcDbEntity"],
    [8, layer],
    [6, linetype || "ByBlock"],
    [62, color],
    [370, lineWeight],
  ];
  return { type, tags: [...common, [100, subclass], ...tags] };
}

export const linePart = (pen: PartPen, start: Vec3, end: Vec3): Part =>
  part("LINE", "AcDbLine", pen, [10, start], [11, end]);

export function arcPart(pen: PartPen, center: Vec3, radius: number, start: number, end: number): Part {
  const angles: Tag[] = [
    [50, degrees(start)],
    [51, degrees(end)],
  ];
  return part("ARC", "AcDbCircle", pen, [10, center], [40, radius], [100, "AcDbArc"], ...angles);
}
