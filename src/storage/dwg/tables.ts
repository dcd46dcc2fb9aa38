import { type Tag, tagValue } from "../../formats/tags.ts";
import { acad, handleNumber, handleText, type Loose } from "./library.ts";
import { colorIndex, custom, fields, list, type Mapping, type Part, when } from "./mapping.ts";

/** The document's property for each table, and the library's classes for the table and its entries. */
export const TABLES = {
  VPORT: ["vPorts", "VPortsTable", "VPort"],
  LTYPE: ["lineTypes", "LineTypesTable", "LineType"],
  LAYER: ["layers", "LayersTable", "Layer"],
  STYLE: ["textStyles", "TextStylesTable", "TextStyle"],
  VIEW: ["views", "ViewsTable", "View"],
  UCS: ["uCSs", "UCSTable", "UCS"],
  APPID: ["appIds", "AppIdsTable", "AppId"],
  DIMSTYLE: ["dimensionStyles", "DimensionStylesTable", "DimensionStyle"],
  BLOCK_RECORD: ["blockRecords", "BlockRecordsTable", "BlockRecord"],
} as const;

const LAYER_COLOR: Part = {
  codes: [62, 420],
  emit({ color, isOn }) {
    const index: Tag = [62, (colorIndex(color) || 7) * (isOn ? 1 : -1)];
    return color.isTrueColor ? [index, [420, color.trueColor]] : [index];
  },
  take: (tags) => tags.filter(([code]) => code === 62 || code === 420),
  assign(layer, own) {
    const [index, rgb] = [Number(tagValue(own, 62) ?? 7), tagValue(own, 420)];
    layer.isOn = index >= 0;
    layer.color =
      rgb === undefined ? new acad.Color(Math.abs(index)) : acad.Color.fromTrueColor(Number(rgb) & 0xffffff);
  },
};

/** A reference that the library's own object does not keep. */
const keptHandle = (code: number, property: string) =>
  custom(
    code,
    (layer) => handleText(layer[property] ?? 0),
    (layer, handle) => {
      layer[property] = handleNumber(handle);
    },
    "0",
  );

const entry = (...items: Parameters<typeof fields>) =>
  fields(
    "100#AcDbSymbolTableRecord",
    custom(100, (each: Loose) => each.subclassMarker),
    ...items,
  );
/** Only of use while a drawing is open. */
const REFERENCED_FLAG = 64;
const FLAGS = custom(
  70,
  ({ flags }) => flags & ~REFERENCED_FLAG,
  (each, flags) => {
    each.flags = flags;
  },
);
const NAME = fields("2=name", FLAGS);

/** A DWG stores "front clip at the eye", the opposite of what DXF does. */
export const FRONT_CLIP_FLAG = 16;
const VIEW_MODE = custom(
  71,
  ({ viewMode }) => viewMode ^ FRONT_CLIP_FLAG,
  (view, mode) => {
    view.viewMode = mode ^ FRONT_CLIP_FLAG;
  },
);

const DASH = fields(
  "49=length 74=shapeFlags",
  when(
    ({ shapeFlags }) => shapeFlags !== 0,
    "75=shapeNumber 340=style 46=scale 50=rotation° 44=offset.x 45=offset.y 9=text?",
  ),
);

export const TABLE_ENTRY_MAPPINGS: Readonly<Record<string, Mapping>> = {
  AppId: entry(NAME),
  BlockRecord: entry("2=name 340=layout?0 70=units 280=isExplodable 281=canScale"),
  Layer: entry(
    NAME,
    LAYER_COLOR,
    "6=lineType:lineTypes 290=plotFlag?1 370=lineWeight",
    keptHandle(390, "plotStyleHandle"),
  ),
  LineType: entry(
    NAME,
    "3=description 72#65 73<segments.length 40<patternLength",
    list("segments", [["LineTypeSegment", DASH]]),
  ),
  TextStyle: entry(
    custom(
      2,
      (style) => (style.isShapeFile ? "" : style.name),
      (style, name) => {
        if (name) style.name = name;
      },
    ),
    FLAGS,
    "40=height 41=width 50=obliqueAngle° 71=mirrorFlag 42=lastHeight 3=filename 4=bigFontFilename",
  ),
  UCS: entry(NAME, "10=origin 11=xAxis 12=yAxis 79=orthographicViewType 146=elevation"),
  View: entry(
    NAME,
    `40=height 10=center 41=width 11=direction 12=target 42=lensLength 43=frontClipping 44=backClipping 50=angle°
    281=renderMode 72=isUcsAssociated`,
    VIEW_MODE,
    when(
      (view) => view.isUcsAssociated,
      "110=ucsOrigin 111=ucsXAxis 112=ucsYAxis 79=ucsOrthographicType 146=ucsElevation",
    ),
  ),
  VPort: entry(
    NAME,
    `10=bottomLeft 11=topRight 12=center 13=snapBasePoint 14=snapSpacing 15=gridSpacing 16=direction 17=target
    40=viewHeight 41=aspectRatio 42=lensLength 43=frontClippingPlane 44=backClippingPlane 50=snapRotation° 51=twistAngle°
    72=circleZoomPercent 73#1 74=ucsIconDisplay 75=snapOn 76=showGrid 77=isometricSnap 78=snapIsoPair
    281=renderMode 110=origin 111=xAxis 112=yAxis 79=orthographicType 146=elevation`,
    VIEW_MODE,
  ),
  // The values after `?` are those that a DXF style has when it leaves a group out.
  DimensionStyle: entry(
    NAME,
    `3=postFix? 4=alternateDimensioningSuffix? 40=scaleFactor?1 41=arrowSize?0.18 42=extensionLineOffset?0.0625
    43=dimensionLineIncrement?0.38 44=extensionLineExtension?0.18 45=rounding?0 46=dimensionLineExtension?0
    47=plusTolerance?0 48=minusTolerance?0 49=fixedExtensionLineLength?1 50=_joggedRadiusDimensionTransverseSegmentAngle°?45
    69=textBackgroundFillMode?0
    70=textBackgroundColor?0 71=generateTolerances?0 72=limitsGeneration?0 73=textInsideHorizontal?1
    74=textOutsideHorizontal?1 75=suppressFirstExtensionLine?0 76=suppressSecondExtensionLine?0 77=textVerticalAlignment?0
    78=zeroHandling?0 79=angularZeroHandling?0 90=arcLengthSymbolPosition?0 140=textHeight?0.18 141=centerMarkSize?0.09
    142=tickSize?0 143=alternateUnitScaleFactor?25.4 144=linearScaleFactor?1 145=textVerticalPosition?0
    146=toleranceScaleFactor?1 147=dimensionLineGap?0.09 148=alternateUnitRounding?0 170=alternateUnitDimensioning?0
    171=alternateUnitDecimalPlaces?2 172=textOutsideExtensions?0 173=separateArrowBlocks?0 174=textInsideExtensions?0
    175=suppressOutsideExtensions?0 176=dimensionLineColor?0 177=extensionLineColor?0 178=textColor?0
    179=angularDecimalPlaces?0 271=decimalPlaces?4 272=toleranceDecimalPlaces?4 273=alternateUnitFormat?2
    274=alternateUnitToleranceDecimalPlaces?2 275=angularUnit?0 276=fractionFormat?0 277=linearUnitFormat?2
    278=decimalSeparator?46 279=textMovement?0 280=textHorizontalAlignment?0 281=suppressFirstDimensionLine?0
    282=suppressSecondDimensionLine?0 283=toleranceAlignment?1 284=toleranceZeroHandling?0 285=alternateUnitZeroHandling?0
    286=alternateUnitToleranceZeroHandling?0 288=cursorUpdate?0 289=dimensionFit?3
    290=isExtensionLineLengthFixed?0 340=style 341=leaderArrow?0 342=arrowBlock?0 343=dimArrow1?0 344=dimArrow2?0
    345=lineType?0 346=lineTypeExt1?0 347=lineTypeExt2?0 371=dimensionLineWeight?-2 372=extensionLineWeight?-2`,
  ),
};
