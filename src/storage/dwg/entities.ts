import { type Tag, tagValue } from "../../formats/tags.ts";
import { HATCH } from "./hatch.ts";
import { acad, type Loose } from "./library.ts";
import {
  array,
  colorIndex,
  custom,
  fields,
  followedBy,
  list,
  type Mapping,
  type Part,
  section,
  subclass,
  takeRun,
  toTagValue,
  values,
  when,
} from "./mapping.ts";
import { MULTILEADER } from "./multileader.ts";

const NORMAL = "210=normal?0,0,1";
const THICKNESS = "39=thickness?0";
const MTEXT_CHUNK = 250;

const shownColor = (entity: Loose) => entity.bookColor?.color ?? entity.color;

const COLOR: Part = {
  codes: [62, 420, 430],
  defaults: [[62, 256]],
  emit(entity) {
    const color = shownColor(entity);
    const tags: Tag[] = color.isByLayer ? [] : [[62, colorIndex(color)]];
    if (color.isTrueColor) tags.push([420, color.trueColor]);
    return entity.bookColor ? [...tags, [430, entity.bookColor.name]] : tags;
  },
  take: (tags) => tags.filter(([code]) => COLOR.codes.includes(code)),
  assign(entity, own) {
    const rgb = tagValue(own, 420) as number | undefined;
    entity.color =
      rgb === undefined ? new acad.Color(tagValue(own, 62) ?? 256) : acad.Color.fromTrueColor(rgb & 0xffffff);
    if (entity.bookColor && tagValue(own, 430) !== entity.bookColor.name) entity.bookColor = null;
  },
};

export const ENTITY_COMMON = fields(
  "100#AcDbEntity",
  custom(67, ({ owner }) => Number(/^\*paper_space/i.test(owner?.name ?? owner?.owner?.name ?? "")), undefined, 0),
  "8=layer:layers 6=lineType:lineTypes?ByLayer",
  COLOR,
  "370=lineWeight?-1 48=lineTypeScale?1 60=isInvisible?0",
  custom(
    440,
    (entity) => entity.transparency.stored,
    (entity, stored) => {
      entity.transparency = acad.Transparency.fromAlphaValue(stored);
    },
    0,
  ),
);

const isAligned = (text: Loose) => text.horizontalAlignment !== 0 || text.verticalAlignment !== 0;
const TEXT = fields(
  `100#AcDbText ${THICKNESS} 10=insertPoint 40=height 1=value 50=rotation°?0 41=widthFactor?1 51=obliqueAngle°?0
  7=style:textStyles?Standard 71=mirror?0 72=horizontalAlignment?0`,
  when(isAligned, "11=alignmentPoint"),
  NORMAL,
);

const MTEXT_VALUE: Part = {
  codes: [3, 1],
  emit({ value }) {
    const chunks = String(toTagValue(1, value ?? "")).match(new RegExp(`.{1,${MTEXT_CHUNK}}`, "gsu")) ?? [""];
    return chunks.map((chunk, index) => [index === chunks.length - 1 ? 1 : 3, chunk]);
  },
  take: (tags) =>
    takeRun(
      tags,
      ([code]) => code === 1 || code === 3,
      ([code]) => code === 1 || code === 3,
    ),
  assign(mtext, own) {
    mtext.value = own.map((tag) => tag[1]).join("");
  },
};
const MTEXT_BOX =
  "10=insertPoint 40=height 41=rectangleWidth 46=rectangleHeight?0 71=attachmentPoint 72=drawingDirection";
const MTEXT_FLOW = "11=alignmentPoint?1,0,0 73=lineSpacingStyle 44=lineSpacing";
const isEmbedded = ([code]: Tag) => code === 101;
const EMBEDDED_MARKER = custom(101, () => "Embedded Object");

function withEmbedded(mapping: Mapping, select: (object: Loose) => Loose, embedded: Mapping): Mapping {
  return followedBy(mapping, section(isEmbedded, undefined, select, embedded));
}

const attribute = (marker: string, own: string) =>
  withEmbedded(
    followedBy(
      TEXT,
      subclass(
        marker,
        own,
        "70=flags 74=verticalAlignment?0",
        when(({ mText }) => mText, "71<attributeType"),
      ),
    ),
    ({ mText }) => mText,
    fields(EMBEDDED_MARKER, MTEXT_BOX, MTEXT_VALUE, MTEXT_FLOW),
  );

const MTEXT = withEmbedded(
  fields(
    `100#AcDbMText ${MTEXT_BOX}`,
    MTEXT_VALUE,
    `7=style:textStyles?Standard ${NORMAL} ${MTEXT_FLOW} 42<horizontalWidth 43<verticalHeight 90=backgroundFillFlags?0`,
    when(
      (mtext) => mtext.backgroundFillFlags !== 0,
      custom(
        63,
        (mtext) => toTagValue(63, mtext.backgroundColor),
        (mtext, index) => {
          mtext.backgroundColor = new acad.Color(index);
        },
      ),
      custom(
        421,
        ({ backgroundColor }) => (backgroundColor?.isTrueColor ? backgroundColor.trueColor : undefined),
        (mtext, rgb) => {
          mtext.backgroundColor = acad.Color.fromTrueColor(rgb);
        },
      ),
      "45=backgroundScale 441=backgroundTransparency",
    ),
  ),
  (mtext) => mtext,
  when(
    (mtext) => mtext.hasColumns,
    EMBEDDED_MARKER,
    `70#1 10<alignmentPoint 11<insertPoint 40<rectangleWidth 41<rectangleHeight 42<horizontalWidth 43<verticalHeight
    71=columnData.columnType 72=columnData.columnCount 44=columnData.width 45=columnData.gutter 73=columnData.autoHeight
    74=columnData.flowReversed`,
    values(
      46,
      ({ columnData }) => columnData.heights,
      ({ columnData }, heights) => {
        columnData.heights = heights;
      },
    ),
  ),
);

const dimension = (own: string) =>
  fields(
    `100#AcDbDimension 2=block:blockRecords 10=definitionPoint 11=textMiddlePoint 12=insertionPoint?0,0,0 70=flags
    71=attachmentPoint 72=lineSpacingStyle?1 41=lineSpacingFactor?1 1=text? 53=textRotation°?0 51=horizontalDirection°?0
    42<measurement 74=flipArrow1?0 75=flipArrow2?0 ${NORMAL} 3=style:dimensionStyles`,
    own,
  );
const ALIGNED = "100#AcDbAlignedDimension 13=firstPoint 14=secondPoint";

const polyline = (marker: string, own = "") =>
  fields(
    `100#${marker} 66#1`,
    custom(
      10,
      ({ elevation }) => [0, 0, elevation],
      (entity, point) => {
        entity.elevation = point[2] ?? 0;
      },
    ),
    `${THICKNESS} 70=flags?0 40=startWidth?0 41=endWidth?0 75=smoothSurface?0 ${NORMAL} ${own}`,
  );
const vertex = (marker: string) => fields(`100#AcDbVertex 100#${marker} 10=location 70=flags`);
const CORNERS = "10=firstCorner 11=secondCorner 12=thirdCorner 13=fourthCorner";

const image = (marker: string) =>
  fields(
    `100#${marker} 90=classVersion 10=insertPoint 11=uVector 12=vVector 13=size 340=definition?0 70=flags
    280=clippingState 281=brightness 282=contrast 283=fade 290=clipMode?0 360=definitionReactor?0 71=clipType`,
    custom(91, (entity) => closedBoundary(entity).length),
    values(14, closedBoundary, (entity, points) => {
      const corners =
        entity.clipType === POLYGON_CLIP && String(points[0]) === String(points.at(-1)) ? points.slice(0, -1) : points;
      entity.clipBoundaryVertices = corners.map(([x, y]) => new acad.XY(x, y));
    }),
  );
const POLYGON_CLIP = 2;

/** A DXF repeats a polygon's first corner; a DWG need not. */
function closedBoundary({ clipBoundaryVertices: corners, clipType }: Loose): Loose[] {
  const [first, last] = [corners[0], corners.at(-1)];
  return clipType === POLYGON_CLIP && first && (first.x !== last.x || first.y !== last.y)
    ? [...corners, first]
    : corners;
}

const SPLINE_POINTS: Part = {
  codes: [10, 41],
  emit: ({ controlPoints, weights }) =>
    controlPoints.flatMap((point: Loose, index: number): Tag[] => {
      const tag: Tag = [10, toTagValue(10, point)!];
      return weights.length ? [tag, [41, weights[index]]] : [tag];
    }),
  take: (tags) => tags.filter(([code]) => code === 10 || code === 41),
  assign(spline, own, resolver) {
    array(10, "controlPoints").assign(
      spline,
      own.filter(([code]) => code === 10),
      resolver,
    );
    array(41, "weights").assign(
      spline,
      own.filter(([code]) => code === 41),
      resolver,
    );
  },
};

const MESH = fields(
  "100#AcDbSubDMesh 71=version 72=blendCrease 91=subdivisionLevel 92<vertices.length",
  array(10, "vertices"),
  custom(93, ({ faces }) => faces.flat().length + faces.length),
  values(
    90,
    ({ faces }) => faces.flatMap((face: number[]) => [face.length, ...face]),
    (mesh, numbers) => {
      mesh.faces = [];
      for (let at = 0; at < numbers.length; at += Math.max(numbers[at], 0) + 1)
        mesh.faces.push(numbers.slice(at + 1, at + 1 + numbers[at]));
    },
  ),
  // Without the count between them, the faces and the edges would be one run of group 90.
  "94<edges.length",
  values(
    90,
    ({ edges }) => edges.flatMap(({ start, end }: Loose) => [start, end]),
    (mesh, ends) => {
      mesh.edges = ends.flatMap((start, at) =>
        at % 2 ? [] : Object.assign(new acad.MeshEdge(), { start, end: ends[at + 1] }),
      );
    },
  ),
  "95<edges.length",
  values(
    140,
    ({ edges }) => edges.map(({ crease }: Loose) => crease ?? 0),
    ({ edges }, creases) => {
      for (const [index, edge] of edges.entries()) edge.crease = creases[index] ?? 0;
    },
  ),
  "90#0",
);

const BLOCK_REFERENCE = `2=block:blockRecords 10=insertPoint 41=xScale?1 42=yScale?1 43=zScale?1 50=rotation°?0
  70=columnCount?1 71=rowCount?1 44=columnSpacing?0 45=rowSpacing?0 ${NORMAL}`;

/** What follows the common groups, by the library's class name. */
export const ENTITY_MAPPINGS: Readonly<Record<string, Mapping>> = {
  Line: fields(`100#AcDbLine ${THICKNESS} 10=startPoint 11=endPoint ${NORMAL}`),
  Point: fields(`100#AcDbPoint 10=location ${THICKNESS} ${NORMAL} 50=rotation°?0`),
  Circle: fields(`100#AcDbCircle ${THICKNESS} 10=center 40=radius ${NORMAL}`),
  Arc: fields(`100#AcDbCircle ${THICKNESS} 10=center 40=radius ${NORMAL} 100#AcDbArc 50=startAngle° 51=endAngle°`),
  Ellipse: fields(
    "100#AcDbEllipse 10=center 11=majorAxisEndPoint 210=normal 40=radiusRatio 41=startParameter 42=endParameter",
  ),
  Ray: fields("100#AcDbRay 10=startPoint 11=direction"),
  XLine: fields("100#AcDbXline 10=firstPoint 11=direction"),
  Solid: fields(`100#AcDbTrace ${CORNERS} ${THICKNESS} ${NORMAL}`),
  Face3D: fields(`100#AcDbFace ${CORNERS} 70=flags?0`),
  LwPolyline: fields(
    `100#AcDbPolyline 90<vertices.length 70=flags 43=constantWidth?0 38=elevation?0 ${THICKNESS}`,
    list("vertices", [["LwPolylineVertex", fields("10=location 40=startWidth?0 41=endWidth?0 42=bulge?0 91=id?0")]]),
    NORMAL,
  ),
  Polyline2D: polyline("AcDb2dPolyline"),
  Polyline3D: polyline("AcDb3dPolyline"),
  PolyfaceMesh: polyline("AcDbPolyFaceMesh", "71<vertices.length 72<faces.length"),
  PolygonMesh: polyline(
    "AcDbPolygonMesh",
    "71=mVertexCount 72=nVertexCount 73=mSmoothSurfaceDensity?0 74=nSmoothSurfaceDensity?0",
  ),
  Vertex2D: fields(vertex("AcDb2dVertex"), "40=startWidth?0 41=endWidth?0 42=bulge?0 50=curveTangent°?0"),
  Vertex3D: vertex("AcDb3dPolylineVertex"),
  VertexFaceMesh: vertex("AcDbPolyFaceMeshVertex"),
  PolygonMeshVertex: vertex("AcDbPolygonMeshVertex"),
  VertexFaceRecord: fields("100#AcDbFaceRecord 10#0,0,0 70#128 71=index1?0 72=index2?0 73=index3?0 74=index4?0"),
  Seqend: [],
  Spline: fields(
    `100#AcDbSpline 210=normal?0,0,0 70=flags 71=degree 72<knots.length 73<controlPoints.length 74<fitPoints.length
    42=knotTolerance 43=controlPointTolerance 44=fitTolerance 12=startTangent?0,0,0 13=endTangent?0,0,0`,
    array(40, "knots"),
    SPLINE_POINTS,
    array(11, "fitPoints"),
  ),
  TextEntity: fields(TEXT, "100#AcDbText 73=verticalAlignment?0"),
  AttributeEntity: attribute("AcDbAttribute", "2=tag"),
  AttributeDefinition: attribute("AcDbAttributeDefinition", "3=prompt 2=tag"),
  MText: MTEXT,
  Insert: fields(
    custom(100, (insert) => insert.subclassMarker),
    `66<hasAttributes?0 ${BLOCK_REFERENCE}`,
  ),
  Block: fields("100#AcDbBlockBegin 2<name 70=flags 10=basePoint 3<name 1=xRefPath 4=comments?"),
  BlockEnd: fields("100#AcDbBlockEnd"),
  Hatch: HATCH,
  DimensionLinear: dimension(`${ALIGNED} 50=rotation°?0 52=extLineRotation°?0 100#AcDbRotatedDimension`),
  DimensionAligned: dimension(`${ALIGNED} 52=extLineRotation°?0`),
  DimensionRadius: dimension("100#AcDbRadialDimension 15=angleVertex 40=leaderLength"),
  DimensionDiameter: dimension("100#AcDbDiametricDimension 15=angleVertex 40=leaderLength"),
  DimensionAngular2Line: dimension(
    "100#AcDb2LineAngularDimension 13=firstPoint 14=secondPoint 15=angleVertex 16=dimensionArc",
  ),
  DimensionAngular3Pt: dimension("100#AcDb3PointAngularDimension 13=firstPoint 14=secondPoint 15=angleVertex"),
  DimensionOrdinate: dimension("100#AcDbOrdinateDimension 13=featureLocation 14=leaderEndpoint"),
  DimensionArc: dimension(
    "100#AcDbArcDimension 13=firstPoint 14=secondPoint 15=center 40=startAngle 41=endAngle 70=isPartial 71=hasLeader 16=leaderPoint1 17=leaderPoint2",
  ),
  Leader: fields(
    `100#AcDbLeader 3=style:dimensionStyles 71=arrowHeadEnabled?1 72=pathType?0 73=creationType?3 74=hookLineDirection
    75<hasHookline 40=textHeight 41=textWidth 76<vertices.length`,
    array(10, "vertices"),
    `340=associatedAnnotation?0 ${NORMAL} 211=horizontalDirection?1,0,0 212=blockOffset?0,0,0 213=annotationOffset?0,0,0`,
  ),
  MultiLeader: MULTILEADER,
  Tolerance: fields(`100#AcDbFcf 3=style:dimensionStyles 10=insertionPoint 1=text ${NORMAL} 11=direction?1,0,0`),
  MLine: fields(
    `100#AcDbMline 2<style.name 340=style 40=scaleFactor 70=justification 71=flags 72<vertices.length
    73<style.elements.length 10=startPoint 210=normal`,
    list("vertices", [
      [
        "MLineVertex",
        fields(
          "11=position 12=direction 13=miter",
          list("segments", [
            [
              "MLineSegment",
              fields(
                "74<parameters.length",
                array(41, "parameters"),
                "75<areaFillParameters.length",
                array(42, "areaFillParameters"),
              ),
            ],
          ]),
        ),
      ],
    ]),
  ),
  Mesh: MESH,
  Viewport: fields(
    `100#AcDbViewport 10=center 40=width 41=height 68<id 69<id 12=viewCenter 13=snapBase 14=snapSpacing 15=gridSpacing
    16=viewDirection 17=viewTarget 42=lensLength 43=frontClipPlane 44=backClipPlane 45=viewHeight 50=snapAngle°
    51=twistAngle° 72=circleZoomPercent`,
    array(331, "frozenLayers"),
    `90=status 340=boundary?0 1=styleSheetName 281=renderMode 71=ucsPerViewport 74=displayUcsIcon 110=ucsOrigin
    111=ucsXAxis 112=ucsYAxis 79=ucsOrthographicType 146=elevation 170=shadePlotMode`,
  ),
  RasterImage: image("AcDbRasterImage"),
  Wipeout: image("AcDbWipeout"),
  PdfUnderlay: fields(
    `100#AcDbUnderlayReference 340=definition 10=insertPoint 41=xScale?1 42=yScale?1 43=zScale?1 50=rotation°?0 ${NORMAL}
    280=flags 281=contrast 282=fade`,
    array(11, "clipBoundaryVertices", 2),
  ),
};

/** Entities of which only this much can be read. Any other class has the common groups alone. */
export const PARTIAL_ENTITY_MAPPINGS: Readonly<Record<string, Mapping>> = {
  TableEntity: fields(`100#AcDbBlockReference ${BLOCK_REFERENCE}`),
  // A DWG has the shape's number; its name is in the font.
  Shape: fields(
    `100#AcDbShape ${THICKNESS} 10=insertionPoint 40=size 50=rotation°?0 41=relativeXScale?1 51=obliqueAngle°?0 ${NORMAL}`,
  ),
};
