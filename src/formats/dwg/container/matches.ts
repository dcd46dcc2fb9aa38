// Finds repeated bytes for DWG's two compressions. Both are LZ77, and differ only in how they encode a match.

/** A run of bytes that repeats an earlier one. */
export interface Match {
  readonly position: number;
  readonly length: number;
  readonly distance: number;
}

/** The greatest distance at which a match of only three bytes saves any space. */
const NEAR = 0x200;
const HASH_BITS = 15;
/** How many earlier places with the same hash are tried. More would gain about one percent, at twice the time. */
const CANDIDATES = 8;
/** For a long match, only this many of its last positions are added to the hash table. */
const REMEMBERED = 16;

/** Finds matches greedily, in order. None starts before `first`, as each format begins with a few literal bytes. */
export function findMatches(data: Buffer, first: number, maxDistance: number, maxLength: number): Match[] {
  const latest = new Int32Array(1 << HASH_BITS).fill(-1);
  const earlier = new Int32Array(data.length);
  const lastStart = data.length - 4;
  const remember = (position: number): number => {
    const hash = Math.imul(data.readInt32LE(position) & 0xffffff, 0x9e3779b1) >>> (32 - HASH_BITS);
    const previous = latest[hash] as number;
    earlier[position] = previous;
    latest[hash] = position;
    return previous;
  };
  const matches: Match[] = [];
  for (let position = 0; position <= lastStart; ) {
    let candidate = remember(position);
    let length = 0;
    let distance = 0;
    const longest = position < first ? 0 : Math.min(maxLength, data.length - position);
    for (let tries = CANDIDATES; tries > 0 && candidate >= 0 && position - candidate <= maxDistance; tries--) {
      if (length < longest && data[candidate + length] === data[position + length]) {
        let same = 0;
        while (same < longest && data[candidate + same] === data[position + same]) same++;
        if (same > length) {
          length = same;
          distance = position - candidate;
        }
      }
      candidate = earlier[candidate] as number;
    }
    if (length < (distance <= NEAR ? 3 : 4)) {
      position++;
      continue;
    }
    matches.push({ position, length, distance });
    const end = position + length;
    for (position = Math.max(position + 1, end - REMEMBERED); position < end; position++) {
      if (position <= lastStart) remember(position);
    }
  }
  return matches;
}
