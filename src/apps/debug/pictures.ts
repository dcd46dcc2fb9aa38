import type { Session } from "../../autocad/session.ts";
import { namedChanges } from "../../drawing/diff/changes.ts";
import { isMainEntity } from "../../drawing/drawing.ts";
import type { Mark } from "../../drawing/records/journal.ts";
import { differenceList } from "../../render/difference.ts";
import { type DisplayList, type Extents, extentsOf, unite } from "../../render/display-list.ts";
import { DARK, viewOf } from "../../render/output/paint.ts";
import { toSvg } from "../../render/output/svg.ts";
import { renderDrawing } from "../../render/render.ts";
import type { DrawingEvent } from "./protocol.ts";

const [WIDTH, HEIGHT, MARGIN] = [1000, 750, 0.06];
const LOOK = { background: DARK, perMillimetre: 5, thinnest: 1.2 };

/** Renders the debugger's pictures of the drawing. Each marks what has changed since the one before. */
export class Pictures {
  private earlier: { list: DisplayList; mark: Mark; revision: number } | undefined;
  /** The extents of all pictures so far, so that the view does not jump when the user steps back. */
  private extents: Extents | undefined;
  /** The drawing's revision when the editor last got a picture with no changes marked. */
  private plainRevision: number | undefined;

  /** Makes the drawing as it is now the baseline for the next picture. */
  startFrom(session: Session): DisplayList {
    const { drawing, variables } = session;
    const { revision } = drawing;
    const isCurrent = this.earlier?.revision === revision;
    const list = (isCurrent && this.earlier?.list) || renderDrawing(drawing, { space: variables.text("CTAB") }).list;
    this.earlier = { list, mark: drawing.journal.mark(), revision };
    return list;
  }

  /** Renders the next picture. Returns undefined if it would be the same as the last one. */
  take(session: Session): DrawingEvent | undefined {
    const { drawing } = session;
    const { earlier } = this;
    if (this.plainRevision === drawing.revision) return undefined;
    const changes = earlier ? namedChanges(drawing, earlier.mark).filter(({ record }) => isMainEntity(record)) : [];
    const handlesOf = (wanted: string): string[] =>
      changes.filter(({ action }) => action === wanted).map(({ record }) => record.handle);
    const handles = { added: handlesOf("add"), modified: handlesOf("modify"), removed: handlesOf("remove") };
    const list = this.startFrom(session);
    const marked = differenceList(earlier?.list ?? list, list, handles);
    const shown = extentsOf(marked.items);
    this.extents = shown && this.extents ? unite(shown, this.extents) : (shown ?? this.extents);
    this.plainRevision = changes.length === 0 ? drawing.revision : undefined;
    return { svg: toSvg(marked, viewOf(this.extents ?? [0, 0, 1, 1], WIDTH, HEIGHT, MARGIN), LOOK), ...handles };
  }
}
