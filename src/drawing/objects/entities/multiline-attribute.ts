// A multi-line attribute carries an MTEXT after group 101. That is what a CAD program shows, and group 1 may be empty.
// Older DXF formats have one attribute for each line instead, and keep the MTEXT in an XRECORD of the first.

import {
  numberTag,
  sameTags,
  stringTag,
  type Tags,
  tagValue,
  tagValues,
  withoutTags,
  withTag,
  xdataIndex,
} from "../../../formats/tags.ts";
import { ocsToWorld } from "../../../geometry/matrix.ts";
import { ORIGIN, polar, toRadians } from "../../../geometry/vector.ts";
import { escapeMText } from "../../../text/plain.ts";
import { type Drawing, isSubEntity } from "../../drawing.ts";
import type { DrawingRecord } from "../../records/record.ts";
import { normalTag, worldPoint } from "../../shapes/curve.ts";
import { chunksOf, splitEmbedded } from "../../shapes/text-placement.ts";
import { ownedObject } from "../../structure/dictionaries.ts";
import { bodyEnd, equalValues } from "../fields.ts";
import type { Subject } from "../types.ts";

/** Returns the tags of an attribute's embedded MTEXT. A single-line attribute has none. */
export const paragraphTags = (tags: Tags): Tags => splitEmbedded(tags)[1].filter(([code]) => code < 1000);

/** Returns an attribute's tags with `change` applied to the embedded MTEXT that follows index `start`. */
export function withParagraph(tags: Tags, change: (mtext: Tags) => Tags, start = bodyEnd(tags)): Tags {
  const end = xdataIndex(tags);
  return start >= end ? tags : [...tags.slice(0, start + 1), ...change(tags.slice(start + 1, end)), ...tags.slice(end)];
}

export const withContent = (mtext: Tags, content: string): Tags =>
  mtext.flatMap((tag) => (tag[0] === 1 ? chunksOf(content) : tag[0] === 3 ? [] : [tag]));

/** Copies a change of an attribute's position, height, direction or style to its embedded MTEXT. */
export function withParagraphInStep(tags: Tags, before: Tags = tags): Tags {
  const differs = (code: number): boolean => !equalValues(tagValue(tags, code), tagValue(before, code));
  const anchor = numberTag(tags, 72) || numberTag(tags, 74) ? 11 : 10;
  const direction = ocsToWorld(polar(ORIGIN, toRadians(numberTag(tags, 50)), 1), normalTag(tags));
  return withParagraph(tags, (mtext) => {
    if (!sameTags(withoutTags(mtext, 1, 3), withoutTags(paragraphTags(before), 1, 3))) return mtext;
    let result = differs(anchor) ? withTag(mtext, 10, worldPoint(tags, anchor)) : mtext;
    if (differs(40)) result = withTag(result, 40, numberTag(tags, 40));
    if (differs(7)) result = withTag(result, 7, stringTag(tags, 7, "Standard"));
    return numberTag(tags, 50) === numberTag(before, 50) ? result : withTag(result, 11, direction);
  });
}

/** Edits the MTEXT that an older format keeps in an XRECORD, if this attribute is the first line of one. */
export function changeKeptParagraph(drawing: Drawing, first: DrawingRecord, change: (mtext: Tags) => Tags): void {
  const kept = ownedObject(drawing, first, "ACAD_MLATT");
  const start = kept?.tags.findIndex(([, value]) => value === "Embedded Object") ?? -1;
  if (kept && start >= 0) drawing.update(kept, withParagraph(kept.tags, change, start));
}

/** Updates the MTEXT in the XRECORD after one of its lines was set, or a CAD program would restore the old text. */
export function updateKeptText({ drawing, record, tags }: Subject, before: Tags = tags): void {
  if (!record.parent || stringTag(tags, 1) === stringTag(before, 1)) return;
  for (const first of isSubEntity(record) ? drawing.subEntities(record.parent) : [record]) {
    const others = tagValues(ownedObject(drawing, first, "ACAD_MLATT")?.tags ?? [], 340);
    const lines = [first, ...others.flatMap((handle) => drawing.record(String(handle)) ?? [])];
    const content = escapeMText(lines.map((line) => stringTag(line.tags, 1)).join("\n"));
    if (lines.includes(record)) changeKeptParagraph(drawing, first, (mtext) => withContent(mtext, content));
  }
}
