import { problem } from "../problem.ts";

export const agent = {
  table: {
    notATable: (path: string) => problem(`${path} is not a CSV, TSV or XLSX file.`),
    unreadable: (path: string, cause: string) => problem(`${path} cannot be read as a table: ${cause}`),
    empty: (path: string) => problem(`${path} is empty.`),
    tooWide: (path: string, line: number, cells: number, columns: number) =>
      problem(
        `${path}, line ${line}: ${cells} cells under a header of ${columns}.`,
        "Put quotes around a value that holds the separator.",
      ),
  },
};
