import { errorInfo, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";

export const EXIT = { success: 0, failure: 1, usage: 2, unverified: 3 } as const;

export interface OutputOptions {
  json?: boolean;
}

/** Prints a command's result, as JSON under `--json` or as the text that `describe` returns, and sets the exit code by `ok`. */
export function printResult<Result extends { ok: boolean }>(
  options: OutputOptions,
  result: Result,
  describe: (result: Result) => string,
): void {
  const text = options.json ? JSON.stringify(result) : describe(result);
  if (text) process.stdout.write(`${text}\n`);
  process.exitCode = result.ok ? EXIT.success : EXIT.failure;
}

export function printProgress(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function printError(options: OutputOptions, error: unknown): void {
  const info = errorInfo(error);
  if (options.json) process.stdout.write(`${JSON.stringify({ ok: false, error: info })}\n`);
  else printProgress([messages().cli.error(info.message), info.suggestion].filter(Boolean).join("\n"));
  process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failure;
}
