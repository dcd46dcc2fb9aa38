// Writes a DWG's records to a DXF. Those of unknown classes have the groups of a proxy, and become proxies.

import { messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/records/record.ts";
import { FIRST_CLASS_NUMBER } from "../../formats/group-codes.ts";
import type { StoredData } from "../../formats/stored-data.ts";
import { numberTag, subclassTags, type Tags } from "../../formats/tags.ts";
import { hasBinaryShape, hasShapeApart } from "../solids.ts";

const PROXY_TYPES: Readonly<Record<string, string>> = {
  AcDbProxyEntity: "ACAD_PROXY_ENTITY",
  AcDbProxyObject: "ACAD_PROXY_OBJECT",
};

const markerOf = (tags: Tags): string =>
  String(tags.find(([code, value]) => code === 100 && value !== "AcDbEntity")?.[1]);

/** Returns the DXF type for these tags if they are a proxy's. */
export const proxyTypeOf = (tags: Tags): string | undefined => PROXY_TYPES[markerOf(tags)];

/** Whether a DXF could not hold a record: it was not decoded, or is a built-in type kept as raw bits, which no proxy can hold. */
function lacksGroups(type: string, tags: Tags): boolean {
  const hasOnlyCommonGroups = tags.at(-2)?.[1] === "AcDbEntity" && tags.at(-1)?.[0] === 8;
  if (hasOnlyCommonGroups && type !== "SEQEND") return true;
  const proxyType = proxyTypeOf(tags);
  if (!proxyType || proxyType === type) return false;
  return numberTag(subclassTags(tags, markerOf(tags)), 91) < FIRST_CLASS_NUMBER;
}

/** Returns why a DXF cannot hold a record that is new to it. `data` is what the file will store, if anything. */
export function whyUnfit({ type, handle, tags }: DrawingRecord, data: StoredData | undefined): string | undefined {
  if (hasBinaryShape(tags)) return messages().dwg.binaryShape;
  if (hasShapeApart(tags) && !data?.shapes.has(handle)) return messages().dwg.shapeNotCopied;
  // A SHAPE from a DWG has only its number, and a DXF needs its name, which is in a font file.
  const isNameless = type === "SHAPE" && numberTag(tags, 75) > 0;
  return isNameless || lacksGroups(type, tags) ? messages().dwg.typeNotInDxf : undefined;
}
