import { messages } from "../base/messages/messages.ts";
import type { Target } from "../base/target.ts";
import type { BuiltinOf, Value } from "./values.ts";

/** Every name that exists before any code is loaded. Names are in lower case. */
export interface Catalogue {
  /** Finds a built-in by name. One name always gives the same object. */
  builtin(name: string): BuiltinOf | undefined;
  /** Returns the value of a predefined variable, such as `pi` or `acred`. */
  constant(name: string): Value | undefined;
  names(): Iterable<string>;
}

/** Returns why the target CAD program lacks a function, or undefined if it has it. */
export function whyLacking(builtin: BuiltinOf, target: Target): string | undefined {
  if (builtin.since && target.year < builtin.since) return messages().lisp.cameWith(builtin.since);
  if (builtin.windowsOnly && target.product === "autocad-mac") return messages().lisp.windowsOnly;
  return builtin.lackedBy?.(target);
}
