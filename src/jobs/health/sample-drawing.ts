import { openSession } from "../../autocad/open-session.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { quoteString } from "../../lisp/printer.ts";
import type { Runtime } from "../../lisp/runtime.ts";
import { blankDrawing } from "../../storage/open.ts";

/** The drawing has a layer, a block, a linetype and styles of this name, so it answers any prompt for a name. */
export const SAMPLE_NAME = "SAMPLE";

const DEFINE_NAME = `
(defun entry (table marker name groups)
  (or (tblsearch table name)
      (entmake (append (list (cons 0 table) '(100 . "AcDbSymbolTableRecord") (cons 100 marker) (cons 2 name) '(70 . 0))
                       groups))))
(defun define-name (name attributes / number)
  (entry "LAYER" "AcDbLayerTableRecord" name '((62 . 3) (6 . "Continuous")))
  (entry "STYLE" "AcDbTextStyleTableRecord" name '((40 . 0.0) (41 . 1.0) (3 . "txt")))
  (entry "LTYPE" "AcDbLinetypeTableRecord" name '((3 . "") (72 . 65) (73 . 0) (40 . 0.0)))
  (entry "DIMSTYLE" "AcDbDimStyleTableRecord" name nil)
  (cond ((not (tblsearch "BLOCK" name))
         (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (if (> attributes 0) 2 0)) '(10 0 0 0)))
         (entmake '((0 . "CIRCLE") (8 . "0") (10 0 0 0) (40 . 4.0)))
         (setq number 0)
         (repeat attributes
           (entmake (list '(0 . "ATTDEF") '(8 . "0") '(10 -1 -1 0) '(40 . 2.5) '(1 . "1")
                          (cons 2 (strcat "NO" (itoa (setq number (1+ number))))) '(3 . "No") '(70 . 0))))
         (entmake '((0 . "ENDBLK"))))))
(defun use-name (name / layer)
  (setq layer (cons 8 name))
  (entmake (list '(0 . "LINE") layer '(10 0 200 0) '(11 50 210 0)))
  (entmake (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") layer '(100 . "AcDbPolyline") '(90 . 3) '(70 . 1)
                 '(10 60 200) '(10 100 200) '(10 100 230)))
  (entmake (list '(0 . "TEXT") layer '(10 110 200 0) '(40 . 5.0) '(1 . "56")))
  (entmake (list '(0 . "INSERT") layer (cons 2 name) '(10 140 200 0))))`;

/** Lisp that draws two entities of each common type. The lines cross, so that they can be trimmed and filleted. */
const ENTITIES = `
(setvar "OSMODE" 0)
(define-name "${SAMPLE_NAME}" 0)
(define-name "MARK" 1)
(setvar "CLAYER" "${SAMPLE_NAME}")
(command "_.LINE" '(0 0) '(100 10) "" "_.LINE" '(80 -10) '(90 60) "")
(foreach y '(0 100)
  (command "_.PLINE" (list 120 y) (list 180 y) (list 180 (+ y 40)) (list 120 (+ y 40)) "_C")
  (command "_.-HATCH" "_P" "ANSI31" 1 0 "_S" (entlast) "" "")
  (command "_.CIRCLE" (list 220 (+ y 20)) 15)
  (command "_.ARC" (list 250 y) (list 270 (+ y 20)) (list 290 y))
  (entmake (list '(0 . "TEXT") (list 10 310 y 0) '(40 . 5.0) (cons 1 (rtos (+ y 12.5) 2 2))))
  (command "_.-MTEXT" (list 310 (+ y 40)) (list 360 (+ y 20)) (itoa (+ y 34)) "")
  (command "_.-INSERT" "MARK" (list 380 y) 1 1 0 "7")
  (command "_.DIMLINEAR" (list 120 y) (list 180 y) (list 150 (- y 15)))
  (command "_.POINT" (list 400 y))
  (command "_.ELLIPSE" (list 420 y) (list 460 y) 10)
  (command "_.SPLINE" (list 480 y) (list 500 (+ y 20)) (list 520 y) "" "" "")
  (command "_.LEADER" (list 540 y) (list 560 (+ y 20)) "" "" "_N")
  (command "_.3DPOLY" (list 580 y 0) (list 600 (+ y 20) 5) (list 620 y 10) ""))
(setvar "CLAYER" "0")
(command "_.ZOOM" "_W" '(-200 -200) '(800 400))`;

/** A point on each of the two entities of a type, for routines that pick by a point. */
export const POINTS_ON: Readonly<Record<string, readonly string[]>> = {
  LINE: ["50,5", "85,25", "20,2"],
  LWPOLYLINE: ["150,0", "150,100", "180,20"],
  CIRCLE: ["235,20", "235,120"],
  ARC: ["270,20", "270,120"],
  TEXT: ["312,2", "312,102"],
  MTEXT: ["311,39", "311,139"],
  INSERT: ["384,0", "384,100"],
};

function draw(drawing: Drawing, code: string): void {
  const session = openSession({ drawing });
  session.createRuntime().evalText(DEFINE_NAME + code);
  session.finish();
}

export function sampleDrawing(): Drawing {
  const drawing = blankDrawing();
  draw(drawing, ENTITIES);
  return drawing;
}

/** Gives the drawing a layer, a block, a linetype and styles of each name, as the office's template might have. */
export function defineNames(drawing: Drawing, names: readonly string[], attributes: number): void {
  const calls = names.map(quoteString).map((name) => `(define-name ${name} ${attributes}) (use-name ${name})`);
  if (names.length > 0) draw(drawing, calls.join(""));
}

/** Prepares a session as if a drafter had been working in it, so that there is a previous selection. */
export function prepareSession(runtime: Runtime, inViewport = false): void {
  if (inViewport) runtime.evalText(`(setvar "TILEMODE" 0) (command "_.MVIEW" '(10 10) '(200 150) "_.MSPACE")`);
  runtime.evalText('(ssget "_X")');
}
