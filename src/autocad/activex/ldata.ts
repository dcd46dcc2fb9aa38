import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/drawing.ts";
import {
  addToDictionary,
  dictionaryEntries,
  dictionaryEntry,
  ensureDictionary,
  ensureExtensionDictionary,
  eraseDictionaryEntry,
  extensionDictionary,
} from "../../drawing/structure/dictionaries.ts";
import { subclassTags, type Tag, type Tags, tagValues } from "../../formats/tags.ts";
import { badType, expectName } from "../../lisp/arguments.ts";
import { type BuiltinTable, builtin } from "../../lisp/builtins.ts";
import { LispError } from "../../lisp/errors.ts";
import { prin1 } from "../../lisp/printer.ts";
import { readFirst } from "../../lisp/syntax/reader.ts";
import {
  bool,
  Cons,
  fromArray,
  LispFunction,
  LispObject,
  Real,
  sym,
  tailOf,
  toArray,
  type Value,
} from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import { isValidKey } from "../functions/dictionaries.ts";
import { Ename } from "../objects.ts";
import type { Session } from "../session.ts";
import { contextOf } from "./classes.ts";
import { hostRecordOf, objectOf, VlaObject } from "./com/com.ts";
import { requireUnlocked } from "./record.ts";

// Ldata (Lisp data kept in a drawing) stores each value in a VLO-VL object, as printed text in pieces. Reals and handles go in
// separate groups, and a placeholder such as (&VLO-R . 0) stands for each in the text.
const TYPE = "VLO-VL";
const MARKER = "vlo_VL";
const [REAL, ENAME, OBJECT] = [sym("&VLO-R"), sym("&VLO-E"), sym("&VLO-O")];
const [REAL_CODE, HANDLE_CODE] = [40, 340];

function handleOf(value: Value): string | undefined {
  return value instanceof Ename ? value.handle : value instanceof VlaObject ? hostRecordOf(value)?.handle : undefined;
}

/** Prints a Lisp value for storing, or returns undefined if it cannot be stored. Its reals and handles go in `extras`. */
function serialize(value: Value, extras: Tag[]): string | undefined {
  const standIn = (kind: Value, tag: Tag): string => prin1(new Cons(kind, extras.push(tag) - 1));
  if (value instanceof Real) return standIn(REAL, [REAL_CODE, value.value]);
  if (value instanceof Cons) {
    const parts = [...toArray(value), tailOf(value)].map((item) => serialize(item, extras));
    return parts.includes(undefined)
      ? undefined
      : `(${parts.slice(0, -1).join(" ")}${tailOf(value) === null ? "" : ` . ${parts.at(-1)}`})`;
  }
  const handle = handleOf(value);
  if (handle) return standIn(value instanceof Ename ? ENAME : OBJECT, [HANDLE_CODE, handle]);
  return value instanceof LispObject || value instanceof LispFunction ? undefined : prin1(value);
}

function storedValue(session: Session, { tags }: DrawingRecord): Value {
  const own = subclassTags(tags, MARKER);
  const extras = own.filter(([code]) => code === REAL_CODE || code === HANDLE_CODE);
  const isStandIn = ({ car, cdr }: Cons): boolean =>
    (car === REAL || car === ENAME || car === OBJECT) && typeof cdr === "number";
  const revive = (value: Value): Value => {
    const items: Value[] = [];
    let rest = value;
    for (; rest instanceof Cons && !isStandIn(rest); rest = rest.cdr) items.push(revive(rest.car));
    return fromArray(items, rest instanceof Cons ? extraValue(rest) : rest);
  };
  const extraValue = ({ car: kind, cdr: index }: Cons): Value => {
    const extra = extras[index as number]?.[1];
    if (extra === undefined) throw new Unsupported(messages().activex.ldataForm);
    if (kind === REAL) return new Real(Number(extra));
    const record = session.drawing.recordEvenIfErased(String(extra));
    return !record ? null : kind === ENAME ? new Ename(record.handle) : objectOf(contextOf(session), record);
  };
  return revive(readFirst(tagValues(own, 300).join("")));
}

function ownerOf({ drawing }: Session, holder: Value): DrawingRecord {
  const record = drawing.record(handleOf(holder) ?? "0");
  if (!record) throw badType("must be VLA-OBJECT/lentity or dictionary name:", holder);
  return record;
}

/** Finds the dictionary that holds ldata: the drawing's dictionary of a given name, or an object's extension dictionary. */
function dictionaryOf(session: Session, holder: Value): DrawingRecord | undefined {
  const { drawing } = session;
  if (typeof holder === "string") return dictionaryEntry(drawing, drawing.rootDictionary, holder);
  if (drawing.recordEvenIfErased(handleOf(holder) ?? "0")?.erased) return undefined;
  return extensionDictionary(drawing, ownerOf(session, holder));
}

function entryOf(session: Session, holder: Value, key: Value): DrawingRecord | undefined {
  const dictionary = dictionaryOf(session, holder);
  const name = expectName(key);
  const entry = dictionary && dictionaryEntry(session.drawing, dictionary, name);
  return entry?.type === TYPE ? entry : undefined;
}

function put(session: Session, holder: Value, key: Value, value: Value): Value {
  const { drawing } = session;
  const extras: Tag[] = [];
  const written = serialize(value, extras);
  if (written === undefined) throw new LispError(`Visual LISP: Illegal import/export object ${prin1(value)}`);
  const name = expectName(key);
  if (typeof holder !== "string") requireUnlocked(contextOf(session), ownerOf(session, holder));
  else if (!isValidKey(holder)) throw new LispError(`can't create dictionary: ${prin1(holder)}`);
  if (!isValidKey(name)) {
    const message = messages().activex.ldataKey(name);
    session.reportError("silent-failure", message, messages().activex.useLettersAndDigits);
    return value;
  }
  const dictionary =
    dictionaryOf(session, holder) ??
    (typeof holder === "string"
      ? ensureDictionary(drawing, holder)
      : ensureExtensionDictionary(drawing, ownerOf(session, holder)));
  const pieces = Array.from(written.match(/.{1,250}/gsu) ?? [], (piece): Tag => [300, piece]);
  const data: Tags = value === null ? [[91, 0]] : [[91, written.length], [92, extras.length], ...extras, ...pieces];
  addToDictionary(drawing, dictionary, name, TYPE, [[100, MARKER], [90, -64512], ...data]);
  return value;
}

export const ldataFunctions: BuiltinTable = {
  "vlax-ldata-put": cad(3, 4, put, { guessed: true }),
  "vlax-ldata-get": cad(2, 4, (session, holder, key, fallback = null) => {
    const entry = entryOf(session, holder, key);
    return entry ? storedValue(session, entry) : fallback;
  }),
  "vlax-ldata-list": cad(1, 2, (session, holder) => {
    const dictionary = dictionaryOf(session, holder);
    const entries = dictionary
      ? dictionaryEntries(session.drawing, dictionary).filter(([, { type }]) => type === TYPE)
      : [];
    return fromArray(entries.reverse().map(([key, entry]) => new Cons(key, storedValue(session, entry))));
  }),
  "vlax-ldata-delete": cad(2, 3, (session, holder, key) => {
    if (!entryOf(session, holder, key)) return null;
    eraseDictionaryEntry(session.drawing, dictionaryOf(session, holder), expectName(key));
    return bool(true);
  }),
  "vlax-ldata-test": builtin(1, 2, (_, value) => bool(serialize(value, []) !== undefined)),
};
