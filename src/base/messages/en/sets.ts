import { problem } from "../problem.ts";
import { counted } from "./grammar.ts";

export const sets = {
  progress: (number: number, total: number, file: string) => `[${number}/${total}] ${file}`,
  oneAtATime: problem(
    "The agent changes one drawing at a time.",
    "Name one file as dwg, and repeat the call for each.",
  ),
  drawingsFailed: (count: number) =>
    problem(`${counted(count, "drawing")} failed. The job was done for the others.`, "See failures for each cause."),
  stoppedAt: (done: number, total: number) =>
    problem(
      `Stopped after ${done} of ${counted(total, "drawing")}.`,
      "Changes that were saved stand, and undo on the set takes them back.",
    ),
  oneStepOfSet: problem("A set goes back one call at a time.", "Repeat undo, or use mark and rollback."),
  dryRunInBatch: problem("One item of a batch cannot be a dry run.", "Give dryRun to the batch itself."),
  someItemsFailed: (failed: number, total: number) =>
    problem(
      `${failed} of ${total} items failed. The changes of the others stand.`,
      "Send only the failed items again.",
    ),
  surplusWords: (verb: string, words: string) =>
    problem(`${verb} has too many arguments: ${words}`, "Quote a path or selector that holds spaces."),
  noSuchPlace: (segment: string, count: number) =>
    problem(`There is no ${segment}: there are ${count}.`, "Count from 1, or write [last()]."),
  noPaper: (paper: string) =>
    problem(
      `"${paper}" is not a known paper.`,
      "Use A0 to A4, full_bleed_A3, or a name such as ANSI_B_(17.00_x_11.00_Inches).",
    ),
  replaceInOneSpace: "The entities that one insert replaces must all be in one space.",
  unnamedDocument: problem(
    "Only a running CAD program has drawings with no file.",
    "Give path to open a drawing, or make one with `create NAME.dwg`.",
  ),
  devicesNeedCad:
    "Plotters are listed only in a running CAD program. `plot` writes PDF with none, and a layout takes these papers.",
  zoomNeedsCad:
    'It needs a running CAD program: with --host live, run lisp (command "_.ZOOM" "_E"). For a picture, use `view capture`.',
  selectionNeedsCad: "Only a running CAD program has a selection. Add --host live, or name the entities by a selector.",
  windowNeedsCad: "Only a running CAD program has a window. Without region, the picture is of the drawing.",
  acadNeedsCad:
    "No CAD program is needed. To use an installed one, give --host console, and choose it with `cadproof setup`.",
  pidNeedsCad:
    "It needs a running CAD program, and --host live cannot choose one by its process. Name the drawing with --doc.",

  sameHeader: (name: string) => problem(`Two columns are headed "${name}".`, "Give each its own header."),
  noColumn: (prop: string) => problem(`No match has "${prop}".`, "Export without columns to see what they have."),
  noTotal: (column: string, value: string) =>
    problem(`${column} holds "${value}", so it has no total.`, "Add it to groupBy, or leave it out."),
  noHeader: (name: string) => `The table has no column "${name}".`,
  needsKey: (header: readonly string[]) =>
    problem(
      "Nothing says which entity a row is about.",
      `Give key=COLUMN, one of: ${header.join(", ")}. If its header is no prop or tag, add columns=HEADER=attributes.TAG. To match by file, give select too.`,
    ),
  shortRow: (path: string, line: number) =>
    problem(`${path}, line ${line}: too few cells.`, "Give the row a separator for each empty cell."),
  matchesNothing: (column: string, key: string) => `Nothing has the ${column} "${key}".`,
  matchesMany: (key: string, handles: readonly string[]) =>
    `"${key}" matches ${handles.length} things: ${handles.slice(0, 5).join(", ")}.`,
  sameAsLine: (handle: string, line: number) => `It is about ${handle}, as line ${line} is.`,
  changedInBoth: (drawing: string, table: string) =>
    `It was changed in the drawing too, since the export: "${drawing}" there, "${table}" here.`,
  twoNumbers: (text: string, first: number, second: number) =>
    `"${text}" may be ${first} or ${second}. Write it without a thousands separator, and with a decimal point.`,
  noValue: (cell: string) => `${cell} is the error of a formula, or holds a control character.`,
  dateInAnotherForm: (text: string, current: string) =>
    `"${text}" is a date in another form than "${current}", so a spreadsheet may have rewritten it. Type it in a text cell of an XLSX file.`,
  digitsLost: (text: string, current: string) =>
    `A spreadsheet may have dropped digits from "${text}", since the drawing has "${current}". Type it in a text cell of an XLSX file.`,
  charactersLost: (lost: string) =>
    `The file's encoding has spoiled some characters of this cell${lost && ` (${lost})`}. Save the table as XLSX or as CSV UTF-8.`,
  notImported: (count: number, line: number, first: string) =>
    problem(
      `Nothing was written, because of ${counted(count, "problem")}. Line ${line}: ${first}`,
      "Mend those rows, or give skip=true to write the others.",
    ),

  wholeDrawing: (action: string) => problem(`${action} works on the whole drawing.`, `Write: ${action} /`),
  unreadObjects: (types: string) => `Some objects could not be read (${types}), so it is not known what they use.`,
  notInTemplate: (path: string, line: number, name: string) =>
    problem(
      `${path}, line ${line}: the template has no layer or style "${name}".`,
      "Each row is an old name, then a name in the template.",
    ),
  halfMapping: (path: string, line: number) => `${path}, line ${line}: a row needs an old name and a new name.`,
  mappedTwice: (path: string, line: number, name: string) => `${path}, line ${line}: "${name}" is mapped to two names.`,
  mappedOnward: (name: string) => `"${name}" is both a target and a name to map. Map each old name to its final one.`,
  stillNotStandard:
    "All else is mended. The names in `remaining` are in use, and not in the template. Map each to one of the template's names.",

  cloudsNeedNewName: problem("The clouds would replace one of the two drawings.", "Give --clouds a new name."),
  keepFormat: "Give --clouds the new drawing's own extension.",
  twoFolders: problem(
    "A folder can be compared only with a folder.",
    "For example: diff issue-a issue-b --output report.html",
  ),
  revisions: {
    title: "Changes between two issues",
    counts: (added: number, modified: number, removed: number, clouds: number) =>
      `${added} added, ${modified} changed, ${removed} removed; ${counted(clouds, "cloud")}`,
    kinds: {
      added: "Added",
      removed: "Removed",
      modified: "Changed",
      former: "Before it changed",
      restyled: "Restyled",
    },
    cloud: (number: number) => `Cloud ${number}`,
    old: "Old issue",
    current: "New issue",
    oldText: "Old text",
    newText: "New text",
    moved: "Moved or resized",
    layer: "Layer",
    types: "Types",
    props: "Changed props",
    type: "Type",
    name: "Name",
    more: (count: number) => `${count} more`,
    notClouded: (count: number) => `${counted(count, "change")} with no cloud`,
    unseen: "Objects that look as they did, or that cannot be drawn",
    ignored: (props: string) => `Changes of ${props} are left out.`,
    same: "Unchanged",
    added: "Only in the new issue",
    removed: "Only in the old issue",
    unreadable: "Could not be compared",
  },

  needT3: (files: string) =>
    `Tianzheng objects, such as walls and pipes, are missing from the pages of ${files}. Export those as T3 (TSAVEAS), and publish again.`,

  repathInCad: "Make its paths relative in your CAD program first.",
  transmittal: {
    packed: "Files:",
    missing: "Not found, and so not included:",
    failed: "could not be packed",
    nothingMissing: "Nothing is missing.",
  },
};
