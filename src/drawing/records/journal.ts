import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { sameTags, sameValue, type Tags, type TagValue } from "../../formats/tags.ts";
import { requireMemory } from "./limits.ts";
import type { DrawingRecord, RecordState } from "./record.ts";
import type { RecordStore } from "./store.ts";

export interface RecordChange {
  readonly kind: "record";
  readonly action: "add" | "modify" | "remove";
  readonly record: DrawingRecord;
  /** The record's tags before the change, or undefined if it was added. */
  readonly before: Tags | undefined;
  /** The record's tags after the change, or undefined if it was removed. */
  readonly after: Tags | undefined;
}

export interface VariableChange {
  readonly kind: "variable";
  readonly action: "modify";
  readonly name: string;
  /** The variable's old and new values. Each is undefined if it had no value. */
  readonly before: TagValue | undefined;
  readonly after: TagValue | undefined;
}

export type Change = RecordChange | VariableChange;

interface RecordImage {
  readonly record: DrawingRecord;
  readonly written: Tags | undefined;
  readonly state: RecordState;
}

interface VariableImage {
  readonly record?: undefined;
  readonly name: string;
  readonly value: TagValue | undefined;
}

type BeforeImage = RecordImage | VariableImage;

/** A point in a drawing's history. It stays valid until the drawing is rolled back to an earlier one. */
export interface Mark {
  readonly position: number;
  readonly lastImage: object | undefined;
  readonly handleSeed: bigint;
}

export class ReadOnlyError extends CadproofError {
  constructor() {
    super("read-only", ...messages().drawing.readOnly);
  }
}

/** The log of every write to a drawing, for undo and diffs. Its cost depends on the changes, not the drawing's size. */
export class Journal {
  /** While true, every write throws `ReadOnlyError`. */
  readOnly = false;
  private images: BeforeImage[] = [];
  private step = 1;
  private readonly variableSteps = new Map<string, number>();
  private openingMark: Mark;

  constructor(private readonly store: RecordStore) {
    this.openingMark = this.mark();
  }

  /** The mark of the drawing as it was opened. Saving does not move it. */
  get opening(): Mark {
    return this.openingMark;
  }

  mark(): Mark {
    this.step++;
    return { position: this.images.length, lastImage: this.images.at(-1), handleSeed: this.store.handleSeed };
  }

  isValid(mark: Mark): boolean {
    return mark.position <= this.images.length && this.images[mark.position - 1] === mark.lastImage;
  }

  /** Undoes every write since a mark, restoring records, their order, variables and the next handle. The mark stays valid. */
  rollback(mark: Mark): void {
    this.requireValid(mark);
    if (this.images.length > mark.position) this.requireWritable();
    while (this.images.length > mark.position) {
      const image = this.images.pop()!;
      if (image.record) this.store.put(image.record, image.written, image.state);
      else this.store.putVariable(image.name, image.value);
    }
    this.store.handleSeed = mark.handleSeed;
    this.step++;
  }

  /** Runs `work`, and undoes its writes if it throws. */
  atomically<Result>(work: () => Result): Result {
    const mark = this.mark();
    try {
      return work();
    } catch (error) {
      this.rollback(mark);
      throw error;
    }
  }

  /** Lists the net changes since a mark, in the order first written. Sub-entities and block contents are listed apart. */
  changesSince(mark: Mark): Change[] {
    this.requireValid(mark);
    const seen = new Set<DrawingRecord | string>();
    const changes: Change[] = [];
    for (let index = mark.position; index < this.images.length; index++) {
      const image = this.images[index]!;
      const key = image.record ?? image.name;
      if (seen.has(key)) continue;
      seen.add(key);
      const change = image.record ? recordChange(image) : this.variableChange(image);
      if (change) changes.push(change);
    }
    return changes;
  }

  /** Undoes one change and leaves the others. It is a write itself, so a rollback undoes it. */
  revert(change: Change): void {
    if (change.kind === "variable") this.writeVariable(change.name, change.before);
    else this.makeLike(change.record, change.before);
  }

  /** Makes changes again, as after a rollback. Added records return as the same objects, with the same handles. */
  reapply(changes: readonly Change[]): void {
    for (const change of changes) {
      if (change.kind === "variable") this.writeVariable(change.name, change.after);
      else this.makeLike(change.record, change.after);
    }
  }

  /** @internal Sets a record's tags and state, and logs the old ones. */
  write(record: DrawingRecord, written: Tags | undefined, state: RecordState): void {
    requireMemory();
    this.requireWritable();
    if (record.state === "absent") this.store.requireFreeHandle(record);
    if (record.step !== this.step) {
      record.step = this.step;
      this.images.push({ record, written: record.written, state: record.state });
    }
    this.store.put(record, written, state);
  }

  /** @internal Erases or restores a record, and what it holds with it. */
  writeState(record: DrawingRecord, state: RecordState): void {
    this.write(record, record.written, state);
    const from = state === "live" ? "erased-with-parent" : "live";
    for (let member = record.members?.first; member; member = member.next) {
      if (member.state === from) this.writeState(member, state === "live" ? "live" : "erased-with-parent");
    }
  }

  /** @internal Sets a system variable, and logs its old value. */
  writeVariable(name: string, value: TagValue | undefined): void {
    this.requireWritable();
    if (this.variableSteps.get(name) !== this.step) {
      this.variableSteps.set(name, this.step);
      this.images.push({ name, value: this.store.variables.get(name) });
    }
    this.store.putVariable(name, value);
  }

  /** @internal Ends loading: what was written so far becomes the drawing as opened. Returns the records written. */
  open(): DrawingRecord[] {
    const records = this.images.flatMap(({ record }) => record ?? []);
    for (const record of records) {
      record.opened = record.tags;
      record.written = undefined;
    }
    this.images = [];
    this.openingMark = this.mark();
    return records;
  }

  private makeLike(record: DrawingRecord, tags: Tags | undefined): void {
    if (!tags) {
      if (record.state === "live" || record.state === "erased-with-parent") this.writeState(record, "erased");
      return;
    }
    this.write(record, tags, record.state === "absent" ? "erased" : record.state);
    if (record.erased) this.writeState(record, record.parent?.erased ? "erased-with-parent" : "live");
  }

  private variableChange({ name, value: before }: VariableImage): Change | undefined {
    const after = this.store.variables.get(name);
    return sameValue(before, after) ? undefined : { kind: "variable", action: "modify", name, before, after };
  }

  /** @internal Throws if the drawing is read-only. */
  requireWritable(): void {
    if (this.readOnly) throw new ReadOnlyError();
  }

  private requireValid(mark: Mark): void {
    if (this.isValid(mark)) return;
    throw new CadproofError("stale-mark", ...messages().drawing.staleMark);
  }
}

function recordChange({ record, written, state }: RecordImage): Change | undefined {
  const before = state === "live" ? (written ?? record.openedTags) : undefined;
  const after = record.erased ? undefined : record.tags;
  if (before && after ? sameTags(before, after) : before === after) return undefined;
  return { kind: "record", action: before ? (after ? "modify" : "remove") : "add", record, before, after };
}
