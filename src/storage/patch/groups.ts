// Chooses which of a record's groups a patch passes to the CAD program, and which it then checks with `entget`.
import { type DrawingRecord, isGraphical } from "../../drawing/drawing.ts";
import { expandedTags } from "../../drawing/objects/complete.ts";
import { schemaOf } from "../../drawing/objects/index.ts";
import { isReferenceCode } from "../../formats/group-codes.ts";
import { numberTag, ownerIndex, sameValue, type Tag, type Tags, tagValues, xdataIndex } from "../../formats/tags.ts";

const codes = (text: string): readonly number[] => text.split(" ").map(Number);

const COMMON = codes("8 6 62 48 60 370 420 440");
const COMMON_DEFAULTS: Tags = [
  [6, "ByLayer"],
  [62, 256],
  [48, 1],
  [60, 0],
  [370, -1],
];
/** The groups that a patch leaves to the CAD program: the entity's space, its proxy graphics and default links. */
const NOT_GIVEN_IN_HEAD = codes("67 410 92 160 310 347 348 390 284");
const NOT_GIVEN: Readonly<Record<string, readonly number[]>> = {
  BLOCK_RECORD: codes("102 331 310 340"),
  DIMENSION: codes("2 42"),
  LAYER: codes("347 348 390"),
  LAYOUT: codes("1 330 331 333 14 15"),
  MTEXT: codes("42 43"),
};

/** The types whose groups every CAD program shows alike, each with the groups that a program may recompute. */
const RECOMPUTED: Readonly<Record<string, readonly number[]>> = {
  XRECORD: [280],
  ATTDEF: codes("280 73 71 72"),
  ATTRIB: codes("280 73 71 72"),
  INSERT: codes("66 70 71"),
  LAYER: codes("70 290"),
  LWPOLYLINE: codes("91 40 41 43"),
  MTEXT: codes("11 50 46 63 45 441 421"),
  POLYLINE: codes("66 71 72"),
  STYLE: codes("70 42"),
  TEXT: [],
  VERTEX: codes("91 40 41"),
};
/** For a type that is neither in `RECOMPUTED` nor a plain shape, only these groups are checked, and only if the patch sets them. */
const STABLE = codes("1 2 3 13 14 15 16 40 41 140");

/** Returns the tags that a patch passes on: from the first subclass marker to the xdata, with defaults spelled out. */
export function givenTags(record: DrawingRecord, tags: Tags): Tags {
  const full = expandedTags(record, tags);
  const start = full.findIndex(([code]) => code === 100);
  const embedded = record.parent ? full.findIndex(([code]) => code === 101) : -1;
  let markers = 0;
  return full
    .slice(start < 0 ? ownerIndex(full) + 1 : start, embedded < 0 ? xdataIndex(full) : embedded)
    .filter(([code, value]) => {
      if (code === 100) markers++;
      if (isGraphical(record) && markers < 2 && NOT_GIVEN_IN_HEAD.includes(code)) return false;
      return !NOT_GIVEN[record.type]?.includes(code) && !(isReferenceCode(code) && value === "0");
    });
}

/** Returns an entity's tags with each absent common group, such as the colour, spelled out as its default. */
export function withCommonDefaults(record: DrawingRecord, tags: Tags): Tags {
  if (!isGraphical(record)) return tags;
  const end = tags.findIndex(([code], index) => code === 100 && index > 0);
  const head = end < 0 ? tags : tags.slice(0, end);
  return tags.toSpliced(head.length, 0, ...COMMON_DEFAULTS.filter(([code]) => !head.some((tag) => tag[0] === code)));
}

export function changedCodes(before: Tags, after: Tags): number[] {
  return [...new Set([...before, ...after].map(([code]) => code))].filter((code) => {
    const [a, b] = [tagValues(before, code), tagValues(after, code)];
    return a.length !== b.length || a.some((value, index) => !sameValue(value, b[index]));
  });
}

/** Whether an entity has only a few single groups and nothing computed from them, as a line or a circle does. */
function isPlainShape(record: DrawingRecord): boolean {
  const { category, verbatim, madeFrom, texts, subclasses } = schemaOf(record);
  const hasLists = subclasses.slice(1).some(({ fields }) => fields.some(({ presence }) => presence === "repeated"));
  return category === "entity" && !verbatim && !madeFrom && !texts && !hasLists && record.type !== "VIEWPORT";
}

/** Returns the tags that `entget` must show once the patch has run. `written` are the codes that the patch sets. */
export function checkedTags(record: DrawingRecord, tags: Tags, written: readonly number[]): Tags {
  const { type } = record;
  const given = withCommonDefaults(record, givenTags(record, tags));
  const recomputed = RECOMPUTED[type] ?? (isPlainShape(record) ? [280] : undefined);
  const isText = type === "TEXT" || type === "ATTRIB" || type === "ATTDEF";
  // A CAD program places aligned text by its second point, and ignores that point for other text.
  const isAligned = numberTag(given, 72) !== 0 || numberTag(given, type === "TEXT" ? 73 : 74) !== 0;
  const hasTrueColor = given.some(([code]) => code === 420);
  const checked = given.filter(([code]) => {
    if (code === 100 || (code === 62 && hasTrueColor) || (isText && code === (isAligned ? 10 : 11))) return false;
    if (type === "MTEXT" && (code === 1 || code === 3)) return false;
    if (isGraphical(record) && COMMON.includes(code)) return true;
    return recomputed
      ? !recomputed.includes(code)
      : type !== "SPLINE" && STABLE.includes(code) && written.includes(code);
  });
  const text: Tag[] =
    type === "MTEXT" ? [[1, given.flatMap(([code, value]) => (code === 1 || code === 3 ? [value] : [])).join("")]] : [];
  const xdata = written.includes(1001) ? tags.slice(xdataIndex(tags)).filter(([code]) => code !== 1001) : [];
  return [...checked, ...text, ...xdata];
}
