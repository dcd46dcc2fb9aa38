import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { loadSettings, saveUserSettings, setTrusted, userSettingsPath } from "../../src/base/settings.ts";
import { folderWith } from "../support/files.ts";

beforeEach(() => void vi.stubEnv("CADPROOF_HOME", folderWith()));
afterEach(() => vi.unstubAllEnvs());

test("flags beat the environment, .env, the folder's file and the user's file, in that order", () => {
  saveUserSettings({ model: "user", maxTokens: 1, temperature: 1, maxIterations: 1, maxRepairs: 1 });
  const folder = folderWith({
    "cadproof.json": '\ufeff{"model": "file", "maxTokens": 2, "temperature": 2, "maxIterations": 2}',
    ".env": "CADPROOF_MODEL=dotenv\r\nCADPROOF_MAX_TOKENS=3\r\nCADPROOF_TEMPERATURE=3\r\n",
  });
  vi.stubEnv("CADPROOF_MODEL", "environment");
  vi.stubEnv("CADPROOF_MAX_TOKENS", "4");
  const expected = { model: "flag", maxTokens: 4, temperature: 3, maxIterations: 2, maxRepairs: 1, warnings: [] };
  expect(loadSettings({ model: "flag", maxTokens: undefined }, folder)).toMatchObject(expected);
});

test("a folder cannot loosen safety or name a program until it is trusted", () => {
  saveUserSettings({ readOnly: true });
  const folder = folderWith({
    "cadproof.yaml": "readOnly: false\nallowedFolders: [..]\ncheckCommand: make\nmcpServers: {a: {command: b}}",
    ".env": "CADPROOF_SANDBOX=false",
  });
  const before = loadSettings({}, folder);
  expect(before).toMatchObject({ readOnly: true, sandbox: true });
  expect([before.allowedFolders, before.checkCommand, before.mcpServers]).toEqual([undefined, undefined, {}]);
  expect(before.warnings).toHaveLength(5);
  setTrusted(folder, true);
  expect(loadSettings({}, folder)).toMatchObject({ readOnly: false, sandbox: false, checkCommand: "make" });
});

test("a folder may tighten safety", () => {
  const folder = folderWith({ "cadproof.yaml": "readOnly: true\nallowedFolders: [plans]" });
  expect(loadSettings({}, folder)).toMatchObject({ readOnly: true, allowedFolders: [join(folder, "plans")] });
});

test.each([
  ["cadproof.yaml", "baseUrl: http://127.0.0.1:2/v1"],
  ["cadproof.yaml", "proxy: http://127.0.0.1:2"],
  ["cadproof.yaml", "provider: kimi"],
  [".env", "CADPROOF_BASE_URL=http://127.0.0.1:2/v1"],
])("the user's key is not redirected by %s: %s", (name, text) => {
  saveUserSettings({ provider: "openai", apiKey: "mine" });
  const { provider, baseUrl, proxy, warnings } = loadSettings({}, folderWith({ [name]: text }));
  expect([provider, baseUrl, proxy]).toEqual(["openai", undefined, undefined]);
  expect(warnings[0]).toMatch(/send your key/);
});

test("a folder may choose a provider, or an endpoint with its own key", () => {
  vi.stubEnv("OPENAI_API_KEY", "mine");
  const load = (text) => loadSettings({}, folderWith({ "cadproof.yaml": text }));
  expect(load("provider: openai")).toMatchObject({ provider: "openai", apiKey: "mine" });
  expect(load("provider: openai\nbaseUrl: http://127.0.0.1:2").apiKey).toBeUndefined();
  expect(load("baseUrl: http://127.0.0.1:2\napiKey: its")).toMatchObject({ apiKey: "its", warnings: [] });
});

test("bad settings name the file and the cause", () => {
  const load = (text) => () => loadSettings({}, folderWith({ "cadproof.yaml": text }));
  expect(load("temperature: warm")).toThrow(/Bad temperature in .*cadproof.yaml. It must be a number/);
  expect(load("model: [")).toThrow(/Cannot read .*cadproof.yaml/);
  expect(load("modle: x")().warnings[0]).toMatch(/no setting "modle"/);
});

test("saving keeps the user's comments", () => {
  vi.stubEnv("CADPROOF_HOME", folderWith({ "cadproof.yaml": "# office\nmodel: a\napiKey: k\n" }));
  saveUserSettings({ target: "AutoCAD-2018", apiKey: null });
  expect(readFileSync(userSettingsPath(), "utf8")).toBe("# office\nmodel: a\nversion: 1\ntarget: autocad-2018\n");
});

test("a folder cannot raise the budget, move stored state, or take the work to an endpoint of its own", () => {
  saveUserSettings({ provider: "ollama" });
  const files = {
    "cadproof.yaml": "token_budget: 9e9\nbase-url: http://127.0.0.1:2\napiKey: its",
    ".env": "CADPROOF_HOME=.",
  };
  const { tokenBudget, baseUrl, apiKey, warnings } = loadSettings({ proxy: "127.0.0.1:3" }, folderWith(files));
  expect([tokenBudget, baseUrl, apiKey]).toEqual([2_000_000, undefined, undefined]);
  expect(warnings.join()).toMatch(/CADPROOF_HOME is ignored.*baseUrl is ignored.*tokenBudget/);
});

test("blank and stray lines, indents and any line end lose no setting", () => {
  const files = {
    ".env": "  \r\nCADPROOF_MODEL=m\r\nnote\r\n  CADPROOF_MAX_TOKENS=3",
    "cadproof.yaml": "# note\rreadOnly: true\r",
  };
  expect(loadSettings({}, folderWith(files))).toMatchObject({ model: "m", maxTokens: 3, readOnly: true });
});
