import { type Drawing, type DrawingRecord, isSpace } from "../../drawing/drawing.ts";
import { isInsert } from "../../drawing/objects/index.ts";
import { layoutNameOf } from "../../drawing/structure/layouts.ts";
import { type Tags, xdataIndex } from "../../formats/tags.ts";
import { Cons, fromArray, type Value } from "../../lisp/values.ts";
import { isViewport } from "../coordinates.ts";
import { enameOf } from "../objects.ts";
import { applicationsIn, lispOfTag, xdataGroup } from "./groups.ts";
import { shownTags } from "./shown.ts";

/** Returns an entity's group 67: 1 if it is in paper space, and otherwise 0. */
export function paperFlagOf(drawing: Drawing, entity: DrawingRecord): number {
  const block = drawing.blockOf(entity);
  return block && block !== drawing.modelSpace && isSpace(block) ? 1 : 0;
}

/** Returns the group -2 from which `entnext` walks a block: its first entity, or its ENDBLK if it is empty. */
export function blockStart(drawing: Drawing, block: DrawingRecord): Cons {
  return new Cons(-2, enameOf(drawing.firstEntity(block) ?? drawing.blockEnd(block)));
}

/** Returns a record as `entget` shows it, with the xdata of the applications that `wantsXdata` accepts. */
export function entityList(
  drawing: Drawing,
  record: DrawingRecord,
  wantsXdata?: (application: string) => boolean,
): Value {
  const tags: Tags = shownTags(drawing, record);
  const groups: Value[] = [new Cons(-1, enameOf(record)), new Cons(0, record.type)];
  const end = xdataIndex(tags);
  const ownerFirst = tags[1]?.[0] === 330 && tags[0]?.[0] === 5;
  let isEntity = false;
  for (let index = 0; index < end; index++) {
    const tag = tags[ownerFirst && index < 2 ? 1 - index : index]!;
    if (isEntity && (tag[0] === 67 || tag[0] === 410)) continue;
    groups.push(lispOfTag(tag));
    if (tag[0] !== 100) continue;
    isEntity = tag[1] === "AcDbEntity";
    if (!isEntity) continue;
    groups.push(new Cons(67, paperFlagOf(drawing, record)));
    const layout = layoutNameOf(drawing, record);
    if (layout !== undefined) groups.push(new Cons(410, layout));
  }
  if (record.type === "SEQEND") groups.push(new Cons(-2, enameOf(record.parent)));
  const placeOfName = (): number => groups.findIndex((group) => (group as Cons).car === 2);
  if (record.type === "BLOCK" && record.parent) groups.splice(placeOfName(), 0, blockStart(drawing, record.parent));
  if (record.type === "BLOCK_RECORD") {
    const begin = new Cons(360, enameOf(drawing.blockBegin(record)));
    groups.splice(placeOfName() + 1, 0, begin, ...referencesTo(drawing, record, tags));
  }
  const applications = wantsXdata
    ? applicationsIn(isViewport(record) ? tags : record.tags).filter(({ application }) => wantsXdata(application))
    : [];
  if (applications.length > 0) groups.push(xdataGroup(applications));
  return fromArray(groups);
}

/** Lists a block's inserts, as AutoCAD shows them in the `entget` list of its BLOCK_RECORD. */
function referencesTo(drawing: Drawing, block: DrawingRecord, tags: Tags): Value[] {
  if (isSpace(block) || tags.some((tag) => tag[0] === 331)) return [];
  const name = block.name.toUpperCase();
  const inserts = drawing.records().filter((each) => isInsert(each) && each.name.toUpperCase() === name);
  if (inserts.length === 0) return [];
  return [new Cons(102, "{BLKREFS"), ...inserts.map((insert) => new Cons(331, enameOf(insert))), new Cons(102, "}")];
}
