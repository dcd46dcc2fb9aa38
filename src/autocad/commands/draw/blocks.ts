import { messages } from "../../../base/messages/messages.ts";
import { type DrawingRecord, isSpace } from "../../../drawing/drawing.ts";
import { copyEntities } from "../../../drawing/objects/copy.ts";
import {
  addAttributes,
  attributeDefinitions,
  createEntity,
  effectiveName,
  getProp,
  isInsert,
  isXref,
  referencesTo,
  setProps,
  withField,
  xrefFile,
} from "../../../drawing/objects/index.ts";
import { boundsOf } from "../../../drawing/shapes/shape.ts";
import { defineBlock } from "../../../editing/blocks.ts";
import { explodeEntity } from "../../../editing/explode.ts";
import { copyTransformed } from "../../../editing/transform.ts";
import { detachXref, setXrefLoaded } from "../../../editing/xrefs.ts";
import { numberTag } from "../../../formats/tags.ts";
import { unionOfBoxes } from "../../../geometry/box.ts";
import { IDENTITY, invert, type Matrix, multiply, translation } from "../../../geometry/matrix.ts";
import { subtract, type Vec3 } from "../../../geometry/vector.ts";
import { toUser, toWorld, ucsOf } from "../../coordinates.ts";
import { unitFactor } from "../../entities/traits.ts";
import type { Session } from "../../session.ts";
import { annotateLike, paperFactor } from "../annotate/scales.ts";
import { erase } from "../edit/transform.ts";
import { attachFile, bindFile, findBlock } from "../manage/drawing-files.ts";
import {
  askDirection,
  askDistance,
  askInteger,
  askKeyword,
  askName,
  askNumber,
  askParsed,
  askPoint,
  askPointOrNumber,
  askText,
  confirm,
  isPoint,
} from "../prompts/ask.ts";
import { askObject, askObjects, askOrImplied } from "../prompts/ask-objects.ts";
import { entriesListed, listEntries } from "../prompts/ask-settings.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { placement } from "../prompts/place.ts";

function* askScales(session: Session, position: Vec3): Dialogue<Vec3> {
  let x = yield* askPointOrNumber(
    session,
    "Enter X scale factor, specify opposite corner, or [Corner/XYZ] <1>",
    position,
  );
  const withZ = x === "XYZ";
  if (x === "XYZ") x = yield* askPointOrNumber(session, "Specify X scale factor or [Corner] <1>", position);
  if (x === "Corner") x = yield* askPoint(session, "Specify opposite corner", position);
  const across = isPoint(x) ? subtract(x, position)[0] : (x ?? 1);
  const up = isPoint(x)
    ? subtract(x, position)[1]
    : yield* askNumber("Enter Y scale factor <use X scale factor>", "nonzero");
  const z = withZ ? yield* askNumber("Specify Z scale factor <use X scale factor>", "nonzero") : undefined;
  return [across, up ?? across, z ?? Math.abs(across)];
}

interface Insertion {
  position: Vec3;
  scale: Vec3;
  direction: number;
}

function* askInsertion(session: Session, uniform: boolean): Dialogue<Insertion> {
  let scale: Vec3 | undefined;
  let direction: number | undefined;
  for (;;) {
    const answer = yield* askPoint(
      session,
      "Specify insertion point or [Basepoint/Scale/X/Y/Z/Rotate/Explode/REpeat/PScale/PX/PY/PZ/PRotate]",
    );
    if (isPoint(answer)) {
      if (!scale && uniform) {
        const factor = (yield* askDistance(session, "Specify scale factor <1>", "nonzero", answer)) ?? 1;
        scale = [factor, factor, factor];
      }
      scale ??= yield* askScales(session, answer);
      direction ??= (yield* askDirection(session, "Specify rotation angle <0>", answer)) ?? 0;
      return { position: answer, scale, direction };
    }
    if (answer === "Basepoint" || answer === "Explode" || answer === "REpeat") throw missingOption(session, answer);
    // INSERT's options that start with P, such as PRotate, only change the preview.
    if (answer === "Rotate" || answer === "PRotate") {
      const angle = yield* askDirection(session, "Specify rotation angle <0>");
      if (answer === "Rotate") direction = angle ?? 0;
    } else {
      const factor = (yield* askNumber("Specify scale factor <1>", "nonzero")) ?? 1;
      if (answer === "Scale") scale = [factor, factor, factor];
      else if (!answer.startsWith("P"))
        scale = (scale ?? ([1, 1, 1] as const)).with("XYZ".indexOf(answer), factor) as unknown as Vec3;
    }
  }
}

/** Asks for the value of each attribute that is not preset, and then again for those that must be verified. */
function* askAttributes(session: Session, block: DrawingRecord): Dialogue<Map<number, string>> {
  const { drawing, variables } = session;
  const values = new Map<number, string>();
  const asked = [...attributeDefinitions(drawing, block).entries()].filter(
    ([, definition]) => !getProp(drawing, definition, "preset"),
  );
  if (!variables.number("ATTREQ")) return values;
  if (asked.length && variables.number("ATTDIA")) guess(session, messages().commands.attributeDialog);
  for (const [index, definition] of [...asked, ...asked.filter(([, each]) => getProp(drawing, each, "verify"))]) {
    const text = yield* askText(String(getProp(drawing, definition, "prompt") || definition.name));
    if (text) values.set(index, text);
  }
  return values;
}

function* askGrid(session: Session): Dialogue<Record<string, number>> {
  const rows = (yield* askInteger("Enter number of rows (---) <1>", 1)) ?? 1;
  const columns = (yield* askInteger("Enter number of columns (|||) <1>", 1)) ?? 1;
  const rowSpacing = rows > 1 ? yield* askDistance(session, "Enter distance between rows (---)", "any") : 0;
  const columnSpacing = columns > 1 ? yield* askDistance(session, "Specify distance between columns (|||)", "any") : 0;
  return { rows, columns, rowSpacing, columnSpacing };
}

function* insert(session: Session, isGrid: boolean): Dialogue {
  const { drawing, variables } = session;
  let exploded = false;
  const named = yield* askParsed("Enter block name <last>", "Invalid block name.", (typed) => {
    exploded = typed.startsWith("*");
    return findBlock(session, typed.replace(/^\*/, "").trim());
  });
  const block = named ?? drawing.block(variables.text("INSNAME"));
  if (!block) return fail(session, (say) => say.invalidBlockName);
  variables.store("INSNAME", block.name);
  yield* place(session, block, exploded, isGrid);
}

function* place(session: Session, block: DrawingRecord, exploded: boolean, isGrid: boolean): Dialogue {
  const { drawing } = session;
  const { position, scale, direction } = yield* askInsertion(session, exploded || numberTag(block.tags, 281) === 1);
  const grid = isGrid ? yield* askGrid(session) : {};
  const values = exploded ? [] : yield* askAttributes(session, block);
  const factors = scale.map((factor) => factor * unitFactor(drawing, block) * paperFactor(session, block));
  const props = { name: block.name, scale: factors, ...placement(session, position, direction), ...grid };
  const record = createEntity(drawing, "insert", props);
  for (const [index, text] of values) setProps(drawing, drawing.subEntities(record)[index]!, { text });
  if (exploded) explodeEntity(drawing, record);
  else annotateLike(session, record, block);
}

function* blockCommand(session: Session): Dialogue {
  const { drawing } = session;
  const name = yield* askName("Enter block name");
  if (name === "?") return yield* listEntries(session, "BLOCK_RECORD");
  const asks = drawing.block(name) && session.variables.number("EXPERT") < 2;
  if (asks && !(yield* confirm(`Block "${name}" already exists. Redefine it?`, false))) return;
  const base = yield* askPoint(session, "Specify insertion base point or [Annotative/mOde]");
  if (!isPoint(base)) throw missingOption(session, base);
  const records = yield* askObjects(session, "edit");
  if (records.length === 0) return;
  defineBlock(drawing, name, toWorld(session, base), records, ucsOf(session));
  erase(session, records);
}

/** Gives an insert the attributes that its block now defines, keeping the values of those that it has. */
function synchronize({ drawing }: Session, record: DrawingRecord): void {
  const values = new Map(
    drawing.subEntities(record).map((attribute) => [attribute.name.toUpperCase(), getProp(drawing, attribute, "text")]),
  );
  for (const child of drawing.children(record)) drawing.remove(child);
  drawing.update(record, withField(record, 66, undefined));
  addAttributes(drawing, record);
  for (const attribute of drawing.subEntities(record))
    setProps(drawing, attribute, { text: values.get(attribute.name.toUpperCase()) });
}

function* attsync(session: Session): Dialogue {
  const { drawing } = session;
  const option = yield* askKeyword("Enter an option [?/Name/Select] <Select>");
  if (option === "?") throw missingOption(session, option);
  const objection = (record: DrawingRecord) => !isInsert(record) && "Not a block.";
  const list =
    option === "Name"
      ? yield* askName("Enter name of block to sync")
      : (yield* askObject(session, "Select a block", "edit", objection)).record.name;
  if (option !== "Name" && !(yield* confirm(`ATTSYNC block ${list}?`, true))) return;
  const blocks = entriesListed(session, "BLOCK_RECORD", list).filter(
    (block) => attributeDefinitions(drawing, block).length > 0,
  );
  if (blocks.length === 0) return fail(session, (say) => say.noAttributeBlock(list));
  const names = new Set(blocks.map(({ name }) => name.toUpperCase()));
  const inserts = drawing
    .records()
    .filter((record) => isInsert(record) && names.has(effectiveName(drawing, record.name).toUpperCase()));
  for (const record of inserts) synchronize(session, record);
}

function* xref(session: Session): Dialogue {
  const { drawing } = session;
  const option = yield* askKeyword(
    "Enter an option [?/Bind/Detach/Path/pathType/Unload/Reload/Overlay/Attach] <Attach>",
  );
  if (option === undefined || option === "Attach" || option === "Overlay") {
    const block = attachFile(session, yield* askName("Enter name of file to attach"), option === "Overlay");
    if (block) yield* place(session, block, false, false);
    return;
  }
  if (option === "?" || option === "pathType") throw missingOption(session, option);
  const list = yield* askName("Enter xref name(s)");
  const xrefs = entriesListed(session, "BLOCK_RECORD", list).filter((block) => isXref(drawing, block));
  if (xrefs.length === 0 && list !== "*") fail(session, (say) => say.noXref(list));
  for (const block of xrefs) {
    if (option === "Path") setProps(drawing, block, { path: (yield* askName("Enter new path")) || undefined });
    else if (option === "Unload") setXrefLoaded(drawing, block, false);
    else if (option === "Bind") bindFile(session, block);
    else if (option === "Detach") detach(session, block);
    else if (!xrefFile(drawing, block)) fail(session, (say) => say.xrefFileMissing(block.name));
    else {
      guess(session, messages().commands.reloadLayers);
      setXrefLoaded(drawing, block, true);
    }
  }
}

function detach(session: Session, block: DrawingRecord): void {
  const { drawing } = session;
  const inserts = [...referencesTo(drawing, "BLOCK_RECORD", block.name)].map(([record]) => record).filter(isInsert);
  if (inserts.some(({ parent }) => parent && !isSpace(parent))) fail(session, (say) => say.xrefIsNested(block.name));
  else detachXref(drawing, block);
}

/** The clipboard's entities. They are erased copies, so they do not show in the drawing, and outlive edits to the originals. */
class Clipboard {
  records: DrawingRecord[] = [];
  /** The matrix from the UCS at the copy's base point to WCS. */
  frame: Matrix = IDENTITY;
}

const frameAt = (session: Session, point: Vec3): Matrix => multiply(ucsOf(session), translation(point));

function* copyToClipboard(session: Session, withBase: boolean, cuts: boolean): Dialogue {
  const { drawing } = session;
  const base = withBase ? yield* askPoint(session, "Specify base point") : undefined;
  const originals = yield* askOrImplied(session, cuts ? "edit" : "read");
  if (originals.length === 0) return;
  const corner = base ?? toUser(session, unionOfBoxes(originals.map((record) => boundsOf(drawing, record))).min);
  const records = copyEntities(drawing, originals);
  for (const record of records) drawing.remove(record);
  Object.assign(session.state(Clipboard), { records, frame: frameAt(session, corner) });
  if (cuts) erase(session, originals);
}

function* paste(session: Session, how: "entities" | "block" | "inPlace"): Dialogue {
  const { drawing } = session;
  const { records, frame } = session.state(Clipboard);
  if (records.length === 0) throw missingOption(session, messages().commands.clipboard);
  const point = how === "inPlace" ? undefined : yield* askPoint(session, "Specify insertion point");
  for (const record of records) drawing.restore(record);
  try {
    if (point && how === "block") {
      const name = `A$C${records[0]?.handle}${drawing.revision.toString(16).toUpperCase()}`;
      defineBlock(drawing, name, frame.origin, records, frame);
      createEntity(drawing, "insert", { name, ...placement(session, point, 0) });
    } else
      copyTransformed(drawing, records, point ? multiply(frameAt(session, point), invert(frame)) : IDENTITY, {
        space: drawing.currentSpace,
      });
  } finally {
    for (const record of records) drawing.remove(record);
  }
}

export const BLOCK_COMMANDS: CommandTable = {
  INSERT: (session: Session) => insert(session, false),
  MINSERT: (session: Session) => insert(session, true),
  BLOCK: blockCommand,
  ATTSYNC: attsync,
  XREF: xref,
  COPYBASE: (session: Session) => copyToClipboard(session, true, false),
  COPYCLIP: (session: Session) => copyToClipboard(session, false, false),
  CUTCLIP: (session: Session) => copyToClipboard(session, false, true),
  PASTECLIP: (session: Session) => paste(session, "entities"),
  PASTEBLOCK: (session: Session) => paste(session, "block"),
  PASTEORIG: (session: Session) => paste(session, "inPlace"),
};
