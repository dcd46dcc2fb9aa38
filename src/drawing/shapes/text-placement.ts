import { numberTag, pointTag, stringTag, type Tags, tagValue, tagValues, xdataOf } from "../../formats/tags.ts";
import { multiply, ocs, rotation, scaling, transformPoint, translation } from "../../geometry/matrix.ts";
import {
  angleOf,
  cross,
  distance,
  magnitude,
  normalize,
  ORIGIN,
  subtract,
  toRadians,
  type Vec3,
  X_AXIS,
  Z_AXIS,
} from "../../geometry/vector.ts";
import { isShxName } from "../../text/font-names.ts";
import type { Fonts } from "../../text/fonts.ts";
import { layoutText } from "../../text/layout.ts";
import { layoutMText, type MTextSpec } from "../../text/mtext-layout.ts";
import type { TextStyle } from "../../text/run.ts";
import type { Drawing } from "../drawing.ts";
import type { PlacedText } from "../objects/types.ts";

const ITALIC_FLAG = 0x1000000;
const BOLD_FLAG = 0x2000000;
export const DESCENT = 1 / 3;

export function textStyleOf(drawing: Drawing, name: string): TextStyle {
  // An empty name means Standard. Looking it up would find a shape file, which is stored as a style with no name.
  const tags = (drawing.tableEntry("STYLE", name || "Standard") ?? drawing.tableEntry("STYLE", "Standard"))?.tags ?? [];
  const family = xdataOf(tags, "ACAD") ?? [];
  const flags = numberTag(family, 1071);
  return {
    font: {
      name: stringTag(tags, 3) || stringTag(family, 1000),
      bigFont: stringTag(tags, 4) || undefined,
      isShx: !stringTag(family, 1000) && isShxName(stringTag(tags, 3)),
      bold: (flags & BOLD_FLAG) > 0,
      italic: (flags & ITALIC_FLAG) > 0,
    },
    widthFactor: numberTag(tags, 41, 1) || 1,
    oblique: toRadians(numberTag(tags, 50)),
  };
}

/** Splits an entity's tags into its own and those of the MTEXT or column data embedded after group 101. */
export function splitEmbedded(tags: Tags): [own: Tags, embedded: Tags] {
  const at = tags.findIndex(([code]) => code === 101);
  return at < 0 ? [tags, []] : [tags.slice(0, at), tags.slice(at + 1)];
}

/** Returns an MTEXT's content, which is stored as any number of groups 3 followed by a group 1. */
export function mtextContent(tags: Tags): string {
  return tagValues(tags, 3).join("") + stringTag(tags, 1);
}

export function placeLine(drawing: Drawing, tags: Tags, content: string, vertical: number, fonts?: Fonts): PlacedText {
  const { font } = textStyleOf(drawing, stringTag(tags, 7));
  const height = numberTag(tags, 40, 1);
  const style = { font, widthFactor: numberTag(tags, 41, 1) || 1, oblique: toRadians(numberTag(tags, 51)) };
  const layout = layoutText(content, height, style, fonts);
  const [horizontal, mirror] = [numberTag(tags, 72), numberTag(tags, 71)];
  const [first, second] = [pointTag(tags, 10), pointTag(tags, 11, pointTag(tags, 10))];
  let [anchor, angle] = [horizontal || vertical ? second : first, toRadians(numberTag(tags, 50))];
  let [stretch, shift]: [Vec3, Vec3] = [[1, 1, 1], ORIGIN];

  if (horizontal === 3 || horizontal === 5) {
    const ratio = distance(first, second) / layout.advance;
    anchor = first;
    if (ratio > 0 && Number.isFinite(ratio)) {
      // Text mirrored backward must fill the same span between its two points, so its angle is reversed.
      angle = angleOf(mirror & 2 ? subtract(first, second) : subtract(second, first));
      stretch = [ratio, horizontal === 3 ? ratio : 1, 1];
    }
  } else {
    const level = horizontal === 4 ? 0.5 : ([0, -DESCENT, 0.5, 1][vertical] ?? 0);
    shift = [-layout.advance * ([0, 0.5, 1, 0, 0.5][horizontal] ?? 0), -height * level, 0];
  }
  const flip = scaling([stretch[0] * (mirror & 2 ? -1 : 1), stretch[1] * (mirror & 4 ? -1 : 1), 1]);
  const plane = ocs(pointTag(tags, 210, Z_AXIS));
  return { layout, matrix: multiply(plane, translation(anchor), rotation(angle), flip, translation(shift)) };
}

function columnsOf(embedded: Tags): Pick<MTextSpec, "columns" | "width"> {
  if (!numberTag(embedded, 71) || tagValue(embedded, 44) === undefined) return {};
  const listed = tagValues(embedded, 46) as number[];
  const count = Math.min(numberTag(embedded, 72) || 100, 100);
  const heights = listed.length ? listed.slice(0, -1) : Array<number>(count - 1).fill(numberTag(embedded, 41));
  return { width: numberTag(embedded, 44), columns: { gutter: numberTag(embedded, 45), heights } };
}

export function placeMText(drawing: Drawing, tags: Tags, embedded: Tags, fonts?: Fonts): PlacedText {
  const spec: MTextSpec = {
    content: mtextContent(tags),
    height: numberTag(tags, 40, 1),
    width: numberTag(tags, 41),
    attachment: numberTag(tags, 71) || 1,
    lineSpacing: numberTag(tags, 44) || 1,
    exactSpacing: numberTag(tags, 73) === 2,
    style: textStyleOf(drawing, stringTag(tags, 7)),
    ...columnsOf(embedded),
  };
  const plane = ocs(pointTag(tags, 210, Z_AXIS));
  // With neither a direction (11) nor an angle (50), the text runs along the world's X axis, even if its normal is -Z.
  const direction = pointTag(tags, 11, tagValue(tags, 50) === undefined && plane.z[0] === 0 ? X_AXIS : ORIGIN);
  const turned = multiply(plane, rotation(toRadians(numberTag(tags, 50))));
  const x = magnitude(direction) ? normalize(direction) : transformPoint(turned, X_AXIS);
  const matrix = { x, y: cross(plane.z, x), z: plane.z, origin: pointTag(tags, 10) };
  return { layout: layoutMText(spec, fonts), matrix, mtext: tags };
}

export const CHUNK_LENGTH = 250;

/** Splits MTEXT content into the pieces that a file stores: any number in group 3, and the last in group 1. */
export function chunksOf(content: string): Tags {
  const pieces = content.replace(/\r?\n/g, "\\P").match(new RegExp(`.{1,${CHUNK_LENGTH}}`, "gsu")) ?? [""];
  return pieces.map((piece, i) => [i === pieces.length - 1 ? 1 : 3, piece]);
}
