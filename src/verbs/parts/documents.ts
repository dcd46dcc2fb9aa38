// The drawing as a whole (`/`), and the files that a session has open (`/documents`).

import { basename } from "node:path";
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import type { PropInputs } from "../../drawing/objects/index.ts";
import { parseTerms } from "../../drawing/selectors/parse.ts";
import { layouts } from "../../drawing/structure/layouts.ts";
import { INSERTION_UNITS, unitOf } from "../../drawing/variables/units.ts";
import { releaseOf } from "../../formats/versions.ts";
import type { Node } from "../core/nodes.ts";
import { readProps } from "../core/props.ts";
import type { VerbSession } from "../core/session.ts";
import { namedPath } from "../core/targets.ts";

export const isDocumentPath = (path: string | undefined): path is string => /^\/?documents?(\[|\/|$)/i.test(path ?? "");

export const UNIT_SYMBOLS = Object.values(INSERTION_UNITS).map(({ symbol }) => symbol);
export const DOCUMENT_PROPS = {
  units: { type: "string", choices: UNIT_SYMBOLS, help: "what one unit means; nothing is scaled" },
} as const;

export function documentProps(drawing: Drawing): Record<string, unknown> {
  return {
    file: drawing.path,
    format: drawing.origin?.format,
    version: releaseOf(drawing.version),
    units: unitOf(drawing) ?? "unset",
    entities: drawing.entities().length,
    layers: drawing.tableEntries("LAYER").length,
    currentLayer: drawing.variables.string("CLAYER", "0"),
    layouts: layouts(drawing).map(({ name }) => name),
    ...(drawing.warnings.length > 0 && { warnings: drawing.warnings }),
    ...(drawing.dropped.length > 0 && { notRead: drawing.dropped }),
  };
}

export function setDocument(drawing: Drawing, props: PropInputs): void {
  const { units } = readProps("document", DOCUMENT_PROPS, props);
  const [code] = Object.entries(INSERTION_UNITS).find(([, { symbol }]) => symbol === units) ?? [];
  if (code) drawing.variables.set("INSUNITS", Number(code));
}

export function documentNode(session: Pick<VerbSession, "current">, file: string): Node {
  return {
    path: namedPath("document", basename(file)),
    type: "document",
    props: { name: basename(file), file, current: file === session.current },
  };
}

/** All of them for `/documents`; one for `/document[@name=plan.dxf]`. */
export function documentsAt(session: Pick<VerbSession, "documents">, path: string): string[] {
  const name = parseTerms(path.replace(/^\/?(documents\/)?/i, ""))[0]?.clauses[0]?.value;
  const open = session.documents();
  const named = open.filter((file) => name === undefined || file === name || basename(file) === name);
  if (name === undefined || named.length === 1) return named;
  throw new CadproofError("not-found", ...messages().verbs.documentsNamed(named.length, name, open.join(", ")));
}
