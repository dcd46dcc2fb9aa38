// Copies records within a drawing or between two, by following what each record owns and points at.

import { FIRST_CLASS_NUMBER } from "../../formats/group-codes.ts";
import { numberTag, stringTag, type Tag, type Tags, withoutTags, withTag } from "../../formats/tags.ts";
import { type Drawing, isGraphical, isSpace, isTableName } from "../drawing.ts";
import type { DrawingRecord } from "../records/record.ts";
import { anonymousBlockName } from "../structure/blocks.ts";
import { dictionaryEntry, ensureDictionary, isDictionary, setDictionaryEntry } from "../structure/dictionaries.ts";
import { drawOrderOf, hasDrawOrder, setDrawOrder } from "../structure/draw-order.ts";
import { keyOf } from "./common.ts";
import { expandedTags } from "./complete.ts";
import { cannotEdit } from "./errors.ts";
import { ownedBy, pointersOf } from "./pointers.ts";
import { schemaOf, subjectOf } from "./registry.ts";

/** Maps each copy to its original, whose reactors are told of the copy, and whose data in the file a save may reuse. */
export const originalOf = new WeakMap<DrawingRecord, DrawingRecord>();
/** Maps a copy to the other drawing that it came from. A 3D solid's shape is fetched from there when it is saved. */
export const importedFrom = new WeakMap<DrawingRecord, Drawing>();

/** Table entries that every drawing has. A copy between drawings never renames them. */
const SHARED_NAMES: Partial<Record<string, RegExp>> = {
  LAYER: /^(0|defpoints)$/i,
  LTYPE: /^(bylayer|byblock|continuous)$/i,
  APPID: /^/,
};

/** Group codes of an entity's material, visual style and plot style, which revert to defaults in another drawing. */
const APPEARANCE_POINTERS = [347, 348, 390];
/** The class of a 3D solid's modelling history. We cannot move it to another file, and the shape does not need it. */
const SOLID_HISTORY = "ACSH_HISTORY_CLASS";
const XREF_FLAGS = 16 | 32 | 64;

/** Finds the colour book object that an entity's group 430 names. */
function bookColor(drawing: Drawing, tags: Tags): DrawingRecord | undefined {
  const name = stringTag(tags, 430);
  const colors = name ? dictionaryEntry(drawing, drawing.rootDictionary, "ACAD_COLOR") : undefined;
  return colors && dictionaryEntry(drawing, colors, name);
}

class Copier {
  /** For each record of the source drawing, the corresponding record in the target. */
  readonly #twins = new Map<DrawingRecord, DrawingRecord>();
  /** Each copy that was made, with its original and the tags that it started from. */
  readonly #made: { copy: DrawingRecord; original: DrawingRecord; tags: Tags }[] = [];
  readonly #target: Drawing;
  readonly #source: Drawing;
  readonly #prefix: string;

  constructor(target: Drawing, source = target, prefix = "") {
    this.#target = target;
    this.#source = source;
    this.#prefix = prefix;
  }

  copyAll(records: readonly DrawingRecord[], space?: DrawingRecord): DrawingRecord[] {
    const results = records.map((record) => this.#twins.get(record) ?? this.#copy(record, space ?? record.parent));
    // The list grows during the loop, as the styles and blocks that the copies need are copied too.
    for (const { original, tags } of this.#target === this.#source ? [] : this.#made) {
      for (const { kind, target } of pointersOf(this.#source, original, tags)) {
        if (target && kind !== "owner" && kind !== "reactor") this.#bring(target);
      }
      const color = bookColor(this.#source, tags);
      if (color) this.#bring(color);
    }
    for (const { copy, original, tags } of this.#made) this.#target.update(copy, this.#relinked(copy, original, tags));
    const copies = new Set(this.#made.map(({ copy }) => copy));
    for (const copy of copies) schemaOf(copy).afterCopy?.(subjectOf(this.#target, copy), copies);
    for (const { copy, original } of this.#made.filter(({ original }) => hasDrawOrder(this.#source, original))) {
      const order = drawOrderOf(this.#source, original).flatMap((each) => this.#twins.get(each) ?? []);
      setDrawOrder(this.#target, copy, order);
    }
    return results;
  }

  /** Copies named records, such as table entries, into the matching table or dictionary of the target drawing. */
  bringAll(records: readonly DrawingRecord[]): DrawingRecord[] {
    const brought = records.flatMap((record) => this.#bring(record) ?? []);
    this.copyAll([]);
    return brought;
  }

  #copy(original: DrawingRecord, owner: DrawingRecord | undefined, name?: string): DrawingRecord {
    let tags = this.#target === this.#source ? original.tags : this.#exportedTags(original);
    if (isGraphical(original)) tags = withoutTags(tags, 67, 410);
    if (name !== undefined) tags = withTag(tags, 2, name);
    const copy = this.#target[original.parent ? "add" : "addObject"](original.type, tags, owner);
    this.#twins.set(original, copy);
    this.#made.push({ copy, original, tags });
    originalOf.set(copy, original);
    if (this.#target !== this.#source) importedFrom.set(copy, this.#source);
    for (const part of ownedBy(this.#source, original)) {
      const staysBehind = schemaOf(part).isNotCopied || (this.#target !== this.#source && part.type === SOLID_HISTORY);
      if (!this.#twins.has(part) && !staysBehind) this.#copy(part, copy);
    }
    return copy;
  }

  #exportedTags(record: DrawingRecord): Tags {
    const { type } = record;
    const isIt = (declared: Tags): boolean => stringTag(declared, 1) === type;
    const isProxy = type.startsWith("ACAD_PROXY_");
    const declared = isProxy
      ? this.#source.classes[numberTag(record.tags, 91) - FIRST_CLASS_NUMBER]
      : this.#source.classes.find(isIt);
    const isSame = (other: Tags): boolean => stringTag(other, 1) === stringTag(declared ?? [], 1);
    if (declared && !this.#target.classes.some(isSame)) this.#target.classes = [...this.#target.classes, declared];
    const tags =
      isProxy && declared
        ? withTag(record.tags, 91, FIRST_CLASS_NUMBER + this.#target.classes.findIndex(isSame))
        : expandedTags(record);
    const { subclasses } = schemaOf(record);
    const end = tags.findIndex(([code, value]) => code === 100 && value === subclasses[1]?.marker);
    if (isGraphical(record))
      return tags.filter(([code], i) => !APPEARANCE_POINTERS.includes(code) || (end >= 0 && i > end));
    if (!isTableName(type) || type === "BLOCK_RECORD") return tags;
    const own = withTag(tags, 70, numberTag(tags, 70) & ~XREF_FLAGS);
    return type === "LAYER" ? withoutTags(own, ...APPEARANCE_POINTERS) : own;
  }

  /** Finds or copies a table entry, or an object that the named object dictionary leads to. */
  #bring(original: DrawingRecord): DrawingRecord | undefined {
    if (original === this.#source.rootDictionary) return this.#target.rootDictionary;
    const twin =
      this.#twins.get(original) ?? (original.parent ? this.#bringEntry(original) : this.#bringObject(original));
    if (twin) this.#twins.set(original, twin);
    return twin;
  }

  #bringEntry(original: DrawingRecord): DrawingRecord | undefined {
    const { type, name: own } = original;
    if (!isTableName(type) || isSpace(original)) return undefined;
    const keepsName = !own || SHARED_NAMES[type]?.test(own);
    const prefixed = keepsName ? own : this.#prefix + own.replaceAll("|", "$");
    const name = own.startsWith("*") ? anonymousBlockName(this.#target, own.slice(0, 2)) : prefixed;
    return (name && this.#target.tableEntry(type, name)) || this.#copy(original, undefined, name);
  }

  #bringObject(original: DrawingRecord): DrawingRecord | undefined {
    const [owner, key] = [this.#source.ownerOf(original), keyOf(this.#source, original)];
    const isNested = owner && key && isDictionary(owner) && this.#source.ownerOf(owner) !== original;
    const dictionary = isNested && this.#bring(owner);
    if (!dictionary) return undefined;
    if (isDictionary(original)) return ensureDictionary(this.#target, key, dictionary);
    const known = dictionaryEntry(this.#target, dictionary, key);
    if (known) return known;
    const copy = this.#copy(original, dictionary);
    setDictionaryEntry(this.#target, dictionary, key, copy);
    return copy;
  }

  /** Redirects a copy's pointers to the other copies. A pointer that cannot be kept is cleared or removed from its list. */
  #relinked(copy: DrawingRecord, original: DrawingRecord, tags: Tags): Tags {
    const isForeign = this.#target !== this.#source;
    const result: (Tag | undefined)[] = [...tags];
    const ownGroups = tags.findLastIndex(([code, value]) => code === 102 && value === "}");
    for (const { index, kind, target } of pointersOf(this.#source, original, tags)) {
      const code = tags[index]?.[0] ?? 0;
      const twin = kind === "owner" ? this.#target.ownerOf(copy) : target && this.#twins.get(target);
      if (twin) result[index] = [code, kind === "name" ? twin.name : twin.handle];
      else if (kind === "name" || (!isForeign && kind !== "reactor" && kind !== "owns")) continue;
      else if (isDictionary(original) && tags[index - 1]?.[0] === 3) result.fill(undefined, index - 1, index + 1);
      else
        result[index] = (index < ownGroups && copy.type !== "XRECORD") || kind === "reactor" ? undefined : [code, "0"];
    }
    const relinked = result.filter((tag) => tag !== undefined);
    const isEmptyGroup = (i: number) =>
      String(relinked[i]?.[1]).startsWith("{") && relinked[i]?.[0] === 102 && relinked[i + 1]?.[1] === "}";
    return relinked.length < tags.length
      ? relinked.filter((_, i) => !isEmptyGroup(i) && !isEmptyGroup(i - 1))
      : relinked;
  }
}

/** Copies entities in place, or into another block or space, with all that they own. */
export function copyEntities(
  drawing: Drawing,
  records: readonly DrawingRecord[],
  space?: DrawingRecord,
): DrawingRecord[] {
  return new Copier(drawing).copyAll(records, space);
}

export const copyEntity = (drawing: Drawing, record: DrawingRecord, space?: DrawingRecord): DrawingRecord =>
  copyEntities(drawing, [record], space)[0]!;

/**
 * Copies entities into a block of another drawing, with the layers, styles and blocks that they use, whose names get `prefix`. A
 * name that `target` has keeps its definition there. It throws if the source has entities that could not be read.
 */
export function importEntities(
  target: Drawing,
  source: Drawing,
  entities: readonly DrawingRecord[],
  block: DrawingRecord,
  prefix = "",
): DrawingRecord[] {
  const lost = source.dropped.find(({ isEntity }) => isEntity);
  if (lost) throw cannotEdit((all) => all.drawing.unreadEntities(source.path ?? "", lost.type));
  return new Copier(target, source, prefix).copyAll(entities, block);
}

/** Copies table entries, or objects that the named object dictionary leads to. Those that the target has stay as they are. */
export const importNamed = (target: Drawing, source: Drawing, records: readonly DrawingRecord[]): DrawingRecord[] =>
  new Copier(target, source).bringAll(records);

export function importModel(target: Drawing, source: Drawing, block: DrawingRecord, prefix: string): void {
  importEntities(target, source, drawOrderOf(source, source.modelSpace), block, prefix);
}
