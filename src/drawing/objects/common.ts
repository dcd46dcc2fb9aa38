// The fields and props that all entity types share.

import { messages } from "../../base/messages/messages.ts";
import type { Curve } from "../../geometry/curve.ts";
import { endPoint, startPoint } from "../../geometry/evaluate.ts";
import { curveArea, curveLength } from "../../geometry/measure.ts";
import type { Drawing } from "../drawing.ts";
import type { DrawingRecord } from "../records/record.ts";
import { layoutNameOf } from "../structure/layouts.ts";
import { nearestIndex } from "./colors.ts";
import { InvalidData } from "./errors.ts";
import { always, between, kept, LINEWEIGHT, optional, POSITIVE, subclass } from "./fields.ts";
import { derived, type Extras, fieldOf, flag, lineWeight, name, number, numberOf, point, size } from "./props.ts";
import type { Definition, Draft, Prop, Props, PropValue, Subject, TypeSchema, ValueType } from "./types.ts";
import { hexColor } from "./values.ts";

export const ENTITY = subclass("AcDbEntity", {
  onPaper: optional(67, 0),
  layer: always(8, "0", { refers: "LAYER", current: "CLAYER" }),
  material: optional(347),
  color: optional(62, 256, { ...between(0, 257), current: "CECOLOR" }),
  trueColor: optional(420),
  colorName: optional(430),
  transparency: optional(440),
  linetype: optional(6, "ByLayer", { refers: "LTYPE", current: "CELTYPE" }),
  linetypeScale: optional(48, 1, { ...POSITIVE, current: "CELTSCALE" }),
  invisible: optional(60, 0, between(0, 1)),
  lineWeight: optional(370, -1, { ...LINEWEIGHT, current: "CELWEIGHT" }),
  ...kept(380, 390),
  shadows: optional(284, 0),
  visualStyle: optional(348),
});

const ALPHA_GIVEN = 0x02000000;
const ALPHA_BY_BLOCK = 0x01000000;
const MAX_TRANSPARENCY = 90;

export function transparencyText(stored: number): string {
  if (stored & ALPHA_GIVEN) return String(Math.round(100 - (stored & 255) / 2.55));
  return stored & ALPHA_BY_BLOCK ? "ByBlock" : "ByLayer";
}

export function storedTransparency(percent: string): number {
  if (/^\d+$/.test(percent) && Number(percent) <= MAX_TRANSPARENCY)
    return ALPHA_GIVEN | Math.floor((255 * (100 - Number(percent))) / 100);
  throw new InvalidData(...messages().drawing.transparency(MAX_TRANSPARENCY, percent));
}

function setTransparency(draft: Draft, value: string): void {
  if (/^bylayer$/i.test(value)) draft.drop(440);
  else draft.put(440, /^byblock$/i.test(value) ? ALPHA_BY_BLOCK : storedTransparency(value));
}

const indexOf = (subject: Subject): number => Math.abs(numberOf(subject, 62));

function setColor(draft: Draft, color: number | string): void {
  // A layer that is off stores its colour as a negative number, so the sign is kept.
  const sign = draft.number(62) < 0 ? -1 : 1;
  draft.drop(420, 430);
  if (typeof color === "number") draft.put(62, sign * color);
  else {
    const rgb = Number.parseInt(color.slice(1), 16);
    draft.put(62, sign * nearestIndex(rgb));
    draft.put(420, rgb);
  }
}

export const COLOR_PROPS: Props = {
  color: {
    type: "color",
    kind: "colour",
    codes: [62, 420, 430],
    aliases: ["colour", "trueColor"],
    get: (subject) => (fieldOf(subject, 420) === undefined ? indexOf(subject) : hexColor(numberOf(subject, 420))),
    set: setColor,
  },
  colorIndex: derived("integer", indexOf, { activex: "Color", quiet: true, set: setColor }),
};

export const HANDLE = derived("name", ({ record }) => record.handle, { activex: "Handle", quiet: true });

export const COMMON_PROPS: Props = {
  layer: name(8, { kind: "layer", activex: "Layer" }),
  ...COLOR_PROPS,
  linetype: name(6, { activex: "Linetype" }),
  linetypeScale: number(48, { activex: "LinetypeScale" }),
  lineWeight: lineWeight(),
  transparency: name(440, {
    activex: "EntityTransparency",
    help: "0-90, ByLayer or ByBlock",
    get: (subject) => transparencyText(numberOf(subject, 440)),
    set: setTransparency,
  }),
  visible: flag(60, 1, { activex: "Visible" }, true),
  space: derived("name", ({ drawing, record }) => layoutNameOf(drawing, record) ?? null, {
    aliases: ["layout"],
    help: "Model or a layout's name",
  }),
  handle: HANDLE,
  dxfType: derived("name", ({ record }) => record.type, { quiet: true }),
};

/** The `normal` prop. A type lists it before its points, because they are converted with it. */
export const NORMAL = { normal: point(210, { kind: "other", activex: "Normal", aliases: ["extrusion"] }) };
export const EXTRUDED: Props = { ...NORMAL, thickness: size(39, { activex: "Thickness" }) };

/** Makes a read-only prop whose value is computed from the entity's curve. */
function ofCurve(type: ValueType, measure: (curve: Curve) => PropValue, extras: Extras): Prop {
  const get = (subject: Subject): PropValue => {
    const curve = subject.schema.curve?.(subject);
    return curve ? measure(curve) : null;
  };
  return derived(type, get, extras);
}

export const length = (activex?: string, extras?: Extras): Prop =>
  ofCurve("number", curveLength, { activex, ...extras });
export const area = (extras?: Extras): Prop => ofCurve("number", curveArea, { activex: "Area", ...extras });
export const ENDS: Props = {
  start: ofCurve("point", startPoint, { activex: "StartPoint", quiet: true }),
  end: ofCurve("point", endPoint, { activex: "EndPoint", quiet: true }),
};

export const entitySchema = ({ subclasses = [], props, ...rest }: Definition): TypeSchema => ({
  name: rest.dxf.toLowerCase(),
  objectName: subclasses.at(-1)?.marker ?? ENTITY.marker,
  category: "entity",
  subclasses: [ENTITY, ...subclasses],
  props: { ...props, ...COMMON_PROPS },
  ...rest,
});

/** Returns the key under which an object is stored in its dictionary. */
export function keyOf(drawing: Drawing, record: DrawingRecord): string {
  const tags = drawing.ownerOf(record)?.tags ?? [];
  const key = tags[tags.findIndex(([code, value]) => (code === 350 || code === 360) && value === record.handle) - 1];
  return key?.[0] === 3 ? String(key[1]) : "";
}

export const objectSchema = ({ subclasses = [], props, ...rest }: Definition): TypeSchema => ({
  name: rest.dxf.toLowerCase(),
  objectName: subclasses.at(-1)?.marker ?? "AcDbObject",
  category: "object",
  subclasses,
  props: {
    name: derived("name", ({ drawing, record }) => keyOf(drawing, record), { aliases: ["key"] }),
    ...props,
    handle: HANDLE,
  },
  verbatim: true,
  ...rest,
});
