import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { followBoundaries } from "../../../drawing/hatches/boundaries.ts";
import { LOOP_FLAGS, loopSources, withoutAssociation } from "../../../drawing/hatches/loops.ts";
import { nearestIndex, rgbOfIndex } from "../../../drawing/objects/colors.ts";
import { normalTag } from "../../../drawing/shapes/curve.ts";
import { appendLoops, loopsOfEntities, withPattern } from "../../../editing/hatch.ts";
import { parseTags } from "../../../formats/tag-text.ts";
import { numberTag, pointTag, stringTag, type Tags, tagList, tagValue, withTag } from "../../../formats/tags.ts";
import { toRadians } from "../../../geometry/vector.ts";
import { real } from "../../../lisp/values.ts";
import { COLOR, colorArgument } from "../color.ts";
import { at } from "../com/collection.ts";
import {
  automationError,
  edit,
  getter,
  invalidInput,
  type Member,
  type Members,
  method,
  property,
} from "../com/com.ts";
import { boolean, direction, double, integer, output, text } from "../com/readers.ts";
import { comBool, doubles, unwrap } from "../com/variant.ts";
import { entityArray, objectArray, type RecordSelf, readProp, storeTags } from "../record.ts";

/** Returns the name that a hatch stores for a pattern. Pattern type 0 is user-defined lines, whatever the name. */
export const patternNamed = (type: number, name: string): string => (type === 0 ? "_USER" : name);

const GRADIENTS = /^(LINEAR|(INV)?(CYLINDER|SPHERICAL|HEMISPHERICAL|CURVED))$/i;

function gradientNamed(name: string): string {
  if (!GRADIENTS.test(name)) throw invalidInput(messages().activex.noGradient(name));
  return name.toUpperCase();
}

/** Returns the tags of a new gradient fill, which runs from blue to yellow. */
export const gradientTags = (name: string): Tags =>
  parseTags(
    `450=1|451=0|460=0|461=0|452=0|462=1|453=2|463=0|63=5|421=255|463=1|63=2|421=16776960|470=${gradientNamed(name)}`,
  );

function gradientOf({ record }: RecordSelf): Tags {
  if (!numberTag(record.tags, 450)) throw automationError("Not applicable", messages().activex.notGradient);
  return record.tags;
}

const setGradient = (self: RecordSelf, code: number, value: number | string): void =>
  storeTags(self, withTag(gradientOf(self), code, value));

/** Defines the property for one of a gradient's two colours. Each colour's tags start at a group 463. */
function gradientColor(which: 0 | 1): Member<RecordSelf> {
  const runOf = (tags: Tags): [start: number, end: number] => {
    const starts = tags.flatMap(([code], i) => (code === 463 || code === 470 ? [i] : []));
    return [at(starts, which) + 1, at(starts, which + 1)];
  };
  return property(
    colorArgument,
    (self) => {
      const run = gradientOf(self).slice(...runOf(self.record.tags));
      const rgb = tagValue(run, 421) === undefined ? rgbOfIndex(numberTag(run, 63, 7)) : numberTag(run, 421);
      return COLOR.wrap({ index: numberTag(run, 63, nearestIndex(rgb)), rgb });
    },
    (self, color) => {
      const [start, end] = runOf(gradientOf(self));
      const run = tagList([63, color.index], [421, color.rgb ?? rgbOfIndex(color.index)]);
      storeTags(self, self.record.tags.toSpliced(start, end - start, ...run));
    },
  );
}

const gradientMembers = (): Members<RecordSelf> => ({
  GradientName: property(
    text,
    (self) => stringTag(gradientOf(self), 470),
    (self, name) => setGradient(self, 470, gradientNamed(name)),
  ),
  GradientAngle: property(
    double,
    (self) => real(numberTag(gradientOf(self), 460)),
    (self, angle) => setGradient(self, 460, angle),
  ),
  GradientCentered: property(
    boolean,
    (self) => comBool(numberTag(gradientOf(self), 461) === 0),
    (self, isCentred) => setGradient(self, 461, isCentred ? 0 : 1),
  ),
  GradientColor1: gradientColor(0),
  GradientColor2: gradientColor(1),
});

export function hatchMembers(): Members<RecordSelf> {
  const append = (flags: number) =>
    edit([entityArray], ({ drawing, record }: RecordSelf, boundary) => {
      const loops = loopsOfEntities(drawing, boundary);
      if (loops.length !== 1) throw invalidInput(messages().activex.needsOneLoop);
      appendLoops(drawing, record, [{ ...at(loops, 0), flags }]);
    });
  const repattern = ({ drawing, record }: RecordSelf, pattern: string, change = {}) => {
    const { tags } = record;
    const former = {
      scale: numberTag(tags, 41, 1),
      angle: toRadians(numberTag(tags, 52)),
      double: numberTag(tags, 77) === 1,
    };
    drawing.update(record, withPattern(drawing, tags, { pattern, ...former, ...change }));
  };
  const adjustLines = (self: RecordSelf, change: object): void => {
    if (numberTag(self.record.tags, 76) !== 0) throw new Unsupported(messages().activex.predefinedPattern);
    repattern(self, "_USER", change);
  };
  return {
    // Autodesk's reference calls this property read-only, but real code does set it to false.
    AssociativeHatch: property(
      boolean,
      (self) => comBool(readProp(self, "associative")),
      (self, associative) => {
        if (associative === readProp(self, "associative")) return;
        if (associative) throw new Unsupported(messages().activex.makingAssociative);
        storeTags(self, withoutAssociation(self.record.tags));
      },
    ),
    AppendOuterLoop: append(LOOP_FLAGS.external),
    AppendInnerLoop: append(0),
    Evaluate: edit([], ({ drawing, record }) => followBoundaries(drawing, record)),
    GetLoopAt: method([integer, output], (self, index, setLoop) => {
      const sources = loopSources(self.record.tags)[index];
      if (!sources) throw automationError("Invalid index");
      const live = sources.flatMap((handle) => self.drawing.record(handle) ?? []);
      setLoop(unwrap(objectArray(self, live)));
    }),
    SetPattern: edit([integer, text], (self, type, name) =>
      numberTag(self.record.tags, 450)
        ? setGradient(self, 470, gradientNamed(name))
        : repattern(self, patternNamed(type, name)),
    ),
    ...gradientMembers(),
    Normal: property(
      direction,
      ({ record }) => doubles(normalTag(record.tags)),
      ({ drawing, record }, normal) => drawing.update(record, withTag(record.tags, 210, normal)),
    ),
    PatternType: getter(({ record }) => numberTag(record.tags, 76)),
    PatternSpace: property(
      double,
      ({ record }) => real(numberTag(record.tags, 41, 1)),
      (self, scale) => adjustLines(self, { scale }),
    ),
    PatternDouble: property(
      boolean,
      ({ record }) => comBool(numberTag(record.tags, 77) === 1),
      (self, on) => adjustLines(self, { double: on }),
    ),
    HatchObjectType: getter(({ record }) => numberTag(record.tags, 450)),
    Elevation: property(
      double,
      ({ record }) => real(pointTag(record.tags, 10)[2]),
      ({ drawing, record }, elevation) => drawing.update(record, withTag(record.tags, 10, [0, 0, elevation])),
    ),
  };
}
