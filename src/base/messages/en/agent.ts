// The agent's messages to the user, and its wording of a run's findings for a model. Prompts are kept beside their tools.

import { problem } from "../problem.ts";
import { counted } from "./grammar.ts";

interface Totals {
  runs: number;
  requests: number;
  cacheHits: number;
  inputTokens: number;
  outputTokens: number;
}

export const agent = {
  statuses: {
    verified: "verified",
    answered: "answered",
    unverified: "unverified",
    failed: "failed",
    error: "error",
    skipped: "skipped",
  },
  noModelToAsk: "There is no model to ask, so this is the computed part alone.",

  specialists: {
    assistant:
      "Answers questions, edits files and the properties of drawings, and hands other requests to a specialist.",
    "lisp-engineer": "Writes, fixes or extends an AutoLISP routine, and delivers it with evidence.",
    "cad-designer": "Draws something new, or rearranges geometry, and has the picture reviewed.",
    "drawing-analyst":
      "Reports on a drawing or an image: statistics, standards problems, and schedules as CSV or XLSX.",
    "code-reviewer": "Lints, loads, runs and reviews existing AutoLISP.",
    "drawing-comparator": "Lists, pictures and explains the differences between two drawings.",
    "test-generator": "Writes checks for existing AutoLISP, and scores them by mutation.",
    "knowledge-manager": "Distils conversations, files verified routines as skills, and drafts new specialists.",
    diagnostics: "Checks the set-up, explains failed runs, and turns one into a regression task.",
    coordinator: "Splits a task with several parts among the specialists.",
  },

  progress: {
    steps: {
      goal: "Writing down what must become true",
      review: "A separate reviewer looks at the result",
      checks: "Writing the checks",
      routine: "Writing the routine",
      repair: "Repairing the routine",
      second: "Writing a second routine, to compare with",
    },
    /** What the user is told while each tool runs, by the tool's name. */
    doing: {
      query: "Looking for",
      get: "Looking at",
      measure: "Measuring",
      check: "Checking",
      stats: "Counting what the drawing holds",
      view: "Looking at the drawing",
      help: "Looking up help",
      add: "Adding",
      set: "Changing",
      edit: "Editing",
      remove: "Erasing",
      batch: "Making several changes",
      undo: "Taking a change back",
      create: "Making a new drawing",
      save: "Saving",
      plot: "Plotting",
      diff: "Comparing drawings",
      read: "Reading",
      read_table: "Reading the table",
      glob: "Listing files",
      grep: "Searching files for",
      write: "Writing",
      edit_file: "Editing",
      shell: "Running",
      run_code: "Running a script",
      run_check: "Running the project's check",
      lisp: "Trying some AutoLISP on a copy",
      funlib: "Looking for functions",
      verify: "Verifying",
      export: "Writing a schedule of",
      ask_user: "Asking you",
      remember: "Remembering that",
      load_tools: "Loading more tools",
      hand_over: "Handing over to",
      submit_goal: "Trying the goal on the unchanged drawing",
      no_goal: "Finding that the drawing should stay as it is",
      dispute_goal: "Questioning the goal",
      submit_plan: "Planning the steps",
      submit_checks: "Trying the checks with no routine",
      submit_routine: "Submitting the routine",
      edit_routine: "Editing the routine",
      dispute_check: "Questioning a check",
      give_up: "Giving up",
    },
    using: (tool: string) => `Using ${tool}`,
    retrying: (seconds: string) => `Trying again in ${seconds} s.`,
    attempt: (number: number, verdict: string) => `Attempt ${number}: ${verdict}`,
    sentBack: "The work is not done yet, so it goes back to the model.",
    warning: (text: string) => `Warning: ${text}`,
  },

  gate: {
    usualJob: "Do your usual job.",
    notVerified: "NOT VERIFIED",
    unchecked: (files: string) => `Changed, with no passing check since: ${files}`,
    noCheck: "This project has no check command. Name one in the checkCommand setting.",
    untouched: "No file in the workspace was changed.",
    notDone: "The request asks for a change, and none was made.",
    unclearIfDone: "Nothing was changed, and the model did not say whether the request asks for a change.",
    nothingProved: "cadproof verified nothing in this run, whatever the words below say.",
    notRun: "The AutoLISP in this answer has not been verified. `cadproof code` writes a routine and proves it.",
    neverCalled: (names: string) => `No case calls what was changed: ${names}. Add a case that does.`,
    outsideTools: (tools: string) => `What these tools did outside the workspace has not been checked: ${tools}`,
    halfDone: (files: string) =>
      `${files} also holds changes from a request that you stopped. Those were never verified.`,
    passed: (files: string) => `Checks that passed on ${files}:`,
    testsEdited: (files: string) => `Existing tests were changed: ${files}`,
    modelSaid: "The model's own words, which prove nothing:",
    halts: {
      objection: "The model stopped without giving what was asked of it.",
      "turn-budget": "The run used up its turns (maxIterations).",
      "token-budget": "The run used up its tokens (tokenBudget).",
      repeating: "The model kept repeating the same call.",
      truncated: "The model's output was cut off again and again (maxTokens).",
    },
  },

  goal: {
    is: (summary: string) => `Goal: ${summary}`,
    measured: (what: string, wanted: number, found: number) => `${what}: expected ${wanted}, measured ${found}`,
    ruleHolds: (rule: string, subjects: number) => `${rule}: holds for ${subjects}`,
    forbidden: (changes: string) => `Changes that the request does not call for: ${changes}`,
    likeUpkeep: (calls: string) => `the same result as a separate run of: ${calls}`,
    unlikeUpkeep: (calls: string, changes: string) => `Differences from the result of \`${calls}\`: ${changes}`,
    unexamined: (changes: string) => `Changes that no check looked at: ${changes}`,
    corrected: (reason: string, before: string, after: string) =>
      `The goal was corrected by its author. Only the new goal counts, and not what the worker claimed: ${reason}\n  It was: ${before}\n  It is: ${after}`,
    wasCorrected: "The goal was corrected, though perhaps not as you asked.",
    stands: (why: string) => `Its author did not change the goal, and replied: ${why}`,
    met: "The goal is met.",
    notMetYet: (summary: string) => `The goal: ${summary}\nNot met yet:`,
    notVerified: (file: string, summary: string) => `The work is not verified.\nThe goal for ${file}: ${summary}`,
    mendOrDispute:
      "Mend that; `undo` takes a change back. If the goal itself is wrong or too narrow for the request, call dispute_goal.",
    meetOrUndo:
      "The goal's author has heard you. Meet the goal, or `undo` the change and tell the user why you cannot.",
    changed: (changes: string) => `Changed: ${changes}`,
    unchanged: "The drawing was not changed.",
    alreadySo: (statements: string) => `The drawing already was as asked, and was not changed: ${statements}`,
    notDone: (reason: string | undefined) => `The request asks for a change, and none was made. ${reason ?? ""}`.trim(),
    stillInDrawing: "These changes are in the drawing. `cadproof undo` takes them back, a step at a time.",
    takenBack: (file: string, kept: string) =>
      `The changes did not meet the goal and were taken back, so ${file} is as it was. A copy with them is ${kept}`,
    noGoal: "No goal was written for this change, so nothing could be checked.",
    noOriginal: (file: string) => `A command changed ${file}, and there is no copy of it from before to compare with.`,
    needsEye: (part: string) => `A person must judge this: ${part}`,
    reviewed: "A separate review of the change and its picture found nothing wrong.",
    reviewedBlind:
      "A separate review of the change found nothing wrong. It saw no picture: this model takes no images.",
    notReviewed: "The change was not reviewed: the reviewer gave no verdict.",
    reviewerObjects: "A separate review still finds:",
  },

  code: {
    whichRelease:
      "Which CAD release do you use? For example autocad-2018, autocad-lt-2024, bricscad, zwcad or gstarcad.",
    verified: "VERIFIED.",
    howToRun: (file: string, typed: string) => `In your CAD, load ${file} with APPLOAD, and then type ${typed}.`,
    ranIn: (target: string) => `It ran in cadproof's own engine, for ${target}.`,
    handedOver: "The routine is handed over, but the run does not prove it right.",
    nothingDelivered: "Nothing is delivered.",
    noChecks: "No usable checks were written, so no routine was.",
    noRoutine: "No routine was written.",
    outOfRepairs: "The repairs ran out (maxRepairs).",
    gaveUp: (reason: string) => `The model says that the task cannot be done: ${reason}`,
    attempt: (number: number, change: string) => `Attempt ${number}: ${change}`,
    stuckAt: "Where it stuck:",
    tightened: "Revised, because the checks left the result in doubt.",
    checksChanged: (times: number) =>
      `The checks were changed after they were frozen (${times}×). The report shows how.`,
    secondAgrees: "A second routine, written apart from this one, gives the same results.",
    notCrossChecked: "The run ended before a second routine and a reviewer had been consulted.",
    noSecond: "No second routine passed the checks, so this one was compared with none.",
    notInLibrary:
      "The library keeps its earlier routine of this name, since this one does not pass that routine's task.",
    report: "Report:",
  },

  repair: {
    verdict: (verdict: string) => `The verdict is ${verdict}.`,
    mend: "Repair it.",
    mendOrLeave: "Repair what you can, or reply in words to leave it as it is.",
    left: (count: number) => `Repairs left: ${count}.`,
    disputed: (dispute: string) => `The routine's author disputes a check: ${dispute}`,
    settle:
      "If it really contradicts the request, submit corrected checks. Never loosen one just to let a routine pass. " +
      "Otherwise reply with why it stands, quoting nothing of the held-out case.",
    corrected: "The checks were corrected.",
    stands: (why: string) => `Their author did not change the checks, and replied: ${why}`,
    inDoubt: "A routine passed your checks, but the result is still in doubt.",
    tighten:
      "Submit tighter rules and checks, keeping all that you have. Where two routines differ or a reviewer objects, decide from " +
      "the request what is right, and pin that. Put any value that you now check in the plan. Reply in words if the checks are right as they are.",
    ifMeant: (trial: string) => ` If this is meant, a rule must say so (the trial is ${trial}).`,
    proposeWaiver: "To waive a trial that the request rules out, name it in proposeWaivers. The user decides.",
    noWaiver: "No trial can be waived, since nobody is here to grant that.",
    followOrKeep: "If your routine does not do what this now says, edit it. If it does, reply in words to keep it.",
    loose: "A routine passed, but your checks do not notice a wrong value of these:",
    pin: "If the request or the plan fixes any of them, submit checks that pin it, keeping all that you have. Otherwise reply in words.",
    termsRevised: "The plan's words are the same, but the call, the scope or the cases have changed:",
    planRevised: "The plan has been revised.",
    details: { drawing: "drawing", settings: "settings", inputs: "inputs", variables: "variables" },
    actions: { add: "add", modify: "modify", remove: "remove" },
    traced: (lines: string, change: string, example: string) => `trace ${lines}: ${change}, such as ${example}`,
    inHeldOut: (message: string) => `In the case kept from you: ${message}`,
    failedHeldOut: (label: string) => `FAIL in the case kept from you: ${label}`,
    sameRule: (label: string) => `${label}, the same rule as in the other cases, on other data`,
    failsTrial: (title: string) => `it does not hold up in this trial: ${title}.`,
    noDetails: "the details would give the case away.",
    /** What a model is told in place of findings that would reveal the values of the hidden (held-out) test case. */
    withheld: {
      error: "it stops with an error on this line. The error's words would give the case away.",
      "special-casing": "the result does not follow from its input.",
      "empty-selection": "ssget selected nothing.",
      "weak-checks": "the checks leave the result in doubt. The details would give the case away.",
    } as Partial<Record<string, string>>,
    unnoticed: (what: string) => `The checks did not notice: ${what}`,
  },

  analysis: {
    entities: "Entities",
    units: "Units",
    extents: "Extents",
    layouts: "Layouts",
    layers: "Layers",
    blocks: "Blocks",
    nested: "inside block definitions",
    styles: "Text styles",
    unread: (count: number, type: string) => `${count} ${type} could not be read.`,
    standards: "Standards:",
    none: "nothing found",
    schedule: (rows: number, path: string) => `Wrote ${path}, and read back its ${counted(rows, "row")}.`,
    rules: {
      "layer-0": "entities on layer 0",
      defpoints: "entities on Defpoints, which does not plot",
      "own-color": "entities whose colour is not ByLayer",
      "own-linetype": "entities whose linetype is not ByLayer",
      "zero-length": "curves of no length",
      "empty-text": "empty texts",
      "typed-dimension": "dimensions whose text replaces the measurement",
      duplicate: "exact duplicates",
      "empty-layer": "empty layers",
      "unused-block": "blocks that are never inserted",
      "missing-xref": "xrefs whose file is missing",
    },
  },

  review: {
    ended: "ran to its end",
    error: "stopped with an error",
    prompt: "ran up to its first prompt",
    unsupported: "needs something that the engine lacks",
    clean: "No findings.",
    blank: "The trial ran on a blank drawing, where there is nothing to select. --dwg gives it one of yours.",
    noProof: "A trial run has no checks, so it does not show that the code is right.",
  },

  compare: {
    counts: (added: number, modified: number, removed: number) =>
      `${added} added, ${modified} modified, ${removed} removed.`,
    picture: "Picture (added green, modified orange, removed red):",
    notRead: "Not compared, because they could not be read:",
  },

  tests: {
    mutant: (line: number, change: string) => `mutant at line ${line}: ${change}`,
    score: (killed: number, tried: number) => `The checks caught ${killed} of ${counted(tried, "mutant")}.`,
    survived: "Not caught, line",
    folder: "Task folder:",
  },

  table: {
    notATable: (path: string) => problem(`${path} is not a CSV, TSV or XLSX file.`),
    unreadable: (path: string, cause: string) => problem(`${path} cannot be read as a table: ${cause}`),
    empty: (path: string) => problem(`${path} is empty.`),
    tooWide: (path: string, line: number, cells: number, columns: number) =>
      problem(
        `${path}, line ${line}: ${counted(cells, "cell")} under a header of ${columns}.`,
        "Put quotes around a value that holds the separator.",
      ),
    tooShort: (path: string, line: number) => `${path}, line ${line}: too few cells.`,
    noRows: (path: string) => `${path} has a header and no rows.`,
    wrongCount: (path: string, found: number, wanted: number) => `${path} has ${found} rows, not ${wanted}.`,
    readBack: (rows: number) => `read back: ${counted(rows, "row")}`,
  },

  workflow: {
    invalid: (cause: string) => problem(`The workflow is not valid: ${cause}`, "docs/agents.md shows its form."),
    inputIsText: 'input must be text. In YAML, put quotes around one that starts with "{".',
    oneWord: "output_var must be one word",
    inStep: (number: number, fault: string) => `step ${number} ${fault}`,
    setTwice: (name: string) => `sets ${name}, which is already set.`,
    neverSet: (name: string) => `uses {${name}}, which no earlier step sets. Give it with --var ${name}=VALUE.`,
    wrong: (cause: string) => `is wrong. ${cause}`,
    noNesting: "cannot split its work further.",
    noField: (field: string) => `An earlier step's result has no ${field}.`,
    needFailed: "A step that it needs has failed.",
    changedSince: "Its files have changed since this step passed. Run the workflow with --restart.",
    inUse: (path: string) => `Another step is changing ${path}.`,
    badVariable: (given: string) => `--var ${given} must have the form name=value.`,
    valid: (name: string) => `${name}: valid.`,
  },

  approval: {
    allow: "Allow?",
    onlyUserWaives: "The model wrote this waiver, and only the user can grant one.",
    waive: (trial: string) => `Leave out the trial "${trial}", so that the routine is not vouched for there`,
    narrowOnly: "Narrow it to what the request names, with a condition such as [layer=WALL].",
    noForce: "Nobody is here to approve force. If the request cannot be met without it, tell the user.",
    liftsGuard: (names: string) => `${names} lifts a guard on your drawing.`,
    write: (path: string) => `Write ${path}`,
    givesInstructions: "This file gives instructions to later runs or to your CAD.",
    acceptChecks: (folder: string) => `Accept the changed checks in ${folder}`,
    checksEdited: (files: string) => `${files} changed, and the routine is not known to pass the earlier checks.`,
    putChecksBack: "Put them back, and mend the routine.",
    acceptCheck: (command: string) => `Accept the changed check: ${command}`,
    checkChanged: (parts: string) => `The check itself was changed (${parts}), so its passing proves nothing.`,
    installedTools: "installed tools",
    noSandbox: (cause: string) => `It would run with no sandbox: ${cause}.`,
    noSandboxOnWindows: "there is no sandbox for Windows",
    commandDoes: (programs: string, written: string, mayStartMore: boolean) =>
      `It starts ${programs}${written && ` and writes to ${written}`}.${mayStartMore ? " It may start other programs too." : ""}`,
    notApproved: (reason: string) => `Refused. ${reason} The user has not approved it.`,
  },

  usage: {
    all: "All",
    bySpecialist: "By specialist:",
    byModel: "By model:",
    totals: ({ runs, requests, cacheHits, inputTokens, outputTokens }: Totals, statuses: string[]) =>
      `${[counted(runs, "run"), ...statuses].join(", ")}; ${counted(requests, "request")}, ${cacheHits} from the cache; ${inputTokens} tokens in, ${outputTokens} out`,
  },

  errors: {
    busy: "This conversation is still working on a request.",
    noConversation: (id: string) => problem(`There is no conversation ${id}.`, "`cadproof history` lists them."),
    nothingToResume: "There is no conversation in this folder to resume.",
    needsTerminal: problem("chat needs a terminal.", 'In a script, use: cadproof ask "REQUEST"'),
    newerFormat: (path: string) => problem(`${path} was written by a newer cadproof.`, "Update cadproof."),
    noAgent: (name: string, known: string[]) =>
      problem(`There is no agent "${name}".`, `Use one of: ${known.join(", ")}.`),
    specialistFile: {
      seeDocs: "docs/agents.md shows the form of a specialist's file.",
      incomplete: "it needs YAML front matter with a description, then a prompt.",
      noParent: (name: string) => `there is no built-in specialist "${name}" to extend.`,
      keepsTools: "a specialist that extends another keeps that one's tools.",
      badTools: (groups: string[]) => `tools must be a list of: ${groups.join(", ")}.`,
    },
    refusedPath: {
      outside: (path: string) => `Refused: ${path} is outside the workspace.`,
      secret: (path: string) => `Refused: ${path} may hold keys or settings.`,
      readOnly: (path: string) => `Refused: ${path} cannot be written in read-only mode.`,
      badName: (path: string) => `Refused: ${path} is not a name that Windows can hold.`,
      tooling: (path: string) => `Refused: ${path} belongs to installed tools or to git.`,
      needsApproval: (path: string) => `Refused: ${path} needs the user's approval.`,
    },
    tooManyFiles: (limit: number) =>
      problem(
        `The workspace holds over ${limit} files, too many to watch for changes.`,
        "Start in the project's own folder.",
      ),
    notAnImage: (path: string) => `${path} is not a PNG, JPEG, GIF or WebP file.`,
    nameDrawing: "Name the drawing with dwg.",
    nameTwoDrawings: "Name two drawings to compare, the older first.",
    nameLispFile: "Name the .lsp file to write checks for.",
    pictureExtension: "The picture must end in .png or .svg.",
    scheduleNeeds: problem("A schedule needs both --select and --out.", "Or set a model, and ask in words."),
    nothingToAnalyse: problem("There is nothing to analyse.", "Give --dwg FILE or --image FILE."),
    nothingToReview: problem("There is no code to review.", "Name a .lsp file."),
    badLimit: "--limit must be a whole number from 1.",
    noQuery: (action: string) => problem(`Say what to ${action}.`, 'For example: funlib search "创建图层"'),
  },
};
