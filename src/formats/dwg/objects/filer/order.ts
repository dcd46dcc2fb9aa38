// Sorts decoded tags into DXF order, which often differs from the order of the fields in a DWG.
import { HIGHEST_CODE } from "../../../group-codes.ts";
import type { Tag } from "../../../tags.ts";

export interface Order {
  /** The position of each group code in the order, from 1, or 0 if it is not listed. */
  readonly ranks: Uint8Array;
  readonly markers: readonly { readonly rank: number; readonly tag: Tag }[];
}

const orders = new Map<string, Order>();
/** Up to this many tags are sorted by insertion, which is quickest for the few of an ordinary entity. */
const FEW_TAGS = 48;
/** The rank of unlisted codes that come before any listed one. It puts them just after the order's first word, whose rank is 1. */
const AFTER_FIRST_WORD = 2;
const fewRanks = new Int32Array(FEW_TAGS);

export function orderOf(template: string): Order {
  const known = orders.get(template);
  if (known) return known;
  const ranks = new Uint8Array(HIGHEST_CODE + 1);
  const markers: Order["markers"][number][] = [];
  for (const [index, word] of template.trim().split(/\s+/).entries()) {
    if (/^\d+$/.test(word)) ranks[Number(word)] = 2 * index + 1;
    else markers.push({ rank: 2 * index + 1, tag: [100, word] });
  }
  const order = { ranks, markers };
  orders.set(template, order);
  return order;
}

/** Sorts the tags from `start` on, and inserts the order's subclass markers among them. */
export function arrange(tags: Tag[], start: number, order: Order): void {
  const count = tags.length - start + order.markers.length;
  const ranks = count > FEW_TAGS ? new Int32Array(count) : fewRanks;
  let isSorted = true;
  let next = 0;
  for (let rank = 0; start + next < tags.length; next++) {
    const own = order.ranks[(tags[start + next] as Tag)[0]] || rank || AFTER_FIRST_WORD;
    isSorted &&= own >= rank;
    ranks[next] = rank = own;
  }
  if (count > FEW_TAGS && !isSorted) {
    const ranked = tags.splice(start).map((tag, index) => ({ tag, rank: ranks[index] as number }));
    for (const [index, { tag, rank }] of ranked.sort((a, b) => a.rank - b.rank).entries()) {
      tags.push(tag);
      ranks[index] = rank;
    }
    isSorted = true;
  }
  const sorted = isSorted ? next : 1;
  for (const { rank, tag } of order.markers) {
    ranks[next++] = rank;
    tags.push(tag);
  }
  for (next = sorted; next < count; next++) {
    const rank = ranks[next] as number;
    const tag = tags[start + next] as Tag;
    let place = next;
    for (; place > 0 && (ranks[place - 1] as number) > rank; place--) {
      ranks[place] = ranks[place - 1] as number;
      tags[start + place] = tags[start + place - 1] as Tag;
    }
    ranks[place] = rank;
    tags[start + place] = tag;
  }
}
