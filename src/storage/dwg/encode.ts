// Encodes records as DWG objects. What a version cannot hold is noted as a loss, and the rest is still encoded.
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { type DrawingRecord, isGraphical } from "../../drawing/drawing.ts";
import { originalOf } from "../../drawing/objects/copy.ts";
import { requireMemory } from "../../drawing/records/limits.ts";
import { MalformedData } from "../../formats/dwg/bits/malformed.ts";
import { canEncode, decodeObject, encodeObject, restructureObject } from "../../formats/dwg/objects/codec.ts";
import type { StoredObject, Structure } from "../../formats/dwg/objects/types.ts";
import { sameTags, type Tags } from "../../formats/tags.ts";
import { releaseOf } from "../../formats/versions.ts";
import type { Losses } from "../losses.ts";
import type { Changes } from "./changes.ts";
import type { SavedRecords } from "./saved-records.ts";
import type { DwgSource } from "./source.ts";
import { unlessMalformed } from "./stored-objects.ts";

/** Returns the lists and links in `wanted` that differ from those that are stored. */
function differences(wanted: Structure, stored: Structure): Structure {
  // Before 2004, only the ends of a list of members are stored.
  const isStored = (key: string) => key !== "members" || stored.first === undefined;
  const differing = Object.entries(wanted).filter(
    ([key, value]) => key in stored && isStored(key) && String(value) !== String(stored[key as keyof Structure]),
  );
  return differing.every(([key]) => key === "previous" || key === "next") ? Object.fromEntries(differing) : wanted;
}

export class Encoder {
  /** For each handle, its object's new bytes, or undefined if the object is removed. */
  readonly objects = new Map<string, Buffer | undefined>();
  /** The tags that each new object should give when it is read again. */
  readonly expected = new Map<DrawingRecord, Tags>();
  /** Records that are new to the file and cannot be written, each with the reason. */
  readonly unwritable = new Map<DrawingRecord, string>();

  /** `source` is the DWG that the drawing came from, in any version. */
  constructor(
    private readonly saved: SavedRecords,
    private readonly source: DwgSource | undefined,
    private readonly losses: Losses,
  ) {}

  encodeChanges({ edited, relinked, rewritten, removed }: Changes): void {
    for (const handle of [...removed.map((record) => record.handle), ...(this.source?.objects.damaged ?? [])]) {
      this.objects.set(handle, undefined);
    }
    for (const record of new Set([...edited, ...rewritten, ...relinked])) {
      if (!this.saved.view.has(record)) continue;
      const stored = this.source?.storedOf(record);
      const differs = () => edited.has(record) && !this.isAsStored(record, stored);
      if (!stored || rewritten.has(record) || differs()) this.encode(record);
      else if (relinked.has(record)) this.relink(record, stored);
    }
  }

  /** Whether a record still matches its stored object. Renaming its layer changes the record, but not the object. */
  private isAsStored(record: DrawingRecord, stored: StoredObject | undefined): boolean {
    const { saved } = this;
    if (!stored || record.parent?.type === "TABLE" || record.type === "BLOCK") return false;
    const renamed = unlessMalformed(() => decodeObject({ ...stored, context: saved }));
    return renamed !== undefined && sameTags(renamed.tags, saved.tagsOf(record));
  }

  private relink(record: DrawingRecord, stored: StoredObject): void {
    const { saved } = this;
    const changes = differences(saved.structureOf(record), saved.kept?.objectOf(record.handle)?.structure ?? {});
    const keys = Object.keys(changes);
    if (keys.some((key) => key !== "previous" && key !== "next")) this.encode(record);
    else if (keys.length > 0) this.objects.set(record.handle, restructureObject(stored, changes));
  }

  private originalOfCopy(copy: DrawingRecord): StoredObject | undefined {
    const original = originalOf.get(copy);
    if (!original || this.saved.drawing.store.byHandle.get(original.handle) !== original) return undefined;
    return this.source?.storedOf(original) ?? this.originalOfCopy(original);
  }

  encode(record: DrawingRecord): void {
    const { saved, source, losses } = this;
    const { dwg } = messages();
    const release = releaseOf(saved.version);
    requireMemory();
    const tags = saved.tagsOf(record);
    // A DWG object holds values that have no tags. They come from the record's own object, or for a copy from its original's.
    const own = source?.storedOf(record);
    const original = own ?? this.originalOfCopy(record);
    let lost: Tags = [];
    const onLoss = (groups: Tags) => {
      lost = groups;
    };
    try {
      if (source?.undecodable.has(record)) throw new MalformedData(dwg.undecodable);
      const object = { type: record.type, tags, structure: saved.structureOf(record) };
      this.objects.set(record.handle, encodeObject(object, saved, { original, onLoss }));
    } catch (error) {
      if (!(error instanceof CadproofError) || error.code === "limit") throw error;
      const isKnown = canEncode(record.type) || original;
      const reason = isKnown ? reasonIn(error, record) : dwg.typeNotWritten(isGraphical(record));
      if (saved.kept && own) losses.add(record, dwg.changeNotWritten(reason));
      else this.unwritable.set(record, reason);
      return;
    }
    losses.addGroups(record, release, lost);
    const dropped = new Set(lost);
    this.expected.set(record, lost.length > 0 ? tags.filter((tag) => !dropped.has(tag)) : tags);
  }
}

/** Returns an error's message without the record's name, so that records which fail alike are listed together. */
export function reasonIn({ message }: Error, { type, handle }: DrawingRecord): string {
  const name = `${type} ${handle}`;
  const at = message.indexOf(name);
  return (at < 0 ? message : message.slice(at + name.length)).replace(/^[\s:：,，]+|[.。]$/g, "");
}
