import { CadproofError } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { FIRST_CLASS_NUMBER, handleCodeOf } from "../../group-codes.ts";
import { numberTag, stringTag, type Tag, type Tags } from "../../tags.ts";
import { releaseOf } from "../../versions.ts";
import { COMMON_ENTITY_CODES, commonEntityData } from "./common/entity.ts";
import { Frame, framed } from "./common/frame.ts";
import {
  type Bits,
  dataFormat,
  formatOf,
  PROXY_ENTITY,
  PROXY_OBJECT,
  proxy,
  restOf,
  unknownObject,
} from "./common/opaque.ts";
import { commonObjectData } from "./common/ownership.ts";
import { isProxyMarker, partTags } from "./common/parts.ts";
import { writeXdata } from "./common/raw-tags.ts";
import { decodeWithUnshown } from "./decode.ts";
import { COMMON, type Filer, releaseNumber, type Unshown } from "./filer/filer.ts";
import { Refusal } from "./filer/refusal.ts";
import { WritingFiler } from "./filer/writing.ts";
import type { Layout } from "./layout.ts";
import { kindOfNumber, layoutFor } from "./registry.ts";
import type { DwgObject, EncodeOptions, ObjectContext, StoredObject, Structure } from "./types.ts";

/** How an object will be stored in a DWG: its type number, and the function that writes its fields. */
interface Plan {
  readonly typeNumber: number;
  readonly isEntity: boolean;
  readonly transfer: (filer: Filer) => void;
  readonly beforeWriting?: Layout["beforeWriting"];
}

/** The group codes that a DWG does not store: subclass markers, and those that only repeat what the owner says. */
const UNSTORED_CODES = new Set([100, 67, 410]);
const isBlank = ([code, value]: Tag): boolean =>
  UNSTORED_CODES.has(code) || [value].flat().every((part) => part === 0 || part === "" || part === "0");

function classNumber(context: ObjectContext, name: string): number {
  const number = context.classNumber(name);
  if (number === undefined) throw new Refusal(messages().dwgObjects.noClass);
  return number;
}

/** Plans how to store an object with no layout: as its class if its data is in this file's format, or else in a proxy. */
function opaquePlan({ type, tags }: DwgObject, marker: number, context: ObjectContext): Plan {
  const isEntity = tags[marker]?.[1] === "AcDbProxyEntity";
  const own = tags.slice(marker);
  const typeNumber = isEntity ? PROXY_ENTITY : PROXY_OBJECT;
  const noGraphics = () => {};
  if (type === kindOfNumber(typeNumber, context).type) {
    return { typeNumber, isEntity, transfer: (filer) => proxy(filer, isEntity, noGraphics) };
  }
  const given = numberTag(own, 91);
  // Group 91's class number is kept if it is built in or names this type, since a file may have several classes of one name.
  const number =
    given < FIRST_CLASS_NUMBER || context.classOf(given)?.dxfName === type ? given : classNumber(context, type);
  if (dataFormat(own) === formatOf(releaseNumber(context.version))) {
    return { typeNumber: number, isEntity, transfer: (filer) => unknownObject(filer, isEntity, number, noGraphics) };
  }
  if (number < FIRST_CLASS_NUMBER) throw new Refusal(messages().dwgObjects.noLayout);
  return { typeNumber, isEntity, transfer: (filer) => proxy(filer, isEntity, noGraphics, number) };
}

function typeNumberOf(layout: Layout, context: ObjectContext, original?: StoredObject): number {
  if (original?.context.version === context.version && layout.numberedSince) {
    // Some types may be stored under a fixed number or under a class. The original object's way is kept.
    const { typeNumber } = new Frame(original.data, original.offset, context.version);
    if (typeNumber === layout.number) return typeNumber;
    if (typeNumber >= FIRST_CLASS_NUMBER) return classNumber(context, layout.className ?? layout.type);
  }
  const isFixed = releaseNumber(context.version) >= (layout.numberedSince ?? 0);
  return (isFixed ? layout.number : undefined) ?? classNumber(context, layout.className ?? layout.type);
}

function planFor(object: DwgObject, context: ObjectContext, original?: StoredObject): Plan {
  const marker = object.tags.findIndex((tag) => tag[0] === 100 && tag[1] !== "AcDbEntity");
  if (marker >= 0 && isProxyMarker(object.tags[marker] as Tag)) return opaquePlan(object, marker, context);
  const layout = layoutFor(object.type, object.tags);
  if (!layout) throw new Refusal(messages().dwgObjects.noLayout);
  const { isEntity, transfer, beforeWriting } = layout;
  return { typeNumber: typeNumberOf(layout, context, original), isEntity, transfer, beforeWriting };
}

function mergedStructure(original: Structure, given: Structure): Structure {
  const { first: _first, last: _last, ...withoutEnds } = original;
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  return { ...(given.members ? withoutEnds : original), ...Object.fromEntries(defined) };
}

function write(object: DwgObject, plan: Plan, context: ObjectContext, lost: Tag[], unshown?: Unshown): Buffer {
  const { typeNumber, isEntity } = plan;
  const parts = partTags(object.type, isEntity, plan.beforeWriting?.(object.tags, context) ?? object.tags);
  const { handle, owner, graphics } = parts;
  const filerFor = (tags: Tags, kept: Unshown | undefined) => {
    const filer = new WritingFiler(context, handle, tags, object.structure, kept);
    filer.owner = owner;
    return filer;
  };
  const own = filerFor(parts.own, unshown);
  plan.transfer(own);
  for (const stream of ["data", "strings", "handles"] as const) {
    const rest = own.recall<Bits>(`rest of ${stream} ${context.version}`);
    if (rest) own.store(restOf(stream), rest);
  }
  // A common group that the layout did not take, such as a misplaced colour, is written as common data.
  const unused = own.takeRest();
  const isStray = ([code]: Tag) => isEntity && COMMON_ENTITY_CODES.has(code);
  const common = filerFor([...parts.common, ...unused.filter(isStray)], own.recall(COMMON));
  if (isEntity) commonEntityData(common);
  else commonObjectData(common);
  const xdata = writeXdata(common, parts.xdata);
  const left = [...common.takeRest(), ...unused.filter((tag) => !isStray(tag))];
  for (const tag of [...common.lost, ...own.lost, ...left.filter((tag) => !isBlank(tag))]) lost.push(tag);
  return framed(own.release, isEntity, { typeNumber, handle, xdata, graphics }, [common, own]);
}

const ownHandle = ({ type, tags }: DwgObject): string => stringTag(tags, handleCodeOf(type));

function refusal(object: DwgObject, context: ObjectContext, reason: string): CadproofError {
  const problem = messages().dwgObjects.cannotHold(releaseOf(context.version), object.type, ownHandle(object), reason);
  return new CadproofError("dwg_cannot_hold", ...problem);
}

/** Encodes an object as bytes, from its size to its CRC. It throws, naming the data, if the version cannot hold it. */
export function encodeObject(object: DwgObject, context: ObjectContext, options: EncodeOptions = {}): Buffer {
  const { original, onLoss } = options;
  const unshown: Unshown | undefined = original && new Map();
  const before = original && decodeWithUnshown(original, unshown, object.tags.some(isProxyMarker));
  // A copy must not take its original's members, neighbours or stored data.
  const isSame = before && ownHandle(before) === ownHandle(object);
  const structure = mergedStructure(isSame ? before.structure : {}, object.structure);
  const lost: Tag[] = [];
  let bytes: Buffer;
  try {
    const plan = planFor(object, context, original);
    bytes = write({ ...object, structure }, plan, context, lost, before?.type === object.type ? unshown : undefined);
  } catch (error) {
    throw error instanceof Refusal ? refusal(object, context, error.message) : error;
  }
  if (lost.length === 0) return bytes;
  if (!onLoss) throw refusal(object, context, messages().dwgObjects.noPlace([...new Set(lost.map(([code]) => code))]));
  onLoss(lost);
  return bytes;
}

/** Encodes a stored object again with other links or lists. If only its neighbours change, the other bits are copied. */
export function restructureObject(stored: StoredObject, changes: Structure): Buffer {
  const { context } = stored;
  const onlyLinks = Object.keys(changes).every((key) => key === "previous" || key === "next");
  const unshown: Unshown = new Map();
  const object = decodeWithUnshown(stored, unshown, onlyLinks);
  if (!onlyLinks) return encodeObject({ ...object, structure: changes }, context, { original: stored });
  const { typeNumber } = new Frame(stored.data, stored.offset, context.version);
  const { isEntity } = kindOfNumber(typeNumber, context);
  const isProxy = typeNumber === PROXY_ENTITY || typeNumber === PROXY_OBJECT;
  const transfer = (filer: Filer) =>
    isProxy ? proxy(filer, isEntity, () => {}) : unknownObject(filer, isEntity, typeNumber, () => {});
  const structure = mergedStructure(object.structure, changes);
  return write({ ...object, structure }, { typeNumber, isEntity, transfer }, context, [], unshown);
}
