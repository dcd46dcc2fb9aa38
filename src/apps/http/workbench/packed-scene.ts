// Packs display lists as bytes on the server, and unpacks them in the browser. As JSON, a large drawing's numbers take longer to
// write and read than to draw.
import type { DisplayList, Extents, Ink, Item, Path } from "../../../render/display-list.ts";

/** The JSON part of a packed display list. Plain strokes and fills are stored apart, as numbers; `others` has the rest. */
interface PackedList extends Omit<DisplayList, "items"> {
  handles: string[];
  styles: Style[];
  others: Item[];
}

interface Style {
  kind: "stroke" | "fill";
  layer: string;
  ink: Ink;
  clips?: number[];
}

export interface Scene<Info> {
  info: Info;
  lists: DisplayList[];
}

/** A packed scene, as a list of byte arrays that are sent in turn and never copied into one. */
export type PackedScene = Uint8Array<ArrayBuffer>[];

/** The count of numbers before each packed item's path: its style's index, its box, and the path's length. */
const FIELDS = 6;
/** A marker in place of a style's index, which means that the item is the next one in `others`. */
const OTHER = -1;
const NUMBER_BYTES = 8;
const BLOCK_NUMBERS = 2 ** 17;

/** Tests quickly whether two styles are equal. It may wrongly say no, which costs only space. */
function sameStyle(a: Style, b: Style): boolean {
  const one = a.ink;
  const other = b.ink;
  const sameInk = one.color === other.color && one.weight === other.weight && one.opacity === other.opacity;
  return sameInk && one.dashes === other.dashes && a.kind === b.kind && a.layer === b.layer && a.clips === b.clips;
}

/** Packs a display list one item at a time. */
export class ListPacker {
  readonly list: PackedList = { glyphs: [], clips: [], handles: [], styles: [], others: [] };
  readonly #filled: Float64Array<ArrayBuffer>[] = [];
  readonly #styleIndexes = new Map<string, number>();
  #block = new Float64Array(0);
  #at = 0;
  #lastStyle: Style | undefined;
  #lastIndex = 0;

  static of({ items, glyphs, clips }: DisplayList): ListPacker {
    const packer = new ListPacker();
    for (const item of items) packer.add(item);
    Object.assign(packer.list, { glyphs, clips });
    return packer;
  }

  get numbers(): Float64Array<ArrayBuffer>[] {
    return [...this.#filled, this.#block.subarray(0, this.#at)];
  }

  add(item: Item): void {
    this.list.handles.push(item.handle);
    const size = "path" in item ? FIELDS + item.path.length : 1;
    if (this.#at + size > this.#block.length) {
      this.#filled.push(this.#block.subarray(0, this.#at));
      this.#block = new Float64Array(Math.max(size, BLOCK_NUMBERS));
      this.#at = 0;
    }
    const block = this.#block;
    const at = this.#at;
    this.#at += size;
    if ("path" in item) {
      block[at] = this.#indexOf(item);
      const { box, path } = item;
      for (let i = 0; i < box.length; i++) block[at + 1 + i] = box[i]!;
      block[at + FIELDS - 1] = path.length;
      for (let i = 0; i < path.length; i++) block[at + FIELDS + i] = path[i]!;
    } else {
      block[at] = OTHER;
      this.list.others.push(item);
    }
  }

  #indexOf(item: Style): number {
    if (this.#lastStyle && sameStyle(item, this.#lastStyle)) return this.#lastIndex;
    const { kind, layer, ink, clips } = item;
    this.#lastStyle = { kind, layer, ink, clips };
    const key = `${kind} ${ink.color} ${ink.weight} ${ink.opacity} ${ink.dashes} ${clips} ${layer}`;
    this.#lastIndex = this.#styleIndexes.get(key) ?? this.list.styles.push(this.#lastStyle) - 1;
    this.#styleIndexes.set(key, this.#lastIndex);
    return this.#lastIndex;
  }
}

/** Packs a scene as the count of its numbers, the numbers, and then JSON. */
export function packScene(info: unknown, packers: readonly ListPacker[]): PackedScene {
  const blocks = packers.flatMap(({ numbers }) => numbers);
  const count = Float64Array.of(blocks.reduce((sum, { length }) => sum + length, 1));
  const text = new TextEncoder().encode(JSON.stringify({ info, lists: packers.map(({ list }) => list) }));
  return [count, ...blocks, text].map(({ buffer, byteLength }) => new Uint8Array(buffer, 0, byteLength));
}

export function unpackScene<Info>(buffer: ArrayBuffer): Scene<Info> {
  const numbers = new Float64Array(buffer, 0, Math.floor(buffer.byteLength / NUMBER_BYTES));
  const text = new TextDecoder().decode(new Uint8Array(buffer, numbers[0]! * NUMBER_BYTES));
  const { info, lists } = JSON.parse(text) as { info: Info; lists: PackedList[] };
  let at = 1;
  const unpackList = ({ handles, styles, others, ...rest }: PackedList): DisplayList => {
    let other = 0;
    const items = handles.map((handle): Item => {
      const style = styles[numbers[at++]!];
      if (!style) return others[other++]!;
      const box: Extents = [numbers[at++]!, numbers[at++]!, numbers[at++]!, numbers[at++]!];
      const length = numbers[at++]!;
      // Nothing changes a path, so a view into the numbers can stand for it with no copying.
      const path = numbers.subarray(at, at + length) as unknown as Path;
      at += length;
      return { kind: style.kind, path, handle, layer: style.layer, ink: style.ink, box, clips: style.clips };
    });
    return { ...rest, items };
  };
  return { info, lists: lists.map(unpackList) };
}
