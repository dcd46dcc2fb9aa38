// Stores one drawing's result from a dry run, so that saving need not run anything again.
import { join } from "node:path";
import { writeAtomically } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { namedChanges } from "../../../drawing/diff/changes.ts";
import type { Drawing } from "../../../drawing/drawing.ts";
import { layoutNamed } from "../../../drawing/structure/layouts.ts";
import { pictureOf } from "../../../render/capture.ts";
import { changedSpace, compareLists } from "../../../render/comparison.ts";
import { type DisplayList, NOTHING } from "../../../render/display-list.ts";
import { renderDrawing } from "../../../render/render.ts";
import { hashOf } from "../../../storage/file-history.ts";
import { encodeDrawing } from "../../../storage/save.ts";
import { changeGroups } from "../../../verify/run/change-groups.ts";
import { type ViewOptions, xrefsOf } from "./scene.ts";
import type { FolderDrawing } from "./types.ts";

export interface Keeping extends Pick<ViewOptions, "fontFolders" | "xrefFolders"> {
  /** The folder where the dry run keeps its results, by the number of each drawing. */
  results: string;
  index: number;
}

export type DryRunResult = Omit<FolderDrawing, "name">;

const PICTURE_SIZE = { width: 720, height: 450 };

/** Writes a picture of the changes. Returns false, without failing, if nothing shows or pictures cannot be made here. */
async function drawDifference(drawing: Drawing, { results, index, ...folders }: Keeping): Promise<boolean> {
  const { opening } = drawing.journal;
  const space = changedSpace(drawing, opening);
  // Xrefs are read afresh for each state of the drawing, since the work may have attached, bound or detached one.
  const listNow = async (): Promise<DisplayList> => {
    if (!layoutNamed(drawing, space)) return NOTHING;
    const [xrefs] = await xrefsOf(drawing, folders.xrefFolders);
    return renderDrawing(drawing, { space, fontFolders: folders.fontFolders, xrefs }).list;
  };
  try {
    const after = await listNow();
    drawing.journal.rollback(opening);
    const { difference } = compareLists(await listNow(), after);
    if (difference.items.length === 0) return false;
    writeAtomically(join(results, `${index}.png`), pictureOf(difference, PICTURE_SIZE).bytes);
    return true;
  } catch {
    return false;
  }
}

/** Stores a dry run's result for one drawing: a picture, and the drawing's bytes if the work passed and changed it. */
export async function keepResult(
  drawing: Drawing,
  { status, message }: Pick<DryRunResult, "status" | "message">,
  keeping: Keeping,
): Promise<DryRunResult> {
  const { format, bytes } = drawing.origin!;
  const groups = status === "passed" ? changeGroups("", namedChanges(drawing, drawing.journal.opening), []) : [];
  const result: DryRunResult = { status, message, changeGroups: groups };
  const written = groups.length ? await encodeDrawing(drawing, format) : undefined;
  if (written?.losses.length)
    Object.assign(result, { status: "failed", message: messages().http.wouldLose(written.losses)[0] });
  else if (written) {
    writeAtomically(join(keeping.results, `${keeping.index}.result`), written.bytes);
    result.original = hashOf(bytes);
  }
  return { ...result, hasPicture: await drawDifference(drawing, keeping) };
}
