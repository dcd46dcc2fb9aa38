import { messages } from "../../../base/messages/messages.ts";
import { measureDimension, overrideDimension } from "../../../drawing/dimensions/dimension.ts";
import { type DimensionVariable, dimensionVariables } from "../../../drawing/variables/dimension.ts";
import { stringTag } from "../../../formats/tags.ts";
import { real, type Value } from "../../../lisp/values.ts";
import { ARROWS } from "../../names/arrows.ts";
import { at } from "../com/collection.ts";
import { getter, invalidInput, type Member, type Members, objectOf, property, type Reader } from "../com/com.ts";
import { boolean, double, integer, text } from "../com/readers.ts";
import { comBool } from "../com/variant.ts";
import { type RecordSelf, readProp, writeProps } from "../record.ts";
import { coordinateMembers } from "./curves.ts";

const variablesOf = ({ drawing, record }: RecordSelf) => dimensionVariables(drawing, record.tags);

/** Defines an ActiveX property backed by a dimension variable. Setting it overrides the dimension's style. */
function variable<Type>(
  name: DimensionVariable,
  reader: Reader<Type>,
  toLisp: (stored: never) => Value,
  toStored: (value: Type, former: never) => number | string = (value) => value as number,
): Member<RecordSelf> {
  return property(
    reader,
    (self) => toLisp(variablesOf(self)[name] as never),
    (self, value) =>
      overrideDimension(self.drawing, self.record, { [name]: toStored(value, variablesOf(self)[name] as never) }),
  );
}

const size = (name: DimensionVariable) => variable(name, double, real);
const whole = (name: DimensionVariable) => variable(name, integer, Number);
const named = (name: DimensionVariable) => variable(name, text, String);
const bit = (name: DimensionVariable, mask = 1) =>
  variable(
    name,
    boolean,
    (stored: number) => comBool((stored & mask) !== 0),
    (on, former: number) => (on ? former | mask : former & ~mask),
  );

export function arrowType(block: string): number {
  const found = ARROWS.findIndex((name) => name.toUpperCase() === block.replace(/^_/, "").toUpperCase());
  return found < 0 ? ARROWS.length : found;
}

export function arrowBlock(type: number): string {
  if (ARROWS[type] === undefined) throw invalidInput(messages().activex.arrowConstant);
  return ARROWS[type];
}

function arrowEnd(end: "DIMBLK1" | "DIMBLK2"): [block: Member<RecordSelf>, type: Member<RecordSelf>] {
  const read = (self: RecordSelf, which = end) => variablesOf(self)[variablesOf(self).DIMSAH ? which : "DIMBLK"];
  const write = (self: RecordSelf, block: string) => {
    const both = { DIMBLK1: read(self, "DIMBLK1"), DIMBLK2: read(self, "DIMBLK2"), DIMSAH: 1 };
    overrideDimension(self.drawing, self.record, { ...both, [end]: block });
  };
  const writeType = (self: RecordSelf, type: number) => write(self, arrowBlock(type));
  return [property(text, (self) => read(self), write), property(integer, (self) => arrowType(read(self)), writeType)];
}

/** Defines the property for a dimension's text prefix or suffix. DIMPOST stores `prefix<>suffix`, or a suffix alone. */
function affix(side: 0 | 1, name: DimensionVariable = "DIMPOST", mark = "<>"): Member<RecordSelf> {
  const parts = (post: string) => (post.includes(mark) ? post.split(mark) : ["", post]);
  return variable(
    name,
    text,
    (post: string) => at(parts(post), side),
    (value, post: string) => {
      const [prefix, suffix = ""] = parts(post).with(side, value);
      return prefix ? prefix + mark + suffix : suffix;
    },
  );
}

/** For each value of DIMZIN's two low bits, whether zero feet and zero inches are suppressed. */
const ZERO_UNITS = [
  { feet: true, inches: true },
  { feet: false, inches: false },
  { feet: false, inches: true },
  { feet: true, inches: false },
];

const zeroUnit = (name: DimensionVariable, unit: "feet" | "inches") =>
  variable(
    name,
    boolean,
    (stored: number) => comBool(at(ZERO_UNITS, stored & 3)[unit]),
    (on, former: number) => {
      const wanted = { ...ZERO_UNITS[former & 3], [unit]: on };
      const index = ZERO_UNITS.findIndex(({ feet, inches }) => feet === wanted.feet && inches === wanted.inches);
      return (former & ~3) | index;
    },
  );

const styledMembers = (): Members<RecordSelf> => ({
  ArrowheadSize: size("DIMASZ"),
  ScaleFactor: size("DIMSCALE"),
  TextGap: size("DIMGAP"),
  DimensionLineColor: whole("DIMCLRD"),
  DimensionLineWeight: whole("DIMLWD"),
  VerticalTextPosition: whole("DIMTAD"),
});

export function dimensionMembers(): Members<RecordSelf> {
  const [[firstBlock, firstType], [secondBlock, secondType]] = [arrowEnd("DIMBLK1"), arrowEnd("DIMBLK2")];
  return {
    ...styledMembers(),
    Measurement: getter((self) => {
      const angular = readProp(self, "kind") === "angular";
      return real(measureDimension(self.record.tags) * (angular ? 1 : Math.abs(variablesOf(self).DIMLFAC)));
    }),
    Arrowhead1Block: firstBlock,
    Arrowhead1Type: firstType,
    Arrowhead2Block: secondBlock,
    Arrowhead2Type: secondType,
    TextPrefix: affix(0),
    TextSuffix: affix(1),
    TextHeight: size("DIMTXT"),
    TextColor: whole("DIMCLRT"),
    TextStyle: named("DIMTXSTY"),
    TextMovement: whole("DIMTMOVE"),
    TextFill: bit("DIMTFILL"),
    TextInside: bit("DIMTIX"),
    TextInsideAlign: bit("DIMTIH"),
    TextOutsideAlign: bit("DIMTOH"),
    HorizontalTextPosition: whole("DIMJUST"),
    PrimaryUnitsPrecision: whole("DIMDEC"),
    TextPrecision: whole("DIMADEC"),
    UnitsFormat: whole("DIMLUNIT"),
    AngleFormat: whole("DIMAUNIT"),
    FractionFormat: whole("DIMFRAC"),
    LinearScaleFactor: size("DIMLFAC"),
    RoundDistance: size("DIMRND"),
    DecimalSeparator: variable(
      "DIMDSEP",
      text,
      (code: number) => String.fromCharCode(code || 46),
      (separator) => separator.charCodeAt(0) || 46,
    ),
    SuppressLeadingZeros: bit("DIMZIN", 4),
    SuppressTrailingZeros: bit("DIMZIN", 8),
    SuppressZeroFeet: zeroUnit("DIMZIN", "feet"),
    SuppressZeroInches: zeroUnit("DIMZIN", "inches"),
    AltSuppressZeroFeet: zeroUnit("DIMALTZ", "feet"),
    AltSuppressZeroInches: zeroUnit("DIMALTZ", "inches"),
    AltSuppressLeadingZeros: bit("DIMALTZ", 4),
    AltSuppressTrailingZeros: bit("DIMALTZ", 8),
    ToleranceSuppressLeadingZeros: bit("DIMTZIN", 4),
    ToleranceSuppressTrailingZeros: bit("DIMTZIN", 8),
    AltRoundDistance: size("DIMALTRND"),
    AltUnitsFormat: whole("DIMALTU"),
    AltTolerancePrecision: whole("DIMALTTD"),
    AltTextPrefix: affix(0, "DIMAPOST", "[]"),
    AltTextSuffix: affix(1, "DIMAPOST", "[]"),
    TextFillColor: whole("DIMTFILLCLR"),
    DimensionLinetype: named("DIMLTYPE"),
    ExtLine1Linetype: named("DIMLTEX1"),
    ExtLine2Linetype: named("DIMLTEX2"),
    DimLineInside: bit("DIMSOXD"),
    // A radius dimension has only the second arrow and the second dimension line.
    ArrowheadBlock: secondBlock,
    ArrowheadType: secondType,
    DimLineSuppress: bit("DIMSD2"),
    CenterMarkSize: variable(
      "DIMCEN",
      double,
      (stored: number) => real(Math.abs(stored)),
      (size, former: number) => (former < 0 ? -size : size),
    ),
    CenterType: variable(
      "DIMCEN",
      integer,
      (stored: number) => (stored === 0 ? 2 : Number(stored < 0)),
      (type, former: number) => at([1, -1, 0], type) * (Math.abs(former) || 0.09),
    ),
    ExtensionLineColor: whole("DIMCLRE"),
    ExtensionLineWeight: whole("DIMLWE"),
    ExtensionLineExtend: size("DIMEXE"),
    ExtensionLineOffset: size("DIMEXO"),
    ExtLine1Suppress: bit("DIMSE1"),
    ExtLine2Suppress: bit("DIMSE2"),
    ExtLineFixedLen: size("DIMFXL"),
    ExtLineFixedLenSuppress: bit("DIMFXLON"),
    DimLine1Suppress: bit("DIMSD1"),
    DimLine2Suppress: bit("DIMSD2"),
    DimensionLineExtend: size("DIMDLE"),
    ForceLineInside: bit("DIMTOFL"),
    Fit: whole("DIMATFIT"),
    AltUnits: bit("DIMALT"),
    AltUnitsPrecision: whole("DIMALTD"),
    AltUnitsScale: size("DIMALTF"),
    ToleranceUpperLimit: size("DIMTP"),
    ToleranceLowerLimit: size("DIMTM"),
    TolerancePrecision: whole("DIMTDEC"),
    ToleranceHeightScale: size("DIMTFAC"),
    ToleranceJustification: whole("DIMTOLJ"),
    ToleranceDisplay: property(
      integer,
      (self) => {
        const { DIMTOL, DIMLIM, DIMTP, DIMTM, DIMGAP } = variablesOf(self);
        return DIMTOL ? (DIMTP === DIMTM ? 1 : 2) : DIMLIM ? 3 : DIMGAP < 0 ? 4 : 0;
      },
      (self, kind) => {
        const { DIMTP, DIMGAP } = variablesOf(self);
        const shown = {
          DIMTOL: Number(kind === 1 || kind === 2),
          DIMLIM: Number(kind === 3),
          DIMGAP: Math.abs(DIMGAP) * (kind === 4 ? -1 : 1),
        };
        overrideDimension(self.drawing, self.record, kind === 1 ? { ...shown, DIMTM: DIMTP } : shown);
      },
    ),
  };
}

export const leaderMembers = (): Members<RecordSelf> => ({
  ...styledMembers(),
  ...coordinateMembers(),
  ArrowheadBlock: named("DIMLDRBLK"),
  ArrowheadType: variable("DIMLDRBLK", integer, arrowType, arrowBlock),
  Type: property(
    integer,
    (self) => 2 * Number(readProp(self, "arrow")) + Number(readProp(self, "splined")),
    (self, type) => writeProps(self, { arrow: (type & 2) !== 0, splined: (type & 1) !== 0 }),
  ),
  Annotation: getter((self) => {
    const annotation = self.drawing.record(stringTag(self.record.tags, 340, "0"));
    return annotation ? objectOf(self, annotation) : null;
  }),
});
