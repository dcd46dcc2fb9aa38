import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isMainEntity, isSpace } from "../drawing/drawing.ts";
import { insertCount, isReserved, isXref, usersOf } from "../drawing/objects/index.ts";
import { variablesNaming } from "../drawing/objects/names.ts";
import { layoutOf } from "../drawing/objects/nongraphical/layout.ts";
import { removeLayout } from "../drawing/structure/layouts.ts";
import { flagAttributes } from "../editing/blocks.ts";
import { eraseEntities } from "../editing/transform.ts";
import { detachXref } from "../editing/xrefs.ts";
import { LARGE_REMOVAL, needsForce, requireCondition, requireUnlocked } from "./core/guards.ts";
import { oldPictures } from "./core/old-pictures.ts";
import { pathOf, requireTarget } from "./core/targets.ts";
import { CHANGING, defineVerb, PATH } from "./core/verb.ts";
import { documentsAt, isDocumentPath } from "./parts/documents.ts";

/** Removes a table entry, or returns why it must stay. Leftover blocks of erased dimensions do not count as uses. */
function removeEntry(drawing: Drawing, entry: DrawingRecord): string | undefined {
  if (isReserved(entry) || entry.type === "VPORT") return messages().verbs.everyDrawingHasIt;
  if (variablesNaming(drawing, entry.type, entry.name).length) return messages().verbs.isCurrent;
  const all = usersOf(drawing, entry);
  const blocks = all.flatMap((user) => drawing.blockOf(user) ?? []);
  const orphans = oldPictures(drawing, blocks);
  const users = all.filter((user) => !orphans.has(drawing.blockOf(user)!));
  if (users[0]) return messages().verbs.usedBy(users.length, pathOf(drawing, users[0]));
  for (const record of [...orphans, entry]) drawing.remove(record);
}

function removeOther(drawing: Drawing, record: DrawingRecord): void {
  const refuse = (reason: string, suggestion = ""): never => {
    throw new CadproofError("in-use", messages().verbs.cannotBeRemoved(pathOf(drawing, record), reason), suggestion);
  };
  if (record.type === "LAYOUT") removeLayout(drawing, layoutOf(drawing, record));
  else if (isXref(drawing, record)) detachXref(drawing, record);
  else if (record.type === "GROUP") drawing.remove(record);
  else if (record.parent?.type !== "TABLE") refuse(messages().verbs.isStructure, messages().verbs.whatRemoveTakes);
  else {
    const use = removeEntry(drawing, record);
    if (use) refuse(use, messages().verbs.removeUsersFirst);
  }
}

/** Counts what removing a record takes away, including a layout's entities and an xref's inserts. */
function sizeOf(drawing: Drawing, record: DrawingRecord): number {
  if (record.type === "LAYOUT") return drawing.entities(layoutOf(drawing, record).block).length;
  return isXref(drawing, record) ? insertCount(drawing, record) : 1;
}

export const remove = defineVerb({
  name: "remove",
  summary: `Remove what \`path\` matches. With no condition, or over ${LARGE_REMOVAL} things, it needs force.`,
  params: { path: { ...PATH, required: true }, ...CHANGING },
  positional: ["path"],
  effect: "changes-drawing",
  repeatsOverSet: true,
  takesDocuments: true,
  examples: ["remove 2A3", 'remove "line[length<0.001]"', 'remove "/layer[@name=OLD]"'],
  run({ path }, call) {
    if (isDocumentPath(path)) {
      const closed = documentsAt(call.session, path);
      for (const file of closed) call.session.close(file);
      return { closed };
    }
    return call.withDrawing((scope) => {
      const { drawing } = scope;
      const target = requireTarget(scope, path);
      const records = target.records.flatMap((record) => (isSpace(record) ? drawing.entities(record) : record));
      const isUnconditioned = target.isUnconditioned || target.records.some(isSpace);
      requireCondition(scope, { ...target, records, isUnconditioned }, "remove", path);
      const size = records.reduce((sum, record) => sum + sizeOf(drawing, record), 0);
      if (size > LARGE_REMOVAL && !scope.force && !scope.session.isRemovalMeant(records))
        throw needsForce(messages().verbs.largeRemoval(path, size, LARGE_REMOVAL));
      requireUnlocked(scope, records);
      eraseEntities(drawing, records.filter(isMainEntity));
      for (const record of records) {
        if (!record.erased) removeOther(drawing, record);
        else if (record.type === "ATTDEF" && !isSpace(record.parent!)) flagAttributes(drawing, record.parent!);
      }
      return { removed: records.length };
    });
  },
});
