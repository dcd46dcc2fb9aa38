import { signal } from "@preact/signals";
import type { Language } from "../../base/language.ts";
import { agent as englishAgent } from "../../base/messages/en/agent.ts";
import { web as english } from "../../base/messages/en/web.ts";
import { agent as chineseAgent } from "../../base/messages/zh/agent.ts";
import { web as chinese } from "../../base/messages/zh/web.ts";

export const language = signal<Language>(navigator.language.startsWith("zh") ? "zh" : "en");
export const words = (): typeof english => (language.value === "zh" ? chinese : english);
export const stepNames = (): Readonly<Record<string, string>> =>
  (language.value === "zh" ? chineseAgent : englishAgent).progress.steps;

/** Whether a line is the agent's advice on undoing its edits. It does not apply here, where edits are only pending. */
export const isTerminalAdvice = (line: string): boolean =>
  [englishAgent, chineseAgent].some(({ goal }) => line.trim() === goal.stillInDrawing);

/** Translates a name from the engine, such as a type or a prompt, into the page's language if `table` has it. */
export const translated = (table: Readonly<Record<string, string>>, name: string, otherwise = name): string =>
  Object.hasOwn(table, name) ? String(table[name]) : otherwise;

export const typeName = (type: string): string => translated(words().types, type.toLowerCase(), type.toUpperCase());
/** Returns a prop's label. A name such as `usedInstead` becomes words; others, such as attribute tags, stay as they are. */
export const propName = (name: string): string =>
  translated(
    words().props,
    name,
    /^[a-z]+([A-Z][a-z]+)+$/.test(name) ? name.replace(/[A-Z]/g, " $&").toLowerCase() : name,
  );
export const shortNumber = (value: number): string => String(Number(value.toFixed(4)));
