import { parseTags } from "../../../tag-text.ts";
import { sameTags, type Tag, type Tags, xdataOf } from "../../../tags.ts";
import { R13 } from "../../../versions.ts";
import { NO_HANDLE } from "../../bits/handles.ts";
import { isPointer, REMAINING_POINTERS } from "../common/opaque.ts";
import { readXrecordData, writeXrecordData } from "../common/raw-tags.ts";
import { BL, COUNTED_BYTES, SOFT_OWNED, TV } from "../filer/bit-codes.ts";
import { fields } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { object } from "../layout.ts";
import type { ObjectContext } from "../types.ts";

type Entry = readonly [name: string, handle: string];

/** Reads or writes a dictionary. A dead entry, whose object was erased, is kept while the other entries are unchanged. */
function dictionary(filer: Filer, flags = "2000+ cloning BS 281~=1, 14+ owns hard RC 280?~"): void {
  filer.order("AcDbDictionary 280 281");
  const isLive = ([, handle]: Entry) => handle !== NO_HANDLE;
  const given: Entry[] = [];
  const take = () => given.push([filer.takeText(3), String(filer.take(350) ?? filer.take(360) ?? NO_HANDLE)]);
  filer.repeat(filer.count(3), take, { start: 3 });
  const original = filer.recall<Entry[]>("entries");
  const entries = original && String(original.filter(isLive)) === String(given) ? original : given;
  const count = filer.store(BL, entries.length);
  const ownsHard = fields(filer, flags);
  filer.order();
  const stored: Entry[] = [];
  filer.repeat(count, (index) => {
    const [name, handle] = entries[index] ?? ["", NO_HANDLE];
    stored.push([filer.store(TV, name), filer.store(SOFT_OWNED, handle)]);
  });
  filer.remember("entries", stored);
  for (const [name, handle] of stored.filter(isLive)) {
    filer.show(3, name);
    filer.show(ownsHard ? 360 : 350, handle);
  }
}

const OWNS_HARD = parseTags("1000=TREAT_AS_HARD|1070=1");

/** R13 has no flag for a dictionary that is the hard owner of its entries, so the flag is read from xdata. */
function afterReading(tags: Tags, { version }: ObjectContext): Tags {
  if (version !== R13 || !sameTags(xdataOf(tags, "ACAD") ?? [], OWNS_HARD)) return tags;
  return tags.map((tag): Tag => (tag[0] === 350 ? [360, tag[1]] : tag));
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
  object("DICTIONARY", { number: 42, afterReading }, dictionary),
  object("ACDBDICTIONARYWDFLT", {}, (filer) => {
    dictionary(filer, "cloning BS 281=1, owns hard RC 280?");
    fields(filer, "AcDbDictionaryWithDefault, default entry H 340");
  }),
  object("DICTIONARYVAR", {}, "DictionaryVariables, schema RC 280, value TV 1"),
  object("ACDBPLACEHOLDER", { number: 80, numberedSince: 2004 }, () => {}),
  xrecord,
];
