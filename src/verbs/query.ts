import { isSpace } from "../drawing/drawing.ts";
import { listOf, pageOf, unreadOf } from "./core/nodes.ts";
import type { Reply } from "./core/reply.ts";
import { resolveTarget, whyEmpty } from "./core/targets.ts";
import { type Call, DWG, defineVerb, PAGING, SELECTOR } from "./core/verb.ts";
import { documentNode, documentsAt, isDocumentPath } from "./parts/documents.ts";
import { NESTED, nestedMatches, nestedNode } from "./parts/nested.ts";

export const FIELDS = { fields: { type: "string", help: "Only these props, such as layer,area,bounds" } } as const;
export const fieldList = (fields: string | undefined): string[] | undefined =>
  fields
    ?.split(",")
    .map((name) => name.trim())
    .filter(Boolean);

export function listDocuments({ session, dwg }: Call, path: string): Reply {
  if (dwg) session.drawingFile(dwg);
  const files = documentsAt(session, path);
  const { page, truncated } = pageOf(files, {});
  return { matched: files.length, truncated, nodes: page.map((file) => documentNode(session, file)) };
}

export const query = defineVerb({
  name: "query",
  summary:
    "Find by selector: line[layer=WALL][length>=3000], entity[text~=客厅], entity[inside=0,0;60,40], layer[name~=dim]. See `help selectors`.",
  params: { selector: { ...SELECTOR, required: true }, ...FIELDS, ...NESTED, ...PAGING, ...DWG },
  positional: ["selector"],
  effect: "reads",
  repeatsOverSet: true,
  takesDocuments: true,
  examples: [
    'query "line[layer=WALL][length>=3000]"',
    'query "insert[name=DOOR]" --fields position,attributes --limit 200',
  ],
  run({ selector, fields, nested, ...paging }, call) {
    if (isDocumentPath(selector)) return listDocuments(call, selector);
    return call.withDrawing(async (scope) => {
      const { drawing } = scope;
      if (nested) {
        const { found, summary } = await nestedMatches(scope, selector);
        const { page, ...more } = pageOf(found, paging);
        const nodes = page.map((each) => nestedNode(scope, each, fieldList(fields)));
        return { matched: found.length, ...summary, ...more, nodes };
      }
      scope.result = resolveTarget(scope, selector).records.flatMap((record) =>
        isSpace(record) ? drawing.entities(record) : record,
      );
      const hint = scope.result.length ? undefined : whyEmpty(drawing, selector);
      const list = listOf(drawing, scope.result, paging, fieldList(fields));
      return { ...list, ...(hint && { hint }), ...unreadOf(drawing) };
    });
  },
});
