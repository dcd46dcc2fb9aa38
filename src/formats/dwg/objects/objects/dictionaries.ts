import { NO_HANDLE } from "../../bits/handles.ts";
import { isPointer, REMAINING_POINTERS } from "../common/opaque.ts";
import { readXrecordData, writeXrecordData } from "../common/raw-tags.ts";
import { BL, COUNTED_BYTES, SOFT_OWNED, TV } from "../filer/bit-codes.ts";
import { fields } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { object } from "../layout.ts";

function dictionary(filer: Filer, flags = "2000+ cloning BS 281~=1, 14+ owns hard RC 280?~"): void {
  filer.order("AcDbDictionary 280 281");
  const count = filer.store(BL, filer.count(3));
  const ownsHard = fields(filer, flags);
  filer.order();
  const entry = () => {
    filer.show(3, filer.store(TV, filer.takeText(3)));
    const given = (filer.take(350) ?? filer.take(360) ?? NO_HANDLE) as string;
    filer.show(ownsHard ? 360 : 350, filer.store(SOFT_OWNED, given));
  };
  filer.repeat(count, entry, { start: 3 });
}

const xrecord = object("XRECORD", { number: 79, numberedSince: 2000 }, (filer) => {
  filer.subclass("AcDbXrecord");
  const all = filer.takeRest();
  const rest = all[0]?.[1] === "AcDbXrecord" ? all.slice(1) : all;
  const hasCloning = rest[0]?.[0] === 280 && filer.recall("had cloning") !== false;
  const given = hasCloning ? rest.slice(1) : rest;
  const bytes = filer.store(COUNTED_BYTES, writeXrecordData(filer, given));
  filer.remember("had cloning", filer.release >= 2000);
  filer.showAll(filer.aside(() => fields(filer, "2000+ cloning BS 280~=1"), hasCloning ? rest.slice(0, 1) : []));
  const tags = filer.reading ? readXrecordData(filer, bytes) : given;
  filer.showAll(tags);
  // The pointers in the data are listed again in the handle stream, so that a CAD program can follow them.
  const pointers = tags.filter(isPointer);
  const key = `pointers=${pointers}`;
  filer.remember(key, filer.store(REMAINING_POINTERS, filer.recall(key) ?? pointers));
});

export const DICTIONARIES = [
  object("DICTIONARY", { number: 42 }, dictionary),
  object("ACDBDICTIONARYWDFLT", {}, (filer) => {
    dictionary(filer, "cloning BS 281=1, owns hard RC 280?");
    fields(filer, "AcDbDictionaryWithDefault, default entry H 340");
  }),
  object("DICTIONARYVAR", {}, "DictionaryVariables, schema RC 280, value TV 1"),
  object("ACDBPLACEHOLDER", { number: 80, numberedSince: 2004 }, () => {}),
  xrecord,
];
