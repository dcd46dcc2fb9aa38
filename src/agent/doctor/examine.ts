import { chmodSync, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { explained } from "../../base/errors.ts";
import { writeAtomically } from "../../base/files.ts";
import { homePath } from "../../base/home.ts";
import { type Catalogue, messages } from "../../base/messages/messages.ts";
import { type LoadedSettings, loadSettings, type Settings, userSettingsPath } from "../../base/settings.ts";
import { DEFAULT_SETTINGS } from "../../base/settings-fields.ts";
import { DELIVERY_TARGET } from "../../base/target.ts";
import { runEmbedded } from "../../hosts/embedded.ts";
import { Fonts } from "../../text/fonts.ts";
import { mcpStatus } from "../tools/mcp.ts";
import { sandboxProblem } from "../tools/sandbox.ts";
import type { DoctorContext, HealthCheck, Observation } from "./health.ts";
import { examineRealHosts } from "./hosts.ts";
import { examineLocks } from "./locks.ts";
import { examineModel } from "./model.ts";

const words = (): Catalogue["model"]["doctor"] => messages().model.doctor;

function examineSettings({ settings }: DoctorContext): Observation[] {
  const { warnings = [], target, lispFolders, allowedFolders = [] } = settings as Partial<LoadedSettings> & Settings;
  const missing = [...lispFolders, ...allowedFolders].filter((folder) => !existsSync(folder));
  return [
    ["ok", target ? words().target(target) : words().noTarget(DELIVERY_TARGET)],
    ...warnings.map((warning): Observation => ["warning", warning]),
    ...missing.map((folder): Observation => ["problem", words().noFolder(folder)]),
  ];
}

function examineState(): Observation[] {
  const probe = homePath(`doctor-${process.pid}`);
  writeAtomically(probe, "");
  rmSync(probe);
  const path = userSettingsPath();
  const shared = process.platform !== "win32" && existsSync(path) && (statSync(path).mode & 0o077) !== 0;
  if (!shared) return [["ok", words().writable(homePath())]];
  chmodSync(path, 0o600);
  return [["repaired", words().madePrivate(path)]];
}

async function examineHosts({ settings }: DoctorContext): Promise<Observation[]> {
  const { changes, error } = await runEmbedded({ code: '(entmake \'((0 . "POINT") (10 1.0 2.0 0.0)))' });
  return [
    changes.added === 1 ? ["ok", words().engineRuns] : ["problem", words().engineFailed(error?.message ?? "")],
    ...(await examineRealHosts(settings)),
  ];
}

async function examineSandbox({ settings }: DoctorContext): Promise<Observation[]> {
  const problem = settings.sandbox ? await sandboxProblem() : messages().model.sandboxOff;
  return [problem ? ["warning", words().noSandbox(problem)] : ["ok", words().sandboxed]];
}

function examineFonts({ settings }: DoctorContext): Observation[] {
  const fonts = new Fonts(settings.fontFolders);
  for (const character of "A图") fonts.glyph({ name: "" }, character);
  const own = settings.fontFolders.map((folder): Observation => {
    const count = readdirSync(folder).filter((name) => /\.(shx|tt[fc]|otf)$/i.test(name)).length;
    return [count ? "ok" : "warning", words().fontsIn(folder, count)];
  });
  return [["ok", words().fontsLoad], ...own];
}

async function examineServers({ settings }: DoctorContext): Promise<Observation[]> {
  const servers = await mcpStatus(settings);
  return servers.map(({ name, tools, error }) =>
    error ? ["problem", error] : ["ok", words().toolsOffered(name, tools.length)],
  );
}

const EXAMINATIONS: Record<string, (context: DoctorContext) => Observation[] | Promise<Observation[]>> = {
  settings: examineSettings,
  state: examineState,
  model: examineModel,
  hosts: examineHosts,
  sandbox: examineSandbox,
  fonts: examineFonts,
  mcp: examineServers,
  locks: examineLocks,
};

const problemOf = (name: string, error: unknown): HealthCheck => ({ name, state: "problem", detail: explained(error) });

/** Runs the health checks of `doctor` and makes safe repairs. Unreadable settings do not stop the other checks. */
export async function examine(
  given: Omit<DoctorContext, "settings"> & { settings?: Settings },
): Promise<HealthCheck[]> {
  const checks: HealthCheck[] = [];
  let settings = DEFAULT_SETTINGS;
  try {
    settings = given.settings ?? loadSettings({}, given.folder);
  } catch (error) {
    checks.push(problemOf("settings", error));
  }
  for (const [name, examination] of Object.entries(EXAMINATIONS)) {
    if (checks.some((check) => check.name === name)) continue;
    try {
      for (const [state, detail] of await examination({ ...given, settings })) checks.push({ name, state, detail });
    } catch (error) {
      checks.push(problemOf(name, error));
    }
  }
  return checks;
}

export function describeHealth(checks: readonly HealthCheck[]): string {
  return checks.map(({ name, state, detail }) => `${words().states[state]}${name.padEnd(10)}${detail}`).join("\n");
}
