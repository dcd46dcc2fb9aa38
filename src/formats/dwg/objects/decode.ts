import type { Vec3 } from "../../../geometry/vector.ts";
import { FIRST_CLASS_NUMBER, handleCodeOf } from "../../group-codes.ts";
import type { Tags } from "../../tags.ts";
import { NO_HANDLE, offsetHandle } from "../bits/handles.ts";
import { impossibleValue, MalformedData } from "../bits/malformed.ts";
import { commonEntityData, IN_MODEL_SPACE, OWNED, skipCommonEntityData } from "./common/entity.ts";
import { endsInCrc, Frame } from "./common/frame.ts";
import { PROXY_ENTITY, PROXY_OBJECT, proxy, restOf, unknownObject } from "./common/opaque.ts";
import { commonObjectData } from "./common/ownership.ts";
import { showXdata } from "./common/raw-tags.ts";
import { CORNER_READERS } from "./entities/corners.ts";
import { TV } from "./filer/bit-codes.ts";
import { showBinary } from "./filer/chunks.ts";
import { COMMON, type Unshown } from "./filer/filer.ts";
import { ReadingFiler } from "./filer/reading.ts";
import { kindOfNumber, type ObjectKind } from "./registry.ts";
import type { DecodedObject, ObjectContext, ObjectHead, StoredObject } from "./types.ts";

const MEMBER_TYPES = new Set(["VERTEX", "ATTRIB", "SEQEND"]);

/** Makes a function that reads only an object's type. It returns undefined if the bits are not the object of that handle. */
export function kindReader(data: Uint8Array, context: ObjectContext, checksCrc: boolean) {
  const frame = new Frame(data, undefined, context.version);
  return (offset: number, handle: string): ObjectKind | undefined => {
    try {
      frame.moveTo(offset);
      const isSound = frame.handle === handle && (!checksCrc || endsInCrc(data, offset, frame.end));
      return isSound ? kindOfNumber(frame.typeNumber, context) : undefined;
    } catch (error) {
      if (error instanceof MalformedData) return undefined;
      throw error;
    }
  };
}

/** Reads only an object's type, owner and links, which is enough to put it in its place. */
export function peekObject({ data: bytes, offset, context }: StoredObject): ObjectHead {
  const frame = new Frame(bytes, offset, context.version);
  const { typeNumber, handle, end } = frame;
  const { type, isEntity } = kindOfNumber(typeNumber, context);
  const handles = frame.skipPreamble(isEntity, false);
  const { reader: data, release } = frame;
  const mode = isEntity ? data.bitPair() : OWNED;
  const space = mode === IN_MODEL_SPACE ? context.modelSpace : context.paperSpace;
  const owner = mode === OWNED ? handles.handle(handle) : space;

  if (!isEntity || release >= 2004) return { typeNumber, type, isEntity, handle, owner, next: undefined, end };

  // Handles that come before the next entity's are skipped: the reactors, the extension dictionary, the previous entity, and up
  // to R14 the layer and the linetype.
  const before = data.bitLong() + 2 + (release < 2000 ? 2 - data.bit() : 0);
  if (data.bit()) return { typeNumber, type, isEntity, handle, owner, next: offsetHandle(handle, "1", 1), end };
  for (let skipped = 0; skipped < before; skipped++) handles.handle(handle);
  return { typeNumber, type, isEntity, handle, owner, next: handles.handle(handle), end };
}

/** Reads the name in a table entry or a BLOCK. It looks up no names itself, so it can be used to collect them. */
export function storedName({ data, offset, context }: StoredObject): string {
  const frame = new Frame(data, offset, context.version);
  const { isEntity } = kindOfNumber(frame.typeNumber, context);
  const { version, codePage } = context;
  const nothing = () => undefined;
  const bare = { version, codePage, modelSpace: NO_HANDLE, nameOf: nothing, handleOf: nothing, objectOf: nothing };
  const filer = new ReadingFiler(bare as unknown as ObjectContext, frame.handle, frame.open(isEntity, false));
  if (isEntity) commonEntityData(filer);
  else commonObjectData(filer);
  return filer.store(TV);
}

/** Keeps any bits beyond those that a built-in type's layout describes, since some programs store more. */
function keepRest(filer: ReadingFiler, typeNumber: number): void {
  const { data, strings, handles } = filer;
  if (data.remaining === 0 && strings.remaining === 0 && handles.remaining < 8) return;
  if (typeNumber >= FIRST_CLASS_NUMBER && data.remaining + strings.remaining >= 8)
    throw impossibleValue(data.remaining);
  for (const stream of ["data", "strings", "handles"] as const) {
    const rest = filer.store(restOf(stream));
    if (rest.count >= (stream === "handles" ? 8 : 1))
      filer.remember(`rest of ${stream} ${filer.context.version}`, rest);
  }
}

function read(frame: Frame, kind: ObjectKind, context: ObjectContext, unshown?: Unshown): DecodedObject {
  const { type, isEntity, layout } = kind;
  const { typeNumber, handle } = frame;
  const filer = new ReadingFiler(context, handle, frame.open(isEntity, true), unshown);
  const showGraphics = () => {
    if (!frame.graphics) return;
    filer.show(filer.release >= 2010 ? 160 : 92, frame.graphics.length);
    showBinary(filer, frame.graphics);
  };
  const common: Unshown | undefined = unshown && new Map();
  filer.remember(COMMON, common);
  filer.unshown = common;
  if (layout?.table) filer.show(2, layout.table);
  filer.show(handleCodeOf(type), handle);
  if (isEntity) commonEntityData(filer, MEMBER_TYPES.has(type));
  else commonObjectData(filer);
  filer.unshown = unshown;
  if (layout) {
    showGraphics();
    layout.transfer(filer);
    filer.order();
    keepRest(filer, typeNumber);
  } else if (typeNumber === PROXY_ENTITY || typeNumber === PROXY_OBJECT) proxy(filer, isEntity, showGraphics);
  else unknownObject(filer, isEntity, typeNumber, showGraphics);
  filer.unshown = common;
  showXdata(filer, frame.xdata);
  const tags = layout?.afterReading?.(filer.tags, context) ?? filer.tags;
  return { type, tags, structure: filer.structure, opaque: !layout };
}

/** Decodes an object, and collects in `unshown` the values that no tag holds. With `opaque`, its layout is not used. */
export function decodeWithUnshown(stored: StoredObject, unshown?: Unshown, opaque = false): DecodedObject {
  const { data, offset, context } = stored;
  const frame = new Frame(data, offset, context.version);
  const kind = kindOfNumber(frame.typeNumber, context);
  if (opaque) return read(frame, { ...kind, layout: undefined }, context, unshown);
  try {
    return read(frame, kind, context, unshown);
  } catch (error) {
    // A class's own program may store it in a form that is not described here. Its bits are then kept as they are.
    const mayVary = kind.layout && (kind.layout.mayVary || frame.typeNumber >= FIRST_CLASS_NUMBER);
    if (!(error instanceof MalformedData) || !mayVary) throw error;
    unshown?.clear();
    return decodeWithUnshown(stored, unshown, true);
  }
}

/** Decodes an object to the tags that a CAD program would write in a DXF. Throws `MalformedData` if it is damaged. */
export function decodeObject(stored: StoredObject): DecodedObject {
  return decodeWithUnshown(stored);
}

/** Decodes only the groups that say whether and where an entity is drawn, or returns undefined if that is not possible. */
export function decodeShape({ data, offset, context }: StoredObject): Tags | undefined {
  const frame = new Frame(data, offset, context.version);
  const { layout } = kindOfNumber(frame.typeNumber, context);
  if (!layout?.standsAlone) return undefined;
  const filer = new ReadingFiler(context, frame.handle, frame.open(true, false));
  if (skipCommonEntityData(filer.data, filer.release)) filer.show(60, 1);
  layout.transfer(filer);
  filer.order();
  return filer.tags;
}

/** Makes a fast reader of straight-edged entities' corners. It returns none if invisible, and undefined for other types. */
export function cornerReader(data: Uint8Array, version: string) {
  const frame = new Frame(data, undefined, version);
  return (offset: number, type: string): Vec3[] | undefined => {
    const readCorners = CORNER_READERS.get(type);
    if (!readCorners) return undefined;
    try {
      frame.moveTo(offset);
      frame.reader.end = frame.skipPreamble(true, false).position;
      return skipCommonEntityData(frame.reader, frame.release) ? [] : readCorners(frame.reader, frame.release);
    } catch (error) {
      if (error instanceof MalformedData) return undefined;
      throw error;
    }
  };
}
