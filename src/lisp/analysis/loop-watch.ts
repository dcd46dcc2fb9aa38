import { messages } from "../../base/messages/messages.ts";
import { LispError, LispFault } from "../errors.ts";
import type { LispHost } from "../host.ts";
import { type Cell, type Namespace, type Snapshot, valueIn } from "../namespace.ts";
import type { Node } from "../syntax/tree.ts";
import { Cons, equal, identical, isNumber, LispFunction, numberOf, Sym, toArray, type Value } from "../values.ts";

/** The number of turns before a `while` is first checked for being endless. It is checked again at each doubling. */
export const FIRST_CHECK = 256;
/** After each snapshot of a loop's state, the next turns are compared with it, for this fraction of the turns so far. */
const COMPARED_SHARE = 1 / 16;
/** The number of turns after which a loop whose condition cannot change is called endless. */
const STUCK_TURNS = 2 ** 16;

const COMPARISONS = new Set(["<", ">", "<=", ">=", "=", "/=", "equal"]);
const CONNECTIVES = new Set(["and", "or", "not", "null"]);
/** Matches forms that are repeatable but have effects, so that the watch must not evaluate them an extra time. */
const INTRUSIVE = /^(setq?|defun.*|while|eval|apply|prin[c1t]|prompt|terpri|exit|quit)$/;
/** Matches functions that can leave a loop, or set a variable, in ways that the loop's text does not show. */
const OPAQUE = /^(set|eval|load|exit|quit|start_dialog|vl-exit-.*)$/;

/** The part of the runtime that a loop watch uses. */
interface Runtime extends Namespace {
  readonly host: LispHost;
  readonly loops: LoopWatch[];
  readonly effects: number;
  readonly catchDepth: number;
  site: Node;
  eval(form: Value): Value;
  catching<Result>(job: () => Result): Result | LispError;
}

/** One part of a loop's condition, with the values that it has had. */
interface Gauge {
  form: Value;
  /** The samples so far: for a comparison the distance between its sides, or else the value; undefined if it could not be read. */
  readings: (Value | { gap: number } | undefined)[];
}

function headName(form: Value): string {
  return form instanceof Cons && form.car instanceof Sym ? form.car.key : "";
}

function partsOf(condition: Value): Value[] {
  return CONNECTIVES.has(headName(condition)) ? toArray(condition).slice(1).flatMap(partsOf) : [condition];
}

function symbolsIn(form: Value): Sym[] {
  return form instanceof Sym ? [form] : toArray(form).flatMap(symbolsIn);
}

function endless(message: string): LispFault {
  return new LispFault("endless-loop", message, messages().lisp.changeCondition);
}

/** Watches one run of a long `while` loop for signs that it will never end. */
export class LoopWatch {
  private readonly gauges: Gauge[];
  private turns = FIRST_CHECK;
  private nextLook = FIRST_CHECK;
  private seen!: { values: Snapshot; effects: number; revision: number | undefined };
  private lastDifferent: Cell | undefined;
  /** Whether the last two snapshots had the same variables and drawing. A cursor or a clock may still end the loop. */
  isIdle = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly form: Cons,
    readonly site: Node,
  ) {
    this.gauges = partsOf((form.cdr as Cons).car).map((part) => ({ form: part, readings: [] }));
    runtime.loops.push(this);
  }

  /** Throws if the loop is endless. Otherwise returns the number of turns until it should be called again. */
  check(): number {
    const { runtime } = this;
    if (this.turns === this.nextLook) this.look();
    else if (this.stateRepeats()) {
      runtime.site = this.site;
      throw endless(messages().lisp.loopRepeats(this.site.line));
    }
    const comparing = this.turns < (this.nextLook / 2) * (1 + COMPARED_SHARE) && this.worldIsUnchanged();
    const wait = comparing ? 1 : this.nextLook - this.turns;
    this.turns += wait;
    return wait;
  }

  end(): void {
    this.runtime.loops.pop();
  }

  /** Whether no part of the condition has come any nearer to ending the loop. */
  isStuck(): boolean {
    const { assigned } = this.survey();
    return this.gauges.every(({ form, readings }) => {
      const [before, last] = readings.slice(-2);
      if (before === undefined || last === undefined) return false;
      if (isGap(before) || isGap(last)) return isGap(before) && isGap(last) && last.gap >= before.gap;
      // A call may return the same value many times and then another, as long as the loop is changing the drawing.
      const mayChange =
        symbolsIn(form).some((symbol) => assigned.has(symbol)) || (form instanceof Cons && !this.worldIsUnchanged());
      return identical(before, last) && !mayChange;
    });
  }

  private look(): void {
    const { runtime } = this;
    for (const gauge of this.gauges) gauge.readings.push(this.read(gauge.form));
    if (this.turns >= STUCK_TURNS && runtime.catchDepth === 0 && this.cannotChange() && this.isStuck()) {
      runtime.site = this.site;
      throw endless(messages().lisp.loopIsStuck(this.site.line));
    }
    this.isIdle =
      this.turns > FIRST_CHECK &&
      this.seen.revision === runtime.host.revision?.() &&
      [...runtime.cells.values()].every((cell) => equal(cell.value, valueIn(this.seen.values, cell)));
    this.seen = { values: runtime.snapshot(), effects: runtime.effects, revision: runtime.host.revision?.() };
    this.nextLook *= 2;
  }

  private worldIsUnchanged(): boolean {
    return this.seen.effects === this.runtime.effects && this.seen.revision === this.runtime.host.revision?.();
  }

  private stateRepeats(): boolean {
    const differs = (cell: Cell): boolean => !identical(cell.value, valueIn(this.seen.values, cell));
    if (!this.worldIsUnchanged() || (this.lastDifferent && differs(this.lastDifferent))) return false;
    this.lastDifferent = [...this.runtime.cells.values()].find(differs);
    return this.lastDifferent === undefined;
  }

  private read(part: Value): Gauge["readings"][number] {
    if (!this.isHarmless(part)) return undefined;
    const sides = COMPARISONS.has(headName(part)) ? toArray(part).slice(1, 3) : [];
    const values = this.runtime.catching(() => [part, ...sides].map((form) => this.runtime.eval(form)));
    if (values instanceof LispError) return undefined;
    const [value, a, b] = values;
    return isNumber(a) && isNumber(b) ? { gap: Math.abs(numberOf(a) - numberOf(b)) } : value;
  }

  private isHarmless(form: Value): boolean {
    if (!(form instanceof Cons)) return true;
    const callee = form.car instanceof Sym ? this.runtime.get(form.car) : null;
    const repeatable = callee instanceof LispFunction && callee.builtin?.repeatable === true;
    const takesFunction = /^(mapcar|lambda|vl-(some|every|sort|catch|.*-if))/.test(headName(form));
    if (!repeatable || takesFunction || INTRUSIVE.test(headName(form))) return false;
    return toArray(form.cdr).every((arg) => this.isHarmless(arg));
  }

  private cannotChange(): boolean {
    const { assigned, opaque } = this.survey();
    return !opaque && !this.gauges.some(({ form }) => symbolsIn(form).some((symbol) => assigned.has(symbol)));
  }

  /** Finds the variables that the loop, and every function that it names, could assign. */
  private survey(): { assigned: Set<Value>; opaque: boolean } {
    const assigned = new Set<Value>();
    const named = new Set<Sym>();
    const visit = (form: Value): void => {
      if (form instanceof Sym && !named.has(form)) {
        named.add(form);
        const value = this.runtime.get(form);
        if (value instanceof LispFunction) visit(value.definition ?? null);
        else if (headName(value) === "lambda") visit(value);
      }
      for (const [index, item] of toArray(form).entries()) {
        if (index % 2 === 1 && headName(form) === "setq") assigned.add(item);
        visit(item);
      }
    };
    visit(this.form);
    return { assigned, opaque: [...named].some((symbol) => OPAQUE.test(symbol.key)) };
  }
}

function isGap(reading: Value | { gap: number }): reading is { gap: number } {
  return typeof reading === "object" && reading !== null && "gap" in reading;
}

/** Makes the error for a timeout: an endless loop if one is making no progress, and otherwise "too slow". */
export function timeoutFault(runtime: Runtime): LispFault {
  const stuck = runtime.loops.findLast((loop) => loop.isIdle || loop.isStuck());
  if (stuck) {
    runtime.site = stuck.site;
    return endless(messages().lisp.loopTimedOut(stuck.site.line));
  }
  return new LispFault("too-slow", ...messages().lisp.tooSlow(runtime.site.line));
}
