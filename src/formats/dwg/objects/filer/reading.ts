import type { Tag, Tags, TagValue } from "../../../tags.ts";
import { impossibleValue } from "../../bits/malformed.ts";
import type { BitReader } from "../../bits/reader.ts";
import type { ObjectContext } from "../types.ts";
import { type BitCode, Filer, type ItemBounds, type Streams, type Unshown } from "./filer.ts";

interface Order {
  /** The place of each listed code, from 1. */
  readonly ranks: readonly (number | undefined)[];
  readonly markers: readonly (readonly [rank: number, tag: Tag])[];
}

const orders = new Map<string, Order>();
/** Up to this many tags are sorted by insertion, which is quickest for the few of an ordinary entity. */
const FEW_TAGS = 48;

function orderOf(template: string): Order {
  const known = orders.get(template);
  if (known) return known;
  const ranks: number[] = [];
  const markers: [number, Tag][] = [];
  for (const [index, word] of template.trim().split(/\s+/).entries()) {
    if (/^\d+$/.test(word)) ranks[Number(word)] = index + 1;
    else markers.push([index + 1, [100, word]]);
  }
  orders.set(template, { ranks, markers });
  return { ranks, markers };
}

/** Sorts the tags from `start` on, among which it puts the order's markers. */
function arrange(tags: Tag[], start: number, order: Order): void {
  const ranks: number[] = [];
  for (let index = start, rank = 1; index < tags.length; index++) {
    rank = order.ranks[(tags[index] as Tag)[0]] ?? rank;
    ranks.push(rank + 0.5);
  }
  for (const marker of order.markers) {
    ranks.push(marker[0]);
    tags.push(marker[1]);
  }
  if (ranks.length > FEW_TAGS) {
    const ranked = tags.splice(start).map((tag, index) => ({ tag, rank: ranks[index] as number }));
    for (const { tag } of ranked.sort((a, b) => a.rank - b.rank)) tags.push(tag);
    return;
  }
  for (let next = 1; next < ranks.length; next++) {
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

/** Turns an object's bits into tags. */
export class ReadingFiler extends Filer implements Streams<BitReader> {
  override readonly reading = true;
  override readonly remembers: boolean;
  readonly data: BitReader;
  readonly strings: BitReader;
  readonly handles: BitReader;
  tags: Tag[] = [];
  unshown: Unshown | undefined;
  private pendingOrder: Order | undefined = undefined;
  private orderStart = 0;
  /** No list has more items than the object has bits, which bounds the work that damaged counts can cause. */
  private itemsLeft: number;

  constructor(context: ObjectContext, handle: string, streams: Streams<BitReader>, unshown?: Unshown) {
    super(context, handle, {});
    this.data = streams.data;
    this.strings = streams.strings;
    this.handles = streams.handles;
    this.unshown = unshown;
    this.remembers = unshown !== undefined;
    this.itemsLeft = streams.handles.end - streams.data.position;
  }

  override store<Value>(code: BitCode<Value>): Value {
    return code.read(this);
  }

  override take(): undefined {}

  override peek(): undefined {}

  override nextCode(): undefined {}

  override takeLast(): undefined {}

  override takeRun(): [] {
    return [];
  }

  override count(): number {
    return 0;
  }

  override takeRest(): Tags {
    return [];
  }

  override lose(): void {}

  override show(code: number, value: TagValue): void {
    this.tags.push([code, value]);
  }

  override order(template?: string): void {
    if (this.pendingOrder) arrange(this.tags, this.orderStart, this.pendingOrder);
    this.pendingOrder = template === undefined ? undefined : orderOf(template);
    this.orderStart = this.tags.length;
  }

  override aside(part: () => void): Tags {
    const { tags, pendingOrder, orderStart } = this;
    const shown: Tag[] = [];
    this.tags = shown;
    this.pendingOrder = undefined;
    part();
    this.order();
    this.tags = tags;
    this.pendingOrder = pendingOrder;
    this.orderStart = orderStart;
    return shown;
  }

  override within(_bounds: string | ItemBounds, part: () => void): void {
    part();
  }

  override repeat(count: number, item: (index: number) => void): void {
    this.itemsLeft -= count;
    if (count < 0 || this.itemsLeft < 0) throw impossibleValue(count);
    for (let index = 0; index < count; index++) item(index);
  }

  override remember(name: string, value: unknown): void {
    if (!this.unshown) return;
    const values = this.unshown.get(name);
    if (values) values.push(value);
    else this.unshown.set(name, [value]);
  }

  override recall(): undefined {}
}
