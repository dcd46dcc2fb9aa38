import { messages } from "../../base/messages/messages.ts";
import { InvalidData } from "../../drawing/objects/index.ts";
import { kindOfCode } from "../../formats/group-codes.ts";
import { parseTags } from "../../formats/tag-text.ts";
import { type Tag, type Tags, tagValue } from "../../formats/tags.ts";
import { vec3 } from "../../geometry/vector.ts";
import { badGroup, lispOfTag } from "./groups.ts";

interface ObjectKind {
  marker: string;
  /** Tags to put after the subclass marker, unless the list has them. */
  defaults: Tags;
}

/** The kinds of object that `entmakex` can make. The tags after the marker are kept as given. */
const KINDS: Readonly<Record<string, ObjectKind>> = {
  XRECORD: { marker: "AcDbXrecord", defaults: [[280, 1]] },
  DICTIONARY: {
    marker: "AcDbDictionary",
    defaults: parseTags("280=0|281=1"),
  },
  DICTIONARYVAR: { marker: "DictionaryVariables", defaults: [[280, 0]] },
  GROUP: {
    marker: "AcDbGroup",
    defaults: parseTags("300=|70=0|71=1"),
  },
  MLINESTYLE: { marker: "AcDbMlineStyle", defaults: [] },
  MLEADERSTYLE: { marker: "AcDbMLeaderStyle", defaults: [] },
  SCALE: { marker: "AcDbScale", defaults: [[70, 0]] },
};

/** Converts a tag to the form in which an XRECORD stores it. */
function xrecordTag(tag: Tag): Tag {
  const [code, value] = tag;
  if (code >= 1000) throw badGroup(lispOfTag(tag));
  if ([0, 100, 999].includes(code)) throw new InvalidData(messages().autocad.xrecordGroup(code));
  if (typeof value === "object") return [code, vec3(value)];
  return kindOfCode(code) === "int16" ? [code, (+value << 16) >> 16] : tag;
}

/** Returns the tags of a new object, or undefined if `type` is not a kind of object. */
export function objectTags(type: string, tags: Tags): Tags | undefined {
  const kind = KINDS[type];
  if (!kind) return undefined;
  const start = tags.findIndex(([code, value]) => code === 100 && value === kind.marker);
  if (start < 0) throw new InvalidData(messages().autocad.noMarker(kind.marker));
  const data = tags.slice(start + 1).map((tag) => (type === "XRECORD" ? xrecordTag(tag) : tag));
  const given = type === "XRECORD" ? data.slice(0, 1) : data;
  return [[100, kind.marker], ...kind.defaults.filter(([code]) => tagValue(given, code) === undefined), ...data];
}
