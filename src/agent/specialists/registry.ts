// The list of specialists. This file does not load their code.

import { join } from "node:path";
import type * as Yaml from "yaml";
import { readLines } from "../../base/decode.ts";
import { UsageError } from "../../base/errors.ts";
import { homePath } from "../../base/home.ts";
import { isMapping } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { requireModule } from "../../base/package.ts";
import { namesIn } from "../store/json-files.ts";

export interface SpecialistInfo {
  name: string;
  /** The specialist's CLI command, which is also its slash command in chat. */
  command: string;
  description: string;
}

export interface SpecialistEntry extends SpecialistInfo {
  writesDrawing: boolean;
  /** The file that defines a user's own specialist. */
  file?: string;
}

export const PROJECT_AGENTS = join(".cadproof", "agents");

const COMMANDS = {
  assistant: "ask",
  "lisp-engineer": "code",
  "cad-designer": "design",
  "drawing-analyst": "analyze",
  "code-reviewer": "review",
  "drawing-comparator": "compare",
  "test-generator": "test-generate",
  "knowledge-manager": "knowledge",
  diagnostics: "diagnose",
  coordinator: "all",
};
export type BuiltInName = keyof typeof COMMANDS;

export function builtInSpecialists(): (SpecialistEntry & { name: BuiltInName })[] {
  return (Object.keys(COMMANDS) as BuiltInName[]).map((name) => ({
    name,
    command: COMMANDS[name],
    description: messages().agent.specialists[name],
    writesDrawing: name === "assistant" || name === "cad-designer",
  }));
}

/** Reads the file that defines a specialist: YAML front matter, and then the prompt. */
export function readDefinition(path: string): { head: Record<string, unknown>; prompt: string; fault?: string } {
  const [, front, prompt = ""] = /^\s*---\s*\n([\s\S]*?)\n---\s*\n([\s\S]*)/.exec(readLines(path).join("\n")) ?? [];
  const document = (requireModule("yaml") as typeof Yaml).parseDocument(front ?? "");
  const head: unknown = document.errors.length ? undefined : document.toJS();
  return {
    head: isMapping(head) ? head : {},
    prompt: prompt.trim(),
    fault: document.errors[0] && messages().libraries.reason(document.errors[0]),
  };
}

/** Lists the specialists defined in the user's and the project's NAME.md files. A faulty file fails only when used. */
function customSpecialists(folder: string): SpecialistEntry[] {
  return [homePath("agents"), join(folder, PROJECT_AGENTS)].flatMap((place) =>
    namesIn(place).flatMap((fileName) => {
      const name = /^([\p{L}\p{N}_-]+)(\.agent)?\.md$/iu.exec(fileName)?.[1];
      if (!name) return [];
      const file = join(place, fileName);
      return {
        name,
        command: name,
        description: String(readDefinition(file).head.description ?? ""),
        writesDrawing: true,
        file,
      };
    }),
  );
}

/** Lists all specialists. If two share a name the first wins, so no file can replace a built-in one. */
function entries(folder: string): SpecialistEntry[] {
  const all = [...builtInSpecialists(), ...customSpecialists(folder)];
  return all.filter((entry) => entry === all.find(({ name, command }) => [name, command].includes(entry.name)));
}

export function listSpecialists(folder: string = process.cwd()): SpecialistInfo[] {
  return entries(folder).map(({ name, command, description }) => ({ name, command, description }));
}

/** Finds a specialist by its name or its command. */
export function findSpecialist(wanted: string, folder: string = process.cwd()): SpecialistEntry {
  const all = entries(folder);
  const plain = (name: string): string => name.toLowerCase().replaceAll("_", "-");
  const found = all.find(({ name, command }) => [name, command].map(plain).includes(plain(wanted)));
  if (found) return found;
  throw new UsageError(
    "unknown-agent",
    ...messages().agent.errors.noAgent(
      wanted,
      all.map(({ name }) => name),
    ),
  );
}
