import type { SourceLocation } from "../base/findings.ts";
import type { NamedChange } from "../drawing/diff/changes.ts";
import type { DrawingRecord } from "../drawing/drawing.ts";
import type { Session } from "./session.ts";

const MOST_HANDLES = 5;
const MOST_ROWS = 50;

/** The changes of one action and type that one line of code made. */
export interface TracedChanges extends SourceLocation {
  action: NamedChange["action"];
  type: string;
  count: number;
  /** The handles of the first few changed records. */
  handles: string[];
}

/** Notes which line of Lisp, or of a script, writes to each record. Call `stop` if the drawing outlives the session. */
export class WriteTrace {
  readonly stop: () => void;
  private readonly writes = new Map<DrawingRecord, SourceLocation[]>();

  constructor(session: Session) {
    this.stop = session.drawing.onChange((record) => {
      const place = session.location();
      if (!place) return;
      const places = this.writes.get(record);
      if (!places) this.writes.set(record, [place]);
      else if (!places.some(({ file, line }) => line === place.line && file === place.file)) places.push(place);
    });
  }

  /** Lists the lines that wrote to a record, in order. For a new record, the first is the line that made it. */
  linesOf(record: DrawingRecord): readonly SourceLocation[] {
    return this.writes.get(record) ?? [];
  }

  /** Lists the lines that caused a change, including those that wrote to the entity's vertices or attributes. */
  linesBehind({ record, parts }: NamedChange): SourceLocation[] {
    const records = [record, ...parts.flatMap((part) => (part.kind === "record" ? part.record : []))];
    const places = records.flatMap((each) => this.linesOf(each));
    return [...new Map(places.map((place) => [`${place.line} ${place.file}`, place])).values()];
  }

  /** Groups changes by the line that made them. A line that alters a new entity counts as modifying it. */
  summarize(changes: readonly NamedChange[]): TracedChanges[] {
    const rows = new Map<string, TracedChanges>();
    for (const change of changes) {
      const places = this.linesBehind(change);
      const deciding = change.action === "add" ? places[0] : places.at(-1);
      for (const place of places) {
        const action = place === deciding ? change.action : "modify";
        const key = `${action} ${change.type} ${place.line} ${place.file}`;
        const row = rows.get(key) ?? { ...place, action, type: change.type, count: 0, handles: [] };
        rows.set(key, row);
        if (++row.count <= MOST_HANDLES) row.handles.push(change.record.handle);
      }
    }
    return [...rows.values()].slice(0, MOST_ROWS);
  }
}
