// From 2007 on, a block record has its units in group 70. Before that, AutoCAD keeps them in xdata.
import { parseTags } from "./tag-text.ts";
import { numberTag, sameTags, type Tags, tagValue, withoutTags, withTag, withXdata, xdataOf } from "./tags.ts";
import { R2007 } from "./versions.ts";

const unitsXdata = (units: number): Tags => parseTags(`1000=DesignCenter Data|1002={|1070=1|1070=${units}|1002=}`);

/** Splits a block record's ACAD xdata into the units, if it has them, and the rest. */
function partXdata(tags: Tags): [units: number | undefined, rest: Tags] {
  const xdata = xdataOf(tags, "ACAD") ?? [];
  const start = xdata.findIndex(([, value]) => value === "DesignCenter Data");
  const own = start < 0 ? [] : xdata.slice(start, start + 5);
  const units = numberTag(own.slice(3), 1070);
  return sameTags(own, unitsXdata(units)) ? [units, xdata.toSpliced(start, own.length)] : [undefined, xdata];
}

export const blockUnits = (tags: Tags): number => numberTag(tags, 70) || (partXdata(tags)[0] ?? 0);

export const withoutUnitsXdata = (tags: Tags): Tags => withXdata(tags, "ACAD", partXdata(tags)[1]);

/** Moves a block record's units to where this version stores them. */
export function withStoredUnits(tags: Tags, { version }: { version: string }): Tags {
  const [inXdata, rest] = partXdata(tags);
  const inGroup = tagValue(tags, 70) as number | undefined;
  if (version < R2007)
    return inGroup ? withXdata(withoutTags(tags, 70), "ACAD", [...rest, ...unitsXdata(inGroup)]) : tags;
  return inGroup === undefined && inXdata ? withTag(withoutUnitsXdata(tags), 70, inXdata) : tags;
}
