import { inflateSync } from "node:zlib";
import { UsageError } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { messages } from "../base/messages/messages.ts";
import type { Ink } from "./display-list.ts";
import { indexedColor } from "./scene/colors.ts";

/** A colour-dependent plot style table, as a function from an index colour to its changes to the pen. */
export type PlotStyle = (index: number) => Partial<Ink> | undefined;

/** A CTB file starts with this many bytes of header, followed by compressed text. */
const HEADING = 60;
const MAX_TEXT = 2 ** 22;
const OBJECT_COLOR = [-1, 0xc3ffffff | 0];

const GRAYSCALE_POLICY = 2;

/** Returns the grey that has the same brightness as a colour. */
function grayOf(rgb: number): number {
  return rgb < 0 ? rgb : Math.round(0.299 * (rgb >> 16) + 0.587 * ((rgb >> 8) & 255) + 0.114 * (rgb & 255)) * 0x010101;
}

/** The plot style that matches AutoCAD's grayscale.ctb. */
export const GRAYSCALE: PlotStyle = (index) => ({ color: grayOf(indexedColor(index)) });

function textOf(file: string): string {
  const bytes = readBytes(file);
  try {
    return inflateSync(bytes.subarray(HEADING), { maxOutputLength: MAX_TEXT }).toString("latin1");
  } catch {
    return "";
  }
}

/** Reads the colours, screening and lineweights of a plot style table (a .ctb file). */
export function readPlotStyle(file: string): PlotStyle {
  const [styles = "", weights = ""] = textOf(file).split("custom_lineweight_table");
  if (!/aci_table_available=TRUE/i.test(styles)) {
    throw new UsageError("bad-value", ...messages().render.notPlotStyle(file));
  }
  const millimetres = [...weights.matchAll(/\d+=([\d.]+)/g)].map(([, value]) => Number(value));
  const entries = styles
    .slice(styles.indexOf("plot_style{"))
    .split(/^\s*\d+\{/m)
    .slice(1);
  const pens = entries.map((entry, i): Partial<Ink> => {
    const value = (name: string) => Number(new RegExp(`^\\s*${name}=(-?\\d+)`, "m").exec(entry)?.[1]);
    // Lineweights count from 1, since 0 means the object's own.
    const [color, screen, weight] = [value("color"), value("screen"), millimetres[value("lineweight") - 1]];
    // The true colour is in `mode_color` if the entry has one, and `color` is then only the nearest index colour.
    const trueColor = Number.isNaN(value("mode_color")) ? color : value("mode_color");
    const own = OBJECT_COLOR.includes(color) ? undefined : trueColor & 0xffffff;
    const shown = value("color_policy") & GRAYSCALE_POLICY ? grayOf(own ?? indexedColor(i + 1)) : own;
    return {
      ...(shown !== undefined && { color: shown }),
      ...(screen < 100 && { opacity: screen / 100 }),
      ...(weight !== undefined && { weight }),
    };
  });
  return (index) => pens[index - 1];
}
