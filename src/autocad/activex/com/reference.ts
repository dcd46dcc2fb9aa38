// The members of each interface in Autodesk's ActiveX reference, whether or not the engine has them. `Name` is a read-only
// property, `Name=` one that can be set, `Name()` a method, and `+Name` includes another entry.

const MEMBERS: Readonly<Record<string, string>> = {
  Collection: `Add() Application Count Document GetExtensionDictionary() GetXData() Handle HasExtensionDictionary
    Item() ObjectID ObjectName OwnerID SetXData()`,
  Object: `Application Delete() Document GetExtensionDictionary() GetXData() Handle HasExtensionDictionary ObjectID
    ObjectName OwnerID SetXData()`,
  Entity: `+Object ArrayPolar() ArrayRectangular() Color= Copy() EntityTransparency= GetBoundingBox() Highlight()
    Hyperlinks IntersectWith() Layer= Linetype= LinetypeScale= Lineweight= Material= Mirror() Mirror3D()
    Move() PlotStyleName= Rotate() Rotate3D() ScaleEntity() TransformBy() TrueColor= Update() Visible=`,
  Dimension: `+Entity ArrowheadSize= DecimalSeparator= DimTxtDirection= Measurement Normal= Rotation= ScaleFactor=
    StyleName= SuppressLeadingZeros= SuppressTrailingZeros= TextColor= TextFill= TextFillColor= TextGap=
    TextHeight= TextMovement= TextOverride= TextPosition= TextPrefix= TextRotation= TextStyle= TextSuffix=
    ToleranceDisplay= ToleranceHeightScale= ToleranceJustification= ToleranceLowerLimit=
    TolerancePrecision= ToleranceSuppressLeadingZeros= ToleranceSuppressTrailingZeros= ToleranceUpperLimit=
    VerticalTextPosition=`,
  LengthDimension: `+Dimension AltRoundDistance= AltSuppressLeadingZeros= AltSuppressTrailingZeros=
    AltSuppressZeroFeet= AltSuppressZeroInches= AltTextPrefix= AltTextSuffix= AltTolerancePrecision=
    AltToleranceSuppressLeadingZeros= AltToleranceSuppressTrailingZeros=
    AltToleranceSuppressZeroFeet= AltToleranceSuppressZeroInches= AltUnits= AltUnitsFormat=
    AltUnitsPrecision= AltUnitsScale= FractionFormat= LinearScaleFactor= PrimaryUnitsPrecision=
    RoundDistance= SuppressZeroFeet= SuppressZeroInches= ToleranceSuppressZeroFeet=
    ToleranceSuppressZeroInches= UnitsFormat=`,
  AngleDimension: `+Dimension AngleFormat= Arrowhead1Block= Arrowhead1Type= Arrowhead2Block= Arrowhead2Type=
    DimConstrDesc= DimConstrExpression= DimConstrForm= DimConstrName= DimConstrReference=
    DimConstrValue= DimLine1Suppress= DimLine2Suppress= DimLineInside= DimensionLineColor=
    DimensionLineWeight= DimensionLinetype= ExtLine1EndPoint= ExtLine1Linetype= ExtLine1Suppress=
    ExtLine2EndPoint= ExtLine2Linetype= ExtLine2Suppress= ExtLineFixedLen= ExtLineFixedLenSuppress=
    ExtensionLineColor= ExtensionLineExtend= ExtensionLineOffset= ExtensionLineWeight= Fit=
    ForceLineInside= HorizontalTextPosition= TextInside= TextInsideAlign= TextOutsideAlign=
    TextPrecision=`,
  TextLike: `+Entity Alignment= Backward= Height= InsertionPoint= Normal= ObliqueAngle= Rotation= ScaleFactor=
    StyleName= TextAlignmentPoint= TextGenerationFlag= TextString= Thickness= UpsideDown=`,
  "3DFace": `+Entity Coordinate= Coordinates= GetInvisibleEdge() SetInvisibleEdge() VisibilityEdge1= VisibilityEdge2=
    VisibilityEdge3= VisibilityEdge4=`,
  "3DPolyline": "+Entity AppendVertex() Closed= Coordinate= Coordinates= Explode() Length Type=",
  AcCmColor: `Blue BookName ColorIndex= ColorMethod= ColorName Delete() EntityColor= Green Red SetColorBookColor()
    SetNames() SetRGB()`,
  Application: `ActiveDocument= Application Caption= Documents Eval() FullName GetAcadState() GetInterfaceObject()
    HWND Height= ListARX() LoadARX() LoadDVB() LocaleID MenuBar MenuGroups Name Path= Preferences Quit()
    RunMacro() StatusID UnloadARX() UnloadDVB() Update() VBE Version Visible= Width= WindowLeft=
    WindowState= WindowTop= ZoomAll() ZoomCenter() ZoomExtents() ZoomPickWindow() ZoomPrevious()
    ZoomScaled() ZoomWindow()`,
  Arc: `+Entity ArcLength Area Center= EndAngle= EndPoint Normal= Offset() Radius= StartAngle= StartPoint Thickness=
    TotalAngle`,
  Attribute: `+TextLike Constant= FieldLength= Invisible= LockPosition= MTextAttribute= MTextAttributeContent=
    MTextBoundaryWidth= MTextDrawingDirection= Mode= Preset= PromptString= TagString=
    UpdateMTextAttribute() Verify=`,
  AttributeReference: `+TextLike Constant= FieldLength= Invisible= LockPosition= MTextAttribute=
    MTextAttributeContent= MTextBoundaryWidth= MTextDrawingDirection= TagString=
    UpdateMTextAttribute()`,
  Block: `+Object Add3DFace() Add3DMesh() Add3DPoly() AddArc() AddAttribute() AddBox() AddCircle() AddCone()
    AddCustomObject() AddCylinder() AddDim3PointAngular() AddDimAligned() AddDimAngular() AddDimArc()
    AddDimDiametric() AddDimOrdinate() AddDimRadial() AddDimRadialLarge() AddDimRotated() AddEllipse()
    AddEllipticalCone() AddEllipticalCylinder() AddExtrudedSolid() AddExtrudedSolidALongPath() AddHatch()
    AddLeader() AddLightWeightPolyline() AddLine() AddMInsertBlock() AddMLeader() AddMLine() AddMText()
    AddPoint() AddPolyfaceMesh() AddPolyline() AddRaster() AddRay() AddRegion() AddRevolvedSolid() AddSection()
    AddShape() AddSolid() AddSphere() AddSpline() AddTable() AddText() AddTolerance() AddTorus() AddTrace()
    AddWedge() AddXLine() AttachExternalReference() Bind() BlockScaling= Comments= Count Detach() Explodable=
    InsertBlock() IsDynamicBlock IsLayout IsXRef Item() Layout= Material= Name= Origin= Path= Reload() Units=
    Unload() XRefDatabase`,
  BlockReference: `+Entity ConvertToAnonymousBlock() ConvertToStaticBlock() EffectiveName Explode() GetAttributes()
    GetConstantAttributes() GetDynamicBlockProperties() HasAttributes InsUnits InsUnitsFactor
    InsertionPoint= IsDynamicBlock Name= Normal= ResetBlock() Rotation= XEffectiveScaleFactor=
    XScaleFactor= YEffectiveScaleFactor= YScaleFactor= ZEffectiveScaleFactor= ZScaleFactor=`,
  Blocks: "+Collection",
  Circle: "+Entity Area= Center= Circumference= Diameter= Normal= Offset() Radius= Thickness=",
  Dictionaries: "+Collection",
  Dictionary: "+Object AddObject() AddXRecord() Count GetName() GetObject() Item() Name= Remove() Rename() Replace()",
  DimRotated: `+LengthDimension AltSubUnitsFactor= AltSubUnitsSuffix= Arrowhead1Block= Arrowhead1Type=
    Arrowhead2Block= Arrowhead2Type= DimConstrDesc= DimConstrExpression= DimConstrForm= DimConstrName=
    DimConstrReference= DimConstrValue= DimLine1Suppress= DimLine2Suppress= DimLineInside=
    DimensionLineColor= DimensionLineExtend= DimensionLineWeight= DimensionLinetype= ExtLine1Linetype=
    ExtLine1Suppress= ExtLine2Linetype= ExtLine2Suppress= ExtLineFixedLen= ExtLineFixedLenSuppress=
    ExtensionLineColor= ExtensionLineExtend= ExtensionLineOffset= ExtensionLineWeight= Fit=
    ForceLineInside= HorizontalTextPosition= SubUnitsFactor= SubUnitsSuffix= TextInside= TextInsideAlign=
    TextOutsideAlign=`,
  DimAligned: `+LengthDimension AltSubUnitsFactor= AltSubUnitsSuffix= Arrowhead1Block= Arrowhead1Type=
    Arrowhead2Block= Arrowhead2Type= DimConstrDesc= DimConstrExpression= DimConstrForm= DimConstrName=
    DimConstrReference= DimConstrValue= DimLine1Suppress= DimLine2Suppress= DimLineInside=
    DimensionLineColor= DimensionLineExtend= DimensionLineWeight= DimensionLinetype= ExtLine1Linetype=
    ExtLine1Point= ExtLine1Suppress= ExtLine2Linetype= ExtLine2Point= ExtLine2Suppress= ExtLineFixedLen=
    ExtLineFixedLenSupress ExtensionLineColor= ExtensionLineExtend= ExtensionLineOffset=
    ExtensionLineWeight= Fit= ForceLineInside= HorizontalTextPosition= SubUnitsFactor= SubUnitsSuffix=
    TextInside= TextInsideAlign= TextOutsideAlign=`,
  DimAngular: "+AngleDimension ExtLine1StartPoint= ExtLine2StartPoint=",
  Dim3PointAngular: "+AngleDimension AngleVertex=",
  DimDiametric: `+LengthDimension Arrowhead1Block= Arrowhead1Type= Arrowhead2Block= Arrowhead2Type= CenterMarkSize=
    CenterType= DimConstrDesc= DimConstrExpression= DimConstrForm= DimConstrName= DimConstrReference=
    DimConstrValue= DimLine1Suppress= DimLine2Suppress= DimensionLineColor= DimensionLineWeight=
    DimensionLinetype= Fit= ForceLineInside= LeaderLength= TextInside= TextInsideAlign=
    TextOutsideAlign=`,
  DimOrdinate: `+LengthDimension AltSubUnitsFactor= AltSubUnitsSuffix= ExtLineFixedLen= ExtLineFixedLenSuppress=
    ExtensionLineColor= ExtensionLineOffset= ExtensionLineWeight= SubUnitsFactor= SubUnitsSuffix=`,
  DimRadial: `+LengthDimension ArrowheadBlock= ArrowheadType= CenterMarkSize= CenterType= DimConstrDesc=
    DimConstrExpression= DimConstrForm= DimConstrName= DimConstrReference= DimConstrValue= DimLineSuppress=
    DimensionLineColor= DimensionLineWeight= DimensionLinetype= Fit= ForceLineInside= LeaderLength=
    TextInside= TextInsideAlign= TextOutsideAlign=`,
  DimStyle: "+Object CopyFrom() Name=",
  DimStyles: "+Collection",
  Document: `Activate() Active ActiveDimStyle= ActiveLayer= ActiveLayout= ActiveLinetype= ActiveMaterial=
    ActivePViewport= ActiveSelectionSet ActiveSpace= ActiveTextStyle= ActiveUCS= ActiveViewport= Application
    AuditInfo() Blocks Close() CopyObjects() Database Dictionaries DimStyles ElevationModelSpace=
    ElevationPaperSpace= EndUndoMark() Export() FullName GetVariable() Groups HWND HandleToObject() Height=
    Import() Layers Layouts Limits= Linetypes LoadShapeFile() MSpace= Materials ModelSpace Name New()
    ObjectIDToObject() ObjectSnapMode= Open() PaperSpace Path= PickfirstSelectionSet Plot PlotConfigurations
    PostCommand() Preferences PurgeAll() ReadOnly Regen() RegisteredApplications Save() SaveAs() Saved
    SectionManager SelectionSets SendCommand() SetVariable() StartUndoMark() SummaryInfo TextStyles
    UserCoordinateSystems Utility Viewports Views WBlock() Width= WindowState= WindowTitle`,
  IAxDbDocument: `Application Blocks CopyObjects() Database Dictionaries DimStyles DxfIn() DxfOut() ElevationModelSpace=
    ElevationPaperSpace= Groups HandleToObject() Layers Layouts Limits= Linetypes Materials ModelSpace Name=
    ObjectIDToObject() Open() PaperSpace PlotConfigurations Preferences RegisteredApplications Save() SaveAs()
    SectionManager SummaryInfo TextStyles UserCoordinateSystems Viewports Views`,
  Documents: "Add() Application Close() Count Item() Open()",
  DynamicBlockReferenceProperty: "AllowedValues Description= None() PropertyName ReadOnly Show UnitsType Value=",
  Ellipse: `+Entity Area Center= EndAngle= EndParameter= EndPoint MajorAxis= MajorRadius= MinorAxis MinorRadius=
    Normal= Offset() RadiusRatio= StartAngle= StartParameter= StartPoint`,
  ExternalReference: "+BlockReference LayerPropertyOverrides Path=",
  Group: `+Object AppendItems() Color= Count Highlight() Item() Layer= Linetype= LinetypeScale= Lineweight= Material=
    Name= PlotStyleName= RemoveItems() TrueColor= Update() Visible=`,
  Groups: "+Collection",
  Hatch: `+Entity AppendInnerLoop() AppendOuterLoop() Area AssociativeHatch= BackgroundColor= Elevation= Evaluate()
    GetLoopAt() GradientAngle= GradientCentered= GradientColor1= GradientColor2= GradientName= HatchObjectType=
    HatchStyle= ISOPenWidth= InsertLoopAt() Normal= NumberOfLoops Origin= PatternAngle= PatternDouble=
    PatternName= PatternScale= PatternSpace= PatternType SetPattern()`,
  Layer: `+Object Color= Description= Freeze= LayerOn= Linetype= Lineweight= Lock= Material= Name= PlotStyleName=
    Plottable= TrueColor= Used ViewportDefault=`,
  Layers: "+Collection GenerateUsageData()",
  Layout: `+Object Block CanonicalMediaName= CenterPlot= ConfigName= CopyFrom() GetCanonicalMediaNames()
    GetCustomScale() GetLocaleMediaName() GetPaperMargins() GetPaperSize() GetPlotDeviceNames()
    GetPlotStyleTableNames() GetWindowToPlot() ModelType Name= PaperUnits= PlotHidden= PlotOrigin=
    PlotRotation= PlotType= PlotViewportBorders= PlotViewportsFirst= PlotWithLineweights= PlotWithPlotStyles=
    RefreshPlotDeviceInfo() ScaleLineweights= SetCustomScale() SetWindowToPlot() ShowPlotStyles=
    StandardScale= StyleSheet= TabOrder= UseStandardScale= ViewToPlot=`,
  Layouts: "+Collection",
  Leader: `+Entity Annotation= ArrowheadBlock= ArrowheadSize= ArrowheadType= Coordinate= Coordinates=
    DimensionLineColor= DimensionLineWeight= Evaluate() Normal= ScaleFactor= StyleName= TextGap= Type=
    VerticalTextPosition=`,
  LWPolyline: `+Entity AddVertex() Area Closed= ConstantWidth= Coordinate= Coordinates= Elevation= Explode()
    GetBulge() GetWidth() Length LinetypeGeneration= Normal= Offset() SetBulge() SetWidth() Thickness=`,
  Line: "+Entity Angle Delta EndPoint= Length Normal= Offset() StartPoint= Thickness=",
  Linetype: "+Object Description= Name=",
  Linetypes: "+Collection Load()",
  MInsertBlock: "+BlockReference ColumnSpacing= Columns= RowSpacing= Rows=",
  MLeader: `+Entity AddLeader() AddLeaderLine() AddLeaderLineEx() ArrowheadBlock= ArrowheadSize= ArrowheadType=
    BlockConnectionType= BlockScale= ContentBlockName= ContentBlockType= ContentType= DogLegged=
    DoglegLength= Evaluate() GetBlockAttributeValue() GetDoglegDirection() GetLeaderIndex()
    GetLeaderLineIndexes() GetLeaderLineVertices() GetVertexCount() LandingGap= LeaderCount LeaderLineColor=
    LeaderLineType= LeaderLineWeight= LeaderType= Normal= RemoveLeader() RemoveLeaderLine() ScaleFactor=
    SetBlockAttributeValue() SetDoglegDirection() SetLeaderLineVertices() StyleName= TextAttachmentDirection=
    TextBackgroundFill= TextBottomAttachmentType= TextDirection= TextFrameDisplay= TextHeight= TextJustify=
    TextLeftAttachmentType= TextLineSpacingDistance= TextLineSpacingFactor= TextLineSpacingStyle=
    TextRightAttachmentType= TextRotation= TextString= TextStyleName= TextTopAttachmentType= TextWidth= Type=`,
  MLine: "+Entity Coordinates= Justification= MLineScale= StyleName=",
  MText: `+Entity AttachmentPoint= BackgroundFill= DrawingDirection= FieldCode() Height= InsertionPoint=
    LineSpacingDistance= LineSpacingFactor= LineSpacingStyle= Normal= Rotation= StyleName= TextString= Width=`,
  Point: "+Entity Coordinates= Normal= Thickness=",
  Polyline: `+Entity AppendVertex() Area Closed= ConstantWidth= Coordinate= Coordinates= Elevation= Explode()
    GetBulge() GetWidth() Length LinetypeGeneration= Normal= Offset() SetBulge() SetWidth() Thickness= Type=`,
  PViewport: `+Entity ArcSmoothness= Center= Clipped CustomScale= Direction= Display() DisplayLocked=
    GetGridSpacing() GetSnapSpacing() GridOn= HasSheetView Height= LabelBlockId= LayerPropertyOverrides
    LensLength= ModelView= SetGridSpacing() SetSnapSpacing() ShadePlot= SheetView= SnapBasePoint= SnapOn=
    SnapRotationAngle= StandardScale2= StandardScale= SyncModelView() Target= TwistAngle= UCSIconAtOrigin=
    UCSIconOn= UCSPerViewport= ViewportOn= VisualStyle= Width=`,
  RasterImage: `+Entity Brightness= ClipBoundary() ClippingEnabled= Contrast= Fade= Height= ImageFile= ImageHeight=
    ImageVisibility= ImageWidth= Name= Origin= Rotation= ScaleFactor= ShowRotation= Transparency= Width=`,
  Ray: "+Entity BasePoint= DirectionVector= SecondPoint=",
  Region: `+Entity Area Boolean() Centroid Explode() MomentOfInertia Normal= Perimeter PrincipalDirections
    PrincipalMoments ProductOfInertia RadiiOfGyration`,
  RegisteredApplication: "+Object Name=",
  RegisteredApplications: "+Collection",
  SelectionSet: `AddItems() Application Clear() Count Delete() Erase() Highlight() Item() Name RemoveItems() Select()
    SelectAtPoint() SelectByPolygon() SelectOnScreen() Update()`,
  SelectionSets: "Add() Application Count Item()",
  Solid: "+Entity Coordinate= Coordinates= Normal= Thickness=",
  SortentsTable: `+Object Block() GetFullDrawOrder() GetRelativeDrawOrder() MoveAbove() MoveBelow() MoveToBottom()
    MoveToTop() SetRelativeDrawOrder() SwapObjects() SwapOrder()`,
  Spline: `+Entity AddFitPoint() Area Closed2= Closed= ControlPoints= Degree Degree2= DeleteFitPoint() ElevateOrder()
    EndTangent= FitPoints= FitTolerance= GetControlPoint() GetFitPoint() GetWeight() IsPeriodic IsPlanar
    IsRational KnotParameterization= Knots= NumberOfControlPoints NumberOfFitPoints Offset() PurgeFitData()
    Reverse() SetControlPoint() SetFitPoint() SetWeight() SplineFrame= SplineMethod= StartTangent= Weights=`,
  SummaryInfo: `AddCustomInfo() Author= Comments= GetCustomByIndex() GetCustomByKey() HyperlinkBase= Keywords=
    LastSavedBy= NumCustomInfo() RemoveCustomByIndex() RemoveCustomByKey() RevisionNumber=
    SetCustomByIndex() SetCustomByKey() Subject= Title=`,
  Text: "+TextLike FieldCode()",
  TextStyle: `+Object BigFontFile= FontFile= GetFont() Height= LastHeight= Name= ObliqueAngle= SetFont()
    TextGenerationFlag= Width=`,
  TextStyles: "+Collection",
  Trace: "+Entity Coordinate= Coordinates= Normal= Thickness=",
  UCS: "+Object GetUCSMatrix() Name= Origin= XVector= YVector=",
  UCSs: "+Collection",
  Utility: `AngleFromXAxis() AngleToReal() AngleToString() CreateTypedArray() DistanceToReal() GetAngle() GetCorner()
    GetDistance() GetEntity() GetInput() GetInteger() GetKeyword() GetObjectIdString() GetOrientation()
    GetPoint() GetReal() GetRemoteFile() GetString() GetSubEntity() InitializeUserInput() IsRemoteFile()
    IsURL() LaunchBrowserDialog() None PolarPoint() Prompt() PutRemoteFile() RealToString()
    SendModelessOperationEnded() SendModelessOperationStart() TranslateCoordinates()`,
  View: "+Object CategoryName= Center= Direction= HasVpAssociation= Height= LayerState= LayoutID Name= Target= Width=",
  Viewport: `+Object ArcSmoothness= Center= Direction= GetGridSpacing() GetSnapSpacing() GridOn= Height=
    LowerLeftCorner Name= OrthoOn= SetGridSpacing() SetSnapSpacing() SetView() SnapBasePoint= SnapOn=
    SnapRotationAngle= Split() Target= UCSIconAtOrigin= UCSIconOn= UpperRightCorner Width=`,
  Viewports: "+Collection DeleteConfiguration()",
  Views: "+Collection",
  Wipeout: `+Entity Brightness= ClipBoundary() ClippingEnabled= Contrast= Fade= Height= ImageFile= ImageHeight=
    ImageVisibility= ImageWidth= Name= Origin= Rotation= ScaleFactor= ShowRotation= Transparency= Width=`,
  XLine: "+Entity BasePoint= DirectionVector= Offset() SecondPoint=",
  XRecord: "+Object GetXRecordData() Name= SetXRecordData() TranslateIDs=",
};

/** Interfaces that we list only in part: just those of their members that share a name with a member in MEMBERS. */
const SHARED_MEMBERS: Readonly<Record<string, string>> = {
  Table: `+Entity Columns= Direction= GetBlockAttributeValue() Height= InsertionPoint= Rows= Select() SetBlockAttributeValue() StyleName= Width=`,
  "3dSolid":
    "+Entity Boolean() Centroid MomentOfInertia PrincipalDirections PrincipalMoments ProductOfInertia RadiiOfGyration",
  Fcf: "+Entity DimensionLineColor= DirectionVector= InsertionPoint= Normal= ScaleFactor= StyleName= TextColor= TextHeight= TextString= TextStyle=",
  Shape: "+Entity Height= InsertionPoint= Name= Normal= ObliqueAngle= Rotation= ScaleFactor= Thickness=",
  PolyFaceMesh: "+Entity Coordinate= Coordinates=",
  PolygonMesh: "+Entity AppendVertex() Coordinate= Coordinates= Explode() Type=",
  SubDMesh: "+Entity Coordinate= Coordinates=",
};

function expanded(members: string): Set<string> {
  const namesIn = (word: string) =>
    word[0] === "+" ? [...(referenceMembers(word.slice(1)) ?? [])] : word.toLowerCase();
  return new Set(members.split(/\s+/).flatMap(namesIn));
}

/** Whether the list has the member, as a property or as a method. */
export const hasName = (members: ReadonlySet<string> | undefined, key: string): boolean =>
  ["", "=", "()"].some((mark) => members?.has(key + mark));

/** Whether the interface `name`, one of SHARED_MEMBERS, is known to lack the lower-case member `key` that another has. */
export function isAnothersMember(name: string, key: string): boolean {
  if (!Object.hasOwn(SHARED_MEMBERS, name) || hasName(expanded(SHARED_MEMBERS[name] ?? ""), key)) return false;
  return Object.keys(MEMBERS).some((other) => hasName(referenceMembers(other), key));
}

const cache = new Map<string, ReadonlySet<string>>();

/** Returns an interface's members in lower case, with their `=` or `()` marks, or undefined if it is not listed. */
export function referenceMembers(name: string): ReadonlySet<string> | undefined {
  if (!cache.has(name) && Object.hasOwn(MEMBERS, name)) cache.set(name, expanded(MEMBERS[name] ?? ""));
  return cache.get(name);
}
