import type { Namespace } from "../namespace.ts";
import {
  ancestorsOf,
  contains,
  headOf,
  isCondClause,
  type Node,
  nameOf,
  namesBoundBy,
  originOf,
  parameterListOf,
  type SourceText,
} from "../syntax/tree.ts";
import { Cons, LispFunction, Sym } from "../values.ts";
import { mayRead, readsOf } from "./variable-reads.ts";

const TESTS =
  /^(not|null|type|boundp|listp|atom|numberp|vl-consp|vl-symbolp|vl-catch-all-error-.*|[<>/]?=|[<>]|eq|equal)$/;
/** Matches functions that return nil, or a count of zero, when given nil. Testing their result tests their argument. */
const PASSES_ON = /^(c[ad]+r|assoc|last|nth|reverse|length|member|prin[c1t])$/;
const COLLECTS = /^(list|cons|append|reverse|vl-list\*)$/;
/** Matches functions that test each item of a list, or the result of the function that they are given. */
const TESTS_ITEMS = /^(member|vl-(position|some|every|sort.*|remove.*|member-if.*))$/;

/** The part of the runtime that this analysis uses. */
interface Runtime extends Namespace {
  readonly sources: ReadonlyMap<string, SourceText>;
  readonly site: Node;
  readonly callers: readonly Node[];
  readonly depth: number;
}

/** The calls that are running, innermost first. */
interface Frames {
  site: Node;
  outer: Frames | undefined;
}

/** Follows a value from the form that returns it, to see whether the code ever tests it. */
class Flow {
  private readonly followed = new Set<Node>();
  private readonly followedAsItems = new Set<Node>();

  constructor(private readonly runtime: Runtime) {}

  /** Follows the return value of a function that was called at `frames.site`, perhaps by `mapcar` or the like. */
  returned(frames: Frames | undefined, collected: boolean): boolean {
    if (!frames) return false;
    const head = headOf(frames.site);
    return TESTS_ITEMS.test(head) || this.from(frames.site, frames.outer, collected || head === "mapcar");
  }

  /** Follows a form's value. `collected` means that it is now an item of a list, so testing the list does not test it. */
  private from(node: Node, frames: Frames | undefined, collected: boolean): boolean {
    const form = node.parent;
    if (!form) return false;
    const index = form.items.indexOf(node);
    const isLast = index === form.items.length - 1;
    const onward = (next = form): boolean => this.from(next, frames, collected);
    if (isCondClause(form)) return (index === 0 && !collected) || (isLast && onward(form.parent));
    if (parameterListOf(form)) return isLast && this.returned(frames, collected);
    const head = headOf(form);
    switch (head) {
      case "if":
        return index === 1 ? !collected : onward();
      case "while":
        return index === 1 ? !collected : isLast && onward();
      case "and":
      case "or":
        return !collected && (!isLast || onward());
      case "progn":
      case "repeat":
        return isLast && onward();
      case "foreach":
      case "vlax-for":
        return index === 2 ? collected && this.bound(form, nameOf(form.items[1]), frames, false) : isLast && onward();
      case "setq":
        return (isLast && onward()) || this.assigned(node, nameOf(form.items[index - 1]), frames, collected);
      default:
        return this.argument(form, index, frames, collected);
    }
  }

  private argument(call: Node, index: number, frames: Frames | undefined, collected: boolean): boolean {
    const callee = this.calleeOf(call);
    if (callee) {
      const parameter = nameOf(parameterListOf(callee)?.items[index - 1]);
      return this.bound(callee, parameter, { site: call, outer: frames }, collected);
    }
    const head = headOf(call);
    if (collected && (TESTS_ITEMS.test(head) || /^(and|or)$/.test(this.appliedBy(call)))) return true;
    if (TESTS.test(head)) return !collected;
    if (COLLECTS.test(head) && (collected || head !== "reverse")) return this.from(call, frames, true);
    const keepsList = head === "cdr" || head === "length";
    return PASSES_ON.test(head) && this.from(call, frames, collected && keepsList);
  }

  private appliedBy(call: Node): string {
    return headOf(call) === "apply" ? nameOf(call.items[1]?.items[1]) : "";
  }

  /** Finds the `defun` or `lambda` that a call enters. */
  private calleeOf(call: Node): Node | undefined {
    const head = call.items[0];
    if (headOf(head) === "lambda") return head;
    const callee = head?.value instanceof Sym ? this.runtime.get(head.value) : null;
    if (!(callee instanceof LispFunction && callee.definition)) return undefined;
    const { car: parameters, cdr: body } = callee.definition;
    return (originOf(parameters) ?? originOf(body instanceof Cons ? body.car : null))?.parent;
  }

  /** Follows a value through a parameter, or the variable of a loop. */
  private bound(binder: Node, name: string, frames: Frames | undefined, collected: boolean): boolean {
    return readsOf(binder.source, name).some(
      (read) => contains(binder, read) && this.once(read, collected) && this.from(read, frames, collected),
    );
  }

  /** Follows a value through a variable that it is assigned to. */
  private assigned(value: Node, name: string, frames: Frames | undefined, collected: boolean): boolean {
    const binderOf = (node: Node): Node | undefined =>
      [...ancestorsOf(node)].find((outer) => namesBoundBy(outer).includes(name));
    // `places` holds the assignment and the calls that led to it, out to the function that binds the variable.
    const places = new Map([[value, frames]]);
    let binder = binderOf(value);
    for (let frame = frames; frame && !binder; frame = frame.outer) {
      places.set(frame.site, frame.outer);
      binder = binderOf(frame.site);
    }
    const sources = new Set([value.source, ...this.runtime.sources.values()]);
    return [...sources]
      .flatMap((source) => readsOf(source, name))
      .some((read) => {
        const place = mayRead(read, name, [...places.keys()], binder);
        return place && this.once(read, collected) && this.from(read, places.get(place), collected);
      });
  }

  /** Returns true only the first time that a node is followed, so that a cycle ends. */
  private once(node: Node, collected: boolean): boolean {
    const followed = collected ? this.followedAsItems : this.followed;
    return !followed.has(node) && Boolean(followed.add(node));
  }
}

/** Whether the code tests the running call's value: directly, or through a variable, an argument or a return value. */
export function isTested(runtime: Runtime): boolean {
  const { callers } = runtime;
  // Each call site is listed once, so that a recursion leads straight back to the call that began it.
  let frames: Frames | undefined;
  for (const site of new Set(callers.slice(0, runtime.depth))) frames = { site, outer: frames };
  return new Flow(runtime).returned({ site: runtime.site, outer: frames }, false);
}
