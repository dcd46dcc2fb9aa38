// From 2013 on, both formats keep some binary data apart from the objects that it belongs to.

/** By the handle of the object. */
export interface StoredData {
  /** The preview of each layout. */
  readonly thumbnails: ReadonlyMap<string, Buffer>;
  /** The ACIS shape of each solid, region and surface. */
  readonly shapes: ReadonlyMap<string, Buffer>;
  /** The file has data of other kinds too, or some that could not be read. Writing it afresh would lose that. */
  readonly hasMore?: boolean;
}

export const NO_STORED_DATA: StoredData = { thumbnails: new Map(), shapes: new Map() };

/** The name of each kind's schema and of its property, in the order of the schemas in a file that we write. */
export const DATA_KINDS = [
  { key: "thumbnails", schema: "AcDb_Thumbnail_Schema", property: "Thumbnail_Data" },
  { key: "shapes", schema: "AcDb3DSolid_ASM_Data", property: "ASM_Data" },
] as const;

/** The schemas that follow those, which describe their attributes: the name of each, of its property, and its type. */
export const ATTRIBUTE_SCHEMAS = [
  { schema: "AcDbDs::TreatedAsObjectDataSchema", property: "AcDbDs::TreatedAsObjectData", type: 1 },
  { schema: "AcDbDs::LegacySchema", property: "AcDbDs::Legacy", type: 1 },
  { schema: "AcDbDs::IndexedPropertySchema", property: "AcDs:Indexable", type: 1 },
  { schema: "AcDbDs::HandleAttributeSchema", property: "AcDbDs::HandleAttribute", type: 7 },
] as const;

export const ID_PROPERTY = "AcDbDs::ID";
