import type { Tags } from "../tags.ts";
import { R2000, R2004 } from "../versions.ts";

export type ClassRow = readonly [cppName: string, application: string, proxyFlags: number, isEntity?: 1];

export const DBX = "ObjectDBX Classes";

/** The object types that AutoCAD reads only if the CLASSES section declares them. An entity's class is in its module. */
const CLASSES: Readonly<Record<string, ClassRow>> = {
  ACDBDICTIONARYWDFLT: ["AcDbDictionaryWithDefault", DBX, 0],
  ACDBPLACEHOLDER: ["AcDbPlaceHolder", DBX, 0],
  LAYOUT: ["AcDbLayout", DBX, 0],
  PLOTSETTINGS: ["AcDbPlotSettings", DBX, 0],
  DICTIONARYVAR: ["AcDbDictionaryVar", DBX, 0],
  SORTENTSTABLE: ["AcDbSortentsTable", DBX, 0],
  SPATIAL_FILTER: ["AcDbSpatialFilter", DBX, 0],
  "VLO-VL": ["vlo_VL", "Visual LISP", 0],
  SCALE: ["AcDbScale", DBX, 1153],
  FIELD: ["AcDbField", DBX, 1152],
  TABLESTYLE: ["AcDbTableStyle", DBX, 4095],
  MLEADERSTYLE: ["AcDbMLeaderStyle", "ACDB_MLEADERSTYLE_CLASS", 4095],
  IMAGEDEF: ["AcDbRasterImageDef", "ISM", 0],
  IMAGEDEF_REACTOR: ["AcDbRasterImageDefReactor", "ISM", 1],
  RASTERVARIABLES: ["AcDbRasterVariables", "ISM", 0],
  WIPEOUTVARIABLES: ["AcDbWipeoutVariables", "WipeOut", 0],
  MATERIAL: ["AcDbMaterial", DBX, 1153],
  VISUALSTYLE: ["AcDbVisualStyle", DBX, 4095],
  DBCOLOR: ["AcDbColor", DBX, 0],
  IDBUFFER: ["AcDbIdBuffer", DBX, 0],
  FIELDLIST: ["AcDbFieldList", DBX, 1152],
  CELLSTYLEMAP: ["AcDbCellStyleMap", DBX, 1152],
  TABLECONTENT: ["AcDbTableContent", DBX, 1152],
  TABLEGEOMETRY: ["AcDbTableGeometry", DBX, 1152],
  DIMASSOC: ["AcDbDimAssoc", "AcDbDimAssoc", 0],
  PDFDEFINITION: ["AcDbPdfDefinition", DBX, 1153],
  ACDB_BLOCKREPRESENTATION_DATA: ["AcDbBlockRepresentationData", DBX, 1153],
  ACDB_TEXTOBJECTCONTEXTDATA_CLASS: ["AcDbTextObjectContextData", DBX, 1153],
  ACDB_MTEXTOBJECTCONTEXTDATA_CLASS: ["AcDbMTextObjectContextData", DBX, 1153],
  ACDB_BLKREFOBJECTCONTEXTDATA_CLASS: ["AcDbBlkRefObjectContextData", DBX, 1153],
  ACDB_MLEADEROBJECTCONTEXTDATA_CLASS: ["AcDbMLeaderObjectContextData", DBX, 1153],
  ACDB_ALDIMOBJECTCONTEXTDATA_CLASS: ["AcDbAlignedDimensionObjectContextData", DBX, 1153],
  ACDB_ANGDIMOBJECTCONTEXTDATA_CLASS: ["AcDbAngularDimensionObjectContextData", DBX, 1153],
  ACDB_DMDIMOBJECTCONTEXTDATA_CLASS: ["AcDbDiametricDimensionObjectContextData", DBX, 1153],
  ACDB_RADIMOBJECTCONTEXTDATA_CLASS: ["AcDbRadialDimensionObjectContextData", DBX, 1153],
};

const CLASSES_BEFORE_2000: Readonly<Record<string, ClassRow>> = {
  LWPOLYLINE: ["AcDbPolyline", DBX, 0, 1],
  HATCH: ["AcDbHatch", DBX, 0, 1],
  XRECORD: ["AcDbXrecord", DBX, 0],
  OLE2FRAME: ["AcDbOle2Frame", DBX, 0, 1],
};

/** Returns the CLASS record that a type needs, if it needs one. `own` is the class that its module declares. */
export function classTags(type: string, version: string, own?: ClassRow): Tags | undefined {
  const row = own ?? CLASSES[type] ?? (version < R2000 ? CLASSES_BEFORE_2000[type] : undefined);
  if (!row) return undefined;
  const [cppName, application, proxyFlags, isEntity = 0] = row;
  const instances: Tags = version >= R2004 ? [[91, 0]] : [];
  return [[1, type], [2, cppName], [3, application], [90, proxyFlags], ...instances, [280, 0], [281, isEntity]];
}
