import { existsSync, readdirSync } from "node:fs";
import { join, win32 } from "node:path";
import { UsageError } from "../base/errors.ts";
import { homePath } from "../base/home.ts";
import { messages } from "../base/messages/messages.ts";
import { FONT_FILE, fileNamesOf, needsBigFont, substituteWidth } from "./font-names.ts";
import { type Face, type Glyph, remembered } from "./glyph.ts";
import { boldLatinFace, chineseFace, latinFace, outlineFace } from "./outline-face.ts";
import { shxFace, shxShapes } from "./shx-face.ts";
import { GDT_SIGNS, REBAR_SIGNS, ROMAN_NUMERAL } from "./signs.ts";

export interface FontRequest {
  /** A file name, with or without its extension, or a family. */
  name: string;
  bigFont?: string;
  /** Unlike an outline font, an SHX font borrows no characters from others. */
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
/** A big font's characters are as tall as the text height, where an outline font's are a third taller. */
const BIG_FONT_SCALE = 0.78;
const MISSING_CHARACTER: Glyph = {
  advance: 0.9,
  path: "M.1 0L.8 0L.8 1L.1 1Z",
  filled: false,
  embolden: 0,
  ink: [0.1, 0, 0.8, 1],
};

/** Such as C:\Program Files\Autodesk\AutoCAD 2024\Fonts, the newest first. */
function cadFontFolders(programs: string): string[] {
  return ["Autodesk", "ZWSOFT", "Gstarsoft", "Bricsys"].flatMap((maker) => {
    try {
      return readdirSync(join(programs, maker))
        .sort()
        .reverse()
        .map((product) => join(programs, maker, product, "Fonts"));
    } catch {
      return [];
    }
  });
}

/** The state folder's `fonts`, then on Windows those of the CAD programs, the system and the user. */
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

/** Finds glyphs in the user's font folders, falls back on the bundled fonts, and remembers where it had to. */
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

  /** `folders` come before the usual ones, and `drawingFolder` after them. `encoding` is that of big fonts. */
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

  /** `scale` multiplies the text height for this glyph, and `narrowing` its width besides. */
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

  /** The text in characters that can be drawn. */
  spelled(font: FontRequest, text: string): string {
    const has = (numeral: string) => this.#fromFile(font.name, numeral) ?? this.#fromFile(font.bigFont ?? "", numeral);
    return text.replace(ROMAN_NUMERAL, (numeral) => (has(numeral) ? numeral : numeral.normalize("NFKC")));
  }

  /** A shape of an SHX file in the font folders. Shapes have no substitute. */
  shape(file: string, nameOrNumber: string | number): Glyph | undefined {
    return this.#shapes(file)?.(nameOrNumber);
  }

  fileOf(font: string): string | undefined {
    const names = fileNamesOf(font);
    return names.map((name) => this.#files.get(name)).find(Boolean) ?? this.#besideDrawing(win32.basename(font), names);
  }

  /** The folder may hold thousands of drawings, so it is not listed: the likely spellings are tried. */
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
    try {
      return typeof face === "string" ? undefined : face(character);
    } catch {
      // One damaged glyph is reported as missing from its font.
      return undefined;
    }
  }

  /** The face, or why there is none. */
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
    this.#substitutions.set(key, {
      font,
      usedInstead,
      reason: typeof face === "string" ? face : messages().text.lacksCharacters,
    });
  }
}

let shared: Fonts | undefined;

/** The fonts for measuring, where the caller names no folder. */
export function defaultFonts(): Fonts {
  shared ??= new Fonts();
  return shared;
}
