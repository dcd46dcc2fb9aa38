import { basename, dirname, extname, resolve } from "node:path";
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { getProp, isXref, usersOf, xrefFile } from "../../drawing/objects/index.ts";
import { requireFreeName } from "../../drawing/objects/names.ts";
import { transformEntity } from "../../drawing/objects/transform.ts";
import { addBlock, BLOCK_FLAGS } from "../../drawing/structure/blocks.ts";
import { type BindType, binding, setXrefLoaded, unitFactor } from "../../editing/xrefs.ts";
import { scaling } from "../../geometry/matrix.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import { openDrawing } from "../../storage/open.ts";
import type { Scope } from "../core/verb.ts";
import { requireName } from "./names.ts";

export function requireXref(drawing: Drawing, record: DrawingRecord): void {
  if (!isXref(drawing, record))
    throw new CadproofError("wrong-type", ...messages().verbs.notAnXref(record.name || record.handle));
}

export function requireAllowedXref({ drawing, session }: Scope, path: string): void {
  session.allowedPath(resolve(drawing.path ? dirname(drawing.path) : session.folder, path.replaceAll("\\", "/")));
}

/** Attaches an xref. Its file need not exist yet; the xref's status says whether it does. */
export function attachXref(scope: Scope, path: string, givenName: string | undefined, overlay: boolean): DrawingRecord {
  const file = path.replaceAll("\\", "/");
  const { drawing } = scope;
  requireAllowedXref(scope, path);
  const name = requireName(givenName ?? basename(file, extname(file)));
  requireFreeName(drawing, "BLOCK_RECORD", name);
  const flags = BLOCK_FLAGS.xref | BLOCK_FLAGS.resolved | (overlay ? BLOCK_FLAGS.overlay : 0);
  return addBlock(drawing, name, { path, flags });
}

async function openXref({ drawing, session }: Scope, xref: DrawingRecord): Promise<Drawing> {
  const file = xrefFile(drawing, xref);
  if (file) return openDrawing(session.allowedPath(file));
  const path = getProp(drawing, xref, "path");
  throw new CadproofError("file-not-found", ...messages().verbs.xrefFileMissing(xref.name, path));
}

/** Checks that the file can be read, and marks the xref as loaded. */
export async function reloadXref(scope: Scope, xref: DrawingRecord): Promise<void> {
  await openXref(scope, xref);
  setXrefLoaded(scope.drawing, xref, true);
}

export async function bindXref(scope: Scope, xref: DrawingRecord, type?: BindType): Promise<void> {
  const steps = binding(scope.drawing, xref, type);
  for (let step = steps.next(); !step.done; )
    step = steps.next(await openXref({ ...scope, drawing: step.value.host }, step.value.xref));
}

/** Scales an xref's inserts from its units to the host drawing's, as a CAD program does when it attaches one. */
export async function scaleToUnits(scope: Scope, xref: DrawingRecord): Promise<void> {
  const { drawing } = scope;
  const factor = xrefFile(drawing, xref) ? unitFactor(drawing, await openXref(scope, xref)) : 1;
  for (const insert of factor === 1 ? [] : usersOf(drawing, xref)) {
    transformEntity(drawing, insert, scaling(factor, getProp(drawing, insert, "position") as Vec3));
  }
}
