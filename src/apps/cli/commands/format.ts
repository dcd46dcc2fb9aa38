import type { Command } from "commander";
import { guessText, iconv } from "../../../base/decode.ts";
import { CadproofError } from "../../../base/errors.ts";
import { readBytes, writeAtomically } from "../../../base/files.ts";
import { lispFilesAt } from "../../../base/find-files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { formatSource } from "../../../lisp/format.ts";
import { requireWritable } from "../options.ts";
import { type OutputOptions, printResult } from "../output.ts";

interface FormatOptions extends OutputOptions {
  write?: boolean;
  check?: boolean;
  encoding?: string;
}

interface FormattedFile {
  file: string;
  encoding: string;
  changed: boolean;
  text: string;
}

/** Encodes formatted text in the file's own encoding, keeping its byte order mark if it has one. */
function encodeLike(original: Buffer, before: string, { file, encoding, text }: FormattedFile): Buffer {
  const addBOM = [false, true].find((addBOM) => iconv().encode(before, encoding, { addBOM }).equals(original));
  if (addBOM !== undefined) return iconv().encode(text, encoding, { addBOM });
  const message = messages().cli.wouldChangeBytes(file, encoding);
  throw new CadproofError("bad-encoding", message, messages().cli.nameEncoding);
}

function formatFile(file: string, options: FormatOptions): { result: FormattedFile; bytes?: Buffer } {
  const original = readBytes(file);
  const { text: before, encoding } = guessText(original, options.encoding, file);
  const text = formatSource(before, file);
  const result = { file, encoding, changed: text !== before, text };
  return { result, bytes: options.write && result.changed ? encodeLike(original, before, result) : undefined };
}

export function define(command: Command): void {
  command
    .argument("<files...>", "AutoLISP files, folders or patterns")
    .option("--write", "rewrite the files instead of printing them")
    .option("--check", "only list the files that would change, and exit 1 if there are any")
    .option("--encoding <name>", "the files' encoding (default: Unicode, or your encoding setting)")
    .action((paths: string[], options: FormatOptions) => {
      if (options.write && !options.check) requireWritable("--write");
      // All files are formatted before any is written, so that a fault in one leaves every file as it was.
      const formatted = lispFilesAt(paths).map((file) => formatFile(file, options));
      for (const { result, bytes } of formatted) if (bytes && !options.check) writeAtomically(result.file, bytes);
      const files = formatted.map(({ result }) => result);
      const changed = files.filter((file) => file.changed);
      const ok = !options.check || changed.length === 0;

      printResult(options, { ok, files }, () => {
        if (!options.check && !options.write) return files.map(({ text }) => text.trimEnd()).join("\n\n");
        return changed.map(({ file }) => `${options.check ? "Would format" : "Formatted"} ${file}`).join("\n");
      });
    });
}
