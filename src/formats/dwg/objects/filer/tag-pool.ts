import type { Tag, Tags } from "../../../tags.ts";
import type { ItemBounds } from "./filer.ts";

const ANY_CODE = Number.NEGATIVE_INFINITY;

/** A range of an object's tags from which each is taken once. For each code, the earliest is taken first. */
export class TagPool {
  /** For each code, where its search resumes, so that taking all its tags costs only one pass. */
  private readonly cursors = new Map<number, number>();

  constructor(
    private readonly tags: Tags,
    private readonly taken: Uint8Array = new Uint8Array(tags.length),
    private readonly start = 0,
    private readonly end = tags.length,
  ) {}

  private search(code: number, from: number): number {
    let index = from;
    while (index < this.end && ((this.tags[index] as Tag)[0] !== code || this.taken[index])) index++;
    return index;
  }

  private first(code: number): number {
    const index = this.search(code, this.cursors.get(code) ?? this.start);
    this.cursors.set(code, index);
    return index;
  }

  private takeAt(index: number): Tag | undefined {
    if (index < this.start || index >= this.end) return undefined;
    this.taken[index] = 1;
    return this.tags[index];
  }

  peek(code: number): Tag | undefined {
    const index = this.first(code);
    return index < this.end ? this.tags[index] : undefined;
  }

  take(code: number): Tag | undefined {
    return this.takeAt(this.first(code));
  }

  next(): Tag | undefined {
    let index = this.cursors.get(ANY_CODE) ?? this.start;
    while (index < this.end && (this.taken[index] || this.tags[index]?.[0] === 100)) index++;
    this.cursors.set(ANY_CODE, index);
    return index < this.end ? this.tags[index] : undefined;
  }

  takeLast(code: number): Tag | undefined {
    let index = this.end - 1;
    while (index >= this.start && ((this.tags[index] as Tag)[0] !== code || this.taken[index])) index--;
    return this.takeAt(index);
  }

  count(code: number): number {
    let count = 0;
    for (let index = this.first(code); index < this.end; index = this.search(code, index + 1)) count++;
    return count;
  }

  isRepeated(code: number): boolean {
    return this.search(code, this.first(code) + 1) < this.end;
  }

  takeRest(): Tag[] {
    const rest = this.tags.slice(this.start, this.end).filter((_, index) => !this.taken[this.start + index]);
    this.taken.fill(1, this.start, this.end);
    return rest;
  }

  /** Returns the tags of the next item of a list. */
  item(bounds: ItemBounds): TagPool {
    const start = this.first(bounds.start);
    const end = this.search(bounds.end ?? bounds.start, start + 1) + (bounds.end === undefined ? 0 : 1);
    return new TagPool(this.tags, this.taken, start, Math.min(end, this.end));
  }

  /** Returns the tags under a subclass marker, or all of them if that marker is missing. */
  subclass(name: string): TagPool {
    let start = this.search(100, this.start);
    while (start < this.end && this.tags[start]?.[1] !== name) start = this.search(100, start + 1);
    return start < this.end ? new TagPool(this.tags, this.taken, start, this.search(100, start + 1)) : this;
  }
}
