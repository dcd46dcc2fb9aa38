// Records what a routine read and wrote while it ran, each with the line of code that did so.
import type { Session } from "../../autocad/session.ts";
import type { SourceLocation } from "../../base/findings.ts";
import type { Vec3 } from "../../geometry/vector.ts";

const MOST_POINTS = 200;

export class Observations {
  /** The system variables that the routine read or set, directly or through a command or a function such as `rtos`. */
  readonly variables = new Map<string, SourceLocation | undefined>();
  /** The handles of the records that the routine read or selected, each with the last line that did so. */
  readonly read = new Map<string, SourceLocation | undefined>();
  /** The handles of the records that the routine made or changed, each with the first line that did so. */
  readonly written = new Map<string, SourceLocation | undefined>();
  /** The points that the routine passed to commands, where running object snaps could move them. */
  readonly points: Vec3[] = [];
  /** The files that the routine read. */
  readonly files = new Set<string>();
  firstSelection: SourceLocation | undefined;

  /** Watches the session while `job` runs. */
  during<Result>(session: Session, job: () => Result): Result {
    const { drawing } = session;
    drawing.variables.onRead = (name) => {
      if (!this.variables.has(name)) this.variables.set(name, session.location());
    };
    drawing.onLookup = (handle) => void this.read.set(handle, session.location());
    session.onSelection = (handles) => {
      const location = session.location();
      this.firstSelection ??= location;
      for (const handle of handles) this.read.set(handle, location);
    };
    session.onSnappable = (point) => void (this.points.length < MOST_POINTS && this.points.push(point));
    session.files.onRead = (path) => void this.files.add(path);
    const stopListening = drawing.onChange(({ handle, parent }) => {
      for (const each of [handle, parent?.handle])
        if (each && !this.written.has(each)) this.written.set(each, session.location());
    });
    try {
      return job();
    } finally {
      stopListening();
      session.files.onRead = undefined;
      drawing.variables.onRead = drawing.onLookup = session.onSelection = session.onSnappable = undefined;
    }
  }
}
