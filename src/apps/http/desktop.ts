// Implements `serve --open`: the workbench as a desktop program, for the one person at this machine.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { readStored, writeStored } from "../../agent/store/json-files.ts";
import { homePath } from "../../base/home.ts";
import { packageVersion } from "../../base/package.ts";
import { DEFAULT_PORT, type RunningServer, type ServeOptions, startServer } from "./serve.ts";

interface Running {
  url: string;
  token: string;
  pid: number;
  release: string;
}

/** How long to wait for an already running server to answer. It may be busy with a large drawing. */
const ANSWER_MILLISECONDS = 20_000;

/** The file that holds the running server's token. Only its owner can read it, so only they can use the server. */
const runningPath = (): string => homePath("desktop.json");

async function alreadyRunning(): Promise<Running | undefined> {
  const running = readStored<Running>(runningPath());
  if (running?.release !== packageVersion()) return undefined;
  try {
    // The process must still exist. Otherwise another program may have its port, and must not be sent the token.
    process.kill(running.pid, 0);
    const headers = { authorization: `Bearer ${running.token}` };
    const reply = await fetch(`${running.url}/settings`, { headers, signal: AbortSignal.timeout(ANSWER_MILLISECONDS) });
    return reply.ok ? running : undefined;
  } catch {
    return undefined;
  }
}

/** Opens an address in the default browser. A failure is harmless, since the address is printed too. */
export function openInBrowser(address: string): void {
  const openers: Partial<Record<NodeJS.Platform, string[]>> = {
    win32: ["cmd", "/d", "/c", "start", ""],
    darwin: ["open"],
  };
  const [program = "xdg-open", ...args] = process.env.BROWSER
    ? [process.env.BROWSER]
    : (openers[process.platform] ?? []);
  // `start` is waited for, since on Windows a child ends with its parent. The others may run as long as the browser does.
  const isQuick = program === "cmd";
  const opener = spawn(program, [...args, address], { stdio: "ignore", windowsHide: true, detached: !isQuick });
  opener.on("error", () => {});
  if (!isQuick) opener.unref();
}

/** Starts the desktop server, or finds the one already running, and returns the page's address with its token. */
export async function startDesktop(options: ServeOptions): Promise<RunningServer & { page: string }> {
  const earlier = await alreadyRunning();
  if (earlier) return { url: earlier.url, page: `${earlier.url}/#token=${earlier.token}`, close() {} };
  const token = options.token ?? randomBytes(24).toString("hex");
  const start = (port: number): Promise<RunningServer> => startServer({ ...options, port, token, desktop: true });
  const { url, close } = await (options.port === undefined
    ? start(DEFAULT_PORT).catch(() => start(0))
    : start(options.port));
  writeStored(runningPath(), { url, token, pid: process.pid, release: packageVersion() } satisfies Running);
  return {
    url,
    page: `${url}/#token=${encodeURIComponent(token)}`,
    close() {
      rmSync(runningPath(), { force: true });
      close();
    },
  };
}
