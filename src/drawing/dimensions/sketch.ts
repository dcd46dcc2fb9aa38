import { numberTag, type Tag, type Tags } from "../../formats/tags.ts";
import { distance, normalizeAngle, ORIGIN, polar, toRadians, type Vec3 } from "../../geometry/vector.ts";
import { layoutMText } from "../../text/mtext-layout.ts";
import type { Drawing } from "../drawing.ts";
import { arcPart, linePart, type Part, type PartPen, part } from "../shapes/parts.ts";
import { textStyleOf } from "../shapes/text-placement.ts";
import { type DimensionVariables, dimensionVariables } from "../variables/dimension.ts";
import { arrowParts, isTick } from "./arrows.ts";
import { DIMENSION_FLAGS, horizontalOf, isArcLength, planePoint } from "./measure.ts";
import { dimensionText } from "./text.ts";

export const QUARTER_TURN = Math.PI / 2;

/** Collects the lines, arrows and text of one dimension as it is drawn, and holds the sizes that its style gives. */
export class Sketch {
  readonly parts: Part[] = [];
  readonly style: DimensionVariables;
  readonly scale: number;
  readonly arrowSize: number;
  readonly gap: number;
  readonly horizontal: number;
  readonly linePen: PartPen;
  /** The text's position, if the user moved it. */
  readonly movedText: Vec3 | undefined;
  readonly label: { content: string; size: number; width: number; height: number };
  textCenter: Vec3 = ORIGIN;

  constructor(
    readonly drawing: Drawing,
    readonly tags: Tags,
  ) {
    const style = dimensionVariables(drawing, tags);
    this.style = style;
    this.scale = style.DIMSCALE || 1;
    this.arrowSize = style.DIMASZ * this.scale;
    this.gap = Math.abs(style.DIMGAP) * this.scale;
    this.horizontal = horizontalOf(tags);
    this.linePen = { color: style.DIMCLRD, lineWeight: style.DIMLWD, linetype: style.DIMLTYPE };
    this.movedText = numberTag(tags, 70) & DIMENSION_FLAGS.textMoved ? planePoint(tags, 11) : undefined;

    const content = dimensionText(tags, style);
    const fixedHeight = numberTag(drawing.tableEntry("STYLE", style.DIMTXSTY)?.tags ?? [], 40);
    const size = fixedHeight || style.DIMTXT * this.scale;
    const [left, bottom, right, top] = layoutMText({
      content,
      height: size,
      style: textStyleOf(drawing, style.DIMTXSTY),
    }).extents;
    this.label = { content, size, width: right - left, height: content ? top - bottom : 0 };
  }

  withoutFirstArrow(): void {
    Object.assign(this.style, { DIMBLK2: this.arrowName(2), DIMBLK1: "NONE", DIMSAH: 1, DIMTSZ: 0, DIMDLE: 0 });
  }

  arrowName(end: 1 | 2): string {
    if (this.style.DIMTSZ > 0) return "OBLIQUE";
    return this.style.DIMSAH ? this.style[`DIMBLK${end}`] : this.style.DIMBLK;
  }

  /** Returns how far short of the arrow's tip the dimension line stops. It is negative for a tick, by DIMDLE. */
  arrowLength(end: 1 | 2): number {
    return isTick(this.arrowName(end)) ? -this.style.DIMDLE * this.scale : this.arrowSize;
  }

  arrow(end: 1 | 2, tip: Vec3, angle: number): void {
    const size = this.style.DIMTSZ > 0 ? 2 * this.style.DIMTSZ * this.scale : this.arrowSize;
    this.parts.push(
      ...arrowParts(this.drawing, this.arrowName(end), { ...this.linePen, linetype: "" }, tip, angle, size),
    );
  }

  line(start: Vec3, end: Vec3, pen = this.linePen): void {
    if (distance(start, end) > 1e-9) this.parts.push(linePart(pen, start, end));
  }

  extensionPen(end: 1 | 2): PartPen {
    return { color: this.style.DIMCLRE, lineWeight: this.style.DIMLWE, linetype: this.style[`DIMLTEX${end}`] };
  }

  /** Draws an extension line from the measured point `origin`, along `angle`, to just past the dimension line. */
  extensionLine(end: 1 | 2, origin: Vec3, angle: number, length: number): void {
    const { style, scale } = this;
    if (style[`DIMSE${end}`] || Math.abs(length) < 1e-9) return;
    const reach = Math.abs(length);
    const start = Math.max(style.DIMEXO * scale, style.DIMFXLON ? reach - style.DIMFXL * scale : 0);
    const at = (along: number) => polar(origin, angle, along * Math.sign(length));
    this.line(at(start), at(reach + style.DIMEXE * scale), this.extensionPen(end));
  }

  /** Returns a line's direction, reversed if needed so that text along it reads from below or from the right. */
  readable(angle: number): number {
    const turn = normalizeAngle(angle - this.horizontal);
    return turn > QUARTER_TURN + 1e-6 && turn <= 3 * QUARTER_TURN + 1e-6 ? angle - Math.PI : angle;
  }

  textAngle(lineAngle: number, inside: boolean): number {
    const own = numberTag(this.tags, 53);
    if (own) return toRadians(own);
    return (inside ? this.style.DIMTIH : this.style.DIMTOH) ? this.horizontal : this.readable(lineAngle);
  }

  /** Returns half the extent of the text and its gap, measured at the angle `turn` from the text's direction. */
  halfSpan(turn: number): number {
    const { width, height, content } = this.label;
    return content ? (Math.abs(width * Math.cos(turn)) + Math.abs(height * Math.sin(turn))) / 2 + this.gap : 0;
  }

  /** Moves text off the dimension line as DIMTAD directs. `away` is the direction away from the measured object. */
  lifted(point: Vec3, lineAngle: number, textAngle: number, away?: number): Vec3 {
    const { DIMTAD, DIMTVP } = this.style;
    const up = this.readable(lineAngle) + QUARTER_TURN;
    if (DIMTAD === 0) return polar(point, up, DIMTVP * this.label.size);
    if (DIMTAD === 1 && Math.abs(Math.sin(lineAngle - textAngle)) > 1e-6) return point;
    const side = DIMTAD === 2 ? (away ?? up) : DIMTAD === 4 ? up + Math.PI : up;
    return polar(point, side, this.halfSpan(side - textAngle));
  }

  /** Draws the arc length symbol, which DIMARCSYM puts before the text, above it, or nowhere. */
  private arcSymbol(center: Vec3, angle: number): void {
    const { size, width, height } = this.label;
    const { DIMARCSYM, DIMCLRT } = this.style;
    if (DIMARCSYM > 1) return;
    const at = DIMARCSYM
      ? polar(center, angle + QUARTER_TURN, height / 2 + size / 4)
      : polar(center, angle, -width / 2 - 0.75 * size);
    this.parts.push(arcPart({ color: DIMCLRT }, at, size / 2, angle, angle + Math.PI));
  }

  text(center: Vec3, angle: number): void {
    const { content, size, width, height } = this.label;
    const { DIMCLRT, DIMTXSTY, DIMGAP, DIMTFILL, DIMTFILLCLR } = this.style;
    this.textCenter = center;
    if (!content) return;
    const tags: Tag[] = [
      [10, center],
      [40, size],
      [41, 0],
      [71, 5],
      [72, 1],
      [1, `\\A1;${content}`],
      [7, this.drawing.tableEntry("STYLE", DIMTXSTY)?.name ?? "Standard"],
      [11, polar(ORIGIN, angle, 1)],
    ];
    if (DIMTFILL) tags.push([90, DIMTFILL === 1 ? 3 : 1], [63, DIMTFILLCLR], [45, 1 + this.gap / size], [441, 0]);
    this.parts.push(part("MTEXT", "AcDbMText", { color: DIMCLRT }, ...tags));
    if (isArcLength(this.tags)) this.arcSymbol(center, angle);
    if (DIMGAP >= 0) return;
    const corner = (i: number) => {
      const along = polar(center, angle, (i % 4 < 2 ? 1 : -1) * (width / 2 + this.gap));
      return polar(along, angle + QUARTER_TURN, ((i + 1) % 4 < 2 ? 1 : -1) * (height / 2 + this.gap));
    };
    for (let i = 0; i < 4; i++) this.line(corner(i), corner(i + 1));
  }
}
