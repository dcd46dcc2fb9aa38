import { existsSync } from "node:fs";
import { extname, resolve } from "node:path";
import { CadproofError } from "../base/errors.ts";
import { readBytes, replaceWithBackup, writeAtomically } from "../base/files.ts";
import type { Drawing, DrawingFormat } from "../drawing/drawing.ts";
import { settleEdit } from "../drawing/structure/settle.ts";
import { type Written, writeDxf } from "./dxf/write.ts";

export interface SaveOptions {
  /** Keeps the file that is replaced as `NAME.EXT.bak`. */
  backup?: boolean;
  /** By default a drawing's own file keeps its format; for another file the extension decides. */
  format?: DrawingFormat;
  /** Saves even if something is lost. The result lists it. */
  acceptLoss?: boolean;
}

export interface SaveResult {
  path: string;
  format: DrawingFormat;
  version: string;
  backup?: string;
  /** What the file lacks: a loss that was accepted, or objects that a new file cannot hold. Tell the user. */
  losses: string[];
}

const LOSSES_SHOWN = 8;

/** A save that was refused because the file would lack something that the drawing has. */
export class LossError extends CadproofError {
  readonly losses: readonly string[];

  constructor(path: string, losses: readonly string[], suggestion: string) {
    const more = losses.length > LOSSES_SHOWN ? `; and ${losses.length - LOSSES_SHOWN} more` : "";
    super(
      "would-lose",
      `${path} was not saved, as it would lose: ${losses.slice(0, LOSSES_SHOWN).join("; ")}${more}.`,
      suggestion,
    );
    this.losses = losses;
  }
}

function formatFor({ origin, path: ownPath }: Drawing, path: string): DrawingFormat {
  if (origin && ownPath && resolve(ownPath) === resolve(path)) return origin.format;
  if (extname(path).toLowerCase() === ".dwg") return "dwg";
  return origin?.format === "binary-dxf" ? "binary-dxf" : "dxf";
}

/** The bytes of the drawing in a format, and what they lack. */
export async function encodeDrawing(drawing: Drawing, format: DrawingFormat): Promise<Written> {
  if (!drawing.journal.readOnly) settleEdit(drawing, drawing.journal.opening);
  if (format === "dwg") return (await import("./dwg/write.ts")).writeDwg(drawing);
  return writeDxf(drawing, format === "binary-dxf");
}

/** Leaves the old file or the new one, whatever happens. Throws `LossError` rather than save less than the drawing. */
export async function saveDrawing(drawing: Drawing, path: string, options: SaveOptions = {}): Promise<SaveResult> {
  const format = options.format ?? formatFor(drawing, path);
  const { bytes, losses, version, keepsEntities } = await encodeDrawing(drawing, format);
  if (losses.length && !options.acceptLoss && (!keepsEntities || existsSync(path))) {
    throw new LossError(path, losses, "Make the change in a CAD program, or accept the loss.");
  }
  const backup = options.backup && existsSync(path) ? `${path}.bak` : undefined;
  if (backup) replaceWithBackup(path, bytes, readBytes(path));
  else writeAtomically(path, bytes);
  return { path, format, version, losses, ...(backup && { backup }) };
}
