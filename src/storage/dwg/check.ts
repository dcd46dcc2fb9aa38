// Reads a saved DWG again, and names whatever it lacks.

import { type Drawing, type DrawingRecord, isGraphical } from "../../drawing/drawing.ts";
import type { SavedView } from "../../drawing/records/saved-view.ts";
import { isDictionary } from "../../drawing/structure/dictionaries.ts";
import { isSummaryVariable } from "../../drawing/variables/summary.ts";
import { isReferenceCode } from "../../formats/group-codes.ts";
import { ownerIndex, sameValue, type Tag, type TagValue } from "../../formats/tags.ts";

import { differingCodes } from "./compare.ts";
import type { DwgDocument } from "./document.ts";
import { handleNumber, handleText } from "./library.ts";

/** Groups by type and reason, as a thousand entities usually fail alike. */
export class Losses {
  private readonly handles = new Map<string, string[]>();

  add({ type, handle }: { type: string; handle: string }, reason: string): void {
    const key = `${type}\n${reason}`;
    if (!this.handles.get(key)?.push(handle)) this.handles.set(key, [handle]);
  }

  list(): string[] {
    return [...this.handles].map(([key, [first, ...others]]) => {
      const [type, reason] = key.split("\n");
      return `${type} ${first}${others.length ? ` and ${others.length} more` : ""}: ${reason}`;
    });
  }
}

export function checkRecords(
  drawing: Drawing,
  view: SavedView,
  encoded: ReadonlySet<DrawingRecord>,
  saved: Drawing,
  losses: Losses,
): void {
  const isSaved = (handle: TagValue) => saved.record(String(handle)) !== undefined;
  for (const record of drawing.store.byHandle.values()) {
    const twin = saved.record(record.handle);
    const members = (each: Drawing, holder: DrawingRecord) =>
      each
        .children(holder)
        .filter(({ handle }) => isSaved(handle))
        .map(({ handle }) => handle)
        .join();
    if (!view.has(record)) {
      if (twin?.type === record.type && twin.parent && twin.parent.type !== "TABLE")
        losses.add(record, "it was not erased");
    } else if (!twin || twin.parent?.handle !== record.parent?.handle) {
      if (record.type !== "SEQEND") losses.add(record, "it is missing");
    } else if (twin.type !== record.type) losses.add(record, `it became a ${twin.type}`);
    else if (record.type !== "TABLE" && record.members && members(drawing, record) !== members(saved, twin)) {
      losses.add(record, "its contents changed order");
    } else if (encoded.has(record) && record.type !== "TABLE") {
      // What a lost or erased record was referred to by is not a second loss.
      const tags = view.tagsOf(record);
      const ownerAt = ownerIndex(tags);
      const dangles = ([code, value]: Tag = [0, 0]) =>
        isReferenceCode(code) && code !== 1005 && record.type !== "XRECORD" && !isSaved(value);
      const expected = tags.filter(
        (tag, index) => index <= ownerAt || !dangles(isDictionary(record) && tag[0] === 3 ? tags[index + 1] : tag),
      );
      const codes = differingCodes(record.type, isGraphical(record), expected, twin.tags);
      if (codes.length) losses.add(record, `group ${codes.join(", ")}`);
    }
  }
}

/** An object that was encoded again must still have the texts and references that its record never showed. */
export function checkHiddenData(
  drawing: Drawing,
  encoded: ReadonlySet<DrawingRecord>,
  original: DwgDocument,
  saved: DwgDocument,
  losses: Losses,
): void {
  for (const record of encoded) {
    const [before, after] = [original, saved].map((file) => file.stored.get(handleNumber(record.handle)));
    if (!before || !after || record.type === "BLOCK") continue;
    // A DWG keeps in the block record what DXF shows in the BLOCK, such as an xref's path.
    const begin = record.type === "BLOCK_RECORD" ? (drawing.blockBegin(record).openedTags ?? []) : [];
    const shown = [...record.openedTags!, ...begin].map((tag) => tag[1]);
    const remaining = new Set(after.references);
    for (const handle of before.references) {
      const target = drawing.store.byHandle.get(handleText(handle));
      const isAccounted =
        target &&
        (target.erased ||
          target.parent?.type === "TABLE" ||
          target.type === "DBCOLOR" ||
          record.type === "BLOCK_RECORD");
      if (remaining.has(handle) || isAccounted || shown.includes(handleText(handle)) || !saved.stored.has(handle))
        continue;
      losses.add(record, `its link to a ${saved.stored.get(handle)!.type}`);
    }
    const shownText = shown.join("");
    const lost = before.texts.find((text) => !after.texts.includes(text) && !shownText.includes(text));
    if (lost) losses.add(record, `the text "${lost.slice(0, 40)}"`);
  }
}

export function differingVariables(drawing: Drawing, saved: Drawing, names: readonly string[]): string[] {
  const rounded = (value: TagValue | undefined) =>
    typeof value === "string"
      ? value.toUpperCase()
      : [value ?? [], 0]
          .flat()
          .slice(0, 2)
          .map((number) => number.toPrecision(12))
          .join();
  // An empty summary variable is not stored.
  const stored = ({ variables }: Drawing, name: string) =>
    isSummaryVariable(name) ? variables.string(name) : rounded(variables.get(name));
  return names.filter((name) => !sameValue(stored(drawing, name), stored(saved, name)));
}
