// Compares a spreadsheet's cell with the drawing's value, allowing for cells that the spreadsheet rewrote by itself.
import type { Cell } from "../../base/csv.ts";
import { messages } from "../../base/messages/messages.ts";
import type { TableCell } from "../../base/table.ts";

/** What a cell says about a value. `rewritten` means the drawing's own value, in a form that the spreadsheet gave it. */
export type Reading = "same" | "rewritten" | { value: string | number } | { problem: string };

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const DATE = /^(?:\d{1,4}|[a-z]{3})(?:[-/.年月] ?(?:\d{1,4}|[a-z]{3})){1,2}[日月]?$/i;
/** A spreadsheet stores a date as the number of days since this one, and shows that number if the format is lost. */
const FIRST_SERIAL_DAY = Date.UTC(1899, 11, 30);
const MILLISECONDS_A_DAY = 86_400_000;
/** A spreadsheet saves to CSV only the digits that it shows, about ten, so numbers this close count as unchanged. */
const SHOWN_PRECISION = 1e-8;
/** The relative precision of a long number that a spreadsheet shows in a form such as 1.23457E+11. */
const SCIENTIFIC_PRECISION = 1e-5;
const SHOWN_CHARACTERS = 10;

/** Matches a formula's error, or a control character that a drawing cannot show. */
const NO_VALUE = /^#(?:DIV\/0!|N\/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!)$|[^\P{Cc}\t\n]/u;

const isNear = (a: number, b: number, share: number): boolean => Math.abs(a - b) <= share * Math.abs(b);
const trimmed = (cell: Cell): string =>
  String(cell ?? "")
    .replaceAll("\r\n", "\n")
    .trim();

/** Returns a cell as it was typed, without the apostrophe that keeps it from being a formula. */
export const textOf = (cell: TableCell): string => trimmed(String(cell).replace(/^'(?=\s*[=+\-@])/, ""));

/** Lists each number that a text may mean, with a decimal point and no grouping. `1,234` may mean two. */
function spellingsOf(given: string): string[] {
  const text = given.normalize("NFKC").replace(/(?<=^[-+]?[1-9]\d{0,2}(?: \d{3})*) (?=\d{3}\b)/g, "");
  const readings = [
    /^[-+]?\d*[.,]?\d+(e[-+]?\d+)?$/i.test(text) && text.replace(",", "."),
    /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text) && text.replaceAll(",", ""),
    /^[-+]?[1-9]\d{0,2}(\.\d{3})+,\d+$/.test(text) && text.replaceAll(".", "").replace(",", "."),
  ];
  return readings.filter((reading) => reading !== false);
}

const numbersIn = (text: string): number[] => spellingsOf(text).map(Number);

/** Whether a cell has a decimal comma, which is certain if one, two, or over three digits follow it. */
export const hasDecimalComma = (cell: TableCell): boolean => /^[-+]?[\d.]+,(\d\d?|\d{4,})$/.test(textOf(cell));

/** Returns the day, month and year of a date in any order, or undefined if the text is not a date. */
function dateParts(given: string): number[] | undefined {
  const day = given.replace(/[ T]0?0:00(:00)?Z?$/, "");
  const text = /[a-z]{3}/i.test(day) ? day.replace(/,? +/g, "-") : day;
  if (!DATE.test(text) || numbersIn(text).length > 0) return undefined;
  const parts = (text.match(/\d+|[a-z]+/gi) ?? []).map(
    (part) => Number(part) % 100 || MONTHS.indexOf(part.toLowerCase()) + 1,
  );
  return parts.includes(0) ? undefined : parts.sort((a, b) => a - b);
}

/** Whether a cell has all the parts of our date. It may have more, since a spreadsheet adds the year to `3-4`. */
function isSameDate(ours: number[] | undefined, theirs: readonly number[]): boolean {
  const left = [...theirs];
  return ours?.every((part) => left.includes(part) && left.splice(left.indexOf(part), 1)) ?? false;
}

const formOf = (date: string): string =>
  date
    .replace(/\d{3,}/g, "Y")
    .replace(/\d+/g, "9")
    .replace(/[a-z]{3}/gi, "M");

function readAsNumber(text: string, current: number, decimalCommas = false): Reading {
  const isGrouped = decimalCommas && /^[-+]?[1-9]\d{0,2}(\.\d{3})+$/.test(text);
  const [value, other] = [...numbersIn(text), ...(isGrouped ? [Number(text.replaceAll(".", ""))] : [])];
  if ([value, other].some((each) => each !== undefined && isNear(each, current, SHOWN_PRECISION))) return "same";
  if (value !== undefined && other !== undefined) return { problem: messages().sets.twoNumbers(text, value, other) };
  return { value: value ?? text };
}

/**
 * A CSV file in a code page has a question mark for each character that the page lacks, such as Ø in GBK. A file that
 * was read in the wrong encoding has U+FFFD.
 */
function readAsLossy(text: string, current: string): Reading | undefined {
  const marksIn = (own: string): number => own.normalize("NFKC").replace(/[^?\ufffd]/g, "").length;
  const [ours, theirs] = [current.split(""), text.split("")];
  const lost = new Set(ours.filter((unit) => unit > "\x7f" && !text.includes(unit)));
  if (marksIn(text) <= marksIn(current) || !(text.includes("\ufffd") || lost.size > 0)) return undefined;
  const isOurs = ours.every((unit, at) => unit === theirs[at] || (lost.has(unit) && theirs[at] === "?"));
  return isOurs && ours.length === theirs.length
    ? "rewritten"
    : { problem: messages().sets.charactersLost([...lost].slice(0, SHOWN_CHARACTERS).join("")) };
}

/** Reads a cell where the drawing has text, allowing for a spreadsheet having taken it for a number or a date. */
function readAsText(cell: TableCell, current: string): Reading {
  const words = messages().sets;
  const text = cell instanceof Date ? cell.toISOString().slice(0, 10) : textOf(cell);
  const [theirs, ours] = [dateParts(text), dateParts(current)];
  if (ours && /^\d{5}$/.test(text)) {
    const day = new Date(FIRST_SERIAL_DAY + Number(text) * MILLISECONDS_A_DAY).toISOString().slice(0, 10);
    return isSameDate(ours, dateParts(day) ?? []) ? "rewritten" : { problem: words.dateInAnotherForm(text, current) };
  }
  if (theirs && (cell instanceof Date || (ours && formOf(text) !== formOf(current))))
    return isSameDate(ours, theirs) ? "rewritten" : { problem: words.dateInAnotherForm(text, current) };
  // A spreadsheet may only have dropped the leading zeros, writing 2019/10/1 for 2019/10/01.
  if (theirs && text === current.replace(/\b0(?=\d\b)/g, "")) return "rewritten";
  const [spelling, otherSpelling] = spellingsOf(text);
  if (spellingsOf(text).some((each) => [current, ...spellingsOf(current)].includes(each) || each === `${current}.0`))
    return "rewritten";
  // The drawing has a decimal number that the cell spells another way, as 1,5 for 1.5, so its plain spelling is compared.
  if (spelling && spelling !== text && /^[-+]?\d+\.\d+$/.test(current))
    return otherSpelling
      ? { problem: words.twoNumbers(text, Number(spelling), Number(otherSpelling)) }
      : readAsText(spelling, current);
  const [number] = numbersIn(text);
  if (number === undefined)
    return /^(TRUE|FALSE)$/.test(text) && text === current.toUpperCase() ? "rewritten" : { value: text };
  const isScientific = /e[-+]/i.test(text);
  const isBare = isScientific || text.replace(",", ".") === String(number);
  if (isBare && numbersIn(current).some((own) => isNear(number, own, isScientific ? SCIENTIFIC_PRECISION : 0)))
    return "rewritten";
  const hadZeros = /^0\d+$/.test(current)
    ? text.length < current.length
    : /^[-+]?\d+[.,]\d*0$/.test(current) && decimalsOf(text) < decimalsOf(current);
  return isScientific || (isBare && hadZeros) ? { problem: words.digitsLost(text, current) } : { value: text };
}

const decimalsOf = (text: string): number => text.split(/[.,]/)[1]?.length ?? 0;

export interface Dialect {
  /** Whether the table is a workbook, where a text cell is exactly what was typed. A CSV file gives no such guarantee. */
  isWorkbook?: boolean;
  /** Whether some cell has a decimal comma, so that 1.234 may be a whole number. */
  decimalCommas?: boolean;
}

export function readCell(cell: TableCell, current: Cell, { isWorkbook, decimalCommas }: Dialect): Reading {
  const own = trimmed(current);
  const text = textOf(cell);
  if (text.normalize() === own.normalize()) return "same";
  if (NO_VALUE.test(text)) return { problem: messages().sets.noValue(JSON.stringify(text)) };
  if (typeof current === "number")
    return typeof cell === "number"
      ? readAsNumber(cell.toExponential(), current)
      : readAsNumber(text, current, decimalCommas);
  if (typeof current === "boolean") return text.toLowerCase() === own ? "same" : { value: text };
  return isWorkbook && typeof cell === "string" ? { value: text } : (readAsLossy(text, own) ?? readAsText(cell, own));
}
