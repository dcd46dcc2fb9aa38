import { randomUUID } from "node:crypto";
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport as Transport,
} from "@modelcontextprotocol/server";
import { errorInfo, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { type SessionOptions, VerbSession } from "../../verbs/index.ts";
import { checkSource, checkToken } from "../http/access.ts";
import { mcpServer } from "./server.ts";

/** The most MCP sessions to keep. Clients often leave without closing theirs, so the longest unused one is dropped. */
export const MAX_SESSIONS = 32;

const refusal = (status: number, message: string): Response =>
  Response.json(
    { jsonrpc: "2.0", id: null, error: { code: -32000, message } },
    { status, headers: status === 401 ? { "www-authenticate": "Bearer" } : {} },
  );

/** The session for MCP clients that open none of their own. Once two drawings are in use, every call must name one. */
export class SharedSession extends VerbSession {
  private readonly named = new Set(this.current ? [this.current] : []);

  override drawingFile(dwg: string | undefined): ReturnType<VerbSession["drawingFile"]> {
    if (!dwg && this.named.size > 1) throw new UsageError("no-drawing", ...messages().cli.sharedSessionNeedsDwg);
    const place = super.drawingFile(dwg);
    this.named.add(place.name);
    return place;
  }
}

/** Makes the HTTP endpoint for MCP. A client that opens a session has its own current drawing. */
export function mcpEndpoint(
  options: SessionOptions,
  token: string | undefined,
): (request: Request) => Promise<Response> {
  const shared = new SharedSession(options);
  const sessionless = createMcpHandler(() => mcpServer(shared), { legacy: "reject" });
  const transports = new Map<string, Transport>();

  async function newTransport(): Promise<Transport> {
    const transport: Transport = new Transport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized(id) {
        transports.set(id, transport);
        for (const [oldId, old] of [...transports].slice(0, -MAX_SESSIONS)) {
          transports.delete(oldId);
          void old.close();
        }
      },
      onsessionclosed: (id) => void transports.delete(id),
    });
    await mcpServer(new VerbSession(options)).connect(transport);
    return transport;
  }

  return async (request) => {
    try {
      // This server listens only on the loopback address, so any other Host header is refused, even with a token.
      checkSource(request.headers, undefined);
      checkToken(request.headers, token);
    } catch (error) {
      const { code, message } = errorInfo(error);
      return refusal(code === "unauthorized" ? 401 : 403, message);
    }
    if (!["/", "/mcp"].includes(new URL(request.url).pathname)) return refusal(404, messages().cli.mcpEndpoint);
    if (!(await isLegacyRequest(request))) return sessionless.fetch(request);
    const id = request.headers.get("mcp-session-id");
    if (!id) return (await newTransport()).handleRequest(request);
    const transport = transports.get(id);
    if (!transport) return refusal(404, messages().cli.mcpSessionEnded);
    transports.delete(id);
    transports.set(id, transport);
    return transport.handleRequest(request);
  };
}
