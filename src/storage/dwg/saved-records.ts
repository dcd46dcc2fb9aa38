// A view of the drawing as the DWG being written will have it. Encoders look up names, handles and neighbours here.
import { type Drawing, type DrawingRecord, isGraphical, isMainEntity, isTableName } from "../../drawing/drawing.ts";
import { nearestIndex } from "../../drawing/objects/colors.ts";
import type { SavedView } from "../../drawing/records/saved-view.ts";
import { defaultPlotStyle } from "../../drawing/structure/table-entries.ts";
import type { CodePage } from "../../formats/dwg/bits/code-page.ts";
import { NO_HANDLE } from "../../formats/dwg/bits/handles.ts";
import type { DwgObject, ObjectContext, Structure } from "../../formats/dwg/objects/types.ts";
import type { DwgClass } from "../../formats/dwg/sections/classes.ts";
import type { Format } from "../../formats/dwg/sections/streams.ts";
import { isReferenceCode } from "../../formats/group-codes.ts";
import type { StoredData } from "../../formats/stored-data.ts";
import { groupTags, numberTag, stringTag, type Tags, withTag } from "../../formats/tags.ts";
import { R2000, R2004 } from "../../formats/versions.ts";
import { dataToStore, withShapeApart } from "../solids.ts";
import type { ClassList } from "./classes.ts";
import type { StoredObjects } from "./stored-objects.ts";

const isMarker = ({ type }: DrawingRecord): boolean => type === "BLOCK" || type === "ENDBLK" || type === "SEQEND";
const handlesOf = (records: readonly DrawingRecord[]): string[] => records.map(({ handle }) => handle);

/** Returns the name of the block that an insert or a table shows. */
export const blockNameIn = ({ type }: DrawingRecord, tags: Tags | undefined): string | undefined =>
  tags && (type === "INSERT" || type === "ACAD_TABLE") ? stringTag(tags, 2) : undefined;

export class SavedRecords implements ObjectContext {
  readonly version: string;
  readonly maintenance: number;
  readonly codePage: CodePage;
  readonly modelSpace: string;
  readonly paperSpace: string;
  readonly rootDictionary: string;
  readonly nearestIndex = nearestIndex;

  /** Objects that are written although the drawing has no record for them. */
  readonly extras = new Map<string, DwgObject>();
  /** Before 2004, the handle of the new viewport table entry for each viewport that gets one. */
  readonly viewportRecords = new Map<DrawingRecord, string>();
  /** The first of the viewport table's chain of entries, if the chain has been rebuilt. */
  firstViewportRecord: string | undefined;
  /** The handle of the SEQEND that is written for each entity whose record has none. */
  readonly extraEnds = new Map<DrawingRecord, string>();
  /** The solids' shapes and layouts' previews to write. They are undefined before 2013, or if the original's are kept. */
  readonly storedData: StoredData | undefined;
  private readonly classList: ClassList;
  private readonly lists = new Map<DrawingRecord, DrawingRecord[]>();
  private readonly positions = new Map<DrawingRecord, number>();
  private readonly tableStructures = new Map<DrawingRecord, Structure>();
  private newInserts: Map<DrawingRecord | undefined, DrawingRecord[]> | undefined;

  constructor(
    readonly drawing: Drawing,
    readonly view: SavedView,
    format: Format,
    classes: ClassList,
    /** The stored objects, if the file is being saved in its own version. Without them, every record is encoded anew. */
    readonly kept?: StoredObjects,
  ) {
    this.classList = classes;
    this.storedData = dataToStore(drawing, view, format.version, kept !== undefined);
    this.version = format.version;
    this.maintenance = format.maintenance;
    this.codePage = format.codePage;
    this.modelSpace = drawing.modelSpace.handle;
    this.paperSpace = drawing.paperSpace.handle;
    this.rootDictionary = drawing.rootDictionary.handle;
  }

  classOf(number: number): DwgClass | undefined {
    return this.classList.classOf(number);
  }

  classNumber(dxfName: string): number | undefined {
    return this.classList.numberOf(dxfName);
  }

  /** Returns the record of this handle, if the file will have it. */
  record(handle: string): DrawingRecord | undefined {
    const record = this.drawing.store.byHandle.get(handle);
    return record && this.view.has(record) ? record : undefined;
  }

  nameOf(handle: string): string | undefined {
    const entry = this.drawing.store.byHandle.get(handle);
    return entry?.parent?.type === "TABLE" ? entry.name : this.kept?.nameOf(handle);
  }

  handleOf(table: string, name: string): string | undefined {
    const entry = isTableName(table) ? this.drawing.tableEntry(table, name) : undefined;
    return entry && this.view.has(entry) ? entry.handle : undefined;
  }

  tableOf(table: string): string | undefined {
    if (isTableName(table)) return this.drawing.table(table).handle;
    return this.kept?.tableOf(table) ?? [...this.extras].find(([, { type }]) => type === "TABLE")?.[0];
  }

  objectOf(handle: string): DwgObject | undefined {
    const record = this.record(handle);
    if (!record) return this.drawing.store.byHandle.has(handle) ? undefined : this.unlisted(handle);
    // The structure is computed only on demand, since it can be long and most callers want only the tags.
    const structureOf = () => this.structureOf(record);
    return {
      type: record.type,
      tags: this.view.tagsOf(record),
      get structure() {
        return structureOf();
      },
    };
  }

  viewportNumber(handle: string): number {
    return numberTag(this.record(handle)?.tags ?? [], 69);
  }

  private unlisted(handle: string): DwgObject | undefined {
    return this.extras.get(handle) ?? this.kept?.objectOf(handle);
  }

  /** Returns a record's tags to write. A new file drops pointers to omitted records, except in an XRECORD's data. */
  tagsOf(record: DrawingRecord): Tags {
    const given = this.storedData ? withShapeApart(this.view.tagsOf(record)) : this.view.tagsOf(record);
    if (this.kept || record.type === "XRECORD") return given;
    // From 2000 on, AutoCAD expects every layer to have a plot style, and an older drawing's layers have none.
    const lacksPlotStyle = record.type === "LAYER" && this.version >= R2000 && !this.record(stringTag(given, 390));
    const tags = lacksPlotStyle ? withTag(given, 390, defaultPlotStyle(this.drawing)) : given;
    const dangles = ([code, value]: Tags[number]) =>
      code >= 330 && code < 1000 && isReferenceCode(code) && value !== NO_HANDLE && !this.record(String(value));
    if (!tags.some(dangles)) return tags;
    const reactors = groupTags(tags, "ACAD_REACTORS");
    return tags.flatMap((tag): Tags => (!dangles(tag) ? [tag] : reactors.includes(tag) ? [] : [[tag[0], NO_HANDLE]]));
  }

  /** Lists a table's entries, a block's entities or an entity's sub-entities, without BLOCK, ENDBLK and SEQEND. */
  membersOf(parent: DrawingRecord): DrawingRecord[] {
    let members = this.lists.get(parent);
    if (!members) {
      members = this.drawing.children(parent).filter((member) => !isMarker(member) && this.view.has(member));
      this.lists.set(parent, members);
      if (this.version < R2004) for (const [index, member] of members.entries()) this.positions.set(member, index);
    }
    return members;
  }

  /** Returns a record's lists and links. Any that it leaves out stay as the original object has them. */
  structureOf(record: DrawingRecord): Structure {
    const { drawing } = this;
    const { type, parent } = record;
    if (type === "TABLE") return this.tableStructure(record);
    const structure: Structure = {};
    if (this.version < R2004 && parent && isGraphical(record)) {
      const siblings = this.membersOf(parent);
      const index = this.positions.get(record) ?? Number.NaN;
      structure.previous = siblings[index - 1]?.handle ?? NO_HANDLE;
      structure.next = siblings[index + 1]?.handle ?? NO_HANDLE;
    }
    if (type === "BLOCK_RECORD" || (isMainEntity(record) && (type === "POLYLINE" || type === "INSERT"))) {
      const members = handlesOf(this.membersOf(record));
      const end = type === "BLOCK_RECORD" ? drawing.blockEnd(record) : this.sequenceEndOf(record);
      Object.assign(structure, { members, end: end?.handle ?? this.extraEnds.get(record) ?? NO_HANDLE });
      if (this.version < R2004)
        Object.assign(structure, { first: members[0] ?? NO_HANDLE, last: members.at(-1) ?? NO_HANDLE });
    }
    if (type === "BLOCK_RECORD") {
      Object.assign(structure, { begin: drawing.blockBegin(record).handle, inserts: this.insertsOf(record) });
    }
    if (type === "LAYOUT" && this.version >= R2004) structure.viewports = this.viewportsOf(record);
    if (this.storedData && !(this.kept && record.start > 0)) {
      structure.hasStoredData =
        this.storedData.shapes.has(record.handle) || this.storedData.thumbnails.has(record.handle);
    }
    const viewportRecord = this.viewportRecords.get(record);
    if (viewportRecord) structure.viewportRecord = viewportRecord;
    if (parent?.type === "TABLE" && record.name.includes("|") && !(this.kept && record.start > 0)) {
      structure.xrefBlock = this.handleOf("BLOCK_RECORD", record.name.split("|")[0] ?? "") ?? NO_HANDLE;
    }
    return structure;
  }

  sequenceEndOf(entity: DrawingRecord): DrawingRecord | undefined {
    return this.drawing.children(entity).findLast((member) => member.type === "SEQEND" && this.view.has(member));
  }

  /** Returns a table's list of entries. They keep their positions, since multiline styles refer to linetypes by position. */
  private tableStructure(table: DrawingRecord): Structure {
    const known = this.tableStructures.get(table);
    if (known) return known;
    const linetypes = () => ["ByBlock", "ByLayer"].map((name) => this.handleOf("LTYPE", name) ?? NO_HANDLE);
    const spaces = table.name === "BLOCK_RECORD" ? [this.modelSpace, this.paperSpace] : [];
    const stored = this.kept?.objectOf(table.handle)?.structure;
    const fixedMembers = table.name === "LTYPE" ? (stored?.fixedMembers ?? linetypes()) : spaces;
    const unlisted = new Set(handlesOf(this.membersOf(table)).filter((handle) => !fixedMembers.includes(handle)));
    const listed = stored?.members?.map((handle) => (unlisted.delete(handle) ? handle : NO_HANDLE)) ?? [];
    const structure = { members: [...listed, ...unlisted], fixedMembers };
    this.tableStructures.set(table, structure);
    return structure;
  }

  private insertsOf(block: DrawingRecord): string[] {
    const { drawing, kept, view } = this;
    const blockOf = (record: DrawingRecord) => {
      const name = isMainEntity(record) ? blockNameIn(record, record.tags) : undefined;
      return name === undefined || !view.has(record) ? undefined : drawing.block(name);
    };
    if (!this.newInserts) {
      this.newInserts = new Map();
      for (const record of kept ? view.touched : drawing.records()) {
        const shown = blockOf(record);
        if (shown && !this.newInserts.get(shown)?.push(record)) this.newInserts.set(shown, [record]);
      }
    }
    const stillShows = (handle: string) => {
      const record = drawing.store.byHandle.get(handle);
      return !record || (view.touched.has(record) ? blockOf(record) === block : view.has(record));
    };
    const stored = kept?.objectOf(block.handle)?.structure.inserts?.filter(stillShows) ?? [];
    return [...new Set([...stored, ...handlesOf(this.newInserts.get(block) ?? [])])];
  }

  private viewportsOf(layout: DrawingRecord): string[] {
    const block = this.record(String(layout.tags.findLast(([code]) => code === 330)?.[1]));
    const stored = this.kept?.objectOf(layout.handle)?.structure.viewports ?? [];
    if (block?.type !== "BLOCK_RECORD" || block === this.drawing.modelSpace) return [...stored];
    const viewports = this.membersOf(block).filter(
      ({ type, start }) => type === "VIEWPORT" && !(this.kept && start > 0),
    );
    return [...stored.filter((handle) => this.record(handle)), ...handlesOf(viewports)];
  }
}
