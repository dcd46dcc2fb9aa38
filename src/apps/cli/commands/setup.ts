import type { Command } from "commander";
import { modelAdvice } from "../../../agent/doctor/model.ts";
import { orUndefined, UsageError } from "../../../base/errors.ts";
import { homePath } from "../../../base/home.ts";
import { messages } from "../../../base/messages/messages.ts";
import {
  isTrusted,
  loadSettings,
  type SettingFlags,
  type Settings,
  saveUserSettings,
  setTrusted,
  userSettingsPath,
} from "../../../base/settings.ts";
import { atTerminal, printable, settingsFrom } from "../agent-console.ts";
import { type OutputOptions, printProgress, printResult } from "../output.ts";
import { runWizard } from "../setup-wizard.ts";

type Options = OutputOptions & SettingFlags & { trust?: boolean; show?: boolean };

/** Loads the user's own settings, without the working folder's. Returns undefined if the user's file is faulty. */
const ownSettings = (): Settings | undefined => orUndefined(() => loadSettings({}, homePath()));

/** Checks the newly set model and returns advice. If the service changed and no new key was given, the old key is not sent. */
async function adviceOnModel(earlier: Settings | undefined, gaveKey: boolean) {
  const now = ownSettings();
  if (!now) return undefined;
  const moved = now.provider !== earlier?.provider || now.baseUrl !== earlier?.baseUrl;
  return modelAdvice(moved && !gaveKey && now.apiKey === earlier?.apiKey ? { ...now, apiKey: undefined } : now);
}

export function define(command: Command): void {
  command
    .option("--provider <name>", "save this provider, with no questions")
    .option("--model <name>", "save this model")
    .option("--base-url <url>", "save this address")
    .option("--api-key <key>", "save this key")
    .option("--target <release>", "save this CAD release")
    .option("--host <name>", "save this host")
    .option("--trust", "let this folder's cadproof.yaml and .env give any setting")
    .option("--no-trust", "take that back")
    .option("--show", "print the settings in force")
    .action(async ({ json, trust, show, ...given }: Options) => {
      if (trust !== undefined) setTrusted(process.cwd(), trust);
      const asks = Object.keys(given).length === 0 && trust === undefined && !show;
      if (asks && !atTerminal()) throw new UsageError("usage", ...messages().model.setup.needsTerminal);
      const earlier = ownSettings();
      if (asks) await runWizard();
      else if (Object.keys(given).length > 0) saveUserSettings(given);
      const choseModel = asks || given.provider || given.model || given.baseUrl || given.apiKey;
      const advice = choseModel ? await adviceOnModel(earlier, asks || Boolean(given.apiKey)) : undefined;
      for (const problem of advice?.problems ?? []) printProgress(printable(problem));
      // API keys, and settings that may contain one, are not printed.
      const { apiKey, proxy, mcpServers, warnings: _warnings, ...rest } = settingsFrom({});
      const settings = { ...rest, apiKey: apiKey && "set", proxy: proxy && "set", mcpServers: Object.keys(mcpServers) };
      const result = { ok: true, file: userSettingsPath(), trusted: isTrusted(process.cwd()), settings, ...advice };
      printResult({ json }, result, ({ file, trusted }) =>
        Object.entries({ file, trusted, ...settings })
          .flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${JSON.stringify(value)}`))
          .join("\n"),
      );
    });
}
