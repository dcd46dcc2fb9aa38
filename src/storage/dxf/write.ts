import { type Drawing, isSpace } from "../../drawing/drawing.ts";
import { schemaFor } from "../../drawing/objects/index.ts";
import type { DrawingRecord } from "../../drawing/records/record.ts";
import { SavedView } from "../../drawing/records/saved-view.ts";
import { defaultPlotStyle } from "../../drawing/structure/table-entries.ts";
import { HEADER_VARIABLES } from "../../drawing/variables/header.ts";
import { withStoredUnits } from "../../formats/block-units.ts";
import { classTags } from "../../formats/dxf/classes.ts";
import type { Section } from "../../formats/dxf/file.ts";
import { Output } from "../../formats/dxf/output.ts";
import { DATA_SECTION, storedDataRecords } from "../../formats/dxf/stored-data.ts";
import type { StoredData } from "../../formats/stored-data.ts";
import { numberTag, stringTag, type Tags, type TagValue, withoutTags, withTag } from "../../formats/tags.ts";
import { TextCodec } from "../../formats/text-codec.ts";
import { R12, R2000, R2007 } from "../../formats/versions.ts";
import { withStoredView } from "../../formats/viewport-xdata.ts";
import { leftovers } from "../leftovers.ts";
import { Losses } from "../losses.ts";
import { dataToStore } from "../solids.ts";
import { fitTexts, withoutGroupsOf2007 } from "./fitting.ts";
import { writeHeader } from "./header.ts";
import { OldFormat, type PlainRecord } from "./old-formats.ts";
import { proxyTypeOf, whyUnfit } from "./proxies.ts";
import { DxfSource, viewContextOf } from "./source.ts";

export interface Written {
  readonly bytes: Buffer;
  readonly version: string;
  /** Messages about what the drawing has and the written bytes lack. */
  readonly losses: string[];
  /** Whether only objects that draw nothing, such as materials, were lost. A new file may then be written unasked. */
  readonly keepsEntities?: boolean;
}

const SECTION_ORDER = ["HEADER", "CLASSES", "TABLES", "BLOCKS", "ENTITIES", "OBJECTS"];

const handleNumber = ({ handle }: DrawingRecord): number => Number.parseInt(handle, 16);
const namesBlocks = (record: DrawingRecord): boolean =>
  (record.type === "TABLE" ? record.name : record.type) === "BLOCK_RECORD";

/** The losses from converting a drawing to another version, and the stored data taken from its file. */
export interface Conversion {
  readonly losses: Losses;
  readonly storedData: StoredData | undefined;
}

/** Writes a drawing as a DXF. Untouched records are copied from the bytes that they were read from. */
export function writeDxf(drawing: Drawing, binary = false, conversion?: Conversion): Written {
  const view = new SavedView(drawing);
  const { origin } = drawing;
  if (view.isUnchanged && origin?.format === (binary ? "binary-dxf" : "dxf"))
    return { bytes: origin.bytes, version: drawing.version, losses: [] };
  return new DxfWriter(drawing, view, binary, conversion).write();
}

class DxfWriter {
  private readonly drawing: Drawing;
  private readonly view: SavedView;
  private readonly file: DxfSource | undefined;
  private readonly out: Output;
  private readonly losses: Losses;
  private readonly version: string;
  private readonly isR12: boolean;
  /** What to write for each record that cannot be copied. */
  private readonly rewritten = new Map<DrawingRecord, PlainRecord[]>();
  /** The shapes of solids, if their section is written afresh. */
  private readonly storedData: StoredData | undefined;
  private handleSeed: bigint;

  constructor(drawing: Drawing, view: SavedView, binary: boolean, conversion: Conversion | undefined) {
    const { origin, variables, version } = drawing;
    this.version = version;
    this.losses = conversion?.losses ?? new Losses();
    this.drawing = drawing;
    this.view = view;
    this.file = origin instanceof DxfSource ? origin : undefined;
    this.storedData = conversion ? conversion.storedData : dataToStore(drawing, view, version, this.file !== undefined);
    this.isR12 = version <= R12;
    this.handleSeed = drawing.store.handleSeed;
    const codec = this.file?.codec ?? new TextCodec(version, variables.string("DWGCODEPAGE"));
    this.out = new Output(codec, binary, this.isR12, this.file);
  }

  write(): Written {
    this.rewrite(this.recordsToRewrite());
    const sections = this.file?.sections ?? [];
    for (const name of SECTION_ORDER) {
      const section = sections.find((candidate) => candidate.name === name);
      if (section || this.needs(name)) this.section(name, section);
    }
    for (const { name, head, tail } of sections) {
      const isReplaced = SECTION_ORDER.includes(name) || (name === DATA_SECTION && this.storedData);
      if (!isReplaced) this.out.copy({ start: head.start, end: tail.end });
    }
    if (this.storedData?.shapes.size)
      for (const [type, tags] of storedDataRecords(this.storedData)) this.out.record(type, tags);
    const { keepsEntities } = this.losses;
    return { bytes: this.out.end(), version: this.version, losses: this.losses.list(), keepsEntities };
  }

  private recordsToRewrite(): Set<DrawingRecord> {
    const { drawing, file, view } = this;
    if (!file) {
      this.omitUnfit(drawing.records(), leftovers(drawing));
      this.losses.note(...(drawing.origin?.damage ?? []));
      if (this.isR12) for (const object of drawing.objects()) if (!view.touched.has(object)) view.omit(object);
      return new Set(drawing.records());
    }
    this.omitUnfit([...view.touched].filter(({ openedTags }) => !openedTags));
    const records = new Set(view.touched);
    if (this.version >= R2000) for (const record of file.implied) records.add(record);
    else this.addImpliedIfNeeded(file, records);

    // Handles that the reader chose must be the same at the next opening. Erasing a record would shift the later ones,
    // so they are written out.
    const lowestRemoved = view.removed.reduce((low, record) => Math.min(low, handleNumber(record)), Infinity);
    for (const [record, reason] of file.renumbered) {
      const shifts = record.parent && record.parent.type !== "TABLE" && handleNumber(record) > lowestRemoved;
      if (reason === "duplicate" || shifts || !this.isR12) records.add(record);
    }
    for (const object of drawing.objects()) {
      if (!file.implied.has(object) && view.tagsOf(object) !== object.tags) records.add(object);
    }
    for (const record of view.removed) {
      const owner = drawing.ownerOf(record);
      if (owner && view.tagsOf(owner) !== owner.tags) records.add(owner);
    }
    for (const { parent } of view.touched) {
      const outgrown = parent?.type === "TABLE" && this.entriesOf(parent).length > numberTag(parent.tags, 70);
      if (outgrown && view.has(parent)) records.add(parent);
    }
    return records;
  }

  /** Leaves out those of `records` that no DXF can hold, noting them as losses. `others` are left out too, with no note. */
  private omitUnfit(records: DrawingRecord[], others: DrawingRecord[] = []): void {
    const unfit = records.filter((record) => {
      const reason = this.view.has(record) && whyUnfit(record, this.storedData);
      if (reason) this.losses.add(record, reason);
      return reason;
    });
    if (unfit.length + others.length > 0) this.view.omitWithObjects([...unfit, ...others]);
  }

  /** Of the records that the reader added or completed, puts those that the file needs in `records`, and omits other added ones. */
  private addImpliedIfNeeded(file: DxfSource, records: Set<DrawingRecord>): void {
    const { drawing, view } = this;
    for (const record of records) {
      const owner = drawing.ownerOf(record);
      if (owner && file.implied.has(owner) && !(this.isR12 && owner.type === "BLOCK_RECORD")) records.add(owner);
      // A table that is new to the file is written with all its entries, or a linetype or text style could be undefined.
      if (record.type === "TABLE" && record.end === 0) for (const entry of drawing.children(record)) records.add(entry);
    }
    for (const record of file.implied) {
      const { type, parent } = record;
      const closesBlock = type === "ENDBLK" && drawing.blockBegin(parent!).end > 0;
      if (closesBlock || (!this.isR12 && namesBlocks(record))) records.add(record);
      else if (record.end === 0 && !records.has(record)) view.omit(record);
    }
  }

  private rewrite(records: Set<DrawingRecord>): void {
    const { file, view, losses } = this;
    const newHandle = () => (this.handleSeed++).toString(16).toUpperCase();
    const old = this.version < R2000 && new OldFormat(this.version, file?.types ?? new Set(), losses, newHandle);
    for (const record of records) {
      if (!view.has(record)) continue;
      let tags = view.tagsOf(record);
      const type = proxyTypeOf(tags) ?? record.type;
      if (type === "TABLE") tags = withTag(tags, 70, this.entriesOf(record).length);
      if (old && type === "VIEWPORT") tags = withStoredView(tags, viewContextOf(this.drawing));
      if (type === "BLOCK_RECORD")
        tags = old ? this.withoutLaterSettings(record, tags) : withStoredUnits(tags, this.drawing);
      if (this.isR12 && record.end === 0 && namesBlocks(record)) {
        this.rewritten.set(record, []);
        continue;
      }
      const limits = { record, version: this.version, isConversion: !file, losses };
      if (this.version < R2007) tags = withoutGroupsOf2007(tags, limits);
      const plain: PlainRecord[] = old ? old.fit(record, tags) : [[type, this.completed(record, tags)]];
      const fitted = plain.map(([name, own]): PlainRecord => [name, fitTexts(name, own, this.out, limits)]);
      this.rewritten.set(record, fitted);
    }
  }

  /** Fits a block record to formats before 2000. A new one loses its settings; an old one only a pointer to an omitted layout. */
  private withoutLaterSettings(block: DrawingRecord, tags: Tags): Tags {
    if (block.end === 0) return withoutTags(tags, 340, 70, 280, 281);
    const layout = this.drawing.record(stringTag(tags, 340, "0"));
    return layout && !this.view.has(layout) ? withoutTags(tags, 340) : tags;
  }

  /** Gives a layer a plot style if it has none. From 2000 on, AutoCAD discards a whole file over one such layer. */
  private completed({ type }: DrawingRecord, tags: Tags): Tags {
    if (type !== "LAYER" || this.version < R2000 || this.drawing.record(stringTag(tags, 390, "0"))) return tags;
    return withTag(tags, 390, defaultPlotStyle(this.drawing));
  }

  private entriesOf(table: DrawingRecord): DrawingRecord[] {
    return this.drawing.children(table).filter((entry) => this.view.has(entry));
  }

  private writes(record: DrawingRecord): boolean {
    return this.view.has(record) && this.rewritten.get(record)?.length !== 0;
  }

  private needs(section: string): boolean {
    const { drawing } = this;
    if (section === "HEADER") return !this.file || this.view.changedVariables.length > 0;
    if (section === "CLASSES") return this.classesToAdd().length > 0;
    if (section === "TABLES") return drawing.store.tables.live().some((table) => this.writes(table));
    if (section === "OBJECTS") return drawing.objects().some((object) => this.writes(object));
    const blocks = drawing.tableEntries("BLOCK_RECORD");
    return section === "ENTITIES" || blocks.some((block) => this.writes(drawing.blockBegin(block)));
  }

  private section(name: string, section: Section | undefined): void {
    const { drawing, out } = this;
    if (!section) out.record("SECTION", [[2, name]]);
    else if (name !== "HEADER") out.copy(section.head);

    if (name === "HEADER") this.header(section);
    else if (name === "CLASSES") this.classes(section);
    else if (name === "TABLES") for (const table of drawing.store.tables.live()) this.table(table);
    else if (name === "BLOCKS") for (const block of this.blocksInFileOrder()) this.block(block);
    else if (name === "ENTITIES") this.entities();
    else for (const object of drawing.objects()) this.record(object);

    if (section && section.tail.end > section.tail.start) out.copy(section.tail);
    else out.record("ENDSEC", []);
  }

  private header(section: Section | undefined): void {
    const { drawing, file, out, view, version } = this;
    const { variables } = drawing;
    const stored = (name: string) => variables.headerCode(name) && (HEADER_VARIABLES.get(name)?.since ?? "") <= version;
    const names = file ? view.changedVariables : variables.names().filter(stored);
    const values = new Map<string, TagValue>(section ? [] : [["ACADVER", version]]);
    if (!file) values.set("DWGCODEPAGE", variables.string("DWGCODEPAGE", "ANSI_1252"));
    for (const name of names) values.set(name, variables.get(name)!);
    if (variables.get("HANDLING") === 0) values.set("HANDLING", 1);
    values.set("HANDSEED", this.handleSeed.toString(16).toUpperCase());
    writeHeader(out, drawing, values, file, section);
  }

  private classesToAdd(): Tags[] {
    if (this.isR12) return [];
    const { drawing, version } = this;
    const types = new Set([...this.rewritten.keys()].filter(({ end }) => end === 0).map(({ type }) => type));
    for (const tags of drawing.classes) types.delete(stringTag(tags, 1));
    const missing = [...types]
      .map((type) => classTags(type, version, schemaFor(type)?.dxfClass))
      .filter((tags) => tags !== undefined);
    return [...(this.file ? [] : drawing.classes), ...missing];
  }

  private classes(section: Section | undefined): void {
    if (section) this.out.copy({ start: section.head.end, end: section.tail.start });
    for (const tags of this.classesToAdd()) this.out.record("CLASS", tags);
  }

  private table(table: DrawingRecord): void {
    if (!this.writes(table)) return;
    this.record(table);
    const end = this.file?.tableEnds.get(table);
    if (end) this.out.copy(end);
    else this.out.record("ENDTAB", []);
  }

  private blocksInFileOrder(): DrawingRecord[] {
    const { drawing } = this;
    const order = (block: DrawingRecord) => drawing.blockBegin(block).order;
    return drawing.tableEntries("BLOCK_RECORD").sort((a, b) => order(a) - order(b));
  }

  private block(block: DrawingRecord): void {
    const { drawing } = this;
    if (!this.writes(drawing.blockBegin(block))) return;
    const inEntities = block === drawing.modelSpace || block === drawing.paperSpace;
    if (this.isR12 && isSpace(block) && !inEntities && block.end === 0 && !drawing.firstEntity(block)) return;
    this.record(drawing.blockBegin(block));
    if (!inEntities) for (const entity of drawing.entities(block)) this.record(entity);
    this.record(drawing.blockEnd(block));
  }

  /** Writes the entities of model space and the current layout, interleaved as they were in the file. */
  private entities(): void {
    const { drawing } = this;
    const paper = drawing.entities(drawing.paperSpace);
    let next = 0;
    for (const entity of drawing.entities(drawing.modelSpace)) {
      while (next < paper.length && paper[next]!.order < entity.order) this.record(paper[next++]!);
      this.record(entity);
    }
    for (const entity of paper.slice(next)) this.record(entity);
  }

  /** Writes a record, then its table entries or sub-entities. */
  private record(record: DrawingRecord): void {
    if (!this.writes(record)) return;
    const rewritten = this.rewritten.get(record);
    if (!rewritten) this.out.copy(record);
    else for (const [type, tags] of rewritten) this.out.record(type, tags, record.end ? record : undefined);
    if (record.members && record.type !== "BLOCK_RECORD") for (const child of record.members.live()) this.record(child);
  }
}
