/** Returns a list's item, and throws if it is missing, so that a bug fails here rather than spreading as NaN. */
export function itemAt<Item>(list: ArrayLike<Item>, index: number): Item {
  const item = list[index];
  if (item === undefined) throw new RangeError(`A list of ${list.length} has no item ${index}.`);
  return item;
}

export const firstOf = <Item>(list: ArrayLike<Item>): Item => itemAt(list, 0);
export const lastOf = <Item>(list: ArrayLike<Item>): Item => itemAt(list, list.length - 1);

export const without = <Item>(items: readonly Item[], unwanted: readonly Item[]): Item[] =>
  items.filter((item) => !unwanted.includes(item));

/** Returns a map's value for a key, first storing what `make` returns if there is none. */
export function entryOf<Key, Value>(
  map: Pick<Map<Key, Value>, "get"> & { set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  const made = make();
  map.set(key, made);
  return made;
}

/** Groups items by key, keeping their order. This is `Map.groupBy`, which Node 20 lacks. */
export function groupedBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) entryOf(groups, keyOf(item), () => []).push(item);
  return groups;
}

export const groupBy = <Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[][] => [
  ...groupedBy(items, keyOf).values(),
];

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Counts how often each item occurs, in the order of their first occurrence. */
export function countsOf<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name);
export const handlesOf = (items: readonly { handle: string }[]): string[] => items.map(({ handle }) => handle);
