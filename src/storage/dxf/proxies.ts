// A DWG's objects of classes that are not known here have the groups of a proxy. A DXF calls them proxies outright.
import { numberTag, subclassTags, type Tags } from "../../formats/tags.ts";

const PROXY_TYPES: Readonly<Record<string, string>> = {
  AcDbProxyEntity: "ACAD_PROXY_ENTITY",
  AcDbProxyObject: "ACAD_PROXY_OBJECT",
};
const FIRST_CLASS_NUMBER = 500;

const markerOf = (tags: Tags): string =>
  String(tags.find(([code, value]) => code === 100 && value !== "AcDbEntity")?.[1]);

/** The type under which a DXF holds these groups, if they are a proxy's. */
export const proxyTypeOf = (tags: Tags): string | undefined => PROXY_TYPES[markerOf(tags)];

/** A proxy stands for a class, so it cannot hold a type that has a fixed number. Nor has an unread entity any groups. */
export function isUnfitForDxf(type: string, tags: Tags): boolean {
  const hasOnlyCommonGroups = tags.at(-2)?.[1] === "AcDbEntity" && tags.at(-1)?.[0] === 8;
  if (hasOnlyCommonGroups && type !== "SEQEND") return true;
  if (markerOf(tags) === "AcDbModelerGeometry") return !tags.some(([code]) => code === 1);
  const proxyType = proxyTypeOf(tags);
  if (!proxyType || proxyType === type) return false;
  return numberTag(subclassTags(tags, markerOf(tags)), 91) < FIRST_CLASS_NUMBER;
}
