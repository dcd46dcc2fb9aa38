import type { Tag } from "../../formats/tags.ts";
import { acad, type Loose } from "./library.ts";
import {
  array,
  assignTags,
  custom,
  emitTags,
  fields,
  list,
  type Mapping,
  type Part,
  takeRun,
  when,
} from "./mapping.ts";

/** The library keeps a bulge or a weight as the z of a point. */
function pointsWith42(property: string, has42: (edge: Loose) => boolean, fallback: number): Part {
  return {
    codes: [10, 42],
    emit: (edge) =>
      edge[property].flatMap(({ x, y, z }: Loose): Tag[] =>
        has42(edge)
          ? [
              [10, [x, y]],
              [42, z],
            ]
          : [[10, [x, y]]],
      ),
    take: (tags) =>
      takeRun(
        tags,
        ([code]) => code === 10,
        ([code]) => code === 10 || code === 42,
      ),
    assign(edge, own) {
      edge[property] = [];
      for (const [code, value] of own as [number, Loose][]) {
        if (code === 10) edge[property].push(new acad.XYZ(value[0], value[1], fallback));
        else edge[property].at(-1).z = value;
      }
    },
  };
}

const ARC_SPAN = "50=startAngle° 51=endAngle° 73=counterClockWise";
const edge = (type: number, className: string, ...items: Parameters<typeof fields>) =>
  [className, fields(`72#${type}`, ...items), (first: number) => first === type] as const;

const EDGES = fields(
  "93<edges.length",
  list("edges", [
    edge(1, "HatchBoundaryPathLine", "10=start 11=end"),
    edge(2, "HatchBoundaryPathArc", `10=center 40=radius ${ARC_SPAN}`),
    edge(3, "HatchBoundaryPathEllipse", `10=center 11=majorAxisEndPoint 40=minorToMajorRatio ${ARC_SPAN}`),
    edge(
      4,
      "HatchBoundaryPathSpline",
      "94=degree 73=isRational 74=isPeriodic 95<knots.length 96<controlPoints.length",
      array(40, "knots"),
      pointsWith42("controlPoints", (spline) => spline.isRational, 1),
      "97<fitPoints.length",
      array(11, "fitPoints", 2),
      when((spline) => spline.fitPoints.length > 0, "12=startTangent 13=endTangent"),
    ),
  ]),
);
const POLYLINE = fields(
  "72<hasBulge 73=isClosed 93<vertices.length",
  pointsWith42("vertices", (each) => each.hasBulge, 0),
);
const codesOf = (mapping: Mapping) => mapping.flatMap((part) => part.codes);

const OUTLINE: Part = {
  codes: codesOf(EDGES),
  emit: (path) => (path.isPolyline ? emitTags(POLYLINE, path.edges[0]) : emitTags(EDGES, path)),
  take: (tags) => tags.filter(([code]) => code !== 330),
  assign(path, own, resolver) {
    // A polyline starts with its bulge flag, and edges with their count.
    if (own[0]?.[0] !== 72) return assignTags(EDGES, path, own, resolver);
    path.edges = [new acad.HatchBoundaryPathPolyline()];
    return assignTags(POLYLINE, path.edges[0], own, resolver);
  },
};

const PATTERN_LINE = fields(
  "53=angle° 43=basePoint.x 44=basePoint.y 45=offset.x 46=offset.y 79<dashLengths.length",
  array(49, "dashLengths"),
);
const GRADIENT_COLOR = fields(
  "463=value 63=color",
  custom(
    421,
    ({ color }) => (color.isTrueColor ? color.trueColor : undefined),
    (stop, rgb) => {
      stop.color = acad.Color.fromTrueColor(rgb);
    },
  ),
);

export const HATCH = fields(
  "100#AcDbHatch",
  custom(
    10,
    ({ elevation }) => [0, 0, elevation],
    (hatch, point) => {
      hatch.elevation = point[2] ?? 0;
    },
  ),
  "210=normal",
  custom(
    2,
    ({ pattern }) => pattern?.name,
    (hatch, name) => {
      hatch.pattern = Object.assign(new acad.HatchPattern(name), { lines: hatch.pattern?.lines.slice() ?? [] });
    },
  ),
  "70=isSolid 71=isAssociative 91<paths.length",
  list("paths", [["HatchBoundaryPath", fields("92=flags", OUTLINE, "97<entities.length", array(330, "entities"))]]),
  "75=style 76=patternType",
  when(
    (hatch) => !hatch.isSolid,
    "52=patternAngle° 41=patternScale 77=isDouble 78<pattern.lines.length",
    list("pattern.lines", [["HatchPatternLine", PATTERN_LINE]]),
  ),
  "47=pixelSize?0 98<seedPoints.length",
  array(10, "seedPoints", 2),
  when(
    ({ gradientColor }) => gradientColor.enabled,
    `450=gradientColor.enabled 451#0 460=gradientColor.angle 461=gradientColor.shift 452=gradientColor.isSingleColorGradient
    462=gradientColor.colorTint 453<gradientColor.colors.length`,
    list("gradientColor.colors", [["GradientColor", GRADIENT_COLOR]]),
    "470=gradientColor.name",
  ),
);
