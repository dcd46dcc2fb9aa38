import { existsSync } from "node:fs";
import { dirname, extname } from "node:path";
import { makeFolder, readBytes } from "../base/files.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { simplifyForR12 } from "../editing/simplify.ts";
import { RELEASES, releaseOf } from "../formats/versions.ts";
import type { Written } from "../storage/dxf/write.ts";
import { readDrawing } from "../storage/open.ts";
import { encodeDrawing, LossError } from "../storage/save.ts";
import { usage } from "./core/arguments.ts";
import { readProps } from "./core/props.ts";
import type { Reply } from "./core/reply.ts";
import { fileExists, type VerbSession } from "./core/session.ts";
import { CHANGING, defineVerb, PROPS } from "./core/verb.ts";

export interface NewFile {
  verb: string;
  path: string;
  force?: boolean;
  acceptLoss?: boolean;
}

export function formatOfPath(path: string): "dxf" | "dwg" {
  const extension = extname(path).toLowerCase();
  if (extension === ".dxf" || extension === ".dwg") return extension === ".dxf" ? "dxf" : "dwg";
  throw usage(...messages().verbs.notADrawingName(path));
}

/** Writes a drawing under another name. An existing file is replaced only with `force`, and that can be undone. */
export async function writeNewFile(session: VerbSession, encoded: Written, file: NewFile): Promise<Reply> {
  const { verb, path, force, acceptLoss } = file;
  const { bytes, losses, version, keepsEntities } = encoded;
  const place = session.file(path);
  if (losses.length && !acceptLoss && (!keepsEntities || existsSync(place.name)))
    throw new LossError(path, losses, messages().verbs.addAcceptLoss);
  if (!session.options.readOnly) makeFolder(dirname(place.name));
  await place.exclusively(() => {
    const old = existsSync(place.name) ? readBytes(place.name) : undefined;
    if (old && !force) throw fileExists(path);
    place.file.replace(old, bytes, { entry: { verb } });
  });
  return { file: place.name, version: releaseOf(version), ...(losses.length > 0 && { lost: losses }) };
}

function converted(drawing: Drawing, path: string, version: string | undefined): Promise<Written> {
  const staysBinary = formatOfPath(path) === "dxf" && drawing.origin?.format === "binary-dxf";
  return encodeDrawing(drawing, staysBinary ? "binary-dxf" : formatOfPath(path), version, simplifyForR12);
}

const SAVE_PROPS = {
  version: { type: "string", aliases: ["release"], help: "2000, 2004, 2007, 2010, 2013 or 2018; for DXF also R12" },
} as const;

/** Returns the `$ACADVER` of a release such as 2018 or R12, without checking that it can be written. */
function versionOf(release: string): string {
  const plain = (name: string) => name.trim().toUpperCase().replace(/^R/, "");
  return Object.keys(RELEASES).find((version) => plain(releaseOf(version)) === plain(release)) ?? release.toUpperCase();
}

export const save = defineVerb({
  name: "save",
  summary:
    "Copy or convert the drawing to `as` (.dxf or .dwg). props: version=2018. Changing verbs save by themselves, except in a running CAD program.",
  params: { as: { type: "string", aliases: ["path", "file", "output"] }, ...PROPS, ...CHANGING },
  actions: { as: { summary: "Write the drawing to another file.", props: SAVE_PROPS } },
  effect: "copies-drawing",
  examples: ["save --as copy.dxf --dwg plan.dwg"],
  async run({ as, props, force, acceptLoss }, call) {
    const { session } = call;
    const release = readProps("save", SAVE_PROPS, props ?? {}).version;
    const version = release === undefined ? undefined : versionOf(release);
    if (version && !as) throw usage(...messages().dwg.versionNeedsName);
    const place = await session.place(call.dwg);
    const isOwnFile = !as || (!version && session.allowedPath(as) === place.name);
    if (isOwnFile && place.saveInPlace) return place.saveInPlace();
    const bytes = isOwnFile ? undefined : await place.convert?.(formatOfPath(as));
    const target = { verb: "save", path: as ?? "", force, acceptLoss };
    if (bytes) {
      // The CAD program has written the file in the drawing's own version. If another is wanted, we convert that file.
      const own = (await import("../hosts/real/saving.ts")).formatOf(bytes).version;
      if (!version || version === own) return writeNewFile(session, { bytes, version: own, losses: [] }, target);
      return writeNewFile(session, await converted(await readDrawing(bytes, place.name), target.path, version), target);
    }
    const { encoded, ...reply } = await call.withDrawing(async ({ drawing }) =>
      !as || (!version && session.allowedPath(as) === drawing.path)
        ? { file: drawing.path, changed: false }
        : { encoded: await converted(drawing, as, version) },
    );
    return encoded ? writeNewFile(session, encoded as Written, target) : reply;
  },
});
