// Creates and edits multileaders.

import { Unsupported } from "../../base/errors.ts";
import { lastOf, namesOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { kindOfCode } from "../../formats/group-codes.ts";
import { parseTags } from "../../formats/tag-text.ts";
import {
  numberTag,
  pointTag,
  stringTag,
  type Tag,
  type Tags,
  tagIndex,
  tagList,
  tagValue,
  withoutTags,
  withTag,
} from "../../formats/tags.ts";
import { R2010 } from "../../formats/versions.ts";
import { multiply, rotation, scaling, toRows, translation } from "../../geometry/matrix.ts";
import { addScaled, cross, dot, ORIGIN, subtract, type Vec3, X_AXIS, Z_AXIS } from "../../geometry/vector.ts";
import { annotateNew } from "../annotative/contexts.ts";
import { currentScale } from "../annotative/making.ts";
import { contextsOf } from "../annotative/scales.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { placeText } from "../objects/capabilities.ts";
import { currentAppearance } from "../objects/curve-records.ts";
import { attributeDefinitions } from "../objects/entities/insert-placement.ts";
import { InvalidData } from "../objects/errors.ts";
import { recordOf } from "../shapes/parts.ts";
import { boundsOf } from "../shapes/shape.ts";
import { annotationStyle, BY_BLOCK } from "../structure/annotation-styles.ts";
import { contentEntity, type Leader, readMultileader } from "./read.ts";

const FIRST_WITH_MULTILEADERS = "AC1018";
const BY_LAYER = -1073741824;

export interface MultileaderChange {
  /** Tags to set in the multileader's content and in its settings. */
  content?: Tags;
  settings?: Tags;
  /** Tags that replace the whole content or the whole settings, before the other edits are applied. */
  whole?: { content?: Tags; settings?: Tags };
  leaders?: readonly Leader[];
  /** The bit to set in group 90, which marks the changed setting as an override of the style. */
  override?: number;
  /** Whether the text is placed again, at the end of the first leader. */
  movesText?: boolean;
}

const LINE_SETTINGS = parseTags(`170=1|92=${BY_BLOCK}|340=0|171=-2|40=0|341=0|93=0`);

function leaderTags({ elbow, direction, landing, lines }: Leader, index: number, hasLineSettings: boolean): Tags {
  return [
    [302, "LEADER{"],
    [290, 1],
    [291, 1],
    [10, elbow],
    [11, direction],
    [90, index],
    [40, landing],
    ...lines.flatMap(
      (line): Tags => [
        [304, "LEADER_LINE{"],
        ...line.points.map((point): Tag => [10, point]),
        ...(line.rest ?? [[91, line.index], ...(hasLineSettings ? LINE_SETTINGS : [])]),
        [305, "}"],
      ],
    ),
    [303, "}"],
  ];
}

/** Updates the 4×4 matrix of a multileader's block, which repeats the block's position, scale and rotation. */
export function withBlockMatrix(content: Tags): Tags {
  const scale = pointTag(content, 16, [1, 1, 1]);
  const matrix = multiply(translation(pointTag(content, 15)), rotation(numberTag(content, 46)), scaling(scale));
  const numbers = toRows(matrix).flat();
  return content.map((tag): Tag => (tag[0] === 47 ? [47, numbers.shift() ?? 0] : tag));
}

/** Places a multileader's block so that the landing meets the middle of its near side, or (group 177) its base point. */
function withBlockAt(drawing: Drawing, content: Tags, base: Vec3, direction: Vec3): Tags {
  const insert = contentEntity(drawing, withTag(content, 15, ORIGIN));
  const { min, max } = boundsOf(drawing, recordOf(insert ?? { type: "INSERT", tags: [] }));
  const near: Vec3 = numberTag(content, 177) ? ORIGIN : [direction[0] < 0 ? max[0] : min[0], (min[1] + max[1]) / 2, 0];
  return withBlockMatrix(withTag(withTag(content, 10, base), 15, subtract(base, near)));
}

/** Places a multileader's text one gap beyond the landing, at the height that its attachment (group 174 or 175) sets. */
function withTextAt(drawing: Drawing, content: Tags, { elbow, direction, landing }: Leader, dogleg: boolean): Tags {
  const text = contentEntity(drawing, content);
  if (!text) return content;
  if (text.type !== "MTEXT")
    return withBlockAt(drawing, content, addScaled(elbow, direction, dogleg ? landing : 0), direction);
  const [left, bottom, right, top] = placeText(drawing, text).layout.extents;
  const [line, height, along] = [numberTag(content, 41), top - bottom, pointTag(content, 13, X_AXIS)];
  const toRight = dot(direction, along) >= 0;
  const base = addScaled(elbow, direction, dogleg ? landing : 0);
  const rise =
    [0, line / 2, height / 2, height - line / 2, height, height][numberTag(content, toRight ? 174 : 175)] ?? line;
  const gap = numberTag(content, 145);
  const start = addScaled(base, along, toRight ? gap - left : -gap - right);
  return withTag(withTag(content, 10, base), 12, addScaled(start, cross(pointTag(content, 11, Z_AXIS), along), rise));
}

/** For each optional group code, the code that AutoCAD writes before it. A missing group is inserted there. */
const PRECEDING: Readonly<Record<number, number>> = { 304: 290, 342: 41, 344: 292 };

function withAll(tags: Tags, changes: Tags = []): Tags {
  return changes.reduce((all: Tags, [code, value]) => {
    const after = all.some(([held]) => held === code) ? -1 : all.findIndex(([held]) => held === PRECEDING[code]);
    return after < 0 ? withTag(all, code, value) : all.toSpliced(after + 1, 0, [code, value]);
  }, tags);
}

export function changeMultileader(drawing: Drawing, record: DrawingRecord, change: MultileaderChange): void {
  const { tags } = record;
  const former = readMultileader(tags);
  let [content, settings] = [
    withAll(change.whole?.content ?? former.content, change.content),
    withAll(change.whole?.settings ?? former.settings, change.settings),
  ];
  if (change.override !== undefined) settings = withTag(settings, 90, numberTag(settings, 90) | (1 << change.override));
  const [first] = change.leaders ?? former.leaders;
  if (change.movesText && first) content = withTextAt(drawing, content, first, numberTag(settings, 291, 1) !== 0);
  const start = tagIndex(tags, 300) + 1;
  const stored = tags.slice(start + former.content.length, -former.settings.length);
  const leaders = change.leaders
    ? [
        ...change.leaders.flatMap((leader, i) => leaderTags(leader, i, drawing.version >= R2010)),
        ...stored.slice(stored.findLastIndex(([code]) => code === 303) + 1),
      ]
    : stored;
  // The stored proxy picture is dropped, or programs that draw from it would show the old state.
  const head = tags.slice(0, start).filter(([code]) => ![92, 160, 310].includes(code));
  drawing.update(record, [...head, ...content, ...leaders, ...settings]);
}

/** Adds a multileader in the current style, with no text yet. `points` run from the arrow's tip, in WCS. */
export function addMultileader(
  drawing: Drawing,
  points: readonly Vec3[],
  space?: DrawingRecord,
  styleName?: string,
): DrawingRecord {
  if (drawing.version < FIRST_WITH_MULTILEADERS) throw new Unsupported(messages().drawing.oldMultileader);
  const { tags: style, handle } = annotationStyle(drawing, "MLEADERSTYLE", styleName);
  const [of, id] = [(code: number) => numberTag(style, code), (code: number) => stringTag(style, code, "0")];
  // Group 296 says that the style is annotative.
  const scale = of(296) ? currentScale(drawing, space).factor : of(142) || 1;
  const arrow = id(341) === "0" ? "" : `342=${id(341)}|`;
  const groups =
    parseTags(`100=AcDbMLeader|270=2|300=CONTEXT_DATA{|40=${scale}|10=0,0,0|41=${of(45) * scale}|140=${of(44) * scale}
    145=${of(42) * scale}|174=${of(174)}|175=${of(178)}|176=0|177=0|290=1|304=|11=0,0,1|340=${id(342)}|12=0,0,0|13=1,0,0|42=0|43=0|44=0
    45=1|170=1|90=${BY_LAYER}|171=1|172=5|91=${BY_LAYER}|141=0|92=0|291=0|292=0|173=0|293=0|142=0|143=0|294=0|295=0|296=0
    110=${points[0]}|111=1,0,0|112=0,1,0|297=0|301=}
    340=${handle}|90=0|170=${of(173)}|91=${of(91)}|341=${id(340)}|171=${of(92)}|290=${of(290)}|291=${of(291)}|41=${of(43)}|${arrow}42=${of(44)}
    172=2|343=${id(342)}|173=${of(174)}|95=${of(178)}|174=${of(175)}|175=${of(176)}|92=${of(93)}|292=${of(292)}|93=${BY_BLOCK}|10=1,1,1|43=0
    176=0|293=0|294=0|178=0|179=1|45=${scale}`);
  const record = drawing.add("MULTILEADER", [...currentAppearance(drawing), ...groups], space);
  const lines = [{ index: 0, points: points.slice(0, -1) }];
  const leader = {
    elbow: lastOf(points),
    direction: X_AXIS,
    landing: of(43) * scale,
    lines,
  };
  changeMultileader(drawing, record, { leaders: [leader], movesText: true });
  const block = of(170) === 1 && drawing.record(id(343));
  if (block) setContentBlock(drawing, record, block, of(47) * scale);
  if (of(296)) annotateNew(drawing, record);
  return record;
}

/** Replaces the tags that describe a multileader's text or block, from group 290 up to group 110, with `holding`. */
const withHolding = (content: Tags, holding: Tags): Tags => [
  ...content.slice(0, tagIndex(content, 290)),
  ...holding,
  ...content.slice(tagIndex(content, 110)),
];

/** Returns the range of a multileader's settings tags that holds its block's attribute values. */
function attributeRange(settings: Tags): [start: number, end: number] {
  const end = tagIndex(settings, 294);
  const start = tagIndex(settings, 330);
  return [start < 0 ? end : start, end];
}

/** Gives a multileader a block for its content, with the default text of each attribute. */
export function setContentBlock(drawing: Drawing, record: DrawingRecord, block: DrawingRecord, factor = 1): void {
  const { content, settings } = readMultileader(record.tags);
  const holding = parseTags(
    `290=0|296=1|341=${block.handle}|14=0,0,1|15=0,0,0|16=${factor},${factor},${factor}|46=0|93=${BY_BLOCK}${"|47=0".repeat(16)}`,
  );
  const values = attributeDefinitions(drawing, block).flatMap(({ handle, tags }, i) =>
    tagList([330, handle], [177, i + 1], [44, 0], [302, stringTag(tags, 1)]),
  );
  const [start, end] = attributeRange(settings);
  const whole = { content: withHolding(content, holding), settings: settings.toSpliced(start, end - start, ...values) };
  const ofBlock = tagList([172, 1], [344, block.handle], [10, [factor, factor, factor]]);
  changeMultileader(drawing, record, { whole, settings: ofBlock, override: 19, movesText: true });
}

/** Sets the text. A multileader that held a block or nothing gets text in its own text style. */
export function setContentText(drawing: Drawing, record: DrawingRecord, text: string): void {
  const { content, settings, leaders } = readMultileader(record.tags);
  const change = { content: tagList([304, text.replace(/\r?\n/g, "\\P")]) };
  if (numberTag(content, 290)) {
    // Top-left attached text to the right of its leader starts at the same point whatever its size, so it is not placed again.
    const stays = numberTag(content, 171) === 1 && numberTag(content, 174) < 2 && leaders[0]?.direction[0] === 1;
    changeMultileader(drawing, record, { ...change, movesText: !stays });
    return;
  }
  const [start, end] = attributeRange(settings);
  const whole = {
    content: withHolding(content, textHolding(stringTag(settings, 343, "0"))),
    settings: withoutTags(settings.toSpliced(start, end - start), 344),
  };
  changeMultileader(drawing, record, { ...change, whole, settings: [[172, 2]], override: 10, movesText: true });
}

const textHolding = (style: string): Tags =>
  parseTags(`290=1|304=|11=0,0,1|340=${style}|12=0,0,0|13=1,0,0|42=0|43=0|44=0|45=1|170=1|90=${BY_LAYER}|171=1|172=5
91=${BY_LAYER}|141=0|92=0|291=0|292=0|173=0|293=0|142=0|143=0|294=0|295=0|296=0`);

export function setBlockAttribute(drawing: Drawing, record: DrawingRecord, tag: string, text: string): void {
  const { settings, content } = readMultileader(record.tags);
  const definitions = attributeDefinitions(drawing, drawing.record(stringTag(content, 341, "0")));
  const index = definitions.findIndex(({ name }) => name.toUpperCase() === tag.toUpperCase());
  const handle = definitions[index]?.handle;
  const block = drawing.record(stringTag(content, 341, "0"))?.name ?? "";
  if (!handle) throw new InvalidData(...messages().drawing.noAttribute(block, tag, namesOf(definitions).join(", ")));
  const at = settings.findIndex(([code, value]) => code === 330 && value === handle);
  const value = settings.findIndex(([code], i) => i > at && code === 302);
  const changed =
    at < 0
      ? settings.toSpliced(attributeRange(settings)[1], 0, [330, handle], [177, index + 1], [44, 0], [302, text])
      : settings.with(value, [302, text]);
  changeMultileader(drawing, record, { whole: { settings: changed } });
}

/** The settings that a multileader takes from its style: each one's override bit in group 90, and its code in three places. */
// biome-ignore format: a table
const STYLED: readonly [bit: number, style: number, content: number, settings: number][] = [
  [0, 173, 0, 170], [1, 91, 0, 91], [2, 340, 0, 341], [3, 92, 0, 171], [4, 290, 0, 290], [5, 42, 145, 0], [6, 291, 0, 291], [7, 43, 0, 41],
  [8, 341, 0, 342], [9, 44, 140, 42], [11, 342, 340, 343], [12, 174, 174, 173], [15, 93, 90, 92], [16, 45, 41, 0], [17, 292, 0, 292], [25, 178, 175, 95],
];

/** Gives a multileader the settings of its style that it does not override. */
export function restyleMultileader(drawing: Drawing, record: DrawingRecord): void {
  const { content, settings, leaders } = readMultileader(record.tags);
  const style = drawing.record(stringTag(settings, 340, "0"))?.tags ?? [];
  const follows = (bit: number): boolean => !(numberTag(settings, 90) & (1 << bit));
  const scale =
    (follows(24) && !contextsOf(drawing, record).length && numberTag(style, 142)) || numberTag(content, 40) || 1;
  const [own, general] = [tagList([40, scale]), tagList()];
  for (const [bit, from, contentCode, settingCode] of STYLED) {
    const value = follows(bit) ? tagValue(style, from) : undefined;
    if (value === undefined) continue;
    if (contentCode && tagValue(content, contentCode) !== undefined)
      own.push([contentCode, kindOfCode(from) === "real" ? Number(value) * scale : value]);
    if (settingCode) general.push([settingCode, value]);
  }
  const landed = leaders.map((leader) => (follows(7) ? { ...leader, landing: numberTag(style, 43) * scale } : leader));
  changeMultileader(drawing, record, { content: own, settings: general, leaders: landed, movesText: true });
}

/** Removes a multileader's text or block. `type` is the content type to record: 0 for none, 1 for a block. */
export function clearContent(drawing: Drawing, record: DrawingRecord, type: number): void {
  const content = withHolding(readMultileader(record.tags).content, parseTags("290=0|296=0"));
  changeMultileader(drawing, record, { whole: { content }, settings: [[172, type]], override: 10 });
}
