import { describe, expect, test } from "vitest";
import { requireModule } from "../../src/base/package.ts";
import SIZES from "../../src/text/arimo-sizes.json" with { type: "json" };
import { Fonts } from "../../src/text/fonts.ts";
import { layoutText } from "../../src/text/layout.ts";
import { layoutMText } from "../../src/text/mtext-layout.ts";
import { parseMText } from "../../src/text/mtext-parse.ts";
import { boldLatinFace, latinFace, outlineFace } from "../../src/text/outline-face.ts";
import { escapeMText, plainText } from "../../src/text/plain.ts";
import { folderWith } from "../support/files.ts";
import { shxFile } from "../support/shx.ts";

const styleOf = (name, bigFont) => ({ font: { name, bigFont }, widthFactor: 1, oblique: 0 });

describe("plain text", () => {
  test.each([
    ["{\\fSimSun|b1|i0|c134;客}\\C1;厅", "客厅"],
    ["\\pxqc;\\A1;one\\Ptwo\\~three", "one\ntwo three"],
    ["%%c20 %%P0.5 45%%d 100%%% 7%%", "Ø20 ±0.5 45° 100% 7%%"],
    ["1{\\H0.7x;\\S1#2;} m\\S2^ ;", "11/2 m2"],
    ["\\U+4E2D\\M+5CEC4", "中文"],
    ["\\M+19195\\M+2A4A4\\M+3B0A1\\M+48861", "装中가\\M+48861"],
    ["a\\\\P \\{b\\} x^2 \\z", "a\\P {b} x^2 \\z"],
    ["\\Lunder\\l}", "under"],
  ])("MTEXT %s", (content, expected) => expect(plainText(content)).toBe(expected));

  test("single-line text has no braces or paragraphs", () => {
    expect(plainText("%%uC:\\Plans\\{a}%%u %%176", "text")).toBe("C:\\Plans\\{a} °");
  });

  test("escaping survives reading", () => {
    expect(plainText(escapeMText("C:\\Plans\n{a}"))).toBe("C:\\Plans\n{a}");
  });

  test("relative heights multiply and end with their group", () => {
    expect(parseMText("{\\H2x;a{\\H0.25x;b}c}d", 10).map((token) => token.format.height)).toEqual([20, 5, 20, 10]);
  });
});

describe("layout", () => {
  test("capitals are as tall as the text height, and widths are Arial's", () => {
    const { extents, advance } = layoutText("HH", 10);
    expect(extents[1]).toBe(0);
    expect(extents[3]).toBeCloseTo(10);
    expect(advance).toBeCloseTo((2 * 7.22) / 0.716, 0);
  });

  test("MTEXT wraps between words, and between Chinese characters", () => {
    const depth = (content, width) => -layoutMText({ content, height: 3, width }).extents[1];
    expect(depth("one two three", 0)).toBeCloseTo(3);
    expect(depth("one two three", 10)).toBeCloseTo(13);
    expect(depth("unbreakable", 5)).toBeCloseTo(3);
    expect(depth("客厅卧室", 9)).toBeCloseTo(8);
  });

  test("the attachment point places the box", () => {
    const [left, bottom, right, top] = layoutMText({ content: "a\\Pbcd", height: 3, attachment: 5 }).extents;
    expect(left).toBeCloseTo(-right);
    expect([bottom, top]).toEqual([-4, 4]);
  });
});

describe("fonts", () => {
  const upright = [1, 8, 0, 8, 2, 8, 6, 248, 0];
  const folder = () =>
    folderWith({
      "Mine.SHX": shxFile("shapes", [
        [0, [8, 2, 0, 0]],
        [73, upright],
      ]),
      "big.shx": shxFile("bigfont", [
        [0, [8, 0, 0, 0]],
        [0xd6d0, upright],
      ]),
      "broken.shx": "not a font",
    });

  test("the user's SHX and big fonts load from a folder", () => {
    const fonts = new Fonts([folder()]);
    const { glyphs, advance } = layoutText("I中", 4, styleOf("mine", "BIG.shx"), fonts);
    expect(glyphs.map(({ glyph }) => glyph.path)).toEqual(["M0 0L0 1", "M0 0L0 1"]);
    expect(advance).toBeCloseTo(6);
    expect(fonts.substitutions).toEqual([]);
  });

  test("a subshape's scale lasts, as gbcbig needs; arcs turn; vertical-only moves are skipped", () => {
    const shapes = [
      [0, [8, 0, 0, 0]],
      [0x8e, [3, 2, 0]],
      [0xd6d0, [7, 0x8e, 14, 8, 50, 50, 8, 0, 8, 12, 8, 0, 129, 10, 4, 0x42, 0]],
    ];
    const fonts = new Fonts([folderWith({ "big.shx": shxFile("bigfont", shapes) })]);
    const { extents, advance } = layoutText("中", 16, styleOf("txt", "big"), fonts);
    expect([...extents, advance].map((value) => Math.round(value * 100) / 100)).toEqual([0, 0, 12, 12, 12]);
  });

  test("a substitute for gbcbig is as narrow as that font", () => {
    const width = (bigFont) => layoutText("客厅", 10, styleOf("txt", bigFont)).advance;
    expect(width("gbcbig.shx") / width("hztxt.shx")).toBeCloseTo(0.72);
  });

  test("Roman numerals and rebar grades are not empty boxes", () => {
    const fonts = new Fonts();
    const { glyphs } = layoutText("Ⅲ%%130%%132", 4, styleOf("tssdeng.shx"), fonts);
    expect([glyphs.length, new Set(glyphs.map(({ glyph }) => glyph.path)).size]).toEqual([5, 3]);
    expect(fonts.substitutions.map(({ usedInstead }) => usedInstead)).toEqual(["Arimo", "the usual rebar signs"]);
  });

  test("missing and broken fonts are replaced and reported", () => {
    const fonts = new Fonts([folder()]);
    const { glyphs } = layoutText("A客", 4, styleOf("broken.shx", "hztxt.shx"), fonts);
    expect(glyphs.map(({ glyph }) => glyph.filled)).toEqual([true, true]);
    expect(fonts.substitutions).toEqual([
      { font: "broken.shx", usedInstead: "Arimo", reason: expect.stringContaining("cannot be read") },
      { font: "hztxt.shx", usedInstead: "Noto Sans SC", reason: "not in a font folder" },
    ]);
  });
});

test.each([
  [400, latinFace],
  [700, boldLatinFace],
])("the listed sizes of Arimo %i are those in its file", (weight, face) => {
  const file = requireModule.resolve(`@fontsource/arimo/files/arimo-latin-${weight}-normal.woff`);
  const fromFile = outlineFace(file, { widthScale: 1409 / 1466 });
  const characters = Object.keys(SIZES[weight]);
  expect(characters.map((character) => ({ ...face(character) }))).toEqual(characters.map(fromFile));
});
