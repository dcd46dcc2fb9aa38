import { problem } from "../problem.ts";
export const render = {
  otherScale: (scale: string) => `annotative entities without the scale ${scale}, hidden as in a CAD program`,
  paper: (given: string, known: string, limit: number) =>
    problem(`"${given}" is not a paper size.`, `Use ${known}, or millimetres up to ${limit}, such as 420x297.`),
  missingBlock: (name: string) => `missing block ${name}`.trim(),
  damaged: "damaged",
  storedPicture: (type: string, isPartial: boolean) =>
    `${type}, drawn ${isPartial ? "in part " : ""}from the picture that it stores`,
  missingShape: (name: string) => `SHAPE ${name}, whose file is in no font folder`,
  strays: (handles: string) => `entities far from all the others, left out of the frame (${handles})`,
  background: (given: string) => problem(`"${given}" is not a background.`, "Use dark, white, black or #rrggbb."),
  emptyWindow: problem("The window has no area.", "Give two opposite corners, such as 0,0;6000,4000."),
  pictureSide: (limit: number, given: number) =>
    problem(`A picture's side must be from 1 to ${limit} pixels, not ${given}.`),
  notPlotStyle: (file: string) => problem(`${file} is not a colour-dependent plot style table.`, "Give a .ctb file."),
  scale: (given: string) => problem(`"${given}" is not a scale.`, "Use a ratio such as 1:100, or fit."),
  unappliedStyles: (table: string) => `plot style table ${table}, not applied`,
  nothingToPlot: (layout: string) => problem(`${layout} has nothing to plot.`, "Name another layout."),
  noLayout: (name: string, known: string) => problem(`There is no layout "${name}".`, `The drawing has: ${known}.`),
  unread: (type: string) => `${type}, not read from the DWG`,
  missingShapes: (linetype: string, file: string) => `shapes of linetype ${linetype}, as no font folder has ${file}`,
  tooManyShapes: (linetype: string) => `text and shapes of linetype ${linetype}, too many to draw`,
  tooManyPieces: (limit: number) => `block contents past the limit of ${limit} pieces`,
  unloadedXref: (name: string) => `xref ${name}, which is not loaded`,
  blockInItself: (name: string) => `block ${name} inside itself`,
  nestedTooDeep: (limit: number) => `blocks nested over ${limit} deep`,
  offCentreGradient: "off-centre gradient, drawn centred",
  transparentGradient: "transparent gradient, drawn in its first colour",
  densePattern: "dense hatch pattern, drawn as a tint",
  emptyPattern: (name: string) => `hatch pattern ${name}, which has no lines`,
  verticalText: "vertical text, drawn level",
};
