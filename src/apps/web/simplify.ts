// Most of a large drawing is a few pixels wide when all of it is shown. Curves and letters of that size are slow to
// draw, and look no different from a line or two.
import { CUBIC, type Item, LINE, MOVE, type Path, STEP_SIZES } from "../../render/display-list.ts";

/** In pixels. */
const SMALL = 5;
const UNREADABLE = 1.5;

/** The path through the ends of every second curved piece, which makes a small circle a square. */
function straightened(path: Path): Path {
  const simple: Path = [];
  let skips = true;
  for (let i = 0; i < path.length; i += 1 + STEP_SIZES[path[i]!]!) {
    if (path[i] !== CUBIC) for (let at = i; at <= i + STEP_SIZES[path[i]!]!; at++) simple.push(path[at]!);
    else if (!skips || path[i + 7] !== CUBIC) simple.push(LINE, path[i + 5]!, path[i + 6]!);
    skips = path[i] !== CUBIC || !skips;
  }
  return simple;
}

/** The item as it is worth drawing at `scale` pixels to a unit. */
export function simplified(item: Item, scale: number): Item {
  const { handle, layer, ink, box, clips } = item;
  const width = (box[2] - box[0]) * scale;
  const height = (box[3] - box[1]) * scale;
  if (item.kind === "text" && Math.min(width, height) < UNREADABLE) {
    const [x, y] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
    const path = width > height ? [MOVE, box[0], y, LINE, box[2], y] : [MOVE, x, box[1], LINE, x, box[3]];
    return { kind: "stroke", path, handle, layer, ink: { ...ink, weight: 0, opacity: 0.6 }, box, clips };
  }
  if (item.kind !== "stroke" || width > SMALL || height > SMALL || item.path[3] !== CUBIC) return item;
  return { kind: "stroke", path: straightened(item.path), handle, layer, ink, box, clips };
}
