// Lists the other files that a drawing shows, such as xrefs and images, and finds missing ones again.

import { existsSync } from "node:fs";
import { dirname, relative, win32 } from "node:path";
import { CadproofError } from "../../base/errors.ts";
import { linkedFiles } from "../../base/files.ts";
import { filesAt, isSetOfFiles } from "../../base/find-files.ts";
import { groupedBy } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { isXref } from "../../drawing/objects/index.ts";
import { stringTag, withTag } from "../../formats/tags.ts";
import type { Reply } from "../core/reply.ts";
import type { Scope } from "../core/verb.ts";

/** The file extensions of each kind of linked file. Underlays count as images. */
export const LINKED_FILES = {
  xref: /\.(dwg|dxf)$/i,
  image: /\.(png|jpe?g|tiff?|bmp|gif|pdf|dwfx?|dgn|ecw|jp2|sid)$/i,
};

const DEFINITIONS = ["IMAGEDEF", "PDFDEFINITION", "DWFDEFINITION", "DGNDEFINITION"];

export interface Link {
  kind: keyof typeof LINKED_FILES;
  /** The block, if the link is an xref. */
  block?: DrawingRecord;
  saved: string;
  save(path: string): void;
}

export function linksOf(drawing: Drawing): Link[] {
  const linkIn = (record: DrawingRecord) => ({
    saved: stringTag(record.tags, 1),
    save: (path: string) => drawing.update(record, withTag(record.tags, 1, path)),
  });
  const xrefs = drawing.tableEntries("BLOCK_RECORD").filter((block) => isXref(drawing, block));
  const definitions = drawing.objects().filter(({ type }) => DEFINITIONS.includes(type));
  return [
    ...xrefs.map((block): Link => ({ kind: "xref", block, ...linkIn(drawing.blockBegin(block)) })),
    ...definitions.map((record): Link => ({ kind: "image", ...linkIn(record) })),
  ];
}

/** Returns a relative path in the form in which CAD programs store one. */
export const savedPath = (folder: string, file: string): string =>
  relative(folder, file)
    .replaceAll("/", "\\")
    .replace(/^(?!\.\.\\|[a-z]:|\\)/i, ".\\");

const nameOf = (path: string): string => win32.basename(path).toLowerCase();

/** Points each missing link at the file of its name under the search folder. If there are two, the user must choose. */
export function repath({ drawing, session }: Scope, { search }: { search?: string }): Reply {
  const home = dirname(drawing.path ?? session.folder);
  if (search && !existsSync(session.allowedPath(search)) && !isSetOfFiles(session.allowedPath(search)))
    throw new CadproofError("file-not-found", messages().model.doctor.noFolder(search));
  const missing = linksOf(drawing).filter(({ saved }) => saved && linkedFiles(home, saved).length === 0);
  const found = (kind: Link["kind"]) => {
    const links = missing.filter((link) => link.kind === kind);
    const files = links.length > 0 ? filesAt(session.allowedPath(search ?? home), LINKED_FILES[kind]) : [];
    const allowed = files.filter((file) => session.allows(file));
    const byName = groupedBy(allowed, nameOf);
    return links.map(({ block, saved, save }) => {
      const candidates = (byName.get(nameOf(saved)) ?? []).map((file) => savedPath(home, file));
      const now = candidates.length === 1 ? candidates[0] : undefined;
      if (now) save(now);
      return { name: block?.name, was: saved, now, ...(candidates.length > 1 && { candidates }) };
    });
  };
  const [xrefs, images] = [found("xref"), found("image")];
  const repathed = [...xrefs, ...images].filter(({ now }) => now).length;
  return { repathed, stillMissing: missing.length - repathed, xrefs, images };
}
