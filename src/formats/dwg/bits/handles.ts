// Helpers for DWG handles. A handle is kept as upper-case hex text, as in DXF, so that all its 64 bits fit.

export const NO_HANDLE = "0";

/** The kinds of reference, by the code that is stored with a handle. */
export const SOFT_OWNER = 2;
export const HARD_OWNER = 3;
export const SOFT_POINTER = 4;
export const HARD_POINTER = 5;

/** The handle codes that store a soft pointer as its distance from the handle of the object that holds it. */
export const NEXT = 6;
export const PREVIOUS = 8;
export const FORWARD = 10;
export const BACKWARD = 12;

/** Handles of up to this many hex digits can be added exactly as JavaScript numbers. */
const EXACT_DIGITS = 12;

export function handleOf(value: number | bigint): string {
  return value.toString(16).toUpperCase();
}

export function handleValue(handle: string): bigint {
  return BigInt(`0x${handle}`);
}

/** Returns the handle that lies `distance`, in hex, after or before `base`. */
export function offsetHandle(base: string, distance: string, direction: 1 | -1): string {
  if (base.length <= EXACT_DIGITS && distance.length <= EXACT_DIGITS) {
    const sum = Number.parseInt(base, 16) + direction * Number.parseInt(distance, 16);
    if (sum >= 0) return handleOf(sum);
  }
  return handleOf(BigInt.asUintN(64, handleValue(base) + BigInt(direction) * handleValue(distance)));
}
