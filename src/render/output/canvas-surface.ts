import type { Glyph } from "../../text/glyph.ts";
import { CLOSE, LINE, MOVE, type Path, STEP_SIZES } from "../display-list.ts";
import { type Brush, glyphPen, type Surface } from "./paint.ts";

const outlines = new WeakMap<Glyph, Path2D>();

/** Makes a surface that draws on a browser's canvas or on Node's, each of which brings its own `Path2D`. */
export function canvasSurface(context: CanvasRenderingContext2D, Outline: new (path: string) => Path2D): Surface {
  const trace = (path: Path) => {
    context.beginPath();
    for (let i = 0; i < path.length; i += 1 + STEP_SIZES[path[i]!]!) {
      const [step, x, y] = [path[i], path[i + 1]!, path[i + 2]!];
      if (step === MOVE) context.moveTo(x, y);
      else if (step === LINE) context.lineTo(x, y);
      else if (step === CLOSE) context.closePath();
      else context.bezierCurveTo(x, y, path[i + 3]!, path[i + 4]!, path[i + 5]!, path[i + 6]!);
    }
  };
  const use = ({ color, opacity, width }: Brush, dashes: number[] = []) => {
    context.strokeStyle = color;
    context.fillStyle = color;
    context.globalAlpha = opacity;
    context.lineWidth = width;
    context.setLineDash(dashes);
  };
  context.lineCap = "round";
  context.lineJoin = "round";
  let clipped = false;

  return {
    stroke(path, brush) {
      use(brush, brush.dashes);
      trace(path);
      context.stroke();
    },
    fill(path, brush) {
      use(brush);
      trace(path);
      context.fill("evenodd");
    },
    text(_text, glyphs, brush) {
      use(brush);
      for (const [glyph, transform] of glyphs) {
        if (!outlines.has(glyph)) outlines.set(glyph, new Outline(glyph.path));
        const pen = glyphPen(glyph, transform, brush);
        context.save();
        context.transform(...transform);
        if (glyph.filled) context.fill(outlines.get(glyph)!);
        if (pen > 0) {
          context.lineWidth = pen;
          context.stroke(outlines.get(glyph)!);
        }
        context.restore();
      }
    },
    image({ source }, transform, brush) {
      use(brush);
      context.save();
      context.transform(...transform);
      context.transform(1, 0, 0, -1, 0, 1);
      context.drawImage(source, 0, 0, 1, 1);
      context.restore();
    },
    clip(paths) {
      if (clipped) context.restore();
      clipped = paths.length > 0;
      if (clipped) context.save();
      for (const path of paths) {
        trace(path);
        context.clip("evenodd");
      }
    },
  };
}
