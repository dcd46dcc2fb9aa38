import type { Drawing } from "../drawing.ts";
import { updateDependentFields } from "../fields/texts.ts";
import { updateDependants } from "../objects/dependants.ts";
import type { Mark } from "../records/journal.ts";
import { provideBigFonts } from "./big-fonts.ts";
/** Finishes an edit made by a verb, not by Lisp, by updating what depends on it. Calling it twice does no harm. */
export function settleEdit(drawing: Drawing, mark: Mark): void {
  updateDependants(drawing, mark);
  updateDependentFields(drawing, mark);
  provideBigFonts(drawing, mark);
}
