import { setTimeout as sleep } from "node:timers/promises";
import { messages } from "../../base/messages/messages.ts";
import type { Settings } from "../../base/settings.ts";
import { endpointOf } from "./endpoint.ts";
import { ModelFailure, throwIfCancelled } from "./failures.ts";
import type { StreamFunction } from "./messages.ts";
import { providerStream } from "./provider.ts";

const LONGEST_BACKOFF_SECONDS = 60;
/** A service that asks for a longer wait than this is treated as down. */
const LONGEST_RETRY_AFTER_SECONDS = 120;
/** How long a model that used up its retries is passed over in favour of the fallback. */
const BREAKER_SECONDS = 60;

/** Returns the wait before a retry. Rate limits mostly last a minute, so their waits are 2, 6, 18 and 54 seconds. */
export function backoffSeconds({ kind }: ModelFailure, retries: number): number {
  const seconds = kind === "rate-limit" ? 2 * 3 ** retries : 0.5 * 2 ** retries;
  const jitter = kind === "rate-limit" ? 0.9 + Math.random() / 10 : 0.5 + Math.random() / 2;
  return Math.min(seconds, LONGEST_BACKOFF_SECONDS) * jitter;
}

function withRetries(stream: StreamFunction, maxRetries: number): StreamFunction {
  return async (request) => {
    for (let retries = 0; ; retries++) {
      try {
        return await stream(request);
      } catch (error) {
        if (!(error instanceof ModelFailure && error.transient) || retries >= maxRetries) throw error;
        const wait = error.retryAfterSeconds ?? backoffSeconds(error, retries);
        if (wait > LONGEST_RETRY_AFTER_SECONDS) throw error;
        request.onRetry?.(error.message, wait);
        await sleep(wait * 1000, undefined, { signal: request.signal }).catch(() => throwIfCancelled(request.signal));
      }
    }
  };
}

function withFallback(first: StreamFunction, fallback: StreamFunction, name: string): StreamFunction {
  let brokenUntil = 0;
  return async (request) => {
    if (Date.now() < brokenUntil) return fallback(request);
    try {
      return await first(request);
    } catch (error) {
      if (!(error instanceof ModelFailure && (error.transient || error.kind === "not-found"))) throw error;
      brokenUntil = Date.now() + BREAKER_SECONDS * 1000;
      request.onRetry?.(`${error.message} ${messages().model.switchingTo(name)}`, 0);
      return fallback(request);
    }
  };
}

/** Connects to the configured model, with retries and the fallback model. Throws `no-model` if none is set. */
export function connectModel(settings: Settings): StreamFunction {
  const endpoint = endpointOf(settings);
  const { fallbackModel, maxRetries } = settings;
  const streamOf = (model: string): StreamFunction =>
    withRetries(providerStream({ ...endpoint, model }, settings), maxRetries);
  const first = streamOf(endpoint.model);
  return fallbackModel ? withFallback(first, streamOf(fallbackModel), fallbackModel) : first;
}
