// Scans a DXF file in one pass. It finds where each record starts, and reads only what is needed to place it.

import { messages } from "../../base/messages/messages.ts";
import { handleCodeOf, NORMAL_HANDLE, normalHandle } from "../group-codes.ts";
import { COMMENT } from "./cursor.ts";
import type { DxfFile, Span } from "./file.ts";

/** What the scan fills in for each record. */
export interface ScannedRecord {
  handle: string;
  start: number;
  end: number;
}

export interface ScannedFile<Item> {
  /** The records of each section, by the section's name. A record with no usable handle has an empty one. */
  readonly records: Map<string, Item[]>;
  /** Where each header variable starts. */
  readonly variableStarts: number[];
  /** The owner named by each run of consecutive entities in ENTITIES, keyed by the first entity of the run. */
  readonly placements: Map<Item, Placement>;
  /** The layer names that entities use, not yet decoded from the file's encoding. */
  readonly layerNames: Set<string>;
}

export interface Placement {
  readonly owner: string;
  readonly onPaper: boolean;
}

const RECORD_SECTIONS = new Set(["CLASSES", "TABLES", "BLOCKS", "ENTITIES", "OBJECTS"]);

export function scan<Item extends ScannedRecord>(file: DxfFile, newRecord: (type: string) => Item): ScannedFile<Item> {
  return new Scanner(file, newRecord).scanned;
}

class Scanner<Item extends ScannedRecord> {
  readonly scanned: ScannedFile<Item> = {
    records: new Map(),
    variableStarts: [],
    placements: new Map(),
    layerNames: new Set(),
  };
  private readonly types = new Map<string, string>();
  private placement: Placement = { owner: "", onPaper: false };

  constructor(
    private readonly file: DxfFile,
    private readonly newRecord: (type: string) => Item,
  ) {
    const { cursor } = file;
    this.skipToRecord();
    for (let type = this.type(); type !== "EOF"; type = this.type()) {
      if (type === "SECTION") this.section();
      else if (type === "ENDSEC") this.skipToRecord();
      else if (cursor.position < cursor.bytes.length)
        throw cursor.damaged(messages().storage.inNoSection(type.slice(0, 40)));
      else cursor.next();
    }
    file.eof = cursor.groupStart;
  }

  /** Returns the record's type as a shared string. A final Ctrl-Z, which DOS programs leave after EOF, is dropped. */
  private type(): string {
    const stored = this.file.cursor.repeated();
    let type = this.types.get(stored);
    if (type === undefined) {
      type = stored.replace(/[^!-\xff]/g, "").toUpperCase();
      this.types.set(stored, type);
      this.file.types.add(type);
    }
    return type;
  }

  private skipToRecord(): void {
    const { cursor } = this.file;
    do cursor.next();
    while (cursor.code !== 0);
  }

  private section(): void {
    const { cursor, sections } = this.file;
    const start = cursor.groupStart;
    do cursor.next();
    while (cursor.code === COMMENT);
    if (cursor.code !== 2) throw cursor.damaged(messages().storage.unnamedSection);
    const name = cursor.keyword();
    for (cursor.next(); !isRecordStart(cursor.code); cursor.next()) {
      if (name === "HEADER" && isVariableStart(cursor.code)) this.scanned.variableStarts.push(cursor.groupStart);
    }
    const head: Span = { start, end: cursor.groupStart };

    const records = this.scanned.records.get(name) ?? [];
    this.scanned.records.set(name, records);
    let type = this.type();
    for (; type !== "ENDSEC" && type !== "SECTION" && type !== "EOF"; type = this.type()) {
      if (RECORD_SECTIONS.has(name)) records.push(this.record(type, name));
      else this.skipToRecord();
    }
    const tailStart = cursor.groupStart;
    if (type === "ENDSEC") this.skipToRecord();
    sections.push({ name, head, tail: { start: tailStart, end: cursor.groupStart } });
  }

  private record(type: string, section: string): Item {
    const { cursor } = this.file;
    const record = this.newRecord(type);
    record.start = cursor.groupStart;
    const handleCode = handleCodeOf(type);
    let handle: string | undefined;
    let layer: string | undefined;
    let owner = "";
    let onPaper = false;
    let subclasses = 0;
    for (cursor.next(); cursor.code !== 0; cursor.next()) {
      const { code } = cursor;
      if (code === handleCode) handle ??= cursor.latin1();
      else if (code === 100) subclasses++;
      else if (code === 8) layer ??= cursor.repeated();
      else if (code === 330 && subclasses === 0) owner = cursor.repeated();
      else if (code === 67 && subclasses <= 1) onPaper = cursor.number() === 1;
    }
    record.end = cursor.groupStart;
    if (handle !== undefined) record.handle = NORMAL_HANDLE.test(handle) ? handle : usableHandle(handle);
    if (layer && (section === "ENTITIES" || section === "BLOCKS")) this.scanned.layerNames.add(layer);
    if (section === "ENTITIES" && (owner !== this.placement.owner || onPaper !== this.placement.onPaper)) {
      this.placement = { owner, onPaper };
      this.scanned.placements.set(record, this.placement);
    }
    return record;
  }
}

const usableHandle = (stored: string): string => NORMAL_HANDLE.exec(normalHandle(stored))?.[0] ?? "";
const isRecordStart = (code: number): boolean => code === 0;
const isVariableStart = (code: number): boolean => code === 9;
