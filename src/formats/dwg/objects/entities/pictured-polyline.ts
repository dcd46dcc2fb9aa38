// Reads a lightweight polyline inside a custom object's proxy graphics, where it has the bits of an LWPOLYLINE.
import type { Tags } from "../../../tags.ts";
import { BitReader } from "../../bits/reader.ts";
import { ReadingFiler } from "../filer/reading.ts";
import type { ObjectContext } from "../types.ts";
import { lwpolyline } from "./polylines.ts";

/** Decodes the polyline to tags. Throws `MalformedData` if the bits are invalid. */
export function picturedPolyline(bytes: Uint8Array, version: string): Tags {
  const data = new BitReader(bytes);
  const filer = new ReadingFiler({ version } as ObjectContext, "0", { data, strings: data, handles: data });
  lwpolyline.transfer(filer);
  filer.order();
  return filer.tags;
}
