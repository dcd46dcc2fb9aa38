import { layoutNameOf } from "../drawing/structure/layouts.ts";
import { INSERTION_UNITS } from "../drawing/variables/units.ts";
import type { PlotOptions } from "../render/plot.ts";
import { rounded } from "./core/nodes.ts";
import { readProps, type Values } from "./core/props.ts";
import { containerOf, requireTarget } from "./core/targets.ts";
import { DWG, defineVerb, PROPS, type Scope } from "./core/verb.ts";
import { FRAMING_PROPS, fontFoldersOf, notesOf, plotStyleBeside, referencesOf, windowOf } from "./parts/pictures.ts";

const UNITS = Object.values(INSERTION_UNITS);

/** The props that `plot` and `publish` both take. */
export const SHEET_PROPS = {
  monochrome: { ...FRAMING_PROPS.monochrome, aliases: ["mono"] },
  lineweights: FRAMING_PROPS.lineweights,
  fonts: FRAMING_PROPS.fonts,
  paper: { type: "string", help: "A3, or 420x297 in millimetres; default: the layout's" },
  plotStyle: { type: "string", aliases: ["ctb"], help: "a .ctb file, for colours, screening and lineweights" },
  units: {
    type: "string",
    choices: UNITS.map(({ symbol }) => symbol),
    help: "what one drawing unit is; default: INSUNITS",
  },
  orientation: { type: "string", choices: ["landscape", "portrait"] },
  scale: { type: "string", help: "1:100 or fit; default: the layout's, or the largest standard scale that fits" },
} as const;

const PLOT_PROPS = {
  output: { type: "string", required: true, aliases: ["file", "path"], help: "a .pdf file" },
  ...FRAMING_PROPS,
  ...SHEET_PROPS,
  area: { type: "string", choices: ["layout", "extents"], help: "extents fits what a layout holds to its paper" },
  landscape: { type: "boolean" },
} as const;

export async function plotOptionsOf(scope: Scope, values: Values<typeof SHEET_PROPS>): Promise<PlotOptions> {
  return {
    ...values,
    orientation: values.orientation as PlotOptions["orientation"],
    unit: UNITS.find(({ symbol }) => symbol === values.units)?.millimetres,
    fontFolders: fontFoldersOf(scope.session, values.fonts),
    ...(await referencesOf(scope)),
    plotStyle: values.plotStyle && scope.session.allowedPath(values.plotStyle),
    findPlotStyle: (name) => plotStyleBeside(scope, name),
  };
}

/** Turns a layout's path, `landscape` and `area` into the props that they stand for. */
function spelledOut(scope: Scope, values: Values<typeof PLOT_PROPS>): Values<typeof PLOT_PROPS> {
  const { drawing } = scope;
  const [space] = values.layout?.startsWith("/") ? requireTarget(scope, values.layout).records : [];
  const block = space && containerOf(drawing, space);
  const layout = (block && layoutNameOf(drawing, block)) ?? values.layout;
  const turn = values.landscape ? "landscape" : "portrait";
  // `area=extents` fits a layout to the paper. Model space is plotted by its extents anyway, and keeps a standard scale.
  const isFitted = values.area === "extents" && !/^model$/i.test(layout ?? "model");
  const orientation = values.orientation ?? (values.landscape === undefined ? undefined : turn);
  return {
    ...values,
    layout,
    orientation,
    scale: values.scale ?? (isFitted ? "fit" : undefined),
  };
}

export const plot = defineVerb({
  name: "plot",
  summary: "A vector PDF, to scale. props: output, layout, paper=A3, scale=1:100, window, monochrome.",
  params: { layout: { type: "string" }, output: { type: "string" }, ...PROPS, ...DWG },
  positional: ["layout"],
  actions: { pdf: { summary: "Plot a layout, or the model's extents.", props: PLOT_PROPS } },
  effect: "writes-files",
  examples: [
    "plot --prop output=plan.pdf --prop paper=A3 --prop scale=1:100",
    "plot Layout1 --prop output=sheet.pdf --prop monochrome=true",
  ],
  run: ({ layout, output, props }, call) =>
    call.withDrawing(async (scope) => {
      const inputs = { ...(layout && { layout }), ...(output && { output }), ...props };
      const given = readProps("plot", PLOT_PROPS, inputs, scope);
      const values = spelledOut(scope, given);
      const { plotDrawing } = await import("../render/plot.ts");
      const options = await plotOptionsOf(scope, values);
      const sheet = plotDrawing(scope.drawing, { ...options, window: windowOf(scope, values) });
      const written = call.session.writeOutput(values.output, sheet.bytes, [".pdf"], true);
      return {
        output: written,
        paper: rounded(sheet.paper),
        scale: sheet.scale,
        units: UNITS.find(({ millimetres }) => millimetres === sheet.unit)?.symbol,
        cropped: sheet.cropped,
        ...notesOf(sheet),
      };
    }),
});
