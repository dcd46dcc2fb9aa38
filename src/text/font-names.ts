/** Maps font family names to their Windows file names, where the file cannot be guessed from the family. */
const FAMILY_FILES: Readonly<Record<string, string>> = {
  宋体: "simsun",
  新宋体: "simsun",
  nsimsun: "simsun",
  黑体: "simhei",
  仿宋: "simfang",
  仿宋_gb2312: "simfang",
  fangsong: "simfang",
  楷体: "simkai",
  楷体_gb2312: "simkai",
  kaiti: "simkai",
  微软雅黑: "msyh",
  "microsoft yahei": "msyh",
  等线: "deng",
  dengxian: "deng",
  "times new roman": "times",
  "courier new": "cour",
  "arial narrow": "arialn",
  "segoe ui": "segoeui",
  consolas: "consola",
};
export const FONT_FILE = /\.(shx|ttf|ttc|otf)$/i;
const EXTENSIONS = ["", ".shx", ".ttf", ".ttc", ".otf"];

/** Rough width ratios for fonts much narrower than their substitutes, whose text would otherwise overrun its neighbours. */
const NARROW_FONTS: readonly [RegExp, number][] = [
  [/^(gbcbig|gbenor|gbeitc)\b/, 0.72],
  [/^(isocp|isocpeur|arialn)\d?\b|narrow|condensed/, 0.82],
];

const baseName = (font: string): string => font.split(/[\\/]/).pop()!.toLowerCase().replace(/^@/, "");

/** Lists the lower-case file names that a font may have. */
export function fileNamesOf(font: string): string[] {
  const base = baseName(font);
  const stems = Object.hasOwn(FAMILY_FILES, base) ? [base, FAMILY_FILES[base]!] : [base];
  return stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension));
}

export function substituteWidth(font: string): number {
  return NARROW_FONTS.find(([names]) => names.test(baseName(font)))?.[1] ?? 1;
}

const FAMILY_NAMES = new Set(Object.entries(FAMILY_FILES).flat());

/** Whether a style's font is an SHX file. A CAD program takes a name without an extension for one. */
export function isShxName(font: string): boolean {
  const base = baseName(font);
  const isFamily = /^arial|[^\0-\x7f]/.test(base) || FAMILY_NAMES.has(base);
  return base.endsWith(".shx") || (!base.includes(".") && !isFamily);
}

/** Whether a character is Chinese, Japanese or Korean, including their punctuation and full-width forms. */
export const needsBigFont = (character: string): boolean =>
  /[\u2e80-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef]/.test(character);
