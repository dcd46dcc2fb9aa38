import { MAX_XDATA_STRING, numberTag, type Tags, withTag, withXdata, xdataOf } from "../../formats/tags.ts";
import { X_AXIS, Y_AXIS, Z_AXIS } from "../../geometry/vector.ts";
import type { TableName } from "../drawing.ts";
import { TABLE_SUBCLASSES } from "../structure/skeleton.ts";
import { COLOR_PROPS, COMMON_PROPS, HANDLE, storedTransparency, transparencyText } from "./common.ts";
import type { Draft } from "./draft.ts";
import {
  always,
  DIRECTION,
  InvalidData,
  isValidName,
  LINEWEIGHTS,
  NAME_RULE,
  NOT_NEGATIVE,
  optional,
  POSITIVE,
  pointField,
  repeated,
  required,
  rule,
  storedValues,
  subclass,
} from "./fields.ts";
import { angle, derived, flag, lineWeight, name, numberOf, point, size, stringOf, text } from "./props.ts";
import type { Field, Prop, Props, Subject, TypeSchema } from "./types.ts";

type Traits = Partial<Omit<TypeSchema, "dxf" | "subclasses" | "props">>;

export function tableRecord(
  dxf: TableName,
  typeName: string,
  fields: Field[],
  props: Props,
  traits?: Traits,
): TypeSchema {
  const isValid = (value: string): boolean =>
    isValidName(dxf === "VPORT" || dxf === "BLOCK_RECORD" ? value.replace(/^\*/, "") : value);
  const head = [required(2, rule(NAME_RULE, isValid)), dxf === "BLOCK_RECORD" ? optional(70, 0) : required(70)];
  return {
    dxf,
    name: typeName,
    objectName: TABLE_SUBCLASSES[dxf],
    category: "table",
    subclasses: [subclass("AcDbSymbolTableRecord"), subclass(TABLE_SUBCLASSES[dxf], ...head, ...fields)],
    props: { name: name(2, { activex: "Name" }), ...props, handle: HANDLE },
    needsMarkers: true,
    ...traits,
  };
}

/** True of the record that a system variable names. Setting it sets the variable. */
export function current(variable: string): Prop {
  return derived(
    "boolean",
    ({ drawing, record }) => drawing.variables.string(variable).toUpperCase() === record.name.toUpperCase(),
    {
      set(draft, on: boolean) {
        if (!on) throw new InvalidData("current can only be set to true.", "Make another one current.");
        draft.afterwards.push((record) => {
          if (record.type === "LAYER" && numberTag(record.tags, 70) & 1)
            throw new InvalidData("A frozen layer cannot be made current.");
          draft.drawing.variables.set(variable, record.name);
        });
      },
    },
  );
}

function putXdata(draft: Draft, application: string, data: Tags): void {
  const { drawing } = draft;
  if (data.some(([, value]) => String(value).length > MAX_XDATA_STRING))
    throw new InvalidData(`${draft.label} may have at most ${MAX_XDATA_STRING} characters.`);
  if (!drawing.tableEntry("APPID", application)) {
    drawing.add("APPID", [
      [100, "AcDbSymbolTableRecord"],
      [100, TABLE_SUBCLASSES.APPID],
      [2, application],
      [70, 0],
    ]);
  }
  draft.tags = withXdata(draft.tags, application, data);
}

function switchLayer(draft: Draft, on: boolean): void {
  draft.put(62, Math.abs(draft.number(62)) * (on ? 1 : -1));
}

const isOn = (subject: Subject): boolean => numberOf(subject, 62) >= 0;
const FROZEN = flag(70, 1, { activex: "Freeze", aliases: ["freeze"] });
const LAYER_COLOR = rule<number>("from 1 to 255", (color) => color !== 0 && Math.abs(color) <= 255);

const LAYER_LINEWEIGHT = rule<number>(
  "a standard lineweight or Default",
  (weight) => weight === -3 || LINEWEIGHTS.includes(weight),
);

const LAYER_TRANSPARENCY = "AcCmTransparency";

const LAYER = tableRecord(
  "LAYER",
  "layer",
  [
    always(62, 7, LAYER_COLOR),
    optional(420),
    optional(430),
    always(6, "Continuous", {
      refers: "LTYPE",
      ...rule<string>("a real linetype", (value) => !/^by(layer|block)$/i.test(value)),
    }),
    always(290, 1),
    always(370, -3, LAYER_LINEWEIGHT),
    optional(390),
    optional(347),
    optional(348),
  ],
  {
    ...COLOR_PROPS,
    linetype: COMMON_PROPS.linetype!,
    lineWeight: lineWeight(),
    on: derived("boolean", isOn, {
      codes: [62],
      derived: false,
      activex: "LayerOn",
      aliases: ["off"],
      set: switchLayer,
    }),
    off: derived("boolean", (subject) => !isOn(subject), {
      quiet: true,
      set: (draft, off: boolean) => switchLayer(draft, !off),
    }),
    frozen: {
      ...FROZEN,
      set(draft, frozen: boolean) {
        if (
          frozen &&
          draft.record === draft.drawing.tableEntry("LAYER", draft.drawing.variables.string("CLAYER", "0"))
        ) {
          throw new InvalidData(
            "The current layer cannot be frozen.",
            "Make another layer current first, with current=true.",
          );
        }
        FROZEN.set!(draft, frozen as never);
      },
    },
    locked: flag(70, 4, { activex: "Lock", aliases: ["lock"] }),
    plot: flag(290, 1, { activex: "Plottable", aliases: ["plottable"] }),
    frozenInNewViewports: flag(70, 2, { activex: "ViewportDefault", quiet: true }),
    description: derived("string", ({ tags }) => String(xdataOf(tags, "AcAecLayerStandard")?.[1]?.[1] ?? ""), {
      activex: "Description",
      set: (draft, value: string) =>
        putXdata(
          draft,
          "AcAecLayerStandard",
          value
            ? [
                [1000, ""],
                [1000, value],
              ]
            : [],
        ),
    }),
    transparency: derived(
      "integer",
      ({ tags }) => Number(transparencyText(numberTag(xdataOf(tags, LAYER_TRANSPARENCY) ?? [], 1071))) || 0,
      {
        help: "0-90",
        quiet: true,
        set: (draft, percent: number) =>
          putXdata(draft, LAYER_TRANSPARENCY, [[1071, storedTransparency(String(percent))]]),
      },
    ),
    current: current("CLAYER"),
  },
);

const DASH_RUN = [49, 74, 75, 340, 46, 50, 44, 45, 9];

const LTYPE = tableRecord(
  "LTYPE",
  "linetype",
  [always(3, ""), always(72, 65), always(73, 0), always(40, 0), repeated(...DASH_RUN)],
  {
    description: text(3, { activex: "Description" }),
    pattern: derived("numbers", ({ tags }) => storedValues<number>(tags, 49), {
      codes: [49, 74, 73, 40],
      repeated: true,
      derived: false,
      help: "lengths: a dash is positive, a gap negative, a dot 0",
      set: (draft, dashes: number[]) =>
        draft.putRun(
          49,
          dashes.flatMap(
            (dash): Tags => [
              [49, dash],
              [74, 0],
            ],
          ),
        ),
    }),
    current: current("CELTYPE"),
  },
  {
    finish(tags) {
      const dashes = storedValues<number>(tags, 49);
      const total = dashes.reduce((sum, dash) => sum + Math.abs(dash), 0);
      const counted = withTag(tags, 73, dashes.length);
      return Math.abs(total - numberTag(tags, 40)) < 1e-9 ? counted : withTag(counted, 40, total);
    },
  },
);

const STYLE = tableRecord(
  "STYLE",
  "textstyle",
  [
    always(40, 0, NOT_NEGATIVE),
    always(41, 1, POSITIVE),
    always(50, 0),
    always(71, 0),
    always(42, 2.5),
    always(3, "txt"),
    always(4, ""),
  ],
  {
    font: name(3, {
      activex: "FontFile",
      aliases: ["fontFile"],
      search: (subject) => [stringOf(subject, 3), String(xdataOf(subject.tags, "ACAD")?.[0]?.[1] ?? "")],
      set(draft, file: string) {
        // A TrueType family in the xdata would win over the new file.
        if (file.toUpperCase() !== String(storedValues(draft.tags, 3)[0]).toUpperCase())
          draft.tags = withXdata(draft.tags, "ACAD", []);
        draft.put(3, file);
      },
    }),
    bigFont: name(4, { activex: "BigFontFile" }),
    height: size(40, { activex: "Height", help: "0 leaves it to each text" }),
    widthFactor: size(41, { activex: "Width" }),
    oblique: angle(50, { activex: "ObliqueAngle" }),
    lastHeight: size(42, { activex: "LastHeight", quiet: true }),
    current: current("TEXTSTYLE"),
  },
);

const UCS = tableRecord(
  "UCS",
  "ucs",
  [
    pointField(10),
    always(11, X_AXIS, DIRECTION),
    always(12, Y_AXIS, DIRECTION),
    always(79, 0),
    always(146, 0),
    optional(346),
    repeated(71, 13),
  ],
  {
    origin: point(10, { activex: "Origin" }),
    xAxis: point(11, { activex: "XVector" }),
    yAxis: point(12, { activex: "YVector" }),
  },
);

const VIEW = tableRecord(
  "VIEW",
  "view",
  [
    always(40, 1, POSITIVE),
    always(10, [0, 0]),
    always(41, 1, POSITIVE),
    always(11, Z_AXIS, DIRECTION),
    pointField(12),
    always(42, 50),
    always(43, 0),
    always(44, 0),
    always(50, 0),
    always(71, 0),
    always(281, 0),
    always(72, 0),
    ...[73, 110, 111, 112, 79, 146, 332, 334, 345, 346, 348, 361].map((code) => optional(code)),
  ],
  {
    center: point(10, { activex: "Center" }),
    height: size(40, { activex: "Height" }),
    width: size(41, { activex: "Width" }),
    direction: point(11, { activex: "Direction" }),
    target: point(12, { activex: "Target" }),
  },
);

const VPORT = tableRecord(
  "VPORT",
  "vport",
  [],
  { center: point(12, { activex: "Center" }), height: size(40, { activex: "Height" }) },
  { verbatim: true },
);

export const TABLE_TYPES: readonly TypeSchema[] = [
  LAYER,
  LTYPE,
  STYLE,
  UCS,
  VIEW,
  VPORT,
  tableRecord("APPID", "appid", [], {}),
];
