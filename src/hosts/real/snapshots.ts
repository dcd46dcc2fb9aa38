// Exchanges drawings with a real CAD program: it writes a DXF snapshot for the engine, and gets changes as a patch.

import { basename } from "node:path";
import { CadproofError, Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { copyDifferences } from "../../drawing/diff/copy-differences.ts";
import type { Drawing, DrawingFormat, DrawingRecord } from "../../drawing/drawing.ts";
import type { Change } from "../../drawing/records/journal.ts";
import { SYSTEM_VARIABLES } from "../../drawing/variables/system.ts";
import { kindOfCode } from "../../formats/group-codes.ts";
import { numberTag } from "../../formats/tags.ts";
import { hashOf } from "../../storage/file-history.ts";
import { blankDrawing, readDrawing } from "../../storage/open.ts";
import { lispPatch } from "../../storage/patch/patch.ts";
import { isDimensionBlock } from "../../storage/patch/plan.ts";
import { encodeDrawing } from "../../storage/save.ts";
import { type Copy, type Reply, step } from "./exchange.ts";

export const BEFORE = "before.dxf";
export const AFTER = "after.dxf";
const SHOWN = 8;

export const snapshotStep = (name: string): string => step(`(cp:snapshot "${name}")`);

/** Makes a copy to send to a CAD program, with the extension that matches its content, since the program trusts that. */
export function copyOf(path: string, bytes: Buffer): Copy {
  const format: DrawingFormat = bytes.toString("latin1", 0, 2) === "AC" ? "dwg" : "dxf";
  return { name: `${basename(path).replace(/\.[^.]*$/, "")}.${format}`, bytes };
}

/** Makes a copy of the engine's blank metric drawing, to use in place of whatever template the program has. */
export async function blankCopy(): Promise<Copy> {
  return { name: "Drawing1.dxf", bytes: (await encodeDrawing(blankDrawing(), "dxf")).bytes };
}

export async function readSnapshot(bytes: Buffer, path: string): Promise<Drawing> {
  if (!/EOF\s*$/.test(bytes.toString("latin1", bytes.length - 16)))
    throw new CadproofError("host-failed", ...messages().hosts.snapshotCutShort(path));
  const drawing = await readDrawing(bytes, path);
  drawing.path = path;
  return drawing;
}

/** Whether a record only holds a view, which panning and zooming change. */
const isView = ({ type, tags }: DrawingRecord): boolean =>
  type === "VPORT" || (type === "VIEWPORT" && numberTag(tags, 69) === 1);

const isSetting = (name: string): boolean => SYSTEM_VARIABLES.has(name) && !SYSTEM_VARIABLES.get(name)!.bookkeeping;

/** Edits `drawing` until it matches `model`, apart from views and the program's bookkeeping. */
export function makeLike(drawing: Drawing, model: Drawing): void {
  const { journal } = drawing;
  const start = journal.mark();
  journal.readOnly = false;
  copyDifferences(drawing, model);
  for (const change of journal.changesSince(start).toReversed()) {
    if (change.kind === "variable" ? !isSetting(change.name) : isView(change.record)) journal.revert(change);
  }
}

/** Lists the erased entities that can be restored. None can if a layer, block or style has been removed too. */
export function erasedSince(earlier: Drawing, now: Drawing): string[] {
  const isGone = ({ handle }: DrawingRecord): boolean => !now.record(handle);
  const isEntry = ({ parent, name }: DrawingRecord): boolean => parent?.type === "TABLE" && !name.startsWith("*");
  if (earlier.records().some((record) => isEntry(record) && isGone(record))) return [];
  return earlier
    .entities()
    .filter((entity) => isGone(entity) && !isGone(entity.parent!))
    .map(({ handle }) => handle);
}

/** Rebuilds a run from its snapshots: the drawing as it was before, with the run's changes written to its journal. */
export async function changedDrawing(reply: Reply, path: string): Promise<Drawing> {
  const drawing = await readSnapshot(reply.file(BEFORE), path);
  makeLike(drawing, await readSnapshot(reply.file(AFTER), path));
  return drawing;
}

/** Returns a digest that is equal for two snapshots with the same content, whatever their handles, views and dates. */
export function contentDigest(drawing: Drawing): string {
  const records = drawing
    .records()
    .filter((record) => !isView(record) && record.type !== "TABLE" && !isDimensionBlock(drawing.blockOf(record)))
    .map(({ type, tags }) => `${type} ${tags.filter(([code]) => kindOfCode(code) !== "handle").join(" ")}`);
  const settings = [...drawing.variables.names()].filter(isSetting).map((name) => name + drawing.variables.get(name));
  return hashOf([...records, ...settings].sort().join("\n"));
}

/** Builds the steps that apply changes in one undo group, read them back, and take the snapshot `AFTER`. */
export function patchSteps(drawing: Drawing, changes: readonly Change[]): string[] {
  const { lines, inexpressible } = lispPatch(drawing, changes);
  if (inexpressible.length) {
    const what = messages().hosts.editsInCad(inexpressible.slice(0, SHOWN).join("; "));
    throw new Unsupported(what, messages().hosts.doItInCad);
  }
  return [...lines, `(cp:step '(cp:snapshot "${AFTER}"))`, step("(cp:patch)")];
}

/** Throws if a reply has an error. Use it for steps with no user code, where an error is the CAD program's own. */
export function requireSuccess(reply: Reply): Reply {
  if (!reply.error) return reply;
  throw new CadproofError("host-failed", messages().hosts.stoppedWithError(reply.error.message));
}
