import { messages } from "../../base/messages/messages.ts";
import { LispError } from "../errors.ts";
import { locationOf, type Node, originOf } from "../syntax/tree.ts";
import { Cons, Sym, toArray, type Value } from "../values.ts";
import { fastPath, isPure, mayEndPure } from "./fast-paths.ts";
import { isSpecial, type Parameters, parametersOf, type SpecialName, shapeFault } from "./shapes.ts";

/** With more arguments than this, a call gathers them in an array instead of in variables. */
const MOST_DIRECT_ARGUMENTS = 200;

/** A function that emits the JavaScript for one special form. `args` are known to have the right shape. */
export type SpecialForm = (writer: Writer, args: Value[], result: string, form: Cons) => void;

/**
 * Writes the JavaScript for one form. Nothing of the user's text enters it but integers: names, strings and lists are
 * reached through `constants` and `symbols`. In the code, `rt` is the runtime.
 */
export class Writer {
  readonly constants: unknown[] = [];
  readonly symbols: Sym[] = [];
  /** Declarations of what the generated code looks up once, when it is linked to a runtime. */
  readonly declarations = new Set<string>();
  private lines: string[] = [];
  private liveTemporaries = 0;
  private mostTemporaries = 0;
  private labels = 0;
  /** Set while `withShortcut` emits code: the JavaScript for each parameter, and the statement that abandons the shortcut. */
  private shortcut: { variables: Map<Sym, string>; giveUp: string } | undefined;

  constructor(
    private readonly specialForms: Readonly<Record<SpecialName, SpecialForm>>,
    /** The form being compiled, or the nearest one around it that has a place in a file. */
    private node: Node,
    /** Whether integers go directly into the code. They do not for a form built at run time, so that similar forms can share code. */
    private readonly inlinesIntegers: boolean,
    /** Whether the generated code reports to the runtime's observer (the debugger). */
    private readonly isObserved: boolean,
  ) {}

  emit(line: string): void {
    this.lines.push(line);
  }

  constant(value: unknown): string {
    const index = this.constants.push(value) - 1;
    return this.declare(`k${index}`, `constants[${index}]`);
  }

  site(): string {
    return this.constant(this.node);
  }

  cell(symbol: Sym): string {
    if (!this.symbols.includes(symbol)) this.symbols.push(symbol);
    const index = this.symbols.indexOf(symbol);
    return this.declare(`c${index}`, `rt.cell(symbols[${index}])`);
  }

  /** Returns the name of a JavaScript variable that is reserved until the current form is compiled. */
  temporary(): string {
    this.mostTemporaries = Math.max(this.mostTemporaries, this.liveTemporaries + 1);
    return `t${this.liveTemporaries++}`;
  }

  label(): string {
    return `b${this.labels++}`;
  }

  /** Emits code that records that a branch ran. The branch is identified by item `index` of its form. */
  cover(form: Value, index: number): void {
    const node = originOf(form)?.items[index];
    if (node) this.emit(`if(hits)hits.add(${this.constant(node)});`);
  }

  literal(value: Value): string {
    if (value === null) return "null";
    return typeof value === "number" && this.inlinesIntegers ? `(${value})` : this.constant(value);
  }

  /** Emits code that evaluates a form, and returns a JavaScript expression for its value. */
  operand(form: Value): string {
    if (!(form instanceof Cons || form instanceof Sym)) return this.literal(form);
    const temporary = this.temporary();
    this.form(form, temporary);
    return temporary;
  }

  /** Emits code that evaluates a form into the variable `result`, which it may also use for scratch. */
  form(form: Value, result: string): void {
    if (!(form instanceof Cons)) {
      this.emit(`${result}=${form instanceof Sym ? this.variable(form) : this.literal(form)};`);
      return;
    }
    if (this.shortcut && !isPure(form, this.shortcut.variables)) {
      this.emit(this.shortcut.giveUp);
      return;
    }
    const { node, liveTemporaries } = this;
    this.node = originOf(form) ?? node;
    const fault = shapeFault(form);
    if (fault) throw this.syntaxError(fault);
    if (this.isObserved && originOf(form)) this.emit(`rt.observer.step(${this.site()});`);
    const name = form.car instanceof Sym ? form.car.key : "";
    if (isSpecial(name)) this.specialForms[name](this, toArray(form.cdr), result, form);
    else this.call(form.car, toArray(form.cdr), result);
    this.node = node;
    this.liveTemporaries = liveTemporaries;
  }

  body(forms: readonly Value[], result: string): void {
    if (forms.length === 0) this.emit(`${result}=null;`);
    for (const form of forms) this.form(form, result);
  }

  /** Emits code that binds `symbols` to new values while `write`'s code runs. `*error*` is called before they are restored. */
  binding(symbols: readonly Sym[], values: readonly string[], write: () => void, afterwards = "", name?: string): void {
    if (this.isObserved)
      this.emit(`rt.observer.bind(${this.constant(symbols)},${this.site()},${this.constant(name)});`);
    const restore = symbols.map((symbol, index) => {
      const cell = this.cell(symbol);
      const saved = this.temporary();
      this.emit(`${saved}=${cell}.value;${cell}.value=${values[index] ?? "null"};`);
      return `${cell}.value=${saved};`;
    });
    if (this.isObserved) restore.push("rt.observer.unbind();");
    this.emit("try{");
    write();
    this.emit(`}catch(error){throw rt.signal(error)}finally{${restore.join("")}${afterwards}}`);
  }

  /** Returns a JavaScript expression that makes a function from `(parameters . body)`. */
  lambda(name: string, definition: Cons, whole: Value): string {
    const names = parametersOf(definition.car);
    if (!names) throw this.syntaxError(messages().lisp.lambdaUsage);
    const args = names.parameters.map((_, index) => `a${index}`);
    const ordinary = this.javascriptFunction(args, (result) => {
      this.emit("const caller=rt.site,depth=rt.depth++;rt.callers[depth]=caller;");
      const write = (): void => {
        this.emit("if(--rt.fuel<0||depth>=DEPTH_LIMIT)rt.poll(caller);");
        this.cover(whole, 0);
        this.body(toArray(definition.cdr), result);
      };
      this.binding([...names.parameters, ...names.locals], args, write, "rt.depth=depth;rt.site=caller;", name);
    });
    const code = this.isObserved ? ordinary : this.withShortcut(ordinary, names, definition, whole);
    return `new LispFunction(${this.constant(name)},${args.length},${code},undefined,${this.constant(definition)})`;
  }

  javascriptFunction(args: readonly string[], write: (result: string) => void): string {
    const { lines, liveTemporaries, mostTemporaries } = this;
    Object.assign(this, { lines: [], liveTemporaries: 0, mostTemporaries: 0 });
    const result = this.temporary();
    write(result);
    const temporaries = Array.from({ length: this.mostTemporaries }, (_, index) => `t${index}`);
    const code = `function(${["_", ...args]}){let ${temporaries};\n${this.lines.join("\n")}\nreturn ${result}}`;
    Object.assign(this, { lines, liveTemporaries, mostTemporaries });
    return code;
  }

  /**
   * Adds a fast version of a function that skips binding its parameters. Most lambdas, and the last step of a recursion, only
   * compute with their arguments, so nothing can see whether these are bound. At the first step that could fail or have an
   * effect, the shortcut gives up and the ordinary code starts from the beginning. It is a separate function, since V8 inlines
   * only small ones.
   */
  private withShortcut(ordinary: string, { parameters, locals }: Parameters, definition: Cons, whole: Value): string {
    const variables = new Map(parameters.map((symbol, index) => [symbol, `a${index}`]));
    const [form = null, ...more] = toArray(definition.cdr);
    if (locals.length > 0 || more.length > 0 || !mayEndPure(form, variables)) return ordinary;
    const [args, label] = [[...variables.values()], this.label()];
    return this.javascriptFunction(args, (result) => {
      this.shortcut = { variables, giveUp: `break ${label};` };
      this.emit(`${label}:{`);
      this.cover(whole, 0);
      this.form(form, result);
      this.emit(`return ${result}}${result}=${this.declare(`${label}_`, ordinary)}(${["rt", ...args]});`);
      this.shortcut = undefined;
    });
  }

  private variable(symbol: Sym): string {
    return this.shortcut?.variables.get(symbol) ?? `${this.cell(symbol)}.value`;
  }

  private declare(name: string, value: string): string {
    this.declarations.add(`${name}=${value}`);
    return name;
  }

  private call(head: Value, forms: readonly Value[], result: string): void {
    const cell = head instanceof Sym ? this.cell(head) : undefined;
    const callee = cell ? `rt.named(${cell},${forms.length})` : `rt.computed(${this.operand(head)},${forms.length})`;
    const enter = `rt.site=${this.site()};`;
    if (head instanceof Sym && head.key === "command") {
      const evaluate = (form: Value): string =>
        this.javascriptFunction([], (value) => {
          this.form(form, value);
          this.emit(enter);
        });
      this.emit(`${enter}${result}=rt.callLazily(${cell},[${forms.map(evaluate)}]);`);
      return;
    }
    if (forms.length > MOST_DIRECT_ARGUMENTS) {
      const args = this.temporary();
      this.emit(`${args}=[];`);
      for (const form of forms) {
        this.form(form, result);
        this.emit(`${args}.push(${result});`);
      }
      this.emit(`${enter}${result}=${callee}(rt,...${args});`);
      return;
    }
    const args = forms.map((form) => this.operand(form));
    const invoke = (code: string): string => `${enter}${result}=(${code})(${["rt", ...args]});`;
    if (!(head instanceof Sym)) {
      this.emit(invoke(callee));
      return;
    }
    const unchecked = this.declare(`${cell}_${args.length}`, `rt.unchecked(${cell},${args.length})`);
    const isBuiltin = `${cell}.value===${this.declare(`${unchecked}_`, `${unchecked}&&${cell}.initial`)}`;
    const fast = fastPath(head.key, args);
    const fitsUserFunction = `${cell}.value instanceof LispFunction&&${cell}.value.arity===${args.length}`;
    if (fast)
      this.emit(`if(!(${isBuiltin})||(${result}=${fast})===undefined){${this.shortcut?.giveUp ?? invoke(callee)}}`);
    else this.emit(invoke(`${unchecked}&&${isBuiltin}?${unchecked}:${fitsUserFunction}?${cell}.value.run:${callee}`));
  }

  private syntaxError(usage: string): LispError {
    const error = new LispError("syntax error", usage, "syntax");
    error.location = locationOf(this.node);
    return error;
  }
}
