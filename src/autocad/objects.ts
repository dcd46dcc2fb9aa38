import { type Argument, expectInstance } from "../lisp/arguments.ts";
import { LispObject } from "../lisp/values.ts";
import { IndexedSet } from "./indexed-set.ts";

/** A Lisp entity name. It stays valid while its record is erased and restored. */
export class Ename extends LispObject {
  constructor(readonly handle: string) {
    super();
  }

  get typeName(): string {
    return "ENAME";
  }

  print(): string {
    return `<Entity name: ${this.handle.toLowerCase()}>`;
  }

  override equals(other: LispObject): boolean {
    return other instanceof Ename && other.handle === this.handle;
  }
}

export function enameOf(record: { handle: string }): Ename;
export function enameOf(record: { handle: string } | undefined): Ename | null;
export function enameOf(record: { handle: string } | undefined): Ename | null {
  return record ? new Ename(record.handle) : null;
}

/** How an entity came into a set, in the terms of `ssnamex`. */
export interface SelectionMethod {
  kind: "pick" | "window" | "crossing" | "fence";
  /** The points of the pick, window or fence, in WCS. */
  points: readonly (readonly number[])[];
}

/** A selection set. It is changed in place, and keeps entities that were erased since. */
export class Pickset extends LispObject {
  readonly typeName = "PICKSET";
  readonly methods = new Map<string, SelectionMethod>();
  /** The handles of the set's entities. */
  members: IndexedSet<string>;

  constructor(
    private readonly id: number,
    handles: string[] = [],
  ) {
    super();
    this.members = new IndexedSet(handles);
  }

  get handles(): readonly string[] {
    return this.members.all();
  }

  /** Returns a function that puts the present members back. */
  checkpoint(): () => void {
    const handles = [...this.handles];
    return () => {
      this.members = new IndexedSet([...handles]);
    };
  }

  print(): string {
    return `<Selection set: ${this.id.toString(16)}>`;
  }
}

export const expectEname = (value: Argument): Ename => expectInstance(value, Ename, "lentityp");
export const expectPickset = (value: Argument): Pickset => expectInstance(value, Pickset, "lselsetp");
