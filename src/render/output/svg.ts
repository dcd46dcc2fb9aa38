import { entryOf } from "../../base/lists.ts";
import { escapeMarkup } from "../../base/markup.ts";
import { type Glyph, pathNumber } from "../../text/glyph.ts";
import { type DisplayList, type Path, STEP_SIZES } from "../display-list.ts";
import { type Brush, cssColor, glyphPen, type Look, paint, type View } from "./paint.ts";

function pathData(path: Path): string {
  let data = "";
  for (let i = 0; i < path.length; i += 1 + STEP_SIZES[path[i]!]!) {
    data +=
      "MLCZ"[path[i]!] +
      path
        .slice(i + 1, i + 1 + STEP_SIZES[path[i]!]!)
        .map(pathNumber)
        .join(" ");
  }
  return data;
}

const opacityOf = ({ opacity }: Brush): string => (opacity < 1 ? ` opacity="${pathNumber(opacity)}"` : "");

/** Renders a display list as SVG, with text as outlines that need no font. `idPrefix` lets one page hold several. */
export function toSvg(list: DisplayList, view: View, look: Look, idPrefix = ""): string {
  const definitions: string[] = [];
  const body: string[] = [];
  const glyphIds = new Map<Glyph, string>();
  const define = (markup: (id: string) => string): string => {
    const id = `${idPrefix}d${definitions.length}`;
    definitions.push(markup(id));
    return id;
  };
  let closeClips = "";

  paint(list, view, look, {
    stroke(path, brush) {
      const dashes = brush.dashes.length ? ` stroke-dasharray="${brush.dashes.map(pathNumber).join(" ")}"` : "";
      const pen = `stroke="${brush.color}" stroke-width="${pathNumber(brush.width)}"${dashes}${opacityOf(brush)}`;
      body.push(`<path d="${pathData(path)}" ${pen}/>`);
    },
    fill(path, brush) {
      body.push(`<path d="${pathData(path)}" fill="${brush.color}" fill-rule="evenodd"${opacityOf(brush)}/>`);
    },
    text(text, glyphs, brush) {
      const uses = glyphs.map(([glyph, transform]) => {
        const fill = glyph.filled ? "" : ' fill="none"';
        const defined = entryOf(glyphIds, glyph, () => define((id) => `<path id="${id}" d="${glyph.path}"${fill}/>`));
        const pen = glyphPen(glyph, transform, brush);
        const stroke = pen ? ` stroke="${brush.color}" stroke-width="${pen.toPrecision(3)}"` : "";
        return `<use href="#${defined}" transform="matrix(${transform.map(pathNumber).join(" ")})"${stroke}/>`;
      });
      body.push(`<g fill="${brush.color}"${opacityOf(brush)}><title>${escapeMarkup(text)}</title>${uses.join("")}</g>`);
    },
    image(raster, transform, brush) {
      const place = `transform="matrix(${transform.map(pathNumber).join(" ")}) matrix(1 0 0 -1 0 1)"${opacityOf(brush)}`;
      body.push(`<image width="1" height="1" preserveAspectRatio="none" ${place} href="${raster.dataUrl()}"/>`);
    },
    clip(paths) {
      const ids = paths.map((path) =>
        define((id) => `<clipPath id="${id}"><path d="${pathData(path)}" clip-rule="evenodd"/></clipPath>`),
      );
      body.push(closeClips + ids.map((id) => `<g clip-path="url(#${id})">`).join(""));
      closeClips = "</g>".repeat(ids.length);
    },
  });

  const size = `width="${view.width}" height="${view.height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${view.width} ${view.height}">`,
    `<defs>${definitions.join("\n")}</defs>`,
    `<rect ${size} fill="${cssColor(look.background)}"/>`,
    `<g fill="none" stroke-linecap="round" stroke-linejoin="round">`,
    body.join("\n"),
    "</g></svg>\n",
  ].join("\n");
}
