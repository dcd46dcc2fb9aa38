import { join } from "node:path";
import { runVerb, VerbSession } from "../../../src/verbs/index.ts";
import { folderWith } from "../../support/files.ts";

/** A drawing on disk, and a way to call verbs on it. */
export function fileWith(bytes, name = "平面 图.DWG") {
  const folder = folderWith({ [name]: bytes });
  const path = join(folder, name);
  const session = new VerbSession({ drawing: path });
  return { folder, path, call: async (verb, args) => (await runVerb(session, verb, args)).reply };
}

export const outline = (drawing) =>
  drawing
    .tableEntries("BLOCK_RECORD")
    .flatMap((block) =>
      drawing
        .entities(block)
        .map((entity) => [entity, ...drawing.subEntities(entity)].map(({ handle }) => handle) + entity.type),
    );

export const add = (type, props, parent = "/model") => ({ command: "add", parent, type, props });
export const set = (path, props) => ({ command: "set", path, props });
export const EVERY_TYPE = [
  add("layer", { name: "墙体", color: 1, lineWeight: 0.5 }, "/layers"),
  add("linetype", { name: "DASHED" }, "/linetypes"),
  add("textstyle", { name: "宋体", font: "simsun.ttf" }, "/textstyles"),
  add("dimstyle", { name: "建筑" }, "/dimstyles"),
  add("block", { name: "门" }, "/blocks"),
  add("circle", { center: "0,0", radius: 1 }, "/block[@name=门]"),
  add("layout", { name: "图纸" }, "/layouts"),
  set("/sysvar[@name=CLAYER]", { value: "墙体" }),
  add("line", { start: "1,2", end: "5,0", linetype: "DASHED" }),
  add("polyline", { points: "0,0;6,0;6,4", closed: true }),
  add("circle", { center: "1,1", radius: 2, color: "#123456" }),
  add("arc", { center: "1,1", radius: 2, startAngle: 10, endAngle: 90 }),
  add("ellipse", { center: "0,0", majorAxis: "3,0", ratio: 0.5 }),
  add("spline", { fitPoints: "0,0;1,1;3,0;5,2" }),
  add("point", { position: "1,1" }),
  add("xline", { start: "0,0", direction: "1,0" }),
  add("text", { position: "0,0", text: "客厅 한", height: 2, style: "宋体" }),
  add("mtext", { position: "0,0", text: "客厅\n第二行", height: 2 }),
  add("hatch", { points: "0,0;6,0;6,4", pattern: "ANSI31" }),
  add("dimension", { kind: "linear", start: "0,0", end: "5,0", position: "2,2" }),
  add("insert", { name: "门", position: "7,8" }),
  add("xref", { name: "site", path: "总图.dwg" }, "/xrefs"),
];
