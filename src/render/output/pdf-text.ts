// Makes a PDF's text searchable. Visible text is drawn as outlines, so this adds a second layer in blank fonts.
import { entryOf } from "../../base/lists.ts";
import { type PdfFile, reference, utf16Hex } from "./pdf-file.ts";

/** Every blank glyph is this wide, in ems. */
export const BLANK_WIDTH = 0.5;
/** The most characters in one font, which is the most that one block of a ToUnicode map holds. */
const PER_FONT = 100;
/** Character codes start above the space, since PDF readers treat lower ones as white space. */
const FIRST_CODE = 33;

export class BlankFonts {
  readonly #numbers = new Map<string, number>();

  /** Returns the PDF operators that show a text, one em high, at the origin of the text matrix. */
  show(text: string): string {
    let [operators, current] = ["", -1];
    for (const character of text) {
      const number = entryOf(this.#numbers, character, () => this.#numbers.size);
      const font = Math.floor(number / PER_FONT);
      if (font !== current) operators += `${operators && ">Tj"}/F${font} 1 Tf<`;
      current = font;
      operators += (FIRST_CODE + (number % PER_FONT)).toString(16);
    }
    return `${operators}>Tj`;
  }

  /** Writes the fonts, and returns the entries of their resource dictionary. */
  write(file: PdfFile): string {
    const characters = [...this.#numbers.keys()];
    const blank = reference(file.stream("", `${BLANK_WIDTH * 1000} 0 0 0 0 0 d1`));
    return Array.from({ length: Math.ceil(characters.length / PER_FONT) }, (_, font) => {
      const own = characters.slice(font * PER_FONT, (font + 1) * PER_FONT);
      const pairs = own.map((character, i) => `<${(FIRST_CODE + i).toString(16)}> <${utf16Hex(character)}>`);
      const map = file.stream(
        "",
        `/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def /CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <00> <ff> endcodespacerange
${own.length} beginbfchar\n${pairs.join("\n")}\nendbfchar
endcmap CMapName currentdict /CMap defineresource pop end end`,
      );
      const id = file.object(
        `/Type/Font/Subtype/Type3/FontBBox[0 -200 500 800]/FontMatrix[.001 0 0 .001 0 0]/CharProcs<</blank ${blank}>>` +
          `/Encoding<</Differences[${FIRST_CODE}${"/blank".repeat(own.length)}]>>/ToUnicode ${reference(map)}` +
          `/FirstChar ${FIRST_CODE}/LastChar ${FIRST_CODE + own.length - 1}/Widths[${`${BLANK_WIDTH * 1000} `.repeat(own.length)}]`,
      );
      return `/F${font} ${reference(id)}`;
    }).join("");
  }
}
