import { catalogue } from "../../autocad/catalogue.ts";
import { DELIVERY_TARGET, parseTarget } from "../../base/target.ts";
import { type LintedFile, lintFiles } from "../../lisp/lint/lint.ts";

export function lintReport(
  sources: readonly { file: string; text: string; encoding: string }[],
  targetName = DELIVERY_TARGET,
): { ok: boolean; target: string; files: (LintedFile & { encoding: string })[] } {
  const target = parseTarget(targetName);
  const files = lintFiles(sources, { catalogue, target }).map((linted, index) => ({
    ...linted,
    encoding: sources[index]!.encoding,
  }));
  const ok = files.every(({ findings }) => findings.every(({ severity }) => severity !== "error"));
  return { ok, target: target.name, files };
}
