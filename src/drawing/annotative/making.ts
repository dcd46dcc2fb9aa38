// Finds which styles and blocks are annotative (sized by the annotation scale), and the scale for new entities.
import { parseTags } from "../../formats/tag-text.ts";
import { type Tags, tagValues, withXdata, xdataOf } from "../../formats/tags.ts";
import type { Drawing } from "../drawing.ts";
import type { DrawingRecord } from "../records/record.ts";
import { dictionaryVariable } from "../structure/dictionaries.ts";
import { ensureScale, scaleFactor } from "./scales.ts";

const APPLICATION = "AcadAnnotative";

/** Whether a style, a block record or an entity is flagged as annotative. */
export const isAnnotative = ({ tags }: { readonly tags: Tags }): boolean =>
  tagValues(xdataOf(tags, APPLICATION) ?? [], 1070)[1] === 1;

export function flagAnnotative(drawing: Drawing, record: DrawingRecord, on = true): void {
  if (!drawing.tableEntry("APPID", APPLICATION))
    drawing.add("APPID", parseTags(`100=AcDbSymbolTableRecord|100=AcDbRegAppTableRecord|2=${APPLICATION}|70=0`));
  const data = parseTags(`1000=AnnotativeData|1002={|1070=1|1070=${Number(on)}|1002=}`);
  drawing.update(record, withXdata(record.tags, APPLICATION, data));
}

/** Returns a space's annotation scale: CANNOSCALE in model space, 1:1 on paper. `factor` is drawing units per paper unit. */
export function currentScale(drawing: Drawing, space = drawing.currentSpace): { name: string; factor: number } {
  const name = (space === drawing.modelSpace && dictionaryVariable(drawing, "CANNOSCALE")) || "1:1";
  return { name, factor: scaleFactor(ensureScale(drawing, name).tags) };
}
