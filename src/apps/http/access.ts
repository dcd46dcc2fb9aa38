import { createHash, timingSafeEqual } from "node:crypto";
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);

/**
 * Refuses requests from other web pages. With no token, only a loopback Host is served, which defeats DNS rebinding. A request
 * that names an Origin must come from this server's own page.
 */
export function checkSource(headers: Headers, token: string | undefined): void {
  const [host, origin] = [headers.get("host") ?? "", headers.get("origin")];
  if (!token && !isLoopback(host.replace(/:\d+$/, ""))) {
    throw new CadproofError("forbidden", ...messages().http.hostRefused(host));
  }
  if (origin !== null && origin.replace(/^https?:\/\//, "") !== host) {
    throw new CadproofError("forbidden", messages().http.originRefused(origin));
  }
}

export function checkToken(headers: Headers, token: string | undefined): void {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  const given = /^Bearer (.*)$/i.exec(headers.get("authorization") ?? "")?.[1] ?? "";
  if (!token || timingSafeEqual(digest(given), digest(token))) return;
  throw new CadproofError("unauthorized", ...messages().http.needsToken);
}
