import { stringTag, type Tags } from "../../formats/tags.ts";
import { formatAngle, formatLength } from "../../lisp/units/format.ts";
import type { DimensionVariables } from "../variables/dimension.ts";
import { dimensionKind, isArcLength, measureDimension } from "./measure.ts";

const PREFIXES: Record<string, string> = { radius: "R", diameter: "%%c" };
const UNSTACKED = 2;

const roundedTo = (value: number, step: number): number => (step > 0 ? Math.round(value / step) * step : value);

/** Applies a DIMPOST or DIMAPOST template: the text replaces `mark` in it, or else the template is a suffix. */
const decorated = (text: string, template: string, mark: string): string =>
  template.includes(mark) ? template.replace(mark, () => text) : text + template;

/** Builds a dimension's MTEXT content: its measurement as the style formats it, inside any text that the user gave. */
export function dimensionText(tags: Tags, style: DimensionVariables): string {
  const own = stringTag(tags, 1);
  if (own === " ") return "";
  const kind = dimensionKind(tags);
  const isAngle = kind.startsWith("angular") && !isArcLength(tags);
  const value = measureDimension(tags) * (isAngle ? 1 : Math.abs(style.DIMLFAC));
  const separated = (text: string) => text.replace(".", String.fromCharCode(style.DIMDSEP || 46));
  const stacked = (upper: string, divider: string, lower: string) =>
    `{\\H${style.DIMTFAC}x;\\S${upper}${divider}${lower};}`;

  const length = (amount: number, units: number, places: number, zeros: number): string => {
    const text = separated(formatLength(amount, { mode: units, precision: places, zeros }));
    if (style.DIMFRAC === UNSTACKED) return text;
    return text.replace(/ ?(\d+)\/(\d+)/, (_, top, bottom) => stacked(top, style.DIMFRAC ? "#" : "/", bottom));
  };
  const angle = (radians: number, places: number): string => {
    const text = separated(formatAngle(radians, { mode: style.DIMAUNIT, precision: places, zeros: style.DIMAZIN * 4 }));
    return style.DIMAUNIT ? text.replace("d", "%%d") : `${text}%%d`;
  };
  const primary = (amount: number): string =>
    isAngle
      ? angle(amount, style.DIMADEC < 0 ? style.DIMDEC : style.DIMADEC)
      : length(roundedTo(amount, style.DIMRND), style.DIMLUNIT, style.DIMDEC, style.DIMZIN);
  const toValue = isAngle ? Math.PI / 180 : 1;
  const tolerance = { mode: style.DIMLUNIT, precision: style.DIMTDEC, zeros: style.DIMTZIN };
  const deviation = (amount: number): string =>
    isAngle ? angle(Math.abs(amount) * toValue, style.DIMTDEC) : separated(formatLength(Math.abs(amount), tolerance));
  const signed = (amount: number) => (amount > 0 ? "+" : amount < 0 ? "-" : " ") + deviation(amount);

  const { DIMTP, DIMTM } = style;
  let text = style.DIMLIM
    ? stacked(primary(value + DIMTP * toValue), "^ ", primary(value - DIMTM * toValue))
    : primary(value);
  if (!/^.+<>/.test(style.DIMPOST)) text = (PREFIXES[kind] ?? "") + text;
  if (!isAngle) text = decorated(text, style.DIMPOST, "<>");
  if (style.DIMTOL) text += DIMTP === DIMTM ? `%%p${deviation(DIMTP)}` : stacked(signed(DIMTP), "^ ", signed(-DIMTM));

  let alternate = "";
  if (style.DIMALT && !isAngle) {
    const units = [2, 1, 2, 3, 4, 5, 4, 5][style.DIMALTU] ?? 2;
    const amount = length(roundedTo(value * style.DIMALTF, style.DIMALTRND), units, style.DIMALTD, style.DIMALTZ);
    alternate = `[${decorated(amount, style.DIMAPOST, "[]")}]`;
  }
  if (own.includes("[]") && alternate) return own.replace("<>", () => text).replace("[]", () => alternate);
  return (own || "<>").replace("<>", () => (alternate ? `${text} ${alternate}` : text));
}
