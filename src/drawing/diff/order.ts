/** Returns the fewest positions to remove from a list of numbers so that the rest are in rising order. */
export function outOfOrder(ranks: readonly number[]): number[] {
  // `ends[n]` is the position of the smallest number that can end a rising subsequence of length n + 1.
  const ends: number[] = [];
  const previous = ranks.map((rank, position) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ranks[ends[middle] ?? 0] ?? 0) < rank) low = middle + 1;
      else high = middle;
    }
    ends[low] = position;
    return ends[low - 1];
  });
  const moved = new Set(ranks.keys());
  for (let kept = ends.at(-1); kept !== undefined; kept = previous[kept]) moved.delete(kept);
  return [...moved];
}
