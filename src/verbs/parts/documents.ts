// Handles the paths for the drawing as a whole (`/`), and for the files that a session has open (`/documents`).

import { basename } from "node:path";
import { CadproofError } from "../../base/errors.ts";
import { isMapping } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { getProp, InvalidData, type PropInputs, sysvarRecord } from "../../drawing/objects/index.ts";
import { parseTerms } from "../../drawing/selectors/parse.ts";
import { layouts } from "../../drawing/structure/layouts.ts";
import { INSERTION_UNITS, unitOf } from "../../drawing/variables/units.ts";
import { releaseOf } from "../../formats/versions.ts";
import type { Node } from "../core/nodes.ts";
import { readProps } from "../core/props.ts";
import type { VerbSession } from "../core/session.ts";
import { namedPath } from "../core/targets.ts";
import type { PropSpecs } from "../core/verb.ts";
import { setVariable } from "./variables.ts";

export const isDocumentPath = (path: string | undefined): path is string => /^\/?documents?(\[|\/|$)/i.test(path ?? "");

export const UNIT_SYMBOLS = Object.values(INSERTION_UNITS).map(({ symbol }) => symbol);
export const UNIT_PROPS = {
  units: { type: "string", choices: UNIT_SYMBOLS, help: "what one unit means; nothing is scaled" },
} as const;
/** The system variables that are also props of `/`, in lower case. */
const VARIABLES = ["ltscale", "dimscale", "lunits", "luprec", "aunits", "auprec"];
export const DOCUMENT_PROPS: PropSpecs = {
  ...UNIT_PROPS,
  currentLayer: { type: "string" },
  ...Object.fromEntries(VARIABLES.map((name) => [name, { type: "number" }])),
};

export function documentProps(drawing: Drawing): Record<string, unknown> {
  return {
    file: drawing.path,
    format: drawing.origin?.format,
    version: releaseOf(drawing.version),
    units: unitOf(drawing) ?? "unset",
    entities: drawing.entities().length,
    layers: drawing.tableEntries("LAYER").length,
    currentLayer: drawing.variables.string("CLAYER", "0"),
    ...Object.fromEntries(VARIABLES.map((name) => [name, getProp(drawing, sysvarRecord(name), "value")])),
    layouts: layouts(drawing).map(({ name }) => name),
    ...(drawing.warnings.length > 0 && { warnings: drawing.warnings }),
    ...(drawing.dropped.length > 0 && { notRead: drawing.dropped }),
  };
}

export function setDocument(drawing: Drawing, props: PropInputs): void {
  const { units, currentLayer, ...variables } = readProps("document", DOCUMENT_PROPS, props);
  if (currentLayer !== undefined) setVariable(drawing, "CLAYER", currentLayer);
  for (const [name, value] of Object.entries(variables)) setVariable(drawing, name.toUpperCase(), value);
  const [code] = Object.entries(INSERTION_UNITS).find(([, { symbol }]) => symbol === units) ?? [];
  if (code) drawing.variables.set("INSUNITS", Number(code));
}

/** What `add /documents` opens. */
export function fileToOpen(props: PropInputs): string {
  const { path } = readProps("document", { path: { type: "string", aliases: ["file", "name"] } }, props);
  if (!path) throw new InvalidData(...messages().sets.unnamedDocument);
  return path;
}

export function documentNode(session: Pick<VerbSession, "current">, file: string): Node {
  const props = { name: basename(file), file, current: file === session.current };
  return { path: namedPath("document", props.name), type: "document", props };
}

/** Resolves a call's `doc` argument, which names an open drawing with or without its folder, or else a file. */
export async function withDocumentNamed(session: VerbSession, raw: unknown): Promise<unknown> {
  if (!isMapping(raw) || typeof raw.doc !== "string" || raw.dwg) return raw;
  const { doc, ...args } = raw;
  const open = (await session.instances()).flatMap(({ documents }) => documents ?? []);
  const named = open.filter((file) => basename(file).toLowerCase() === doc.toLowerCase() && session.allows(file));
  if (named.length <= 1) return { ...args, dwg: named[0] ?? doc };
  throw new CadproofError("not-found", ...messages().verbs.documentsNamed(named.length, doc, named.join(", ")));
}

/** Lists the open drawings that a path names: all for `/documents`, and one for `/document[@name=plan.dxf]`. */
export function documentsAt(session: Pick<VerbSession, "documents">, path: string): string[] {
  const name = parseTerms(path.replace(/^\/?(documents\/)?/i, ""))[0]?.clauses[0]?.value;
  const open = session.documents();
  const named = open.filter((file) => name === undefined || file === name || basename(file) === name);
  if (name === undefined || named.length === 1) return named;
  throw new CadproofError("not-found", ...messages().verbs.documentsNamed(named.length, name, open.join(", ")));
}
