// Reads TIFF, the usual format of scanned drawings, which the Skia library does not.
import UTIF from "utif";
import { Unsupported } from "../base/errors.ts";
import type { Pixels } from "./output/skia.ts";

const TAG = { bits: 258, compression: 259, colors: 262, planes: 284, predictor: 317, tileWidth: 322 };
const FAX_CODES = [3, 4];
/** The supported TIFF compressions: the fax codes, none, LZW, JPEG, deflate and PackBits. */
const COMPRESSIONS = [...FAX_CODES, 1, 5, 7, 8, 32773];
/** The supported bits per sample for each kind of colour: white is zero, black is zero, RGB, a palette, and CMYK. */
const SAMPLES: Readonly<Record<number, readonly string[]>> = {
  0: ["1", "4", "8"],
  1: ["1", "2", "8", "16"],
  2: ["8,8,8", "8,8,8,8", "16,16,16"],
  3: ["8"],
  5: ["8,8,8,8"],
};
const ENTRY_BYTES = 12;

/** Cuts a TIFF's chain of pages after the first, since the library would follow a circular chain for ever. */
function firstPageOnly(bytes: Buffer): ArrayBuffer {
  const { buffer } = new Uint8Array(bytes);
  const [view, isLittle] = [new DataView(buffer), bytes.toString("latin1", 0, 2) === "II"];
  const page = view.getUint32(4, isLittle);
  view.setUint32(page + 2 + ENTRY_BYTES * view.getUint16(page, isLittle), 0);
  return buffer;
}

/** Reads a TIFF's first page. An unsupported file is refused here, since the library would blank or garble it. */
export function readTiff(bytes: Buffer): Pixels {
  const file = firstPageOnly(bytes);
  const [page] = UTIF.decode(file);
  const field = (tag: number): string => String(page?.[`t${tag}`] ?? 1);
  const compression = Number(field(TAG.compression));
  const isByRows = FAX_CODES.includes(compression) || field(TAG.predictor) !== "1";
  const isTiled = field(TAG.tileWidth) !== "1";
  if (!page || !COMPRESSIONS.includes(compression) || field(TAG.planes) !== "1" || (isTiled && isByRows))
    throw new Unsupported("TIFF");
  UTIF.decodeImage(file, page);
  if (!SAMPLES[Number(field(TAG.colors))]?.includes(field(TAG.bits))) throw new Unsupported("TIFF");
  const { width, height, data } = page;
  const rowBytes = data.length / height;
  return {
    width,
    height,
    rows: (top, count) => UTIF.toRGBA8({ ...page, height: count, data: data.subarray(top * rowBytes) }),
  };
}
