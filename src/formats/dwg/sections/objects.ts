// Lays out the section of objects. An object that has not changed keeps its bytes, and as far as it can its place.
import { R2004, R2010 } from "../../versions.ts";
import { compareHandles, type ObjectMap } from "./object-map.ts";

export interface ObjectSection extends ObjectMap {
  readonly data: Buffer;
}

/** For each handle, the new bytes of its object, or undefined to remove it. */
export type ObjectChanges = ReadonlyMap<string, Buffer | undefined>;

const SIGNATURE = Buffer.from([0xca, 0x0d, 0, 0]);
export const NO_OBJECTS: ObjectSection = { data: SIGNATURE, handles: [], offsets: [] };
/** The section is compacted once gaps are this fraction of it. Until then, the pages around them stay as they are. */
const MAX_GAP_SHARE = 0.25;

/** Returns how many bytes an object takes, with its sizes and its CRC. In a damaged file this may reach past the data. */
export function objectSize(data: Uint8Array, offset: number, version: string): number {
  let size = (data[offset] ?? 0) | ((data[offset + 1] ?? 0) << 8);
  let at = offset + 2;
  if (size >= 0x8000) {
    size = (size & 0x7fff) + ((data[at] ?? 0) | ((data[at + 1] ?? 0) << 8)) * 0x8000;
    at += 2;
  }
  if (version >= R2010) while ((data[at++] ?? 0) >= 0x80);
  return at - offset + size + 2;
}

/** Returns the position of a handle in the sorted list, or -1. */
export function indexOfHandle(handles: readonly string[], handle: string): number {
  for (let low = 0, high = handles.length - 1; low <= high; ) {
    const middle = (low + high) >> 1;
    const order = compareHandles(handles[middle] as string, handle);
    if (order === 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

/** Applies changes to the section. Changed objects go at the end, as in AutoCAD's quick saves; their old bytes are zeroed. */
export function withChanges(original: ObjectSection, changes: ObjectChanges, version: string, isDamaged: boolean) {
  const changed = [...changes].sort(([a], [b]) => compareHandles(a, b));
  const added = changed.flatMap(([, bytes]) => bytes ?? []);
  const data = Buffer.concat([original.data, ...added]);
  const handles: string[] = [];
  const offsets: number[] = [];
  let next = 0;
  const keepUntil = (handle: string | undefined) => {
    for (; next < original.handles.length; next++) {
      const kept = original.handles[next] as string;
      if (handle !== undefined && compareHandles(kept, handle) >= 0) return;
      handles.push(kept);
      offsets.push(original.offsets[next] as number);
    }
  };
  let end = original.data.length;
  for (const [handle, bytes] of changed) {
    keepUntil(handle);
    const old = original.handles[next] === handle ? original.offsets[next++] : undefined;
    const oldSize = old === undefined || isDamaged ? 0 : objectSize(original.data, old, version);
    if (old !== undefined && oldSize > 0) data.fill(0, old, old + oldSize);
    if (!bytes) continue;
    handles.push(handle);
    offsets.push(end);
    end += bytes.length;
  }
  keepUntil(undefined);

  const sizes = offsets.map((offset) => objectSize(data, offset, version));
  const used = sizes.reduce((sum, size) => sum + size, SIGNATURE.length);
  // Before 2004 the objects are always repacked, since the data is then the whole file, including the other sections.
  const isTidy = version >= R2004 && !isDamaged && used >= data.length * (1 - MAX_GAP_SHARE);
  return isTidy ? { data, handles, offsets } : withoutGaps({ data, handles, offsets }, sizes, used);
}

function withoutGaps({ data, handles, offsets }: ObjectSection, sizes: number[], total: number): ObjectSection {
  const packed = Buffer.allocUnsafe(total);
  let end = SIGNATURE.copy(packed);
  const places = offsets.map((offset, index) => {
    const start = end;
    end += data.copy(packed, start, offset, offset + (sizes[index] as number));
    return start;
  });
  return { data: packed, handles, offsets: places };
}
