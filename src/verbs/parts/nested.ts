// Queries and counts that look through blocks and xrefs.

import { Unsupported } from "../../base/errors.ts";
import { handlesOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { asksForPlace, fitsAnywhere, parseSelector } from "../../drawing/selectors/index.ts";
import { boundsOf } from "../../drawing/shapes/shape.ts";
import { type Occurrence, occurrencesIn, totalsOf } from "../../editing/occurrences.ts";
import { isEmptyBox } from "../../geometry/box.ts";
import { transformPoint } from "../../geometry/matrix.ts";
import { midpoint } from "../../geometry/vector.ts";
import { nodeOf, rounded } from "../core/nodes.ts";
import type { Reply } from "../core/reply.ts";
import type { Scope } from "../core/verb.ts";

export const NESTED = {
  nested: { type: "boolean", help: "Also inside blocks and xrefs, once for each time that it shows" },
} as const;

export async function nestedMatches(scope: Scope, text = "entity"): Promise<{ found: Occurrence[]; summary: Reply }> {
  const selector = parseSelector(text);
  if (asksForPlace(selector)) throw new Unsupported(messages().drawing.nestedPlace);
  const { readXrefs } = await import("../../render/xrefs.ts");
  const xrefs = await readXrefs(scope.drawing, (path) => scope.session.allowedPath(path));
  const missing = new Set<string>();
  const all = occurrencesIn(scope.drawing, xrefs, missing);
  const found = all.filter(({ drawing, record }) => fitsAnywhere(drawing, record, selector));
  const summary = { total: rounded(totalsOf(found)), ...(missing.size > 0 && { xrefsNotRead: [...missing] }) };
  return { found, summary };
}

/** Formats a nested entity for a reply. Its props are in its own block's terms; `via` and `at` say where it shows. */
export function nestedNode(scope: Scope, occurrence: Occurrence, fields?: readonly string[]): object {
  const { drawing, record, matrix, via } = occurrence;
  const { min, max } = boundsOf(drawing, record);
  const at = isEmptyBox({ min, max }) ? undefined : rounded(transformPoint(matrix, midpoint(min, max)));
  const place = via.length > 0 && { via: handlesOf(via), at, ...(drawing !== scope.drawing && { file: drawing.path }) };
  return { ...nodeOf(drawing, record, fields ?? "list"), ...place };
}
