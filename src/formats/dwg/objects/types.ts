import type { Tags } from "../../tags.ts";
import type { CodePage } from "../bits/code-page.ts";

/** The lists and links that a DWG keeps and a DXF shows only by the order of its records. Absent links are "0". */
export interface Structure {
  /** Before 2004, an entity's neighbours in its owner's linked list. */
  previous?: string;
  next?: string;
  /** The handles of a table's entries ("0" if erased), or from 2004 on of a block's or an entity's members. */
  members?: readonly string[];
  /** Before 2004, the ends of the linked list of members. If they are absent, encoding takes them from `members`. */
  first?: string;
  last?: string;
  /** The entries that a table keeps apart: model space and paper space, or ByBlock and ByLayer. */
  fixedMembers?: readonly string[];
  /** The handle of a block's BLOCK record. */
  begin?: string;
  /** The handle of a block's ENDBLK, or of the SEQEND of a polyline or an insert. */
  end?: string;
  /** The tags that a DWG keeps in a block's record and a DXF in its BLOCK. Encoding takes them from the BLOCK. */
  definition?: Tags;
  /** The handles of a block's inserts. */
  inserts?: readonly string[];
  /** From 2004 on, the viewports of a layout. */
  viewports?: readonly string[];
  /** The block of the xref on which a table entry depends. */
  xrefBlock?: string;
  /** Before 2004, the VX_RECORD of a viewport. */
  viewportRecord?: string;
  /** From 2013 on, whether the section AcDb:AcDsPrototype_1b has data of this object. */
  hasStoredData?: boolean;
}

export interface DwgObject {
  /** The object's type, as in group 0 of a DXF. A control object is a TABLE. */
  readonly type: string;
  /** The object's tags as in a DXF, without group 0. */
  readonly tags: Tags;
  readonly structure: Structure;
}

export interface DecodedObject extends DwgObject {
  /** Whether we have no layout for the object's class, so that its tags are those of a proxy. */
  readonly opaque: boolean;
}

/** What reading or writing one object needs to know about the file around it. */
export interface ObjectContext {
  /** The file's format version, such as AC1027. */
  readonly version: string;
  readonly maintenance: number;
  readonly codePage: CodePage;
  /** The handles of the block records of model space and paper space, whose entities store no owner. */
  readonly modelSpace: string;
  readonly paperSpace: string;
  /** The handle of the named object dictionary. */
  readonly rootDictionary: string;
  /** Returns the class that a type number from 500 up stands for. */
  classOf(
    number: number,
  ): { readonly dxfName: string; readonly cppName: string; readonly isEntity: boolean } | undefined;
  /** Returns a class's number for encoding, and declares the class in the file if it is not there yet. */
  classNumber(dxfName: string): number | undefined;
  /** Returns a table entry's name. A block has the unique name that a DXF would show, such as *D12. */
  nameOf(handle: string): string | undefined;
  /** Returns the handle of the entry of this name, in any case, in a table such as LAYER or BLOCK_RECORD. */
  handleOf(table: string, name: string): string | undefined;
  /** Returns the handle of a table's control object. */
  tableOf(table: string): string | undefined;
  /** Returns another object, such as a vertex's polyline: as stored when decoding, and as it now is when encoding. */
  objectOf(handle: string): DwgObject | undefined;
  /** Returns a viewport's position among those of its layout, from 1. */
  viewportNumber(handle: string): number;
  /** Returns the colour number that is closest to a true colour. */
  nearestIndex(rgb: number): number;
}

/** Where an object is stored. `offset` is that of its first field, its size, as the object map gives it. */
export interface StoredObject {
  readonly data: Uint8Array;
  readonly offset: number;
  readonly context: ObjectContext;
}

/** What can be known of an object without decoding it. */
export interface ObjectHead {
  readonly typeNumber: number;
  readonly type: string;
  readonly isEntity: boolean;
  readonly handle: string;
  /** The owner's handle, or "0" if the object has none. */
  readonly owner: string;
  /** Before 2004, the handle of the next entity in its owner's list. */
  readonly next: string | undefined;
  /** The offset just after the object's CRC. */
  readonly end: number;
}

export interface EncodeOptions {
  /** The object as it was stored before, in any version. Values that have no tag are taken from it. */
  readonly original?: StoredObject | undefined;
  /** Called with the groups that the version cannot hold. Without this callback, they cause an error. */
  readonly onLoss?: ((lost: Tags) => void) | undefined;
}
