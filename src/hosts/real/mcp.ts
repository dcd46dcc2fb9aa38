// A CAD program behind another MCP server's tool for evaluating AutoLISP.

import { CadproofError, Unsupported, UsageError } from "../../base/errors.ts";
import { McpConnection } from "../../base/mcp-connection.ts";
import { messages } from "../../base/messages/messages.ts";
import { exchange } from "./exchange.ts";
import type { Host, HostSettings } from "./host.ts";
import { hostOptions } from "./options.ts";

const LONGEST_REPLY = 300;

export function mcpHost(settings: HostSettings): Host {
  const options = hostOptions("mcp", settings);
  const server = settings.mcpServers?.[options.server];
  if (!server) throw new UsageError("bad-settings", messages().hosts.noSuchServer(options.server));
  const host: Host = {
    name: "mcp",
    options,
    opensCopies: false,
    isAttended: true,
    capacity: 1,
    async instances() {
      const { cad } = await exchange(host, { needs: "read", lines: [] });
      const program = `${cad.product} through ${options.server}`;
      return [{ host: "mcp", program, version: cad.version, documents: [cad.document], active: cad.document }];
    },
    async deliver({ lines, typed, token, finished, signal }) {
      if (typed) throw new Unsupported(messages().hosts.typingOnMcp, messages().hosts.useLiveOrConsole);
      const connection = new McpConnection(options.server, server, settings.proxy);
      const call = async (tool: string, args: Record<string, string>): Promise<string> => {
        const { content, isError } = await connection.callTool(tool, args, signal);
        const text = content.map((part) => (part.type === "text" ? part.text : "")).join(" ");
        if (!isError) return text;
        throw new CadproofError(
          "host-failed",
          messages().hosts.toolRefused(options.server, tool, text.slice(0, LONGEST_REPLY)),
        );
      };
      try {
        if (options.connect) await call(options.connect, {});
        // All the code goes through the tool, so the server's own rules see it. The marker is built by `strcat`, so that
        // a reply that only echoes the code does not contain it.
        const code = `(progn ${lines.join(" ")} (strcat "done-" "${token}"))`;
        const reply = await call(options.tool, { [options.argument]: code });
        if (reply.includes(`done-${token}`)) return messages().hosts.folderOutOfReach;
        // Some servers report success before the code has run, or although it never will.
        await finished;
        return reply.slice(0, LONGEST_REPLY);
      } catch (error) {
        if (signal.aborted) return undefined;
        throw error;
      } finally {
        await connection.close();
      }
    },
  };
  return host;
}
