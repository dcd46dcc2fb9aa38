// A CAD program that is started for each request, runs a script on a copy of the drawing, and quits.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { type Host, type HostRequest, type HostSettings, noProgram } from "./host.ts";
import { hostOptions } from "./options.ts";
import { runProgram } from "./process.ts";
import { findPrograms, type Program } from "./programs.ts";

/** The longest script path that is passed to the program. Longer ones have been seen to fail. */
const LONGEST_PATH = 200;
/** How long a program gets to quit once its result is written. */
const QUIT_SECONDS = 5;
const LINES_SHOWN = 3;
/** Matches the functions that AutoCAD's Core Console lacks. Whether `vlax-curve-*` works there is not known. */
const CONSOLE_LACKS = /^(vla-|vlax-(?!curve-)|(load|new|start)_dialog$|layoutlist$)/;

/** Builds the program's arguments. `/p` is never used, since it would switch the user's profile permanently. */
function argumentsFor({ product }: Program, script: string, { copy, folder }: HostRequest, isolate: boolean): string[] {
  if (product === "autocad") {
    const profile = join(folder, "profile");
    mkdirSync(profile);
    return ["/i", copy!, "/s", script, ...(isolate ? ["/isolate", "cadproof", profile] : [])];
  }
  if (product !== "bricscad") return [copy!, "/b", script];
  return process.platform === "win32" ? ["/Automation", copy!, "/b", script] : [copy!, "-B", script];
}

function lastPrintedLines(printed: Buffer): string {
  const lines = printed.toString("utf16le").split(/[\r\n]+/);
  return lines
    .filter((line) => line.trim() && !line.includes("cp:"))
    .slice(-LINES_SHOWN)
    .join(" / ");
}

export function consoleHost(settings: HostSettings): Host {
  const options = hostOptions("console", settings);
  let found: Promise<Program[]> | undefined;
  const programs = (): Promise<Program[]> => (found ??= findPrograms(options));
  const program = async (): Promise<Program> => {
    const [first] = await programs();
    if (first) return first;
    throw noProgram();
  };
  return {
    name: "console",
    options,
    opensCopies: true,
    isAttended: false,
    capacity: options.parallel,
    instances: async () => (await programs()).map(({ path }) => ({ host: "console", program: path, documents: [] })),
    lacking: async () => ((await program()).product === "autocad" ? CONSOLE_LACKS : undefined),
    async deliver(request) {
      const { lines, typed = [], folder, finished, workingFolder } = request;
      const chosen = await program();
      const isCore = chosen.product === "autocad";
      // The answer to QUIT differs: Core Console asks whether to discard changes, and other programs whether to save them.
      const script = request.writeScript([...lines, ...typed, "_.QUIT", isCore ? "_Y" : "_N"]);
      if (script.length > LONGEST_PATH) throw new UsageError("bad-settings", ...messages().hosts.pathTooLong(folder));
      const stop = new AbortController();
      void finished.then(() =>
        setTimeout(() => stop.abort(), request.signal.aborted ? 0 : QUIT_SECONDS * 1000).unref(),
      );
      // TEMP is redirected, since a console that is killed leaves a folder there.
      const env = { ...process.env, ...(isCore && { TEMP: folder, TMP: folder }) };
      const args = argumentsFor(chosen, script, request, options.isolate);
      const printed = await runProgram(chosen.path, args, { signal: stop.signal, cwd: workingFolder, env });
      return isCore ? lastPrintedLines(printed) : undefined;
    },
  };
}
