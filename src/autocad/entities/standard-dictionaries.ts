// The dictionaries that AutoCAD adds to every drawing that it opens. We create each when code first asks for it.

import { addStandardScales, type Scale, standardScales } from "../../drawing/annotative/scales.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { annotationStyle } from "../../drawing/structure/annotation-styles.ts";
import {
  addToDictionary,
  dictionaryEntries,
  dictionaryEntry,
  ensureDictionary,
} from "../../drawing/structure/dictionaries.ts";
import { parseTags } from "../../formats/tag-text.ts";
import { numberTag, stringTag } from "../../formats/tags.ts";
import { R2007 } from "../../formats/versions.ts";

/** Returns the annotation scale of that name, if the drawing lists it. */
export function scaleNamed(drawing: Drawing, name: string): Scale | undefined {
  const list = dictionaryEntry(drawing, drawing.rootDictionary, "ACAD_SCALELIST");
  const stored = (list ? dictionaryEntries(drawing, list) : []).map(([, { tags }]) => ({
    name: stringTag(tags, 300),
    paper: numberTag(tags, 140, 1),
    drawn: numberTag(tags, 141, 1),
  }));
  return (stored.length ? stored : standardScales(drawing)).find(
    (scale) => scale.name.toUpperCase() === name.toUpperCase(),
  );
}

/** Creates the standard dictionary of this name if the drawing lacks it. For any other name it does nothing. */
export function provideStandardDictionary(drawing: Drawing, anyCase: string): void {
  const key = anyCase.toUpperCase();
  if (drawing.journal.readOnly || dictionaryEntry(drawing, drawing.rootDictionary, key)) return;
  if (key === "ACAD_TABLESTYLE") annotationStyle(drawing, "TABLESTYLE", "Standard");
  else if (key === "ACAD_MLEADERSTYLE") annotationStyle(drawing, "MLEADERSTYLE", "Standard");
  else if (key === "ACAD_COLOR" || key === "ACAD_PLOTSETTINGS" || key === "ACAD_GROUP") ensureDictionary(drawing, key);
  else if (key === "ACAD_SCALELIST") addStandardScales(drawing);
  else if (key === "ACAD_MATERIAL" && drawing.version >= R2007) {
    const materials = ensureDictionary(drawing, key);
    for (const name of ["ByBlock", "ByLayer", "Global"])
      addToDictionary(drawing, materials, name, "MATERIAL", parseTags(`100=AcDbMaterial|1=${name}|94=63`));
  }
}
