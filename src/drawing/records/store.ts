import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Tags, TagValue } from "../../formats/tags.ts";
import { HandleIndex } from "./handle-index.ts";
import { type DrawingRecord, RecordList, type RecordState } from "./record.ts";

/** A function called after each write to a record, rollbacks included. It must not write. */
export type ChangeListener = (record: DrawingRecord) => void;

/** The state of a drawing and its indexes. Only the journal and the file readers change it. */
export class RecordStore {
  readonly byHandle = new HandleIndex();
  readonly tables = new RecordList();
  readonly objects = new RecordList();
  readonly variables = new Map<string, TagValue>();
  readonly listeners = new Set<ChangeListener>();
  /** The next free handle. */
  handleSeed = 1n;
  revision = 0;

  private nextOrder = 1;
  /** For each table, maps an upper-case name to the entries that have ever had it. It is built on first use. */
  private readonly names = new Map<DrawingRecord | undefined, Map<string, DrawingRecord[]>>();

  /** A cache of the results of `named`, by the name as it was asked for. It is cleared when a table changes. */
  private readonly found = new Map<DrawingRecord | undefined, Map<string, DrawingRecord>>();

  newHandle(): string {
    return (this.handleSeed++).toString(16).toUpperCase();
  }

  /** Adds a record that was read from a file, without logging it in the journal. */
  load(record: DrawingRecord, parent: DrawingRecord | undefined, before?: DrawingRecord): void {
    record.parent = parent;
    record.state = "live";
    record.order = this.nextOrder++;
    this.listOf(record).link(record, before);
  }

  put(record: DrawingRecord, written: Tags | undefined, state: RecordState): void {
    if (record.state === "absent" && state !== "absent") this.attach(record);
    else if (record.state !== "absent" && state === "absent") this.detach(record);
    if (record.erased && state === "live") this.listOf(record).show(record);
    else if (!record.erased && state !== "live" && state !== "absent") this.listOf(record).hide(record);
    // A rolled-back record keeps its last tags, in case other code still refers to it.
    if (state !== "absent") record.written = written;
    record.state = state;
    if (record.type === "TABLE" || record.parent?.type === "TABLE") {
      this.found.clear();
      if (state === "live") this.indexName(record);
    }
    this.revision++;
    for (const listener of this.listeners) listener(record);
  }

  putVariable(name: string, value: TagValue | undefined): void {
    if (value === undefined) this.variables.delete(name);
    else this.variables.set(name, value);
    this.revision++;
  }

  /** Finds an entry of `table` by name. If `table` is undefined, it finds the TABLE record of that name. */
  named(table: DrawingRecord | undefined, name: string): DrawingRecord | undefined {
    const known = this.found.get(table)?.get(name);
    if (known) return known;
    if (!this.names.has(table)) {
      this.names.set(table, new Map());
      for (const entry of (table ? table.members : this.tables)?.live() ?? []) this.indexName(entry);
    }
    const key = name.toUpperCase();
    const candidates = this.names.get(table)!.get(key);
    const entry = candidates?.find((each) => !each.erased && each.name.toUpperCase() === key);
    if (entry) this.found.set(table, (this.found.get(table) ?? new Map()).set(name, entry));
    return entry;
  }

  requireFreeHandle({ handle }: DrawingRecord): void {
    if (this.byHandle.has(handle)) throw new CadproofError("handle-in-use", ...messages().drawing.handleInUse(handle));
  }

  private indexName(entry: DrawingRecord): void {
    const index = this.names.get(entry.parent);
    if (!index) return;
    const key = entry.name.toUpperCase();
    const known = index.get(key) ?? [];
    if (!known.includes(entry)) index.set(key, [...known.filter((other) => other.state !== "absent"), entry]);
  }

  private attach(record: DrawingRecord): void {
    if (record.order === 0) record.order = this.nextOrder++;
    else if (BigInt(`0x${record.handle}`) >= this.handleSeed) this.handleSeed = BigInt(`0x${record.handle}`) + 1n;
    this.byHandle.set(record.handle, record);
    this.listOf(record).link(record, record.next?.state === "absent" ? undefined : record.next);
  }

  private detach(record: DrawingRecord): void {
    this.byHandle.delete(record.handle);
    this.listOf(record).unlink(record);
  }

  listOf({ parent, type }: DrawingRecord): RecordList {
    if (!parent) return type === "TABLE" ? this.tables : this.objects;
    parent.members ??= new RecordList();
    return parent.members;
  }
}
