// Validates a verb's arguments and builds its JSON Schema. No schema library is used, since one is slow to load.

import { UsageError } from "../../base/errors.ts";
import { requireShallow } from "../../base/json-depth.ts";
import { isMapping } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { nearestName } from "../../base/nearest.ts";
import type { Param, Verb } from "./verb.ts";

export const usage = (message: string, suggestion: string): UsageError => new UsageError("usage", message, suggestion);

/** Returns advice for a wrong name: "Did you mean …?", or else the whole list. */
export function choiceAdvice(given: string, known: readonly string[]): string {
  const near = nearestName(given, known);
  return messages().verbs.choiceAdvice(near, known.join(", "));
}

const isText = (value: unknown): value is string | number => typeof value === "string" || typeof value === "number";
const numberOf = (value: unknown): number => (isText(value) && String(value).trim() ? Number(value) : Number.NaN);

/** Parses a value that is JSON text, since models often send an object or a list that way. */
function unwrapped(value: unknown): unknown {
  try {
    return typeof value === "string" && /^\s*[[{]/.test(value) ? JSON.parse(value) : value;
  } catch (error) {
    throw usage(...messages().verbs.notJson(messages().libraries.reason(error)));
  }
}

interface Kind {
  schema: object;
  read(value: unknown): unknown;
}

const KINDS: Record<Param["type"], Kind> = {
  string: {
    schema: { type: "string" },
    read: (value) => (isText(value) || (Array.isArray(value) && value.every(isText)) ? String(value) : undefined),
  },
  count: {
    schema: { type: "integer" },
    read: (value) => (Number.isSafeInteger(numberOf(value)) && numberOf(value) >= 0 ? numberOf(value) : undefined),
  },
  number: {
    schema: { type: "number" },
    read: (value) => (Number.isFinite(numberOf(value)) && numberOf(value) > 0 ? numberOf(value) : undefined),
  },
  boolean: {
    schema: { type: "boolean" },
    read: (value) => (/^(true|false)$/.test(String(value)) ? String(value) === "true" : undefined),
  },
  props: {
    schema: { type: "object" },
    read: (value) => [unwrapped(value)].find(isMapping),
  },
  strings: {
    schema: { type: "array", items: { type: "string" } },
    read: (value) => [[value].flat()].find((items) => items.every(isText))?.map(String),
  },
  objects: {
    schema: { type: "array", items: { type: "object" } },
    read: (value) => [unwrapped(value)].find(Array.isArray),
  },
};

/** Validates a verb's arguments. Throws `UsageError`, with advice on how to fix the call. */
export function checkedArguments(verb: Verb, raw: unknown): Record<string, unknown> {
  const seeHelp = (): string => messages().verbs.seeHelp(verb.name);
  if (!isMapping(raw)) throw usage(messages().verbs.argumentsNotObject(verb.name), seeHelp());
  const names = Object.keys(verb.params);
  const args: Record<string, unknown> = {};
  for (const [given, value] of Object.entries(raw)) {
    if (value === undefined || value === null) continue;
    const name = names.find((own) => own === given) ?? names.find((own) => verb.params[own]!.aliases?.includes(given));
    if (!name) {
      throw usage(...messages().verbs.noArgument(verb.name, given, choiceAdvice(given, names), "props" in verb.params));
    }
    if (name in args) throw usage(messages().verbs.givenTwice(verb.name, name), seeHelp());
    const { type, choices } = verb.params[name]!;
    const read = requireShallow(KINDS[type].read(requireShallow(value)));
    if (read === undefined) throw usage(messages().verbs.mustBe(name, messages().verbs.kinds[type]), seeHelp());
    args[name] = choices ? choices.find((choice) => choice === String(read).toLowerCase()) : read;
    if (choices && !args[name])
      throw usage(messages().verbs.noSuchChoice(verb.name, name, read), choiceAdvice(String(read), choices));
  }
  const missing = names.find((name) => verb.params[name]!.required && (args[name] ?? "") === "");
  if (!missing) return args;
  const { choices } = verb.params[missing]!;
  const { needs, useOneOf, forExample } = messages().verbs;
  throw usage(needs(verb.name, missing), choices ? useOneOf(choices.join(", ")) : forExample(verb.examples[0]));
}

export interface InputSchema {
  type: "object";
  properties: Record<string, object>;
  required?: string[];
  [keyword: string]: unknown;
}

export function inputSchemaOf({ params }: Verb): InputSchema {
  const entries = Object.entries(params).filter(([, { unlisted }]) => !unlisted);
  const properties = entries.map(([name, { type, help, choices }]) => [
    name,
    { ...KINDS[type].schema, ...(choices && { enum: choices }), ...(help && { description: help }) },
  ]);
  const required = entries.filter(([, param]) => param.required).map(([name]) => name);
  return { type: "object", properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) };
}
