import { INSERTION_UNITS } from "../drawing/variables/units.ts";
import { rounded } from "./core/nodes.ts";
import { readProps } from "./core/props.ts";
import { DWG, defineVerb, PROPS } from "./core/verb.ts";
import { FRAMING_PROPS, fontFoldersOf, notesOf, plotStyleBeside, windowOf, xrefsOf } from "./parts/pictures.ts";

const UNITS = Object.values(INSERTION_UNITS);

const PLOT_PROPS = {
  output: { type: "string", required: true, aliases: ["file", "path"], help: "a .pdf file" },
  ...FRAMING_PROPS,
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
      const values = readProps(
        "plot",
        PLOT_PROPS,
        { ...(layout && { layout }), ...(output && { output }), ...props },
        scope,
      );
      const { plotDrawing } = await import("../render/plot.ts");
      const orientation = values.orientation as "landscape" | "portrait" | undefined;
      const sheet = plotDrawing(scope.drawing, {
        ...values,
        orientation,
        unit: UNITS.find(({ symbol }) => symbol === values.units)?.millimetres,
        window: windowOf(scope, values),
        fontFolders: fontFoldersOf(call.session, values.fonts),
        xrefs: await xrefsOf(scope),
        plotStyle: values.plotStyle && call.session.allowedPath(values.plotStyle),
        findPlotStyle: (name) => plotStyleBeside(scope, name),
      });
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
