// Asks a model service about itself: its list of models, and for Ollama the size of the context.
import { messages } from "../../base/messages/messages.ts";
import { fetchThrough } from "../../base/network.ts";
import type { Settings } from "../../base/settings.ts";
import { type Endpoint, endpointOf } from "./endpoint.ts";
import { classify } from "./failures.ts";

const LISTING_SECONDS = 10;
const OLLAMA_PORT = "11434";
/** The smallest usable context, in tokens: enough for an agent's prompt, its tools and a few results. */
const LEAST_CONTEXT_TOKENS = 16_384;

export const isOllama = ({ provider, baseUrl }: Endpoint): boolean =>
  provider === "ollama" || (provider === "openai-compatible" && new URL(baseUrl).port === OLLAMA_PORT);

function keyHeaders({ provider, apiKey }: Endpoint): Record<string, string> {
  if (!apiKey) return {};
  if (provider === "anthropic") return { "x-api-key": apiKey, "anthropic-version": "2023-06-01" };
  return provider === "gemini" ? { "x-goog-api-key": apiKey } : { authorization: `Bearer ${apiKey}` };
}

async function requestJson<Body>(endpoint: Endpoint, proxy: string | undefined, url: string, init: RequestInit) {
  try {
    const response = await fetchThrough(proxy)(url, { ...init, headers: keyHeaders(endpoint) });
    const responseBody = await response.text();
    if (response.ok) return JSON.parse(responseBody) as Body;
    throw Object.assign(new Error(response.statusText), { statusCode: response.status, responseBody });
  } catch (error) {
    throw classify(error, endpoint);
  }
}

/** Lists the models that the service offers. It works before the settings name a model. */
export async function listModels(settings: Settings): Promise<string[]> {
  const endpoint = endpointOf({ ...settings, model: "any" });
  const wholeList = { anthropic: "?limit=1000", gemini: "?pageSize=1000" }[endpoint.provider as string] ?? "";
  const { data, models } = await requestJson<{
    data?: { id: string }[];
    models?: { name: string; supportedGenerationMethods?: string[] }[];
  }>(endpoint, settings.proxy, `${endpoint.baseUrl}/models${wholeList}`, {
    signal: AbortSignal.timeout(LISTING_SECONDS * 1000),
  });
  const chatModels = models?.filter((model) => model.supportedGenerationMethods?.includes("generateContent"));
  return (data?.map(({ id }) => id) ?? chatModels?.map(({ name }) => name.replace(/^models\//, "")) ?? []).sort();
}

/** Compares model names, allowing for the ":latest" that Ollama adds to a name with no tag. */
export const isSameModel = (listed: string, wanted: string): boolean =>
  [wanted, `${wanted}:latest`].some((name) => name.toLowerCase() === listed.toLowerCase());

/**
 * Asks Ollama for the model's context size in tokens, since Ollama silently drops input beyond it. Only a loaded model reports
 * the size. Returns undefined if it is not reported, as for a model in Ollama's cloud.
 */
export async function ollamaContext(endpoint: Endpoint, settings: Settings, stop?: AbortSignal) {
  const api = `${endpoint.baseUrl.replace(/\/v1$/, "")}/api`;
  const signal = AbortSignal.any([AbortSignal.timeout(settings.idleSeconds * 1000), ...(stop ? [stop] : [])]);
  try {
    // A request with no prompt only loads the model.
    const body = JSON.stringify({ model: endpoint.model, stream: false });
    await requestJson(endpoint, settings.proxy, `${api}/generate`, { method: "POST", body, signal }).catch(() => {});
    const { models } = await requestJson<{ models: { name: string; context_length?: number }[] }>(
      endpoint,
      settings.proxy,
      `${api}/ps`,
      { signal },
    );
    return models.find(({ name }) => isSameModel(name, endpoint.model))?.context_length;
  } catch {
    // If the server is down or lacks the model, the request that follows says so.
    return undefined;
  }
}

/** Returns an error message if Ollama's context size is too small for the agents. */
export async function contextProblem(settings: Settings): Promise<string | undefined> {
  const endpoint = endpointOf(settings);
  const tokens = isOllama(endpoint) ? await ollamaContext(endpoint, settings) : undefined;
  if (!tokens || tokens >= LEAST_CONTEXT_TOKENS) return undefined;
  return messages().model.ollamaContextTooSmall(tokens, LEAST_CONTEXT_TOKENS).join(" ");
}
