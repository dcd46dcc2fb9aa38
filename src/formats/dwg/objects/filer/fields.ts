// Runs of plain fields are written as the specification lists them: a name, a bit code and a DXF group.
//
//   radius BD 40           shown as group 40
//   width factor BD 41=1   1 if the tags do not give it; a point is written 0/0/1
//   thickness BT 39?       not shown while it has that value; 41?=1 combines the two
//   extents BD             no group: the original's value is kept, and a new object gets 0, or what =N says
//   2007+ height BD 46     only from 2007 on; ..2004 is up to 2004, and 2000..2004 is both
//   2007+ style H 348~     in a version without it, it is dropped with no loss, since it is not the user's own data
//   AcDbCircle             a subclass marker
//   1=DATAMAP_BEGIN        a tag that a DXF always has, and a DWG does not store
import { toDegrees, toRadians, type Vec3 } from "../../../../geometry/vector.ts";
import { kindOfCode } from "../../../group-codes.ts";
import type { TagValue } from "../../../tags.ts";
import { NO_HANDLE } from "../../bits/handles.ts";
import * as codes from "./bit-codes.ts";
import {
  BY_LAYER,
  color,
  colorNumber,
  colorValue,
  hasTrueColor,
  type ShownColor,
  showColor,
  takeColor,
  valueOfIndex,
} from "./colors.ts";
import { type BitCode, type Filer, type ItemBounds, identical } from "./filer.ts";
import { missingEntry } from "./refusal.ts";

interface Field {
  readonly name: string;
  /** The DXF group code of the field, or 0 if it has no tag. */
  readonly group: number;
  readonly usual: TagValue;
  readonly optional: boolean;
  readonly dispensable: boolean;
  readonly since: number;
  readonly until: number;
  readonly type: FieldType;
}

interface FieldType {
  readonly empty: TagValue;
  /** The field's bit code, if its tag holds the stored value with no conversion. */
  readonly plain?: BitCode<TagValue>;
  transfer(filer: Filer, field: Field): TagValue;
}

/** Defines a field type whose value is one tag. */
function oneTag<Value extends TagValue>(empty: Value, store: (filer: Filer, value: Value, name: string) => Value) {
  return {
    empty,
    transfer(filer: Filer, { name, group, usual, optional }: Field): TagValue {
      const given = group ? filer.take(group) : filer.recall<Value>(name);
      const value = store(filer, (given ?? usual) as Value, name);
      if (!group) filer.remember(name, value);
      else if (!optional || !identical(value, usual)) filer.show(group, value);
      return value;
    },
  };
}

const plain = <Value extends TagValue>(code: BitCode<Value>): FieldType => ({
  ...oneTag(code.empty, (filer, value) => filer.store(code, value)),
  plain: code,
});

/** Converts radians to degrees, rounded so that an angle written as 30 is read as 30 and not as 29.999999999999996. */
export function degreesOf(radians: number): number {
  const degrees = toDegrees(radians);
  const rounded = Math.round(degrees * 1e9) / 1e9;
  return toRadians(rounded) === radians ? rounded : degrees;
}

/** Reads or writes an angle, which is radians in a DWG and degrees in its tag. */
export function angle(filer: Filer, degrees: number, name: string, code = codes.BD): number {
  return filer.converted(code, name, degrees, toRadians, degreesOf);
}

/** Reads or writes a pointer to a table entry, whose tag is the entry's name, or "" if it points at nothing. */
export function entryName(filer: Filer, table: string, name: string, code = codes.HARD): string {
  const { context } = filer;
  const toHandle = (given: string) => {
    const handle = given ? context.handleOf(table, given) : NO_HANDLE;
    if (handle === undefined) throw missingEntry(table, given);
    return handle;
  };
  return filer.converted(code, table, name, toHandle, (handle) => context.nameOf(handle) ?? "");
}

function entry(table: string): FieldType {
  return {
    empty: "",
    transfer(filer, { name: field, group, usual, optional }) {
      const given = filer.take(group) as string | undefined;
      const wasUnnamed = filer.recall<boolean>(field);
      const lacksUsual = !filer.reading && given === undefined && !filer.context.handleOf(table, usual as string);
      const name = entryName(filer, table, given ?? (wasUnnamed || lacksUsual ? "" : (usual as string)));
      filer.remember(field, name === "");
      if (name && !(optional && name.toUpperCase() === (usual as string).toUpperCase())) filer.show(group, name);
      return name;
    },
  };
}

function colorType(alwaysFull: boolean): FieldType {
  return {
    empty: BY_LAYER,
    transfer(filer, { name, group, usual, optional }) {
      const full = alwaysFull || filer.release >= 2004;
      if (group >= 90 && group <= 99) {
        const value = colorValue(filer, name, filer.takeNumber(group, valueOfIndex(usual as number)), full);
        filer.show(group, value);
        return value;
      }
      if (group && !hasTrueColor(group)) {
        const index = colorNumber(filer, name, filer.takeNumber(group, usual as number), full);
        if (!optional || index !== usual) filer.show(group, index);
        return index;
      }
      const given = group ? takeColor(filer, group, usual as number) : filer.recall<ShownColor>(name);
      const shown = color(filer, name, given ?? [usual as number, undefined, ""], full);
      if (!group) filer.remember(name, shown);
      else if (!optional || shown[0] !== usual || shown[1] !== undefined) showColor(filer, group, shown);
      return shown[0];
    },
  };
}

const TYPES: Readonly<Record<string, FieldType>> = {
  B: plain(codes.B),
  BB: plain(codes.BB),
  BS: plain(codes.BS),
  BL: plain(codes.BL),
  BLL: plain(codes.BLL),
  BD: plain(codes.BD),
  RC: plain(codes.RC),
  RS: plain(codes.RS),
  RL: plain(codes.RL),
  RD: plain(codes.RD),
  BT: plain(codes.BT),
  BE: plain(codes.BE),
  TV: plain(codes.TV),
  "2RD": plain(codes.RD2),
  "3RD": plain(codes.RD3),
  "2BD": plain(codes.BD2),
  "3BD": plain(codes.BD3),
  H2: plain(codes.SOFT_OWNED),
  H3: plain(codes.HARD_OWNED),
  H4: plain(codes.SOFT),
  H5: plain(codes.HARD),
  ANGLE: oneTag<number>(0, angle),
  CMC: colorType(false),
  TC: colorType(true),
  ...Object.fromEntries(["LAYER", "LTYPE", "STYLE", "DIMSTYLE", "BLOCK_RECORD"].map((table) => [table, entry(table)])),
};

const SUBCLASS: FieldType = {
  empty: "",
  transfer(filer, { name }) {
    filer.subclass(name);
    return name;
  },
};

const CONSTANT: FieldType = {
  empty: "",
  transfer(filer, { group, usual }) {
    if (filer.peek(group) === usual) filer.take(group);
    filer.show(group, usual);
    return usual;
  },
};

/** Returns the handle type for a field declared as plain H, from the kind of reference that its group code stands for. */
const handleTypeOf = (group: number): string =>
  group >= 360 && group < 370 ? "H3" : group >= 350 && group < 360 ? "H2" : group >= 330 && group < 340 ? "H4" : "H5";

function parseUsual(text: string, like: TagValue): TagValue {
  if (typeof like === "string") return text;
  return typeof like === "number" ? Number(text) : (text.split("/").map(Number) as unknown as Vec3);
}

const RELEASES = /^(?:(\d+)\+|(\d*)\.\.(\d+)) /;
const FIELD = /^(.+?) ([\dA-Z_]*[A-Z]\d?)(?: (\d+)(\??)(~?))?(?:=(.*))?$/;

function parseField(text: string): Field {
  const [prefix = "", from, first, last] = RELEASES.exec(text) ?? [];
  const rest = text.slice(prefix.length);
  const base = { since: Number(from ?? first ?? 0), until: Number(last ?? 9999), optional: false, dispensable: true };
  const constant = /^(\d+)=(.*)$/.exec(rest);
  if (constant) {
    const group = Number(constant[1]);
    const usual = parseUsual(constant[2] ?? "", kindOfCode(group) === "string" ? "" : 0);
    return { ...base, name: rest, group, usual, type: CONSTANT };
  }
  if (!rest.includes(" ")) return { ...base, name: rest, group: 0, usual: "", type: SUBCLASS };
  const [, name = "", code = "", digits = "0", optional, dispensable, usual] = FIELD.exec(rest) ?? [];
  const group = Number(digits);
  const type = TYPES[code === "H" ? handleTypeOf(group) : code];
  if (!type) throw new TypeError(`Not a field: ${text}`);
  const value = usual === undefined ? type.empty : parseUsual(usual, type.empty);
  return { ...base, name, group, usual: value, optional: !!optional, dispensable: !!dispensable, type };
}

const parsed = new Map<string, readonly Field[]>();

function parse(list: string): readonly Field[] {
  let known = parsed.get(list);
  if (!known) {
    known = list.split(",").map((text) => parseField(text.trim()));
    parsed.set(list, known);
  }
  return known;
}

function transfer(filer: Filer, field: Field): TagValue {
  if (filer.release >= field.since && filer.release <= field.until) return field.type.transfer(filer, field);
  if (field.group && !filer.reading) {
    if (field.dispensable) takeColor(filer, field.group, 0);
    else filer.lacks(field.group, field.usual);
  }
  return field.usual;
}

/** Reads a list of fields by a fast path, since most decoding is of plain fields with nothing to remember. */
function read(filer: Filer, all: readonly Field[]): TagValue {
  let value: TagValue = 0;
  for (let index = 0; index < all.length; index++) {
    const field = all[index] as Field;
    const { plain } = field.type;
    if (filer.release < field.since || filer.release > field.until) value = field.usual;
    else if (!plain) value = field.type.transfer(filer, field);
    else {
      value = filer.store(plain, value);
      if (field.group && !(field.optional && identical(value, field.usual))) filer.show(field.group, value);
    }
  }
  return value;
}

/** Reads or writes a comma-separated list of fields. Returns the value of the last. */
export function fields<Last extends TagValue = number>(filer: Filer, list: string): Last {
  let value: TagValue = 0;
  if (filer.reading && !filer.remembers) return read(filer, parse(list)) as Last;
  for (const field of parse(list)) value = transfer(filer, field);
  return value as Last;
}

/**
 * Reads or writes a count, and then that many items. With `bounds`, writing counts the items in the tags and gives each only its
 * own tags. Otherwise it trusts the count's group, or the original's count.
 */
export function list(
  filer: Filer,
  count: string,
  item: string | ((index: number) => void),
  bounds?: ItemBounds,
): number {
  const length = bounds ? counted(filer, count, filer.count(bounds.start)) : fields(filer, count);
  filer.repeat(length, typeof item === "string" ? () => fields(filer, item) : item, bounds);
  return length;
}

/** Reads or writes a count, and then one field for each tag with that field's group code. */
export function values(filer: Filer, count: string, item: string): number {
  const length = counted(filer, count, filer.count(parse(item)[0]?.group ?? 0));
  times(filer, length, item);
  return length;
}

export function times(filer: Filer, count: number, item: string): void {
  filer.repeat(count, () => fields(filer, item));
}

/** Reads or writes a count field. When writing, `value` is stored, whatever the count's own tag says. */
export function counted(filer: Filer, count: string, value: number): number {
  if (filer.reading) return fields(filer, count);
  const field = parse(count)[0] as Field;
  if (field.group) filer.take(field.group);
  filer.aside(() => transfer(filer, { ...field, group: 90 }), [[90, value]]);
  return value;
}
