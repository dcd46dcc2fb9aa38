// Parses a multileader's tags, which reuse group codes in nested sections, into its leader lines and its content.

import { numberTag, pointTag, stringTag, type Tag, type Tags, tagValue, withoutTags } from "../../formats/tags.ts";
import { toDegrees, type Vec3, X_AXIS } from "../../geometry/vector.ts";
import type { Drawing } from "../drawing.ts";
import { pointTags } from "../shapes/curve.ts";

/** Returns the tags of each section that opens with `NAME{` under `code` and closes with `}` under the next code. */
function sections(tags: Tags, code: number): Tags[] {
  return tags.flatMap((tag, start) => {
    if (tag[0] !== code || !String(tag[1]).endsWith("{")) return [];
    const end = tags.findIndex((other, index) => index > start && other[0] === code + 1 && other[1] === "}");
    return [tags.slice(start + 1, end < 0 ? undefined : end)];
  });
}

const before = (tags: Tags, opener: string): Tags => {
  const at = tags.findIndex(([, value]) => value === opener);
  return at < 0 ? tags : tags.slice(0, at);
};

export interface Leader {
  /** The point where the leader's lines meet. The landing, a short straight line, runs from here to the content. */
  elbow: Vec3;
  direction: Vec3;
  landing: number;
  /** The leader's lines. Each has its points from the arrow's tip up to the elbow (not included), and its other tags. */
  lines: { index: number; points: Vec3[]; rest?: Tags }[];
}

export interface Multileader {
  /** The tags of the multileader's text or block. */
  content: Tags;
  leaders: Leader[];
  /** The multileader's settings: the tags that follow its CONTEXT_DATA section. */
  settings: Tags;
}

export function readMultileader(tags: Tags): Multileader {
  const [context = []] = sections(tags, 300);
  const leaders = sections(context, 302).map((leader): Leader => {
    const own = before(leader, "LEADER_LINE{");
    const lines = sections(leader, 304).map((line) => ({
      index: numberTag(line, 91),
      points: pointTags(line, 10),
      rest: withoutTags(line, 10),
    }));
    return { elbow: pointTag(own, 10), direction: pointTag(own, 11), landing: numberTag(own, 40), lines };
  });
  return {
    content: before(context, "LEADER{"),
    leaders,
    settings: tags.slice(tags.findIndex(([code]) => code === 301)),
  };
}

/** Converts a multileader's content to the tags of a separate MTEXT or INSERT. */
export function contentEntity(drawing: Drawing, content: Tags): { type: "MTEXT" | "INSERT"; tags: Tags } | undefined {
  const nameOf = (code: number) => drawing.record(stringTag(content, code, "0"))?.name ?? "";
  if (numberTag(content, 290)) {
    const tags: Tags = [
      [10, pointTag(content, 12)],
      [40, numberTag(content, 41)],
      [41, numberTag(content, 43)],
      [44, numberTag(content, 45, 1)],
      [71, numberTag(content, 171, 1)],
      [1, stringTag(content, 304)],
      [7, nameOf(340)],
      [11, pointTag(content, 13, X_AXIS)],
    ];
    return { type: "MTEXT", tags };
  }
  if (!tagValue(content, 341)) return undefined;
  const scales = pointTag(content, 16, [1, 1, 1]).map((factor, axis): Tag => [41 + axis, factor]);
  return {
    type: "INSERT",
    tags: [[2, nameOf(341)], [10, pointTag(content, 15)], [50, toDegrees(numberTag(content, 46))], ...scales],
  };
}
