// Sets a layout's paper, using the names that a CAD program's PDF plotter gives its sheets.
import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { InvalidData, type PropInputs } from "../../drawing/objects/index.ts";
import { numberTag, subclassTags, type TagValue, withTag } from "../../formats/tags.ts";
import { takeProps } from "../core/props.ts";

const SETTINGS = "AcDbPlotSettings";
const MILLIMETRES_PER_INCH = 25.4;
const ISO_SIZES = [
  "A0_(841.00_x_1189.00_MM)",
  "A1_(841.00_x_594.00_MM)",
  "A2_(594.00_x_420.00_MM)",
  "A3_(420.00_x_297.00_MM)",
  "A4_(297.00_x_210.00_MM)",
];
const MEDIA = ["ISO_", "ISO_full_bleed_"].flatMap((series) => ISO_SIZES.map((size) => series + size));
const MARGIN_CODES = [40, 41, 42, 43];

export const PAGE_PROPS = {
  paper: { type: "string", help: "A0 to A4, full_bleed_A3, or a full media name" },
  landscape: { type: "boolean", help: "default: as the layout was" },
} as const;

/** Returns a paper's media name and size. A full media name contains its size, so that of any plotter can be read. */
function mediaOf(paper: string): { media: string; width: number; height: number } {
  const short = `${paper.trim().replaceAll(" ", "_")}_(`.toLowerCase().replace(/^(iso_)?/, "iso_");
  const media = MEDIA.find((name) => name.toLowerCase().startsWith(short)) ?? paper;
  const [, across, up, unit = ""] = /\(([\d.]+)_x_([\d.]+)_(MM|Inches)\)$/i.exec(media) ?? [];
  const factor = /^mm$/i.test(unit) ? 1 : MILLIMETRES_PER_INCH;
  const [width, height] = [Number(across) * factor, Number(up) * factor];
  if (width > 0 && height > 0) return { media, width, height };
  throw new InvalidData(...messages().sets.noPaper(paper));
}

/** Applies the props `paper` and `landscape` to a layout, and returns the other props. */
export function setPage(drawing: Drawing, layout: DrawingRecord, props: PropInputs): PropInputs {
  const [{ paper, landscape }, rest] = takeProps("layout", PAGE_PROPS, props);
  if (paper === undefined && landscape === undefined) return rest;
  const stored = (code: number): number => numberTag(subclassTags(layout.tags, SETTINGS), code);
  const chosen = paper === undefined ? undefined : mediaOf(paper);
  const { width, height } = chosen ?? { width: stored(44), height: stored(45) };
  const wasLandscape = stored(44) >= stored(45) === (stored(73) % 2 === 0);
  const isTurned = width >= height !== (landscape ?? wasLandscape);
  const changes = new Map<number, TagValue>();
  if (isTurned !== (stored(73) % 2 === 1)) changes.set(73, isTurned ? 1 : 0);
  if (chosen) changes.set(4, chosen.media).set(44, width).set(45, height);
  if (chosen && /full_bleed/i.test(chosen.media)) for (const code of MARGIN_CODES) changes.set(code, 0);
  const changed = [...changes].reduce((tags, [code, value]) => withTag(tags, code, value, SETTINGS), layout.tags);
  drawing.update(layout, changed);
  return rest;
}

/** Builds the reply to `get /devices`. It lists paper sizes but no plotters, since those need a real CAD program. */
export const describeDevices = (): Record<string, unknown> => ({
  matched: 0,
  nodes: [],
  papers: MEDIA,
  note: messages().sets.devicesNeedCad,
});
