import { expect, test } from "vitest";
import { catalogue as wholeCatalogue } from "../../src/autocad/catalogue.ts";
import { parseTarget } from "../../src/base/target.ts";
import { lintFiles } from "../../src/lisp/lint/lint.ts";
import { cadproof } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { catalogue } from "./support.ts";

function lint(text, { others = [], target = "autocad-2014" } = {}) {
  const sources = [text, ...others].map((text, index) => ({ file: `${index}.lsp`, text }));
  return lintFiles(sources, { catalogue, target: parseTarget(target) })[0].findings;
}

const summary = (text, options?) =>
  lint(text, options).map(({ severity, kind, line }) => `${severity} ${kind} ${line}`);

test.each([
  ["(setf i 0)", "error dialect", "setq"],
  ["(let ((a 1) (b 2)) (+ a b))", "error dialect", "after /"],
  ["(dolist (x items) (princ x))", "error dialect", "foreach"],
  ['(format t "~a" 1)', "error dialect", "strcat"],
  ["(defun f (a &optional b) a)", "error dialect", "fixed number"],
  ["(mapcar #'car nil)", "error dialect", "(function"],
  ["(apply #'+ nil)", "error dialect", "(function"],
  ['(strcta "a")', "error unknown-function", "strcat?"],
  ["(defun height () 1) (lenght nil)", "error unknown-function", "length?"],
  ["(defun helper () 1) (mapcar 'helpr nil)", "error unknown-function", "helper?"],
  ['(load "library") (from-library)', "warning unknown-function", "Define it"],
  ["(if maybe (maybe))", "warning unknown-function", "Define it"],
  ["(substr s)", "error error", "takes 2 to 3 arguments, not 1"],
  ["(defun f (a / b) a) (f 1 2)", "error error", "takes 1 argument, not 2"],
  ["(mapcar '(lambda (x) (car)) nil)", "error error", "too few"],
  ["(princ (1 2))", "error error", "bad function: 1"],
  ["(if a b c d)", "error syntax", "progn"],
  ["(defun f (/ a) (setq a 1 b 2 c 3 *d* 4))", "warning state-leak", "behind: b c "],
  ["(defun length (x) x)", "warning fragile", "redefines"],
  ["(defun f () (setq pi 3))", "warning fragile", "redefines"],
  ["(defun f (list) (list 1))", "warning fragile", "hides"],
  ["(defun f (a /b) a)", "warning fragile", "space"],
  ["(+ 1 -.5)", "error syntax", "zero"],
  ["(setq my.name 1)", "warning fragile", "read as my"],
  ["(absent)", "error unsupported", "absent"],
  ["(recent)", "error version", "2025"],
  ["(if recent (recent))", "warning version", "2025"],
  ['(open "a" "r" "utf8")', "error version", "encoding"],
  ["(mapcar 'vl-file-delete files)", "warning unsafe", "deletes"],
  ['(setq action "(vl-file-delete name)")', "warning unsafe", "deletes"],
  ["(eval (read text))", "warning unsafe", "run as code"],
  ["(princ) ;| never closed", "warning syntax", "|;"],
  ["(princ)\u001a(princ)", "warning syntax", "Ctrl-Z"],
])("%s", (code, expected, words) => {
  const found = lint(code).filter(({ message }) => !message.startsWith("load"));
  expect(found.map(({ severity, kind }) => `${severity} ${kind}`)).toEqual([expected]);
  expect(`${found[0].message} ${found[0].suggestion}`).toContain(words);
});

test.each([
  "(defun when (a) a) (when 1)",
  "(defun twice (f x) (f (f x)))",
  "(setq table '((let (1 2)) (nosuch &optional)))",
  "(cond ((car x) (cdr x)) (first 1))",
  "(defun outer (/ n) (inner)) (defun inner () (setq n 1))",
  "(setq total 0) (defun add () (setq total 1))",
  "(defun f (/ angle) (setq angle 1) (foreach x nil (setq x 1)))",
  "(defun a (/ h) (defun h (x) x) (h 1)) (defun b (/ h) (defun h () 1) (h))",
  '; (vl-file-delete x)\n(princ "vl-file-delete")',
  "(princ)\r\n\u001a",
])("finds nothing in %s", (code) => expect(lint(code)).toEqual([]));

test("files named together see each other's definitions", () => {
  expect(summary("(shared 1)\n(shared)", { others: ["(defun shared (x) x)"] })).toEqual(["error error 2"]);
  expect(summary("(shared 1)", { others: ["(oops))\n(defun shared (x) x)"] })).toEqual([]);
});

test("AutoCAD LT had no AutoLISP before 2024", () => {
  expect(summary("(princ)", { target: "autocad-lt-2023" })).toEqual(["error version 1"]);
  expect(summary("(princ)", { target: "autocad-lt-2024" })).toEqual([]);
});

const ROUTINE = `(defun first-one (/ a)
  (princ))

(defun second-one (/ a b)
  (setq a (+ 1 2))
  (if (> a 1)
    (progn
      (setq b (* a 2))
      (princ "big")))
  (princ))

(defun third-one ()
  (princ "end"))
`;

test.each([
  ["(setq a (+ 1 2))", "(setq a (+ 1 2)", 5, "missing"],
  ["(setq b (* a 2))", "(setq b (* a 2)", 8, "missing"],
  ['(princ "big")))\n  (princ))', '(princ "big")))\n  (princ)', 4, "missing"],
  ["(setq a (+ 1 2))", "(setq a (+ 1 2)))", 5, "too many"],
  ["(setq b (* a 2))", "(setq b (* a 2)))", 8, "too many"],
  ['"big"', '"big', 9, "closing quote"],
  ["(* a 2)", "(* a .5)", 8, "0.5"],
  ["(+ 1 2)", "（+ 1 2）", 5, "（ (U+FF08) on line 5"],
  ['"big"', "“big”", 9, "“ (U+201C)"],
])("%s mistyped as %s is traced to line %i", (right, wrong, line, words) => {
  const [finding, ...rest] = lint(ROUTINE.replace(right, wrong));
  expect({ ...finding, rest }).toMatchObject({ kind: "syntax", severity: "error", line, rest: [] });
  expect(`${finding.message} ${finding.suggestion}`).toContain(words);
});

test.each([
  ["\r\n FAS4-FILE ; Do not change it!\r\n", "compiled file"],
  ["VRTLIB-1\u0001", "compiled application"],
  ["AutoCAD PROTECTED LISP file\r\n\u001a", "protected"],
])("%j is named for what it is", (text, words) => expect(lint(text)[0].message).toContain(words));

test("the command exits 1 for a fault, 3 for what cannot run here, and 0 for warnings", async () => {
  const files = {
    "a.lsp": "(helper)",
    "b.lsp": "(defun helper () (setq x (entlast)))",
    "c.lsp": '(vlisp-compile 1 "a")',
  };
  const cwd = folderWith(files);
  const [alone, together, lacking] = await Promise.all(
    [["a.lsp"], ["a.lsp", "b.lsp"], ["c.lsp"]].map((names) => cadproof(["lint", "--json", ...names], { cwd })),
  );
  expect([alone.code, together.code, lacking.code]).toEqual([1, 0, 3]);
  expect(together.json).toMatchObject({
    ok: true,
    files: [{ findings: [] }, { file: "b.lsp", findings: [{ kind: "state-leak", line: 1 }] }],
  });
});

test("ActiveX with no vl-load-com gets one warning, on AutoCAD alone", () => {
  const text = "(vlax-3d-point 1 2)\n(vlax-get-acad-object)";
  const kinds = (texts, target = "autocad-2014") =>
    lintFiles(
      texts.map((text, index) => ({ file: `${index}.lsp`, text })),
      { catalogue: wholeCatalogue, target: parseTarget(target) },
    )[0].findings.map(({ severity, kind, line }) => `${severity} ${kind} ${line}`);
  expect(kinds([text])).toEqual(["warning fragile 1"]);
  expect(kinds([text, "(vl-load-com)"])).toEqual([]);
  expect(kinds([text], "bricscad")).toEqual([]);
});

test.each([
  ['(defun c:a (/ *error*)\n(defun *error* (m) (command "_.U")))', ["error version 2"]],
  ['(defun undo ()\n(command "_.U"))\n(defun oops (m) (undo))\n(setq *error* oops)', ["error version 2"]],
  ['(defun c:a (/ *error*) (setq *error* (lambda (m)\n(command "_.U"))))', ["error version 2"]],
  ['(defun *error* (m) (command) (command-s "_.U") (vl-cmdf "_.U"))', []],
  ['(defun *error* (m) (if command-s (command-s "_.U") (command "_.U")))', []],
  ['(defun *error* (m) (command "_.U")) (*push-error-using-command*)', []],
  ['(defun *error* (m) (princ m)) (defun c:a () (command "_.U"))', []],
])("command inside *error*, from 2015: %s", (text, expected) => {
  const found = (target) =>
    lintFiles([{ file: "0.lsp", text }], { catalogue: wholeCatalogue, target: parseTarget(target) })[0]
      .findings.filter(({ kind }) => kind === "version")
      .map(({ severity, kind, line }) => `${severity} ${kind} ${line}`);
  expect(found("autocad-2015")).toEqual(expected);
  expect(found("autocad-2014")).toEqual([]);
});

test("a Common Lisp block comment is an error, even where it breaks the reading", () => {
  expect(summary("(princ)\n#| draws a door |#")).toEqual(["error dialect 2"]);
  expect(summary("#|\n1) a door\n|#")).toContain("error dialect 1");
  expect(summary('(princ "#| x |#") ; #|')).toEqual([]);
});
