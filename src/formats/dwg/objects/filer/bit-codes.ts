// The DWG value types (bit codes) of chapter 2 of the specification, under its abbreviations, such as BD.
import type { Vec2, Vec3 } from "../../../../geometry/vector.ts";
import { unescapeText } from "../../../text-codec.ts";
import { withoutClosingZero } from "../../bits/code-page.ts";
import { HARD_OWNER, HARD_POINTER, NEXT, NO_HANDLE, SOFT_OWNER, SOFT_POINTER } from "../../bits/handles.ts";
import type { BitReader } from "../../bits/reader.ts";
import type { BitWriter } from "../../bits/writer.ts";
import { type BitCode, type Filer, identical } from "./filer.ts";
import { unfitValue } from "./refusal.ts";

export const Z_AXIS: Vec3 = [0, 0, 1];
const LONGEST_TEXT = 0x7fff;

function inData<Value>(
  empty: Value,
  read: (data: BitReader) => Value,
  write: (data: BitWriter, value: Value) => void,
): BitCode<Value> {
  return { empty, read: (filer) => read(filer.data), write: (filer, value) => write(filer.data, value) };
}

/** Returns a value after checking that it is a whole number that fits in this many bits, signed or not. */
export function fitting(value: number, bits: number): number {
  if (!Number.isInteger(value) || value >= 2 ** bits || value < -(2 ** (bits - 1))) throw unfitValue(value);
  return value;
}

export function validHandle(handle: string): string {
  if (!/^[\dA-F]{0,16}$/i.test(handle)) throw unfitValue(handle);
  return handle.toUpperCase().replace(/^0+/, "") || NO_HANDLE;
}

export const B: BitCode<number> = {
  empty: 0,
  read: (filer) => filer.data.bit(),
  write: (filer, value) => filer.data.bit(value),
};
export const BB: BitCode<number> = {
  empty: 0,
  read: (filer) => filer.data.bitPair(),
  write: (filer, value) => filer.data.bitPair(value),
};
export const RC: BitCode<number> = {
  empty: 0,
  read: (filer) => filer.data.rawChar(),
  write: (filer, value) => filer.data.rawChar(fitting(value, 8)),
};
export const RS: BitCode<number> = {
  empty: 0,
  read: (filer) => (filer.data.rawShort() << 16) >> 16,
  write: (filer, value) => filer.data.rawShort(fitting(value, 16)),
};
export const RL: BitCode<number> = {
  empty: 0,
  read: (filer) => filer.data.rawLong() | 0,
  write: (filer, value) => filer.data.rawLong(fitting(value, 32)),
};
export const BS: BitCode<number> = {
  empty: 0,
  read: (filer) => filer.data.bitShort(),
  write: (filer, value) => filer.data.bitShort(fitting(value, 16)),
};
export const BL: BitCode<number> = {
  empty: 0,
  read: (filer) => filer.data.bitLong(),
  write: (filer, value) => filer.data.bitLong(fitting(value, 32)),
};
export const BLL = inData<number>(
  0,
  (data) => Number(data.bitLongLong()),
  (data, value) => data.bitLongLong(BigInt(fitting(value, 56))),
);
export const RD: BitCode<number> = {
  empty: 0,
  read: (filer) => filer.data.rawDouble(),
  write: (filer, value) => filer.data.rawDouble(value),
};
export const BD: BitCode<number> = {
  empty: 0,
  read: (filer) => filer.data.bitDouble(),
  write: (filer, value) => filer.data.bitDouble(value),
};
export const RD2 = inData<Vec2 | Vec3>(
  [0, 0],
  (data) => data.rawPoint2(),
  (data, point) => data.rawPoint2(point),
);
export const RD3 = inData<Vec3>(
  [0, 0, 0],
  (data) => [data.rawDouble(), data.rawDouble(), data.rawDouble()],
  (data, point) => {
    data.rawPoint2(point);
    data.rawDouble(point[2] ?? 0);
  },
);
export const BD2 = inData<Vec2 | Vec3>(
  [0, 0],
  (data) => [data.bitDouble(), data.bitDouble()],
  (data, point) => {
    data.bitDouble(point[0]);
    data.bitDouble(point[1]);
  },
);
export const BD3: BitCode<Vec3> = {
  empty: [0, 0, 0],
  read: (filer) => filer.data.bitPoint3(),
  write: (filer, point) => filer.data.bitPoint3(point),
};

/** Wraps a bit code for a field that, from 2000 on, is stored as a single bit if it has its usual value. */
function usuallyOmitted<Value extends number | Vec3>(code: BitCode<Value>, usual: Value): BitCode<Value> {
  return {
    empty: usual,
    read(filer) {
      if (filer.release >= 2000 && filer.data.bit()) return usual;
      const value = code.read(filer);
      if (filer.remembers && filer.release >= 2000 && identical(value, usual)) filer.remember(`in full ${usual}`, true);
      return value;
    },
    write(filer, value) {
      const omitted = filer.release >= 2000 && identical(value, usual) && !filer.recall(`in full ${usual}`);
      if (filer.release >= 2000) filer.data.bit(omitted);
      if (!omitted) code.write(filer, value);
    },
  };
}

export const BT = usuallyOmitted(BD, 0);
export const BE = usuallyOmitted(BD3, Z_AXIS);

/** Makes the bit code DD: a double that is stored as its difference from `usual`. */
export function DD(usual: number): BitCode<number> {
  return {
    empty: usual,
    read: (filer) => filer.data.defaultDouble(usual),
    write: (filer, value) => filer.data.defaultDouble(value, usual),
  };
}

/** Makes a bit code for `count` plain bytes. */
export function bytes(count: number): BitCode<Buffer> {
  return inData<Buffer>(
    Buffer.alloc(0),
    (data) => data.bytes(count),
    (data, value) => data.bytes(value),
  );
}

/** A bit code for bytes that are preceded by their count. */
export const COUNTED_BYTES = inData<Buffer>(
  Buffer.alloc(0),
  (data) => data.bytes(data.bitLong()),
  (data, value) => {
    data.bitLong(value.length);
    data.bytes(value);
  },
);

/** Makes the key that remembers how a text was stored, since its terminating zero and escapes can vary and are kept. */
const spellingOf = (filer: Filer, text: string): string =>
  `text ${filer.release >= 2007 ? "" : filer.context.codePage.number}=${text}`;

export const TV: BitCode<string> = {
  empty: "",
  read(filer) {
    const unicode = filer.release >= 2007;
    // The string stream may be absent, if all the object's texts are empty.
    if (unicode && filer.strings.remaining === 0) return "";
    const stored = unicode ? filer.strings.unicodeText() : filer.strings.byteText();
    const text = unicode ? unescapeText(withoutClosingZero(stored)) : filer.context.codePage.decode(stored);
    if (filer.remembers) filer.remember(spellingOf(filer, text), stored);
    return text;
  },
  write(filer, text) {
    const unicode = filer.release >= 2007;
    const original = filer.recall<string>(spellingOf(filer, text));
    const closing = text && filer.release > 13 ? "\0" : "";
    const stored = original ?? (unicode ? text : filer.context.codePage.encode(text) + closing);
    if (stored.length > LONGEST_TEXT && original === undefined) throw unfitValue(text);
    if (unicode) filer.strings.unicodeText(stored);
    else filer.strings.byteText(stored);
  },
};

/** Makes a bit code for a pointer in the handle stream. Programs differ in its reference code, so the original's is kept. */
function reference(name: string, code: number, relative = false): BitCode<string> {
  return {
    empty: NO_HANDLE,
    read(filer) {
      const handle = filer.handles.handle(filer.handle);
      if (filer.remembers) filer.remember(`${name}=${handle}`, filer.handles.handleCode);
      return handle;
    },
    write(filer, given) {
      const handle = validHandle(given);
      const original = filer.recall<number>(`${name}=${handle}`);
      if (original === undefined ? relative : original >= NEXT) {
        filer.handles.relativeHandle(handle, filer.handle, original !== undefined);
      } else filer.handles.handle(original ?? code, handle);
    },
  };
}

export const SOFT_OWNED = reference("soft owner", SOFT_OWNER);
export const HARD_OWNED = reference("hard owner", HARD_OWNER);
export const SOFT = reference("soft pointer", SOFT_POINTER);
export const HARD = reference("hard pointer", HARD_POINTER);
/** The bit code for an object's owner and neighbours. Their handles are usually near its own, so a distance is stored. */
export const NEARBY = reference("link", SOFT_POINTER, true);
export const REACTOR = reference("reactor", SOFT_POINTER);

/** The bit code for a handle that is not a pointer. It is stored in the data stream and not in the handle stream. */
export const PLAIN_HANDLE = inData(
  NO_HANDLE,
  (data) => data.handle(),
  (data, handle) => data.handle(0, validHandle(handle)),
);
