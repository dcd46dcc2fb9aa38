// Screens users' code for risks before it is sent to a real CAD program, which has no sandbox.

import { catalogue } from "../../autocad/catalogue.ts";
import { CadproofError, Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { SYSTEM_VARIABLES } from "../../drawing/variables/system.ts";
import { allNodes } from "../../lisp/lint/program.ts";
import { risksIn } from "../../lisp/lint/unsafe.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { tokensOf } from "../../lisp/syntax/tokens.ts";
import { headOf, type Node, nameOf, type SourceText } from "../../lisp/syntax/tree.ts";
import type { Host } from "./host.ts";
import { formsOf } from "./source.ts";

/** A function that asks the user to accept the risks, each given as "file:line: what". */
export type Confirm = (risks: string[]) => boolean | Promise<boolean>;

const SECURITY_SETTINGS = /^[_.']*(secureload|trustedpaths)$/i;
const SHOWN = 5;

const nodesOf = (sources: readonly SourceText[]): Node[] => [...allNodes(sources.flatMap(formsOf))];
const placeOf = ({ source, line }: Node): string => `${source.file}:${line}`;

/** Converts a script, line for line, to AutoLISP for screening. Each typed word is treated as a possible command. */
export function scriptAsLisp({ file, text }: SourceText): SourceText {
  let lisp = "";
  for (let rest = text; rest; ) {
    let length = /^(;.*|\s+|\S+)/.exec(rest)![0].length;
    if (rest.startsWith("(")) {
      let depth = 0;
      for (const { kind, end } of tokensOf(rest)) {
        depth += kind === "open" ? 1 : kind === "close" ? -1 : 0;
        length = end;
        if (depth === 0) break;
      }
    }
    const piece = rest.slice(0, length);
    lisp += /^[\s;(]/.test(piece) ? piece : `(command ${JSON.stringify(piece)})`;
    rest = rest.slice(length);
  }
  return { file, text: lisp };
}

/** Lists the system variables that the code names, and could leave altered. */
export function variablesNamed(sources: readonly SourceText[]): string[] {
  const names = nodesOf(sources).map((node) => (typeof node.value === "string" ? node.value : nameOf(node)));
  return [...new Set(names.map((name) => name.replace(/^[_.']+/, "").toUpperCase()))].filter((name) => {
    const spec = SYSTEM_VARIABLES.get(name);
    return spec && !spec.readOnly && !spec.bookkeeping;
  });
}

/** Throws `unsupported` if the text names a function that the program is known to lack. */
export async function requireFunctions(host: Host, sources: readonly SourceText[]): Promise<void> {
  const lacking = await host.lacking?.();
  const forms = sources.flatMap(({ text, file }) => parseSource(text, file).forms);
  const nodes = [...allNodes(forms)];
  const defined = new Set(nodes.filter((node) => headOf(node) === "defun").map((node) => nameOf(node.items[1])));
  const used = nodes.find((node) => lacking?.test(nameOf(node)) && !defined.has(nameOf(node)));
  if (!used) return;
  throw new Unsupported(messages().hosts.consoleLacks(nameOf(used), placeOf(used)), messages().hosts.useLiveOrEntget);
}

export function risksOf(sources: readonly SourceText[]): string[] {
  const forms = sources.flatMap(formsOf);
  const settings = nodesOf(sources).filter(
    (node) => SECURITY_SETTINGS.test(String(nameOf(node) || node.value)) && headOf(node.parent) !== "getvar",
  );
  return [
    ...forms.flatMap((form) => [...risksIn(form, catalogue)].map(([node, risk]) => `${placeOf(node)}: ${risk}`)),
    ...settings.map((node) => messages().hosts.changesTrust(placeOf(node))),
  ];
}

/** Throws if the code does not parse, needs what the program lacks, or is unsafe and not confirmed. */
export async function screen(host: Host, sources: readonly SourceText[], confirm: Confirm | undefined): Promise<void> {
  const risks = risksOf(sources);
  await requireFunctions(host, sources);
  if (risks.length === 0 || host.options.allowUnsafe || (await confirm?.(risks))) return;
  throw new CadproofError(
    "needs-confirmation",
    ...messages().hosts.needsConfirmation(risks.slice(0, SHOWN).join(". "), host.name),
  );
}
