// Splits a record's tags, for writing, into those that all objects have and those of its own type.
import { handleCodeOf, holdsText, kindOfCode } from "../../../group-codes.ts";
import { type Tag, type Tags, xdataIndex } from "../../../tags.ts";
import { NO_HANDLE } from "../../bits/handles.ts";
import { validHandle } from "../filer/bit-codes.ts";
import { unfitValue } from "../filer/refusal.ts";
import { COMMON_ENTITY_CODES } from "./entity.ts";

export interface Parts {
  readonly handle: string;
  readonly owner: string;
  /** The tags that all objects have: reactors (330), the extension dictionary (360), and an entity's common groups. */
  readonly common: Tag[];
  readonly graphics: Buffer | undefined;
  readonly own: Tags;
  readonly xdata: Tags;
}

const GRAPHICS_SIZE_CODES = new Set([92, 160]);
const STANDARD_GROUPS = new Set(["{ACAD_REACTORS", "{ACAD_XDICTIONARY"]);
export const isProxyMarker = ([code, value]: Tag): boolean =>
  code === 100 && (value === "AcDbProxyEntity" || value === "AcDbProxyObject");

function checkType([code, value]: Tag): void {
  const expected = holdsText(code) ? "string" : kindOfCode(code) === "point" ? "object" : "number";
  if (typeof value !== expected && code >= 0) throw unfitValue(`${code} . ${value}`);
}

/** Extracts an entity's proxy graphics from its tags: a size, and the 310 tags that follow it. */
function cutGraphics(tags: Tag[], from: number, to: number): Buffer | undefined {
  const start = tags.findIndex(([code], index) => index >= from && index < to && GRAPHICS_SIZE_CODES.has(code));
  if (start < 0) return undefined;
  let end = start + 1;
  while (tags[end]?.[0] === 310) end++;
  const chunks = tags.splice(start, end - start).slice(1);
  return Buffer.from(chunks.map(([, hex]) => hex).join(""), "hex");
}

export function partTags(type: string, isEntity: boolean, tags: Tags): Parts {
  tags.forEach(checkType);
  const end = xdataIndex(tags);
  const common: Tag[] = [];
  const own: Tag[] = [];
  let handle: string | undefined;
  let owner: string | undefined;
  let inGroup = false;
  /** The last subclass marker seen. The type's own tags start at the first marker that is not AcDbEntity. */
  let marker: string | undefined;
  let ownStart: number | undefined;
  for (const tag of tags.slice(0, end)) {
    const [code, value] = tag;
    if (code === 100) marker = value as string;
    if (code === 100 && marker !== "AcDbEntity") ownStart ??= own.length;
    if (ownStart !== undefined) own.push(tag);
    else if (code === 102 && (inGroup || STANDARD_GROUPS.has(value as string))) inGroup = !inGroup;
    else if (inGroup || (marker && COMMON_ENTITY_CODES.has(code))) common.push(tag);
    else if (code === handleCodeOf(type) && handle === undefined) handle = value as string;
    else if (code === 330 && owner === undefined) owner = value as string;
    else if (code > 0 && code !== 100 && !(marker && (code === 67 || code === 410))) own.push(tag);
  }
  const proxyStart = own.findIndex(isProxyMarker);
  const graphics = isEntity ? cutGraphics(own, 0, proxyStart < 0 ? (ownStart ?? 0) : own.length) : undefined;
  const [self, parent] = [validHandle(handle ?? NO_HANDLE), validHandle(owner ?? NO_HANDLE)];
  return { handle: self, owner: parent, common, graphics, own, xdata: tags.slice(end) };
}
