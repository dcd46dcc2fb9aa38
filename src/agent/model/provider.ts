import { randomUUID } from "node:crypto";
import type { LanguageModelV3CallOptions, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { orUndefined } from "../../base/errors.ts";
import { isMapping } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { fetchThrough } from "../../base/network.ts";
import type { Settings } from "../../base/settings.ts";
import { noUsage } from "../events.ts";
import { clientFor, type Route, type Schemas } from "./clients.ts";
import type { Endpoint } from "./endpoint.ts";
import { classify, isFailure, ModelFailure, type ProviderError, throwIfCancelled } from "./failures.ts";
import {
  estimateRequest,
  type Message,
  type ModelRequest,
  type Reply,
  type ReplyPart,
  type StreamFunction,
} from "./messages.ts";
import { portableSchema } from "./schemas.ts";
import { isOllama, ollamaContext } from "./service.ts";
import { markThinking, withValidThinking } from "./thinking.ts";

type TextBlock = Extract<ReplyPart, { text: string }>;

/** Finish reasons which mean that the server cut the reply short. The libraries do not treat them as errors. */
const CUT_BY_SERVER = /^(insufficient_system_resource|network_error|abort(ed)?|error)$/;
const THOUGHTS = /^\s*<think>[\s\S]*?<\/think>\s*/;
/** The default reply limit for Anthropic's API, which requires one. Its library's 4,096 is too few for a routine. */
const USUAL_REPLY_TOKENS = 16_384;

function callOptions(
  request: ModelRequest,
  endpoint: Endpoint,
  route: Route,
  settings: Settings,
): LanguageModelV3CallOptions {
  // Anthropic caches the start of a prompt only if it is marked. Other providers ignore the mark.
  const cached = { anthropic: { cacheControl: { type: "ephemeral" } } };
  const prompt = [{ role: "system", content: request.system } as Message, ...request.messages].map((message, index) =>
    index === 0 || index === request.messages.length ? { ...message, providerOptions: cached } : message,
  );
  const tools = request.tools.map((tool) => ({
    type: "function" as const,
    ...tool,
    inputSchema: portableSchema(tool.inputSchema),
    // Strict mode is turned off, since the Responses API would make every optional argument required.
    strict: route === "responses" ? false : undefined,
  }));
  const needsLimit = endpoint.provider === "anthropic" && !endpoint.model.includes("claude-");
  return {
    prompt,
    temperature: settings.temperature,
    maxOutputTokens: settings.maxTokens ?? (needsLimit ? USUAL_REPLY_TOKENS : undefined),
    tools: tools.length ? tools : undefined,
    // Storing is turned off, since the Responses API would keep what it is sent of the user's drawings.
    providerOptions: route === "responses" ? { openai: { store: false } } : undefined,
  };
}

function parseArguments(text: string): Record<string, unknown> | undefined {
  const value: unknown = orUndefined(() => JSON.parse(text || "{}"));
  return isMapping(value) ? value : undefined;
}

/** Joins streamed parts into a reply. Reasoning and its signatures are kept, since providers want them sent back. */
function collect(parts: LanguageModelV3StreamPart[]): Reply {
  const reply: Reply = { content: [], truncated: false, malformed: [], usage: { ...noUsage(), requests: 1 } };
  const blocks = new Map<string, TextBlock>();
  for (const part of parts) {
    if (part.type === "tool-call") {
      const { toolName, providerMetadata: given } = part;
      // Gemini's OpenAI-compatible API signs its tool calls, and the library looks for the signature under `google`.
      const providerOptions = given?.compatible ? { google: given.compatible } : given;
      const toolCallId = part.toolCallId || randomUUID();
      const input = parseArguments(part.input);
      if (!input) reply.malformed.push(toolCallId);
      reply.content.push({ type: "tool-call", toolCallId, toolName, input: input ?? {}, providerOptions });
    } else if (part.type === "finish") {
      const { finishReason, usage } = part;
      const { raw = "" } = finishReason;
      const words = messages().model;
      if (raw === "model_context_window_exceeded") throw new ModelFailure("context-overflow", words.contextFull);
      if (finishReason.unified === "content-filter" || raw === "sensitive")
        throw new ModelFailure("filtered", words.filtered);
      if (finishReason.unified === "error" || (finishReason.unified === "other" && !raw) || CUT_BY_SERVER.test(raw))
        throw new Error(`${words.endedEarly} ${raw}`.trim());
      reply.truncated = finishReason.unified === "length";
      reply.usage.inputTokens = usage.inputTokens.total ?? 0;
      reply.usage.outputTokens = usage.outputTokens.total ?? 0;
      // A local server with no reasoning parser leaves the model's reasoning in the text, so it is removed here.
      for (const block of blocks.values()) if (block.type === "text") block.text = block.text.replace(THOUGHTS, "");
      return { ...reply, content: reply.content.filter((kept) => kept.type !== "text" || kept.text.trim()) };
    } else if (/^(text|reasoning)-/.test(part.type) && "id" in part) {
      const type = part.type.startsWith("text") ? "text" : "reasoning";
      const block: TextBlock = blocks.get(type + part.id) ?? { type, text: "" };
      if (!reply.content.includes(block)) reply.content.push(block);
      blocks.set(type + part.id, block);
      if ("delta" in part) block.text += part.delta;
      if ("providerMetadata" in part && part.providerMetadata) block.providerOptions = part.providerMetadata;
    }
  }
  throw new Error(messages().model.endedEarly);
}

/** Normalises an error found inside a stream, which is either the service's own object or an Error from its library. */
function errorInStream(error: unknown): unknown {
  if (error instanceof Error) return error;
  const { message, error: inner } = (isMapping(error) ? error : { message: error }) as ProviderError & {
    error?: ProviderError;
  };
  const responseBody = JSON.stringify(error);
  return { statusCode: 200, message: inner?.message ?? message ?? responseBody, responseBody, data: error };
}

async function requestBy(
  route: Route,
  request: ModelRequest,
  endpoint: Endpoint,
  settings: Settings,
  send: typeof fetch,
): Promise<Reply> {
  const options = callOptions(request, endpoint, route, settings);
  const schemas: Schemas = new Map(request.tools.map(({ name, inputSchema }) => [name, portableSchema(inputSchema)]));
  const client = await clientFor(endpoint, route, send, schemas);
  const stop = new AbortController();
  const watchdog = setTimeout(() => stop.abort(), settings.idleSeconds * 1000);
  const abortSignal = AbortSignal.any([stop.signal, ...(request.signal ? [request.signal] : [])]);
  try {
    // Raw chunks, such as pings, are requested so that a slow reply is not mistaken for a dead connection.
    const { stream } = await client.doStream({ ...options, abortSignal, includeRawChunks: true });
    const parts: LanguageModelV3StreamPart[] = [];
    for await (const part of stream) {
      watchdog.refresh();
      if (part.type === "error") throw errorInStream(part.error);
      if (part.type === "text-delta" && part.delta) request.onText?.(part.delta);
      if (part.type !== "raw") parts.push(part);
    }
    return collect(parts);
  } catch (error) {
    throwIfCancelled(request.signal);
    if (stop.signal.aborted) throw new ModelFailure("idle", messages().model.silent(settings.idleSeconds));
    throw classify(error, endpoint);
  } finally {
    clearTimeout(watchdog);
  }
}

/** Whether a failure means that the service wants OpenAI's other API (chat or responses). */
function wantsOtherRoute(error: unknown, route: Route, { baseUrl }: Endpoint): boolean {
  if (!isFailure(error, "refused", "not-found")) return false;
  return route === "chat" ? error.message.includes("v1/responses") : new URL(baseUrl).host !== "api.openai.com";
}

/** Makes a function that sends one request to one model, with no retry. */
export function providerStream(endpoint: Endpoint, settings: Settings): StreamFunction {
  const send = fetchThrough(settings.proxy);
  /** The API (chat or responses) that has worked with this service, once one has. */
  let known: Route | undefined;
  let contextTokens: number | undefined;
  const by = async (route: Route, request: ModelRequest): Promise<Reply> => {
    const reply = await requestBy(route, request, endpoint, settings, send);
    known = route;
    return reply;
  };
  return async (request) => {
    if (endpoint.provider === "anthropic") {
      const { messages: valid, context } = withValidThinking(request);
      return markThinking(await by("chat", { ...request, messages: valid }), context);
    }
    if (isOllama(endpoint)) contextTokens ??= await ollamaContext(endpoint, settings, request.signal);
    if (contextTokens && estimateRequest(request) > contextTokens) {
      const [message, advice] = messages().model.ollamaContextTooSmall(contextTokens, estimateRequest(request));
      throw new ModelFailure("context-overflow", message, { advice });
    }
    const route = known ?? (endpoint.provider === "openai" ? "responses" : "chat");
    return by(route, request).catch((error) => {
      if (known === "responses" || !wantsOtherRoute(error, route, endpoint)) throw error;
      return by(route === "chat" ? "responses" : "chat", request);
    });
  };
}
