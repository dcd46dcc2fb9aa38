import { entryOf } from "../../base/lists.ts";
import type { Glyph } from "../../text/glyph.ts";
import { CLOSE, CUBIC, type DisplayList, type Path, type Raster } from "../display-list.ts";
import { type Brush, glyphPen, type Look, paint, type Surface, type View } from "./paint.ts";
import { PdfFile, pdfText, reference } from "./pdf-file.ts";
import { BLANK_WIDTH, BlankFonts } from "./pdf-text.ts";

/** One page of a PDF. Its units are points. */
export interface Page {
  list: DisplayList;
  view: View;
  look: Look;
}

export interface Bookmark {
  title: string;
  /** The page that the bookmark leads to, counted from 0. */
  page: number;
  children?: Bookmark[];
}

/** The largest number to write, since a PDF has no exponents and readers hold whole numbers in 32 bits. */
const LARGEST = 2e9;
const decimal = (value = 0, steps = 100): number =>
  Math.round(Math.max(-LARGEST, Math.min(LARGEST, value || 0)) * steps) / steps;
const decimals = (values: readonly number[]): string => values.map((value) => decimal(value, 1e4)).join(" ");

function pathOperators(path: Path): string {
  let operators = "";
  for (let i = 0; i < path.length; ) {
    const step = path[i++];
    if (step === CLOSE) operators += "h\n";
    else {
      for (let points = step === CUBIC ? 3 : 1; points > 0; points--)
        operators += `${decimal(path[i++])} ${decimal(path[i++])} `;
      operators += step === CUBIC ? "c\n" : step ? "l\n" : "m\n";
    }
  }
  return operators;
}

/** Converts a glyph to PDF operators. A PDF has no quadratic curves, so each becomes the cubic of the same shape. */
function glyphOperators({ path }: Glyph): string {
  let last: number[] = [];
  return path.replace(/([MLQCZ])([^MLQCZ]*)/g, (_, step: string, given: string) => {
    if (step === "Z") return "h\n";
    let values = given.split(" ").map(Number);
    const [control, end] = [values.slice(0, 2), values.slice(-2)];
    const towardsControl = (point: number[]) => point.map((value, axis) => (value + 2 * (control[axis] ?? 0)) / 3);
    if (step === "Q") values = [...towardsControl(last), ...towardsControl(end), ...end];
    last = end;
    return `${decimals(values)} ${step === "Q" ? "c" : step.toLowerCase()}\n`;
  });
}

/** Writes a PDF page by page. Only the glyphs' names and the pages' numbers stay in memory. */
export class PdfWriter {
  readonly #file: PdfFile;
  readonly #tree: number;
  readonly #fontsId: number;
  readonly #pages: number[] = [];
  readonly #fonts = new BlankFonts();
  readonly #images = new Map<string, number>();
  readonly #glyphs = new Map<string, number>();

  constructor(write: (bytes: Buffer) => void) {
    this.#file = new PdfFile(write);
    this.#tree = this.#file.reserve();
    this.#fontsId = this.#file.reserve();
  }

  addPage({ list, view, look }: Page): void {
    const content = [`1 0 0 -1 0 ${decimal(view.height)} cm 1 J 1 j`];
    const [objects, opacities] = [new Set<number>(), new Set<number>()];
    paint(list, view, look, this.#surface(content, objects, opacities));
    const named = [...objects].map((id) => `/X${id} ${reference(id)}`).join("");
    const states = [...opacities].map((percent) => `/A${percent}<</CA ${percent / 100}/ca ${percent / 100}>>`).join("");
    this.#pages.push(
      this.#file.object(
        `/Type/Page/Parent ${reference(this.#tree)}/MediaBox [0 0 ${decimal(view.width)} ${decimal(view.height)}]` +
          `/Resources<</Font ${reference(this.#fontsId)}/XObject<<${named}>>/ExtGState<<${states}>>>>` +
          `/Contents ${reference(this.#file.stream("", content.join("\n")))}`,
      ),
    );
  }

  end(title: string, bookmarks: readonly Bookmark[] = []): void {
    const file = this.#file;
    file.object(this.#fonts.write(file), this.#fontsId);
    file.object(`/Type/Pages/Count ${this.#pages.length}/Kids[${this.#pages.map(reference).join(" ")}]`, this.#tree);
    const outlines = file.reserve();
    file.object(`/Type/Outlines${this.#outline(bookmarks, outlines)}`, outlines);
    const catalog = file.object(
      `/Type/Catalog/Pages ${reference(this.#tree)}/Outlines ${reference(outlines)}` +
        `/ViewerPreferences<</PrintScaling/None>>${bookmarks.length ? "/PageMode/UseOutlines" : ""}`,
    );
    const info = file.object(`/Title${pdfText(title)}/Creator(cadproof)`);
    file.end(`/Root ${reference(catalog)}/Info ${reference(info)}`);
  }

  /** Writes one level of bookmarks, and returns the entries by which their parent finds them. */
  #outline(bookmarks: readonly Bookmark[], parent: number): string {
    const level = bookmarks.map((bookmark) => ({ ...bookmark, id: this.#file.reserve() }));
    const link = (key: string, id?: number) => (id ? `/${key} ${reference(id)}` : "");
    for (const [i, { id, title, page, children = [] }] of level.entries()) {
      const links = link("Parent", parent) + link("Prev", level[i - 1]?.id) + link("Next", level[i + 1]?.id);
      const target = `/Dest[${reference(this.#pages[page] ?? 0)}/Fit]`;
      this.#file.object(`/Title${pdfText(title)}${target}${links}${this.#outline(children, id)}`, id);
    }
    const count = level.reduce((sum, { children = [] }) => sum + 1 + children.length, 0);
    return count ? `${link("First", level[0]?.id)}${link("Last", level.at(-1)?.id)}/Count ${count}` : "";
  }

  /** Writes a glyph once, as an object that takes its colour and pen from the page, and returns its number. */
  #glyph(glyph: Glyph): number {
    const painting = glyph.filled ? (glyph.embolden ? "B" : "f") : "S";
    return entryOf(this.#glyphs, painting + glyph.path, () => {
      const box = (glyph.ink ?? [0, 0, 1, 1]).map((side, i) => side + (i < 2 ? -2 : 2));
      const entries = `/Subtype/Form/BBox[${decimals(box)}]/Resources<<>>`;
      return this.#file.stream(entries, glyphOperators(glyph) + painting);
    });
  }

  /** Writes an image once, however many sheets show it, and returns its object's number. */
  #image({ file, width, height, pixels }: Raster): number {
    return entryOf(this.#images, file, () => {
      const [all, colors, opacity] = [pixels(), new Uint8Array(3 * width * height), new Uint8Array(width * height)];
      for (let i = 0; i < opacity.length; i++) {
        for (let channel = 0; channel < 3; channel++) colors[3 * i + channel] = all[4 * i + channel] ?? 0;
        opacity[i] = all[4 * i + 3] ?? 0;
      }
      const entries = `/Subtype/Image/Width ${width}/Height ${height}/BitsPerComponent 8/ColorSpace`;
      const mask = opacity.some((value) => value < 255) && this.#file.stream(`${entries}/DeviceGray`, opacity);
      return this.#file.stream(`${entries}/DeviceRGB${mask ? `/SMask ${reference(mask)}` : ""}`, colors);
    });
  }

  #surface(content: string[], objects: Set<number>, opacities: Set<number>): Surface {
    let [inForce, isClipped] = ["", false];
    const glyphIds = new Map<Glyph, number>();
    const use = ({ color, opacity, width }: Brush, dashes: number[] = []) => {
      const key = `${color} ${opacity} ${width} ${dashes}`;
      if (key === inForce) return;
      inForce = key;
      const rgb = decimals([1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16) / 255));
      const percent = Math.round(opacity * 100);
      opacities.add(percent);
      content.push(`${rgb} RG ${rgb} rg/A${percent} gs ${decimals([width])} w[${decimals(dashes)}]0 d`);
    };
    return {
      stroke(path, brush) {
        use(brush, brush.dashes);
        content.push(`${pathOperators(path)}S`);
      },
      fill(path, brush) {
        use(brush);
        content.push(`${pathOperators(path)}f*`);
      },
      text: (_text, glyphs, brush) => {
        use(brush);
        for (const [glyph, transform] of glyphs) {
          const id = entryOf(glyphIds, glyph, () => this.#glyph(glyph));
          const pen = glyphPen(glyph, transform, brush);
          objects.add(id);
          content.push(`q ${decimals(transform)} cm${pen ? ` ${decimal(pen, 1e4)} w` : ""}/X${id} Do Q`);
        }
      },
      image: (raster, transform, brush) => {
        use(brush);
        objects.add(this.#image(raster));
        content.push(`q ${decimals(transform)} cm/X${this.#image(raster)} Do Q`);
      },
      words: (text, [a, b, ...rest]) => {
        const ems = [...text].length * BLANK_WIDTH;
        content.push(`BT ${decimals([a / ems, b / ems, ...rest])} Tm${this.#fonts.show(text)} ET`);
      },
      clip(paths) {
        if (isClipped) content.push("Q");
        [inForce, isClipped] = ["", paths.length > 0];
        if (isClipped) content.push("q", ...paths.map((path) => `${pathOperators(path) || "0 0 0 0 re "}W* n`));
      },
    };
  }
}
