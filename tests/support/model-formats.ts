// The wire formats of OpenAI Chat Completions and Responses, Anthropic Messages and Gemini streamGenerateContent.
import { createHash } from "node:crypto";
import { z } from "zod";

const data = (value) => `data: ${JSON.stringify(value)}\n\n`;
const halves = (text = "") => [[...text].slice(0, 3), [...text].slice(3)].map((half) => half.join("")).filter(Boolean);
const toolName = z.string().regex(/^[\w-]{1,64}$/);
const objectSchema = z.looseObject({ type: z.literal("object") });
const typed = (type, shape) => z.strictObject({ type: z.literal(type), ...shape });

function faultOf(schema, body) {
  const parsed = schema.safeParse(body);
  return parsed.success ? undefined : z.prettifyError(parsed.error);
}

/** Each turn's calls must be answered, all of them, by the turn after it. */
function unpaired(turns) {
  const broken = [...turns, { results: [] }].some(
    ({ results }, index) => String(results.toSorted()) !== String(turns[index - 1]?.calls.toSorted() ?? []),
  );
  return broken ? "tool calls and results do not pair up" : undefined;
}

const openaiPart = z.union([
  typed("text", { text: z.string() }),
  typed("image_url", { image_url: z.object({ url: z.string().startsWith("data:image/") }) }),
]);
const openaiCall = typed("function", { id: z.string(), function: z.object({ name: toolName, arguments: z.string() }) });
const openaiRequest = z.strictObject({
  model: z.string(),
  stream: z.literal(true),
  stream_options: z.object({ include_usage: z.literal(true) }),
  temperature: z.number().optional(),
  max_tokens: z.int().optional(),
  max_completion_tokens: z.int().optional(),
  tools: z
    .array(typed("function", { function: z.object({ name: toolName, parameters: objectSchema }) }))
    .min(1)
    .optional(),
  messages: z.array(
    z.discriminatedUnion("role", [
      z.strictObject({
        role: z.enum(["system", "developer", "user"]),
        content: z.union([z.string(), z.array(openaiPart)]),
      }),
      z.strictObject({
        role: z.literal("assistant"),
        content: z.string().nullish(),
        reasoning_content: z.string().optional(),
        reasoning: z.string().optional(),
        tool_calls: z.array(openaiCall).min(1).optional(),
      }),
      z.strictObject({ role: z.literal("tool"), tool_call_id: z.string(), content: z.string() }),
    ]),
  ),
});

const chat = {
  basePath: "/v1",
  toolNames: (body) => (body.tools ?? []).map((tool) => tool.function.name),
  error: (status, message) => ({
    error: { message, type: "invalid_request_error", param: null, code: String(status) },
  }),
  faultIn({ url, body }) {
    const turns = [];
    for (const [index, message] of body.messages.entries()) {
      if (message.role !== "tool" || body.messages[index - 1].role !== "tool") turns.push({ calls: [], results: [] });
      turns.at(-1).calls.push(...(message.tool_calls ?? []).map(({ id }) => id));
      if (message.role === "tool") turns.at(-1).results.push(message.tool_call_id);
    }
    return url.endsWith("/v1/chat/completions") ? (faultOf(openaiRequest, body) ?? unpaired(turns)) : `path ${url}`;
  },
  events({ text, reasoning, calls, truncated, finish }, { model }, reasoningField = "reasoning_content") {
    const head = { id: "chatcmpl-1", object: "chat.completion.chunk", created: 1, model };
    const chunk = (delta, finish_reason = null) => data({ ...head, choices: [{ index: 0, delta, finish_reason }] });
    return [
      chunk({ role: "assistant", content: "" }),
      ...halves(reasoning).map((part) => chunk({ [reasoningField]: part })),
      ...halves(text).map((content) => chunk({ content })),
      ...calls.flatMap(({ id, name, json }, index) => [
        chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
        ...halves(json).map((part) => chunk({ tool_calls: [{ index, function: { arguments: part } }] })),
      ]),
      chunk({}, finish ?? (truncated ? "length" : calls.length ? "tool_calls" : "stop")),
      data({ ...head, choices: [], usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 } }),
      "data: [DONE]\n\n",
    ];
  },
};

const responsesRequest = z.strictObject({
  model: z.string(),
  stream: z.literal(true),
  store: z.literal(false),
  include: z.array(z.literal("reasoning.encrypted_content")).optional(),
  temperature: z.number().optional(),
  max_output_tokens: z.int().optional(),
  // Without `strict: false`, the service makes every argument required.
  tools: z
    .array(
      typed("function", {
        name: toolName,
        description: z.string(),
        parameters: objectSchema,
        strict: z.literal(false),
      }),
    )
    .optional(),
  input: z.array(
    z.union([
      z.object({ role: z.enum(["system", "developer"]), content: z.string() }),
      z.object({
        role: z.literal("user"),
        content: z.array(z.object({ type: z.enum(["input_text", "input_image"]) })),
      }),
      z.object({ role: z.literal("assistant"), content: z.array(typed("output_text", { text: z.string() })) }),
      // Nothing was stored, so reasoning must bring its content along.
      z.object({ type: z.literal("reasoning"), encrypted_content: z.string(), summary: z.array(z.object({})) }),
      z.object({ type: z.literal("function_call"), call_id: z.string(), name: toolName, arguments: z.string() }),
      z.object({ type: z.literal("function_call_output"), call_id: z.string(), output: z.string() }),
    ]),
  ),
});
const namedEvent = (type, fields) => `event: ${type}\n${data({ type, ...fields })}`;

/** A recent OpenAI model takes tools only by the Responses API. */
const openai = {
  ...chat,
  toolNames: (body) => (body.tools ?? []).map((tool) => tool.name ?? tool.function.name),
  faultIn({ url, body }) {
    if (url !== "/v1/responses")
      return "Function tools with reasoning_effort are not supported in /v1/chat/completions. Use /v1/responses.";
    const ids = (type) => body.input.filter((item) => item.type === type).map(({ call_id }) => call_id);
    const paired = String(ids("function_call")) === String(ids("function_call_output"));
    return faultOf(responsesRequest, body) ?? (paired ? undefined : "No tool output found for function call");
  },
  events({ text, reasoning, calls, truncated }, { model }) {
    const item = (fields, deltas = []) => [
      namedEvent("response.output_item.added", { output_index: 0, item: fields }),
      ...deltas,
      namedEvent("response.output_item.done", { output_index: 0, item: { ...fields, status: "completed" } }),
    ];
    const words = halves(text).map((delta) =>
      namedEvent("response.output_text.delta", { item_id: "msg_1", output_index: 0, delta }),
    );
    const usage = { input_tokens: 100, output_tokens: 10 };
    return [
      namedEvent("response.created", { response: { id: "resp_1", created_at: 1, model } }),
      ...(reasoning ? item({ type: "reasoning", id: "rs_1", encrypted_content: "signed" }) : []),
      ...(text ? item({ type: "message", id: "msg_1" }, words) : []),
      ...calls.flatMap(({ id, name, json }) =>
        item({ type: "function_call", id: `fc_${id}`, call_id: id, name, arguments: json }),
      ),
      truncated
        ? namedEvent("response.incomplete", {
            response: { usage, incomplete_details: { reason: "max_output_tokens" } },
          })
        : namedEvent("response.completed", { response: { usage } }),
    ];
  },
};

/** A thinking block is signed for the system prompt, the tools and the messages before it. */
function signatureOf({ system, tools, messages }, count = messages.length) {
  const context = JSON.stringify([system, tools, messages.slice(0, count)], (key, value) =>
    key === "cache_control" ? undefined : value,
  );
  return `signed-${createHash("sha1").update(context).digest("hex")}`;
}

const cacheable = { cache_control: typed("ephemeral", {}).optional() };
const anthropicText = typed("text", { text: z.string().min(1), ...cacheable });
const anthropicBlock = z.discriminatedUnion("type", [
  anthropicText,
  typed("thinking", { thinking: z.string(), signature: z.string() }),
  typed("image", { source: typed("base64", { media_type: z.string(), data: z.base64() }), ...cacheable }),
  typed("tool_use", { id: z.string(), name: toolName, input: z.looseObject({}), ...cacheable }),
  typed("tool_result", {
    tool_use_id: z.string(),
    content: z.string(),
    is_error: z.boolean().optional(),
    ...cacheable,
  }),
]);
const anthropicRequest = z.strictObject({
  model: z.string(),
  max_tokens: z.int(),
  stream: z.literal(true),
  temperature: z.number().optional(),
  system: z.array(anthropicText),
  tools: z.array(z.object({ name: toolName, description: z.string(), input_schema: objectSchema })).optional(),
  messages: z.array(z.strictObject({ role: z.enum(["user", "assistant"]), content: z.array(anthropicBlock).min(1) })),
});

const anthropic = {
  basePath: "/v1",
  toolNames: (body) => (body.tools ?? []).map((tool) => tool.name),
  error: (status, message) => ({
    type: "error",
    error: { type: status < 500 ? "invalid_request_error" : "api_error", message },
  }),
  faultIn({ url, headers, body }) {
    const turns = body.messages.map(({ content }) => ({
      calls: content.flatMap((block) => block.id ?? []),
      results: content.flatMap((block) => block.tool_use_id ?? []),
    }));
    if (url !== "/v1/messages" || headers["anthropic-version"] !== "2023-06-01") return `path ${url} or version`;
    const misplaced = body.messages.some(({ content }, index) =>
      content.some(({ signature }) => signature && signature !== signatureOf(body, index)),
    );
    if (misplaced) return "The block is bound to a different conversation";
    return faultOf(anthropicRequest, body) ?? unpaired(turns);
  },
  events({ text, reasoning, calls, truncated }, body) {
    const [event, { model }] = [namedEvent, body];
    const thinking = [
      { type: "thinking_delta", thinking: reasoning },
      { type: "signature_delta", signature: signatureOf(body) },
    ];
    const blocks = [
      ...(reasoning ? [[{ type: "thinking", thinking: "" }, thinking]] : []),
      ...(text ? [[{ type: "text", text: "" }, halves(text).map((part) => ({ type: "text_delta", text: part }))]] : []),
      ...calls.map(({ id, name, json }) => [
        { type: "tool_use", id, name, input: {} },
        halves(json).map((partial_json) => ({ type: "input_json_delta", partial_json })),
      ]),
    ];
    const usage = { input_tokens: 100, output_tokens: 1 };
    const stop_reason = truncated ? "max_tokens" : calls.length ? "tool_use" : "end_turn";
    return [
      event("message_start", {
        message: { id: "msg_1", type: "message", role: "assistant", model, content: [], usage },
      }),
      event("ping"),
      ...blocks.flatMap(([content_block, deltas], index) => [
        event("content_block_start", { index, content_block }),
        ...deltas.map((delta) => event("content_block_delta", { index, delta })),
        event("content_block_stop", { index }),
      ]),
      event("message_delta", { delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: 10 } }),
      event("message_stop"),
    ];
  },
};

const geminiPart = z.union([
  z.object({ text: z.string() }),
  z.strictObject({ inlineData: z.strictObject({ mimeType: z.string(), data: z.base64() }) }),
  z.object({ functionCall: z.object({ name: toolName, args: z.looseObject({}) }) }),
  z.strictObject({ functionResponse: z.object({ name: toolName, response: z.looseObject({}) }) }),
]);
const geminiFunction = z.strictObject({ name: toolName, description: z.string(), parametersJsonSchema: objectSchema });
const geminiRequest = z.strictObject({
  generationConfig: z.strictObject({ temperature: z.number().optional(), maxOutputTokens: z.int().optional() }),
  systemInstruction: z.strictObject({ parts: z.array(geminiPart) }),
  tools: z.array(z.strictObject({ functionDeclarations: z.array(geminiFunction) })).optional(),
  contents: z.array(z.strictObject({ role: z.enum(["user", "model"]), parts: z.array(geminiPart).min(1) })),
});

const gemini = {
  basePath: "/v1beta",
  toolNames: (body) => (body.tools?.[0].functionDeclarations ?? []).map((tool) => tool.name),
  error: (code, message) => ({ error: { code, message, status: code < 500 ? "INVALID_ARGUMENT" : "UNAVAILABLE" } }),
  faultIn({ url, body }) {
    const turns = body.contents.map(({ parts }) => ({
      calls: parts.flatMap((part) => part.functionCall?.name ?? []),
      results: parts.flatMap((part) => part.functionResponse?.name ?? []),
    }));
    if (!/^\/v1beta\/models\/[\w.-]+:streamGenerateContent\?alt=sse$/.test(url)) return `path ${url}`;
    return faultOf(geminiRequest, body) ?? unpaired(turns);
  },
  events({ text, calls, truncated }) {
    const candidate = (parts, more) => ({ candidates: [{ content: { role: "model", parts }, index: 0, ...more }] });
    const used = calls.map(({ name, json }) => ({
      functionCall: { name, args: JSON.parse(json) },
      thoughtSignature: "signed",
    }));
    const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 };
    return [
      ...halves(text).map((part) => data(candidate([{ text: part }]))),
      data({ ...candidate(used, { finishReason: truncated ? "MAX_TOKENS" : "STOP" }), usageMetadata }),
    ];
  },
};

/** In thinking mode, every assistant message must bring its reasoning back. */
const deepseek = {
  ...chat,
  faultIn: (request) =>
    request.body.messages.some(({ role, reasoning_content }) => role === "assistant" && reasoning_content === undefined)
      ? "missing reasoning_content"
      : chat.faultIn(request),
};

/** Each value has one type, or else is a union of such. */
const isPlainSchema = ({ type, anyOf, properties = {}, items = [], ...rest }) =>
  (anyOf ? !type : typeof type === "string") &&
  !("const" in rest || "propertyNames" in rest || "oneOf" in rest) &&
  [anyOf ?? [], Object.values(properties), items].flat().every(isPlainSchema);

const kimi = {
  ...deepseek,
  faultIn: (request) =>
    request.body.tools?.find((tool) => !isPlainSchema(tool.function.parameters))?.function.name ??
    deepseek.faultIn(request),
};

/** Ollama would silently ignore `reasoning_content`. */
const ollama = {
  ...chat,
  faultIn: (request) => (request.text.includes("reasoning_content") ? "reasoning_content" : chat.faultIn(request)),
  events: (reply, body) => chat.events(reply, body, "reasoning"),
};

export const FORMATS = { chat, openai, anthropic, gemini, deepseek, kimi, ollama };
