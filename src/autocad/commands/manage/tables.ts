import { messages } from "../../../base/messages/messages.ts";
import type { Drawing, DrawingRecord, TableName } from "../../../drawing/drawing.ts";
import { curveOf } from "../../../drawing/objects/capabilities.ts";
import { getProp, isText, setProps } from "../../../drawing/objects/index.ts";
import { ARROW_VARIABLES, NAMING_VARIABLES } from "../../../drawing/objects/names.ts";
import { isLocked } from "../../../drawing/structure/layers.ts";
import { eraseEntities } from "../../../editing/transform.ts";
import { isUnused, usesIn } from "../../../editing/upkeep/purge.ts";
import { curveLength } from "../../../geometry/measure.ts";
import { canSet } from "../../entities/traits.ts";
import { reportDropped } from "../../selection/report.ts";
import type { Session } from "../../session.ts";
import { askKeyword, askName, confirm } from "../prompts/ask.ts";
import { entriesListed, nounOf } from "../prompts/ask-settings.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";

const PURGED = {
  Blocks: "BLOCK_RECORD",
  Dimstyles: "DIMSTYLE",
  LAyers: "LAYER",
  LTypes: "LTYPE",
  textSTyles: "STYLE",
} as const;
const RENAMED = {
  Block: "BLOCK_RECORD",
  Dimstyle: "DIMSTYLE",
  LAyer: "LAYER",
  LType: "LTYPE",
  Style: "STYLE",
  Ucs: "UCS",
  VIew: "VIEW",
} as const;

function unusedEntries(session: Session, table: TableName, list: string, used: Set<string>): DrawingRecord[] {
  const { drawing, variables } = session;
  const current =
    table === "BLOCK_RECORD"
      ? ARROW_VARIABLES.flatMap((name) => [variables.text(name), `_${variables.text(name)}`])
      : (NAMING_VARIABLES[table] ?? []).map((name) => variables.text(name));
  const kept = new Set(current.map((name) => name.toUpperCase()));
  return entriesListed(session, table, list).filter(
    (entry) => isUnused(drawing, entry, used) && !kept.has(entry.name.toUpperCase()),
  );
}

function hasNoLength(drawing: Drawing, record: DrawingRecord): boolean {
  const curve = curveOf(drawing, record);
  return curve !== undefined && curveLength(curve) === 0;
}

function isBlankText(drawing: Drawing, record: DrawingRecord): boolean {
  return isText(record) && !canSet(record, "tag") && String(getProp(drawing, record, "plainText")).trim() === "";
}

/** Erases the entities that `isWaste` accepts, except those in blocks or on locked layers. */
function purgeEntities(session: Session, isWaste: (drawing: Drawing, record: DrawingRecord) => boolean): void {
  const { drawing } = session;
  const waste = drawing.entities().filter((record) => isWaste(drawing, record) && !isLocked(drawing, record));
  eraseEntities(drawing, waste);
}

/** Runs PURGE. As in AutoCAD it makes one pass, so what only a purged block used needs a second run. */
function* purge(session: Session): Dialogue {
  const { drawing } = session;
  const type = yield* askKeyword(
    "Enter type of unused objects to purge [Blocks/DEtailviewstyles/Dimstyles/Groups/LAyers/LTypes/MAterials/MUltileaderstyles/Plotstyles/SHapes/textSTyles/Mlinestyles/SEctionviewstyles/Tablestyles/Visualstyles/Regapps/Zero/Empty/Orphaned/All]",
  );
  if (type === "Zero" || type === "Empty") return purgeEntities(session, type === "Zero" ? hasNoLength : isBlankText);
  const named = type === "Regapps" ? "APPID" : PURGED[type as keyof typeof PURGED];
  if (!named && type !== "All") throw missingOption(session, type);
  if (type === "All") guess(session, messages().commands.purgeCovers);
  const list = (yield* askName("Enter name(s) to purge")) || "*";
  const verifies = yield* confirm("Verify each name to be purged?", true);
  reportDropped(session);
  const used = usesIn(drawing);
  const tables: TableName[] = type === "All" ? Object.values(PURGED) : [named];
  for (const entry of tables.flatMap((table) => unusedEntries(session, table, list, used))) {
    if (!verifies || (yield* confirm(`Purge "${entry.name}"?`, false))) drawing.remove(entry);
  }
}

function* rename(session: Session): Dialogue {
  const type = yield* askKeyword(
    "Enter object type to rename [Block/Dimstyle/LAyer/LType/Material/multileadeRstyle/Style/Tablestyle/Ucs/VIew/VPort]",
  );
  const table: TableName | undefined = RENAMED[type as keyof typeof RENAMED];
  if (!table) throw missingOption(session, type);
  const old = yield* askName(`Enter old ${nounOf(table)} name`);
  const entry = session.drawing.tableEntry(table, old);
  if (!entry) return fail(session, (say) => say.cannotFind(table, old));
  setProps(session.drawing, entry, { name: yield* askName(`Enter new ${nounOf(table)} name`) });
}

export const TABLE_COMMANDS: CommandTable = { PURGE: purge, RENAME: rename };
