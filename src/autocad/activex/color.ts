import { messages } from "../../base/messages/messages.ts";
import { nearestIndex, rgbOfIndex } from "../../drawing/objects/colors.ts";
import { BY_LAYER, hexColor } from "../../drawing/objects/values.ts";
import {
  automationError,
  ComClass,
  getter,
  invalidInput,
  type Members,
  method,
  property,
  type Reader,
} from "./com/com.ts";
import { integer, object, typeMismatch } from "./com/readers.ts";
import { type RecordSelf, readProp, writeProps } from "./record.ts";

/** The state of an AcCmColor object. It is a copy, so changing it affects no entity until it is assigned back. */
interface Color {
  index: number;
  rgb?: number | undefined;
}

const METHODS = { byLayer: 192, byBlock: 193, rgb: 194, index: 195 } as const;

function methodOf({ index, rgb }: Color): number {
  if (rgb !== undefined) return METHODS.rgb;
  return index === BY_LAYER ? METHODS.byLayer : index === 0 ? METHODS.byBlock : METHODS.index;
}

export const packedColor = (color: Color): number => (methodOf(color) << 24) | (color.rgb ?? color.index % BY_LAYER);
const isInherited = (index: number): boolean => index % BY_LAYER === 0;
const rgbOf = ({ index, rgb }: Color): number => rgb ?? (isInherited(index) ? 0 : rgbOfIndex(index));
const setRgb = (color: Color, rgb: number): void => void Object.assign(color, { rgb, index: nearestIndex(rgb) });

function setIndex(color: Color, index: number): void {
  if (index < 0 || index > BY_LAYER) throw invalidInput(messages().activex.colorIndex(BY_LAYER));
  Object.assign(color, { index, rgb: undefined });
}

function setMethod(color: Color, chosen: number, value = chosen === METHODS.rgb ? rgbOf(color) : color.index): void {
  if (chosen === METHODS.rgb) setRgb(color, value);
  else if (chosen === METHODS.index) setIndex(color, isInherited(value) ? 7 : value);
  else if (chosen === METHODS.byLayer || chosen === METHODS.byBlock)
    setIndex(color, chosen === METHODS.byLayer ? BY_LAYER : 0);
  else throw invalidInput(messages().activex.colorMethod(chosen));
}

export const COLOR = new ComClass<Color>(
  "AcCmColor",
  {
    ColorIndex: property(integer, ({ index }) => index, setIndex),
    ColorMethod: property(integer, methodOf, setMethod),
    EntityColor: property(integer, packedColor, (color, packed) => setMethod(color, packed >>> 24, packed & 0xffffff)),
    Red: getter((color) => rgbOf(color) >> 16),
    Green: getter((color) => (rgbOf(color) >> 8) & 255),
    Blue: getter((color) => rgbOf(color) & 255),
    BookName: getter(() => ""),
    ColorName: getter(() => ""),
    SetRGB: method([integer, integer, integer], (color, ...parts) => {
      if (parts.some((part) => part < 0 || part > 255)) throw invalidInput(messages().activex.colorParts);
      const [red, green, blue] = parts;
      setRgb(color, (red << 16) | (green << 8) | blue);
    }),
  },
  { identity: (color) => color },
);

/** The ActiveX properties `Color` and `TrueColor` of an entity or a layer. */
export const colorArgument: Reader<Color> = (value, call) => {
  const color = COLOR.selfOf(object(value, call));
  if (!color) throw typeMismatch(messages().activex.needsColor);
  return color;
};

export const colorMembers = (): Members<RecordSelf> => ({
  Color: property(
    integer,
    (self) => readProp<number>(self, "colorIndex"),
    (self, color) => {
      if (color < 0 || color > BY_LAYER) throw automationError("Invalid argument color in IAcadEntity::put_Color");
      writeProps(self, { color });
    },
  ),
  TrueColor: property(
    colorArgument,
    (self) => {
      const color = readProp<number | string>(self, "color");
      const rgb = typeof color === "string" ? Number.parseInt(color.slice(1), 16) : undefined;
      return COLOR.wrap({ index: readProp(self, "colorIndex"), rgb });
    },
    (self, { index, rgb }) => writeProps(self, { color: rgb === undefined ? index : hexColor(rgb) }),
  ),
});
