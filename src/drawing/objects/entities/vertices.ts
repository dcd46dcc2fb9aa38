// The vertex props and helpers that LWPOLYLINE and POLYLINE share.

import { firstOf, itemAt } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { numberTag } from "../../../formats/tags.ts";
import type { Polyline, Vertex } from "../../../geometry/curve.ts";
import { worldToOcs } from "../../../geometry/matrix.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { normalTag, POLYLINE_FLAGS, segmentCurves } from "../../shapes/curve.ts";
import type { Figure } from "../../shapes/figures.ts";
import { curveFigures } from "../capabilities.ts";
import { area, length } from "../common.ts";
import { InvalidData } from "../errors.ts";
import { derived, flag } from "../props.ts";
import type { Draft, Subject } from "../types.ts";

export type StoredVertex = Required<Vertex>;

export const LINETYPE_GENERATION = 128;

export function constantWidth(vertices: readonly Vertex[]): number | null {
  const width = vertices[0]?.startWidth ?? 0;
  const isConstant = vertices.every(({ startWidth = 0, endWidth = 0 }) => startWidth === width && endWidth === width);
  return isConstant ? width : null;
}

export const widened = (vertices: readonly StoredVertex[], width: number): StoredVertex[] =>
  vertices.map((vertex) => ({ ...vertex, startWidth: width, endWidth: width }));

/** Returns group 70 for a new polyline. It takes the linetype generation flag from `like`, the polyline it replaces. */
export const polylineFlags = ({ closed }: Polyline, like?: Subject): number =>
  (closed ? POLYLINE_FLAGS.closed : 0) | (like?.schema.props.linetypeGeneration?.get(like) ? LINETYPE_GENERATION : 0);

/** Draws a polyline. If it is curve-fitted, its dashes run through the vertices, since its segments are so short. */
export const polylineFigures = (subject: Subject): Figure[] =>
  curveFigures(subject, (numberTag(subject.tags, 70) & (LINETYPE_GENERATION | 2 | 4)) > 0);

export function explodePolyline(subject: Subject): Figure[] {
  const whole = subject.schema.curve?.(subject);
  return whole?.kind === "polyline" ? segmentCurves(whole).map((curve) => ({ kind: "curve", curve })) : [];
}

/** How the vertices of one kind of polyline are read and written. */
export interface VertexAccess {
  read(subject: Subject): Polyline;
  /** Edits the vertices. `change` receives and returns them as they are stored. */
  edit(draft: Draft, change: (vertices: StoredVertex[]) => StoredVertex[]): void;
  elevate(draft: Draft, elevation: number): void;
}

function planarPoints(draft: Draft, access: VertexAccess, points: Vec3[]): Vec3[] {
  if (draft.number(70) & POLYLINE_FLAGS.is3d) return points;
  const local = points.map((at) => worldToOcs(at, normalTag(draft.tags)));
  const elevation = firstOf(local)[2];
  if (local.some((at) => Math.abs(at[2] - elevation) > 1e-6)) {
    throw new InvalidData(...messages().drawing.notLevel);
  }
  // Points typed without a z leave the polyline at its height.
  if (elevation !== 0) access.elevate(draft, elevation);
  return local.map(([x, y]) => [x, y, 0]);
}

export function vertexProps(access: VertexAccess, stored: boolean) {
  const held = (...codes: number[]) => (stored ? { codes, repeated: true, derived: false } : { derived: false });
  const vertices = (subject: Subject): readonly Vertex[] => access.read(subject).vertices;
  const widthsOf = ({ startWidth = 0, endWidth = 0 }: Vertex): number[] => [startWidth, endWidth];
  return {
    points: derived("points", (subject) => vertices(subject).map((vertex) => vertex.point), {
      ...held(10, 90, 91),
      kind: "position",
      aliases: ["vertices", "coordinates"],
      set(draft, points: Vec3[]) {
        if (points.length < 2) throw new InvalidData(...messages().drawing.polylinePoints);
        const local = planarPoints(draft, access, points);
        access.edit(draft, (old) => {
          const width = constantWidth(old) ?? 0;
          const blank = { bulge: 0, startWidth: width, endWidth: width };
          return local.map((at, i) => ({ ...(old.length === local.length ? itemAt(old, i) : blank), point: at }));
        });
      },
    }),
    bulges: derived("numbers", (subject) => vertices(subject).map((vertex) => vertex.bulge), {
      ...held(42),
      aliases: ["points"],
      help: "one for each point: the tangent of a quarter of the arc's angle (1 is a half circle, counter-clockwise)",
      set: (draft, bulges: number[]) =>
        access.edit(draft, (old) => {
          if (bulges.length > old.length)
            throw new InvalidData(...messages().drawing.bulgeCount(bulges.length, old.length));
          return old.map((vertex, i) => ({ ...vertex, bulge: bulges[i] ?? 0 }));
        }),
    }),
    width: derived("number", (subject) => constantWidth(vertices(subject)), {
      ...held(43, 40, 41),
      kind: "size",
      activex: "ConstantWidth",
      aliases: ["constantWidth"],
      set(draft, width: number) {
        if (width < 0) throw new InvalidData(...messages().drawing.negativeWidth);
        access.edit(draft, (old) => widened(old, width));
      },
    }),
    widths: derived("numbers", (subject) => vertices(subject).flatMap(widthsOf), {
      quiet: true,
      set: (draft, widths: number[]) =>
        access.edit(draft, (old) => {
          if (widths.length !== 2 * old.length || widths.some((width) => width < 0)) {
            throw new InvalidData(...messages().drawing.widths);
          }
          const at = (index: number): number => itemAt(widths, index);
          return old.map((vertex, i) => ({ ...vertex, startWidth: at(2 * i), endWidth: at(2 * i + 1) }));
        }),
    }),
    closed: flag(70, POLYLINE_FLAGS.closed, { activex: "Closed" }),
    linetypeGeneration: flag(70, LINETYPE_GENERATION, { activex: "LinetypeGeneration" }),
    vertexCount: derived("integer", (subject) => vertices(subject).length, { quiet: true }),
    length: length("Length", { aliases: ["perimeter"] }),
    area: area(),
  };
}
