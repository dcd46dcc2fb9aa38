import { messages } from "../../../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isTableName, type TableName } from "../../../drawing/drawing.ts";
import { curveOf } from "../../../drawing/objects/capabilities.ts";
import { getProp, isReserved, isText, isXref, setProps } from "../../../drawing/objects/index.ts";
import { eraseEntities } from "../../../editing/transform.ts";
import { curveLength } from "../../../geometry/measure.ts";
import { canSet } from "../../entities/traits.ts";
import { isLocked } from "../../layers.ts";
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
const CURRENT_NAMES: Partial<Record<TableName, string[]>> = {
  LAYER: ["CLAYER"],
  LTYPE: ["CELTYPE", "DIMLTYPE", "DIMLTEX1", "DIMLTEX2"],
  STYLE: ["TEXTSTYLE", "DIMTXSTY"],
  DIMSTYLE: ["DIMSTYLE"],
};
const BUILT_IN: Partial<Record<TableName, string>> = { STYLE: "Standard", DIMSTYLE: "Standard", APPID: "ACAD" };
const ARROW_NAMES = ["DIMBLK", "DIMBLK1", "DIMBLK2", "DIMLDRBLK"];

/** Owners (330) point upward, and so keep nothing in use. */
const isPointer = (code: number): boolean => (code > 330 && code < 370) || (code >= 390 && code < 400) || code === 1005;

/** The table whose entry a group may name. Reading every record so errs toward keeping, and covers unknown types. */
const NAMING_CODES: Readonly<Record<number, TableName>> = {
  2: "BLOCK_RECORD",
  3: "DIMSTYLE",
  6: "LTYPE",
  7: "STYLE",
  8: "LAYER",
  1001: "APPID",
  1003: "LAYER",
};

const useOf = (table: string, name: unknown): string => `${table} ${name}`.toUpperCase();

/** The handles that records point to, and the entries that they name. */
function usesIn(drawing: Drawing): Set<string> {
  const used = new Set<string>();
  for (const { type, tags } of drawing.records()) {
    if (type === "TABLE") continue;
    const isDefinition = type === "BLOCK" || isTableName(type);
    for (const [code, value] of tags) {
      // Before R13 a dimension style names its arrow blocks.
      const table = type === "DIMSTYLE" && code >= 5 && code <= 7 ? "BLOCK_RECORD" : NAMING_CODES[code];
      if (isPointer(code)) used.add(String(value).toUpperCase());
      else if (table && !(isDefinition && code <= 3)) used.add(useOf(table, value));
    }
  }
  return used;
}

function unusedEntries(session: Session, table: TableName, list: string, used: Set<string>): DrawingRecord[] {
  const { drawing, variables } = session;
  const current =
    table === "BLOCK_RECORD"
      ? ARROW_NAMES.flatMap((name) => [variables.text(name), `_${variables.text(name)}`])
      : (CURRENT_NAMES[table] ?? []).map((name) => variables.text(name));
  const kept = new Set([...current, BUILT_IN[table] ?? ""].map((name) => name.toUpperCase()));
  return entriesListed(session, table, list).filter((entry) => {
    const name = entry.name.toUpperCase();
    const isUsed =
      used.has(entry.handle) || used.has(useOf(table, name)) || used.has(useOf(table, name.replace(/^_/, "")));
    return !(isUsed || isReserved(entry) || kept.has(name) || name.includes("|") || isXref(drawing, entry));
  });
}

function hasNoLength(drawing: Drawing, record: DrawingRecord): boolean {
  const curve = curveOf(drawing, record);
  return curve !== undefined && curveLength(curve) === 0;
}

function isBlankText(drawing: Drawing, record: DrawingRecord): boolean {
  return isText(record) && !canSet(record, "tag") && String(getProp(drawing, record, "plainText")).trim() === "";
}

/** Leaves blocks and locked layers alone. */
function purgeEntities(session: Session, isWaste: (drawing: Drawing, record: DrawingRecord) => boolean): void {
  const { drawing } = session;
  eraseEntities(
    drawing,
    drawing.entities().filter((record) => isWaste(drawing, record) && !isLocked(drawing, record)),
  );
}

/** One pass, as in AutoCAD: what only a purged block used goes at the next. */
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
