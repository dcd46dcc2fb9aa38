import { currentLanguage } from "./messages/current-language.ts";
import { base as en } from "./messages/en/base.ts";
import { libraries as enLibraries } from "./messages/en/libraries.ts";
import { base as zh } from "./messages/zh/base.ts";
import { libraries as zhLibraries } from "./messages/zh/libraries.ts";

/** Returns the error messages alone, since the web page imports this file and must not get the whole catalogue. */
const words = (): typeof en => ({ en, zh })[currentLanguage()];

/** An error meant for the user: `message` names the cause and `suggestion` says what to do about it. */
export class CadproofError extends Error {
  readonly code: string;
  readonly suggestion: string;

  constructor(code: string, message: string, suggestion = "") {
    super(message);
    this.code = code;
    this.suggestion = suggestion;
  }
}

/** The error for wrong usage or settings, which gives exit code 2. */
export class UsageError extends CadproofError {}

/** The error for a real AutoCAD feature that the engine lacks. Lisp cannot catch it, and the verdict is `unverified`. */
export class Unsupported extends CadproofError {
  constructor(feature: string, suggestion = words().useAnotherWay) {
    super("unsupported", `unsupported: ${feature}`, suggestion);
  }
}

export interface ErrorInfo {
  code: string;
  message: string;
  suggestion: string;
}

/** Converts any error to the `error` member of a JSON reply. */
export function errorInfo(error: unknown): ErrorInfo {
  if (error instanceof CadproofError) return { code: error.code, message: error.message, suggestion: error.suggestion };
  const message = error instanceof Error ? error.message : String(error);
  const libraries = { en: enLibraries, zh: zhLibraries }[currentLanguage()];
  if (error instanceof Error && "syscall" in error)
    return { code: "io", message: libraries.withPath(error), suggestion: "" };
  return { code: "internal", message, suggestion: words().reportFault };
}

/** Returns an error's message and its advice as one text. */
export function explained(error: unknown): string {
  const { message, suggestion } = errorInfo(error);
  return `${message} ${suggestion}`.trim();
}

/** Returns what `work` returns, or undefined if it throws an error of the given kind. Any other error passes on. */
export function orUndefined<Result>(
  work: () => Result,
  kind: new (...args: never[]) => Error = Error,
): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof kind) return undefined;
    throw error;
  }
}
