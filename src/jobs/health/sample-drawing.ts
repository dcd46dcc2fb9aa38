import { openSession } from "../../autocad/open-session.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { quoteString } from "../../lisp/printer.ts";
import { blankDrawing } from "../../storage/open.ts";

/** The drawing has a layer, a block, a linetype and styles of this name, so it answers any prompt for a name. */
export const SAMPLE_NAME = "SAMPLE";

const DEFINE_NAME = `
(defun entry (table marker name groups)
  (or (tblsearch table name)
      (entmake (append (list (cons 0 table) '(100 . "AcDbSymbolTableRecord") (cons 100 marker) (cons 2 name) '(70 . 0))
                       groups))))
(defun define-name (name attribute)
  (entry "LAYER" "AcDbLayerTableRecord" name '((62 . 3) (6 . "Continuous")))
  (entry "STYLE" "AcDbTextStyleTableRecord" name '((40 . 0.0) (41 . 1.0) (3 . "txt")))
  (entry "LTYPE" "AcDbLinetypeTableRecord" name '((3 . "") (72 . 65) (73 . 0) (40 . 0.0)))
  (entry "DIMSTYLE" "AcDbDimStyleTableRecord" name nil)
  (cond ((not (tblsearch "BLOCK" name))
         (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (if attribute 2 0)) '(10 0 0 0)))
         (entmake '((0 . "CIRCLE") (8 . "0") (10 0 0 0) (40 . 4.0)))
         (if attribute
           (entmake '((0 . "ATTDEF") (8 . "0") (10 -1 -1 0) (40 . 2.5) (1 . "1") (2 . "NO") (3 . "No") (70 . 0))))
         (entmake '((0 . "ENDBLK"))))))`;

/** Two of each common type. The lines cross, so that they can be trimmed and filleted. */
const ENTITIES = `
(setvar "OSMODE" 0)
(define-name "${SAMPLE_NAME}" nil)
(define-name "MARK" T)
(setvar "CLAYER" "${SAMPLE_NAME}")
(command "_.LINE" '(0 0) '(100 10) "" "_.LINE" '(80 -10) '(90 60) "")
(foreach y '(0 100)
  (command "_.PLINE" (list 120 y) (list 180 y) (list 180 (+ y 40)) (list 120 (+ y 40)) "_C")
  (command "_.-HATCH" "_P" "ANSI31" 1 0 "_S" (entlast) "" "")
  (command "_.CIRCLE" (list 220 (+ y 20)) 15)
  (command "_.ARC" (list 250 y) (list 270 (+ y 20)) (list 290 y))
  (entmake (list '(0 . "TEXT") (list 10 310 y 0) '(40 . 5.0) (cons 1 (itoa (+ y 12)))))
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

/** Stands in for the office's template: gives the drawing a layer, a block, a linetype and styles of each name. */
export function defineNames(drawing: Drawing, names: readonly string[]): void {
  if (names.length > 0) draw(drawing, names.map((name) => `(define-name ${quoteString(name)} nil)`).join(""));
}
