import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseEnv } from "node:util";
import type * as Yaml from "yaml";
import { guessText } from "./decode.ts";
import { CadproofError, UsageError } from "./errors.ts";
import { readBytes, writeAtomically } from "./files.ts";
import { homePath } from "./home.ts";
import { type Language, systemLanguage } from "./language.ts";
import { isMapping } from "./lists.ts";
import { messages } from "./messages/messages.ts";
import { requireModule } from "./package.ts";
import { DEFAULT_SETTINGS, FIELDS, type Field, type ProviderName, type Settings } from "./settings-fields.ts";

export type { HostName, McpServerSettings, ProviderName, Settings } from "./settings-fields.ts";

type Name = keyof Settings;
type Variables = Record<string, string | undefined>;
/** Settings from command-line flags. Undefined ones are skipped, so a command's options can be passed as they are. */
export type SettingFlags = Partial<Record<Name, unknown>>;

export interface LoadedSettings extends Settings {
  /** One line for each setting that was left out, and why. */
  warnings: string[];
}

/** Where settings came from: a file's path, or a message key. The message is looked up only if needed, since that is slow. */
type Source = string | { key: "theEnvironment" | "theOptions" | "theNewSettings" };

const wordsFor = (source: Source): string => (typeof source === "string" ? source : messages().base[source.key]);

interface Layer {
  source: Source;
  values: Partial<Settings>;
  /** Whether the settings come from a working folder that the user has not trusted. */
  foreign?: boolean;
  variables?: Variables;
}

const FILE_NAMES = ["cadproof.yaml", "cadproof.yml", "cadproof.json"];
export const FOLDER_SETTINGS_FILES: readonly string[] = [...FILE_NAMES, ".env"];
const NAMES = Object.keys(FIELDS) as Name[];
/** The settings that decide where an API key is sent. */
const ROUTE: readonly Name[] = ["provider", "baseUrl", "proxy"];

const KEY_VARIABLES: Partial<Record<ProviderName, string>> = {
  openai: "OPENAI_API_KEY",
  anthropic: "ANTHROPIC_API_KEY",
  gemini: "GEMINI_API_KEY",
  deepseek: "DEEPSEEK_API_KEY",
  qwen: "DASHSCOPE_API_KEY",
  glm: "ZHIPUAI_API_KEY",
  kimi: "MOONSHOT_API_KEY",
};

const yaml = (): typeof Yaml => requireModule("yaml");

/** Reads a settings file's lines. An uncertain encoding is accepted, since the file may itself name its encoding. */
function readLines(path: string): string[] {
  return guessText(readBytes(path), undefined, path).text.split(/\r\n?|\n/);
}

function parseValues(raw: SettingFlags, source: Source, folder: string): Partial<Settings> {
  const given = NAMES.filter((name) => (raw[name] ?? "") !== "");
  return Object.fromEntries(
    given.map((name) => {
      try {
        return [name, FIELDS[name].parse(raw[name], folder)];
      } catch (error) {
        const reason = (error as Error).message;
        const own = error instanceof CadproofError ? error : undefined;
        const message = messages().base.badSetting(name, wordsFor(source), reason);
        throw new UsageError(own?.code ?? "bad-settings", message, own?.suggestion);
      }
    }),
  );
}

function variableLayer(variables: Variables, source: Source, folder: string): Layer {
  const variableOf = (name: string): string => `CADPROOF_${name.replace(/[A-Z]/g, "_$&").toUpperCase()}`;
  const raw = Object.fromEntries(NAMES.map((name) => [name, variables[variableOf(name)]]));
  return { source, variables, values: parseValues(raw, source, folder) };
}

function readDocument(path: string): Yaml.Document {
  const document = yaml().parseDocument(existsSync(path) ? readLines(path).join("\n") : "", { prettyErrors: true });
  const problem = document.errors[0] && messages().libraries.reason(document.errors[0]);
  if (problem || !isMapping(document.toJS() ?? {})) {
    throw new UsageError("bad-settings", messages().base.unreadableSettings(path, problem));
  }
  return document;
}

function fileLayer(path: string | undefined, warnings: string[]): Layer {
  if (!path || !existsSync(path)) return { source: "", values: {} };
  const { version: _version, ...given } = readDocument(path).toJS() ?? {};
  const raw: SettingFlags = {};
  for (const [key, value] of Object.entries(given)) {
    // Keys are matched loosely, so that base_url and base-url both mean baseUrl.
    const name = NAMES.find((known) => known.toLowerCase() === key.toLowerCase().replace(/[-_]/g, ""));
    if (!name) warnings.push(messages().base.noSuchSetting(path, key));
    else if (key === name || !(name in given)) raw[name] = value;
  }
  return { source: path, values: parseValues(raw, path, dirname(path)) };
}

const settingsFileIn = (folder: string): string | undefined =>
  FILE_NAMES.map((name) => join(folder, name)).find((path) => existsSync(path));

export const userSettingsPath = (): string => settingsFileIn(homePath()) ?? homePath("cadproof.yaml");

/** Merges settings from several sources. Later `layers` override earlier ones. */
function merge(layers: Layer[]): Settings {
  const settings: Settings = Object.assign({}, DEFAULT_SETTINGS, ...layers.map((layer) => layer.values));
  const keyVariable = settings.provider && KEY_VARIABLES[settings.provider];
  if (keyVariable) settings.apiKey ??= layers.map((layer) => layer.variables?.[keyVariable]).findLast(Boolean);
  settings.mcpServers = Object.assign({}, ...layers.map((layer) => layer.values.mcpServers));
  return settings;
}

function redirectsKey(layers: Layer[], own: Settings): boolean {
  const all = merge(layers);
  const brought = (layer: Layer): unknown[] => [layer.values.apiKey, ...Object.values(layer.variables ?? {})];
  if (!all.apiKey || layers.some((layer) => layer.foreign && brought(layer).includes(all.apiKey))) return false;
  // A folder may change the provider if the key is from a variable such as OPENAI_API_KEY, which only its provider gets.
  const chosenByName = !own.baseUrl && !layers.some((layer) => layer.values.apiKey);
  return ROUTE.some((name) => all[name] !== own[name] && !(name === "provider" && chosenByName));
}

function dropUntrusted(layers: Layer[], folder: string, warnings: string[]): void {
  const own = merge(layers.filter((layer) => !layer.foreign));
  const all = merge(layers);
  const sendsKey = redirectsKey(layers, own);
  const sendsWork = Boolean(own.provider ?? own.baseUrl) && (all.baseUrl !== own.baseUrl || all.proxy !== own.proxy);
  // If a folder's endpoint is refused, so are its key and model, which belong to that endpoint.
  const refused: readonly Name[] = sendsKey ? ROUTE : sendsWork ? [...ROUTE, "apiKey", "model", "fallbackModel"] : [];
  for (const layer of layers.filter(({ foreign }) => foreign)) {
    const { source, values } = layer;
    if (sendsWork && !sendsKey) layer.variables = undefined;
    for (const name of Object.keys(values) as Name[]) {
      if (!refused.includes(name) && !(FIELDS[name] as Field<unknown>).needsTrust?.(values[name], own, folder))
        continue;
      const { wouldSendKey, wouldSendWork, folderNotTrusted, settingIgnored } = messages().base;
      const why = refused.includes(name) ? (sendsKey ? wouldSendKey : wouldSendWork) : folderNotTrusted;
      warnings.push(settingIgnored(wordsFor(source), name, why));
      delete values[name];
    }
  }
}

/** Loads the settings. Flags win, then the environment, `.env`, the working folder's file, and the user's own file. */
export function loadSettings(flags: SettingFlags = {}, folder: string = process.cwd()): LoadedSettings {
  const warnings: string[] = [];
  const foreign = !isTrusted(folder);
  const dotEnv = join(folder, ".env");
  // `.env` is read only if it is a file, since a Python virtual environment often has that name.
  const lines = statSync(dotEnv, { throwIfNoEntry: false })?.isFile() ? readLines(dotEnv) : [];
  // Lines with no "=" are dropped, since Node's parser would take one for the start of the next name.
  const dotEnvText = lines
    .map((line) => line.trim())
    .filter((line) => line.includes("="))
    .join("\n");
  const layers: Layer[] = [
    fileLayer(userSettingsPath(), warnings),
    { ...fileLayer(settingsFileIn(folder), warnings), foreign },
    { ...variableLayer(parseEnv(dotEnvText) as Variables, dotEnv, folder), foreign },
    variableLayer(process.env, { key: "theEnvironment" }, folder),
    { source: { key: "theOptions" }, values: parseValues(flags, { key: "theOptions" }, folder) },
  ];
  if (layers[2]!.variables?.CADPROOF_HOME) warnings.push(messages().base.homeIgnored(dotEnv));
  dropUntrusted(layers, folder, warnings);
  return { ...merge(layers), warnings };
}

/** Changes the user's own file and keeps its comments. A null or empty value removes the setting. */
export function saveUserSettings(changes: SettingFlags): void {
  const path = userSettingsPath();
  const document = readDocument(path);
  document.set("version", 1);
  for (const [name, value] of Object.entries(changes)) if (value === null || value === "") document.delete(name);
  for (const [name, value] of Object.entries(parseValues(changes, { key: "theNewSettings" }, process.cwd()))) {
    document.set(name, value);
  }
  writeAtomically(path, path.endsWith(".json") ? JSON.stringify(document, null, 2) : String(document), 0o600);
}

function trustedFolders(): string[] {
  const path = homePath("trusted.json");
  return existsSync(path) ? (JSON.parse(readFileSync(path, "utf8")) as { folders: string[] }).folders : [];
}

export function isTrusted(folder: string): boolean {
  return existsSync(folder) && trustedFolders().includes(realpathSync(folder));
}

export function setTrusted(folder: string, trusted: boolean): void {
  const real = realpathSync(folder);
  const folders = [...trustedFolders().filter((other) => other !== real), ...(trusted ? [real] : [])];
  writeAtomically(homePath("trusted.json"), JSON.stringify({ version: 1, folders }, null, 2));
}

/** Returns the language of menus and labels: the setting, or else the system's. */
export function interfaceLanguage(settings: Settings): Language {
  return settings.language ?? systemLanguage();
}
