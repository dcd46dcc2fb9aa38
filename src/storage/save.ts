import { existsSync } from "node:fs";
import { extname, resolve } from "node:path";
import { CadproofError, UsageError } from "../base/errors.ts";
import { readBytes, replaceWithBackup, writeAtomically } from "../base/files.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing, DrawingFormat } from "../drawing/drawing.ts";
import { storeDictionaryVariables } from "../drawing/structure/dictionaries.ts";
import { settleEdit } from "../drawing/structure/settle.ts";
import { R12, R2000, RELEASES, releaseOf } from "../formats/versions.ts";
import { type Written, writeDxf } from "./dxf/write.ts";
import type { Losses } from "./losses.ts";

export interface SaveOptions {
  /** Whether to keep the file that is replaced as `NAME.EXT.bak`. */
  backup?: boolean;
  /** The format to write. By default a drawing's own file keeps its format; for another file the extension decides. */
  format?: DrawingFormat;
  /** The version to write, such as AC1032. By default it is kept, unless it is older than 2000 and the format changes. */
  version?: string;
  /** Whether to save even if something is lost. The result lists the losses. */
  acceptLoss?: boolean;
}

export interface SaveResult {
  path: string;
  format: DrawingFormat;
  version: string;
  backup?: string;
  /** Messages for the user about what the file lacks: accepted losses, or objects that a new file cannot hold. */
  losses: string[];
}

const LOSSES_SHOWN = 8;

/** The error for a save that was refused because the file would lack something that the drawing has. */
export class LossError extends CadproofError {
  readonly losses: readonly string[];

  constructor(path: string, losses: readonly string[], suggestion: string) {
    const more = losses.length > LOSSES_SHOWN ? [messages().storage.andMore(losses.length - LOSSES_SHOWN)] : [];
    const lines = [...losses.slice(0, LOSSES_SHOWN), ...more].map((line) => `\n  ${line}`);
    super("would-lose", messages().storage.wouldLose(path, lines.join("")), suggestion);
    this.losses = losses;
  }
}

function formatFor({ origin, path: ownPath }: Drawing, path: string): DrawingFormat {
  if (origin && ownPath && resolve(ownPath) === resolve(path)) return origin.format;
  if (extname(path).toLowerCase() === ".dwg") return "dwg";
  return origin?.format === "binary-dxf" ? "binary-dxf" : "dxf";
}

/** Lists the versions that a drawing can be converted to. A file of R13 or R14 can only be saved in its own version. */
function writableVersions(format: DrawingFormat): string[] {
  return Object.keys(RELEASES).filter((version) => version >= R2000 || (version === R12 && format !== "dwg"));
}

function requireWritable(format: DrawingFormat, version: string): void {
  const versions = writableVersions(format);
  if (versions.includes(version)) return;
  throw new UsageError("usage", ...messages().dwg.unknownRelease(releaseOf(version), versions.map(releaseOf)));
}

/** Encodes a drawing in a format, and lists what is lost. `simplify` may edit the copy that becomes an R12 file. */
export async function encodeDrawing(
  drawing: Drawing,
  format: DrawingFormat,
  version?: string,
  simplify?: (copy: Drawing, losses: Losses) => void,
): Promise<Written> {
  if (version !== undefined && version !== drawing.version) requireWritable(format, version);
  if (!drawing.journal.readOnly) {
    settleEdit(drawing, drawing.journal.opening);
    storeDictionaryVariables(drawing);
  }
  if (format === "dwg") return (await import("./dwg/write.ts")).writeDwg(drawing, version);
  const isBinary = format === "binary-dxf";
  const wanted = version ?? (drawing.origin?.format === "dwg" && drawing.version < R2000 ? R2000 : drawing.version);
  if (wanted === drawing.version) return writeDxf(drawing, isBinary);
  const converted = (await import("./convert.ts")).convertedDrawing(drawing, wanted);
  if (wanted === R12) simplify?.(converted.drawing, converted.losses);
  return writeDxf(converted.drawing, isBinary, converted);
}

/** Saves a drawing atomically, so that the old file or the new one survives. Throws `LossError` if data would be lost. */
export async function saveDrawing(drawing: Drawing, path: string, options: SaveOptions = {}): Promise<SaveResult> {
  const format = options.format ?? formatFor(drawing, path);
  const { bytes, losses, version, keepsEntities } = await encodeDrawing(drawing, format, options.version);
  if (losses.length && !options.acceptLoss && (!keepsEntities || existsSync(path))) {
    throw new LossError(path, losses, messages().storage.changeInCadOrAccept);
  }
  const backup = options.backup && existsSync(path) ? `${path}.bak` : undefined;
  if (backup) replaceWithBackup(path, bytes, readBytes(path));
  else writeAtomically(path, bytes);
  return { path, format, version, losses, ...(backup && { backup }) };
}
