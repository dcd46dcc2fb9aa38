// Options and helpers shared by the `lisp` and `script` commands.
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Command, Option } from "commander";
import { readGuessedText, refuseGuessedText } from "../../base/decode.ts";
import { UsageError } from "../../base/errors.ts";
import type { Finding } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import { loadSettings } from "../../base/settings.ts";
import { type CodeJob, type CodeResult, runEmbedded } from "../../hosts/embedded.ts";
import { parseInput } from "../../hosts/inputs.ts";
import type { ReplJob } from "../../hosts/repl.ts";
import { addHostOptions, confirmFrom, type HostFlags, hostFrom } from "./host-options.ts";
import { collect, parseSeconds, requireWritable } from "./options.ts";
import { type OutputOptions, printProgress, printResult } from "./output.ts";
import { isDrawingName } from "./verb-arguments.ts";

export interface CodeOptions extends OutputOptions, HostFlags {
  file?: string;
  dwg?: string;
  doc?: string;
  save?: boolean;
  acceptLoss?: boolean;
  input?: string[];
  target?: string;
  encoding?: string;
  timeout?: number;
  out?: string;
  trace?: boolean;
}

const FRAMES_SHOWN = 10;

export function addCodeOptions(command: Command): Command {
  return addHostOptions(command)
    .option("--file <file>", "read the code from a file")
    .option("--dwg <file>", "the drawing; otherwise a blank one")
    .addOption(new Option("--doc <file>").hideHelp())
    .addOption(new Option("--cmd").hideHelp())
    .option("--save", "write the drawing back, keeping a .bak")
    .option("--accept-loss", "save even if the file format loses something")
    .option("--input <answer>", "the answer to the next prompt; repeatable", collect)
    .option("--target <release>", "the CAD release; otherwise your setting, or the newest AutoCAD")
    .option("--encoding <name>", "the encoding of the file")
    .option("--timeout <seconds>", "the limit on the run", parseSeconds)
    .option("--trace", "list which line made, changed or erased what; a failed run always does")
    .option("--out <folder>", "keep the files that the code writes here");
}

/** Sorts a command's arguments into the code to run, and the drawing and the code's file, which join the options. */
export function codeAndDrawing(words: readonly string[], options: CodeOptions): [string | undefined, CodeOptions] {
  // A script's text may end in .dwg too, so a lone argument with a space or a bracket is a drawing only if that file exists.
  const isDrawing = (word: string): boolean =>
    isDrawingName(word) && (existsSync(word) || !/[(\s]/.test(word) || words.length > 1);
  const [dwg, other] = [...words.filter(isDrawing), options.dwg ?? [], options.doc ?? []].flat();
  // An argument that names a .lsp or .scr file is loaded. Run as code, it would be a mere symbol and silently do nothing.
  const isFile = (word: string): boolean => /^[^(\n][^\n]*\.(lsp|scr)$/i.test(word);
  const [file, otherFile] = [...words.filter(isFile), options.file ?? []].flat();
  const [code, ...surplus] = words.filter((word) => !isDrawing(word) && !isFile(word));
  if (other || otherFile)
    throw new UsageError("usage", messages().verbs.givenTwice("cadproof", other ? "dwg" : "file"));
  if (surplus.length > 0) throw new UsageError("usage", ...messages().sets.surplusWords("cadproof", surplus.join(" ")));
  return [code, { ...options, dwg, file }];
}

export function jobOf(options: CodeOptions, inOpenDrawing = false): ReplJob {
  const { dwg: drawing, out: scratchFolder, save, acceptLoss, timeout, file, encoding, trace } = options;
  const { target = loadSettings().target } = options;
  if (save && !drawing && !inOpenDrawing) throw new UsageError("usage", ...messages().cli.saveNeedsDwg);
  if (save) requireWritable("--save");
  const readFolders = [...new Set([resolve("."), ...(file ? [dirname(resolve(file))] : [])])];
  const inputs = options.input?.map(parseInput);
  return { drawing, save, acceptLoss, target, timeout, file, encoding, inputs, readFolders, scratchFolder, trace };
}

export function describeFinding({ kind, severity, file, line, message, suggestion }: Finding): string {
  return `; ${severity} ${kind}${file ? ` at ${file}:${line}` : ""}: ${message} ${suggestion}`.trimEnd();
}

export function describeLispError(error: NonNullable<CodeResult["error"]>): string {
  const { message, suggestion, stack = [], file, line, variables = {} } = error;
  const frames = stack.length ? stack : file ? [{ name: "", file, line }] : [];
  const places = frames
    .slice(0, FRAMES_SHOWN)
    .map((frame) => `;   at ${frame.name && `${frame.name} `}${frame.file}:${frame.line}`);
  const values = Object.entries(variables).map(([name, value]) => `;   ${name} = ${value}`);
  return [`; error: ${message}`, ...places, ...values, ...(suggestion ? [`; ${suggestion}`] : [])].join("\n");
}

function remarksOn(result: CodeResult, options: CodeOptions, inOpenDrawing: boolean): string[] {
  const { added, modified, removed } = result.changes;
  const [kept, dropped] = inOpenDrawing
    ? [messages().cli.keptIn, result.ok ? messages().cli.undoneWithoutSave : messages().cli.undone]
    : [messages().cli.savedTo, messages().cli.notSaved];
  const stoppedBy = result.value === null && result.error;
  const fate = result.saved ? `${kept} ${result.saved}` : dropped;
  return [
    ...(stoppedBy ? result.findings.slice(0, -1) : result.findings).map(describeFinding),
    ...(stoppedBy ? [describeLispError(stoppedBy)] : []),
    ...(result.trace ?? []).map((row) => `; ${row.file}:${row.line}: ${messages().editor.traced(row)}`),
    ...(result.guessed ? [`; ${messages().verify.guessed(result.guessed)}`] : []),
    ...(added + modified + removed ? [messages().cli.changeCounts(added, modified, removed, fate)] : []),
    ...(result.files.length && !options.out ? [messages().cli.filesNotKept(result.files.join(", "))] : []),
  ];
}

/** Runs code and prints the result. With both a file and `code`, the code runs once the file is loaded. */
export async function runAndPrint(
  language: CodeJob["language"],
  code: string | undefined,
  options: CodeOptions,
): Promise<void> {
  const source = options.file ? readGuessedText(options.file, options.encoding) : undefined;
  const host = await hostFrom(options);
  if (source && !source.sure && (options.save || options.out || host)) refuseGuessedText(options.file);
  const inOpenDrawing = host?.isAttended ?? false;
  const job = { ...jobOf(options, inOpenDrawing), language, code: source?.text ?? code ?? "", run: source && code };
  const result = host
    ? await (await import("../../hosts/real/code.ts")).runOnHost(
        host,
        { ...job, drawing: job.drawing && resolve(job.drawing) },
        { confirm: confirmFrom(options), readOnly: loadSettings().readOnly },
      )
    : await runEmbedded(job);
  printResult(options, { ...result, encoding: source?.encoding }, ({ output, value }) =>
    [output.replace(/^\n|\n$/g, ""), language === "lisp" && value].filter(Boolean).join("\n"),
  );
  if (!options.json) remarksOn(result, options, inOpenDrawing).forEach(printProgress);
}
