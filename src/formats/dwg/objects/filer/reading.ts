import type { Tag, Tags, TagValue } from "../../../tags.ts";
import { impossibleValue } from "../../bits/malformed.ts";
import type { BitReader } from "../../bits/reader.ts";
import type { ObjectContext } from "../types.ts";
import { type BitCode, Filer, type ItemBounds, type Streams, type Unshown } from "./filer.ts";

import { arrange, type Order, orderOf } from "./order.ts";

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
  /** How many more list items may be read. It starts at the object's size in bits, so a damaged count cannot loop long. */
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

  override choice<Value>(code: BitCode<Value>, name: string): Value {
    const value = code.read(this);
    if (this.unshown) this.remember(name, value);
    return value;
  }

  override hidden<Value>(code: BitCode<Value>, name: string): Value {
    return this.choice(code, name);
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
