import type { Tag, Tags, TagValue } from "../../../tags.ts";
import { BitWriter } from "../../bits/writer.ts";
import type { ObjectContext, Structure } from "../types.ts";
import { type BitCode, Filer, type ItemBounds, type Streams, type Unshown } from "./filer.ts";
import { TagPool } from "./tag-pool.ts";

/** Turns an object's tags into bits. */
export class WritingFiler extends Filer implements Streams<BitWriter> {
  override readonly reading = false;
  override readonly remembers: boolean;
  readonly data = new BitWriter();
  readonly strings: BitWriter;
  readonly handles = new BitWriter();
  readonly lost: Tag[] = [];
  private pool: TagPool;
  private readonly unshown: Unshown | undefined;
  private readonly recalled = new Map<string, number>();

  constructor(context: ObjectContext, handle: string, tags: Tags, structure: Structure, unshown?: Unshown) {
    super(context, handle, structure);
    this.strings = this.release >= 2007 ? new BitWriter() : this.data;
    this.pool = new TagPool(tags);
    this.unshown = unshown;
    this.remembers = unshown !== undefined;
  }

  override store<Value>(code: BitCode<Value>, value: Value): Value {
    code.write(this, value);
    return value;
  }

  override hidden<Value>(code: BitCode<Value>, name: string, usual = code.empty): Value {
    return this.store(code, this.recall<Value>(name) ?? usual);
  }

  override choice<Value>(code: BitCode<Value>, name: string, choose: (original: Value | undefined) => Value): Value {
    return this.store(code, choose(this.recall<Value>(name)));
  }

  override take(code: number): TagValue | undefined {
    return this.pool.take(code)?.[1];
  }

  override peek(code: number): TagValue | undefined {
    return this.pool.peek(code)?.[1];
  }

  override nextCode(): number | undefined {
    return this.pool.next()?.[0];
  }

  override takeLast(code: number): TagValue | undefined {
    return this.pool.takeLast(code)?.[1];
  }

  override takeRun(codes: readonly number[]): (TagValue | undefined)[] {
    const [first = 0] = codes;
    // If the first code repeats, the others are sought only up to its next occurrence. Otherwise they may be anywhere.
    const pool = this.pool.isRepeated(first) ? this.pool.item({ start: first }) : this.pool;
    return codes.map((code) => pool.take(code)?.[1]);
  }

  override count(code: number): number {
    return this.pool.count(code);
  }

  override takeRest(): Tags {
    return this.pool.takeRest();
  }

  override lose(tag: Tag): void {
    this.lost.push(tag);
  }

  override show(): void {}

  override order(): void {}

  private from(pool: TagPool, part: () => void): void {
    const outer = this.pool;
    this.pool = pool;
    part();
    this.pool = outer;
  }

  override aside(part: () => void, source?: Tags): Tags {
    this.from(source ? new TagPool(source) : this.pool, part);
    return [];
  }

  override within(bounds: string | ItemBounds, part: () => void): void {
    this.from(typeof bounds === "string" ? this.pool.subclass(bounds) : this.pool.item(bounds), part);
  }

  override repeat(count: number, item: (index: number) => void, bounds?: ItemBounds): void {
    for (let index = 0; index < count; index++) {
      if (bounds) this.within(bounds, () => item(index));
      else item(index);
    }
  }

  override remember(): void {}

  override recall<Value>(name: string): Value | undefined {
    const values = this.unshown?.get(name);
    if (!values) return undefined;
    const index = this.recalled.get(name) ?? 0;
    this.recalled.set(name, index + 1);
    return values[index] as Value | undefined;
  }
}
