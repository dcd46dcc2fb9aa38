// Options and helpers shared by the commands that can run code in a real CAD program.

import type { Command } from "commander";
import { messages } from "../../base/messages/messages.ts";
import { loadSettings } from "../../base/settings.ts";
import { realHost } from "../../hosts/real/connect.ts";
import type { Host } from "../../hosts/real/host.ts";
import type { Confirm } from "../../hosts/real/screening.ts";
import { printProgress } from "./output.ts";

export interface HostFlags {
  host?: string;
  allowUnsafe?: boolean;
}

export const addHostOptions = (command: Command): Command =>
  command
    .option("--host <name>", "embedded, console, live or mcp")
    .option("--allow-unsafe", "on a real host, run code that reaches outside the drawing without asking");

/** Returns the real CAD host that the flags or settings name, or undefined for the embedded engine. */
export function hostFrom({ host }: HostFlags): Promise<Host | undefined> {
  const settings = loadSettings({ host });
  if (settings.host !== "embedded") settings.warnings.forEach(printProgress);
  return realHost(settings);
}

export const confirmFrom =
  ({ allowUnsafe }: HostFlags): Confirm =>
  async (risks) => {
    if (allowUnsafe) return true;
    const { atTerminal, confirm } = await import("./agent-console.ts");
    return atTerminal() && confirm(messages().cli.confirmUnsafe(risks.join("\n")));
  };
