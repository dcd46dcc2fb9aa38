import type { CallToolResult, Client, Tool, Transport } from "@modelcontextprotocol/client";
import { CadproofError } from "./errors.ts";
import { messages } from "./messages/messages.ts";
import { causesOf, fetchThrough } from "./network.ts";
import { packageVersion } from "./package.ts";
import type { McpServerSettings } from "./settings.ts";

const DEFAULT_MCP_SECONDS = 60;
/** After this many failed connections in a row, the server is left alone. */
const MAX_FAILED_CONNECTIONS = 3;
/** How long to wait for an MCP server to say which protocol it speaks, before assuming the older one. */
const PROBE_MS = 10_000;

const isEventStream = ({ url, transport }: McpServerSettings): boolean =>
  url !== undefined && (transport ? transport === "sse" : new URL(url).pathname.endsWith("/sse"));

async function transportTo(server: McpServerSettings, proxy: string | undefined): Promise<Transport> {
  const { command, args, env, url, headers } = server;
  if (command) {
    const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
    return new StdioClientTransport({ command, args, env, stderr: "ignore" });
  }
  const { SSEClientTransport, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const options = { requestInit: { headers }, fetch: fetchThrough(proxy) };
  return new (isEventStream(server) ? SSEClientTransport : StreamableHTTPClientTransport)(new URL(url ?? ""), options);
}

/** A client of another MCP server. It connects when first needed, and again after any failure. */
export class McpConnection {
  private readonly timeout: number;
  private client?: Promise<Client>;
  private failedConnections = 0;

  constructor(
    private readonly name: string,
    private readonly server: McpServerSettings,
    private readonly proxy?: string,
  ) {
    this.timeout = (server.timeoutSeconds ?? DEFAULT_MCP_SECONDS) * 1000;
  }

  listTools(): Promise<Tool[]> {
    return this.use(async (client) => (await client.listTools(undefined, { timeout: this.timeout })).tools);
  }

  /** Calls one of the server's tools. A call that fails is never sent again, since it may have taken effect. */
  callTool(name: string, args: Record<string, unknown>, signal?: AbortSignal): Promise<CallToolResult> {
    return this.use((client) => client.callTool({ name, arguments: args }, { timeout: this.timeout, signal }));
  }

  async close(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    await client?.then((open) => open.close()).catch(() => {});
  }

  private async connect(): Promise<Client> {
    if (this.failedConnections++ >= MAX_FAILED_CONNECTIONS) throw new Error(messages().model.mcpGivenUp);
    const { Client } = await import("@modelcontextprotocol/client");
    // The old event-stream transport carries only the protocol of 2025 and before.
    const mode = isEventStream(this.server) ? "legacy" : "auto";
    const probe = this.server.command ? { timeoutMs: Math.min(PROBE_MS, this.timeout / 2) } : undefined;
    const client = new Client({ name: "cadproof", version: packageVersion() }, { versionNegotiation: { mode, probe } });
    const transport = await transportTo(this.server, this.proxy);
    // A timer of our own is needed, since the library's timeout does not cover opening an event stream.
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(messages().model.mcpTimedOut)), this.timeout);
    });
    try {
      await Promise.race([client.connect(transport), late]);
    } catch (error) {
      await transport.close();
      throw error;
    } finally {
      clearTimeout(timer);
    }
    this.failedConnections = 0;
    return client;
  }

  private async use<Result>(request: (client: Client) => Promise<Result>): Promise<Result> {
    try {
      if (this.client && !(await this.client).transport) this.client = undefined;
      this.client ??= this.connect();
      return await request(await this.client);
    } catch (error) {
      await this.close();
      const known = causesOf(error).find((cause) => cause instanceof CadproofError);
      const [message, suggestion] = messages().model.mcpFailed(this.name, (known ?? (error as Error)).message);
      throw new CadproofError("mcp-failed", message, known?.suggestion ?? suggestion);
    }
  }
}
