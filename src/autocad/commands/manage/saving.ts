// Commands that write a drawing. They use the session's sandbox, so nothing outside its folders is touched.

import { basename, dirname, resolve } from "node:path";
import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { Drawing, DrawingFormat } from "../../../drawing/drawing.ts";
import type { DrawingRecord } from "../../../drawing/records/record.ts";
import { blankDrawing } from "../../../drawing/structure/skeleton.ts";
import { transformEntities } from "../../../editing/transform.ts";
import { pointTag } from "../../../formats/tags.ts";
import { R12, R2000, RELEASES } from "../../../formats/versions.ts";
import { invert, multiply, translation } from "../../../geometry/matrix.ts";
import { type Written, writeDxf } from "../../../storage/dxf/write.ts";
import { ucsOf } from "../../coordinates.ts";
import type { Session } from "../../session.ts";
import { asPrefix, modifiedSince } from "../../variables/computed.ts";
import { erase } from "../edit/transform.ts";
import { askInteger, askName, askPoint, confirm } from "../prompts/ask.ts";
import { askObjects } from "../prompts/ask-objects.ts";
import { type CommandTable, type Dialogue, fail, missingOption } from "../prompts/dialogue.ts";
import { blockNameOf, carry, dwgCodec } from "./drawing-files.ts";

export interface FileKind {
  format: DrawingFormat;
  version: string;
}

/** The file format versions, by the year of the AutoCAD release that introduced each. */
export const VERSIONS: Readonly<Record<number, string>> = Object.fromEntries(
  Object.entries(RELEASES).flatMap(([version, year]) => (version >= R2000 ? [[year, version]] : [])),
);

/** Returns the file version that the target CAD program saves in by default. */
export const nativeVersion = ({ target }: Session): string =>
  Object.entries(VERSIONS).findLast(([year]) => Number(year) <= target.year)?.[1] ?? R2000;

function encode(drawing: Drawing, { format, version }: FileKind): Written {
  if (format === "dwg") return dwgCodec().writeDwg(drawing, version);
  if (version === drawing.version) return writeDxf(drawing, format === "binary-dxf");
  const converted = dwgCodec().convertedDrawing(drawing, version);
  return writeDxf(converted.drawing, format === "binary-dxf", converted);
}

/** Writes a drawing, by default as a DWG of its own version. Returns false if the file cannot be written. */
export function writeDrawing(session: Session, file: string, drawing: Drawing, kind?: FileKind): boolean {
  const { bytes, losses } = kind ? encode(drawing, kind) : dwgCodec().writeDwg(drawing);
  if (losses.length) throw new Unsupported(messages().commands.lossyWrite(file, losses.join(" ")));
  return session.files.write(file, bytes, false);
}

/** Makes `file` the drawing's file name, as SAVEAS does, so that variables such as DWGNAME report it. */
export function nameDrawing({ drawing, variables, files }: Session, file: string): void {
  const saved = drawing.journal.mark();
  variables.provide("DBMOD", () => modifiedSince(drawing, saved));
  const path = file.replaceAll("\\", "/");
  const folder = /^([a-z]:|\/)/i.test(path) ? dirname(path) : dirname(resolve(files.workingFolder, path));
  variables.provide("DWGNAME", () => basename(path));
  variables.provide("DWGPREFIX", () => asPrefix(folder));
  variables.provide("DWGTITLED", () => 1);
}

/** Saves the session's drawing, and tells its reactors. */
export function saveCopy(session: Session, file: string, kind?: FileKind): boolean {
  session.events.emit("beginSave", file);
  const isWritten = writeDrawing(session, file, session.drawing, kind);
  if (isWritten) session.events.emit("saveComplete", file);
  return isWritten;
}

/** Creates a new drawing with the current one's units, and copies of these entities. */
export function extract({ drawing, variables }: Session, entities: DrawingRecord[]): Drawing {
  const output = blankDrawing();
  for (const variable of ["INSUNITS", "MEASUREMENT"]) output.variables.set(variable, variables.number(variable));
  carry(drawing, entities, output, output.modelSpace);
  return output;
}

export const withEnding = (name: string, extension: string): string =>
  name.toLowerCase().endsWith(`.${extension}`) ? name : `${name}.${extension}`;

function* askNewFile(session: Session, extension = "dwg"): Dialogue<string | undefined> {
  const { variables } = session;
  const name = yield* askName("Enter name of output file");
  if (name === "~" || (extension === "dwg" && /\.dxf$/i.test(name))) throw missingOption(session, name);
  const file = withEnding(name || variables.text("DWGPREFIX") + blockNameOf(variables.text("DWGNAME")), extension);
  const asks = session.files.status(file) && variables.number("EXPERT") < 2;
  const question = "A drawing with this name already exists. Do you want to replace it?";
  return !asks || (yield* confirm(question, false)) ? file : undefined;
}

function requireWritten(session: Session, file: string, isWritten: boolean): boolean {
  if (!isWritten) fail(session, (say) => say.cannotWrite(file));
  return isWritten;
}

function* wblock(session: Session): Dialogue {
  const { drawing } = session;
  const file = yield* askNewFile(session);
  if (!file) return;
  const write = (output: Drawing) => requireWritten(session, file, writeDrawing(session, file, output));
  const name = yield* askName(
    "Enter name of existing block or [= (block=output file)/* (whole drawing)] <define new drawing>",
  );
  if (name === "*") return void write(drawing);
  if (name) {
    const block = drawing.block(name === "=" ? blockNameOf(file) : name);
    if (!block) return fail(session, (say) => say.noBlock(name));
    const output = extract(session, drawing.entities(block));
    output.variables.set("INSBASE", pointTag(drawing.blockBegin(block).tags, 10));
    return void write(output);
  }
  const base = yield* askPoint(session, "Specify insertion base point");
  const records = yield* askObjects(session, "edit");
  if (records.length === 0) return;
  const output = extract(session, records);
  transformEntities(output, output.entities(output.modelSpace), invert(multiply(ucsOf(session), translation(base))));
  if (write(output)) erase(session, records);
}

/** Parses a file version such as 2013, LT2004 or R12. One that the target lacks is reported, and gives undefined. */
function versionNamed(session: Session, answer: string, format: DrawingFormat): string | undefined {
  const name = answer.toUpperCase().replace(/^_?(LT)?/, "");
  if (name === "") return nativeVersion(session);
  if (/^(R14|9[78]|T|S)/.test(name)) throw missingOption(session, answer);
  const version = /^(R12|2)$/.test(name) && format !== "dwg" ? R12 : VERSIONS[Number(name)];
  return version && version <= nativeVersion(session) ? version : void fail(session, (say) => say.noSuchFormat(answer));
}

/** Asks for DXF options. The accuracy is ignored, since we write every digit. `part` holds any selected objects. */
function* askDxfOptions(session: Session): Dialogue<{ kind: FileKind; part?: Drawing } | undefined> {
  const kind: FileKind = { format: "dxf", version: nativeVersion(session) };
  let part: Drawing | undefined;
  for (;;) {
    const prompt = "Enter decimal places of accuracy (0 to 16) or [Binary/Objects/Preview/Version] <16>";
    const answer = yield* askInteger(prompt, 0, 16);
    if (answer === "Objects") part = extract(session, yield* askObjects(session, "read"));
    else if (answer === "Preview") yield* confirm("Save thumbnail preview image?", false);
    else if (answer === "Version") {
      const version = versionNamed(session, yield* askName("Enter file format"), "dxf");
      if (!version) return undefined;
      kind.version = version;
    } else return { kind: answer === "Binary" ? { ...kind, format: "binary-dxf" } : kind, part };
  }
}

/** Runs DXFOUT. It asks for the file first, whereas SAVEAS asks for it last. */
function* exportDxf(session: Session): Dialogue {
  const file = yield* askNewFile(session, "dxf");
  const options = file && (yield* askDxfOptions(session));
  if (file && options)
    requireWritten(session, file, writeDrawing(session, file, options.part ?? session.drawing, options.kind));
}

function* askSaveFormat(session: Session): ReturnType<typeof askDxfOptions> {
  const answer = yield* askName("Enter file format [R14/2000/2004/2007/2010/2013/2018/Standards/DXF/Template]");
  if (/^_?D(XF?)?$/i.test(answer)) return yield* askDxfOptions(session);
  const version = versionNamed(session, answer, "dwg");
  return version ? { kind: { format: "dwg", version } } : undefined;
}

function* saveAs(session: Session): Dialogue {
  const { kind, part } = (yield* askSaveFormat(session)) ?? {};
  const file = kind && (yield* askNewFile(session, kind.format === "dwg" ? "dwg" : "dxf"));
  if (!file) return;
  if (part) requireWritten(session, file, writeDrawing(session, file, part, kind));
  else if (requireWritten(session, file, saveCopy(session, file, kind))) nameDrawing(session, file);
}

export const SAVE_COMMANDS: CommandTable = {
  WBLOCK: wblock,
  SAVEAS: saveAs,
  DXFOUT: exportDxf,
  *SAVE(session: Session) {
    const file = yield* askNewFile(session);
    if (file) requireWritten(session, file, saveCopy(session, file));
  },
};
