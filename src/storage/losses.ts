import { entryOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import type { DrawingRecord } from "../drawing/drawing.ts";
import type { Tags } from "../formats/tags.ts";

const TYPES_NAMED = 6;

/** What a saved file will lack, grouped into a few lines, since many records usually fail for one reason. */
export class Losses {
  /** Whether only objects without graphics, such as settings, are affected. */
  keepsEntities = true;
  private readonly notes: string[] = [];
  /** For each reason, the handles of each type. */
  private readonly reasons = new Map<string, Map<string, string[]>>();

  add(record: DrawingRecord, reason: string): void {
    const { type, handle } = record;
    if (record.parent) this.keepsEntities = false;
    const types = entryOf(this.reasons, reason, () => new Map<string, string[]>());
    entryOf(types, type, () => []).push(handle);
  }

  /** Notes the groups of a record that a release cannot store. */
  addGroups(record: DrawingRecord, release: string, lost: Tags): void {
    const { noPlace, groupMeanings } = messages().dwg;
    const meaningOf = (code: number) => groupMeanings[`${record.type} ${code}`] ?? groupMeanings[code];
    const codes = [...new Set(lost.map(([code]) => code))];
    const named = codes.filter(meaningOf).map((code) => [[code, meaningOf(code)] as const]);
    const others = codes.filter((code) => !meaningOf(code)).map((code) => [code] as const);
    for (const groups of [...named, others]) if (groups.length > 0) this.add(record, noPlace(release, groups));
  }

  note(...lines: string[]): void {
    if (lines.length > 0) this.keepsEntities = false;
    this.notes.push(...lines);
  }

  list(): string[] {
    const lines = [...this.reasons].map(([reason, types]) => {
      const { dwg } = messages();
      const named = [...types].map(([type, [first = "", ...others]]) => dwg.records(type, first, others.length));
      return dwg.loss(named.slice(0, TYPES_NAMED), Math.max(0, named.length - TYPES_NAMED), reason);
    });
    return [...this.notes, ...lines];
  }
}
