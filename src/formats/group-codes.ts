/** The kind of value that a group code holds. `handle` and `binary` are hex strings; `point` is a point's x code. */
export type ValueKind = "string" | "handle" | "binary" | "point" | "real" | "bool" | "int16" | "int32" | "int64";

export const HIGHEST_CODE = 1071;

/** The kind of value for each range of group codes. Later rows override earlier ones; codes in no row are strings. */
const RANGES: readonly (readonly [ValueKind, ...(number | readonly [number, number])[]])[] = [
  ["real", [10, 59], [110, 149], [210, 239], [460, 469], [1010, 1059]],
  ["point", [10, 18], [110, 113], [210, 213], [1010, 1013]],
  ["int16", [60, 79], [170, 179], [270, 289], [370, 389], [400, 409], [1060, 1070]],
  ["int32", [90, 99], [420, 429], [440, 459], 1071],
  ["int64", [160, 169]],
  ["bool", [290, 299]],
  ["binary", [310, 319], 1004],
  ["handle", 5, 105, [320, 369], [390, 399], [480, 481], 1005],
];

const KINDS: ValueKind[] = new Array(HIGHEST_CODE + 1).fill("string");
for (const [kind, ...ranges] of RANGES) {
  for (const range of ranges) {
    const [first, last] = typeof range === "number" ? [range, range] : range;
    KINDS.fill(kind, first, last + 1);
  }
}

export function kindOfCode(code: number): ValueKind {
  return KINDS[code] ?? "string";
}

export function holdsText(code: number): boolean {
  const kind = kindOfCode(code);
  return kind === "string" || kind === "handle" || kind === "binary";
}

/** Whether a group code points at another record. `entget` shows those from 330 up, except 1005, as entity names. */
export function isReferenceCode(code: number): boolean {
  return code > 105 && kindOfCode(code) === "handle";
}

/** Returns the group code of a record's own handle. It is 105 in a DIMSTYLE, where 5 is the name of an arrow block. */
export function handleCodeOf(type: string): number {
  return type === "DIMSTYLE" ? 105 : 5;
}

export const NORMAL_HANDLE = /^[1-9A-F][\dA-F]{0,15}$/;

/** Normalises a handle to upper case, without leading zeros. */
export function normalHandle(handle: string): string {
  if (NORMAL_HANDLE.test(handle)) return handle;
  return handle
    .trim()
    .toUpperCase()
    .replace(/^0+(?=.)/, "");
}

/** Whether a group code holds an angle. DXF keeps these in degrees, while DWG and Lisp use radians. */
export const isAngleCode = (code: number): boolean => code >= 50 && code <= 58;

/** The number of a file's first custom class. A proxy's group 91 numbers its class from here. */
export const FIRST_CLASS_NUMBER = 500;

/** The lineweights in hundredths of a millimetre, indexed by the number that a DWG stores. */
export const LINEWEIGHTS = [
  0, 5, 9, 13, 15, 18, 20, 25, 30, 35, 40, 50, 53, 60, 70, 80, 90, 100, 106, 120, 140, 158, 200, 211,
];
