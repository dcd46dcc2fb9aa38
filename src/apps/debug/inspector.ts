import { basename, isAbsolute } from "node:path";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { VlaObject } from "../../autocad/activex/com/com.ts";
import { dispatch } from "../../autocad/activex/com/dispatch.ts";
import { SafeArray, unwrap } from "../../autocad/activex/com/variant.ts";
import { callBuiltin } from "../../autocad/builtin.ts";
import { Ename, Pickset } from "../../autocad/objects.ts";
import { CadproofError, orUndefined } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { briefly } from "../../lisp/analysis/variables-in-scope.ts";
import type { Cell } from "../../lisp/namespace.ts";
import type { Node } from "../../lisp/syntax/tree.ts";
import { Cons, LispFunction, LispObject, list, tailOf, toArray, type Value } from "../../lisp/values.ts";
import type { Execution, Moment } from "./execution.ts";

type Child = readonly [name: string, value: Value];

/** A node that the editor can expand in its variables view. Only a scope has a `frame`, and variables that can be set. */
interface Container {
  children(): Child[];
  frame?: number;
}

/** A list longer than this is shown by position and not by key, so that the editor can page through it. */
const LONGEST_BY_KEY = 1000;

function positionOf({ source, start, line }: Node): { line: number; column: number } {
  const lineStart = Math.max(source.text.lastIndexOf("\n", start), source.text.lastIndexOf("\r", start)) + 1;
  return { line, column: start < 0 ? 1 : start - lineStart + 1 };
}

const numbered = (items: readonly Value[]): Child[] => items.map((item, index) => [`[${index}]`, item]);

/** Lists a Lisp list's items for the variables view. An association list is shown by its keys. */
function itemsOf(value: Cons): Child[] {
  const items = toArray(value);
  const isKeyed = (item: Value): item is Cons =>
    item instanceof Cons && (typeof item.car === "number" || typeof item.car === "string");
  if (items.length <= LONGEST_BY_KEY && items.every(isKeyed) && items.some((item) => tailOf(item) !== null))
    return items.map(({ car, cdr }) => [briefly(car), cdr]);
  return [...numbered(items), ...(tailOf(value) === null ? [] : [[".", tailOf(value)] as const])];
}

/** Presents a stopped run's stack and variables to the editor. Its reference numbers are valid until the run goes on. */
export class Inspector {
  private readonly containers: Container[] = [];

  constructor(
    private readonly execution: Execution,
    private readonly moment: Moment,
  ) {}

  /** Lists the stack frames, innermost first. A frame's id is its position from the outermost, plus one. */
  frames(): DebugProtocol.StackFrame[] {
    const { frames, top } = this.execution.stack;
    const shown = frames.map((frame, index): DebugProtocol.StackFrame => {
      const site = frame === top ? this.moment.site : frame.site;
      const path = site?.source.file ?? "";
      const name = frame.name.toLowerCase() || messages().editor.topLevel;
      if (!site || !isAbsolute(path)) return { id: index + 1, name, line: 0, column: 0, presentationHint: "subtle" };
      return { id: index + 1, name, source: { name: basename(path), path }, ...positionOf(site) };
    });
    return shown.reverse();
  }

  /** Returns the index of the frame with this id, or of the innermost if the editor names none. */
  frameOf(id: number | undefined): number {
    const count = this.execution.stack.frames.length;
    return id !== undefined && id >= 1 && id <= count ? id - 1 : count - 1;
  }

  scopes(frame: number): DebugProtocol.Scope[] {
    const { stack, runtime } = this.execution;
    const words = messages().editor.scopes;
    const boundIn = (from: number, to: number): Cell[] =>
      stack.frames.slice(from, to).flatMap(({ groups }) => groups.flat().map(({ cell }) => cell));
    const locals = new Set(boundIn(frame, frame + 1));
    const inherited = new Set(boundIn(0, frame).filter((cell) => !locals.has(cell)));
    const isGlobal = (cell: Cell): boolean =>
      cell.value !== cell.initial && !(cell.value instanceof LispFunction) && !locals.has(cell) && !inherited.has(cell);
    const scope = (name: string, cells: () => Cell[]): DebugProtocol.Scope => {
      const children = (): Child[] =>
        stack.within(frame, () => cells().map(({ symbol, value }) => [symbol.key, value]));
      return { name, variablesReference: this.containers.push({ children, frame }), expensive: false };
    };
    return [
      { ...scope(words.locals, () => [...locals]), presentationHint: "locals" },
      ...(inherited.size > 0 ? [scope(words.inherited, () => [...inherited])] : []),
      scope(words.globals, () => [...runtime.cells.values()].filter(isGlobal)),
    ];
  }

  variables(wanted: DebugProtocol.VariablesArguments): DebugProtocol.Variable[] {
    const { variablesReference, filter, start = 0, count } = wanted;
    const children = this.containers[variablesReference - 1]?.children() ?? [];
    if (filter === "named" && children[0]?.[0] === "[0]") return [];
    return children
      .slice(start, count ? start + count : undefined)
      .map(([name, value]) => ({ name, ...this.describe(value) }));
  }

  /** Returns the frame of a scope reference. Any other reference is to part of a value, which cannot be set. */
  frameOfScope(reference: number): number | undefined {
    return this.containers[reference - 1]?.frame;
  }

  describe(value: Value): Pick<DebugProtocol.Variable, "value" | "variablesReference" | "indexedVariables"> {
    const inner = unwrap(value);
    const children = this.childrenOf(inner);
    const size = inner instanceof Pickset ? inner.handles.length : inner instanceof Cons ? toArray(inner).length : 0;
    return {
      value: [briefly(value), this.remarkOn(inner)].filter(Boolean).join(" "),
      variablesReference: children ? this.containers.push({ children }) : 0,
      indexedVariables: size > LONGEST_BY_KEY ? size : undefined,
    };
  }

  private remarkOn(value: Value): string {
    const words = messages().editor;
    if (value instanceof Pickset) return words.entities(value.handles.length);
    if (!(value instanceof Ename)) return "";
    const record = this.execution.session.drawing.recordEvenIfErased(value.handle);
    return record?.erased ? words.erased(record.type) : (record?.type ?? "");
  }

  private childrenOf(value: Value): (() => Child[]) | undefined {
    if (value instanceof Cons) return () => itemsOf(value);
    if (!(value instanceof LispObject)) return undefined;
    if (value instanceof Pickset) return () => numbered(value.handles.map((handle) => new Ename(handle)));
    if (value instanceof SafeArray) return () => numbered(value.items);
    const { session } = this.execution;
    if (value instanceof Ename) {
      return () => {
        const groups = this.read(() => callBuiltin(session, "entget", value, list("*")));
        return groups instanceof Cons ? itemsOf(groups) : [];
      };
    }
    if (!(value instanceof VlaObject)) return undefined;
    return () =>
      Object.entries(value.com.members).flatMap(([name, { get }]): Child[] => {
        const property =
          get?.readers.length === 0 ? this.read(() => dispatch(session, value, name, "get", [])) : undefined;
        return property === undefined ? [] : [[name, property]];
      });
  }

  /** Reads a value without side effects. Returns undefined if that fails, as for a property that does not apply. */
  private read(job: () => Value): Value | undefined {
    return orUndefined(() => this.execution.beside(this.frameOf(undefined), false, job), CadproofError);
  }
}
