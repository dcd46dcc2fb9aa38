import { dirname, relative, sep } from "node:path";
import type { Cell } from "../base/csv.ts";
import { CadproofError, UsageError } from "../base/errors.ts";
import { groupBy, itemAt } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import { tableBytes } from "../base/table.ts";
import { type Occurrence, totalsOf } from "../editing/occurrences.ts";
import { IDENTITY, transformPoint } from "../geometry/matrix.ts";
import type { Vec3 } from "../geometry/vector.ts";
import { usage } from "./core/arguments.ts";
import { rounded, unreadOf } from "./core/nodes.ts";
import { readProps } from "./core/props.ts";
import type { Reply } from "./core/reply.ts";
import { tryEach, withFailures } from "./core/sets.ts";
import { resolveTarget, whyEmpty } from "./core/targets.ts";
import { DRY_RUN, DWG, defineVerb, FORCE, PROPS, type Scope, SELECTOR } from "./core/verb.ts";
import { nestedMatches } from "./parts/nested.ts";
import { asCell, type Column, everyColumn, FILE, parseColumns, rowsOf, shownProp } from "./sheets/columns.ts";
import { STAMP, writeStamp } from "./sheets/stamp.ts";

const EXPORT_PROPS = {
  output: { type: "string", required: true, aliases: ["file", "out"], help: "a .csv or .xlsx file" },
  columns: {
    type: "any",
    help: "props, each with a header if wanted: layer,Door=attributes.NO,position.x; attributes, dynamic and a table's cells give several; default: all",
  },
  groupBy: { type: "any", help: "columns: one row for each group, with its count" },
  sum: { type: "any", help: "columns to total in each group" },
  nested: { type: "boolean", help: "also inside blocks and xrefs, once for each time that it shows" },
  importable: { type: "boolean", help: "false leaves out the last column, which `import` reads" },
} as const;

const SHOWN_ROWS = 10;

/** The cells of one exported row, by header. */
type Cells = Map<string, Cell>;

/** The record and props that an exported row came from. */
interface Source {
  handle: string;
  /** The prop behind each cell, by header. */
  props: Map<string, string>;
}

const PLACE = /^(position|center|start|end)(?:\.([xyz]))?$/i;

/** Returns the cell for one prop. For an entity inside a block, its position, length and area are as they appear in the space. */
function cellOf(match: Occurrence, prop: string): Cell {
  const { drawing, record, matrix, via } = match;
  const value = shownProp(drawing, record, prop);
  if (via.length === 0 || value === undefined || value === null) return asCell(value);
  if (prop === "length" || prop === "area") return rounded(totalsOf([match])[prop]);
  const [, name, axis] = PLACE.exec(prop) ?? [];
  if (!name) return asCell(value);
  const point = rounded(transformPoint(matrix, shownProp(drawing, record, name) as Vec3));
  return axis ? point["xyz".indexOf(axis.toLowerCase())] : asCell(point);
}

function directMatches(scope: Scope, selector: string): { found: Occurrence[]; summary?: Reply } {
  const { records } = resolveTarget(scope, selector);
  return { found: records.map((record) => ({ drawing: scope.drawing, record, matrix: IDENTITY, via: [] })) };
}

function grouped(rows: readonly Cells[], keys: readonly Column[], sums: readonly Column[]): Cell[][] {
  const keyOf = (row: Cells | undefined): Cell[] => keys.map(({ header }) => row?.get(header) ?? null);
  const groups = groupBy(rows, (row) => JSON.stringify(keyOf(row)));
  const total = (members: Cells[], { header }: Column): number =>
    members.reduce((sum, row) => {
      // An attribute stores a number as text, so text is converted before it is summed.
      const value = Number(row.get(header) ?? 0);
      if (Number.isNaN(value))
        throw new UsageError("bad-column", ...messages().sets.noTotal(header, String(row.get(header))));
      return sum + value;
    }, 0);
  const header = [...keys, ...sums].map((column) => column.header);
  const totals = (members: (typeof rows)[number][]) => sums.map((column) => rounded(total(members, column)));
  return [[...header, "count"], ...groups.map((members) => [...keyOf(members[0]), ...totals(members), members.length])];
}

export const exportVerb = defineVerb({
  name: "export",
  summary:
    "Matches to a .csv or .xlsx. props: output, columns=layer,Door=attributes.NO, groupBy, sum, nested. dwg may be a folder.",
  params: { selector: { ...SELECTOR, required: true }, ...PROPS, ...DWG, ...FORCE, ...DRY_RUN },
  positional: ["selector"],
  actions: { spreadsheet: { summary: "A row for each match, or for each group.", props: EXPORT_PROPS } },
  effect: "writes-files",
  examples: [
    'export "insert[name=DOOR]" --prop output=new.xlsx --prop columns=Door=attributes.NO,layer,position.x',
    "export curve --prop output=lengths.csv --prop groupBy=layer --prop sum=length",
  ],
  async run({ selector, props, dryRun, force = false }, call) {
    const { session } = call;
    const words = messages().sets;
    const { output, nested, importable = true, ...lists } = readProps("export", EXPORT_PROPS, props);
    const path = session.allowedPath(output);
    const set = session.setAt(call.dwg);
    const [given, grouping, sum] = [parseColumns(lists.columns), parseColumns(lists.groupBy), parseColumns(lists.sum)];
    const isGrouped = grouping.length + sum.length > 0;
    const headed = (column: Column): Column =>
      given.find(({ header, prop }) => [header, prop].includes(column.prop)) ?? column;
    const keys = grouping.map(headed);
    const sums = sum.length > 0 ? sum.map(headed) : given.filter((column) => !keys.includes(column));
    const wanted = isGrouped ? [...keys, ...sums] : given;
    const twice = wanted.find(
      ({ header }, at) => header === STAMP || wanted.findIndex((other) => other.header === header) < at,
    );
    if (twice) throw usage(...words.sameHeader(twice.header));

    const columns = new Map<string, Column>(set && !isGrouped ? [[FILE, { header: FILE, prop: FILE }]] : []);
    const [rows, sources, notes]: [Cells[], Source[], Reply[]] = [[], [], []];
    let matched = 0;
    let hint: string | undefined;
    const collect = async (scope: Scope): Promise<Reply> => {
      const { found, summary } = nested ? await nestedMatches(scope, selector) : directMatches(scope, selector);
      const file = relative(dirname(path), scope.drawing.path ?? "").replaceAll(sep, "/");
      if (found.length === 0) hint = whyEmpty(scope.drawing, selector);
      for (const match of found) {
        const { drawing, record } = match;
        for (const own of rowsOf(drawing, record, wanted.length > 0 ? wanted : everyColumn(drawing, record))) {
          for (const column of own) columns.set(column.header, column);
          const cells = own.map(({ header, prop }) => [header, prop === FILE ? file : cellOf(match, prop)] as const);
          rows.push(new Map([[FILE, file], ...cells]));
          sources.push({ handle: record.handle, props: new Map(own.map(({ header, prop }) => [header, prop])) });
        }
      }
      matched += found.length;
      const { xrefsNotRead } = summary ?? {};
      const unread = { ...unreadOf(scope.drawing), ...(xrefsNotRead ? { xrefsNotRead } : {}) };
      if (Object.keys(unread).length > 0) notes.push({ file, ...unread });
      return {};
    };
    const failures = set ? await tryEach(session, set, call, (file) => call.withDrawing(collect, file)) : [];
    if (!set) await call.withDrawing(collect);
    if (rows.length === 0) throw new CadproofError("no-match", messages().verbs.nothingMatches(selector), hint);
    const isEmpty = (header: string): boolean => rows.every((row) => (row.get(header) ?? null) === null);
    // An empty column for a prop such as `dynamic` is dropped if that prop also gave a column for each of its keys.
    for (const { header, prop } of wanted)
      if (isEmpty(header) && [...columns.keys()].some((other) => other.startsWith(`${prop}.`))) columns.delete(header);
    const unknown = wanted.find(({ header }) => columns.has(header) && isEmpty(header));
    if (unknown) throw new UsageError("bad-column", ...words.noColumn(unknown.prop));

    const shown = [...columns.values()];
    const isStamped = importable && !nested;
    const listed = rows.map((row, at) => {
      const cells = shown.map(({ header }) => row.get(header));
      const { handle, props: own } = itemAt(sources, at);
      const stamped = shown.map(({ header, prop }) => ({ header, prop: own.get(header) ?? prop }));
      return isStamped ? [...cells, writeStamp(handle, stamped, cells)] : cells;
    });
    const table = isGrouped
      ? grouped(rows, keys, sums)
      : [[...columns.keys(), ...(isStamped ? [STAMP] : [])], ...listed];
    const [header = [], ...body] = table;
    const named = (row: Cell[]) => header.flatMap((name, at) => (name === STAMP ? [] : [[name, row[at]]]));
    const result = dryRun
      ? { dryRun, firstRows: body.slice(0, SHOWN_ROWS).map((row) => Object.fromEntries(named(row))) }
      : { output: session.writeOutput(output, await tableBytes(path, table), [".csv", ".xlsx"], force) };
    return withFailures({ ...result, matched, rows: body.length, columns: header, incomplete: notes }, failures);
  },
});
