// Commands that read another drawing. They use the session's sandbox, so nothing outside its folders is touched.

import { dirname, join } from "node:path";
import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { packagePath, requireModule } from "../../../base/package.ts";
import type { Drawing, DrawingRecord } from "../../../drawing/drawing.ts";
import { importEntities } from "../../../drawing/objects/copy.ts";
import { CannotEdit, getProp, isValidName, isXref, setProps } from "../../../drawing/objects/index.ts";
import { addBlock, BLOCK_FLAGS } from "../../../drawing/structure/blocks.ts";
import { flagAttributes } from "../../../editing/blocks.ts";
import { binding } from "../../../editing/xrefs.ts";
import { ORIGIN } from "../../../geometry/vector.ts";
import type * as DwgCodec from "../../../storage/dwg/codec.ts";
import { readDxf } from "../../../storage/dxf/read.ts";
import { Refusal } from "../../input/initget.ts";
import type { Session } from "../../session.ts";
import { fail, guess, missingOption } from "../prompts/dialogue.ts";

export const dwgCodec = (): typeof DwgCodec => requireModule(packagePath("dist", "dwg.js"));

export const withExtension = (name: string): string => (/\.(dwg|dxf)$/i.test(name) ? name : `${name}.dwg`);
export const blockNameOf = (file: string): string => file.replace(/^.*[\\/]|\.(dwg|dxf)$/gi, "");

/** Runs `copy`, which copies between drawings. A refusal is our limit, not AutoCAD's, so it is reported as unsupported. */
export function copying<Result>(copy: () => Result): Result {
  try {
    return copy();
  } catch (error) {
    throw error instanceof CannotEdit ? new Unsupported(messages().commands.copyBetween(error.message)) : error;
  }
}

export function carry(
  source: Drawing,
  entities: DrawingRecord[],
  target: Drawing,
  block: DrawingRecord,
): DrawingRecord[] {
  return copying(() => importEntities(target, source, entities, block));
}

export function bindFile(
  session: Session,
  xref: DrawingRecord,
  merges = session.variables.number("BINDTYPE") === 1,
): void {
  const { drawing } = session;
  const steps = binding(drawing, xref, merges ? "insert" : "bind");
  copying(() =>
    drawing.journal.atomically(() => {
      for (let step = steps.next(); !step.done; )
        step = steps.next(readXref(session, step.value.host, step.value.xref));
    }),
  );
}

/** Reads an xref's drawing. Its path is relative to the drawing that attaches it. */
function readXref(session: Session, host: Drawing, xref: DrawingRecord): Drawing {
  const given = String(getProp(host, xref, "path")).replaceAll("\\", "/");
  const beside = host.path && session.files.find(join(dirname(host.path), given));
  const source = readFile(session, beside || session.files.find(given) || given);
  // The xref's file usually lies outside the folders that the code may read, so this is no fault of the code.
  if (source instanceof Refusal) throw new Unsupported(messages().commands.bindingUnreadable(xref.name));
  return source;
}

function defineFromFile({ drawing }: Session, name: string, source: Drawing): DrawingRecord {
  const entities = source.entities(source.modelSpace);
  if (source.block(name)) throw new CannotEdit(messages().commands.blockInItself(name));
  return drawing.journal.atomically(() => {
    const block = drawing.block(name) ?? addBlock(drawing, name);
    for (const entity of drawing.entities(block)) drawing.remove(entity);
    carry(source, entities, drawing, block);
    const base = source.variables.get("INSBASE") ?? ORIGIN;
    setProps(drawing, block, { base, units: source.variables.number("INSUNITS") });
    flagAttributes(drawing, block);
    return block;
  });
}

/** Finds or loads the block that INSERT is given as NAME, FILE or NAME=FILE. Only with `=` does a file redefine a block. */
export function findBlock(session: Session, typed: string): DrawingRecord | Refusal {
  if (/^[?~]$/.test(typed)) throw missingOption(session, typed);
  const [first = "", second] = typed.replaceAll('"', "").split("=");
  const name = blockNameOf(first);
  const block = session.drawing.block(typed) ?? session.drawing.block(name);
  if (block && second === undefined) return block;
  if (!isValidName(name)) return new Refusal("Invalid block name.");
  const source = readFile(session, withExtension(second || first));
  return source instanceof Refusal ? source : defineFromFile(session, name, source);
}

export function readFile(session: Session, file: string): Drawing | Refusal {
  const path = session.files.find(file);
  const content = path && session.files.read(path);
  // A full path may lead to a file on the user's own machine, so a missing one is unsupported rather than an error.
  if (!content && /^([a-z]:|[\\/])/i.test(file)) throw new Unsupported(messages().commands.insertingUnreadable(file));
  if (!content) return new Refusal(`"${file}": Can't find file in search path, and the drawing has no such block.`);
  const bytes = Buffer.from(content);
  const source = /\.dxf$/i.test(file) ? readDxf(bytes, file) : dwgCodec().readDwg(bytes, file);
  source.path = file;
  return source;
}

/** Finds the xref block for a file, or creates it if the drawing lacks it. */
export function attachFile(session: Session, typed: string, overlay: boolean): DrawingRecord | undefined {
  const { drawing } = session;
  const [first = "", second] = typed.replaceAll('"', "").split("=");
  const [name, path] = [blockNameOf(first), withExtension(second || first)];
  const existing = drawing.block(name);
  if (existing) return isXref(drawing, existing) ? existing : void fail(session, (say) => say.alreadyBlock(name));
  if (!isValidName(name)) return void fail(session, (say) => say.invalidXrefName);
  const source = readFile(session, path);
  if (source instanceof Refusal) return void fail(session, source.message);
  guess(session, messages().commands.xrefTables);
  const flags = BLOCK_FLAGS.xref | BLOCK_FLAGS.resolved | (overlay ? BLOCK_FLAGS.overlay : 0);
  const block = addBlock(drawing, name, { path, flags });
  setProps(drawing, block, { units: source.variables.number("INSUNITS") });
  return block;
}
