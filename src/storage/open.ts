import { statSync } from "node:fs";
import { CadproofError } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { MAX_DRAWING_BYTES } from "../drawing/records/limits.ts";
import { isBinaryDxf } from "../formats/dxf/file.ts";
import { readDxf } from "./dxf/read.ts";
import { healthWarnings } from "./health.ts";

export { blankDrawing } from "../drawing/structure/skeleton.ts";

const OTHER_KINDS = [
  [/^$/, "empty"],
  [/^%PDF/, "pdf"],
  [/^\(DWF/, "dwf"],
  [/^(PK|Rar!|7z)/, "archive"],
  [/^(\x89PNG|\xff\xd8\xff|GIF8)/, "picture"],
  [/^(\xff\xfe|\xfe\xff)/, "utf16"],
  [/^(\xef\xbb\xbf)?\s*</, "markup"],
  [/^version https:\/\/git-lfs/, "lfsPointer"],
] as const;

/** Opens a DXF or DWG file. The content decides which it is, whatever the extension. */
export async function openDrawing(path: string): Promise<Drawing> {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  if (size > MAX_DRAWING_BYTES) {
    throw new CadproofError("limit", ...messages().storage.drawingTooLarge(path, size, MAX_DRAWING_BYTES));
  }
  const drawing = await readDrawing(readBytes(path), path);
  drawing.path = path;
  return drawing;
}

/** Opens a DXF or DWG from its bytes. `name` is used in error messages. */
export async function readDrawing(bytes: Buffer, name: string): Promise<Drawing> {
  const start = bytes.toString("latin1", 0, 256);
  const isDwg = /^AC[12][\d.]{3}/.test(start);
  if (!isDwg && !isBinaryDxf(bytes) && !/^(\xef\xbb\xbf)?\s*(999\s|0+\s+SECTION)/i.test(start)) {
    const kind = OTHER_KINDS.find(([pattern]) => pattern.test(start))?.[1] ?? "unknown";
    const { notADrawing, otherKinds } = messages().storage;
    throw new CadproofError("not-a-drawing", ...notADrawing(name, otherKinds[kind]));
  }
  const drawing = isDwg ? (await import("./dwg/read.ts")).readDwg(bytes, name) : readDxf(bytes, name);
  drawing.warnings.push(...healthWarnings(drawing));
  return drawing;
}
