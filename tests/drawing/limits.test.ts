import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decodeText, MAX_TEXT_BYTES } from "../../src/base/decode.ts";
import { MAX_DRAWING_BYTES } from "../../src/drawing/records/limits.ts";
import { MAX_BLOCK_NESTING, shapeOf } from "../../src/drawing/shapes/shape.ts";
import { openDrawing } from "../../src/storage/open.ts";
import { cadproof } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { dxfText, read } from "./support.ts";

test.each([
  ["0\nSECTION\n", MAX_DRAWING_BYTES],
  ["AC1032", MAX_DRAWING_BYTES],
])("a file past the size limit is refused (%#)", async (start, limit) => {
  const path = join(folderWith({ big: start }), "big");
  truncateSync(path, limit + 1);
  await expect(openDrawing(path)).rejects.toMatchObject({
    code: "limit",
    message: expect.stringContaining(`${limit}`),
  });
});

test("a text file past the size limit is refused", () => {
  expect(() => decodeText(new Uint8Array(MAX_TEXT_BYTES + 1))).toThrow(/limit for a text file/);
});

function insertShape(depth, insertGroups = "") {
  const block = (level) => `0|BLOCK|2|B${level}|${level ? `0|INSERT|2|B${level - 1}` : "0|LINE|11|1|21|1"}|0|ENDBLK|`;
  const sections = `0|SECTION|2|BLOCKS|${Array.from({ length: depth }, (_, level) => block(level)).join("")}0|ENDSEC|`;
  const drawing = read(dxfText(`0|INSERT|2|B${depth - 1}${insertGroups}`, { sections }));
  return shapeOf(drawing, drawing.entities()[0]);
}

test("blocks unfold up to their limits, and are refused past them", () => {
  expect(() => insertShape(MAX_BLOCK_NESTING + 1)).toThrow(/nested more than/);
  expect(insertShape(MAX_BLOCK_NESTING).curves).toHaveLength(1);
  expect(() => insertShape(1, "|70|30000|71|30000|44|1|45|1")).toThrow(/unfolds into more than/);
});

test("blocks that multiply are refused before they are unfolded", { timeout: 3000 }, () => {
  const content = (level) => (level ? `0|INSERT|2|B${level - 1}|50|7|`.repeat(5) : "0|CIRCLE|40|1|");
  const blocks = Array.from({ length: 30 }, (_, level) => `0|BLOCK|2|B${level}|${content(level)}0|ENDBLK|`);
  const drawing = read(dxfText("0|INSERT|2|B29", { sections: `0|SECTION|2|BLOCKS|${blocks.join("")}0|ENDSEC|` }));
  expect(() => shapeOf(drawing, drawing.entities()[0])).toThrow(/unfolds into more than/);
});

test("a drawing too large for memory is refused, and stays as it was", async () => {
  const content = dxfText(Array(200_000).fill("0|POINT|10|1|20|2").join("|"));
  const cwd = folderWith({ "a.dxf": content });
  const args = ["set", "point", "--prop", "color=1", "--force", "--dwg", "a.dxf", "--json"];
  const { json } = await cadproof(args, { cwd, env: { NODE_OPTIONS: "--max-old-space-size=128" } });
  expect(json.error).toMatchObject({ code: "limit", suggestion: expect.stringContaining("max-old-space-size") });
  expect(readFileSync(join(cwd, "a.dxf"), "utf8")).toBe(content);
});
