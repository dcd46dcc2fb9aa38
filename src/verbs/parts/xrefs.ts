import { basename, dirname, extname, resolve } from "node:path";
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isMainEntity } from "../../drawing/drawing.ts";
import { getProp, isXref, referencesTo, xrefFile } from "../../drawing/objects/index.ts";
import { requireFreeName } from "../../drawing/objects/names.ts";
import { addBlock, BLOCK_FLAGS, dependentsOf } from "../../drawing/structure/blocks.ts";
import { eraseEntities } from "../../editing/transform.ts";
import { bindDrawing } from "../../editing/xrefs.ts";
import { numberTag, withoutTags, withTag } from "../../formats/tags.ts";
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

/** The file need not exist yet: the xref's status says whether it does. */
export function attachXref(scope: Scope, path: string, givenName: string | undefined, overlay: boolean): DrawingRecord {
  const file = path.replaceAll("\\", "/");
  const { drawing } = scope;
  requireAllowedXref(scope, path);
  const name = requireName(givenName ?? basename(file, extname(file)));
  requireFreeName(drawing, "BLOCK_RECORD", name);
  return addBlock(drawing, name, {
    path,
    flags: BLOCK_FLAGS.xref | BLOCK_FLAGS.resolved | (overlay ? BLOCK_FLAGS.overlay : 0),
  });
}

async function openXref({ drawing, session }: Scope, xref: DrawingRecord): Promise<Drawing> {
  const file = xrefFile(drawing, xref);
  if (file) return openDrawing(session.allowedPath(file));
  throw new CadproofError(
    "file-not-found",
    ...messages().verbs.xrefFileMissing(xref.name, getProp(drawing, xref, "path")),
  );
}

/** Checks that the file can be read, and marks the xref as loaded. */
export async function reloadXref(scope: Scope, xref: DrawingRecord): Promise<void> {
  await openXref(scope, xref);
  const begin = scope.drawing.blockBegin(xref);
  scope.drawing.update(
    begin,
    withTag(withoutTags(begin.tags, 71), 70, numberTag(begin.tags, 70) | BLOCK_FLAGS.resolved),
  );
}

export function detachXref(drawing: Drawing, xref: DrawingRecord): void {
  eraseEntities(
    drawing,
    [...referencesTo(drawing, "BLOCK_RECORD", xref.name)].map(([insert]) => insert).filter(isMainEntity),
  );
  for (const record of [...dependentsOf(drawing, xref), xref]) drawing.remove(record);
}

export async function bindXref(scope: Scope, xref: DrawingRecord): Promise<void> {
  bindDrawing(scope.drawing, xref, await openXref(scope, xref));
}
