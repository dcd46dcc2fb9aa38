import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { packagePath } from "../../base/package.ts";
import { runProgram } from "./process.ts";

/** Makes one call to hosts/bridge.ps1. Returns undefined if it was stopped before it replied. */
export async function callBridge<Reply>(
  powershell: string,
  request: Record<string, unknown>,
  signal: AbortSignal,
): Promise<Reply | undefined> {
  const folder = mkdtempSync(join(tmpdir(), "cadproof-bridge-"));
  const [requestFile, replyFile] = [join(folder, "request.json"), join(folder, "reply.json")];
  try {
    writeFileSync(requestFile, JSON.stringify(request));
    const switches = ["-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File"];
    await runProgram(powershell, [...switches, packagePath("hosts", "bridge.ps1"), requestFile, replyFile], { signal });
    if (signal.aborted) return undefined;
    if (!existsSync(replyFile)) throw new CadproofError("host-failed", ...messages().hosts.noReply(powershell));
    const reply = JSON.parse(readFileSync(replyFile, "utf8")) as Reply & { error?: string };
    if (!reply.error) return reply;
    const known = messages().hosts.bridgeFaults[reply.error];
    throw known
      ? new CadproofError(`host-${reply.error}`, ...known)
      : new CadproofError("host-failed", messages().hosts.callRefused(reply.error));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
