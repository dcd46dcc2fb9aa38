import { existsSync, readdirSync } from "node:fs";
import { join, win32 } from "node:path";
import { orUndefined, UsageError } from "../base/errors.ts";
import { homePath } from "../base/home.ts";
import { messages } from "../base/messages/messages.ts";
import { FONT_FILE, fileNamesOf, needsBigFont, substituteWidth } from "./font-names.ts";
import { type Face, type Glyph, remembered } from "./glyph.ts";
import { boldLatinFace, chineseFace, latinFace, outlineFace } from "./outline-face.ts";
import { shxFace, shxShapes } from "./shx-face.ts";
import { GDT_SIGNS, REBAR_SIGNS, ROMAN_NUMERAL } from "./signs.ts";

export interface FontRequest {
  /** The font's file name, with or without its extension, or its family. */
  name: string;
  bigFont?: string;
  /** Whether it is an SHX font, which unlike an outline font borrows no characters from others. */
  isShx?: boolean;
  bold?: boolean;
  italic?: boolean;
}

export interface FontSubstitution {
  font: string;
  usedInstead: string;
  reason: string;
}

const LOOKALIKES: Record<string, string> = { "⌀": "Ø", "∅": "Ø", "\u00a0": " " };
/** The scale of the outline font that stands in for a missing big font, so that its characters are only as tall as the text. */
const BIG_FONT_SCALE = 0.78;
const MISSING_CHARACTER: Glyph = {
  advance: 0.9,
  path: "M.1 0L.8 0L.8 1L.1 1Z",
  filled: false,
  embolden: 0,
  ink: [0.1, 0, 0.8, 1],
};

/** Lists the CAD programs' font folders, such as C:\Program Files\Autodesk\AutoCAD 2024\Fonts, the newest first. */
function cadFontFolders(programs: string): string[] {
  return ["Autodesk", "ZWSOFT", "Gstarsoft", "Bricsys"].flatMap((maker) => {
    const products = orUndefined(() => readdirSync(join(programs, maker))) ?? [];
    const newestFirst = products.sort().reverse();
    return newestFirst.map((product) => join(programs, maker, product, "Fonts"));
  });
}

/** Lists the default font folders: the state folder's `fonts`, then on Windows the CAD programs', system's and user's. */
export function usualFontFolders(): string[] {
  const { ProgramFiles: programs, SystemRoot: system, LOCALAPPDATA: user } = process.env;
  const installed = [
    ...(programs ? cadFontFolders(programs) : []),
    ...(system ? [join(system, "Fonts")] : []),
    // Windows puts a font here unless it is installed for all users.
    ...(user ? [join(user, "Microsoft", "Windows", "Fonts")] : []),
  ];
  return [homePath("fonts"), ...installed].filter(existsSync);
}

/** Finds glyphs in the user's font folders, falls back on the bundled fonts, and records each substitution. */
export class Fonts {
  readonly #files = new Map<string, string>();
  readonly #substitutions = new Map<string, FontSubstitution>();
  readonly #encoding: string;
  readonly #drawingFolder: string | undefined;
  readonly #face = remembered((name) => this.#open(name));
  readonly #unshown = remembered((character) => {
    const [own, question] = [chineseFace(character), latinFace("?")];
    return own && question && { ...question, advance: own.advance, ink: own.ink };
  });
  readonly #width = remembered(substituteWidth);
  readonly #shapes = remembered((name) => {
    const file = this.fileOf(name);
    return file && typeof this.#face(name) !== "string" && /\.shx$/i.test(file) ? shxShapes(file) : undefined;
  });

  /** `folders` are searched before the usual ones, and `drawingFolder` after them. `encoding` is that of big fonts. */
  constructor(folders: readonly string[] = [], encoding = "gbk", drawingFolder?: string) {
    this.#drawingFolder = drawingFolder;
    this.#encoding = encoding;
    const absent = folders.find((folder) => !existsSync(folder));
    if (absent) throw new UsageError("no-font-folder", ...messages().text.noFontFolder(absent));
    for (const folder of [...folders, ...usualFontFolders()].reverse()) {
      for (const file of readdirSync(folder)) this.#files.set(file.toLowerCase(), join(folder, file));
    }
  }

  get substitutions(): FontSubstitution[] {
    return [...this.#substitutions.values()];
  }

  /** Finds a character's glyph. `scale` multiplies the text height for it, and `narrowing` also multiplies its width. */
  glyph(font: FontRequest, character: string): { glyph: Glyph; scale: number; narrowing?: number; spelling?: string } {
    const shown = LOOKALIKES[character] ?? character;
    const own = this.#fromFile(font.name, shown);
    if (own) return { glyph: own, scale: 1 };
    const big = font.bigFont && shown > "\x7f" ? this.#fromFile(font.bigFont, shown) : undefined;
    if (big) return { glyph: big, scale: 1 };

    const symbol = GDT_SIGNS.has(shown) && fileNamesOf(font.name).includes("gdt.shx") && GDT_SIGNS.get(shown);
    if (symbol) {
      this.#note(font.name, messages().render.gdtSigns);
      return { ...symbol, scale: 1 };
    }
    const rebar = REBAR_SIGNS[shown];
    if (rebar) {
      this.#note(font.name, messages().text.rebarSigns);
      return { glyph: rebar, scale: 1 };
    }
    const latin = (font.bold ? boldLatinFace : latinFace)(shown);
    if (latin) {
      this.#note(font.name, "Arimo");
      return { glyph: latin, scale: 1, narrowing: this.#width(font.name) };
    }
    const chinese = chineseFace(shown);
    const question = chinese && font.isShx && !font.bigFont && needsBigFont(shown) && latinFace("?");
    if (question) {
      const { questionMarks, noBigFont } = messages().text;
      this.#substitutions.set(font.name, { font: font.name, usedInstead: questionMarks, reason: noBigFont });
      // The placeholder is as wide as the character would be, so the text keeps its size once the style gets a big font.
      return { glyph: this.#unshown(shown) ?? question, scale: 1 };
    }
    this.#note(font.bigFont || font.name, chinese ? "Noto Sans SC" : messages().text.emptyBox);
    const scale = chinese && font.bigFont ? BIG_FONT_SCALE : 1;
    return { glyph: chinese ?? MISSING_CHARACTER, scale, narrowing: this.#width(font.bigFont ?? "") };
  }

  /** Returns the text with Roman numeral characters that the font lacks spelt out in letters. */
  spelled(font: FontRequest, text: string): string {
    const has = (numeral: string) => this.#fromFile(font.name, numeral) ?? this.#fromFile(font.bigFont ?? "", numeral);
    return text.replace(ROMAN_NUMERAL, (numeral) => (has(numeral) ? numeral : numeral.normalize("NFKC")));
  }

  /** Finds a shape in an SHX file of the font folders. Shapes have no substitute. */
  shape(file: string, nameOrNumber: string | number): Glyph | undefined {
    return this.#shapes(file)?.(nameOrNumber);
  }

  fileOf(font: string): string | undefined {
    const names = fileNamesOf(font);
    return names.map((name) => this.#files.get(name)).find(Boolean) ?? this.#besideDrawing(win32.basename(font), names);
  }

  /** Finds a font beside the drawing by trying likely spellings, since listing a folder of thousands of drawings is slow. */
  #besideDrawing(given: string, names: readonly string[]): string | undefined {
    const folder = this.#drawingFolder;
    if (!folder) return undefined;
    return [given, `${given}.shx`, ...names, ...names.map((name) => name.toUpperCase())]
      .filter((name) => FONT_FILE.test(name))
      .map((name) => join(folder, name))
      .find(existsSync);
  }

  #fromFile(name: string, character: string): Glyph | undefined {
    const face = this.#face(name);
    // A damaged glyph is treated as missing from its font.
    return typeof face === "string" ? undefined : orUndefined(() => face(character));
  }

  /** Opens a font, or returns the reason why it cannot. */
  #open(name: string): Face | string {
    const file = this.fileOf(name);
    if (!file) return messages().text.notFound;
    try {
      return /\.shx$/i.test(file) ? shxFace(file, this.#encoding) : outlineFace(file);
    } catch (error) {
      return messages().text.unreadable((error as Error).message);
    }
  }

  #note(font: string, usedInstead: string): void {
    const key = `${font.toLowerCase()}\n${usedInstead}`;
    if (!font || this.#substitutions.has(key)) return;
    const face = this.#face(font);
    const reason = typeof face === "string" ? face : messages().text.lacksCharacters;
    this.#substitutions.set(key, { font, usedInstead, reason });
  }
}

let shared: Fonts | undefined;

/** Returns the shared fonts that are used for measuring when the caller names no folder. */
export function defaultFonts(): Fonts {
  shared ??= new Fonts();
  return shared;
}
