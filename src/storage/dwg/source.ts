import { messages } from "../../base/messages/messages.ts";
import { type Drawing, type DrawingOrigin, isGraphical, withIdentity } from "../../drawing/drawing.ts";
import type { DrawingRecord, RecordSource } from "../../drawing/records/record.ts";
import { NO_HANDLE } from "../../formats/dwg/bits/handles.ts";
import { SECTIONS } from "../../formats/dwg/container/types.ts";
import { canEncode, cornerReader, decodeShape, peekObject } from "../../formats/dwg/objects/codec.ts";
import type { StoredObject } from "../../formats/dwg/objects/types.ts";
import { readDataStore } from "../../formats/dwg/sections/data-store.ts";
import { NO_STORED_DATA, type StoredData } from "../../formats/stored-data.ts";
import { ownerHandle, type Tags } from "../../formats/tags.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import { type StoredObjects, unlessMalformed } from "./stored-objects.ts";

const UNREAD_ENTITY: Tags = [
  [100, "AcDbEntity"],
  [8, "0"],
];

/** The DWG file that a drawing was read from. A record's `start` is the offset of its object, or 0 if it has none. */
export class DwgSource implements DrawingOrigin, RecordSource {
  readonly format = "dwg";
  /** Records that the reader added or completed, because the engine needs them. They are saved only if used. */
  implied: ReadonlySet<DrawingRecord> = new Set();
  readonly damage: string[] = [];
  /** Records that could not be decoded when they were asked for. They can only be kept or erased. */
  readonly undecodable = new Set<DrawingRecord>();
  private readonly cornersAt: ReturnType<typeof cornerReader>;

  constructor(
    readonly bytes: Buffer,
    readonly objects: StoredObjects,
    private readonly drawing: Drawing,
  ) {
    this.cornersAt = cornerReader(objects.file.data, objects.version);
  }

  storedOf({ start }: DrawingRecord): StoredObject | undefined {
    return start > 0 ? this.objects.at(start) : undefined;
  }

  storedData(): StoredData {
    const section = this.objects.file.container.sections.get(SECTIONS.dataStore);
    return section && !section.damage ? readDataStore(section.data) : NO_STORED_DATA;
  }

  ownerOf({ parent, start }: DrawingRecord): string {
    return parent?.handle ?? peekObject(this.objects.at(start)).owner;
  }

  shapeOf({ start }: DrawingRecord): Tags | undefined {
    return unlessMalformed(() => decodeShape(this.objects.at(start)));
  }

  cornersOf({ start, type }: DrawingRecord): Vec3[] | undefined {
    return this.cornersAt(start, type);
  }

  decode(record: DrawingRecord): Tags {
    const object = unlessMalformed(() => this.objects.decode(record.handle, record.start));
    const isEntity = isGraphical(record);
    if (!object) this.undecodable.add(record);
    // An entity of a known type that could not be decoded is noted, so that it does not give wrong answers unnoticed.
    if (!object || (object.opaque && isEntity && canEncode(record.type))) this.noteUnread(record.type, isEntity);
    const tags = object?.tags ?? (isEntity ? UNREAD_ENTITY : []);
    const owner = ownerHandle(tags);
    if (owner !== undefined && (!record.parent || owner === record.parent.handle)) return tags;
    return withIdentity(record, tags, record.parent?.handle ?? NO_HANDLE);
  }

  /** Counts records whose content could not be read, so that answers which may depend on them can say so. */
  noteUnread(type: string, isEntity: boolean, count = 1): void {
    const { drawing } = this;
    const known = drawing.dropped.find((each) => each.type === type);
    const others = drawing.dropped.filter((each) => each !== known);
    drawing.dropped = [...others, { type, isEntity, count: count + (known?.count ?? 0) }];
  }

  noteDamage(what: string): void {
    this.damage.push(what);
    this.drawing.warnings.push(messages().dwg.damagedInPart(what));
  }
}
