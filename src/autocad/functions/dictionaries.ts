import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/drawing.ts";
import {
  dictionaryEntry,
  isDictionary,
  removeDictionaryEntry,
  renameDictionaryEntry,
  setDictionaryEntry,
} from "../../drawing/structure/dictionaries.ts";
import { expectString } from "../../lisp/arguments.ts";
import type { Builtin, BuiltinTable } from "../../lisp/builtins.ts";
import { isValidTableName } from "../../lisp/library/strings.ts";
import type { Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import { formerOwners } from "../entities/shown.ts";
import { provideStandardDictionary } from "../entities/standard-dictionaries.ts";
import { entityList } from "../entities/view.ts";
import { enameOf, expectEname } from "../objects.ts";
import type { Session } from "../session.ts";

/** Matches the dictionaries that AutoCAD adds, with their standard entries, to any drawing that it opens. */
const ALWAYS_PRESENT = /^ACAD_(TABLESTYLE|MLEADERSTYLE|SCALELIST|MATERIAL|VISUALSTYLE)$/i;

/** The position that `dictnext` has reached in the tags of each dictionary. */
class Cursors {
  readonly next = new Map<DrawingRecord, number>();
}

/** A dictionary key follows the rule for table names, except that it may start with a star. */
export const isValidKey = (key: string): boolean => isValidTableName(key.replace(/^\*/, "_"));

function dictionaryOf({ drawing }: Session, ename: Value): DrawingRecord | undefined {
  const record = drawing.record(expectEname(ename).handle);
  return record && isDictionary(record) ? record : undefined;
}

/** Defines a dictionary function that returns its last argument, unless `write` returns a reason why it failed. */
function writing(
  name: string,
  write: (session: Session, dictionary: DrawingRecord, a: Value, b: Value) => string | undefined,
): Builtin {
  return cad(3, 3, (session, ename, a, b) => {
    const dictionary = dictionaryOf(session, ename);
    const failure = dictionary ? write(session, dictionary, a, b) : messages().autocad.notDictionary;
    return failure ? session.noteFailure(messages().autocad.returnedNil(name, failure)) : b;
  });
}

export const dictionaryFunctions: BuiltinTable = {
  namedobjdict: cad(0, 0, ({ drawing }) => enameOf(drawing.rootDictionary), { repeatable: true }),
  dictsearch: cad(2, 3, (session, ename, name, setNext = null) => {
    const { drawing } = session;
    const dictionary = dictionaryOf(session, ename);
    const key = expectString(name);
    if (dictionary === drawing.rootDictionary) provideStandardDictionary(drawing, key);
    const object = dictionary && dictionaryEntry(drawing, dictionary, key);
    if (!object && dictionary === drawing.rootDictionary && ALWAYS_PRESENT.test(key))
      throw new Unsupported(...messages().autocad.missingDictionary(key));
    if (!object) return null;
    if (setNext !== null) {
      const next = dictionary.tags.findLastIndex(([code, handle]) => code >= 350 && handle === object.handle) + 1;
      session.state(Cursors).next.set(dictionary, next);
    }
    return entityList(drawing, object);
  }),
  dictnext: cad(1, 2, (session, ename, rewind = null) => {
    const dictionary = dictionaryOf(session, ename);
    if (!dictionary) return null;
    const cursors = session.state(Cursors).next;
    const { tags } = dictionary;
    for (let at = rewind === null ? (cursors.get(dictionary) ?? 0) : 0; at < tags.length; at++) {
      cursors.set(dictionary, at + 1);
      const object = tags[at]?.[0] === 3 && session.drawing.record(String(tags[at + 1]?.[1]));
      if (object) return entityList(session.drawing, object);
    }
    return null;
  }),
  dictadd: writing("dictadd", ({ drawing }, dictionary, key, ename) => {
    const name = expectString(key);
    const object = drawing.record(expectEname(ename).handle);
    if (!isValidKey(name)) return messages().autocad.invalidKey(name);
    if (dictionaryEntry(drawing, dictionary, name)) return messages().autocad.keyExists(name);
    if (!object || object.parent || object.type === "TABLE" || object === dictionary)
      return messages().autocad.notNewObject;
    const owner = object === drawing.rootDictionary ? object : drawing.ownerOf(object);
    if (owner && owner !== dictionary && (isDictionary(object) || !isDictionary(owner)))
      throw new Unsupported(messages().autocad.secondOwner);
    setDictionaryEntry(drawing, dictionary, name, object);
  }),
  dictrename: writing("dictrename", ({ drawing }, dictionary, from, to) => {
    const [oldName, newName] = [expectString(from), expectString(to)];
    if (!dictionaryEntry(drawing, dictionary, oldName)) return messages().autocad.noKey(oldName);
    if (/^ACAD/i.test(oldName)) return messages().autocad.cannotRename(oldName);
    if (!isValidKey(newName) || dictionaryEntry(drawing, dictionary, newName))
      return messages().autocad.keyUnusable(newName);
    renameDictionaryEntry(drawing, dictionary, oldName, newName);
  }),
  dictremove: cad(2, 2, (session, ename, key) => {
    const dictionary = dictionaryOf(session, ename);
    const object = dictionary && removeDictionaryEntry(session.drawing, dictionary, expectString(key));
    if (object) formerOwners.set(object, dictionary.handle);
    return enameOf(object);
  }),
};
