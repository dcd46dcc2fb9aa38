// Tells which entities look the same however they are stored, such as a reversed line or a renamed block.
import { createHash } from "node:crypto";
import { groupedBy } from "../base/lists.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { viewportView } from "../drawing/objects/entities/viewport.ts";
import { getProp } from "../drawing/objects/index.ts";
import type { Vec2 } from "../geometry/vector.ts";
import { CLOSE, type DisplayList, type Extents, type Item, MOVE, type Path, STEP_SIZES } from "./display-list.ts";
import { renderDrawing } from "./render.ts";

export interface Closeness {
  /** The step to which lengths are rounded. */
  step: number;
  /** The names of props that may differ, in lower case. */
  ignored: readonly string[];
}

const digestOf = (parts: string[]): string => createHash("sha1").update(parts.sort().join("|")).digest("base64");
const rounded = (numbers: readonly number[], step: number): string =>
  numbers.map((each) => Math.round(each / step) + 0).join();
/** The step to which a direction or a scale is rounded. */
const FINE = 1e-3;

/** Splits a path into subpaths, each a list of points with its control points. A closed one ends on its start. */
function figuresOf(path: Path): Vec2[][] {
  const figures: Vec2[][] = [];
  for (let i = 0; i < path.length; ) {
    const step = path[i++] ?? CLOSE;
    if (step === MOVE) figures.push([]);
    const points = figures.at(-1) ?? [];
    if (step === CLOSE) points.push(...points.slice(0, 1));
    for (const end = i + (STEP_SIZES[step] ?? 0); i < end; i += 2) points.push([path[i] ?? 0, path[i + 1] ?? 0]);
  }
  return figures;
}

/** Describes a path by its corners and their directions, so that its start and extra points along a side do not matter. */
function cornersOf(path: Path, step: number): string[] {
  return figuresOf(path).flatMap((figure) => {
    const keyAt = (at: number): string => rounded(figure.at(at) ?? [], step);
    const distinct = figure.filter((_, at) => at === 0 || keyAt(at) !== keyAt(at - 1));
    const isRing = distinct.length > 2 && keyAt(0) === keyAt(-1);
    const points = isRing ? distinct.slice(1) : distinct;
    return points.flatMap(([x, y], at) => {
      const around = isRing ? [points.at(at - 1), points[(at + 1) % points.length]] : [points[at - 1], points[at + 1]];
      const [a, b] = around.map((other) => other && Math.atan2(other[1] - y, other[0] - x));
      if (a !== undefined && b !== undefined && Math.abs(Math.abs(a - b) - Math.PI) < FINE) return [];
      const ways = [a, b].map((angle) =>
        angle === undefined ? "" : rounded([Math.cos(angle), Math.sin(angle)], 10 * FINE),
      );
      return `${rounded([x, y], step)} ${ways.sort()}`;
    });
  });
}

/** One line, fill or text that an entity shows. */
export interface Piece {
  /** A digest that is equal for pieces that look the same. */
  digest: string;
  /** A digest of the geometry alone, which ignores layer, colour, lineweight, linetype and transparency. */
  form: string;
  box?: Extents | undefined;
  text?: string | undefined;
}

function pieceOf({ clips }: DisplayList, item: Item, { step, ignored }: Closeness): Piece {
  const { color, weight, opacity, dashes = [] } = item.ink;
  const shape =
    item.kind === "text"
      ? [item.text, ...item.glyphs.map(([, ...placing]) => rounded(placing, step))]
      : "path" in item
        ? cornersOf(item.path, step)
        : [rounded(item.line, FINE * step)];
  const clipped = (item.clips ?? []).flatMap((index) => cornersOf(clips[index] ?? [], step));
  const props = {
    layer: item.layer,
    color,
    lineweight: weight,
    transparency: opacity,
    linetype: rounded(dashes, step),
  };
  const kept = Object.entries(props).filter(([name]) => !ignored.includes(name));
  const form = [item.kind, digestOf(shape), digestOf(clipped)].join();
  return {
    digest: `${form} ${kept}`,
    form,
    box: "line" in item ? undefined : item.box,
    text: item.kind === "text" ? item.text : undefined,
  };
}

/** What one entity shows. */
export interface Look {
  pieces: Piece[];
  /** Whether all of the entity is drawn, with nothing missing, such as an image or another program's object. */
  isWhole: boolean;
}

function* drawnLooks(
  drawing: Drawing,
  entities: readonly DrawingRecord[],
  closeness: Closeness,
): Generator<[string, Look]> {
  const { list, notDrawn } = renderDrawing(drawing, { only: entities });
  const isWhole = notDrawn.length === 0;
  if (isWhole || entities.length < 2) {
    for (const [handle, items] of groupedBy(list.items, (item) => item.handle))
      yield [handle, { isWhole, pieces: items.map((item) => pieceOf(list, item, closeness)) }];
  } else {
    // The entities are split in half and drawn again, since the renderer's notes do not say which one they are about.
    yield* drawnLooks(drawing, entities.slice(0, entities.length >> 1), closeness);
    yield* drawnLooks(drawing, entities.slice(entities.length >> 1), closeness);
  }
}

/** Returns what each entity shows, by handle, omitting those that show nothing. For a viewport it is its view. */
export function looksOf(drawing: Drawing, entities: readonly DrawingRecord[], closeness: Closeness): Map<string, Look> {
  const kinds = groupedBy(entities, ({ type }) => type === "VIEWPORT");
  const looks = new Map(drawnLooks(drawing, kinds.get(false) ?? [], closeness));
  for (const viewport of kinds.get(true) ?? []) {
    const { matrix } = viewportView(drawing, viewport);
    if (!matrix) continue;
    const frozen = getProp(drawing, viewport, "frozenLayers");
    const digest = `${rounded(matrix.x, FINE ** 3)} ${rounded(matrix.origin, closeness.step)} ${frozen}`;
    looks.set(viewport.handle, { isWhole: true, pieces: [{ digest, form: `view ${digest}` }] });
  }
  return looks;
}
