import { existsSync } from "node:fs";
import { dirname, join, win32 } from "node:path";
import { CadproofError, orUndefined } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { InvalidData } from "../../drawing/objects/index.ts";
import { extentsOf } from "../../drawing/shapes/shape.ts";
import { isEmptyBox } from "../../geometry/box.ts";
import type { Images } from "../../render/images.ts";
import type { RenderNotes } from "../../render/render.ts";
import { readXrefs, type Xrefs } from "../../render/xrefs.ts";
import type { Extents } from "../../text/glyph.ts";
import type { Values } from "../core/props.ts";
import type { Reply } from "../core/reply.ts";
import type { VerbSession } from "../core/session.ts";
import type { Scope } from "../core/verb.ts";

/** The props that `view` and `plot` both take. */
export const FRAMING_PROPS = {
  layout: { type: "string", aliases: ["space"], help: "default Model" },
  window: { type: "numbers", help: "x1,y1;x2,y2; default: everything" },
  around: { type: "entities", aliases: ["selector", "zoom"], help: "frame these" },
  monochrome: { type: "boolean" },
  lineweights: { type: "boolean", help: "default true" },
  fonts: { type: "string", aliases: ["fontFolder"], help: "a folder of SHX and TTF fonts" },
} as const;

const MARGIN = 0.1;

export function windowOf({ drawing }: Scope, { window, around }: Values<typeof FRAMING_PROPS>): Extents | undefined {
  if (window && window.length !== 4) throw new InvalidData(...messages().verbs.badWindow);
  if (window || !around) return window as Extents | undefined;
  const { min, max } = extentsOf(drawing, around);
  if (isEmptyBox({ min, max })) throw new CadproofError("no-geometry", messages().verbs.noExtents);
  const margin = MARGIN * Math.max(max[0] - min[0], max[1] - min[1]) || 1;
  return [min[0] - margin, min[1] - margin, max[0] + margin, max[1] + margin];
}

export const fontFoldersOf = (session: VerbSession, fonts?: string): string[] => [
  ...(fonts ? [session.allowedPath(fonts)] : []),
  ...(session.options.fontFolders ?? []),
];

/** Loads the xrefs and images that a picture of the drawing shows. */
export async function referencesOf(scope: Scope): Promise<{ xrefs: Xrefs; images: Images }> {
  const allowed = (path: string) => scope.session.allowedPath(path);
  const xrefs = await readXrefs(scope.drawing, allowed);
  const { readImages } = await import("../../render/images.ts");
  return { xrefs, images: await readImages(scope.drawing, xrefs, allowed) };
}

export const notesOf = ({ substitutions, notDrawn }: RenderNotes): Reply => ({
  ...(substitutions.length > 0 && { substitutions }),
  ...(notDrawn.length > 0 && { notDrawn }),
});

/** Returns the path of a plot style table in the drawing's folder, if it is there and may be read. */
export function plotStyleBeside({ drawing, session }: Scope, name: string): string | undefined {
  const beside = join(dirname(drawing.path ?? "."), win32.basename(name));
  const file = orUndefined(() => session.allowedPath(beside), CadproofError);
  return file && existsSync(file) ? file : undefined;
}
