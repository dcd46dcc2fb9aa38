// A verb's parameters give its validation and its JSON Schema. They are too plain to need a library that is slow to load.

import { UsageError } from "../../base/errors.ts";
import { requireShallow } from "../../base/json-depth.ts";
import { nearestName } from "../../base/nearest.ts";
import { isMapping } from "../../base/settings-fields.ts";
import type { Param, Verb } from "./verb.ts";

export const usage = (message: string, suggestion: string): UsageError => new UsageError("usage", message, suggestion);

/** "Did you mean …?" or the whole list. */
export function choiceAdvice(given: string, known: readonly string[]): string {
  const near = nearestName(given, known);
  return `${near ? `Did you mean ${near}? ` : ""}Use one of: ${known.join(", ")}.`;
}

const isText = (value: unknown): value is string | number => typeof value === "string" || typeof value === "number";
const numberOf = (value: unknown): number => (isText(value) && String(value).trim() ? Number(value) : Number.NaN);

/** Models often send an object or a list as JSON text. */
function unwrapped(value: unknown): unknown {
  try {
    return typeof value === "string" && /^\s*[[{]/.test(value) ? JSON.parse(value) : value;
  } catch (error) {
    throw usage(
      `That is not JSON: ${(error as Error).message}`,
      "If a shell removes the quotes, put a batch in a file and give it as input.",
    );
  }
}

interface Kind {
  expected: string;
  schema: object;
  read(value: unknown): unknown;
}

const KINDS: Record<Param["type"], Kind> = {
  string: {
    expected: "text",
    schema: { type: "string" },
    read: (value) => (isText(value) || (Array.isArray(value) && value.every(isText)) ? String(value) : undefined),
  },
  count: {
    expected: "a whole number, 0 or more",
    schema: { type: "integer" },
    read: (value) => (Number.isSafeInteger(numberOf(value)) && numberOf(value) >= 0 ? numberOf(value) : undefined),
  },
  number: {
    expected: "a number above 0",
    schema: { type: "number" },
    read: (value) => (Number.isFinite(numberOf(value)) && numberOf(value) > 0 ? numberOf(value) : undefined),
  },
  boolean: {
    expected: "true or false",
    schema: { type: "boolean" },
    read: (value) => (/^(true|false)$/.test(String(value)) ? String(value) === "true" : undefined),
  },
  props: {
    expected: "an object of names and values",
    schema: { type: "object" },
    read: (value) => [unwrapped(value)].find(isMapping),
  },
  strings: {
    expected: "a list of texts",
    schema: { type: "array", items: { type: "string" } },
    read: (value) => [[value].flat()].find((items) => items.every(isText))?.map(String),
  },
  objects: {
    expected: "a list of objects",
    schema: { type: "array", items: { type: "object" } },
    read: (value) => [unwrapped(value)].find(Array.isArray),
  },
};

/** Throws `UsageError`, with how to fix the call. */
export function checkedArguments(verb: Verb, raw: unknown): Record<string, unknown> {
  const seeHelp = `See: help ${verb.name}`;
  if (!isMapping(raw)) throw usage(`The arguments of ${verb.name} must be an object.`, seeHelp);
  const names = Object.keys(verb.params);
  const args: Record<string, unknown> = {};
  for (const [given, value] of Object.entries(raw)) {
    if (value === undefined || value === null) continue;
    const name = names.find((own) => own === given) ?? names.find((own) => verb.params[own]!.aliases?.includes(given));
    if (!name) {
      throw usage(
        `${verb.name} has no argument "${given}".`,
        `${choiceAdvice(given, names)}${"props" in verb.params ? " Properties go in props." : ""}`,
      );
    }
    if (name in args) throw usage(`${verb.name} was given its ${name} twice.`, seeHelp);
    const { type, choices } = verb.params[name]!;
    const read = requireShallow(KINDS[type].read(requireShallow(value)));
    if (read === undefined) throw usage(`${name} must be ${KINDS[type].expected}.`, seeHelp);
    args[name] = choices ? choices.find((choice) => choice === String(read).toLowerCase()) : read;
    if (choices && !args[name])
      throw usage(`${verb.name} has no ${name} "${read}".`, choiceAdvice(String(read), choices));
  }
  const missing = names.find((name) => verb.params[name]!.required && (args[name] ?? "") === "");
  const choices = missing && verb.params[missing]!.choices;
  if (missing)
    throw usage(
      `${verb.name} needs ${missing}.`,
      choices ? `Use one of: ${choices.join(", ")}.` : `For example: ${verb.examples[0]}`,
    );
  return args;
}

export interface InputSchema {
  type: "object";
  properties: Record<string, object>;
  required?: string[];
  [keyword: string]: unknown;
}

export function inputSchemaOf({ params }: Verb): InputSchema {
  const entries = Object.entries(params);
  const properties = entries.map(([name, { type, help, choices }]) => [
    name,
    { ...KINDS[type].schema, ...(choices && { enum: choices }), ...(help && { description: help }) },
  ]);
  const required = entries.filter(([, param]) => param.required).map(([name]) => name);
  return { type: "object", properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) };
}
