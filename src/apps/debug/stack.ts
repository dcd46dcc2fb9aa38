import type { Cell } from "../../lisp/namespace.ts";
import type { Node, SourceText } from "../../lisp/syntax/tree.ts";
import type { Value } from "../../lisp/values.ts";

/** A variable that a function or a loop has bound, and the outer value that the binding hides. */
export interface Binding {
  readonly cell: Cell;
  hidden: Value;
}

export interface Frame {
  /** The function's name. It is empty at the top level. */
  readonly name: string;
  /** The file that the frame's code is in. A form from any other file is being run by `load` or `eval`. */
  home: SourceText | undefined;
  /** Where the editor shows this frame: the form that it last began, or the call that it is waiting for. */
  site: Node | undefined;
  /** The form that the frame last began. */
  last: Node | undefined;
  /** The frame's bindings: the function's own, and then those of each loop that is running in it. */
  readonly groups: Binding[][];
}

function swap(binding: Binding): void {
  [binding.cell.value, binding.hidden] = [binding.hidden, binding.cell.value];
}

/**
 * The debugger's call stack: the running functions, outermost first. It also records the outer values that their variables hide,
 * which the runtime does not expose.
 */
export class Stack {
  readonly frames: Frame[] = [];
  top: Frame = { name: "", home: undefined, site: undefined, last: undefined, groups: [[]] };

  constructor() {
    this.frames.push(this.top);
  }

  /** Records that a function (if `name` is given) or a loop has bound variables. */
  bind(cells: readonly Cell[], owner: Node, caller: Node, name?: string): void {
    if (name !== undefined) {
      if (caller.line > 0) this.top.site = caller;
      this.top = { name, home: owner.source, site: owner, last: undefined, groups: [] };
      this.frames.push(this.top);
    }
    this.top.groups.push(cells.map((cell) => ({ cell, hidden: cell.value })));
  }

  unbind(): void {
    this.top.groups.pop();
    if (this.top.groups.length > 0) return;
    this.frames.pop();
    this.top = this.frames.at(-1) ?? this.top;
  }

  /** Runs `job` with every variable as one frame sees it. Values that it sets stay set in that frame. */
  within<Result>(index: number, job: () => Result): Result {
    const inner = this.frames.slice(index + 1).flatMap(({ groups }) => groups.flat());
    inner.toReversed().forEach(swap);
    try {
      return job();
    } finally {
      inner.forEach(swap);
    }
  }
}
