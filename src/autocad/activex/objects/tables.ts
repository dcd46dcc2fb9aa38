import { Unsupported } from "../../../base/errors.ts";
import { entryOf } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { regenerateStyle } from "../../../drawing/dimensions/dimension.ts";
import { currentVariables, setStyleVariables } from "../../../drawing/dimensions/overrides.ts";
import { type Drawing, type DrawingRecord, isMainEntity, isSpace, type TableName } from "../../../drawing/drawing.ts";
import { createTableRecord, isReserved, isValidName, isXref, referencesTo } from "../../../drawing/objects/index.ts";
import { NAMING_VARIABLES } from "../../../drawing/objects/names.ts";
import { addBlock, anonymousBlockName, BLOCK_FLAGS } from "../../../drawing/structure/blocks.ts";
import { layouts } from "../../../drawing/structure/layouts.ts";
import { loadStandardLinetype } from "../../../drawing/structure/linetypes.ts";
import { dimensionVariables, styleVariables } from "../../../drawing/variables/dimension.ts";
import { numberTag, stringTag, tagList, withTag, withXdata, xdataOf } from "../../../formats/tags.ts";
import { toRows, ucs } from "../../../geometry/matrix.ts";
import { dot, normalize, subtract, type Vec3 } from "../../../geometry/vector.ts";
import { fromArray, realList, type Value } from "../../../lisp/values.ts";
import { callBuiltin, runCommand } from "../../builtin.ts";
import { bindFile } from "../../commands/manage/drawing-files.ts";
import { hasDimensionStyle } from "../../entities/traits.ts";
import { IndexedSet } from "../../indexed-set.ts";
import { reportDropped } from "../../selection/report.ts";
import type { Session } from "../../session.ts";
import { colorMembers } from "../color.ts";
import { collection } from "../com/collection.ts";
import {
  automationError,
  edit,
  getter,
  guess,
  hostRecordOf,
  invalidInput,
  type Members,
  method,
  objectOf,
  property,
} from "../com/com.ts";
import { boolean, integer, object, output, point, text, typeMismatch } from "../com/readers.ts";
import { comBool } from "../com/variant.ts";
import { drawingMembers } from "../entities/drawing-methods.ts";
import { isDynamicBlock } from "../entities/dynamic-blocks.ts";
import { type RecordSelf, readProp, storeTags, writeProps } from "../record.ts";
import { storedIn } from "../stored.ts";

const tableOf = ({ record }: RecordSelf): TableName => record.name as TableName;

export const tableEntries = () =>
  collection<RecordSelf, DrawingRecord>({
    all: (self) => self.drawing.tableEntries(tableOf(self)),
    named: (self, name) => self.drawing.tableEntry(tableOf(self), name),
    wrap: objectOf,
  });

/** Adds an entry to a symbol table. If the name already exists, that entry is returned instead. */
function addEntry(self: RecordSelf, name: string, props = {}): Value {
  const existing = self.drawing.tableEntry(tableOf(self), name);
  return objectOf(self, existing ?? createTableRecord(self.drawing, tableOf(self), { name, ...props }));
}

function addDefinition(self: RecordSelf, base: Vec3, name: string): Value {
  const { drawing } = self;
  if (/^\*[A-Z]$/i.test(name)) {
    const numbered = anonymousBlockName(drawing, name.toUpperCase() as "*U");
    return objectOf(self, addBlock(drawing, numbered, { base, flags: BLOCK_FLAGS.anonymous }));
  }
  if (!drawing.block(name) && !isValidName(name)) throw invalidInput(messages().activex.invalidName(name));
  return objectOf(self, drawing.block(name) ?? addBlock(drawing, name, { base }));
}

export function tableMembers(table: TableName): Members<RecordSelf> {
  if (table === "BLOCK_RECORD") return { Add: edit([point, text], addDefinition) };
  if (table === "VPORT") return {};
  if (table === "UCS") {
    return {
      Add: edit([point, point, point, text], (self, origin, onX, onY, name) => {
        const [xAxis, yAxis] = [onX, onY].map((at) => normalize(subtract(at, origin))) as [Vec3, Vec3];
        if (Math.abs(dot(xAxis, yAxis)) > 1e-9) throw automationError("UCS X axis and Y axis are not perpendicular");
        const existing = self.drawing.tableEntry("UCS", name);
        if (existing) writeProps({ ...self, record: existing }, { origin, xAxis, yAxis });
        return addEntry(self, name, { origin, xAxis, yAxis });
      }),
    };
  }
  const load = edit([text, text], (self: RecordSelf, name, file) => {
    if (self.drawing.tableEntry("LTYPE", name)) throw automationError("Duplicate record name");
    if (!/^acad(lt)?(iso)?(\.lin)?$/i.test(file)) throw new Unsupported(messages().activex.linetypeFile(file));
    const linetype = loadStandardLinetype(self.drawing, name, /iso/i.test(file));
    if (!linetype) throw automationError("Undefined linetype", messages().activex.fileLacksLinetype(file, name));
  });
  return {
    Add: edit([text], (self, name) => addEntry(self, name)),
    ...(table === "LTYPE" && { Load: load }),
    ...(table === "LAYER" && { GenerateUsageData: method([], () => null) }),
  };
}

function deleteEntry({ drawing, record, session }: RecordSelf): void {
  const isCurrent = NAMING_VARIABLES[record.type]?.some(
    (variable) => session.variables.text(variable).toUpperCase() === record.name.toUpperCase(),
  );
  const users = [...referencesTo(drawing, record.type, record.name)].filter(([user]) => user.parent !== record);
  if (isReserved(record) || isCurrent || users.length > 0)
    throw automationError("Object is referenced by other object(s)");
  if (drawing.dropped.some(({ isEntity }) => isEntity)) throw new Unsupported(messages().activex.droppedUsers);
  drawing.remove(record);
}

export const entryMembers = (): Members<RecordSelf> => ({ Delete: edit([], deleteEntry) });

export const layerMembers = (): Members<RecordSelf> => ({
  ...colorMembers(),
  Freeze: property(
    boolean,
    (self) => comBool(readProp(self, "frozen")),
    (self, frozen) => {
      // AutoCAD refuses to freeze the current layer, and also to thaw it.
      if (readProp(self, "current")) {
        if (!frozen) guess(self, messages().activex.thawingCurrent);
        throw automationError("Invalid layer", messages().activex.currentLayer);
      }
      writeProps(self, { frozen });
    },
  ),
  Used: getter(({ drawing, record }) =>
    comBool(isReserved(record) || !referencesTo(drawing, "LAYER", record.name).next().done),
  ),
});

const [ITALIC, BOLD] = [0x1000000, 0x2000000];

/** The ActiveX members of a text style. A TrueType font is named by its family, in the style's xdata. */
export const textStyleMembers = (): Members<RecordSelf> => ({
  TextGenerationFlag: storedIn("AcDbTextStyleTableRecord").whole(71, 0, 6),
  GetFont: method([output, output, output, output, output], ({ record }, ...set) => {
    const family = xdataOf(record.tags, "ACAD") ?? [];
    const flags = numberTag(family, 1071);
    const has = (bit: number): Value => comBool((flags & bit) !== 0);
    const values = [stringTag(family, 1000), has(BOLD), has(ITALIC), (flags >> 8) & 255, flags & 255];
    for (const [i, value] of values.entries()) set[i]?.(value);
  }),
  SetFont: edit([text, boolean, boolean, integer, integer], (self, family, bold, italic, charset, pitch) => {
    writeProps(self, { font: "", bigFont: "" });
    const flags = (bold ? BOLD : 0) | (italic ? ITALIC : 0) | ((charset & 255) << 8) | (pitch & 255);
    storeTags(self, withXdata(self.record.tags, "ACAD", tagList([1000, family], [1071, flags])));
  }),
});

export const dimensionStyleMembers = (): Members<RecordSelf> => ({
  CopyFrom: edit([object], ({ drawing, record }, source) => {
    const from = hostRecordOf(source);
    if (from ? !(from.type === "DIMSTYLE" || hasDimensionStyle(from)) : source.com.name !== "Document")
      throw typeMismatch();
    const isStyle = from?.type === "DIMSTYLE";
    const own = from && (isStyle ? styleVariables(drawing, from.name) : dimensionVariables(drawing, from.tags));
    const values = own ?? currentVariables(drawing);
    setStyleVariables(drawing, record, values);
    regenerateStyle(drawing, record.name);
  }),
});

export const ucsMembers = (): Members<RecordSelf> => ({
  GetUCSMatrix: method([], (self) => {
    const rows = toRows(ucs(readProp(self, "origin"), readProp(self, "xAxis"), readProp(self, "yAxis")));
    return callBuiltin(self.session, "vlax-tmatrix", fromArray(rows.map(realList)));
  }),
});

/** Caches each block's list of entities and keeps it current, since a loop over `Item` asks for it at every turn. */
class BlockContents {
  private readonly lists = new Map<DrawingRecord | undefined, IndexedSet<DrawingRecord>>();
  private readonly drawing: Drawing;

  constructor({ drawing }: Session) {
    this.drawing = drawing;
    drawing.onChange((record) => {
      const kept = this.lists.get(record.parent);
      if (!kept || !isMainEntity(record)) return;
      if (record.erased) kept.delete(record);
      else if (!drawing.nextSibling(record)) kept.add(record);
      else if (!kept.has(record)) this.lists.delete(record.parent);
    });
  }

  of(block: DrawingRecord): IndexedSet<DrawingRecord> {
    return entryOf(this.lists, block, () => new IndexedSet(this.drawing.entities(block)));
  }
}

export const blockEntities = () =>
  collection<RecordSelf, DrawingRecord>({
    all({ session, record }) {
      reportDropped(session);
      return session.state(BlockContents).of(record);
    },
    named: ({ drawing, record }, handle) => [drawing.record(handle)].find((entity) => entity?.parent === record),
    wrap: objectOf,
  });

function onXref({ session, drawing, record }: RecordSelf, option: string): void {
  if (!isXref(drawing, record)) throw automationError("Not applicable", messages().commands.noXref(record.name));
  runCommand(session, "-XREF", option, record.name);
}

export const blockMembers = (): Members<RecordSelf> => ({
  Reload: method([], (self) => onXref(self, "_Reload")),
  Unload: method([], (self) => onXref(self, "_Unload")),
  Detach: method([], (self) => onXref(self, "_Detach")),
  Bind: edit([boolean], ({ session, drawing, record }: RecordSelf, merges) => {
    if (!isXref(drawing, record)) throw automationError("Not applicable");
    bindFile(session, record, merges);
  }),
  ...drawingMembers(),
  // The block's flags are restored after renaming, so that an anonymous block stays anonymous.
  Name: property(
    text,
    ({ record }) => record.name,
    (self, name) => {
      const begin = self.drawing.blockBegin(self.record);
      const flags = numberTag(begin.tags, 70);
      writeProps(self, { name });
      self.drawing.update(begin, withTag(begin.tags, 70, flags));
    },
  ),
  IsLayout: getter(({ record }) => comBool(isSpace(record))),
  IsDynamicBlock: getter((self) => comBool(isDynamicBlock(self, self.record))),
  BlockScaling: storedIn("AcDbBlockTableRecord").whole(281, 0, 1),
  Layout: getter((self) => {
    const layout = layouts(self.drawing).find(({ block }) => block === self.record);
    if (!layout) throw automationError("Not applicable", messages().activex.notLayout);
    return objectOf(self, layout.record);
  }),
});
