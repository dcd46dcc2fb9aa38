// Implements `verify --host`: the task is verified in the embedded engine, and then run in a real CAD program.
import { CadproofError, Unsupported, UsageError } from "../../base/errors.ts";
import type { Finding } from "../../base/findings.ts";
import { inLanguage, messages } from "../../base/messages/messages.ts";
import type { Problem } from "../../base/messages/problem.ts";
import { NoResult } from "../../hosts/real/exchange.ts";
import type { Host } from "../../hosts/real/host.ts";
import { type Confirm, screen } from "../../hosts/real/screening.ts";
import { inCase } from "../evidence.ts";
import { type Difference, type VerifyResult, verdictOf } from "../result.ts";
import { isCancel } from "../run/case-run.ts";
import { changeCounts, changeGroups } from "../run/change-groups.ts";
import { RUN_FILE } from "../task/run-call.ts";
import { requiredTrials, type Task } from "../task/task.ts";
import { type VerifyOptions, verifyTask } from "../verify.ts";
import { type HostRun, runCaseOnHost, textOf } from "./case-run.ts";
import { differencesIn } from "./differences.ts";
import { judgeReplay, REPLAY_FILE } from "./replay.ts";

export interface HostVerifyOptions extends VerifyOptions {
  confirm?: Confirm;
}

const doubt = ([message, suggestion]: Problem): Finding => ({ kind: "host", severity: "error", message, suggestion });

export function requireCopies(host: Host, what: string): void {
  if (host.opensCopies) return;
  throw new UsageError("bad-host", ...messages().verify.host.noCopies(what, host.name));
}

export const screenTask = (host: Host, task: Task, confirm: Confirm | undefined): Promise<void> =>
  screen(
    host,
    [textOf(task.main), textOf(task.checks), ...task.cases.map(({ run }) => ({ file: RUN_FILE, text: run }))],
    confirm,
  );

/** Turns a host's failure to give a result into a doubt, since it shows neither that the routine is right nor wrong. */
function doubtFrom(error: unknown, prefix = ""): Finding {
  const isDoubt = error instanceof NoResult || error instanceof Unsupported;
  if (!isDoubt && !(error instanceof CadproofError && /^(wrong-drawing|host-failed)$/.test(error.code))) throw error;
  const finding = doubt([prefix + error.message, error.suggestion]);
  return error instanceof Unsupported ? { ...finding, kind: "unsupported" } : finding;
}

function concluded(result: VerifyResult): VerifyResult {
  const verdict = verdictOf(result.checks, result.findings);
  return { ...result, verdict, ok: verdict === "verified" };
}

const describeDifference = ({ case: name, what, embedded, host }: Difference): string =>
  inCase(name) + messages().verify.host.differs(what, JSON.stringify(host), JSON.stringify(embedded));

/** Whether a difference between host and engine is serious: they made different changes, or ran different checks. */
const isMaterial = ({ what, embedded, host }: Difference): boolean =>
  what === "changes" || [embedded, host].includes("not made");

async function combine(
  task: Task,
  embedded: VerifyResult,
  runs: HostRun[],
  options: VerifyOptions,
): Promise<VerifyResult> {
  const words = messages().verify;
  const cutShort = embedded.findings.some(({ kind }) => kind === "unsupported");
  const differences = cutShort ? [] : runs.flatMap((run) => differencesIn(embedded, run));
  const groups = runs.flatMap(({ taskCase, changes }) => changeGroups(taskCase.name, changes, []));
  const onHost = runs.flatMap(({ taskCase, findings }) =>
    findings.map((finding) => ({ ...finding, message: words.host.onHost(inCase(taskCase.name) + finding.message) })),
  );
  const result: VerifyResult = {
    ...embedded,
    checks: runs.flatMap(({ checks }) => checks),
    findings: [
      ...embedded.findings,
      ...onHost,
      ...differences.map((each): Finding => ({ ...doubt([describeDifference(each), ""]), severity: "warning" })),
    ],
    differences,
    changeGroups: groups,
    changes: changeCounts(groups),
    cases: runs.map(({ taskCase: { name, run }, value, output }) => {
      return { name, run, value, output, prompts: embedded.cases.find((own) => own.name === name)?.prompts ?? [] };
    }),
  };
  if (verdictOf(result.checks, result.findings) === "failed") return result;
  const doubted = (finding: Finding): VerifyResult => ({ ...result, findings: [...result.findings, finding] });
  if (embedded.verdict === "failed") return doubted(doubt(words.host.failsInEngine));
  if (!cutShort && !differences.some(isMaterial)) return result;

  const replay = await judgeReplay(task, runs, options);
  if (replay?.verdict !== "verified" || replay.checks.length !== result.checks.length) {
    const cause = replay?.findings.find(({ severity }) => severity === "error")?.message;
    return doubted(doubt(words.host.notStrict(cause ?? "")));
  }
  if (!cutShort) return result;
  // The engine cannot run the routine, so no trial was run, and a task that requires one stays unverified.
  const required = requiredTrials(task);
  if (required.length > 0) return doubted(doubt([words.requiredNotTried(required), ""]));
  const unsupported = result.findings.filter(({ kind }) => kind === "unsupported");
  const gaps = [...unsupported.map(({ message }) => words.unsupported(message)), ...replay.gaps];
  return {
    ...result,
    level: "quick",
    spoiled: replay.spoiled,
    unnoticed: replay.unnoticed,
    uncoveredLines: [],
    findings: result.findings.map((each) => (each.kind === "unsupported" ? { ...each, severity: "warning" } : each)),
    gaps,
    notVerified: [...new Set([...gaps, ...replay.notVerified.filter((line) => !line.includes(REPLAY_FILE))])],
  };
}

/** Verifies a task in a real CAD program, on copies of its files. `verified` needs a complete result for every case. */
export const verifyOnHost = (host: Host, task: Task, options: HostVerifyOptions = {}): Promise<VerifyResult> =>
  inLanguage(task.language, () => verifyTwice(host, task, options));

async function verifyTwice(host: Host, task: Task, options: HostVerifyOptions): Promise<VerifyResult> {
  requireCopies(host, "verify");
  const embedded = await verifyTask(task, options);
  if (embedded.findings.some(({ kind, severity }) => kind === "syntax" && severity === "error")) return embedded;
  const withDoubt = (finding: Finding): VerifyResult =>
    concluded({ ...embedded, host: host.name, findings: [...embedded.findings, finding] });
  try {
    await screenTask(host, task, options.confirm);
  } catch (error) {
    return withDoubt(doubtFrom(error));
  }

  const words = messages().verify;
  const notes: string[] = [];
  const runs: HostRun[] = [];
  for (const taskCase of task.cases) {
    const { name, inputs } = taskCase;
    if (name === "" && embedded.notVerified.includes(words.baseCaseSkipped)) continue;
    if (inputs?.some(isCancel)) {
      notes.push(words.host.noEscape(name));
      continue;
    }
    options.onProgress?.(words.host.running(name, host.name));
    const { prompts, kinds } = embedded.cases.find((own) => own.name === name) ?? {};
    try {
      runs.push(await runCaseOnHost(host, task, taskCase, { prompts, kinds, signal: options.signal }));
    } catch (error) {
      return withDoubt(doubtFrom(error, inCase(name)));
    }
  }
  if (!runs[0]) return withDoubt(doubt([words.host.noCase, ""]));

  const { product, version, lispsys, codePage } = runs[0].reply.cad;
  const program = `${product} ${version} (LISPSYS ${lispsys}, ${codePage})`;
  const result = await combine(task, embedded, runs, options);
  const notVerified = result.notVerified.filter((line) => line !== words.embeddedHost(task.target));
  return concluded({
    ...result,
    host: host.name,
    program,
    notVerified: [...notVerified, ...notes, words.host.ranIn(program), words.host.untried],
  });
}
