import { rmSync, statSync } from "node:fs";
import { homePath } from "../../base/home.ts";
import type { Settings } from "../../base/settings.ts";
import { noUsage } from "../events.ts";
import { digest, namesIn, readStored, writeStored } from "../store/json-files.ts";
import { type Reply, type StreamFunction, textOf } from "./messages.ts";

export interface ReplyCache {
  stream: StreamFunction;
  /** Stores the run's model replies if the run succeeded. If it failed, this removes the cached replies that it used. */
  settle(succeeded: boolean): void;
}

function removeExpired(cacheSeconds: number): void {
  for (const path of namesIn(homePath("cache")).map((name) => homePath("cache", name))) {
    const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - written > cacheSeconds * 1000) rmSync(path, { force: true });
  }
}

/** Wraps a model so that its replies are cached. Tools and gates always run, so a verdict is never reused. */
export function cacheReplies(stream: StreamFunction, settings: Settings): ReplyCache {
  const { provider, baseUrl, model, temperature, maxTokens, cacheSeconds } = settings;
  if (cacheSeconds === 0) return { stream, settle: () => {} };
  const fresh = new Map<string, Reply>();
  const served = new Set<string>();
  return {
    async stream(request) {
      if (request.uncached) return stream(request);
      const { system, messages, tools } = request;
      const key = digest([provider, baseUrl, model, temperature, maxTokens, system, messages, tools]);
      const path = homePath("cache", `${key}.json`);
      if (served.size + fresh.size === 0) removeExpired(cacheSeconds);
      const cached = readStored<Reply>(path);
      if (!cached) {
        const reply = await stream(request);
        fresh.set(path, reply);
        return reply;
      }
      served.add(path);
      request.onText?.(textOf(cached.content));
      return { ...cached, usage: { ...noUsage(), cacheHits: 1 } };
    },
    settle(succeeded) {
      if (succeeded) for (const [path, reply] of fresh) writeStored(path, reply);
      else for (const path of served) rmSync(path, { force: true });
    },
  };
}
