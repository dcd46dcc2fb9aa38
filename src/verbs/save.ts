import { existsSync, mkdirSync } from "node:fs";
import { dirname, extname } from "node:path";
import { readBytes } from "../base/files.ts";
import type { Drawing, DrawingFormat } from "../drawing/drawing.ts";
import { releaseOf } from "../formats/versions.ts";
import type { Written } from "../storage/dxf/write.ts";
import { encodeDrawing, LossError } from "../storage/save.ts";
import { usage } from "./core/arguments.ts";
import type { Reply } from "./core/reply.ts";
import { fileExists, type VerbSession } from "./core/session.ts";
import { CHANGING, defineVerb } from "./core/verb.ts";

export interface NewFile {
  verb: string;
  path: string;
  force?: boolean;
  acceptLoss?: boolean;
}

export function formatOfPath(path: string): "dxf" | "dwg" {
  const extension = extname(path).toLowerCase();
  if (extension === ".dxf" || extension === ".dwg") return extension === ".dxf" ? "dxf" : "dwg";
  throw usage(`${path} must end in .dxf or .dwg.`, "For a picture use view capture, and for a PDF use plot.");
}

/** Writes a drawing under another name. A file that is already there is replaced only with `force`, and can be had back. */
export async function writeNewFile(
  session: VerbSession,
  encoded: Written,
  { verb, path, force, acceptLoss }: NewFile,
): Promise<Reply> {
  const { bytes, losses, version, keepsEntities } = encoded;
  const place = session.file(path);
  if (losses.length && !acceptLoss && (!keepsEntities || existsSync(place.name)))
    throw new LossError(path, losses, "Add acceptLoss to write it all the same.");
  if (!session.options.readOnly) mkdirSync(dirname(place.name), { recursive: true });
  await place.exclusively(() => {
    const old = existsSync(place.name) ? readBytes(place.name) : undefined;
    if (old && !force) throw fileExists(path);
    place.file.replace(old, bytes, { entry: { verb } });
  });
  return { file: place.name, version: releaseOf(version), ...(losses.length > 0 && { lost: losses }) };
}

function formatFor({ origin }: Drawing, path: string): DrawingFormat {
  return formatOfPath(path) === "dxf" && origin?.format === "binary-dxf" ? origin.format : formatOfPath(path);
}

export const save = defineVerb({
  name: "save",
  summary:
    "Copy or convert the drawing to `as` (.dxf or .dwg). Changing verbs save by themselves, except in a running CAD program.",
  params: { as: { type: "string", aliases: ["path", "file", "output"] }, ...CHANGING },
  effect: "copies-drawing",
  examples: ["save --as copy.dxf --dwg plan.dwg"],
  async run({ as, force, acceptLoss }, call) {
    const { session } = call;
    const place = await session.place(call.dwg);
    const isOwnFile = !as || session.allowedPath(as) === place.name;
    if (isOwnFile && place.saveInPlace) return place.saveInPlace();
    const bytes = isOwnFile ? undefined : await place.convert?.(formatOfPath(as));
    if (bytes) {
      const { version } = (await import("../hosts/real/saving.ts")).formatOf(bytes);
      return writeNewFile(session, { bytes, version, losses: [] }, { verb: "save", path: as!, force });
    }
    const { encoded, ...reply } = await call.withDrawing(async ({ drawing }) =>
      !as || session.allowedPath(as) === drawing.path
        ? { file: drawing.path, changed: false }
        : { encoded: await encodeDrawing(drawing, formatFor(drawing, as)) },
    );
    return encoded ? writeNewFile(session, encoded as Written, { verb: "save", path: as!, force, acceptLoss }) : reply;
  },
});
