// The extra data that `entget` shows for a viewport.

import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { parseTags } from "../../formats/tag-text.ts";
import {
  numberTag,
  pointTag,
  type Tag,
  type Tags,
  tagValues,
  withTag,
  withXdata,
  xdataOf,
} from "../../formats/tags.ts";
import { toRadians } from "../../geometry/vector.ts";
import { isViewport } from "../coordinates.ts";

const [OFF, HIDES_LINES, ISOMETRIC] = [0x20000, 0x800, 0x400];

/** Builds the xdata in which `entget` reports a viewport's view and frozen layers, as Release 12 stored them. */
function viewData(drawing: Drawing, tags: Tags): Tags {
  const flags = numberTag(tags, 90);
  const reals = (...values: number[]) => values.map((value): Tag => [1040, value]);
  const integers = (...values: number[]) => values.map((value): Tag => [1070, value]);
  const bit = (mask: number) => Number((flags & mask) !== 0);
  const flat = (code: number) => pointTag(tags, code).slice(0, 2);
  const frozen = tagValues(tags, 331).flatMap((handle) => drawing.record(String(handle)) ?? []);
  return [
    ...parseTags("1000=MVIEW|1002={|1070=16"),
    [1010, pointTag(tags, 17)],
    [1010, pointTag(tags, 16)],
    ...reals(toRadians(numberTag(tags, 51)), numberTag(tags, 45), ...flat(12)),
    ...reals(...[42, 43, 44].map((code) => numberTag(tags, code))),
    ...integers(flags & 31, numberTag(tags, 72), bit(0x80), (flags >> 5) & 3, bit(0x100), bit(0x200)),
    ...integers(bit(ISOMETRIC), (flags >> 12) & 3),
    ...reals(toRadians(numberTag(tags, 50)), ...flat(13), ...flat(14), ...flat(15)),
    ...integers(bit(HIDES_LINES)),
    [1002, "{"],
    ...frozen.map(({ name }): Tag => [1003, name]),
    ...parseTags("1002=}|1002=}"),
  ];
}

/** Returns a viewport's group 68: 0 while it is off, 1 for the active one, and rising numbers for the others. */
function stackingOf(drawing: Drawing, { parent, tags }: DrawingRecord): number {
  if (numberTag(tags, 90) & OFF) return 0;
  const current = drawing.variables.number("CVPORT", 1);
  const active =
    parent === drawing.currentSpace && current > 1
      ? drawing.entities(parent).find((other) => isViewport(other) && numberTag(other.tags, 69) === current)
      : undefined;
  const [own, front] = [numberTag(tags, 68), numberTag(active?.tags ?? [], 68)];
  return active?.tags === tags ? 1 : own + Number(own > 0 && own < front);
}

export function shownViewport(drawing: Drawing, record: DrawingRecord, stored: Tags): Tags {
  const tags = withTag(stored, 68, stackingOf(drawing, record));
  return xdataOf(tags, "ACAD")?.[0]?.[1] === "MVIEW" ? tags : withXdata(tags, "ACAD", viewData(drawing, tags));
}
