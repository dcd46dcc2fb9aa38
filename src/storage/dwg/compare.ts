import { kindOfCode } from "../../formats/group-codes.ts";
import {
  numberTag,
  pointTag,
  type Tag,
  type Tags,
  type TagValue,
  tagValue,
  withTag,
  xdataIndex,
} from "../../formats/tags.ts";
import { normalize } from "../../geometry/vector.ts";
import { ENTITY_COMMON } from "./entities.ts";
import type { Mapping } from "./mapping.ts";
import { classOf, completeMapping, splitTags } from "./records.ts";
import { FRONT_CLIP_FLAG } from "./tables.ts";

const codes = (text: string): ReadonlySet<number> => new Set(text.split(" ").map(Number));

/** Markers, preview pictures, and what follows from the owner. */
const DERIVED_COMMON = codes("100 67 410 92 160 310");
/** Groups that a CAD program works out again, or that only record the state of its screen. */
const DERIVED: Readonly<Record<string, ReadonlySet<number>>> = {
  ATTDEF: codes("280 73"),
  ATTRIB: codes("280 73"),
  BLOCK: codes("70 71"),
  BLOCK_RECORD: codes("102 331 310 280 281"),
  DIMSTYLE: codes("270 287"),
  LTYPE: codes("40"),
  MLEADERSTYLE: codes("298"),
  DICTIONARY: codes("281"),
  DIMENSION: codes("42 73 280"),
  HATCH: codes("97 47"),
  INSERT: codes("66"),
  LAYER: codes("347 348 390"),
  LAYOUT: codes("331 333"),
  LEADER: codes("74 75 40 41"),
  LWPOLYLINE: codes("91"),
  MTEXT: codes("42 43"),
  POLYLINE: codes("66"),
  SPLINE: codes("210 42 43 44"),
  VERTEX: codes("91"),
  VIEW: codes("73 332 348"),
  VIEWPORT: codes("68 69 61 63 141 142 282 292 348 361 421"),
  VPORT: codes("60 61 63 65 73 74 141 142 170 282 292 348 361 421"),
};
const DERIVED_FROM_FIT_POINTS = codes("210 42 43 44 10 40 41 70 72 73");
const OWN_BLOCK_FLAG = 32;
const TOLERANCE = 1e-9;

function close(code: number, a: TagValue, b: TagValue): boolean {
  if (typeof a === "object" && typeof b === "object")
    return [0, 1, 2].every((axis) => close(0, a[axis] ?? 0, b[axis] ?? 0));
  // Names of layers, linetypes, styles and blocks match in any case.
  if (typeof a === "string")
    return a === b || ([2, 6, 7, 8].includes(code) && a.toUpperCase() === String(b).toUpperCase());
  const difference =
    code >= 50 && code <= 53 ? ((((Number(a) - Number(b)) % 360) + 540) % 360) - 180 : Number(a) - Number(b);
  return Math.abs(difference) <= TOLERANCE * Math.max(1, Math.abs(Number(a)));
}

function byCode(tags: Tags, defaults: Tags): Map<number, TagValue[]> {
  const groups = new Map<number, TagValue[]>();
  for (const [code, value] of tags) {
    const fallback =
      defaults.find((tag) => tag[0] === code)?.[1] ??
      (kindOfCode(code) === "point" ? undefined : typeof value === "number" ? 0 : "");
    const values = groups.get(code) ?? groups.set(code, []).get(code)!;
    if (!(fallback !== undefined && close(code, fallback, value)) && !(kindOfCode(code) === "handle" && value === "0"))
      values.push(value);
  }
  return groups;
}

function differing(expected: Tags, actual: Tags, mapping: Mapping, derived: ReadonlySet<number> | undefined): number[] {
  const defaults = mapping.flatMap((part) => part.defaults ?? []);
  const [want, got] = [byCode(expected, defaults), byCode(actual, defaults)];
  // A group that the drawing leaves out may hold anything, unless leaving it out means a particular value.
  return [...new Set([...want.keys(), ...defaults.map(([code]) => code)])].filter((code) => {
    const [a = [], b = []] = [want.get(code), got.get(code)];
    return (
      code !== 100 &&
      !derived?.has(code) &&
      !(a.length === b.length && a.every((value, i) => close(code, value, b[i]!)))
    );
  });
}

/** One form for what DXF can say in two ways. */
export function normalTags(type: string, tags: Tags): Tags {
  const has = (code: number) => tags.some((tag) => tag[0] === code);
  if (type === "MTEXT") {
    const text = tags.filter(([code]) => code === 1 || code === 3).map((tag) => tag[1]);
    return tags.flatMap(([code, value]): Tag[] => {
      const angle = (Number(value) * Math.PI) / 180;
      if (code === 50) return has(11) ? [] : [[11, [Math.cos(angle), Math.sin(angle), 0]]];
      return code === 3 ? [] : [[code, code === 1 ? text.join("") : value]];
    });
  }
  if (type === "DIMENSION") return withTag(tags, 70, numberTag(tags, 70) | OWN_BLOCK_FLAG);
  if (type === "VPORT") {
    const direction = normalize(pointTag(tags, 16, [0, 0, 1]));
    return withTag(withTag(tags, 16, direction), 71, numberTag(tags, 71) & ~FRONT_CLIP_FLAG);
  }
  // No columns or rows means one.
  if (type === "INSERT") return tags.filter(([code, value]) => (code !== 70 && code !== 71) || value !== 0);
  // The colours of a gradient that is switched off.
  if (type === "HATCH" && tagValue(tags, 450) === 0)
    return tags.slice(
      0,
      tags.findIndex(([code]) => code === 450),
    );
  if (type === "DICTIONARY") return tags.map(([code, value]) => [code === 360 ? 350 : code, value]);
  const isText = type === "TEXT" || type === "ATTRIB" || type === "ATTDEF";
  const isAligned = tags.some(([code, value]) => (code === 72 || code === (type === "TEXT" ? 73 : 74)) && value !== 0);
  return isText && !isAligned ? tags.filter(([code]) => code !== 11) : tags;
}

/** The group codes in which `actual` lacks or alters what `expected` has. Order and spelled-out defaults do not count. */
export function differingCodes(type: string, isEntity: boolean, expected: Tags, actual: Tags): number[] {
  const [want, got] = [splitTags(expected, isEntity), splitTags(actual, isEntity)];
  // Beside a true colour, the index is only the nearest one.
  const withoutIndex = (tags: Tags) =>
    tags.some(([code]) => code === 420) ? tags.filter(([code]) => code !== 62) : tags;
  const own = (tags: Tags) => normalTags(type, isEntity ? tags : withoutIndex(tags));
  const derived = type === "SPLINE" && got.own.some(([code]) => code === 11) ? DERIVED_FROM_FIT_POINTS : DERIVED[type];
  const xdata = (tags: Tags) => tags.slice(xdataIndex(tags));
  return [
    ...differing(withoutIndex(want.common), withoutIndex(got.common), ENTITY_COMMON, DERIVED_COMMON),
    ...differing(own(want.own), own(got.own), completeMapping(classOf(type, expected) ?? "") ?? [], derived),
    ...differing(xdata(expected), xdata(actual), [], undefined),
  ];
}
