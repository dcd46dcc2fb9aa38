import { problem } from "../problem.ts";

export const storage = {
  drawingTooLarge: (path: string, bytes: number, limit: number) =>
    problem(`${path} has ${bytes} bytes; the limit is ${limit}.`, "Split the drawing."),
  getCompleteCopy: "Get a complete copy, or open it with RECOVER in a CAD program and save it again.",
  damaged: (name: string, place: string, fault: string) => `${name} is damaged at ${place}: ${fault}.`,
  truncated: (name: string, bytes: number) =>
    `${name} is truncated: it ends after ${bytes} bytes, before its EOF marker.`,
  expectedGroupCode: (found: string) => `expected a group code, found ${found}`,
  expectedNumber: (code: number, found: string) => `group ${code} needs a number, found ${found}`,
  line: (line: number) => `line ${line}`,
  notGroupCode: (code: number) => `${code} is not a group code`,
  byte: (offset: number) => `byte ${offset}`,
  badGroupValue: (code: number, value: unknown) => problem(`Group ${code} cannot hold ${value}.`, "Nothing was saved."),
  inNoSection: (type: string) => `${type} is in no section`,
  unnamedSection: "a section has no name",
  orAcceptLoss: (advice: string) => `${advice} Or accept the loss (acceptLoss).`,
  forceToDiscard: "Add force to discard that work too; undo can bring it back.",
  undoWouldDiscard: "Undo would discard that work. Use rollback to a mark, with force.",
  patchLeavesOut: (edits: string) => `It leaves out: ${edits}.`,
  patchLosesNothing: "Nothing is lost that way.",
  editsAreInPatch: (path: string, outcome: string) =>
    `The edits are in ${path}: open this drawing in your CAD program, load that file and save. ${outcome}`,
  changedMeanwhile: (path: string) =>
    problem(`Another program changed ${path} meanwhile, so it was not replaced.`, "Run the call again."),
  openInCad: (path: string, lock: string) =>
    problem(
      `${path} is open in a CAD program, whose next save would overwrite this change.`,
      `Close it there. If it is not open, delete ${lock}.`,
    ),
  changedSince: "Another program has changed the drawing since.",
  otherVersion: (version: number) => `its version is ${version}`,
  unreadableHistory: (path: string, reason: string) => `Cannot read the history in ${path}: ${reason}.`,
  startNewHistory: "Delete that file to start a new history.",
  itsMarks: (names: string) => `Its marks: ${names}.`,
  setAMark: "Set one with mark.",
  noMark: (name: unknown) => `The drawing has no mark${name ? ` "${name}"` : ""}.`,
  onlySoManySteps: (count: number) => `Only ${count} can be undone.`,
  nothingToUndo: "There is nothing to undo.",
  seeLog: "See log.",
  cannotLock: (reason: string) => problem(`Cannot write beside the drawing: ${reason}`, "Nothing was changed."),
  cancelled: "Cancelled.",
  lockedByAnother: (path: string, lock: string) =>
    problem(`Another process is changing ${path}.`, `Try again. If none is, delete ${lock}.`),
  exportAsT3: " Export the drawing as T3 (TSAVEAS) to make them readable.",
  unreadableEntities: (count: number, type: string, application: string, advice: string) =>
    `${count} ${type} ${application && `(${application}) `}entities are unreadable here, and are kept as they are.${advice}`,
  endlessBlocks: (names: string) => `These blocks contain themselves, or a block that does: ${names}.`,
  notADrawing: (name: string, kind: string) =>
    problem(`${name} is not a DXF or DWG drawing: ${kind}.`, "Check the file."),
  andMore: (count: number) => `; and ${count} more`,
  wouldLose: (path: string, losses: string, more: string) =>
    `${path} was not saved, as it would lose: ${losses}${more}.`,
  changeInCadOrAccept: "Make the change in a CAD program, or accept the loss.",
  groupTooNew: (type: string, handle: string, release: string, code: number) =>
    `${type} ${handle}: a DXF ${release} has no group ${code}`,
  textTooLong: (type: string, handle: string, release: string, limit: number) =>
    `${type} ${handle}: a DXF ${release} has no texts of over ${limit} bytes`,
  formatLacks: (type: string, handle: string, release: string, what: string) =>
    `${type} ${handle}: ${release} has no ${what}`,
  spacesInNames: (name: string) => `spaces in names ("${name}")`,
  entitiesOfType: (type: string) => `${type} entities`,
  anyObjects: "objects (layouts, groups, dictionaries)",
  tooManyRecords: (name: string, limit: number) => `${name} has more than ${limit} records, which is the limit.`,
  isInNoTable: "is in no table",
  isOutsideBlocks: "is outside any block",
  theFormat: (release: string) => `the ${release} format`,
  misdeclared: (declared: string) => `The file declares ${declared} but holds UTF-8, and was read as UTF-8.`,
  strayLineBreak: (line: number) => `The file has a stray line break at line ${line}.`,
  renumbered: (count: number) => `Records that had the handle of another record got new ones: ${count}.`,
  unread: (count: number, type: string, isEntity: boolean) =>
    `${count} ${type} ${isEntity ? "entities" : "objects"} that cannot be read`,
  shapeStoredApart: (type: string, handle: string) =>
    `${type} ${handle}: its shape is stored apart from it, and cannot be copied`,
  cannotBindXref: "an xref cannot be bound by a patch",
  drawingProperty: (name: string) => `the drawing property ${name}`,
  readOnlyVariable: (name: string) => `sysvar ${name}: it is read-only`,
  cannotRemove: "a patch cannot remove one",
  hasNoHandle: "the file gives it no handle of its own",
  cannotMake: "AutoLISP cannot make one",
  wouldLoseExtensionData: "its parts cannot change without losing its extension data",
  cannotAttachXref: "an xref cannot be attached by a patch",
  cannotReplaceContents: "the contents of a dynamic, annotative or anonymous block cannot be replaced",
  inNoDictionary: "it is in no dictionary",
  cannotChange: "AutoLISP cannot change one",
  otherKinds: {
    empty: "it is empty",
    pdf: "it is a PDF",
    dwf: "it is a DWF",
    archive: "it is a compressed archive",
    picture: "it is a picture",
    utf16: "it is UTF-16 text, which CAD programs do not read; save it as UTF-8",
    markup: "it is a web page or XML, as a failed download leaves",
    lfsPointer: "it is a Git LFS pointer; run git lfs pull",
    unknown: "it starts like neither",
  },
  properties: {
    linetypeScale: "linetype scale",
    invisibility: "invisibility",
    noPlot: "no-plot setting",
    lineweight: "lineweight",
    trueColour: "true colour",
    transparency: "transparency",
  },
};
