import type { JSONSchema7, LanguageModelV3Message, LanguageModelV3ToolCallPart } from "@ai-sdk/provider";
import type { Image, Usage } from "../events.ts";

export type Message = LanguageModelV3Message;
export type ToolCall = LanguageModelV3ToolCallPart;
export type ReplyPart = Extract<Message, { role: "assistant" }>["content"][number];

export interface ModelRequest {
  system: string;
  messages: Message[];
  tools: readonly { name: string; description: string; inputSchema: JSONSchema7 }[];
  /** Set for a request that is neither answered from the reply cache nor stored in it. */
  uncached?: boolean;
  signal?: AbortSignal;
  onText?(delta: string): void;
  onRetry?(reason: string, waitSeconds: number): void;
}

export interface Reply {
  content: ReplyPart[];
  /** Whether the reply was cut short by the limit on output tokens. */
  truncated: boolean;
  /** Ids of the tool calls whose arguments were not a JSON object. */
  malformed: string[];
  usage: Usage;
}

/** A function that sends one request to a model. It is the agent loop's only interface to a model. */
export type StreamFunction = (request: ModelRequest) => Promise<Reply>;

type Part = Exclude<Message["content"], string>[number];

const partsOf = (message: Message): Part[] => (typeof message.content === "string" ? [] : message.content);

export function userMessage(text: string, images: readonly Image[] = []): Message {
  const files = images.map(({ mediaType, base64 }) => ({ type: "file" as const, mediaType, data: base64 }));
  return { role: "user", content: [{ type: "text", text }, ...files] };
}

export const assistantMessage = (text: string): Message => ({ role: "assistant", content: [{ type: "text", text }] });

export function toolMessage({ toolCallId, toolName }: ToolCall, ok: boolean, value: string): Message {
  const output = { type: ok ? ("text" as const) : ("error-text" as const), value };
  return { role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output }] };
}

export const textOf = (parts: readonly Part[]): string =>
  parts.map((part) => (part.type === "text" ? part.text : "")).join("");

export const callsOf = (parts: readonly Part[]): ToolCall[] => parts.filter((part) => part.type === "tool-call");

export const hasImages = (messages: readonly Message[]): boolean =>
  messages.some((message) => partsOf(message).some((part) => part.type === "file"));

export function withoutImages(messages: readonly Message[]): Message[] {
  const note = { type: "text" as const, text: "[An image was left out: this model takes none.]" };
  return messages.map((message) =>
    message.role === "user"
      ? { ...message, content: message.content.map((part) => (part.type === "file" ? note : part)) }
      : message,
  );
}

/** Repairs the history after an interruption, since providers reject a tool call with no result, and the reverse. */
export function mendToolPairs(messages: readonly Message[]): Message[] {
  const mended: Message[] = [];
  for (const [index, message] of messages.entries()) {
    if (message.role === "tool") continue;
    mended.push(message);
    const calls = callsOf(partsOf(message));
    if (calls.length === 0) continue;
    const given: Part[] = [];
    for (let next = index + 1; messages[next]?.role === "tool"; next++) given.push(...partsOf(messages[next]!));
    const content = calls.map((call) => {
      const lost = toolMessage(call, false, "This call was interrupted. It may or may not have taken effect.");
      return [...given, ...partsOf(lost)].find((part) => "toolCallId" in part && part.toolCallId === call.toolCallId);
    });
    mended.push({ role: "tool", content } as Message);
  }
  return mended;
}

/** Renders a message as plain text, for summaries and size estimates. */
export function describeMessage(message: Message): string {
  const lines = partsOf(message).map((part) => {
    if (part.type === "tool-call") return `${part.toolName} ${JSON.stringify(part.input)}`;
    if (part.type === "tool-result") return "value" in part.output ? String(part.output.value) : "";
    return "text" in part ? part.text : "[image]";
  });
  return `${message.role}: ${lines.join("\n")}`;
}

/** An average for estimating tokens: English has about four bytes to a token, and code or Chinese under three. */
const BYTES_PER_TOKEN = 3;
const TOKENS_PER_IMAGE = 1000;

export const estimateTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

export function estimateRequest({ system, messages, tools }: ModelRequest): number {
  const images = messages.flatMap(partsOf).filter((part) => part.type === "file").length;
  return (
    estimateTokens(system + JSON.stringify(tools) + messages.map(describeMessage).join("")) + images * TOKENS_PER_IMAGE
  );
}
