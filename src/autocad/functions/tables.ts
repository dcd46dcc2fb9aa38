import { namesOf } from "../../base/lists.ts";
import { type Drawing, type DrawingRecord, isSpace, isTableName, type TableName } from "../../drawing/drawing.ts";
import { expandedTags } from "../../drawing/objects/index.ts";
import { layouts } from "../../drawing/structure/layouts.ts";
import { SYSTEM_VARIABLES } from "../../drawing/variables/system.ts";
import { parseTags } from "../../formats/tag-text.ts";
import { numberTag, pointTag, stringTag, type Tag, type Tags, tagValue, xdataIndex } from "../../formats/tags.ts";
import { expectString } from "../../lisp/arguments.ts";
import type { BuiltinTable } from "../../lisp/builtins.ts";
import { receivedText } from "../../lisp/code-page.ts";
import { LispError } from "../../lisp/errors.ts";
import { prin1 } from "../../lisp/printer.ts";
import { cons, fromArray, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import { lispOfTag } from "../entities/groups.ts";
import { blockStart } from "../entities/view.ts";
import { enameOf } from "../objects.ts";
import type { Session } from "../session.ts";

/** The position that `tblnext` has reached in each table. */
class Cursors {
  readonly last = new Map<TableName, DrawingRecord>();
}

/** The groups that `tblsearch` returns for a dimension style: all those of Release 13, even if the file omits them. */
const DIMENSION_GROUPS =
  `3=POST 4=APOST 5=BLK 6=BLK1 7=BLK2 40=SCALE 41=ASZ 42=EXO 43=DLI 44=EXE 45=RND 46=DLE 47=TP 48=TM
  140=TXT 141=CEN 142=TSZ 143=ALTF 144=LFAC 145=TVP 146=TFAC 147=GAP 71=TOL 72=LIM 73=TIH 74=TOH 75=SE1 76=SE2 77=TAD
  78=ZIN 170=ALT 171=ALTD 172=TOFL 173=SAH 174=TIX 175=SOXD 176=CLRD 177=CLRE 178=CLRT 270=UNIT 271=DEC 272=TDEC
  273=ALTU 274=ALTTD 340=TXSTY 275=AUNIT 280=JUST 281=SD1 282=SD2 283=TOLJ 284=TZIN 285=ALTZ 286=ALTTZ 287=FIT 288=UPT`
    .split(/\s+/)
    .map((pair) => pair.split("="))
    .map(([code, name]) => [Number(code), `DIM${name}`] as const);

function dimensionStyleTags(drawing: Drawing, style: DrawingRecord): Tags {
  const fallback = (code: number, name: string) =>
    code === 340
      ? (drawing.tableEntry("STYLE", "Standard")?.handle ?? "0")
      : (SYSTEM_VARIABLES.get(name)?.initial ?? 0);
  const values: Tags = DIMENSION_GROUPS.map(([code, name]) => [
    code,
    tagValue(style.tags, code) ?? fallback(code, name),
  ]);
  return [[2, style.name], [70, numberTag(style.tags, 70)], ...values];
}

function blockList(drawing: Drawing, block: DrawingRecord): Value {
  const { tags } = drawing.blockBegin(block);
  const path = tags.filter(([code, value]) => code === 1 && value !== "");
  const shown: Tags = [
    [0, "BLOCK"],
    [2, block.name],
    [70, numberTag(tags, 70)],
    [4, stringTag(tags, 4)],
    [10, pointTag(tags, 10)],
    ...path,
  ];
  return fromArray([...shown.map(lispOfTag), blockStart(drawing, block)]);
}

/** For each table, the groups that `tblsearch` adds at the end of an entry's list, with their default values. */
const LATER_GROUPS: Readonly<Record<string, Tags>> = {
  UCS: parseTags("79=0|146=0"),
  VIEW: parseTags("72=0|110=0,0,0|111=1,0,0|112=0,1,0|79=0|146=0"),
};

function entryList(drawing: Drawing, entry: DrawingRecord): Value {
  if (entry.type === "BLOCK_RECORD") return blockList(drawing, entry);
  const all = expandedTags(entry);
  const added = (LATER_GROUPS[entry.type] ?? []).map(([code, usual]): Tag => [code, tagValue(all, code) ?? usual]);
  const isOld = ([code]: Tags[number]): boolean =>
    code < 100 && code !== 5 && !added.some((tag) => tag[0] === code) && !(entry.type === "LTYPE" && code === 74);
  const shown =
    entry.type === "DIMSTYLE" ? dimensionStyleTags(drawing, entry) : all.slice(0, xdataIndex(all)).filter(isOld);
  return fromArray([cons(0, entry.type), ...[...shown, ...added].map(lispOfTag)]);
}

function tableNamed(name: Value, ...others: Value[]): TableName {
  const upper = expectString(name).toUpperCase();
  const table = upper === "BLOCK" ? "BLOCK_RECORD" : upper;
  if (isTableName(table) && upper !== "BLOCK_RECORD") return table;
  const given = [name, ...others].map((argument) => prin1(argument)).join(" ");
  throw new LispError(`AutoCAD rejected function: invalid table function argument(s): ${given}`);
}

function lookUp({ drawing }: Session, table: Value, name: Value): DrawingRecord | undefined {
  const [wanted, tableName] = [receivedText(expectString(name)), tableNamed(table, name)];
  return wanted === "" ? undefined : drawing.tableEntry(tableName, wanted);
}

function entryName(session: Session, table: Value, name: Value): Value {
  const entry = lookUp(session, table, name);
  return enameOf(entry?.type === "BLOCK_RECORD" ? session.drawing.blockBegin(entry) : entry);
}

const isListed = (entry: DrawingRecord): boolean =>
  !isSpace(entry) && !(entry.type === "LTYPE" && /^by(layer|block)$/i.test(entry.name));

export const tableFunctions: BuiltinTable = {
  tblsearch: cad(2, 3, (session, table, name, setNext = null) => {
    const entry = lookUp(session, table, name);
    if (!entry || isSpace(entry)) return null;
    if (setNext !== null) session.state(Cursors).last.set(tableNamed(table), entry);
    return entryList(session.drawing, entry);
  }),
  tblnext: cad(1, 2, (session, name, rewind = null) => {
    const { drawing } = session;
    const table = tableNamed(name);
    const cursors = session.state(Cursors).last;
    const last = rewind === null ? cursors.get(table) : undefined;
    let entry = last ? drawing.nextSibling(last) : drawing.tableEntries(table)[0];
    while (entry && !isListed(entry)) entry = drawing.nextSibling(entry);
    if (!entry) return null;
    cursors.set(table, entry);
    return entryList(drawing, entry);
  }),
  tblobjname: cad(2, 2, entryName, { repeatable: true }),
  layoutlist: cad(0, 0, ({ drawing }) => {
    const names = namesOf(layouts(drawing)).slice(1);
    return fromArray(names.sort((a, b) => (a.toUpperCase() < b.toUpperCase() ? -1 : 1)));
  }),
};
