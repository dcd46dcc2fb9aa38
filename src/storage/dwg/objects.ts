import type { Tag } from "../../formats/tags.ts";
import { acad, handleNumber, handleText, type Loose } from "./library.ts";
import {
  array,
  custom,
  fields,
  followedBy,
  list,
  type Mapping,
  type Part,
  subclass,
  takeRun,
  toTagValue,
  when,
} from "./mapping.ts";
import { MULTILEADER_STYLE, matrix } from "./multileader.ts";

/** `keys` is ours: the library files an entry under its object's name, which is not always the key. */
const DICTIONARY_ENTRIES: Part = {
  codes: [3, 350, 360],
  emit: ({ keys = new Map(), hardOwnerFlag }) =>
    [...keys].flatMap(([key, handle]): Tag[] => [
      [3, toTagValue(3, key)!],
      [hardOwnerFlag ? 360 : 350, handleText(handle)],
    ]),
  take: (tags) => tags.filter(([code]) => DICTIONARY_ENTRIES.codes.includes(code)),
  assign(dictionary, own) {
    const pairs = own.flatMap(([code, key], index) =>
      code === 3 ? [[key, handleNumber(String(own[index + 1]?.[1]))] as const] : [],
    );
    dictionary.keys = new Map(pairs);
  },
};
const DICTIONARY = fields("100#AcDbDictionary 280=hardOwnerFlag?0 281=clonningFlags", DICTIONARY_ENTRIES);

/** `data` is ours too; see raw-tags.ts. */
const XRECORD_DATA: Part = {
  codes: [],
  emit: ({ data = [] }) => data,
  take: (tags) => tags.splice(0),
  assign(xrecord, own) {
    xrecord.data = own;
  },
};
const CLONING_FLAG: Part = {
  ...fields("280=cloningFlags")[0]!,
  take: (tags) => (tags[0]?.[0] === 280 ? tags.splice(0, 1) : []),
};

const SORT_ORDER: Part = {
  codes: [331, 5],
  emit: (table) =>
    table._sorters.flatMap(({ entity, sortHandle }: Loose): Tag[] => [
      [331, handleText(entity.handle)],
      [5, handleText(sortHandle)],
    ]),
  take: (tags) =>
    takeRun(
      tags,
      ([code]) => code === 331,
      ([code]) => code === 331 || code === 5,
    ),
  assign(table, own, resolver) {
    table.clear();
    for (const [index, [code, handle]] of own.entries()) {
      const entity = code === 331 && resolver.byHandle(handleNumber(String(handle)));
      if (entity) table.add(entity, handleNumber(String(own[index + 1]?.[1])));
    }
  },
};

const PLOT_SETTINGS = fields(
  `100#AcDbPlotSettings 1=pageName 2=systemPrinterName 4=paperSize 6=plotViewName 40=unprintableMargin.left
  41=unprintableMargin.bottom 42=unprintableMargin.right 43=unprintableMargin.top 44=paperWidth 45=paperHeight
  46=plotOriginX 47=plotOriginY 48=windowLowerLeftX 49=windowLowerLeftY 140=windowUpperLeftX 141=windowUpperLeftY
  142=numeratorScale 143=denominatorScale 70=flags 72=paperUnits 73=paperRotation 74=plotType 7=styleSheet 75=scaledFit
  76=shadePlotMode 77=shadePlotResolutionMode 78=shadePlotDPI 147=standardScale 148=paperImageOrigin.x 149=paperImageOrigin.y`,
);
const LAYOUT = subclass(
  "AcDbLayout",
  `1=name 70=layoutFlags 71=tabOrder 10=minLimits 11=maxLimits 12=insertionBasePoint 14=minExtents 15=maxExtents
  146=elevation 13=origin 16=xAxis 17=yAxis 76=ucsOrthographicType 330=associatedBlock 331=lastActiveViewport?0`,
);

/** By the library's class name. An object of any other class gets no record. */
export const OBJECT_MAPPINGS: Readonly<Record<string, Mapping>> = {
  CadDictionary: DICTIONARY,
  CadDictionaryWithDefault: fields(DICTIONARY, "100#AcDbDictionaryWithDefault 340=defaultEntry"),
  AcdbPlaceHolder: [],
  XRecord: fields("100#AcDbXrecord", CLONING_FLAG, XRECORD_DATA),
  DictionaryVariable: fields("100#DictionaryVariables 280=objectSchemaNumber 1=value"),
  Group: fields("100#AcDbGroup 300=description 70<isUnnamed 71=selectable", array(340, "entities")),
  PlotSettings: PLOT_SETTINGS,
  Layout: followedBy(PLOT_SETTINGS, LAYOUT),
  MLineStyle: fields(
    "100#AcDbMlineStyle 2=name 70=flags 3=description 62=fillColor 51=startAngle° 52=endAngle° 71<elements.length",
    list("elements", [["MLineStyleElement", fields("49=offset 62=color 6=lineType:lineTypes")]]),
  ),
  MultiLeaderStyle: MULTILEADER_STYLE,
  Scale: fields("100#AcDbScale 70#0 300=name 140=paperUnits 141=drawingUnits 290=isUnitScale"),
  SortEntitiesTable: fields("100#AcDbSortentsTable 330=blockOwner", SORT_ORDER),
  ImageDefinition: fields(
    "100#AcDbRasterImageDef 90=classVersion 1=fileName 10=size 11=defaultSize 280=isLoaded 281=units",
  ),
  ImageDefinitionReactor: fields("100#AcDbRasterImageDefReactor 90=classVersion 330<owner"),
  PdfUnderlayDefinition: fields("100#AcDbUnderlayDefinition 1=file 2=page"),
  RasterVariables: fields("100#AcDbRasterVariables 90=classVersion 70=isDisplayFrameShown 71=displayQuality 72=units"),
  WipeoutVariables: fields("100#AcDbWipeoutVariables 70=displayImageFrame"),
  BookColor: fields(
    "100#AcDbColor 62=color",
    custom(
      420,
      ({ color }) => (color.isTrueColor ? color.trueColor : undefined),
      (book, rgb) => {
        book.color = acad.Color.fromTrueColor(rgb);
      },
    ),
    "430=name?",
  ),
  SpatialFilter: fields(
    "100#AcDbFilter 100#AcDbSpatialFilter 70<boundaryPoints.length",
    array(10, "boundaryPoints", 2),
    "210=normal 11=origin 71=displayBoundary 72=clipFrontPlane",
    when((filter) => filter.clipFrontPlane, "40<frontDistance").map((part) => ({ ...part, take: () => [] })),
    "73=clipBackPlane",
    when((filter) => filter.clipBackPlane, "41=backDistance"),
    matrix(40, 12, "inverseInsertTransform", "insertTransform"),
  ),
};
