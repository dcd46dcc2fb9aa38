// Implements -PLOT to a PDF file. Any other device exists only on the user's machine.

import { existsSync } from "node:fs";
import { CadproofError, Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { packagePath, requireModule } from "../../../base/package.ts";
import { getProp } from "../../../drawing/objects/index.ts";
import { currentLayout, type Layout, layoutNamed, MODEL_LAYOUT } from "../../../drawing/structure/layouts.ts";
import { type Box, boxOf } from "../../../geometry/box.ts";
import type { Vec2 } from "../../../geometry/vector.ts";
import type * as Plotter from "../../../render/plot.ts";
import { toWorld, viewBox } from "../../coordinates.ts";
import { parseNumber } from "../../input/typed.ts";
import type { Session } from "../../session.ts";
import { askKeyword, askName, askParsed, askPoint, askText, confirm } from "../prompts/ask.ts";
import { type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { withEnding } from "./saving.ts";

const INCH = 25.4;

/** Loads the plotter on first use, so that code which never plots does not load the renderer. */
const plotter = (): typeof Plotter => requireModule(packagePath("dist", "plotter.js"));

function requirePdfDevice(session: Session, device: string): void {
  if (!/^(DWG To PDF|AutoCAD PDF \(.*\))(\.pc3)?$/i.test(device))
    throw missingOption(session, messages().commands.device(device));
}

/** Reads a paper's size from its name, as the PDF devices write it: "ISO A3 (420.00 x 297.00 MM)". */
function paperSize(name: string): Vec2 | undefined {
  const [, width, height, unit] = /\(([\d.]+)[ _]x[ _]([\d.]+)[ _](\S+)\)$/i.exec(name) ?? [];
  const factor = /^(inches|英寸)$/i.test(unit ?? "") ? INCH : 1;
  return unit ? [Number(width) * factor, Number(height) * factor] : undefined;
}

/** Parses a plot scale such as 1:100, and returns the paper units for one drawing unit. */
function parseScale(typed: string): number | undefined {
  const [paper = 0, drawn = 1, extra] = typed.split(/[=:]/).map((part) => parseNumber(part) ?? Number.NaN);
  return extra === undefined && paper > 0 && drawn > 0 ? paper / drawn : undefined;
}

function* askArea(session: Session, isModel: boolean): Dialogue<Box | undefined> {
  const { variables } = session;
  const area: string | undefined = yield* askKeyword(
    `Enter plot area [Display/Extents/${isModel ? "Limits" : "Layout"}/View/Window] <current>`,
  );
  if (area === "Extents" || area === "Layout") return undefined;
  if (area === "Display") return viewBox(session);
  if (area === "Limits") return boxOf([variables.point("LIMMIN"), variables.point("LIMMAX")]);
  if (area !== "Window") throw missingOption(session, messages().commands.plotArea(area ?? "stored"));
  const first = yield* askPoint(session, "Enter lower left corner of window");
  const opposite = yield* askPoint(session, "Enter upper right corner of window", first);
  return boxOf([first, opposite].map((corner) => toWorld(session, corner)));
}

function* askLayout(session: Session): Dialogue<Layout> {
  const { drawing } = session;
  const find = (name: string) => layoutNamed(drawing, name);
  return (yield* askParsed("Enter a layout name <current>", "Layout not found.", find)) ?? currentLayout(drawing);
}

function* askDevice(session: Session, layout: Layout): Dialogue {
  const typed = yield* askName("Enter an output device name");
  requirePdfDevice(session, typed || String(getProp(session.drawing, layout.record, "device")));
}

/** Reads the answer to the plot style table prompt. Enter keeps the layout's table, and a dot means none. */
function tableNamed(typed: string): string | undefined {
  if (typed === "") return undefined;
  return typed === "." ? "" : typed.replace(/^[^.]*$/, "$&.ctb");
}

function* askDetails(session: Session, layout: Layout): Dialogue<Plotter.PlotOptions> {
  const isModel = layout.name === MODEL_LAYOUT;
  yield* askDevice(session, layout);
  const media = (yield* askName("Enter paper size")) || String(getProp(session.drawing, layout.record, "media"));
  const paper = paperSize(media);
  if (!paper) throw missingOption(session, messages().commands.paper(media));
  const unit = (yield* askKeyword("Enter paper units [Inches/Millimeters] <current>")) === "Inches" ? INCH : 1;
  const portrait = (yield* askKeyword("Enter drawing orientation [Portrait/Landscape] <Landscape>")) === "Portrait";
  if (yield* confirm("Plot upside down?", false)) throw missingOption(session, messages().commands.upsideDown);
  const area = yield* askArea(session, isModel);
  const scale = yield* askParsed("Enter plot scale (paper=drawing) or [Fit] <Fit>", "Invalid plot scale.", parseScale);
  yield* askParsed("Enter plot offset (x,y) or [Center] <Center>", "Invalid offset.", (typed) =>
    /^[\d.-]+,[\d.-]+$/.test(typed) ? typed : undefined,
  );
  const styled = yield* confirm("Plot with plot styles?", true);
  const table = yield* askText("Enter plot style table name");
  const lineweights = yield* confirm("Plot with lineweights?", true);
  if (isModel) yield* askKeyword("Enter shade plot setting [As/Wireframe/Hidden/Visual/Rendered] <As displayed>");
  else {
    yield* confirm("Scale lineweights with plot scale?", false);
    yield* confirm("Plot paper space first?", false);
    yield* confirm("Hide paperspace objects?", false);
  }
  return {
    paper: paper.join("x"),
    orientation: portrait ? "portrait" : "landscape",
    window: area && [area.min[0], area.min[1], area.max[0], area.max[1]],
    ...(typeof scale === "number" ? { scale: 1 / scale, unit } : { scale: "fit" }),
    plotStyleName: styled ? tableNamed(table) : "",
    lineweights,
  };
}

function sheetOf(session: Session, options: Plotter.PlotOptions): Buffer | undefined {
  const findPlotStyle = (name: string): string | undefined => {
    const file = session.files.find(name);
    if (file && existsSync(file)) return file;
    if (!plotter().isStandardTable(name)) throw missingOption(session, messages().commands.plotStyleAway(name));
    return undefined;
  };
  try {
    return plotter().plotDrawing(session.drawing, { ...options, findPlotStyle }).bytes;
  } catch (error) {
    if (!(error instanceof CadproofError) || !["empty", "bad-value"].includes(error.code)) throw error;
    return void fail(session, error.message);
  }
}

export function* plot(session: Session): Dialogue {
  guess(session, messages().commands.plotCentred);
  const detailed = yield* confirm("Detailed plot configuration?", false);
  const layout = yield* askLayout(session);
  const details = detailed ? yield* askDetails(session, layout) : {};
  if (!detailed) {
    if (yield* askName("Enter a page setup name")) throw new Unsupported(messages().commands.namedPageSetup);
    yield* askDevice(session, layout);
  }
  const usual = `${session.variables.text("DWGNAME").replace(/\.\w+$/, "")}-${layout.name}`;
  const file = withEnding((yield* askName("Enter file name")) || usual, "pdf");
  if (session.files.status(file) && !(yield* confirm("The file already exists. Do you want to replace it?", false)))
    return fail(session, (say) => say.notReplaced(file));
  if (yield* confirm("Save changes to page setup?", false))
    throw missingOption(session, messages().commands.savingPageSetup);
  if (!(yield* confirm("Proceed with plot?", true))) return;
  const bytes = sheetOf(session, { ...details, layout: layout.name });
  if (bytes && !session.files.write(file, bytes, false)) fail(session, (say) => say.cannotWrite(file));
}
