// Compares a record's tags with those that its new object gives when it is read again.
import { kindOfCode } from "../../formats/group-codes.ts";
import { type Tag, type Tags, type TagValue, xdataIndex } from "../../formats/tags.ts";

const codes = (text: string): ReadonlySet<number> => new Set(text.split(" ").map(Number));

/** The group codes that a DWG never stores: subclass markers, the brackets of 102 groups, and an entity's space and layout. */
const NEVER_STORED = codes("100 102 67 410");
/** For each type, the groups that a DWG does not store, and that are computed from the rest when it is read. */
const DERIVED: Readonly<Record<string, ReadonlySet<number>>> = {
  TABLE: codes("70"),
  BLOCK_RECORD: codes("331"),
  BLOCK: codes("3"),
  INSERT: codes("66"),
  POLYLINE: codes("66"),
  VIEWPORT: codes("68 69"),
};
/** The groups that a DWG omits for a spline with fit points, since they are computed from those. */
const DERIVED_FROM_FIT_POINTS = codes("10 40 41 42 43 72 73");
/** For each type, the bits of group 70 that a CAD program sets by itself, as for a loaded xref or a flat spline. */
const OBSERVED_FLAGS: Readonly<Record<string, number>> = {
  ...Object.fromEntries(
    ["BLOCK", "LAYER", "LTYPE", "STYLE", "APPID", "DIMSTYLE", "VIEW", "UCS", "VPORT"].map((type) => [type, 32 | 64]),
  ),
  SPLINE: ~1,
};
const FACE_RECORD = "AcDbFaceRecord";

/** Normalises a value that a DXF can give in several forms. */
function normalValue(type: string, [code, value]: Tag): TagValue {
  if (code === 70 && type in OBSERVED_FLAGS) return Number(value) & ~(OBSERVED_FLAGS[type] ?? 0);
  // Only the z of a POLYLINE's own point counts, since it holds just the elevation.
  return code === 10 && type === "POLYLINE" ? [0, 0, (value as readonly number[])[2] ?? 0] : value;
}

function derivedCodes(type: string, tags: Tags): ReadonlySet<number> | undefined {
  if (type === "SPLINE" && tags.some(([code]) => code === 11)) return DERIVED_FROM_FIT_POINTS;
  return type === "VERTEX" && tags.some(([, value]) => value === FACE_RECORD) ? codes("10") : DERIVED[type];
}

const NAME_CODES = codes("2 3 6 7 8 1001 1003");
const TOLERANCE = 1e-9;

function close(code: number, a: TagValue, b: TagValue): boolean {
  if (typeof a === "object" && typeof b === "object") return [0, 1, 2].every((i) => close(0, a[i] ?? 0, b[i] ?? 0));
  // The names of layers, linetypes, styles and blocks match in any case.
  if (typeof a === "string") return a === b || (NAME_CODES.has(code) && a.toUpperCase() === String(b).toUpperCase());
  const gap = Number(a) - Number(b);
  const turned = code >= 50 && code <= 58 ? (((gap % 360) + 540) % 360) - 180 : gap;
  return Object.is(a, b) || Math.abs(turned) <= TOLERANCE * Math.max(1, Math.abs(Number(a)));
}

/** Collects the values of each group code, in order. Data in pieces is joined, since it may be cut at other places. */
function byCode(type: string, tags: Tags): Map<number, TagValue[]> {
  const groups = new Map<number, TagValue[]>();
  for (const [index, tag] of tags.entries()) {
    // A multi-line attribute's group 11 just before its embedded MTEXT only repeats that text's position, so it is skipped.
    if (tag[0] === 11 && tags[index + 1]?.[0] === 101 && type !== "MTEXT") continue;
    const [given, value] = [tag[0], normalValue(type, tag)];
    const code = given === 3 && type === "MTEXT" ? 1 : given;
    const values = groups.get(code);
    const isPiece = (code === 1 && type === "MTEXT") || (kindOfCode(code) === "binary" && code < 1000);
    if (!values) groups.set(code, [value]);
    else if (isPiece) values[0] = `${values[0]}${value}`;
    else values.push(value);
  }
  return groups;
}

/** Whether two lists of a group's values agree. Either may leave out values, such as defaults, that the other has. */
function agree(code: number, a: TagValue[], b: TagValue[]): boolean {
  const [shorter, longer] = a.length <= b.length ? [a, b] : [b, a];
  let matched = 0;
  for (const value of longer)
    if (matched < shorter.length && close(code, shorter[matched] as TagValue, value)) matched++;
  return matched === shorter.length;
}

/**
 * Lists the group codes whose values changed on being written and read back. A group that is absent on one side has its default
 * there, since the encoder reports any that it drops. Xdata has no defaults, and must come back whole.
 */
export function differingCodes(type: string, expected: Tags, actual: Tags): number[] {
  const [wantedEnd, foundEnd] = [xdataIndex(expected), xdataIndex(actual)];
  const derived = derivedCodes(type, actual);
  const found = byCode(type, actual.slice(0, foundEnd));
  const differing = [...byCode(type, expected.slice(0, wantedEnd))]
    .filter(
      ([code, values]) => !NEVER_STORED.has(code) && !derived?.has(code) && !agree(code, values, found.get(code) ?? []),
    )
    .map(([code]) => code);
  const isData = ([code]: Tags[number], index: number, tags: Tags) =>
    code !== 1001 || (tags[index + 1]?.[0] ?? 1001) !== 1001;
  const [wanted, stored] = [expected.slice(wantedEnd).filter(isData), actual.slice(foundEnd).filter(isData)];
  const odd =
    wanted.find(([code, value], i) => stored[i]?.[0] !== code || !close(code, value, stored[i][1])) ??
    stored[wanted.length];
  return odd ? [...differing, odd[0]] : differing;
}

export const sameVariable = (a: TagValue, b: TagValue | undefined): boolean =>
  b !== undefined && (typeof a === "string" ? a.toUpperCase() === String(b).toUpperCase() : close(0, a, b));
