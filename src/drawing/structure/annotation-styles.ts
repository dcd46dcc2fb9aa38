// The styles of tables and multileaders, which are objects in dictionaries.
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { parseTags } from "../../formats/tag-text.ts";
import { stringTag, type Tags } from "../../formats/tags.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { keyOf } from "../objects/common.ts";
import { InvalidData } from "../objects/errors.ts";
import { isValidName } from "../objects/fields.ts";
import { addToDictionary, dictionaryEntry, dictionaryVariable, ensureDictionary } from "./dictionaries.ts";

const BORDERS = [0, 1, 2, 3, 4, 5].map((side) => `${274 + side}=-2|${284 + side}=1|${64 + side}=0`).join("|");
export const BY_BLOCK = -1056964608;

/** The Standard table and multileader styles of AutoCAD's templates, acad.dwt and acadiso.dwt. */
const STANDARD = {
  TABLESTYLE(_: Drawing, metric: boolean): string {
    const [margin, text, title] = metric ? [1.5, 4.5, 6] : [0.06, 0.18, 0.25];
    const row = (height: number, alignment: number) =>
      `7=Standard|140=${height}|170=${alignment}|62=0|63=7|283=0|${BORDERS}`;
    return `100=AcDbTableStyle|3=Standard|70=0|71=0|40=${margin}|41=${margin}|280=0|281=0|${row(text, 2)}|${row(title, 5)}|${row(text, 5)}`;
  },
  MLEADERSTYLE(drawing: Drawing, metric: boolean): string {
    const [gap, size, landing, breaks] = metric ? [2, 4, 8, 3.75] : [0.09, 0.18, 0.36, 0.125];
    const [linetype, font] = [drawing.tableEntry("LTYPE", "ByBlock"), drawing.tableEntry("STYLE", "Standard")];
    return `100=AcDbMLeaderStyle|170=2|171=1|172=0|90=2|40=0|41=0|173=1|91=${BY_BLOCK}|340=${linetype?.handle ?? 0}|92=-2
      290=1|42=${gap}|291=1|43=${landing}|3=Standard|44=${size}|300=|342=${font?.handle ?? 0}|174=1|178=1|175=1|176=0|93=${BY_BLOCK}
      45=${size}|292=0|297=0|46=${size}|94=${BY_BLOCK}|47=1|49=1|140=1|293=1|141=0|294=1|177=0|142=1|295=0|296=0|143=${breaks}`;
  },
};

export type AnnotationStyleType = keyof typeof STANDARD;

/** Finds a table or multileader style by name, or else the current one. Standard is created if it is missing. */
export function annotationStyle(drawing: Drawing, type: AnnotationStyleType, name?: string): DrawingRecord {
  const styles = ensureDictionary(drawing, `ACAD_${type}`);
  const wanted = name ?? dictionaryVariable(drawing, `C${type}`) ?? "Standard";
  const found = dictionaryEntry(drawing, styles, wanted);
  if (found) return found;
  if (!/^standard$/i.test(wanted)) throw new CadproofError("not-found", ...messages().drawing.noEntry(type, wanted));
  return addToDictionary(drawing, styles, "Standard", type, standardTags(drawing, type));
}

export const standardTags = (drawing: Drawing, type: AnnotationStyleType): Tags =>
  parseTags(STANDARD[type](drawing, drawing.variables.number("MEASUREMENT", 1) === 1));

/** Returns the name of the style whose handle is in this group. */
export function styleNameIn(drawing: Drawing, tags: Tags, code: number): string | null {
  const style = drawing.record(stringTag(tags, code, "0"));
  return style ? keyOf(drawing, style) : null;
}

/** Adds a table or multileader style with the settings of Standard. */
export function addAnnotationStyle(drawing: Drawing, type: AnnotationStyleType, name: string): DrawingRecord {
  const styles = ensureDictionary(drawing, `ACAD_${type}`);
  if (!isValidName(name))
    throw new InvalidData(...messages().drawing.mustBe("name", messages().drawing.expected.name, name));
  if (dictionaryEntry(drawing, styles, name))
    throw new CadproofError("duplicate-name", ...messages().drawing.entryExists(type, name));
  return addToDictionary(drawing, styles, name, type, standardTags(drawing, type));
}
