import { expect, test } from "vitest";
import { catalogue } from "../../src/autocad/catalogue.ts";
import { inLanguage } from "../../src/base/messages/messages.ts";
import { namedChanges } from "../../src/drawing/diff/changes.ts";
import { parseSource } from "../../src/lisp/syntax/reader.ts";
import { blankDrawing } from "../../src/storage/open.ts";
import { kindsOf, newSession } from "./support.ts";

const LINE = `(setq e (entmakex '((0 . "LINE") (8 . "WALL") (10 0 0 0) (11 5 0 0))))`;

test("an empty selection names the clause that emptied it, and what was there", () => {
  const session = newSession();
  session.run(`${LINE}\n(if (ssget "_X" '((0 . "LINE") (8 . "WALLS") (62 . 1))) 1)`);
  expect(session.findings).toMatchObject([{ kind: "empty-selection", severity: "warning", file: "main.lsp", line: 2 }]);
  expect(session.findings[0].message).toContain(
    '(8 . "WALLS") matched none of the 1 entity left by (0 . "LINE"). Their group 8 has "WALL".',
  );
});

test.each([
  [`(setq ss (ssget "_X" '((0 . "ARC"))))`, ["empty-selection", "silent-failure"]],
  [`(entmod (list (cons -1 e) '(6 . "DASHED")))`, ["silent-failure"]],
  [`(if (entmod (list (cons -1 e) '(6 . "DASHED"))) 1)`, []],
  [`(entmake '((0 . "CIRCLE")))`, ["silent-failure"]],
  [`(entmake '((0 . "POLYLINE")))`, ["silent-failure"]],
  [`(dictadd e "A" e)`, ["silent-failure"]],
  [
    `(repeat 2 (regapp "A") (entmake '((0 . "LAYER") (100 . "AcDbSymbolTableRecord") (100 . "AcDbLayerTableRecord") (2 . "WALL") (70 . 0))))`,
    [],
  ],
  [`(repeat 500 (entmod nil))`, ["silent-failure"]],
])("%s", (code, kinds) => {
  const session = newSession();
  session.run(`${LINE} ${code} (princ)`);
  session.finish();
  expect(kindsOf(session)).toEqual(kinds);
});

test("a selection that could have met dropped objects is unsupported", () => {
  const kinds = (filter) => {
    const drawing = Object.assign(blankDrawing(), { dropped: [{ type: "3DSOLID", count: 2, isEntity: true }] });
    const session = newSession({ drawing });
    session.run(`${LINE} (ssget "_X" '${filter})`);
    return kindsOf(session);
  };
  expect(kinds('((8 . "WALL"))')).toEqual(["unsupported"]);
  expect(kinds('((-4 . "<NOT") (0 . "ARC") (-4 . "NOT>"))')).toEqual(["unsupported"]);
  expect(kinds('((0 . "LINE"))')).toEqual([]);
});

test("a read-only drawing can be queried, and no write to it can be caught", () => {
  const session = newSession({ inputs: ["1,1", ""] });
  session.run(LINE);
  session.drawing.journal.readOnly = true;
  expect(session.run('(list (sslength (ssget "_X")) (getpoint) (entsel))')).toBe("(1 (1.0 1.0 0.0) nil)");
  for (const call of ["'entdel (list e)", `'setvar '("OSMODE" 1)`, `'regapp '("A")`]) {
    expect(() => session.run(`(vl-catch-all-apply ${call})`)).toThrow("read-only");
  }
});

test("what is put back as it was is no change", () => {
  const session = newSession();
  session.run(`(setq e (entmakex '((0 . "TEXT") (10 0 0 0) (40 . 1.0) (1 . "a") (50 . 0.5235987755982988))))`);
  const mark = session.drawing.journal.mark();
  session.run(`(entmod (entget e))
    (foreach pair '(("OSMODE" 0) ("CECOLOR" "3") ("ANGBASE" 1.0) ("SNAPMODE" 1) ("CTAB" "Layout1") ("DIMDSEP" "."))
      (setq old (getvar (car pair))) (apply 'setvar pair) (setvar (car pair) old))`);
  expect(session.drawing.journal.changesSince(mark)).toEqual([]);
});

test("renaming the model tab is an error that Lisp can catch", () => {
  const model = `(vla-item (vla-get-layouts (vla-get-activedocument (vlax-get-acad-object))) "Model")`;
  expect(newSession().run(`(vl-catch-all-error-p (vl-catch-all-apply 'vla-put-name (list ${model} "A")))`)).toBe("T");
});

test("a real name that the engine lacks is unsupported, and a made-up one is AutoCAD's error", () => {
  expect(() => newSession().run("(vl-catch-all-apply 'tablet '(0))")).toThrow("unsupported");
  expect(() => newSession().run('(getvar "VSFACESTYLE")')).toThrow("unsupported");
  expect(() => newSession().run("(entmodify nil)")).toThrow("no function definition: ENTMODIFY");
  expect(catalogue.builtin("vla-put-layer")).toBeDefined();
  expect(catalogue.builtin("vla-put-nonsense")).toBeUndefined();
});

test("the target decides which functions and variables exist", () => {
  const variables = '(mapcar \'getvar \'("ACADVER" "PROGRAM" "LISPSYS"))';
  expect(newSession({ target: "autocad-2014" }).run(variables)).toBe('("19.1s (LMS Tech)" "acad" nil)');
  expect(newSession({ target: "autocad-lt-2024" }).run(variables)).toBe('("24.3s (LMS Tech)" "acadlt" 1)');
  expect(() => newSession({ target: "autocad-mac-2024" }).run("(vlr-command-reactor nil nil)")).toThrow(
    "only on Windows",
  );
  expect(() => newSession({ target: "autocad-lt-2024" }).run('(acet-str-format "a")')).toThrow("no Express Tools");
});

test("a dictionary that AutoCAD would have added on opening is there, or is not said to be missing", () => {
  const { run, drawing } = newSession();
  const mark = drawing.journal.mark();
  expect(run('(cdr (assoc 3 (dictsearch (namedobjdict) "acad_scalelist")))')).toBe('"A0"');
  expect(namedChanges(drawing, mark)).toEqual([]);
  expect(() => newSession().run('(dictsearch (namedobjdict) "acad_visualstyle")')).toThrow("unsupported");
});

test("findings and suggestions are in the user's language, and what Lisp can see stays AutoCAD's", () => {
  const session = newSession();
  const [prompt, caught] = inLanguage("zh", () => [
    session.run('(command "_.-LAYER" "_Set" "墙" "") (getvar "LASTPROMPT")'),
    session.run("(entmake '((0 . \"VERTEX\"))) (vl-catch-all-error-message (vl-catch-all-apply 'car '(1)))"),
  ]);
  expect(prompt).toBe('"Cannot find layer \\"墙\\"."');
  expect(caught).toBe('"bad argument type: consp 1"');
  expect(session.findings.map(({ message }) => message)).toEqual([
    "-LAYER: 找不到图层“墙”。",
    "对 VERTEX 的 entmake 返回了 nil：VERTEX 必须跟在它的 POLYLINE 之后。",
  ]);
  const advice = (language) => inLanguage(language, () => parseSource("(a", "a.lsp").fault.suggestion);
  expect([advice("en"), advice("zh")]).toEqual([expect.stringContaining("missing"), expect.stringContaining("缺少")]);
});
