import { messages } from "../base/messages/messages.ts";
import { type LispError, QuietExit, traceOf } from "./errors.ts";
import type { LispHost } from "./host.ts";
import { locationOf, type Node } from "./syntax/tree.ts";
import { LispObject } from "./values.ts";

/** What `vl-catch-all-apply` returns in place of an error. */
export class CaughtError extends LispObject {
  readonly typeName = "VL-CATCH-ALL-APPLY-ERROR";

  constructor(
    readonly error: LispError,
    readonly site: Node,
    private readonly unexamined: Set<CaughtError>,
  ) {
    super();
  }

  print(): string {
    return "#<%catch-all-apply-error%>";
  }

  /** Notes that the code has looked at the error, and returns its message. */
  examine(): string | null {
    this.unexamined.delete(this);
    return this.error instanceof QuietExit ? null : this.error.message;
  }

  /** Reports the caught errors that the code never looked at, with one finding for each call that caught one. */
  static reportAll(unexamined: Set<CaughtError>, host: LispHost): void {
    const reported = new Set<Node>();
    for (const { error, site } of unexamined) {
      if (reported.has(site)) continue;
      reported.add(site);
      const line = traceOf(error)?.line ?? site.line;
      const origin = line === site.line ? "" : messages().lisp.fromLine(line);
      const [message, suggestion] = [messages().lisp.neverTested(origin, error.message), messages().lisp.testCaught];
      host.report?.({ kind: "silent-failure", severity: "error", message, suggestion, ...locationOf(site) });
    }
    unexamined.clear();
  }
}
