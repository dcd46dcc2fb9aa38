import { type Problem, problem } from "../problem.ts";

export const hosts = {
  cancelled: "The run was cancelled.",
  stepTooSlow: (seconds: number) => problem(`One step took more than ${seconds} s.`, "Raise the timeout."),
  outOfMemory: (megabytes: number) => `The run needed more than ${megabytes} MB of memory.`,
  notSavedAfterErrors: "The drawing was not saved, because of the errors above.",
  noReply: (program: string) => problem(`${program} gave no reply.`, "A policy may forbid its scripts."),
  callRefused: (reason: string) => `The CAD program refused a call: ${reason}`,
  answerInCad: (answer: string) => `the answer ${answer} in a real CAD program`,
  scriptsTypeText: "A script can only type text.",
  outIsForEmbedded: "--out is for the embedded host: a real program writes files where the code says.",
  saveNeedsDrawing: "save needs a drawing.",
  noTranscript: (name: string, names: string) => problem(`There is no transcript "${name}".`, `Choose from: ${names}.`),
  pathTooLong: (folder: string) => problem(`${folder} is too long a path.`, "Set hosts.console.folder to a short one."),
  inOtherDocument: (open: string, wanted: string) =>
    problem(`The CAD program is in ${open}, not ${wanted}.`, "Make it active there."),
  within: (seconds: number) => `within ${seconds} s`,
  inFolder: (folder: string) => `in ${folder}`,
  lookAtProgram:
    "Look at the program: it may be waiting at a prompt, and part of the work may be done. U takes that back.",
  mayHaveWaited: "It may have waited at a prompt, met an unknown command or crashed. The drawing was not touched.",
  noResult: (cause: string, said: unknown) =>
    `The CAD program wrote no complete result ${cause}${said ? ` (${said})` : ""}.`,
  didNotWrite: (name: string, reason: unknown) =>
    `The CAD program did not write ${name}${reason ? `: ${reason}` : ""}.`,
  noProgram: problem(
    "No CAD program that runs scripts was found.",
    "Set hosts.console.program to accoreconsole.exe (2014 or later), bricscad.exe, ZWCAD.exe or gcad.exe.",
  ),
  liveNeedsWindows: problem("The live host needs Windows.", "Use --host console or --host embedded."),
  noAnswer: problem("The CAD program does not answer.", "Close any dialog box there."),
  noSuchServer: (name: string) => `hosts.mcp.server: mcpServers has no "${name}".`,
  typingOnMcp: "scripts and typed answers on the mcp host",
  useLiveOrConsole: "Use --host live or console.",
  toolRefused: (server: string, tool: string, reason: string) => `${server} refused ${tool}: ${reason}`,
  folderOutOfReach: "it ran the code, but may be unable to reach that folder",
  seeDocs: "See docs/hosts.md.",
  cannotStart: (program: string, reason: string) =>
    problem(`Cannot start ${program}: ${reason}.`, "See docs/hosts.md."),
  noProgramFile: (path: string) => `hosts.console.program: there is no file ${path}.`,
  unknownProgram: (name: string, products: string) =>
    problem(
      `hosts.console.program: ${name} is not accoreconsole, bricscad, zwcad or gcad.`,
      `Name one of those, or set hosts.console.product to ${products}.`,
    ),
  savingInCad: (release: string, format: string) => `saving ${release} ${format} in a real CAD program`,
  convertFirst: "Convert it first, with save --as.",
  savedOtherFormat: (got: string, asked: string) => `The CAD program saved ${got} where ${asked} was asked for.`,
  consoleLacks: (name: string, place: string) =>
    `${name} at ${place}: accoreconsole has no ActiveX, dialog boxes or layoutlist`,
  useLiveOrEntget: "Use --host live, or write it with entget and entmod.",
  changesTrust: (place: string) => `${place}: It may change which code the program trusts`,
  needsConfirmation: (risks: string, host: string) =>
    problem(
      `The code was not run: a real CAD program has no sandbox. ${risks}.`,
      `Only the user can confirm it: with --allow-unsafe, or the setting hosts.${host}.allowUnsafe.`,
    ),
  snapshotCutShort: (path: string) =>
    problem(`The CAD program's snapshot of ${path} is cut short.`, "The disk may be full."),
  editsInCad: (edits: string) => `in a real CAD program, ${edits}`,
  doItInCad: "Nothing was changed. Do that part in the program itself.",
  stoppedWithError: (reason: string) => `The CAD program stopped with an error: ${reason}`,
  /** The errors of the bridge to a running CAD program, by the code that hosts/bridge.ps1 returns. */
  bridgeFaults: {
    "not-running": problem(
      "No running CAD program answers.",
      "Start AutoCAD, BricsCAD, ZWCAD or GstarCAD as the same user, and not as administrator unless cadproof is.",
    ),
    busy: problem("The CAD program is busy.", "Finish the command or close the dialog box there, and try again."),
    "no-document": problem("The CAD program has no such drawing open.", "Open one there, or name a file with dwg."),
    unsaved: problem("The drawing has unsaved changes, so it stays open.", "Save it first."),
  } as Readonly<Record<string, Problem | undefined>>,
  /** The reasons why a CAD program refused a request, by the code that hosts/request.lsp returns. */
  refusals: {
    "wrong-drawing": (path: string) =>
      problem(
        `The CAD program was in ${path}, not in the drawing that it was given. Nothing was done.`,
        "The file may be damaged or from a newer release, or another drawing was made active.",
      ),
    "not-scratch": (path: string) =>
      problem(`${path} is not a new, empty drawing.`, "Start a new drawing in the CAD program."),
    "read-only": () =>
      problem("The person at the CAD program has made it read-only.", "Only they can lift that, with CPALLOW."),
    "no-lisp": () =>
      problem("The person at the CAD program has turned Lisp off.", "Only they can lift that, with CPALLOW."),
    "no-undo": () => problem("UNDO is limited in the CAD program, so nothing was run.", "Type UNDO Control All there."),
    stale: () => problem("The drawing has changed since the snapshot. Nothing was changed.", "Run the call again."),
    "patch-refused": (reason: string) => problem(`Nothing was changed, because ${reason}.`),
  },
};
