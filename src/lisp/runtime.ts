import type { SourceLocation } from "../base/findings.ts";
import { messages } from "../base/messages/messages.ts";
import type { Target } from "../base/target.ts";
import type { Coverage } from "./analysis/coverage.ts";
import { LoopWatch, timeoutFault } from "./analysis/loop-watch.ts";
import { isTested } from "./analysis/tested.ts";
import { variablesInScope } from "./analysis/variables-in-scope.ts";
import { type Catalogue, whyLacking } from "./catalogue.ts";
import { CaughtError } from "./caught-error.ts";
import { compileDefinition, compileForm } from "./compiler/compile.ts";
import { isLambdaList } from "./compiler/shapes.ts";
import { type ErrorTrace, LispError, LispFault, QuietExit, Quit, setTrace, traceOf } from "./errors.ts";
import type { LispHost } from "./host.ts";
import { DEPTH_LIMIT, LOAD_DEPTH_LIMIT, TRACE_LIMIT } from "./limits.ts";
import { type Cell, isDefinitionList, Namespace } from "./namespace.ts";
import type { Observer } from "./observer.ts";
import { prin1 } from "./printer.ts";
import { type ParsedSource, parseSource } from "./syntax/reader.ts";
import { functionAround, locationOf, type Node } from "./syntax/tree.ts";
import { Cons, INNER_QUOTE, LispFunction, type Run, Sym, type Value } from "./values.ts";

/** A Lisp host that also tracks which runtime is running. */
export interface RuntimeHost extends LispHost {
  /** Called before code from outside is run, as if typed at the command line. */
  starting?(runtime: Runtime, text: string): void;
}

export interface RuntimeOptions<Host> {
  host: Host;
  catalogue: Catalogue;
  target: Target;
  /** Records the branches that run. Several runtimes may share one. */
  coverage?: Coverage;
}

/** How many loop turns and calls pass between two checks of the clock. A call into the CAD counts as several. */
const FUEL = 512;
const FUEL_PER_EFFECT = 16;
/** The limit on nested entries to the runtime, which stops a recursion through `eval` or `load` alone. */
const ENTRY_LIMIT = 3 * DEPTH_LIMIT;

const OUTSIDE: Node = {
  source: { file: "", text: "" },
  start: 0,
  end: 0,
  line: 0,
  value: null,
  parent: undefined,
  items: [],
};

function stackFault(): LispFault {
  return new LispFault("limit", "internal stack limit reached (simulated)", messages().lisp.lookForRecursion);
}

/** A Lisp interpreter: one namespace of symbols, and the code running in it. */
export class Runtime<Host extends RuntimeHost = RuntimeHost> extends Namespace {
  readonly host: Host;
  readonly coverage: Coverage | undefined;
  /** The debugger's hooks. Set them before any code is loaded, since only code compiled afterwards reports to them. */
  observer: Observer | undefined;
  /** The form that raised the last error. */
  failedAt: Node = OUTSIDE;
  /** The time at which to stop, on the clock of `performance.now()`. */
  deadline = Number.POSITIVE_INFINITY;
  /** A rough count of loop turns and calls so far. Unlike the time taken, it is the same on every machine. */
  steps = 0;
  /** Whether the run must stop. It is called every few hundred steps. */
  mustStop = (): boolean => performance.now() > this.deadline;
  /** The built-ins and rules that the code relied on, and that are guesses at AutoCAD's behaviour. */
  readonly guessed = new Set<string>();
  /** The caught errors whose message the code has asked for, by that message. */
  readonly errorsRead = new Map<string, LispError>();
  /** Whether `*error*` is running. */
  inErrorHandler = false;
  /** The stack of modes set by `*push-error-using-command*` and `*push-error-using-stack*`. */
  readonly errorModes: ("command" | "stack")[] = [];
  /** Files that were opened and not yet closed. */
  readonly openFiles = new Set<{ readonly path: string }>();
  /** The last text loaded under each file name. */
  readonly sources = new Map<string, ParsedSource>();

  // The members from here on are only for compiled code and built-ins.

  /** The call now running. */
  site: Node = OUTSIDE;
  /** The call that entered each running function, outermost first. Entries from `depth` on are stale. */
  readonly callers: Node[] = [];
  depth = 0;
  fuel = FUEL;
  /** Counts calls of built-ins that may give another result or effect each time, such as reading a clock. */
  effects = 0;
  /** How many calls of `vl-catch-all-apply` are running. */
  catchDepth = 0;
  /** The running `while` loops that have gone on long enough to be watched. */
  readonly loops: LoopWatch[] = [];
  /** Whether a string may hold half of a double-byte character, which `strcat` must join again. */
  splitCharacters = false;
  private entries = 0;
  /** Caught errors that the code may yet examine. */
  private readonly unexamined = new Set<CaughtError>();
  private readonly listFunctions = new WeakMap<Cons, LispFunction>();

  constructor(options: RuntimeOptions<Host>) {
    super(options.catalogue, options.target);
    this.host = options.host;
    this.coverage = options.coverage;
  }

  /** Evaluates each form in turn, as `load` does, and returns the last value. */
  evalText(text: string, file = "<input>"): Value {
    const source = parseSource(text, file);
    this.sources.set(file, source);
    if (this.entries === 0) this.host.starting?.(this, text);
    return this.enter(() => {
      let value: Value = null;
      for (const form of source.forms) {
        this.site = form;
        value = this.eval(form.value);
      }
      if (!source.fault) return value;
      const error = new LispError(source.fault.message, source.fault.suggestion, "syntax");
      error.location = { file, line: source.fault.line };
      throw error;
    }, ENTRY_LIMIT / LOAD_DEPTH_LIMIT);
  }

  eval(form: Value): Value {
    if (form instanceof Sym) return this.cell(form).value;
    return form instanceof Cons
      ? this.enter(() => compileForm(form, this.site, this.observer !== undefined)(this))
      : form;
  }

  /** Calls a function. `callee` is a function, a symbol that names one, or a lambda list. */
  call(callee: Value, args: Value[]): Value {
    return this.enter(() => {
      const target = this.functionOf(callee);
      const run = this.runner(target, args.length);
      return target.builtin?.runAll ? target.builtin.runAll(this, args) : run(this, ...args);
    });
  }

  location(): SourceLocation {
    return locationOf(this.site);
  }

  /** Whether the code tests the value of the built-in call now running. */
  resultIsTested(): boolean {
    return isTested(this);
  }

  /** Runs `job`, and returns the Lisp error that ends it instead of calling `*error*`. */
  catching<Result>(job: () => Result): Result | LispError {
    this.catchDepth++;
    try {
      return this.enter(job);
    } catch (error) {
      if (error instanceof LispError) return error;
      throw error;
    } finally {
      this.catchDepth--;
    }
  }

  /** Wraps an error for `vl-catch-all-apply` to return. If the code never looks at it, it is reported when the run ends. */
  caught(error: LispError): CaughtError {
    const caught = new CaughtError(error, this.site, this.unexamined);
    if (this.host.report && !this.resultIsTested()) this.unexamined.add(caught);
    return caught;
  }

  /** Stops the run if it is past its deadline. A slow built-in may call this too. */
  poll(site = this.site): void {
    this.site = site;
    this.steps += FUEL - this.fuel;
    this.fuel = FUEL;
    if (this.depth > DEPTH_LIMIT) throw stackFault();
    if (this.mustStop()) throw timeoutFault(this);
  }

  watchLoop(form: Cons, site: Node): LoopWatch {
    return new LoopWatch(this, form, site);
  }

  /** Resolves the function argument of `apply` and the like. `undefinedMessage` is the error for a symbol with none. */
  functionOf(callee: Value, undefinedMessage?: string): LispFunction {
    if (callee instanceof LispFunction) return callee;
    if (isLambdaList(callee)) return this.listFunction(callee, compileForm);
    if (!(callee instanceof Sym)) return this.callable(callee);
    const { value } = this.cell(callee);
    if (value === null) throw this.undefinedError(callee, undefinedMessage);
    return this.callable(value);
  }

  /** Checks that a function takes `count` arguments, and returns the code to call. */
  runner(target: LispFunction, count: number): Run {
    const { builtin } = target;
    if (builtin === undefined) {
      if (count !== target.arity) throw arityError(target, count < target.arity);
      return target.run;
    }
    if (builtin.run && !builtin.countsArguments && (count < builtin.min || count > builtin.max))
      throw arityError(target, count < builtin.min);
    if (builtin.guessed) this.guessed.add(target.name.toLowerCase());
    if (!builtin.repeatable) {
      this.effects++;
      this.fuel -= FUEL_PER_EFFECT;
    }
    return target.run;
  }

  /** Returns a name's original built-in for a direct call, if a call with `count` arguments needs no checks or tracking. */
  unchecked({ initial }: Cell, count: number): Run | undefined {
    const builtin = initial instanceof LispFunction ? initial.builtin : undefined;
    const isPlain = builtin?.repeatable && !builtin.guessed && count >= builtin.min && count <= builtin.max;
    return isPlain ? builtin.run : undefined;
  }

  /** Returns the code to run for a call `(name ...)` with `count` arguments. */
  named(cell: Cell, count: number): Run {
    const { value } = cell;
    if (value instanceof LispFunction) return this.runner(value, count);
    if (value === null) throw this.undefinedError(cell.symbol);
    return this.computed(value, count);
  }

  /** Makes a call whose arguments are evaluated only as the built-in asks for them. Other functions get them as usual. */
  callLazily(cell: Cell, args: (() => Value)[]): Value {
    const run = this.named(cell, args.length);
    const runLazily = cell.value instanceof LispFunction && cell.value.builtin?.runLazily;
    return runLazily ? runLazily(this, args) : run(this, ...args.map((evaluate) => evaluate()));
  }

  /** Returns the code to run for a call whose first item is not a name. */
  computed(head: Value, count: number): Run {
    return this.runner(this.callable(head), count);
  }

  /** Called as an error leaves each function. The first call, with all locals still bound, runs `*error*`. */
  signal(thrown: unknown): unknown {
    if (!(thrown instanceof Error) || traceOf(thrown)) return thrown;
    const error = thrown instanceof RangeError ? limitFault(thrown) : thrown;
    const { site } = this;
    const trace = this.trace(error);
    setTrace(error, trace);
    this.observer?.fail(error);
    const reachesHandler = error instanceof LispError && this.catchDepth === 0 && !this.inErrorHandler;
    if (reachesHandler && !(error instanceof QuietExit) && this.get("*ERROR*") !== null) {
      trace.handled = true;
      this.runErrorHandler(error.message);
    }
    this.failedAt = site;
    return error;
  }

  /** Returns what the variables in scope hold now, printed briefly. */
  variables(): Record<string, string> {
    return variablesInScope(this, this.sites());
  }

  /** Lists the call now running, and then the calls that led to it. */
  private sites(): Node[] {
    const callers = this.callers.slice(Math.max(0, this.depth - TRACE_LIMIT + 1), this.depth).reverse();
    return [this.site, ...callers].filter((site) => site !== OUTSIDE);
  }

  private trace(error: Error): ErrorTrace {
    const stack = this.sites().map((site) => ({ name: functionAround(site), ...locationOf(site) }));
    // A caught error gets no snapshot of the variables, since code may catch thousands and nobody reads them.
    const variables = error instanceof LispError && this.catchDepth > 0 ? {} : this.variables();
    return { ...((error instanceof LispError && error.location) || this.location()), stack, variables, handled: false };
  }

  private runErrorHandler(message: string): void {
    this.inErrorHandler = true;
    if (this.errorModes.at(-1) === "command") this.guessed.add(messages().lisp.localsInHandler);
    try {
      this.call(this.get("*ERROR*"), [message]);
    } catch (error) {
      if (!(error instanceof LispError)) throw error;
      if (error instanceof QuietExit) return;
      this.host.write(error.message);
      const { file, line } = traceOf(error) ?? this.location();
      const finding = {
        message: messages().lisp.handlerFailed(error.message),
        suggestion: error.suggestion,
        file,
        line,
      };
      if (!(error instanceof Quit)) this.host.report?.({ kind: error.kind, severity: "error", ...finding });
    } finally {
      this.inErrorHandler = false;
    }
  }

  /** Runs `job` as Lisp code. Every entry into Lisp passes through here. */
  private enter<Result>(job: () => Result, cost = 1): Result {
    const { site } = this;
    const loops = this.loops.length;
    this.entries += cost;
    try {
      if (this.entries > ENTRY_LIMIT) throw stackFault();
      return job();
    } catch (error) {
      const signalled = this.signal(error);
      this.loops.length = loops;
      throw signalled;
    } finally {
      this.site = site;
      this.entries -= cost;
      if (this.entries === 0) CaughtError.reportAll(this.unexamined, this.host);
    }
  }

  private callable(value: Value): LispFunction {
    if (value instanceof LispFunction) return value;
    if (isDefinitionList(value)) return this.listFunction(value, compileDefinition);
    if (value instanceof Cons && value.car === INNER_QUOTE) return this.callable(this.eval(value));
    throw new LispError(value === null ? "no function definition: nil" : `bad function: ${prin1(value)}`);
  }

  private listFunction(list: Cons, compile: typeof compileForm): LispFunction {
    const made =
      this.listFunctions.get(list) ?? (compile(list, this.site, this.observer !== undefined)(this) as LispFunction);
    this.listFunctions.set(list, made);
    return made;
  }

  private undefinedError(symbol: Sym, message = `no function definition: ${symbol.name}`): Error {
    const builtin = this.catalogue.builtin(symbol.key);
    if (!builtin) return new LispError(message, messages().lisp.nothingDefines(symbol.key), "unknown-function");
    const reason = whyLacking(builtin, this.target);
    if (reason) return new LispFault("version", messages().lisp.targetLacks(this.target.name, symbol.key, reason));
    if (this.isAwaited(symbol)) return new LispError(message, messages().lint.loadActivex);
    return new LispError(message, messages().lisp.hiddenByVariable(symbol.key));
  }
}

function arityError(target: LispFunction, tooFew: boolean): LispError {
  return new LispError(
    `too ${tooFew ? "few" : "many"} arguments`,
    messages().lisp.checkCall(target.name.toLowerCase()),
  );
}

/** Turns JavaScript's errors for a full stack, or an oversized string or array, into Lisp faults. */
function limitFault(error: RangeError): Error {
  if (/call stack/.test(error.message)) return stackFault();
  return /length|size/.test(error.message) ? new LispFault("limit", messages().lisp.grewTooLong) : error;
}
