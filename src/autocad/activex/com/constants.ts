import { LINEWEIGHTS } from "../../../formats/group-codes.ts";
import type { Value } from "../../../lisp/values.ts";
import { FALSE, NULL, TRUE, VB } from "./variant.ts";

/** AutoCAD's ActiveX constants. Each line is a prefix and names that count up from 0; `name=5` sets the count. */
const ENUMERATIONS = `
ac: ByBlock Red Yellow Green Cyan Blue Magenta White ByLayer=256
ac: False True
ac: Off On
ac: PaperSpace ModelSpace
ac: ActiveViewport AllViewports
ac: World UCS DisplayDCS PaperSpaceDCS OCS
ac: Union Intersection Subtraction
ac: Any Uniform
ac: English Metric
ac: Degrees DegreeMinuteSeconds Grads Radians
ac: DefaultUnits=-1 Scientific=1 Decimal Engineering Architectural Fractional
ac: NoUnits Angular Distance Area
ac: Norm=1 Min Max
ac: Top Zero Bottom
ac: SimplePoly FitCurvePoly QuadSplinePoly CubicSplinePoly
ac: Simple3DPoly QuadSpline3DPoly CubicSpline3DPoly
ac: SimpleMesh QuadSurfaceMesh=5 CubicSurfaceMesh BezierSurfaceMesh=8
ac: Fit ControlVertices
ac: Chord SqrtChord UniformParam CustomParameterization=15
ac: Show Hide
ac: LineNoArrow SplineNoArrow LineWithArrow SplineWithArrow
ac: LeftToRight=1 RightToLeft TopToBottom BottomToTop ByStyle
ac: HatchObject GradientObject
ac: PreDefinedGradient UserDefinedGradient
ac: NoneContent BlockContent MTextContent
ac: InVisibleLeader StraightLeader SplineLeader
ac: ConnectExtents ConnectBase
ac: LeftAlignment CenterAlignment RightAlignment
ac: InsertAngle HorizontalAngle AlwaysRightReadingAngle
ac: DrawLeaderHeadFirst DrawLeaderTailFirst
ac: DrawContentFirst DrawLeaderFirst
ac: TextAndArrows ArrowsOnly TextOnly BestFit
ac: Horizontal Diagonal NotStacked
ac: HorzCentered FirstExtensionLine SecondExtensionLine OverFirstExtension OverSecondExtension
ac: VertCentered Above Outside JIS Under
ac: DimLineWithText MoveTextAddLeader MoveTextNoLeader
ac: CenterMark CenterLine CenterNone
ac: SymInFront SymAbove SymNone
ac: TopLeft=1 TopCenter TopRight MiddleLeft MiddleCenter MiddleRight BottomLeft BottomCenter BottomRight
ac: UnknownRow DataRow TitleRow HeaderRow=4
ac: UnknownCell TextCell BlockCell
ac: InvalidGridLine HorzTop HorzInside HorzBottom=4 VertLeft=8 VertInside=16 VertRight=32
ac: TopMask=1 RightMask BottomMask=4 LeftMask=8
ac: TableTopToBottom TableBottomToTop
ac: UnknownDataType Long Double String=4 Date=8 Point2d=16 Point3d=32 ObjectId=64 Buffer=128 Resbuf=256 General=512
ac: Unitless UnitDistance UnitAngle UnitArea=4 UnitVolume=8
ac: Display Extents Limits View Window Layout
ac: Inches Millimeters Pixels
ac: 0degrees 90degrees 180degrees 270degrees
ac: PartialPreview FullPreview
ac: ScaleToFit 1_1=16 1_2 1_4 1_5 1_8 1_10 1_16 1_20 1_30 1_40 1_50 1_100 2_1 4_1 8_1 10_1 100_1
ac: Unknown=-1 R12_dxf=1 R13_dwg=4 R13_dxf R14_dwg=8 R14_dxf R15_dwg=12 R15_dxf R15_Template R18_dwg=24 R18_dxf R18_Template Native=64
ac2000_: dwg=12 dxf Template
ac2004_: dwg=24 dxf Template
ac2007_: dwg=36 dxf Template
ac2010_: dwg=48 dxf Template
ac2013_: dwg=60 dxf Template
ac2018_: dwg=64 dxf Template
ac: 3dFace=1 3dPolyline 3dSolid Arc Attribute AttributeReference BlockReference Circle DimAligned DimAngular DimDiametric=12
ac: DimOrdinate=13 DimRadial DimRotated Ellipse Hatch Leader Line Mtext=21 Point Polyline PolylineLight Polymesh Raster Ray Region
ac: Shape=29 Solid Spline Text Tolerance Trace PViewport Xline Group MInsertBlock PolyfaceMesh MLine Dim3PointAngular ExternalReference Table
acAlignment: Left Center Right Aligned Middle Fit TopLeft TopCenter TopRight MiddleLeft MiddleCenter MiddleRight BottomLeft BottomCenter BottomRight
acHorizontalAlignment: Left Center Right Aligned Middle Fit
acVerticalAlignment: Baseline Bottom Middle Top
acAttachmentPoint: TopLeft=1 TopCenter TopRight MiddleLeft MiddleCenter MiddleRight BottomLeft BottomCenter BottomRight
acAttachment: TopOfTop MiddleOfTop BottomOfTop BottomOfTopLine Middle MiddleOfBottom BottomOfBottom BottomLine AllLine
acAttachment: Horizontal Vertical
acAttachment: Center LinedCenter
acAttributeMode: Normal Invisible Constant Verify=4 Preset=8 LockPosition=16 MultipleLine=32
acTextFlag: Backward=2 UpsideDown=4
acFont: Regular Italic Bold BoldItalic
acLineSpacingStyle: AtLeast=1 Exactly
acColorMethod: ByLayer=192 ByBlock ByRGB ByACI Foreground=197
acExtend: None ThisEntity OtherEntity Both
acSelectionSet: Window Crossing Fence Previous Last All WindowPolygon CrossingPolygon
acZoomScaled: Absolute Relative RelativePSpace
acHatchStyle: Normal Outer Ignore
acHatchPatternType: UserDefined PreDefined CustomDefined
acHatchLoopType: Default External Polyline Derived=4 Textbox=8
acLnWt: ByLwDefault=-3 ByBlock ByLayer ${LINEWEIGHTS.map((weight) => `${String(weight).padStart(3, "0")}=${weight}`).join(" ")}
acArrow: Default ClosedBlank Closed Dot ArchTick Oblique Open Origin Origin2 Open90 Open30 DotSmall DotBlank Small BoxBlank BoxFilled
acArrow: DatumBlank=16 DatumFilled Integral None UserDefined
acDimPrecision: Zero One Two Three Four Five Six Seven Eight
acDimL: Scientific=1 Decimal Engineering Architectural Fractional WindowsDesktop
acDim: Scientific=1 Decimal Engineering ArchitecturalStacked FractionalStacked Architectural Fractional WindowsDesktop
acTol: None Symmetrical Deviation Limits Basic
acTol: Bottom Middle Top
acBlock: Imperial Slot Circle Box Hexagon Triangle UserDefined
acDegrees: Unknown=-1 000 090 180 270
acCellState: None ContentLocked ContentReadOnly FormatLocked=4 FormatReadOnly=8 Linked=16 ContentModified=32 FormatModified=64
acInsertUnits: Unitless Inches Feet Miles Millimeters Centimeters Meters Kilometers Microinches Mils Yards Angstroms Nanometers Microns
acInsertUnits: Decimeters=14 Decameters Hectometers Gigameters AstronomicalUnits LightYears Parsecs USSurveyFeet
acLs: None On Frozen Locked=4 Plot=8 NewViewport=16 Color=32 LineType=64 LineWeight=128 PlotStyle=256 All=65535
acShadePlot: AsDisplayed Wireframe Hidden Rendered
acVp: ScaleToFit CustomScale 1_1 1_2 1_4 1_5 1_8 1_10 1_16 1_20 1_30 1_40 1_50 1_100 2_1 4_1 8_1 10_1 100_1
acViewport: 2Horizontal 2Vertical 3Left 3Right 3Horizontal 3Vertical 3Above 3Below 4
acToolbar: DockTop DockBottom DockLeft DockRight Floating
acMenu: Item Separator SubMenu
`;

function enumerated(line: string): [string, number][] {
  const [prefix, ...words] = line.split(/:? /);
  let next = 0;
  return words.map((word) => {
    const [name, value = next] = word.split("=");
    next = Number(value) + 1;
    return [`${prefix}${name}`.toLowerCase(), Number(value)];
  });
}

export const activexConstants: Readonly<Record<string, Value>> = Object.fromEntries([
  ...ENUMERATIONS.trim().split("\n").flatMap(enumerated),
  ...Object.entries(VB).flatMap(([name, type]) => (name === "byte" ? [] : [[`vlax-vb${name}`, type]])),
  ...[TRUE, FALSE, NULL].map((symbol) => [symbol.name, symbol]),
]);
