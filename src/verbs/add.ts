import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { type DrawingRecord, isMainEntity, isTableName } from "../drawing/drawing.ts";
import { copyEntities } from "../drawing/objects/copy.ts";
import { requireInsertable } from "../drawing/objects/entities/insert-placement.ts";
import { isInsert, isXref, type PropInputs, schemaNamed } from "../drawing/objects/index.ts";
import { requireFreeName } from "../drawing/objects/names.ts";
import { withGroup, withTag } from "../formats/tags.ts";
import { usage } from "./core/arguments.ts";
import { madeReply } from "./core/nodes.ts";
import { missingProp } from "./core/props.ts";
import { COLLECTIONS, containerOf, pathOf, requireTarget } from "./core/targets.ts";
import { CHANGING, defineVerb, PROPS, type Scope } from "./core/verb.ts";
import { documentNode, fileToOpen, isDocumentPath } from "./parts/documents.ts";
import { makeRecord } from "./parts/makers.ts";
import { requireName } from "./parts/names.ts";
import { applyProps } from "./parts/setting.ts";
import { scaleToUnits } from "./parts/xrefs.ts";

const collectionType = (parent: string | undefined): string | undefined =>
  Object.entries(COLLECTIONS).find(([name]) => parent?.toLowerCase() === `/${name}`)?.[1];

/** Returns the block that new entities go in, or undefined if the parent is not a place for entities. */
function spaceOf(scope: Scope, parent: string | undefined): DrawingRecord | undefined {
  if (!parent || parent === "/" || collectionType(parent)) return undefined;
  const { records } = requireTarget(scope, parent.toLowerCase() === "model" ? "/model" : parent);
  const block = records.length === 1 ? containerOf(scope.drawing, records[0]!) : undefined;
  if (block && !isXref(scope.drawing, block)) return block;
  throw new CadproofError("wrong-type", ...messages().verbs.cannotHoldEntities(parent));
}

function copyEntry({ drawing }: Scope, original: DrawingRecord, { name, ...props }: PropInputs): DrawingRecord {
  const { type } = original;
  if (!isTableName(type) || type === "BLOCK_RECORD") {
    throw new CadproofError("wrong-type", ...messages().verbs.cannotBeCopied(pathOf(drawing, original)));
  }
  if (name === undefined) throw missingProp("add", messages().verbs.aNameForTheCopy);
  requireFreeName(drawing, type, requireName(String(name)));
  const renamed = withTag(original.tags, 2, String(name));
  const unlinked = withGroup(withGroup(renamed, "ACAD_REACTORS", []), "ACAD_XDICTIONARY", []);
  const withoutHandle = unlinked.filter(([code], i) => i > 0 || (code !== 5 && code !== 105));
  const copy = drawing.add(type, withoutHandle);
  applyProps(drawing, [copy], props);
  return copy;
}

function copies(scope: Scope, from: string, props: PropInputs, space: DrawingRecord | undefined): DrawingRecord[] {
  const { records } = requireTarget(scope, from);
  const other = records.find((record) => !isMainEntity(record));
  if (other && records.length > 1) throw new CadproofError("wrong-type", messages().verbs.whatFromTakes);
  if (other) return [copyEntry(scope, other, props)];
  for (const insert of records.filter(isInsert)) requireInsertable(scope.drawing, insert.name, space);
  const made = copyEntities(scope.drawing, records, space);
  applyProps(scope.drawing, made, props);
  return made;
}

export const add = defineVerb({
  name: "add",
  summary: "Add an entity, layer, block, style, layout or xref; or copy with `from`. `help TYPE` lists a type's props.",
  params: {
    parent: {
      type: "string",
      help: "/model (default), /layout[@name=N], /block[@name=N], /layers…",
      aliases: ["path"],
    },
    type: { type: "string" },
    from: { type: "string", help: "What to copy" },
    ...PROPS,
    ...CHANGING,
  },
  positional: ["parent"],
  effect: "changes-drawing",
  repeatsOverSet: true,
  takesDocuments: true,
  examples: [
    "add /model --type line --prop start=0,0 --prop end=5000,0 --prop layer=WALL",
    "add /layers --type layer --prop name=WALL --prop color=red",
    "add /model --from 2A3 --prop move=7000,0",
  ],
  async run({ parent, type: givenType, from, props = {} }, call) {
    if (isDocumentPath(parent) || givenType === "document") {
      const place = call.session.drawingFile(fileToOpen(props));
      return place.read(() => ({ ...documentNode(call.session, place.name) }));
    }
    const collected = collectionType(parent);
    const type = givenType ?? collected;
    if (!type && !from) throw usage(...messages().verbs.addNeedsType);
    if (collected && !from && (schemaNamed(type!)?.name ?? type) !== collected)
      throw usage(...messages().verbs.cannotHoldType(parent, type));
    return call.withDrawing(async (scope) => {
      const space = spaceOf(scope, parent);
      scope.result = from
        ? copies(scope, from, props, space)
        : [makeRecord(scope, type!, props, space ?? scope.drawing.modelSpace)];
      const [made] = scope.result;
      if (made && !from && isXref(scope.drawing, made)) await scaleToUnits(scope, made);
      return madeReply(scope);
    });
  },
});
