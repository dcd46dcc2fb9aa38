// Writes changes to a drawing as AutoLISP (a patch), so that a real CAD program makes them and saves the file itself.

import { messages } from "../../base/messages/messages.ts";
import { contextsOf } from "../../drawing/annotative/scales.ts";
import { copyDifferences } from "../../drawing/diff/copy-differences.ts";
import {
  type Drawing,
  type DrawingRecord,
  isGraphical,
  isMainEntity,
  isSpace,
  isSubEntity,
} from "../../drawing/drawing.ts";
import { owningEntity } from "../../drawing/objects/pointers.ts";
import type { Change, RecordChange, VariableChange } from "../../drawing/records/journal.ts";
import { SavedView } from "../../drawing/records/saved-view.ts";
import { extensionDictionary, isDictionary } from "../../drawing/structure/dictionaries.ts";
import { currentLayout } from "../../drawing/structure/layouts.ts";
import { isSummaryVariable } from "../../drawing/variables/summary.ts";
import { isBookkeepingVariable, SYSTEM_VARIABLES } from "../../drawing/variables/system.ts";
import { numberTag, sameValue, stringTag, subclassTags, type Tags, tagValue, tagValues } from "../../formats/tags.ts";
import { toRadians } from "../../geometry/vector.ts";
import { libraryLines, realLiteral, textForm } from "./lisp-text.ts";

import { isDimensionBlock, Plan } from "./plan.ts";
import { quoted } from "./steps.ts";

export interface Patch {
  /** The patch's source, in ASCII. Loading it applies it, and leaves the outcome in `*cp:result*`. */
  readonly text: string;
  /** The patch's lines without the last one, which applies it. */
  readonly lines: string[];
  /** The changes that the patch leaves out, because AutoLISP has no way to make them. */
  readonly inexpressible: string[];
}

const PURGE_KEYWORDS: Readonly<Record<string, string>> = {
  BLOCK_RECORD: "_Blocks",
  DIMSTYLE: "_Dimstyles",
  LAYER: "_LAyers",
  LTYPE: "_LTypes",
  STYLE: "_ST",
  APPID: "_Regapps",
};
const XREF = 4;

const layoutName = (tags: Tags): string => stringTag(subclassTags(tags, "AcDbLayout"), 1);
const command = (plan: Plan, ...words: string[]): void => plan.writes.add("command", [], words.map(textForm));

/**
 * Builds a patch from net `changes` that end at the drawing as it is now. The patch first checks that the open drawing is the one
 * that they started from. It then makes them in one undo group, reads them back, and undoes all if any fails.
 */
export function lispPatch(drawing: Drawing, changes: readonly Change[]): Patch {
  const view = new SavedView(drawing);
  const recordChanges = changes.filter((change): change is RecordChange => change.kind === "record");
  const plan = new Plan(drawing, recordChanges);
  // These changes need no steps: the CAD program itself makes a dimension's block, and a layout's block and viewport.
  const isAutomatic = ({ record, action }: RecordChange) =>
    record.type === "TABLE" ||
    isDimensionBlock(drawing.blockOf(record)) ||
    (!isMainEntity(record) && !isSubEntity(record) && isSpace(drawing.blockOf(record) ?? record)) ||
    (record.type === "VIEWPORT" && action === "add" && numberTag(record.tags, 69) === 1) ||
    (action === "add" && isFirstScale(plan, record)) ||
    (action !== "remove" && !view.has(record));
  const relevant = recordChanges.filter((change) => !isAutomatic(change));
  const recordsWith = (action: string) =>
    relevant.filter((change) => change.action === action).map(({ record }) => record);
  const [added, modified, removed] = [recordsWith("add"), recordsWith("modify"), recordsWith("remove")];

  expectCount(plan, recordChanges);
  for (const record of modified) if (record.parent?.type === "TABLE") plan.modify(record);
  changeLayouts(plan, added, modified);
  const owners = removed.flatMap((record) => drawing.ownerOf(record) ?? []);
  const dictionaries = [...modified, ...owners].filter(isDictionary);
  for (const dictionary of new Set(dictionaries)) if (view.has(dictionary)) plan.changeKeys(dictionary);
  for (const record of removed) removeEntity(plan, record);
  for (const record of added) if (record.type !== "LAYOUT") plan.add(record);
  for (const record of modified) {
    if (record.type === "BLOCK") changeBlockHead(plan, record);
    else if (record.parent?.type !== "TABLE" && plan.claim(record)) plan.modify(record);
  }
  plan.writes.add("relock", []);
  const variables = changes.filter((change) => change.kind === "variable");
  for (const change of variables) setVariable(plan, change);
  const switched =
    variables.some(({ name }) => name === "TILEMODE") ||
    plan.tagsBefore(drawing.paperSpace) !== drawing.paperSpace.tags;
  if (switched || plan.currentTab) plan.writes.add("set-variable", ['"CTAB"', textForm(currentLayout(drawing).name)]);
  removeNamed(plan, removed);

  const steps = [plan.checksBefore, plan.writes, plan.checksAfter].flatMap(({ lines }) => lines);
  const lines = [...libraryLines("text"), ...libraryLines("patch"), "(cp:begin)", ...steps];
  const text = [...lines, "(cp:report (cp:apply))", ""].join("\r\n");
  return { text, lines, inexpressible: [...plan.inexpressible] };
}

/**
 * Whether the object only holds the one scale of a new annotative dimension or multileader. The program is left to give
 * such an entity its current scale, since a dimension's context names a block that the program draws itself.
 */
function isFirstScale(plan: Plan, object: DrawingRecord): boolean {
  const { drawing } = plan;
  const entity = object.parent ? undefined : owningEntity(drawing, object);
  if (!entity || !plan.isNew(entity) || !/DIMENSION|MULTILEADER/.test(entity.type)) return false;
  const extension = extensionDictionary(drawing, entity);
  return contextsOf(drawing, entity).length === 1 && tagValues(extension?.tags ?? [], 3).length === 1;
}

/** Adds a check of the number of entities, which catches the wrong drawing and a patch that is loaded twice. */
function expectCount(plan: Plan, changes: readonly RecordChange[]): void {
  const { drawing } = plan;
  const entities = drawing.entities();
  const unlisted = drawing.dropped.some(
    ({ type, isEntity }) => isEntity && !drawing.records().some((record) => record.type === type),
  );
  if (unlisted) return;
  const counts = (record: DrawingRecord) =>
    isMainEntity(record) && isSpace(record.parent!) && record.type !== "VIEWPORT";
  const change = (action: string) => changes.filter((each) => each.action === action && counts(each.record)).length;
  plan.checksBefore.add("expect-count", [String(entities.filter(counts).length - change("add") + change("remove"))]);
}

function changeLayouts(plan: Plan, added: readonly DrawingRecord[], modified: readonly DrawingRecord[]): void {
  for (const layout of modified.filter(({ type }) => type === "LAYOUT")) {
    const [from, to] = [layoutName(plan.tagsBefore(layout)), layoutName(layout.tags)];
    if (from !== to) command(plan, "_.-LAYOUT", "_Rename", from, to);
  }
  for (const layout of added.filter(({ type }) => type === "LAYOUT")) {
    const owner = plan.drawing.ownerOf(layout)!;
    plan.locate(owner);
    command(plan, "_.-LAYOUT", "_New", layoutName(layout.tags));
    plan.writes.add("find-key", [quoted(layout), quoted(owner), textForm(layoutName(layout.tags))]);
    const withoutPaper = layout.tags.filter(([code]) => code < 40 || code > 45);
    plan.modify(layout, withoutPaper);
  }
}

function removeEntity(plan: Plan, record: DrawingRecord): void {
  if (!isGraphical(record) || record.parent!.erased) return;
  const block = plan.drawing.blockOf(record)!;
  if (!isSpace(block)) plan.defineBlock(block);
  else if (isSubEntity(record)) plan.remake(record.parent!);
  else plan.erase(record);
}

function changeBlockHead(plan: Plan, begin: DrawingRecord): void {
  const changed = (code: number) => !sameValue(tagValue(plan.tagsBefore(begin), code), tagValue(begin.tags, code));
  const block = begin.parent!;
  const isXref = (tags: Tags) => Boolean(numberTag(tags, 70) & XREF);
  if (isXref(plan.tagsBefore(begin)) !== isXref(begin.tags)) plan.cannot(block, messages().storage.cannotBindXref);
  else if (changed(1)) command(plan, "_.-XREF", "_Path", block.name, stringTag(begin.tags, 1));
  if (changed(10)) plan.defineBlock(block);
  if (changed(4)) {
    plan.locate(block);
    plan.writes.add("describe-block", [quoted(block), textForm(stringTag(begin.tags, 4))]);
  }
}

function setVariable(plan: Plan, { name, after }: VariableChange): void {
  if (isSummaryVariable(name)) plan.inexpressible.add(messages().storage.drawingProperty(name));
  const spec = SYSTEM_VARIABLES.get(name);
  const value = after ?? spec?.initial;
  if (!spec || value === undefined || isBookkeepingVariable(name) || name === "TILEMODE" || name === "CVPORT") return;
  if (name === "DIMSTYLE") {
    command(plan, "_.-DIMSTYLE", "_Restore", String(value));
    return;
  }
  if (spec?.readOnly) {
    plan.inexpressible.add(messages().storage.readOnlyVariable(name));
    return;
  }
  let form: string;
  if (typeof value === "object") form = `(${value.map(realLiteral).join(" ")})`;
  else if (typeof value === "string") form = textForm(value);
  else if (name === "CECOLOR") form = textForm({ 0: "BYBLOCK", 256: "BYLAYER" }[value] ?? String(value));
  else if (name === "DIMDSEP") form = textForm(String.fromCharCode(value || 46));
  else if (spec?.type === "angle") form = realLiteral(toRadians(value));
  else form = spec?.type === "real" || !Number.isInteger(value) ? realLiteral(value) : String(value);
  plan.writes.add("set-variable", [textForm(name), form]);
}

/** Adds the steps that remove named records: layouts, then blocks (outer ones first), then what those may have used. */
function removeNamed(plan: Plan, removed: readonly DrawingRecord[]): void {
  for (const layout of removed.filter(({ type }) => type === "LAYOUT")) {
    command(plan, "_.-LAYOUT", "_Delete", layoutName(plan.tagsBefore(layout)));
  }
  const entries = removed.filter(({ parent, name }) => parent?.type === "TABLE" && !name.startsWith("*"));
  const rank = ({ type }: DrawingRecord) => Object.keys(PURGE_KEYWORDS).indexOf(type);
  for (const entry of entries.sort((a, b) => rank(a) - rank(b) || b.order - a.order)) {
    const name = stringTag(plan.tagsBefore(entry), 2);
    const keyword = PURGE_KEYWORDS[entry.type];
    plan.expect(entry);
    if (!keyword) plan.cannot(entry, messages().storage.cannotRemove);
    else if (entry.type === "BLOCK_RECORD" && numberTag(plan.drawing.blockBegin(entry).tags, 70) & XREF)
      command(plan, "_.-XREF", "_Detach", name);
    else command(plan, "_.-PURGE", keyword, name.replace(/[#@.*?~[\],`-]/g, "`$&"), "_No");
    plan.checksAfter.add("check-gone", [quoted(entry)]);
  }
}

/** Builds the patch that turns `before` into `after`, two states of one drawing whose records pair by handle. */
export function patchBetween(before: Drawing, after: Drawing): Patch {
  const { journal } = before;
  const [mark, readOnly] = [journal.mark(), journal.readOnly];
  journal.readOnly = false;
  try {
    copyDifferences(before, after);
    return lispPatch(before, journal.changesSince(mark));
  } finally {
    journal.rollback(mark);
    journal.readOnly = readOnly;
  }
}
