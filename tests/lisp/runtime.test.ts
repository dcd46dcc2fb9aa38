import { describe, expect, test } from "vitest";
import { Unsupported } from "../../src/base/errors.ts";
import { Coverage } from "../../src/lisp/analysis/coverage.ts";
import { findingOf, traceOf } from "../../src/lisp/errors.ts";
import { errorOf, newRuntime } from "./support.ts";

const failure = (code, options?) => findingOf(errorOf(() => newRuntime(options).run(code)));

describe("errors", () => {
  test("carry the file, the line and the calls that led there", () => {
    const code = "(defun inner (x)\n  (car x))\n(defun outer ()\n  (mapcar 'inner '(nil 1)))\n(outer)";
    expect(traceOf(errorOf(() => newRuntime().run(code)))).toEqual({
      variables: { x: "1" },
      file: "main.lsp",
      line: 2,
      handled: false,
      stack: [
        { name: "INNER", file: "main.lsp", line: 2 },
        { name: "OUTER", file: "main.lsp", line: 4 },
        { name: "", file: "main.lsp", line: 5 },
      ],
    });
  });

  test("a malformed form is placed on its own line, and the forms before it have run", () => {
    const lisp = newRuntime();
    const error = errorOf(() => lisp.run("(setq a 1)\n(defun f ()\n  (if 1 2 3 4))"));
    expect(findingOf(error)).toMatchObject({ kind: "syntax", message: "syntax error", line: 3 });
    expect(lisp.run("(list a f)")).toBe("(1 nil)");
  });

  test("*error* runs once, sees the locals, and they are given back afterwards", () => {
    const lisp = newRuntime();
    lisp.run(
      "(setq a 1) (defun f (/ a *error*) (defun *error* (m) (princ (list m a))) (setq a 2) (foreach x '(1) (car x)))",
    );
    expect(traceOf(errorOf(() => lisp.run("(f)"))).handled).toBe(true);
    expect(lisp.host.output).toBe("(bad argument type: consp 1 2)");
    expect(lisp.run("(list a *error*)")).toBe("(1 nil)");
  });

  test("a failure inside *error* is reported beside the first error", () => {
    const lisp = newRuntime();
    expect(() => lisp.run("(defun *error* (m)\n (car 2))\n(exit)")).toThrow("quit / exit abort");
    expect(lisp.host.findings).toMatchObject([{ kind: "error", line: 2 }]);
  });

  test.each([
    ["(absent)", "unsupported"],
    ["(recent)", "version"],
    ["(forever)", "limit"],
    ["(while T)", "endless-loop"],
    ['(progn (setq s "x") (repeat 40 (setq s (strcat s s))))', "limit"],
  ])("neither *error* nor vl-catch-all-apply sees %s", (form, kind) => {
    const lisp = newRuntime();
    lisp.run('(defun *error* (m) (princ "seen")) (defun forever () (forever))');
    for (const code of [form, `(vl-catch-all-apply '(lambda () ${form}))`]) {
      expect(findingOf(errorOf(() => lisp.run(code))).kind).toBe(kind);
    }
    expect(lisp.host.output).toBe("");
    expect(lisp.run("(+ 1 2)")).toBe("3");
  });

  test("a made-up name gets AutoCAD's error, and code can test for a function that the target lacks", () => {
    expect(failure("(nosuch)")).toMatchObject({ kind: "unknown-function", message: "no function definition: NOSUCH" });
    expect(newRuntime().run("(if recent (recent) 0)")).toBe("0");
    expect(newRuntime({ target: "autocad-2025" }).run("(if recent (recent) 0)")).toBe("1");
  });
});

test("namespaces share compiled code and nothing else", () => {
  const code = "(defun bump () (setq n (1+ (cond (n) (0))))) (bump)";
  const [first, second] = [newRuntime(), newRuntime()];
  expect([first.run(code), first.run(code), second.run(code)]).toEqual(["1", "2", "1"]);
});

test("a snapshot shows leaks and can be gone back to", () => {
  const lisp = newRuntime();
  lisp.run("(setq kept 1) (defun f (/ own) (setq own 1 kept 2 stray 3) (defun helper () 1))");
  const before = lisp.snapshot();
  lisp.run("(f)");
  expect(lisp.leakedSince(before)).toEqual(["KEPT", "STRAY"]);
  lisp.restore(before);
  expect(lisp.run("(list kept stray helper (car '(5)))")).toBe("(1 nil nil 5)");
});

test("guessed built-ins are noted however they are called", () => {
  const lisp = newRuntime();
  lisp.run("(if nil (alloc 1) (apply 'hunch nil))");
  expect([...lisp.guessed]).toEqual(["hunch"]);
});

test("coverage adds up over runtimes", () => {
  const code =
    "(defun f (x)\n (if x\n  1\n  (cond ((null x) 2)\n   (T 3))))\n(defun g () (mapcar '(lambda (x) x) nil))";
  const coverage = new Coverage();
  const missed = (call) => {
    const lisp = newRuntime({ coverage });
    lisp.run(code);
    lisp.run(call, "call");
    return coverage.branches(code, "main.lsp").flatMap(({ taken, line, kind }) => (taken ? [] : `${line} ${kind}`));
  };
  expect(missed("(f 1)")).toEqual(["4 else", "4 clause", "5 clause", "6 function", "6 function"]);
  expect(missed("(f nil) (g)")).toEqual(["5 clause", "6 function"]);
});

test("names and strings that look like JavaScript stay data", () => {
  expect(newRuntime().run('(defun constructor (__proto__ }x`) (list __proto__ "`\\"*/")) (constructor 1 2)')).toBe(
    '(1 "`\\"*/")',
  );
});

describe("loops", () => {
  const timed = (code, milliseconds) => {
    const lisp = Object.assign(newRuntime(), { deadline: performance.now() + milliseconds });
    return findingOf(errorOf(() => lisp.run(code)));
  };

  test.each([
    ["(setq i 0)\n(while (< i 3) (princ (list 1.5)))", "same state"],
    ["(setq i 0)\n(while (/= i 7) (setq i (rem (+ i 2) 1000)))", "same state"],
    ["(setq l '(1) n 0)\n(while l (setq n (1+ n)) (tick))", "nothing in it changes"],
  ])("are proved endless with no deadline: %s", (code, reason) => {
    expect(failure(code)).toMatchObject({ kind: "endless-loop", line: 2, message: expect.stringContaining(reason) });
  });

  test.each([
    "(while (< (tick) 200000))",
    "(while (not (finished)) (tick))",
    "(defun next () (if (> (setq n (1+ n)) 200000) (setq done T))) (setq n 0) (while (not done) (next))",
    "(setq n 0) (while (not done) (set 'done (> (setq n (1+ n)) 200000)))",
    "(setq n 0) (vl-catch-all-apply '(lambda () (while T (/ 1 (- 200000 (setq n (1+ n)))))))",
  ])("that only look stuck run to their end: %s", (code) => {
    expect(newRuntime().run(`${code} 'ended`)).toBe("ENDED");
  });

  test("at the deadline, one that has passed its goal is endless and one that nears it is slow", () => {
    expect(timed("(setq x 0.0)\n(while (/= x 1.0) (setq x (+ x 0.3)))", 300)).toMatchObject({
      kind: "endless-loop",
      line: 2,
    });
    expect(timed("(setq x 0.0)\n(while (< x 1e15) (setq x (+ x 1)))", 50)).toMatchObject({ kind: "too-slow", line: 2 });
    expect(timed("(defun f (n) (if (> n 0) (+ (f (1- n)) (f (1- n))) 1)) (f 99)", 20).kind).toBe("too-slow");
  });
});

describe("files", () => {
  test("are written as Windows writes them, and read back", () => {
    const lisp = newRuntime();
    lisp.run('(setq f (open "a.txt" "w")) (write-line "café đ" f) (print 1 f)');
    expect(lisp.openFiles.size).toBe(1);
    lisp.run("(close f)");
    expect(lisp.host.contents.get("a.txt").toString("latin1")).toBe("café \\U+0111\r\n\r\n1 ");
    expect(() => lisp.run('(write-line "x" f)')).toThrow("stream is closed: #<FILE internal>");
    const read =
      '(setq f (open "a.txt" "r")) (list (read-char f) (strlen (read-line f)) (read-line f) (read-line f) (read-line f))';
    expect(lisp.run(read)).toBe('(99 11 "" "1 " nil)');
  });

  test("are copied, renamed, listed and deleted", () => {
    const lisp = newRuntime({ files: { "a.txt": "abc", "b.lsp": "" } });
    expect(lisp.run('(list (vl-file-copy "a.txt" "b.lsp") (vl-file-copy "a.txt" "c.TXT"))')).toBe("(nil 3)");
    expect(lisp.run('(vl-file-rename "a.txt" "d.txt") (vl-directory-files nil "*.txt" 1)')).toBe('("c.TXT" "d.txt")');
    expect(lisp.run('(list (vl-file-delete "d.txt") (findfile "d.txt") (vl-file-size "c.TXT"))')).toBe("(T nil 3)");
  });

  test("load gives the last value, and an error names the loaded file", () => {
    const files = {
      "good.lsp": "\ufeff(setq a 7)\r\n(* a 2)\r\n\u001a",
      "bad.lsp": "\n(car 1)",
      "made.fas": "\r\n FAS4-FILE",
    };
    expect(newRuntime({ files }).run('(load "good")')).toBe("14");
    expect(failure('(load "self")', { files: { "self.lsp": '(load "self")' } }).kind).toBe("limit");
    expect(failure('(load "bad")', { files })).toMatchObject({ file: "bad.lsp", line: 2 });
    expect(errorOf(() => newRuntime({ files }).run('(load "made" nil)'))).toBeInstanceOf(Unsupported);
  });
});

describe("strings before 2021", () => {
  const old = () => newRuntime({ target: "autocad-2014" });

  test("are bytes of the system's code page", () => {
    expect(old().run('(list (strlen "中国") (ascii "€") (chr 128))', "<input>")).toBe('(14 128 "€")');
    expect(newRuntime().run('(list (strlen "中国") (ascii "€"))')).toBe("(2 8364)");
    expect(failure('(open "a" "w" "utf8")', { target: "autocad-2014" }).kind).toBe("version");
  });

  test("in a Chinese file are GBK, and the halves of a character join again", () => {
    const code = `(setq s "客厅A" copy "" i 0)
      (repeat (strlen s) (setq copy (strcat copy (substr s (setq i (1+ i)) 1))))
      (list (strlen s) (substr s 3 2) copy (vl-string-search "A" s) (vl-list->string (vl-string->list s)))`;
    expect(old().run(code)).toBe('(5 "厅" "客厅A" 4 "客厅A")');
  });
});
