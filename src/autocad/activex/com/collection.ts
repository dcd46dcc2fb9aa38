import { messages } from "../../../base/messages/messages.ts";
import type { Value } from "../../../lisp/values.ts";
import { IndexedSet } from "../../indexed-set.ts";
import { automationError, getter, keyNotFound, type Members, method, undescribedError } from "./com.ts";
import { index } from "./readers.ts";

export interface Collection<Self, Item> {
  all(self: Self): Item[] | IndexedSet<Item>;
  named?(self: Self, name: string): Item | undefined;
  wrap(self: Self, item: Item): Value;
}

/** Defines an ActiveX collection: its `Count` and `Item` members, and the iteration that `vlax-for` uses. */
export function collection<Self, Item>({ all, named, wrap }: Collection<Self, Item>) {
  const indexed = (self: Self): IndexedSet<Item> => {
    const items = all(self);
    return Array.isArray(items) ? new IndexedSet(items) : items;
  };
  const members: Members<Self> = {
    Count: getter((self) => indexed(self).size),
    Item: method([index], (self, key) => {
      const item = typeof key === "string" ? named?.(self, key) : indexed(self).at(key);
      if (item !== undefined) return wrap(self, item);
      throw typeof key === "string"
        ? keyNotFound(messages().activex.noSuchKey(key))
        : undescribedError(messages().activex.noSuchItem(key));
    }),
  };
  const items = (self: Self): Value[] => Array.from(indexed(self).all(), (item) => wrap(self, item));
  return { members, items };
}

/** Returns the item at an index that Lisp code gave, or raises an ActiveX error if there is none. */
export function at<Item>(items: readonly Item[], index: number): Item {
  const item = items[index];
  if (item === undefined) throw automationError("Invalid index", messages().activex.indexRange(items.length - 1));
  return item;
}
