import { PRESETS } from "../../agent/model/endpoint.ts";
import { listModels } from "../../agent/model/service.ts";
import { errorInfo } from "../../base/errors.ts";
import { homePath } from "../../base/home.ts";
import { messages } from "../../base/messages/messages.ts";
import { loadSettings, type ProviderName, saveUserSettings, userSettingsPath } from "../../base/settings.ts";
import { FIELDS, HOST_NAMES, PROVIDERS } from "../../base/settings-fields.ts";
import { DELIVERY_TARGET } from "../../base/target.ts";
import { askLine, askQuestion } from "./agent-console.ts";
import { printProgress } from "./output.ts";

/** Asks until the answer is a valid value of the setting. */
async function askSetting(name: keyof typeof FIELDS, label: string, usual?: string, options?: readonly string[]) {
  for (;;) {
    const answer = await askQuestion({ id: name, label, type: "text", default: usual, options: options?.slice() });
    try {
      if (answer) return FIELDS[name].parse(answer, ".") as string;
    } catch (error) {
      printProgress(errorInfo(error).message);
    }
  }
}

/** Runs the setup wizard. It saves nothing until every question is answered. */
export async function runWizard(): Promise<void> {
  // The working folder's settings are not offered as defaults, or Enter could send the user's key to its endpoint.
  const now = loadSettings({}, homePath());
  const words = messages().model.setup;
  const provider = (await askSetting("provider", words.provider, now.provider, PROVIDERS)) as ProviderName;
  const same = provider === now.provider ? now : undefined;
  const baseUrl = await askSetting("baseUrl", words.address, same?.baseUrl ?? PRESETS[provider].baseUrl);
  const keepsKey = same?.apiKey && baseUrl === (same.baseUrl ?? PRESETS[provider].baseUrl);
  const key = await askLine(keepsKey ? words.keyOrKeep : words.keyOrNone, { secret: true });
  const apiKey = key || (keepsKey ? same.apiKey : undefined);
  const models = await listModels({ ...now, provider, baseUrl, apiKey }).catch((error) => {
    printProgress(words.notListed(errorInfo(error).message));
    return [];
  });
  const model = await askSetting("model", words.model, same?.model, models);
  const target = await askSetting("target", words.release, now.target ?? DELIVERY_TARGET);
  const host = await askSetting("host", words.host, now.host, HOST_NAMES);
  const ownUrl = baseUrl === PRESETS[provider].baseUrl ? null : baseUrl;
  saveUserSettings({ provider, baseUrl: ownUrl, model, apiKey: key || (keepsKey ? undefined : null), target, host });
  printProgress(words.saved(userSettingsPath()));
}
