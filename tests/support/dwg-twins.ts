// How a DWG is compared with the DXF that was saved of the same drawing. docs/dwg-objects.md states the same list.
import { shownTags } from "../../src/autocad/entities/shown.ts";
import { type Drawing, type DrawingRecord, isGraphical } from "../../src/drawing/drawing.ts";
import { isDictionary } from "../../src/drawing/structure/dictionaries.ts";
import { joinPieces } from "../../src/formats/dwg/objects/filer/chunks.ts";
import { isReferenceCode } from "../../src/formats/group-codes.ts";
import {
  numberTag,
  splitAt,
  type Tag,
  type Tags,
  type TagValue,
  tagValues,
  xdataIndex,
} from "../../src/formats/tags.ts";
import { R2004, R2010 } from "../../src/formats/versions.ts";
import type { DwgSource } from "../../src/storage/dwg/source.ts";

/** What a CAD program works out when it writes a DXF, or writes there in another form. */
const WORKED_OUT: Readonly<Record<string, number[]>> = {
  SPLINE: [70, 42, 43, 44],
  LEADER: [40, 41],
  SHAPE: [2, 75, 340],
  VIEWPORT: [68, 69],
  TABLE: [70],
  "3DSOLID": [70, 1, 3],
  REGION: [70, 1, 3],
  MLEADERSTYLE: [295, 296],
};
/** From 2010 on, these follow from the cell styles and the cells' values. */
const FROM_CELLS: Readonly<Record<string, number[]>> = {
  ACAD_TABLE: [90, 91, 93, 140, 172, 275, 65, 302],
  TABLESTYLE: [63],
};
/** Before 2004, a DXF leaves these colours out, or has them in another form. */
const OLD_COLORS: Readonly<Record<string, number[]>> = {
  ACDBDETAILVIEWSTYLE: [62],
  ACDBSECTIONVIEWSTYLE: [62],
  LIGHT: [63, 90],
  MULTILEADER: [91],
};
/** The control points and knots of a spline that may miss its fit points. */
const LOOSELY_FITTED = [10, 40];
/** Defaults that one program writes and another leaves out. Programs number a true black 18 or 178. */
const DEFAULTS: Readonly<Record<string, string[]>> = {
  MATERIAL: ["72=1", "73=2", "78=2", "172=2", "176=2", "270=2", "274=2"],
  DIMSTYLE: ["178=0"],
  TABLE: ["71=0"],
  TABLESTYLE: ["280=0"],
  ACAD_TABLE: ["1="],
  VISUALSTYLE: ["62=18", "62=178", "420=0"],
};
/** An entity's stored picture, which each save draws again, and its space, which `entget` takes from its owner. */
const OF_ENTITIES = [92, 160, 310, 67];
/** The xdata that tells of the save, or keeps what an old version lacks. Each runs to the end of its application's. */
const OF_THE_SAVE =
  /^(RT[A-Z].*|DbSaveVer|DBColXD|MTEXTBEGIN|ACAD_SPLINE_DATA|AcDbSavedByObjectVersion|AcadStringInfo)$/;

function lastingXdata(tags: Tags): Tags {
  const applications = splitAt(tags.slice(xdataIndex(tags)), 1001).map((data) => {
    const end = data.findIndex(([, value]) => OF_THE_SAVE.test(String(value)));
    return end < 0 ? data : data.slice(0, end);
  });
  return applications.filter((data) => data.length > 1).flat();
}

/** Whether both files have an object with this handle, of the same type and in the same place. */
function isShared(drawing: Drawing, twin: Drawing, handle: string): boolean {
  const [own, other] = [drawing.record(handle), twin.record(handle)];
  return Boolean(own?.start && other?.start && own.type === other.type && own.ownerHandle === other.ownerHandle);
}

/** The records of a DWG that its twin has too, except those that keep their bits. */
export function sharedRecords(drawing: Drawing, twin: Drawing): DrawingRecord[] {
  const { objects } = drawing.origin as DwgSource;
  return drawing.records().filter(({ handle }) => isShared(drawing, twin, handle) && !objects.objectOf(handle)?.opaque);
}

/** A draw order is a set of pairs, each of an entity and its rank. */
function withSortedPairs(tags: Tags): Tags {
  const pairs = splitAt(tags.slice(0, xdataIndex(tags)), 331);
  return tags.toSpliced(
    tags.findIndex(([code]) => code === 331),
    2 * pairs.length,
    ...pairs.sort().flat(),
  );
}

/** The groups to compare. Each save makes its own helper objects, so pointers to those are left out. */
export function comparable(drawing: Drawing, record: DrawingRecord, twin: Drawing, given: Tags): Tags {
  const { type } = record;
  const left = new Set([
    102,
    ...(WORKED_OUT[type] ?? []),
    ...(isGraphical(record) ? OF_ENTITIES : []),
    ...((drawing.version >= R2010 && FROM_CELLS[type]) || []),
    ...((drawing.version < R2004 && OLD_COLORS[type]) || []),
    ...(type === "SPLINE" && numberTag(record.tags, 44) > 1e-6 ? LOOSELY_FITTED : []),
  ]);
  const joined = joinPieces(given, type === "GEODATA" ? { 303: 301 } : {});
  const tags = type === "SORTENTSTABLE" ? withSortedPairs(joined) : joined;
  const isDefault = (tag: Tag) => DEFAULTS[type]?.includes(tag.join("="));
  const isApart = ([code, value]: Tag = [0, ""]) => isReferenceCode(code) && !isShared(drawing, twin, String(value));
  const isKeyOfApart = (index: number) => isDictionary(record) && tags[index]?.[0] === 3 && isApart(tags[index + 1]);
  // An anonymous block is numbered anew whenever a drawing is opened.
  const withBlockHandle = (tag: Tag): Tag => {
    const block = tag[0] <= 3 && /^\*[A-Z]\d+$/.test(String(tag[1])) && drawing.block(String(tag[1]));
    return block ? [tag[0], isShared(drawing, twin, block.handle) ? block.handle : "*"] : tag;
  };
  return [...tags.slice(0, xdataIndex(tags)), ...lastingXdata(tags)]
    .filter((tag, index) => !left.has(tag[0]) && !isDefault(tag) && !isApart(tag) && !isKeyOfApart(index))
    .map(withBlockHandle);
}

export function entget(drawing: Drawing, handle: string, twin: Drawing): Tags {
  const record = drawing.record(handle) as DrawingRecord;
  return comparable(drawing, record, twin, shownTags(drawing, record));
}

/** Some programs write only six decimals to a DXF, and none writes an exponent over 99. */
function isClose(a: TagValue, b: TagValue | undefined): boolean {
  if (typeof a === "object" && typeof b === "object") return [0, 1, 2].every((i) => isClose(a[i] ?? 0, b[i] ?? 0));
  return a === b || (typeof a === "number" && Math.abs(Math.min(a, 1e99) - Math.min(Number(b), 1e99)) < 1e-6);
}

/** Stands for the order of the groups, where only that differs. */
const ORDER = 0;

/** The codes of the groups that differ. */
export function differingGroups(own: Tags, other: Tags): number[] {
  const [ownCodes, otherCodes] = [own.map(([code]) => code), other.map(([code]) => code)];
  const differing = [...new Set([...ownCodes, ...otherCodes])].filter((code) => {
    const [a, b] = [tagValues(own, code), tagValues(other, code)];
    return a.length !== b.length || a.some((value, index) => !isClose(value, b[index]));
  });
  return differing.length === 0 && String(ownCodes) !== String(otherCodes) ? [ORDER] : differing;
}

export interface TwinDifference {
  record: DrawingRecord;
  codes: number[];
  /** `files`: another reader takes the same groups from the DWG as we do, so the two files themselves differ. */
  cause: "order" | "files" | "unexplained";
}

/** `witnesses` are other readers' views of the DWG. Each is asked for only if it is needed, and may fail. */
export async function twinDifferences(
  drawing: Drawing,
  twin: Drawing,
  witnesses: readonly (() => Promise<Drawing>)[],
): Promise<TwinDifference[]> {
  const differingIn = (other: Drawing, { handle }: DrawingRecord) =>
    differingGroups(entget(drawing, handle, twin), entget(other, handle, other === twin ? drawing : twin));
  const differences = sharedRecords(drawing, twin).flatMap((record): TwinDifference[] => {
    const codes = differingIn(twin, record);
    return codes.length === 0 ? [] : [{ record, codes, cause: codes[0] === ORDER ? "order" : "unexplained" }];
  });
  for (const read of witnesses) {
    const open = differences.filter(({ cause }) => cause === "unexplained");
    const witness = open.length > 0 ? await read().catch(() => undefined) : undefined;
    for (const difference of open) {
      const disputed = witness?.record(difference.record.handle) && differingIn(witness, difference.record);
      if (disputed && !difference.codes.some((code) => disputed.includes(code))) difference.cause = "files";
    }
  }
  return differences;
}
