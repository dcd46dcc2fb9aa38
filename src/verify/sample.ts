export const MOST_TRIED = 20;

/** Samples a list that is too long: the first item, the last, one of each kind, and a seeded choice of the rest. */
export function sampleOf<Item>(
  items: readonly Item[],
  kindOf: (item: Item) => string = () => "",
  most = MOST_TRIED,
): Item[] {
  if (items.length <= most) return [...items];
  const firstOfKind = new Map(items.map((item, index) => [kindOf(item), index] as const).reverse());
  const chosen = new Set([0, items.length - 1, ...firstOfKind.values()]);
  for (let seed = items.length; chosen.size < most; ) {
    seed = (seed * 48_271) % 2_147_483_647;
    chosen.add(seed % items.length);
  }
  return [...chosen].sort((a, b) => a - b).map((index) => items[index]!);
}

/** Makes a generator of random numbers from 0 up to 1. The same seed gives the same numbers. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed, 2_654_435_761) >>> 0;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}
