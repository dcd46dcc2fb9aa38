// Finds the problems that a user should know about in a drawing that opened.

import { countsOf, firstOf, groupedBy } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isMainEntity, isSpace } from "../drawing/drawing.ts";
import { isInsert, isKnownEntityType, schemaFor } from "../drawing/objects/index.ts";
import { FIRST_CLASS_NUMBER } from "../formats/group-codes.ts";
import { numberTag, stringTag } from "../formats/tags.ts";

export interface UnreadableEntities {
  readonly type: string;
  readonly count: number;
  /** The program that defines these entities, if the file names it. */
  readonly application: string;
}

const PROXY = "ACAD_PROXY_ENTITY";

/** Whether we cannot tell where an entity of this type lies: a 3D solid, a surface, or an add-on's entity. */
export function isOpaque(type: string): boolean {
  return schemaFor(type)?.category !== "entity";
}

/** Filters a block's entities by type. For speed, `test` is called only once for each run of entities of one type. */
function entitiesWhere(block: DrawingRecord, test: (entity: DrawingRecord) => boolean): DrawingRecord[] {
  const found: DrawingRecord[] = [];
  let [type, passes] = ["", false];
  for (let entity = block.members?.firstLive; entity; entity = entity.nextLive) {
    if (entity.type !== type) [type, passes] = [entity.type, isMainEntity(entity) && test(entity)];
    if (passes) found.push(entity);
  }
  return found;
}

/** Lists the proxies and the entities of add-ons such as Tianzheng, which are kept but whose geometry is not understood. */
export function unreadableEntities(drawing: Drawing): UnreadableEntities[] {
  const typeOf = (entity: DrawingRecord): string => {
    const proxied = entity.type === PROXY && drawing.classes[numberTag(entity.tags, 91) - FIRST_CLASS_NUMBER];
    return stringTag(proxied || [], 1, entity.type);
  };
  const isUnreadable = ({ type }: DrawingRecord): boolean => type === PROXY || !isKnownEntityType(type);
  const entities = drawing.tableEntries("BLOCK_RECORD").flatMap((block) => entitiesWhere(block, isUnreadable));
  return [...countsOf(entities.map(typeOf))].map(([type, count]) => {
    const declared = stringTag(drawing.classes.find((tags) => stringTag(tags, 1) === type) ?? [], 3);
    const application = type.startsWith("TCH_") ? "Tianzheng" : firstOf(declared.split("|")).replaceAll('"', "");
    return { type, count, application };
  });
}

/** Lists the blocks that contain themselves, directly or through others, and those that contain such a block. */
export function endlessBlocks(drawing: Drawing): DrawingRecord[] {
  const blocks = drawing.tableEntries("BLOCK_RECORD").filter((block) => !isSpace(block));
  const waiting = new Map<DrawingRecord, number>();
  const users = new Map<DrawingRecord | undefined, DrawingRecord[]>(blocks.map((block) => [block, []]));
  for (const block of blocks) {
    const inserts = entitiesWhere(block, isInsert);
    const used = [...new Set(inserts.map(({ name }) => drawing.block(name)))].filter((each) => users.has(each));
    waiting.set(block, used.length);
    for (const each of used) users.get(each)!.push(block);
  }
  const finite = blocks.filter((block) => waiting.get(block) === 0);
  for (const block of finite) {
    for (const user of users.get(block)!)
      if (waiting.set(user, waiting.get(user)! - 1).get(user) === 0) finite.push(user);
  }
  return blocks.filter((block) => waiting.get(block) !== 0);
}

export function healthWarnings(drawing: Drawing): string[] {
  const byApplication = groupedBy(unreadableEntities(drawing), ({ application }) => application);
  const warnings = [...byApplication].map(([application, types]) => {
    const advice = application === "Tianzheng" ? messages().storage.exportAsT3 : "";
    return messages().storage.unreadableEntities(types, application, advice);
  });
  const endless = endlessBlocks(drawing).map(({ name }) => name);
  if (endless.length) warnings.push(messages().storage.endlessBlocks(endless.slice(0, 10).join(", ")));
  return warnings;
}
