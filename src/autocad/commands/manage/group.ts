import { without } from "../../../base/lists.ts";
import { isValidName } from "../../../drawing/objects/index.ts";
import {
  dictionaryEntry,
  ensureDictionary,
  eraseObject,
  renameDictionaryEntry,
} from "../../../drawing/structure/dictionaries.ts";
import { numberTag, withTag } from "../../../formats/tags.ts";
import { addGroup, membersOfGroup, setGroupMembers } from "../../entities/named-groups.ts";
import type { Session } from "../../session.ts";
import { askKeyword, askName, askText, confirm } from "../prompts/ask.ts";
import { askObjects } from "../prompts/ask-objects.ts";
import { type Dialogue, fail, missingOption } from "../prompts/dialogue.ts";

export function* groupCommand(session: Session): Dialogue {
  const { drawing } = session;
  const option = yield* askKeyword(
    "Enter a group option [?/Order/Add/Remove/Explode/REName/Selectable/Create] <Create>",
  );
  if (option === "?" || option === "Order") throw missingOption(session, option);
  const groups = ensureDictionary(drawing, "ACAD_GROUP");
  const isFree = (name: string): boolean => isValidName(name) && !dictionaryEntry(drawing, groups, name);
  const name = yield* askName("Enter a group name or [?]");
  if (name === "") return;
  if (option === undefined || option === "Create") {
    if (name !== "*" && !isFree(name)) return fail(session, (say) => say.groupNameTaken(name));
    const description = yield* askText("Enter a group description");
    const members = yield* askObjects(session, "read", { mayBeEmpty: true });
    return setGroupMembers({ drawing, record: addGroup(drawing, name, description) }, members);
  }
  const record = dictionaryEntry(drawing, groups, name);
  if (!record) return fail(session, (say) => say.noGroup(name));
  const group = { drawing, record };
  if (option === "Explode") {
    setGroupMembers(group, []);
    eraseObject(drawing, record);
  } else if (option === "Selectable") {
    const isSelectable = numberTag(record.tags, 71) === 1;
    if (yield* confirm("Do you wish to change whether this group is selectable?", true))
      drawing.update(record, withTag(record.tags, 71, Number(!isSelectable)));
  } else if (option === "REName") {
    const other = yield* askName("Enter a new name for group or [?]");
    if (!isFree(other)) return fail(session, (say) => say.groupNameTaken(other));
    renameDictionaryEntry(drawing, groups, name, other.toUpperCase());
    drawing.update(record, withTag(record.tags, 70, 0));
  } else {
    const [members, chosen] = [membersOfGroup(group), yield* askObjects(session, "read")];
    setGroupMembers(group, option === "Add" ? [...members, ...chosen] : without(members, chosen));
  }
}
