import type { Host, HostSettings } from "./host.ts";

/** Loads the real CAD host that the settings name. Returns undefined for the embedded engine. */
export async function realHost(settings: HostSettings): Promise<Host | undefined> {
  if (settings.host === "console") return (await import("./console.ts")).consoleHost(settings);
  if (settings.host === "live") return (await import("./live.ts")).liveHost(settings);
  return settings.host === "mcp" ? (await import("./mcp.ts")).mcpHost(settings) : undefined;
}
