import { expect } from "vitest";
import { verified } from "../../support/tasks.ts";

/** What routines and fixtures of these tests share. */
export const LIBRARY = `(vl-load-com)
(defun all (f / ss i l) (if (setq ss (ssget "_X" f)) (repeat (setq i (sslength ss)) (setq l (cons (ssname ss (setq i (1- i))) l)))) l)
(defun field (code e) (cdr (assoc code (entget e))))
(defun put (code value e / d) (setq d (entget e)) (entmod (if (assoc code d) (subst (cons code value) (assoc code d) d) (append d (list (cons code value))))))
(defun object (e) (vlax-ename->vla-object e))
(defun size (e) (vlax-curve-getdistatparam e (vlax-curve-getendparam e)))
(defun world (e) (trans (field 10 e) e 0))
(defun mark (p) (entmake (list '(0 . "POINT") '(410 . "Model") (cons 10 p))))
(defun label (p s) (entmake (list '(0 . "TEXT") '(410 . "Model") (cons 10 p) '(40 . 2.0) (cons 1 s))))
(defun ring (x y r layer) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (list 10 x y 0.0) (cons 40 r))))
(defun outline (flags points) (entmakex (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") '(100 . "AcDbPolyline") (cons 90 (length points)) (cons 70 flags)) (mapcar '(lambda (p) (cons 10 p)) points))))
(defun note (y s) (entmakex (list '(0 . "MTEXT") '(100 . "AcDbEntity") '(100 . "AcDbMText") (list 10 0.0 y 0.0) '(40 . 2.0) (cons 1 s))))
(defun tag (x y s)
  (if (not (tblsearch "BLOCK" "TAG"))
    (progn (entmake '((0 . "BLOCK") (2 . "TAG") (70 . 2) (10 0.0 0.0 0.0))) (ring 0.0 0.0 1.0 "0") (entmake '((0 . "ENDBLK")))))
  (entmake (list '(0 . "INSERT") '(66 . 1) '(2 . "TAG") (list 10 x y 0.0)))
  (entmake (list '(0 . "ATTRIB") (list 10 x y 0.0) '(40 . 2.0) (cons 1 s) '(2 . "NO") '(70 . 0)))
  (entmake '((0 . "SEQEND"))))
(defun number-of (e) (car (vl-member-if '(lambda (a) (= "NO" (vla-get-tagstring a))) (vlax-invoke (object e) 'GetAttributes))))`;

export const task = ({ body, setup = "", after, ...spec }) => ({
  main: `${LIBRARY}\n(defun c:go (/ e f p n total *error*) ${body})`,
  checks: `${LIBRARY}\n(defun v:setup () nil ${setup})\n(defun v:after () ${after})`,
  ...spec,
});

export const counterexamples = ({ findings }) =>
  findings.filter(({ severity }) => severity === "error").flatMap((finding) => finding.counterexample ?? []);

/** Both routines pass the checks. The trial must hold for the right one, and find the other, in which `old` is `wrong`. */
export async function expectCaught(trial, right, old, wrong, summary) {
  const only = [trial];
  const good = await verified({ ...task(right), only });
  expect([good.checks.filter(({ pass }) => !pass), counterexamples(good)]).toEqual([[], []]);
  expect(right.body).toContain(old);
  const bad = await verified({ ...task({ ...right, body: right.body.replace(old, () => wrong) }), only });
  expect(bad.checks.filter(({ pass }) => !pass)).toEqual([]);
  expect(counterexamples(bad)).toMatchObject([{ trial, summary: expect.stringMatching(summary) }]);
}

const CLOSED = `'((0 . "*POLYLINE") (410 . "Model") (-4 . "&") (70 . 1))`;

export const AREA = {
  body: `(apply '+ (mapcar 'vlax-curve-getarea (all ${CLOSED})))`,
  setup: "(outline 1 '((0 0) (40 0) (40 30) (0 30))) (outline 1 '((50 0) (70 0) (70 10) (50 10)))",
  after: '(vnear "area" 1400.0 (v:result) 1e-6)',
};

export const CENTRES = {
  body: `(foreach e (all '((0 . "CIRCLE") (8 . "HOLE") (410 . "Model"))) (mark (world e))) (princ)`,
  setup: '(ring 10.0 20.0 3.0 "HOLE") (ring 50.0 70.0 4.0 "HOLE") (ring 90.0 5.0 4.0 "SHAFT")',
  after: `(vcheck "marks" '((10.0 20.0 0.0) (50.0 70.0 0.0)) (vl-sort (mapcar 'world (all '((0 . "POINT")))) '(lambda (a b) (< (car a) (car b)))))`,
};

export const NUMBERS = {
  body: `(setq n 0)
    (foreach e (vl-sort (vl-remove-if-not '(lambda (e) (= "TAG" (strcase (vla-get-effectivename (object e))))) (all '((0 . "INSERT") (410 . "Model"))))
                        '(lambda (a b) (< (car (world a)) (car (world b)))))
      (vla-put-textstring (number-of e) (strcat (if (< (setq n (1+ n)) 10) "T00" (if (< n 100) "T0" "T")) (itoa n))))
    (princ)`,
  setup: '(tag 10.0 5.0 "?") (tag 40.0 0.0 "?") (tag 90.0 9.0 "?")',
  after: `(vcheck "numbers" '("T003" "T002" "T001") (mapcar '(lambda (e) (field 1 (entnext e))) (all '((0 . "INSERT")))))`,
};

export const DISC = {
  body: `(if (setq p (getpoint "At: ")) (command "_.CIRCLE" "_non" p 5.0)) (princ)`,
  inputs: ["10.2,3"],
  after: `(vcheck "circle" 1 (length (all '((10 10.2 3.0 0.0) (40 . 5.0)))))`,
};

export const BLUE = {
  body: `(setq n 0) (foreach e (all '((0 . "CIRCLE"))) (if (put 62 5 e) (setq n (1+ n)))) (princ n) (princ)`,
  setup: '(ring 10.0 20.0 3.0 "A") (ring 50.0 70.0 4.0 "A") (ring 70.0 70.0 7.0 "A")',
  after: `(vcheck "blue" 3 (length (all '((62 . 5))))) (vcheck "said" "3" (v:output))`,
  mayChange: [{ action: "modify", select: "circle", props: ["color"] }],
};
