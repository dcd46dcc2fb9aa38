import { strictEqual } from "node:assert";
import { openSession } from "../src/autocad/open-session.ts";
import type { Runtime } from "../src/lisp/runtime.ts";
import { numberOf, type Real } from "../src/lisp/values.ts";
import { blankDrawing } from "../src/storage/open.ts";
import { fastest, printRatio } from "./measure.ts";

const PROGRAM = `
(defun fill (count / i x y)
  (setq i 0)
  (repeat count
    (setq x (* 10.0 (rem i 100)) y (* 10.0 (/ i 100)) i (1+ i))
    (entmake (list '(0 . "LINE") '(62 . 1) (list 10 x y 0.0) (list 11 (+ x 5) (+ y 5) 0.0)))))
(defun walk (/ e total)
  (setq e (entnext) total 0)
  (while e (setq total (+ total (cadr (assoc 10 (entget e)))) e (entnext e)))
  total)
(defun recolour (/ ss i data old)
  (repeat (setq ss (ssget "_X" '((0 . "LINE"))) i (sslength ss))
    (setq data (entget (ssname ss (setq i (1- i)))) old (assoc 62 data))
    (entmod (subst (cons 62 (- 3 (cdr old))) old data))))
(defun windows (/ i x y)
  (setq i 0)
  (repeat 10000
    (setq x (* 10.0 (rem i 100)) y (* 10.0 (rem (/ i 100) 10)) i (1+ i))
    (sslength (ssget "_W" (list (1- x) (1- y)) (list (+ x 6) (+ y 6))))))`;

function drawingOf(count: number): Runtime {
  const runtime = openSession({ drawing: blankDrawing() }).createRuntime();
  runtime.evalText(`${PROGRAM} (fill ${count})`);
  return runtime;
}

const time = (runtime: Runtime, call: string): Promise<number> => fastest(3, () => runtime.evalText(call));
const makeAndRead = (count: number): Promise<number> => fastest(3, () => drawingOf(count).evalText("(walk)"));

type Group = [code: number, value: string | number | number[]];

/** The same job with no checks and no undo: keep each entity's groups under its handle, and hand out copies. */
function plainMakeAndRead(count: number): number {
  const entities = new Map<string, Group[]>();
  const copyOf = (groups: Group[]): Group[] =>
    groups.map(([code, value]) => [code, Array.isArray(value) ? [...value] : value]);
  for (let i = 0; i < count; i++) {
    const [x, y, handle] = [10 * (i % 100), 10 * Math.trunc(i / 100), i.toString(16).toUpperCase()];
    // biome-ignore format: the groups that entget gives
    entities.set(handle, [
      [-1, handle], [0, "LINE"], [330, "1F"], [5, handle], [100, "AcDbEntity"], [67, 0], [410, "Model"], [8, "0"], [62, 1],
      [100, "AcDbLine"], [10, [x, y, 0]], [11, [x + 5, y + 5, 0]], [210, [0, 0, 1]],
    ]);
  }
  let total = 0;
  for (const handle of entities.keys())
    total += (copyOf(entities.get(handle)!).find(([code]) => code === 10)![1] as number[])[0]!;
  return total;
}

strictEqual(numberOf(drawingOf(1000).evalText("(walk)") as Real), plainMakeAndRead(1000));
const madeAndRead = await makeAndRead(100_000);
const plain = await fastest(3, () => plainMakeAndRead(100_000));
printRatio("entmake and entget of 100,000 entities, to JavaScript", madeAndRead, plain, { atMost: 5 });
printRatio("entmake and entget, 100,000 against 10,000 entities", madeAndRead, await makeAndRead(10_000), {
  atMost: 12,
});

const [tiny, small, large] = [1000, 10_000, 100_000].map(drawingOf) as [Runtime, Runtime, Runtime];
printRatio(
  'ssget "X" and entmod, 100,000 against 10,000 entities',
  await time(large, "(recolour)"),
  // The mean of ten passes, since one can be short enough to miss its share of garbage collection.
  (await time(small, "(repeat 10 (recolour))")) / 10,
  { atMost: 12 },
);
// Without an index, a hundred times the entities would cost a hundred times as much.
printRatio(
  "10,000 small windows, among 100,000 against 1,000 entities",
  await time(large, "(windows)"),
  await time(tiny, "(windows)"),
  { atMost: 3 },
);
