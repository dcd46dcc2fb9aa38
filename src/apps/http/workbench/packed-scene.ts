// Display lists as bytes. As JSON, a large drawing's numbers took longer to write and read than to draw.
// The server packs, and the browser unpacks.
import type { DisplayList, Extents, Ink, Item, Path } from "../../../render/display-list.ts";

/** A list without its plain strokes and fills, which are in the numbers that follow. */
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

/** An item in the numbers is its style's index, its box, the length of its path, and the path. */
const FIELDS = 6;
/** In place of a style's index: the item is the next of `others`. */
const OTHER = -1;
const NUMBER_BYTES = 8;

const paddedLength = (bytes: number): number => Math.ceil(bytes / NUMBER_BYTES) * NUMBER_BYTES;

function packList({ items, ...rest }: DisplayList, numbers: Float64Array, start: number): [PackedList, number] {
  const list: PackedList = { ...rest, handles: [], styles: [], others: [] };
  const indexes = new Map<string, number>();
  let at = start;
  for (const item of items) {
    list.handles.push(item.handle);
    if (!("path" in item)) {
      list.others.push(item);
      numbers[at++] = OTHER;
      continue;
    }
    const { kind, layer, ink, clips, box, path } = item;
    const key = `${kind} ${ink.color} ${ink.weight} ${ink.opacity} ${ink.dashes} ${clips} ${layer}`;
    const index = indexes.get(key) ?? list.styles.push({ kind, layer, ink, clips }) - 1;
    indexes.set(key, index);
    numbers[at++] = index;
    for (const number of box) numbers[at++] = number;
    numbers[at++] = path.length;
    for (const number of path) numbers[at++] = number;
  }
  return [list, at];
}

/** The count of numbers, the numbers, and then JSON. */
export function packScene<Info>({ info, lists }: Scene<Info>): Uint8Array<ArrayBuffer> {
  let count = 1;
  for (const { items } of lists) for (const item of items) count += "path" in item ? FIELDS + item.path.length : 1;
  const numbers = new Float64Array(count);
  numbers[0] = count;
  let at = 1;
  const packed = lists.map((list) => {
    const [header, end] = packList(list, numbers, at);
    at = end;
    return header;
  });
  const text = new TextEncoder().encode(JSON.stringify({ info, lists: packed }));
  const bytes = new Uint8Array(numbers.byteLength + paddedLength(text.length)).fill(32, numbers.byteLength);
  bytes.set(new Uint8Array(numbers.buffer));
  bytes.set(text, numbers.byteLength);
  return bytes;
}

export function unpackScene<Info>(buffer: ArrayBuffer): Scene<Info> {
  const numbers = new Float64Array(buffer);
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
      // Paths are only read, so a view of the numbers serves as one.
      const path = numbers.subarray(at, at + length) as unknown as Path;
      at += length;
      return { kind: style.kind, path, handle, layer: style.layer, ink: style.ink, box, clips: style.clips };
    });
    return { ...rest, items };
  };
  return { info, lists: lists.map(unpackList) };
}
