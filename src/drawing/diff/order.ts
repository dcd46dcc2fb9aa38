/** The fewest positions to take out of a list of ranks so that the rest rise. */
export function outOfOrder(ranks: readonly number[]): number[] {
  // For each length, the position that ends the rising run of that length with the lowest last rank.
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
