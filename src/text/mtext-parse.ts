import { DECORATION_LETTERS, type Decorations, decodeCharacters, UNDECORATED } from "./codes.ts";
import { isShxName } from "./font-names.ts";

export type TextColor = { index: number } | { rgb: number };

export interface Format extends Decorations {
  height: number;
  /** The width factor. If it or a setting below is absent, that of the text style or the entity applies. */
  widthFactor?: number;
  /** The slant of the letters, in radians. */
  oblique?: number;
  font?: { name: string; bigFont?: string; isShx: boolean; bold: boolean; italic: boolean };
  color?: TextColor;
  tracking: number;
  /** Where shorter characters sit on a line: 0 bottom, 1 middle, 2 top. */
  lineAlignment: number;
}

/** An MTEXT paragraph's format. Distances are multiples of the entity's text height. */
export interface Paragraph {
  indent: number;
  left: number;
  right: number;
  tabs: number[];
  alignment?: "left" | "center" | "right" | "justified";
}

export type Token = { format: Format; paragraph: Paragraph } & (
  | { kind: "text"; text: string }
  | { kind: "stack"; upper: string; lower: string; divider: string }
  | { kind: "tab" | "paragraph" | "column" }
);

const CODE =
  /(\\[ACcFfHQTWp][^;\\]*;|\\[ACHQTW]-?[\d.]+x?|\\S(?:\\.|[^;\\])*;?|\\[PNXLlOoKk~\\{}]|\^[IJM ]|\r?\n|[{}\t])/;
const ALIGNMENTS: Record<string, Paragraph["alignment"]> = {
  l: "left",
  c: "center",
  r: "right",
  j: "justified",
  d: "justified",
};
const BREAKS: Record<string, "tab" | "paragraph" | "column"> = {
  "\\P": "paragraph",
  "\\X": "paragraph",
  "^J": "paragraph",
  "\n": "paragraph",
  "\r\n": "paragraph",
  "\\N": "column",
  "^I": "tab",
  "\t": "tab",
};
const LITERALS: Record<string, string> = { "\\~": "\u00a0", "\\\\": "\\", "\\{": "{", "\\}": "}", "^ ": "^", "^M": "" };

export function plainFormat(height: number): Format {
  return { height, tracking: 1, lineAlignment: 0, ...UNDECORATED };
}

/** Reads MTEXT's inline codes. A backslash that starts no code is text. */
export function parseMText(content: string, height = 1): Token[] {
  const tokens: Token[] = [];
  const outer: Format[] = [];
  let format = plainFormat(height);
  let paragraph: Paragraph = { indent: 0, left: 0, right: 0, tabs: [] };

  content.split(CODE).forEach((part, index) => {
    const text = index % 2 ? LITERALS[part] : decodeCharacters(part.replace(/(%%%)|%%[uok]/gi, "$1"));
    if (text !== undefined) {
      if (text) tokens.push({ kind: "text", text, format, paragraph });
    } else if (BREAKS[part]) tokens.push({ kind: BREAKS[part], format, paragraph });
    else if (part === "{") outer.push(format);
    else if (part === "}") format = outer.pop() ?? format;
    else {
      const argument = part.slice(2).replace(/;$/, "");
      if (part[1] === "S") tokens.push({ ...parseStack(argument), format, paragraph });
      else if (part[1] === "p") paragraph = changeParagraph(paragraph, argument);
      else format = { ...format, ...formatChange(format, part[1]!, argument) };
    }
  });
  return tokens;
}

function parseStack(argument: string) {
  const [, upper = "", divider = "", lower = ""] = /^((?:\\.|[^\\/#^])*)(?:([/#]|\^ ?)(.*))?/s.exec(argument)!;
  const clean = (text: string) => decodeCharacters(text).replace(/\\(.)/g, "$1");
  if (!divider) return { kind: "text", text: clean(upper) } as const;
  return { kind: "stack", upper: clean(upper), lower: clean(lower), divider: divider[0]! } as const;
}

function formatChange(format: Format, letter: string, argument: string): Partial<Format> {
  const decoration = DECORATION_LETTERS[letter === "L" || letter === "l" ? "u" : letter.toLowerCase()];
  if (decoration) return { [decoration]: letter === letter.toUpperCase() };
  if (letter === "f" || letter === "F") {
    const [names = "", ...flags] = argument.split("|");
    const [name = "", bigFont] = names.split(",");
    const isShx = letter === "F" && isShxName(name);
    return name ? { font: { name, bigFont, isShx, bold: flags.includes("b1"), italic: flags.includes("i1") } } : {};
  }
  const value = Number.parseFloat(argument);
  if (!Number.isFinite(value)) return {};
  const scaled = (current: number) => Math.abs(/x$/i.test(argument) ? current * value : value) || current;
  switch (letter) {
    case "H":
      return { height: scaled(format.height) };
    case "W":
      return { widthFactor: scaled(format.widthFactor ?? 1) };
    case "T":
      return { tracking: scaled(format.tracking) };
    case "Q":
      return { oblique: (value * Math.PI) / 180 };
    case "A":
      return { lineAlignment: value };
    case "C":
      return { color: { index: value } };
    default:
      // MTEXT's colour code `\c` has blue in the high byte, unlike group 420.
      return { color: { rgb: ((value & 0xff) << 16) | (value & 0xff00) | ((value >> 16) & 0xff) } };
  }
}

function changeParagraph(current: Paragraph, argument: string): Paragraph {
  const next = { ...current };
  let inTabs = false;
  for (const item of argument.replace(/^x/, "").split(",")) {
    const value = Number.parseFloat(item.replace(/^[a-z]+/, "")) || 0;
    if (item[0] === "t") {
      inTabs = true;
      next.tabs = [];
    }
    if (inTabs) {
      if (value) next.tabs.push(value);
    } else if (item[0] === "i") next.indent = value;
    else if (item[0] === "l") next.left = value;
    else if (item[0] === "r") next.right = value;
    else if (item[0] === "q") next.alignment = ALIGNMENTS[item[1] ?? ""];
  }
  return next;
}
