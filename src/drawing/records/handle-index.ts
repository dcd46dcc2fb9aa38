import { entryOf } from "../../base/lists.ts";
import type { DrawingRecord } from "./record.ts";

const PAGE_BITS = 6;
const IN_PAGE = 2 ** PAGE_BITS - 1;

/** Returns a handle as a number if it has up to seven upper-case hex digits and no leading zero, or else -1. */
function smallNumber(handle: string): number {
  if (!(handle.length > 0 && handle.length <= 7) || handle[0] === "0") return -1;
  let value = 0;
  for (let at = 0; at < handle.length; at++) {
    const code = handle.charCodeAt(at);
    if (code >= 48 && code <= 57) value = value * 16 + code - 48;
    else if (code >= 65 && code <= 70) value = value * 16 + code - 55;
    else return -1;
  }
  return value;
}

/**
 * Records by handle, in the order in which they were added. A `Map` scatters its keys, which makes a drawing of millions
 * of records slow to open. Handles mostly count upward, so here consecutive ones share a page.
 */
export class HandleIndex {
  private readonly records: (DrawingRecord | undefined)[] = [];
  /** These map a handle to its index in `records`: `pages` for small handles, and `others` for the rest. */
  private readonly pages = new Map<number, number[]>();
  private readonly others = new Map<string, number>();

  get(handle: string): DrawingRecord | undefined {
    const position = this.positionOf(handle);
    return position < 0 ? undefined : this.records[position];
  }

  has(handle: string): boolean {
    return this.positionOf(handle) >= 0;
  }

  set(handle: string, record: DrawingRecord): void {
    const known = this.positionOf(handle);
    if (known >= 0) this.records[known] = record;
    else this.place(handle, this.records.push(record) - 1);
  }

  delete(handle: string): void {
    const { records } = this;
    if (this.has(handle)) records[this.positionOf(handle)] = undefined;
    this.place(handle, -1);
    while (records.length > 0 && !records.at(-1)) records.pop();
  }

  values(): DrawingRecord[] {
    return this.records.filter((record) => record !== undefined);
  }

  private positionOf(handle: string): number {
    const number = smallNumber(handle);
    return (number < 0 ? this.others.get(handle) : this.pages.get(number >> PAGE_BITS)?.[number & IN_PAGE]) ?? -1;
  }

  private place(handle: string, position: number): void {
    const number = smallNumber(handle);
    if (number < 0) this.others.set(handle, position);
    else entryOf(this.pages, number >> PAGE_BITS, () => Array(IN_PAGE + 1).fill(-1))[number & IN_PAGE] = position;
  }
}
