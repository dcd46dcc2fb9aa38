import type { Finding } from "../../base/findings.ts";
import { parseSource } from "../syntax/reader.ts";
import type { SourceText } from "../syntax/tree.ts";
import { FileLinter, type LintOptions } from "./file-linter.ts";
import { Program } from "./program.ts";

export interface LintedFile {
  file: string;
  /** The findings in line order. An error means that the code is certainly wrong, or cannot run here, if it is reached. */
  findings: Finding[];
}

/** Lints files together, so that each sees the others' definitions. */
export function lintFiles(sources: readonly SourceText[], options: LintOptions): LintedFile[] {
  const parsed = sources.map(({ text, file }) => parseSource(text, file));
  const program = new Program(parsed, options.known ?? []);
  return parsed.map((source) => ({ file: source.file, findings: new FileLinter(source, program, options).findings() }));
}
