import { openSession } from "../src/autocad/open-session.ts";
import { polyline } from "../src/geometry/curve.ts";
import { offsetCurve } from "../src/geometry/offset.ts";
import { overlapArea, regionOf } from "../src/geometry/region.ts";
import { blankDrawing } from "../src/storage/open.ts";
import { fastest, printRatio } from "./measure.ts";

const MOVE_BY_INDEX = `(repeat (setq i (vla-get-count ms)) (vla-move (vla-item ms (setq i (1- i))) from to))`;

function moveAll(count: number): Promise<number> {
  const runtime = openSession({ drawing: blankDrawing() }).createRuntime();
  runtime.evalText(`
    (setq ms (vla-get-modelspace (vla-get-activedocument (vlax-get-acad-object))) from (vlax-3d-point 0 0) to (vlax-3d-point 1 1))
    (repeat ${count} (vla-addline ms from to))`);
  return fastest(3, () => runtime.evalText(MOVE_BY_INDEX));
}

printRatio("vla-Item and vla-Move, 20,000 against 2,000 entities", await moveAll(20_000), await moveAll(2000), {
  atMost: 15,
});

/** A wavy ring whose vertices are about one unit apart, like a contour line. */
function contour(count: number, phase = 0) {
  const points = Array.from({ length: count }, (_, i) => {
    const [angle, radius] = [(2 * Math.PI * i) / count, count / 6 + 3 * Math.sin(i / 5 + phase)];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  return polyline(points, true);
}

const offset = (count: number) => fastest(3, () => offsetCurve(contour(count), -4));
const overlap = (count: number) =>
  fastest(3, () => overlapArea(regionOf([contour(count)]), regionOf([contour(count, 1)])));

printRatio("offset, 10,000 against 1,000 vertices", await offset(10_000), await offset(1000), { atMost: 20 });
printRatio("overlap of two outlines, 10,000 against 1,000 vertices", await overlap(10_000), await overlap(1000), {
  atMost: 20,
});
