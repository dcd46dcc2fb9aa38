import { CadproofError, UsageError } from "../../base/errors.ts";
import { type Catalogue, messages } from "../../base/messages/messages.ts";
import { causesOf } from "../../base/network.ts";
import type { Endpoint } from "./endpoint.ts";

export type FailureKind = keyof Catalogue["model"]["advice"];

const LONGEST_MESSAGE = 600;
const TRANSIENT: readonly FailureKind[] = ["rate-limit", "server", "network", "idle"];

export class ModelFailure extends CadproofError {
  readonly kind: FailureKind;
  readonly retryAfterSeconds?: number;

  constructor(kind: FailureKind, message: string, details: { retryAfterSeconds?: number; advice?: string } = {}) {
    super(`model-${kind}`, message, details.advice ?? messages().model.advice[kind]);
    this.kind = kind;
    this.retryAfterSeconds = details.retryAfterSeconds;
  }

  get transient(): boolean {
    return TRANSIENT.includes(this.kind);
  }
}

export const isFailure = (error: unknown, ...kinds: FailureKind[]): error is ModelFailure =>
  error instanceof ModelFailure && kinds.includes(error.kind);

export function throwIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new CadproofError("cancelled", messages().model.cancelled);
}

export interface ProviderError {
  message?: string;
  /** The HTTP status. It is 200 for an error inside the stream, and absent if no reply came. */
  statusCode?: number;
  responseBody?: string;
  /** The parsed response body, if the client library could parse it. */
  data?: unknown;
  responseHeaders?: Record<string, string>;
}

// Providers word these failures differently, and several send a misleading status, so the text is matched.
const WRONG_KEY = /API_KEY_INVALID|(invalid|incorrect).{0,3}(api.?)?key|authentication_error/i;
const WRONG_REGION = /unsupported_country|(country|region|location|territory).{0,40}not (supported|available)/i;
const FILTERED =
  /data.?inspection.?failed|inappropriate content|content.(filter|policy|management policy)|Content Exists Risk|"code":\s*"1301"/i;
const NO_BALANCE =
  /insufficient.(quota|balance)|exceeded_current_quota|credit balance|arrearage|free.{0,20}(quota|tier).{0,40}(exceeded|exhausted)|余额不足|欠费/i;
const TOO_LONG =
  /context.(length|window|size)|prompt (is )?too long|token count.*exceeds|model token limit|range of input length|maximum model length|prompt.{0,3}(超长|exceeds max)/i;
const NO_SUCH_MODEL = /model.not.(found|exist)|supported (api )?model names|模型不存在/i;
const NO_IMAGES = /image|\bvision|multi-?modal|content\.type/i;

/** Whether this is Qwen's rate limit, which is worded like OpenAI's error for an empty balance. */
function isQwenThrottle(text: string, { provider, baseUrl }: Endpoint): boolean {
  const fromQwen = provider === "qwen" || /aliyuncs\.com|#token-limit/.test(`${baseUrl} ${text}`);
  return fromQwen && /insufficient_quota|AllocationQuota/.test(text) && !/free/i.test(text);
}

function kindOf(status: number, text: string, endpoint: Endpoint): FailureKind {
  if (status === 0) return "network";
  if (WRONG_REGION.test(text)) return "region";
  if (FILTERED.test(text)) return "filtered";
  if (status === 401 || WRONG_KEY.test(text)) return "auth";
  if (isQwenThrottle(text, endpoint)) return "rate-limit";
  if (status === 429 && /RESOURCE_EXHAUSTED/.test(text)) return "rate-limit";
  if (status === 402 || NO_BALANCE.test(text)) return "quota";
  if (status === 403) return "forbidden";
  if (status === 429 || (status === 200 && /rate.?limit|throttl/i.test(text))) return "rate-limit";
  if (status === 413 || TOO_LONG.test(text)) return "context-overflow";
  if (NO_SUCH_MODEL.test(text)) return "not-found";
  if (status >= 400 && status <= 500 && NO_IMAGES.test(text)) return "no-images";
  if (status === 404 || status === 405) return "not-found";
  return status >= 400 && status < 500 && status !== 408 && status !== 409 ? "refused" : "server";
}

function retryAfter(body: string, headers: Record<string, string> = {}): number | undefined {
  // Gemini says how long to wait in the response's body, not in a header.
  const given = headers["retry-after"] ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1];
  if (given === undefined) return undefined;
  const seconds = Number.isNaN(Number(given)) ? (Date.parse(given) - Date.now()) / 1000 : Number(given);
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

/** Turns a provider's error into a classified one. The API key is removed, since some services quote it back. */
export function classify(error: unknown, endpoint: Endpoint): CadproofError {
  const causes = causesOf(error);
  const own = causes.find((cause) => cause instanceof CadproofError);
  if (own) return own;
  const { message = String(error), statusCode = 0, responseBody = "", responseHeaders, data } = error as ProviderError;
  // A stream that broke after its headers has status 200 and an empty body. It is treated as having no reply.
  const status = statusCode === 200 && !responseBody ? 0 : statusCode;
  const kind = kindOf(status, `${message} ${responseBody}`, endpoint);
  // If the library could not parse the error body, its message holds only the status, so the raw body is added.
  const said = data === undefined && responseBody ? `${message} ${responseBody.replace(/\s+/g, " ")}` : message;
  const words = messages().model;
  const { host } = new URL(endpoint.baseUrl);
  const told =
    status >= 400
      ? words.answered(host, status, said)
      : words.noCompleteReply(host, status ? said : (causes.at(-1)?.message ?? "") || said);
  const { apiKey = "" } = endpoint;
  const text = (apiKey.length >= 8 ? told.replaceAll(apiKey, "[key]") : told).slice(0, LONGEST_MESSAGE);
  if (kind === "auth") return new UsageError("model-auth", text, words.advice.auth);
  return new ModelFailure(kind, text, { retryAfterSeconds: retryAfter(responseBody, responseHeaders) });
}
