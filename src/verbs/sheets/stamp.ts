// A stamp is the last cell of an exported row. It records what the row held, so that an import can tell whether the table or the
// drawing changed. It travels with its row through sorting, Save As and e-mail.
import { createHash } from "node:crypto";
import type { Cell } from "../../base/csv.ts";
import type { Column } from "./columns.ts";

export const STAMP = "cadproof";
const DIGEST_LENGTH = 8;

export interface Stamp {
  handle: string;
  /** The row's cells, by their headers. */
  cells: Map<string, { prop: string; digest: string }>;
}

export function digestOf(cell: Cell): string {
  const text = String(cell ?? "").replaceAll("\r\n", "\n");
  return createHash("sha256").update(text.trim()).digest("hex").slice(0, DIGEST_LENGTH);
}

export function writeStamp(handle: string, columns: readonly Column[], cells: readonly Cell[]): string {
  const pairs = columns.map(({ header, prop }, at) => [header, digestOf(cells[at]) + (prop === header ? "" : prop)]);
  return String(new URLSearchParams([[STAMP, handle], ...pairs]));
}

/** Parses a row's stamp. Returns undefined for a row that somebody added, which has none. */
export function readStamp(text: string): Stamp | undefined {
  const pairs = new URLSearchParams(text.trim());
  const handle = pairs.get(STAMP);
  if (!handle) return undefined;
  const cells = [...pairs].slice(1).map(([header, value]) => {
    return [header, { digest: value.slice(0, DIGEST_LENGTH), prop: value.slice(DIGEST_LENGTH) || header }] as const;
  });
  return { handle, cells: new Map(cells) };
}
