// The verbs that take AutoLISP. It runs in an isolated worker, or in the real CAD program that the user chose.

import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readGuessedText, refuseGuessedText } from "../base/decode.ts";
import { messages } from "../base/messages/messages.ts";
import { ReadOnlyError } from "../drawing/records/journal.ts";
import { parseInput } from "../hosts/inputs.ts";
import { usage } from "./core/arguments.ts";
import { CHANGING, DWG, defineVerb, type Verb } from "./core/verb.ts";

const SOURCE = { target: { type: "string", help: "Such as autocad-2014" }, encoding: { type: "string" } } as const;
const TIMEOUT = { timeout: { type: "number", help: "Seconds" } } as const;
export const MAX_TIMEOUT_SECONDS = 86_400;

function codeVerb(language: "lisp" | "script", summary: string, example: string): Verb {
  return defineVerb({
    name: language,
    summary,
    params: {
      code: { type: "string", aliases: ["text"] },
      file: { type: "string" },
      cmd: { type: "boolean", unlisted: true, help: "Not needed: (command …) always works" },
      save: { type: "boolean" },
      input: { type: "strings", help: "Answers to prompts", aliases: ["inputs"] },
      trace: { type: "boolean", help: "List each line's changes" },
      ...DWG,
      ...SOURCE,
      ...TIMEOUT,
      acceptLoss: CHANGING.acceptLoss,
    },
    positional: ["code"],
    needsLisp: true,
    effect: "changes-drawing",
    takesCode: true,
    repeatsOverSet: language === "script",
    examples: [example],
    async run(args, { session, signal, onProgress }) {
      const { code, file, dwg, save, input, encoding, timeout, cmd: _cmd, ...rest } = args;
      if (code === undefined && !file) throw usage(...messages().verbs.needsCode(language, example));
      if (save && session.options.readOnly) throw new ReadOnlyError();
      const host = await session.host();
      const drawing = save && !host?.isAttended ? session.drawingFile(dwg).name : session.documentPath(dwg);
      const path = file && session.allowedPath(file);
      const source = path ? readGuessedText(path, encoding) : undefined;
      if (source && !source.sure && (save || host)) refuseGuessedText(file);
      const folders = [session.folder, ...(path ? [dirname(path)] : [])].filter((folder) => session.allows(folder));
      const readFolders = [...new Set([...folders, ...(session.options.allowedFolders ?? [])])];
      const { runEmbedded } = await import("../hosts/embedded.ts");
      const job = {
        ...rest,
        target: rest.target ?? session.options.target,
        language,
        code: source?.text ?? code!,
        run: source && code,
        file,
        encoding,
        drawing,
        save,
        readFolders,
        inputs: input?.map(parseInput),
        timeout: timeout && Math.min(timeout, MAX_TIMEOUT_SECONDS),
      };
      const allow = (open: string) => session.requireAllowed(open);
      const limits = {
        signal,
        readOnly: session.options.readOnly,
        allow,
      };
      const result = host
        ? await (await import("../hosts/real/code.ts")).runOnHost(host, job, limits)
        : await runEmbedded(job, { signal, onProgress });
      return { ...result, encoding: source?.encoding };
    },
  });
}

export const lisp = codeVerb(
  "lisp",
  "Run AutoLISP on the drawing. Its changes are kept only with save.",
  'lisp "(sslength (ssget \\"_X\\"))"',
);
export const script = codeVerb(
  "script",
  "Run a command script (.scr) on the drawing. Its changes are kept only with save.",
  "script --file setup.scr --save",
);

export const lint = defineVerb({
  name: "lint",
  summary: "Find faults in AutoLISP files and folders, or in `code`, without running it.",
  params: { files: { type: "strings", aliases: ["file"] }, code: { type: "string" }, ...SOURCE },
  effect: "reads",
  takesCode: true,
  examples: ["lint main.lsp"],
  async run({ files = [], code, target, encoding }, { session }) {
    const { lispFilesAt } = await import("../base/find-files.ts");
    for (const file of files) session.allowedPath(file);
    const read = (file: string) => ({ file, ...readGuessedText(session.allowedPath(file), encoding) });
    const sources = lispFilesAt(files, session.folder).map(read);
    if (code !== undefined) sources.push({ file: "code", text: code, encoding: "utf-8", sure: true });
    if (!sources.length) throw usage(...messages().verbs.lintNeedsFiles);
    return (await import("./parts/lint.ts")).lintReport(sources, target ?? session.options.target);
  },
});

export const verify = defineVerb({
  name: "verify",
  summary:
    "Run a task folder (task.yaml, main.lsp, verify.lsp) on a copy of its drawing, and test its checks. Only the verdict `verified` is proof. See `help tasks`.",
  params: {
    dir: { type: "string", required: true, aliases: ["folder", "path", "task"] },
    main: { type: "string" },
    checks: { type: "string" },
    dwg: { type: "string", help: "In place of the task's drawing" },
    out: { type: "string", help: "Folder for the routine and its report" },
    level: { type: "string", choices: ["quick", "full"] },
    onHost: { type: "boolean", help: "Also run it in the session's real CAD program" },
    ...SOURCE,
    ...TIMEOUT,
  },
  positional: ["dir"],
  effect: "writes-files",
  takesCode: true,
  examples: ["verify tasks/red-to-blue --out delivery"],
  async run({ dir, main, checks, dwg, out, level, timeout, onHost, ...rest }, { session, signal, onProgress }) {
    const host = onHost && session.options.allowLisp ? await session.host() : undefined;
    if (onHost && !host) throw usage(...messages().verbs.onHostNeedsHost);
    const folder = session.allowedPath(dir);
    const allowed = (path: string | undefined): string | undefined => path && session.allowedPath(path);
    const source = (path: string | undefined): string | undefined =>
      allowed(path && !existsSync(resolve(session.folder, path)) ? join(folder, path) : path);
    // The task's files and an earlier delivery's may be links that lead outside the allowed folders, so each is checked.
    for (const name of ["task.yaml", "task.yml", "main.lsp", "verify.lsp"]) allowed(join(folder, name));
    for (const name of out ? ["main.lsp", "REPORT.md", "report.html"] : []) {
      session.requireReplaceable(session.allowedPath(join(out ?? "", name)));
    }
    const { loadTask } = await import("../verify/task/task.ts");
    const { verifyAndDeliver } = await import("./parts/verification.ts");
    const task = loadTask(folder, {
      ...rest,
      main: source(main),
      checks: source(checks),
      drawing: allowed(dwg),
      timeout: timeout && Math.min(timeout, MAX_TIMEOUT_SECONDS),
    });
    for (const path of [task.main.path, task.checks.path, ...task.cases.map(({ drawing }) => drawing)]) allowed(path);
    const options = { host, level: level as "quick" | "full" | undefined, signal, onProgress };
    return { ...(await verifyAndDeliver(task, allowed(out), options)) };
  },
});
