import { entryOf } from "../../base/lists.ts";
import { type Drawing, type DrawingRecord, isTableName, type TableName } from "../../drawing/drawing.ts";
import { isXref, SCHEMAS, schemaFor, schemaOf, type TypeSchema } from "../../drawing/objects/index.ts";
import { dictionaryEntry } from "../../drawing/structure/dictionaries.ts";
import { numberTag } from "../../formats/tags.ts";
import type { Value } from "../../lisp/values.ts";
import type { Session } from "../session.ts";
import { COLOR } from "./color.ts";
import { ComClass, type Context, getter, type Member, type Members, type ObjectModel } from "./com/com.ts";
import { hasName, referenceMembers } from "./com/reference.ts";
import { dimensionMembers, leaderMembers } from "./entities/annotations.ts";
import {
  coordinateMembers,
  multilineMembers,
  offsetMembers,
  polylineMembers,
  splineMembers,
} from "./entities/curves.ts";
import { DYNAMIC_PROPERTY } from "./entities/dynamic-blocks.ts";
import { entityMembers } from "./entities/entity.ts";
import { gridMembers } from "./entities/grids.ts";
import { hatchMembers } from "./entities/hatches.ts";
import { imageMembers } from "./entities/images.ts";
import { insertMembers } from "./entities/inserts.ts";
import { multileaderMembers } from "./entities/multileaders.ts";
import { regionMembers } from "./entities/regions.ts";
import { mtextMembers, textMembers } from "./entities/texts.ts";
import { applicationClasses } from "./objects/application.ts";
import {
  dictionariesMembers,
  dictionaryItems,
  dictionaryMembers,
  drawOrderMembers,
  groupItems,
  groupMembers,
  groupsMembers,
  keyedMembers,
  layoutMembers,
  layoutsMembers,
  xrecordMembers,
} from "./objects/dictionaries.ts";
import { databaseClass, documentClass, documentsClass } from "./objects/other-drawings.ts";
import { selectionSetClasses } from "./objects/selection-sets.ts";
import { tiledViewportMembers, viewportMembers } from "./objects/sheets.ts";
import { multileaderStyleMembers, tableStyleMembers } from "./objects/styles.ts";
import { summaryClass } from "./objects/summary.ts";
import {
  blockEntities,
  blockMembers,
  dimensionStyleMembers,
  entryMembers,
  layerMembers,
  tableEntries,
  tableMembers,
  textStyleMembers,
  ucsMembers,
} from "./objects/tables.ts";
import { utilityClass } from "./objects/utility.ts";
import { objectMembers, RECORD_TRAITS, type RecordSelf } from "./record.ts";
import { schemaMembers } from "./schema-members.ts";

/** The ActiveX interface for one kind of record. Its members are built on first use, to keep start-up quick. */
interface Kind {
  name: string;
  members?(): Members<RecordSelf>;
  collection?(): { members: Members<RecordSelf>; items(self: RecordSelf): Value[] };
  /** The interface's entry in reference.ts and its ObjectName, where they differ from the defaults. */
  reference?: string;
  objectName?: string;
}

const dimension = (name: string): Kind => ({ name, members: dimensionMembers });
const block = (name: string): Kind => ({ name, members: blockMembers, collection: blockEntities, reference: "Block" });
const dictionary = (name: string, members: Kind["members"]): Kind => ({ name, members, collection: dictionaryItems });

const table = (type: TableName, name: string, objectName: string): Kind => ({
  name,
  objectName,
  members: () => tableMembers(type),
  collection: tableEntries,
});

/** The ActiveX interfaces, keyed by ObjectARX class name or by a name from `kindKey`. */
const kinds = (): Readonly<Record<string, Kind>> => ({
  AcDbLine: { name: "Line", members: offsetMembers },
  AcDbCircle: { name: "Circle", members: offsetMembers },
  AcDbArc: { name: "Arc", members: offsetMembers },
  AcDbEllipse: { name: "Ellipse", members: offsetMembers },
  AcDbXline: { name: "Xline", reference: "XLine", members: offsetMembers },
  AcDbRay: { name: "Ray" },
  AcDbPoint: { name: "Point" },
  AcDbSpline: { name: "Spline", members: splineMembers },
  AcDbPolyline: { name: "LWPolyline", members: () => polylineMembers(2) },
  AcDb2dPolyline: { name: "Polyline", members: () => polylineMembers(3) },
  AcDb3dPolyline: { name: "3DPolyline", members: () => polylineMembers(3) },
  AcDbSolid: { name: "Solid", members: coordinateMembers },
  AcDbTrace: { name: "Trace", members: coordinateMembers },
  AcDbFace: { name: "3DFace", members: coordinateMembers },
  AcDbText: { name: "Text", members: textMembers },
  AcDbMText: { name: "MText", members: mtextMembers },
  AcDbAttribute: { name: "AttributeReference", members: textMembers },
  AcDbAttributeDefinition: { name: "Attribute", members: textMembers },
  AcDbBlockReference: { name: "BlockReference", members: insertMembers },
  minsert: { name: "MInsertBlock", objectName: "AcDbMInsertBlock", members: insertMembers },
  xref: { name: "ExternalReference", members: insertMembers },
  AcDbRotatedDimension: dimension("DimRotated"),
  AcDbAlignedDimension: dimension("DimAligned"),
  AcDb2LineAngularDimension: dimension("DimAngular"),
  AcDb3PointAngularDimension: dimension("Dim3PointAngular"),
  AcDbArcDimension: dimension("DimArcLength"),
  AcDbDiametricDimension: dimension("DimDiametric"),
  AcDbRadialDimension: dimension("DimRadial"),
  AcDbOrdinateDimension: dimension("DimOrdinate"),
  AcDbLeader: { name: "Leader", members: leaderMembers },
  AcDbMLeader: { name: "MLeader", members: multileaderMembers },
  AcDbHatch: { name: "Hatch", members: hatchMembers },
  AcDbViewport: { name: "PViewport", members: viewportMembers },
  AcDbTable: { name: "Table", members: gridMembers },
  AcDbMline: { name: "MLine", members: multilineMembers },
  AcDbRasterImage: { name: "RasterImage", members: () => imageMembers("AcDbRasterImage") },
  AcDbWipeout: { name: "Wipeout", members: () => imageMembers("AcDbWipeout") },
  AcDbRegion: { name: "Region", members: regionMembers },
  AcDbLayerTableRecord: { name: "Layer", members: layerMembers },
  AcDbLinetypeTableRecord: { name: "LineType", reference: "Linetype" },
  AcDbTextStyleTableRecord: { name: "TextStyle", members: textStyleMembers },
  AcDbDimStyleTableRecord: { name: "DimStyle", members: dimensionStyleMembers },
  AcDbRegAppTableRecord: { name: "RegisteredApplication" },
  AcDbUCSTableRecord: { name: "UCS", members: ucsMembers },
  AcDbViewTableRecord: { name: "View" },
  AcDbViewportTableRecord: { name: "Viewport", members: tiledViewportMembers },
  AcDbBlockTableRecord: block("Block"),
  model: block("ModelSpace"),
  paper: block("PaperSpace"),
  BLOCK_RECORD: table("BLOCK_RECORD", "Blocks", "AcDbBlockTable"),
  LAYER: table("LAYER", "Layers", "AcDbLayerTable"),
  LTYPE: { ...table("LTYPE", "LineTypes", "AcDbLinetypeTable"), reference: "Linetypes" },
  STYLE: table("STYLE", "TextStyles", "AcDbTextStyleTable"),
  DIMSTYLE: table("DIMSTYLE", "DimStyles", "AcDbDimStyleTable"),
  APPID: table("APPID", "RegisteredApplications", "AcDbRegAppTable"),
  UCS: table("UCS", "UCSs", "AcDbUCSTable"),
  VIEW: table("VIEW", "Views", "AcDbViewTable"),
  VPORT: table("VPORT", "Viewports", "AcDbViewportTable"),
  AcDbDictionary: dictionary("Dictionary", dictionaryMembers),
  AcDbDictionaryWithDefault: dictionary("Dictionary", dictionaryMembers),
  root: dictionary("Dictionaries", dictionariesMembers),
  ACAD_GROUP: dictionary("Groups", groupsMembers),
  ACAD_LAYOUT: dictionary("Layouts", layoutsMembers),
  AcDbXrecord: { name: "XRecord", members: xrecordMembers },
  AcDbGroup: { name: "Group", members: groupMembers, collection: groupItems },
  AcDbLayout: { name: "Layout", members: layoutMembers },
  AcDbTableStyle: { name: "TableStyle", members: tableStyleMembers },
  AcDbMLeaderStyle: { name: "MLeaderStyle", members: multileaderStyleMembers },
  AcDbSortentsTable: { name: "SortentsTable", members: drawOrderMembers },
});

function kindKey(drawing: Drawing, record: DrawingRecord, schema: TypeSchema): string {
  switch (record.type) {
    case "TABLE":
      return record.name;
    case "BLOCK_RECORD":
      return record === drawing.modelSpace ? "model" : record === drawing.paperSpace ? "paper" : schema.objectName;
    case "INSERT": {
      if (numberTag(record.tags, 70) > 1 || numberTag(record.tags, 71) > 1) return "minsert";
      const definition = drawing.block(record.name);
      return definition && isXref(drawing, definition) ? "xref" : schema.objectName;
    }
    case "DICTIONARY": {
      const root = drawing.rootDictionary;
      if (record === root) return "root";
      const key = ["ACAD_GROUP", "ACAD_LAYOUT"].find((each) => dictionaryEntry(drawing, root, each) === record);
      return key ?? schema.objectName;
    }
    default:
      return schema.objectName;
  }
}

/** Matches ActiveX members that AutoCAD has but that its reference leaves out. */
const UNLISTED = /^(Erase|Database|(Object|Owner)ID32|AddPViewport|[GS]etBlockAttributeValue32)$/;

function recordClass(key: string, schema: TypeSchema): ComClass<RecordSelf> {
  const isTable = isTableName(key);
  const category = isTable ? "collection" : schema.category;
  const other: Kind =
    category === "entity"
      ? { name: key.replace(/^AcDb/, "") }
      : { name: "Object", reference: "", members: keyedMembers };
  const kind = kinds()[key] ?? other;
  const collection = kind.collection?.();
  const members: Members<RecordSelf> = {
    ...(!isTable && schemaMembers(schema)),
    ...objectMembers(),
    ObjectName: getter(() => kind.objectName ?? schema.objectName),
    ...(category === "entity" && entityMembers()),
    ...(category === "table" && entryMembers()),
    ...collection?.members,
    ...kind.members?.(),
  };
  // Our classes share lists of members, so each list is cut down to what AutoCAD's reference gives this interface.
  const reference = kind.reference ?? kind.name;
  const listed = referenceMembers(reference);
  const isReal = (name: string) => !listed || UNLISTED.test(name) || hasName(listed, name.toLowerCase());
  const real = Object.fromEntries(Object.entries(members).filter(([name]) => isReal(name)));
  return new ComClass(kind.name, real, { ...RECORD_TRAITS, reference, ...(collection && { items: collection.items }) });
}

const recordClasses = new Map<string, ComClass<RecordSelf>>();

function classOf(drawing: Drawing, record: DrawingRecord): ComClass<RecordSelf> {
  const schema = schemaOf(record);
  const key = kindKey(drawing, record, schema);
  return entryOf(recordClasses, key, () => recordClass(key, schema));
}

let otherClasses: ComClass<never>[] | undefined;

function classesWithoutRecords(): ComClass<never>[] {
  otherClasses ??= [
    ...applicationClasses(),
    documentClass(),
    documentsClass(),
    databaseClass(),
    utilityClass(),
    summaryClass(),
    ...selectionSetClasses(),
    COLOR,
    DYNAMIC_PROPERTY,
  ] as unknown as ComClass<never>[];
  return otherClasses;
}

const model: ObjectModel = {
  classOf,
  classNamed: (name) => classesWithoutRecords().find((com) => com.name === name) as unknown as ComClass,
};

export const contextOf = (session: Session): Context => ({ session, drawing: session.drawing, model });

/** Lists every ActiveX member that the engine implements, with its name. A name may occur several times. */
export function everyMember(): [string, Member<never>][] {
  const dimensions = [1, 2, 3, 4, 5, 6].flatMap((kind) => schemaFor("DIMENSION", [[70, kind]]) ?? []);
  const schemas = [...SCHEMAS, schemaFor("ARC_DIMENSION") ?? [], ...dimensions].flat();
  const factories = new Set(Object.values(kinds()).flatMap(({ members }) => members ?? []));
  const tables = [
    ...schemas.map(schemaMembers),
    ...[...factories, objectMembers, entityMembers, entryMembers].map((members) => members()),
    { ObjectName: getter(() => null) },
    ...classesWithoutRecords().map((com) => com.members),
  ];
  return tables.flatMap((members) => Object.entries(members as Members<never>));
}
