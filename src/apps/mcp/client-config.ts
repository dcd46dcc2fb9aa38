// The entry that makes an MCP client start this very installation. A name such as `npx cadproof` could run anyone's package.
import { homePath } from "../../base/home.ts";
import { packagePath } from "../../base/package.ts";

interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

const asJson = (key: string, entry: object): string => JSON.stringify({ [key]: { cadproof: entry } }, null, 2);

/** A JSON string is also a TOML string. */
function asToml({ command, args, env = {} }: Launch): string {
  const variables = Object.entries(env).map(([name, value]) => `env.${name} = ${JSON.stringify(value)}`);
  const lines = [`command = ${JSON.stringify(command)}`, `args = ${JSON.stringify(args)}`, ...variables];
  return ["[mcp_servers.cadproof]", ...lines].join("\n");
}

/** Each client's form of the entry, and the files that it goes in. */
export const CLIENTS = {
  claude: { files: ".mcp.json, claude_desktop_config.json", write: (launch: Launch) => asJson("mcpServers", launch) },
  cursor: { files: ".cursor/mcp.json", write: (launch: Launch) => asJson("mcpServers", launch) },
  codex: { files: "~/.codex/config.toml", write: asToml },
  vscode: { files: ".vscode/mcp.json", write: (launch: Launch) => asJson("servers", { type: "stdio", ...launch }) },
};

export type ClientName = keyof typeof CLIENTS;

/** Takes "VS Code", "claude-code" and "claude-desktop" too. */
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
