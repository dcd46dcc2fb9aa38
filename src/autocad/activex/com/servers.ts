import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { Cons, Real, toArray, type Value } from "../../../lisp/values.ts";
import { COLOR } from "../color.ts";
import { newDatabase } from "../objects/other-drawings.ts";
import {
  action,
  automationError,
  ComClass,
  type Context,
  getter,
  method,
  property,
  type Reader,
  VlaObject,
} from "./com.ts";
import { EXPLORER, HTML_FILE, SCRIPT_SHELL } from "./desktop.ts";
import { FILE_SYSTEM } from "./file-system.ts";
import { integer } from "./readers.ts";
import { newRegExp } from "./regexp.ts";
import { arrayVariant, comBool, requireVariant, type Variant, VB } from "./variant.ts";

interface Dictionary {
  /** The entries of a Scripting.Dictionary, keyed by `keyOf`, in the order in which they were added. */
  entries: Map<unknown, { key: Variant; item: Variant }>;
  compareMode: number;
}

/** Reads any value that COM can carry. Under `vlax-invoke`, a list becomes an array. */
const anything: Reader<Variant> = (value = null, call) => {
  if (!call.plain || !(value instanceof Cons)) return requireVariant(value);
  const items = toArray(value).map((item) => anything(item, call));
  return arrayVariant(VB.variant, items);
};

function keyOf({ compareMode }: Dictionary, { value }: Variant): unknown {
  if (typeof value === "string") return compareMode ? value.toUpperCase() : value;
  if (value instanceof VlaObject) return value.com.traits.identity ? value.identity : value.com;
  return value instanceof Real ? value.value : value;
}

function setItem(dictionary: Dictionary, key: Variant, item: Variant): void {
  const id = keyOf(dictionary, key);
  dictionary.entries.set(id, { key: dictionary.entries.get(id)?.key ?? key, item });
}

const has = (dictionary: Dictionary, key: Variant): boolean => dictionary.entries.has(keyOf(dictionary, key));
const column = ({ entries }: Dictionary, part: "key" | "item"): Value[] =>
  [...entries.values()].map((entry) => entry[part]);
const duplicateKey = () => automationError("This key is already associated with an element of this collection");

const DICTIONARY = new ComClass<Dictionary>(
  "IDictionary",
  {
    Count: getter(({ entries }) => entries.size),
    CompareMode: property(
      integer,
      ({ compareMode }) => compareMode,
      (self, mode) => {
        if (self.entries.size > 0)
          throw automationError("Invalid procedure call or argument", messages().activex.compareMode);
        self.compareMode = mode;
      },
    ),
    Item: {
      get: action([anything], (self: Dictionary, key) => {
        // As in Scripting.Dictionary, reading a key that is missing adds it.
        if (!has(self, key)) setItem(self, key, requireVariant(null));
        return self.entries.get(keyOf(self, key))!.item;
      }),
      put: action([anything, anything], setItem),
    },
    Key: {
      put: action([anything, anything], (self: Dictionary, from, to) => {
        if (!has(self, from)) throw automationError("Element not found");
        if (has(self, to)) throw duplicateKey();
        const entries = [...self.entries];
        self.entries.clear();
        for (const [id, { key, item }] of entries) setItem(self, id === keyOf(self, from) ? to : key, item);
      }),
    },
    Add: method([anything, anything], (self, key, item) => {
      if (has(self, key)) throw duplicateKey();
      setItem(self, key, item);
    }),
    Exists: method([anything], (self, key) => comBool(has(self, key))),
    Keys: method([], (self) => arrayVariant(VB.variant, column(self, "key"))),
    Items: method([], (self) => arrayVariant(VB.variant, column(self, "item"))),
    Remove: method([anything], (self, key) => {
      if (!self.entries.delete(keyOf(self, key))) throw automationError("Element not found");
    }),
    RemoveAll: method([], ({ entries }) => entries.clear()),
  },
  { identity: (self) => self, items: (self) => column(self, "key") },
);

const SERVERS: readonly [name: RegExp, create: (context: Context, name: string) => Value][] = [
  [/^ObjectDBX\.AxDbDocument(\.\d+)?$/i, newDatabase],
  [/^Scripting\.FileSystemObject$/i, (context) => FILE_SYSTEM.wrap(context)],
  [/^WScript\.Shell(\.1)?$/i, (context) => SCRIPT_SHELL.wrap(context)],
  [/^Shell\.Application$/i, (context) => EXPLORER.wrap(context)],
  [/^htmlfile$/i, (context) => HTML_FILE.wrap(context)],
  [/^VBScript\.RegExp$/i, newRegExp],
  [/^Scripting\.Dictionary$/i, () => DICTIONARY.wrap({ entries: new Map(), compareMode: 0 })],
  [/^(AutoCAD|BricscadDb|ZWCAD|GstarCAD)\.(Acad)?[AZG]cCmColor(\.\d+)?$/i, () => COLOR.wrap({ index: 256 })],
];

/** Returns a description of the missing feature if the engine has no COM server of this name. */
export function missingServer(name: string): string | undefined {
  return SERVERS.some(([pattern]) => pattern.test(name)) ? undefined : messages().activex.server(name);
}

export function createServer(context: Context, name: string): Value {
  const server = SERVERS.find(([pattern]) => pattern.test(name));
  if (!server) throw new Unsupported(messages().activex.server(name));
  return server[1](context, name);
}
