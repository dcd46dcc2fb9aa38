import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { z } from "zod";
import { setCodePage } from "../../base/code-page.ts";
import { readGuessedText } from "../../base/decode.ts";
import { UsageError } from "../../base/errors.ts";
import type { Finding } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import { inUserLanguage } from "../../base/schema-language.ts";
import { loadSettings } from "../../base/settings.ts";
import { NEWEST_TARGET, parseTarget } from "../../base/target.ts";
import { parseInput } from "../../hosts/inputs.ts";
import { inCase } from "../../verify/evidence.ts";
import { taskSpecSchema } from "../../verify/task/spec.ts";
import { loadTask, type Task } from "../../verify/task/task.ts";
import { TRIAL_NAMES } from "../../verify/trials/names.ts";
import { exhibitOf, verifyTask } from "../../verify/verify.ts";
import type { Plan } from "./protocol.ts";

/** The schema of a launch configuration. Unknown keys are allowed, since editors add their own. */
const launchSchema = z.object({
  program: z.string().optional(),
  run: z.string().optional(),
  drawing: z.string().optional(),
  inputs: taskSpecSchema.shape.inputs,
  target: z.string().optional(),
  encoding: z.string().optional(),
  cwd: z.string().optional(),
  task: z.string().optional(),
  case: z.string().optional(),
  trial: z.enum(TRIAL_NAMES).optional(),
  settings: z.record(z.string(), z.union([z.string(), z.number(), z.array(z.number())])).optional(),
  stopOnEntry: z.boolean().optional(),
  noDebug: z.boolean().optional(),
  showDrawing: z.boolean().optional(),
});

type Launch = z.output<typeof launchSchema>;

/** The kinds of finding that are raised while the code runs, so that the debugger can stop at them. */
const RAISED_KINDS: ReadonlySet<string> = new Set(["error", "unknown-function", "silent-failure", "endless-loop"]);

export interface Planner {
  /** Writes a counterexample's drawing to a file that lasts as long as the run, and returns its path. */
  keep(dxf: Uint8Array): string;
  say(text: string): void;
  signal: AbortSignal;
}

type Fault = { finding?: Finding; caseName?: string };

/** Verifies a task, and returns the fault to debug and the case that has it. */
async function faultOf(task: Task, { trial }: Launch, planner: Planner): Promise<Fault> {
  const words = messages().editor;
  planner.say(words.verifying);
  const result = await verifyTask(task, { only: trial && [trial], signal: planner.signal });
  const errors = result.findings.filter(({ severity }) => severity === "error");
  const finding =
    errors.find(({ counterexample, line }) => counterexample && line) ??
    errors.find(({ counterexample }) => counterexample) ??
    errors.find(({ file }) => file === task.main.name) ??
    // Failing those, an empty selection is chosen, since it is the likeliest cause of a failed check.
    result.findings.find(({ kind }) => kind === "empty-selection" && result.verdict === "failed") ??
    errors[0];
  const check = result.checks.find(({ pass }) => !pass);
  planner.say(words.verdict(result.verdict));
  if (check) planner.say(words.failedCheck(check.label, check.expected, check.actual));
  if (finding) planner.say(finding.message);
  const named = task.cases.find(({ name }) => name !== "" && finding?.message.startsWith(inCase(name)));
  return { finding, caseName: named?.name ?? check?.case };
}

async function taskPlan(folder: string, launch: Launch, planner: Planner): Promise<Plan> {
  const task = loadTask(folder, { main: launch.program, drawing: launch.drawing, target: launch.target });
  const { finding, caseName = launch.case } = launch.case === undefined ? await faultOf(task, launch, planner) : {};
  const taskCase = task.cases.find(({ name }) => caseName === undefined || name === caseName);
  if (!taskCase) throw new UsageError("usage", messages().editor.noSuchCase(caseName ?? ""));
  const path = task.main.path ?? task.main.name;
  const line = finding?.file === task.main.name ? finding.line : undefined;
  const example = finding?.counterexample;
  const exhibit = example && exhibitOf(example);
  const setting =
    example && exhibit
      ? { run: example.run, inputs: example.inputs, drawing: planner.keep(exhibit.dxf), replay: example }
      : { ...taskCase, inputs: taskCase.inputs ?? [], fixture: { task, taskCase } };
  return {
    ...setting,
    program: { path, text: task.main.text },
    target: task.target,
    readFolders: [folder],
    fault:
      finding && line
        ? { file: path, line, message: finding.message, isRaised: RAISED_KINDS.has(finding.kind) }
        : undefined,
    // If the fault has no line number, the debugger stops at the start of the code.
    stopOnEntry: launch.stopOnEntry || ((finding ?? caseName) !== undefined && launch.case === undefined && !line),
  };
}

/** Turns the arguments of a `launch` request into a plan of what to run. Paths are relative to `cwd`. */
export async function planOf(given: unknown, planner: Planner): Promise<Plan> {
  const words = messages().editor;
  const parsed = launchSchema.safeParse(given ?? {}, inUserLanguage());
  if (!parsed.success) throw new UsageError("usage", words.badLaunch(z.prettifyError(parsed.error)));
  const cwd = resolve(parsed.data.cwd ?? ".");
  const located = (path?: string): string | undefined => (path ? resolve(cwd, path) : undefined);
  const launch = { ...parsed.data, program: located(parsed.data.program), drawing: located(parsed.data.drawing) };
  const { program, task, run, drawing, stopOnEntry, noDebug, showDrawing } = launch;
  const settings = loadSettings({}, existsSync(cwd) ? cwd : undefined);
  const codePage = launch.encoding || settings.encoding;
  setCodePage(codePage);
  if (task) return { ...(await taskPlan(resolve(cwd, task), launch, planner)), codePage, noDebug, showDrawing };
  if (!program) throw new UsageError("usage", words.needsProgram);
  return {
    program: { path: program, text: readGuessedText(program).text },
    // A bare word is a command, as at the Command prompt.
    run: run && !/[()]/.test(run) ? `(c:${run.trim().replace(/^c:/i, "")})` : run,
    drawing,
    inputs: (launch.inputs ?? []).map((input) => (typeof input === "string" ? parseInput(input) : input)),
    target: parseTarget(launch.target || settings.target || NEWEST_TARGET).name,
    readFolders: [dirname(program), ...(launch.cwd ? [cwd] : [])],
    replay: { settings: launch.settings },
    codePage,
    stopOnEntry,
    noDebug,
    showDrawing,
  };
}
