// Decides whose fault a failure is. The routine is blamed only if no other answer, drawing or file could avoid it.
import { catalogue } from "../../autocad/catalogue.ts";
import { messages } from "../../base/messages/messages.ts";
import { parametersOf } from "../../lisp/compiler/shapes.ts";
import { headOf, locationOf, type Node, parameterListOf } from "../../lisp/syntax/tree.ts";
import type { Attempt, Candidate, Failure, Loading } from "./candidate.ts";
import { isGuardedByGlobal, isIndependent } from "./independence.ts";
import type { HealthFinding } from "./types.ts";

/** The kinds of finding that come from a limit of the engine, or have no certain cause. The routine is not blamed. */
const ENGINE_LIMITS: ReadonlySet<string> = new Set(["unsupported", "limit", "too-slow"]);

/** Whether a path is absolute. A missing file with such a path may well exist on the office's machines. */
export const namesFolder = (path: string): boolean => /^([a-z]:|[\\/])/i.test(path);

export const isEngineLimit = ({ finding }: Failure): boolean => ENGINE_LIMITS.has(finding.kind);

export function missingFile(path: string, site: Node, severity: HealthFinding["severity"]): HealthFinding {
  return { kind: "missing-file", severity, ...messages().editor.missingFile(path), ...locationOf(site) };
}

export function notTried(reason: string, { file, line, variables }: Partial<HealthFinding> = {}): HealthFinding {
  return { kind: "not-tried", severity: "warning", message: reason, suggestion: "", file, line, variables };
}

export const asWarning = (finding: HealthFinding): HealthFinding => ({ ...finding, severity: "warning" });

function hasWrongCount(site: Node, { library }: Candidate): boolean {
  const name = headOf(site);
  const count = site.items.length - 1;
  const definitions = [...(library.program.definitions.get(name) ?? [])];
  const own = definitions.filter(({ source }) => source.file === site.source.file);
  const builtin = catalogue.builtin(name);
  if (builtin && own.length === 0) return count < builtin.min || count > builtin.max;
  // Only a definition in the same file counts. One of the same name in another file may not be the function meant.
  return own.length > 0 && own.every((each) => parametersOf(parameterListOf(each)?.value)?.parameters.length !== count);
}

/** Whether code that did not load here may have defined something. */
const missedCode = ({ skipped, missingFiles }: Loading): boolean =>
  skipped.length > 0 || [...missingFiles.keys()].some(namesFolder);

const undefinedName = ({ message }: HealthFinding): string => message.split(": ").at(-1)?.toLowerCase() ?? "";

function isUndefinedEverywhere(failure: Failure, loading: Loading, { library, reach }: Candidate): boolean {
  const name = undefinedName(failure.finding);
  const isVariable = library.program.globals.has(name);
  const source = library.sources.get(failure.site.source.file);
  const isSpelt = library.symbolsOf(source ?? failure.site).has(name);
  const isHolder = ({ parent }: Node) =>
    headOf(parent) === "setq" || (parent?.parent && parameterListOf(parent.parent) === parent);
  const isHeld = [...reach.forms].some((form) => library.symbolsOf(form).get(name)?.some(isHolder));
  if (!isSpelt || isVariable || isHeld || library.program.definitions.has(name)) return false;
  if (source && library.usesApplication(source)) return false;
  return !isGuardedByGlobal(failure.site, library) && !missedCode(loading);
}

/** Returns the finding to report, if a failure is the routine's own fault. */
export function ownFault(failure: Failure, loading: Loading, candidate: Candidate): HealthFinding | undefined {
  const { finding, site, unknownCommand } = failure;
  const { library, reach } = candidate;
  const [path] = [...loading.missingFiles].find(([, call]) => call === site) ?? [];
  if (path && finding.message.startsWith("LOAD failed"))
    return namesFolder(path) || isGuardedByGlobal(site, library) ? undefined : missingFile(path, site, "error");
  if (loading.loadFault && finding.kind === "unknown-function") {
    const definitions = [...(library.program.definitions.get(undefinedName(finding)) ?? [])];
    if (definitions.some(({ source }) => source === candidate.command.source)) return loading.loadFault;
  }
  if (unknownCommand) {
    // The command may exist in the office if the library has a compiled application or a list of aliases.
    const mayBeAdded = [".pgp", ".arx", ".dll"].some((extension) => library.hasFileEndingIn(extension));
    return mayBeAdded || missedCode(loading) ? undefined : finding;
  }
  const isOwn = (): boolean => {
    if (finding.kind === "version") return true;
    if (finding.kind === "syntax")
      return library.sources.has(finding.file ?? "") && headOf(site) !== "eval" && !library.hasWideSpace(site);
    if (finding.kind === "unknown-function") return isUndefinedEverywhere(failure, loading, candidate);
    if (finding.kind !== "error" && finding.kind !== "endless-loop") return false;
    if (/^too (few|many) arguments/.test(finding.message)) return hasWrongCount(site, candidate);
    if (finding.message.startsWith("bad function") && site.items[0] && !headOf(site))
      return site.items[0].items.length === 0;
    const isDeliberate = /^(exit|quit|vl-exit-with-.*)$/.test(headOf(site));
    return !isDeliberate && !missedCode(loading) && isIndependent(site, library, reach);
  };
  return isOwn() ? finding : undefined;
}

/** Whether every attempt failed at the same call, on a string or number of the wrong type, so that no answer would help. */
export function isAlwaysWrongType(attempts: readonly Attempt[]): boolean {
  const [first] = attempts;
  return attempts.every(({ error, silentFailures }) => {
    const message = error?.finding.message ?? "";
    const isScalar = /^bad argument type: (stringp|numberp:|fixnump:) ("[^"]*"|-?[\d.]+)$/.test(message);
    return isScalar && silentFailures.length === 0 && error?.site.start === first?.error?.site.start;
  });
}
