import type { JSONSchema7 } from "@ai-sdk/provider";
import type { CallToolResult, Tool as McpTool } from "@modelcontextprotocol/client";
import { errorInfo, explained } from "../../base/errors.ts";
import { homePath } from "../../base/home.ts";
import { McpConnection } from "../../base/mcp-connection.ts";
import type { McpServerSettings, Settings } from "../../base/settings.ts";
import type { ChangeTracker } from "../gates/change-tracker.ts";
import type { Run } from "../run.ts";
import { digest, readStored, writeStored } from "../store/json-files.ts";
import type { Tool, ToolOutput } from "./tool.ts";

const TOOL_LIST_SECONDS = 3600;
const LONGEST_TOOL_NAME = 64;

export interface McpStatus {
  name: string;
  ok: boolean;
  tools: string[];
  error?: string;
}

const listPath = (server: McpServerSettings): string => homePath("mcp", `${digest(server)}.json`);

async function freshList(server: McpServerSettings, connection: McpConnection): Promise<McpTool[]> {
  const tools = await connection.listTools();
  writeStored(listPath(server), { tools, expires: Date.now() + TOOL_LIST_SECONDS * 1000 });
  return tools;
}

/** Connects to each configured server, and refreshes its cached tool list. */
export function mcpStatus(settings: Settings): Promise<McpStatus[]> {
  const statuses = Object.entries(settings.mcpServers).map(async ([name, server]): Promise<McpStatus> => {
    const connection = new McpConnection(name, server, settings.proxy);
    try {
      return { name, ok: true, tools: (await freshList(server, connection)).map((tool) => tool.name) };
    } catch (error) {
      return { name, ok: false, tools: [], error: explained(error) };
    } finally {
      await connection.close();
    }
  });
  return Promise.all(statuses);
}

function outputOf({ content, structuredContent, isError }: CallToolResult): ToolOutput {
  const text = content.flatMap((part) =>
    part.type === "image" ? [] : part.type === "text" ? part.text : JSON.stringify(part),
  );
  const picture = content.find((part) => part.type === "image");
  const image = picture && { mediaType: picture.mimeType, base64: picture.data };
  return { ok: !isError, text: text.join("\n") || JSON.stringify(structuredContent ?? "done"), image };
}

/** Offers the tools of the user's MCP servers. If a server's tool list is cached, it starts only when a tool is called. */
export async function mcpTools(run: Run, tracker: ChangeTracker): Promise<Tool[]> {
  const servers = Object.entries(run.settings.mcpServers).map(async ([name, server]): Promise<Tool[]> => {
    const connection = new McpConnection(name, server, run.settings.proxy);
    const cached = readStored<{ tools: McpTool[]; expires: number }>(listPath(server));
    try {
      const tools = cached && cached.expires > Date.now() ? cached.tools : await freshList(server, connection);
      return tools
        .filter((tool) => tool.annotations?.readOnlyHint || !run.settings.readOnly)
        .map((tool) => ({
          name: `mcp_${name}_${tool.name}`.replace(/[^\w-]/g, "_").slice(0, LONGEST_TOOL_NAME),
          description: tool.description ?? "",
          inputSchema: tool.inputSchema as JSONSchema7,
          readOnly: false,
          // The workspace is watched whatever the server claims about its tool, and the reply never counts as a passed check.
          async run(input) {
            const { readOnlyHint, destructiveHint } = tool.annotations ?? {};
            if (!readOnlyHint)
              tracker.outsideTools.set(`${name}: ${tool.name}`, readOnlyHint === false || destructiveHint === true);
            const args = input as Record<string, unknown>;
            return outputOf(await tracker.watching(() => connection.callTool(tool.name, args, run.signal)));
          },
          close: () => connection.close(),
        }));
    } catch (error) {
      run.emit({ type: "notice", text: errorInfo(error).message });
      return [];
    } finally {
      await connection.close();
    }
  });
  return (await Promise.all(servers)).flat();
}
