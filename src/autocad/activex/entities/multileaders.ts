import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { ensureArrowBlock } from "../../../drawing/dimensions/arrows.ts";
import { type Leader, readMultileader } from "../../../drawing/multileaders/read.ts";
import {
  changeMultileader,
  clearContent,
  type MultileaderChange,
  setContentText,
} from "../../../drawing/multileaders/write.ts";
import { nearestIndex } from "../../../drawing/objects/colors.ts";
import { between } from "../../../drawing/objects/fields.ts";
import { getProp, setProps } from "../../../drawing/objects/index.ts";
import { checkedValue } from "../../../drawing/objects/layout.ts";
import { rawColorTags } from "../../../drawing/shapes/parts.ts";
import { LINEWEIGHTS } from "../../../formats/group-codes.ts";
import { numberTag, pointTag, stringTag, type Tag, tagIndex, tagList, tagValue } from "../../../formats/tags.ts";
import { ORIGIN, polar, samePoint } from "../../../geometry/vector.ts";
import { real } from "../../../lisp/values.ts";
import { COLOR, colorArgument, packedColor } from "../color.ts";
import { at } from "../com/collection.ts";
import {
  automationError,
  edit,
  getter,
  guess,
  invalidInput,
  keyNotFound,
  type Members,
  method,
  property,
} from "../com/com.ts";
import { boolean, direction, double, integer, pointsOf, text } from "../com/readers.ts";
import { arrayVariant, comBool, doubles, VB } from "../com/variant.ts";
import type { RecordSelf } from "../record.ts";
import { arrowBlock, arrowType } from "./annotations.ts";

const read = ({ record }: RecordSelf) => readMultileader(record.tags);
const scaleOf = (self: RecordSelf): number => numberTag(read(self).content, 40) || 1;
const nameIn = (self: RecordSelf, part: "content" | "settings", code: number): string =>
  self.drawing.record(stringTag(read(self)[part], code, "0"))?.name ?? "";

function change(self: RecordSelf, changed: MultileaderChange): void {
  if (changed.movesText) guess(self, messages().activex.multileaderText);
  changeMultileader(self.drawing, self.record, changed);
}

function changeText(self: RecordSelf, changed: MultileaderChange): void {
  if (!numberTag(read(self).content, 290)) throw automationError("Not applicable", messages().activex.holdsNoText);
  change(self, changed);
}

/** Defines a property for a size on paper, which a multileader stores multiplied by its overall scale. */
const size = (code: number, changed: (size: number) => MultileaderChange) =>
  property(
    double,
    (self: RecordSelf) => real(numberTag(read(self).content, code) / scaleOf(self)),
    (self, value) => {
      if (value < 0 || (value === 0 && code === 41)) throw invalidInput(messages().activex.sizeTooSmall);
      change(self, { content: [[code, value * scaleOf(self)]], ...changed(value) });
    },
  );

const flag = (code: number, override: number, movesText = false) =>
  property(
    boolean,
    (self: RecordSelf) => comBool(numberTag(read(self).settings, code) !== 0),
    (self, on) => change(self, { settings: [[code, Number(on)]], override, movesText }),
  );

/** The value that a file stores for each constant of the ActiveX enumeration AcTextAttachmentType. */
const ATTACHMENTS = [0, 1, 7, 6, 2, 3, 4, 5, 8];

const attachment = (contentCode: number, settingCode: number, override: number) =>
  property(
    integer,
    (self: RecordSelf) => ATTACHMENTS.indexOf(numberTag(read(self).settings, settingCode)),
    (self, type) => {
      const stored = at(ATTACHMENTS, type);
      restyleText(self, [contentCode, stored], [settingCode, stored], override);
    },
  );

/** Defines a vertical attachment property. ActiveX counts from 0 where a file stores 9 (centre) or 10 (line and centre). */
const verticalAttachment = (code: number) => getter((self: RecordSelf) => numberTag(read(self).settings, code, 9) - 9);

/** Sets a text setting in both the multileader's content and its settings, and marks it as overriding the style. */
const restyleText = (self: RecordSelf, inContent: Tag, inSettings: Tag, override: number): void =>
  changeText(self, { content: [inContent], settings: [inSettings], override, movesText: true });

const STANDARD_BLOCKS = ["_DETAILCALLOUT", "_TAGSLOT", "_TAGCIRCLE", "_TAGBOX", "_TAGHEXAGON", "_TAGTRIANGLE"];

const setArrow = (self: RecordSelf, name: string): void =>
  change(self, { settings: [[342, ensureArrowBlock(self.drawing, name)?.handle ?? "0"]], override: 8 });

function changeLeader(self: RecordSelf, index: number, changed: Partial<Leader>, movesText: boolean): void {
  const { leaders } = read(self);
  const leader = { ...at(leaders, index), ...changed };
  change(self, { leaders: leaders.with(index, leader), movesText: movesText && index === 0 });
}

/** Finds a multileader's line by its index, counting across all its leaders. */
function lineAt(self: RecordSelf, index: number) {
  const { leaders } = read(self);
  const place = leaders.findIndex(({ lines }) => lines.some((line) => line.index === index));
  if (place < 0) throw automationError("Invalid index", messages().activex.noLeaderLine(index));
  const leader = at(leaders, place);
  return { place, leader, line: leader.lines.find((line) => line.index === index)! };
}

/** Returns the index of the tag (group 302) with a block attribute's text. It follows the handle of its definition. */
function attributeIndex({ record: { tags } }: RecordSelf, id: number): number {
  const context = tagIndex(tags, 301);
  const start = tags.findIndex(
    ([code, handle], i) => i > context && code === 330 && Number.parseInt(String(handle), 16) === id,
  );
  if (start < 0) throw new Unsupported(messages().activex.unstoredAttribute);
  return tags.findIndex(([code], i) => i > start && code === 302);
}

const getAttribute = () =>
  method([double], (self: RecordSelf, id) => String(at(self.record.tags, attributeIndex(self, id))[1]));
const setAttribute = () =>
  edit([double, text], (self: RecordSelf, id, value) => {
    self.drawing.update(self.record, self.record.tags.with(attributeIndex(self, id), [302, value]));
    change(self, {});
  });

export const multileaderMembers = (): Members<RecordSelf> => ({
  ContentType: property(
    integer,
    (self) => numberTag(read(self).settings, 172),
    (self, type) => {
      if (type === numberTag(read(self).settings, 172)) return;
      // Choosing block content only clears the old content. The block appears when ContentBlockName is set.
      if (at([0, 1, 2], type) === 2) setContentText(self.drawing, self.record, "");
      else clearContent(self.drawing, self.record, type);
    },
  ),
  ContentBlockName: property(
    text,
    (self) => nameIn(self, "settings", 344),
    (self, block) => setProps(self.drawing, self.record, { block }),
  ),
  TextLineSpacingFactor: property(
    double,
    (self) => real(numberTag(read(self).content, 45, 1)),
    (self, factor) => {
      const spacing = checkedValue(self.drawing, between(0.25, 4), [45, factor]);
      changeText(self, { content: [[45, spacing]], movesText: true });
    },
  ),
  TextLineSpacingStyle: property(
    integer,
    (self) => numberTag(read(self).content, 170, 1),
    (self, style) => changeText(self, { content: [[170, at([1, 2], style - 1)]] }),
  ),
  GetBlockAttributeValue: getAttribute(),
  GetBlockAttributeValue32: getAttribute(),
  SetBlockAttributeValue: setAttribute(),
  SetBlockAttributeValue32: setAttribute(),
  StyleName: property(
    text,
    (self) => String(getProp(self.drawing, self.record, "style") ?? ""),
    (self, style) => setProps(self.drawing, self.record, { style }),
  ),
  TextString: property(
    text,
    (self) => stringTag(read(self).content, 304),
    (self, content) => {
      if (!numberTag(read(self).content, 290)) changeText(self, {});
      const before = pointTag(read(self).content, 12);
      setProps(self.drawing, self.record, { text: content });
      if (!samePoint(before, pointTag(read(self).content, 12))) change(self, { movesText: true });
    },
  ),
  TextHeight: size(41, () => ({ override: 16, movesText: true })),
  ArrowheadSize: size(140, (value) => ({ settings: [[42, value]], override: 9 })),
  LandingGap: size(145, () => ({ override: 5, movesText: true })),
  TextWidth: size(43, () => ({ movesText: true })),
  TextRotation: property(
    double,
    (self) => real(numberTag(read(self).content, 42)),
    (self, angle) =>
      changeText(self, { content: tagList([42, angle], [13, polar(ORIGIN, angle, 1)]), movesText: true }),
  ),
  TextJustify: property(
    integer,
    (self) => numberTag(read(self).content, 171),
    (self, justify) => {
      const column = at([0, 1, 2, 0, 1, 2, 0, 1, 2], justify - 1);
      const content = tagList([171, column + 1], [176, column]);
      changeText(self, { content, settings: tagList([175, column], [179, column + 1]), override: 14, movesText: true });
    },
  ),
  TextStyleName: property(
    text,
    (self) => nameIn(self, "settings", 343),
    (self, name) => {
      const style = self.drawing.tableEntry("STYLE", name);
      if (!style) throw keyNotFound(messages().activex.noTextStyle(name));
      restyleText(self, [340, style.handle], [343, style.handle], 11);
    },
  ),
  TextLeftAttachmentType: attachment(174, 173, 12),
  TextRightAttachmentType: attachment(175, 95, 25),
  TextFrameDisplay: flag(292, 17),
  TextBackgroundFill: property(
    boolean,
    (self) => comBool(numberTag(read(self).content, 292) !== 0),
    (self, on) => changeText(self, { content: tagList([141, 1.5], [291, Number(on)], [292, Number(on)]) }),
  ),
  DogLegged: flag(291, 6, true),
  DoglegLength: property(
    double,
    (self) => real(numberTag(read(self).settings, 41)),
    (self, length) => {
      const leaders = read(self).leaders.map((leader) => ({ ...leader, landing: length * scaleOf(self) }));
      change(self, { settings: [[41, length]], leaders, override: 7, movesText: true });
    },
  ),
  ScaleFactor: property(
    double,
    (self) => real(scaleOf(self)),
    (self, scale) => {
      if (scale <= 0) throw invalidInput(messages().activex.scale);
      const [{ content, leaders }, factor] = [read(self), scale / scaleOf(self)];
      change(self, {
        content: [[40, scale], ...[41, 43, 140, 145].map((code): Tag => [code, numberTag(content, code) * factor])],
        settings: [[45, scale]],
        leaders: leaders.map((leader) => ({ ...leader, landing: leader.landing * factor })),
        override: 24,
        movesText: true,
      });
    },
  ),
  LeaderType: property(
    integer,
    (self) => numberTag(read(self).settings, 170),
    (self, type) => change(self, { settings: [[170, at([0, 1, 2], type)]], override: 0 }),
  ),
  LeaderLineColor: property(
    colorArgument,
    (self) => {
      const tags = rawColorTags(numberTag(read(self).settings, 91));
      const rgb = tagValue(tags, 420) as number | undefined;
      return COLOR.wrap({ index: rgb === undefined ? numberTag(tags, 62) : nearestIndex(rgb), rgb });
    },
    (self, color) => change(self, { settings: [[91, packedColor(color)]], override: 1 }),
  ),
  LeaderLineWeight: property(
    integer,
    (self) => numberTag(read(self).settings, 171),
    (self, weight) => {
      const known = [-3, -2, -1, ...LINEWEIGHTS];
      change(self, { settings: [[171, at(known, known.indexOf(weight))]], override: 3 });
    },
  ),
  BlockConnectionType: getter((self) => numberTag(read(self).settings, 176)),
  BlockScale: getter((self) => real(pointTag(read(self).settings, 10)[0] || 1)),
  ContentBlockType: getter((self) => {
    const at = STANDARD_BLOCKS.indexOf(nameIn(self, "settings", 344).toUpperCase());
    return at < 0 ? STANDARD_BLOCKS.length : at;
  }),
  TextDirection: getter((self) => numberTag(read(self).content, 172, 5)),
  TextAttachmentDirection: getter((self) => numberTag(read(self).settings, 271)),
  TextBottomAttachmentType: verticalAttachment(272),
  TextTopAttachmentType: verticalAttachment(273),
  TextLineSpacingDistance: getter((self) => {
    const { content } = read(self);
    return real((numberTag(content, 41) * numberTag(content, 45, 1) * 5) / 3);
  }),
  LeaderLineType: property(
    text,
    (self) => nameIn(self, "settings", 341),
    (self, name) => {
      const linetype = self.drawing.tableEntry("LTYPE", name);
      if (!linetype) throw keyNotFound(messages().activex.noLinetype(name));
      change(self, { settings: [[341, linetype.handle]], override: 2 });
    },
  ),
  ArrowheadBlock: property(text, (self) => nameIn(self, "settings", 342), setArrow),
  ArrowheadType: property(
    integer,
    (self) => arrowType(nameIn(self, "settings", 342)),
    (self, type) => setArrow(self, arrowBlock(type)),
  ),
  LeaderCount: getter((self) => read(self).leaders.length),
  GetLeaderIndex: method([integer], (self, index) => lineAt(self, index).place),
  GetLeaderLineIndexes: method([integer], (self, index) => {
    const indexes = at(read(self).leaders, index).lines.map((line) => line.index);
    return arrayVariant(VB.long, indexes);
  }),
  GetVertexCount: method([integer], (self, index) => lineAt(self, index).line.points.length + 1),
  GetLeaderLineVertices: method([integer], (self, index) => {
    const { line, leader } = lineAt(self, index);
    return doubles([...line.points, leader.elbow].flat());
  }),
  SetLeaderLineVertices: edit([integer, pointsOf(3, 2)], (self, index, points) => {
    const { place, leader, line } = lineAt(self, index);
    const lines = leader.lines.map((other) => (other === line ? { index, points: points.slice(0, -1) } : other));
    changeLeader(self, place, { lines, elbow: at(points, points.length - 1) }, true);
  }),
  AddLeaderLine: edit([integer, pointsOf(3, 2)], (self, place, points) => {
    const { leaders } = read(self);
    const index = 1 + Math.max(-1, ...leaders.flatMap(({ lines }) => lines.map((line) => line.index)));
    changeLeader(self, place, { lines: [...at(leaders, place).lines, { index, points: points.slice(0, -1) }] }, false);
    return index;
  }),
  RemoveLeaderLine: edit([integer], (self, index) => {
    const { place, leader, line } = lineAt(self, index);
    changeLeader(self, place, { lines: leader.lines.filter((other) => other !== line) }, false);
  }),
  GetDoglegDirection: method([integer], (self, index) => doubles(at(read(self).leaders, index).direction)),
  SetDoglegDirection: edit([integer, direction], (self, index, along) =>
    changeLeader(self, index, { direction: along }, true),
  ),
});
