import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { blankDrawing, openDrawing } from "../../../src/storage/open.ts";
import { saveDrawing } from "../../../src/storage/save.ts";
import { cadproof } from "../../support/cli.ts";
import { folderWith } from "../../support/files.ts";

const POINT = `(entmake (list '(0 . "POINT") (cons 10 (getpoint "At: "))))`;

test("a run gives its value, output and changes", async () => {
  const { json } = await cadproof(["lisp", `${POINT} (princ "made") (list 1 2.0 "a")`, "--input", "3,4", "--json"]);
  expect(json).toMatchObject({ ok: true, value: '(1 2.0 "a")', output: "made", findings: [], changes: { added: 1 } });
});

test("an error has AutoCAD's text, the file, the line and the stack", async () => {
  const cwd = folderWith({ "a.lsp": "(defun half (x)\n  (/ x 2))\n(half nil)" });
  const { code, json } = await cadproof(["lisp", "a.lsp", "--json"], { cwd });
  expect(code).toBe(1);
  expect(json.error).toMatchObject({ message: "bad argument type: numberp: nil", file: "a.lsp", line: 2 });
  expect(json.error.stack.map(({ line }) => line)).toEqual([2, 3]);
});

test("17,500 calls can nest", async () => {
  const code = "(defun deep (n) (if (= n 0) 0 (1+ (car (mapcar 'deep (list (1- n))))))) (deep 17500)";
  expect((await cadproof(["lisp", code, "--json"])).json.value).toBe("17500");
});

test("--encoding decides, and the result names it", async () => {
  const cwd = folderWith({ "a.lsp": iconv.encode('"实时"', "gbk") });
  const { json } = await cadproof(["lisp", "--file", "a.lsp", "--encoding", "gbk", "--json"], { cwd });
  expect(json).toMatchObject({ value: '"实时"', encoding: "gbk" });
});

test("--save writes the drawing with a .bak, but not after an error", async () => {
  const path = join(folderWith(), "plan.dxf");
  await saveDrawing(blankDrawing(), path);
  copyFileSync(path, `${path}.original`);
  const run = (code) => cadproof(["lisp", code, "--input", "3,4", "--dwg", path, "--save"]);
  expect((await run(`${POINT} (oops)`)).code).toBe(1);
  expect(existsSync(`${path}.bak`)).toBe(false);
  expect((await run(POINT)).code).toBe(0);
  expect((await openDrawing(path)).entities().map(({ type }) => type)).toEqual(["POINT"]);
  expect(readFileSync(`${path}.bak`).equals(readFileSync(`${path}.original`))).toBe(true);
});

test("the REPL keeps its state over lines, prompts and errors", async () => {
  const { stdout } = await cadproof(["lisp"], { stdin: '(setq a\n  3)\n(oops)\n(* a (getint "n: "))\n4\n' });
  expect(stdout).toMatch(/^3\n; error: no function definition: OOPS\n[\s\S]*\n12\n$/);
});

test("a failed run says what the variables held, and which line made or changed each entity", async () => {
  const code = `(defun f (size / made)
    (setq made (entmakex '((0 . "CIRCLE") (10 0 0 0) (40 . 1.0))))
    (entmod (subst (cons 40 size) '(40 . 1.0) (entget made)))
    (strcat "size " size))
  (f 2.0)`;
  const { error, trace } = (await cadproof(["lisp", code, "--json"])).json;
  expect(error.variables).toEqual({ size: "2.0", made: `<Entity name: ${trace[0].handles[0].toLowerCase()}>` });
  expect(trace).toMatchObject([
    { line: 2, action: "add", type: "circle", count: 1 },
    { line: 3, action: "modify", type: "circle", count: 1 },
  ]);
});

test("a run names the guesses that it relied on", async () => {
  const [plain, typed, json, sure] = await Promise.all([
    cadproof(["lisp", "(arx)"]),
    cadproof(["lisp"], { stdin: "(arx)\n(+ 1 2)\n" }),
    cadproof(["lisp", "(arx)", "--json"]),
    cadproof(["lisp", "(+ 1 2)", "--json"]),
  ]);
  expect(plain.stderr).toContain("not a recorded fact, for: arx.");
  expect(typed.stdout).toMatch(/for: arx\.\n3\n$/);
  expect([json.json.guessed, sure.json.guessed]).toEqual([["arx"], undefined]);
});
