// Prompts for names and display properties, which many commands share.

import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord, TableName } from "../../../drawing/drawing.ts";
import { loadStandardLinetype } from "../../../drawing/structure/linetypes.ts";
import { LINEWEIGHTS } from "../../../formats/group-codes.ts";
import { wcmatch } from "../../../lisp/wildcard.ts";
import { Refusal } from "../../input/initget.ts";
import { matchKeyword } from "../../input/keywords.ts";
import { parseInteger, parseNumber } from "../../input/typed.ts";
import type { Session } from "../../session.ts";
import { askKeyword, askName, askParsed } from "./ask.ts";
import { type Dialogue, missingOption, say } from "./dialogue.ts";

const COLOR_WORDS = ["BYBlock", "Red", "Yellow", "Green", "Cyan", "Blue", "Magenta", "White"];
export const BY_LAYER = 256;

/** A colour, as an AutoCAD Color Index or as `#RRGGBB`. */
export type Color = number | string;

function parseColor(typed: string): number | undefined {
  const word = matchKeyword(typed, `${COLOR_WORDS.join(" ")} BYLayer`);
  const index = word ? (word === "BYLayer" ? BY_LAYER : COLOR_WORDS.indexOf(word)) : parseInteger(typed);
  return index !== undefined && index >= 0 && index <= BY_LAYER ? index : undefined;
}

function parseRgb(typed: string): string | undefined {
  const parts = typed.split(",").map((part) => parseInteger(part) ?? -1);
  if (parts.length !== 3 || parts.some((part) => part < 0 || part > 255)) return undefined;
  return `#${parts.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}

export function* askColor(session: Session): Dialogue<Color | undefined> {
  const complaint = "A color number or standard color name is required.";
  const answer = yield* askParsed("New color [Truecolor/COlorbook] <current>", complaint, parseColor);
  if (answer === "COlorbook") throw missingOption(session, answer);
  return answer === "Truecolor" ? yield* askParsed("Red,Green,Blue", "Invalid RGB value.", parseRgb) : answer;
}

/** Asks for a lineweight. Returns millimetres, rounded to a standard weight, or a name such as ByLayer. */
export function askLineweight(): Dialogue<number | string | undefined> {
  return askParsed("Enter lineweight <current>", "Invalid lineweight.", (typed) => {
    const width = parseNumber(typed.replace(/\s*mm$/i, ""));
    if (width === undefined) return matchKeyword(typed, "BYLayer BYBlock Default");
    const miss = (weight: number): number => Math.abs(weight / 100 - width);
    return width < 0 ? undefined : LINEWEIGHTS.toSorted((a, b) => miss(a) - miss(b))[0]! / 100;
  });
}

export function askTransparency(): Dialogue<string | undefined> {
  return askParsed("Enter transparency value (0-90) <current>", "Requires an integer between 0 and 90.", (typed) => {
    const percent = parseInteger(typed);
    return percent !== undefined && percent >= 0 && percent <= 90
      ? String(percent)
      : matchKeyword(typed, "BYLayer BYBlock");
  });
}

/** Stores an answer in a system variable and returns it. With no answer (Enter), it returns the variable's value. */
export function remembered({ variables }: Session, name: string, answer = variables.number(name)): number {
  variables.store(name, answer);
  return answer;
}

/** Asks for a keyword, and sets the system variable `name` to that keyword's index in `modes`. */
export function* askMode(session: Session, name: string, text: string, modes: readonly string[]): Dialogue {
  const mode = yield* askKeyword(text as "[keyword] <current>");
  if (mode) session.setVar(name, modes.indexOf(mode));
}

/** Returns the English word for a symbol table's entries, since prompts are always AutoCAD's English texts. */
export const nounOf = (table: TableName): string => messages("en").commands.nounOf(table);

/** Finds a table entry by a typed name. As in AutoCAD, a standard linetype is loaded when it is first named. */
export function findEntry({ drawing }: Session, table: TableName, typed: string): DrawingRecord | undefined {
  const name = typed.trim().replace(/^"(.*)"$/, "$1");
  if (table !== "LTYPE") return drawing.tableEntry(table, name);
  return drawing.tableEntry(table, name.replace(/^_(?=by|continuous)/i, "")) ?? loadStandardLinetype(drawing, name);
}

export function askEntry(session: Session, table: TableName): Dialogue<DrawingRecord | undefined> {
  const noun = nounOf(table);
  return askParsed(`Enter ${noun} name <current>`, "Requires a name.", (typed) => {
    if (typed === "?") throw missingOption(session, "?");
    return findEntry(session, table, typed) ?? new Refusal(`Cannot find ${noun} "${typed}".`);
  });
}

/** Whether a name is in a list of names and wild cards, separated by commas. */
export function isListed(name: string, list: string): boolean {
  const [upper, patterns] = [name.toUpperCase(), list.toUpperCase()];
  return patterns.split(",").includes(upper) || wcmatch(upper, patterns);
}

export function entriesListed({ drawing }: Session, table: TableName, list: string): DrawingRecord[] {
  return drawing.tableEntries(table).filter(({ name }) => name !== "" && isListed(name, list));
}

/** Runs a command's ? option. It prints only the entries' names, whereas AutoCAD adds columns of settings. */
export function* listEntries(session: Session, table: TableName): Dialogue {
  const entries = entriesListed(session, table, (yield* askName(`Enter ${nounOf(table)} name(s) to list`)) || "*");
  const names = entries.map(({ name }) => name).filter((name) => !name.startsWith("*"));
  say(session, names.join("\n"));
}

export function removeListed(session: Session, table: TableName, list: string): void {
  const entries = entriesListed(session, table, list);
  // Routines often delete a name before saving under it, so finding nothing to delete is only a warning.
  if (entries.length === 0) session.warn("empty-selection", messages().commands.noneMatches(table, list));
  for (const entry of entries) session.drawing.remove(entry);
}
