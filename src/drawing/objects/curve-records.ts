import { CadproofError } from "../../base/errors.ts";
import { numberTag, type Tag, type Tags, tagValue, xdataTags } from "../../formats/tags.ts";
import type { Curve, Polyline, Spline } from "../../geometry/curve.ts";
import { isClosed, normalOf } from "../../geometry/evaluate.ts";
import { isWorldNormal, worldToOcs } from "../../geometry/matrix.ts";
import { normalizeAngle, TAU, toDegrees, type Vec3 } from "../../geometry/vector.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { curveOf, POLYLINE_FLAGS } from "../shapes/curve.ts";
import { ensureLayer } from "../structure/skeleton.ts";
import { ensureSequenceEnd } from "./polylines.ts";

/** An edit that the geometry does not allow. The messages are AutoCAD's, so that commands can print them. */
export class CannotEdit extends CadproofError {
  constructor(message: string, suggestion = "") {
    super("cannot-edit", message, suggestion);
  }
}

/** A LEADER has a curve, but is not edited as one. */
export const editableCurve = (drawing: Drawing, record: DrawingRecord): Curve | undefined =>
  record.type === "LEADER" ? undefined : curveOf(drawing, record);

export function requireCurve(drawing: Drawing, record: DrawingRecord, verb: string): Curve {
  const curve = editableCurve(drawing, record);
  if (curve) return curve;
  throw new CannotEdit(
    `Cannot ${verb} this object.`,
    `${record.handle} is a ${record.type}; choose a line, arc, polyline or other curve.`,
  );
}

export const is3dPolyline = ({ type, tags }: DrawingRecord): boolean =>
  type === "POLYLINE" && (numberTag(tags, 70) & POLYLINE_FLAGS.is3d) !== 0;

/** The handle, the owner, the reactors and the extension dictionary. */
const LINK_CODES = new Set([5, 102, 330, 360]);
const APPEARANCE_CODES = new Set([8, 6, 62, 420, 430, 440, 48, 60, 370, 347, 380, 390, 284, 348]);

/** The tags before the type's own subclass. Files of R12 have no subclasses, and there it is all of them. */
function headOf(tags: Tags): Tags {
  const end = tags.findIndex(([code, value]) => code === 100 && value !== "AcDbEntity");
  return end < 0 ? tags : tags.slice(0, end);
}

/** The start of a new entity with the layer, colour, linetype and so on of these tags. */
export function appearanceOf(tags: Tags): Tags {
  return [[100, "AcDbEntity"], ...headOf(tags).filter(([code]) => APPEARANCE_CODES.has(code))];
}

/** What an entity keeps of its tags when it is given another shape. */
function keptHead(tags: Tags): Tags {
  const head = headOf(tags);
  return [
    ...head.filter(([code]) => LINK_CODES.has(code)),
    [100, "AcDbEntity"],
    ...head.filter(([code]) => code === 67 || APPEARANCE_CODES.has(code)),
  ];
}

/** The start of a new entity with the current layer, colour, linetype and lineweight. */
export function currentAppearance(drawing: Drawing): Tags {
  const { variables } = drawing;
  const tags: Tag[] = [
    [100, "AcDbEntity"],
    [8, ensureLayer(drawing, variables.string("CLAYER", "0")).name],
  ];
  if (!/^bylayer$/i.test(variables.string("CELTYPE", "ByLayer"))) tags.push([6, variables.string("CELTYPE")]);
  for (const [name, code, plain] of [
    ["CECOLOR", 62, 256],
    ["CELTSCALE", 48, 1],
    ["CELWEIGHT", 370, -1],
  ] as const) {
    if (variables.number(name, plain) !== plain) tags.push([code, variables.number(name)]);
  }
  return tags;
}

export const normalTags = (normal: Vec3): Tags => (isWorldNormal(normal) ? [] : [[210, normal]]);
export const storedAngle = (radians: number): number => toDegrees(normalizeAngle(radians));

const LINETYPE_GENERATION = 128;

function constantWidth({ vertices }: Polyline): number | undefined {
  const width = vertices[0]?.startWidth ?? 0;
  return vertices.every(({ startWidth = 0, endWidth = 0 }) => startWidth === width && endWidth === width)
    ? width
    : undefined;
}

const elevationOf = ({ vertices, normal }: Polyline): number => worldToOcs(vertices[0]!.point, normal)[2];

function lightBody(curve: Polyline, flags: number, thickness: Tags): Tags {
  const width = constantWidth(curve);
  const vertices = curve.vertices.flatMap(({ point, bulge, startWidth = 0, endWidth = 0 }): Tag[] => {
    const [x, y] = worldToOcs(point, curve.normal);
    const widths: Tags =
      width === undefined
        ? [
            [40, startWidth],
            [41, endWidth],
          ]
        : [];
    return [[10, [x, y]], ...widths, ...(bulge ? [[42, bulge] as const] : [])];
  });
  const head: Tag[] = [
    [100, "AcDbPolyline"],
    [90, curve.vertices.length],
    [70, flags],
  ];
  if (width !== undefined) head.push([43, width]);
  if (elevationOf(curve) !== 0) head.push([38, elevationOf(curve)]);
  return [...head, ...thickness, ...vertices, ...normalTags(curve.normal)];
}

function splineBody(curve: Spline): Tags {
  const normal = normalOf(curve);
  return [
    [100, "AcDbSpline"],
    ...(normal ? [[210, normal] as const] : []),
    [70, (isClosed(curve) ? 1 : 0) | (curve.weights ? 4 : 0) | (normal ? 8 : 0)],
    [71, curve.degree],
    [72, curve.knots.length],
    [73, curve.controlPoints.length],
    [74, 0],
    [42, 1e-10],
    [43, 1e-10],
    ...curve.knots.map((knot): Tag => [40, knot]),
    ...curve.controlPoints.flatMap(
      (point, i): Tags =>
        curve.weights
          ? [
              [10, point],
              [41, curve.weights[i]!],
            ]
          : [[10, point]],
    ),
  ];
}

interface Encoded {
  type: string;
  body: Tags;
  vertices?: Tags[];
}

function encodePolyline(given: Polyline, like: DrawingRecord | undefined, thickness: Tags): Encoded {
  const flat = like && is3dPolyline(like) ? undefined : normalOf(given);
  const kept = like?.type.endsWith("POLYLINE") ? numberTag(like.tags, 70) & LINETYPE_GENERATION : 0;
  const flags = kept | (given.closed ? POLYLINE_FLAGS.closed : 0);
  if (!flat) {
    const body: Tags = [
      [100, "AcDb3dPolyline"],
      [66, 1],
      [10, [0, 0, 0]],
      [70, flags | POLYLINE_FLAGS.is3d],
    ];
    const vertices = given.vertices.map(
      ({ point }): Tags => [
        [100, "AcDb3dPolylineVertex"],
        [10, point],
        [70, 32],
      ],
    );
    return { type: "POLYLINE", body, vertices };
  }
  const curve = { ...given, normal: flat };
  if (like?.type !== "POLYLINE") return { type: "LWPOLYLINE", body: lightBody(curve, flags, thickness) };
  const [width, elevation] = [constantWidth(curve) ?? 0, elevationOf(curve)];
  const body: Tags = [
    [100, "AcDb2dPolyline"],
    [66, 1],
    [10, [0, 0, elevation]],
    ...thickness,
    [70, flags],
    [40, width],
    [41, width],
    ...normalTags(flat),
  ];
  const vertices = curve.vertices.map(
    ({ point, bulge, startWidth = 0, endWidth = 0 }): Tags => [
      [100, "AcDb2dVertex"],
      [10, worldToOcs(point, flat)],
      [40, startWidth],
      [41, endWidth],
      [42, bulge],
      [70, 0],
    ],
  );
  return { type: "POLYLINE", body, vertices };
}

/** `like` lends its thickness, and its kind of polyline. */
function encode(curve: Curve, like?: DrawingRecord): Encoded {
  const thickness: Tags = like && numberTag(like.tags, 39) ? [[39, numberTag(like.tags, 39)]] : [];
  switch (curve.kind) {
    case "line": {
      const normal = like && tagValue(like.tags, 210);
      return {
        type: "LINE",
        body: [
          [100, "AcDbLine"],
          ...thickness,
          [10, curve.start],
          [11, curve.end],
          ...(normal ? normalTags(normal as Vec3) : []),
        ],
      };
    }
    case "ray":
      return {
        type: curve.bothWays ? "XLINE" : "RAY",
        body: [
          [100, curve.bothWays ? "AcDbXline" : "AcDbRay"],
          [10, curve.origin],
          [11, curve.direction],
        ],
      };
    case "arc": {
      const body: Tags = [
        [100, "AcDbCircle"],
        ...thickness,
        [10, worldToOcs(curve.center, curve.normal)],
        [40, curve.radius],
        ...normalTags(curve.normal),
      ];
      if (isClosed(curve)) return { type: "CIRCLE", body };
      return {
        type: "ARC",
        body: [...body, [100, "AcDbArc"], [50, storedAngle(curve.startAngle)], [51, storedAngle(curve.endAngle)]],
      };
    }
    case "ellipse": {
      const [start, end] = isClosed(curve) ? [0, TAU] : [curve.startParam, normalizeAngle(curve.endParam) || TAU];
      return {
        type: "ELLIPSE",
        body: [
          [100, "AcDbEllipse"],
          [10, curve.center],
          [11, curve.majorAxis],
          [210, curve.normal],
          [40, curve.ratio],
          [41, start],
          [42, end],
        ],
      };
    }
    case "spline":
      return { type: "SPLINE", body: splineBody(curve) };
    case "polyline":
      return encodePolyline(curve, like, thickness);
  }
}

function writeVertices(drawing: Drawing, owner: DrawingRecord, vertices: readonly Tags[]): void {
  const old = drawing.subEntities(owner);
  for (const [i, body] of vertices.entries()) {
    const tags: Tags = [[100, "AcDbVertex"], ...body];
    if (old[i]) drawing.update(old[i], [...keptHead(old[i].tags), ...tags]);
    else drawing.add("VERTEX", [...appearanceOf(owner.tags), ...tags], owner);
  }
  for (const surplus of old.slice(vertices.length)) drawing.remove(surplus);
  ensureSequenceEnd(drawing, owner);
}

export interface CurveOptions {
  /** The entity whose layer, colour, thickness and space the new one takes. Without it, the current ones apply. */
  like?: DrawingRecord | undefined;
  space?: DrawingRecord | undefined;
  /** Whether the xdata of `like` goes along, as it does to offsets and to the pieces of a broken curve. */
  xdata?: boolean;
}

export function addCurve(drawing: Drawing, curve: Curve, { like, space, xdata }: CurveOptions = {}): DrawingRecord {
  const { type, body, vertices } = encode(curve, like);
  const head = like ? appearanceOf(like.tags) : currentAppearance(drawing);
  const record = drawing.add(
    type,
    [...head, ...body, ...(like && xdata ? xdataTags(like.tags) : [])],
    space ?? like?.parent,
  );
  if (vertices) writeVertices(drawing, record, vertices);
  return record;
}

/**
 * Gives an entity another curve, and returns the entity that now has it.
 * That is a new one if the type changes, as when a circle becomes an arc.
 */
export function replaceCurve(drawing: Drawing, record: DrawingRecord, curve: Curve): DrawingRecord {
  const { type, body, vertices } = encode(curve, record);
  if (type !== record.type) {
    const replacement = addCurve(drawing, curve, { like: record, xdata: true });
    drawing.remove(record);
    return replacement;
  }
  const head = keptHead(record.tags);
  drawing.update(record, [...head, ...body, ...xdataTags(record.tags)]);
  if (vertices) writeVertices(drawing, record, vertices);
  return record;
}

/** The first piece stays in the entity, and the others become new ones. With no pieces it is erased. */
export function replaceWithPieces(drawing: Drawing, record: DrawingRecord, pieces: readonly Curve[]): DrawingRecord[] {
  if (pieces.length === 0) {
    drawing.remove(record);
    return [];
  }
  const first = replaceCurve(drawing, record, pieces[0]!);
  return [first, ...pieces.slice(1).map((piece) => addCurve(drawing, piece, { like: first, xdata: true }))];
}
