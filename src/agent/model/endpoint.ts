import { UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { ProviderName, Settings } from "../../base/settings.ts";

export interface Endpoint {
  provider: ProviderName;
  baseUrl: string;
  model: string;
  apiKey?: string;
}

interface Preset {
  baseUrl?: string;
  needsKey: boolean;
}

export const PRESETS: Readonly<Record<ProviderName, Preset>> = {
  openai: { baseUrl: "https://api.openai.com/v1", needsKey: true },
  anthropic: { baseUrl: "https://api.anthropic.com/v1", needsKey: true },
  gemini: { baseUrl: "https://generativelanguage.googleapis.com/v1beta", needsKey: true },
  deepseek: { baseUrl: "https://api.deepseek.com", needsKey: true },
  qwen: { baseUrl: "https://dashscope.aliyuncs.com/compatible-mode/v1", needsKey: true },
  glm: { baseUrl: "https://open.bigmodel.cn/api/paas/v4", needsKey: true },
  kimi: { baseUrl: "https://api.moonshot.cn/v1", needsKey: true },
  ollama: { baseUrl: "http://127.0.0.1:11434/v1", needsKey: false },
  vllm: { baseUrl: "http://127.0.0.1:8000/v1", needsKey: false },
  "openai-compatible": { needsKey: false },
};

export const hasModel = (settings: Settings): boolean => Boolean(settings.provider ?? settings.baseUrl);

export function noModelError(what = messages().model.noModel): UsageError {
  return new UsageError("no-model", what, messages().model.howToSet);
}

export function endpointOf(settings: Settings): Endpoint {
  if (!hasModel(settings)) throw noModelError();
  const { provider = "openai-compatible", apiKey } = settings;
  const preset = PRESETS[provider];
  const address = settings.baseUrl ?? preset.baseUrl;
  if (!address) throw noModelError(messages().model.needsBaseUrl(provider));
  // For an OpenAI-compatible server the model name is optional, since a server with one model ignores it.
  const model = settings.model ?? (provider === "openai-compatible" ? "default" : undefined);
  if (!model) throw noModelError(messages().model.needsModelName(provider));
  if (!apiKey && preset.needsKey && !settings.baseUrl) throw noModelError(messages().model.needsKey(provider));
  // The address is normalised, since users often paste the full chat URL or leave out the API version.
  const url = new URL(address.replace(/\/(chat\/completions|responses)\/?$/, ""));
  if (url.pathname === "/" && preset.baseUrl) url.pathname = new URL(preset.baseUrl).pathname;
  return { provider, model, apiKey, baseUrl: url.href.replace(/\/$/, "") };
}
