// From 2013 on, both formats keep some binary data apart from the objects that it belongs to.

/** The binary data that a file stores apart from its objects, by each object's handle. */
export interface StoredData {
  /** The preview of each layout. */
  readonly thumbnails: ReadonlyMap<string, Buffer>;
  /** The ACIS shape of each solid, region and surface. */
  readonly shapes: ReadonlyMap<string, Buffer>;
  /** Whether the file also has data of other kinds, or unreadable data, which writing it afresh would lose. */
  readonly hasMore?: boolean;
}

export const NO_STORED_DATA: StoredData = { thumbnails: new Map(), shapes: new Map() };

/** Each kind of stored data, with the names of its schema and its property, in the order in which we write them. */
export const DATA_KINDS = [
  { key: "thumbnails", schema: "AcDb_Thumbnail_Schema", property: "Thumbnail_Data" },
  { key: "shapes", schema: "AcDb3DSolid_ASM_Data", property: "ASM_Data" },
] as const;

/** The schemas that describe the attributes of stored data. They follow those of `DATA_KINDS` in a file. */
export const ATTRIBUTE_SCHEMAS = [
  { schema: "AcDbDs::TreatedAsObjectDataSchema", property: "AcDbDs::TreatedAsObjectData", type: 1 },
  { schema: "AcDbDs::LegacySchema", property: "AcDbDs::Legacy", type: 1 },
  { schema: "AcDbDs::IndexedPropertySchema", property: "AcDs:Indexable", type: 1 },
  { schema: "AcDbDs::HandleAttributeSchema", property: "AcDbDs::HandleAttribute", type: 7 },
] as const;

export const ID_PROPERTY = "AcDbDs::ID";
