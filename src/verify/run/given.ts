// Turns a routine's inputs (answers to prompts, and the arguments of its call) into values that rules can use.
import { toWorld } from "../../autocad/coordinates.ts";
import type { AnswerKind } from "../../autocad/input/expected.ts";
import { pickAt, selectedBy } from "../../autocad/selection/find.ts";
import type { Session } from "../../autocad/session.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { type Vec3, vec3 } from "../../geometry/vector.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { headOf } from "../../lisp/syntax/tree.ts";
import { type Plain, plainOf } from "../meaning/reply.ts";
import { type Fact, Item } from "../rules/facts.ts";
import { RUN_FILE } from "../task/run-call.ts";
import type { TaskInput } from "../task/spec.ts";

/** One answer to a prompt. */
export interface Given {
  input: TaskInput;
  /** The kind of answer that the prompt expected, or undefined if no prompt took this answer. */
  kind: AnswerKind | undefined;
  /** The point in world coordinates, if the answer is a click or absolute coordinates. */
  point?: Vec3;
  /** The handles of the entities that the answer selected. */
  handles?: string[];
}

export const isNumeral = (text: string): boolean => /^[-+]?(\d+\.?\d*|\.\d+)$/.test(text.trim());

export function typedPoint(text: string): Vec3 | undefined {
  const parts = text.split(",");
  return (parts.length === 2 || parts.length === 3) && parts.every(isNumeral) ? vec3(parts.map(Number)) : undefined;
}

/** Resolves a case's inputs. `session` is as it was when the routine started; `kinds` says what each prompt expected. */
export function givenIn(
  session: Session,
  inputs: readonly TaskInput[],
  kinds: readonly (AnswerKind | undefined)[],
): Given[] {
  return inputs.map((input, at) => {
    const kind = kinds[at];
    if (typeof input === "object" && "select" in input) {
      const handles = selectedBy(session, input.select).map(({ handle }) => handle);
      return { input, kind, handles: kind === "entity" ? handles.slice(0, 1) : handles };
    }
    const text = typeof input === "string" ? input : "pick" in input ? input.pick : "";
    const typed = kind === "text" || kind === "dialog" ? undefined : typedPoint(text);
    // If no prompt took the input, as when checks run with no routine, a click or a selector still counts as a pick.
    const isPick = kind ? kind === "entity" || kind === "selection" : typeof input === "object";
    const picked = typed && isPick ? pickAt(session, typed) : undefined;
    return { input, kind, point: typed && toWorld(session, typed), handles: picked && [picked.handle] };
  });
}

export function argumentsOf(run: string): Plain[] {
  const items = parseSource(run, RUN_FILE).forms[0]?.items.slice(1) ?? [];
  return items.map((item) => plainOf((headOf(item) === "quote" ? item.items[1] : item)?.value ?? null));
}

const itemsOf = ({ handles = [] }: Given, before: Drawing): Item[] =>
  handles.flatMap((handle) => before.record(handle) ?? []).map((record) => new Item(before, record));

function factOfGiven(given: Given, before: Drawing): Fact {
  const { input, kind, point, handles } = given;
  const items = itemsOf(given, before);
  if (handles && (kind || !point)) return kind === "entity" ? (items[0] ?? null) : items;
  if (point || typeof input !== "string") return point ?? null;
  return kind !== "text" && isNumeral(input) ? Number(input) : input;
}

/** Builds the variables through which rules refer to the routine's inputs, such as `input1` and `arg1`. */
export function ruleVariables(given: readonly Given[], run: string, before: Drawing): Record<string, Fact> {
  const facts = given.map((each) => factOfGiven(each, before));
  const selected = given.flatMap((each) => itemsOf(each, before));
  const asFact = (value: Plain): Fact =>
    Array.isArray(value) && value.length === 2 && value.every((axis) => typeof axis === "number") ? vec3(value) : value;
  return {
    ...Object.fromEntries(facts.map((fact, at) => [`input${at + 1}`, fact])),
    ...Object.fromEntries(argumentsOf(run).map((value, at) => [`arg${at + 1}`, asFact(value)])),
    picked: selected[0] ?? null,
    selected,
  };
}
