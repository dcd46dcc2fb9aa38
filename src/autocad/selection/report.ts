import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { shapeOf } from "../../drawing/shapes/shape.ts";
import { prin1 } from "../../lisp/printer.ts";
import { isOpaque } from "../../storage/health.ts";
import { lispOfTag } from "../entities/groups.ts";
import type { Session } from "../session.ts";
import { type Clause, groupValues } from "./filter.ts";

const VALUES_SHOWN = 8;

function valuesPresent(drawing: Drawing, records: DrawingRecord[], code: number): string {
  const values = new Set<string>();
  for (const record of records) {
    for (const value of groupValues(drawing, record, code)) values.add(prin1(lispOfTag([code, value]).cdr));
    if (values.size > VALUES_SHOWN) break;
  }
  const shown = [...values].slice(0, VALUES_SHOWN).join(", ") + (values.size > VALUES_SHOWN ? "…" : "");
  return shown ? messages().autocad.groupHas(code, shown) : messages().autocad.groupAbsent(code);
}

function whyEmpty(drawing: Drawing, candidates: DrawingRecord[], clauses: readonly Clause[]): string | undefined {
  let left = candidates;
  for (const [index, clause] of left.length ? clauses.entries() : []) {
    const kept = left.filter(clause.matches);
    if (kept.length === 0) {
      const earlier = clauses.slice(0, index).map(({ text }) => text);
      const present = clause.code === undefined ? "" : valuesPresent(drawing, left, clause.code);
      return messages().autocad.matchedNone(clause.text, left.length, earlier.join(" ")) + present;
    }
    left = kept;
  }
  return undefined;
}

/** Reports why a selection was empty. `otherwise` gives the cause if no clause of the filter is to blame. */
export function reportEmptySelection(
  session: Session,
  candidates: DrawingRecord[],
  clauses: readonly Clause[],
  otherwise: string,
): null {
  const filter = clauses.length ? messages().autocad.filterWas(clauses.map(({ text }) => text).join(" ")) : "";
  const cause = whyEmpty(session.drawing, candidates, clauses) ?? messages().lint.sentence(otherwise) + filter;
  session.warn("empty-selection", messages().autocad.emptySelection(cause));
  return session.noteFailure(...messages().autocad.untestedSelection(cause));
}

/** For each space, the types of entity whose geometry is unknown, so that a window cannot find them. */
class OpaqueTypes {
  private readonly bySpace = new Map<DrawingRecord, string[]>();

  in(drawing: Drawing, space: DrawingRecord): string[] {
    if (!this.bySpace.has(space)) {
      const samples = new Map(drawing.entities(space).map((entity) => [entity.type, entity]));
      const opaque = [...samples].filter(([type, entity]) => isOpaque(type) && !shapeOf(drawing, entity).curves.length);
      const types = opaque.map(([type]) => type);
      this.bySpace.set(space, types);
    }
    return this.bySpace.get(space) ?? [];
  }
}

/** Reports entities of unknown geometry, which a window or fence in a real CAD program might have found. */
export function reportOpaque(session: Session, clauses: readonly Clause[] = []): void {
  const { drawing } = session;
  const types = session.state(OpaqueTypes).in(drawing, drawing.currentSpace);
  const missed = types.filter((type) => clauses.every((clause) => clause.matchesType(type) !== false));
  if (missed.length === 0) return;
  const message = messages().autocad.unknownOutlines(missed.join(", "));
  session.reportError("unsupported", message, messages().autocad.filterByType);
}

/** Reports objects that the DWG reader lost, if this search of the drawing could have found them. */
export function reportDropped(session: Session, clauses: readonly Clause[] = []): void {
  const couldMatch = (type: string): boolean =>
    !/^[A-Z0-9_]+$/.test(type) || type === "UNKNOWN" || clauses.every((clause) => clause.matchesType(type) !== false);
  const missed = session.drawing.dropped.filter(({ isEntity, type }) => isEntity && couldMatch(type));
  if (missed.length === 0) return;
  const objects = missed.map(({ count, type }) => `${count} ${type}`).join(", ");
  session.reportError("unsupported", messages().autocad.droppedObjects(objects), messages().autocad.filterOrSaveAsDxf);
}
