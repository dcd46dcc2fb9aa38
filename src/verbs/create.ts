import { blankDrawing } from "../storage/open.ts";
import { encodeDrawing } from "../storage/save.ts";
import { readProps } from "./core/props.ts";
import { defineVerb, FORCE, PROPS } from "./core/verb.ts";
import { setDocument, UNIT_PROPS } from "./parts/documents.ts";
import { formatOfPath, writeNewFile } from "./save.ts";

export const create = defineVerb({
  name: "create",
  summary: "Make an empty drawing (.dxf or .dwg), in millimetres unless props has units. It becomes the current one.",
  params: { file: { type: "string", required: true, aliases: ["dwg", "path", "name"] }, ...PROPS, ...FORCE },
  positional: ["file"],
  effect: "changes-drawing",
  examples: ["create plan.dxf", "create site.dxf --prop units=m"],
  async run({ file, props = {}, force }, { session }) {
    const drawing = blankDrawing();
    const { units = "mm" } = readProps("create", UNIT_PROPS, props);
    setDocument(drawing, { units });
    if (["in", "ft", "yd", "mi"].includes(units)) drawing.variables.set("MEASUREMENT", 0);
    const encoded = await encodeDrawing(drawing, formatOfPath(file));
    const reply = await writeNewFile(session, encoded, { verb: "create", path: file, force });
    session.drawingFile(file);
    return { ...reply, units };
  },
});
