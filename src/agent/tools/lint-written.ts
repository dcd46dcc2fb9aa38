import { extname } from "node:path";
import { parseAllDocuments } from "yaml";
import type { Finding } from "../../base/findings.ts";
import { DELIVERY_TARGET, parseTarget } from "../../base/target.ts";
import type { SourceText } from "../../lisp/syntax/tree.ts";
import { describeFinding } from "../../verify/report/report.ts";
import type { Run } from "../run.ts";

export async function lintLisp(run: Run, sources: readonly SourceText[]): Promise<Finding[]> {
  const { catalogue } = await import("../../autocad/catalogue.ts");
  const { lintFiles } = await import("../../lisp/lint/lint.ts");
  const { CHECK_FUNCTIONS } = await import("../../verify/run/check-script.ts");
  const known = sources.some(({ text }) => /defun\s+v:/i.test(text)) ? Object.keys(CHECK_FUNCTIONS) : [];
  const target = parseTarget(run.settings.target ?? DELIVERY_TARGET);
  return lintFiles(sources, { catalogue, target, known }).flatMap(({ findings }) => findings);
}

/** Runs quick static checks on a file that the model just wrote. Returns the problems, or an empty string. */
export async function lintWritten(run: Run, file: string, text: string): Promise<string> {
  const extension = extname(file).toLowerCase();
  if (extension === ".lsp") {
    return (await lintLisp(run, [{ file, text }]))
      .map((found) => `${found.severity} ${describeFinding(found)}`)
      .join("\n");
  }
  try {
    if (extension === ".json") JSON.parse(text);
    const [fault] = /^\.ya?ml$/.test(extension) ? parseAllDocuments(text).flatMap(({ errors }) => errors) : [];
    return fault ? `error syntax: ${fault.message}` : "";
  } catch (error) {
    return `error syntax: ${(error as Error).message}`;
  }
}
