import { delimiter, resolve } from "node:path";
import { codePageNamed } from "./code-page.ts";
import { isForeignShare, isInside } from "./files.ts";
import type { Language } from "./language.ts";
import { isMapping } from "./lists.ts";
import { messages } from "./messages/messages.ts";
import { parseTarget } from "./target.ts";

export const PROVIDERS = [
  "openai",
  "anthropic",
  "gemini",
  "deepseek",
  "qwen",
  "glm",
  "kimi",
  "ollama",
  "vllm",
  "openai-compatible",
] as const;
export type ProviderName = (typeof PROVIDERS)[number];

export const HOST_NAMES = ["embedded", "console", "live", "mcp"] as const;
export type HostName = (typeof HOST_NAMES)[number];

/** How to reach an MCP server: a program to start (`command`), or an address (`url`). */
export interface McpServerSettings {
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  url?: string;
  transport?: "http" | "sse";
  headers?: Record<string, string>;
  timeoutSeconds?: number;
}

export interface Settings {
  provider?: ProviderName;
  model?: string;
  baseUrl?: string;
  apiKey?: string;
  proxy?: string;
  fallbackModel?: string;
  /** Whether the model takes images. If this is unset, an image is sent, and dropped if the model refuses it. */
  vision?: boolean;
  temperature?: number;
  maxTokens?: number;
  /** The most model turns in one run. */
  maxIterations: number;
  maxRepairs: number;
  maxRetries: number;
  tokenBudget: number;
  contextTokens: number;
  idleSeconds: number;
  /** How long a model's reply is reused; 0 turns the cache off. */
  cacheSeconds: number;
  target?: string;
  language?: Language;
  /** The code page of text files that are not Unicode. It defaults to the system's. */
  encoding?: string;
  host: HostName;
  /** Each host's own options, checked by that host. */
  hosts: Partial<Record<HostName, Record<string, unknown>>>;
  mcpServers: Record<string, McpServerSettings>;
  fontFolders: string[];
  lispFolders: string[];
  readOnly: boolean;
  /** The folders in which servers and agents may touch files. The default is the working folder. */
  allowedFolders?: string[];
  allowLisp: boolean;
  sandbox: boolean;
  /** The command, such as a test suite, that checks the project's code that is not AutoLISP. */
  checkCommand?: string;
}

export const DEFAULT_SETTINGS: Settings = {
  maxIterations: 40,
  maxRepairs: 3,
  maxRetries: 4,
  tokenBudget: 2_000_000,
  contextTokens: 100_000,
  idleSeconds: 120,
  cacheSeconds: 3600,
  host: "embedded",
  hosts: {},
  mcpServers: {},
  fontFolders: [],
  lispFolders: [],
  readOnly: false,
  allowLisp: false,
  sandbox: true,
};

export interface Field<Value> {
  /** Parses a value from a file, flag or variable. If it is invalid, this throws a description of what was expected. */
  parse(raw: unknown, folder: string): Value;
  /** Whether this value is accepted from a working folder only if the user trusts it, given the user's `own` settings. */
  needsTrust?(value: Value, own: Settings, folder: string): boolean;
}

function expected(what: string): never {
  throw new Error(messages().base.mustBe(what));
}

const text = (raw: unknown): string => (typeof raw === "object" ? expected("text") : String(raw).trim());

function address(raw: unknown): string {
  const url = text(raw);
  return /^https?:\/\//i.test(url) && URL.canParse(url) ? url : expected(messages().base.anAddress);
}

/** Parses a proxy address, which may be a bare host and port. Over SOCKS, the proxy always resolves the names. */
export function proxyAddress(raw: unknown): string {
  const url = text(raw).replace(/^socks5h:/i, "socks5:");
  return /^socks5?:\/\//i.test(url) && URL.canParse(url) ? url : address(url.replace(/^[\w.-]+:\d+$/, "http://$&"));
}

function flag(raw: unknown): boolean {
  if (/^(true|yes|on|1)$/i.test(text(raw))) return true;
  return /^(false|no|off|0)$/i.test(text(raw)) ? false : expected(messages().base.aFlag);
}

const numberFrom = (least: number) => (raw: unknown) =>
  Number.isFinite(Number(text(raw))) && Number(raw) >= least
    ? Number(raw)
    : expected(messages().base.aNumberFrom(least));

const countFrom = (least: number) => (raw: unknown) =>
  Number.isInteger(Number(text(raw))) && Number(raw) >= least
    ? Number(raw)
    : expected(messages().base.aCountFrom(least));

function oneOf<Name extends string>(names: readonly Name[]): (raw: unknown) => Name {
  return (raw) =>
    names.find((name) => name === text(raw).toLowerCase()) ?? expected(messages().base.oneOf(names.join(", ")));
}

function folders(raw: unknown, folder: string): string[] {
  return (Array.isArray(raw) ? raw : text(raw).split(delimiter)).map((path) => resolve(folder, text(path)));
}

function mappingOf<Entry>(what: string, fits: (entry: Record<string, unknown>) => boolean) {
  return (raw: unknown): Record<string, Entry> =>
    isMapping(raw) && Object.values(raw).every((entry) => isMapping(entry) && fits(entry))
      ? (raw as Record<string, Entry>)
      : expected(messages().base.aMappingTo(what));
}

/** Parses a target CAD release, also in the forms that people type, such as "2018" and "AutoCAD LT 2024". */
const release = (raw: unknown): string =>
  parseTarget(text(raw).replace(/^\d+$/, "autocad-$&").replace(/\s+/g, "-")).name;

const codePage = (raw: unknown): string =>
  codePageNamed(text(raw)) ?? (/^utf-?8$/i.test(text(raw)) ? "utf-8" : expected(messages().base.aCodePage));

const always = (): boolean => true;

function reachesShare(paths: string[], own: Settings, folder: string): boolean {
  return paths.some((path) => isForeignShare(path, [folder, ...(own.allowedFolders ?? [])]));
}

function leavesAllowedFolders(paths: string[], own: Settings, folder: string): boolean {
  return (
    reachesShare(paths, own, folder) ||
    !paths.every((path) => (own.allowedFolders ?? [folder]).some((root) => isInside(root, path)))
  );
}

export const FIELDS: { [Name in keyof Settings]-?: Field<NonNullable<Settings[Name]>> } = {
  provider: { parse: (raw) => oneOf(PROVIDERS)(raw === "google" ? "gemini" : raw) },
  model: { parse: text },
  baseUrl: { parse: address },
  apiKey: { parse: text },
  proxy: { parse: proxyAddress },
  fallbackModel: { parse: text },
  vision: { parse: flag },
  temperature: { parse: numberFrom(0) },
  maxTokens: { parse: countFrom(1) },
  maxIterations: { parse: countFrom(1) },
  maxRepairs: { parse: countFrom(0) },
  maxRetries: { parse: countFrom(0) },
  tokenBudget: { parse: countFrom(1), needsTrust: (budget, own) => budget > own.tokenBudget },
  contextTokens: { parse: countFrom(1000) },
  idleSeconds: { parse: numberFrom(0.1) },
  cacheSeconds: { parse: numberFrom(0) },
  target: { parse: release },
  language: { parse: (raw) => oneOf(["en", "zh"] as const)(text(raw).split(/[-_]/)[0]) },
  encoding: { parse: codePage },
  host: { parse: oneOf(HOST_NAMES), needsTrust: (host, own) => host !== "embedded" && host !== own.host },
  hosts: { parse: mappingOf("options", always), needsTrust: always },
  mcpServers: {
    parse: mappingOf("{command} | {url}", (server) => typeof (server.command ?? server.url) === "string"),
    needsTrust: always,
  },
  fontFolders: { parse: folders, needsTrust: reachesShare },
  lispFolders: { parse: folders, needsTrust: leavesAllowedFolders },
  readOnly: { parse: flag, needsTrust: (readOnly, own) => own.readOnly && !readOnly },
  allowedFolders: { parse: folders, needsTrust: leavesAllowedFolders },
  allowLisp: { parse: flag, needsTrust: (allow, own) => allow && !own.allowLisp },
  sandbox: { parse: flag, needsTrust: (sandbox, own) => own.sandbox && !sandbox },
  checkCommand: { parse: text, needsTrust: always },
};
