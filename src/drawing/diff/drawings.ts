// Compares two drawings, which need not share a history.

import { entryOf, handlesOf } from "../../base/lists.ts";
import { kindOfCode } from "../../formats/group-codes.ts";
import { numberTag, stringTag, type Tag, type Tags, type TagValue, tagValues } from "../../formats/tags.ts";
import { type Drawing, type DrawingRecord, isSpace, isTableName } from "../drawing.ts";
import { expandedTags, type PropValue, sysvarRecord } from "../objects/index.ts";
import { initialValue } from "../objects/nongraphical/system-variable.ts";
import { schemaOf } from "../objects/registry.ts";
import { DEPENDENT_TABLES, isDimensionBlock } from "../structure/blocks.ts";
import { dictionaryEntries, extensionDictionary, isDictionary, ownedObject } from "../structure/dictionaries.ts";
import { drawOrderOf, hasDrawOrder } from "../structure/draw-order.ts";
import { type Layout, layouts } from "../structure/layouts.ts";
import { HEADER_VARIABLES } from "../variables/header.ts";
import { isBookkeepingVariable } from "../variables/system.ts";
import { outOfOrder } from "./order.ts";
import { propChanges } from "./props.ts";

export interface PropDifference {
  name: string;
  before: PropValue | undefined;
  after: PropValue | undefined;
}

export interface Difference {
  action: "add" | "modify" | "remove";
  /** The record as it is in the old drawing (`before`) and in the new one (`after`). */
  before?: DrawingRecord;
  after?: DrawingRecord;
  props: PropDifference[];
}

/** Numbers are rounded before they are compared, since programs write between 10 and 16 digits. */
const roundedNumber = (value: number): number => (Math.abs(value) < 1e15 ? Number(value.toFixed(6)) + 0 : value);
function rounded(value: TagValue): TagValue {
  if (typeof value === "object")
    return [roundedNumber(value[0]), roundedNumber(value[1]), roundedNumber(value[2] ?? 0)];
  return typeof value === "number" ? roundedNumber(value) : value;
}

/** Group codes that a comparison ignores: the paper space flag, group brackets, proxy graphics and the layout name. */
const INCIDENTAL_CODES = [67, 102, 160, 310, 410];
/** The types whose content is in binary groups, which must then be compared too. */
const BINARY_TYPES = /^(ACAD_PROXY_ENTITY|OLE2?FRAME)$/;
const STORED_TYPES = new Set(["GROUP", "XRECORD", "VLO-VL"]);
const AUTODESK_KEY = /^\/(ACAD_|ACDB|ADSK)/;

/** A function that returns a digest of a 3D solid's shape, for files that store the shape apart from the record. */
export type SolidShape = (drawing: Drawing, record: DrawingRecord) => string | undefined;

export class Comparison {
  /** How many entities were matched between the two drawings by handle, and how many by geometry. */
  readonly pairedBy = { handle: 0, geometry: 0 };
  /** Maps each matched entity of the old drawing to its counterpart in the new one. */
  private readonly counterparts = new Map<DrawingRecord, DrawingRecord>();

  constructor(
    private readonly before: Drawing,
    private readonly after: Drawing,
    private readonly solidShape: SolidShape = () => undefined,
  ) {}

  /** Lists all differences: entities first, then tables, blocks, layouts, groups, stored data and system variables. */
  differences(): Difference[] {
    const { before, after } = this;
    const spaces = pairedLayouts(layouts(before), layouts(after));
    const byName = (list: (drawing: Drawing) => [string, DrawingRecord][]): Difference[] =>
      this.namedDifferences(new Map(list(before)), new Map(list(after)));
    const entries = (drawing: Drawing, table: Parameters<Drawing["tableEntries"]>[0]): [string, DrawingRecord][] =>
      drawing
        .tableEntries(table)
        .filter((entry) => !isSpace(entry) && !isDimensionBlock(entry))
        // A text style that loads a shape file has no name, so it is keyed by that file.
        .map((entry) => [(entry.name || `|${stringTag(entry.tags, 3)}`).toUpperCase(), entry]);
    return [
      ...spaces.flatMap(([old, current]) => this.entityDifferences(old?.block, current?.block)),
      ...DEPENDENT_TABLES.flatMap((table) => byName((drawing) => entries(drawing, table))),
      ...spaces.flatMap(([old, current]) => this.difference(old?.record, current?.record)),
      ...byName((drawing) => storedData(drawing, drawing.rootDictionary, "", new Set())),
      ...this.variableDifferences(),
    ];
  }

  /** Lists the properties that differ between two records of one type, including their attributes or vertices. */
  propsOf(old: DrawingRecord, current: DrawingRecord): PropDifference[] {
    const [oldTags, newTags] = [this.comparable(this.before, old), this.comparable(this.after, current)];
    const own = propChanges(this.after, current, oldTags, newTags);
    const props: PropDifference[] = own.map(({ name, before, after }) => ({ name, before, after }));
    const [wasClip, clip] = [clipOf(this.before, old), clipOf(this.after, current)];
    if (wasClip !== clip) props.push({ name: "clip", before: wasClip, after: clip });
    const [hadData, data] = [this.attachedData(this.before, old), this.attachedData(this.after, current)];
    if (hadData !== data) props.push({ name: "extensionDictionary", before: hadData, after: data });
    const [hadShape, shape] = [this.solidShape(this.before, old), this.solidShape(this.after, current)];
    if (hadShape && shape && hadShape !== shape) props.push({ name: "shape", before: hadShape, after: shape });
    if (current.type === "GROUP") {
      const [had, has] = [membersOf(this.before, old), membersOf(this.after, current)];
      const kept = new Set(had.map((member) => this.counterparts.get(member)));
      if (had.length !== has.length || !has.every((member) => kept.has(member)))
        props.push({ name: "members", before: handlesOf(had), after: handlesOf(has) });
    }
    if (current.type === "BLOCK_RECORD") {
      const changed = this.entityDifferences(old, current).length;
      const [had, has] = [this.before.entities(old).length, this.after.entities(current).length];
      const counts = { before: had, after: had === has ? `${has} (differences: ${changed})` : has };
      const ofBegin = this.propsOf(this.before.blockBegin(old), this.after.blockBegin(current));
      return [...props, ...ofBegin, ...(changed ? [{ name: "entities", ...counts }] : [])];
    }
    const [was, is] = [this.before.subEntities(old), this.after.subEntities(current)];
    const name = [...was, ...is].map((member) => schemaOf(member).reportedAs)[0] ?? "points";
    if (was.length !== is.length) return [...props, { name, before: was.length, after: is.length }];
    const members = is.flatMap((member, i) =>
      this.propsOf(was[i]!, member).map((prop) => ({
        ...prop,
        name: `${name}.${member.name || i}${prop.name === "text" ? "" : `.${prop.name}`}`,
      })),
    );
    return [...props, ...members];
  }

  /** Returns a record's tags for comparing across drawings, without handles. A table entry is given by its name. */
  private comparable(drawing: Drawing, record: DrawingRecord): Tags {
    const isEntity = drawing.blockOf(record) !== undefined;
    return expandedTags(record).flatMap(([code, value], index, tags): Tag[] => {
      if (code === 310 && BINARY_TYPES.test(record.type)) return [[code, value]];
      if (isEntity ? INCIDENTAL_CODES.includes(code) || (code === 92 && tags[index + 1]?.[0] === 310) : code === 102)
        return [];
      if (kindOfCode(code) !== "handle")
        return [[code, code === 2 && /^\*[DT]\d*$/i.test(String(value)) ? "*" : rounded(value)]];
      const entry = code > 330 && code !== 360 ? drawing.record(String(value)) : undefined;
      return entry && isTableName(entry.type)
        ? [[code, this.after.tableEntry(entry.type, entry.name)?.handle ?? entry.name]]
        : [];
    });
  }

  /** Serialises the data that add-ons attach to a record, such as ldata, but not AutoCAD's own, which varies by format. */
  private attachedData(drawing: Drawing, record: DrawingRecord): string | undefined {
    const dictionary = extensionDictionary(drawing, record);
    if (!dictionary) return undefined;
    const entries = storedData(drawing, dictionary, "", new Set())
      .filter(([path]) => !AUTODESK_KEY.test(path))
      .map(([path, entry]) => `${path} ${JSON.stringify(this.comparable(drawing, entry))}`);
    return entries.sort().join("; ") || undefined;
  }

  private signature(drawing: Drawing, record: DrawingRecord, keeps: (code: number) => boolean): string {
    const own = this.comparable(drawing, record)
      .filter(([code]) => code !== 100 && keeps(code))
      .sort((a, b) => a[0] - b[0]);
    return `${record.type}${JSON.stringify(own)}${drawing.subEntities(record).map((member) => this.signature(drawing, member, keeps))}`;
  }

  private entityDifferences(oldBlock: DrawingRecord | undefined, newBlock: DrawingRecord | undefined): Difference[] {
    const removed = new Set(oldBlock ? this.before.entities(oldBlock) : []);
    const added = new Set(newBlock ? this.after.entities(newBlock) : []);
    const pairs: [DrawingRecord, DrawingRecord][] = [];
    const pairBy = (keyOf: (drawing: Drawing, record: DrawingRecord) => string, isSame: boolean): number => {
      const waiting = new Map<string, DrawingRecord[]>();
      for (const old of added.size ? [...removed].reverse() : []) {
        entryOf(waiting, keyOf(this.before, old), () => []).push(old);
      }
      const count = added.size;
      for (const current of removed.size ? added : []) {
        const old = waiting.get(keyOf(this.after, current))?.pop();
        if (!old) continue;
        this.counterparts.set(old, current);
        removed.delete(old);
        added.delete(current);
        if (!isSame) pairs.push([old, current]);
      }
      return count - added.size;
    };
    const whole = (drawing: Drawing, record: DrawingRecord): string =>
      this.signature(drawing, record, () => true) +
      clipOf(drawing, record) +
      this.attachedData(drawing, record) +
      this.solidShape(drawing, record);
    const byHandle = (): number => pairBy((_, { type, handle }) => `${type} ${handle}`, false);
    const byGeometry = (): number =>
      pairBy((drawing, record) => this.signature(drawing, record, (code) => kindOfCode(code) === "point"), false);
    const kept = pairBy((drawing, record) => record.handle + whole(drawing, record), true);
    const renumbered = pairBy(whole, true);
    // Handles are not used for matching if most unchanged entities have new ones, since the file was renumbered.
    this.pairedBy.handle += kept + (kept >= renumbered && kept > 0 ? byHandle() : 0);
    this.pairedBy.geometry += renumbered + byGeometry();
    if (!renumbered) this.pairedBy.handle += byHandle();
    const modified = new Map(
      pairs.flatMap(([old, current]) => this.modification(old, current)).map((each) => [each.before, each]),
    );
    for (const [before, after, prop] of oldBlock && newBlock ? this.reordered(oldBlock, newBlock) : []) {
      modified.set(before, { action: "modify", before, after, props: [...(modified.get(before)?.props ?? []), prop] });
    }
    return [
      ...[...added].map((after): Difference => ({ action: "add", after, props: [] })),
      ...modified.values(),
      ...[...removed].map((before): Difference => ({ action: "remove", before, props: [] })),
    ];
  }

  /** Finds entities whose draw order changed. Without a draw order table, the order of records in a file is ignored. */
  private reordered(
    oldBlock: DrawingRecord,
    newBlock: DrawingRecord,
  ): [DrawingRecord, DrawingRecord, PropDifference][] {
    if (!hasDrawOrder(this.before, oldBlock) && !hasDrawOrder(this.after, newBlock)) return [];
    const ranks = new Map(drawOrderOf(this.after, newBlock).map((record, rank) => [record, rank]));
    const kept = drawOrderOf(this.before, oldBlock).flatMap((old, before) => {
      const current = this.counterparts.get(old);
      return current ? { old, current, before, after: ranks.get(current) ?? 0 } : [];
    });
    const moved = new Set(outOfOrder(kept.map(({ after }) => after)));
    return kept
      .filter((_, i) => moved.has(i))
      .map(({ old, current, before, after }) => [old, current, { name: "drawOrder", before, after }]);
  }

  private modification(before: DrawingRecord, after: DrawingRecord): Difference[] {
    const props = this.propsOf(before, after);
    return props.length ? [{ action: "modify", before, after, props }] : [];
  }

  private namedDifferences(old: Map<string, DrawingRecord>, current: Map<string, DrawingRecord>): Difference[] {
    return [...new Set([...old.keys(), ...current.keys()])].flatMap((key) =>
      this.difference(old.get(key), current.get(key)),
    );
  }

  private difference(before: DrawingRecord | undefined, after: DrawingRecord | undefined): Difference[] {
    return before && after
      ? this.modification(before, after)
      : [{ action: after ? "add" : "remove", before, after, props: [] }];
  }

  private variableDifferences(): Difference[] {
    return [...HEADER_VARIABLES.keys()].flatMap((name): Difference[] => {
      const [before, after] = [this.before, this.after].map(({ variables }) =>
        rounded(variables.get(name) ?? initialValue(name)!),
      );
      const isSame = String(before).toUpperCase() === String(after).toUpperCase();
      if (isBookkeepingVariable(name) || name.startsWith("PEXT") || isSame) return [];
      const value = { name: "value", before: before as PropValue, after: after as PropValue };
      return [{ action: "modify", after: sysvarRecord(name), props: [value] }];
    });
  }
}

/** Matches the layouts of two drawings by name, or by handle for a layout that was renamed. */
function pairedLayouts(old: readonly Layout[], current: readonly Layout[]): [Layout | undefined, Layout | undefined][] {
  const namesake = (layout: Layout, among: readonly Layout[]): Layout | undefined =>
    among.find(({ name }) => name.toUpperCase() === layout.name.toUpperCase());
  const renamed = ({ record }: Layout): Layout | undefined =>
    current.find((layout) => layout.record.handle === record.handle && !namesake(layout, old));
  const pairs = old.map((layout): [Layout, Layout | undefined] => [
    layout,
    namesake(layout, current) ?? renamed(layout),
  ]);
  const added = current.filter((layout) => !pairs.some(([, partner]) => partner === layout));
  return [...pairs, ...added.map((layout): [undefined, Layout] => [undefined, layout])];
}

const membersOf = (drawing: Drawing, group: DrawingRecord): DrawingRecord[] =>
  tagValues(group.tags, 340).flatMap((handle) => drawing.record(String(handle)) ?? []);

/** Serialises the outline that an insert or a viewport is clipped to, which is stored outside the entity's own tags. */
function clipOf(drawing: Drawing, record: DrawingRecord): string | undefined {
  const filter = ownedObject(drawing, record, "ACAD_FILTER", "SPATIAL");
  const clip = filter ?? (schemaOf(record).props.viewCenter && drawing.record(stringTag(record.tags, 340, "0")));
  if (!clip || (filter && !numberTag(clip.tags, 71))) return undefined;
  return tagValues(clip.tags, 10).map(rounded).join(";");
}

/** Collects the groups, XRECORDs and ldata under a dictionary, by their path of keys. */
function storedData(
  drawing: Drawing,
  dictionary: DrawingRecord,
  path: string,
  seen: Set<DrawingRecord>,
): [string, DrawingRecord][] {
  seen.add(dictionary);
  return dictionaryEntries(drawing, dictionary).flatMap(([key, record]): [string, DrawingRecord][] => {
    const own = `${path}/${key.toUpperCase()}`;
    if (isDictionary(record)) return seen.has(record) ? [] : storedData(drawing, record, own, seen);
    return STORED_TYPES.has(record.type) ? [[`${own} ${record.type}`, record]] : [];
  });
}
