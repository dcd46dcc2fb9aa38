import { Unsupported } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { usage } from "./core/arguments.ts";
import { rounded } from "./core/nodes.ts";
import { readProps } from "./core/props.ts";
import { DWG, defineVerb, PROPS, SELECTOR } from "./core/verb.ts";
import { FRAMING_PROPS, fontFoldersOf, notesOf, referencesOf, windowOf } from "./parts/pictures.ts";

const CAPTURE_PROPS = {
  output: { type: "string", aliases: ["file", "path"], help: "a .png or .svg file" },
  ...FRAMING_PROPS,
  format: { type: "string", choices: ["png", "svg"], help: "default: by output" },
  width: { type: "integer", aliases: ["maxWidth"], help: "pixels" },
  height: { type: "integer" },
  background: { type: "string", help: "dark (default), white, black or #RRGGBB" },
} as const;

const CORNERS = /^[-\d.]+,[-\d.]+;[-\d.]+,[-\d.]+$/;

export const view = defineVerb({
  name: "view",
  summary:
    "A picture of the drawing. props: output (.png, .svg), layout, window=x1,y1;x2,y2, around=SELECTOR, width, background.",
  params: {
    action: { type: "string", choices: ["capture", "zoom"], unlisted: true },
    selector: { ...SELECTOR, unlisted: true, help: "What to frame" },
    output: { type: "string" },
    ...PROPS,
    ...DWG,
  },
  positional: ["action", "selector"],
  actions: {
    capture: { summary: "Render PNG or SVG. A caller that can see also gets the PNG itself.", props: CAPTURE_PROPS },
  },
  effect: "writes-files",
  examples: [
    "view capture --prop output=plan.png",
    'view capture --prop output=hall.png --prop "around=entity[text~=客厅]"',
  ],
  run({ action, selector, output: flag, props }, call) {
    if (action === "zoom") throw new Unsupported("view zoom", messages().sets.zoomNeedsCad);
    if (props?.region === "window") throw new Unsupported("region=window", messages().sets.windowNeedsCad);
    // A `zoom` to the extents is dropped, since that is the default, and a `zoom` to corners is treated as a window.
    const given = Object.entries(props ?? {})
      .filter((prop) => !/^(zoom,(extents|all)|region,drawing)$/i.test(String(prop)))
      .map(([name, value]) => [name === "zoom" && CORNERS.test(String(value)) ? "window" : name, value]);
    const inputs = {
      ...(flag && { output: flag }),
      ...(selector && { around: selector }),
      ...Object.fromEntries(given),
    };
    return call.withDrawing(async (scope) => {
      const { session } = call;
      const values = readProps("view capture", CAPTURE_PROPS, inputs, scope);
      const { output, layout, fonts } = values;
      const format = (values.format ?? (/\.svg$/i.test(output ?? "") ? "svg" : "png")) as "png" | "svg";
      if (!output && (format === "svg" || !session.options.seesPictures))
        throw usage(...messages().verbs.captureNeedsOutput(format));
      const { captureView } = await import("../render/capture.ts");
      const picture = captureView(scope.drawing, {
        ...values,
        format,
        space: layout,
        window: windowOf(scope, values),
        fontFolders: fontFoldersOf(session, fonts),
        ...(await referencesOf(scope)),
      });
      if (format === "png") call.picture = picture;
      const written = output && session.writeOutput(output, picture.bytes, [`.${format}`], true);
      const { width, height, window } = picture;
      return { output: written, width, height, window: rounded(window), ...notesOf(picture) };
    });
  },
});
