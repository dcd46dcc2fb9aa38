// Builds an MCP client's configuration. It names this installation by path, since `npx` could run anyone's package.
import { homePath } from "../../base/home.ts";
import { packagePath } from "../../base/package.ts";

interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

const asJson = (key: string, entry: object): string => JSON.stringify({ [key]: { cadproof: entry } }, null, 2);

/** Formats a launch command as TOML. Strings are quoted as JSON, which is valid in TOML too. */
function asToml({ command, args, env = {} }: Launch): string {
  const variables = Object.entries(env).map(([name, value]) => `env.${name} = ${JSON.stringify(value)}`);
  const lines = [`command = ${JSON.stringify(command)}`, `args = ${JSON.stringify(args)}`, ...variables];
  return ["[mcp_servers.cadproof]", ...lines].join("\n");
}

/** For each MCP client, the format of its configuration, and the files that it goes in. */
export const CLIENTS = {
  claude: { files: ".mcp.json, claude_desktop_config.json", write: (launch: Launch) => asJson("mcpServers", launch) },
  cursor: { files: ".cursor/mcp.json", write: (launch: Launch) => asJson("mcpServers", launch) },
  codex: { files: "~/.codex/config.toml", write: asToml },
  vscode: { files: ".vscode/mcp.json", write: (launch: Launch) => asJson("servers", { type: "stdio", ...launch }) },
};

export type ClientName = keyof typeof CLIENTS;

/** Finds an MCP client by name. It also accepts spellings such as "VS Code", "claude-code" and "claude-desktop". */
export function clientNamed(name: string): ClientName | undefined {
  const plain = name.toLowerCase().replace(/[-_ ]/g, "");
  return (Object.keys(CLIENTS) as ClientName[]).find((client) => plain.startsWith(client));
}

export function clientConfig(client: ClientName, options: readonly string[]): string {
  const { CADPROOF_HOME } = process.env;
  return CLIENTS[client].write({
    command: process.execPath,
    args: [packagePath("dist", "cli.js"), "mcp", ...options],
    ...(CADPROOF_HOME && { env: { CADPROOF_HOME: homePath() } }),
  });
}
