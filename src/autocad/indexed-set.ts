/**
 * An ordered set, tuned for Lisp loops that walk a selection by index and remove items as they go. Removing the first item, or
 * the one that was last asked for, takes no search.
 */
export class IndexedSet<Item> {
  /** How many items at the front have been removed. */
  private start = 0;
  private lastAsked = 0;
  private members: Set<Item> | undefined;

  constructor(private items: Item[]) {}

  get size(): number {
    return this.items.length - this.start;
  }

  all(): readonly Item[] {
    if (this.start > 0) [this.items, this.start] = [this.items.slice(this.start), 0];
    return this.items;
  }

  at(index: number): Item | undefined {
    this.lastAsked = this.start + index;
    return index < 0 ? undefined : this.items[this.lastAsked];
  }

  has(item: Item): boolean {
    this.members ??= new Set(this.all());
    return this.members.has(item);
  }

  add(item: Item): void {
    if (this.has(item)) return;
    this.members?.add(item);
    this.items.push(item);
  }

  delete(item: Item): boolean {
    if (!this.has(item)) return false;
    this.members?.delete(item);
    const { items, lastAsked } = this;
    if (items[this.start] === item) this.start++;
    else items.splice(lastAsked >= this.start && items[lastAsked] === item ? lastAsked : items.lastIndexOf(item), 1);
    return true;
  }
}
