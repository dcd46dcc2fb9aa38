import { once } from "node:events";
import type { Server as NodeServer } from "node:http";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { loadSettings, type SettingFlags } from "../../base/settings.ts";
import { isLoopback } from "./access.ts";
import { createApp } from "./app.ts";
import { Runs } from "./runs.ts";
import { keepUploadsClear } from "./uploads.ts";
import { Workbench } from "./workbench/workbench.ts";

export const DEFAULT_PORT = 7141;

export interface ServeOptions {
  /** The port to listen on. 0 picks a free one. */
  port?: number;
  address?: string;
  token?: string;
  folder?: string;
  flags?: SettingFlags;
  /** Whether the workbench may open any folder, unless the settings list some. */
  desktop?: boolean;
}

export interface RunningServer {
  url: string;
  close(): void;
}

export async function startServer(options: ServeOptions = {}): Promise<RunningServer> {
  const { port = DEFAULT_PORT, address = "127.0.0.1", token, folder = process.cwd(), flags, desktop = false } = options;
  if (!token && !isLoopback(address)) {
    throw new UsageError("needs-token", ...messages().http.addressNeedsToken(address));
  }
  if (!Number.isInteger(port) || port < 0 || port > 65535) throw new UsageError("usage", messages().http.badPort);
  const runs = new Runs();
  const workbench = new Workbench({ folder, desktop, settings: () => loadSettings(flags, folder) });
  const app = createApp(workbench, runs, token);
  const server = serve({ fetch: app.fetch, port, hostname: address, overrideGlobalObjects: false }) as NodeServer;
  await once(server, "listening").catch((error: Error) => {
    throw new UsageError("cannot-listen", ...messages().http.cannotListen(port, messages().libraries.reason(error)));
  });
  workbench.viewing.warmUp();
  const stopClearing = keepUploadsClear();
  return {
    url: `http://${address.includes(":") ? `[${address}]` : address}:${(server.address() as AddressInfo).port}`,
    close() {
      stopClearing();
      runs.cancelAll();
      workbench.close();
      server.close();
      server.closeAllConnections();
    },
  };
}
