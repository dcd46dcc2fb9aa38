// Draws proxy graphics: the drawing instructions that a custom object stores for programs that do not know it.
import { iconv } from "../../base/decode.ts";
import { messages } from "../../base/messages/messages.ts";
import { planarPolyline, storedVertices } from "../../drawing/shapes/curve.ts";
import { type Part, rawColorTags } from "../../drawing/shapes/parts.ts";
import { picturedPolyline } from "../../formats/dwg/objects/entities/pictured-polyline.ts";
import { numberTag, type Tag, type Tags, tagValues } from "../../formats/tags.ts";
import { arc, type Curve, circle, ellipse, polyline } from "../../geometry/curve.ts";
import { fromRows, multiply, ocs, ocsToWorld, worldToOcs } from "../../geometry/matrix.ts";
import { arcThrough } from "../../geometry/segments.ts";
import { angleOf, ORIGIN, polar, toDegrees, type Vec3 } from "../../geometry/vector.ts";
import { drawCurve } from "./curves.ts";
import type { Place, Scene } from "./scene.ts";
import { drawText } from "./text.ts";
import { drawWidePolyline, isWide } from "./wide-polyline.ts";

const [HEADER, WORD] = [8, 4];
/** The proxy graphics instructions that set something a picture does not show, such as a selection marker or a material. */
const IGNORED = new Set([1, 15, 16, 17, 18, 19, 21, 24, 25, 26, 28, 34, 35, 37, 39, 40, 41, 42, 43, 51]);

class Reader {
  #at = 0;
  readonly #bytes: Buffer;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  #take(size: number): number {
    this.#at += size;
    return this.#at - size;
  }

  integer = (): number => this.#bytes.readInt32LE(this.#take(WORD));
  real = (): number => this.#bytes.readDoubleLE(this.#take(2 * WORD));
  point = (): Vec3 => [this.real(), this.real(), this.real()];

  counted(): Buffer {
    const size = this.integer();
    return this.#bytes.subarray(this.#take(size), this.#at);
  }

  many<Value>(read: () => Value, count = this.integer()): Value[] {
    return Array.from({ length: Math.min(count, this.#bytes.length) }, read);
  }

  /** Reads a text, which ends in a zero and is padded to a whole word. */
  text(encoding: string): string {
    const unit = encoding === "utf16le" ? 2 : 1;
    let end = this.#at;
    while (this.#bytes.readUIntLE(end, unit)) end += unit;
    const bytes = this.#bytes.subarray(this.#take(Math.ceil((end + unit - this.#at) / WORD) * WORD), end);
    return iconv().decode(bytes, encoding);
  }
}

function curveOf(instruction: number, data: Reader): Curve | undefined {
  if (instruction === 2) return circle(data.point(), data.real(), data.point());
  if (instruction === 6 || instruction === 32) return polyline(data.many(data.point));
  if (instruction === 3 || instruction === 5) {
    const through = arcThrough(data.point(), data.point(), data.point());
    return through && instruction === 3 ? circle(through.center, through.radius, through.normal) : through;
  }
  if (instruction === 4) {
    const [center, radius, normal] = [data.point(), data.real(), data.point()];
    const [start, sweep] = [angleOf(worldToOcs(data.point(), normal)), data.real()];
    return arc(center, radius, start + Math.min(0, sweep), start + Math.max(0, sweep), normal);
  }
  if (instruction !== 44) return undefined;
  const [center, normal] = [data.point(), data.point()];
  const [major, minor, start, end] = [data.real(), data.real(), data.real(), data.real()];
  return ellipse(center, ocsToWorld(polar(ORIGIN, data.real(), major), normal), minor / major, start, end, normal);
}

function polylineIn(data: Reader, version: string): Curve {
  const tags = picturedPolyline(data.counted(), version);
  return planarPolyline(tags, storedVertices(tags), numberTag(tags, 38));
}

function meshFaces(data: Reader): Vec3[][] {
  const [rows, columns] = [data.integer(), data.integer()];
  const points = data.many(data.point, rows * columns);
  const corners = [...points.keys()].filter((at) => at > columns && at % columns > 0);
  return corners.map((at) => [at - columns - 1, at - columns, at, at - 1].map((index) => points[index]!));
}

function facesOf(instruction: number, data: Reader): Vec3[][] {
  if (instruction === 8) return meshFaces(data);
  const points = data.many(data.point);
  if (instruction === 7) return [points];
  const [numbers, faces]: [number[], Vec3[][]] = [data.many(data.integer), []];
  for (let i = 0; i < numbers.length; i += Math.abs(numbers[i]!) + 1) {
    faces.push(numbers.slice(i + 1, i + 1 + Math.abs(numbers[i]!)).map((index) => points[index]!));
  }
  return faces;
}

function drawLabel(scene: Scene, place: Place, instruction: number, data: Reader): void {
  const [position, normal, direction] = [data.point(), data.point(), data.point()];
  const encoding = instruction > 11 ? "utf16le" : scene.drawing.variables.string("DWGCODEPAGE").replace(/\D+/, "cp");
  const isLong = instruction === 11 || instruction === 38;
  const early = isLong && [data.text(encoding), data.integer(), data.integer()];
  const [height, width, slant] = [data.real(), data.real(), data.real()];
  const tags: Tags = [
    [1, early ? early[0]! : data.text(encoding)],
    [10, worldToOcs(position, normal)],
    [40, height],
    [41, width],
    [50, toDegrees(angleOf(worldToOcs(direction, normal)))],
    [51, toDegrees(slant)],
  ];
  drawText(scene, { type: "TEXT", tags }, { ...place, matrix: multiply(place.matrix, ocs(normal)) });
}

/** Extracts an entity's proxy graphics, which follow the count of their bytes in group 92 or 160. */
function pictureOf(tags: Tags): Buffer {
  const start = tags.findIndex(([code], index) => (code === 92 || code === 160) && tags[index + 1]?.[0] === 310) + 1;
  const end = tags.findIndex(([code], index) => index >= start && code !== 310);
  return Buffer.from(tagValues(tags.slice(start, end < 0 ? undefined : end), 310).join(""), "hex");
}

/** Draws an entity's proxy graphics, and returns whether there was anything to draw. */
export function drawProxyPicture(scene: Scene, { type, tags }: Part, outer: Place): boolean {
  const bytes = pictureOf(tags);
  const matrices = [outer.matrix];
  let [pen, filled, drawn, lacking] = [outer.pen, false, false, false];
  const recolor = (...color: Tag[]) => {
    const { color: rgb, colorIndex } = scene.penOf([[8, pen.layer], ...color], outer) ?? pen;
    pen = { ...pen, color: rgb, colorIndex };
  };
  for (let at = HEADER; at + HEADER <= bytes.length; at += Math.max(HEADER, bytes.readUInt32LE(at))) {
    const instruction = bytes.readUInt32LE(at + WORD);
    const data = new Reader(bytes.subarray(at + HEADER, at + bytes.readUInt32LE(at)));
    const place = { ...outer, pen, matrix: matrices.at(-1) ?? outer.matrix };
    const curve = instruction === 33 ? polylineIn(data, scene.drawing.version) : curveOf(instruction, data);
    const [isFace, isLabel] = [[7, 8, 9].includes(instruction), [10, 11, 36, 38].includes(instruction)];
    drawn ||= curve !== undefined || isFace || isLabel;
    if (curve && isWide(curve)) drawWidePolyline(scene, curve, place, true);
    else if (curve) drawCurve(scene, place, curve, true);
    else if (isLabel) drawLabel(scene, place, instruction, data);
    else if (isFace) for (const face of facesOf(instruction, data)) scene[filled ? "solid" : "outline"](place, face);
    else if (instruction === 14) recolor([62, data.integer()]);
    else if (instruction === 22) recolor(...rawColorTags(data.integer()));
    else if (instruction === 20) filled = data.integer() === 1;
    else if (instruction === 23) {
      const hundredths = data.integer();
      pen = { ...pen, weight: hundredths < 0 ? outer.pen.weight : hundredths / 100 };
    } else if (instruction === 29 || instruction === 30) {
      matrices.push(multiply(place.matrix, fromRows(data.many(() => data.many(data.real, 4), 3))));
    } else if (instruction === 31) matrices.pop();
    else lacking ||= !IGNORED.has(instruction);
  }
  if (drawn) scene.skip(messages().render.storedPicture(type, lacking));
  return drawn;
}
