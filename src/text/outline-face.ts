import type * as Fontkit from "fontkit";
import { requireModule } from "../base/package.ts";
import ARIMO_SIZES from "./arimo-sizes.json" with { type: "json" };
import { type Face, pathNumber, remembered } from "./glyph.ts";

const PATH_LETTERS = { moveTo: "M", lineTo: "L", quadraticCurveTo: "Q", bezierCurveTo: "C", closePath: "Z" };
const USUAL_CAP_HEIGHT = 0.72;
/** The stroke that thickens the bundled Chinese font, which opens at its thinnest weight, to match the Latin font. */
const CHINESE_EMBOLDEN = 0.045;

/** The height of Arimo's capitals, in font units. It has Arial's widths but lower capitals, and CAD sizes text by capitals. */
const ARIMO_CAP_HEIGHT = 1409;
const ARIMO_TO_ARIAL = ARIMO_CAP_HEIGHT / 1466;

interface Adjustment {
  embolden?: number;
  widthScale?: number;
}

export function outlineFace(file: string, { embolden = 0, widthScale = 1 }: Adjustment = {}): Face {
  const opened = (requireModule("fontkit") as typeof Fontkit).openSync(file);
  const font = "fonts" in opened ? opened.fonts[0]! : opened;
  const capHeight = font["OS/2"]?.capHeight || font.unitsPerEm * USUAL_CAP_HEIGHT;
  const scaled = (value: number, index = 0) => (value / capHeight) * (index % 2 ? 1 : widthScale);
  return remembered((character) => {
    const code = character.codePointAt(0)!;
    if (!font.hasGlyphForCodePoint(code)) return undefined;
    const { path, advanceWidth } = font.glyphForCodePoint(code);
    const { minX, minY, maxX, maxY } = path.bbox;
    const steps = path.commands.map(
      ({ command, args }) => PATH_LETTERS[command] + args.map(scaled).map(pathNumber).join(" "),
    );
    return {
      advance: scaled(advanceWidth),
      path: steps.join(""),
      filled: true,
      embolden,
      ink: steps.length ? [scaled(minX), scaled(minY, 1), scaled(maxX), scaled(maxY, 1)] : undefined,
    };
  });
}

/** Loads a font from a Fontsource package, which has one file for each range of characters. Only those in use are opened. */
function packagedFace(name: string, fileOf: (subset: string) => string, adjustment: Adjustment): Face {
  let ranges: { subset: string; first: number; last: number }[] | undefined;
  const open = remembered((subset) =>
    outlineFace(requireModule.resolve(`${name}/files/${fileOf(subset)}`), adjustment),
  );
  return remembered((character) => {
    ranges ??= Object.entries(requireModule(`${name}/unicode.json`) as Record<string, string>)
      .reverse()
      .flatMap(([subset, list]) =>
        list.split(",").map((range) => {
          const ends = range.slice(2).split("-");
          const [first = 0, last = first] = ends.map((hex) => Number.parseInt(hex, 16));
          return { subset: subset.replace(/[[\]]/g, ""), first, last };
        }),
      );
    const code = character.codePointAt(0)!;
    for (const { subset, first, last } of ranges) {
      const glyph = code >= first && code <= last ? open(subset)(character) : undefined;
      if (glyph) return glyph;
    }
    return undefined;
  });
}

/** Returns the bundled Arimo font. Common characters are measured from a table, since opening the font is slow. */
function arimo(weight: 400 | 700): Face {
  const fileOf = (subset: string) => `arimo-${subset}-${weight}-normal.woff`;
  const fromFile = packagedFace("@fontsource/arimo", fileOf, { widthScale: ARIMO_TO_ARIAL });
  const sizes: Record<string, number[]> = ARIMO_SIZES[weight];
  const up = (value = 0) => value / ARIMO_CAP_HEIGHT;
  const across = (value = 0) => up(value) * ARIMO_TO_ARIAL;
  return remembered((character) => {
    const [advance, left, bottom, right, top] = sizes[character] ?? [];
    if (advance === undefined) return fromFile(character);
    return {
      advance: across(advance),
      get path() {
        return fromFile(character)!.path;
      },
      filled: true,
      embolden: 0,
      ink: left === undefined ? undefined : [across(left), up(bottom), across(right), up(top)],
    };
  });
}

export const latinFace: Face = arimo(400);
export const boldLatinFace: Face = arimo(700);
export const chineseFace: Face = packagedFace(
  "@fontsource-variable/noto-sans-sc",
  (subset) => `noto-sans-sc-${subset}-wght-normal.woff2`,
  { embolden: CHINESE_EMBOLDEN },
);
