import { InvalidArgumentError } from "commander";
import { UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { loadSettings } from "../../base/settings.ts";

const LONGEST_SECONDS = 86_400;

export function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= LONGEST_SECONDS) return seconds;
  throw new InvalidArgumentError(messages().cli.mustBeSeconds(LONGEST_SECONDS));
}
const MOST_WORKERS = 256;

export function parseWorkers(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MOST_WORKERS) return Number(text);
  throw new InvalidArgumentError(messages().cli.mustBeWorkers(MOST_WORKERS));
}

/** Collects the values of a command-line option that may be given several times. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Refuses an option that changes files, if the settings forbid that. */
export function requireWritable(option: string): void {
  if (loadSettings().readOnly) throw new UsageError("read-only", messages().cli.readOnlySetting(option));
}
