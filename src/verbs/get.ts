import { listOf, nodeOf, requireFields } from "./core/nodes.ts";
import { COLLECTIONS, containerOf, resolveTarget } from "./core/targets.ts";
import { DWG, defineVerb, PAGING, PATH } from "./core/verb.ts";
import { documentProps, isDocumentPath } from "./parts/documents.ts";
import { FIELDS, fieldList, listDocuments } from "./query.ts";

export const get = defineVerb({
  name: "get",
  summary:
    "Read one thing in full, or list a collection: /, /model, a handle, /layers, /layer[@name=WALL], /blocks, /layouts, /xrefs, /sysvars…",
  params: { path: PATH, ...FIELDS, ...PAGING, ...DWG },
  positional: ["path"],
  effect: "reads",
  takesDocuments: true,
  examples: ["get 2A3", "get /layers", 'get "/block[@name=DOOR]"'],
  run({ path = "/", fields, ...paging }, call) {
    if (isDocumentPath(path)) return listDocuments(call, path);
    return call.withDrawing((scope) => {
      const { drawing } = scope;
      const names = fieldList(fields);
      if (path === "/") {
        const children = ["model", ...Object.keys(COLLECTIONS), "documents"].map((name) => `/${name}`);
        return { path, type: "document", props: documentProps(drawing), children };
      }
      const { records, isSingle } = resolveTarget(scope, path);
      scope.result = records;
      if (!isSingle) return listOf(drawing, records, paging, names);
      const record = records[0]!;
      const block = containerOf(drawing, record);
      if (block)
        return { ...nodeOf(drawing, record, "full"), ...listOf(drawing, drawing.entities(block), paging, names) };
      if (names) requireFields(drawing, records, names);
      return { ...nodeOf(drawing, record, names ?? "full") };
    });
  },
});
