import { explained } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Settings } from "../../base/settings.ts";
import { realHost } from "../../hosts/real/connect.ts";
import { exchange } from "../../hosts/real/exchange.ts";
import type { RealHostName } from "../../hosts/real/host.ts";
import { blankCopy } from "../../hosts/real/snapshots.ts";
import type { Observation } from "./health.ts";

const REAL_HOSTS: readonly RealHostName[] = ["console", "live", "mcp"];

/** Tests a host by sending it a request that does nothing. The host works if it writes the result file. */
async function examineHost(name: RealHostName, settings: Settings): Promise<Observation> {
  try {
    const host = (await realHost({ ...settings, host: name }))!;
    const copy = host.isAttended ? undefined : await blankCopy();
    const reply = await exchange(host, { needs: "read", lines: [], copy });
    const { product, version, lispsys, codePage } = reply.cad;
    const [[guard = "nil"] = []] = reply.all("guard");
    const limit = guard === "nil" ? "" : ` ${messages().model.doctor.guard(guard)}`;
    return [
      "ok",
      messages().model.doctor.hostAnswers(name, `${product} ${version}`, `LISPSYS ${lispsys}, ${codePage}`) + limit,
    ];
  } catch (error) {
    return [name === settings.host ? "problem" : "warning", `${name}: ${explained(error)}`];
  }
}

/** Tests the real CAD programs. A program is started or contacted only if the settings name its host. */
export async function examineRealHosts(settings: Settings): Promise<Observation[]> {
  const observations: Observation[] = [];
  for (const name of REAL_HOSTS) {
    if (name === settings.host || settings.hosts[name]) observations.push(await examineHost(name, settings));
  }
  if (observations.length === 0) {
    const found = await (await realHost({ ...settings, host: "console" }))!.instances();
    if (found[0]) observations.push(["ok", messages().model.doctor.consoleWouldUse(found[0].program)]);
  }
  const state = settings.host === "embedded" ? "ok" : "warning";
  return [...observations, [state, messages().model.doctor.hostInUse(settings.host)]];
}
