// One description of each type serves both directions: library object to tags, and tags to library object.
import { nearestIndex } from "../../drawing/objects/colors.ts";
import { holdsText, kindOfCode } from "../../formats/group-codes.ts";
import { parseValue } from "../../formats/tag-text.ts";
import { sameTags, sameValue, type Tag, type Tags, type TagValue } from "../../formats/tags.ts";
import { unescapeText } from "../../formats/text-codec.ts";
import { acad, handleNumber, handleText, type Loose } from "./library.ts";

export interface Resolver {
  /** The library's object with this handle, or null. */
  byHandle(handle: number): Loose;
  /** An entry of one of the document's tables, such as `layers`. */
  byName(table: string, name: string): Loose;
}

/** A few groups of a record. */
export interface Part {
  readonly codes: readonly number[];
  /** The value that a group has when it is left out. */
  readonly defaults?: Tags;
  emit(object: Loose): Tags;
  /** Removes its own groups from `tags`, and returns them. */
  take(tags: Tag[]): Tag[];
  assign(object: Loose, own: Tag[], resolver: Resolver): void;
}

export type Mapping = readonly Part[];

export const emitTags = (mapping: Mapping, object: Loose): Tag[] => mapping.flatMap((part) => part.emit(object));

/** In an object that was read, a part that already agrees is left alone, so that details which tags do not show survive. */
export function assignTags(mapping: Mapping, object: Loose, tags: Tags, resolver: Resolver, isNew = true): void {
  const rest = [...tags];
  for (const part of mapping) {
    const own = part.take(rest);
    if (isNew || !sameTags(own, part.emit(object))) part.assign(object, own, resolver);
  }
}

const getPath = (object: Loose, path: readonly string[]): Loose => path.reduce((value, key) => value?.[key], object);

function takeFirst(tags: Tag[], code: number): Tag[] {
  const index = tags.findIndex((tag) => tag[0] === code);
  return index < 0 ? [] : tags.splice(index, 1);
}

/** Takes from the first group with one of the `starts` codes, for as long as `continues` holds. */
export function takeRun(
  tags: Tag[],
  starts: (tag: Tag) => boolean,
  continues: (tag: Tag, previous: Tag) => boolean,
): Tag[] {
  const start = tags.findIndex(starts);
  if (start < 0) return [];
  let end = start + 1;
  while (end < tags.length && continues(tags[end]!, tags[end - 1]!)) end++;
  return tags.splice(start, end - start);
}

const COLOR_METHOD = { byLayer: 0xc0, byBlock: 0xc1, rgb: 0xc2, index: 0xc3 };

export const colorIndex = (color: Loose): number => (color.isTrueColor ? nearestIndex(color.trueColor) : color.index);

export function packColor(color: Loose): number {
  if (color.isTrueColor) return (COLOR_METHOD.rgb << 24) | color.trueColor;
  if (color.isByLayer || color.isByBlock) return (color.isByLayer ? COLOR_METHOD.byLayer : COLOR_METHOD.byBlock) << 24;
  return (COLOR_METHOD.index << 24) | color.index;
}

function unpackColor(packed: number): Loose {
  if (packed >>> 24 === COLOR_METHOD.rgb) return acad.Color.fromTrueColor(packed & 0xffffff);
  return new acad.Color(packed >>> 24 === COLOR_METHOD.byLayer ? 256 : packed & 0xff);
}

export function toTagValue(code: number, value: Loose): TagValue | undefined {
  if (value === null || value === undefined) return undefined;
  if (kindOfCode(code) === "handle") return handleText(value.handle ?? value);
  if (value instanceof Uint8Array) return Buffer.from(value).toString("hex").toUpperCase();
  if (value instanceof acad.Color) return kindOfCode(code) === "int32" ? packColor(value) : colorIndex(value);
  if (typeof value === "string") return holdsText(code) ? unescapeText(value) : value.charCodeAt(0) || 0;
  if (typeof value !== "object") return Number.isFinite(Number(value)) ? Number(value) : 0;
  const [x, y, z] = [value.x, value.y, value.z].map((number) => (Number.isNaN(number) ? 0 : number));
  return z === undefined ? [x, y] : [x, y, z];
}

/** The library's form of a tag's value. `like` is what the property holds now. */
export function fromTagValue(code: number, value: TagValue, like: Loose): Loose {
  if (typeof value === "object") {
    return like instanceof acad.XY ? new acad.XY(value[0], value[1]) : new acad.XYZ(value[0], value[1], value[2] ?? 0);
  }
  if (typeof value === "string") return value;
  if (like instanceof acad.Color) return kindOfCode(code) === "int32" ? unpackColor(value) : new acad.Color(value);
  return typeof like === "boolean" ? value !== 0 : typeof like === "string" ? String.fromCharCode(value) : value;
}

/** One group with its own conversions. Without `set` it is derived, and is only written. */
export function custom(
  code: number,
  get: (object: Loose) => TagValue | undefined,
  set?: (object: Loose, value: Loose, resolver: Resolver) => void,
  fallback?: TagValue,
): Part {
  return {
    codes: [code],
    defaults: fallback === undefined ? undefined : [[code, fallback]],
    emit(object) {
      const value = get(object);
      return value === undefined || sameValue(value, fallback) ? [] : [[code, value]];
    },
    take: (tags) => takeFirst(tags, code),
    assign(object, own, resolver) {
      const value = own[0]?.[1] ?? fallback;
      try {
        if (value !== undefined) set?.(object, value, resolver);
      } catch {
        // The library refused the value. The check after the save names the group.
      }
    },
  };
}

const FIELD = /^(\d+)([=#<])([^°:?]*)(°)?(?::(\w+))?(?:\?(.*))?$/;

/**
 * `10=center` maps a group to a property, `90<vertices.length` only writes it, and `100#AcDbLine` is a constant.
 * After the property, `°` marks an angle, `:layers` a name in that table, and `?0` the value of a group left out.
 */
function field(text: string): Part {
  const [, digits, sign, name = "", angle, table, omitted] = FIELD.exec(text)!;
  const code = Number(digits);
  if (sign === "#") return custom(code, () => parseValue(code, name));
  const path = name.split(".");
  const get = (object: Loose) => {
    const value = toTagValue(code, table ? getPath(object, path)?.name : getPath(object, path));
    // Rounding gives back the whole degrees that were typed.
    return angle && typeof value === "number" ? Number(((value * 180) / Math.PI).toPrecision(15)) : value;
  };
  const set = (object: Loose, value: TagValue, resolver: Resolver) => {
    const [holder, key] = [getPath(object, path.slice(0, -1)), path.at(-1)!];
    if (table || kindOfCode(code) === "handle") {
      const target = table ? resolver.byName(table, String(value)) : resolver.byHandle(handleNumber(String(value)));
      if (target || (holder[key] && value === "0")) holder[key] = target;
    } else holder[key] = fromTagValue(code, angle ? (Number(value) * Math.PI) / 180 : value, holder[key]);
  };
  return custom(
    code,
    get,
    sign === "=" ? set : undefined,
    omitted === undefined ? undefined : parseValue(code, omitted),
  );
}

export function fields(...items: (string | Part | Mapping)[]): Mapping {
  return items.flatMap((item) => (typeof item === "string" ? item.trim().split(/\s+/).map(field) : item));
}

/** A run of groups with one code. */
export function values(
  code: number,
  get: (object: Loose) => Loose[],
  set: (object: Loose, values: Loose[], resolver: Resolver) => void,
): Part {
  const hasCode = (tag: Tag) => tag[0] === code;
  return {
    codes: [code],
    emit: (object) => get(object).map((value): Tag => [code, toTagValue(code, value) ?? 0]),
    take: (tags) => takeRun(tags, hasCode, hasCode),
    assign: (object, own, resolver) =>
      set(
        object,
        own.map((tag) => tag[1]),
        resolver,
      ),
  };
}

function replaceItems(target: Loose[], items: readonly Loose[]): void {
  target.length = 0;
  for (const item of items) target.push(item);
}

/** An array of numbers, points (with `axes` coordinates) or references. */
export function array(code: number, property: string, axes = 3): Part {
  const like = axes === 2 ? new acad.XY(0, 0) : undefined;
  const convert = (value: TagValue, resolver: Resolver) =>
    kindOfCode(code) === "handle" ? resolver.byHandle(handleNumber(String(value))) : fromTagValue(code, value, like);
  return values(
    code,
    (object) => object[property],
    (object, items, resolver) =>
      replaceItems(
        object[property],
        items.map((item) => convert(item, resolver)).filter((item) => item !== null),
      ),
  );
}

/** Library classes with their mappings. An item's first group chooses among them. */
export type Variants = readonly (readonly [className: string, mapping: Mapping, matches?: (first: Loose) => boolean])[];

/** An array of objects, each of which starts with the first code of its mapping. */
export function list(property: string, variants: Variants, last?: number): Part {
  const path = property.split(".");
  const first = variants[0]![1][0]!.codes[0]!;
  const codes = [...new Set(variants.flatMap(([, mapping]) => mapping.flatMap((part) => part.codes)))];
  const mappingOf = (item: Loose) =>
    (variants.find(([name]) => item instanceof (acad[name] ?? Object)) ?? variants[0]!)[1];
  return {
    codes,
    emit: (object) => (getPath(object, path) ?? []).flatMap((item: Loose) => emitTags(mappingOf(item), item)),
    take: (tags) =>
      takeRun(
        tags,
        ([code]) => code === first,
        ([code], [previous]) => (last ? previous !== last || code === first : codes.includes(code)),
      ),
    assign(object, own, resolver) {
      const groups: Tag[][] = [];
      for (const tag of own) tag[0] === first ? groups.push([tag]) : groups.at(-1)!.push(tag);
      const items = groups.map((tags) => {
        const [name, mapping] = variants.find(([, , matches]) => matches?.(tags[0]![1])) ?? variants[0]!;
        const item = new acad[name]();
        assignTags(mapping, item, tags, resolver);
        return item;
      });
      replaceItems(getPath(object, path), items);
    },
  };
}

/** Groups that only some objects have. `holds` is asked after the parts before it have been assigned. */
export function when(holds: (object: Loose) => boolean, ...items: (string | Part | Mapping)[]): Mapping {
  return fields(...items).map((part) => ({ ...part, emit: (object) => (holds(object) ? part.emit(object) : []) }));
}

/** Puts `part` last in a record, but takes its groups first, since it repeats codes of the parts before it. */
export function followedBy(mapping: Mapping, part: Part): Mapping {
  return [{ ...part, codes: mapping[0]!.codes, emit: () => [] }, ...mapping, { ...part, assign: () => {} }];
}

/** From a subclass marker to the end of the record. */
export function subclass(marker: string, ...items: Parameters<typeof fields>): Part {
  const starts = ([code, value]: Tag) => code === 100 && value === marker;
  return section(starts, undefined, (object) => object, fields(`100#${marker}`, ...items));
}

/** Groups that follow a marker, for a record that uses their codes twice. */
export function section(
  starts: (tag: Tag) => boolean,
  last: number | undefined,
  select: (object: Loose) => Loose,
  mapping: Mapping,
): Part {
  return {
    codes: mapping.flatMap((part) => part.codes),
    defaults: mapping.flatMap((part) => part.defaults ?? []),
    emit: (object) => (select(object) ? emitTags(mapping, select(object)) : []),
    take: (tags) => takeRun(tags, starts, (_, [previous]) => previous !== last),
    assign: (object, own, resolver) =>
      own.length > 0 && select(object) && assignTags(mapping, select(object), own, resolver),
  };
}
