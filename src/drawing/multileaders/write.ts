// Making and changing multileaders that hold text.
import { Unsupported } from "../../base/errors.ts";
import { lastOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { parseTags } from "../../formats/tag-text.ts";
import { numberTag, pointTag, stringTag, type Tag, type Tags, withTag } from "../../formats/tags.ts";
import { addScaled, cross, dot, type Vec3, X_AXIS, Z_AXIS } from "../../geometry/vector.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { placeText } from "../objects/capabilities.ts";
import { currentAppearance } from "../objects/curve-records.ts";
import { annotationStyle, BY_BLOCK } from "../structure/annotation-styles.ts";
import { contentEntity, type Leader, readMultileader } from "./read.ts";

const FIRST_WITH_MULTILEADERS = "AC1018";
const BY_LAYER = -1073741824;

export interface MultileaderChange {
  /** Groups of the content, and groups of the settings, to set. */
  content?: Tags;
  settings?: Tags;
  leaders?: readonly Leader[];
  /** The bit of group 90 that keeps the change from following the style. */
  override?: number;
  /** Whether the text is placed again, at the end of the first leader. */
  movesText?: boolean;
}

function leaderTags({ elbow, direction, landing, lines }: Leader, index: number): Tags {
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
        [91, line.index],
        [305, "}"],
      ],
    ),
    [303, "}"],
  ];
}

/** The text starts one gap beyond the landing, which meets it at the height that its attachment (174 or 175) names. */
function withTextAt(drawing: Drawing, content: Tags, { elbow, direction, landing }: Leader, dogleg: boolean): Tags {
  const text = contentEntity(drawing, content);
  if (text?.type !== "MTEXT") throw new Unsupported(messages().drawing.leaderWithoutText);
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

/** A group that is missing goes after the one that AutoCAD writes before it. */
const PRECEDING: Readonly<Record<number, number>> = { 304: 290, 342: 41 };

function withAll(tags: Tags, changes: Tags = []): Tags {
  return changes.reduce((all: Tags, [code, value]) => {
    const after = all.some(([held]) => held === code) ? -1 : all.findIndex(([held]) => held === PRECEDING[code]);
    return after < 0 ? withTag(all, code, value) : all.toSpliced(after + 1, 0, [code, value]);
  }, tags);
}

export function changeMultileader(drawing: Drawing, record: DrawingRecord, change: MultileaderChange): void {
  const { tags } = record;
  const former = readMultileader(tags);
  let [content, settings] = [withAll(former.content, change.content), withAll(former.settings, change.settings)];
  if (change.override !== undefined) settings = withTag(settings, 90, numberTag(settings, 90) | (1 << change.override));
  const [first] = change.leaders ?? former.leaders;
  if (change.movesText && first) content = withTextAt(drawing, content, first, numberTag(settings, 291, 1) !== 0);
  const start = tags.findIndex(([code]) => code === 300) + 1;
  const stored = tags.slice(start + former.content.length, -former.settings.length);
  const leaders = change.leaders
    ? [...change.leaders.flatMap(leaderTags), ...stored.slice(stored.findLastIndex(([code]) => code === 303) + 1)]
    : stored;
  // The stored picture would go on showing the old state in programs that draw from it.
  const head = tags.slice(0, start).filter(([code]) => ![92, 160, 310].includes(code));
  drawing.update(record, [...head, ...content, ...leaders, ...settings]);
}

/** A multileader in the current style, with no text yet. `points` run from the arrow's tip, in WCS. */
export function addMultileader(drawing: Drawing, points: readonly Vec3[], space?: DrawingRecord): DrawingRecord {
  if (drawing.version < FIRST_WITH_MULTILEADERS) throw new Unsupported(messages().drawing.oldMultileader);
  const { tags: style, handle } = annotationStyle(drawing, "MLEADERSTYLE");
  if (numberTag(style, 170) !== 2) throw new Unsupported(messages().drawing.leaderStyleWithoutText);
  const [of, id] = [(code: number) => numberTag(style, code), (code: number) => stringTag(style, code, "0")];
  const scale = of(142) || 1;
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
  const leader = {
    elbow: lastOf(points),
    direction: X_AXIS,
    landing: of(43) * scale,
    lines: [{ index: 0, points: points.slice(0, -1) }],
  };
  changeMultileader(drawing, record, { leaders: [leader], movesText: true });
  return record;
}
