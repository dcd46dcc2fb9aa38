import type { SourceLocation } from "../../base/findings.ts";
import { parseSource } from "../syntax/reader.ts";
import { codeIn, functionAround, headOf, locationOf, type Node } from "../syntax/tree.ts";

export interface Branch extends SourceLocation {
  /** The kind of branch. `skip` is an `if` with no else part whose test was nil. */
  kind: "function" | "then" | "else" | "skip" | "clause" | "loop";
  /** The name of the function that holds the branch. */
  name: string;
  taken: boolean;
}

/** Lists a form's branches. Each is identified by one item of the form, the same one that compiled code records. */
function branchesOf(form: Node): [Node | undefined, Branch["kind"]][] {
  const [head, , then, otherwise] = form.items;
  switch (headOf(form)) {
    case "if":
      return [[then, "then"], otherwise ? [otherwise, "else"] : [head, "skip"]];
    case "cond":
      return form.items.slice(1).map((clause) => [clause, "clause"]);
    case "defun":
    case "defun-q":
    case "lambda":
      return [[head, "function"]];
    case "while":
    case "repeat":
    case "foreach":
    case "vlax-for":
      return [[head, "loop"]];
    default:
      return [];
  }
}

/** Records which branches of Lisp code have run, in all the runtimes that share it. */
export class Coverage {
  readonly hits = new Set<Node>();

  /** Lists every branch of a text that was loaded under the name `file`, in line order. */
  branches(text: string, file: string): Branch[] {
    const hits = [...this.hits].filter(({ source }) => source.file === file && source.text === text);
    const taken = new Set(hits.map((node) => node.start));
    return codeIn(parseSource(text, file).forms)
      .flatMap(branchesOf)
      .flatMap(([node, kind]) =>
        node ? [{ ...locationOf(node), kind, name: functionAround(node), taken: taken.has(node.start) }] : [],
      )
      .sort((a, b) => a.line - b.line);
  }
}
