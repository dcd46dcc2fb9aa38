import { problem } from "../problem.ts";
import { counted } from "./grammar.ts";

type Action = "add" | "modify" | "remove";
export type Changes = { action: Action; type: string; count: number };

const DONE = { add: "Added", modify: "Changed", remove: "Removed" };
const these = ({ action, type, count }: Changes): string =>
  `${count} ${{ add: "new", modify: "changed", remove: "removed" }[action]} ${type}`;
const passWith = (what: string, suggestion: string) => problem(`The checks pass with ${what}.`, suggestion);

export const verify = {
  badTask: (cause: string) => problem(`task.yaml: ${cause}`, "docs/tasks.md describes each key."),
  badYaml: (cause: string) => `${cause} Put quotes around a value that holds ": ", "#", "{" or "[".`,
  noRun: (name: string) => `${name || "the task"} has no "run", such as run: (c:mycommand)`,
  sameCaseName: (name: string) => `two cases are named "${name}"`,
  badRun: (run: string) =>
    `run must be one call with literal arguments, such as (c:mycommand) or (area '(0 0) 5.0), not ${run}`,
  missing: (path: string) => problem(`There is no ${path}.`, "A task folder holds task.yaml, main.lsp and verify.lsp."),
  noSuchProp: (selector: string, name: string) =>
    problem(`${selector} has no property "${name}".`, "See: cadproof help"),
  noSuchTrial: (name: string, names: readonly string[]) =>
    problem(`There is no trial "${name}".`, `Use one of: ${names.join(", ")}.`),
  badSeed: (text: string) => `The seed must be a whole number, not ${text}.`,
  deliveryReplaces: (path: string) =>
    problem(`The delivery would replace ${path}.`, "Give --out a folder other than the task's own."),
  inCase: (name: string) => `In case "${name}": `,

  undefinedRun: (file: string, name: string) =>
    problem(
      `${file} does not define ${name}.`,
      `Define it there with (defun ${name} …), or correct "run" in task.yaml.`,
    ),
  changesOnLoading: (file: string) =>
    problem(
      `Loading ${file} changes the drawing's entities, before anything is called.`,
      "Do the work inside the function.",
    ),
  checksCannotWrite: problem("v:before and v:after cannot write.", "Make the fixture in v:setup."),
  strayChange: (action: Action, props: string, count: number, type: string, example: string) =>
    problem(
      `${DONE[action]} ${props && `${props} of `}${count} ${type} outside mayChange: ${example}.`,
      "Change only what mayChange lists.",
    ),
  strayFile: (action: Action, path: string) =>
    problem(
      `${DONE[action]} the file ${path}, which no rule "file[name=…]" allows.`,
      `If the request asks for it, add to mayChange: { action: ${action}, select: "file[name=${path}]" }`,
    ),
  strandedAttributes: (count: number, example: string) =>
    problem(
      `${count} INSERT moved, but their attributes stayed where they were: ${example}.`,
      "Move a block with vla-Move or MOVE. If they are meant to stay, waive attributes-follow.",
    ),
  variableLeft: (name: string, after: string, before: string) =>
    problem(
      `${name} is left at ${after}; it was ${before}.`,
      "Save it with getvar and restore it, in *error* too. If the request asks for it, list it in mayChange.",
    ),
  globalsLeft: (names: string) =>
    problem(`Left as global variables: ${names}.`, "List each after the / in its function's arguments."),
  undoGroupLeft: problem(
    "An undo group is left open, so the user's later work would be undone with it.",
    'End it with (command "_.UNDO" "_End") or vla-EndUndoMark, in *error* too.',
  ),
  handlerLeft: problem("*error* is left replaced, for every later routine.", "List *error* after the / as a local."),
  fileLeft: (path: string) =>
    problem(`${path} is left open, so it stays locked and may be incomplete.`, "Call close, in *error* too."),
  reactorsLeft: (count: number) =>
    problem(
      `${counted(count, "reactor")} will stay active. What happens after the routine has ended was not checked.`,
      "Call vlr-remove, unless the request asks for them.",
    ),

  noChecks: problem(
    "There are no checks of the result.",
    "Write rules in task.yaml, or define (v:after) in verify.lsp and call vcheck in it.",
  ),
  passWithNothingDone: problem(
    "The checks pass when nothing is done.",
    "Check something that is false until the routine has done its work.",
  ),
  unrepeatable: problem(
    "The checks fail when they are run again on the same result, so they cannot be tested.",
    "Make v:after read only the drawing, the result, and variables that v:before set.",
  ),
  nothingChanged: problem(
    "mayChange lists changes, but the routine changed nothing in any case.",
    "Give it something to change in v:setup or the drawing, or write mayChange: [].",
  ),
  onlySomeTrials: (names: readonly string[]) =>
    problem(`Only the trial ${names.join(", ")} was run.`, "Verify again without --trial."),
  unmeasurable: (reason: string) => problem(`A person must judge this: ${reason}`),
  passUndone: (what: string) => passWith(what, "Check every change, or an exact count."),
  passWithoutBlockMember: (what: string) =>
    passWith(what, "Check the entities of the block's definition, or waive new-positions."),
  passWithWrong: (what: string, name: string) =>
    passWith(`a wrong ${what}`, `mayChange lists ${name}, so check its new value.`),
  passAnywhere: (changes: Changes) =>
    passWith(
      `one of ${these(changes)} moved far away`,
      "Check where each new entity is. If any place will do, waive new-positions.",
    ),
  passWithAnyText: (changes: Changes) =>
    passWith(
      `any text in one of ${these(changes)}`,
      "Check what each new text says. If any text will do, waive new-text.",
    ),
  passWithoutFile: (path: string) => passWith(`the file ${path} left undone`, "Read the file in v:after."),
  passWithoutLastLine: (path: string) => passWith(`the last line of ${path} left out`, "Check every line."),
  passWithAnyValues: (path: string) =>
    passWith(`any values in ${path}`, "Compare each line with the text that is expected."),
  passUnselected: passWith("one entity left unselected", "Check all of (cadr (ssgetfirst))."),
  passWithAnyAnswer: problem(
    "The checks pass whatever values the routine returns or prints.",
    "Compare (v:result) or (v:output) with the exact values that are expected.",
  ),
  passWithItemDropped: (number: number) =>
    passWith(`item ${number} left out of the returned list`, "Compare the whole of (v:result)."),

  unnoticed: (description: string) => `The checks do not notice: ${description}.`,
  valueOf: (prop: string, changes: Changes) => `${prop} of ${these(changes)}`,
  partOf: (prop: string, changes: Changes) => `a small change to the ${prop} of ${these(changes)}`,
  coordinateOf: (prop: string, changes: Changes) => `one coordinate of the ${prop} of ${these(changes)}`,
  leftUndone: (changes: Changes) => `one of ${these(changes)} left undone`,
  doubled: (changes: Changes) => `a duplicate among ${these(changes)}`,
  printed: (parts: string[]) => `${parts.join(", ")} in the printed text`,
  returnedValue: (part: string) => `the returned value ${part}`,

  embeddedHost: (target: string) =>
    `The code ran in cadproof's embedded engine as ${target}, not in a real CAD program.`,
  waived: (name: string, title: string) => `The task waives this trial, so it was not tried: ${title} (${name}).`,
  noScope: "The task has no mayChange, so scope was not enforced: the routine may touch more than was asked.",
  stoppedEarly: "The checks were not tested and no trial was run, because the run did not pass.",
  baseCaseSkipped: "The task's own run was not judged: it only gives defaults to the named cases.",
  requiredNotTried: (names: readonly string[]) =>
    `The task requires ${names.join(", ")}, which could not be tried on this routine.`,
  quickLevel: "The level was quick: the routine was not tried on other drawings or in other sessions.",
  unsupported: (message: string) => `The engine lacks something that the code uses (${message}).`,
  guessed: (names: string[]) => `The engine's behaviour is a guess, not a recorded fact, for: ${names.join(", ")}.`,
  uncovered: (file: string, lines: number[]) => `Branches that never ran start at ${file} line ${lines.join(", ")}.`,
  unusedInputs: (count: number) => `${count} of the task's inputs were never asked for.`,
  sampled: (tried: number, total: number) =>
    `${tried} of ${total} changes were left undone in turn; the rest were not tried.`,
  survivingMutants: (mutants: string[], total: number) =>
    `The checks still pass after ${mutants.length} of ${counted(total, "small change")} to the code: ${mutants.join("; ")}.`,

  host: {
    noCopies: (what: string, host: string) =>
      problem(
        `${what} never runs on the open drawing, and the ${host} host cannot open a copy.`,
        "Use --host console or --host live.",
      ),
    running: (name: string, host: string) => `Running ${name || "the task"} on the ${host} host`,
    onHost: (message: string) => `On the host: ${message}`,
    differs: (what: string, host: string, embedded: string) =>
      `${what}: ${host} on the host, but ${embedded} in the engine.`,
    failsInEngine: problem("The checks pass on the host, but fail in the engine.", "See the differences."),
    notStrict: (cause: string) =>
      problem(
        `The checks pass on the host, but are not shown to be strict for what it did. ${cause}`.trim(),
        "Keep what v:after needs in v:before, and use what the engine supports.",
      ),
    noCase: "No case can be typed into a real CAD program.",
    noEscape: (name: string) => `The case "${name}" presses Esc, which a script cannot, so it ran only in the engine.`,
    ranIn: (program: string) =>
      `The cases also ran in ${program}. Silent failures, written files, the trials and the strength of the checks are judged only in the embedded engine.`,
    untried: "cadproof's real hosts have so far been tested only against stand-in programs.",
  },
  formOfInput: 'expected text as typed, {select: SELECTOR}, {pick: "x,y"} or {cancel: true}',
  secondSelection: "a second {select} for several objects in a real CAD program",
};
