import type { Drawing } from "../drawing.ts";
import { updateDependentFields } from "../fields/texts.ts";
import { updateDependants } from "../objects/dependants.ts";
import type { Mark } from "../records/journal.ts";
import { provideBigFonts } from "./big-fonts.ts";
/** Call it when an edit that was asked for directly, and not through Lisp, is done. It may be called again. */
export function settleEdit(drawing: Drawing, mark: Mark): void {
  updateDependants(drawing, mark);
  updateDependentFields(drawing, mark);
  provideBigFonts(drawing, mark);
}
