import type { Loose } from "./library.ts";
import { array, fields, followedBy, list, type Mapping, type Part, section, values, when } from "./mapping.ts";

const CELLS = [0, 1, 2, 3].flatMap((row) => [0, 1, 2, 3].map((column) => `m${row}${column}`));

/** The first `count` numbers of a 4 by 4 matrix, row by row. */
export function matrix(code: number, count: number, ...properties: string[]): Part {
  const cells = properties.flatMap((property) => CELLS.slice(0, count).map((cell) => [property, cell] as const));
  return values(
    code,
    (object) => cells.map(([property, cell]) => object[property][cell]),
    (object, numbers) => {
      for (const [index, [property, cell]] of cells.slice(0, numbers.length).entries())
        object[property][cell] = numbers[index];
    },
  );
}

const nested = (head: Mapping, inner: Part, tail: Mapping): Mapping => [...followedBy(head, inner), ...tail];

const LINE = fields("304#LEADER_LINE{", array(10, "points"), "91=index 305#}");
const ROOT = nested(
  fields("302#LEADER{ 290=contentValid 291=unknown 10=connectionPoint 11=direction 90=leaderIndex 40=landingDistance"),
  list("lines", [["LeaderLine", LINE]], 305),
  fields("271=textAttachmentDirection 303#}"),
);

const CONTEXT = nested(
  fields(
    `300#CONTEXT_DATA{ 40=scaleFactor 10=contentBasePoint 41=textHeight 140=arrowheadSize 145=landingGap
    174=textLeftAttachment 175=textRightAttachment 176=textAlignment 177=blockContentConnection 290=hasTextContents`,
    when(
      (context) => context.hasTextContents,
      `304=textLabel 11=textNormal 340=textStyle 12=textLocation 13=direction 42=textRotation 43=boundaryWidth
      44=boundaryHeight 45=lineSpacingFactor 170=lineSpacing 90=textColor 171=textAttachmentPoint 172=flowDirection
      91=backgroundFillColor 141=backgroundScaleFactor 92=backgroundTransparency 291=backgroundFillEnabled
      292=backgroundMaskFillOn 173=columnType 293=textHeightAutomatic 142=columnWidth 143=columnGutter
      294=columnFlowReversed 295=wordBreak`,
    ),
    "296=hasContentsBlock",
    when(
      (context) => context.hasContentsBlock,
      "341=blockContent 14=blockContentNormal 15=blockContentLocation 16=blockContentScale 46=blockContentRotation 93=blockContentColor",
      matrix(47, 16, "transformationMatrix"),
    ),
    "110=basePoint 111=baseDirection 112=baseVertical 297=normalReversed",
  ),
  list("leaderRoots", [["LeaderRoot", ROOT]], 303),
  fields("272=textBottomAttachment 273=textTopAttachment 301#}"),
);

export const MULTILEADER = fields(
  "100#AcDbMLeader 270#2",
  section(
    ([code]) => code === 300,
    301,
    (leader: Loose) => leader.contextData,
    CONTEXT,
  ),
  `340=style 90=propertyOverrideFlags 170=pathType 91=lineColor 341=leaderLineType 171=leaderLineWeight 290=enableLanding
  291=enableDogleg 41=landingDistance 342=arrowhead 42=arrowheadSize 172=contentType 343=textStyle 173=textLeftAttachment
  95=textRightAttachment 174=textAngle 175=textAlignment 92=textColor 292=textFrame 344=blockContentId 93=blockContentColor
  10=blockContentScale 43=blockContentRotation 176=blockContentConnection 293=enableAnnotationScale`,
  list("blockAttributes", [
    ["MultiLeaderBlockAttribute", fields("330=attributeDefinition 177=index 44=width 302=text")],
  ]),
  `294=textDirectionNegative 178=textAligninIPE 179=textAttachmentPoint 45=scaleFactor 271=textAttachmentDirection
  272=textBottomAttachment 273=textTopAttachment 295=extendedToText`,
);

export const MULTILEADER_STYLE = fields(
  `100#AcDbMLeaderStyle 179#2 170=contentType 171=multiLeaderDrawOrder 172=leaderDrawOrder 90=maxLeaderSegmentsPoints
  40=firstSegmentAngleConstraint 41=secondSegmentAngleConstraint 173=pathType 91=lineColor 340=leaderLineType
  92=leaderLineWeight 290=enableLanding 42=landingGap 291=enableDogleg 43=landingDistance 3=description 341=arrowhead
  44=arrowheadSize 300=defaultTextContents 342=textStyle 174=textLeftAttachment 178=textRightAttachment 175=textAngle
  176=textAlignment 93=textColor 45=textHeight 292=textFrame 297=textAlignAlwaysLeft 46=alignSpace 343=blockContent
  94=blockContentColor 47=blockContentScaleX 49=blockContentScaleY 140=blockContentScaleZ 293=enableBlockContentScale
  141=blockContentRotation 294=enableBlockContentRotation 177=blockContentConnection 142=scaleFactor
  295=isAnnotative 296=overwritePropertyValue 143=breakGapSize 271=textAttachmentDirection 272=textBottomAttachment
  273=textTopAttachment`,
);
