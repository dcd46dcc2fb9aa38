import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { afterAll, describe, expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CLI } from "../../support/cli.ts";
import { folderWith } from "../../support/files.ts";
import { startLanguageServer } from "../../support/language-client.ts";

const CHINESE =
  ';; 计算房间的面积，并且把结果写到图纸上\r\n(defun 面积 (w h) (princ "面积已经计算完成") (twice (* w h)))\r\n';
const GBK = iconv.encode(CHINESE, "gbk");
const folder = folderWith({
  "lib/math.LSP": ";; Doubles a number.\n(defun twice (n) (* 2 n))\n",
  "uses.lsp": "(defun c:use () (later 1))\n",
  "房间.lsp": GBK,
});
const server = await startLanguageServer(CLI, folder, { initializationOptions: { target: "autocad-2010" } });
afterAll(async () => expect(await server.stop()).toBe(0));

const edited = (text, edits) => TextDocument.applyEdits(TextDocument.create("", "", 0, text), edits);

/** Types a text whose `‸` is the cursor, and asks about that place. */
async function ask(method, marked, params = {}) {
  const text = marked.replace("‸", "");
  await server.type("main.lsp", text);
  const position = TextDocument.create("", "", 0, text).positionAt(marked.indexOf("‸"));
  return server.connection.sendRequest(`textDocument/${method}`, {
    textDocument: { uri: server.uriOf("main.lsp") },
    position,
    range: { start: position, end: position },
    context: { includeDeclaration: true, diagnostics: [] },
    ...params,
  });
}

const summary = (diagnostics) => diagnostics.map(({ range, code }) => `${range.start.line + 1} ${code}`);

describe("diagnostics", () => {
  test("see the other files and the release, and underline the name", async () => {
    const found = await server.type("main.lsp", '(twice 1 2)\n(command-s "_.REGEN")\n  (twicee 1)');
    expect(summary(found)).toEqual(["1 error", "2 version", "3 unknown-function"]);
    expect(found[2].range).toEqual({ start: { line: 2, character: 3 }, end: { line: 2, character: 9 } });
  });

  test("of a file that is not open follow an edit elsewhere, and the disk", async () => {
    expect(summary(await server.diagnostics("uses.lsp"))).toEqual(["1 unknown-function"]);
    await server.type("main.lsp", "(defun later (a) a)");
    await server.diagnostics("uses.lsp", (found) => found.length === 0);
    writeFileSync(join(folder, "uses.lsp"), "(defun c:use () (later 1 2))\n");
    const changes = [{ uri: server.uriOf("uses.lsp"), type: 2 }];
    server.connection.sendNotification("workspace/didChangeWatchedFiles", { changes });
    expect(summary(await server.diagnostics("uses.lsp", (found) => found.length > 0))).toEqual(["1 error"]);
  });

  test.each([
    ["a missing bracket", "(defun a (x)\n  (if x (princ x)\n  (princ) (princ))"],
    ["a spare bracket", "(defun a (x)\n  (princ x))\n  (setq y (nope)))"],
    ["a missing quote", '(defun a (x)\n  (princ "x)\n  (princ))'],
  ])("go on after %s", async (_, broken) => {
    const found = await server.type("main.lsp", `${broken}\n(defun b ()\n  (strlen "s" (a 1) (nosuch)))`);
    expect(found.map(({ code }) => code)).toEqual(["syntax", "unknown-function"]);
    expect(found[1].range.start.line).toBe(4);
  });

  test("of a long file move with an edit, and see what it did to other forms", async () => {
    const filler = "(defun filler () (princ))\n".repeat(2000);
    await server.type("long.lsp", `(defun one (a) a)\n${filler}(one 1)\n(nosuch)\n`);
    const place = { line: 0, character: 13 };
    const found = await server.type("long.lsp", "\n b", { start: place, end: place });
    expect(summary(found).sort()).toEqual(["2003 error", "2004 unknown-function"]);
  });

  test("know the functions that a task's checks may call, and only there", async () => {
    expect(await server.type("main.lsp", '(defun v:after () (vcheck "one" 1 1))')).toEqual([]);
    expect(summary(await server.type("main.lsp", '(defun f () (vcheck "one" 1 1))'))).toEqual(["1 unknown-function"]);
  });

  test("follow a change of release", async () => {
    await server.type("main.lsp", '(command-s "_.REGEN")');
    const settings = { cadproof: { target: "autocad-2026" } };
    server.connection.sendNotification("workspace/didChangeConfiguration", { settings });
    expect(await server.diagnostics("main.lsp", (found) => found.length === 0)).toEqual([]);
  });
});

test.each([
  ["(defun f (/ total) (setq total (twi‸", "twice"],
  ["(defun f (count / total)\n  (princ to‸", "total"],
  ["(vla-get-textstr‸)", "vla-get-textstring"],
  ['(defun f ()\n  (command "_.circ‸', "CIRCLE"],
  ['(getvar "osmod‸")', "OSMODE"],
  ["(setvar 'cmdech‸ 0)", "CMDECHO"],
  ["(vlax-get x 'radiu‸)", "radius"],
  ["(vlax-invoke x 'offse‸)", "offset"],
])("%s completes to %s", async (text, label) => {
  const [first] = (await ask("completion", text)).items;
  expect(first.label).toBe(label);
  expect(edited(text.replace("‸", ""), [first.textEdit])).toBe(text.replace(/[\w-]*‸/, label));
});

test.each(["; (twi‸", '(princ "twi‸")'])("%s completes to nothing", async (text) => {
  expect((await ask("completion", text)).items).toEqual([]);
});

test.each([
  ['(defun f ()\n  (substr "abc" ‸', "start"],
  ["(twice ‸)", "n"],
  ["(polar p '(1 ‸) 2)", "radians"],
  ['(command "_.circle" p ‸)', "radius"],
  ["(vla-addcircle space ‸)", "center"],
])("the parameter at %s is %s", async (text, parameter) => {
  const { signatures, activeParameter } = await ask("signatureHelp", text);
  expect(signatures[0].label.slice(...signatures[0].parameters[activeParameter].label)).toBe(parameter);
});

test.each([
  ["(cdr (assoc ‸8 data))", "Layer name"],
  ['(entmake \'((0 . "CIRCLE") (4‸0 . 2.0)))', "CIRCLE: radius"],
  ['(entmake (list (cons 0 "TEXT") (cons 4‸0 2.0)))', "TEXT: height"],
  ["(tw‸ice 2)", "Doubles a number."],
  ['(getvar "DWG‸NAME")', "Read-only"],
  ["(vla-get-rad‸ius c)", "(vla-get-radius object)"],
])("hovering over %s says %s", async (text, expected) => {
  expect((await ask("hover", text)).contents.value).toContain(expected);
});

test("a number that is no group code has no hover", async () => {
  expect(await ask("hover", "(+ ‸8 1)")).toBeNull();
});

test("definitions, references and symbols reach other files, past a missing bracket", async () => {
  const text = "(defun a ()\n  (if (\n(defun b (x) (tw‸ice x))";
  const [definition] = await ask("definition", text);
  expect([definition.uri, definition.range.start.line]).toEqual([server.uriOf("lib/math.LSP"), 1]);
  expect(await ask("references", text)).toHaveLength(3);
  expect((await ask("documentSymbol", text)).map(({ name }) => name)).toEqual(["a", "b"]);
  expect((await server.connection.sendRequest("workspace/symbol", { query: "面" }))[0].name).toBe("面积");
});

describe("rename", () => {
  const renamed = async (text, newName) =>
    edited(text.replace("‸", ""), (await ask("rename", text, { newName })).changes[server.uriOf("main.lsp")]);

  test.each([
    ["(defun a (‸x) X) (defun b (x) x)", "(defun a (new) new) (defun b (x) x)"],
    ["(defun a (/ ‸x) (b)) (defun b () x) (defun c (x) x)", "(defun a (/ new) (b)) (defun b () new) (defun c (x) x)"],
    ["(defun a (x) (foreach ‸x x (princ x)))", "(defun a (x) (foreach new x (princ new)))"],
    ['(defun a (‸str) (= (type str) \'STR) "str")', '(defun a (new) (= (type new) \'STR) "str")'],
    ["(defun a (o ‸lo) (vla-getboundingbox o 'lo 'hi))", "(defun a (o new) (vla-getboundingbox o 'new 'hi))"],
    ["(defun a (o ‸layer) (vlax-put o 'layer layer))", "(defun a (o new) (vlax-put o 'layer new))"],
    ['(defun ‸ok () 1) (action_tile "ok" "(ok \\"ok\\")")', '(defun new () 1) (action_tile "ok" "(new \\"ok\\")")'],
    ["(defun ‸f (n) n) (mapcar 'f nil)", "(defun new (n) n) (mapcar 'new nil)"],
  ])("%s", async (text, expected) => expect(await renamed(text, "new")).toBe(expected));

  test.each([
    ["(‸car x)", "first-of", /built in/],
    ["(defun a (‸x y) y)", "y", /in use/],
    ["(defun a (‸x) x)", "two words", /not a name/],
    ["(defun ‸a () 1)", "twice", /in use/],
  ])("refuses %s to %s", (text, newName, reason) => expect(renamed(text, newName)).rejects.toThrow(reason));
});

test.each([
  ["(defun f () (setq ‸a 1 b 2))", "(defun f (/ a b) (setq a 1 b 2))"],
  ["(defun f (x) (setq ‸a x))", "(defun f (x / a) (setq a x))"],
  ["(defun f (x / y) (setq ‸a x))", "(defun f (x / y a) (setq a x))"],
  ["(‸twicee 1)", "(twice 1)"],
  [";; F.\n(defun f (o) (‸vla-delete o))", "(vl-load-com)\n;; F.\n(defun f (o) (vla-delete o))"],
  ['（‸princ "（好）"）', '(princ "（好）")'],
])("the quick fix for %s", async (text, expected) => {
  const [{ edit }] = await ask("codeAction", text);
  expect(edited(text.replace("‸", ""), edit.changes[server.uriOf("main.lsp")])).toBe(expected);
});

test("formatting indents, and leaves an unbalanced file alone", async () => {
  const text = "(defun f ()\r\n(princ))\r\n";
  expect(edited(text, await ask("formatting", `‸${text}`))).toBe("(defun f ()\r\n  (princ))\r\n");
  expect(await ask("formatting", "‸(defun f ()\n(princ)")).toEqual([]);
});

test("a GBK file is read as GBK, and gets no edits while the editor misreads it", async () => {
  const uri = server.uriOf("房间.lsp");
  const { changes } = await ask("rename", "(‸twice 1)", { newName: "double" });
  expect(edited(CHINESE, changes[uri])).toBe(CHINESE.replace("twice", "double"));
  expect(await server.connection.sendRequest("cadproof/encoding", { uri })).toMatch(/GB|936/i);
  expect((await server.type("房间.lsp", GBK.toString("utf8")))[0].code).toBe("encoding");
  await expect(ask("rename", "(‸twice 1)", { newName: "double" })).rejects.toThrow(/Reopen/);
  expect(readFileSync(join(folder, "房间.lsp"))).toEqual(GBK);
});
