// Files as people have them, through the command line.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { getProp } from "../../src/drawing/objects/index.ts";
import { select } from "../../src/drawing/selectors/index.ts";
import { writeDwg } from "../../src/storage/dwg/write.ts";
import { blankDrawing, readDrawing } from "../../src/storage/open.ts";
import { dxfText, textTags } from "../drawing/support.ts";
import { cadproof } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";

const NAME = "一层 平面.DXF";
const text = (value) => `0|TEXT|5|2A|8|0|1|${value}|10|1|20|2|40|2.5`;
const chinese = (entities, sections) => dxfText(entities, { version: "AC1018", codePage: "ANSI_936", sections });
const gbk = (content) => iconv.encode(content, "gbk");

/** Runs one batch on the file, and gives each item's result with the file's bytes afterwards. */
async function batch(content, items) {
  const cwd = folderWith({
    [NAME]: content,
    "批 量.JSON": `\ufeff${JSON.stringify(items, null, 1).replaceAll("\n", "\r\n")}`,
  });
  const { json } = await cadproof(["batch", "--input", "批 量.JSON", "--dwg", NAME, "--json"], { cwd });
  expect(json).toMatchObject({ ok: true });
  return { results: json.items, saved: readFileSync(join(cwd, NAME)), cwd };
}

function dwg() {
  const drawing = blankDrawing();
  drawing.add("TEXT", textTags("客厅"));
  return writeDwg(drawing).bytes;
}

test.each([
  ["GBK and CRLF", () => gbk(chinese(text("客厅")).replaceAll("\n", "\r\n")), "客厅"],
  ["a BOM", () => `\ufeff${dxfText(text("客厅"), { version: "AC1027" })}`, "客厅"],
  ["UTF-8 declared as GBK", () => chinese(text("客厅")), "客厅"],
  ["UTF-8 declared as CP1251", () => dxfText(text("Кухня"), { codePage: "ANSI_1251" }), "Кухня"],
  ["\\M+5 escapes", () => dxfText(text("\\M+5BFCD\\M+5CCFC")), "客厅"],
  ["a stray line break after the text", () => gbk(chinese(text("客厅|"))), "客厅"],
  ["a POLYLINE with no VERTEX", () => gbk(chinese(`0|POLYLINE|8|0|66|1|0|SEQEND|${text("客厅")}`)), "客厅"],
  ["duplicate and missing handles", () => gbk(chinese(`0|POINT|5|2A|0|POINT|${text("客厅")}`)), "客厅"],
  ["a DWG inside", dwg, "客厅"],
])("a .DXF with %s is edited like a clean one", async (_name, content, value) => {
  const original = Buffer.from(content());
  const { saved } = await batch(original, [{ command: "set", selector: `text[text~=${value}]`, props: { height: 9 } }]);
  const drawing = await readDrawing(saved, NAME);
  const shown = (record) => ["text", "height"].map((prop) => getProp(drawing, record, prop));
  expect(select(drawing, "text").map(shown)).toEqual([[value, 9]]);
  expect(saved.subarray(0, 6)).toEqual(original.subarray(0, 6));
});

test("Tianzheng entities are kept, counted and named, and a window cannot prove that it missed them", async () => {
  const wall = "0|TCH_WALL|5|2B|8|WALL|310|00FF";
  const items = [{ command: "set", path: "2A", props: { height: 9 } }];
  const { saved, cwd } = await batch(chinese(`${text("hall")}|${wall}`), items);
  expect(saved.toString()).toContain(wall.replaceAll("|", "\n"));
  const run = async (...args) => (await cadproof([...args, "--dwg", NAME, "--json"], { cwd })).json;
  expect((await run("stats")).unreadable).toEqual([{ type: "TCH_WALL", count: 1, application: "Tianzheng" }]);
  const { findings } = await run("lisp", `(ssget "_C" '(0 0) '(5 5) '((0 . "TEXT")))\n(ssget "_C" '(0 0) '(5 5))`);
  expect(findings.filter(({ kind }) => kind === "unsupported")).toMatchObject([
    { line: 2, message: expect.stringContaining("TCH_WALL") },
  ]);
});

test("a block that contains itself is named, and the rest is drawn", async () => {
  const sections =
    "0|SECTION|2|BLOCKS|0|BLOCK|2|A|0|LINE|10|0|20|0|11|3|21|4|0|INSERT|2|A|10|1|20|1|0|ENDBLK|0|ENDSEC|";
  const cwd = folderWith({ [NAME]: chinese("0|INSERT|2|A|10|0|20|0", sections) });
  const run = async (...args) => (await cadproof([...args, "--dwg", NAME], { cwd })).stdout;
  expect(await run("status")).toContain("contain themselves, or a block that does: A");
  expect(await run("view", "capture", "--prop", "output=a.svg")).toContain("block A inside itself");
});

test("a .LSP with a BOM, CRLF and a final Ctrl-Z runs like a clean one", async () => {
  const cwd = folderWith({ "改 字.LSP": '\ufeff;; 说明\r\n(strcat "客" "厅")\r\n\x1a' });
  expect((await cadproof(["lisp", "--file", "改 字.LSP", "--json"], { cwd })).json.value).toBe('"客厅"');
});

test.each([
  ["(setq a 1)\n(princ （1+ a）)", "（ (U+FF08) on line 2"],
  ["(setq a 1)\n\n(princ “客厅”)", "“ (U+201C) on line 3"],
])("full-width punctuation in Lisp is named with its line (%#)", async (code, message) => {
  const cwd = folderWith({ "a.lsp": code });
  expect((await cadproof(["lisp", "--file", "a.lsp", "--json"], { cwd })).json.error.message).toContain(message);
});
