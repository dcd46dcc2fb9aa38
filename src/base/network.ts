// Sends HTTP requests through an office's proxy and certificates, for the model and for MCP servers.
import tls from "node:tls";
import type { Dispatcher } from "undici";
import { CadproofError, UsageError } from "./errors.ts";
import { messages } from "./messages/messages.ts";
import { proxyAddress } from "./settings-fields.ts";

const UNTRUSTED_CERTIFICATE =
  /^(SELF_SIGNED_CERT_IN_CHAIN|DEPTH_ZERO_SELF_SIGNED_CERT|UNABLE_TO_(GET_ISSUER_CERT(_LOCALLY)?|VERIFY_LEAF_SIGNATURE)|CERT_UNTRUSTED)$/;
/** Matches the two ways in which the undici library reports a proxy's HTTP status. */
const PROXY_STATUS = /^Proxy (?:response|Authentication Required) \((\d+)\)/;

const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1])$/.test(hostname);

function proxyFromVariable(name: string): string | undefined {
  const value = process.env[name.toLowerCase()] || process.env[name];
  try {
    return value ? proxyAddress(value) : undefined;
  } catch {
    throw new UsageError("bad-settings", ...messages().model.badProxyVariable(name));
  }
}

/** Returns the proxy for an address, or "". This machine is reached directly, unless the proxy is an HTTP one on it too. */
function proxyFor(url: URL, setting: string | undefined): string {
  if (isLoopback(url)) return setting?.startsWith("http") && isLoopback(new URL(setting)) ? setting : "";
  const secure = url.protocol === "https:";
  return setting ?? (secure ? proxyFromVariable("HTTPS_PROXY") : undefined) ?? proxyFromVariable("HTTP_PROXY") ?? "";
}

/** Returns Node's root certificates plus the system's, where an office installs its own. This needs Node 22.15. */
function trustedCertificates(): string[] | undefined {
  const { getCACertificates } = tls as { getCACertificates?(store: string): string[] };
  return getCACertificates && [...getCACertificates("default"), ...getCACertificates("system")];
}

/** Lists an error and its causes, outermost first. `fetch` hides the reason for a failure among them. */
export function causesOf(error: unknown): NodeJS.ErrnoException[] {
  return error instanceof Error ? [error, ...causesOf(error.cause)] : [];
}

/** Recognises a proxy or certificate failure, which retrying cannot fix, and returns an error with advice. */
function officeProblem(error: unknown, { host }: URL): CadproofError | undefined {
  const words = messages().model;
  for (const { code, message } of causesOf(error)) {
    if (UNTRUSTED_CERTIFICATE.test(String(code)))
      return new CadproofError("untrusted-certificate", ...words.untrustedCertificate(host, message));
    const status = Number(PROXY_STATUS.exec(message)?.[1]);
    if (status === 407) return new CadproofError("proxy-auth", ...words.proxyNeedsLogin);
    if (status < 500) return new CadproofError("proxy-refused", ...words.proxyRefused(host, status));
  }
  return undefined;
}

/** Makes a `fetch` that uses the `proxy` setting, or else HTTP_PROXY and HTTPS_PROXY. NO_PROXY always applies. */
export function fetchThrough(setting: string | undefined): typeof fetch {
  const dispatchers = new Map<string, Dispatcher>();
  const send = async (address: string | URL, init?: object): Promise<unknown> => {
    const undici = await import("undici");
    const url = new URL(address);
    const proxy = proxyFor(url, setting);
    const dispatcher =
      dispatchers.get(proxy) ??
      new undici.EnvHttpProxyAgent({
        httpProxy: proxy,
        httpsProxy: proxy,
        requestTls: { ca: trustedCertificates() },
        // Plain HTTP is forwarded and not tunnelled, since office proxies allow a tunnel only to port 443.
        proxyTunnel: false,
        // The timeouts are off, since each caller has its own.
        headersTimeout: 0,
        bodyTimeout: 0,
      });
    dispatchers.set(proxy, dispatcher);
    return undici.fetch(url, { ...init, dispatcher }).catch((error) => {
      throw officeProblem(error, url) ?? error;
    });
  };
  return send as typeof fetch;
}
