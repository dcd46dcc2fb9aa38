import type { TagValue } from "../../formats/tags.ts";
import { type Drawing, DrawingRecord } from "../drawing.ts";
import { activateLayout, currentLayout, type Layout, layouts, renameLayout } from "../structure/layouts.ts";
import { HEADER_VARIABLES } from "../variables/header.ts";
import { SYSTEM_VARIABLES } from "../variables/system.ts";
import { HANDLE } from "./common.ts";
import {
  always,
  InvalidData,
  isValidName,
  NAME_RULE,
  optional,
  POSITIVE,
  repeated,
  storedValues,
  subclass,
} from "./fields.ts";
import { choice, derived, flag, integer, name, size, text } from "./props.ts";
import type { Props, PropValue, Subclass, Subject, TypeSchema } from "./types.ts";

export function object(
  dxf: string,
  objectName: string,
  subclasses: Subclass[],
  props: Props,
  traits?: Partial<TypeSchema>,
): TypeSchema {
  return {
    dxf,
    name: dxf.toLowerCase(),
    objectName,
    category: "object",
    subclasses,
    props: { ...props, handle: HANDLE },
    verbatim: true,
    ...traits,
  };
}

export const layoutOf = (drawing: Drawing, record: DrawingRecord): Layout =>
  layouts(drawing).find((layout) => layout.record === record)!;

const LAYOUT = object(
  "LAYOUT",
  "AcDbLayout",
  [
    subclass(
      "AcDbPlotSettings",
      always(2, ""),
      always(4, ""),
      always(44, 0, POSITIVE),
      always(45, 0, POSITIVE),
      always(73, 0),
      always(7, ""),
    ),
    subclass("AcDbLayout", always(1, ""), always(71, 0)),
  ],
  {
    name: name(1, {
      activex: "Name",
      set(draft, value: string) {
        if (!isValidName(value)) throw new InvalidData(`name must be ${NAME_RULE}`);
        draft.afterwards.push((record) => renameLayout(draft.drawing, layoutOf(draft.drawing, record), value));
      },
    }),
    tabOrder: integer(71, {
      activex: "TabOrder",
      set(draft, order: number) {
        const isModel = draft.record && layoutOf(draft.drawing, draft.record).block === draft.drawing.modelSpace;
        if (isModel ? order !== 0 : order < 1)
          throw new InvalidData("tabOrder is 0 for Model, and 1 or more for the others.");
        draft.put(71, order);
      },
    }),
    media: name(4, { activex: "CanonicalMediaName" }),
    paperWidth: size(44, { help: "millimetres" }),
    paperHeight: size(45, { help: "millimetres" }),
    plotRotation: choice(73, { 0: "None", 1: "Left", 2: "UpsideDown", 3: "Right" }, { activex: "PlotRotation" }),
    device: name(2, { activex: "ConfigName" }),
    plotStyles: name(7, { activex: "StyleSheet" }),
    entities: derived("integer", ({ drawing, record }) => {
      const layout = layoutOf(drawing, record) as Layout | undefined;
      return layout ? drawing.entities(layout.block).length : 0;
    }),
    current: derived("boolean", ({ drawing, record }) => currentLayout(drawing)?.record === record, {
      set(draft, on: boolean) {
        if (!on) throw new InvalidData("current can only be set to true.", "Make another one current.");
        draft.afterwards.push((record) => activateLayout(draft.drawing, layoutOf(draft.drawing, record)));
      },
    }),
  },
  { reused: [1, 71] },
);

/** The key that an object is filed under in its dictionary. */
function keyOf({ drawing, record }: Subject): string {
  const tags = drawing.ownerOf(record)?.tags ?? [];
  const index = tags.findIndex(([code, value]) => (code === 350 || code === 360) && value === record.handle);
  return tags[index - 1]?.[0] === 3 ? String(tags[index - 1]![1]) : "";
}

export const KEYED: Props = { name: derived("name", keyOf, { aliases: ["key"] }) };
const listed = (code: number, codes: number[]) =>
  derived("names", ({ tags }) => storedValues<string>(tags, code), { codes, repeated: true, derived: false });

const DICTIONARY = object(
  "DICTIONARY",
  "AcDbDictionary",
  [subclass("AcDbDictionary", optional(280, 0), optional(281, 1), repeated(3, 350, 360))],
  {
    ...KEYED,
    entries: listed(3, [3, 350, 360]),
  },
);

const GROUP = object(
  "GROUP",
  "AcDbGroup",
  [subclass("AcDbGroup", always(300, ""), always(70, 0), always(71, 1), repeated(340))],
  {
    ...KEYED,
    description: text(300, { kind: "other" }),
    selectable: flag(71, 1),
    members: listed(340, [340]),
  },
);

/** Going to another tab changes both, so they count as one. */
const TAB_VARIABLES = ["CTAB", "TILEMODE"];

export const initialValue = (variable: string): TagValue | undefined =>
  HEADER_VARIABLES.get(variable)?.initial ?? SYSTEM_VARIABLES.get(variable)?.initial;

function variableValue({ drawing, record: { name: variable } }: Subject): PropValue {
  if (variable === "CTAB") return currentLayout(drawing).name;
  return drawing.variables.get(variable) ?? initialValue(variable) ?? null;
}

const SYSVAR: TypeSchema = {
  ...object("SYSVAR", "", [], {}),
  props: {
    name: derived("name", ({ record }) => record.name, {
      search: ({ record }) => (TAB_VARIABLES.includes(record.name) ? TAB_VARIABLES : [record.name]),
    }),
    value: derived("name", variableValue, { derived: false }),
  },
};

/** A system variable as a record, so that selectors and diffs treat it like everything else. It is not in the drawing. */
export function sysvarRecord(variable: string): DrawingRecord {
  const key = variable.toUpperCase();
  let record = sysvars.get(key);
  if (!record) {
    record = new DrawingRecord(`$${key}`, "SYSVAR", [[2, key]]);
    record.state = "live";
    sysvars.set(key, record);
  }
  return record;
}

const sysvars = new Map<string, DrawingRecord>();

export const OBJECT_TYPES: readonly TypeSchema[] = [
  LAYOUT,
  DICTIONARY,
  GROUP,
  SYSVAR,
  object("XRECORD", "AcDbXrecord", [subclass("AcDbXrecord")], KEYED),
];
