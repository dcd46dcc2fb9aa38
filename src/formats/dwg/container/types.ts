// The container is the part of a DWG file that holds its sections. It knows nothing of what is in them.

export const SECTIONS = {
  header: "AcDb:Header",
  auxiliaryHeader: "AcDb:AuxHeader",
  classes: "AcDb:Classes",
  objectMap: "AcDb:Handles",
  template: "AcDb:Template",
  freeSpace: "AcDb:ObjFreeSpace",
  objects: "AcDb:AcDbObjects",
  revisionHistory: "AcDb:RevHistory",
  summary: "AcDb:SummaryInfo",
  preview: "AcDb:Preview",
  application: "AcDb:AppInfo",
  applicationHistory: "AcDb:AppInfoHistory",
  dependencies: "AcDb:FileDepList",
  macros: "AcDb:VBAProject",
  dataStore: "AcDb:AcDsPrototype_1b",
  signature: "AcDb:Signature",
} as const;

/** One page of a section, as the file stores it. A page that has not changed is saved without compressing it again. */
export interface StoredPage {
  /** The offset in the section at which the page's content starts. */
  readonly start: number;
  /** How many bytes of the section the page holds. */
  readonly length: number;
  /** The page's content, compressed if the section is. */
  readonly packed: Buffer;
}

/** How a section is cut into pages. Files before 2004 have no pages, and ignore it. */
export interface Paging {
  readonly pageSize: number;
  readonly compressed: boolean;
  /** The section's encryption field, which is usually 0 or 2. Only 1 means that the data is encrypted. */
  readonly encryption: number;
}

export interface Section extends Paging {
  readonly data: Buffer;
  /** The pages that passed their checksums, by their offset in the section. */
  readonly pages: ReadonlyMap<number, StoredPage>;
  /** A message saying why part of the data cannot be trusted, if it is damaged. */
  readonly damage?: string | undefined;
}

export interface Container {
  /** The file's format version, such as AC1032. */
  readonly version: string;
  /** The bytes at the start of the file: versions, code page and a few addresses. */
  readonly prologue: Buffer;
  /** The sections by name, in the order of their data in the file. Before 2004, that of objects is the whole file. */
  readonly sections: ReadonlyMap<string, Section>;
  /** The sections' names in the order of the section map. */
  readonly listed: readonly string[];
}

/** The content from which a DWG file is written. */
export interface Contents {
  readonly prologue: Buffer;
  /** The sections' data by name, in the order in which to store them. */
  readonly sections: ReadonlyMap<string, Buffer>;
  /** The file that these contents came from, in the same version. Its paging and unchanged pages are kept. */
  readonly original?: Container | undefined;
}

/** The offsets of the fields in the prologue, the fixed bytes at the start of a DWG. */
export const PROLOGUE = {
  maintenance: 0x0b,
  previewAddress: 0x0d,
  applicationVersion: 0x11,
  applicationMaintenance: 0x12,
  codePage: 0x13,
  security: 0x18,
  fileHeaderAddress: 0x28,
  /** The offset at which the fields that we know end. What AutoCAD stores after them is zeroed on saving. */
  end: 0x34,
} as const;
