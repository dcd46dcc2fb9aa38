// Up to R14, a viewport keeps its view in xdata: MVIEW, and then a fixed list of values. This file converts that list to and from
// the groups of later versions, as a CAD program does.
import type { Vec2 } from "../geometry/vector.ts";
import { parseTags } from "./tag-text.ts";
import { numberTag, type Tag, type Tags, tagValue, tagValues, withXdata, xdataIndex, xdataOf } from "./tags.ts";
import { R2000 } from "./versions.ts";

/** What the conversion needs to know. The xdata gives a frozen layer's name, and group 331 its handle. */
export interface ViewContext {
  readonly version: string;
  handleOf(table: "LAYER", name: string): string | undefined;
  nameOf(handle: string): string | undefined;
}

const USUAL_VIEW =
  parseTags(`1000=MVIEW|1002={|1070=16|1010=0,0,0|1010=0,0,1|1040=0|1040=1|1040=0|1040=0|1040=50|1040=0|1040=0
  1070=0|1070=1000|1070=1|1070=1|1070=0|1070=0|1070=0|1070=0|1040=0|1040=0|1040=0|1040=10|1040=10|1040=10|1040=10|1070=0|1002={`);
const CLOSING = parseTags("1002=}|1002=}");

/** Each viewport group code, with its index in the MVIEW list. A 2D point takes two places. */
const PLACES = Object.entries({
  12: 7,
  13: 21,
  14: 23,
  15: 25,
  16: 4,
  17: 3,
  42: 9,
  43: 10,
  44: 11,
  45: 6,
  50: 20,
  51: 5,
  72: 13,
}).map(([code, place]) => ({ code: Number(code), place, isPair: Number(code) <= 15 }));
/** The MVIEW values that are packed into group 90: each with its index in the list, its lowest bit and its mask. */
const STATUS = [
  { place: 12, shift: 0, mask: 31 },
  { place: 15, shift: 5, mask: 3 },
  { place: 16, shift: 8, mask: 1 },
  { place: 17, shift: 9, mask: 1 },
  { place: 18, shift: 10, mask: 1 },
  { place: 27, shift: 11, mask: 1 },
  { place: 19, shift: 12, mask: 3 },
];
const ALWAYS_SET = 0x8000;
/** Viewport group codes that R14 cannot store, and that do not affect what the viewport shows. */
const LATER_CODES = [1, 281, 71, 74, 110, 111, 112, 79, 146, 170, 61, 292, 282, 141, 142, 63, 421, 348];

/** Splits a viewport's ACAD xdata into the MVIEW list and what comes before and after it. */
function partXdata(tags: Tags): [view: Tags | undefined, before: Tags, after: Tags] {
  const xdata = xdataOf(tags, "ACAD") ?? [];
  const start = xdata.findIndex(([, value]) => value === "MVIEW");
  if (start < 0 || USUAL_VIEW.some(([code], index) => xdata[start + index]?.[0] !== code))
    return [undefined, xdata, []];
  let end = start + USUAL_VIEW.length;
  while (xdata[end]?.[0] === 1003) end++;
  return [xdata.slice(start, end), xdata.slice(0, start), xdata.slice(end + CLOSING.length)];
}

export function withViewGroups(tags: Tags, context: ViewContext): Tags {
  const [view] = partXdata(tags);
  if (!view || tagValue(tags, 45) !== undefined) return tags;
  const at = (place: number) => view[place]?.[1] as number;
  const groups = PLACES.map(({ code, place, isPair }): Tag => [code, isPair ? [at(place), at(place + 1)] : at(place)]);
  const frozen = tagValues(view, 1003).flatMap((name): Tags => {
    const layer = context.handleOf("LAYER", name as string);
    return layer ? [[331, layer]] : [];
  });
  const status = STATUS.reduce((sum, { place, shift, mask }) => sum | ((at(place) & mask) << shift), ALWAYS_SET);
  return tags.toSpliced(xdataIndex(tags), 0, ...groups, ...frozen, [90, status]);
}

/** Returns a viewport's tags with its view only where this version stores it: in xdata or in groups. */
export function withStoredView(given: Tags, context: ViewContext): Tags {
  const tags = withViewGroups(given, context);
  const [original, before, after] = partXdata(tags);
  if (context.version >= R2000) return original ? withXdata(tags, "ACAD", [...before, ...after]) : tags;
  const view = (original ?? USUAL_VIEW).slice(0, USUAL_VIEW.length);
  const put = (place: number, value: Tag[1] | undefined) => {
    const [code = 0, usual = 0] = view[place] ?? [];
    view[place] = [code, value ?? usual];
  };
  for (const { code, place, isPair } of PLACES) {
    const value = tagValue(tags, code);
    put(place, isPair ? (value as Vec2 | undefined)?.[0] : value);
    if (isPair) put(place + 1, (value as Vec2 | undefined)?.[1]);
  }
  const status = numberTag(tags, 90, 0x20);
  for (const { place, shift, mask } of STATUS) put(place, (status >> shift) & mask);
  const frozen = tagValues(tags, 331).map((layer): Tag => [1003, context.nameOf(layer as string) ?? ""]);
  const moved = new Set([...PLACES.map(({ code }) => code), 331, 90, ...LATER_CODES]);
  const rest = tags.filter(([code]) => !moved.has(code));
  return withXdata(rest, "ACAD", [...before, ...view, ...frozen, ...CLOSING, ...after]);
}
