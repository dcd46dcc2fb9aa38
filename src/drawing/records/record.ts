import { ownerHandle, stringTag, type Tags } from "../../formats/tags.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import { requireMemory } from "./limits.ts";

/** A record's state. `erased-with-parent` is restored with its parent; `absent` was never added, or was rolled back. */
export type RecordState = "live" | "erased" | "erased-with-parent" | "absent";

/** The file that a record was read from. It decodes the record's tags when they are first needed. */
export interface RecordSource {
  decode(record: DrawingRecord): Tags;
  /** Reads only the record's owner handle (group 330), if that is much cheaper than decoding it all. */
  ownerOf?(record: DrawingRecord): string;
  /** Reads only the record's name. */
  nameOf?(record: DrawingRecord): string | undefined;
  /** Reads only the groups that say whether and where an entity is drawn. */
  shapeOf?(record: DrawingRecord): Tags | undefined;
  /** Reads only the corners, in WCS, of an entity that has only straight lines. An invisible one has none. */
  cornersOf?(record: DrawingRecord): Vec3[] | undefined;
}

/**
 * One DXF record. The same object stands for it for the life of the drawing, so it can be held and compared with `===`.
 * Only `Drawing` and `Journal` write to it.
 */
export class DrawingRecord {
  /** The record's unique id in the drawing, in upper-case hex. */
  handle: string;
  /** The record's DXF type (group 0), such as LINE, LAYER or DICTIONARY. */
  readonly type: string;
  /**
   * The record that holds this one: the BLOCK_RECORD of an entity, the POLYLINE or INSERT of a sub-entity, or the TABLE of a
   * table entry. Tables and objects have none; see `Drawing.ownerOf`.
   */
  parent: DrawingRecord | undefined = undefined;
  /** A sequence number, which rises in the order in which records were read or added. */
  order = 0;

  /** @internal */ state: RecordState = "absent";
  /** @internal */ previous: DrawingRecord | undefined = undefined;
  /** @internal */ next: DrawingRecord | undefined = undefined;
  /** @internal The nearest records in the list that are not erased. An erased record keeps those that it last had. */
  previousLive: DrawingRecord | undefined = undefined;
  /** @internal */ nextLive: DrawingRecord | undefined = undefined;
  /** @internal */ members: RecordList | undefined = undefined;
  /** @internal The last journal step that saved its before-image. */ step = 0;
  /** @internal What replaces the tags that it was opened with. */ written: Tags | undefined = undefined;
  /** @internal */ opened: Tags | RecordSource | undefined;
  private decoded: Tags | undefined = undefined;
  /** @internal Its bytes in the source. `end` is 0 if it has none. */ start = 0;
  /** @internal */ end = 0;

  constructor(handle: string, type: string, opened?: Tags | RecordSource) {
    this.handle = handle;
    this.type = type;
    this.opened = opened;
  }

  /** The record's tags after group 0, as a DXF file has them, with angles in degrees. */
  get tags(): Tags {
    return this.written ?? this.openedTags ?? [];
  }

  /** The record's tags when the drawing was opened, or undefined if it was added since. */
  get openedTags(): Tags | undefined {
    if (!this.opened || Array.isArray(this.opened)) return this.opened as Tags | undefined;
    if (!this.decoded) {
      requireMemory();
      this.decoded = (this.opened as RecordSource).decode(this);
    }
    return this.decoded;
  }

  /** The file that the record can be decoded from. It is undefined once the record has been decoded or written. */
  private get source(): RecordSource | undefined {
    return this.written || this.decoded || Array.isArray(this.opened) ? undefined : (this.opened as RecordSource);
  }

  /** The handle of the record's owner, from its group 330. */
  get ownerHandle(): string | undefined {
    return this.source?.ownerOf?.(this) ?? ownerHandle(this.tags);
  }

  /** Returns a stand-in with only the tags of an entity's shape, if that avoids decoding it, or else the record itself. */
  forMeasuring(): DrawingRecord {
    const tags = this.source?.shapeOf?.(this);
    return tags ? new DrawingRecord(this.handle, this.type, tags) : this;
  }

  /** Returns an entity's corners, if it has only straight lines and its file can give them without decoding it. */
  storedCorners(): Vec3[] | undefined {
    return this.source?.cornersOf?.(this);
  }

  /** Frees the tags that were decoded from the file, for a single pass over a large drawing. They can be decoded again. */
  forgetDecoded(): void {
    this.decoded = undefined;
  }

  get erased(): boolean {
    return this.state !== "live";
  }

  /** Group 2: the name of a table, a table entry, a block, or an insert's block. */
  get name(): string {
    return this.source?.nameOf?.(this) ?? stringTag(this.tags, 2);
  }
}

/**
 * A linked list of records. Erased ones stay linked, so that they can be restored in place. A second chain joins only the live
 * ones, so that iteration need not step over erased ones.
 */
export class RecordList {
  first: DrawingRecord | undefined = undefined;
  last: DrawingRecord | undefined = undefined;
  firstLive: DrawingRecord | undefined = undefined;
  lastLive: DrawingRecord | undefined = undefined;

  link(record: DrawingRecord, before?: DrawingRecord): void {
    record.previousLive = undefined;
    record.nextLive = undefined;
    record.next = before;
    record.previous = before ? before.previous : this.last;
    if (record.previous) record.previous.next = record;
    else this.first = record;
    if (before) before.previous = record;
    else this.last = record;
    if (!record.erased) this.show(record);
  }

  /** Removes a record from the list. It keeps its `next`, which says where to link it again. */
  unlink(record: DrawingRecord): void {
    const { previous, next } = record;
    if (!record.erased) this.hide(record);
    if (previous) previous.next = next;
    else this.first = next;
    if (next) next.previous = previous;
    else this.last = previous;
  }

  /** Adds a linked record to the chain of live records. Call it when the record is restored. */
  show(record: DrawingRecord): void {
    this.findLiveNeighbours(record);
    const { previousLive, nextLive } = record;
    this.joinLive(previousLive, record);
    this.joinLive(record, nextLive);
  }

  /** Takes a record out of the chain of live records. Call it when the record is erased. */
  hide({ previousLive, nextLive }: DrawingRecord): void {
    this.joinLive(previousLive, nextLive);
  }

  /** Updates the links to the nearest live records, for a record that is not itself in the live chain. */
  findLiveNeighbours(record: DrawingRecord): void {
    const after = (live: DrawingRecord | undefined) => (live ? live.nextLive : this.firstLive);
    const { previousLive, nextLive } = record;
    if (!previousLive?.erased && after(previousLive) === nextLive) return;
    // The search goes both ways at once, since either neighbour leads to the other.
    let { previous, next } = record;
    while (previous?.erased && next?.erased) [previous, next] = [previous.previous, next.next];
    record.previousLive = previous?.erased ? (next ? next.previousLive : this.lastLive) : previous;
    record.nextLive = after(record.previousLive);
  }

  private joinLive(earlier: DrawingRecord | undefined, later: DrawingRecord | undefined): void {
    if (earlier) earlier.nextLive = later;
    else this.firstLive = later;
    if (later) later.previousLive = earlier;
    else this.lastLive = earlier;
  }

  live(): DrawingRecord[] {
    const records: DrawingRecord[] = [];
    for (let record = this.firstLive; record; record = record.nextLive) records.push(record);
    return records;
  }
}
