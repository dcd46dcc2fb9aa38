import { z } from "zod";
import type { Cell } from "../../base/csv.ts";
import { CadproofError, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { readTable } from "../../base/table.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import {
  findProp,
  formatValue,
  getProp,
  type PropValue,
  propsOf,
  schemaOf,
  typeNameOf,
} from "../../drawing/objects/index.ts";
import { select } from "../../drawing/selectors/index.ts";
import { openDrawing } from "../../storage/open.ts";
import type { ChangeTracker } from "../gates/change-tracker.ts";
import type { Run } from "../run.ts";
import { writeTable } from "../tools/tables.ts";
import { defineTool, type Tool } from "../tools/tool.ts";
import { readablePath, writablePath } from "../workspace.ts";

const scheduleSchema = z.object({
  selector: z.string(),
  columns: z.array(z.string()).optional().describe("Properties, handle, type, or attributes.TAG. By default all."),
  groupBy: z
    .array(z.string())
    .optional()
    .describe("One row for each group, with its count; other columns must be numbers, and are totalled"),
});
export type Schedule = z.output<typeof scheduleSchema>;

const isMap = (value: PropValue): value is Record<string, string> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Undefined if the record has no such column. */
function cellOf(drawing: Drawing, record: DrawingRecord, column: string): Cell {
  if (column === "handle") return record.handle;
  if (column === "type") return typeNameOf(record);
  const [, name = "", key] = /^([^.]*)(?:\.(.*))?$/s.exec(column)!;
  if (!findProp(schemaOf(record), name)) return undefined;
  const value = getProp(drawing, record, name);
  if (key === undefined) return value !== null && typeof value === "object" ? formatValue(value) : value;
  return Object.entries(isMap(value) ? value : {}).find(([tag]) => tag.toUpperCase() === key.toUpperCase())?.[1];
}

function allColumns(drawing: Drawing, records: DrawingRecord[]): string[] {
  const columns = new Set(["handle", "type"]);
  for (const record of records) {
    for (const [name, value] of Object.entries(propsOf(drawing, record))) {
      for (const column of isMap(value) ? Object.keys(value).map((key) => `${name}.${key}`) : [name])
        columns.add(column);
    }
  }
  return [...columns];
}

function grouped(header: string[], rows: Cell[][], keys: number): Cell[][] {
  const groups = new Map<string, Cell[]>();
  for (const row of rows) {
    const key = JSON.stringify(row.slice(0, keys));
    const totals = groups.get(key) ?? [...row.slice(0, keys), ...Array(header.length - keys + 1).fill(0)];
    for (const [index, cell] of [...row, 1].entries()) {
      if (index < keys) continue;
      if (typeof (cell ?? 0) !== "number")
        throw new UsageError("bad-column", ...messages().agent.table.noTotal(header[index] ?? ""));
      totals[index] = Number(totals[index]) + Number(cell ?? 0);
    }
    groups.set(key, totals);
  }
  return [[...header, "count"], ...groups.values()];
}

function rowsOf(drawing: Drawing, { selector, columns, groupBy = [] }: Schedule): Cell[][] {
  const records = select(drawing, selector);
  if (records.length === 0) throw new CadproofError("no-match", messages().agent.table.noMatch(selector));
  const header = [...new Set([...groupBy, ...(columns ?? (groupBy.length ? [] : allColumns(drawing, records)))])];
  const rows = records.map((record) => header.map((column) => cellOf(drawing, record, column)));
  const unknown = header.find((_, index) => rows.every((row) => row[index] === undefined));
  if (unknown !== undefined) {
    throw new UsageError("bad-column", ...messages().agent.table.noColumn(unknown, allColumns(drawing, records)));
  }
  return groupBy.length ? grouped(header, rows, groupBy.length) : [header, ...rows];
}

/** Writes the schedule, reads it back, and gives its row count. */
export async function writeSchedule(drawing: Drawing, schedule: Schedule, path: string): Promise<number> {
  const rows = rowsOf(drawing, schedule);
  await writeTable(path, rows);
  const read = (await readTable(path)).rows.length;
  // A row with no values is not counted when it is read.
  const written = rows.slice(1).filter((row) => row.some((cell) => String(cell ?? "").trim())).length;
  if (read !== written) throw new CadproofError("bad-table", messages().agent.table.wrongCount(path, read, written));
  return read;
}

export function scheduleTool(run: Run, tracker: ChangeTracker): Tool {
  return defineTool({
    name: "schedule",
    description:
      "Writes what a selector matches straight to a .csv or .xlsx file, and reads it back. Never retype rows yourself.",
    input: scheduleSchema.extend({ output: z.string(), dwg: z.string().optional() }),
    async run({ output, dwg = run.request.drawing, ...schedule }) {
      if (!dwg) throw new UsageError("no-drawing", messages().agent.errors.nameDrawing);
      const path = writablePath(run, output);
      const drawing = await openDrawing(readablePath(run, dwg));
      const rows = await tracker.writing(path, () => writeSchedule(drawing, schedule, path));
      tracker.pass(path, "read back", messages().agent.table.readBack(rows));
      return `Wrote ${output}, and read back its ${rows} rows.`;
    },
  });
}
