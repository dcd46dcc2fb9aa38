import { dirname, resolve } from "node:path";
import { realLocation } from "../base/files.ts";
import { groupedBy } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import { isWorkbook, readTable } from "../base/table.ts";
import { choiceAdvice, usage } from "./core/arguments.ts";
import { DEFAULT_LIMIT } from "./core/nodes.ts";
import { readProps, type Values } from "./core/props.ts";
import type { Reply } from "./core/reply.ts";
import { replyOfEach, shownPath, tryEach, withFailures } from "./core/sets.ts";
import { type Call, CHANGING, DRY_RUN, defineVerb, PROPS, TABLE_ENCODING } from "./core/verb.ts";
import { hasDecimalComma, textOf } from "./sheets/cell-values.ts";
import { FILE, HANDLE, parseColumns } from "./sheets/columns.ts";
import { readStamp, STAMP } from "./sheets/stamp.ts";
import { type CellNote, type Row, type Sheet, type WriteBack, writeBack } from "./sheets/write-back.ts";

const IMPORT_PROPS = {
  key: { type: "string", help: "the column that rows are matched by, as its header or its prop; default handle" },
  select: { type: "string", aliases: ["selector"], help: "what the rows are about; default: any entity" },
  columns: { type: "any", help: "for headers that are not props: Sheet=attributes.NO,Title=attributes.NAME" },
  sheet: { type: "string", help: "of a workbook, by name; default: the first" },
  skip: { type: "boolean", help: "write the other cells even if some have problems" },
} as const;

async function readSheet(
  { session }: Call,
  input: string,
  values: Values<typeof IMPORT_PROPS>,
  encoding?: string,
): Promise<Sheet> {
  const { key, select, sheet, columns: given } = values;
  const [path, folder] = [session.allowedPath(input), dirname(resolve(session.folder, input))];
  const words = messages().sets;
  const { header: typed, rows, shortLines } = await readTable(path, { encoding, sheet });
  const named = parseColumns(given);
  const stampAt = typed.findIndex((name) => name.toLowerCase() === STAMP);
  const stamps = rows.map(({ cells }) => readStamp(String(cells[stampAt] ?? "")));
  const exported = stamps.find(Boolean)?.cells.keys() ?? [];
  const known = [STAMP, ...exported, ...named.map((column) => column.header), key ?? []].flat();
  const header = typed.map((name) =>
    known.includes(name) ? name : (known.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name),
  );
  const twice = header.find((name, at) => header.indexOf(name) < at);
  if (twice !== undefined) throw usage(...words.sameHeader(twice));
  const columns = header
    .filter((name) => name !== STAMP)
    .map((name) => named.find((column) => column.header === name) ?? { header: name, prop: name });
  const find = (name: string) => columns.find((column) => [column.header, column.prop].includes(name));
  const missing = [key ?? [], named.map((column) => column.header)].flat().find((name) => !find(name));
  if (missing !== undefined) throw usage(words.noHeader(missing), choiceAdvice(missing, header));
  const matchedBy = find(key ?? HANDLE) ?? (header.includes(STAMP) ? { header: HANDLE, prop: HANDLE } : undefined);
  if (!matchedBy || (matchedBy.prop === FILE && !select)) throw usage(...words.needsKey(header));
  const short = new Set(shortLines);
  const rowOf = ({ line, cells: all }: (typeof rows)[number]): Row => {
    // A short CSV row is refused, because its missing cells would be imported as cells that the user emptied.
    if (short.has(line) && !isWorkbook(path)) throw usage(...words.shortRow(path, line));
    const cells = new Map(header.map((name, at) => [name, all[at] ?? ""]));
    const file = textOf(cells.get(FILE) ?? "").replaceAll("\\", "/");
    const stamp = readStamp(String(cells.get(STAMP) ?? ""));
    return { line, cells, stamp, file: file ? realLocation(resolve(folder, file)) : undefined };
  };
  const decimalCommas = rows.some(({ cells }) => cells.some(hasDecimalComma));
  const dialect = { isWorkbook: isWorkbook(path), decimalCommas };
  return { columns, rows: rows.map(rowOf), key: matchedBy, select, dialect };
}

const partFor = (sheet: Sheet, path: string | undefined): Sheet => ({
  ...sheet,
  rows: sheet.rows.filter(({ file }) => file === undefined || file === path),
});

/** Finds the rows that match nothing, or more than one thing, in all the drawings together. */
function unclearRows(sheet: Sheet, results: readonly WriteBack[]): Map<Row, CellNote> {
  const words = messages().sets;
  const matched = results.flatMap(({ matches }) => [...matches]);
  const byRow = groupedBy(matched, ([row]) => row);
  const notes = sheet.rows.flatMap((row) => {
    const found = (byRow.get(row) ?? []).flatMap(([, handles]) => handles);
    const key =
      row.stamp && sheet.key.prop === HANDLE ? row.stamp.handle : textOf(row.cells.get(sheet.key.header) ?? "");
    const problem = found.length === 0 ? words.matchesNothing(sheet.key.header, key) : words.matchesMany(key, found);
    return found.length === 1 ? [] : [[row, { line: row.line, problem }] as const];
  });
  return new Map(notes);
}

function account(sheet: Sheet, results: readonly WriteBack[], unclear: Map<Row, CellNote>, skip = false): Reply {
  const words = messages().sets;
  const all = (part: "written" | "rewritten" | "problems"): CellNote[] => results.flatMap((result) => result[part]);
  const problems = [...unclear.values(), ...all("problems")].sort((a, b) => a.line - b.line);
  const [first] = problems;
  const isRefused = first !== undefined && !skip;
  const [message, suggestion] = words.notImported(problems.length, first?.line ?? 0, first?.problem ?? "");
  const unclearLines = new Set([...unclear.values()].map(({ line }) => line));
  const written = isRefused ? [] : all("written").filter(({ line }) => !unclearLines.has(line));
  const hasMatches = results.some(({ matches }) => matches.size > 0);
  const isUsed = (header: string): boolean => results.some(({ used }) => used.has(header));
  return {
    ok: !isRefused,
    ...(isRefused && { error: { code: "import-problems", message, suggestion } }),
    rows: sheet.rows.length,
    cells: written.length,
    written: written.slice(0, DEFAULT_LIMIT),
    problems,
    keptAsInDrawing: all("rewritten").slice(0, DEFAULT_LIMIT),
    ignoredColumns: sheet.columns.map(({ header }) => header).filter((header) => hasMatches && !isUsed(header)),
  };
}

/** Adds the file's name to each note, since with several drawings a handle or a line number is ambiguous. */
function inFile(file: string, result: WriteBack): WriteBack {
  const placed = (notes: CellNote[]): CellNote[] => notes.map((note) => ({ file, ...note }));
  return {
    matches: new Map([...result.matches].map(([row, handles]) => [row, handles.map((each) => `${each} (${file})`)])),
    written: placed(result.written),
    rewritten: placed(result.rewritten),
    problems: placed(result.problems),
    used: result.used,
  };
}

/** Imports a table into a set. Every drawing is tried before any is written, since a row's second match may be in the last. */
async function importSet(call: Call, files: string[], sheet: Sheet, skip: boolean | undefined): Promise<Reply> {
  const { session } = call;
  const tried = new Map<string, WriteBack>();
  const failures = await tryEach(session, files, call, (dwg) =>
    call.withDrawing((scope) => {
      tried.set(dwg, inFile(shownPath(session, dwg), writeBack(scope, partFor(sheet, dwg))));
      return { ok: false };
    }, dwg),
  );
  const results = [...tried.values()];
  const unclear = unclearRows(sheet, results);
  const reply = account(sheet, results, unclear, skip);
  if (!reply.ok) return withFailures(reply, failures);
  const clear = { ...sheet, rows: sheet.rows.filter((row) => !unclear.has(row)) };
  const changing = files.filter((dwg) => tried.get(dwg)?.written.length);
  const write = (dwg: string): Promise<Reply> =>
    call.withDrawing((scope) => ({ cells: writeBack(scope, partFor(clear, dwg)).written.length }), dwg);
  return withFailures({ ...reply, ...(await replyOfEach(call, changing, write)) }, failures);
}

export const importVerb = defineVerb({
  name: "import",
  summary:
    "Write the changed cells of a .csv or .xlsx back. Rows match by handle, or by props key=COLUMN. dwg may be a folder.",
  params: { input: { type: "string", required: true }, ...PROPS, ...CHANGING, ...DRY_RUN, ...TABLE_ENCODING },
  positional: ["input"],
  actions: {
    spreadsheet: {
      summary: "A row that is unclear, or a cell that the drawing changed too, stops it.",
      props: IMPORT_PROPS,
    },
  },
  effect: "changes-drawing",
  examples: ["import --input doors.csv --dry-run", "import --input doors.csv --prop key=attributes.NO"],
  async run({ input, props, encoding }, call) {
    const { session, dwg } = call;
    const values = readProps("import", IMPORT_PROPS, props);
    const sheet = await readSheet(call, input, values, encoding);
    const listed = [...new Set(sheet.rows.flatMap(({ file }) => file ?? []))];
    const files = dwg || listed.length === 0 ? session.setAt(dwg) : listed;
    if (files) {
      session.requireMayChangeSet();
      return importSet(call, files, sheet, values.skip);
    }
    return call.withDrawing((scope) => {
      const part = partFor(sheet, scope.drawing.path && realLocation(scope.drawing.path));
      const results = [writeBack(scope, part)];
      const rowsOfOtherDrawings = sheet.rows.length - part.rows.length || undefined;
      return { ...account(part, results, unclearRows(part, results), values.skip), rowsOfOtherDrawings };
    });
  },
});
