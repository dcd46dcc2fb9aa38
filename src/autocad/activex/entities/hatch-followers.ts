import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { followBoundaries } from "../../../drawing/hatches/boundaries.ts";
import { curveOf } from "../../../drawing/objects/capabilities.ts";
import { groupTags } from "../../../formats/tags.ts";
import type { Session } from "../../session.ts";
import { guess } from "../com/com.ts";

/** Updates associative hatches only after the code ends, so that code which moves a hatch and its boundary moves it once. */
export class HatchFollowers {
  /** Each boundary that was edited, with its curve as it was before the edit. */
  private readonly before = new Map<DrawingRecord, string>();

  constructor(private readonly session: Session) {
    session.onFinish(() => {
      const reshaped = [...this.before].filter(([boundary, curve]) => this.curveText(boundary) !== curve);
      this.before.clear();
      for (const hatch of new Set(reshaped.flatMap(([boundary]) => this.hatchesOf(boundary)))) {
        guess({ session }, messages().activex.hatchFollows);
        followBoundaries(session.drawing, hatch);
      }
    });
  }

  /** Remembers a hatch boundary's shape. Call it before editing a record. */
  watch(record: DrawingRecord): void {
    if (!this.before.has(record) && this.hatchesOf(record).length > 0) this.before.set(record, this.curveText(record));
  }

  private curveText(record: DrawingRecord): string {
    return JSON.stringify((!record.erased && curveOf(this.session.drawing, record)) || null);
  }

  private hatchesOf({ tags }: DrawingRecord): DrawingRecord[] {
    const reactors = groupTags(tags, "ACAD_REACTORS").flatMap(
      ([, handle]) => this.session.drawing.record(String(handle)) ?? [],
    );
    return reactors.filter(({ type }) => type === "HATCH");
  }
}
