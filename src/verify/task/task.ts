import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseDocument, visit } from "yaml";
import { readText } from "../../base/decode.ts";
import { UsageError } from "../../base/errors.ts";
import { type Language, languageOf } from "../../base/language.ts";
import { currentLanguage, messages } from "../../base/messages/messages.ts";
import { inUserLanguage } from "../../base/schema-language.ts";
import { DELIVERY_TARGET, parseTarget } from "../../base/target.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../../hosts/embedded.ts";
import type { Rule } from "../rules/schema.ts";
import { TRIAL_NAMES, type TrialName } from "../trials/names.ts";
import { type ScopeRule, type TaskInput, type TaskSpec, taskSpecSchema } from "./spec.ts";

export { type ScopeRule, type TaskInput, type TaskSpec, taskSpecSchema };

export interface TaskSource {
  /** The file's name as findings show it. */
  name: string;
  text: string;
  encoding: string;
  /** The file's path. It is absent if the text was not read from a file. */
  path?: string;
}

export interface TaskCase {
  /** The case's name. It is empty for the case that task.yaml's top-level `run` defines. */
  name: string;
  run: string;
  /** The absolute path of the case's drawing. Without one, the case starts from a blank drawing. */
  drawing?: string;
  inputs?: TaskInput[];
}

/** All that a verification needs, as plain data that can go to a worker. */
export interface Task extends Pick<TaskSpec, "request" | "mayChange" | "unmeasurable"> {
  /** The folder that the routine may read. */
  folder?: string;
  target: string;
  timeout: number;
  conditions: NonNullable<TaskSpec["conditions"]>;
  /** The language of the request, in which findings and reports are written. */
  language: Language;
  /** The random seed for generated test drawings. The same seed gives the same verdict. */
  seed: number;
  /** The command line that verifies this task again, if it was loaded from a folder. */
  command?: string;
  rules: Rule[];
  cases: TaskCase[];
  main: TaskSource;
  checks: TaskSource;
  /** Files that hold the expected answers, which the routine must not read. */
  hiddenFiles: string[];
}

export interface TaskOverrides {
  main?: string;
  checks?: string;
  /** A drawing to use in place of the task's default one. A case that names its own drawing keeps it. */
  drawing?: string;
  timeout?: number;
  target?: string;
  encoding?: string;
  seed?: number;
}

export interface TaskParts {
  /** The text of task.yaml, or the object that it holds. */
  spec: unknown;
  main: string | TaskSource;
  checks: string | TaskSource;
  folder?: string;
}

export const badTask = (problem: string): UsageError =>
  new UsageError("bad-task", ...messages().verify.badTask(problem));

function readYaml(text: string): unknown {
  const document = parseDocument(text);
  const [fault] = document.errors;
  if (fault) throw badTask(messages().verify.badYaml(messages().libraries.reason(fault)));
  visit(document, {
    // Inputs are kept as written text, so that YAML does not turn 007 or 1.50 into numbers, or `no` into false.
    Scalar(_key, node, path) {
      const owner = path.at(-2) as { key?: { value?: unknown } } | undefined;
      if (owner?.key?.value === "inputs" || typeof node.value === "number") node.value = node.source ?? "";
    },
  });
  return document.toJS();
}

function checkedSpec(spec: unknown): TaskSpec {
  const parsed = taskSpecSchema.safeParse(typeof spec === "string" ? readYaml(spec) : spec, inUserLanguage());
  if (parsed.success) return parsed.data;
  throw badTask(
    parsed.error.issues.map(({ path, message }) => `${path.join(".") || "task.yaml"}: ${message}`).join("; "),
  );
}

function casesOf(spec: TaskSpec, folder: string, overrides: TaskOverrides): TaskCase[] {
  // Backslashes in paths are accepted on every system, since task folders are also written on Windows.
  const inFolder = (path?: string): string | undefined => path && resolve(folder, path.replaceAll("\\", "/"));
  const drawing = overrides.drawing ? resolve(overrides.drawing) : inFolder(spec.drawing);
  const named = (spec.cases ?? []).map((entry, index) => ({
    name: entry.name || `case ${index + 1}`,
    run: entry.run ?? spec.run,
    drawing: inFolder(entry.drawing) ?? drawing,
    inputs: entry.inputs ?? spec.inputs,
  }));
  const own = spec.run || named.length === 0 ? [{ name: "", run: spec.run, drawing, inputs: spec.inputs }] : [];
  return [...own, ...named].map(({ run, ...rest }, index, all) => {
    if (!run) throw badTask(messages().verify.noRun(rest.name));
    if (all.findIndex(({ name }) => name === rest.name) < index)
      throw badTask(messages().verify.sameCaseName(rest.name));
    return { ...rest, run };
  });
}

/** Lists the trials that must run at any level. A rule that says which inputs are accepted requires `other-inputs`. */
export const requiredTrials = ({ conditions, rules }: Task): TrialName[] =>
  TRIAL_NAMES.filter(
    (name) =>
      conditions[name] === "require" ||
      (name === "other-inputs" && !conditions[name] && rules.some(({ accepts }) => accepts)),
  );

const sourceOf = (source: string | TaskSource, name: string): TaskSource =>
  typeof source === "string" ? { name, text: source, encoding: "UTF-8" } : source;

export function parseTask(parts: TaskParts, overrides: TaskOverrides = {}): Task {
  const spec = checkedSpec(parts.spec);
  const folder = parts.folder && resolve(parts.folder);
  const checks = sourceOf(parts.checks, "verify.lsp");
  const answers = folder ? ["task.yaml", "task.yml", "verify.lsp"].map((name) => fileIn(folder, name)) : [];
  return {
    request: spec.request,
    mayChange: spec.mayChange,
    unmeasurable: spec.unmeasurable,
    folder,
    target: parseTarget(overrides.target ?? spec.target ?? DELIVERY_TARGET).name,
    timeout: overrides.timeout ?? spec.timeout ?? DEFAULT_TIMEOUT_SECONDS,
    conditions: spec.conditions ?? {},
    language: spec.request ? languageOf(spec.request) : currentLanguage(),
    seed: overrides.seed ?? spec.seed ?? 1,
    rules: spec.rules ?? [],
    cases: casesOf(spec, folder ?? ".", overrides),
    main: sourceOf(parts.main, "main.lsp"),
    checks,
    hiddenFiles: [...answers, checks.path].filter((path) => path !== undefined),
  };
}

/** Finds a file in a folder by name, ignoring case as Windows does. */
function fileIn(folder: string, name: string): string | undefined {
  const found = existsSync(folder) ? readdirSync(folder).find((entry) => entry.toLowerCase() === name) : undefined;
  return found && join(folder, found);
}

function readSource(path: string, encoding?: string): TaskSource {
  return { name: basename(path), path: resolve(path), ...readText(path, encoding) };
}

export function loadTask(folder: string, overrides: TaskOverrides = {}): Task {
  const missing = (what: string): UsageError => new UsageError("bad-task", ...messages().verify.missing(what));
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw missing(folder);
  const named = (path?: string): string | undefined =>
    path && (existsSync(path) || !existsSync(join(folder, path)) ? path : join(folder, path));
  const specPath = fileIn(folder, "task.yaml") ?? fileIn(folder, "task.yml");
  const mainPath = named(overrides.main) ?? fileIn(folder, "main.lsp");
  const checksPath = named(overrides.checks) ?? fileIn(folder, "verify.lsp");
  if (!specPath) throw missing(join(folder, "task.yaml"));
  if (!mainPath) throw missing(join(folder, "main.lsp"));
  const main = readSource(mainPath, overrides.encoding);
  const checks = checksPath ? readSource(checksPath) : "";
  const task = parseTask({ spec: readText(specPath).text, main, checks, folder }, overrides);
  const { drawing: dwg, target, encoding, seed } = overrides;
  const options = Object.entries({ main: overrides.main, checks: overrides.checks, dwg, target, encoding, seed });
  const words = [
    folder,
    ...options.flatMap(([name, value]) => (value === undefined ? [] : [`--${name}`, String(value)])),
  ];
  return {
    ...task,
    command: `cadproof verify ${words.map((word) => (/^[\w./\\:-]+$/.test(word) ? word : `"${word}"`)).join(" ")}`,
  };
}
