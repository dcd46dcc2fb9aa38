import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";

const KEPT_BYTES = 8192;
const IS_WINDOWS = process.platform === "win32";

export interface ProgramOptions {
  /** A signal that kills the program and all that it started. */
  signal: AbortSignal;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

function killTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (IS_WINDOWS) spawnSync("taskkill", ["/PID", String(pid), "/T", "/F"], { windowsHide: true });
  else {
    try {
      process.kill(-pid, "SIGKILL");
    } catch {
      // There is nothing to kill, since the program has just ended by itself.
    }
  }
}

/**
 * Runs a program with no shell, and returns the end of what it printed. Its exit code proves nothing, so it is not read. Standard
 * input stays open, since at its end a prompt would read junk as an answer.
 */
export function runProgram(file: string, args: string[], { signal, cwd, env }: ProgramOptions): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const child = spawn(file, args, { cwd, env, stdio: ["pipe", "pipe", "ignore"], detached: !IS_WINDOWS });
    const kill = (): void => killTree(child);
    // Ctrl-C is passed on, since the program is in a process group of its own and does not get the terminal's.
    const interrupt = (): void => {
      kill();
      if (process.listenerCount("SIGINT") === 0) process.kill(process.pid, "SIGINT");
    };
    let printed = Buffer.alloc(0);
    const settle = (outcome: () => void): void => {
      signal.removeEventListener("abort", kill);
      process.off("exit", kill).off("SIGINT", interrupt);
      child.stdin.destroy();
      child.stdout.destroy();
      outcome();
    };
    child.stdout.on("data", (chunk: Buffer) => {
      printed = Buffer.concat([printed, chunk]);
      // The output is cut at an even offset, so that UTF-16 text still decodes.
      printed = printed.subarray(Math.max(0, printed.length - KEPT_BYTES) & ~1);
    });
    child.on("error", ({ message }) =>
      settle(() => reject(new CadproofError("host-missing", ...messages().hosts.cannotStart(file, message)))),
    );
    // This waits for `exit` and not `close`, since a helper that the program started may keep the pipe open.
    child.on("exit", () => setImmediate(() => settle(() => resolve(printed))));
    process.once("exit", kill).once("SIGINT", interrupt);
    signal.addEventListener("abort", kill);
    if (signal.aborted) kill();
  });
}
