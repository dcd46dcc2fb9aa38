import { statSync } from "node:fs";
import { dirname, extname } from "node:path";
import { linkedFiles, readBytes } from "../base/files.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { stringTag } from "../formats/tags.ts";
import type { Raster } from "./display-list.ts";
import { decodeRaster } from "./output/skia.ts";
import type { Xrefs } from "./xrefs.ts";

/** Decoded image files, by the IMAGEDEF record that names each. */
export type Images = ReadonlyMap<DrawingRecord, Raster>;

const KINDS = new Set([".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff"]);

async function readRaster(file: string): Promise<Raster> {
  const bytes = readBytes(file);
  return decodeRaster(file, /\.tiff?$/i.test(file) ? (await import("./tiff.ts")).readTiff(bytes) : bytes);
}

/** Reads the images of a drawing and its xrefs, from the saved path or beside the drawing, unless `allowed` refuses. */
export async function readImages(drawing: Drawing, xrefs: Xrefs, allowed: (path: string) => string): Promise<Images> {
  const images = new Map<DrawingRecord, Raster>();
  const hosts = new Map([[drawing, xrefs]]);
  for (const [host, referred] of hosts) {
    for (const xref of referred.values()) hosts.set(xref.drawing, xref.xrefs);
    const folder = dirname(host.path ?? ".");
    for (const definition of host.objects().filter(({ type }) => type === "IMAGEDEF")) {
      const found = linkedFiles(folder, stringTag(definition.tags, 1)).find((path) =>
        KINDS.has(extname(path).toLowerCase()),
      );
      try {
        const file = found && allowed(found);
        if (file && statSync(file).isFile()) images.set(definition, await readRaster(file));
      } catch {
        // An image that is refused or damaged is drawn as its frame, and the picture's notes say so.
      }
    }
  }
  return images;
}
