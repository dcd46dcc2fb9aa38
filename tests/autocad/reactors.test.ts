import { expect, test } from "vitest";
import { newSession } from "./support.ts";

const LOG =
  "(defun note (reactor args) (setq heard (append heard (list (list (vlr-current-reaction-name) (vlr-data reactor) args)))))";

test("a variable reactor fires until it is removed", () => {
  const session = newSession();
  session.run(`${LOG} (setq r (vlr-sysvar-reactor "mine" '((:vlr-sysVarChanged . note))))
    (setvar "OSMODE" 0) (vlr-remove r) (setvar "OSMODE" 1)`);
  expect(session.run("heard")).toBe('((:VLR-SYSVARCHANGED "mine" ("OSMODE" T)))');
  expect(session.run("(list (vlr-added-p r) (vlr-reactors) (vlr-add r) (vlr-remove-all :vlr-sysvar-reactor))")).toBe(
    "(nil nil #<VLR-SysVar-Reactor> ((:VLR-SYSVAR-REACTOR #<VLR-SysVar-Reactor>)))",
  );
});

test("a command reactor hears a command start, end and be cancelled", () => {
  const session = newSession();
  session.run(`${LOG} (vlr-command-reactor nil '((:vlr-commandWillStart . note) (:vlr-commandEnded . note) (:vlr-commandCancelled . note)))
    (command "_.POINT" "0,0" "_.LINE" "0,0") (command)`);
  expect(session.run("(mapcar '(lambda (event) (cons (car event) (last event))) heard)")).toBe(
    '((:VLR-COMMANDWILLSTART "POINT") (:VLR-COMMANDENDED "POINT") (:VLR-COMMANDWILLSTART "LINE") (:VLR-COMMANDCANCELLED "LINE"))',
  );
});

test("a database reactor hears of each kind of change, but not from another namespace", () => {
  const session = newSession();
  session.run(`${LOG} (vlr-acdb-reactor nil (mapcar '(lambda (event) (cons event 'note))
      '(:vlr-objectAppended :vlr-objectModified :vlr-objectErased :vlr-objectUnErased)))
    (setq e (entmakex '((0 . "POINT") (10 0 0 0)))) (entmod (list (cons -1 e) '(62 . 1))) (entdel e) (entdel e)`);
  session.createRuntime().evalText("(entdel (entlast))");
  expect(session.run("(mapcar 'car heard)")).toBe(
    "(:VLR-OBJECTAPPENDED :VLR-OBJECTMODIFIED :VLR-OBJECTERASED :VLR-OBJECTUNERASED)",
  );
});

test("an object reactor keeps a label in step with its circle", () => {
  const session = newSession();
  session.run(`(setq circle (vlax-ename->vla-object (entmakex '((0 . "CIRCLE") (10 0 0 0) (40 . 1.0))))
      label (vlax-ename->vla-object (entmakex '((0 . "TEXT") (10 0 0 0) (40 . 1.0) (1 . "")))))
    (defun relabel (owner reactor args) (vla-put-textstring (vlr-data reactor) (rtos (vla-get-radius owner) 2 0)))
    (vlr-object-reactor (list circle) label '((:vlr-modified . relabel)))`);
  expect(session.run("(vla-put-radius circle 5) (vla-get-textstring label)")).toBe('"5"');
  expect(session.run('(command "_.SCALE" (entnext) "" "0,0" 3) (vla-get-textstring label)')).toBe('"15"');
});

test("an event that would never be sent is unsupported, and a made-up one is an error", () => {
  const session = newSession();
  session.run(`(vlr-acdb-reactor nil '((:vlr-objectUnAppended . f))) (command "_.POINT" "0,0")`);
  expect(() => session.run('(command "_.U")')).toThrow("unsupported: the reactor event :VLR-OBJECTUNAPPENDED");
  expect(() => newSession().run("(vlr-command-reactor nil '((:vlr-done . f)))")).toThrow("Invalid reaction name");
});

test("an object reactor hears of a copy, with its name, and of new xdata", () => {
  const session = newSession();
  session.run(`(defun note (owner reactor args) (setq heard (cons (cons (vlr-current-reaction-name) args) heard)))
    (regapp "MINE") (setq e (entmakex '((0 . "POINT") (10 0 0 0))))
    (vlr-object-reactor (list (vlax-ename->vla-object e)) nil '((:vlr-copied . note) (:vlr-modifiedXData . note)))
    (command "_.COPY" e "" "0,0" "5,5") (entmod (list (cons -1 e) '(62 . 1)))
    (entmod (list (cons -1 e) '(-3 ("MINE" (1070 . 1)))))`);
  expect(session.run("heard")).toBe(`((:VLR-MODIFIEDXDATA) (:VLR-COPIED ${session.run("(entlast)")}))`);
});

test("reactors hear a call start, a save, and Esc", () => {
  const session = newSession({ inputs: [{ cancel: true }] });
  session.run(`${LOG} (vlr-editor-reactor nil (mapcar '(lambda (event) (cons event 'note))
    '(:vlr-lispWillStart :vlr-beginSave :vlr-saveComplete :vlr-lispEnded :vlr-lispCancelled)))`);
  expect(() => session.run('(command "_.QSAVE") (getint)')).toThrow("Function cancelled");
  session.finish();
  expect(session.run("(mapcar 'car heard)")).toBe(
    "(:VLR-LISPWILLSTART :VLR-BEGINSAVE :VLR-SAVECOMPLETE :VLR-LISPCANCELLED :VLR-LISPWILLSTART)",
  );
});

test("a reactor cannot edit the object that called it, but can edit another", () => {
  const run = (target) => {
    const session = newSession();
    session.run(`(vl-load-com) (defun circle () (vlax-ename->vla-object (entmakex '((0 . "CIRCLE") (10 0 0 0) (40 . 1.0)))))
      (setq own (circle) other (circle))
      (defun paint (o r args) (setq result (vl-catch-all-apply 'vla-put-color (list ${target} 1))))
      (vlr-object-reactor (list own) nil '((:vlr-modified . paint))) (vla-put-radius own 2.0)`);
    return session.run(`(list (if result (vl-catch-all-error-message result)) (vla-get-color ${target}))`);
  };
  expect(run("own")).toBe('("Automation Error. Object was open for read" 256)');
  expect(run("other")).toBe("(nil 1)");
});
