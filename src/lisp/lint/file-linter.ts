import { Unsupported } from "../../base/errors.ts";
import type { Finding, FindingKind } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Target } from "../../base/target.ts";
import type { Builtin } from "../builtins.ts";
import { type Catalogue, whyLacking } from "../catalogue.ts";
import { isSpecial, parametersOf, shapeFault } from "../compiler/shapes.ts";
import { isExtension } from "../namespace.ts";
import type { ParsedSource } from "../syntax/reader.ts";
import { tokensOf } from "../syntax/tokens.ts";
import {
  ancestorsOf,
  evaluatedParts,
  headOf,
  isDefinition,
  type Node,
  nameOf,
  namesBoundBy,
  parameterListOf,
  targetsOf,
  textOf,
} from "../syntax/tree.ts";
import { Cons, Sym, type Value } from "../values.ts";
import { dialectWay, foreignSyntax } from "./dialect.ts";
import { commandsInHandlers, refusesCommandInHandler } from "./handlers.ts";
import { allNodes, type Program, quotedName } from "./program.ts";
import { risksIn } from "./unsafe.ts";

export interface LintOptions {
  catalogue: Catalogue;
  target: Target;
  /** Names that are defined outside the files being linted. */
  known?: Iterable<string>;
}

const FIRST_LT_WITH_LISP = 2024;

/** For each built-in that takes a function, which argument that is. */
const FUNCTION_ARGUMENT: readonly [RegExp, number][] = [
  [/^(apply|mapcar|vl-catch-all-apply|vl-some|vl-every|vl-(remove|member)-if(-not)?)$/, 1],
  [/^(vl-sort|vl-sort-i|vlax-map-collection)$/, 2],
];

/** Returns the value of a literal or a quoted form, or undefined for anything that has to be computed. */
function literalOf(node: Node): Value | undefined {
  if (headOf(node) === "quote") return node.items[1]?.value;
  return node.value instanceof Cons || node.value instanceof Sym ? undefined : node.value;
}

function isQuotedData(node: Node): boolean {
  return headOf(node) === "quote" && evaluatedParts(node).length === 0;
}

function isBoundAt(node: Node, name: string): boolean {
  return [...ancestorsOf(node)].some((outer) => namesBoundBy(outer).includes(name));
}

export class FileLinter {
  private readonly found = new Map<string, Finding>();
  /** For each function, the variables that it sets without declaring them local, with the first assignment of each. */
  readonly leaks = new Map<Node, Map<string, Node>>();
  /** The form or word that each finding is about, for an editor to underline. */
  readonly nodes = new Map<Finding, Node>();
  firstActivexCall: Node | undefined;

  constructor(
    private readonly source: ParsedSource,
    private readonly program: Program,
    private readonly options: LintOptions,
  ) {}

  findings(forms: readonly Node[] = this.source.forms): Finding[] {
    this.checkText();
    for (const form of forms) {
      for (const node of allNodes([form])) this.checkWord(node);
      this.checkForm(form);
      for (const [node, risk] of risksIn(form, this.options.catalogue)) {
        this.warn("unsafe", node, messages().lint.sentence(risk), messages().lint.isItNeeded);
      }
    }
    this.checkActivexIsLoaded();
    this.checkErrorHandlers();
    for (const [definition, variables] of this.leaks) {
      const [names, name] = [[...variables.keys()].join(" "), nameOf(definition.items[1])];
      const suggestion = messages().lint.declareLocals;
      const place = [...variables.values()][0] ?? definition;
      this.warn("state-leak", place, messages().lint.leavesGlobals(name, names), suggestion);
    }
    return [...this.found.values()].sort((a, b) => Number(a.line) - Number(b.line));
  }

  private report(
    isCertain: boolean,
    kind: FindingKind,
    at: Node | { line: number },
    message: string,
    suggestion: string,
  ): void {
    const severity = isCertain ? "error" : "warning";
    const { line } = at;
    const finding: Finding = { kind, severity, message, suggestion, file: this.source.file, line };
    this.found.set(`${line} ${message}`, finding);
    if ("items" in at) this.nodes.set(finding, at);
  }

  private error(kind: FindingKind, at: Node | { line: number }, message: string, suggestion: string): void {
    this.report(true, kind, at, message, suggestion);
  }

  private warn(kind: FindingKind, at: Node | { line: number }, message: string, suggestion: string): void {
    this.report(false, kind, at, message, suggestion);
  }

  private checkText(): void {
    const { fault, text } = this.source;
    const { target } = this.options;
    if (target.product === "autocad-lt" && target.year < FIRST_LT_WITH_LISP) {
      const suggestion = messages().lint.ltHasLispFrom(FIRST_LT_WITH_LISP);
      this.error("version", { line: 1 }, messages().lint.noLisp(target.name), suggestion);
    }
    // Tokenising is skipped unless the text has a | or a Ctrl-Z, since the token checks look only for those.
    const hasMarks = text.includes("|") || text.includes("\u001a");
    const tokens = hasMarks ? [...tokensOf(text)] : [];
    for (const token of tokens) {
      if (token.kind !== "word" || !text.startsWith("#|", token.start)) continue;
      this.error("dialect", token, ...messages().lint.blockComment);
    }
    if (fault) {
      this.error("syntax", fault, fault.message, fault.suggestion);
      return;
    }
    const last = tokens.at(-1);
    if (last?.kind === "unclosed") {
      this.warn("syntax", last, ...messages().lint.unclosedComment);
    } else if (hasMarks && /[^\0- ]/.test(text.slice(last?.end ?? 1))) {
      const message = messages().lint.controlZ;
      this.warn("syntax", last ?? { line: 1 }, message, messages().lint.deleteCharacter);
    }
  }

  /** Warns of ActiveX calls with no `vl-load-com`. It is not an error, since a file that is not being linted may call that. */
  private checkActivexIsLoaded(): void {
    const { firstActivexCall, program, options } = this;
    if (!firstActivexCall || program.loadsActivex || program.isOpen) return;
    if (!options.target.product.startsWith("autocad")) return;
    const message = messages().lint.activexNotLoaded;
    this.warn("fragile", firstActivexCall, message, messages().lint.loadActivex);
  }

  private checkErrorHandlers(): void {
    if (!refusesCommandInHandler(this.options.target)) return;
    for (const call of commandsInHandlers(this.source, this.program)) {
      const message = messages().lint.commandInHandler;
      const suggestion = messages().lint.useCommandS;
      this.report(!this.program.isOpen, "version", call, message, suggestion);
    }
  }

  private checkWord(node: Node): void {
    if (!nameOf(node)) return;
    const word = textOf(node);
    if (/^[+-]\.\d/.test(word)) {
      this.error("syntax", node, ...messages().lint.readAsSymbol(word, word.charAt(0)));
    } else if (word.includes(".")) {
      this.warn("fragile", node, ...messages().lint.dotEndsName(word, nameOf(node)));
    }
    const next = this.source.text[node.end] ?? "";
    const way = foreignSyntax(nameOf(node), next);
    if (way && ![...ancestorsOf(node)].some(isQuotedData)) {
      this.error("dialect", node, messages().lint.commonLisp(word, next === "'" ? next : ""), way);
    }
  }

  private checkForm(form: Node): void {
    if (!(form.value instanceof Cons)) return;
    const head = headOf(form);
    const way = this.isDefined(head) ? undefined : dialectWay(head);
    if (way) {
      // The arguments of a form from another Lisp dialect follow its rules, so they are not linted.
      this.report(!this.program.isOpen, "dialect", form, messages().lint.notAutolisp(head), way);
      return;
    }
    const first = textOf(form.items[0] ?? form);
    const usage = shapeFault(form.value);
    if (usage) this.error("syntax", form, messages().lint.syntaxError(first.replace(/\n.*/s, "")), usage);
    if (head) this.checkName(form, head, isSpecial(head) ? undefined : form.items.slice(1));
    else if (!usage && !(form.value.car instanceof Cons)) {
      const message = messages().lint.badFunction(first);
      this.error("error", form, message, messages().lint.quoteData);
    }
    if (head === "setq") for (const target of targetsOf(form)) this.checkAssignment(target);
    this.checkDefinition(form);
    const passed = form.items[FUNCTION_ARGUMENT.find(([takers]) => takers.test(head))?.[1] ?? -1];
    if (passed && quotedName(passed)) this.checkName(passed, quotedName(passed));
    for (const part of evaluatedParts(form)) this.checkForm(part);
  }

  private isDefined(name: string): boolean {
    return this.program.defines(name) || this.options.catalogue.builtin(name) !== undefined;
  }

  /** Checks the name of a function that is called with `args`, or passed to another function. */
  private checkName(at: Node, name: string, args?: Node[]): void {
    const { program } = this;
    const builtin = this.options.catalogue.builtin(name);
    const definitions = [...(program.definitions.get(name) ?? [])];
    if (builtin && definitions.length === 0 && !program.globals.has(name)) {
      if (!isBoundAt(at, name)) this.checkBuiltin(at, name, builtin, args);
      else {
        const message = messages().lint.localHidesBuiltin(name);
        this.warn("fragile", at, message, messages().lint.renameVariable);
      }
    } else if (!this.isDefined(name)) {
      const nearest = program.nearest(name, this.options.catalogue);
      const suggestion = nearest ? messages().lint.didYouMean(nearest) : messages().lint.defineIt;
      const isCertain = !program.isOpen && !program.probed.has(name);
      this.report(isCertain, "unknown-function", at, messages().lint.undefinedFunction(name.toUpperCase()), suggestion);
    } else if (args && !builtin && !this.mayHoldAnother(at, name)) {
      const counts = definitions.map((each) => parametersOf(parameterListOf(each)?.value)?.parameters.length);
      const [count] = counts;
      // A wrong number of arguments is not a certain error if the function is in another file and unseen code could redefine it.
      const isCertain = !program.isOpen || definitions.some(({ source }) => source === this.source);
      if (count !== undefined && counts.every((other) => other === count))
        this.checkCount(at, name, count, count, isCertain);
    }
  }

  /** Whether a name may hold something other than the `defun`s of that name. */
  private mayHoldAnother(at: Node, name: string): boolean {
    const binder = [...ancestorsOf(at)].find((outer) => namesBoundBy(outer).includes(name));
    const definitions = [...(this.program.definitions.get(name) ?? [])];
    if (!binder) return this.program.variables.has(name);
    return !definitions.some((definition) => definition.parent === binder);
  }

  private checkBuiltin(at: Node, name: string, builtin: Builtin, args: Node[] | undefined): void {
    const { target } = this.options;
    const hasEncoding = name === "open" && args?.length === 3 && !target.unicode;
    const lacking = hasEncoding ? messages().lint.encodingArgument : whyLacking(builtin, target);
    if (lacking) {
      const message = messages().lint.notOnTarget(name, target.name, lacking);
      this.report(!this.program.probed.has(name), "version", at, message, messages().lint.useAnotherWay);
      return;
    }
    if (isExtension(name)) this.firstActivexCall ??= at;
    const feature = builtin.run ? args && builtin.unsupportedUse?.(args.map(literalOf)) : name;
    if (feature) {
      const { message, suggestion } = new Unsupported(feature);
      this.error("unsupported", at, message, suggestion);
    } else if (args) this.checkCount(at, name, builtin.min, builtin.max);
  }

  private checkCount(call: Node, name: string, min: number, max: number, isCertain = true): void {
    const count = call.items.length - 1;
    const isForeign = call.items.some((item) => foreignSyntax(nameOf(item), this.source.text[item.end] ?? ""));
    if ((count >= min && count <= max) || isForeign) return;
    const message = messages().lint.argumentCount(name, min, max, count);
    this.report(isCertain, "error", call, message, messages().lint.checkArguments);
  }

  private checkRedefinition(target: Node, name: string): boolean {
    const { catalogue } = this.options;
    const isBuiltIn = catalogue.builtin(name)?.run !== undefined || catalogue.constant(name) !== undefined;
    if (isBuiltIn) {
      this.warn("fragile", target, ...messages().lint.redefinesBuiltin(name));
    }
    return isBuiltIn;
  }

  private checkAssignment(target: Node): void {
    const name = nameOf(target);
    if (!name || isBoundAt(target, name)) return;
    const definition = [...ancestorsOf(target)].find(isDefinition);
    if (definition && this.program.inherits(definition, name)) return;
    if (this.checkRedefinition(target, name) || !definition) return;
    if (/^\*.+\*$/.test(name) || this.program.globals.has(name)) return;
    const variables = this.leaks.get(definition) ?? new Map<string, Node>();
    this.leaks.set(definition, variables.set(name, variables.get(name) ?? target));
  }

  private checkDefinition(form: Node): void {
    const name = isDefinition(form) ? nameOf(form.items[1]) : "";
    if (name && !isBoundAt(form, name)) this.checkRedefinition(form, name);
    for (const parameter of parameterListOf(form)?.items ?? []) {
      if (!/^\/.|.\/$/.test(nameOf(parameter))) continue;
      const message = messages().lint.readAsArgument(textOf(parameter));
      this.warn("fragile", parameter, message, messages().lint.spaceAroundSlash);
    }
  }
}
