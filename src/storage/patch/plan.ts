// Turns changes into steps, in an order that a CAD program accepts: whatever a record refers to exists before it does.

import { messages } from "../../base/messages/messages.ts";
import {
  type Drawing,
  type DrawingRecord,
  isGraphical,
  isMainEntity,
  isSpace,
  isSubEntity,
} from "../../drawing/drawing.ts";
import { schemaFor } from "../../drawing/objects/index.ts";
import type { RecordChange } from "../../drawing/records/journal.ts";
import { BLOCK_FLAGS } from "../../drawing/structure/blocks.ts";
import { dictionaryEntries, extensionDictionary, isDictionary } from "../../drawing/structure/dictionaries.ts";
import { isLayerLocked } from "../../drawing/structure/layers.ts";
import { layoutNameOf } from "../../drawing/structure/layouts.ts";
import {
  numberTag,
  pointTag,
  sameTags,
  stringTag,
  type Tags,
  tagValues,
  XDATA_START,
  xdataOf,
} from "../../formats/tags.ts";
import { DxfSource } from "../dxf/source.ts";
import { changedCodes, checkedTags, givenTags, withCommonDefaults } from "./groups.ts";
import { textForm } from "./lisp-text.ts";
import { GroupWriter, quoted, Steps } from "./steps.ts";

/** Types that AutoCAD's `entmake` can create, although the engine's cannot. */
const MADE_ONLY_BY_CAD = new Set(
  "MLINE MULTILEADER TOLERANCE DICTIONARY DICTIONARYVAR GROUP MLINESTYLE MLEADERSTYLE SCALE".split(" "),
);
/** Types that the engine's `entmake` can create, but AutoCAD's cannot. */
const MADE_ONLY_HERE = new Set(["VIEWPORT", "VPORT", "LAYOUT"]);
const canBeMade = ({ type, tags }: DrawingRecord): boolean =>
  MADE_ONLY_BY_CAD.has(type) ||
  (!MADE_ONLY_HERE.has(type) && (schemaFor(type, tags) ?? { madeFrom: "nothing" }).madeFrom !== "nothing");

export const isDimensionBlock = (block: DrawingRecord | undefined): boolean => /^\*D\d/i.test(block?.name ?? "");
export const tableOf = ({ type }: DrawingRecord): string => (type === "BLOCK_RECORD" ? '"BLOCK"' : `"${type}"`);
const applicationsOf = (tags: Tags): string[] => tagValues(tags, XDATA_START).map(String);

export class Plan {
  /** The steps that only check the open drawing. They run before any change. */
  readonly checksBefore = new Steps();
  readonly writes = new Steps();
  readonly checksAfter = new Steps();
  readonly inexpressible = new Set<string>();

  readonly drawing: Drawing;
  private readonly changes: ReadonlyMap<DrawingRecord, RecordChange>;
  private readonly handled = new Set<DrawingRecord>();
  private readonly located = new Set<DrawingRecord>();
  private readonly unlocked = new Set<DrawingRecord>();
  private readonly writer: GroupWriter;
  /** Writes the groups that are only compared. Unlike `writer`, it adds no steps to make what they refer to. */
  private readonly reader: GroupWriter;
  /** The layout that the steps so far leave current, if they change it. */
  currentTab: string | undefined;

  constructor(drawing: Drawing, changes: readonly RecordChange[]) {
    this.drawing = drawing;
    this.changes = new Map(changes.map((change) => [change.record, change]));
    this.writer = new GroupWriter(drawing, (record) => (this.isNew(record) ? this.add(record) : this.locate(record)));
    this.reader = new GroupWriter(drawing, (record) => this.isNew(record) || this.locate(record));
  }

  isNew(record: DrawingRecord): boolean {
    return this.changes.get(record)?.action === "add";
  }

  tagsBefore(record: DrawingRecord): Tags {
    return this.changes.get(record)?.before ?? record.tags;
  }

  cannot(record: DrawingRecord, what: string): void {
    const name = record.parent?.type === "TABLE" ? record.name : record.handle;
    this.inexpressible.add(`${record.type === "BLOCK_RECORD" ? "block" : record.type.toLowerCase()} ${name}: ${what}`);
  }

  /** Marks a record as handled, and returns whether this is the first time. */
  claim(record: DrawingRecord): boolean {
    return !this.handled.has(record) && Boolean(this.handled.add(record));
  }

  /** Adds a step that finds an existing record. Table entries and objects are found by name, not by handle. */
  locate(record: DrawingRecord): void {
    if (this.located.has(record) || this.isNew(record)) return;
    this.located.add(record);
    const { drawing, checksBefore } = this;
    const name = stringTag(this.tagsBefore(record), 2);
    const owner = drawing.ownerOf(record);
    if (record === drawing.rootDictionary) checksBefore.add("find-root", [quoted(record)]);
    else if (record.parent?.type === "TABLE" && name)
      checksBefore.add("find-entry", [quoted(record), tableOf(record), textForm(name)]);
    else if (!record.parent && owner && isDictionary(owner)) {
      const key = keyIn(this.tagsBefore(owner), record);
      this.locate(owner);
      if (key !== undefined) checksBefore.add("find-key", [quoted(record), quoted(owner), textForm(key)]);
    } else if (drawing.origin instanceof DxfSource && drawing.origin.renumbered.has(record)) {
      this.cannot(record, messages().storage.hasNoHandle);
    }
  }

  expect(record: DrawingRecord, written: readonly number[] = []): void {
    this.locate(record);
    const tags = checkedTags(record, this.tagsBefore(record), written);
    this.checksBefore.add("expect", [quoted(record)], this.reader.groups(record.type, [[0, record.type], ...tags]));
  }

  private check(record: DrawingRecord, written: readonly number[]): void {
    const groups = this.reader.groups(record.type, checkedTags(record, record.tags, written));
    this.checksAfter.add("check", [quoted(record)], groups);
  }

  /** Adds a step that unlocks an entity's layer until the end of the patch, if it is locked. */
  private unlock(entity: DrawingRecord): void {
    const { drawing } = this;
    const holders = isSubEntity(entity) ? [entity, entity.parent!] : [entity];
    for (const tags of holders.flatMap((each) => [each.tags, this.tagsBefore(each)])) {
      const layer = drawing.tableEntry("LAYER", stringTag(tags, 8));
      if (!layer || !isLayerLocked(drawing, layer.name) || this.unlocked.has(layer)) continue;
      this.unlocked.add(layer);
      this.writer.groups("", [[8, layer.name]]);
      this.writes.add("unlock", [quoted(layer)]);
    }
  }

  private definition(record: DrawingRecord, extra: Tags = []): string[] {
    const { type, tags } = record;
    if (!canBeMade(record)) this.cannot(record, messages().storage.cannotMake);
    // Defaults are spelled out, since `entmake` gives an absent group the current colour, linetype or lineweight.
    const given = withCommonDefaults(record, givenTags(record, tags)).filter(
      ([code]) => !isDictionary(record) || ![3, 350, 360].includes(code),
    );
    const xdata = this.writer.xdata(applicationsOf(tags).map((name) => [name, xdataOf(tags, name)!]));
    return [...this.writer.groups(type, [[0, type], ...given.slice(0, 1), ...extra, ...given.slice(1)]), ...xdata];
  }

  private checkNew(record: DrawingRecord): void {
    const codes = record.tags.map(([code]) => code);
    if (record.type !== "SEQEND") this.check(record, codes);
  }

  add(record: DrawingRecord): void {
    const { drawing, writes } = this;
    const block = isGraphical(record) ? drawing.blockOf(record)! : undefined;
    if (block && !isSpace(block)) this.defineBlock(block);
    else if (isSubEntity(record)) this.remake(record.parent!);
    else if (record.type === "BLOCK_RECORD") this.defineBlock(record);
    else if (record.type === "BLOCK" || record.type === "ENDBLK" || !this.claim(record)) return;
    else if (record.type === "APPID") writes.add("register", [textForm(record.name)]);
    else if (block) this.makeEntity(record);
    else {
      if (record.parent) this.checksBefore.add("expect-no-entry", [tableOf(record), textForm(record.name)]);
      writes.add("make", [quoted(record)], this.definition(record));
      if (!record.parent) this.file(record);
      this.checkNew(record);
    }
  }

  private makeEntity(entity: DrawingRecord): void {
    const layout = layoutNameOf(this.drawing, entity) ?? "Model";
    const parts = this.drawing.children(entity);
    const definitions = [entity, ...parts.filter(({ type }) => type !== "SEQEND")].map((each) =>
      this.definition(each, each === entity ? [[410, layout]] : []),
    );
    if (parts.length === 0) this.writes.add("make", [quoted(entity)], definitions[0]);
    else {
      if (this.currentTab !== layout) this.writes.add("set-variable", ['"CTAB"', textForm(layout)]);
      this.currentTab = layout;
      this.writes.addSequence(definitions);
      this.writes.add("end-sequence", [], [entity, ...parts].map(quoted));
    }
    for (const each of [entity, ...parts]) this.checkNew(each);
  }

  /** Adds the steps that recreate an entity, since no Lisp function adds or removes one vertex or attribute. */
  remake(entity: DrawingRecord): void {
    if (entity.erased || !this.claim(entity)) return;
    for (const part of this.drawing.children(entity)) this.claim(part);
    if (!this.isNew(entity)) {
      if (extensionDictionary(this.drawing, entity)) this.cannot(entity, messages().storage.wouldLoseExtensionData);
      this.expect(entity);
      this.unlock(entity);
      this.writes.add("erase", [quoted(entity)]);
    }
    this.makeEntity(entity);
  }

  /** Adds the steps that redefine a block, since no Lisp function adds an entity to a block or removes one. */
  defineBlock(block: DrawingRecord): void {
    const { drawing, writes } = this;
    if (block.erased || isSpace(block) || isDimensionBlock(block) || !this.claim(block)) return;
    const begin = drawing.blockBegin(block).tags;
    const flags = numberTag(begin, 70);
    if (flags & BLOCK_FLAGS.xref) {
      this.cannot(block, messages().storage.cannotAttachXref);
      return;
    }
    const records = drawing.entities(block).flatMap((entity) => [entity, ...drawing.children(entity)]);
    if (this.isNew(block) && !block.name.startsWith("*"))
      this.checksBefore.add("expect-no-entry", ['"BLOCK"', textForm(block.name)]);
    else if (!this.isNew(block)) {
      const isPlain =
        !block.name.startsWith("*") && ![block, ...records].some((each) => extensionDictionary(drawing, each));
      if (!isPlain) {
        this.cannot(block, messages().storage.cannotReplaceContents);
        return;
      }
      for (const record of records) if (!this.isNew(record) && record.type !== "SEQEND") this.expect(record);
    }
    for (const record of records) this.claim(record);
    const definitions = records.map((record) =>
      record.type === "SEQEND" ? ['(0 . "SEQEND")'] : this.definition(record),
    );
    const name = block.name.startsWith("*") ? "*U" : block.name;
    const hasAttributes = records.some(({ type }) => type === "ATTDEF") ? BLOCK_FLAGS.hasAttributes : 0;
    const head: Tags = [
      [0, "BLOCK"],
      [2, name],
      [70, (flags & BLOCK_FLAGS.anonymous) | hasAttributes],
      [10, pointTag(begin, 10)],
    ];
    writes.addSequence([this.writer.groups("BLOCK", head), ...definitions]);
    writes.add("end-block", [quoted(block)], records.map(quoted));
    if (stringTag(begin, 4)) writes.add("describe-block", [quoted(block), textForm(stringTag(begin, 4))]);
    for (const record of records) this.checkNew(record);
  }

  /** Adds the steps that attach an object to its owner. */
  private file(object: DrawingRecord): void {
    const { drawing, writes } = this;
    const owner = drawing.ownerOf(object)!;
    if (this.isNew(owner)) this.add(owner);
    else this.locate(owner);
    const key = isDictionary(owner) ? keyIn(owner.tags, object) : undefined;
    if (key !== undefined) writes.add("file", [quoted(owner), textForm(key), quoted(object)]);
    else if (extensionDictionary(drawing, owner) === object) {
      if (isGraphical(owner)) this.unlock(owner);
      writes.add("extend", [quoted(owner), quoted(object)]);
    } else this.cannot(object, messages().storage.inNoDictionary);
  }

  /** Adds the steps for a dictionary's entries that were removed or renamed. New objects are attached by `file`. */
  changeKeys(dictionary: DrawingRecord): void {
    const before = this.tagsBefore(dictionary);
    const now = new Map(dictionaryEntries(this.drawing, dictionary).map(([key, object]) => [object, key]));
    for (const [index, [code, key]] of before.entries()) {
      const object = code === 3 ? this.drawing.recordEvenIfErased(String(before[index + 1]?.[1])) : undefined;
      if (!object || object.type === "LAYOUT" || now.get(object) === key) continue;
      this.locate(dictionary);
      this.locate(object);
      this.writes.add("unfile", [quoted(dictionary), textForm(String(key))]);
      if (now.has(object)) this.file(object);
    }
  }

  /** Adds a step that sets only the groups that differ, so that the CAD program keeps the rest of the record. */
  modify(record: DrawingRecord, from: Tags = this.tagsBefore(record)): void {
    const { type } = record;
    const own = (tags: Tags) =>
      withCommonDefaults(record, givenTags(record, tags)).filter(
        ([code]) => !isDictionary(record) || (code >= 280 && code < 290),
      );
    const [before, after] = [own(from), own(record.tags)];
    const codes = changedCodes(before, after);
    const applications = [...new Set([...applicationsOf(from), ...applicationsOf(record.tags)])]
      .map((name) => [name, xdataOf(record.tags, name) ?? []] as const)
      .filter(([name, data]) => !sameTags(data, xdataOf(from, name) ?? []));
    if (codes.length + applications.length === 0) return;
    if (type === "VIEWPORT" || type === "VPORT") {
      this.cannot(record, messages().storage.cannotChange);
      return;
    }

    const written = applications.length ? [...codes, XDATA_START] : codes;
    if (!this.isNew(record)) this.expect(record, written);
    if (isGraphical(record)) this.unlock(record);
    const count = (tags: Tags, code: number) => tagValues(tags, code).length;
    const isLong = (code: number) => Math.max(count(before, code), count(after, code)) > 1;
    const isText = (code: number) => type === "MTEXT" && (code === 1 || code === 3);
    const shifts = (code: number) => count(before, code) !== count(after, code) || type === "LWPOLYLINE";
    const isReshaped = type === "XRECORD" || codes.some((code) => !isText(code) && isLong(code) && shifts(code));
    const marker = isReshaped
      ? after.findIndex(([code], index) => code === 100 && (index > 0 || !record.parent))
      : after.length;
    const set = after.slice(0, marker).filter(([code]) => codes.includes(code) || (isText(code) && codes.some(isText)));
    const dropped = codes.some(isText) ? [1, 3] : [];
    dropped.push(...codes.filter((code) => count(after, code) === 0));
    if (set.length + dropped.length > 0)
      this.writes.add("set", [quoted(record), `(${dropped.join(" ")})`], this.writer.groups(type, set));
    if (isReshaped && codes.length)
      this.writes.add("set-from", [quoted(record)], this.writer.groups(type, after.slice(marker)));
    if (applications.length) this.writes.add("set-xdata", [quoted(record)], this.writer.xdata(applications));
    if (isSubEntity(record)) this.writes.add("redraw", [quoted(record.parent!)]);
    this.check(record, written);
  }

  erase(entity: DrawingRecord): void {
    if (!isMainEntity(entity) || !this.claim(entity)) return;
    this.expect(entity);
    this.unlock(entity);
    this.writes.add("erase", [quoted(entity)]);
    this.checksAfter.add("check-gone", [quoted(entity)]);
  }
}

function keyIn(dictionary: Tags, { handle }: DrawingRecord): string | undefined {
  const index = dictionary.findIndex(([code, value]) => (code === 350 || code === 360) && value === handle);
  return dictionary[index - 1]?.[0] === 3 ? String(dictionary[index - 1]![1]) : undefined;
}
