// The types IMAGE and WIPEOUT, which are stored alike. An image's file is named by its IMAGEDEF object.

import { messages } from "../../../base/messages/messages.ts";
import { pointTag, stringTag, type Tag, type Tags } from "../../../formats/tags.ts";
import { addScaled, angleOf, magnitude, toDegrees, type Vec3 } from "../../../geometry/vector.ts";
import { pointTags } from "../../shapes/curve.ts";
import { boundaryOf, closedPath, corners } from "../../shapes/figures.ts";
import type { TagMapper } from "../../shapes/tag-mapper.ts";
import { always, between, required, subclass } from "../fields.ts";
import { derived, flag, integer, point } from "../props.ts";
import { entityType } from "../registry.ts";
import type { Prop, Subject } from "../types.ts";

/** `across` and `up` are the vectors of one pixel's two sides. */
const FIELDS = { origin: required(10), across: required(11), up: required(12) };
const IMAGE = subclass("AcDbRasterImage", {
  ...FIELDS,
  pixels: always(13, [1, 1]),
  definition: always(340, "0"),
  isClipped: always(280, 0),
  brightness: always(281, 50, between(0, 100)),
  contrast: always(282, 50, between(0, 100)),
  fade: always(283, 0, between(0, 100)),
});

/** Returns an image's outline in the drawing. The clip boundary is stored in pixels, from the middle of the top left one. */
function frameOf(tags: Tags, isClipped: boolean): Vec3[] {
  const { origin, across, up, pixels } = IMAGE.read(tags);
  const [width, height] = pixels;
  const clip = pointTags(tags, 14);
  const outline = isClipped && clip.length > 1 ? boundaryOf(clip) : corners([-0.5, -0.5, width - 0.5, height - 0.5]);
  return outline.map(([x, y]) => addScaled(addScaled(origin, across, x + 0.5), up, height - y - 0.5));
}

const transform = ({ tags }: Subject, mapper: TagMapper): Tags =>
  mapper.map(tags, { 10: "point", 11: "vector", 12: "vector" });
const withFlatPixels = ([code, value]: Tag): Tag =>
  [13, 14].includes(code) && typeof value === "object" ? [code, [value[0], value[1]]] : [code, value];

const side = (code: number, axis: 0 | 1): Prop =>
  derived("number", ({ tags }) => magnitude(pointTag(tags, code)) * IMAGE.read(tags).pixels[axis]);

entityType({
  dxf: "IMAGE",
  dxfClass: ["AcDbRasterImage", "ISM", 2175, 1],
  subclasses: [IMAGE],
  verbatim: true,
  madeFrom: "nothing",
  inWorld: true,
  props: {
    path: derived("name", ({ drawing, tags }) => stringTag(drawing.record(IMAGE.read(tags).definition)?.tags ?? [], 1)),
    position: point(10, { help: "its lower left corner" }),
    width: side(11, 0),
    height: side(12, 1),
    rotation: derived("angle", ({ tags }) => toDegrees(angleOf(IMAGE.read(tags).across))),
    clipped: flag(280, 1),
    brightness: integer(281),
    contrast: integer(282),
    fade: integer(283),
  },
  figures: ({ tags }) => [
    { kind: "wires", paths: [closedPath(frameOf(tags, IMAGE.read(tags).isClipped > 0))] },
    { kind: "note", what: messages().drawing.imageFrame },
  ],
  transform,
  anchor: ({ tags }) => IMAGE.read(tags).origin,
});

entityType({
  dxf: "WIPEOUT",
  dxfClass: ["AcDbWipeout", "WipeOut", 127, 1],
  subclasses: [subclass("AcDbWipeout", { ...FIELDS, outline: required(14) })],
  needsMarkers: true,
  verbatim: true,
  madeFrom: "groups",
  inWorld: true,
  // The image's size in pixels and its clip boundary are 2D, so their z is dropped.
  finish: (tags) => tags.map(withFlatPixels),
  figures: ({ tags }) => [{ kind: "mask", ring: frameOf(tags, true) }],
  transform,
});
