import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { CadproofError, UsageError } from "../../../base/errors.ts";
import { isInside } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { loadSettings } from "../../../base/settings.ts";
import { type SessionOptions, VerbSession } from "../../../verbs/index.ts";
import { CLIENTS, type ClientName, clientConfig, clientNamed } from "../../mcp/client-config.ts";
import { mcpServer } from "../../mcp/server.ts";
import { printProgress, printResult } from "../output.ts";

interface Options {
  http?: boolean;
  port?: number;
  token?: string;
  dwg?: string;
  allow?: string[];
  readOnly?: boolean;
  allowLisp?: boolean;
  host?: string;
  config?: ClientName;
  json?: boolean;
}

const DEFAULT_PORT = 7140;
const ADDRESS = "127.0.0.1";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError(messages().cli.mustBePort);
}

function parseClient(text: string): ClientName {
  const client = clientNamed(text);
  if (client) return client;
  throw new InvalidArgumentError(messages().cli.mustBeOneOf(Object.keys(CLIENTS).join(", ")));
}

/** Prints the configuration for an MCP client. Its paths are absolute, since a client may start the server anywhere. */
function printConfig(client: ClientName, { allow, dwg, readOnly, allowLisp, host, http, json }: Options): void {
  if (http) throw new UsageError("usage", messages().cli.configIsForStdio);
  const folders = allow ?? loadSettings().allowedFolders ?? [resolve(".")];
  const text = clientConfig(client, [
    ...folders.flatMap((folder) => ["--allow", folder]),
    ...(dwg ? ["--dwg", resolve(dwg)] : []),
    ...(host ? ["--host", host] : []),
    ...(readOnly ? ["--read-only"] : []),
    ...(allowLisp ? ["--allow-lisp"] : []),
  ]);
  const { files } = CLIENTS[client];
  printResult({ json }, { ok: true, client, files, text }, () => text);
  if (!json) printProgress(messages().cli.addEntryTo(files));
}

async function serveHttp(
  session: SessionOptions,
  { port = DEFAULT_PORT, token = process.env.CADPROOF_MCP_TOKEN }: Options,
): Promise<void> {
  const [{ serve }, { mcpEndpoint }] = await Promise.all([import("@hono/node-server"), import("../../mcp/http.ts")]);
  const server = serve({ fetch: mcpEndpoint(session, token), port, hostname: ADDRESS });
  await once(server, "listening").catch((error: Error) => {
    throw new CadproofError("cannot-listen", ...messages().cli.cannotListen(port, messages().libraries.reason(error)));
  });
  printProgress(messages().cli.mcpServerAt(ADDRESS, (server.address() as AddressInfo).port));
}

export function define(command: Command): void {
  command
    .option(
      "--config <client>",
      "print the entry for claude, cursor, codex or vscode, with the other options",
      parseClient,
    )
    .option("--http", `serve on ${ADDRESS}, in place of stdio`)
    .option("--port <number>", `for --http (default: ${DEFAULT_PORT})`, parsePort)
    .option("--token <secret>", "for --http: the bearer token that clients must send (or CADPROOF_MCP_TOKEN)")
    .option("--dwg <file>", "the drawing of calls that name none")
    .option(
      "--allow <folder>",
      "a folder that calls may use; repeatable (default: the working folder)",
      (folder, earlier: string[] = []) => [...earlier, resolve(folder)],
    )
    .option("--read-only", "refuse every change")
    .option("--allow-lisp", "offer the lisp and script tools")
    .option("--host <name>", "embedded, console, live or mcp")
    .action(async (options: Options) => {
      if (options.config) return printConfig(options.config, options);
      const { readOnly, allowLisp, host, allow, dwg } = options;
      const settings = loadSettings({ readOnly, allowLisp, host, allowedFolders: allow });
      settings.warnings.forEach(printProgress);
      const allowedFolders = [...(settings.allowedFolders ?? [resolve(".")]), ...(dwg ? [resolve(dwg)] : [])];
      // If the client starts us outside the allowed folders, relative paths start from the first allowed folder.
      const folder = settings.allowedFolders?.some((allowed) => isInside(allowed, "."))
        ? undefined
        : settings.allowedFolders?.[0];
      const session: SessionOptions = {
        ...settings,
        allowedFolders,
        folder,
        drawing: dwg && resolve(dwg),
        seesPictures: true,
      };
      if (options.http || options.port !== undefined) return serveHttp(session, options);
      const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
      const verbs = new VerbSession(session);
      serveStdio(() => mcpServer(verbs));
    });
}
