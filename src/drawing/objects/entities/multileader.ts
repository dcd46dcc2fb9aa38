import { firstOf, itemAt, lastOf } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { numberTag, stringTag, type Tag, type Tags, tagList } from "../../../formats/tags.ts";
import { add, angleOf, scale, type Vec3, vec3 } from "../../../geometry/vector.ts";
import type { Fonts } from "../../../text/fonts.ts";
import { ANNOTATIVE } from "../../annotative/contexts.ts";
import type { Drawing } from "../../drawing.ts";
import { FIELD_PROP, settleField } from "../../fields/texts.ts";
import { multileaderAttributes, multileaderParts } from "../../multileaders/parts.ts";
import { contentEntity, readMultileader } from "../../multileaders/read.ts";
import {
  addMultileader,
  changeMultileader,
  restyleMultileader,
  setBlockAttribute,
  setContentBlock,
  setContentText,
  withBlockMatrix,
} from "../../multileaders/write.ts";
import type { DrawingRecord } from "../../records/record.ts";
import { type BlockUse, type Figure, partFigures } from "../../shapes/figures.ts";
import { recordOf } from "../../shapes/parts.ts";
import type { Roles, TagMapper } from "../../shapes/tag-mapper.ts";
import { annotationStyle, styleNameIn } from "../../structure/annotation-styles.ts";
import { missingProps } from "../access.ts";
import { allTexts, blocksOf, shownText, textsOf } from "../capabilities.ts";
import { InvalidData, UnevenScaling, unsupportedExplode } from "../errors.ts";
import { NOT_NEGATIVE, POSITIVE, subclass } from "../fields.ts";
import { checkedValue, requireEntry } from "../layout.ts";
import { indirect } from "../props.ts";
import { entityType, subjectOf } from "../registry.ts";
import type { Prop, Props, Subject, TextSlot } from "../types.ts";
import { shownAttributes } from "./attribute.ts";
import { isInsert, requireInsertable } from "./insert-placement.ts";

const MULTILEADER_ROLES: Readonly<Record<string, Roles>> = {
  "CONTEXT_DATA{": {
    10: "point",
    11: "direction",
    12: "point",
    13: "direction",
    14: "direction",
    15: "point",
    110: "point",
    111: "direction",
    112: "direction",
    40: "length",
    41: "length",
    43: "length",
    44: "length",
    140: "length",
    145: "length",
  },
  "LEADER{": { 10: "point", 11: "direction", 12: "point", 13: "point", 40: "length" },
  "LEADER_LINE{": { 10: "point", 11: "point", 12: "point" },
};

/** Transforms a multileader. Mirrored text and blocks keep their direction, and are placed again at the landing. */
function transform({ drawing, record, tags }: Subject, mapper: TagMapper): Tags {
  const { uniform, mirrored, factor } = mapper.plane;
  if (!uniform) throw new UnevenScaling("MULTILEADER");
  const sections: string[] = [];
  const turn = mirrored ? 0 : angleOf(mapper.heading(0));
  const mapped = tags.map((tag): Tag => {
    const [code, value] = tag;
    if (code >= 300 && code <= 305 && String(value) in MULTILEADER_ROLES) sections.push(String(value));
    else if ((code === 301 || code === 303 || code === 305) && value === "}") sections.pop();
    const isContent = sections.length === 1;
    if (isContent && (code === 42 || code === 46)) return [code, Number(value) + turn];
    if (isContent && code === 16) return [code, scale(vec3(value as Vec3), factor)];
    if (isContent && mirrored && [11, 13, 14, 111, 112].includes(code)) return tag;
    return firstOf(mapper.map([tag], MULTILEADER_ROLES[sections.at(-1) ?? ""] ?? {}));
  });
  drawing.update(record, mapped);
  const content = withBlockMatrix(readMultileader(mapped).content);
  changeMultileader(drawing, record, { whole: { content }, movesText: mirrored });
  return record.tags;
}

function blocks({ drawing, tags }: Subject): BlockUse[] {
  const content = contentEntity(drawing, readMultileader(tags).content);
  return content && isInsert(content) ? blocksOf(drawing, recordOf(content)) : [];
}

function figures(subject: Subject, fonts?: Fonts): Figure[] {
  const { drawing, tags } = subject;
  const attributes = shownAttributes(drawing, multileaderAttributes(drawing, tags));
  return [
    ...partFigures(multileaderParts(drawing, tags, fonts)),
    ...partFigures(attributes, blocks(subject)[0]?.matrix),
  ];
}

function texts({ drawing, record, tags }: Subject): TextSlot[] {
  const content = contentEntity(drawing, readMultileader(tags).content);
  const own = content && !isInsert(content) ? [content] : multileaderAttributes(drawing, tags);
  const slots = own.flatMap((part) => textsOf(drawing, recordOf(part)));
  return slots.map((slot) => ({ ...slot, record, name: slot.record.name ? `attributes.${slot.record.name}` : "text" }));
}

function setStyle(drawing: Drawing, record: DrawingRecord, name: string): void {
  const { handle } = annotationStyle(drawing, "MLEADERSTYLE", name);
  if (handle === stringTag(readMultileader(record.tags).settings, 340)) return;
  changeMultileader(drawing, record, { settings: tagList([340, handle], [90, 0]) });
  restyleMultileader(drawing, record);
}

function setBlock(drawing: Drawing, record: DrawingRecord, name: string): void {
  requireInsertable(drawing, name, record.parent);
  setContentBlock(drawing, record, requireEntry(drawing, "BLOCK_RECORD", name));
}

function attributesOf(subject: Subject): Record<string, string> | null {
  if (blocks(subject).length === 0) return null;
  return Object.fromEntries(texts(subject).map(({ name, content }) => [name.replace("attributes.", ""), content]));
}

function setAttributes(drawing: Drawing, record: DrawingRecord, values: Record<string, string>): void {
  for (const [tag, text] of Object.entries(values)) setBlockAttribute(drawing, record, tag, text);
}

function pointsOf({ tags }: Subject): Vec3[] {
  const [first] = readMultileader(tags).leaders;
  return first ? [...(first.lines[0]?.points ?? []), first.elbow] : [];
}

const contentsOf = (subject: Subject): string[] => texts(subject).map(({ content }) => content);

function setText(drawing: Drawing, record: DrawingRecord, text: string): void {
  const before = record.tags;
  setContentText(drawing, record, text);
  settleField(subjectOf(drawing, record), before);
}

function setPoints(drawing: Drawing, record: DrawingRecord, points: Vec3[]): void {
  if (points.length < 2) throw new InvalidData(...messages().drawing.leaderPoints);
  const [first, ...others] = readMultileader(record.tags).leaders;
  const [elbow, before] = [lastOf(points), itemAt(points, points.length - 2)];
  const line = { index: 0, ...first?.lines[0], points: points.slice(0, -1) };
  const direction: Vec3 = [elbow[0] < before[0] ? -1 : 1, 0, 0];
  const leader = { landing: first?.landing ?? 0, elbow, direction, lines: [line, ...(first?.lines.slice(1) ?? [])] };
  changeMultileader(drawing, record, { leaders: [leader, ...others], movesText: true });
}

/** Makes a prop for a size in drawing units. Setting it also sets the `override` bit, so that the style no longer applies. */
function sizeProp(code: number, override: number): Prop {
  const set = (drawing: Drawing, record: DrawingRecord, size: number): void => {
    const value = checkedValue(drawing, code === 41 ? POSITIVE : NOT_NEGATIVE, [code, size]);
    const settings =
      code === 140 ? tagList([42, size / (numberTag(readMultileader(record.tags).content, 40) || 1)]) : [];
    changeMultileader(drawing, record, { content: [[code, value]], settings, override, movesText: code === 41 });
  };
  const get = ({ tags }: Subject): number => numberTag(readMultileader(tags).content, code);
  return indirect("number", get, set, { kind: "size", codes: [code], repeated: true, derived: false });
}

const STORED = { repeated: true, derived: false };
const PROPS: Props = {
  style: indirect("name", ({ drawing, tags }) => styleNameIn(drawing, readMultileader(tags).settings, 340), setStyle),
  points: indirect("points", pointsOf, setPoints, {
    ...STORED,
    kind: "position",
    codes: [10, 11, 12, 15, 47, 110],
    aliases: ["position", "text"],
    help: "of its first line, from the arrow's tip to the landing",
  }),
  block: indirect("name", (subject) => blocks(subject)[0]?.name ?? null, setBlock),
  attributes: indirect("map", attributesOf, setAttributes, { ...STORED, kind: "text", codes: [302] }),
  height: { ...sizeProp(41, 16), aliases: ["textHeight"] },
  arrowSize: sizeProp(140, 9),
  text: indirect("string", (subject) => contentsOf(subject).join("\n"), setText, {
    ...STORED,
    kind: "text",

    codes: [304],
    search: (subject) => texts(subject).map(shownText),
  }),
  plainText: allTexts({ quiet: true }),
  ...FIELD_PROP,
  ...ANNOTATIVE,
};

// Some programs write the type's name as MLEADER.
for (const dxf of ["MULTILEADER", "MLEADER"]) {
  entityType({
    dxf,
    dxfClass: dxf === "MULTILEADER" ? ["AcDbMLeader", "ACDB_MLEADER_CLASS", 3073, 1] : undefined,
    name: "mleader",
    subclasses: [subclass("AcDbMLeader")],
    verbatim: true,
    madeFrom: "nothing",
    unlisted: dxf === "MLEADER",
    inWorld: true,
    isAnnotation: true,
    props: PROPS,
    make(drawing, input, space) {
      const points = input("points") as Vec3[] | undefined;
      if (!points || points.length < 2) throw missingProps("mleader", "points");
      return addMultileader(drawing, points, space, input("style") as string | undefined);
    },
    isBookkeeping: (code) => code === 160 || code === 310,
    blocks,
    figures,
    texts,
    transform,
    stretch({ drawing, record, tags }, { isInside, by }) {
      const move = (point: Vec3): Vec3 => (isInside(point) ? add(point, by) : point);
      const former = readMultileader(tags).leaders;
      const leaders = former.map((leader) => ({
        ...leader,
        elbow: move(leader.elbow),
        lines: leader.lines.map((line) => ({ ...line, points: line.points.map(move) })),
      }));
      changeMultileader(drawing, record, { leaders, movesText: leaders[0]?.elbow !== former[0]?.elbow });
      return record.tags;
    },
    explode: (subject) =>
      multileaderAttributes(subject.drawing, subject.tags).length ? unsupportedExplode(subject) : figures(subject),
  });
}
