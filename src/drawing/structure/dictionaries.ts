import { parseTags } from "../../formats/tag-text.ts";
import {
  groupTags,
  ownerHandle,
  ownerIndex,
  stringTag,
  type Tags,
  tagList,
  tagValue,
  withGroup,
  withTag,
  xdataIndex,
} from "../../formats/tags.ts";
import { R2000 } from "../../formats/versions.ts";
import { type Drawing, type DrawingRecord, withIdentity } from "../drawing.ts";

const EMPTY_DICTIONARY = parseTags("100=AcDbDictionary|281=1");
const EXTENSION_DICTIONARY = parseTags("100=AcDbDictionary|280=1|281=1");

export function isDictionary({ type }: DrawingRecord): boolean {
  return type === "DICTIONARY" || type === "ACDBDICTIONARYWDFLT";
}

/** Lists a dictionary's entries in order, leaving out those whose object is erased or missing. */
export function dictionaryEntries(drawing: Drawing, { tags }: DrawingRecord): [string, DrawingRecord][] {
  return tags.flatMap(([code, key], index): [string, DrawingRecord][] => {
    const record = code === 3 && drawing.record(String(tags[index + 1]?.[1]));
    return record ? [[String(key), record]] : [];
  });
}

function entryIndex(tags: Tags, key: string): number {
  const wanted = key.toUpperCase();
  return tags.findIndex((tag) => tag[0] === 3 && String(tag[1]).toUpperCase() === wanted);
}

/** Finds a dictionary's entry by its key, ignoring case. */
export function dictionaryEntry(drawing: Drawing, { tags }: DrawingRecord, key: string): DrawingRecord | undefined {
  const index = entryIndex(tags, key);
  return index < 0 ? undefined : drawing.record(String(tags[index + 1]?.[1]));
}

const lists = (record: DrawingRecord, { handle }: DrawingRecord): boolean =>
  isDictionary(record) && record.tags.some(([code, value]) => (code === 350 || code === 360) && value === handle);

const reactorsBut = ({ tags }: DrawingRecord, { handle }: DrawingRecord): Tags =>
  groupTags(tags, "ACAD_REACTORS").filter((tag) => tag[1] !== handle);

/**
 * Stores `object` in a dictionary under `key`. An object that had the key is erased. The dictionary becomes the owner, or only a
 * reactor if another dictionary holds the object.
 */
export function setDictionaryEntry(
  drawing: Drawing,
  dictionary: DrawingRecord,
  key: string,
  object: DrawingRecord,
): void {
  const replaced = removeDictionaryEntry(drawing, dictionary, key);
  if (replaced && replaced !== object) drawing.remove(replaced);
  const { tags } = dictionary;
  const ownsHard = tags.some((tag) => tag[0] === 280 && tag[1] === 1);
  const lower = key.toLowerCase();
  // This finds the tag that the new entry goes before: the next key in lower case order, or a second subclass.
  const follower = tags.findIndex(([code, value]) =>
    code === 3 ? String(value).toLowerCase() > lower : code === 100 && value !== "AcDbDictionary",
  );
  const at = follower < 0 ? xdataIndex(tags) : follower;
  drawing.update(dictionary, tags.toSpliced(at, 0, [3, key], [ownsHard ? 360 : 350, object.handle]));
  const owner = drawing.ownerOf(object);
  if (!owner || owner === dictionary || !lists(owner, object)) setOwner(drawing, object, dictionary.handle);
  else setReactors(drawing, object, [...reactorsBut(object, dictionary), [330, dictionary.handle]]);
}

function setReactors(drawing: Drawing, object: DrawingRecord, reactors: Tags): void {
  drawing.update(object, withGroup(object.tags, "ACAD_REACTORS", reactors));
}

/**
 * Removes a dictionary's entry and returns its object. Another dictionary that lists the object becomes its owner. If there is
 * none, it stays in the drawing with no owner, and so is not saved.
 */
export function removeDictionaryEntry(
  drawing: Drawing,
  dictionary: DrawingRecord,
  key: string,
): DrawingRecord | undefined {
  const index = entryIndex(dictionary.tags, key);
  if (index < 0) return undefined;
  const object = dictionaryEntry(drawing, dictionary, key);
  drawing.update(dictionary, dictionary.tags.toSpliced(index, 2));
  if (!object || lists(dictionary, object)) return object;
  const reactors = reactorsBut(object, dictionary);
  const heir = reactors
    .flatMap(([, handle]) => drawing.record(String(handle)) ?? [])
    .find((each) => lists(each, object));
  if (drawing.ownerOf(object) === dictionary) setOwner(drawing, object, heir?.handle ?? "0");
  else if (heir) setReactors(drawing, object, reactors);
  return object;
}

function setOwner(drawing: Drawing, object: DrawingRecord, owner: string): void {
  const at = ownerIndex(object.tags);
  const former = object.tags[at]?.[1];
  const others = groupTags(object.tags, "ACAD_REACTORS").filter((tag) => tag[1] !== former && tag[1] !== owner);
  const reactors: Tags = owner === "0" ? others : [[330, owner], ...others];
  drawing.update(object, withGroup(object.tags.with(at, [330, owner]), "ACAD_REACTORS", reactors));
}

/** Creates an object and stores it in a dictionary under `key`. */
export function addToDictionary(
  drawing: Drawing,
  dictionary: DrawingRecord,
  key: string,
  type: string,
  tags: Tags,
): DrawingRecord {
  const object = drawing.addObject(type, tags, dictionary);
  setDictionaryEntry(drawing, dictionary, key, object);
  return object;
}

/** Finds or creates the dictionary under `key` in `parent`, which defaults to the root dictionary. */
export function ensureDictionary(drawing: Drawing, key: string, parent = drawing.rootDictionary): DrawingRecord {
  return dictionaryEntry(drawing, parent, key) ?? addToDictionary(drawing, parent, key, "DICTIONARY", EMPTY_DICTIONARY);
}

export function extensionDictionary(drawing: Drawing, record: { readonly tags: Tags }): DrawingRecord | undefined {
  return drawing.record(stringTag(groupTags(record.tags, "ACAD_XDICTIONARY"), 360, "0"));
}

export function ensureExtensionDictionary(drawing: Drawing, record: DrawingRecord): DrawingRecord {
  const existing = extensionDictionary(drawing, record);
  if (existing) return existing;
  const dictionary = drawing.addObject("DICTIONARY", EXTENSION_DICTIONARY, record);
  drawing.update(record, withGroup(record.tags, "ACAD_XDICTIONARY", [[360, dictionary.handle]]));
  return dictionary;
}

/** Makes each dictionary own its ownerless entries. Some programs write no owners, and a reader may drop such objects. */
export function adoptEntries(drawing: Drawing): void {
  const dictionaries = [drawing.rootDictionary];
  for (const dictionary of dictionaries) {
    for (const [, object] of dictionaryEntries(drawing, dictionary)) {
      const isObject = !object.parent && object.type !== "TABLE" && object !== drawing.rootDictionary;
      if (!isObject || (ownerHandle(object.tags) ?? "0") !== "0") continue;
      drawing.update(object, withIdentity(object, object.tags, dictionary.handle));
      if (isDictionary(object)) dictionaries.push(object);
    }
  }
}

/** Finds an object in a record's extension dictionary, by the keys that lead to it. */
export function ownedObject(
  drawing: Drawing,
  record: { readonly tags: Tags },
  ...keys: string[]
): DrawingRecord | undefined {
  return keys.reduce(
    (owner, key) => owner && dictionaryEntry(drawing, owner, key),
    extensionDictionary(drawing, record),
  );
}

/** Gives an entry another key. Returns whether there was one. */
export function renameDictionaryEntry(drawing: Drawing, dictionary: DrawingRecord, from: string, to: string): boolean {
  const object = removeDictionaryEntry(drawing, dictionary, from);
  if (object) setDictionaryEntry(drawing, dictionary, to, object);
  return object !== undefined;
}

/** Takes an entry out, and erases its object. Returns whether there was one. */
export function eraseDictionaryEntry(drawing: Drawing, dictionary: DrawingRecord | undefined, key: string): boolean {
  const object = dictionary && removeDictionaryEntry(drawing, dictionary, key);
  if (object) drawing.remove(object);
  return object !== undefined;
}

function removeWithEntries(drawing: Drawing, object: DrawingRecord): void {
  for (const [, entry] of isDictionary(object) ? dictionaryEntries(drawing, object) : [])
    if (drawing.ownerOf(entry) === object) removeWithEntries(drawing, entry);
  drawing.remove(object);
}

/** Erases an object and its dictionary entry. An extension dictionary that is left empty is erased too. */
export function eraseObject(drawing: Drawing, object: DrawingRecord): void {
  const owner = drawing.ownerOf(object);
  removeWithEntries(drawing, object);
  const at = owner?.tags.findIndex(([code, value]) => (code === 350 || code === 360) && value === object.handle) ?? -1;
  if (!owner || at < 0) return;
  if (!isDictionary(owner)) drawing.update(owner, withGroup(owner.tags, "ACAD_XDICTIONARY", []));
  else {
    drawing.update(owner, owner.tags.toSpliced(at - 1, 2));
    const isNamed = owner === drawing.rootDictionary || drawing.ownerOf(owner) === drawing.rootDictionary;
    if (!isNamed && tagValue(owner.tags, 3) === undefined) eraseObject(drawing, owner);
  }
}

const VARIABLE_DICTIONARY = "AcDbVariableDictionary";
/** The system variables that a file stores in a dictionary, and not in its header. */
export const DICTIONARY_VARIABLES: readonly string[] = [
  "CANNOSCALE",
  "CMLEADERSTYLE",
  "CTABLESTYLE",
  "DIMLAYER",
  "MSLTSCALE",
  "WIPEOUTFRAME",
];

/** Copies the `DICTIONARY_VARIABLES` that were set into their dictionary, so that a save keeps them. */
export function storeDictionaryVariables(drawing: Drawing): void {
  for (const name of drawing.version < R2000 ? [] : DICTIONARY_VARIABLES) {
    const value = drawing.variables.get(name)?.toString();
    if (value === undefined) continue;
    const dictionary = ensureDictionary(drawing, VARIABLE_DICTIONARY);
    const entry = dictionaryEntry(drawing, dictionary, name);
    const tags = tagList([100, "DictionaryVariables"], [280, 0], [1, value]);
    if (!entry) addToDictionary(drawing, dictionary, name, "DICTIONARYVAR", tags);
    else if (tagValue(entry.tags, 1) !== value) drawing.update(entry, withTag(entry.tags, 1, value));
  }
}

/** Reads a system variable from the dictionary in which the file stores it. */
export function storedVariable(drawing: Drawing, name: string): string | undefined {
  const dictionary = dictionaryEntry(drawing, drawing.rootDictionary, VARIABLE_DICTIONARY);
  return tagValue((dictionary && dictionaryEntry(drawing, dictionary, name))?.tags ?? [], 1)?.toString();
}

/** Returns the current value of one of the `DICTIONARY_VARIABLES`: the one set since opening, or else the stored one. */
export const dictionaryVariable = (drawing: Drawing, name: string): string | undefined =>
  drawing.variables.get(name)?.toString() ?? storedVariable(drawing, name);
