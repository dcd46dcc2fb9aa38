// Runs one case of a task in a real CAD program, on a copy of its drawing.
import { readBytes } from "../../base/files.ts";
import type { Finding } from "../../base/findings.ts";
import { type NamedChange, namedChanges } from "../../drawing/diff/changes.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { sysvarRecord } from "../../drawing/objects/nongraphical/system-variable.ts";
import { matches } from "../../drawing/selectors/index.ts";
import { noteVariablesStep } from "../../hosts/real/code.ts";
import { type Copy, DRAIN, exchange, type Reply, step } from "../../hosts/real/exchange.ts";
import type { Host } from "../../hosts/real/host.ts";
import { formatOf, savedBytes, savedName, saveStep } from "../../hosts/real/saving.ts";
import {
  AFTER,
  BEFORE,
  blankCopy,
  changedDrawing,
  copyOf,
  readSnapshot,
  requireSuccess,
  snapshotStep,
} from "../../hosts/real/snapshots.ts";
import { formsOf, loadSteps, locationIn, textStep } from "../../hosts/real/source.ts";
import { allNodes } from "../../lisp/lint/program.ts";
import { headOf, nameOf, type SourceText } from "../../lisp/syntax/tree.ts";
import { libraryLines, textForm } from "../../storage/patch/lisp-text.ts";
import type { CaseSummary, CheckResult } from "../result.ts";
import { CHECK_FUNCTIONS } from "../run/check-script.ts";
import { drawingRules, scopeFindings, selectorOf, stateLeak, stateLeaks } from "../run/scope.ts";
import { RUN_FILE } from "../task/run-call.ts";
import type { Task, TaskCase, TaskSource } from "../task/task.ts";
import { typedInputs } from "./inputs.ts";
import { judgeSnapshots } from "./rules.ts";

export interface HostRunOptions {
  /** The prompts that the routine showed when it ran in the embedded engine. */
  prompts?: CaseSummary["prompts"];
  kinds?: CaseSummary["kinds"];
  withoutSetup?: boolean;
  withoutChecks?: boolean;
  /** A drawing to use in place of the case's own. The run then also returns the bytes that the CAD program saves. */
  saving?: Copy;
  signal?: AbortSignal;
}

export interface HostRun {
  taskCase: TaskCase;
  reply: Reply;
  checks: CheckResult[];
  findings: Finding[];
  value: string;
  /** The routine's return value as a Lisp literal, with numbers at full precision. */
  exactValue: string;
  output: string;
  /** The drawing as the routine left it, with its changes in the journal. It is absent if the routine did not finish. */
  drawing?: Drawing;
  changes: NamedChange[];
  saved?: Buffer;
}

const OWN_ERRORS = "*verify-errors*";

export const textOf = ({ name, text }: TaskSource): SourceText => ({ file: name, text });

/** Lists the functions and variables that verify.lsp defines. */
function namesIn(checks: SourceText): string[] {
  const named = [...allNodes(formsOf(checks))].flatMap((node) => {
    if (headOf(node) === "setq") return node.items.filter((_, index) => index % 2 === 1);
    return headOf(node) === "defun" ? node.items.slice(1, 2) : [];
  });
  return [...new Set([...Object.keys(CHECK_FUNCTIONS), "v:after", ...named.map(nameOf)])];
}

function checksIn(reply: Reply, task: Task, { name }: TaskCase): CheckResult[] {
  const checks = reply.all("check").map(([layer, label = "", expected = "", actual = "", pass]): CheckResult => {
    return { case: name, layer: layer === "after" ? layer : "before", label, expected, actual, pass: pass === "T" };
  });
  // A verify.lsp may list its faults in the variable *verify-errors*. Its `v:after` then passes by recording nothing.
  const isSilent = reply.all("called").flat().includes("v:after") && !checks.some(({ layer }) => layer === "after");
  if (!isSilent || !task.checks.text.toLowerCase().includes(OWN_ERRORS)) return checks;
  return [...checks, { case: name, layer: "after", label: OWN_ERRORS, expected: "nil", actual: "nil", pass: true }];
}

/** Reports system variables that the routine left changed, other than those in `changes` or allowed by `mayChange`. */
function leaksIn(reply: Reply, task: Task, drawing: Drawing, changes: readonly NamedChange[]): Finding[] {
  const isKnown = (name: string): boolean =>
    changes.some(({ record }) => record.type === "SYSVAR" && record.name === name) ||
    drawingRules(task).some(
      (rule) => rule.action === "modify" && matches(drawing, sysvarRecord(name), selectorOf(rule)),
    );
  return reply
    .all("variable")
    .filter(([name]) => !isKnown(name!))
    .map(([name = "", before = "", after = ""]) => stateLeak(name, after, before));
}

function judgeChanges(task: Task, drawing: Drawing, changes: NamedChange[]): Finding[] {
  const run = { session: { drawing }, changes, files: [] };
  return [...scopeFindings(task, run), ...stateLeaks(task, run)];
}

/** Runs one case of a task in a real CAD program. The code must already have been screened for unsafe calls. */
export async function runCaseOnHost(
  host: Host,
  task: Task,
  taskCase: TaskCase,
  options: HostRunOptions,
): Promise<HostRun> {
  const { signal, saving, withoutSetup, withoutChecks } = options;
  const path = taskCase.drawing;
  const copy = saving ?? (path ? copyOf(path, readBytes(path)) : await blankCopy());
  const format = formatOf(copy.bytes);
  const [main, script] = [textOf(task.main), textOf(task.checks)];
  const hook = (name: string, layer: string, skipped = false): string[] =>
    skipped ? [] : [step(`(cp:hook '${name} "${layer}")`)];
  const companions = task.folder ? { folder: task.folder, except: task.hiddenFiles } : undefined;
  const common = { needs: "lisp", copy, companions, seconds: task.timeout, signal } as const;
  const preparation = [
    ...libraryLines("checks"),
    `(setq *cp:case* ${textForm(taskCase.name)})`,
    ...loadSteps(script),
    ...hook("v:setup", "before", withoutSetup),
  ];
  const inputs = await typedInputs(taskCase.inputs ?? [], options.prompts ?? [], async () => {
    const fixture = await exchange(host, { ...common, lines: [...preparation, snapshotStep(BEFORE)], files: [BEFORE] });
    return readSnapshot(requireSuccess(fixture).file(BEFORE), copy.name);
  });
  const reply = await exchange(host, {
    ...common,
    answers: inputs.answers,
    files: [BEFORE, AFTER, savedName(format)],
    lines: [
      noteVariablesStep([main, script]),
      step("(cp:protect-variables)"),
      ...preparation,
      ...hook("v:before", "before", withoutChecks),
      ...textStep("cp:hold", "", `(${namesIn(script).join(" ")})`),
      ...inputs.lines,
      snapshotStep(BEFORE),
      noteVariablesStep([main]),
      ...loadSteps(main),
      step("(setq *cp:output* nil)"),
      ...loadSteps({ file: RUN_FILE, text: taskCase.run }),
      step("(cp:take-answer)"),
      DRAIN,
      snapshotStep(AFTER),
      step("(cp:tell-variables)"),
      step("(cp:put-back)"),
      ...hook("v:after", "after", withoutChecks),
      ...(saving ? [saveStep(format)] : []),
    ],
  });

  const { error } = reply;
  const [exactValue = "nil", output = reply.output] = reply.all("answer")[0] ?? [];
  const value = reply.all("value")[0]?.[0] ?? "nil";
  const run = { taskCase, reply, checks: checksIn(reply, task, taskCase), value, exactValue, output };
  if (error) {
    const { file, line } = locationIn(error.where);
    const message = file || !error.where ? error.message : `${error.where}: ${error.message}`;
    return {
      ...run,
      changes: [],
      findings: [{ kind: "error", severity: "error", message, suggestion: "", file, line }],
    };
  }
  const drawing = await changedDrawing(reply, copy.name);
  const changes = namedChanges(drawing, drawing.journal.opening);
  const findings = [...judgeChanges(task, drawing, changes), ...leaksIn(reply, task, drawing, changes)];
  const checks = [
    ...run.checks,
    ...judgeSnapshots(task, taskCase, drawing, { value: exactValue, output }, options.kinds ?? []),
  ];
  return { ...run, checks, drawing, changes, findings, saved: saving && savedBytes(reply, format) };
}
