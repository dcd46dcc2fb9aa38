import { Unsupported } from "../../../base/errors.ts";
import { without } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { isValidName } from "../../../drawing/objects/index.ts";
import { standardTags } from "../../../drawing/structure/annotation-styles.ts";
import {
  addToDictionary,
  dictionaryEntries,
  dictionaryEntry,
  ensureDictionary,
  removeDictionaryEntry,
  renameDictionaryEntry,
  setDictionaryEntry,
} from "../../../drawing/structure/dictionaries.ts";
import { type DrawOrderPlace, drawOrderOf, reorder } from "../../../drawing/structure/draw-order.ts";
import {
  addLayout,
  type Layout,
  layoutNamed,
  layouts,
  MODEL_LAYOUT,
  removeLayout,
} from "../../../drawing/structure/layouts.ts";
import { parseTags } from "../../../formats/tag-text.ts";
import { groupTags, stringTag, type Tags, tagIndex, tagList, withGroup } from "../../../formats/tags.ts";
import type { Value } from "../../../lisp/values.ts";
import { addGroup, membersOfGroup, setGroupMembers } from "../../entities/named-groups.ts";
import { provideStandardDictionary } from "../../entities/standard-dictionaries.ts";
import { collection } from "../com/collection.ts";
import {
  automationError,
  edit,
  getter,
  guess,
  invalidInput,
  keyNotFound,
  type Members,
  method,
  objectOf,
  onScreen,
  property,
} from "../com/com.ts";
import { dispatch } from "../com/dispatch.ts";
import { arrayOf, boolean, given, integer, items, output, text } from "../com/readers.ts";
import { comBool, unwrap } from "../com/variant.ts";
import {
  entityArgument,
  entityArray,
  giveTags,
  objectArray,
  type RecordSelf,
  readProp,
  recordArgument,
  takeTags,
  writeProps,
} from "../record.ts";
import { plotMembers } from "./sheets.ts";

export const dictionaryItems = () =>
  collection<RecordSelf, DrawingRecord>({
    all: ({ drawing, record }) => dictionaryEntries(drawing, record).map(([, entry]) => entry),
    named({ drawing, record }, key) {
      if (record === drawing.rootDictionary) provideStandardDictionary(drawing, key);
      return dictionaryEntry(drawing, record, key);
    },
    wrap: objectOf,
  });

function entry({ drawing, record }: RecordSelf, key: string): DrawingRecord {
  const found = dictionaryEntry(drawing, record, key);
  if (!found) throw keyNotFound(messages().activex.noSuchEntry(key));
  return found;
}

/** Adds an object to a dictionary. If the key already exists, its object is returned instead. */
function addEntry(self: RecordSelf, key: string, type: string, tags: Tags): Value {
  if (key === "") throw invalidInput(messages().activex.emptyKey);
  const existing = dictionaryEntry(self.drawing, self.record, key);
  return objectOf(self, existing ?? addToDictionary(self.drawing, self.record, key, type, tags));
}

const addXrecord = (self: RecordSelf, key: string) =>
  addEntry(self, key, "XRECORD", parseTags("100=AcDbXrecord|280=1"));

function rename(self: RecordSelf, from: string, to: string): void {
  const renamed = entry(self, from);
  if ((dictionaryEntry(self.drawing, self.record, to) ?? renamed) !== renamed) throw automationError("Duplicate key");
  renameDictionaryEntry(self.drawing, self.record, from, to);
}

const ownerOf = (self: RecordSelf): RecordSelf => ({ ...self, record: self.drawing.ownerOf(self.record)! });

function deleteObject(self: RecordSelf): void {
  const { drawing, record } = self;
  const owner = drawing.ownerOf(record);
  if (!owner) throw automationError("Cannot be erased by caller");
  if (readProp(self, "name")) removeDictionaryEntry(drawing, owner, readProp(self, "name"));
  else if (stringTag(groupTags(owner.tags, "ACAD_XDICTIONARY"), 360) === record.handle)
    drawing.update(owner, withGroup(owner.tags, "ACAD_XDICTIONARY", []));
  drawing.remove(record);
}

/** The ActiveX members of any object that is kept in a dictionary. */
export const keyedMembers = (): Members<RecordSelf> => ({
  Name: property(
    text,
    (self) => readProp<string>(self, "name"),
    (self, name) => rename(ownerOf(self), readProp(self, "name"), name),
  ),
  Delete: edit([], deleteObject),
});

export const dictionariesMembers = (): Members<RecordSelf> => ({
  Add: edit([text], (self, key) => objectOf(self, ensureDictionary(self.drawing, key))),
});

export const dictionaryMembers = (): Members<RecordSelf> => ({
  ...keyedMembers(),
  GetObject: method([text], (self, key) => objectOf(self, entry(self, key))),
  GetName: method([recordArgument], (self, record) => {
    const found = dictionaryEntries(self.drawing, self.record).find(([, held]) => held === record);
    if (!found) throw keyNotFound();
    return found[0];
  }),
  AddXRecord: edit([text], addXrecord),
  AddObject: edit([text, text], (self, key, className) => {
    if (/^AcDbXrecord$/i.test(className)) return addXrecord(self, key);
    if (/^AcDbDictionary$/i.test(className)) return objectOf(self, ensureDictionary(self.drawing, key, self.record));
    const styleType = (["TABLESTYLE", "MLEADERSTYLE"] as const).find(
      (type) => className.toUpperCase() === `ACDB${type}`,
    );
    if (styleType) {
      guess(self, messages().activex.startingValues(styleType));
      return addEntry(self, key, styleType, standardTags(self.drawing, styleType));
    }
    if (!/^AcDbSortentsTable$/i.test(className)) throw new Unsupported(messages().activex.makingObject(className));
    const tags = tagList([100, "AcDbSortentsTable"], [330, ownerOf(self).record.handle]);
    return addEntry(self, key, "SORTENTSTABLE", tags);
  }),
  Remove: edit([text], (self, key) => {
    const removed = entry(self, key);
    removeDictionaryEntry(self.drawing, self.record, key);
    return objectOf(self, removed);
  }),
  Rename: edit([text, text], rename),
  Replace: edit([text, recordArgument], (self, key, replacement) => {
    entry(self, key);
    setDictionaryEntry(self.drawing, self.record, key, replacement);
  }),
});

/** Returns the index where an XRECORD's own data starts, after its marker and its cloning flag. */
function dataStart(tags: Tags): number {
  const start = tagIndex(tags, 100) + 1;
  return tags[start]?.[0] === 280 ? start + 1 : start;
}

export const xrecordMembers = (): Members<RecordSelf> => ({
  ...keyedMembers(),
  GetXRecordData: method([output, output], ({ record: { tags } }, setTypes, setValues) =>
    giveTags(tags.slice(dataStart(tags)), setTypes, setValues),
  ),
  SetXRecordData: edit([arrayOf(integer), items], ({ drawing, record }, codes, values) =>
    drawing.update(record, [...record.tags.slice(0, dataStart(record.tags)), ...takeTags(codes, values)]),
  ),
});

export const groupsMembers = (): Members<RecordSelf> => ({
  Add: edit([text], (self, name) => {
    if (!name.startsWith("*") && !isValidName(name)) throw invalidInput(messages().activex.invalidName(name));
    return objectOf(self, dictionaryEntry(self.drawing, self.record, name) ?? addGroup(self.drawing, name));
  }),
});

export const groupItems = () => collection<RecordSelf, DrawingRecord>({ all: membersOfGroup, wrap: objectOf });

const SET_FOR_ALL = ["Color", "TrueColor", "Layer", "Linetype", "LinetypeScale", "Lineweight", "Visible"];

export function groupMembers(): Members<RecordSelf> {
  const forAll = (name: string) => ({
    put: edit([given], (self: RecordSelf, value) => {
      for (const member of membersOfGroup(self)) dispatch(self.session, objectOf(self, member), name, "put", [value]);
    }).call!,
  });
  return {
    ...keyedMembers(),
    ...Object.fromEntries(SET_FOR_ALL.map((name) => [name, forAll(name)])),
    Delete: edit([], (self) => {
      setGroupMembers(self, []);
      deleteObject(self);
    }),
    AppendItems: edit([entityArray], (self, added) => setGroupMembers(self, [...membersOfGroup(self), ...added])),
    RemoveItems: edit([entityArray], (self, removed) => setGroupMembers(self, without(membersOfGroup(self), removed))),
    Highlight: onScreen(boolean),
    Update: onScreen(),
  };
}

export const layoutsMembers = (): Members<RecordSelf> => ({
  Add: edit([text], (self, name) => {
    if (!isValidName(name)) throw invalidInput(messages().activex.invalidName(name));
    return objectOf(self, (layoutNamed(self.drawing, name) ?? addLayout(self.drawing, name)).record);
  }),
});

export function layoutMembers(): Members<RecordSelf> {
  const layout = ({ drawing, record }: RecordSelf): Layout => {
    const found = layouts(drawing).find((candidate) => candidate.record === record);
    if (!found) throw automationError("Null object ID", messages().activex.layoutHasNoBlock);
    return found;
  };
  return {
    Block: getter((self) => objectOf(self, layout(self).block)),
    ModelType: getter((self) => comBool(layout(self).name === MODEL_LAYOUT)),
    ...plotMembers(),
    TabOrder: property(
      integer,
      (self) => readProp<number>(self, "tabOrder"),
      (self, place) => {
        const [model, ...others] = layouts(self.drawing).map(({ record }) => record);
        if (self.record === model || place < 1) throw invalidInput(messages().activex.modelIsFirst);
        const order = others.filter((record) => record !== self.record).toSpliced(place - 1, 0, self.record);
        for (const [i, record] of order.entries()) writeProps({ ...self, record }, { tabOrder: i + 1 });
      },
    ),
    Delete: edit([], (self) => {
      if (layout(self).name === MODEL_LAYOUT) throw invalidInput(messages().activex.modelStays);
      removeLayout(self.drawing, layout(self));
    }),
  };
}

export function drawOrderMembers(): Members<RecordSelf> {
  const move = (self: RecordSelf, records: DrawingRecord[], place: DrawOrderPlace) => {
    const block = ownerOf(ownerOf(self)).record;
    if (records.some(({ parent }) => parent !== block)) throw invalidInput(messages().activex.wrongBlock);
    reorder(self.drawing, block, records, place);
  };
  return {
    ...keyedMembers(),
    GetFullDrawOrder: method([output, boolean], (self, setObjects) => {
      const entities = drawOrderOf(self.drawing, ownerOf(ownerOf(self)).record);
      setObjects(unwrap(objectArray(self, entities)));
    }),
    SwapOrder: edit([entityArgument, entityArgument], (self, a, b) => {
      const order = drawOrderOf(self.drawing, ownerOf(ownerOf(self)).record);
      const [lower, upper] = order.indexOf(a) < order.indexOf(b) ? [a, b] : [b, a];
      const beneath = order[order.indexOf(upper) - 1];
      move(self, [upper], { under: [lower] });
      if (beneath && beneath !== lower && a !== b) move(self, [lower], { above: [beneath] });
    }),
    MoveToTop: edit([entityArray], (self, records) => move(self, records, "front")),
    MoveToBottom: edit([entityArray], (self, records) => move(self, records, "back")),
    MoveAbove: edit([entityArray, entityArgument], (self, records, target) => move(self, records, { above: [target] })),
    MoveBelow: edit([entityArray, entityArgument], (self, records, target) => move(self, records, { under: [target] })),
  };
}
