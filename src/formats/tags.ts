import type { Vec2, Vec3 } from "../geometry/vector.ts";

/** The value of a DXF group. A point's coordinates are joined under its x code; handles and binary data are hex strings. */
export type TagValue = string | number | Vec2 | Vec3;

/** A DXF group. Tags and lists of tags are never changed in place: the journal keeps the old list as it is. */
export type Tag = readonly [code: number, value: TagValue];
export type Tags = readonly Tag[];

export const MAX_XDATA_STRING = 255;
export const XDATA_START = 1001;

export function tagValue(tags: Tags, code: number): TagValue | undefined {
  for (const tag of tags) if (tag[0] === code) return tag[1];
  return undefined;
}

export function tagValues(tags: Tags, code: number): TagValue[] {
  return tags.filter((tag) => tag[0] === code).map((tag) => tag[1]);
}

export function stringTag(tags: Tags, code: number, fallback = ""): string {
  const value = tagValue(tags, code);
  return typeof value === "string" ? value : fallback;
}

export function numberTag(tags: Tags, code: number, fallback = 0): number {
  const value = tagValue(tags, code);
  return typeof value === "number" ? value : fallback;
}

/** Returns the point under a group code. A 2D point gets z = 0. */
export function pointTag(tags: Tags, code: number, fallback: Vec3 = [0, 0, 0]): Vec3 {
  const value = tagValue(tags, code);
  if (typeof value !== "object") return fallback;
  return value.length === 3 ? value : [value[0], value[1], 0];
}

/** Returns the index where a record's xdata begins, or the number of tags if there is none. */
export function xdataIndex(tags: Tags): number {
  const index = tags.findIndex((tag) => tag[0] === XDATA_START);
  return index < 0 ? tags.length : index;
}

/** Replaces the first tag with this code. A new one goes at the end of `subclass`, or else last before the xdata. */
export function withTag(tags: Tags, code: number, value: TagValue, subclass?: string): Tags {
  const [start, end] = (subclass && subclassRange(tags, subclass)) || [0, xdataIndex(tags)];
  for (let index = start; index < end; index++) if (tags[index]![0] === code) return tags.with(index, [code, value]);
  return tags.toSpliced(end, 0, [code, value]);
}

export function withoutTags(tags: Tags, ...codes: number[]): Tags {
  return tags.filter((tag) => !codes.includes(tag[0]));
}

function subclassRange(tags: Tags, subclass: string): [start: number, end: number] | undefined {
  const start = tags.findIndex((tag) => tag[0] === 100 && tag[1] === subclass) + 1;
  if (start === 0) return undefined;
  let end = start;
  while (end < tags.length && tags[end]![0] !== 100 && tags[end]![0] !== XDATA_START) end++;
  return [start, end];
}

/** Returns the tags under one subclass marker, or all of them if that marker is missing. */
export function subclassTags(tags: Tags, subclass: string): Tags {
  const range = subclassRange(tags, subclass);
  return range ? tags.slice(...range) : tags;
}

/** Returns the tags between `(102 . "{NAME")` and `(102 . "}")`. */
export function groupTags(tags: Tags, name: string): Tags {
  const start = tags.findIndex((tag) => tag[0] === 102 && tag[1] === `{${name}`) + 1;
  if (start === 0) return [];
  const end = tags.findIndex((tag, index) => index >= start && tag[0] === 102);
  return tags.slice(start, end < 0 ? start : end);
}

/** Sets a 102 group such as ACAD_REACTORS or ACAD_XDICTIONARY. An empty list removes it. */
export function withGroup(tags: Tags, name: string, members: Tags): Tags {
  if (members.length === 0 && tagValue(tags, 102) === undefined) return tags;
  const group: Tags = members.length ? [[102, `{${name}`], ...members, [102, "}"]] : [];
  const start = tags.findIndex((tag) => tag[0] === 102 && tag[1] === `{${name}`);
  if (start >= 0) return tags.toSpliced(start, groupTags(tags, name).length + 2, ...group);
  const afterHandle = tags.findIndex((tag) => tag[0] === 5 || tag[0] === 105) + 1;
  const at = name === "ACAD_REACTORS" ? afterHandle : Math.max(afterHandle, ownerIndex(tags));
  return tags.toSpliced(at, 0, ...group);
}

/** Returns the index of the owner's handle: the 330 that is outside any 102 group and before the first subclass. */
export function ownerIndex(tags: Tags): number {
  let inGroup = false;
  for (let index = 0; index < tags.length; index++) {
    const code = tags[index]![0];
    if (code === 100) break;
    if (code === 102) inGroup = tags[index]![1] !== "}";
    else if (code === 330 && !inGroup) return index;
  }
  return -1;
}

export function ownerHandle(tags: Tags): string | undefined {
  return tags[ownerIndex(tags)]?.[1] as string | undefined;
}

function xdataRange(tags: Tags, application: string): [start: number, end: number] | undefined {
  const name = application.toUpperCase();
  const start = tags.findIndex((tag) => tag[0] === XDATA_START && String(tag[1]).toUpperCase() === name);
  if (start < 0) return undefined;
  const end = tags.findIndex((tag, index) => index > start && tag[0] === XDATA_START);
  return [start, end < 0 ? tags.length : end];
}

/** Returns one application's xdata, without its 1001 tag. */
export function xdataOf(tags: Tags, application: string): Tags | undefined {
  const range = xdataRange(tags, application);
  return range && tags.slice(range[0] + 1, range[1]);
}

/** Sets one application's xdata. An empty list removes it. */
export function withXdata(tags: Tags, application: string, data: Tags): Tags {
  const [start, end] = xdataRange(tags, application) ?? [tags.length, tags.length];
  const added: Tags = data.length ? [[XDATA_START, application], ...data] : [];
  return [...tags.slice(0, start), ...added, ...tags.slice(end)];
}

export function sameValue(a: TagValue | undefined, b: TagValue | undefined): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b || Object.is(a, b);
  return a.length === b.length && a.every((coordinate, axis) => coordinate === b[axis]);
}

export function sameTags(a: Tags, b: Tags): boolean {
  return a === b || (a.length === b.length && a.every((tag, i) => tag[0] === b[i]![0] && sameValue(tag[1], b[i]![1])));
}

export const xdataTags = (tags: Tags): Tags => tags.slice(xdataIndex(tags));

/** Splits tags into lists that each start with this code, and drops what precedes the first. */
export function splitAt(tags: Tags, code: number): Tags[] {
  const starts: number[] = [];
  for (let index = 0; index < tags.length; index++) if (tags[index]![0] === code) starts.push(index);
  return starts.map((start, i) => tags.slice(start, starts[i + 1]));
}

export const tagList = (...tags: Tag[]): Tag[] => tags;

/** The position of the first tag with this code, or -1. */
export const tagIndex = (tags: Tags, code: number): number => tags.findIndex((tag) => tag[0] === code);

export const tagsOf = (code: number, values: readonly TagValue[]): Tag[] => values.map((value) => [code, value]);
