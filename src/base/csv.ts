export type Cell = string | number | boolean | null | undefined;

function csvCell(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  // A cell that starts like a formula is escaped, since a spreadsheet would run it.
  return `"${cell.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}

/** Formats rows as CSV with a byte order mark, without which Excel reads the file in the system code page. */
export function toCsv(rows: readonly (readonly Cell[])[]): string {
  return `\ufeff${rows.map((row) => `${row.map(csvCell).join(",")}\r\n`).join("")}`;
}
