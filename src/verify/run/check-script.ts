import { Pickset } from "../../autocad/objects.ts";
import { messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/drawing.ts";
import { expectNumber } from "../../lisp/arguments.ts";
import { MANY } from "../../lisp/builtins.ts";
import { prin1, princ } from "../../lisp/printer.ts";
import type { Runtime } from "../../lisp/runtime.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { isDefinition, nameOf } from "../../lisp/syntax/tree.ts";
import { bool, Cons, equal, isList, isNumber, numberOf, tailOf, toArray, type Value } from "../../lisp/values.ts";
import type { CheckResult } from "../result.ts";
import type { RuleResult } from "../rules/judge.ts";
import { HELPERS, type RunView } from "../rules/lisp-helpers.ts";
import type { TaskSource } from "../task/task.ts";

/** What the routine returned and printed. */
export interface Answer {
  value: Value;
  output: string;
  /** The entities that the routine left selected. */
  selected: readonly DrawingRecord[];
}

export const NO_ANSWER: Answer = { value: null, output: "", selected: [] };

const OWN_ERRORS = "*verify-errors*";
const COMPARERS = ["vcheck", "vnear"];
const LONGEST_SHOWN = 2000;

/** The functions that verify.lsp may call, each with its number of arguments. */
export const CHECK_FUNCTIONS: Readonly<Record<string, number>> = {
  vcheck: 3,
  vnear: 4,
  "v:result": 0,
  "v:output": 0,
  "v:case": 0,
  ...Object.fromEntries(Object.entries(HELPERS).map(([name, helper]) => [name, helper.length - 1])),
};

/** The functions that verify.lsp may define. `v:after` fits only the task's drawing; `v:rules` must hold on any. */
export type Hook = "v:setup" | "v:before" | "v:after" | "v:rules";

const functionsOfScript = new WeakMap<TaskSource, (string | undefined)[]>();

export function definesFunction(source: TaskSource, name: Hook): boolean {
  const names =
    functionsOfScript.get(source) ??
    parseSource(source.text, source.name).forms.flatMap((node) => (isDefinition(node) ? [nameOf(node.items[1])] : []));
  functionsOfScript.set(source, names);
  return names.includes(name);
}

/** Turns the results of task.yaml's rules into check results. A rule that selected nothing is not counted. */
export function ruleChecks(results: readonly RuleResult[], caseName: string): CheckResult[] {
  const words = messages().rules;
  return results
    .filter(({ subjects, failure }) => subjects > 0 || failure)
    .map(({ number, subjects, failure }) => ({
      case: caseName,
      layer: "after",
      label: words.label(number),
      expected: failure ? words.noBreach : words.holdsFor(subjects),
      actual: failure ?? words.holdsFor(subjects),
      pass: !failure,
    }));
}

function shown(value: Value): string {
  const text = prin1(value);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

export const picksetsIn = (value: Value): Pickset[] =>
  value instanceof Pickset
    ? [value]
    : value instanceof Cons
      ? [...toArray(value), tailOf(value)].flatMap(picksetsIn)
      : [];

/** Runs verify.lsp in a namespace of its own, apart from the routine. */
export class CheckScript {
  /** The routine's return value and output, which `v:result` and `v:output` return. */
  answer = NO_ANSWER;
  private results: CheckResult[] = [];
  private layer: CheckResult["layer"] = "before";
  /** Messages in *verify-errors* that have already been reported as failed checks. */
  private accounted = new Set<Value>();

  constructor(
    readonly runtime: Runtime,
    private readonly source: TaskSource,
    private readonly caseName: string,
    private readonly view: RunView,
  ) {}

  get hasRules(): boolean {
    return definesFunction(this.source, "v:rules");
  }

  /** Returns and clears the results of the checks made so far, even if verify.lsp then stopped with an error. */
  takeResults(): CheckResult[] {
    return this.results.splice(0);
  }

  load(): void {
    const natives: Record<string, (...args: Value[]) => Value> = {
      vcheck: (label, expected, actual) => this.record(label!, expected!, actual!, equal(expected!, actual!)),
      vnear: (label, expected, actual, tolerance) =>
        this.record(label!, expected!, actual!, equal(expected!, actual!, expectNumber(tolerance!))),
      "v:result": () => this.answer.value,
      "v:output": () => this.answer.output,
      "v:case": () => this.caseName,
    };
    for (const [name, arity] of Object.entries(CHECK_FUNCTIONS)) {
      this.define(name, arity, arity, natives[name] ?? ((...args) => HELPERS[name]?.(this.view, ...args) ?? null));
    }
    const provided = COMPARERS.map((name) => this.runtime.get(name));
    this.runtime.evalText(this.source.text, this.source.name);
    for (const [index, name] of COMPARERS.entries()) {
      if (this.runtime.get(name) !== provided[index]) this.watch(name);
    }
  }

  /** Returns a function that puts the script's variables back as they are now, with the members of their selection sets. */
  checkpoint(): () => void {
    const variables = this.runtime.snapshot();
    const sets = [...variables.values()].flatMap(picksetsIn).map((set) => set.checkpoint());
    return () => {
      this.runtime.restore(variables);
      for (const restore of sets) restore();
    };
  }

  private define(name: string, min: number, max: number, run: (...args: Value[]) => Value): void {
    this.runtime.define(name, { min, max, run: (_runtime, ...args) => run(...args) });
  }

  /** Calls the function of that name, if the script defines it. */
  call(name: Hook): void {
    if (name === "v:after" || name === "v:rules") this.layer = "after";
    const hook = this.runtime.get(name);
    if (hook === null) return;
    const earlier = this.results.length;
    this.accounted = new Set();
    this.runtime.set(OWN_ERRORS, null);
    this.runtime.call(hook, []);
    if (!this.collectsErrors) return;
    for (const message of this.ownErrors().filter((each) => !this.accounted.has(each)))
      this.record(message, null, message, false);
    // This script lists its faults in *verify-errors*, so a `v:after` that recorded nothing counts as one passed check.
    if (name === "v:after" && this.results.length === earlier) this.record(OWN_ERRORS, null, null, true);
  }

  private get collectsErrors(): boolean {
    return this.source.text.toLowerCase().includes(OWN_ERRORS);
  }

  private ownErrors(): Value[] {
    const errors = this.runtime.get(OWN_ERRORS);
    return isList(errors) ? toArray(errors) : [errors];
  }

  /** Wraps a check function of verify.lsp. A call fails if it adds to *verify-errors*, or without that list, if its values differ. */
  private watch(name: string): void {
    const own = this.runtime.get(name);
    this.define(name, 0, MANY, (...args) => {
      const [label = null, expected = null, actual = null, tolerance] = args;
      const known = this.ownErrors();
      const returned = this.runtime.call(own, args);
      const errors = this.ownErrors();
      for (const message of errors) if (!known.includes(message)) this.accounted.add(message);
      const fuzz = isNumber(tolerance) ? numberOf(tolerance) : 0;
      const agrees = args.length < 3 ? args.at(-1) !== null : equal(expected, actual, fuzz);
      this.record(label, expected, actual, this.collectsErrors ? errors.length === known.length : agrees);
      return returned;
    });
  }

  private record(label: Value, expected: Value, actual: Value, pass: boolean): Value {
    const { caseName, layer } = this;
    this.results.push({
      case: caseName,
      layer,
      label: princ(label),
      expected: shown(expected),
      actual: shown(actual),
      pass,
    });
    return bool(pass);
  }
}
