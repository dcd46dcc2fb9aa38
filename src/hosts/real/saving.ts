// Makes a real CAD program save a file in its own format, which QSAVE would upgrade.

import { CadproofError, Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { DrawingFormat } from "../../drawing/drawing.ts";
import { isBinaryDxf } from "../../formats/dxf/file.ts";
import { R12, R2000, releaseOf } from "../../formats/versions.ts";
import { textForm } from "../../storage/patch/lisp-text.ts";
import { type Copy, exchange, type Reply, step } from "./exchange.ts";
import type { Host } from "./host.ts";

export interface FileFormat {
  format: DrawingFormat;
  version: string;
}

const HEADER_BYTES = 65_536;

export function formatOf(bytes: Buffer): FileFormat {
  const head = bytes.toString("latin1", 0, HEADER_BYTES);
  if (head.startsWith("AC")) return { format: "dwg", version: head.slice(0, 6) };
  const version = /\$ACADVER.{1,16}?(AC\d{4})/s.exec(head)?.[1] ?? R12;
  return { format: isBinaryDxf(bytes) ? "binary-dxf" : "dxf", version };
}

/** Returns the answers to SAVEAS that choose a format. */
function answersFor({ format, version }: FileFormat): string {
  const release = releaseOf(version);
  if (version < R2000 && release !== (format === "dwg" ? "R14" : "R12"))
    throw new Unsupported(messages().hosts.savingInCad(release, format), messages().hosts.convertFirst);
  return format === "dwg" ? `"${release}"` : `"_V" "${release}" "${format === "dxf" ? "16" : "_B"}"`;
}

/** Names the saved file. It goes beside the copy, so that relative paths of xrefs and images stay the same. */
export const savedName = ({ format }: FileFormat): string => `in/cadproof-saved.${format === "dwg" ? "dwg" : "dxf"}`;

export function saveStep(format: FileFormat): string {
  const [name, answers] = [savedName(format), answersFor(format)];
  if (format.format === "dwg") return step(`(cp:save-as (list ${answers} (cp:path "${name}")))`);
  return step(`(cp:export "${name}" '(${answers}))`);
}

export function saveInPlaceStep(format: FileFormat, path: string): string {
  return step(`(cp:save-as (list ${format.format === "dwg" ? "" : '"DXF" '}${answersFor(format)} ${textForm(path)}))`);
}

export function requireFormat(bytes: Buffer, wanted: FileFormat): Buffer {
  const describe = ({ format, version }: FileFormat): string => `${releaseOf(version)} ${format}`;
  const [got, asked] = [describe(formatOf(bytes)), describe(wanted)];
  if (got === asked) return bytes;
  throw new CadproofError("host-failed", messages().hosts.savedOtherFormat(got, asked));
}

export const savedBytes = (reply: Reply, format: FileFormat): Buffer =>
  requireFormat(reply.file(savedName(format)), format);

/** Has the CAD program convert a drawing to another format, of the same release if it can write that. */
export async function convert(host: Host, copy: Copy, format: DrawingFormat): Promise<Buffer> {
  const { version } = formatOf(copy.bytes);
  const isOld = version < R2000;
  const wanted = { format, version: isOld ? R2000 : version };
  return savedBytes(
    await exchange(host, { needs: "read", copy, lines: [saveStep(wanted)], files: [savedName(wanted)] }),
    wanted,
  );
}
