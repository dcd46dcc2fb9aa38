// Declares the props of an action, such as `edit offset` or `add dimension`, once for both parsing and help.

import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { propKey } from "../../drawing/objects/access.ts";
import type { PropInputs } from "../../drawing/objects/index.ts";
import { coerce, formOf } from "../../drawing/objects/values.ts";
import { choiceAdvice } from "./arguments.ts";
import { entitiesAt } from "./targets.ts";
import type { PropSpec, PropSpecs, Scope, SpecValues } from "./verb.ts";

export type Values<Specs extends PropSpecs> = {
  [Name in keyof Specs]: SpecValues[Specs[Name]["type"]] | (Specs[Name]["required"] extends true ? never : undefined);
};

export interface Action<Run> {
  readonly summary: string;
  readonly props: PropSpecs;
  readonly run: Run;
}

export const missingProp = (what: string, names: string): CadproofError =>
  new CadproofError("missing-property", ...messages().verbs.needsProps(what, names));

export function describeSpec({ type, choices }: PropSpec): string {
  if (choices) return choices.join(" | ");
  if (type === "entities") return messages().help.text("handles, a path or a selector");
  return type === "any" ? "" : formOf({ type });
}

function readValue(name: string, spec: PropSpec, input: unknown, scope: Scope | undefined): unknown {
  if (spec.type === "any") return input;
  if (spec.type === "entities") return entitiesAt(scope!, String(input));
  return coerce(name, spec.choices ? { type: "choice", choices: { ...spec.choices } } : { type: spec.type }, input);
}

/** Reads the declared props, and returns the others untouched. */
export function takeProps<Specs extends PropSpecs>(
  what: string,
  specs: Specs,
  inputs: PropInputs,
  scope?: Scope,
): [Values<Specs>, PropInputs] {
  const values: Record<string, unknown> = {};
  const others: [string, unknown][] = [];
  for (const [given, input] of Object.entries(inputs)) {
    const name = Object.keys(specs).find((own) =>
      [own, ...(specs[own]!.aliases ?? [])].some((key) => propKey(key) === propKey(given)),
    );
    if (name) values[name] = readValue(name, specs[name]!, input, scope);
    else others.push([given, input]);
  }
  const missing = Object.keys(specs).filter((name) => specs[name]!.required && values[name] === undefined);
  if (missing.length) throw missingProp(what, missing.join(", "));
  return [values as Values<Specs>, Object.fromEntries(others)];
}

export function readProps<Specs extends PropSpecs>(
  what: string,
  specs: Specs,
  inputs: PropInputs = {},
  scope?: Scope,
): Values<Specs> {
  const optional = Object.fromEntries(
    Object.entries(specs).map(([name, spec]): [string, PropSpec] => [name, { type: "any", aliases: spec.aliases }]),
  );
  const [stray] = Object.keys(takeProps(what, optional, inputs)[1]);
  if (stray === undefined) return takeProps(what, specs, inputs, scope)[0];
  const names = Object.keys(specs);
  const advice = names.length ? choiceAdvice(stray, names) : messages().verbs.takesNoProps;
  throw new CadproofError("unknown-property", messages().verbs.noProp(what, stray), advice);
}
