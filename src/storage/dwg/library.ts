// The DWG library, with corrections for faults of the pinned version. It takes half a second to load, so everything in
// this folder is imported on demand.
import * as library from "@node-projects/acad-ts";
import { iconv } from "../../base/decode.ts";
import type { TextCodec } from "../../formats/text-codec.ts";

// biome-ignore lint/suspicious/noExplicitAny: the mapping tables name the library's properties as data, private ones too
export type Loose = any;

export const acad: Loose = library;

export const handleText = (handle: number | bigint): string => handle.toString(16).toUpperCase();
export const handleNumber = (handle: string): number => Number.parseInt(handle, 16) || 0;

/** Gets the object, a way to call the original method, and the arguments. */
export type Replacement = (self: Loose, original: (...args: Loose[]) => Loose, ...args: Loose[]) => Loose;

export function wrap(target: Loose, method: string, replacement: Replacement): void {
  const original = target[method];
  target[method] = function (this: Loose, ...args: Loose[]) {
    return replacement(this, (...passed) => original.apply(this, passed), ...args);
  };
}

/** Replaces inherited methods of one object while `work` runs. */
export function wrapDuring<Result>(
  target: Loose,
  replacements: Record<string, Replacement>,
  work: () => Result,
): Result {
  for (const [method, replacement] of Object.entries(replacements)) wrap(target, method, replacement);
  try {
    return work();
  } finally {
    for (const method of Object.keys(replacements)) Reflect.deleteProperty(target, method);
  }
}

/** The library works synchronously, so a caller sets these around one read or write. */
export const hooks: {
  onHandleRead?: (handle: number) => void;
  encodeText?: (text: string) => Buffer;
} = {};

/** Runs `work`, which writes, with texts in the code page of the file. */
export function withCodec<Result>(codec: TextCodec, work: () => Result): Result {
  hooks.encodeText = (text) => Buffer.from(codec.encode(text), "latin1");
  try {
    return work();
  } finally {
    hooks.encodeText = undefined;
  }
}

// A DWG holds attributes where they are shown. The library would move them by their insert's transform again.
acad.Insert.prototype.applyAttributeTransform = () => {};
// A DWG holds pattern lines already scaled and turned.
acad.HatchPattern.prototype.update = () => {};

// It would sort a drawing order by its own rule.
acad.SortEntitiesTable.prototype[Symbol.iterator] = function (this: Loose) {
  return this._sorters.values();
};

// The library keeps a whole percentage, which does not give the stored value back.
wrap(acad.Transparency, "fromAlphaValue", (_, original, stored) =>
  Object.assign(stored >>> 24 === 0 ? acad.Transparency.byLayer : original(stored), { stored }),
);
wrap(acad.Transparency, "toAlphaValue", (_, original, transparency) => transparency.stored ?? original(transparency));
// It reads every entity whose colour is ByBlock as opaque.
wrap(acad.DwgStreamReaderAC18.prototype, "readEnColor", (_, original) => {
  const read = original();
  return read.transparency.stored === undefined ? { ...read, transparency: acad.Transparency.byLayer } : read;
});

// Some Node releases decode Windows-1252 as Latin-1.
wrap(acad.DwgStreamReaderBase.prototype, "readStringEncoded", (reader, original, length, encoding) =>
  encoding === "windows-1252" ? iconv().decode(reader.readBytes(length), encoding) : original(length, encoding),
);
// Before 2007 it writes a question mark for each double-byte character.
wrap(acad.DwgStreamWriterBase.prototype, "writeVariableText", (writer, original, text) => {
  if (!text || !hooks.encodeText) return original(text);
  const bytes = hooks.encodeText(text);
  writer.writeBitShort(bytes.length);
  return writer.writeBytes(bytes);
});

for (const method of ["handleReference", "handleReferenceWithRef"]) {
  wrap(acad.DwgStreamReaderBase.prototype, method, (_, original, ...args) => {
    const { onHandleRead } = hooks;
    hooks.onHandleRead = undefined;
    const handle = original(...args);
    hooks.onHandleRead = onHandleRead;
    onHandleRead?.(handle);
    return handle;
  });
}
