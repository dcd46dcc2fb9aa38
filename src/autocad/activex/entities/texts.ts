import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { ALIGNMENTS } from "../../../drawing/objects/entities/text.ts";
import { getProp, placeText, withField } from "../../../drawing/objects/index.ts";
import { worldPoint } from "../../../drawing/shapes/curve.ts";
import { numberTag, subclassTags, tagIndex } from "../../../formats/tags.ts";
import { transformPoint } from "../../../geometry/matrix.ts";
import { ORIGIN, type Vec3 } from "../../../geometry/vector.ts";
import { real } from "../../../lisp/values.ts";
import { LINE_PITCH } from "../../../text/mtext-layout.ts";
import { automationError, getter, guess, invalidInput, type Members, method, property } from "../com/com.ts";
import { double, integer, point, text } from "../com/readers.ts";
import { comBool, doubles } from "../com/variant.ts";
import { type RecordSelf, readProp, writeProps } from "../record.ts";

const fieldCode = (self: RecordSelf): string =>
  String(getProp(self.drawing, self.record, "field") ?? readProp(self, "text"));

const textString = () =>
  property(
    text,
    (self: RecordSelf) => readProp<string>(self, "text"),
    (self, content) => writeProps(self, { text: content }),
  );

const alignmentOf = (self: RecordSelf): string => readProp(self, "alignment");
const spans = (self: RecordSelf): boolean => /^(Aligned|Fit)$/.test(alignmentOf(self));

/** Returns where a text's baseline starts. For justified text it is computed, as in AutoCAD. */
function startOf(self: RecordSelf): Vec3 {
  if (alignmentOf(self) === "Left" || spans(self)) return worldPoint(self.record.tags, 10);
  return transformPoint(placeText(self.drawing, self.record).matrix, ORIGIN);
}

/** The ActiveX members of TEXT, ATTRIB and ATTDEF. */
export const textMembers = (): Members<RecordSelf> => ({
  TextString: textString(),
  FieldCode: method([], fieldCode),
  InsertionPoint: property(
    point,
    (self) => doubles(startOf(self)),
    (self, insertionPoint) => writeProps(self, { insertionPoint }),
  ),
  TextAlignmentPoint: property(
    point,
    (self) => doubles(alignmentOf(self) === "Left" ? ORIGIN : worldPoint(self.record.tags, 11)),
    (self, target) => {
      if (alignmentOf(self) === "Left") throw automationError("Not applicable", messages().activex.noAlignmentPoint);
      writeProps(self, spans(self) ? { alignmentPoint: target } : { position: target });
    },
  ),
  Alignment: property(
    integer,
    (self) => Number(Object.entries(ALIGNMENTS).find(([, name]) => name === alignmentOf(self))?.[0] ?? 0),
    (self, alignment) => {
      // Left-aligned text has (0,0,0) as its alignment point, so justifying it moves it there until the code sets that point.
      const [insertionPoint, wasLeft] = [startOf(self), alignmentOf(self) === "Left"];
      if (wasLeft && alignment !== 0) guess(self, messages().activex.alignmentMoves);
      writeProps(self, { alignment, insertionPoint, ...((wasLeft || alignment === 0) && { alignmentPoint: ORIGIN }) });
    },
  ),
  TextGenerationFlag: property(
    integer,
    ({ record }) => numberTag(subclassTags(record.tags, "AcDbText"), 71),
    (self, flags) => writeProps(self, { backward: (flags & 2) !== 0, upsideDown: (flags & 4) !== 0 }),
  ),
  MTextAttribute: getter(({ record }) => comBool(record.tags.some(([code]) => code === 101))),
  // The first group 280, before the tag, is a version number. The lock is the later one.
  LockPosition: getter(({ record: { tags } }) => comBool(numberTag(tags.slice(tagIndex(tags, 2)), 280) === 1)),
  Mode: property(
    integer,
    ({ record }) => numberTag(record.tags, 70),
    (self, mode) => writeProps(self, attributeModes(mode)),
  ),
});

export function attributeModes(mode: number): Record<string, boolean> {
  if (mode & 32) throw new Unsupported(messages().activex.multilineAttribute);
  return Object.fromEntries(
    ["invisible", "constant", "verify", "preset"].map((name, bit) => [name, (mode & (1 << bit)) !== 0]),
  );
}

export const mtextMembers = (): Members<RecordSelf> => ({
  TextString: textString(),
  FieldCode: method([], fieldCode),
  DrawingDirection: property(
    integer,
    ({ record }) => numberTag(record.tags, 72, 1),
    ({ drawing, record }, direction) => {
      if (![1, 3, 5].includes(direction)) throw invalidInput(messages().activex.directionConstant);
      drawing.update(record, withField(record, 72, direction));
    },
  ),
  LineSpacingDistance: property(
    double,
    (self) => real(readProp<number>(self, "lineSpacing") * readProp<number>(self, "height") * LINE_PITCH),
    (self, distance) => writeProps(self, { lineSpacing: distance / (readProp<number>(self, "height") * LINE_PITCH) }),
  ),
});
