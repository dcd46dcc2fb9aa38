// Creates the client library for each model provider, and works around each provider's quirks.
import type { JSONSchema7, LanguageModelV3 } from "@ai-sdk/provider";
import type { Endpoint } from "./endpoint.ts";
import { alwaysStreaming, rewriting } from "./rewriting.ts";
import { isOllama } from "./service.ts";

/** OpenAI has two APIs for a model. Its recent models accept tools only through `responses`, which many gateways lack. */
export type Route = "chat" | "responses";

/** Maps each tool's name to its JSON Schema. */
export type Schemas = Map<string, JSONSchema7>;

interface ChatBody {
  messages: { role: string; reasoning_content?: string; reasoning?: string }[];
}

/** In thinking mode DeepSeek and Kimi refuse a history in which any assistant message lacks its reasoning. */
function fillReasoning({ messages }: ChatBody, always: boolean): void {
  if (!always && !messages.some((message) => message.reasoning_content)) return;
  for (const message of messages) if (message.role === "assistant") message.reasoning_content ||= " ";
}

/** Ollama reads earlier reasoning from `reasoning`, and ignores `reasoning_content`. */
function renameReasoning({ messages }: ChatBody): void {
  for (const message of messages)
    Object.assign(message, { reasoning: message.reasoning_content, reasoning_content: undefined });
}

/** Gemini's `parameters` cannot describe an object with free keys, such as a verb's props. Its JSON Schema field can. */
function useJsonSchemas(
  { tools = [] }: { tools?: { functionDeclarations?: { name: string }[] }[] },
  schemas: Schemas,
): void {
  for (const declaration of tools.flatMap((tool) => tool.functionDeclarations ?? [])) {
    Object.assign(declaration, { parameters: undefined, parametersJsonSchema: schemas.get(declaration.name) });
  }
}

export async function clientFor(
  endpoint: Endpoint,
  route: Route,
  send: typeof globalThis.fetch,
  schemas: Schemas,
): Promise<LanguageModelV3> {
  const { provider, model, baseUrl, apiKey = "" } = endpoint;
  // A key is always passed, or the library would read one from its environment variable and send it to any address.
  const options = { baseURL: baseUrl, apiKey, fetch: send };
  if (provider === "anthropic") return (await import("@ai-sdk/anthropic")).createAnthropic(options)(model);
  if (provider === "gemini") {
    const fetch = rewriting(send, (body: object) => useJsonSchemas(body, schemas));
    return (await import("@ai-sdk/google")).createGoogleGenerativeAI({ ...options, fetch })(model);
  }
  if (route === "responses") return (await import("@ai-sdk/openai")).createOpenAI(options).responses(model);
  options.fetch = alwaysStreaming(send);
  if (provider === "openai") return (await import("@ai-sdk/openai")).createOpenAI(options).chat(model);
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const thinks = /deepseek|kimi|moonshot/i.test(`${provider} ${new URL(baseUrl).host}`);
  const fetch = rewriting(options.fetch, (body: ChatBody) =>
    isOllama(endpoint) ? renameReasoning(body) : fillReasoning(body, thinks),
  );
  return createOpenAICompatible({ ...options, fetch, name: "compatible", includeUsage: true })(model);
}
