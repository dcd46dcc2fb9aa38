import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { quote } from "shell-quote";
import { CadproofError } from "../../base/errors.ts";
import { isInside } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";
import { FOLDER_SETTINGS_FILES } from "../../base/settings.ts";
import type { Run } from "../run.ts";
import { INSTRUCTION_FILES, secretsIn, workspaceFolders } from "../workspace.ts";
import { describeCommand, ON_WINDOWS, SHELL } from "./shell-syntax.ts";

export const DEFAULT_COMMAND_SECONDS = 120;
const MAX_COMMAND_OUTPUT_BYTES = 32 * 2 ** 20;
const LINGER_MS = 5000;
/** The only environment variables that a shell command gets, so that no API key reaches it. */
const SAFE_VARIABLES =
  /^(PATH|PATHEXT|HOME|USERPROFILE|LANG|LC_\w+|TZ|SYSTEMROOT|WINDIR|COMSPEC|PROGRAM(FILES.*|DATA)|SYSTEMDRIVE|TE?MP|(LOCAL)?APPDATA)$/i;

export interface CommandResult {
  /** The command's exit code, or null if it was killed. */
  code: number | null;
  output: string;
}

export interface CommandOptions {
  /** Returns the script to run, given a temporary folder that lasts as long as the command. */
  script(scratch: string): string;
  /** The command as it is shown to the user for approval, if there is no sandbox. */
  shown: string;
  /** Reads what the script left in the scratch folder. */
  collect?(scratch: string): void;
  start?: { folder: string; variables: Record<string, string> };
  timeoutSeconds?: number;
}

const sandboxLibrary = async () => (await import("@anthropic-ai/sandbox-runtime")).SandboxManager;

function execute(
  [program = "", ...args]: string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
  stop: AbortSignal,
): Promise<CommandResult> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd,
      env,
      detached: !ON_WINDOWS,
      windowsHide: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    const chunks: Buffer[] = [];
    let size = 0;
    // Kills every process that the command left running, since one could change files after they were checked.
    const killTree = (): void => {
      if (ON_WINDOWS && child.exitCode === null) spawn("taskkill", ["/PID", String(child.pid), "/T", "/F"]);
      try {
        if (!ON_WINDOWS) process.kill(-child.pid!, "SIGKILL");
      } catch {
        // No process was left to kill.
      }
    };
    const keep = (chunk: Buffer): void => {
      size += chunk.length;
      if (size > MAX_COMMAND_OUTPUT_BYTES) killTree();
      else chunks.push(chunk);
    };
    child.stdout.on("data", keep);
    child.stderr.on("data", keep);
    stop.addEventListener("abort", killTree);
    child.on("error", reject).on("exit", killTree);
    // On Windows a process that the command left behind cannot be found, and would hold the pipes open for ever.
    child.on("exit", () =>
      setTimeout(() => [child.stdout, child.stderr].map((pipe) => pipe.destroy()), LINGER_MS).unref(),
    );
    child.on("close", (code) => {
      stop.removeEventListener("abort", killTree);
      resolve({ code, output: Buffer.concat(chunks).toString() });
    });
  });
}

let problem: Promise<string | undefined> | undefined;

/** Returns why commands cannot be sandboxed here, if so. It runs a test command, since containers often forbid it. */
export function sandboxProblem(): Promise<string | undefined> {
  problem ??= (async () => {
    if (ON_WINDOWS) return messages().agent.approval.noSandboxOnWindows;
    const library = await sandboxLibrary();
    const { errors } = library.checkDependencies();
    if (errors.length) return errors.join("; ");
    const trial = await sandboxed("true", { denyRead: [], allowWrite: [], denyWrite: [] }, (argv) =>
      execute(argv, tmpdir(), safeVariables(), AbortSignal.timeout(20_000)),
    );
    return trial.code === 0 ? undefined : trial.output.trim();
  })();
  return problem;
}

type FileRules = { denyRead: string[]; allowRead?: string[]; allowWrite: string[]; denyWrite: string[] };

async function sandboxed(
  command: string,
  filesystem: FileRules,
  start: (argv: string[]) => Promise<CommandResult>,
): Promise<CommandResult> {
  const library = await sandboxLibrary();
  const network = { allowedDomains: [], deniedDomains: [] };
  const wrapped = await library.wrapWithSandbox(command, undefined, { network, filesystem });
  return start(["/bin/sh", "-c", wrapped]).finally(() => library.cleanupAfterCommand());
}

function safeVariables(): Record<string, string> {
  const safe = Object.entries(process.env).filter(([name]) => SAFE_VARIABLES.test(name));
  return Object.fromEntries(safe) as Record<string, string>;
}

/** Builds the sandbox's file rules. The home folder is hidden, except for the workspace and tools installed there. */
function fileRules(run: Run, scratch: string): FileRules {
  const folders = workspaceFolders(run);
  const inEach = (names: readonly string[]): string[] => folders.flatMap((folder) => names.map((n) => join(folder, n)));
  const programs = [dirname(process.execPath), ...(process.env.PATH ?? "").split(delimiter)].filter(Boolean);
  const installs = programs.map((bin) => (isInside(dirname(bin), join(homedir(), ".local")) ? bin : dirname(bin)));
  return {
    denyRead: [homedir(), ...secretsIn(folders)],
    allowRead: [...folders, scratch, ...installs.filter((path) => isInside(homedir(), path))],
    allowWrite: run.settings.readOnly ? [scratch] : [...folders, scratch],
    denyWrite: inEach([...FOLDER_SETTINGS_FILES, ...INSTRUCTION_FILES, ".git"]),
  };
}

/** Runs a script in a sandbox with no network, credentials or outside writes. With no sandbox, it asks the user first. */
export async function runCommand(run: Run, options: CommandOptions): Promise<CommandResult> {
  const missing = run.settings.sandbox ? await sandboxProblem() : messages().model.sandboxOff;
  if (missing) {
    const reason = `${messages().agent.approval.noSandbox(missing)} ${describeCommand(options.shown)}`;
    if (run.settings.readOnly || !(await run.approve(options.shown, reason))) {
      throw new CadproofError("not-allowed", messages().agent.approval.notApproved(reason));
    }
  }
  const { timeoutSeconds = DEFAULT_COMMAND_SECONDS, start } = options;
  const scratch = mkdtempSync(join(tmpdir(), "cadproof-shell-"));
  try {
    const file = join(scratch, SHELL.scriptName);
    // Saved variables are set inside the script: outside it, PATH or LD_PRELOAD would apply to the sandbox itself.
    writeFileSync(
      file,
      SHELL.preamble(start?.folder ?? run.folder, { ...start?.variables, TMPDIR: scratch }) + options.script(scratch),
    );
    const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
    const stop = AbortSignal.any([timeout, ...(run.signal ? [run.signal] : [])]);
    const launch = (argv: string[]): Promise<CommandResult> => execute(argv, run.folder, safeVariables(), stop);
    const argv = [...SHELL.launcher, file];
    const result = await (missing ? launch(argv) : sandboxed(quote(argv), fileRules(run, scratch), launch));
    options.collect?.(scratch);
    return timeout.aborted ? { code: null, output: `${result.output}\n[Stopped after ${timeoutSeconds} s.]` } : result;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
