// A layout describes a DWG object once, as calls on a filer. With a reading filer they turn bits into tags, and with a writing
// one, tags into bits. A layout `take`s a value from the tags (nothing, when reading), `store`s it (which returns what the bits
// say), and then `show`s it as a tag (which does nothing when writing).
import type { Vec3 } from "../../../../geometry/vector.ts";
import { type Tag, type Tags, type TagValue, XDATA_START } from "../../../tags.ts";
import type { BitReader } from "../../bits/reader.ts";
import type { BitWriter } from "../../bits/writer.ts";
import type { ObjectContext, Structure } from "../types.ts";

/** The stored values of an object that have no DXF tag, by name, in the order in which they were read. */
export type Unshown = Map<string, unknown[]>;

/** The name under which the common data's untagged values are kept apart, since it is read first and written last. */
export const COMMON = "common data";

/** An object's three streams. Before 2007, the strings are in the data. */
export interface Streams<Stream> {
  readonly data: Stream;
  readonly strings: Stream;
  readonly handles: Stream;
}

/** A DWG value type, such as BD (a packed double), with how to read and write it. */
export interface BitCode<Value> {
  /** The value of a field whose description gives no default. */
  readonly empty: Value;
  read(filer: Filer & Streams<BitReader>): Value;
  write(filer: Filer & Streams<BitWriter>, value: Value): void;
}

/** Delimits the items of a list in the tags: each runs from a `start` tag to the next, or to an `end` tag. */
export interface ItemBounds {
  readonly start: number;
  readonly end?: number;
}

const RELEASE_NUMBERS: Readonly<Record<string, number>> = {
  AC1012: 13,
  AC1014: 14,
  AC1015: 2000,
  AC1018: 2004,
  AC1021: 2007,
  AC1024: 2010,
  AC1027: 2013,
  AC1032: 2018,
};

/** Converts a version such as AC1027 to a release number: 13, 14, or a year. */
export function releaseNumber(version: string): number {
  return RELEASE_NUMBERS[version] ?? 0;
}

export abstract class Filer {
  abstract readonly reading: boolean;
  readonly release: number;
  owner = "0";

  constructor(
    readonly context: ObjectContext,
    readonly handle: string,
    /** The object's lists and links. Reading fills them in, and writing takes them from here. */
    readonly structure: Structure,
  ) {
    this.release = releaseNumber(context.version);
  }

  /** When writing, stores the value and returns it. When reading, returns the value that was read instead. */
  abstract store<Value>(code: BitCode<Value>, value: Value): Value;

  /** Takes the first tag with this code that has not been taken yet, and returns its value. */
  abstract take(code: number): TagValue | undefined;
  abstract peek(code: number): TagValue | undefined;
  /** Returns the code of the first tag that has not been taken, ignoring subclass markers. */
  abstract nextCode(): number | undefined;
  abstract takeLast(code: number): TagValue | undefined;
  /** Takes the next tag with the first of these codes, and the tags with the other codes that belong to it. */
  abstract takeRun(codes: readonly number[]): readonly (TagValue | undefined)[];
  /** Counts the tags with this code that have not been taken. */
  abstract count(code: number): number;
  abstract takeRest(): Tags;
  /** Reports that this version cannot hold a tag. */
  abstract lose(tag: Tag): void;

  abstract show(code: number, value: TagValue): void;
  /**
   * Sorts the tags output from here to the next call, or the next subclass, into DXF order: "AcDbLine 39 10 11". A name outputs
   * that subclass marker. A code that is not listed stays behind the tag before it.
   */
  abstract order(template?: string): void;
  /** Returns the tags that `part` outputs, instead of outputting them. When writing, `part` takes from `source` if given. */
  abstract aside(part: () => void, source?: Tags): Tags;
  /** Runs `part`, which when writing sees only the tags of one subclass, or those from one tag to another. */
  abstract within(bounds: string | ItemBounds, part: () => void): void;
  abstract repeat(count: number, item: (index: number) => void, bounds?: ItemBounds): void;

  /** Remembers a value that has no tag, so that it can be reused when the object is written again. */
  abstract remember(name: string, value: unknown): void;
  /** Returns the next value that was remembered under this name while the original object was read. */
  abstract recall<Value>(name: string): Value | undefined;
  /** Whether `remember` and `recall` do anything. */
  abstract readonly remembers: boolean;

  /** Reads or writes a value that has no tag. It writes the original object's value, or else `usual`. */
  abstract hidden<Value>(code: BitCode<Value>, name: string, usual?: Value): Value;

  /** Reads or writes a value, such as flags that say what follows, that `choose` derives from the tags and the original. */
  abstract choice<Value>(code: BitCode<Value>, name: string, choose: (original: Value | undefined) => Value): Value;

  /** Reads or writes a value whose tag form, `shown`, is converted. If the conversion loses detail, the original is kept. */
  converted<Stored, Shown>(
    code: BitCode<Stored>,
    name: string,
    shown: Shown,
    toStored: (shown: Shown) => Stored,
    toShown: (stored: Stored) => Shown,
  ): Shown {
    if (!this.reading) {
      this.store(code, this.recall<Stored>(`${name}=${shown}`) ?? toStored(shown));
      return shown;
    }
    const stored = this.store(code, code.empty);
    const value = toShown(stored);
    if (this.remembers) this.remember(`${name}=${value}`, stored);
    return value;
  }

  takeNumber(code: number, usual = 0): number {
    return (this.take(code) as number | undefined) ?? usual;
  }

  takeText(code: number, usual = ""): string {
    return (this.take(code) as string | undefined) ?? usual;
  }

  takePoint(code: number, usual: Vec3 = ORIGIN): Vec3 {
    const point = this.take(code) as Vec3 | undefined;
    return point ? [point[0], point[1], point[2] ?? 0] : usual;
  }

  takeAll<Value extends TagValue>(code: number): Value[] {
    const values: Value[] = [];
    for (let value = this.take(code); value !== undefined; value = this.take(code)) values.push(value as Value);
    return values;
  }

  /** Takes the tags from a `start` tag to an `end` tag, or to the last tag, so that they can be handled separately. */
  takeSection(start: number, end = XDATA_START): Tags {
    let section: Tags = [];
    this.within({ start, end }, () => {
      section = this.takeRest();
    });
    return section;
  }

  /** Discards tags that only repeat what others say, or that a CAD program computes again. */
  ignore(...codes: number[]): void {
    if (!this.reading) for (const code of codes) this.takeAll(code);
  }

  /** Discards a group that this version cannot store, and reports it as lost unless it has its usual value. */
  lacks(code: number, usual: TagValue): void {
    const value = this.take(code);
    if (value !== undefined && String(value) !== String(usual)) this.lose([code, value]);
  }

  showUnless(code: number, value: TagValue, usual: TagValue): void {
    if (!identical(value, usual)) this.show(code, value);
  }

  showAll(tags: Tags): void {
    for (const [code, value] of tags) this.show(code, value);
  }

  subclass(name: string): void {
    this.order();
    this.show(100, name);
  }
}

const ORIGIN: Vec3 = [0, 0, 0];

/** Compares two values exactly, so that 0 and -0 differ as their bits do. */
export function identical(a: TagValue, b: TagValue): boolean {
  if (typeof a !== "object" || typeof b !== "object") return Object.is(a, b);
  return Object.is(a[0], b[0]) && Object.is(a[1], b[1]) && Object.is(a[2] ?? 0, b[2] ?? 0);
}
