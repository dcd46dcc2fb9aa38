// `verify --host`: the task is verified in the engine, and then played in a real CAD program.
import { basename } from "node:path";
import { CadproofError, Unsupported, UsageError } from "../../base/errors.ts";
import type { Finding } from "../../base/findings.ts";
import { languageOf } from "../../base/language.ts";
import { NoResult } from "../../hosts/real/exchange.ts";
import type { Host } from "../../hosts/real/host.ts";
import { type Confirm, screen } from "../../hosts/real/screening.ts";
import { caveatsIn } from "../caveats.ts";
import { inCase } from "../evidence.ts";
import { type Difference, type VerifyResult, verdictOf } from "../result.ts";
import { isCancel } from "../run/case-run.ts";
import { changeCounts, changeGroups } from "../run/change-groups.ts";
import { RUN_FILE } from "../task/run-call.ts";
import type { Task } from "../task/task.ts";
import { type VerifyOptions, verifyTask } from "../verify.ts";
import { type HostRun, runCaseOnHost, textOf } from "./case-run.ts";
import { differencesIn } from "./differences.ts";
import { judgeReplay, REPLAY_FILE } from "./replay.ts";

export interface HostVerifyOptions extends VerifyOptions {
  confirm?: Confirm;
}

const WORDS = {
  en: {
    ranIn: (program: string) =>
      `The cases also ran in ${program}. Silent failures, written files, hostile conditions and the strength of the checks are judged only in the embedded engine.`,
    untried: "cadproof's real hosts have so far been tested only against stand-in programs.",
    noEscape: (name: string) => `The case "${name}" presses Esc, which a script cannot, so it ran only in the engine.`,
  },
  zh: {
    ranIn: (program: string) =>
      `各用例也在 ${program} 中运行过。静默失败、写出的文件、不利条件和检查的严格程度只在内置引擎中判定。`,
    untried: "cadproof 的真实 CAD 运行环境目前只用替身程序测试过。",
    noEscape: (name: string) => `用例“${name}”需要按 Esc，脚本无法做到，因此只在内置引擎中运行。`,
  },
};

const doubt = (message: string, suggestion = ""): Finding => ({ kind: "host", severity: "error", message, suggestion });

export function requireCopies(host: Host, what: string): void {
  if (host.opensCopies) return;
  const message = `${what} never runs on the open drawing, and the ${host.name} host cannot open a copy.`;
  throw new UsageError("bad-host", message, "Use --host console or --host live.");
}

export const screenTask = (host: Host, task: Task, confirm: Confirm | undefined): Promise<void> =>
  screen(
    host,
    [textOf(task.main), textOf(task.checks), ...task.cases.map(({ run }) => ({ file: RUN_FILE, text: run }))],
    confirm,
  );

/** A host that gives no result says nothing of the routine, for or against. */
function doubtFrom(error: unknown, prefix = ""): Finding {
  const isDoubt = error instanceof NoResult || error instanceof Unsupported;
  if (!isDoubt && !(error instanceof CadproofError && /^(wrong-drawing|host-failed)$/.test(error.code))) throw error;
  const finding = doubt(prefix + error.message, error.suggestion);
  return error instanceof Unsupported ? { ...finding, kind: "unsupported" } : finding;
}

function concluded(result: VerifyResult): VerifyResult {
  const verdict = verdictOf(result.checks, result.findings);
  return { ...result, verdict, ok: verdict === "verified" };
}

const describeDifference = ({ case: name, what, embedded, host }: Difference): string =>
  `${inCase(name)}${what}: ${JSON.stringify(host)} on the host, but ${JSON.stringify(embedded)} in the engine.`;

/** The engine's tests of the checks hold for the host's run only if both did the same and met the same checks. */
const isMaterial = ({ what, embedded, host }: Difference): boolean =>
  what === "changes" || [embedded, host].includes("not made");

async function combine(
  task: Task,
  embedded: VerifyResult,
  plays: HostRun[],
  options: VerifyOptions,
): Promise<VerifyResult> {
  const cutShort = embedded.findings.some(({ kind }) => kind === "unsupported");
  const differences = cutShort ? [] : plays.flatMap((play) => differencesIn(embedded, play));
  const groups = plays.flatMap(({ taskCase, changes }) => changeGroups(taskCase.name, changes, []));
  const onHost = plays.flatMap(({ taskCase, findings }) =>
    findings.map((finding) => ({ ...finding, message: `On the host: ${inCase(taskCase.name)}${finding.message}` })),
  );
  const result: VerifyResult = {
    ...embedded,
    checks: plays.flatMap(({ checks }) => checks),
    findings: [
      ...embedded.findings,
      ...onHost,
      ...differences.map((each): Finding => ({ ...doubt(describeDifference(each)), severity: "warning" })),
    ],
    differences,
    changeGroups: groups,
    changes: changeCounts(groups),
    cases: plays.map(({ taskCase: { name, run }, value, output }) => {
      return { name, run, value, output, prompts: embedded.cases.find((own) => own.name === name)?.prompts ?? [] };
    }),
  };
  if (verdictOf(result.checks, result.findings) === "failed") return result;
  const doubted = (finding: Finding): VerifyResult => ({ ...result, findings: [...result.findings, finding] });
  if (embedded.verdict === "failed")
    return doubted(doubt("The checks pass on the host, but fail in the engine.", "See the differences."));
  if (!cutShort && !differences.some(isMaterial)) return result;

  const replay = await judgeReplay(task, plays, options);
  if (replay?.verdict !== "verified" || replay.checks.length !== result.checks.length) {
    const cause = replay?.findings.find(({ severity }) => severity === "error")?.message;
    const message = `The checks pass on the host, but are not shown to be strict for what it did. ${cause ?? ""}`;
    return doubted(doubt(message.trim(), "Keep what v:after needs in v:before, and use what the engine supports."));
  }
  if (!cutShort) return result;
  const words = caveatsIn(languageOf(task.request));
  const fixtures = words.onlyFixtures(plays.map((_, index) => `${index}.dxf`));
  const ownFixtures = words.onlyFixtures([
    ...new Set(task.cases.flatMap(({ drawing }) => (drawing ? basename(drawing) : []))),
  ]);
  return {
    ...result,
    level: "quick",
    spoiled: replay.spoiled,
    unnoticed: replay.unnoticed,
    uncoveredLines: [],
    findings: result.findings.map((each) => (each.kind === "unsupported" ? { ...each, severity: "warning" } : each)),
    notVerified: [
      ...result.findings.filter(({ kind }) => kind === "unsupported").map(({ message }) => words.unsupported(message)),
      ...replay.notVerified.filter((line) => !line.includes(REPLAY_FILE) && line !== fixtures),
      ownFixtures,
    ],
  };
}

/** Never touches an open drawing or the task's files. `verified` needs a complete result file for every case played. */
export async function verifyOnHost(host: Host, task: Task, options: HostVerifyOptions = {}): Promise<VerifyResult> {
  requireCopies(host, "Verification");
  const embedded = await verifyTask(task, options);
  if (embedded.findings.some(({ kind, severity }) => kind === "syntax" && severity === "error")) return embedded;
  const withDoubt = (finding: Finding): VerifyResult =>
    concluded({ ...embedded, host: host.name, findings: [...embedded.findings, finding] });
  try {
    await screenTask(host, task, options.confirm);
  } catch (error) {
    return withDoubt(doubtFrom(error));
  }

  const words = WORDS[languageOf(task.request)];
  const caveats = caveatsIn(languageOf(task.request));
  const notes: string[] = [];
  const plays: HostRun[] = [];
  for (const taskCase of task.cases) {
    const { name, inputs } = taskCase;
    if (name === "" && embedded.notVerified.includes(caveats.baseCaseSkipped)) continue;
    if (inputs?.some(isCancel)) {
      notes.push(words.noEscape(name));
      continue;
    }
    options.onProgress?.(`Running ${name || "the task"} on the ${host.name} host`);
    const prompts = embedded.cases.find((own) => own.name === name)?.prompts;
    try {
      plays.push(await runCaseOnHost(host, task, taskCase, { prompts, signal: options.signal }));
    } catch (error) {
      return withDoubt(doubtFrom(error, inCase(name)));
    }
  }
  if (!plays[0]) return withDoubt(doubt("No case can be typed into a real CAD program."));

  const { product, version, lispsys, codePage } = plays[0].reply.cad;
  const program = `${product} ${version} (LISPSYS ${lispsys}, ${codePage})`;
  const result = await combine(task, embedded, plays, options);
  const outdated = [caveats.embeddedHost(task.target), caveats.otherReleases(task.target)];
  const notVerified = result.notVerified.filter((line) => !outdated.includes(line));
  return concluded({
    ...result,
    host: host.name,
    program,
    notVerified: [...notVerified, ...notes, words.ranIn(program), words.untried],
  });
}
